"""Choosing what to print, beside a preview of it."""

from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QCheckBox

from ashroad.necromunda.gang import fielding
from ashroad.services import saving
from ashroad.services.roster.books import load_gang
from ashroad.store.records import OPEN
from ashroad.ui.exchange.choosing import gang_field
from ashroad.ui.files.pickers import file_name, pick_target
from ashroad.ui.gangs.words import counted
from ashroad.ui.printing import document
from ashroad.ui.printing.document import CARDS, PAPERS, REFERENCE, ROSTER, Order
from ashroad.ui.printing.preview import PagePreview
from ashroad.ui.screen import Screen
from ashroad.ui.theme import metrics, px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, form, tick_field
from ashroad.ui.widgets.page import column, holder, row, scrolling
from ashroad.ui.widgets.text import section
from ashroad.ui.widgets.toast import busy, refusals
from ashroad.ui.window import window_settings

_PARTS = {CARDS: "Cards", ROSTER: "Roster", REFERENCE: "Vehicle actions"}


def _short(name: str) -> str:
    return metrics().elidedText(name, Qt.TextElideMode.ElideRight, px(280))


class PrintDialog(Dialog):
    def __init__(self, screen: Screen) -> None:
        self._which = gang_field(screen, "print")
        super().__init__(screen, "Print", width=1120, height=690, cancel="Close")
        self._screen, self._store = screen, screen.store
        self._ticks: dict[str, QCheckBox] = {}
        self._crews: list[dict[str, str]] = []
        self._parts = {part: tick_field(name, part == CARDS) for part, name in _PARTS.items()}
        letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        paper = str(window_settings().value("paper", "Letter" if letter else "A4"))
        self._paper = choice_field("Paper", [(name, name) for name in PAPERS], paper)
        self._landscape = tick_field("Landscape")
        self._preset = choice_field("Models", [])
        self._models = column(gap=4)
        self._preview = PagePreview()
        options = form(self._which, ("Paper", row(self._paper, self._landscape)))
        parts = column(section("Pages"), row(*self._parts.values(), None, gap=12), gap=6)
        left = holder(
            column(options, parts, form(self._preset), scrolling(column(self._models, None)), gap=12)
        )
        left.setFixedWidth(px(330))
        self.body.addLayout(row(left, self._preview, gap=16))
        self.footer.addWidget(Button("Save as PDF…", self._choose_pdf, key="Ctrl+S", icon="export"))
        self.footer.addWidget(
            Button("Print…", self._choose_printer, key="Enter", kind="primary", icon="print")
        )
        self._show_gang()
        self._which.currentIndexChanged.connect(self._show_gang)
        self._preset.currentIndexChanged.connect(self._take_preset)
        self._paper.currentIndexChanged.connect(self._paper_chosen)
        for tick in (*self._parts.values(), self._landscape):
            tick.clicked.connect(self._lay_out)

    def _show_gang(self) -> None:
        self._gang = gang = load_gang(self._store, self._which.currentData())
        self._press = document.Press(gang)
        serving = [model for model in gang.models if model.serving]
        for tick in self._ticks.values():
            tick.hide()
            tick.deleteLater()
        self._ticks = {model.id: tick_field(_short(model.title)) for model in serving}
        for tick in self._ticks.values():
            self._models.addWidget(tick)
            tick.clicked.connect(self._lay_out)
        crews = [
            ("Whole gang", dict.fromkeys(self._ticks, "")),
            ("Those who can fight", {m.id: "" for m in serving if not fielding.why_not_fielded(gang, m)}),
            ("Nobody: tick them below", {}),
        ]
        for battle in self._store.battles(OPEN):
            for side in battle.data.get("sides", ()):
                if side["id"] == gang.id:
                    crews.append(
                        (f"Crew of {battle.name}", {m["id"]: m.get("set", "") for m in side["models"]})
                    )
        self._crews = [crew for _, crew in crews]
        self._preset.blockSignals(True)
        self._preset.clear()
        self._preset.addItems([name for name, _ in crews])
        self._preset.blockSignals(False)
        self._take_preset()

    def _take_preset(self) -> None:
        for id, tick in self._ticks.items():
            tick.setChecked(id in self._crews[self._preset.currentIndex()])
        self._lay_out()

    def _paper_chosen(self) -> None:
        window_settings().setValue("paper", self._paper.currentData())
        self._lay_out()

    def _order(self) -> Order:
        sets = self._crews[self._preset.currentIndex()]
        crew = {id: sets.get(id, "") for id, tick in self._ticks.items() if tick.isChecked()}
        return Order(self._gang, [part for part, tick in self._parts.items() if tick.isChecked()], crew)

    def _layout(self) -> QPageLayout:
        return document.paper_layout(self._paper.currentData(), self._landscape.isChecked())

    def _lay_out(self) -> None:
        pages = document.pages(self._order(), self._layout(), self._press)
        self.subtitle.setText(f"{counted(len(pages), 'page')}. Print at 100% to keep the cards true to size.")
        self._preview.show_pages(pages, document.size_of(self._layout()))

    def _choose_pdf(self) -> None:
        with busy(self, "Making the PDF"):
            content = document.pdf(self._order(), self._layout())

        def save(path: Path) -> None:
            saving.save(self._store, path, content)
            self.dismiss()
            self._screen.context.tell(f"Saved {path.name}")

        pick_target(self, "Save as PDF", "PDF (*.pdf)", file_name(self._gang.name, ".pdf"), save)

    def _choose_printer(self) -> None:
        self._printer = printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setDocName(self._gang.name)
        printer.setPageSize(self._layout().pageSize())
        printer.setPageOrientation(self._layout().orientation())
        chooser = QPrintDialog(printer, self.window())
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        chooser.finished.connect(self._print)
        chooser.setModal(True)
        chooser.setVisible(True)

    def _print(self, accepted: int) -> None:
        with refusals(self), busy(self, "Printing"):
            if accepted:
                self._printer.setFullPage(True)
                document.print_on(self._printer, self._order())
                self.dismiss()
                self._screen.context.tell(f"Sent {self._gang.name} to the printer")


def print_gang(screen: Screen) -> None:
    with busy(screen, "Laying out the cards"):
        PrintDialog(screen).open()
