"""Each limit is allowed to be broken, and is then explained."""

from dataclasses import replace

import pytest

from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import FighterType, GangType
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import access, fielding, succession
from ashroad.necromunda.gang.fit import model_problems
from ashroad.necromunda.gang.limits import hangers_on_allowed, problems
from ashroad.necromunda.gang.making import make_model
from ashroad.necromunda.gang.model import STASH, Advancement, Alignment, State
from ashroad.necromunda.gang.shop import Shop
from ashroad.necromunda.profile import Kind
from ashroad.services.demo import fill_demo
from ashroad.services.roster import gangs, items, models
from ashroad.services.roster.books import load_gangs
from tests.support.rosters import Roster

CORE = ["Road Captain", "Gunner"]


def legal(store, **options):
    roster = Roster(store, credits=5000, **options)
    return roster, *(roster.hire(type) for type in CORE)


def broken_by_the_last(roster, steps, do):
    """The limits that only the last step breaks."""
    for step in steps[:-1]:
        do(step)
    before = roster.problems
    do(steps[-1])
    return " ".join(text for text in roster.problems if text not in before)


@pytest.mark.parametrize(
    ("gang", "types", "said"),
    [
        ("Orlock", ["Gunner"], "exactly one Leader, and this one has none"),
        ("Orlock", [*CORE, "Gunner", "Road Captain"], "exactly one Leader, and this one has 2"),
        ("Orlock", [*CORE, "Slopper", "Road Sergeant"], "1 against 2"),
        ("Orlock", [*CORE, "Slopper", "Ambot"], "Reputation 1 allows 1"),
        ("Orlock", [*CORE, "Slopper", "Slopper"], "may have 1 of this type, not 2: Slopper"),
        ("Ash Waste Nomads", ["Kha'tragi Chieftain", "Dome Runner"], "Nomads hire no Hangers-on but"),
        ("Palanite Enforcers", ["Palanite Patrolman", "Subjugator Captain"], "two Subjugator Patrolmen"),
        ("Corpse Grinder Cult", ["Butcher", "Initiate", "Skinner", "Skinner"], "Initiates must be"),
        ("Corpse Grinder Cult", ["Cutter"] * 4, "may have 3 of this type"),
        ("Genestealer Cult", ["Neophyte Hybrid", "Cult Adept", "Aberrant"], "Neophytes must be"),
        ("Genestealer Cult", ["Hybrid Acolyte"] * 3, "at most two Acolytes"),
        ("Helot Chaos Cult", ["Witch"] * 2, "may have 1 of this type"),
        ("Underhive Outcasts", ["Outcast Champion"] * 3, "at most two Champions"),
    ],
)
def test_composition(store, gang, types, said):
    roster = Roster(store, type=gang, credits=5000, founding=True)
    assert said in broken_by_the_last(roster, types, roster.hire)


def test_reputation_allows_hangers_on():
    assert [hangers_on_allowed(n) for n in (1, 4, 5, 9, 10, 15, 19, 20, 99)] == [1, 1, 2, 2, 3, 4, 4, 5, 5]


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        (["Heavy stubber", "Stub gun", "Frag grenade", "Maul"], "Weapons fill 4 slots, and it has 3"),
        (["Autogun", "Stub gun", "Maul", "Waster's dirtbike"], "Weapons fill 3 slots, and it has 2"),
        (["Heavy stubber", "Waster's dirtbike"], "Unwieldy"),
        (["Waster's dirtbike", "Grapnel launcher"], "other movement wargear"),
        (["Flak armour", "Armoured undersuit", "Refractor field", "Mesh armour"], "one suit of armour"),
        (["Shotgun", "Telescopic sight for Shotgun", "Mono-sight for Shotgun"], "more than one sight"),
        (["Autogun", "Infra-sight for Autogun"], "not for Rapid Fire or Blast"),
        (["Bionic eye"], "needs its own injury"),
        (["Furnace plates"], "Exclusive"),
    ],
)
def test_what_a_fighter_carries(store, labels, said):
    roster, leader, _ = legal(store)
    for label in labels[:-1]:
        roster.buy(leader, label)
    assert roster.problems == []
    roster.buy(leader, labels[-1])
    assert said in " ".join(roster.problems)


@pytest.mark.parametrize(
    ("chassis", "labels", "said"),
    [
        ("Wolfquad", ["Speed fins", "Crash cage"], "Body upgrades fill 2 slots, and it has 1"),
        ("Wolfquad", ["Headlights", "Headlights"], "only once"),
        ("Wolfquad", ["Heavy stubber", "Mining laser"], "has no hardpoint"),
        ("Wolfquad", ["Additional mine"], "needs a Minelayer"),
        ("Walker", ["Tyre claws"], "only for these vehicles: Wheeled"),
        ("Scrap Skiff", ["Crash cage"], "takes no other upgrades"),
    ],
)
def test_what_a_vehicle_carries(store, chassis, labels, said):
    roster, *_ = legal(store)
    id = roster.vehicle(chassis, "", *labels[:-1])
    assert roster.problems == []
    roster.buy(id, labels[-1])
    assert said in " ".join(roster.problems)


def test_special_weapons_and_status_items_go_by_rank(store):
    roster, _, ganger = legal(store)
    roster.buy(ganger, "Heavy stubber")
    assert roster.problems == ["Heavy stubber is a Heavy weapon, which a Gunner cannot take."]
    roster.edit(ganger, specialist=True)
    roster.buy(ganger, "Exotic furs")
    assert roster.problems == ["Exotic furs is only for a Leader or Champion."]


def test_ammunition_belongs_to_its_own_kind_of_weapon(store):
    roster, leader, ganger = legal(store)
    roster.buy(leader, "Stub gun", "Dumdum rounds for Stub gun", "Autogun")
    rounds = roster.item(leader, "Dumdum rounds").id
    items.move(store, roster.id, rounds, leader, roster.item(leader, "Autogun").id)
    assert "Dumdum rounds does not fit" in roster.problems[0]
    items.move(store, roster.id, rounds, ganger)
    assert roster.problems == ["Dumdum rounds is not fitted to a weapon."]


def test_a_beast_carries_nothing_extra(store):
    roster, leader, _ = legal(store)
    roster.buy(leader, "Cyber-Mastiff")
    assert roster.problems == []
    roster.buy(roster.gang.models[-1].id, "Flak armour")
    assert roster.problems == ["An Exotic Beast carries no extra gear."]


def test_at_founding_a_model_keeps_to_its_own_list_and_stays_marked_if_it_does_not(store):
    roster, leader, _ = legal(store, founding=True)
    roster.buy(leader, "Lasgun")
    gangs.finish_founding(store, roster.id)
    roster.buy(leader, "Laspistol")
    assert [text.split()[0] for text in roster.problems] == ["Lasgun"]


def test_a_gang_type_with_no_list_buys_from_the_trading_post_with_no_warning(store):
    roster = Roster(store, type="Slave Ogryns", founding=True)
    id = roster.hire(built_in().hires("Slave Ogryns")[0].name)
    offers = Shop(built_in(), roster.gang, id).offers()
    assert len(offers) > 200
    assert not [offer.name for offer in offers if offer.irregular or offer.own_list]


def test_venators_start_with_gear_as_rare_as_their_rank_allows(store):
    roster = Roster(store, type="Venators", founding=True)
    roster.hire("Hunt Leader (profile 1)", "", "Plasma pistol")
    hunter = roster.hire("Hunter (profile 1)")
    assert roster.problems == []
    roster.buy(hunter, "Plasma pistol")
    assert "rarer than the Rare (8)" in roster.problems[0]


@pytest.mark.parametrize(
    ("availability", "alignment", "rarity", "allowed"),
    [
        (None, Alignment.NONE, "R15", True),
        (0, Alignment.NONE, "C", True),
        (0, Alignment.NONE, "R7", False),
        (11, Alignment.NONE, "R11", True),
        (11, Alignment.NONE, "R12", False),
        (11, Alignment.LAW_ABIDING, "I7", True),
        (11, Alignment.LAW_ABIDING, "I8", False),
        (11, Alignment.OUTLAW, "I11", True),
    ],
)
def test_availability(store, availability, alignment, rarity, allowed):
    gang = replace(Roster(store).gang, availability=availability, alignment=alignment)
    assert (not access.why_too_rare(gang, "Thing", rarity)) == allowed


def test_a_model_s_own_list_ignores_availability(store):
    roster, leader, _ = legal(store)
    roster.change(replace, availability=0)
    roster.buy(leader, "Boltgun")
    assert roster.problems == []
    roster.buy(leader, "Power sword")
    assert "nobody Traded" in roster.problems[0]


def test_the_allowance_cannot_be_passed_to_a_fighter_unmarked(store):
    roster, leader, _ = legal(store, allowance=400)
    id = roster.vehicle("Wolfquad", "", "Heavy stubber")
    items.move(store, roster.id, roster.item(id, "Heavy stubber").id, leader)
    assert "The vehicle allowance paid for Heavy stubber" in roster.problems[0]


def test_the_history_notes_a_weapon_taken_from_a_serving_model(store):
    roster, leader, _ = legal(store)
    roster.buy(leader, "Boltgun", "Mesh armour")
    for name, noted in (("Boltgun", True), ("Mesh armour", False)):
        items.move(store, roster.id, roster.item(leader, name).id, STASH)
        assert ("never gives up" in store.entries(roster.id)[0].text) == noted


def test_changing_sides_costs_a_gang_its_hangers_on_and_its_house_s_beasts(store):
    roster, leader, _ = legal(store)
    roster.hire("Slopper")
    gangs.edit_gang(store, replace(roster.gang, alignment=Alignment.LAW_ABIDING))
    assert roster.problems == []
    gangs.edit_gang(store, replace(roster.gang, alignment=Alignment.OUTLAW))
    roster.buy(leader, "Cyber-Mastiff")
    assert ["changes sides" in roster.problems[0], "Outlawed House" in roster.problems[1]] == [True, True]


def test_a_rookie_joins_only_for_an_enforcer_who_is_gone(store):
    roster = Roster(store, type="Palanite Enforcers")
    rookie, patrolman = built_in().fighter("Palanite Rookie"), roster.hire("Palanite Patrolman")
    assert access.why_not_hired(roster.gang, rookie)
    models.retire(store, roster.id, patrolman)
    assert not access.why_not_hired(roster.gang, rookie)
    roster.hire("Palanite Rookie")
    assert access.why_not_hired(roster.gang, rookie)


def test_a_leader_s_successor(store):
    roster, leader, gunner = legal(store)
    first, second = roster.hire("Road Sergeant"), roster.hire("Road Sergeant")
    specialist = roster.hire("Gunner", specialist=True)

    def heirs():
        return [model.id for model in succession.successors(roster.gang)]

    assert heirs() == []
    models.set_state(store, roster.id, leader, State.DEAD)
    assert heirs() == [first, second]
    roster.edit(second, advancements=(Advancement(name="WS"),))
    assert heirs() == [second]
    for id in (first, second):
        models.retire(store, roster.id, id)
    assert heirs() == [specialist]
    new = succession.succeed(built_in(), roster.gang, specialist).model(specialist)
    assert (new.type, new.category, new.stats) == ("Road Captain", "Leader", roster.gang.model(gunner).stats)
    assert "Gang Leader" in fielding.special_rules(new)
    assert not any(rule.startswith(("Promotion", "Gang Fighter")) for rule in fielding.special_rules(new))


@pytest.mark.parametrize(
    ("type", "leaders"),
    [("Zealot", ["Redemptor Priest"]), ("Firebrand", ["Word-Keeper", "Redemptor Priest"])],
)
def test_a_redemptionist_leads_as_a_redemptionist(store, type, leaders):
    roster = Roster(store, type="Cawdor")
    id = roster.hire(type)
    assert [
        e.name for e in succession.leader_types(built_in(), roster.gang, roster.gang.model(id))
    ] == leaders


def test_every_gang_type_has_a_leader_and_every_fighter_is_sound_as_it_comes():
    book = built_in()
    for gang in book.all(GangType):
        assert book.hires(gang.name)[0].category == Category.LEADER, gang.name
    for entry in book.all(FighterType):
        expected = ["A crew must have a vehicle."] * (entry.category == Category.CREW)
        assert list(model_problems(make_model(book, entry, ""), entry.gang)) == expected, entry.name


def test_every_list_and_kit_in_the_catalogue_names_something_that_it_has():
    book = built_in()
    for entry in book:
        for name in (*(row.item for row in getattr(entry, "listings", ())), *getattr(entry, "equipment", ())):
            assert book.item(name) or book.fighter(name), (entry.name, name)


def test_the_demo_gangs_are_legal_and_ready_to_fight(store):
    fill_demo(store)
    demo = load_gangs(store)
    assert len(demo) == 2
    for gang in demo:
        assert problems(gang) == []
        assert {model.kind for model in gang.models} == set(Kind)
        for model in gang.models:
            weapons = fielding.profile(model).weapons
            assert weapons and all(weapon.profiles for weapon in weapons), model.name
            assert fielding.why_not_fielded(gang, model) == ""
    assert store.undo_name() is None
