"""The road network, coloured by holder."""

from collections.abc import Collection, Mapping
from math import cos, radians, sin
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QPolygonF

from ashroad.necromunda.campaign import roads
from ashroad.ui.campaign.desk import draw_token
from ashroad.ui.campaign.map_layout import CITY_RADIUS, MapLayout, lay_out
from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text
from ashroad.ui.widgets.painted import Painted, Spot


class Stretch(NamedTuple):
    """A section in play. With no `holder` it is unclaimed."""

    name: str
    holder: str
    tone: str
    tip: str


class RoadMap(Painted):
    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__("Road map", fills=True)
        self._stretches: Mapping[int, Stretch] = {}
        self._lit: Collection[int] = ()
        self._ends: Collection[str] = ()

    def set_roads(
        self, stretches: Mapping[int, Stretch], lit: Collection[int], ends: Collection[str]
    ) -> None:
        """`lit` sections and the locations at their `ends` stand out."""
        if (stretches, lit, ends) != (self._stretches, self._lit, self._ends):
            self._stretches, self._lit, self._ends = stretches, lit, ends
            self.changed("; ".join(f"{s.name}: {s.holder}" for s in stretches.values() if s.holder))

    def _layout(self) -> MapLayout:
        return lay_out(self.width(), self.height(), px(100))

    def spots(self) -> list[Spot]:
        tokens, reach = self._layout().tokens, px(10)
        return [
            Spot(tokens[n].adjusted(-reach, -reach, reach, reach), each.name, each.tip, each.holder)
            for n, each in self._stretches.items()
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, spot in zip(self._stretches, self.spots(), strict=True):
            if event.button() == Qt.MouseButton.LeftButton and spot.rect.contains(event.position().toPoint()):
                self.chosen.emit(number)
                return

    def paint(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "card", "line")
        layout = self._layout()
        lines = layout.lines
        for number in self._lit:
            painter.setPen(QPen(colour("accent_fill"), px(24), c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(lines[number])
        for number, line in lines.items():
            self._draw_road(painter, number, line)
        for number, stretch in self._stretches.items():
            _draw_stretch(painter, stretch, layout.tokens[number], layout.names.get(number))
        for name, at in layout.places.items():
            _draw_location(painter, name, at, layout.names.get(name), name in self._ends)
        key = QRect(px(10), self.height() - px(20), self.width() - px(20), px(16))
        draw_text(
            painter, key, "Dashed roads are Unsanctioned.", "small", "faint", int(Qt.AlignmentFlag.AlignRight)
        )

    def _draw_road(self, painter: QPainter, number: int, line: QLineF) -> None:
        stretch = self._stretches.get(number)
        tone, weight = (
            (stretch.tone, 6) if stretch and stretch.holder else ("faint", 2) if stretch else ("line", 1)
        )
        pen = QPen(colour(tone), px(weight), c=Qt.PenCapStyle.FlatCap)
        if not roads.SECTIONS[number].sanctioned:
            pen.setDashPattern([10 / weight, 3 / weight])
        painter.setPen(pen)
        gap = px(3) / max(1, line.length())
        painter.drawLine(line.pointAt(gap), line.pointAt(1 - gap))


def _draw_stretch(painter: QPainter, stretch: Stretch, token: QRect, label: QRect | None) -> None:
    if stretch.holder:
        draw_token(painter, token, stretch.holder, stretch.tone)
    else:
        draw_box(painter, token.adjusted(px(8), px(4), -px(8), -px(4)), "card", "faint", 5, 2)
    if label:
        draw_text(painter, label, stretch.name, "small", "plain" if stretch.holder else "muted", CENTRE)


def _draw_location(painter: QPainter, name: str, at: QPointF, label: QRect | None, lit: bool) -> None:
    radius = px(CITY_RADIUS if name == roads.CITY else 9)
    corners = [at + QPointF(cos(radians(a)), sin(radians(a))) * radius for a in range(0, 360, 60)]
    painter.setPen(QPen(colour("card"), px(2)))
    painter.setBrush(colour("primary" if lit else "die"))
    painter.drawPolygon(QPolygonF(corners))
    if label:
        draw_text(painter, label, name, "strong", "accent" if lit else "plain", CENTRE)
    for n, word in enumerate(name.split() if name == roads.CITY else ()):
        rect = QRect(round(at.x()) - radius, round(at.y()) + px(14) * (n - 1), 2 * radius, px(14))
        draw_text(painter, rect, word, "badge", "on_primary" if lit else "on_die", CENTRE)
