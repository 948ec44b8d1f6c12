"""Rows of text with tick boxes and buttons at their ends, painted as one widget."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion, QResizeEvent

from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.grid import ARROWS, neighbour
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.paint import CENTRE, WRAP, draw_box, draw_rule, draw_text, text_width, wrapped_height
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.scrolled import Scrolled
from ashroad.ui.widgets.toast import refusals


class Cell(NamedTuple):
    """With no action it is only read. `name` says what it is to someone who cannot see its row."""

    look: Literal["tick", "button", "icon", "figure", "head"]
    text: str = ""  # an icon's is its name
    action: Callable[[], object] | None = None
    name: str = ""
    on: bool = False
    tone: str = "accent"
    width: int = 0
    tip: str = ""


class Entry(NamedTuple):
    text: str
    detail: str = ""
    cells: tuple[Cell, ...] = ()
    role: Role = "label"
    tone: str = "plain"
    icon: str = ""
    icon_tone: str = "muted"
    indent: bool = False
    rule: bool = True


def _width(cell: Cell) -> int:
    if cell.width or cell.look == "icon":
        return px(cell.width or 32)
    return text_width(cell.text, "strong" if cell.look == "figure" else "label") + px(
        30 if cell.look == "button" else 12
    )


def _text_area(entry: Entry, width: int) -> tuple[int, int]:
    left = px(24) if entry.icon or entry.indent else px(2)
    return left, max(px(60), width - left - sum(map(_width, entry.cells)) - px(6))


def _text_heights(entry: Entry, width: int) -> tuple[int, int]:
    room = _text_area(entry, width)[1]
    return wrapped_height(entry.text, room, entry.role), wrapped_height(entry.detail, room, "small")


def _height(entry: Entry, width: int) -> int:
    looks = {cell.look for cell in entry.cells}
    least = 42 if "button" in looks else 34 if looks - {"figure"} else 0
    spacious = entry.role == "strong" or (entry.rule and not looks & {"tick", "head"})
    return max(px(least), sum(_text_heights(entry, width)) + px(8)) + px(8) * spacious


class Board(Scrolled):
    """The arrows move among the cells that do something, and Space or Enter presses one."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._entries: Sequence[Entry] = ()
        self._tops = [0]
        self._cursor = ""
        self._dirty = QRegion()
        self.pressed_at = QPoint()  # below the cell that was last pressed
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def set_entries(self, entries: Sequence[Entry]) -> None:
        """One tick changes a row or two, and the rest need not be painted again."""
        before = self._looks()
        self._entries = entries
        self._measure()
        self._fit_bar()
        self.setAccessibleDescription(self._cursor)
        for top, height, *_ in before ^ self._looks():
            self.update(0, top, self.width(), height)

    def _on_view(self) -> range:
        first, last = (bisect_right(self._tops, y + self.bar.value()) for y in (0, self.height()))
        return range(max(0, first - 1), min(len(self._entries), last))

    def _focused(self) -> str | None:
        cells = (cell for entry in self._entries for cell in entry.cells) if self.hasFocus() else ()
        names = [cell.name for cell in cells if cell.action]
        return self._cursor if self._cursor in names else next(iter(names), None)

    def _looks(self) -> set[tuple[int, int, Entry, object]]:
        """Each row on view: its top, its height and all that decides how it is painted."""
        looks: set[tuple[int, int, Entry, object]] = set()
        focused = self._focused()
        for n in self._on_view():
            entry, rect = self._entries[n], self._rect(n)
            cells = tuple(
                (c.look, c.text, c.on, c.tone, c.width, bool(c.action), c.name == focused)
                for c in entry.cells
            )
            looks.add((rect.top(), rect.height(), entry._replace(cells=()), cells))
        return looks

    def room(self) -> int:
        # Always the same, so that no box moves under a finger when the bar appears.
        return self.width() - px(14)

    def _measure(self) -> None:
        self._tops = [0, *accumulate(_height(entry, self.room()) for entry in self._entries)]

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()
        super().resizeEvent(event)

    def scroll_range(self) -> tuple[int, int, int]:
        return self._tops[-1] - self.height(), self.height(), px(34)

    def _rect(self, n: int) -> QRect:
        return QRect(0, self._tops[n] - self.bar.value(), self.room(), self._tops[n + 1] - self._tops[n])

    def _cells(self, n: int) -> Iterator[tuple[Cell, QRect]]:
        rect, cells = self._rect(n), self._entries[n].cells
        x = rect.width() - sum(map(_width, cells))
        for cell in cells:
            yield cell, QRect(x, rect.top(), _width(cell), rect.height())
            x += _width(cell)

    def _live(self) -> list[tuple[Cell, QRect]]:
        return [pair for n in range(len(self._entries)) for pair in self._cells(n) if pair[0].action]

    def spots(self) -> list[Spot]:
        found = []
        for n, entry in enumerate(self._entries):
            for cell, rect in self._cells(n):
                state = "ticked" * cell.on if cell.look in ("tick", "button", "icon") else cell.text
                found.append(Spot(rect, cell.name or cell.text, cell.tip, state if cell.name else ""))
            found.append(Spot(self._rect(n), entry.text, detail=entry.detail))
        return found

    def _press(self, cell: Cell, rect: QRect) -> None:
        if self.hasFocus() and cell.name != self._focused():
            self.update()
        self._cursor, self.pressed_at = cell.name, self.mapToGlobal(rect.bottomLeft())
        if cell.action:
            with refusals(self):
                cell.action()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        n = bisect_right(self._tops, point.y() + self.bar.value()) - 1
        cells = self._cells(n) if 0 <= n < len(self._entries) else ()
        found = next((pair for pair in cells if pair[0].action and pair[1].contains(point)), None)
        if found and event.button() == Qt.MouseButton.LeftButton:
            self._press(*found)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, live = pressed_key(event), self._live()
        here = next((n for n, (cell, _) in enumerate(live) if cell.name == self._cursor), 0)
        if live and key in ("Space", "Return") and not event.isAutoRepeat():
            self._press(*live[here])
        elif live and key in ARROWS:
            there = neighbour([rect for _, rect in live], here, key)
            cell, rect = live[here if there is None else there]
            self._cursor = cell.name
            self.reveal(Spot(rect, ""))
            self.changed(f"{cell.name}{', ticked' * cell.on}")
        elif key in ("Up", "Down", "PgUp", "PgDown"):
            self.bar.keyPressEvent(event)
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._dirty = event.region()
        super().paintEvent(event)

    def paint(self, painter: QPainter) -> None:
        focused = self._focused()
        for n in self._on_view():
            if not self._dirty.intersects(self._rect(n)):
                continue
            _paint_entry(painter, self._entries[n], self._rect(n))
            for cell, rect in self._cells(n):
                _paint_cell(painter, cell, rect, focused=bool(cell.action) and cell.name == focused)


def _paint_entry(painter: QPainter, entry: Entry, rect: QRect) -> None:
    (left, room), (first, second) = _text_area(entry, rect.width()), _text_heights(entry, rect.width())
    top = rect.top() + (rect.height() - first - second) // 2
    if entry.icon:
        draw_icon(painter, QRect(0, top + px(1), px(17), px(17)), entry.icon, entry.icon_tone)
    draw_text(painter, QRect(left, top, room, first), entry.text, entry.role, entry.tone, WRAP)
    draw_text(painter, QRect(left, top + first, room, second), entry.detail, "small", "muted", WRAP)
    if entry.rule:
        draw_rule(painter, 0, rect.bottom(), rect.width())


def _centred(rect: QRect, width: int, height: int) -> QRect:
    centre = rect.center()
    return QRect(centre.x() - width // 2, centre.y() - height // 2, width, height)


def _paint_cell(painter: QPainter, cell: Cell, rect: QRect, *, focused: bool) -> None:
    box = _centred(rect, rect.width() - px(6), px(32 if cell.look == "button" else 28))
    if cell.look in ("tick", "button"):
        face = _centred(rect, px(21), px(21)) if cell.look == "tick" else box
        fill, border = (f"{cell.tone}_fill", cell.tone) if cell.on else ("control", "border")
        draw_box(painter, face, fill, border if cell.action else "line", 5 if cell.look == "tick" else 7)
    if cell.look == "tick" and cell.on:
        draw_icon(painter, _centred(rect, px(15), px(15)), "check", cell.tone)
    elif cell.look == "icon":
        draw_icon(painter, _centred(rect, px(16), px(16)), cell.text, "muted" if cell.action else "faint")
    elif cell.look == "button":
        draw_text(painter, box, cell.text, "label", cell.tone if cell.on else "plain", CENTRE)
    elif cell.look == "figure":
        draw_text(painter, rect, cell.text, "strong", cell.tone, CENTRE)
    elif cell.look == "head":
        draw_text(painter, rect, cell.text, "small", "muted", CENTRE | int(Qt.TextFlag.TextWordWrap))
    if focused:
        draw_box(painter, box, "", "accent", weight=2)
