"""The options of a question, to pick one or to tick several."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QSizePolicy

from ashroad.ui.theme import px
from ashroad.ui.widgets.grid import ARROWS, flow, neighbour
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.paint import CENTRE, LEFT, RIGHT, draw_box, draw_text, text_width
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.scrolled import Scrolled

_MANY = 9
_NOTE_WIDTH = 40


class Chip(NamedTuple):
    label: str
    hint: str = ""
    tip: str = ""


def chip_width(chip: Chip, *, ticks: bool) -> int:
    text = max(text_width(chip.label, "strong"), min(px(300), text_width(chip.hint, "small")))
    return text + px(44 if ticks else 22)


class Chips(Scrolled):
    """`tapped` is a click or a tick, and `moved` a pick by the arrows. The owner answers with `mark`."""

    tapped = Signal(int)
    moved = Signal(int)

    def __init__(self) -> None:
        super().__init__("")
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.chips: Sequence[Chip] = ()
        self.marked: Collection[int] = ()
        self._notes: Mapping[int, str] = {}
        self._ticks = False
        self._tallest = 0
        self._cursor = 0
        self._sought: str | None = None
        self._laid: dict[int, list[QRect]] = {}
        self._widths: list[int] = []

    def offer(self, chips: Sequence[Chip], *, ticks: bool, tallest: int) -> None:
        """Past a height of `tallest`, the chips scroll."""
        if (chips, ticks, tallest) != (self.chips, self._ticks, self._tallest):
            self.chips, self._ticks, self._tallest = chips, ticks, tallest
            self._laid, self._widths = {}, []
            self._cursor = min(self._cursor, len(chips) - 1)
            self.updateGeometry()

    def annotate(self, notes: Mapping[int, str]) -> None:
        """A figure at the right of these chips. An empty one keeps its room, so that nothing moves later."""
        if notes.keys() != self._notes.keys():
            self._laid, self._widths = {}, []
            self.updateGeometry()
        self._notes = notes
        self.update()

    def start_afresh(self) -> None:
        self.annotate({})
        self._cursor, self._sought = 0, None
        self.bar.setValue(0)

    def mark(self, marked: Collection[int]) -> None:
        self.marked = marked
        if not self._ticks:
            self._cursor = next(iter(marked))
        self.changed(", ".join(self.chips[n].label for n in marked))

    def lay_out(self, width: int) -> list[QRect]:
        self._widths = widths = self._widths or [self._width(n, chip) for n, chip in enumerate(self.chips)]
        height, gap = px(46 if any(chip.hint for chip in self.chips) else 36), px(6)
        if len(widths) >= _MANY or height > px(36):
            # Long lists read best in columns, and leave room for their scroll bar.
            width -= px(12) * (len(widths) >= _MANY)
            typical = sorted(widths)[len(widths) * 3 // 4]
            typical = max(each for each in widths if each <= typical * 1.25)
            columns = max(1, (width + gap) // (max(typical, px(96)) + gap))
            step = (width + gap) // columns
            # A long name takes two columns, or more.
            widths = [min(columns, -(-(each + gap) // step)) * step - gap for each in widths]
        return flow([QSize(max(px(44), each), height) for each in widths], QRect(0, 0, width, 0), gap)

    def _width(self, n: int, chip: Chip) -> int:
        noted = (
            chip_width(chip._replace(hint=""), ticks=self._ticks) + px(_NOTE_WIDTH) if n in self._notes else 0
        )
        return max(chip_width(chip, ticks=self._ticks), noted)

    def _rects(self, width: int) -> list[QRect]:
        if width not in self._laid:
            self._laid[width] = self.lay_out(width) if self.chips else []
        return self._laid[width]

    def _full_height(self, width: int) -> int:
        return self._rects(width)[-1].bottom() + 1 if self.chips else 0

    def height_at(self, width: int) -> int:
        full = self._full_height(width)
        return min(full, self._tallest) if len(self.chips) >= _MANY else full

    def heightForWidth(self, width: int) -> int:
        # Layouts also ask at the hinted width, which no row ever has.
        return px(36) if width <= px(120) else self.height_at(width)

    def sizeHint(self) -> QSize:
        # The true height follows from the width. One from the last form's width would bring a scroll bar.
        return QSize(px(120), px(36))

    def scroll_range(self) -> tuple[int, int, int]:
        shown = max(self.height(), self.height_at(self.width()))
        return self._full_height(self.width()) - shown, shown, px(20)

    def spots(self) -> list[Spot]:
        return [
            Spot(
                rect.translated(0, -self.bar.value()),
                chip.label,
                f"{chip.label}\n{chip.hint or chip.tip}".strip(),
                " · ".join(filter(None, (self._notes.get(n), chip.hint or chip.tip))),
            )
            for n, (chip, rect) in enumerate(zip(self.chips, self._rects(self.width()), strict=True))
        ]

    def show_cursor(self) -> None:
        if self.chips:
            self.scroll_to(self.reveal(self.spots()[self._cursor]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        tapped = next((n for n, spot in enumerate(self.spots()) if spot.rect.contains(point)), None)
        if tapped is not None and event.button() == Qt.MouseButton.LeftButton:
            self._cursor, self._sought = tapped, None
            self.tapped.emit(tapped)

    def onward(self, arrow: str) -> int | None:
        return neighbour(self._rects(self.width()), self._cursor, arrow)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = pressed_key(event)
        if self._seek(key, event.text()):
            self.update()
        elif key in ARROWS and (there := self.onward(key)) is not None:
            self._move(there)
        elif key in ("Home", "End"):
            self._move(0 if key == "Home" else len(self.chips) - 1)
        elif key == "Space" and self._ticks:
            self.tapped.emit(self._cursor)
        else:
            event.ignore()

    def _seek(self, key: str, typed: str) -> bool:
        """Follow a name typed after "/". False for a key that is no part of that."""
        if self._sought is None:
            self._sought = "" if key == "/" else None
            return key == "/"
        if key == "Backspace":
            self._sought = self._sought[:-1]
        elif typed and typed.isprintable() and not (key == "Space" and self._ticks):
            self._sought += typed.casefold()
        else:
            self._sought = None
            self.update()
            return key == "Esc"
        places = [(chip.label.casefold().find(self._sought), n) for n, chip in enumerate(self.chips)]
        if self._sought and (found := [place for place in places if place[0] >= 0]):
            self._move(min(found)[1])
        return True

    def _move(self, there: int) -> None:
        self._cursor = there
        self.show_cursor()
        self.changed(self.chips[there].label)
        if not self._ticks:
            self.moved.emit(there)

    def paint(self, painter: QPainter) -> None:
        top = self.bar.value()
        for n, rect in enumerate(self._rects(self.width())):
            if rect.bottom() >= top and rect.top() < top + self.height():
                self.paint_chip(painter, rect.translated(0, -top), n)
        if self._sought is not None:
            text = f"Find: {self._sought}"
            box = QRect(0, self.height() - px(24), text_width(text, "label") + px(20), px(24))
            box.moveRight(self.room() - 1)
            draw_box(painter, box, "die")
            draw_text(painter, box, text, "label", "on_die", CENTRE)

    def paint_chip(self, painter: QPainter, rect: QRect, n: int) -> None:
        chip, marked, focused = self.chips[n], n in self.marked, self.hasFocus() and n == self._cursor
        border = "accent" if focused else "primary" if marked else "border"
        draw_box(painter, rect, "accent_fill" if marked else "control", border, weight=2 if focused else 1)
        text = rect.adjusted(px(12), 0, -px(12), 0)
        if self._ticks:
            box = QRect(rect.left() + px(10), rect.center().y() - px(7), px(16), px(16))
            draw_box(painter, box, "primary" if marked else "", "" if marked else "faint", radius=4)
            if marked:
                draw_icon(painter, box, "field-tick")
            text.setLeft(box.right() + px(8))
        if chip.hint:
            draw_text(painter, text.adjusted(0, px(23), px(4), -px(5)), chip.hint, "small", "muted")
            text.adjust(0, px(5), 0, -px(21))
        if n in self._notes:
            draw_text(painter, text.adjusted(0, 0, px(4), 0), self._notes[n], "strong", "info", RIGHT)
            text.adjust(0, 0, -px(_NOTE_WIDTH), 0)
        picked = marked and not self._ticks
        align = LEFT if self._ticks or rect.height() > px(36) or len(self.chips) >= _MANY else CENTRE
        spare = px(8) if align == CENTRE else 0
        draw_text(
            painter,
            text.adjusted(-spare, 0, px(8), 0),
            chip.label,
            "strong" if picked else "label",
            "accent" if picked else "plain",
            align,
        )
