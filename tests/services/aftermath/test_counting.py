"""Nothing is counted twice or lost, whatever is corrected, edited or applied in between."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.aftermath.casualties import injury_key
from ashroad.necromunda.campaign import challenges
from ashroad.necromunda.campaign.dealing import card
from ashroad.necromunda.campaign.model import Answer, Pay, Terms, Territory
from ashroad.necromunda.catalogue.terms import Arc, Mounting
from ashroad.necromunda.gang import costs, members
from ashroad.necromunda.gang.model import STASH, State
from ashroad.services.aftermath import results
from ashroad.services.campaign import running, state
from ashroad.services.exchange import exporting
from ashroad.services.roster import items, models
from ashroad.store.store import Store
from tests.support.aftermath import Tracked, d66
from tests.support.campaign import play
from tests.support.outside_files import imported


def give(feud, territory, roster=None):
    with state.changing(feud.store, "Give") as ledger:
        ledger.put(replace(territory, holder=roster.id if roster else ""))


def apply(feud, battle, *forms, **dice):
    feud.battle = battle
    return feud.apply(*forms, **dice)


def stash(feud):
    return [item.name for item in feud.us.gang.stash]


# A tracked casualty's XP. Taking part pays 1.


@pytest.mark.parametrize(("victim", "mended"), [("Wick", "Active"), ("Tick", "Mobile")])
@pytest.mark.parametrize(("again", "xp"), [(False, 1), (True, 3)])
def test_xp_for_a_casualty_goes_when_that_is_taken_back(feud, victim, mended, again, xp):
    battle = Tracked(feud)
    battle.fell(victim, "Dross")
    battle.correct(victim, mended)
    if again:
        battle.fell(victim, "Dross")
    battle.end()
    assert (feud.apply()["Dross"].xp, feud["Dross"].kills) == (xp, int(again))


@pytest.mark.parametrize(
    ("by", "down", "xp"), [("Dross", True, (3, 1)), ("Korg", True, (1, 3)), ("Dross", False, (1, 1))]
)
def test_xp_for_a_tracked_casualty_follows_a_correction_of_the_results(feud, by, down, xp):
    battle = Tracked(feud)
    battle.fell("Wick", "Dross")
    battle.end()
    feud.mark("Wick", by=feud[by].id, down=down).apply()
    assert (feud["Dross"].xp, feud["Korg"].xp) == xp


def test_naming_who_caused_a_tracked_casualty_pays_them(feud):
    battle = Tracked(feud)
    battle.correct("Korg", "Out of Action", lasting_injury=d66(15))
    battle.end()
    assert feud.mark("Korg", by=feud["Wick"].id).apply()["Wick"].xp == 4


def test_a_hanger_on_learns_no_lesson(feud):
    feud.us.hire("Slopper", "Cook")
    feud.do("injure", "Cook", lasting_injury=d66(11), xp=[6])
    assert (feud["Cook"].state, feud["Cook"].xp) == ("convalescence", 0)


# Two battles that wait at once.


@pytest.mark.parametrize("roll", [12, 13, 14])
def test_a_once_only_injury_stands_once_however_its_rolls_overlap(feud, roll):
    first = feud.log("Wick").revise("roll", lasting_injury=d66(roll)).battle
    feud.log("Wick").revise("roll", lasting_injury=d66(roll))
    feud.revise("another", injury_key(feud["Wick"].id), lasting_injury=d66(roll)).apply()
    assert len(apply(feud, first).injuries("Wick")) == 1


def test_an_old_battle_wound_does_not_reach_back_to_an_earlier_battle(feud):
    first = feud.log().battle
    feud.log("Wick").apply(lasting_injury=d66(41))
    feud.battle = first
    assert not feud.preview.waiting
    assert [each.title for each in feud.log().preview.waiting] == ["Old Battle Wound of Wick"]


def test_falling_ill_at_work_is_not_cured_by_an_earlier_battle(feud):
    first = feud.log().mark("Marrow", fought=False).battle
    for name in ("Vesper", "Wick", "Pip"):
        models.retire(feud.store, feud.us.id, feud[name].id)
    give(feud, card("Refuse Drift"), feud.us)
    feud.log().apply(income=[2, 2])
    assert apply(feud, first, income=[1, 2])["Marrow"].state == "recovery"


@pytest.mark.parametrize("roll", [61, 66])
@pytest.mark.parametrize("left", [False, True])
def test_the_gear_of_the_dead_goes_by_their_own_battle(feud, roll, left):
    feud.log("Wick").revise("rewards", feud.us.id, forms=[{"left": left}])
    feud.apply(lasting_injury=d66(roll), scrap=[1] * left)
    feud.log().revise("rewards", feud.us.id, forms=[{"left": not left}])
    feud.apply(scrap=[1] * (not left)).do("finish")
    assert stash(feud) == ["Autogun"] * (not left)


def test_an_earlier_visit_to_the_doc_saves_no_gear_in_a_later_battle(feud):
    feud.log("Wick").apply(lasting_injury=d66(61)).do("escort", "Wick", fee=[1, 1], treatment=[6])
    feud.log("Wick").revise("rewards", feud.us.id, forms=[{"left": True}])
    feud.apply(lasting_injury=d66(66), scrap=[1]).do("finish")
    assert stash(feud) == []


# A roster or a campaign that changes before the results are applied.


def test_a_wreck_is_damaged_even_if_its_crew_has_gone(feud):
    feud.log("Tick")
    models.retire(feud.store, feud.us.id, feud["Tick"].id)
    [vehicle] = feud.apply(lasting_damage=[3]).us.gang.garage
    assert [harm.name for harm in vehicle.damage] == ["Unreliable"]


def test_what_was_used_up_cannot_be_saved_by_handing_it_on(feud):
    feud.buy("Pip", "Filter plugs")
    [plugs] = feud["Pip"].items
    feud.log().mark("Pip", used=(plugs.id,))
    items.move(feud.store, feud.us.id, plugs.id, STASH)
    assert stash(feud.apply()) == []


def test_a_crew_with_no_vehicle_still_rolls_on_the_crews_table(feud):
    models.park(feud.store, feud.us.id, feud["Tick"].vehicle.id)
    assert feud.log("Tick's crew").apply(lasting_injury=d66(55)).injuries("Tick's crew") == ["Eye Injury"]


def test_a_flat_income_follows_the_stake_to_a_corrected_winner(feud):
    give(feud, Territory(name="Still", terms=Terms(Pay(1, 10))), feud.us)
    give(feud, Territory(name="Toll", terms=Terms(Pay(0, 50))))
    ours, theirs = feud.us.gang.credits, feud.them.gang.credits
    feud.log(winner=feud.us).revise("roll", forms=["Toll"], income=[1])
    results.set_winners(feud.store, feud.battle, [feud.them.id])
    feud.apply("Toll", income=[1])
    assert (feud.us.gang.credits - ours, feud.them.gang.credits - theirs) == (10, 50)


def test_a_rescue_does_not_bring_back_a_captive_who_has_been_sold(feud):
    feud.us.change(members.set_state, feud["Wick"].id, State.CAPTIVE, "Kin", feud.them.id)
    feud.us.change(members.set_state, feud["Pip"].id, State.CAPTIVE, "Kin", feud.them.id)
    running.challenge(feud.store, feud.us.id, feud.them.id, challenges.RESCUE)
    feud.log(winner=feud.us).revise("roll")
    feud.us.change(members.set_state, feud["Wick"].id, State.LOST)
    assert (feud.apply()["Wick"].state, feud["Pip"].state) == ("lost", "fit")


def test_a_battle_settles_a_challenge_that_was_issued_anew(feud):
    give(feud, toll := Territory(name="Toll", terms=Terms()))
    old = running.challenge(feud.store, feud.us.id, feud.them.id, toll.id)
    feud.log(winner=feud.us).revise("roll")
    running.withdraw(feud.store, old.id)
    running.challenge(feud.store, feud.them.id, feud.us.id, toll.id)
    assert [each.answer for each in state.load(feud.apply().store).challenges] == [Answer.FOUGHT]


def test_a_mishap_to_a_fighter_who_has_been_deleted_does_not_hold_up_the_results(feud):
    for name in ("Marrow", "Vesper", "Pip"):
        models.retire(feud.store, feud.us.id, feud[name].id)
    give(feud, card("Refuse Drift"), feud.us)
    feud.log().revise("roll", income=[3, 3])
    credits = models.remove(feud.store, feud.us.id, feud["Wick"].id, refund=False).credits
    assert feud.apply().us.gang.credits == credits + 30


def test_results_that_came_in_a_gang_file_are_not_applied_again(feud, tmp_path):
    feud.log()
    feud.store.close()
    with Store(Path(shutil.copy(feud.store.path, tmp_path / "theirs.ashroad"))) as theirs:
        results.apply(theirs, feud.battle)
        content = exporting.as_gang_file(theirs, feud.us.id)
    with Store(feud.store.path) as ours:
        imported(ours, content)
        with pytest.raises(Refused, match="Saints came from a gang file"):
            results.apply(ours, feud.battle)
        assert feud.on(ours)["Wick"].xp == 1


# Rules that span two steps.


@pytest.mark.parametrize(("lost", "reputation"), [(1, 2), (2, 1), (5, 1)])
def test_reputation_from_the_stake_is_gained_before_the_scenario_takes_any(feud, lost, reputation):
    give(feud, Territory(name="Shrine", terms=Terms(reputation=2)))
    feud.log(winner=feud.us).revise("rewards", feud.us.id, forms=[{"reputation": -lost}]).apply("Shrine")
    assert feud.us.gang.reputation == reputation


def test_a_gang_that_left_the_table_abandoned_its_vehicles_as_scrap(feud):
    credits = feud.us.gang.credits
    feud.log().revise("rewards", feud.them.id, forms=[{"left": True}]).apply(scrap=[6])
    assert feud.us.gang.credits == credits + 30


@pytest.mark.parametrize("later", [False, True])
@pytest.mark.parametrize(
    ("errand", "forms", "dice", "dies"),
    [
        ("bury", [], {}, True),
        ("escort", [{}, "Do not pay"], {"fee": [1, 1]}, True),
        ("escort", [], {"fee": [1, 1], "treatment": [1]}, True),
        ("escort", [], {"fee": [1, 1], "treatment": [6]}, False),
    ],
)
def test_venators_are_paid_once_for_a_death_from_a_critical_injury(feud, later, errand, forms, dice, dies):
    credits = feud.them.change(replace, type="Venators").credits
    half = costs.up5(costs.cost(feud["Wick"]), 50)
    feud.log("Wick").apply(lasting_injury=d66(61))
    if later:
        feud.log().apply()
    feud.do(errand, "Wick", *forms, **dice)
    feud.do("finish")
    assert feud.them.gang.credits == credits + half * dies


def test_a_captor_known_by_name_alone_gets_the_ransom(feud):
    feud.us.change(members.set_state, feud["Wick"].id, State.CAPTIVE, "Kin")
    credits = feud.them.gang.credits
    feud.do("home", "Wick", {"how": "Ransomed", "price": 40})
    assert feud.them.gang.credits == credits + 40


def test_downtime_credits_pay_for_extra_arcs_and_a_corrected_price(feud):
    play(running.advance(feud.store, downtime=True))
    vehicle, roster = feud["Ember"].vehicle, feud.them
    models.mount(feud.store, roster.id, vehicle.id, vehicle.hardpoints[0].id, Mounting(arcs=tuple(Arc)))
    feud.buy("Dross", "Stub gun")
    [gun] = feud["Dross"].items
    items.edit(feud.store, roster.id, replace(gun, price=replace(gun.price, paid=30)))
    assert running.unspent(feud.store, state.load(feud.store))[roster.id] == 250 - 45 - 30
