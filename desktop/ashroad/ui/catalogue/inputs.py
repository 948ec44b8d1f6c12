"""The inputs of the entry editor. Each shows one field of an entry's JSON, and reads it back."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCompleter, QGridLayout, QPlainTextEdit, QSpinBox, QWidget

from ashroad.necromunda.catalogue.entries import MAX_STAT
from ashroad.necromunda.profile import stat_head
from ashroad.ui.theme import px
from ashroad.ui.widgets.fields import choice_field, number_field, text_field, tick_field
from ashroad.ui.widgets.page import column, holder, row
from ashroad.ui.widgets.text import Label

Json = dict[str, Any]


class Input(NamedTuple):
    """A `wide` input goes under its label, in the editor's second column."""

    widget: QWidget
    read: Callable[[], Any]
    wide: bool = False


Maker = Callable[[str, Any], Input]


class Field(NamedTuple):
    key: str
    label: str
    make: Maker


def text(hint: str = "", known: Sequence[str] = ()) -> Maker:
    def make(label: str, value: str | None) -> Input:
        field = text_field(label, value or "", hint)
        if known:
            completer = QCompleter(sorted(set(known)), field)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            field.setCompleter(completer)
        return Input(field, field.text)

    return make


def prose(label: str, value: str | None) -> Input:
    field = QPlainTextEdit()
    field.setPlainText(value or "")
    field.setAccessibleName(label)
    field.setTabChangesFocus(True)
    field.setFixedHeight(px(74))
    return Input(field, field.toPlainText, wide=True)


def split_names(typed: str) -> list[str]:
    """Split at commas and semicolons, but not inside brackets: "Arc (Front, Left), Melee" is two."""
    names, depth = [""], 0
    for character in typed:
        depth = max(0, depth + (character == "(") - (character == ")"))
        if character in ",;" and not depth:
            names.append("")
        else:
            names[-1] += character
    return [name.strip() for name in names if name.strip()]


def names(hint: str = "Names, with commas between") -> Maker:
    def make(label: str, value: list[str] | None) -> Input:
        shown = ", ".join(value or ())
        field = text_field(label, shown, hint)
        field.setCursorPosition(0)
        # A name may itself hold a comma, so a list that was not touched is kept as it is.
        return Input(field, lambda: value or [] if field.text() == shown else split_names(field.text()))

    return make


def number(least: int = 0, most: int = 99) -> Maker:
    def make(label: str, value: int | None) -> Input:
        value = value or 0
        field = number_field(label, value, min(least, value), max(most, value))
        return Input(field, field.value)

    return make


def flag(label: str, value: bool | None) -> Input:
    field = tick_field(label, bool(value))
    return Input(field, field.isChecked)


def choice(options: Mapping[str, str]) -> Maker:
    def make(label: str, value: str | None) -> Input:
        field = choice_field(label, list(options.items()), value)
        return Input(field, field.currentData)

    return make


def ticks(options: Sequence[str]) -> Maker:
    def make(label: str, value: list[str] | None) -> Input:
        boxes = {option: tick_field(option, option in (value or ())) for option in options}
        widget = holder(row(*boxes.values(), None, gap=14))
        widget.setAccessibleName(label)
        return Input(widget, lambda: [option for option, box in boxes.items() if box.isChecked()])

    return make


def stat_line(heads: Sequence[str]) -> Maker:
    def make(label: str, value: Json | None) -> Input:
        grid, fields = QGridLayout(), {}
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(px(6))
        for n, stat in enumerate(heads):
            fields[stat] = field = number_field(stat_head(stat), (value or {}).get(stat, 0), 0, MAX_STAT)
            field.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
            field.setMinimumWidth(px(48))
            grid.addLayout(column(Label(stat_head(stat), "small", "muted"), field, gap=2), n // 7, n % 7)
        return Input(
            holder(grid),
            lambda: (value or {}) | {stat: field.value() for stat, field in fields.items()},
            True,
        )

    return make
