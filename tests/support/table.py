"""The Battle screen as a player at the table uses it."""

from contextlib import contextmanager

from ashroad.engine.forms import Form
from ashroad.necromunda.battle.state import Battle
from tests.support.battle import Loaded


def begin(ui, *priority):
    """From the set-up to round 1, with each gang's Priority die typed."""
    ui.go("Battle")
    ui.press("Enter", "Enter", *map(str, priority))
    assert ui.sees("Round 1") and not ui.dialog


def app_rolls(ui, number):
    ui.screen.session.random = Loaded(number)
    if ui.dialog:
        ui.dialog.dialogue.random = Loaded(number)


def select(ui, name):
    ui.click(name, within="Models")


def model(ui, name):
    return next(each for each in Battle.on(ui.screen.session.table()).models if each.name == name)


def actions(ui):
    """The cards on the panel."""
    grids = [each for each in ui._widgets() if each.accessibleName() == "Actions"]
    return [spot.text for grid in grids for spot in grid.spots()]


def stop(ui, title):
    """Take the usual answer where the app has stopped for the table."""
    request = ui.dialog.dialogue.request
    assert isinstance(request, Form) and request.title.startswith(title), request.title
    ui.press("Enter")


def correct(ui, name, *taps):
    select(ui, name)
    ui.press("Q")
    for tap in taps:
        ui.click(tap)
    ui.press("A")
    assert not ui.dialog


@contextmanager
def at_most(ui, inputs):
    """The task in the block is finished, dialog and all, within this many clicks and keys."""
    before = ui.inputs
    yield
    assert not ui.dialog, ui.texts("Question")
    assert ui.inputs - before <= inputs
