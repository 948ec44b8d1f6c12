"""A 40-model battle drawn from the whole catalogue, from the key press to the finished paint."""

from random import Random

import pytest

from ashroad.engine.game import Command
from ashroad.engine.rolls import Roll
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from tests.support.battle import lines
from tests.support.rabble import rabble
from tests.support.table import app_rolls


def _rolled(session, command):
    action = session.begin(command)
    while action.request:
        action.roll()


def _offer(session, *labels):
    """A model whose turn it is, and its offer of one of these actions."""
    offers = ((line, offer) for line in lines(session) for offer in session.panel(line.id).offers)
    return next((line, offer) for line, offer in offers if offer.label in labels)


@pytest.fixture(params=[4, 40], ids="{} models".format)
def table(request, drive, store):
    """The window in round 2, with a round's actions in the log."""
    random = Random(request.param)
    crews = [rabble(store, random, name, request.param // 2) for name in ("Reds", "Blues")]
    session = Session(store, battles.start(store, crews), random)
    while session.overview.round < 2:
        overview = session.overview
        offers = [overview.prompt] if overview.prompt else session.panel(overview.focus).offers
        _rolled(session, offers[0].command if offers else Command("end", overview.focus))
    ui = drive(store)
    ui.go("Battle")
    ui.screen.session.random = random
    return ui


def _choose(ui, *labels):
    """Select a model that can take one of these actions, and return the action's key."""
    line, offer = _offer(ui.screen.session, *labels)
    ui.click(line.name, within="Models")
    return offer.key


def test_take_an_action(table, frame):
    """The second Move, after which the turn passes and the whole screen changes."""
    table.press(_choose(table, "Move"))
    before = table.screen.session.state

    def take_back():
        if table.screen.session.state != before:
            table.screen.session.undo()

    frame(table, lambda: table.send("M"), take_back)
    assert table.screen.session.undo_name() == "Move"
    assert table.screen.session.state != before


def test_undo(table, frame):
    table.press(_choose(table, "Move"))
    before = table.screen.session.state
    frame(table, lambda: table.send("Ctrl+Z"), lambda: table.press("M"))
    assert table.screen.session.state == before


def test_select_a_model(table, frame):
    steps = iter([*["Down"] * 3, *["Up"] * 3] * 100)
    frame(table, lambda: table.send(next(steps)))


def test_open_a_shot(table, frame):
    key = _choose(table, "Shoot", "Fire All")
    frame(table, lambda: table.send(key), lambda: table.dialog and table.press("Esc"))
    assert table.dialog


@pytest.mark.parametrize("face", [5, 2], ids=["a hit", "a miss, which closes the dialog"])
def test_answer_a_die(table, frame, face):
    start = table.screen.session.state
    app_rolls(table, face)

    def reach_a_roll():
        if table.dialog:
            table.press("Esc")
        while not (table.dialog and isinstance(table.dialog.dialogue.request, Roll)):
            if table.dialog:
                table.press("Enter")
            elif table.screen.session.state != start:
                table.screen.session.undo()
            else:
                table.press(_choose(table, "Shoot", "Fire All"))

    frame(table, lambda: table.send("Space"), reach_a_roll)
