"""Browse and search the catalogue, and change it with house rules."""

from functools import partial
from typing import NamedTuple

from ashroad.necromunda.catalogue.book import Catalogue, built_in
from ashroad.necromunda.catalogue.entries import KINDS, Entry
from ashroad.services import packs
from ashroad.services.catalogue import catalogue, custom_entries, remove_entry
from ashroad.ui.catalogue import sheets
from ashroad.ui.catalogue.forms import fields_for
from ashroad.ui.catalogue.inputs import Json
from ashroad.ui.catalogue.packs import load_pack, save_pack
from ashroad.ui.catalogue.parts import edit
from ashroad.ui.gangs.traits import ExplainedWeapons
from ashroad.ui.screen import Context, Screen
from ashroad.ui.widgets.button import Button, show_menu
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.fields import SearchField
from ashroad.ui.widgets.lines import Line, Lines, LogList
from ashroad.ui.widgets.page import Columns, EmptyState, TopBar, column, row, scrolling
from ashroad.ui.widgets.stats import StatStrip
from ashroad.ui.widgets.text import Badges, Label, section, title

_ALL, _OWN = "all", "own"
_TABS = {_ALL: "All", **{kind: names[0] for kind, names in sheets.KIND_NAMES.items()}, _OWN: "House rules"}


class _Listed(NamedTuple):
    entry: Entry
    card: Card
    group: str
    name: str  # folded for searching, as `words` is
    words: str
    own: bool


def _id(entry: Entry) -> str:
    return f"{entry.kind}/{entry.key}"


def _listed(entry: Entry, own: bool) -> _Listed:
    brief = sheets.brief(entry)
    overrides = own and built_in().get(type(entry), entry.key)
    badges = (("Overridden", "warning") if overrides else ("Custom", "special"),) * own
    card = Card(_id(entry), entry.name, brief.subtitle, badges, right=brief.price)
    words = " ".join((entry.name, brief.group, brief.subtitle, brief.words)).casefold()
    return _Listed(entry, card, brief.group, entry.name.casefold(), words, own)


class CatalogueScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._book = Catalogue(())
        self._listed: dict[str, _Listed] = {}
        self._tab = _ALL
        self._tabs = {
            tab: Button(name, partial(self._show_tab, tab), kind="quiet") for tab, name in _TABS.items()
        }
        for button in self._tabs.values():
            button.setCheckable(True)
        self._tabs[_ALL].setChecked(True)
        self._packs = Button("Packs", self._offer_packs, key="Ctrl+K")
        self._add = Button("Add…", self._offer_kinds, key="Ctrl+N", kind="primary")

        self._cards = CardList("Entries")
        self._cards.selected.connect(self._show_entry)
        self._cards.activated.connect(self._edit)
        self._search = SearchField("Search names, traits and effects", self._cards)
        self._search.textChanged.connect(self._search_changed)
        self.setFocusProxy(self._search)
        self.bind("Ctrl+F", self._search.setFocus)

        self._name, self._badges, self._about = title(), Badges(), Label(tone="muted")
        self._remove = Button("Remove", self._remove_entry, kind="danger")
        copy, change = Button("Copy…", self._copy, key="Ctrl+D"), Button("Edit…", self._edit, key="Enter")
        self._stats, self._weapons, self._facts = StatStrip(), ExplainedWeapons(), Lines("Details")
        heading = column(row(self._name, self._badges, None, copy, change), self._about, gap=2)
        parts = (self._stats, self._weapons, self._facts)
        self._detail = scrolling(column(heading, *parts, row(self._remove, None), None, gap=10))
        self._empty = EmptyState("catalogue", "", "")
        self._related_name, self._related = section(), LogList("Related")

        name = title("Catalogue")
        bar = TopBar(name, row(*self._tabs.values(), gap=0), None, self._packs, self._add)
        bar.spare(name, 1080)
        middle, right = column(self._detail, self._empty), column(self._related_name, self._related, gap=4)
        self.setLayout(
            column(bar, Columns(column(self._search, self._cards), middle, right, (290, 250)), gap=0)
        )

    def refresh(self) -> None:
        book = catalogue(self.store)
        if book is not self._book:
            self._book, own = book, {_id(entry) for entry in custom_entries(self.store)}
            known = {id(each.entry): each for each in self._listed.values()}
            self._listed = {_id(e): known.get(id(e)) or _listed(e, _id(e) in own) for e in book}
            self._list()

    def arrive(self, argument: object) -> None:
        """Takes an entry to show."""
        if isinstance(argument, Entry):
            if _id(argument) not in self._cards.ids():
                self._search.clear()
                self._show_tab(argument.kind)
            self._cards.select(_id(argument))
            self._show_entry()

    def _show_tab(self, tab: str) -> None:
        self._tab = tab
        for each, button in self._tabs.items():
            button.setChecked(each == tab)
        self._list()

    def _search_changed(self) -> None:
        self._cards.select(None)
        self._list()

    def _list(self) -> None:
        sought = self._search.text().casefold().split()
        found = [
            each for each in self._listed.values() if self._tab in (_ALL, each.entry.kind, _OWN * each.own)
        ]
        for word in sought:
            found = [each for each in found if word in each.words]
        if sought:
            # A name that begins as typed comes first, then one that holds it, then traits and effects.
            typed = " ".join(sought)
            found.sort(key=lambda e: (e.name != typed, not e.name.startswith(typed), typed not in e.name))
        groups: dict[str, list[Card]] = {}
        for each in found:
            groups.setdefault(each.group, []).append(each.card)
        self._cards.set_sections([Section(name, cards, str(len(cards))) for name, cards in groups.items()])
        if found and self._cards.current is None:
            self._cards.select(found[0].card.id)
        self._show_entry()

    def _current(self) -> _Listed | None:
        return self._listed.get(self._cards.current or "")

    def _show_entry(self) -> None:
        shown = self._current()
        self._detail.setVisible(shown is not None)
        self._empty.setVisible(shown is None)
        if shown is None:
            self._show_nothing()
            return
        entry, card = shown.entry, shown.card
        self._name.setText(entry.name)
        self._badges.set_badges(card.badges)
        price = f"{card.right} credits" if card.right and not card.right.endswith("%") else card.right
        self._about.setText(" · ".join(filter(None, (shown.group, card.subtitle, price))))
        self._stats.set_stats(stats := sheets.stats(entry))
        self._stats.setVisible(bool(stats))
        self._weapons.set_rows(rows := sheets.weapon_rows(entry, self._book))
        self._weapons.setVisible(bool(rows))
        self._facts.set_lines(sheets.facts(entry))
        self._remove.setVisible(shown.own)
        self._remove.setText("Back to built-in" if built_in().get(type(entry), entry.key) else "Remove")
        name, lines = sheets.related(entry, self._book)
        self._related_name.setText(name)
        self._related.set_lines(lines or [Line("None", tone="muted")])

    def _show_nothing(self) -> None:
        searching = bool(self._search.text().strip())
        self._empty.heading.setText("Nothing matches" if searching else "No house rules yet")
        self._empty.note.setText(
            "Try fewer words or the All tab, or add it yourself."
            if searching
            else "Edit any entry to override it, add one of your own, or load a friend's pack."
        )
        self._related_name.setText("")
        self._related.set_lines([])

    def _offer_packs(self) -> None:
        entries = (("Load a pack…", load_pack), ("Save house rules as a pack…", save_pack))
        show_menu(self._packs, [(text, partial(action, self)) for text, action in entries])

    def _offer_kinds(self) -> None:
        names = sheets.KIND_NAMES
        show_menu(
            self._add, [(names[kind][1].capitalize(), partial(self._add_entry, kind)) for kind in KINDS]
        )

    def _add_entry(self, kind: str) -> None:
        values = KINDS[kind].model_construct(name="").model_dump(mode="json")
        self._open_editor(KINDS[kind], f"Add {sheets.KIND_NAMES[kind][1]}", values)

    def _copy(self) -> None:
        if shown := self._current():
            values = shown.entry.model_dump(mode="json") | {"name": f"{shown.entry.name} copy"}
            self._open_editor(type(shown.entry), f"Copy {shown.entry.name}", values)

    def _edit(self) -> None:
        if shown := self._current():
            entry = shown.entry
            self._open_editor(type(entry), f"Edit {entry.name}", entry.model_dump(mode="json"), entry)

    def _open_editor(self, kind: type[Entry], heading: str, values: Json, old: Entry | None = None) -> None:
        def save(fields: Json) -> None:
            entry = packs.build_entry(kind, fields)
            packs.put_entry(self.store, entry, old)
            self.arrive(entry)

        note = "Models already on a roster stay as they are."
        edit(self, heading, fields_for(kind.kind, self._book), values, save, note)

    def _remove_entry(self) -> None:
        if shown := self._current():
            remove_entry(self.store, shown.entry)
