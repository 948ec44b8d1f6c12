"""The standings, as a table that sorts by any column."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from ashroad.necromunda.campaign.model import Campaign, Style
from ashroad.necromunda.campaign.standings import RECORD, Standing
from ashroad.necromunda.gang import costs
from ashroad.ui.campaign.desk import draw_token
from ashroad.ui.theme import px
from ashroad.ui.widgets.paint import RIGHT, draw_box, draw_rule, draw_text, text_width
from ashroad.ui.widgets.painted import Painted, Spot

_ROW = 29


class Column(NamedTuple):
    head: str
    tip: str
    values: Sequence[int]


def columns_of(campaign: Campaign, rows: Sequence[Standing]) -> list[Column]:
    def column(head: str, tip: str, name: str) -> Column:
        return Column(head, tip, [getattr(row, name) for row in rows])

    heads = ("W", "D", "L", "OoA", "Wrecks")
    held = (
        ("Roads", "Road Sections held")
        if campaign.style == Style.ASH_WASTES
        else ("Terr.", "Territories held")
    )
    return [
        *([column(*held, "territories")] if campaign.territories else ()),
        *(column(head, tip, name) for head, (name, tip) in zip(heads, RECORD.items(), strict=True)),
        column("Rep", "Reputation", "reputation"),
        column("Rating", "Gang Rating", "rating"),
        column("Wealth", "Gang Rating, credits and the Stash", "wealth"),
    ]


class StandingsTable(Painted):
    opened = Signal(str)

    def __init__(self) -> None:
        super().__init__("Standings")
        self._rows: Sequence[Standing] = ()
        self._columns: Sequence[Column] = ()
        self._tones: Mapping[str, str] = {}
        self._sorted_by = ""

    def set_standings(self, campaign: Campaign, rows: Sequence[Standing], tone: Callable[[str], str]) -> None:
        self._rows, self._columns = rows, columns_of(campaign, rows)
        self._tones = {row.gang.id: tone(row.gang.id) for row in rows}
        self.changed("; ".join(f"{row.gang.name}: {self._summary(n)}" for n, row in enumerate(rows)))

    def height_at(self, width: int) -> int:
        return px(_ROW) * (len(self._rows) + 1) + px(4)

    def _summary(self, n: int) -> str:
        return ", ".join(f"{column.head} {column.values[n]:,}" for column in self._columns)

    def _heads(self) -> list[QRect]:
        rects, right = [], self.width() - px(12)
        pad = px(22 if self.width() > px(760) else 12)
        for column in reversed(self._columns):
            widest = text_width(f"{max(column.values, default=0):,}", "strong")
            width = max(text_width(column.head, "label"), widest) + pad
            rects.append(QRect(right - width, px(2), width, px(_ROW)))
            right -= width
        return rects[::-1]

    def _placed(self) -> list[tuple[int, QRect]]:
        order = list(range(len(self._rows)))
        for column in self._columns:
            if column.head == self._sorted_by:
                order.sort(key=column.values.__getitem__, reverse=True)
        return [
            (n, QRect(0, px(2) + px(_ROW) * place, self.width(), px(_ROW)))
            for place, n in enumerate(order, 1)
        ]

    def spots(self) -> list[Spot]:
        spots = [
            Spot(rect, c.head, f"{c.tip}. Click to sort.")
            for c, rect in zip(self._columns, self._heads(), strict=True)
        ]
        for n, rect in self._placed():
            gang = self._rows[n].gang
            parts = (f"{line.name} {line.value:,}" for line in costs.wealth_lines(gang))
            spots.append(Spot(rect, gang.name, f"{gang.name}\nWealth: {' + '.join(parts)}", self._summary(n)))
        return spots

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        for column, rect in zip(self._columns, self._heads(), strict=True):
            if rect.contains(point):
                self._sorted_by = "" if self._sorted_by == column.head else column.head
                self.update()
        for n, rect in self._placed():
            if rect.contains(point):
                self.opened.emit(self._rows[n].gang.id)

    def paint(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "card", "line")
        heads = self._heads()
        draw_text(painter, QRect(px(36), px(2), px(100), px(_ROW)), "Gang", "label", "muted")
        for column, rect in zip(self._columns, heads, strict=True):
            draw_text(
                painter,
                rect,
                column.head,
                "label",
                "accent" if column.head == self._sorted_by else "muted",
                RIGHT,
            )
        best = [max(column.values, default=0) for column in self._columns]
        on_view = self.visibleRegion().boundingRect()
        for n, rect in (each for each in self._placed() if each[1].intersects(on_view)):
            gang, top = self._rows[n].gang, rect.top()
            draw_rule(painter, px(10), top, self.width() - px(20))
            draw_text(painter, QRect(0, top, px(26), rect.height()), str(n + 1), "label", "muted", RIGHT)
            draw_token(painter, QRect(px(36), top + px(5), px(28), px(20)), gang.name, self._tones[gang.id])
            name = QRect(px(72), top, heads[0].left() - px(72), rect.height())
            draw_text(painter, name, gang.name, "strong")
            name.setLeft(name.left() + text_width(gang.name, "strong") + px(8))
            if name.width() > px(40):
                draw_text(painter, name.translated(0, 1), gang.type, "small", "muted")
            for column, head, most in zip(self._columns, heads, best, strict=True):
                value, cell = column.values[n], QRect(head.left(), top, head.width(), rect.height())
                leads = value == most > 0 and column.head not in ("D", "L")
                draw_text(
                    painter,
                    cell,
                    f"{value:,}",
                    "strong" if leads else "body",
                    "plain" if leads else "muted",
                    RIGHT,
                )
