"""Makes the application and its window."""

import sys
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from ashroad.engine.errors import Refused
from ashroad.services import campaigns
from ashroad.ui.faults import report_fault
from ashroad.ui.theme_sheet import follow_system
from ashroad.ui.widgets.icons import icon_path
from ashroad.ui.window import Window


class _Application(QApplication):
    def event(self, event: QEvent) -> bool:
        # macOS hands over a double-clicked file as an event, not as an argument.
        if isinstance(event, QFileOpenEvent):
            for window in self.topLevelWidgets():
                if isinstance(window, Window):
                    window.take_file(Path(event.file()))
            return True
        return super().event(event)


def start(path: Path | None, demo: bool) -> None:
    """Show the window, with every uncaught exception reported in it."""
    window = launch(path, demo)
    sys.excepthook = partial(report_fault, window)
    try:
        window.resume()
    except Exception as error:
        # One broken screen must not lock a player out of the others, or of the backups.
        report_fault(window, type(error), error, error.__traceback__)


def launch(path: Path | None, demo: bool = False) -> Window:
    """The window, ready to `resume`. If the campaign cannot be opened, it has another and says why."""
    app = QApplication.instance()
    if not isinstance(app, QApplication):
        app = _Application(["ashroad"])
        app.setApplicationName("Ashroad")
        app.setDesktopFileName("ashroad")
        app.setWindowIcon(QIcon(str(icon_path("ashroad"))))
    follow_system(app)
    try:
        if demo:
            store = resolve_name("ashroad.ui.files.opening:demo_store")()
        else:
            store = campaigns.open_or_new(path) if path else campaigns.open_default()
        window = Window(store)
    except Refused as refusal:
        from ashroad.ui.files.opening import explain, spare_store

        window = Window(spare_store())
        window.show()
        explain(window, refusal)
    window.show()
    return window
