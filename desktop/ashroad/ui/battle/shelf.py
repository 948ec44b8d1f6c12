"""The campaign's battles, open and past."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ashroad.services.battle import battles
from ashroad.services.battle.battles import Summary
from ashroad.services.dates import day, hour
from ashroad.store.records import APPLIED, ENDED, OPEN
from ashroad.store.store import Store
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.keys import key_cap
from ashroad.ui.widgets.page import column, holder, row
from ashroad.ui.widgets.toast import toast

_HEADS = {OPEN: "In play", ENDED: "Waiting for the aftermath", APPLIED: "Past battles"}


def _card(battle: Summary) -> Card:
    detail = f"{day(battle.started)} · {battle.result or hour(battle.started)}"
    return Card(battle.id, battle.name, detail, tip=f"{battle.name}\n{detail}")


class Shelf(QWidget):
    def __init__(self, store: Store, open_battle: Callable[[str], object]) -> None:
        super().__init__()
        self._store = store
        self._open_battle = open_battle
        self._list = CardList("Battles", "No battles yet.")
        self._list.activated.connect(self._open)
        delete = Button("Delete", self._delete, kind="danger")
        self._buttons = holder(row(Button("Open", self._open, key="Ctrl+B"), None, delete))
        self.setLayout(column(self._list, self._buttons))

    def refresh(self) -> None:
        summaries = battles.summaries(self._store)
        heads = ((head, [_card(s) for s in summaries if s.state == state]) for state, head in _HEADS.items())
        self._list.set_sections([Section(head, cards) for head, cards in heads if cards])
        self._list.select(self._list.current or next(iter(self._list.ids()), None))
        self._buttons.setVisible(bool(summaries))

    def select(self, battle_id: str) -> None:
        self._list.select(battle_id)

    def _open(self) -> None:
        if self._list.current:
            self._open_battle(self._list.current)

    def _delete(self) -> None:
        if self._list.current:
            battles.delete(self._store, self._list.current)
            toast(self, f"The battle is deleted. {key_cap('Ctrl+Z')} brings it back.")
