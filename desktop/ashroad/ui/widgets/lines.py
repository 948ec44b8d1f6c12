"""Lists to read: name and value lines, and a log."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.paint import RIGHT, WRAP, draw_rule, draw_text, text_width, wrapped_height
from ashroad.ui.widgets.painted import Painted, Spot
from ashroad.ui.widgets.scrolled import Scrolled


class Line(NamedTuple):
    """A name with its value on the right, and any `detail` in small print beneath. `tone` colours the value,
    or the name if there is no value."""

    name: str
    value: str = ""
    detail: str = ""
    tone: str = "plain"
    strong: bool = False
    tip: str = ""


def _name_room(line: Line, width: int) -> int:
    return width - min(text_width(line.value, "strong") + px(8) * bool(line.value), width * 3 // 5)


def _role(line: Line) -> Role:
    return "strong" if line.strong else "label"


def _height(line: Line, width: int) -> int:
    name = wrapped_height(line.name, _name_room(line, width), _role(line))
    return name + wrapped_height(line.detail, width, "small") + px(15 if line.detail else 13)


def _place(lines: Sequence[Line], width: int, first: int = 0) -> Iterator[tuple[Line, QRect]]:
    y = 0
    for n in range(first, len(lines)):
        height = _height(lines[n], width)
        yield lines[n], QRect(0, y, width, height)
        y += height


def _spot(line: Line, rect: QRect) -> Spot:
    return Spot(rect, line.name, line.tip, " ".join(filter(None, (line.value, line.detail))))


def _paint(painter: QPainter, line: Line, rect: QRect) -> None:
    role, room = _role(line), _name_room(line, rect.width())
    name = QRect(0, rect.top() + px(6), room, wrapped_height(line.name, room, role))
    draw_text(painter, name, line.name, role, "plain" if line.value else line.tone, WRAP)
    draw_text(
        painter, QRect(room, name.top(), rect.width() - room, px(17)), line.value, role, line.tone, RIGHT
    )
    draw_text(painter, rect.adjusted(0, name.height() + px(8), 0, 0), line.detail, "small", "muted", WRAP)
    draw_rule(painter, 0, rect.bottom(), rect.width())


class Lines(Painted):
    """A few lines that take the height they need."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._lines: tuple[Line, ...] = ()

    def set_lines(self, lines: Sequence[Line]) -> None:
        if tuple(lines) != self._lines:
            self._lines = tuple(lines)
            self.changed("; ".join(f"{line.name} {line.value}" for line in lines))

    def height_at(self, width: int) -> int:
        return sum(_height(line, width) for line in self._lines)

    def spots(self) -> list[Spot]:
        return [_spot(*placed) for placed in _place(self._lines, self.width())]

    def paint(self, painter: QPainter) -> None:
        for placed in _place(self._lines, self.width()):
            _paint(painter, *placed)


class LogList(Scrolled):
    """Any number of lines, newest first. It scrolls line by line, so only those on view are measured."""

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__(name)
        self._empty = empty
        self._lines: Sequence[Line] = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_lines(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.bar.setValue(0)
        self.changed(f"{lines[0].name} {lines[0].detail}" if lines else self._empty)

    def scroll_range(self) -> tuple[int, int, int]:
        first, room = len(self._lines), self.height()
        while first and (room := room - _height(self._lines[first - 1], self.width() - px(12))) >= 0:
            first -= 1
        return min(first, len(self._lines) - 1), max(1, len(self._lines) - first), 1

    def spots(self) -> list[Spot]:
        if not self._lines:
            return [Spot(self.rect(), self._empty)]
        return [_spot(*placed) for placed in _place(self._lines, self.room(), self.bar.value())]

    def reveal(self, spot: Spot) -> QRect:
        return spot.rect

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.bar.keyPressEvent(event)

    def paint(self, painter: QPainter) -> None:
        if not self._lines:
            draw_text(painter, self.rect().adjusted(0, px(6), 0, 0), self._empty, "small", "muted", WRAP)
        for line, rect in _place(self._lines, self.room(), self.bar.value()):
            if rect.top() > self.height():
                break
            _paint(painter, line, rect)
