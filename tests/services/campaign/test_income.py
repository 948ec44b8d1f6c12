from dataclasses import replace

import pytest

from ashroad.necromunda.campaign.dealing import card, road
from ashroad.necromunda.campaign.deck import DECK
from ashroad.necromunda.campaign.model import Pay, Settings, Style, Terms, Territory
from ashroad.necromunda.gang.model import Alignment, State
from ashroad.services.campaign import arbitration, running, spoils, state
from tests.support.campaign import League, play

# The holder's House, the dice, and the credits and Reputation that come of them.
CARDS = [
    ("Settlement", "", [4], 40, 1),
    ("Old Ruins", "", [5], 30, 0),
    ("Rogue Doc Shop", "", [], 0, 0),
    ("Promethium Cache", "", [], 0, 0),
    ("Wastes", "", [], 0, 0),
    ("Sludge Sea", "", [], 0, 0),
    ("Workshop", "", [], 0, 0),
    ("Collapsed Dome", "", [2, 5], 70, 0),
    ("Refuse Drift", "", [2, 5], 35, 0),
    ("Refuse Drift", "Cawdor", [3, 3], 30, 1),
    ("Corpse Farm", "", [1, 6], 70, 0),
    ("Corpse Farm", "Cawdor", [1, 2, 3, 4], 100, 1),
    ("Bone Shrine", "", [2, 2], 20, 0),
    ("Bone Shrine", "Cawdor", [1, 2, 3, 4], 50, 2),
    ("Drinking Hole", "", [], 0, 1),
    ("Drinking Hole", "Delaque", [], 0, 2),
    ("Needle Ways", "", [], 0, 0),
    ("Needle Ways", "Delaque", [], 0, 0),
    ("Synth Still", "", [], 0, 0),
    ("Synth Still", "Escher", [], 0, 1),
    ("Stinger Mould Sprawl", "", [], 0, 0),
    ("Stinger Mould Sprawl", "Escher", [], 0, 1),
    ("Narco Den", "", [3], 15, 0),
    ("Narco Den", "Escher", [3, 4], 35, 1),
    ("Slag Furnace", "", [3], 15, 0),
    ("Slag Furnace", "Goliath", [3], 15, 2),
    ("Fighting Pit", "", [], 0, 0),
    ("Fighting Pit", "Goliath", [], 0, 2),
    ("Smelting Works", "", [6], 30, 0),
    ("Smelting Works", "Goliath", [6, 1], 35, 0),
    ("Mine Workings", "", [2], 20, 0),
    ("Mine Workings", "Orlock", [2], 20, 2),
    ("Tunnels", "", [], 0, 0),
    ("Tunnels", "Orlock", [], 0, 1),
    ("Toll Crossing", "", [5], 25, 0),
    ("Toll Crossing", "Orlock", [5], 25, 0),
    ("Generatorium", "", [], 0, 0),
    ("Generatorium", "Van Saar", [], 0, 1),
    ("Archaeotech Device", "", [], 0, 0),
    ("Archaeotech Device", "Van Saar", [], 0, 2),
    ("Tech Bazaar", "", [3], 30, 0),
    ("Tech Bazaar", "Van Saar", [3], 30, 1),
]


def holding(store, house, *names):
    league = League(store, house or "Venators", "Venators", "Venators")
    league.give(league.a, *map(card, names))
    return league


def gained(roster):
    return roster.gang.credits - 1000, roster.gang.reputation - 1


def test_every_card_has_a_case():
    assert {case[0] for case in CARDS} | {"Gambling Den"} == set(DECK)
    assert len(DECK) == 26


@pytest.mark.parametrize(("name", "house", "dice", "credits", "reputation"), CARDS)
def test_what_a_territory_gives(store, name, house, dice, credits, reputation):
    league = holding(store, house, name)
    league.fight(league.b, league.a, stake="", dead=2, income=dice)
    assert gained(league.a) == (credits, reputation)
    league.give(None, league.territory(name))
    assert league.a.gang.reputation == 1


@pytest.mark.parametrize(
    ("house", "names", "dice", "credits"),
    [
        ("Escher", ("Narco Den", "Synth Still"), [3, 4], 70),
        ("Goliath", ("Smelting Works", "Slag Furnace"), [3, 4, 1], 75),
        ("Van Saar", ("Tech Bazaar", "Archaeotech Device"), [3, 4], 70),
        ("Orlock", ("Narco Den", "Synth Still"), [3], 15),
    ],
)
def test_a_pair_of_territories_pays_its_house_more(store, house, names, dice, credits):
    league = holding(store, house, *names)
    league.fight(league.a, league.b, stake="", income=dice)
    assert gained(league.a)[0] == credits


@pytest.mark.parametrize("name", ["Rogue Doc Shop", "Workshop"])
def test_an_outlaw_takes_credits_in_place_of_the_hanger_on_while_alignment_is_in_use(store, name):
    league = holding(store, "", name)
    league.a.change(replace, alignment=Alignment.OUTLAW)
    league.fight(league.a, league.b, stake="", income=[6])
    assert (gained(league.a)[0], spoils.boons(store, league.a.id)) == (60, [])
    arbitration.change_settings(store, Settings(alignment=False))
    league.fight(league.a, league.b, stake="")
    assert [source for source, _ in spoils.boons(store, league.a.id)] == [name]


def test_dome_runners_and_captives_add_to_what_they_work(store):
    league = holding(store, "Orlock", "Old Ruins", "Mine Workings")
    league.a.hire("Dome Runner", "Rat")
    arbitration.change_territory(store, replace(league.territory("Mine Workings"), workers=2), "Two taken")
    before = league.a.gang.credits
    league.fight(league.a, league.b, stake="", income=[1, 1, 2, 3])
    assert league.a.gang.credits - before == 20 + 60


def test_a_double_in_the_collapsed_dome_pays_nothing_and_injures_a_fighter(store):
    league = holding(store, "Orlock", "Collapsed Dome")
    league.a.hire("Gunner", "Safe")
    hurt = league.a.hire("Gunner", "Hurt")
    before = league.a.gang.credits
    league.fight(
        league.a, league.b, {"choice": 1}, stake="", income=[2, 5, 2], random=[2], lasting_injury=[5, 5, 4, 4]
    )
    model = league.a.gang.model(hurt)
    assert league.a.gang.credits == before
    assert ([(h.name, h.by) for h in model.injuries], model.state) == (
        [("Eye Injury", "Collapsed Dome")],
        State.RECOVERY,
    )


def test_the_corpse_farm_may_be_told_of_more_deaths(store):
    league = holding(store, "", "Corpse Farm")
    league.fight(league.a, league.b, {"dead": 2}, stake="", dead=1, income=[3, 4])
    assert gained(league.a)[0] == 70


def test_a_double_in_the_refuse_drift_pays_and_benches_a_fighter(store):
    league = holding(store, "Orlock", "Refuse Drift")
    id, before = league.a.hire("Gunner", "Ill"), league.a.gang.credits
    league.fight(league.a, league.b, stake="", income=[4, 4])
    assert (league.a.gang.credits - before, league.a.gang.model(id).state) == (40, State.RECOVERY)


@pytest.mark.parametrize(("drawn", "credits"), [(1, 20), (13, 140), (23, 55), (27, 0), (52, 0)])
def test_the_gambling_den_pays_by_suit_and_colour(store, drawn, credits):
    league = holding(store, "", "Gambling Den")
    league.fight(league.a, league.b, {"choice": 0}, stake="", card=[drawn])
    assert gained(league.a) == (credits, 1)


def test_a_joker_sends_all_the_income_to_a_random_gang(store):
    league = holding(store, "", "Gambling Den", "Tech Bazaar")
    league.fight(league.a, league.b, stake="", card=[54], income=[5], random=[2])
    assert [gained(each)[0] for each in (league.a, league.b, league.c)] == [0, 0, 50]


def test_a_territory_of_the_groups_own_pays_its_own_terms(store):
    league = League(store)
    arbitration.add_territory(
        store, Territory(name="Well", terms=Terms(Pay(2, 5), 3, "Water"), holder=league.a.id)
    )
    arbitration.add_territory(store, Territory(name="Tithe", terms=Terms(Pay(0, 25)), holder=league.a.id))
    league.fight(league.a, league.b, stake="", income=[1, 2])
    assert (gained(league.a), spoils.boons(store, league.a.id)) == ((40, 3), [("Well", "Water")])


def on_the_roads(store, *numbers, raider=False, multiplier=10):
    league = League(store)
    with state.changing(store, "Set up") as ledger:
        settings = Settings(style=Style.ASH_WASTES, road_multiplier=multiplier)
        ledger.campaign = replace(ledger.campaign, settings=settings, raiders=(league.a.id,) * raider)
    league.give(league.a, *map(road, numbers))
    return league


def test_roads_pay_as_a_cycle_opens_but_not_after_a_battle_or_for_downtime(store):
    league = on_the_roads(store, 11, 21, multiplier=5)
    league.fight(league.a, league.b, stake="")
    play(running.advance(store), income=[1, 2, 3, 4, 5])
    assert gained(league.a)[0] == 75
    play(running.advance(store), income=[1] * 5)
    play(running.advance(store))
    assert gained(league.a)[0] == 75 + 25 + 250


@pytest.mark.parametrize(("raider", "bonus"), [(False, [6, 6, 6]), (True, [6, 6])])
def test_a_route_pays_traders_and_raiders_their_own_bonus(store, raider, bonus):
    league = on_the_roads(store, 11, 12, 13, raider=raider, multiplier=1)
    play(running.advance(store), income=[1] * 5 + bonus)
    assert gained(league.a)[0] == 5 + 10 * sum(bonus)


def test_the_crooked_road_brings_raiders_reputation_and_traders_a_reminder(store):
    league = on_the_roads(store, 61, 62, 24, 25, 26, raider=True)
    league.advance()
    assert league.a.gang.reputation == 2
    arbitration.set_role(store, league.a.id, False, "Pardoned")
    assert spoils.boons(store, league.a.id) == [("Crooked Road", "A free Ganger each cycle.")]
