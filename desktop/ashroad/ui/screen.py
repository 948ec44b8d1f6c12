"""What a screen is, and what it may ask of the window."""

from typing import Protocol

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ashroad.store.records import Change
from ashroad.store.store import Store
from ashroad.ui.widgets.keys import KeyScope


class UndoScope(Protocol):
    """What Ctrl+Z means. A name is that of the next step, or None when there is none."""

    def undo_name(self) -> str | None: ...
    def redo_name(self) -> str | None: ...
    def undo(self) -> object: ...
    def redo(self) -> object: ...


class Context(Protocol):
    @property
    def store(self) -> Store: ...

    @property
    def shows_odds(self) -> bool:
        """False for a group that would rather not know its chances in a battle."""

    def go(self, screen: str, argument: object = None) -> None:
        """Show the screen of this name, and hand any argument to its `arrive`."""

    def tell(self, text: str, tone: str = "good") -> None:
        """Show a passing message."""

    def undo(self) -> None: ...
    def redo(self) -> None: ...


class Screen(KeyScope):
    """Built on the first visit, and dropped when another campaign is opened."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.store = context.store

    def refresh(self) -> None:
        """Show what is in the store. Called on the first visit, and on a later one if anything changed."""

    def store_changed(self, change: Change) -> None:
        """Called after each commit while this screen is on view."""
        self.refresh()

    def arrive(self, argument: object) -> None:
        """Take what another screen sent with `go`."""

    def undo_scope(self) -> UndoScope:
        return self.store

    def take_focus(self) -> bool:
        """Put the keyboard where it usually rests, if that is on view."""
        usual: QWidget = self
        while proxy := usual.focusProxy():
            usual = proxy
        if usual.isVisible():
            usual.setFocus()
        return usual.isVisible()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        # Qt also asks when the focused widget goes away. A button would then take the next Enter.
        focused = self.window().focusWidget()
        gone = focused is not None and not (focused.isVisible() and focused.isEnabled())
        return (gone and self.take_focus()) or super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The window routes what is left, since a dialog may stand over this screen.
        event.ignore()
