"""The campaign's cycles, in a strip."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ashroad.necromunda.campaign import calendar
from ashroad.necromunda.campaign.model import Campaign
from ashroad.ui.theme import px
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_text
from ashroad.ui.widgets.painted import Painted, Spot


class CalendarStrip(Painted):
    def __init__(self) -> None:
        super().__init__("Calendar")
        self._phases: list[str] = []
        self._now = 0

    def set_campaign(self, campaign: Campaign) -> None:
        numbers = range(1, (calendar.length(campaign.settings) or 0) + 1)
        phases = [calendar.cycle_of(campaign.settings, number).phase for number in numbers]
        now = len(phases) if campaign.ended else campaign.cycle - 1
        if (phases, now) != (self._phases, self._now):
            self._phases, self._now = phases, now
            self.changed(calendar.title(campaign))

    def height_at(self, width: int) -> int:
        return px(44) if self._phases else 0

    def spots(self) -> list[Spot]:
        each = (self.width() + px(4)) / max(1, len(self._phases))
        return [
            Spot(QRect(round(n * each), px(18), int(each) - px(4), px(26)), "", f"Cycle {n + 1}: {phase}")
            for n, phase in enumerate(self._phases)
        ]

    def paint(self, painter: QPainter) -> None:
        cells = [spot.rect for spot in self.spots()]
        for n, (phase, cell) in enumerate(zip(self._phases, cells, strict=True)):
            if self._phases.index(phase) == n:
                above = QRect(cell.left() + px(2), 0, self._phases.count(phase) * cell.width(), px(16))
                draw_text(painter, above, phase, "section", "muted")
            past, now = n < self._now, n == self._now
            draw_box(
                painter,
                cell,
                "primary" if now else "plain_fill" if past else "card",
                "" if past or now else "line",
                5,
            )
            if past:
                draw_icon(
                    painter,
                    QRect(cell.center().x() - px(7), cell.top() + px(6), px(14), px(14)),
                    "check",
                    "muted",
                )
            else:
                text = f"Cycle {n + 1}" if cell.width() > px(64) else str(n + 1)
                draw_text(painter, cell, text, "label", "on_primary" if now else "muted", CENTRE)
