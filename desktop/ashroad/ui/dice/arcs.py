"""Front, Side or Rear, picked on a drawing of a vehicle seen from above."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPen, QPolygon

from ashroad.ui.dice.chips import Chips
from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text

_HEIGHT = 96
# The vehicle faces right, and its arcs run out from its corners.
_HULL = (104, 31, 72, 34)
_ZONES = {
    "Rear": [[(1, 1), (44, 1), (104, 31), (104, 65), (44, 95), (1, 95)]],
    "Side": [[(44, 1), (236, 1), (176, 31), (104, 31)], [(44, 95), (236, 95), (176, 65), (104, 65)]],
    "Front": [[(279, 1), (236, 1), (176, 31), (176, 65), (236, 95), (279, 95)]],
}
_LABELS = {"Rear": (0, 0, 90, _HEIGHT), "Side": (100, 2, 80, 24), "Front": (190, 0, 90, _HEIGHT)}
ARCS = frozenset(_ZONES)


def _rect(x: int, y: int, width: int, height: int) -> QRect:
    return QRect(px(x), px(y), px(width), px(height))


def _zones(arc: str) -> list[QPolygon]:
    return [QPolygon([QPoint(px(x), px(y)) for x, y in corners]) for corners in _ZONES[arc]]


class ArcPicker(Chips):
    def lay_out(self, width: int) -> list[QRect]:
        return [_rect(*_LABELS[chip.label]) for chip in self.chips]

    def height_at(self, width: int) -> int:
        return px(_HEIGHT)

    def onward(self, arrow: str) -> int | None:
        order = sorted(range(len(self.chips)), key=lambda n: _LABELS[self.chips[n].label][0])
        there = order.index(next(iter(self.marked))) + {"Left": -1, "Right": 1}.get(arrow, len(order))
        return order[there] if 0 <= there < len(order) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        for n, chip in enumerate(self.chips):
            if any(zone.containsPoint(point, Qt.FillRule.OddEvenFill) for zone in _zones(chip.label)):
                self.tapped.emit(n)
                return

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for n in sorted(range(len(self.chips)), key=lambda n: n in self.marked):
            arc, marked = self.chips[n].label, n in self.marked
            edge = colour("border" if not marked else "accent" if self.hasFocus() else "primary")
            painter.setPen(QPen(edge, 2 if marked and self.hasFocus() else 1))
            painter.setBrush(colour("accent_fill" if marked else "control"))
            for zone in _zones(arc):
                painter.drawPolygon(zone)
            tone = "accent" if marked else "plain"
            draw_text(painter, _rect(*_LABELS[arc]), arc, "strong" if marked else "label", tone, CENTRE)
        x, y, width, height = _HULL
        for wheel_x in (x + 7, x + width - 22):
            draw_box(painter, _rect(wheel_x, y - 4, 15, height + 8), "faint", radius=2)
        draw_box(painter, _rect(*_HULL), "die", radius=6)
        draw_box(painter, _rect(x + 6, y + 6, 30, height - 12), border="faint", radius=2)
        draw_box(painter, _rect(x + 50, y + 5, 7, height - 10), "on_die", radius=3)
        for lamp_y in (y + 5, y + height - 11):
            draw_box(painter, _rect(x + width - 4, lamp_y, 5, 6), "primary", radius=2)
