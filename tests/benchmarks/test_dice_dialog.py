"""The dice dialog's own share of a frame, on the heaviest requests that it shows."""

from random import Random

import pytest

from ashroad.engine.dialogue import Procedure
from ashroad.necromunda.lasting import roll_injury
from ashroad.ui.dice.dialog import DiceDialog
from tests.ui.dice.test_dialog import damage, handling, shot


@pytest.mark.parametrize(
    "asking",
    [handling, damage, shot, lambda: roll_injury("Wick", "", crew=False)],
    ids=["2D6", "damage", "40 targets", "D66"],
)
def test_show_the_next_request(drive, frame, asking):
    def endless():
        while True:
            yield from asking()

    ui = drive()
    DiceDialog(ui.window).play(Procedure("Test", "", endless, print, random=Random(1)))
    frame(ui, lambda: ui.send("Space" if ui.dialog.form.isHidden() else "Enter"))


def test_open_on_forty_targets(drive, frame):
    ui = drive()
    dice = DiceDialog(ui.window)
    frame(ui, lambda: dice.play(Procedure("Test", "", shot, print)), setup=dice.dismiss)
