"""Weapon profiles as a table, with a tooltip on each trait."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.paint import CENTRE, LEFT, draw_rule, draw_text, text_width
from ashroad.ui.widgets.painted import Painted, Spot


class WeaponRow(NamedTuple):
    """`cells` stand under the table's heads. Each trait is (name, what it does)."""

    name: str
    cells: tuple[str, ...] = ()
    traits: tuple[tuple[str, str], ...] = ()
    dimmed: bool = False
    indent: bool = False
    tip: str = ""


class _Cell(NamedTuple):
    spot: Spot
    role: Role
    tone: str
    align: int


def _lay_out(heads: tuple[str, ...], rows: tuple[WeaponRow, ...], width: int) -> Iterator[_Cell]:
    line = px(22)
    widths = [
        px(14)
        + max([text_width(head, "small")] + [text_width(row.cells[n]) for row in rows if n < len(row.cells)])
        for n, head in enumerate(heads[1:-1])
    ]
    longest = max(text_width(row.name, "label") + px(12) * row.indent for row in rows)
    names = max(px(60), min(longest + px(12), (width - sum(widths)) * 11 // 20))
    lefts = [names + sum(widths[:n]) for n in range(len(widths))]
    start = names + sum(widths) + px(8)

    def across(y: int, texts: Sequence[str], role: Role, tone: str) -> Iterator[_Cell]:
        for left, room, text in zip(lefts, widths, texts, strict=False):
            yield _Cell(Spot(QRect(left, y, room, line), text), role, tone, CENTRE)

    yield _Cell(Spot(QRect(px(4), 0, names, line), heads[0]), "small", "muted", LEFT)
    yield from across(0, heads[1:-1], "small", "muted")
    yield _Cell(Spot(QRect(start, 0, width - start, line), heads[-1]), "small", "muted", LEFT)
    y = line + px(4)
    for row in rows:
        tone = "faint" if row.dimmed else "plain"
        x = px(4) + px(12) * row.indent
        yield _Cell(Spot(QRect(x, y, names - x, line), row.name, row.tip or row.name), "label", tone, LEFT)
        yield from across(y, row.cells, "body", tone)
        x = start
        for n, (trait, tip) in enumerate(row.traits, 1):
            text = trait + ("," if n < len(row.traits) else "")
            room = min(text_width(text, "small"), width - start)
            if x > start and x + room > width:
                x, y = start, y + px(16)
            yield _Cell(Spot(QRect(x, y, room, line), text, tip), "small", "muted", LEFT)
            x += room + px(3)
        y += line + px(1)


@lru_cache(maxsize=256)
def _laid_out(heads: tuple[str, ...], rows: tuple[WeaponRow, ...], width: int, _scale: int) -> list[_Cell]:
    return list(_lay_out(heads, rows, width)) if rows else []


class WeaponTable(Painted):
    """The first head is over the names and the last over the traits. With no rows it takes no room."""

    def __init__(self, heads: Sequence[str], name: str = "Weapons") -> None:
        super().__init__(name)
        self._heads = tuple(heads)
        self._rows: tuple[WeaponRow, ...] = ()

    def set_rows(self, rows: Sequence[WeaponRow]) -> None:
        if tuple(rows) != self._rows:
            self._rows = tuple(rows)
            self.changed("; ".join(" ".join((row.name, *row.cells)) for row in rows))

    def _cells(self, width: int) -> list[_Cell]:
        return _laid_out(self._heads, self._rows, width, px(100))

    def height_at(self, width: int) -> int:
        cells = self._cells(width)
        return cells[-1].spot.rect.bottom() + px(2) if cells else 0

    def spots(self) -> list[Spot]:
        return [cell.spot for cell in self._cells(self.width())]

    def paint(self, painter: QPainter) -> None:
        for spot, role, tone, align in self._cells(self.width()):
            draw_text(painter, spot.rect, spot.text, role, tone, align)
        if self._rows:
            draw_rule(painter, 0, px(22), self.width())
