"""Putting a named modifier on the roll in hand."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ashroad.engine.errors import Refused
from ashroad.engine.forms import LONGEST_TEXT
from ashroad.engine.run import Adjusted
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import form, number_field, text_field

_LARGEST = 20


def ask_modifier(near: QWidget, roll: str, value: int, then: Callable[[Adjusted], object]) -> None:
    dialog = Dialog(near, "Modifier", f"on {roll}", width=440)
    name = text_field("Name", placeholder="Ash storm, a tactics card…")
    name.setMaxLength(LONGEST_TEXT)
    amount = number_field("Added to the roll", value, -_LARGEST, _LARGEST)
    dialog.body.addLayout(form(name, amount))

    def check() -> None:
        if not amount.value():
            raise Refused("A modifier of 0 changes nothing.")

    dialog.set_action("Add", check)
    dialog.accepted.connect(lambda: then(Adjusted(name.text(), amount.value())))
    dialog.open()
