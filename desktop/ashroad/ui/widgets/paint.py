"""The strokes that painted widgets share."""

from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen

from ashroad.ui.theme import Role, colour, font, line_height, metrics, px

_Align = Qt.AlignmentFlag
LEFT = int(_Align.AlignLeft | _Align.AlignVCenter)
RIGHT = int(_Align.AlignRight | _Align.AlignVCenter)
CENTRE = int(_Align.AlignCenter)
WRAP = int(_Align.AlignLeft | _Align.AlignTop) | int(Qt.TextFlag.TextWordWrap)
_ONE_LINE = int(Qt.TextFlag.TextSingleLine)


def text_width(text: str, role: Role = "body") -> int:
    return _text_width(text, role, px(100))


# `_scale` is part of each key, so that a change of font size measures again.
@lru_cache(maxsize=4096)
def _text_width(text: str, role: Role, _scale: int) -> int:
    return metrics(role).horizontalAdvance(text) + 1 if text else 0


def wrapped_height(text: str, width: int, role: Role = "body") -> int:
    return _wrapped_height(text, width, role, px(100))


@lru_cache(maxsize=2048)
def _wrapped_height(text: str, width: int, role: Role, _scale: int) -> int:
    return metrics(role).boundingRect(QRect(0, 0, max(width, 1), 100_000), WRAP, text).height() if text else 0


def draw_text(
    painter: QPainter, rect: QRect, text: str, role: Role = "body", tone: str = "plain", align: int = LEFT
) -> None:
    """Draw plain text. Unless it wraps, what does not fit ends in an ellipsis."""
    if not text:
        return
    if not align & int(Qt.TextFlag.TextWordWrap):
        align |= _ONE_LINE
        if text_width(text, role) > rect.width():
            text = metrics(role).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font(role))
    painter.setPen(colour(tone))
    painter.drawText(rect, align, text)


def draw_box(
    painter: QPainter, rect: QRect, fill: str = "", border: str = "", radius: int = 7, weight: float = 1
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(colour(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(colour(border), weight) if border else Qt.PenStyle.NoPen)
    inset = weight / 2 if border else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), px(radius), px(radius))


def draw_rule(painter: QPainter, x: int, y: int, width: int) -> None:
    painter.fillRect(x, y, width, 1, colour("line"))


def badge_width(text: str) -> int:
    return text_width(text, "badge") + px(14)


def draw_badge(painter: QPainter, x: int, middle: int, text: str, tone: str) -> None:
    rect = QRect(x, middle - px(9), badge_width(text), px(18))
    draw_box(painter, rect, f"{tone}_fill", radius=4)
    draw_text(painter, rect, text, "badge", tone, CENTRE)


def key_width(key: str) -> int:
    return max(px(20), text_width(key, "badge") + px(10))


def draw_key(painter: QPainter, x: int, middle: int, key: str, tone: str = "muted") -> None:
    """A key cap, which tells the player what to press."""
    height = line_height("badge") + px(5)
    rect = QRect(x, middle - height // 2, key_width(key), height)
    draw_box(painter, rect, border="border" if tone == "muted" else tone, radius=4)
    draw_text(painter, rect, key, "badge", tone, CENTRE)
