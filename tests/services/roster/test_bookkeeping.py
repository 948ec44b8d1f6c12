"""Faults that gang managers are known to have, each with the rest of its kind."""

from dataclasses import replace
from itertools import permutations

import pytest

from ashroad.necromunda.catalogue.terms import Arc, Category, Change, GearKind, Mounting
from ashroad.necromunda.gang import codec, costs, fielding, members, workshop
from ashroad.necromunda.gang.model import (
    STASH,
    Advancement,
    EquipmentSet,
    Harm,
    Item,
    Model,
    Modifier,
    Price,
    State,
)
from ashroad.necromunda.gang.stats import current_stats, stat_lines
from ashroad.services.roster import gangs, items, models
from ashroad.services.roster.books import load_gang
from ashroad.services.roster.listing import listing
from tests.support.rosters import Roster


def typed(roster, cost, **fields):
    return models.hire(roster.store, roster.id, Model(name="Wick", price=Price.of(cost), **fields)).id


@pytest.mark.parametrize(
    ("price", "books"),
    [
        (Price(50, 55, 55), (200, 800, 1000)),
        (Price(50, 55, 50), (195, 800, 995)),
        (Price(50, 0, 50), (195, 855, 1050)),
        (Price(50, -10, -10), (135, 865, 1000)),
    ],
)
def test_the_price_paid_moves_credits_and_the_rated_value_moves_the_rating(store, price, books):
    roster = Roster(store)
    leader = typed(roster, 145, category=Category.LEADER)
    roster.buy(leader, "Plasma pistol", price=price)
    assert roster.books == books
    items.refund(store, roster.id, roster.item(leader, "Plasma pistol").id)
    assert roster.books == (145, 855, 1000)


def test_a_copied_gang_keeps_negative_upgrades_and_those_on_built_in_weapons(store):
    roster = Roster(store, credits=2000)
    brute = roster.hire("Ambot")
    upgrade = Item(name="Sharpened", kind=GearKind.ACCESSORY, price=Price.of(60))
    items.buy_typed(store, roster.id, brute, upgrade, roster.item(brute, "Tunnelling claw").id)
    flawed = typed(roster, 1255, modifiers=(Modifier(name="Corrupted slug", cost=-15),))
    items.buy_typed(store, roster.id, flawed, Item(name="Reduced bone density", price=Price.of(-25)))
    assert roster.books[0] == 1460
    copy = load_gang(store, gangs.copy_gang(store, roster.id).id)
    assert costs.rating(copy) == 1460
    assert [costs.cost_lines(m) for m in copy.models] == [costs.cost_lines(m) for m in roster.gang.models]
    assert copy.credits == roster.gang.credits


def test_a_copied_model_is_hired_at_its_current_cost(store):
    roster, other = Roster(store), Roster(store, "Cinder Kin")
    veteran = roster.hire("Gunner", "Wick", advancements=(Advancement(name="BS", cost=20),), xp=3)
    roster.buy(veteran, "Autogun", price=Price(15, 0, 15))
    roster.change(members.injure, veteran, Harm(name="Hobbled"))
    copy = models.copy_model(store, roster.id, veteran, other.id)
    assert other.books == (80, 920, 1000)
    assert (copy.name, copy.xp, copy.state, current_stats(copy).m) == ("Wick", 3, State.FIT, 4)
    assert models.copy_model(store, roster.id, veteran).name == "Wick 2"


@pytest.mark.parametrize(
    ("label", "left"),
    [("Telescopic sight for Shotgun", 75), ("Inferno ammo for Shotgun", 85), ("Respirator", 85)],
)
def test_every_purchase_is_paid_for(store, label, left):
    roster = Roster(store, credits=235)
    leader = roster.hire("Road Captain", "Marrow", "Shotgun")
    assert roster.gang.credits == 100
    roster.buy(leader, label)
    assert roster.books == (235 - left, left, 235)


def test_a_pet_with_its_own_card_counts_once_and_waits_in_the_stash_without_its_owner(store):
    roster = Roster(store)
    owner = typed(roster, 100)
    roster.buy(owner, "Necromundan Giant Rat")
    assert [costs.cost(model) for model in roster.gang.models] == [100, 50]
    assert roster.books == (150, 850, 1000)
    models.set_state(store, roster.id, owner, State.DEAD)
    assert roster.books == (0, 850, 900)


def test_the_dead_count_for_nothing_until_the_death_is_corrected(store):
    roster = Roster(store)
    fighter = typed(roster, 60, advancements=(Advancement(name="WS", cost=20),))
    models.set_state(store, roster.id, fighter, State.DEAD)
    assert roster.books[0] == 0
    for state in (State.RECOVERY, State.CAPTIVE, State.CONVALESCENCE):
        models.set_state(store, roster.id, fighter, state)
        assert roster.books[0] == 80


def test_a_crew_whose_death_is_corrected_gets_its_vehicle_back(store):
    roster = Roster(store)
    vehicle = roster.vehicle("Wolfquad", "Tick", "Heavy stubber")
    before = roster.gang
    models.set_state(store, roster.id, vehicle, State.DEAD)
    assert roster.books == (0, 780, 980)
    models.set_state(store, roster.id, before.models[0].id, State.FIT)
    assert roster.gang == before


@pytest.mark.parametrize("by_state", [False, True])
def test_a_retired_crew_leaves_its_vehicle_in_the_stash_with_its_damage(store, by_state):
    roster = Roster(store)
    vehicle = roster.vehicle("Medium Vehicle", "Mule", crew="Guild of Coin Haulier")
    roster.change(workshop.damage, vehicle, Harm(name="Unreliable"))
    rating, credits, wealth = roster.books
    if by_state:
        models.set_state(store, roster.id, vehicle, State.RETIRED)
    else:
        models.retire(store, roster.id, vehicle)
    assert roster.books == (rating - 170, credits, wealth - 40)
    assert [(each.name, each.damage[0].name) for each in roster.gang.garage] == [("Mule", "Unreliable")]


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_gear_that_sets_movement_replaces_advancements_and_then_the_injury_applies(store, order):
    roster = Roster(store, type="Escher")
    fighter = roster.hire("Gang Queen")
    faster = tuple(Advancement(name="Movement", changes=(Change("m", 1),)) for _ in range(2))
    steps = (
        lambda: roster.edit(fighter, advancements=faster),
        lambda: roster.buy(fighter, "Escher cutter"),
        lambda: roster.change(members.injure, fighter, Harm(name="Hobbled")),
    )
    for n in order:
        steps[n]()
    line = stat_lines(roster.gang.model(fighter))["m"]
    assert (line.base, [step.after for step in line.steps]) == (5, [6, 7, 9, 8])


@pytest.mark.parametrize("names", list(permutations(["Eye Injury", "Humiliated"])))
def test_the_worst_state_wins(store, names):
    roster = Roster(store)
    fighter = roster.hire("Gunner")
    for name in names:
        roster.change(members.injure, fighter, Harm(name=name))
    assert roster.gang.model(fighter).state == State.RECOVERY


def test_an_injury_or_damage_that_is_confirmed_twice_counts_once(store):
    roster = Roster(store)
    fighter, vehicle = roster.hire("Gunner", "Wick"), roster.vehicle("Wolfquad")
    injury, damage = Harm(name="Hobbled"), Harm(name="Loss of Power")
    for _ in range(2):
        roster.change(members.injure, fighter, injury)
        gang = roster.change(workshop.damage, vehicle, damage)
    assert (gang.model(fighter).injuries, gang.vehicle(vehicle).damage) == ((injury,), (damage,))
    assert fielding.why_not_fielded(gang, gang.model(fighter)) == "Wick is in Recovery."


def test_an_item_in_several_sets_is_valued_once(store):
    roster = Roster(store)
    leader = roster.hire("Road Captain", "Marrow", "Boltgun", "Shotgun", "Stub gun", "Maul")
    sets = tuple(
        EquipmentSet(name=name, left_out=(roster.item(leader, name).id,)) for name in ("Boltgun", "Maul")
    )
    roster.edit(leader, sets=sets)
    model = roster.gang.model(leader)
    assert costs.cost(model) == 205
    assert [w.name for w in fielding.profile(model, sets[1].id).weapons] == ["Boltgun", "Shotgun", "Stub gun"]


def test_an_item_is_valued_at_its_bearer_s_list_price(store):
    roster = Roster(store, type="Escher")
    fighter = roster.hire("Gang Queen")
    roster.buy(STASH, "Lasgun")
    assert roster.item(STASH, "Lasgun").price == Price.of(15)
    items.move(store, roster.id, roster.item(STASH, "Lasgun").id, fighter)
    assert roster.item(fighter, "Lasgun").price == Price(5, 15, 5)


def test_the_allowance_is_spent_first_and_only_on_vehicles_crews_and_mounts(store):
    roster = Roster(store, allowance=400)

    def left():
        return roster.gang.credits, roster.gang.allowance_left

    leader = roster.hire("Road Captain", "Marrow", "Boltgun")
    assert left() == (840, 400)
    vehicle = roster.vehicle("Heavy Vehicle", "Mule", "Heavy stubber")
    assert left() == (840, 75)
    roster.buy(leader, "Waster's dirtbike")
    assert left() == (840, 25)
    point = roster.gang.vehicle(vehicle).hardpoints[0]
    models.mount(store, roster.id, vehicle, point.id, Mounting(arcs=tuple(Arc)))
    assert left() == (820, 0)
    items.refund(store, roster.id, roster.item(vehicle, "Heavy stubber").id)
    assert left() == (840, 110)
    gangs.edit_gang(store, replace(roster.gang, allowance=200))
    assert left() == (750, 0)


def test_what_is_left_of_the_allowance_vanishes_for_good(store):
    roster = Roster(store, allowance=400)
    vehicle = roster.vehicle("Wolfquad", "Tick", "Headlights")
    gangs.finish_founding(store, roster.id)
    assert roster.books == (105, 1000, 1105)
    lights = roster.item(vehicle, "Headlights")
    items.edit(store, roster.id, replace(lights, price=replace(lights.price, paid=40)))
    assert roster.gang.credits == 975
    items.refund(store, roster.id, lights.id)
    assert roster.gang.credits == 1000


def test_nothing_is_left_of_a_skirmish_budget(store):
    gang = gangs.found_gang(store, "Rust Saints", "Orlock", 1500, 0, skirmish=True)
    assert gangs.finish_founding(store, gang.id).credits == 0


def test_the_listing_has_current_stats_and_the_same_totals(store):
    roster = Roster(store)
    roster.vehicle("Ridgerunner", "Old Faithful", "Nitro burner")
    items.buy_typed(store, roster.id, roster.hire("Gunner", "Wick"), Item(name="Lucky coin"))
    (gang,) = listing(store)
    vehicle, fighter = gang["models"]
    assert (gang["rating"], gang["credits"], gang["wealth"]) == roster.books == (175, 825, 1000)
    assert (vehicle["kind"], vehicle["cost"], vehicle["state"]) == ("vehicle", 130, "fit")
    assert " ".join(vehicle["stats"]) == "m front side rear hp hnd sv bs ld cl wil int"
    assert vehicle["stats"]["m"] == 8
    assert [(each["name"], each["match"]) for each in fighter["equipment"]] == [("Lucky coin", None)]


def test_a_copy_keeps_text_that_happens_to_equal_an_id():
    knife = Item(id="Knife", name="Knife", kind=GearKind.PERSONAL)
    unarmed = EquipmentSet(name="Unarmed", left_out=("Knife",))
    copy, _ = codec.duplicate(Model(id="Wick", name="Wick", items=(knife,), sets=(unarmed,)))
    assert (copy.name, copy.items[0].name) == ("Wick", "Knife")
    assert copy.sets[0].left_out == (copy.items[0].id,) != ("Knife",)
