"""A small drawing of how a model may move."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ashroad.engine.game import Diagram
from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.paint import RIGHT, draw_text, text_width

_SIDE = 28
# The way each arrow points, in degrees clockwise from ahead, and the words for it.
_DIRECTIONS = {
    "ahead": ((0,), "ahead"),
    "either": ((0, 180), "ahead or back"),
    "sideways": ((90, 270), "sideways"),
    "any": ((0, 90, 180, 270), "in any direction"),
}


def diagram_words(diagram: Diagram) -> str:
    turning = f", pivoting up to {diagram.pivot}°" if diagram.pivot else ""
    if diagram.pivot >= 360:
        turning = ", pivoting freely"
    return f"{diagram.distance} {_DIRECTIONS[diagram.direction][1]}{turning}"


def diagram_width(diagram: Diagram) -> int:
    return px(_SIDE + 2) + text_width(diagram.distance, "badge")


def draw_diagram(painter: QPainter, rect: QRect, diagram: Diagram) -> None:
    """The distance, and the model with an arrow for each way it may go over a fan of its pivot."""
    side = min(px(_SIDE), rect.height())
    draw_text(painter, rect.adjusted(0, 0, -side - px(2), 0), diagram.distance, "badge", "accent", RIGHT)
    arrows = _DIRECTIONS[diagram.direction][0]
    # A move that only goes ahead is drawn from lower down, which leaves room for a longer arrow.
    drop = 6 if arrows == (0,) and diagram.pivot <= 90 else 0
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(rect.right() + 1 - side / 2, rect.top() + rect.height() / 2)
    painter.scale(side / _SIDE, side / _SIDE)
    painter.translate(0, drop)
    painter.setPen(Qt.PenStyle.NoPen)
    if spread := min(diagram.pivot, 180):
        painter.setBrush(colour("warning_fill"))
        painter.drawPie(QRectF(-14, -14, 28, 28), (90 - spread) * 16, 2 * spread * 16)
    painter.setBrush(colour("muted"))
    painter.drawRoundedRect(QRectF(-3, -4, 6, 8), 1.5, 1.5)
    painter.setPen(QPen(colour("accent"), 1.4, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    tip, turned = -12.5 - drop, 0
    for angle in arrows:
        painter.rotate(angle - turned)
        turned = angle
        painter.drawLine(QPointF(0, -6), QPointF(0, tip))
        painter.drawPolyline([QPointF(-3, tip + 3), QPointF(0, tip), QPointF(3, tip + 3)])
    painter.restore()
