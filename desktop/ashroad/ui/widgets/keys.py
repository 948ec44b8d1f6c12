"""Keys that belong to a screen or a dialog.

A key press goes to the focused widget first, so typing in a field never sets off a button. What is left
reaches the screen or dialog, which offers it to its bindings and then to the widgets on view.
"""

from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from ashroad.ui.widgets.tabbing import tab_on
from ashroad.ui.widgets.toast import refusals

_CAPS = {"Return": "Enter", "Backspace": "⌫"}


@cache
def key_name(key: str) -> str:
    """One spelling for each key, whether it is written "Enter", "return" or "ctrl+n"."""
    return QKeySequence(key).toString().replace("Enter", "Return")


@cache
def key_cap(key: str) -> str:
    """The key as this platform's keyboard shows it."""
    name = key_name(key)
    return _CAPS.get(name) or QKeySequence(name).toString(QKeySequence.SequenceFormat.NativeText)


def pressed_key(event: QKeyEvent) -> str:
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    typed = event.text()
    # Digits and signs need Shift on some keyboards.
    if typed.strip() and typed.isprintable() and not typed.isalpha():
        modifiers &= ~Qt.KeyboardModifier.ShiftModifier
    return key_name(QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))).toString())


class TakesKeys:
    """A widget that shows keys, and answers to them wherever the focus is."""

    def take_key(self, key: str) -> bool:
        raise NotImplementedError


class KeyScope(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._bindings: dict[str, Callable[[], object]] = {}

    def bind(self, key: str, action: Callable[[], object]) -> None:
        """Give a key that has no button of its own something to do here."""
        self._bindings[key_name(key)] = action

    def offer_key(self, event: QKeyEvent) -> bool:
        key = pressed_key(event)
        if not key:
            return False
        if key in self._bindings:
            with refusals(self):
                self._bindings[key]()
            return True
        # A key held down must not spend one action after another.
        return not event.isAutoRepeat() and any(
            isinstance(child, TakesKeys) and child.isVisible() and child.isEnabled() and child.take_key(key)
            for child in self.findChildren(QWidget)
        )

    def focusNextPrevChild(self, forwards: bool) -> bool:
        return tab_on(self, forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.offer_key(event))
