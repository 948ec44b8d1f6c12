"""The main window: one open campaign, a rail of screens, and the menus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from PySide6.QtCore import QByteArray, QSettings, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from ashroad.engine.errors import Refused
from ashroad.services import campaigns
from ashroad.store.files import SUFFIX
from ashroad.store.records import Change
from ashroad.store.store import Store
from ashroad.ui.menus import Menus
from ashroad.ui.screen import Screen, UndoScope
from ashroad.ui.screens import GAMES, GameEntry
from ashroad.ui.theme import px
from ashroad.ui.widgets.dialog import top_dialog
from ashroad.ui.widgets.page import holder, row
from ashroad.ui.widgets.rail import Rail
from ashroad.ui.widgets.toast import clear_toast, refusals, toast


def game_of(store: Store) -> GameEntry:
    """Refused, with the store closed, if this release does not have the campaign's game."""
    game = store.campaign().game
    if game not in GAMES:
        store.close()
        raise Refused(f"{store.path.name} is for a game that this version of Ashroad does not have: {game}.")
    return GAMES[game]


def window_settings() -> QSettings:
    return QSettings(str(campaigns.home() / "window.ini"), QSettings.Format.IniFormat)


class Window(QMainWindow):
    """It is the `Context` of its screens, and closes its store when it closes."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.game = game_of(store)
        self._screens: dict[str, Screen] = {}
        self._stale: set[Screen] = set()
        self._stop_listening: Callable[[], None] = store.subscribe(self._store_changed)
        self.screen_name = ""
        self.shows_odds = window_settings().value("odds") != "hidden"
        # The screen is noted soon after a change, so that even a killed app comes back to it.
        self._noting = QTimer(self, singleShot=True, interval=300)
        self._noting.timeout.connect(self._note_screen)
        self._rail = Rail()
        self._rail.chosen.connect(self._rail_chose)
        self._stack = QStackedWidget()
        self.setCentralWidget(holder(row(self._rail, self._stack, gap=0)))
        self._menus = Menus(self)
        self.setAcceptDrops(True)
        self.setMinimumSize(900, 460)  # a full HD screen at 200% leaves about 960 by 470
        saved = window_settings().value("geometry")
        if not (isinstance(saved, QByteArray) and self.restoreGeometry(saved)):
            self.resize(QSize(px(1280), px(720)).boundedTo(self.screen().availableSize()))
        self._show_campaign()

    @property
    def store(self) -> Store:
        return self._store

    @property
    def current(self) -> Screen | None:
        return self._screens.get(self.screen_name)

    def use(self, store: Store) -> None:
        """Close the campaign on view and show this one."""
        self.game = game_of(store)
        while dialog := top_dialog(self):
            dialog.dismiss()
        self._note_screen()
        self._stop_listening()
        for screen in self._screens.values():
            self._stack.removeWidget(screen)
            screen.deleteLater()
        self._screens.clear()
        self._stale.clear()
        campaigns.close(self._store)
        self._store = store
        self._stop_listening = store.subscribe(self._store_changed)
        self._show_campaign()
        self.resume()

    def go(self, screen: str, argument: object = None) -> None:
        if screen not in self._screens:
            entry = next(entry for entry in self.game.screens if entry.name == screen)
            self._screens[screen] = built = resolve_name(entry.code)(self)
            self._stale.add(built)
            self._stack.addWidget(built)
        shown = self._screens[screen]
        if self.screen_name not in (screen, ""):
            clear_toast(self)  # What it says of Undo may not hold on this screen.
        self.screen_name = screen
        self._noting.start()
        self._rail.select(screen)
        focus = shown.focusWidget() or shown
        self._stack.setCurrentWidget(shown)
        if top_dialog(self) is None:
            focus.setFocus()
        if shown in self._stale:
            shown.refresh()
            self._stale.discard(shown)
        if argument is not None:
            shown.arrive(argument)

    def toggle_odds(self) -> None:
        self.shows_odds = not self.shows_odds
        window_settings().setValue("odds", "shown" if self.shows_odds else "hidden")
        self._stale.update(screen for screen in self._screens.values() if screen is not self.current)
        if self.current:
            self.current.refresh()

    def tell(self, text: str, tone: str = "good") -> None:
        toast(self, text, tone)

    def undo_scope(self) -> UndoScope:
        return self.current.undo_scope() if self.current else self._store

    def undo(self) -> None:
        scope = self.undo_scope()
        self._replay("undo", scope.undo_name(), scope.undo, "Undone")

    def redo(self) -> None:
        scope = self.undo_scope()
        self._replay("redo", scope.redo_name(), scope.redo, "Redone")

    def _replay(self, verb: str, name: str | None, replay: Callable[[], object], done: str) -> None:
        with refusals(self):
            if name is None:
                raise Refused(f"There is nothing to {verb} here.")
            replay()
            self.tell(f"{done}: {name}")

    def _rail_chose(self, name: str) -> None:
        with refusals(self):
            self.go(name)

    def _show_campaign(self) -> None:
        self._name_campaign()
        self._rail.set_stops([entry[:3] for entry in self.game.screens])
        self._menus.show_game(self.game)
        self._screen_key = f"screen/{self._store.campaign().id}"

    def resume(self) -> None:
        """Show the screen that this campaign was left on."""
        last = window_settings().value(self._screen_key)
        for first in sorted(self.game.screens, key=lambda entry: entry.name != last)[:1]:
            self.go(first.name)

    def _note_screen(self) -> None:
        self._noting.stop()
        window_settings().setValue(self._screen_key, self.screen_name)

    def _name_campaign(self) -> None:
        # Qt takes "[*]" in a title as its own mark, unless it is doubled.
        self.setWindowTitle(f"{self._store.campaign().name} – Ashroad".replace("[*]", "[*][*]"))

    def _store_changed(self, change: Change) -> None:
        if "campaign" in change.tables:
            self._name_campaign()
        current = self.current
        self._stale.update(screen for screen in self._screens.values() if screen is not current)
        if current:
            current.store_changed(change)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        scope = top_dialog(self) or self.current
        event.setAccepted(scope is not None and scope.offer_key(event))
        # The keyboard is left with the window when a dialog has done away with what opened it.
        adrift = not event.isAccepted() and self.focusWidget() in (None, self)
        if adrift and isinstance(scope, Screen) and scope.take_focus() and (focused := self.focusWidget()):
            focused.keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        if len(urls) == 1 and urls[0].isLocalFile() and top_dialog(self) is None:
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.take_file(Path(event.mimeData().urls()[0].toLocalFile()))

    def take_file(self, path: Path) -> None:
        """Open a campaign, or hand any other file to the game."""
        if path.suffix.lower() == SUFFIX or not self.game.drop:
            handle = partial(resolve_name("ashroad.ui.files.opening:open_path"), self)
        else:
            handle = partial(resolve_name(self.game.drop), self.current)
        with refusals(self):
            handle(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        campaigns.close(self._store)
        self._note_screen()
        window_settings().setValue("geometry", self.saveGeometry())
        event.accept()
