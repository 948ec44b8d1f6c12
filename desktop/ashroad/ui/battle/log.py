"""The log of a battle, newest entry first. What came of the dice stands out from the dice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from ashroad.services.battle.history import LogEntry
from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.paint import WRAP, draw_rule, draw_text, wrapped_height
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.scrolled import Scrolled

_EMPTY = "What happens is written here, with the dice."


class _Row(NamedTuple):
    text: str
    role: Role
    tone: str
    heads: bool = False


def _rows(entry: LogEntry) -> list[_Row]:
    return [
        _Row(entry.title, "strong", "plain", True),
        *[_Row("Corrected", "label", "warning")] * entry.corrected,
        *(_Row(line, "small", "muted" if n in entry.dice else "plain") for n, line in enumerate(entry.lines)),
    ]


class BattleLog(Scrolled):
    """It scrolls line by line, so only the lines on view are measured, however long an entry is."""

    def __init__(self) -> None:
        super().__init__("Log")
        self._log: list[LogEntry] = []
        self._rows: list[_Row] = []  # the top one last
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_log(self, log: Sequence[LogEntry]) -> None:
        kept = min(len(log), len(self._log))
        while kept and log[kept - 1] is not self._log[kept - 1]:
            kept -= 1
        while len(self._log) > kept:
            del self._rows[-len(_rows(self._log.pop())) :]
        for entry in log[kept:]:
            self._log.append(entry)
            self._rows += reversed(_rows(entry))
        self.bar.setValue(0)
        self.changed(". ".join([log[-1].title, *log[-1].lines]) if log else _EMPTY)

    def _height_of(self, row: _Row) -> int:
        # The bar's room is always kept, so that text does not wrap anew when it appears.
        return wrapped_height(row.text, self.width() - px(12), row.role) + px(18 if row.heads else 4)

    def scroll_range(self) -> tuple[int, int, int]:
        shown, room = 0, self.height()
        while shown < len(self._rows) and (room := room - self._height_of(self._rows[shown])) >= 0:
            shown += 1
        return len(self._rows) - max(1, shown), max(1, shown), 1

    def _placed(self) -> Iterator[tuple[_Row, QRect]]:
        y = -px(9) * (not self.bar.value())
        for n in range(len(self._rows) - 1 - self.bar.value(), -1, -1):
            height = self._height_of(self._rows[n])
            yield self._rows[n], QRect(0, y, self.width() - px(12), height)
            y += height

    def spots(self) -> list[Spot]:
        return [Spot(rect, row.text) for row, rect in self._placed()] or [Spot(self.rect(), _EMPTY)]

    def reveal(self, spot: Spot) -> QRect:
        return spot.rect

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.bar.keyPressEvent(event)

    def paint(self, painter: QPainter) -> None:
        if not self._rows:
            draw_text(painter, self.rect().adjusted(0, px(6), 0, 0), _EMPTY, "small", "muted", WRAP)
        for row, rect in self._placed():
            if rect.top() > self.height():
                break
            if row.heads:
                draw_rule(painter, 0, rect.top() + px(5), rect.width())
                rect.setTop(rect.top() + px(14))
            draw_text(painter, rect, row.text, row.role, row.tone, WRAP)
