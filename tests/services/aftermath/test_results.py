"""Steps 1 to 4: previewed, corrected, applied once and taken back."""

from dataclasses import replace
from random import Random

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.aftermath.casualties import damage_key, injury_key
from ashroad.necromunda.campaign.model import Pay, Terms, Territory
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.model import State
from ashroad.services.aftermath import checklists, errands, results
from ashroad.services.campaign import chronicle, state
from ashroad.services.checking import check_campaign
from ashroad.services.roster import gangs
from ashroad.store.records import APPLIED, ENDED, Battle
from ashroad.store.store import Store
from tests.support import auto
from tests.support.aftermath import d66
from tests.support.rosters import Roster

CREW = "Tick's crew"
UNHURT = {"lasting_injury": d66(15)}


def gain(roster, action):
    before = roster.gang.credits
    action()
    return roster.gang.credits - before


def test_nothing_reaches_the_rosters_until_it_is_applied_and_then_only_once(feud):
    before = feud.us.gang
    feud.log("Tick", winner=feud.them)
    with pytest.raises(Refused, match="still dice to roll"):
        results.apply(feud.store, feud.battle)
    feud.revise("roll", lasting_injury=d66(55), lasting_damage=[3])
    assert feud.us.gang == before
    results.apply(feud.store, feud.battle)
    for again in (lambda: results.apply(feud.store, feud.battle), lambda: feud.mark("Wick", down=True)):
        with pytest.raises(Refused, match="already on the rosters"):
            again()
    [harm] = feud["Tick"].vehicle.damage
    assert (harm.name, harm.battle, harm.by) == ("Unreliable", "Saints v Kin", "Kin")
    assert feud.store.get(Battle, feud.battle).data["result"]["winners"] == [feud.them.id]


def test_one_undo_takes_back_every_gang_and_the_territory(feud):
    with state.changing(feud.store, "Give") as ledger:
        ledger.put(still := Territory(name="Still", terms=Terms(income=Pay(1, 10), reputation=2)))
        ledger.hand_over(still.id, feud.us.id)
    feud.log("Wick", winner=feud.them).revise("roll", forms=["Still"], lasting_injury=d66(66), income=[4])
    before = feud.store.dump()
    assert gain(feud.them, lambda: results.apply(feud.store, feud.battle)) == 40
    assert (state.load(feud.store).territory(still.id).holder, feud.them.gang.reputation) == (feud.them.id, 3)
    assert [side.out_of_action for side in chronicle.reports(feud.store)[0].sides] == [0, 1]
    feud.store.undo()
    assert feud.store.dump() == before
    assert feud.store.get(Battle, feud.battle).state == ENDED
    results.apply(feud.store, feud.battle)
    assert (feud.store.get(Battle, feud.battle).state, feud["Wick"].state) == (APPLIED, "dead")


def test_a_correction_keeps_the_dice_that_still_apply(feud):
    feud.log("Wick", "Dross", winner=feud.them).revise("roll", lasting_injury=d66(55, 44), escape=[5])
    feud.mark("Dross", down=False).mark("Dross", down=True).mark("Pip", bonus=2)
    assert not feud.preview.waiting
    results.set_winners(feud.store, feud.battle, [feud.us.id])
    assert [each.title for each in feud.preview.waiting] == ["Does Wick escape?"]
    feud.apply(escape=[5])
    assert (feud["Wick"].state, feud.injuries("Dross"), feud["Pip"].xp) == (
        "convalescence",
        ["Eye Injury"],
        3,
    )


def test_a_result_can_be_rolled_again_added_to_or_struck_out(feud):
    id = feud["Tick"].id
    feud.log("Tick").revise("roll", lasting_injury=d66(66), lasting_damage=[2])
    feud.revise("roll", damage_key(id), lasting_damage=[1]).revise(
        "another", damage_key(id), lasting_damage=[6]
    )
    results.clear_result(feud.store, feud.battle, injury_key(id))
    feud.apply()
    assert (feud.damage("Tick"), feud[CREW].state) == (["Persistent Rattle", "Damaged Frame"], "fit")


@pytest.mark.parametrize(("face", "injuries"), [(1, ["Hobbled"]), (2, ["Hobbled"]), (3, [])])
def test_a_seriously_injured_fighter_succumbs_on_one_or_two(feud, face, injuries):
    feud.log().mark("Wick", hurt=True).apply(succumb=[face], lasting_injury=d66(46) * bool(injuries))
    assert feud.injuries("Wick") == injuries


@pytest.mark.parametrize(
    ("winner", "webbed", "blade", "needs"),
    [
        ("us", False, False, 4),
        ("", False, False, 5),
        ("them", False, False, 6),
        ("them", True, False, 6),
        ("us", True, False, 6),
        ("them", False, True, 4),
    ],
)
def test_the_escape_roll(feud, winner, webbed, blade, needs):
    """C-EX-5 is the third: a 5 comes to 3, and a natural 6 always escapes."""
    feud.buy("Wick", *["Skinblade"] * blade)
    feud.log("Wick", winner=getattr(feud, winner, None)).mark("Wick", webbed=webbed)
    for face, result in ((needs - 1, "captive"), (needs, "convalescence")):
        feud.apply(lasting_injury=d66(55), escape=[face])
        assert feud["Wick"].state == result
        assert any(item.name == "Skinblade" for item in feud["Wick"].items) == (blade and result == "captive")
        feud.store.undo()
        feud.store.undo()


def test_escape_hatches_allow_one_more_roll(feud):
    feud.us.edit(feud["Tick"].vehicle.id, body_slots=5)
    feud.us.buy(feud["Tick"].vehicle.id, "Escape hatches")
    feud.log("Tick").apply("Roll again", lasting_injury=d66(66, 55), lasting_damage=[1])
    assert feud.injuries(CREW) == ["Eye Injury"]


def test_a_dead_crews_vehicle_goes_to_the_stash_with_its_damage(feud):
    feud.log("Tick").apply(lasting_injury=d66(66), lasting_damage=[4])
    assert [(v.name, [harm.name for harm in v.damage]) for v in feud.us.gang.garage] == [
        ("Tick", ["Loss of Power"])
    ]


def test_the_only_gang_left_claims_scrap_and_an_abandoned_vehicle_is_unharmed(feud):
    feud.log(winner=feud.us).mark("Ember", fled=True).mark("Korg", fled=True)
    assert not feud.preview.waiting
    assert gain(feud.us, lambda: feud.mark("Dross", fled=True).apply(scrap=[3])) == 20
    assert feud.damage("Ember") == []


def test_cargo_pays_its_owner_or_whoever_wrecks_it(feud):
    feud.us.vehicle("Cargo-8 Ridgehauler", "Hauler", "Promethium tank", crew="Guild of Coin Haulier")
    assert gain(feud.us, lambda: feud.log().apply(cargo=[6, 5])) == 30 + 50
    assert "Hauler (Cargo)" in feud.free()
    assert gain(feud.them, lambda: feud.log("Hauler").apply(cargo=[4], lasting_damage=[1], **UNHURT)) == 40


def test_recovery_lasts_one_battle(feud):
    feud.log("Tick").apply(lasting_injury=d66(55), lasting_damage=[2])
    assert "in Recovery" in fielding.why_not_fielded(feud.us.gang, feud["Tick"])
    feud.log("Wick")
    assert not results.load(feud.store, feud.battle).row(feud["Tick"].id).fought
    feud.apply(lasting_injury=d66(44))
    assert (feud["Tick"].state, feud["Tick"].xp, feud["Wick"].state) == ("fit", 1, "recovery")


def test_an_earlier_battle_applied_late_does_not_end_a_later_recovery(feud):
    earlier = feud.log().mark("Wick", fought=False).battle
    feud.log("Wick").apply(lasting_injury=d66(44))
    results.apply(feud.store, earlier)
    assert feud["Wick"].state == "recovery"


def test_xp_for_taking_part_and_for_each_casualty_caused(feud):
    feud.log()
    for victim, by in (("Korg", "Marrow"), ("Dross", "Vesper"), ("Ember", "Wick")):
        feud.revise("row", feud[victim].id, forms=[{"down": True, "by": by}])
    feud.mark("Pip", bonus=-5).apply(lasting_injury=d66(15, 66, 15), lasting_damage=[1], scrap=[1])
    assert [feud[name].xp for name in ("Marrow", "Vesper", "Wick", "Pip", "Tick")] == [4, 4, 3, 0, 1]
    assert (feud["Wick"].kills, feud["Ember"].vehicle.damage[0].by) == (1, "Wick (Saints)")


def test_the_scenarios_rewards(feud):
    ours = {"credits": 15, "dice": 2, "reputation": 3, "xp": 2, "items": " boltgun, Odd idol,"}
    feud.log().revise("rewards", feud.us.id, forms=[ours]).revise(
        "rewards", feud.them.id, forms=[{"reputation": -2}]
    )
    assert gain(feud.us, lambda: feud.apply(reward=[2, 5])) == 85
    gang = feud.us.gang
    assert (gang.reputation, feud.them.gang.reputation, feud["Pip"].xp, feud["Korg"].xp) == (4, 1, 2, 1)
    assert [(item.name, item.price.value) for item in gang.stash] == [("Boltgun", 55), ("Odd idol", 0)]


def test_a_fixer_pays_unless_it_is_now_in_recovery(feud):
    feud.edit("Vesper", skills=("Fixer",))
    assert gain(feud.us, lambda: feud.log("Vesper").apply(lasting_injury=d66(44))) == 0
    assert gain(feud.us, lambda: feud.log().apply(fixer=[6])) == 30


def test_a_cred_sniffer_and_uphive_raiments(feud):
    feud.buy("Marrow", "Cred sniffer", "Uphive raiments")
    feud.buy("Vesper", "Cred sniffer")
    assert gain(feud.us, lambda: feud.log().apply(sniffer=[1, 2, 3, 4], raiments=[3])) == 10 + 20


def test_venators_are_paid_half_of_each_enemy_killed(feud):
    feud.them.change(replace, type="Venators")
    half = costs.up5(costs.cost(feud["Wick"]), 50)
    assert gain(feud.them, lambda: feud.log("Wick").apply(lasting_injury=d66(66))) == half


@pytest.mark.parametrize(
    ("chem", "dice", "marks", "result"),
    [
        ("Kalma", [], [], "fit"),
        ("Obscura", [3], [], "fit"),
        ("Obscura", [4], ["Addicted to Obscura"], "fit"),
        ("Frenzon", [2], ["Addicted to Frenzon"], "fit"),
        ("Ghast", [1, 2], ["Ghast"], "fit"),
        ("Ghast", [6, 5], [], "fit"),
        ("Icrotic slime", [1, 1], [], "dead"),
        ("Icrotic slime", [5, 6], [], "recovery"),
    ],
)
def test_a_chem_is_used_up_and_may_leave_its_mark(feud, chem, dice, marks, result):
    feud.buy("Pip", chem)
    feud.log().revise("row", feud["Pip"].id, forms=[{"used": [chem]}]).apply(chem=dice)
    pip = feud["Pip"]
    assert (pip.items, [each.name for each in pip.modifiers], pip.state) == ((), marks, result)


def test_a_downtime_side_battle_gives_xp_and_injuries_but_no_credits_or_reputation(feud):
    with state.changing(feud.store, "Downtime") as ledger:
        ledger.campaign = replace(ledger.campaign, downtime=True)
    feud.log("Wick").revise("rewards", feud.us.id, forms=[{"credits": 50, "dice": 1, "reputation": 2}])
    assert gain(feud.us, lambda: feud.apply(lasting_injury=d66(46))) == 0
    assert (feud.us.gang.reputation, feud["Wick"].xp, feud.injuries("Wick")) == (1, 1, ["Hobbled"])


def test_a_skirmish_leaves_no_mark(feud):
    before = feud.us.gang
    feud.log("Wick")
    results.save(feud.store, replace(results.load(feud.store, feud.battle), lasting=False), "Skirmish")
    feud.apply()
    assert (feud.us.gang, checklists.unfinished(feud.store)) == (before, {})


def test_an_opponent_needs_no_roster_and_a_deleted_gang_is_passed_over(feud):
    with pytest.raises(Refused, match="two gangs or more"):
        results.log_battle(feud.store, [feud.us.id, feud.us.id])
    feud.battle = results.log_battle(feud.store, [feud.us.id], opponent="Strangers")
    assert (
        feud.mark("Wick", down=True).apply(lasting_injury=d66(55), escape=[1])["Wick"].captor == "Strangers"
    )
    feud.log("Dross", "Pip")
    gangs.delete_gang(feud.store, feud.them.id)
    assert feud.apply(lasting_injury=d66(46)).injuries("Pip") == ["Hobbled"]


def test_among_three_gangs_the_captor_is_whoever_did_it(feud):
    third = Roster(feud.store, "Third", "Escher")
    sister = third.hire("Sister", "Ada")
    feud.battle = results.log_battle(feud.store, [feud.us.id, feud.them.id, third.id])
    results.set_winners(feud.store, feud.battle, [feud.them.id])
    feud.mark("Wick", down=True, by=sister).mark("Pip", down=True).apply(
        lasting_injury=d66(55, 55), escape=[1, 1]
    )
    assert (feud["Wick"].captor, feud["Pip"].captor) == ("Third", "Kin")
    assert [side.out_of_action for side in chronicle.reports(feud.store)[0].sides] == [0, 0, 1]


def test_a_roll_that_is_cut_short_resumes_with_the_same_dice_and_is_not_brought_back_by_undo(feud):
    errand = errands.begin(feud.log("Wick", "Pip", "Tick").store, "roll", feud.battle, random=Random(3))
    errand.roll()
    feud.store.close()
    with Store(feud.store.path) as store:
        resumed = errands.Errand.resume(store)
        assert (resumed.request, resumed.run.answers) == (errand.request, errand.run.answers)
        resumed.roll_the_rest()
        assert store.undo() == "Roll for the aftermath"
        assert (errands.Errand.resume(store), store.problem()) == (None, None)


def test_an_errand_that_took_effect_just_before_a_kill_is_not_resumed(feud, monkeypatch):
    errand = errands.begin(feud.store, "damage", feud.us.id, feud["Tick"].vehicle.id)
    monkeypatch.setattr(errand, "cancel", lambda: None)
    errand.roll_the_rest()
    assert (len(feud.damage("Tick")), errands.Errand.resume(feud.store)) == (1, None)


@pytest.mark.parametrize("seed", range(3))
def test_random_battles_keep_the_books_and_undo_to_the_start(feud, seed):
    store, random, start = feud.store, Random(seed), feud.store.dump()
    first = store.undo_name()
    for _ in range(6):
        names = [m.name for r in (feud.us, feud.them) for m in r.gang.models if m.state == State.FIT]
        feud.log(*random.sample(names, len(names) // 2), winner=random.choice([feud.us, feud.them, None]))
        auto.settle(store, feud.battle, random)
        for roster in (feud.us, feud.them):
            auto.run_checklist(store, feud.battle, roster.id, random)
            assert roster.gang.credits >= 0
            assert not {m.state for m in roster.gang.models} & {State.CRITICAL, State.CONVALESCENCE}
    assert "is sound" in check_campaign(store.path)
    while store.undo_name() != first:
        store.undo()
    assert store.dump() == start
