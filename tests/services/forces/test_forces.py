import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashroad.cli import main
from ashroad.commands.profile import Weapon
from ashroad.commands.settings import Clearing, Settings, Turns
from ashroad.commands.state import Battle
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Told
from ashroad.engine.game import Command
from ashroad.engine.rolls import Thrown
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Session
from ashroad.services.forces import results, roster
from ashroad.store.records import Model
from tests.support.battle import any_answer
from tests.support.skirmish import demo_campaign


@pytest.fixture
def store(tmp_path):
    with demo_campaign(tmp_path / "forces.ashroad") as opened:
        yield opened


def named(store, name):
    return next(u for force in store.gangs() for u in roster.units(store, force.id) if u.name == name)


def begin(store):
    return Session(store, battles.start(store, [Crew(battles.force(store, f.id)) for f in store.gangs()]))


def play(session, command, unit, *answers):
    action = session.begin(Command(command, named(session.store, unit).id))
    for answer in answers:
        action.answer(Told(answer) if isinstance(answer, dict) else Thrown((answer,)))
    assert action.request is None


@pytest.fixture
def fought(store):
    """Skiff has shot Bulwark to pieces, and Whippet's damage was a mistake."""
    session = begin(store)
    result = {"damage": "Hull split", "removed": True}
    play(session, "shoot", "Skiff", {}, {}, {"dice0": 2, "need0": 5}, (5, 1), result)
    play(session, "correct", "Whippet", {"more_damage": "Dent", "status": 2})
    play(session, "correct", "Whippet", {"damage": (), "status": 0})
    play(session, "end_battle", "Skiff", {"winners": (1,)})
    return session.id


def test_damage_losses_and_weapon_numbers_reach_the_forces(store, fought):
    results.record(store, fought)
    bulwark = named(store, "Bulwark")
    assert (bulwark.lost, bulwark.profile.damage) == (True, ("Hull split",))
    assert named(store, "Whippet").state == "fit"
    assert named(store, "Skiff").profile.weapons == (Weapon("Deck gun", 2, 5),)
    assert "Bulwark" not in [line.name for line in begin(store).overview.sides[0].models]


def test_results_are_recorded_once_and_undone_as_one_step(store, fought):
    before = store.dump()
    results.record(store, fought)
    with pytest.raises(Refused, match="recorded already"):
        results.record(store, fought)
    store.undo()
    assert store.dump() == before
    results.record(store, fought, {named(store, "Bulwark").id})
    assert (named(store, "Bulwark").state, named(store, "Bulwark").profile.damage) == (
        "damaged",
        ("Hull split",),
    )


def test_a_battle_in_play_has_no_results(store):
    with pytest.raises(Refused, match="not over"):
        results.record(store, begin(store).id)


def test_a_force_deleted_since_the_battle_does_not_hold_up_the_other(store, fought):
    roster.delete_force(store, named(store, "Bulwark").force_id)
    results.record(store, fought)
    assert store.entries(store.gangs()[0].id)[0].text == "Iron Column v Salt Raiders: Salt Raiders won"


def test_a_battle_keeps_the_settings_that_it_began_with(store):
    chosen = Settings(die=10, shoot_applies=("Aim",), turns=Turns.ONCE)
    roster.set_settings(store, chosen)
    session = begin(store)
    roster.set_settings(store, Settings())
    assert Battle.on(Session(store, session.id).table()).settings == chosen


def test_list_and_check_read_a_campaign_of_this_game(store, fought, capsys):
    results.record(store, fought)
    assert main(["check", str(store.path)]) == main(["list", str(store.path)]) == 0
    printed = capsys.readouterr().out
    assert "is sound: 2 forces, 1 battle." in printed
    assert "Bulwark     vehicle  Move  6  Shield  5  Resolve  4  lost" in printed
    main(["list", str(store.path), "--json"])
    assert json.loads(capsys.readouterr().out)[0]["models"][0]["damage"] == ["Hull split"]


def test_check_finds_a_unit_that_cannot_be_read(store, capsys):
    with store.operation("Spoil") as op:
        op.put(replace(store.get(Model, named(store, "Skiff").id), data={"move": "far"}))
    assert main(["check", str(store.path)]) == 2
    assert "Salt Raiders cannot be read" in capsys.readouterr().err


@settings(max_examples=12)
@given(st.integers(), st.sampled_from(Turns), st.sampled_from(Clearing), st.integers(0, 2))
def test_whatever_is_offered_can_be_played_read_back_and_undone(store, seed, turns, clearing, commands):
    random = Random(seed)
    roster.set_settings(store, Settings(turns, commands, clearing))
    session = begin(store)
    first = session.state
    for _ in range(30):
        unit = random.choice([line.id for side in session.overview.sides for line in side.models])
        panel = session.panel(unit)
        offers = [*panel.offers * 4, *panel.extras, *filter(None, [panel.end]), *session.overview.tools]
        choices = [offer.command for offer in offers] + [r.overrule for r in panel.refusals if r.overrule]
        command = random.choice([each for each in choices if each.name != "shot_at" or not panel.idle])
        action = session.begin(replace(command, model=unit))
        while action.request:
            action.answer(any_answer(action.request, random))
    again = Session(store, session.id)
    assert (dict(again.state), again.log) == (dict(session.state), session.log)
    while session.undo_name():
        session.undo()
    assert dict(session.state) == dict(first)
