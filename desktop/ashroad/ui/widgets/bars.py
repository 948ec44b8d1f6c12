"""Chances, as labelled bars."""

from collections.abc import Sequence
from typing import SupportsFloat

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ashroad.ui.theme import px
from ashroad.ui.widgets.paint import RIGHT, draw_box, draw_text
from ashroad.ui.widgets.painted import Painted, Spot


def percent(chance: SupportsFloat) -> str:
    """Only what is certain reads as 0% or 100%."""
    share = float(chance)
    if chance not in (0, 1) and not 0.01 <= share <= 0.99:
        return "<1%" if share < 0.5 else ">99%"
    return f"{share:.0%}"


class Bars(Painted):
    """Each bar is (label, chance). One whose chance is None is a heading over those that follow."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._bars: tuple[tuple[str, SupportsFloat | None], ...] = ()

    def set_bars(self, bars: Sequence[tuple[str, SupportsFloat | None]]) -> None:
        if tuple(bars) != self._bars:
            self._bars = tuple(bars)
            self.changed(", ".join(f"{spot.text} {spot.detail}" for spot in self.spots()))

    def spots(self) -> list[Spot]:
        spots, y = [], 0
        for label, chance in self._bars:
            rect = QRect(0, y, self.width(), px(24 if chance is None else 34))
            spots.append(Spot(rect, label, label, "" if chance is None else percent(chance)))
            y += rect.height()
        return spots

    def height_at(self, width: int) -> int:
        return sum(spot.rect.height() for spot in self.spots())

    def paint(self, painter: QPainter) -> None:
        for (label, chance), spot in zip(self._bars, self.spots(), strict=True):
            line = QRect(0, spot.rect.top(), self.width(), px(18))
            if chance is None:
                draw_text(painter, line, label, "section", "muted")
                continue
            draw_text(painter, line.adjusted(0, 0, -px(44), 0), label, "label")
            draw_text(painter, line, spot.detail, "strong", align=RIGHT)
            track = QRect(0, line.bottom() + px(3), self.width(), px(6))
            draw_box(painter, track, "plain_fill", radius=3)
            if chance := float(chance):
                track.setWidth(max(px(4), round(track.width() * chance)))
                draw_box(painter, track, "primary", radius=3)
