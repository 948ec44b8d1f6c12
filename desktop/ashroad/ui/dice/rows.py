"""One row of a form for each kind of question. Rows are reused from form to form."""

from collections.abc import Sequence
from typing import Any, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QWidget

from ashroad.engine.forms import LONGEST_TEXT, Facts, Flag, Number, Pick, Question, Text, Tick
from ashroad.ui.dice.arcs import ARCS, ArcPicker
from ashroad.ui.dice.chips import Chip, Chips, chip_width
from ashroad.ui.dice.stepper import Stepper
from ashroad.ui.theme import px
from ashroad.ui.widgets.page import row
from ashroad.ui.widgets.paint import text_width
from ashroad.ui.widgets.text import Label

_LABEL_WIDTH = 104
_WORTH_SEEKING = 20
_CROWD = 5


def _is_long(label: str) -> bool:
    return text_width(label, "label") > px(_LABEL_WIDTH * 1.7)


def _chips(question: Pick[Any] | Tick[Any], alone: bool) -> list[Chip]:
    """Beside other questions, a crowd keeps its hints for the pointer, if its names alone tell it apart."""
    options = question.options
    brief = not alone and len({option.label for option in options}) == len(options) >= _CROWD
    return [Chip(o.label, tip=o.hint) if brief else Chip(o.label, o.hint) for o in options]


class Row(QWidget):
    """`answered` carries a question's key, its raw answer, and whether that came by a tap."""

    answered = Signal(str, object, bool)

    def __init__(self, field: QWidget) -> None:
        super().__init__()
        self.field = field
        self.stacked = False  # its label stands above it
        self._label = Label("", "label", "muted", wrap=True)
        self._box = row(self._label, field, gap=6)
        self.setLayout(self._box)

    def start_afresh(self) -> None:
        """Forget the last form's cursor and typing."""

    def ask(self, questions: Sequence[Question[Any]], facts: Facts, alone: bool) -> None:
        raise NotImplementedError

    def name(self, label: str, aside: str = "", *, above: bool = False) -> None:
        """A short label stands beside the field, and a long one above it."""
        above = above or self.stacked or _is_long(label)
        self.field.setAccessibleName(label)
        self._label.show_text((" · " if above else "\n").join(filter(None, (label, aside))))
        self._box.setDirection(
            QBoxLayout.Direction.TopToBottom if above else QBoxLayout.Direction.LeftToRight
        )
        self._label.setVisible(bool(label or aside) or not above)
        self._label.setMinimumSize(0 if above else px(_LABEL_WIDTH), 0 if above else px(36))
        self._label.setMaximumWidth(10_000 if above else px(_LABEL_WIDTH))
        self._box.setAlignment(self._label, Qt.AlignmentFlag(0) if above else Qt.AlignmentFlag.AlignTop)


class OptionsRow(Row):
    """A `Pick` or a `Tick`."""

    def __init__(self, chips: Chips | None = None) -> None:
        self.chips = chips or Chips()
        super().__init__(self.chips)
        self._question: Pick[Any] | Tick[Any] = Pick("", "", ())
        self.chips.tapped.connect(self._tapped)
        self.chips.moved.connect(lambda n: self.answered.emit(self._question.key, n, False))

    def start_afresh(self) -> None:
        self.chips.start_afresh()

    def ask(self, questions: Sequence[Question[Any]], facts: Facts, alone: bool) -> None:
        self._question = question = cast(Pick[Any] | Tick[Any], questions[0])
        raw, ticks = facts.raw(question), isinstance(question, Tick)
        most = f"up to {question.most}" if isinstance(question, Tick) and question.most else ""
        seek = "Type / and a name to find one" if len(question.options) >= _WORTH_SEEKING else ""
        self.name(question.label, " · ".join(filter(None, (most, seek))), above=alone or bool(seek))
        self.chips.offer(_chips(question, alone), ticks=ticks, tallest=px(10_000 if alone else 186))
        self.chips.mark(raw if isinstance(raw, tuple) else (int(raw),))

    def _tapped(self, n: int) -> None:
        question = self._question
        if isinstance(question, Pick):
            self.answered.emit(question.key, n, True)
            return
        ticked = [each for each in self.chips.marked if each != n] + [n] * (n not in self.chips.marked)
        # One tick too many takes the place of the oldest.
        extra = 0 if question.most is None else max(0, len(ticked) - question.most)
        self.answered.emit(question.key, tuple(ticked[extra:]), False)


class ArcsRow(OptionsRow):
    def __init__(self) -> None:
        super().__init__(ArcPicker())


class FlagsRow(Row):
    """`Flag`s that follow one another share a row."""

    def __init__(self) -> None:
        self._chips = Chips()
        super().__init__(self._chips)
        self._keys: list[str] = []
        self._chips.tapped.connect(
            lambda n: self.answered.emit(self._keys[n], n not in self._chips.marked, False)
        )

    def start_afresh(self) -> None:
        self._chips.start_afresh()

    def ask(self, questions: Sequence[Question[Any]], facts: Facts, alone: bool) -> None:
        self._keys = [question.key for question in questions]
        self.name("", above=alone)
        self.field.setAccessibleName("Tick if true")
        self._chips.offer([Chip(question.label) for question in questions], ticks=True, tallest=px(10_000))
        self._chips.mark([n for n, question in enumerate(questions) if facts.raw(question)])


class NumberRow(Row):
    def __init__(self) -> None:
        self._stepper = Stepper()
        super().__init__(self._stepper)
        self._key = ""
        self._stepper.edited.connect(lambda value: self.answered.emit(self._key, value, False))

    def start_afresh(self) -> None:
        self._stepper.start_afresh()

    def ask(self, questions: Sequence[Question[Any]], facts: Facts, alone: bool) -> None:
        question = cast(Number, questions[0])
        self._key = question.key
        self.name(question.label)
        self._stepper.show_number(cast(int, facts.raw(question)), question.lowest, question.highest)


class TextRow(Row):
    def __init__(self) -> None:
        self._edit = QLineEdit(maxLength=LONGEST_TEXT)
        super().__init__(self._edit)
        self._key = ""
        self._edit.textEdited.connect(lambda text: self.answered.emit(self._key, text, False))

    def ask(self, questions: Sequence[Question[Any]], facts: Facts, alone: bool) -> None:
        self._key = questions[0].key
        self.name(questions[0].label)
        if (text := str(facts.raw(questions[0]))) != self._edit.text():
            self._edit.setText(text)


AnyRow = OptionsRow | FlagsRow | NumberRow | TextRow


def least_width(question: Question[Any]) -> int | None:
    """The room that a small question needs on a line that it shares. None if it takes a line of its own."""
    if row_kind(question) is ArcsRow:
        return px(300)
    if _is_long(question.label):
        return None
    if isinstance(question, Number):
        return px(_LABEL_WIDTH + 180)
    if isinstance(question, Pick) and not any(option.hint for option in question.options):
        chips = sum(chip_width(chip, ticks=False) + px(6) for chip in _chips(question, False))
        return px(_LABEL_WIDTH + 6) + chips
    return None


def row_kind(question: Question[Any]) -> type[AnyRow]:
    match question:
        case Pick(arcs=True) if all(option.label in ARCS for option in question.options):
            return ArcsRow
        case Flag():
            return FlagsRow
        case Number():
            return NumberRow
        case Text():
            return TextRow
    return OptionsRow
