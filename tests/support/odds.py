"""Reading odds from the window, once its other thread has finished."""

from time import monotonic

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from ashroad.ui.odds import worker
from ashroad.ui.widgets.bars import Bars


def worked_out(ui):
    patience = monotonic() + 60
    while worker.is_busy():
        assert monotonic() < patience
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    ui.settle()


def bars(ui, name="Odds"):
    """The figure on each bar, by heading and label."""
    worked_out(ui)
    found = {}
    for widget in ui._widgets():
        for spot in widget.spots() if isinstance(widget, Bars) and widget.accessibleName() == name else ():
            if spot.detail:
                found[next(reversed(found))][spot.text] = spot.detail
            else:
                found[spot.text] = {}
    return found


def details(ui, name):
    """What stands beside each name in a list: a target's chance, or a weapon's."""
    worked_out(ui)
    return {spot.text: spot.detail for spot in ui.find(name).spots()}
