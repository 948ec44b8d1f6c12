"""Editing the parts of an entry that are lists: profiles, hardpoints, equipment lists."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from ashroad.ui.catalogue.inputs import Field, Input, Json, Maker
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card, CardList
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import form
from ashroad.ui.widgets.page import add, column, row, scrolling
from ashroad.ui.widgets.text import section

Describe = Callable[[Json], tuple[str, str]]
_LONG_FORM = 8


class Inputs:
    """The inputs for some fields, filled from JSON. What they do not cover is kept."""

    def __init__(self, fields: Sequence[Field], values: Json) -> None:
        self._values = values
        self._inputs = [(field, field.make(field.label, values.get(field.key))) for field in fields]

    def read(self) -> Json:
        return self._values | {field.key: each.read() for field, each in self._inputs}

    def layout(self) -> QLayout:
        """Short fields in a form, and the wide ones, or else half of a long form, in a second column."""
        short = [each.widget for _, each in self._inputs if not each.wide]
        second = column(gap=6)
        for field, each in self._inputs:
            if each.wide:
                add(
                    second,
                    *([] if isinstance(each.widget, PartList) else [section(field.label)]),
                    each.widget,
                    6,
                )
        if not second.count():
            if len(short) <= _LONG_FORM:
                return form(*short)
            half = (len(short) + 1) // 2
            short, rest = short[:half], short[half:]
            second.addLayout(form(*rest))
        second.addStretch(1)
        both = row(gap=28)
        both.addLayout(column(form(*short), None), 1)
        both.addLayout(second, 1)
        return both


def edit(
    near: QWidget,
    heading: str,
    fields: Sequence[Field],
    values: Json,
    save: Callable[[Json], object],
    note: str = "",
) -> None:
    """Open a dialog on these fields. It stays open if `save` refuses what was entered."""
    inputs = Inputs(fields, values)
    layout = inputs.layout()
    whole = any(field.key == "notes" for field in fields)
    two_columns = not isinstance(layout, QFormLayout)
    size = (1020, 660) if whole and len(fields) > 6 else (900 if two_columns else 520, 0)
    dialog = Dialog(near, heading, note, width=size[0], height=size[1])
    if size[1]:
        layout.setContentsMargins(px(18), px(14), px(18), px(14))
        dialog.body.setContentsMargins(0, 0, 0, px(6))
        dialog.body.addWidget(scrolling(layout))
    else:
        dialog.body.addLayout(layout)
    dialog.set_action("Save", lambda: save(inputs.read()))
    dialog.open()


class PartList(QWidget):
    """`describe` gives a part's title and detail, and refuses a part that is not sound."""

    def __init__(
        self, label: str, one: str, fields: Sequence[Field], describe: Describe, parts: list[Json]
    ) -> None:
        super().__init__()
        self.parts = list(parts)
        self._one, self._fields, self._describe = one, fields, describe
        self._cards = CardList(label, "None yet.")
        self._cards.activated.connect(lambda key: self._edit(int(key)))
        self._change = Button(
            "", lambda: self._edit(self._current()), icon="edit", kind="quiet", tip=f"Edit {one}"
        )
        self._remove = Button("", self._remove_part, icon="trash", kind="quiet", tip=f"Remove {one}")
        adding = Button(f"Add {one}", lambda: self._edit(len(self.parts)), icon="plus", kind="quiet")
        self.setLayout(
            column(row(section(label), None, self._change, self._remove, adding, gap=2), self._cards, gap=2)
        )
        self._show(0)

    def _current(self) -> int:
        return int(self._cards.current or 0)

    def _show(self, current: int) -> None:
        described = [self._describe(part) for part in self.parts]
        self._cards.set_cards(
            [Card(str(n), title, right=detail) for n, (title, detail) in enumerate(described)]
        )
        self._cards.setFixedHeight(px(39 * min(3.6, max(1, len(self.parts)))))
        self._cards.select(str(min(current, len(self.parts) - 1)))
        self._change.setEnabled(bool(self.parts))
        self._remove.setEnabled(bool(self.parts))

    def _edit(self, position: int) -> None:
        def save(part: Json) -> None:
            self._describe(part)
            self.parts[position : position + 1] = [part]
            self._show(position)

        known = position < len(self.parts)
        edit(
            self,
            f"{'Edit' if known else 'Add'} {self._one}",
            self._fields,
            self.parts[position] if known else {},
            save,
        )

    def _remove_part(self) -> None:
        del self.parts[position := self._current()]
        self._show(position)


def parts(
    one: str,
    fields: Sequence[Field],
    describe: Describe,
    unpack: Callable[[Any], list[Json]] = list,
    pack: Callable[[list[Json]], Any] = list,
) -> Maker:
    """`unpack` and `pack` go between the entry's JSON and flat parts, where the two differ."""

    def make(label: str, value: Any) -> Input:
        widget = PartList(label, one, fields, describe, unpack(value) if value else [])
        return Input(widget, lambda: pack(widget.parts), wide=True)

    return make
