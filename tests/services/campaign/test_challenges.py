import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign import challenges, stakes
from ashroad.necromunda.campaign.dealing import card
from ashroad.necromunda.campaign.model import Answer, Style
from ashroad.necromunda.gang import members
from ashroad.necromunda.gang.model import State
from ashroad.services.campaign import arbitration, running, spoils, state
from ashroad.services.campaign.state import open_ledger
from ashroad.services.roster import gangs
from tests.support.campaign import League, play


def dominion(store, *types):
    """With only the homes, an unclaimed Drinking Hole and Wastes, and B's Sludge Sea."""
    league = League(store, *types or ("Orlock", "Goliath", "Escher")).begin(Style.DOMINION)
    for each in league.campaign.held_by(""):
        arbitration.remove_territory(store, each, "Test")
    league.give(None, card("Drinking Hole"), card("Wastes"))
    league.give(league.b, card("Sludge Sea"))
    return league


def offered(league, challenger, defender):
    return [
        o.label for o in challenges.stake_options(state.open_ledger(league.store), challenger.id, defender.id)
    ]


def challenge(league, challenger, defender, stake=""):
    return running.challenge(league.store, challenger.id, defender.id, stake and league.territory(stake).id)


def test_occupation_is_for_unclaimed_territory_until_none_is_left(store):
    league = dominion(store)
    assert offered(league, league.a, league.b) == ["Drinking Hole", "Wastes", "Nothing"]
    with pytest.raises(Refused, match="cannot be staked"):
        challenge(league, league.a, league.b, "Sludge Sea")
    league.give(league.c, league.territory("Drinking Hole"), league.territory("Wastes"))
    assert offered(league, league.a, league.b) == ["Sludge Sea", "Nothing"]


def test_downtime_has_no_stakes_and_takeover_only_the_opponents_but_never_a_home(store):
    league = dominion(store)
    league.advance(3)
    assert offered(league, league.a, league.b) == ["Nothing"]
    league.advance()
    assert offered(league, league.a, league.b) == ["Sludge Sea", "Nothing"]
    assert offered(league, league.b, league.a) == ["Nothing"]


def test_no_territory_is_staked_in_two_battles_at_once(store):
    league = dominion(store)
    challenge(league, league.a, league.b, "Wastes")
    assert offered(league, league.c, league.b) == ["Drinking Hole", "Nothing"]


def test_the_winner_takes_the_agreed_stake_and_one_undo_gives_it_back(store):
    league = dominion(store)
    league.give(league.b, league.territory("Drinking Hole"))
    league.advance(4)
    challenge(league, league.a, league.b, "Drinking Hole")
    before = store.dump()
    assert stakes.options(open_ledger(store), [league.b.id, league.a.id])[0].label == "Drinking Hole"
    league.fight(league.a, league.b, income=[1, 1])
    assert league.held(league.a) == ["A Settlement", "Drinking Hole"]
    assert (league.a.gang.reputation, league.b.gang.reputation) == (3, 2)
    assert [each.answer for each in league.campaign.challenges] == [Answer.FOUGHT]
    assert league.standings["A"].won == 1
    store.undo()
    assert store.dump() == before
    assert (league.standings["A"].won, league.standings["B"].reputation) == (0, 3)


def test_a_draw_changes_nothing_and_a_territory_just_won_pays(store):
    league = League(store)
    league.give(None, card("Tech Bazaar"))
    league.fight(league.a, league.b, stake="Tech Bazaar", drawn=True)
    assert league.held() == ["Tech Bazaar"]
    league.fight(league.a, league.b, stake="Tech Bazaar", income=[4])
    assert league.a.gang.credits == 1040


def test_a_battle_is_never_settled_twice(store):
    league = League(store)
    id = league.fight(league.a, league.b)
    with pytest.raises(Refused, match="already"):
        spoils.settle(store, id, [], spoils.Claim())


def test_a_dominion_gang_may_challenge_again_once_it_has_played_all_its_battles(store):
    league = dominion(store)
    challenge(league, league.a, league.b)
    with pytest.raises(Refused, match="played all its battles"):
        challenge(league, league.a, league.c)
    league.fight(league.a, league.b, income=[1, 1])
    challenge(league, league.a, league.c)


def test_an_ash_wastes_gang_has_one_challenge_a_cycle_and_an_unfought_one_carries_over(store):
    league = League(store, "Orlock", "Goliath", "Escher").begin(Style.ASH_WASTES)
    challenge(league, league.a, league.b)
    league.fight(league.a, league.b)
    with pytest.raises(Refused, match="one challenge"):
        challenge(league, league.a, league.c)
    carried = challenge(league, league.b, league.c)
    league.advance()
    assert [each.id for each in league.campaign.challenges] == [carried.id]
    challenge(league, league.b, league.a)
    league.advance(2)
    assert not league.campaign.challenges


def test_declining_forfeits_the_stake_but_a_second_challenge_is_declined_for_free(store):
    league = dominion(store)
    first, second = (
        challenge(league, league.a, league.b, "Wastes"),
        challenge(league, league.c, league.b, "Drinking Hole"),
    )
    play(running.decline(store, second.id))
    play(running.decline(store, first.id))
    assert (league.held(league.a), league.held()) == (["A Settlement", "Wastes"], ["Drinking Hole"])
    assert league.standings["A"].battles == 0
    with pytest.raises(Refused, match="no longer open"):
        running.decline(store, first.id)


def test_a_withdrawn_challenge_makes_the_next_one_the_first(store):
    league = dominion(store)
    first, second = (
        challenge(league, league.a, league.b, "Wastes"),
        challenge(league, league.c, league.b, "Drinking Hole"),
    )
    running.withdraw(store, first.id)
    play(running.decline(store, second.id))
    assert "Drinking Hole" in league.held(league.c)


@pytest.mark.parametrize(("ending", "freed"), [("won", True), ("lost", False), ("declined", True)])
def test_a_rescue_mission(store, ending, freed):
    league = League(store)
    id = league.a.hire("Gunner", "Wick")
    league.a.change(members.set_state, id, State.CAPTIVE, "B", league.b.id)
    assert offered(league, league.b, league.a) == ["Nothing"]
    rescue = running.challenge(store, league.a.id, league.b.id, challenges.RESCUE)
    if ending == "declined":
        play(running.decline(store, rescue.id))
    else:
        league.fight(*(league.a, league.b)[:: 1 if ending == "won" else -1])
    assert league.a.gang.model(id).state == (State.FIT if freed else State.CAPTIVE)


def test_enforcers_police_a_territory_for_reputation_and_take_no_boons(store):
    league = dominion(store, "Palanite Enforcers", "Goliath")
    league.fight(league.a, league.b, stake="Drinking Hole", reputation=[5], income=[2, 1])
    assert (league.a.gang.reputation, league.a.gang.credits, spoils.boons(store, league.a.id)) == (
        5,
        1020,
        [],
    )
    league.fight(league.a, league.b, stake="Drinking Hole", reputation=[1], income=[1, 1])
    assert league.a.gang.reputation == 7
    league.fight(league.b, league.a, stake="Drinking Hole", income=[1, 1])
    assert (league.a.gang.reputation, league.b.gang.reputation) == (7, 3)


def test_enforcers_may_give_a_territory_away_and_never_lose_their_precinct(store):
    league = dominion(store, "Palanite Enforcers", "Goliath", "Escher")
    league.fight(league.a, league.b, {"choice": 2}, stake="Wastes", income=[1, 1])
    assert "Wastes" in league.held(league.c)
    league.advance(4)
    assert offered(league, league.b, league.a) == ["A Precinct", "Nothing"]
    league.fight(league.b, league.a, stake="A Precinct", income=[1, 1])
    assert (league.held(league.a), league.b.gang.reputation) == (["A Precinct"], 7)


@pytest.mark.parametrize(
    ("dice", "form", "scenario"),
    [
        ([1, 2], {}, "Scenario picked by B · Underhive · A attack"),
        ([2, 2], {}, "Border Dispute · Underhive · A attack"),
        ([2, 3], {"choice": 1}, "Fuel Hunt · Ash Wastes · Ash season · A attack"),
        ([3, 3], {}, "Smash & Grab · Underhive · A attack"),
        ([3, 4], {"choice": 1}, "Settlement Raid · Ash Wastes · Ash season · A attack"),
        ([4, 4], {}, "The Trap · Underhive · A attack"),
        ([4, 5], {"choice": 1}, "Cargo Run · Ash Wastes · Ash season · A attack"),
        ([5, 5], {}, "Scenario picked by A · Underhive · A attack"),
        ([6, 6], {"scenario": "Ambush"}, "Ambush · Underhive · A attack"),
    ],
)
def test_the_dominion_scenario_table(store, dice, form, scenario):
    league = dominion(store)
    play(running.roll_scenario(store, challenge(league, league.a, league.b).id), form, scenario=dice)
    assert league.campaign.challenges[0].scenario == scenario


@pytest.mark.parametrize(
    ("stake", "scenarios"),
    [
        ("Storm Road", ["Looters", "Settlement Raid", "Settlement Showdown", "Bone Road Death Race"]),
        ("Grave Run", ["Fuel Hunt", "Breakdown", "Rescue Mission", "Cargo Run"]),
        ("Night Passage", ["Beast", "Incoming Storm", "Ambush", "Wasteland Encounter"]),
    ],
)
def test_the_ash_wastes_scenario_goes_by_the_stakes_region(store, stake, scenarios):
    league = League(store)
    play(running.begin(store, Style.ASH_WASTES), section=[2, 1, 2, 2, 2, 3, 2, 4], seed=1)
    league.give(league.b, league.territory("Cogway"))
    id, rolled = challenge(league, league.a, league.b, stake).id, []
    for face in range(1, 7):
        play(running.roll_scenario(store, id), scenario=[face])
        rolled.append(league.campaign.challenges[0].scenario)
    picked = "Scenario picked by {0} · Flame season · {0} attack".format
    assert rolled == [picked("B"), *(f"{name} · Flame season" for name in scenarios), picked("A")]


def test_a_deleted_gang_leaves_its_territory_unclaimed_until_that_is_undone(store):
    league = dominion(store)
    challenge(league, league.a, league.b, "Wastes")
    gangs.delete_gang(store, league.b.id)
    assert (league.held(), league.campaign.challenges) == (["Drinking Hole", "Wastes", "Sludge Sea"], ())
    league.advance()
    store.undo()
    store.undo()
    assert league.held(league.b) == ["B Settlement", "Sludge Sea"]
