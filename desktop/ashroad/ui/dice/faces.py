"""Drawn dice: pips for numbers, and a picture for each special face."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter

from ashroad.engine.dice import Face, face_text
from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.icons import draw_icon, has_icon
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text

_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


def draw_face(painter: QPainter, rect: QRect, face: Face, tone: str, *, pips: bool = True) -> None:
    """The marks alone, in a square. A face with no picture shows its initials."""
    if isinstance(face, int) and pips and face in _PIPS:
        side = rect.width()
        centre = QPointF(rect.left() + side / 2, rect.top() + side / 2)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(tone))
        for x, y in _PIPS[face]:
            painter.drawEllipse(centre + QPointF(x, y) * (side * 0.235), side * 0.085, side * 0.085)
        return
    text = face_text(face)
    if has_icon(icon := "face-" + text.lower().replace(" ", "-")):
        inset = rect.width() // 6
        draw_icon(painter, rect.adjusted(inset, inset, -inset, -inset), icon, tone)
    else:
        draw_text(painter, rect, text[:2], "figure" if rect.width() > px(36) else "strong", tone, CENTRE)


def draw_thrown(painter: QPainter, rect: QRect, face: Face, *, pips: bool = True) -> None:
    """A die as it lies on the table."""
    draw_box(painter, rect, "die", radius=6)
    draw_face(painter, rect, face, "on_die", pips=pips)
