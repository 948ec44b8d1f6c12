"""The strokes that painted widgets share."""

import re
from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QStaticText, QTextOption

from ashroad.ui.theme import Role, colour, font, line_height, metrics, px

_Align = Qt.AlignmentFlag
LEFT = int(_Align.AlignLeft | _Align.AlignVCenter)
RIGHT = int(_Align.AlignRight | _Align.AlignVCenter)
CENTRE = int(_Align.AlignCenter)
WRAP = int(_Align.AlignLeft | _Align.AlignTop) | int(Qt.TextFlag.TextWordWrap)
_WRAPS = int(Qt.TextFlag.TextWordWrap)
_LONG_WORD, _PIECE = re.compile(r"\S{22,}"), re.compile(r"\S{8}(?=\w)")


def _breakable(text: str) -> str:
    """A word that is wider than its column would run over what stands beside it."""
    return _LONG_WORD.sub(lambda word: _PIECE.sub("\\g<0>\u200b", word[0]), text)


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
    room = QRect(0, 0, max(width, 1), 100_000)
    return metrics(role).boundingRect(room, WRAP, _breakable(text)).height() if text else 0


# Shaping text costs several times more than drawing it, and most text is drawn again and again.
@lru_cache(maxsize=1024)
def _shaped(text: str, role: Role, wrap_at: int, _scale: int) -> QStaticText:
    shaped = QStaticText(_breakable(text).replace("\n", "\u2028") if wrap_at > 0 else text.replace("\n", " "))
    # A sentence is in English even when it starts with a name in a script that runs from the right.
    option = QTextOption()
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    shaped.setTextOption(option)
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    shaped.setTextWidth(wrap_at)
    return shaped


@lru_cache(maxsize=1024)
def _line(
    text: str, role: Role, width: int, height: int, align: int, scale: int
) -> tuple[QStaticText, QPoint]:
    """One line, shortened to fit, and where it starts in its rectangle."""
    if text_width(text, role) > width:
        text = metrics(role).elidedText(text, Qt.TextElideMode.ElideRight, width)
    across, down = width - text_width(text, role) + 1, height - line_height(role)
    x = across if align & _Align.AlignRight else across // 2 if align & _Align.AlignHCenter else 0
    y = down if align & _Align.AlignBottom else (down + 1) // 2 if align & _Align.AlignVCenter else 0
    return _shaped(text, role, -1, scale), QPoint(x, y)


def draw_text(
    painter: QPainter, rect: QRect, text: str, role: Role = "body", tone: str = "plain", align: int = LEFT
) -> None:
    """Draw plain text. Unless it wraps, what does not fit ends in an ellipsis."""
    if not text:
        return
    painter.setFont(font(role))
    painter.setPen(colour(tone))
    width, height = rect.width(), rect.height()
    if not align & _WRAPS:
        shaped, offset = _line(text, role, width, height, align, px(100))
        painter.drawStaticText(rect.topLeft() + offset, shaped)
    elif align == WRAP and wrapped_height(text, width, role) <= height:
        painter.drawStaticText(rect.topLeft(), _shaped(text, role, max(width, 1), px(100)))
    else:
        painter.drawText(rect, align | int(Qt.TextFlag.TextForceLeftToRight), text)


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
