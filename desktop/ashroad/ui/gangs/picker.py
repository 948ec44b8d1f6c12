"""The frame that hiring and the shop share: a list to search, and the chosen thing in full beside it."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtWidgets import QLayout, QWidget
from rapidfuzz import fuzz

from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Entry
from ashroad.necromunda.gang.model import Price
from ashroad.ui.catalogue import sheets
from ashroad.ui.gangs.founding import MOST_CREDITS
from ashroad.ui.gangs.traits import ExplainedWeapons
from ashroad.ui.theme import px
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import SearchField, number_field
from ashroad.ui.widgets.lines import Lines
from ashroad.ui.widgets.page import Rule, column, holder, row, scrolling
from ashroad.ui.widgets.stats import StatStrip
from ashroad.ui.widgets.text import Label, heading

T = TypeVar("T")

_NEAR_ENOUGH = 80  # out of 100


class Row(NamedTuple, Generic[T]):
    """`name` and `words` are folded, for the search."""

    value: T
    group: str
    card: Card
    name: str
    words: str


def listed(value: T, group: str, card: Card, words: str = "") -> Row[T]:
    return Row(value, group, card, card.title.casefold(), f"{card.title} {card.subtitle} {words}".casefold())


class PriceFields:
    """What is paid and what it adds to the rating, which start at the list price."""

    def __init__(self) -> None:
        self._listed = 0
        self._paid = number_field("Price paid", 0, -MOST_CREDITS, MOST_CREDITS)
        self._value = number_field("Rated at", 0, -MOST_CREDITS, MOST_CREDITS)
        self.layout = row(self._paid, 8, Label("Rated at", "label", "muted"), self._value, None)

    def reset(self, listed: int) -> None:
        self._listed = listed
        self._paid.setValue(listed)
        self._value.setValue(listed)

    def price(self) -> Price:
        return Price(self._listed, self._paid.value(), self._value.value())


class Picker(Dialog, Generic[T]):
    """Call `lay_out` once, then `set_rows`. `shown` is told of each thing that is chosen."""

    def __init__(
        self, near: QWidget, title: str, book: Catalogue, shown: Callable[[T], None], cancel: str
    ) -> None:
        super().__init__(near, title, width=1060, height=660, cancel=cancel)
        self.book, self._shown = book, shown
        self._rows: Sequence[Row[T]] = ()
        self._found: dict[str, Row[T]] = {}
        self._chosen: Row[T] | None = None
        self.cards = CardList("Offers", "Nothing matches.")
        self.cards.selected.connect(self._show)
        self.search = SearchField("Search", self.cards)
        self.search.textChanged.connect(self._searched)
        self.prices = PriceFields()
        self.warning = Label("", "label", "warning", wrap=True)
        self._name, self._about = heading(), Label(tone="muted")
        self.stats, self.weapons, self.facts = StatStrip(), ExplainedWeapons(), Lines("Details")

    def lay_out(self, fields: QLayout) -> None:
        left = holder(column(self.search, self.cards))
        left.setFixedWidth(px(340))
        profile = scrolling(column(self.warning, self.stats, self.weapons, self.facts, None))
        right = column(row(self._name, self._about, None, gap=12), profile, Rule(), fields)
        self.body.addLayout(row(left, right, gap=18))

    def chosen(self) -> T | None:
        return self._chosen.value if self._chosen else None

    def set_rows(self, rows: Sequence[Row[T]]) -> None:
        self._rows = rows
        self._list()

    def _searched(self) -> None:
        self.cards.select(None)
        self._list()

    def _list(self) -> None:
        sought = self.search.text().casefold().split()
        found, typed = list(self._rows), " ".join(sought)
        scores: dict[str, float] = {}
        for word in sought:
            found = [each for each in found if word in each.words]
        if not found:
            # A slip of the finger, or another spelling: "hevy bolter", "mesh armor".
            scores = {each.name: fuzz.ratio(typed, each.name) for each in self._rows}
            found = [each for each in self._rows if scores[each.name] >= _NEAR_ENOUGH]
        groups: dict[str, list[Row[T]]] = {}
        for each in found:
            groups.setdefault(each.group, []).append(each)

        def distance(each: Row[T]) -> tuple[float, ...]:
            name = each.name
            return -scores.get(name, 0), name != typed, not name.startswith(typed), typed not in name

        for members in groups.values() if sought else ():
            members.sort(key=distance)
        self._found = {each.card.id: each for each in found}
        self.cards.set_sections([Section(name, [r.card for r in rows]) for name, rows in groups.items()])
        if found and self.cards.current is None:
            self.cards.select(min((rows[0] for rows in groups.values()), key=distance).card.id)
        self._show()

    def _show(self) -> None:
        chosen = self._found.get(self.cards.current or "")
        if chosen is self._chosen:
            return
        self._chosen = chosen
        self._name.setText(chosen.card.title if chosen else "")
        self._about.setText(chosen.card.subtitle if chosen else "")
        if chosen:
            self._shown(chosen.value)
        else:
            self.show_entry(None)

    def show_entry(self, entry: Entry | None, warning: str = "") -> None:
        stats = sheets.stats(entry) if entry else []
        self.warning.show_text(warning)
        self.stats.set_stats(stats)
        self.stats.setVisible(bool(stats))
        self.weapons.set_rows(sheets.weapon_rows(entry, self.book) if entry else [])
        self.facts.set_lines(sheets.facts(entry) if entry else [])
