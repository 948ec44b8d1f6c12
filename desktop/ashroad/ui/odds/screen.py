"""The Odds screen: any attacker against any target, with weapons side by side."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import cast

from pydantic import BaseModel, ValidationError
from PySide6.QtWidgets import QWidget

from ashroad.engine.errors import Refused
from ashroad.engine.forecast import Pause
from ashroad.engine.forms import Facts, Told
from ashroad.necromunda.catalogue.entries import Entry
from ashroad.necromunda.gang import fielding
from ashroad.necromunda.profile import Kind
from ashroad.services.catalogue import catalogue
from ashroad.services.odds import lineup
from ashroad.services.odds.lineup import Subject
from ashroad.services.odds.matchups import Matchup, Result, Way, work_out
from ashroad.services.roster.books import load_gangs
from ashroad.ui.dice.form import FormView
from ashroad.ui.odds import questions
from ashroad.ui.odds.chart import Comparison, Legend, Row
from ashroad.ui.odds.parts import Corner, Details
from ashroad.ui.odds.worker import Worker
from ashroad.ui.screen import Context, Screen
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.fields import choice_field
from ashroad.ui.widgets.page import Columns, TopBar, column, holder, row, scrolling
from ashroad.ui.widgets.text import Label, section, title
from ashroad.ui.window import window_settings


class _Asked(BaseModel):
    """What is on the screen. It is kept with the window's settings, being no part of the campaign."""

    way: Way = Way.SHOOTING
    attackers: dict[Way, str] = {}
    target: str = ""
    armour: str = ""
    added: dict[Way, tuple[str, ...]] = lineup.USUAL
    facts: dict[str, bool | int] = {}


class OddsScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._key, self._asked = f"odds_screen/{self.store.campaign().id}", _Asked()
        with suppress(ValidationError):
            self._asked = _Asked.model_validate_json(str(window_settings().value(self._key)))
        self._settings, self._worker = window_settings(), Worker(self)
        self._ways = {way: Button(way, partial(self._choose_way, way), key=way[0]) for way in Way}
        for button in self._ways.values():
            button.setCheckable(True)
        self._corners = Corner("Attacker", "A", self._pick_attacker), Corner("Target", "T", self._pick_target)
        self._form, self._armour = FormView(narrow=True), choice_field("Armour", ())
        self._form.edited.connect(self._facts_edited)
        self._armour.activated.connect(self._armour_chosen)
        self._armour_row = holder(column(Label("The target's armour", "label", "muted"), self._armour, gap=6))
        self._legend, self._chart, self._details = Legend(), Comparison(), Details()
        self._chart.selected.connect(self._show_details)
        self._add = Button("Add a weapon…", self._pick_weapon, key="W", icon="plus")
        self._remove = Button("Remove", self._remove_weapon, key="Del", kind="quiet")
        self._lay_out()

    def _lay_out(self) -> None:
        corners = row()
        for corner in self._corners:
            corners.addWidget(corner, 1)
        facts = scrolling(column(section("The table"), self._form, self._armour_row, None))
        middle = column(corners, 4, self._legend, self._chart, row(self._add, self._remove, None), gap=6)
        middle.setStretchFactor(self._chart, 1)
        columns = Columns(facts, middle, scrolling(column(self._details)), widths=(290, 232))
        cast(QWidget, facts.parentWidget()).setMinimumWidth(px(306))  # for the drawing of a vehicle's arcs
        self.setLayout(column(TopBar(title("Odds"), 10, *self._ways.values(), None), columns, gap=0))
        self.setFocusProxy(self._chart)

    def refresh(self) -> None:
        self._book = catalogue(self.store)
        self._subjects = lineup.subjects(self._book, load_gangs(self.store))
        self._armour.clear()
        for name in ("", *(gear.name for gear in lineup.armours(self._book))):
            self._armour.addItem(name or "None", name)
        self._armour.setCurrentIndex(max(0, self._armour.findData(self._asked.armour)))
        self._show()

    def _attackers(self) -> list[Subject]:
        return [subject for subject in self._subjects if lineup.can_attack(self._asked.way, subject)]

    def _show(self) -> None:
        """Everything follows from `_asked`. A model that is gone gives way to the first that will do."""
        asked, able = self._asked, self._attackers()
        wanted = (asked.attackers.get(asked.way), *asked.attackers.values())
        self._attacker = next((each for id in wanted for each in able if each.id == id), able[0])
        foes = sorted(
            self._subjects, key=lambda each: (each.id != asked.target, each.group == self._attacker.group)
        )
        self._target = lineup.target_profile(self._book, foes[0], asked.armour)
        for way, button in self._ways.items():
            button.setChecked(way == asked.way)
        self._corners[0].show_profile(fielding.profile(self._attacker.model(self._book)))
        self._corners[1].show_profile(self._target)
        self._armour_row.setVisible(foes[0].is_bare)
        self._add.setText("Add a ram…" if asked.way == Way.RAMMING else "Add a weapon…")
        self._form.show_form(
            questions.facts_form(asked.way, self._target.kind == Kind.VEHICLE), Told(asked.facts)
        )
        self._compare()

    def _compare(self) -> None:
        asked, setting = self._asked, questions.setting_of(Facts(self._form.told()))
        self._settings.setValue(self._key, asked.model_dump_json())
        entrants = lineup.entrants(self._book, asked.way, self._attacker, asked.added.get(asked.way, ()))
        matchups = [Matchup(asked.way, each.attacker, each.modes, self._target, setting) for each in entrants]
        self._set_rows([Row(entrant) for entrant in entrants])
        order = sorted(range(len(matchups)), key=lambda n: n != self._chart.current)

        def work(pause: Pause) -> Iterator[tuple[int, Result | str]]:
            for n in order:
                try:
                    yield n, work_out(matchups[n], pause)
                except Refused as refusal:
                    yield n, str(refusal)

        self._worker.start(work, self._take)

    def _take(self, found: tuple[int, Result | str]) -> None:
        (n, result), rows = found, list(self._chart.rows)
        rows[n] = rows[n]._replace(result=result)
        self._set_rows(rows)

    def _set_rows(self, rows: list[Row]) -> None:
        self._chart.set_rows(rows)
        self._legend.show_rows(rows)
        self._show_details()

    def _current(self) -> Row | None:
        return self._chart.rows[self._chart.current] if self._chart.rows else None

    def _show_details(self) -> None:
        current = self._current()
        self._details.show_row(current, self._asked.way, self._target)
        self._remove.setEnabled(bool(current and current.entrant.added))

    def _choose_way(self, way: Way) -> None:
        self._asked.way, self._chart.current = way, 0
        self._show()

    def _facts_edited(self) -> None:
        self._asked.facts |= {
            key: raw for key, raw in self._form.told().facts.items() if isinstance(raw, int)
        }
        self._compare()

    def _armour_chosen(self) -> None:
        self._asked.armour = self._armour.currentData()
        self._show()

    def _pick_attacker(self) -> None:
        def take(subject: Subject) -> None:
            self._asked.attackers[self._asked.way], self._chart.current = subject.id, 0
            self._show()

        questions.pick_model(self, "attacker", self._book, self._attackers(), take)

    def _pick_target(self) -> None:
        def take(subject: Subject) -> None:
            self._asked.target = subject.id
            self._show()

        questions.pick_model(self, "target", self._book, self._subjects, take)

    def _change_added(self, name: str, *, keep: bool) -> None:
        asked = self._asked
        others = tuple(each for each in asked.added.get(asked.way, ()) if each.casefold() != name.casefold())
        asked.added[asked.way] = (*others, name) if keep else others
        self._compare()

    def _pick_weapon(self) -> None:
        def take(entry: Entry) -> None:
            self._change_added(entry.name, keep=True)
            # One that the attacker has already is among its own rows.
            rows = enumerate(row.entrant for row in self._chart.rows)
            named = [(each.added != entry.name, n) for n, each in rows if entry.name in each.name]
            self._chart.select(min(named, default=(False, 0))[1])

        questions.pick_weapon(self, self._book, lineup.lendable(self._book, self._asked.way), take)

    def _remove_weapon(self) -> None:
        if (current := self._current()) and current.entrant.added:
            self._change_added(current.entrant.added, keep=False)
