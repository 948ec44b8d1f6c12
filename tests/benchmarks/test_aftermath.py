"""The Aftermath screen: two new gangs of 8 models and of 20, and two from late in each campaign."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ashroad.services.aftermath import results
from ashroad.services.roster import models
from ashroad.services.roster.books import load_gangs
from tests.support import auto


@pytest.fixture(params=["8 a side", "20 a side", "usual", "ten_times"])
def logged(request, drive, campaign_of):
    """A battle in which a third of the models went down, with its dice still to roll."""
    size, new, _ = request.param.partition(" a side")
    ui = drive(campaign_of("new" if new else size))
    for gang in load_gangs(ui.store) if new else ():
        for n in range(int(size) - len(gang.models)):
            models.copy_model(ui.store, gang.id, gang.models[n % len(gang.models)].id)
    ui.battle = results.log_battle(ui.store, [gang.id for gang in ui.store.gangs()[:2]])
    for row in (row for side in results.load(ui.store, ui.battle).sides for row in side.rows[1::3]):
        auto.set_casualty(ui.store, ui.battle, row.id)
    ui.go("Aftermath")
    return ui


def test_tick_a_casualty(logged, frame):
    board, point = logged.point_at("Out of Action: ")
    frame(logged, lambda: QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=point))
    assert "Out of Action" in logged.store.undo_name()


def test_answer_a_die(logged, frame):
    def start():
        if logged.dialog:
            logged.press("Esc")
        logged.press("R")

    frame(logged, lambda: logged.send("Space"), setup=start)


def test_apply_the_results(logged, frame):
    auto.run(logged.store, "roll", logged.battle, random=Random(1))
    logged.press("P")
    frame(logged, lambda: logged.send("P"), setup=logged.store.undo, rounds=10)
    assert logged.store.undo_name().startswith("Apply")


def test_show_a_checklist(logged, frame):
    auto.settle(logged.store, logged.battle, Random(1))
    frame(logged, lambda: logged.send("Down"), setup=lambda: logged.click("Results"))
