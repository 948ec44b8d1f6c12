"""What the commands for gangs share."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox

from ashroad.engine.errors import Refused
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.fields import choice_field


@contextmanager
def busy() -> Iterator[None]:
    """The waiting pointer, for work that a very large gang makes slow."""
    QGuiApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QGuiApplication.restoreOverrideCursor()


def gang_field(screen: Screen, verb: str) -> QComboBox:
    """It starts on the gang that the screen shows, if the screen shows one."""
    if not (rows := screen.store.gangs()):
        raise Refused(f"There is no gang to {verb} yet. Found one, or import one.")
    shown = getattr(getattr(screen, "gang", None), "id", None)
    return choice_field("Gang", [(row.id, row.name) for row in rows], shown)
