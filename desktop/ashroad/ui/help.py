"""The Help menu."""

from importlib.metadata import version

from PySide6.QtCore import qVersion

from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.keys import key_cap
from ashroad.ui.widgets.lines import Line, Lines
from ashroad.ui.widgets.page import Emblem, add, column, row
from ashroad.ui.widgets.text import heading, note, section
from ashroad.ui.window import Window

_DICE_KEYS = (
    ("Enter a die", "1 to 6"),
    ("The app rolls these dice", "Space"),
    ("The app rolls the rest", "A"),
    ("Just record the result", "R"),
    ("Add a modifier", "+ or −"),
    ("Choose, and go to the next question", "Arrows"),
    ("Tick", "Space"),
    ("Find a name in a long list", "/"),
    ("Continue", "Enter"),
    ("Take back one answer", "Backspace"),
    ("Cancel, leaving no trace", "Esc"),
)


def show_keys(window: Window) -> None:
    anywhere = [
        *((entry.label, key_cap(f"Ctrl+{n}")) for n, entry in enumerate(window.game.screens, 1)),
        ("Undo", key_cap("Ctrl+Z")),
        ("Redo", key_cap("Ctrl+Shift+Z")),
        ("Open a campaign", key_cap("Ctrl+O")),
        ("Next control", "Tab"),
        ("Move in a list", "Arrows"),
    ]
    dialog = Dialog(window, "Keys", "Every other key is shown on its button.", width=760, cancel="Close")
    columns = row(gap=32)
    for name, keys in (("Anywhere", anywhere), ("In the dice dialog", _DICE_KEYS)):
        lines = Lines(name)
        lines.set_lines([Line(what, key, tone="accent") for what, key in keys])
        columns.addLayout(column(section(name), lines, None), 1)
    dialog.body.addLayout(columns)
    dialog.open()


def show_about(window: Window) -> None:
    dialog = Dialog(window, "About Ashroad", width=580, cancel="Close")
    words = column(
        heading(f"Ashroad {version('ashroad')}"),
        note(
            "An offline campaign manager and battle tracker. It needs no account and makes no network call."
        ),
        note(
            "It is unofficial, is not endorsed by Games Workshop or any other publisher, and is no "
            "substitute for the rulebook."
        ),
        note(f"Ashroad is under the MIT licence. It uses Qt {qVersion()} through PySide6, under the LGPL 3."),
        note(f"This campaign is {window.store.path}"),
    )
    add(dialog.body, row(column(Emblem("vehicle"), None), words, gap=18))
    dialog.open()
