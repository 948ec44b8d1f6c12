"""The menu bar. What an entry does is imported when it is first chosen."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from ashroad.services import campaigns
from ashroad.ui.screens import GameEntry
from ashroad.ui.widgets.dialog import top_dialog
from ashroad.ui.widgets.text import plain_menu
from ashroad.ui.widgets.toast import refusals

if TYPE_CHECKING:
    from ashroad.ui.window import Window


class Menus:
    def __init__(self, window: "Window") -> None:
        self._window = window
        bar = window.menuBar()
        names = "&File", "&Edit", "&View", "&Go", "&Help"
        self._file, edit, view, self._go, help_ = (bar.addMenu(name) for name in names)
        self._recent = QMenu("Open &recent", window)
        self._recent.aboutToShow.connect(self._list_recent)
        self._undo = self._add(edit, "Undo", window.undo, "Ctrl+Z")
        self._redo = self._add(edit, "Redo", window.redo)
        self._redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        edit.aboutToShow.connect(self._name_steps)
        edit.aboutToHide.connect(self._enable_steps)
        odds = self._add(view, "Show &odds in battle", window.toggle_odds)
        odds.setCheckable(True)
        view.aboutToShow.connect(lambda: odds.setChecked(window.shows_odds))
        self._add(help_, "&Keys", self._late("help:show_keys"), "F1")
        self._add(help_, "Save a battle for a &bug report…", self._late("files.reporting:save_battle"))
        self._add(help_, "&About Ashroad", self._late("help:show_about"))

    def show_game(self, game: GameEntry) -> None:
        window, file = self._window, self._file
        self._go.clear()
        for number, entry in enumerate(game.screens, 1):
            self._add(self._go, entry.label, partial(window.go, entry.name), f"Ctrl+{number}")
        file.clear()
        self._add(file, "&New campaign…", self._late("files.opening:NewCampaign"), "Ctrl+Shift+N")
        self._add(file, "&Open…", self._late("files.opening:choose_campaign"), "Ctrl+O")
        file.addMenu(self._recent)
        self._add(file, "Open the &demo", self._late("files.opening:open_demo"))
        file.addSeparator()
        self._add(file, "Rena&me campaign…", self._late("files.keeping:rename"))
        self._add(file, "&Save a copy…", self._late("files.keeping:save_copy"), "Ctrl+Shift+S")
        self._add(file, "Restore a &backup…", self._late("files.keeping:RestoreDialog"))
        file.addSeparator()
        for command in game.commands:
            self._add(file, command.label, partial(self._run_on_screen, command.code), command.key)
        file.addSeparator()
        file.addAction("&Quit", QKeySequence("Ctrl+Q"), window.close)

    def _late(self, code: str, *arguments: object) -> Callable[[], object]:
        return lambda: resolve_name(f"ashroad.ui.{code}")(self._window, *arguments)

    def _run_on_screen(self, code: str) -> None:
        resolve_name(code)(self._window.current)

    def _add(self, menu: QMenu, text: str, action: Callable[[], object], key: str = "") -> QAction:
        def run() -> None:
            # A menu bar that is outside the window stays in reach while a dialog is open.
            if top_dialog(self._window) is None:
                with refusals(self._window):
                    action()

        added = menu.addAction(text)
        added.setShortcut(QKeySequence(key))
        added.triggered.connect(run)
        return added

    def _name_steps(self) -> None:
        scope = self._window.undo_scope()
        for action, verb, name in (
            (self._undo, "Undo", scope.undo_name()),
            (self._redo, "Redo", scope.redo_name()),
        ):
            action.setText(plain_menu(f"{verb} {name}") if name else verb)
            action.setEnabled(name is not None)

    def _enable_steps(self) -> None:
        # The keys stay live, so that no edit has to pay for keeping the menu up to date.
        self._undo.setEnabled(True)
        self._redo.setEnabled(True)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in campaigns.recent():
            if path != self._window.store.path:
                label = plain_menu(f"{path.stem}  ({path.parent})")
                self._add(self._recent, label, self._late("files.opening:open_path", path))
        if self._recent.isEmpty():
            self._recent.addAction("No other campaigns yet").setEnabled(False)
