"""Line icons, tinted as they are first drawn."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from ashroad.ui.theme import colour


def icon_path(name: str) -> Path:
    return Path(str(files("ashroad_data") / "icons" / f"{name}.svg"))


@cache
def has_icon(name: str) -> bool:
    return icon_path(name).is_file()


def draw_icon(painter: QPainter, rect: QRect, name: str, tone: str = "plain") -> None:
    side = round(rect.width() * painter.device().devicePixelRatioF())
    painter.drawPixmap(rect, _tinted(name, colour(tone).name(), side))


@cache
def _tinted(name: str, tint: str, side: int) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(icon_path(name).read_bytes().replace(b"currentColor", tint.encode())).render(painter)
    return pixmap
