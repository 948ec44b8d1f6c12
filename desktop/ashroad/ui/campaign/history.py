"""All that has happened in the campaign, with the arbitrator's reasons."""

from ashroad.services.campaign import chronicle
from ashroad.services.dates import day
from ashroad.ui.campaign.desk import Desk, Page
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.lines import Line, LogList
from ashroad.ui.widgets.page import Columns, column, row

_LATEST = 100


def _line(news: chronicle.News) -> Line:
    detail = f"Arbitrator: {news.reason}" * bool(news.reason)
    return Line(news.text, f"Cycle {news.cycle} · {day(news.time)}", detail, "muted")


class History(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._limit: int | None = _LATEST
        self._lines = LogList(
            "History", "Challenges, battles, cycles and the arbitrator's rulings will be listed here."
        )
        self._more = Button("Show all of it", self._show_all, key="O")
        self.setLayout(column(Columns(None, column(self._lines, row(self._more, None)))))
        self.setFocusProxy(self._lines)

    def refresh(self) -> None:
        news = chronicle.news(self.desk.store, self._limit)
        self._lines.set_lines([_line(each) for each in news])
        self._more.setVisible(len(news) == self._limit)

    def _show_all(self) -> None:
        self._limit = None
        self.refresh()
        self._lines.bar.setValue(_LATEST - 1)
