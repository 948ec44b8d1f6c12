"""The road network, drawn as a diagram: it shows what joins what, and no real distance."""

from collections.abc import Collection, Mapping
from math import cos, radians, sin
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QPolygonF

from ashroad.necromunda.campaign import roads
from ashroad.ui.campaign.desk import draw_token
from ashroad.ui.theme import Role, colour, px
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text, text_width
from ashroad.ui.widgets.painted import Painted, Spot

# Across and down in hundredths, and the side that the name stands on.
_PLACES = {
    roads.CITY: (52, 46, ""),
    roads.IRONCRAG: (7, 9, "above"),
    roads.OBSERVATORY: (46, 9, "above"),
    roads.LIGHTS_END: (66, 9, "above"),
    roads.SPIDER_MINES: (83, 19, "right"),
    roads.RADFALLS: (81, 50, "right"),
    roads.DIVE: (93, 72, "below"),
    roads.PITS: (79, 91, "below"),
    roads.RUST_DEEPS: (38, 91, "below"),
    roads.SPINE_RIDGE: (9, 91, "below"),
    roads.CRATERS_EDGE: (16, 74, "left"),
    roads.SIX_HOLES: (11, 46, "left"),
    roads.WITHERWELL: (28, 46, "below"),
}
# Names stand above a level road and to the right of a steep one, but for these.
_SIDES = {
    11: "below",
    12: "below",
    13: "below",
    14: "below",
    15: "left",
    25: "below",
    26: "below",
    16: "below",
    21: "below",
}
_SIDES |= dict.fromkeys((31, 32, 33, 43, 44, 45, 46, 34, 35), "left") | {
    51: "right",
    22: "right",
    23: "right",
}


class Stretch(NamedTuple):
    """A section in play. With no `holder` it is unclaimed."""

    name: str
    holder: str
    tone: str
    tip: str


def _beside(at: QPointF, side: str, text: str, role: Role, clear: int) -> QRect:
    rect = QRect(0, 0, text_width(text, role), px(16))
    across, down = rect.width() // 2 + px(clear + 5), px(clear + 8)
    dx, dy = {"above": (0, -down), "below": (0, down), "left": (-across, 0), "right": (across, 0)}[side]
    rect.moveCenter((at + QPointF(dx, dy)).toPoint())
    return rect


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

    def _place(self, name: str) -> QPointF:
        across, down, _ = _PLACES[name]
        return QPointF(self.width() * across / 100, self.height() * down / 100)

    def _lines(self) -> dict[int, QLineF]:
        lines: dict[int, QLineF] = {}
        for road in roads.ROADS:
            whole = QLineF(self._place(road.start), self._place(road.end))
            # The city is wide, so the sections share what is left of the road.
            share = 1 - px(30) / whole.length() * (road.end == roads.CITY)
            stops = [whole.pointAt(share * n / len(road.sections)) for n in range(len(road.sections) + 1)]
            lines |= {section.number: QLineF(*stops[n : n + 2]) for n, section in enumerate(road.sections)}
        return lines

    def _token(self, line: QLineF) -> QRect:
        rect = QRect(0, 0, px(26), px(18))
        rect.moveCenter(line.center().toPoint())
        return rect

    def spots(self) -> list[Spot]:
        lines, reach = self._lines(), px(10)
        return [
            Spot(
                self._token(lines[n]).adjusted(-reach, -reach, reach, reach), each.name, each.tip, each.holder
            )
            for n, each in self._stretches.items()
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, spot in zip(self._stretches, self.spots(), strict=True):
            if event.button() == Qt.MouseButton.LeftButton and spot.rect.contains(event.position().toPoint()):
                self.chosen.emit(number)
                return

    def paint(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "card", "line")
        lines = self._lines()
        for number in self._lit:
            painter.setPen(QPen(colour("accent_fill"), px(24), c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(lines[number])
        for number, line in lines.items():
            self._draw_road(painter, number, line)
        for number, stretch in self._stretches.items():
            self._draw_name(painter, number, lines[number], stretch)
        for name in _PLACES:
            self._draw_location(painter, name)
        key = QRect(px(10), self.height() - px(20), self.width() - px(20), px(16))
        draw_text(
            painter, key, "Dashed roads are Unsanctioned.", "small", "faint", int(Qt.AlignmentFlag.AlignRight)
        )

    def _draw_road(self, painter: QPainter, number: int, line: QLineF) -> None:
        stretch = self._stretches.get(number)
        tone, weight = (
            (stretch.tone, 6) if stretch and stretch.holder else ("border", 3) if stretch else ("line", 1)
        )
        pen = QPen(colour(tone), px(weight), c=Qt.PenCapStyle.FlatCap)
        if not roads.SECTIONS[number].sanctioned:
            pen.setDashPattern([10 / weight, 3 / weight])
        painter.setPen(pen)
        gap = px(3) / line.length()
        painter.drawLine(line.pointAt(gap), line.pointAt(1 - gap))

    def _draw_name(self, painter: QPainter, number: int, line: QLineF, stretch: Stretch) -> None:
        if stretch.holder:
            draw_token(painter, self._token(line), stretch.holder, stretch.tone)
        else:
            draw_box(painter, self._token(line).adjusted(px(8), px(4), -px(8), -px(4)), "card", "faint", 5, 2)
        side = _SIDES.get(number) or ("above" if abs(line.dx()) > 2 * abs(line.dy()) else "right")
        rect = _beside(line.center(), side, stretch.name, "small", 11)
        draw_text(painter, rect, stretch.name, "small", "plain" if stretch.holder else "muted", CENTRE)

    def _draw_location(self, painter: QPainter, name: str) -> None:
        at, side, lit = self._place(name), _PLACES[name][2], name in self._ends
        radius = px(9 if side else 36)
        corners = [at + QPointF(cos(radians(a)), sin(radians(a))) * radius for a in range(0, 360, 60)]
        painter.setPen(QPen(colour("card"), px(2)))
        painter.setBrush(colour("primary" if lit else "die"))
        painter.drawPolygon(QPolygonF(corners))
        if side:
            draw_text(
                painter,
                _beside(at, side, name, "strong", 10),
                name,
                "strong",
                "accent" if lit else "plain",
                CENTRE,
            )
            return
        for n, word in enumerate(name.split()):
            rect = QRect(round(at.x()) - radius, round(at.y()) + px(14) * (n - 1), 2 * radius, px(14))
            draw_text(painter, rect, word, "badge", "on_primary" if lit else "on_die", CENTRE)
