"""A form of facts from the table, with the usual answers chosen."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ashroad.engine.forms import Facts, Flag, Form, Pick, Question, Raw, Told
from ashroad.ui.dice.rows import AnyRow, OptionsRow, row_kind
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.page import column, row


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


class FormView(QWidget):
    """`edited` follows each change, and `settled` a tap that answers the whole form."""

    edited = Signal()
    settled = Signal()

    def __init__(self) -> None:
        super().__init__()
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
            self._column.removeWidget(used)
            self._spare[type(used)].append(used)
        self._form, self._facts = form, dict(told.facts) if told else {}
        minor = [question for question in form.questions if question.minor]
        self._unfolded = any(question.key in self._facts for question in minor)
        self._rows = [(self._take_row(row_kind(group[0])), group) for group in _grouped(form.questions)]
        self._more.raise_()
        self._fill()

    def fields(self) -> list[QWidget]:
        return [each.field for each, _ in self._rows if not each.isHidden()]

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
            taken.answered.connect(self._answer)
        taken.start_afresh()
        self._column.addWidget(taken)
        # Tab follows the order of the children.
        taken.raise_()
        return taken

    def _fill(self) -> None:
        told = Told(self._facts)
        applying = self._form.showing(told)
        shown = [question for question in applying if self._unfolded or not question.minor]
        for each, group in self._rows:
            if asked := [question for question in group if question in shown]:
                each.ask(asked, Facts(told), len(shown) == 1)
            each.setVisible(bool(asked))
        folded = [question.label for question in applying if question not in shown]
        self._more.setText(f"More: {', '.join(filter(None, folded))}")
        self._more.setVisible(bool(folded))

    def _unfold(self) -> None:
        before = self.fields()
        self._unfolded = True
        self._fill()
        next(field for field in self.fields() if field not in before).setFocus()

    def _answer(self, key: str, raw: Any, tapped: bool) -> None:
        before = self._form.showing(Told(self._facts))
        self._facts[key] = tuple(raw) if isinstance(raw, list) else raw
        self._fill()
        self.edited.emit()
        after = self._form.showing(Told(self._facts))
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
