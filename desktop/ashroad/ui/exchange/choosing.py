"""Choosing the gang that a command is about."""

from PySide6.QtWidgets import QComboBox

from ashroad.engine.errors import Refused
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.fields import choice_field


def gang_field(screen: Screen, verb: str) -> QComboBox:
    """It starts on the gang that the screen shows, if the screen shows one."""
    if not (rows := screen.store.gangs()):
        raise Refused(f"There is no gang to {verb} yet. Found one, or import one.")
    shown = getattr(getattr(screen, "gang", None), "id", None)
    return choice_field("Gang", [(row.id, row.name) for row in rows], shown)
