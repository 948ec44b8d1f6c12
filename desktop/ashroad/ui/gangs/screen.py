"""The Gangs screen: the roster on the left, one card in the middle, its cost and history on the right."""

from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QSizePolicy

from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.fit import model_problems, vehicle_problems
from ashroad.necromunda.gang.limits import gang_problems
from ashroad.necromunda.gang.model import STASH, Gang, Model
from ashroad.services.catalogue import catalogue
from ashroad.services.roster.books import load_gang, load_gangs, record_of
from ashroad.services.roster.portraits import portrait
from ashroad.store import records
from ashroad.ui.gangs import overview, sheets, words
from ashroad.ui.gangs.pane import SheetView
from ashroad.ui.gangs.words import OVERVIEW, number
from ashroad.ui.screen import Context, Screen
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card, CardList
from ashroad.ui.widgets.lines import Line, Lines, LogList
from ashroad.ui.widgets.page import Columns, EmptyState, Panel, TopBar, column, holder, row, scrolling
from ashroad.ui.widgets.text import Label, section
from ashroad.ui.widgets.tiles import Tile

_RECENT = 20
_TOTALS = ("Rating", "Credits", "Wealth", "Reputation")
_IDLE_MS = 700
_PAUSE_MS = 250


class _Appraisal(NamedTuple):
    model: Model
    card: Card
    tile: Tile
    problems: list[str]


class GangsScreen(Screen):
    """`gang` is the one on view, and `current` the id of what is chosen on its roster."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.gang = Gang(name="")
        self.current = OVERVIEW
        self.set_id = ""
        self.shopping = False
        self._catch_up = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._catch_up.timeout.connect(self.refresh)
        self.menu_at = QPoint()  # below the tile that was last pressed
        self._known: dict[str, _Appraisal] = {}
        self._problems: list[str] = []
        self._wealth: list[costs.CostLine] = []
        self.gang_button = self._button("", "menus:gang_menu", "G", kind="title")
        self.more_button = self._button("More", "menus:card_menu", "M")
        self._equip = self._button("Equip…", "menus:equip", "E")
        self._edit = self._button("Edit…", "menus:edit_current", "F2")
        self._type = Label(tone="muted")
        self._totals = {name: Label(role="strong") for name in _TOTALS}
        self._roster = CardList("Roster")
        self._roster.selected.connect(self.choose)
        self._roster.activated.connect(lambda _: self.run("menus:edit_current"))
        self._sheet = SheetView(self._equip, self._edit, self.more_button)
        self._sheet.pressed.connect(self._tile_pressed)
        self._budget = Lines("Founding budget")
        self._founding = Panel(column(self._budget, self._button("Finish founding", "founding:finish")))
        self._cost_title, self._costs = section(), Lines("Cost")
        self._history = LogList("History", "Nothing yet.")
        found = self._button("Found a gang…", "founding:found", "Ctrl+N", kind="primary")
        bring = self._button("Import a gang…", "exchange.commands:import_file", icon="import")
        demo = self._button("Try the demo", "founding:try_demo", kind="quiet")
        start = "Found a gang, or bring one from YakTribe or a spreadsheet."
        self._empty = EmptyState("gangs", "No gangs yet", start, found, bring, demo)
        self._page = holder(column(self._top_bar(), self._columns(), gap=0))
        self.setLayout(column(self._page, self._empty))
        self.setFocusProxy(self._roster)
        self.bind("Ctrl+N", partial(self.run, "founding:found"))
        for key in (*"ACDIKNRSX", "Ctrl+D", "Ctrl+H", "Ctrl+Up", "Ctrl+Down"):
            self.bind(key, partial(self.run, "menus:by_key", key))
        if self.store.find(records.Document, "errand"):
            QTimer.singleShot(0, self, partial(self.run, "aftermath.dice:resume"))
        QTimer.singleShot(_IDLE_MS, self, partial(self.run, "menus:warm_up"))

    def _button(self, text: str, code: str, key: str = "", **look: str) -> Button:
        return Button(text, partial(self.run, code), key=key, **look)  # type: ignore[arg-type]

    def _top_bar(self) -> TopBar:
        totals = {}
        for name, label in self._totals.items():
            label.setAccessibleName(name)
            totals[name] = holder(row(Label(name, tone="muted"), label, gap=5))
        # When room is short the type gives way first, and then the name.
        self._type.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        printing = self._button("Print…", "printing.dialog:print_gang", icon="print")
        buttons = row(
            printing,
            self._button("Vehicle…", "hire:add_vehicle", "V", icon="plus"),
            self._button("Hire…", "hire:hire", "H", kind="primary"),
        )
        right = holder(row(*totals.values(), buttons, gap=14))
        right.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        bar = TopBar(self.gang_button, self._type, right)
        bar.row.setStretchFactor(self._type, 1)
        bar.spare(printing, 1080)
        bar.spare(totals["Wealth"], 980)
        return bar

    def _columns(self) -> Columns:
        self._history.setMinimumHeight(px(200))
        right = scrolling(column(self._cost_title, self._costs, 12, section("History"), self._history, gap=2))
        return Columns(column(self._founding, self._roster), self._sheet, right, (272, 246))

    def run(self, code: str, *arguments: object) -> None:
        """Calls "module:function" with the screen. Launch does not wait for the dialogs."""
        resolve_name(f"ashroad.ui.{code}" if "." in code else f"{__package__}.{code}")(self, *arguments)

    def _tile_pressed(self, tile_id: str, below: QPoint) -> None:
        self.menu_at = below
        self.run("menus:tile_menu", tile_id)

    def arrive(self, argument: object) -> None:
        """Takes the id of a gang, or that and the id of one of its models."""
        if isinstance(argument, str):
            self.show_gang(argument)
        elif isinstance(argument, tuple):
            self.show_gang(*argument)

    def store_changed(self, change: records.Change) -> None:
        # An undo of something in another gang brings that gang into view.
        if len(change.gangs) == 1 and self.gang.id not in change.gangs:
            self.show_gang(*change.gangs)
        elif self.shopping and self.gang.id in change.gangs and self.store.find(records.Gang, self.gang.id):
            # The shop answers at once. What lies dimmed behind it follows in a pause.
            self.gang = load_gang(self.store, self.gang.id)
            self._catch_up.start()
        else:
            self.refresh()

    def leave_shop(self) -> None:
        self.shopping = False
        if self._catch_up.isActive():
            self.refresh()

    def refresh(self) -> None:
        self.show_gang(self.gang.id, self.current)

    def show_gang(self, gang_id: str, current: str = "") -> None:
        ids = self.store.gang_ids()
        self._catch_up.stop()
        self._page.setVisible(bool(ids))
        self._empty.setVisible(not ids)
        if not ids:
            self.gang = Gang(name="")
            return
        self.gang = gang = load_gang(self.store, gang_id if gang_id in ids else ids[0])
        self._show_totals(gang)
        self._known.update((model.id, self._appraised(model)) for model in gang.models)
        self._problems = gang_problems(gang)
        cards = {model.id: self._known[model.id].card for model in gang.models}
        self._roster.set_sections(words.roster_sections(gang, cards, self._problems))
        listed = self._roster.ids()
        crew = gang.find_model(current)
        self.choose(current if current in listed else crew.id if crew else OVERVIEW)
        if self.isVisible() and self.window().focusWidget() in (None, self.window()):
            self._roster.setFocus()

    def _appraised(self, model: Model) -> _Appraisal:
        """A model that has not changed is the same object, so its card need not be worked out again."""
        if (known := self._known.get(model.id)) and known.model is model:
            return known
        problems = list(dict.fromkeys(model_problems(model, self.gang.type))) if model.serving else []
        cost = costs.cost(model)
        return _Appraisal(
            model, words.model_card(model, cost, problems), overview.model_tile(model, cost), problems
        )

    def _show_totals(self, gang: Gang) -> None:
        self.gang_button.setText(gang.name)
        self._type.setText(gang.type)
        self._wealth = costs.wealth_lines(gang)
        rating, credits, stash = (line.value for line in self._wealth)
        for name, value in zip(
            _TOTALS, (rating, credits, rating + credits + stash, gang.reputation), strict=True
        ):
            self._totals[name].show_text(number(value), "bad" if value < 0 else "plain")
        self._founding.setVisible(gang.founding)
        left = [Line("Budget left", number(credits), tone="bad" if credits < 0 else "plain", strong=True)]
        if gang.allowance:
            left.append(Line("Vehicle allowance left", number(gang.allowance_left), strong=True))
        self._budget.set_lines(left)

    def _sheet_of(self, id: str) -> sheets.Sheet:
        gang = self.gang
        if known := self._known.get(id):
            return sheets.model_sheet(catalogue(self.store), gang, known.model, known.problems, self.set_id)
        if id == STASH:
            return overview.stash_sheet(gang, load_gangs(self.store))
        if id != OVERVIEW:
            return sheets.vehicle_sheet(gang.vehicle(id), list(vehicle_problems(gang.vehicle(id))))
        rated = [self._known[model.id] for model in costs.rated(gang)]
        named = (f"{each.model.title}: {text}" for each in rated for text in each.problems)
        return overview.overview_sheet(
            gang, (each.tile for each in rated), self._wealth, [*self._problems, *named]
        )

    def choose(self, id: str, set_id: str = "") -> None:
        """Shows a model, a vehicle in the Stash, `STASH` or `OVERVIEW`."""
        if id != self.current or set_id:
            self.set_id = set_id
            self._sheet.to_top()
        self.current, gang = id, self.gang
        self._roster.select(id)
        sheet = self._sheet_of(id)
        self._sheet.show_sheet(sheet)
        self._sheet.portrait.show_image(portrait(self.store, id) if id in self._known else b"")
        self._equip.setVisible(id != OVERVIEW)
        self._edit.setVisible(id != STASH)
        self.more_button.setVisible(id != STASH)
        self._cost_title.setText(sheet.cost_title)
        self._costs.set_lines(sheet.costs)
        if sheet.ids:
            entries = record_of(self.store, gang.id, *sheet.ids, limit=_RECENT)
        else:
            entries = self.store.entries(gang.id, limit=_RECENT)
        self._history.set_lines(words.history_lines(entries))
