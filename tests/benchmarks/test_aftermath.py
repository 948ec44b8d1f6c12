"""The Aftermath screen, from an input to the finished paint, with two gangs of 8 models and of 20."""

from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from ashroad.services.aftermath import auto, results
from ashroad.services.roster import models
from ashroad.services.roster.books import load_gangs


@pytest.fixture(params=[8, 20], ids="{} a side".format)
def logged(request, drive):
    """A battle in which a third of the models went down, with its dice still to roll."""
    ui = drive(demo=True)
    for gang in load_gangs(ui.store):
        for n in range(request.param - len(gang.models)):
            models.copy_model(ui.store, gang.id, gang.models[n % len(gang.models)].id)
    gangs = load_gangs(ui.store)
    ui.battle = results.log_battle(ui.store, [gang.id for gang in gangs])
    for model in (model for gang in gangs for model in gang.models[1::3]):
        results.set_casualty(ui.store, ui.battle, model.id)
    ui.go("Aftermath")
    return ui


def test_tick_a_casualty(logged, frame):
    board, point = logged.point_at("Out of Action: Marrow")
    frame(logged, lambda: QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=point))


def test_answer_a_die(logged, frame):
    def start():
        if logged.dialog:
            logged.press("Esc")
        logged.press("R")

    frame(logged, lambda: logged.send("Space"), setup=start)


def test_apply_the_results(logged, frame):
    auto.run(logged.store, "roll", logged.battle, random=Random(1))
    logged.press("P")
    frame(logged, lambda: logged.send("P"), setup=logged.store.undo, rounds=20)


def test_show_a_checklist(logged, frame):
    auto.settle(logged.store, logged.battle, Random(1))
    frame(logged, lambda: logged.send("Down"), setup=lambda: logged.click("Results"))


def test_tick_a_casualty_late_in_a_campaign(drive, played_campaign, frame):
    ui = drive(played_campaign)
    ui.window.go("aftermath", ("log", *(gang.id for gang in ui.store.gangs()[:2])))
    ui.settle()
    board, point = ui.point_at("Out of Action: ")
    frame(ui, lambda: QTest.mouseClick(board, Qt.MouseButton.LeftButton, pos=point))
