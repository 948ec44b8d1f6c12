"""A form of facts from the table, with the usual answers chosen."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from ashroad.engine.forms import Facts, Flag, Form, Pick, Question, Raw, Told
from ashroad.ui.dice.rows import AnyRow, ArcsRow, OptionsRow, least_width, row_kind
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.page import column, row
from ashroad.ui.widgets.paint import text_width

_LINE_WIDTH = 660


def _grouped(questions: Sequence[Question[Any]]) -> list[list[Question[Any]]]:
    """A row's worth of questions each, the minor ones last."""
    groups: list[list[Question[Any]]] = []
    for question in sorted(questions, key=lambda question: question.minor):
        last = groups[-1][-1] if groups else None
        if isinstance(question, Flag) and isinstance(last, Flag) and last.minor == question.minor:
            groups[-1].append(question)
        else:
            groups.append([question])
    return groups


def _more_text(labels: Sequence[str], width: int) -> str:
    """As many of the folded questions as fit."""
    named = [label for label in labels if label]
    texts = (f"More: {' · '.join(named[:n])}{' · …' * (n < len(named))}" for n in range(len(named), 0, -1))
    return next((text for text in texts if text_width(text) <= width), "More")


def _lines(firsts: Sequence[Question[Any]], width: int) -> list[list[int]]:
    """The positions of the rows on each line. Two small questions of a kind share one."""
    lines: list[list[int]] = []
    for n, question in enumerate(firsts):
        before = firsts[n - 1]
        alike = n and row_kind(before) is row_kind(question) and before.minor == question.minor
        needs = [least_width(each) or width for each in (before, question)] if alike else [width, width]
        if sum(needs) <= width and len(lines[-1]) == 1:
            lines[-1].append(n)
        else:
            lines.append([n])
    return lines


class FormView(QWidget):
    """`edited` follows each change, and `settled` a tap that answers the whole form.

    A `narrow` one stands in a side column, with its labels above and nothing folded away.
    """

    edited = Signal()
    settled = Signal()

    def __init__(self, *, narrow: bool = False) -> None:
        super().__init__()
        self._narrow = narrow
        self._line_boxes: list[QHBoxLayout] = []
        self._form = Form("")
        self._facts: dict[str, Raw] = {}
        self._unfolded = False
        self._rows: list[tuple[AnyRow, list[Question[Any]]]] = []
        self._spare: dict[type[AnyRow], list[AnyRow]] = defaultdict(list)
        self._more = Button("More", self._unfold, key="O", kind="quiet", icon="down")
        self._column = column(gap=10)
        self.setLayout(column(self._column, row(self._more, None), gap=6))

    def told(self) -> Told:
        """The answers, less those to questions that no longer apply."""
        showing = {question.key for question in self._form.showing(Told(self._facts))}
        return Told({key: raw for key, raw in self._facts.items() if key in showing})

    def show_form(self, form: Form, told: Told | None = None) -> None:
        for used, _ in self._rows:
            used.hide()
            self._spare[type(used)].append(used)
            # Not `takeAt`, whose item lives on and leaves the next one with stale heights.
            for box in self._line_boxes:
                box.removeWidget(used)
        self._form, self._facts = form, dict(told.facts) if told else {}
        minor = [question for question in form.questions if question.minor]
        self._unfolded = self._narrow or any(question.key in self._facts for question in minor)
        self._rows = [(self._take_row(row_kind(group[0])), group) for group in _grouped(form.questions)]
        self._line_up()
        self._more.raise_()
        self._fill()

    def fields(self) -> list[QWidget]:
        return [each.field for each, _ in self._rows if not each.isHidden()]

    def annotate(self, notes: Mapping[str, Mapping[int, str]]) -> None:
        """Put a figure on options, by their question's key and their positions."""
        for each, group in self._rows:
            if isinstance(each, OptionsRow):
                each.chips.annotate(notes.get(group[0].key, {}))

    def show_choices(self) -> None:
        """Scroll each long list to its chosen option, once the form has been laid out."""
        for each, _ in reversed(self._rows):
            if isinstance(each, OptionsRow) and not each.isHidden():
                each.chips.show_cursor()

    def _take_row(self, kind: type[AnyRow]) -> AnyRow:
        if self._spare[kind]:
            taken = self._spare[kind].pop()
        else:
            taken = kind()
            taken.setParent(self)
            taken.answered.connect(self._answer)
        taken.start_afresh()
        # Tab follows the order of the children.
        taken.raise_()
        return taken

    def _line_up(self) -> None:
        lines = _lines([group[0] for _, group in self._rows], px(_LINE_WIDTH))
        if self._narrow:
            lines = [[n] for n in range(len(self._rows))]
        while len(self._line_boxes) < len(lines):
            self._line_boxes.append(row(gap=14))
            self._column.addLayout(self._line_boxes[-1])
        for box, line in zip(self._line_boxes, lines, strict=False):
            for each, group in (self._rows[n] for n in line):
                each.stacked = self._narrow or (len(line) > 1 and isinstance(each, ArcsRow))
                box.addWidget(each, least_width(group[0]) or 1 if len(line) > 1 else 1)

    def _shown(self) -> list[Question[Any]]:
        return [q for q in self._form.showing(Told(self._facts)) if self._unfolded or not q.minor]

    def _fill(self) -> None:
        told = Told(self._facts)
        applying, shown = self._form.showing(told), self._shown()
        for each, group in self._rows:
            if asked := [question for question in group if question in shown]:
                each.ask(asked, Facts(told), len(shown) == 1)
            each.setVisible(bool(asked))
        folded = [question.label for question in applying if question not in shown]
        self._more.setText(_more_text(folded, px(_LINE_WIDTH - 80)))
        self._more.set_tip("\n".join(folded))
        self._more.setVisible(bool(folded))

    def _unfold(self) -> None:
        before = self.fields()
        self._unfolded = True
        self._fill()
        next(field for field in self.fields() if field not in before).setFocus()

    def _answer(self, key: str, raw: Any, tapped: bool) -> None:
        before = self._shown()
        self._facts[key] = tuple(raw) if isinstance(raw, list) else raw
        self._fill()
        self.edited.emit()
        after = self._shown()
        if tapped and len(before) == len(after) == 1 and isinstance(after[0], Pick):
            self.settled.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go on to the next question from the edge of this one."""
        key, fields, focused = pressed_key(event), self.fields(), self.window().focusWidget()
        if key not in ("Up", "Down") or focused not in fields:
            event.ignore()
            return
        there = fields.index(focused) + (1 if key == "Down" else -1)
        if 0 <= there < len(fields):
            fields[there].setFocus(Qt.FocusReason.TabFocusReason)
