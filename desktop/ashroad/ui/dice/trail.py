"""The steps so far, ending in the one in hand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QResizeEvent

from ashroad.engine.dice import Face
from ashroad.engine.run import Done
from ashroad.ui.dice.faces import draw_thrown
from ashroad.ui.theme import px
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.paint import WRAP, draw_box, draw_text, wrapped_height
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.scrolled import Scrolled


class _Step(NamedTuple):
    title: str
    text: str
    faces: Sequence[Face] = ()


def _step(done: Done) -> _Step:
    """A line that only repeats the numbers on the dice is left out."""
    repeats = bool(done.faces) and done.lines[0] == ", ".join(map(str, done.faces))
    return _Step(done.title, "\n".join(done.lines[repeats:]), done.faces)


class Trail(Scrolled):
    def __init__(self) -> None:
        super().__init__("So far")
        self._steps: list[_Step] = []

    def show_steps(self, done: Sequence[Done], now: str) -> None:
        self._steps = [*map(_step, done), _Step(now, "now")]
        self.changed(" ".join(self._steps[-2][:2]) if done else "")
        self.bar.setValue(self.bar.maximum())

    def _places(self) -> Iterator[tuple[_Step, QRect]]:
        # The bar's room is always kept, so that text does not wrap anew when it appears.
        width, y = self.width() - px(12), 0
        for step in self._steps:
            title = wrapped_height(step.title, width - px(38), "label")
            height = title + wrapped_height(step.text, width - px(38), "small") + px(45 if step.faces else 16)
            yield step, QRect(0, y, width, height)
            y += height + px(5)

    def scroll_range(self) -> tuple[int, int, int]:
        bottom = max((rect.bottom() + 1 for _, rect in self._places()), default=0)
        return bottom - self.height(), self.height(), px(20)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.bar.setValue(self.bar.maximum())

    def spots(self) -> list[Spot]:
        return [
            Spot(rect.translated(0, -self.bar.value()), s.title, detail=s.text) for s, rect in self._places()
        ]

    def paint(self, painter: QPainter) -> None:
        for step, rect in self._places():
            rect.translate(0, -self.bar.value())
            if rect.bottom() < 0 or rect.top() > self.height():
                continue
            now = step is self._steps[-1]
            draw_box(painter, rect, "accent_fill" if now else "card", "primary" if now else "line")
            mark = QRect(rect.left() + px(9), rect.top() + px(8), px(14), px(14))
            draw_icon(painter, mark, "dice" if now else "check", "accent" if now else "good")
            text = rect.adjusted(px(30), px(7), -px(8), 0)
            draw_text(painter, text, step.title, "label", "plain", WRAP)
            text.setTop(text.top() + wrapped_height(step.title, text.width(), "label") + px(2))
            if step.faces:
                for n, face in enumerate(step.faces[: text.width() // px(27)]):
                    draw_thrown(
                        painter, QRect(text.left() + n * px(27), text.top() + px(2), px(24), px(24)), face
                    )
                text.setTop(text.top() + px(29))
            draw_text(painter, text, step.text, "small", "muted", WRAP)
