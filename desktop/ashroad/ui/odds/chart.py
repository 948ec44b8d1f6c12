"""Weapons side by side: a bar of how each leaves the target, its chance to down it, and its cost."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ashroad.services.odds.endings import Ending, chance_down
from ashroad.services.odds.lineup import Entrant
from ashroad.services.odds.matchups import Result
from ashroad.ui.odds.words import figure
from ashroad.ui.theme import colour, px
from ashroad.ui.widgets.bars import percent
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.paint import CENTRE, RIGHT, draw_box, draw_text, text_width
from ashroad.ui.widgets.painted import Painted, Spot
from ashroad.ui.widgets.scrolled import Scrolled

_ROW, _GAP, _FIGURE = 50, 5, 58
WAITING = "Working it out…"


class Row(NamedTuple):
    """In place of a result stands the reason that there is none."""

    entrant: Entrant
    result: Result | str = WAITING


def _cost(entrant: Entrant) -> str:
    return "–" if entrant.cost is None else str(entrant.cost)


def _down(result: Result | str) -> str:
    return "" if isinstance(result, str) else figure(chance_down(result.target), result.margin)


def _columns(row: QRect) -> tuple[QRect, QRect, QRect, QRect]:
    """The name, the bar, the chance and the cost."""
    inside = row.adjusted(px(12), 0, -px(12), 0)
    name = QRect(inside.left(), row.top(), inside.width() * 36 // 100, row.height())
    cost = QRect(inside.right() - px(_FIGURE), row.top(), px(_FIGURE), row.height())
    down = cost.translated(-px(_FIGURE), 0)
    return name, QRect(name.topRight(), down.bottomLeft()).adjusted(px(10), 0, -px(4), 0), down, cost


class Comparison(Scrolled):
    selected = Signal()

    def __init__(self) -> None:
        super().__init__("Comparison")
        self.rows: Sequence[Row] = ()
        self.current = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def set_rows(self, rows: Sequence[Row]) -> None:
        self.rows, self.current = rows, max(0, min(self.current, len(rows) - 1))
        self.changed("; ".join(f"{row.entrant.name} {_down(row.result)}" for row in rows))

    def select(self, n: int) -> None:
        if 0 <= n < len(self.rows):
            self.current = n
            self.reveal(self.spots()[n])
            self.update()
            self.selected.emit()

    def scroll_range(self) -> tuple[int, int, int]:
        return len(self.rows) * px(_ROW + _GAP) - self.height(), self.height(), px(26)

    def _rect(self, n: int) -> QRect:
        return QRect(0, n * px(_ROW + _GAP) - self.bar.value(), self.room(), px(_ROW))

    def spots(self) -> list[Spot]:
        spots = []
        for n, (entrant, result) in enumerate(self.rows):
            said = result if isinstance(result, str) else f"{_down(result)} down"
            detail = said if entrant.cost is None else f"{said} · {entrant.cost} credits"
            spots.append(Spot(self._rect(n), entrant.name, f"{entrant.name}\n{entrant.about}", detail))
        return spots

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.select(int(event.position().y() + self.bar.value()) // px(_ROW + _GAP))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := pressed_key(event)) in ("Up", "Down"):
            self.select(self.current + (1 if key == "Down" else -1))
        else:
            event.ignore()

    def paint(self, painter: QPainter) -> None:
        if not self.rows:
            empty = "It has no weapon for this. Add one to compare."
            draw_text(painter, QRect(px(2), 0, self.room(), px(36)), empty, "body", "muted")
        for n, row in enumerate(self.rows):
            if (rect := self._rect(n)).intersects(self.rect()):
                self._paint_row(painter, rect, row, n == self.current)

    def _paint_row(self, painter: QPainter, rect: QRect, row: Row, current: bool) -> None:
        entrant, result = row
        weight = 2 if current and self.hasFocus() else 1
        draw_box(painter, rect, *(("accent_fill", "primary") if current else ("card", "line")), weight=weight)
        name, bar, down, cost = _columns(rect)
        draw_text(painter, name.adjusted(0, px(6), 0, -px(24)), entrant.name, "strong")
        draw_text(painter, name.adjusted(0, px(26), 0, -px(6)), entrant.about, "small", "muted")
        draw_text(painter, down, _down(result), "figure", align=RIGHT)
        draw_text(painter, cost, _cost(entrant), "body", "muted", RIGHT)
        if isinstance(result, str):
            draw_text(painter, bar, result, "label", "muted")
            return
        bar, share = bar.adjusted(0, px(14), 0, -px(14)), 0.0
        for ending, chance in result.target.items():
            left, share = round(bar.width() * share), share + float(chance)
            part = QRect(
                bar.left() + left, bar.top(), max(1, round(bar.width() * share) - left - 1), bar.height()
            )
            painter.fillRect(part, colour(ending.tone))
            if text_width(percent(chance), "badge") + px(4) < part.width():
                draw_text(
                    painter,
                    part,
                    percent(chance),
                    "badge",
                    "plain" if ending.tone == "border" else "card",
                    CENTRE,
                )


class Legend(Painted):
    """The endings in the order of the bars, and the heads of the two columns of figures."""

    def __init__(self) -> None:
        super().__init__("Legend")
        self._endings: list[Ending] = []

    def show_rows(self, rows: Sequence[Row]) -> None:
        endings = sorted({end for _, result in rows if not isinstance(result, str) for end in result.target})
        if endings != self._endings:
            self._endings = endings
            self.changed(", ".join(ending.label for ending in endings))

    def height_at(self, width: int) -> int:
        return px(20)

    def spots(self) -> list[Spot]:
        _, _, down, cost = _columns(self.rect())
        spots = [
            Spot(down, "Down", "The chance that the target is Seriously Injured, Out of Action or Wrecked"),
            Spot(cost, "Cost", "In credits"),
        ]
        x = px(2)
        for ending in self._endings:
            width = max(0, min(text_width(ending.label, "small") + px(26), down.left() - x))
            spots.append(Spot(QRect(x, 0, width, self.height()), ending.label, ending.label))
            x += width
        return spots

    def paint(self, painter: QPainter) -> None:
        down, cost, *keys = self.spots()
        for head in (down, cost):
            draw_text(painter, head.rect, head.text, "section", "muted", RIGHT)
        for ending, key in zip(self._endings, keys, strict=True):
            if key.rect.width() > px(26):
                swatch = QRect(key.rect.left(), key.rect.center().y() - px(4), px(10), px(10))
                draw_box(painter, swatch, ending.tone, radius=2)
                draw_text(painter, key.rect.adjusted(px(14), 0, 0, 0), key.text, "small", "muted")
