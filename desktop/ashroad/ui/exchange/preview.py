"""What an import would add or change, with the few things that the player can settle first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QLayout, QWidget

from ashroad.engine.errors import Refused
from ashroad.exchange.columns import HEADINGS, IGNORED
from ashroad.exchange.reading import Source
from ashroad.exchange.spreadsheet import open_columns
from ashroad.exchange.values import one_line, some
from ashroad.necromunda.gang import costs
from ashroad.services.exchange import importing
from ashroad.services.exchange.plans import Plan
from ashroad.ui.gangs.words import counted, joined, number
from ashroad.ui.screen import Screen
from ashroad.ui.theme import px
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, text_field, tick_field
from ashroad.ui.widgets.lines import Line, LogList
from ashroad.ui.widgets.page import Panel, add, column, row, scrolling
from ashroad.ui.widgets.text import Label, heading, note, section
from ashroad.ui.widgets.toast import busy

_MOST_FIELDS = 40
_TONES = {"Added": "good", "Changed": "info", "Removed": "bad"}


def _totals(plan: Plan) -> str:
    gang = plan.after
    figures = (f"rating {number(costs.rating(gang))}", f"{number(gang.credits)} credits")
    return joined(gang.type, counted(len(gang.models), "model"), *figures)


def _title(plan: Plan) -> str:
    return (
        plan.summary
        if plan.standing == "same"
        else f"{'Update' if plan.before else 'New gang:'} {plan.after.name}"
    )


def _lines(plans: list[Plan]) -> Iterator[Line]:
    for plan in plans:
        if len(plans) > 1:
            yield Line(_title(plan), "", _totals(plan), "accent", True)
        yield from (Line(text, "Would be lost", tone="bad") for text in plan.lost_history)
        for each in plan.differences:
            yield Line(each.name, each.verb, joined(*each.changes), _TONES[each.verb], True)


class ImportPreview(Dialog):
    """Refused at once if nothing that the player could choose would make the file readable."""

    def __init__(self, screen: Screen, source: Source) -> None:
        self._screen, self._source, self._choices = screen, source, importing.Choices()
        sheets = source.content if isinstance(source.content, list) else None
        columns = open_columns(sheets, {}) if sheets is not None else []
        self._plans, self._fault = self._planned()
        if self._fault and not columns:
            raise Refused(self._fault)
        super().__init__(screen, "Import", source.title, width=1040, height=660)
        self._title, self._totals, self._changes = heading(), Label(tone="muted"), LogList("Changes")
        self._warning = Label("", "strong", wrap=True)
        self._consent = tick_field("Replace the gang here, and lose those changes")
        self._danger = Panel(column(self._warning, self._consent), "bad")
        self._name = text_field("Gang name", source.name)
        self._name_row = Panel(column(section("Gang name"), self._name, gap=4))
        self._retire = tick_field("Retire them")
        self._missing = note()
        self._missing_row = Panel(
            column(section("No longer in the file"), self._missing, self._retire, gap=4)
        )
        self._items, self._offered = column(gap=6), set[str]()
        self._unlike = note()
        about = note(
            "Each keeps its own name. Give it the rules of a near match only if it is the same thing."
        )
        self._items_row = Panel(
            column(section("Not in the catalogue"), about, self._items, self._unlike, gap=6)
        )
        self._remarks = Label("", wrap=True)
        self._remarks_row = Panel(column(section("Worth a look"), self._remarks, gap=4), "warning")
        fields = [(IGNORED, "Leave out"), *((field, name) for field, name in HEADINGS.items())]
        self._columns = {each.heading: choice_field(each.heading, fields) for each in columns[:_MOST_FIELDS]}
        mapped = (
            _labelled(each.heading, each.sample, self._columns[each.heading])
            for each in columns[:_MOST_FIELDS]
        )
        mapping = Panel(column(section("Columns that are not known"), *mapped, gap=6))
        panels = (self._name_row, mapping, self._missing_row, self._items_row, self._remarks_row)
        self._side = scrolling(column(*panels, None, gap=10))
        self._side.setFixedWidth(px(430))
        add(
            self.body,
            row(column(self._title, self._totals, self._danger, self._changes, gap=6), self._side, gap=18),
        )
        mapping.setVisible(bool(columns))
        self._button = self.set_action("Import", self._import)
        self._typing = QTimer(self, singleShot=True, interval=300)
        self._typing.timeout.connect(self._choose)
        self._name.textEdited.connect(lambda _: self._typing.start())
        self._retire.clicked.connect(self._choose_retiring)
        for field in self._columns.values():
            field.currentIndexChanged.connect(self._choose)
        self._show()

    def _planned(self) -> tuple[list[Plan], str]:
        try:
            with busy(self._screen, "Checking") as count:
                return importing.plan(self._screen.store, self._source, self._choices, count), ""
        except Refused as refusal:
            return [], str(refusal)

    def _choose(self) -> None:
        self._typing.stop()
        columns = {name: field.currentData() for name, field in self._columns.items() if field.currentData()}
        self._choices = replace(self._choices, name=self._name.text(), columns=columns)
        self._plans, self._fault = self._planned()
        self._consent.setChecked(False)
        self._show()

    def _choose_retiring(self) -> None:
        self._choices = replace(self._choices, retire=self._retire.isChecked())
        self._choose()

    def _choose_item(self, name: str, field: QComboBox, _: int) -> None:
        self._choices = replace(self._choices, items={**self._choices.items, name: field.currentData()})
        self._choose()

    def _offer_matches(self) -> None:
        names = list(dict.fromkeys(name for plan in self._plans for name in plan.unmatched))
        for name in names[:_MOST_FIELDS]:
            if name not in self._offered and (near := importing.near_matches(self._screen.store, name)):
                self._offered.add(name)
                field = choice_field(name, [("", "Keep as it is"), *((each, each) for each in near)])
                field.currentIndexChanged.connect(partial(self._choose_item, name, field))
                self._items.addLayout(_labelled(name, "", field))
        rest = [name for name in names if name not in self._offered]
        self._unlike.show_text(f"Kept as they are: {some(rest)}." if rest else "")
        self._items_row.setVisible(bool(names))

    def _show(self) -> None:
        plans, one = self._plans, self._plans[0] if len(self._plans) == 1 else None
        self._title.setText(
            _title(one) if one else counted(len(plans), "gang") if plans else "Not readable yet"
        )
        self._totals.show_text(
            _totals(one) if one else "" if plans else "Say what the columns on the right are."
        )
        self._changes.set_lines(list(_lines(plans)) if plans else [Line(self._fault, tone="bad")])
        warnings = " ".join(plan.warning for plan in plans if plan.warning)
        self._warning.setText(f"{warnings} What would be lost is listed below.")
        self._danger.setVisible(bool(warnings))
        unnamed = self._name.isModified() or any(plan.after.name == self._source.name for plan in plans)
        self._name_row.setVisible(isinstance(self._source.content, list) and unnamed)
        missing = [name for plan in plans for name in plan.missing]
        self._missing.setText(some(missing))
        self._retire.setChecked(any(plan.retiring for plan in plans))
        self._missing_row.setVisible(bool(missing))
        remarks = [remark for plan in plans for remark in plan.remarks]
        self._remarks.setText("\n\n".join(remarks[:_MOST_FIELDS]))
        self._remarks_row.setVisible(bool(remarks))
        self._offer_matches()
        self._side.setVisible(any(not each.isHidden() for each in self._side.findChildren(Panel)))
        self._button.setEnabled(any(plan.standing != "same" for plan in plans))

    def _import(self) -> None:
        if self._typing.isActive():
            self._choose()
        if self._fault:
            raise Refused(self._fault)
        if any(plan.warning for plan in self._plans) and not self._consent.isChecked():
            raise Refused("Nothing was changed. To go ahead, tick the box that replaces the gang here.")
        with busy(self, "Importing") as count:
            importing.apply(self._screen.store, self._plans, count, replacing=True)
        self._screen.context.go("gangs", self._plans[0].after.id)
        self._screen.context.tell(" ".join(plan.summary for plan in self._plans[:3]))


def _labelled(name: str, sample: str, field: QWidget) -> QLayout:
    field.setFixedWidth(px(200))
    labels = column(Label(name, "label", wrap=True), gap=0)
    if sample:
        labels.addWidget(Label(one_line(sample[:80]), "small", "muted"))
    return row(labels, field)
