from dataclasses import replace
from random import Random

import pytest

from ashroad.engine.errors import Refused
from ashroad.engine.events import Changed, Note, Tally
from ashroad.engine.forms import Told
from ashroad.engine.game import Command
from ashroad.engine.rolls import Thrown
from ashroad.engine.run import Adjusted
from ashroad.services.battle import battles, codec
from ashroad.services.battle.history import LogEntry
from ashroad.services.battle.session import Session
from ashroad.store.records import APPLIED, ENDED, OPEN, Battle
from ashroad.store.store import Store
from tests.support import derby

TYPES = derby.Derby.field_types


@pytest.fixture
def session(garage):
    return Session(garage, battles.start(garage, derby.crews(garage)), Random(1))


def bump(session, model, *answers):
    action = session.begin(Command("bump", model))
    for answer in answers:
        action.answer(answer)
    return action


def die(face):
    return Thrown(((face,),))


def win(session):
    bump(session, "Ada", Told(), die(6), die(6))
    bump(session, "Bo", die(6), die(6))


def fail(*_):
    raise Refused("The disk is full.")


@pytest.mark.parametrize(
    ("event", "stored"),
    [
        (
            Changed("a", "build", derby.Build("A", 2)),
            {
                "event": "changed",
                "thing": "a",
                "field": "build",
                "value": {"name": "A", "hull": 2, "paints": ["shiny"]},
            },
        ),
        (
            Changed("a", "paint", frozenset({derby.Paint.SCUFFED})),
            {"event": "changed", "thing": "a", "field": "paint", "value": ["scuffed"]},
        ),
        (Note("Hi"), {"event": "note", "text": "Hi"}),
        (Note("Hi", True, True), {"event": "note", "text": "Hi", "heading": True, "corrected": True}),
        (
            Tally("xp", "a", "Kill", 2, "b"),
            {"event": "tally", "kind": "xp", "thing": "a", "name": "Kill", "amount": 2, "by": "b"},
        ),
    ],
)
def test_events_keep_their_stored_form(event, stored):
    assert codec.event_json(event, TYPES) == {**stored, "v": 1}
    assert hash(codec.read_event({**stored, "v": 1}, TYPES)) == hash(event)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({"event": "note", "v": 2}, "newer Ashroad"),
        ({"event": "song", "v": 1}, "cannot read"),
        ({"event": "changed", "v": 1, "thing": "a", "field": "dents", "value": "many"}, "cannot read"),
        ([], "cannot read"),
    ],
)
def test_an_event_that_cannot_be_read_is_refused(stored, cause):
    with pytest.raises(Refused, match=cause):
        codec.read_event(stored, TYPES)


def test_an_action_with_nothing_to_ask_is_done_at_once(session):
    assert session.begin(Command("drive", "Ada")).request is None
    assert session.store.pending(session.id) is None
    assert (session.overview.focus, session.undo_name()) == ("Bo", "Drive")


def test_the_log_and_tallies_follow_the_dice(session):
    bump(session, "Ada", Told({"choice": 1}), die(4), die(2))
    assert session.last_result == [LogEntry("Ada · Bump", ("Aim (4+): 4 → Passed", "Dents: 2", "Ed takes 2"))]
    assert session.tallies == [Tally("dents", "Ed", "Bump", 2)]
    session.begin(Command("crash", "Di"))
    session.begin(Command("force", "Ada"))
    assert session.log[-2:] == [LogEntry("Crash", ("Di takes 1",)), LogEntry("Ada · Drive", (), True)]


def test_a_restart_resumes_at_the_same_question_with_the_same_dice(session):
    before = bump(session, "Ada", Told({"choice": 1}), Adjusted("Wind", 1), Thrown(("Passed",)))
    session.store.close()
    with Store(session.store.path) as store:
        after = Session(store, session.id).resume()
        assert (after.request, after.trail, after.run.answers) == (
            before.request,
            before.trail,
            before.run.answers,
        )
        after.answer(die(2))
        assert after.session.tallies == [Tally("dents", "Ed", "Bump", 2)]
        assert Session(store, session.id).resume() is None


@pytest.mark.parametrize("misfit", [{"answer": "thrown", "dice": [[9]]}, {"answer": "told"}, {}, 7])
def test_stored_answers_are_dropped_from_the_first_that_does_not_fit(session, misfit):
    good = [codec.answer_json(Told()), codec.answer_json(die(6))]
    session.store.set_pending(session.id, {"name": "bump", "model": "Ada"}, [good[0], misfit, good[1]])
    assert session.resume().request.title == "Aim"
    assert session.store.pending(session.id).answers == good[:1]


@pytest.mark.parametrize("command", [{"name": "fly"}, {}])
def test_a_stored_command_that_is_not_legal_is_dropped(session, command):
    session.store.set_pending(session.id, command, [])
    assert session.resume() is None
    assert session.store.pending(session.id) is None


def test_cancel_leaves_no_trace_and_keeps_redo(session):
    session.begin(Command("drive", "Bo"))
    session.undo()
    rows, state = session.store.dump(), session.state
    bump(session, "Ada", Told(), die(6)).cancel()
    assert (session.store.dump(), session.state, session.redo_name()) == (rows, state, "Drive")


def test_just_recording_the_result_spends_the_action_and_survives_a_restart(session):
    bump(session, "Ada", Told(), die(6)).record()
    action = Session(session.store, session.id).resume()
    assert not action.can_record
    action.answer(Told())
    action.answer(Told({"choice": 2}))
    assert action.session.tallies == [Tally("dents", "Di", "Bump", 2)]
    assert action.session.panel("Ada").offers == ()


def test_undo_reaches_the_start_and_no_further_and_redo_returns(session):
    def view():
        return session.state, list(session.log), list(session.tallies), session.overview

    first = view()
    win(session)
    last = view()
    session.reload()
    assert view() == last
    assert [session.undo(), session.undo()] == ["Bump", "Bump"]
    assert (view(), session.undo_name()) == (first, None)
    with pytest.raises(Refused, match="nothing to undo"):
        session.undo()
    assert [session.redo(), session.redo()] == ["Bump", "Bump"]
    assert (view(), session.redo_name()) == (last, None)


def test_the_row_says_whether_the_battle_is_over_through_undo_and_redo(session):
    def row():
        [summary] = battles.summaries(session.store)
        return summary.state, summary.result

    win(session)
    assert row() == (ENDED, "Reds won")
    session.undo()
    assert row() == (OPEN, "")
    session.redo()
    assert row() == (ENDED, "Reds won")


def test_an_applied_battle_is_read_only(session):
    win(session)
    with session.store.operation("Apply") as op:
        op.put(replace(session.store.get(Battle, session.id), state=APPLIED))
    stale, fresh = session, Session(session.store, session.id)
    rows = session.store.dump()
    for one in (stale, fresh):
        for change in (one.undo, one.redo, lambda one=one: one.begin(Command("lap"))):
            with pytest.raises(Refused):
                change()
    with pytest.raises(Refused, match="on the rosters"):
        battles.delete(session.store, session.id)
    assert (session.store.dump(), fresh.undo_name(), stale.state) == (rows, None, fresh.state)


def test_a_die_that_cannot_be_saved_is_not_shown(session, monkeypatch):
    action = bump(session, "Ada", Told())
    monkeypatch.setattr(session.store, "set_pending", fail)
    with pytest.raises(Refused, match="disk"):
        action.answer(die(6))
    with pytest.raises(Refused, match="disk"):
        action.record()
    assert (action.request.title, action.can_record) == ("Aim", True)


def test_an_action_that_cannot_be_saved_changes_nothing_and_can_be_tried_again(session, monkeypatch):
    bump(session, "Ada", Told(), die(6), die(6))
    action, state = bump(session, "Bo", die(6)), session.state
    rows = session.store.dump()
    with monkeypatch.context() as patch:
        patch.setattr(session.store, "update_battle", fail)
        with pytest.raises(Refused, match="disk"):
            action.answer(die(6))
    assert (session.state, session.store.dump()) == (state, rows)
    action.answer(die(6))
    assert session.overview.over


def test_an_action_that_was_overtaken_cannot_finish(session):
    action = bump(session, "Ada", Told())
    session.begin(Command("drive", "Ada"))
    with pytest.raises(Refused, match="moved on"):
        action.answer(die(1))


def test_battles_that_are_open_at_once_do_not_mix(session):
    other = Session(session.store, battles.start(session.store, derby.crews(session.store)))
    bump(session, "Ada", Told())
    other.begin(Command("drive", "Ada"))
    assert (session.resume().request.title, session.undo_name(), other.resume()) == ("Aim", None, None)
