"""A model's characteristics, in one strip."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text, text_width
from ashroad.ui.widgets.painted import Painted, Spot


class Stat(NamedTuple):
    """`mark` is a sign after the value, such as ▲, so that a change does not show by colour alone."""

    name: str
    value: str
    mark: str = ""
    tone: str = "plain"
    tip: str = ""


class StatStrip(Painted):
    def __init__(self, name: str = "Characteristics") -> None:
        super().__init__(name)
        self._stats: tuple[Stat, ...] = ()

    def set_stats(self, stats: Sequence[Stat]) -> None:
        if tuple(stats) != self._stats:
            self._stats = tuple(stats)
            self.changed(", ".join(f"{stat.name} {stat.value}" for stat in stats))

    def height_at(self, width: int) -> int:
        return px(50) if self._stats else 0

    def _widths(self, role: Role) -> list[int]:
        return [
            max(text_width(s.name, "small"), text_width(s.value, role) + text_width(s.mark, "badge"))
            for s in self._stats
        ]

    def _value_role(self) -> Role:
        return "figure" if sum(self._widths("figure")) + px(8) * len(self._stats) < self.width() else "label"

    def spots(self) -> list[Spot]:
        widths = self._widths(self._value_role())
        spare = (self.width() - px(8) - sum(widths)) / max(len(widths), 1)
        spots, x = [], float(px(4))
        for stat, width in zip(self._stats, widths, strict=True):
            rect = QRect(round(x), 0, round(width + spare), px(50))
            spots.append(Spot(rect, f"{stat.name} {stat.value}{stat.mark}", stat.tip))
            x += width + spare
        return spots

    def paint(self, painter: QPainter) -> None:
        if not self._stats:
            return
        draw_box(painter, QRect(0, 0, self.width(), px(50)), "card", "line")
        role = self._value_role()
        for stat, spot in zip(self._stats, self.spots(), strict=True):
            cell = spot.rect
            draw_text(painter, cell.adjusted(0, px(5), 0, -px(29)), stat.name, "small", "muted", CENTRE)
            value, mark = text_width(stat.value, role), text_width(stat.mark, "badge")
            x = cell.center().x() + 1 - (value + mark) // 2
            draw_text(painter, QRect(x, px(21), value, px(24)), stat.value, role, stat.tone)
            draw_text(painter, QRect(x + value + 1, px(21), mark, px(24)), stat.mark, "badge", stat.tone)
