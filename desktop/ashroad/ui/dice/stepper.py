"""A whole number, set by finger, arrows or digits. Other keys pass by, which a spin box would not allow."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter

from ashroad.ui.theme import px
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text
from ashroad.ui.widgets.painted import Painted, Spot

_LONGEST = 7


class Stepper(Painted):
    """A typed number is passed on even when out of range, so that the form can say what is wrong with it."""

    edited = Signal(int)

    def __init__(self) -> None:
        super().__init__("")
        self._value = self._lowest = self._highest = 0
        self._typed = ""
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def start_afresh(self) -> None:
        self._typed = ""

    def show_number(self, value: int, lowest: int, highest: int) -> None:
        self._value, self._lowest, self._highest = value, lowest, highest
        self.changed(str(value))

    def height_at(self, width: int) -> int:
        return px(36)

    def spots(self) -> list[Spot]:
        return [
            Spot(QRect(0, 0, px(40), px(36)), "Less"),
            Spot(QRect(px(46), 0, px(76), px(36)), str(self._value), f"{self._lowest} to {self._highest}"),
            Spot(QRect(px(128), 0, px(40), px(36)), "One more"),
        ]

    def _step(self, by: int) -> None:
        self._typed = ""
        self.edited.emit(max(self._lowest, min(self._highest, self._value + by)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        less, _, more = (spot.rect.contains(event.position().toPoint()) for spot in self.spots())
        self._step(more - less)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._typed = ""
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = pressed_key(event)
        if key in ("Left", "Right", "+"):
            self._step(-1 if key == "Left" else 1)
            return
        if key == "-" and self._lowest < 0:
            self._typed = "-"
        elif len(key) == 1 and "0" <= key <= "9":
            self._typed = (self._typed + key)[:_LONGEST]
        elif key == "Backspace" and self._typed:
            self._typed = self._typed[:-1]
        else:
            event.ignore()
            return
        self.edited.emit(int(self._typed) if self._typed.strip("-") else max(0, self._lowest))

    def paint(self, painter: QPainter) -> None:
        less, figure, more = (spot.rect for spot in self.spots())
        for rect, icon, live in (
            (less, "minus", self._value > self._lowest),
            (more, "plus", self._value < self._highest),
        ):
            draw_box(painter, rect, "control" if live else "", "border" if live else "line")
            draw_icon(
                painter, rect.adjusted(px(12), px(10), -px(12), -px(10)), icon, "plain" if live else "faint"
            )
        draw_box(painter, figure, "card", "accent" if self.hasFocus() else "line", weight=1 + self.hasFocus())
        text = "−" if self._typed == "-" else str(self._value).replace("-", "−")
        draw_text(painter, figure, text, "figure", "plain", CENTRE)
