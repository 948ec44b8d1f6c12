"""Who is winning: the calendar, the standings and the chart, beside this cycle's business."""

from collections.abc import Sequence
from functools import partial

from ashroad.necromunda.campaign import calendar
from ashroad.necromunda.campaign.reports import Report
from ashroad.necromunda.campaign.standings import Standing
from ashroad.services.campaign import chronicle
from ashroad.services.dates import day
from ashroad.ui.campaign.agenda import Agenda
from ashroad.ui.campaign.calendar import CalendarStrip
from ashroad.ui.campaign.desk import Desk, Page
from ashroad.ui.campaign.table import StandingsTable
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.chart import LineChart, Series
from ashroad.ui.widgets.page import Columns, column, row, scrolling
from ashroad.ui.widgets.text import Label, heading, section

_MEASURES = {"rating": ("Gang Rating", "G"), "wealth": ("Wealth", "W")}
_MOST_LINES = 12  # of the leaders; more cannot be told apart


class Overview(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._rows: Sequence[Standing] = ()
        self._reports: Sequence[Report] = ()
        self._steps: list[str] = []
        self._points: dict[tuple[str, str], list[tuple[int, int]]] = {}
        self._measure = "rating"
        self._cycle, self._about, self._calendar = heading(), Label(tone="muted"), CalendarStrip()
        self._table, self._agenda = StandingsTable(), Agenda(desk)
        self._table.opened.connect(partial(desk.context.go, "gangs"))
        self._chart = LineChart("Chart", "The chart starts with the first battle's results.", margin=50)
        self._toggles = {
            name: Button(label, partial(self._chart_by, name), key=key, kind="quiet")
            for name, (label, key) in _MEASURES.items()
        }
        for button in self._toggles.values():
            button.setCheckable(True)
        over = row(section("Battle by battle"), None, *self._toggles.values(), gap=2)
        middle = column(row(self._cycle, self._about, None, gap=12), self._calendar, self._table, over, gap=7)
        middle.addWidget(self._chart, 1)
        self.setLayout(column(Columns(None, scrolling(middle), self._agenda, (0, 236))))

    def refresh(self) -> None:
        campaign, store = self.desk.campaign, self.desk.store
        self._rows = chronicle.standings(store, self.desk.ledger)
        if (reports := chronicle.reports(store)) is not self._reports:
            self._read(reports)
        played, season = len(reports) - campaign.earlier_battles, calendar.season_text(campaign)
        self._cycle.setText("The campaign is over" if campaign.ended else calendar.title(campaign))
        about = (campaign.style, f"{season} season" * bool(season and not campaign.ended))
        self._about.setText(" · ".join(filter(None, (*about, f"{played} battle{'s' * (played != 1)}"))))
        self._calendar.set_campaign(campaign)
        self._calendar.setVisible(calendar.length(campaign.settings) is not None)
        self._table.set_standings(campaign, self._rows, self.desk.tone)
        self._chart_by(self._measure)
        self._agenda.refresh(self._rows)

    def _read(self, reports: Sequence[Report]) -> None:
        """Only the new ones, where the rest stand as they were."""
        known = len(self._reports)
        if not known or tuple(reports[:known]) != self._reports:
            known, self._steps, self._points = 0, [], {}
        for step, report in enumerate(reports[known:], known):
            self._steps.append(f"Battle {step + 1}\n{report.name}, {day(report.time)}")
            for side in report.sides:
                for name in _MEASURES:
                    if (value := getattr(side, name)) is not None:
                        self._points.setdefault((side.gang_id, name), []).append((step, value))
        self._reports = reports

    def _chart_by(self, measure: str) -> None:
        self._measure = measure
        for name, button in self._toggles.items():
            button.setChecked(name == measure)
        now = len(self._steps)
        series = [
            Series(
                each.gang.name,
                self.desk.tone(each.gang.id),
                [*self._points.get((each.gang.id, measure), ()), (now, getattr(each, measure))],
            )
            for each in self._rows[:_MOST_LINES]
        ]
        self._chart.set_series(series if now else [], [*self._steps, "Now"])
