"""A battle that the tracker followed fills in its own results."""

from random import Random

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.aftermath.casualties import injury_key
from ashroad.services.aftermath import results
from ashroad.services.battle.session import Session
from tests.support import auto
from tests.support.aftermath import Tracked, d66
from tests.support.battle import any_answer, any_command


def test_the_dice_of_the_battle_are_not_rolled_again(feud):
    battle = Tracked(feud, "Pip")
    with pytest.raises(Refused, match="still being played"):
        results.load(feud.store, feud.battle)
    battle.correct("Tick", "Wrecked", lasting_injury=d66(11), xp=[4], lasting_damage=[4])
    battle.correct("Wick", "Seriously Injured")
    battle.end()
    assert [each.title for each in feud.preview.waiting] == ["Does Wick pull through?"]
    feud.apply(succumb=[3])
    assert (feud.damage("Tick"), feud["Tick"].xp, feud["Wick"].xp, feud["Pip"].xp) == (
        ["Loss of Power"],
        3,
        1,
        0,
    )
    assert Session(feud.store, feud.battle).read_only


def test_correcting_an_injury_corrects_its_xp(feud):
    battle = Tracked(feud)
    battle.correct("Wick", "Out of Action", lasting_injury=d66(11), xp=[6])
    battle.end()
    feud.revise("roll", injury_key(feud["Wick"].id), lasting_injury=d66(15)).apply()
    assert feud["Wick"].xp == 1


def test_a_casualty_that_was_taken_back_leaves_nothing(feud):
    battle = Tracked(feud)
    battle.correct("Wick", "Out of Action", lasting_injury=d66(66))
    battle.correct("Wick", "Active")
    battle.end()
    assert feud.apply()["Wick"].state == "fit"


def test_playing_on_drops_corrections_made_to_the_earlier_ending(feud):
    battle = Tracked(feud)
    battle.end()
    feud.mark("Pip", bonus=5)
    battle.session.undo()
    battle.correct("Wick", "Out of Action", lasting_injury=d66(46))
    battle.end()
    assert (feud.apply()["Pip"].xp, feud.injuries("Wick")) == (1, ["Hobbled"])


def test_limited_ammunition_that_ran_out_is_gone(feud):
    feud.buy("Pip", "Stub gun", "Dumdum rounds for Stub gun")
    battle = Tracked(feud)
    battle.lose("Pip", "Stub gun, Dumdum rounds")
    battle.end()
    [gun] = feud.apply()["Pip"].items
    assert (gun.name, gun.attachments) == ("Stub gun", ())


@pytest.mark.parametrize("seed", range(3))
def test_a_random_battle_puts_exactly_its_tallies_on_the_rosters(feud, seed):
    for name in ("Marrow", "Vesper", "Korg", "Dross"):
        feud.buy(name, "Boltgun")
    random, battle = Random(seed), Tracked(feud)
    session = battle.session
    battle.correct("Ember", "Wrecked", lasting_injury=d66(12), lasting_damage=[seed + 1])
    for _ in range(60):
        if not session.overview.over and (command := any_command(session, random)).name != "correct":
            action = session.begin(command)
            while action.request:
                action.answer(any_answer(action.request, random))
    if not session.overview.over:
        battle.end()
    auto.settle(feud.store, feud.battle, random)
    vehicles = [*feud.us.gang.vehicles(), *feud.them.gang.vehicles()]
    tallied = [tally.name for tally in session.tallies if tally.kind == "damage"]
    assert sorted(harm.name for vehicle in vehicles for harm in vehicle.damage) == sorted(tallied)
    for model in (*feud.us.gang.models, *feud.them.gang.models):
        earned = sum(t.amount for t in session.tallies if t.kind == "xp" and t.thing == model.id)
        assert model.xp == 1 + earned or any(
            "Lesson" in e.text for e in feud.store.entries(model_id=model.id)
        )
