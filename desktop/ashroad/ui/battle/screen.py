"""The Battle screen: the set-up with the list of battles, or the battle in play."""

from functools import cached_property, partial

from PySide6.QtWidgets import QWidget

from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from ashroad.store.records import Battle, Change
from ashroad.ui.battle.setup import SetUp
from ashroad.ui.battle.table import AFTERMATH, TableView
from ashroad.ui.dice.dialog import DiceDialog
from ashroad.ui.odds.dialog import DialogOdds
from ashroad.ui.screen import Context, Screen, UndoScope
from ashroad.ui.widgets.page import column
from ashroad.ui.widgets.toast import refusals


class BattleScreen(Screen):
    """`arrive` takes a battle's id, or a `Fixture` to set up."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.session: Session | None = None
        self._page: QWidget | None = None
        self._pages = column(gap=0)
        self.setLayout(self._pages)

    @cached_property
    def dice(self) -> DiceDialog:
        # A dialog belongs to the window, which a screen has only once it has been built.
        dialog = DiceDialog(self)
        DialogOdds(dialog, self.context)
        return dialog

    @cached_property
    def _set_up(self) -> SetUp:
        return SetUp(self.context, partial(self.dice.play, dice=False), self.open_battle)

    @cached_property
    def _table(self) -> TableView:
        return TableView(self.context, self.dice.play, self._leave)

    def refresh(self) -> None:
        """The first visit goes straight to the battle that was being played."""
        shown = self.session and self.session.id
        battle = shown if self._page else battles.in_play(self.store)
        self.session = None
        if battle and self.store.find(Battle, battle):
            with refusals(self):
                self.open_battle(battle)
        if not self.session:
            self._set_up.refresh()
            self._turn_to(self._set_up)

    def store_changed(self, change: Change) -> None:
        if change.name:
            self.refresh()
        elif self.session and "event_group" in change.tables:
            self._table.show_battle(self.session)

    def arrive(self, argument: object) -> None:
        if isinstance(argument, battles.Fixture):
            self._turn_to(self._set_up)
            self._leave()
            self._set_up.arrange(argument)
        else:
            self.open_battle(str(argument))

    def undo_scope(self) -> UndoScope:
        return self.session or self.store

    def open_battle(self, battle_id: str) -> None:
        if self.store.get(Battle, battle_id).data.get("logged"):
            # It was played without the app, so it has results and no events.
            self.context.go(AFTERMATH, battle_id)
            return
        self.session = session = Session(self.store, battle_id)
        self._table.show_battle(session)
        self._turn_to(self._table)
        if action := session.resume():
            self.dice.play(action)

    def _leave(self) -> None:
        left, self.session = self.session, None
        self.refresh()
        if left:
            self._set_up.shelf.select(left.id)

    def _turn_to(self, page: QWidget) -> None:
        if page is self._page:
            return
        if self._page:
            self._page.hide()
        if page.parentWidget() is None:
            self._pages.addWidget(page)
        self._page = page
        page.show()
        self.setFocusProxy(page)
        page.setFocus()
