"""The strip on the left that leads to each screen."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeySequence, QMouseEvent, QPainter

from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text
from ashroad.ui.widgets.painted import Painted, Spot


class Rail(Painted):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__("Screens", fills=True)
        self._stops: Sequence[tuple[str, str, str]] = ()
        self._current = ""
        self.setFixedWidth(px(84))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def set_stops(self, stops: Sequence[tuple[str, str, str]]) -> None:
        """Each stop is (name, label, icon)."""
        self._stops = stops
        self.update()

    def select(self, name: str) -> None:
        self._current = name
        self.changed(name)

    def spots(self) -> list[Spot]:
        native = QKeySequence.SequenceFormat.NativeText
        return [
            Spot(
                QRect(0, px(6) + n * px(66), self.width(), px(66)),
                label,
                f"{label}  {QKeySequence(f'Ctrl+{n + 1}').toString(native)}",
            )
            for n, (_, label, _) in enumerate(self._stops)
        ]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for (name, _, _), spot in zip(self._stops, self.spots(), strict=True):
            if spot.rect.contains(event.position().toPoint()):
                self.chosen.emit(name)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), colour("rail"))
        for (name, label, icon), spot in zip(self._stops, self.spots(), strict=True):
            rect, current = spot.rect, name == self._current
            tone = "accent" if current else "muted"
            if current:
                draw_box(painter, rect.adjusted(px(5), px(2), -px(5), -px(2)), "accent_fill", radius=10)
                painter.fillRect(0, rect.top() + px(16), px(3), rect.height() - px(32), colour("primary"))
            draw_icon(
                painter, QRect(rect.center().x() - px(11), rect.top() + px(11), px(24), px(24)), icon, tone
            )
            draw_text(painter, rect.adjusted(0, px(38), 0, -px(9)), label, "small", tone, CENTRE)
