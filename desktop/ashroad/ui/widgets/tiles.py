"""A grid of tiles to press: a model's actions, a vehicle's slots, the games to choose from."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.grid import ARROWS, neighbour
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.keys import TakesKeys, key_cap, key_name, pressed_key
from ashroad.ui.widgets.paint import (
    RIGHT,
    WRAP,
    draw_box,
    draw_key,
    draw_text,
    key_width,
    text_width,
    wrapped_height,
)
from ashroad.ui.widgets.painted import Painted, Spot


class Tile(NamedTuple):
    """`tag` is a quiet word after the title, `right` a figure in the corner, and `text` wraps beneath."""

    id: str
    title: str
    text: str = ""
    key: str = ""
    tag: str = ""
    right: str = ""
    icon: str = ""
    chosen: bool = False
    dimmed: bool = False
    tip: str = ""


class TileGrid(Painted, TakesKeys):
    """As many columns as fit, each at least `least_width` wide. A click or a tile's key emits `pressed`."""

    pressed = Signal(str)

    def __init__(self, name: str, least_width: int = 200) -> None:
        super().__init__(name)
        self._least = least_width
        self._tiles: tuple[Tile, ...] = ()
        self._pointed = -1
        self._focused = 0
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_tiles(self, tiles: Sequence[Tile]) -> None:
        if tuple(tiles) != self._tiles:
            self._tiles = tuple(tiles)
            self._focused = max(0, min(self._focused, len(tiles) - 1))
            self.changed(", ".join(f"{tile.title} {tile.key}" for tile in tiles))

    def _columns(self, width: int) -> int:
        return max(1, (width + px(8)) // px(self._least + 8))

    def _rects(self, width: int) -> list[QRect]:
        columns, gap = self._columns(width), px(8)
        each = (width + gap) // columns - gap
        rects: list[QRect] = []
        y = 0
        for start in range(0, len(self._tiles), columns):
            tiles = self._tiles[start : start + columns]
            text = max(wrapped_height(tile.text, each - px(20), "small") for tile in tiles)
            height = px(40) + text
            rects += [QRect(n * (each + gap), y, each, height) for n in range(len(tiles))]
            y += height + gap
        return rects

    def height_at(self, width: int) -> int:
        return self._rects(width)[-1].bottom() + 1 if self._tiles else 0

    def spots(self) -> list[Spot]:
        return [
            Spot(rect, tile.title, tile.tip, " · ".join(filter(None, (tile.tag, tile.right, tile.text))))
            for tile, rect in zip(self._tiles, self._rects(self.width()), strict=True)
        ]

    def take_key(self, key: str) -> bool:
        for tile in self._tiles:
            if tile.key and key_name(tile.key) == key:
                self.pressed.emit(tile.id)
                return True
        return False

    def _at(self, event: QMouseEvent) -> int:
        point = event.position().toPoint()
        return next((n for n, rect in enumerate(self._rects(self.width())) if rect.contains(point)), -1)

    def _point_at(self, n: int) -> None:
        if n != self._pointed:
            self._pointed = n
            self.setCursor(Qt.CursorShape.ArrowCursor if n < 0 else Qt.CursorShape.PointingHandCursor)
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(self._at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(-1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (n := self._at(event)) >= 0:
            self.pressed.emit(self._tiles[n].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, rects = pressed_key(event), self._rects(self.width())
        if rects and key in ARROWS and (there := neighbour(rects, self._focused, key)) is not None:
            self._focused = there
            self.scroll_to(rects[there])
            self.changed(self._tiles[self._focused].title)
        elif self._tiles and key in ("Return", "Space"):
            self.pressed.emit(self._tiles[self._focused].id)
        else:
            event.ignore()

    def paint(self, painter: QPainter) -> None:
        on_view = self.visibleRegion().boundingRect()
        for n, (tile, rect) in enumerate(zip(self._tiles, self._rects(self.width()), strict=True)):
            if not rect.intersects(on_view):
                continue
            focused = self.hasFocus() and n == self._focused
            fill = "hover" if n == self._pointed else "window" if tile.dimmed else "control"
            border = "accent" if focused or tile.chosen else "line" if tile.dimmed else "border"
            draw_box(painter, rect, "accent_fill" if tile.chosen else fill, border, weight=1 + focused)
            _paint_face(painter, rect, tile)


def _paint_face(painter: QPainter, rect: QRect, tile: Tile) -> None:
    line = QRect(rect.left() + px(10), rect.top() + px(8 if tile.text else 9), rect.width() - px(20), px(22))
    if tile.key:
        draw_key(painter, line.left(), line.center().y() + 1, key_cap(tile.key))
        line.setLeft(line.left() + key_width(key_cap(tile.key)) + px(7))
    if tile.icon:
        draw_icon(painter, QRect(line.left(), line.top() + px(2), px(18), px(18)), tile.icon, "accent")
        line.setLeft(line.left() + px(24))
    # In a wide font, lighter type keeps the tag whole.
    wanted = text_width(tile.title + tile.right, "strong") + text_width(tile.tag, "small") + px(8)
    role: Role = "label" if tile.tag and wanted > line.width() else "strong"
    draw_text(painter, line, tile.right, role, "accent", RIGHT)
    line.setRight(line.right() - text_width(tile.right, role))
    draw_text(painter, line, tile.title, role, "muted" if tile.dimmed else "plain")
    line.setLeft(line.left() + text_width(tile.title, role) + px(6))
    draw_text(painter, line.translated(0, 1), tile.tag, "small", "muted")
    draw_text(painter, rect.adjusted(px(10), px(32), -px(10), 0), tile.text, "small", "muted", WRAP)
