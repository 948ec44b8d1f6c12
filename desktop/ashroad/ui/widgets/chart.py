"""A line chart whose lines are named at their ends."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap

from ashroad.ui.theme import colour, is_dark, px
from ashroad.ui.widgets.paint import CENTRE, RIGHT, draw_box, draw_rule, draw_text, text_width
from ashroad.ui.widgets.painted import Painted, Spot


class Series(NamedTuple):
    """`points` are (step, value), in order of step."""

    name: str
    tone: str
    points: Sequence[tuple[int, int]]


def ticks(low: int, high: int, most: int = 5) -> range:
    """Round numbers from at or below `low` to at or above `high`."""
    rough = max(1, (high - low) / most)
    power = 10 ** floor(log10(rough))
    step: int = next(n * power for n in (1, 2, 5, 10) if n * power >= rough)
    first = low // step * step
    return range(first, max(-(-high // step) * step, first + step) + 1, step)


def spread(wanted: Sequence[float], gap: int, top: int, bottom: int) -> list[float]:
    """Ascending positions, moved as little as will keep them apart and within bounds."""
    placed = list(wanted)
    for n in range(len(placed)):
        placed[n] = max(placed[n], placed[n - 1] + gap if n else top)
    for n in reversed(range(len(placed))):
        placed[n] = min(placed[n], placed[n + 1] - gap if n + 1 < len(placed) else bottom)
    return placed


class LineChart(Painted):
    """`steps` name the places along the bottom. Pointing at a line tells its value there.

    The scale reaches `margin` past the values, so that a trifling difference does not fill the chart.
    """

    def __init__(self, name: str, empty: str = "", margin: int = 0) -> None:
        super().__init__(name, fills=True)
        self._margin = margin
        self._empty = empty
        self._series: Sequence[Series] = ()
        self._steps: Sequence[str] = ()
        self._ticks = range(2)
        self._drawn: tuple[object, QPixmap] | None = None
        self.setMinimumHeight(px(170))

    def set_series(self, series: Sequence[Series], steps: Sequence[str]) -> None:
        series = sorted((each for each in series if each.points), key=lambda each: -each.points[-1][1])
        if (series, steps) != (self._series, self._steps):
            self._series, self._steps, self._drawn = series, steps, None
            values = [value for each in series for _, value in each.points] or [0]
            self._ticks = ticks(max(min(0, *values), min(values) - self._margin), max(values) + self._margin)
            self.changed(", ".join(f"{each.name} {each.points[-1][1]}" for each in series))

    def _plot(self) -> QRect:
        names = min(max(text_width(each.name, "label") for each in self._series), self.width() // 4)
        left = max(text_width(f"{tick:,}", "small") for tick in self._ticks)
        return self.rect().adjusted(left + px(20), px(16), -names - px(26), -px(28))

    def _at(self, plot: QRect, step: int, value: int) -> QPointF:
        up = (value - self._ticks[0]) / (self._ticks[-1] - self._ticks[0])
        across = step / max(1, len(self._steps) - 1)
        return QPointF(plot.left() + across * plot.width(), plot.bottom() - up * plot.height())

    def _shown(self, plot: QRect, series: Series) -> list[tuple[int, int]]:
        """No more points than the eye can tell apart, the first and the last among them."""
        stride = ceil(len(series.points) / max(2, plot.width() // px(30)))
        return [*series.points[:-1:stride], series.points[-1]]

    def _names(self, plot: QRect) -> list[tuple[Series, QRect]]:
        gap = px(15)
        named = self._series[: (self.height() - px(16)) // gap]
        wanted = [self._at(plot, *each.points[-1]).y() for each in named]
        left, places = plot.right() + px(14), spread(wanted, gap, px(14), self.height() - px(14))
        return [
            (each, QRect(left, round(y) - gap // 2, self.width() - left - px(8), gap))
            for each, y in zip(named, places, strict=True)
        ]

    def spots(self) -> list[Spot]:
        if not self._series:
            return [Spot(self.rect(), self._empty)]
        plot, reach = self._plot(), px(7)
        spots = [
            Spot(rect, each.name, f"{each.name}: {each.points[-1][1]:,}") for each, rect in self._names(plot)
        ]
        for each in self._series:
            for step, value in self._shown(plot, each):
                at = self._at(plot, step, value).toPoint()
                around = QRect(at.x() - reach, at.y() - reach, 2 * reach, 2 * reach)
                spots.append(Spot(around, "", f"{each.name}: {value:,}\n{self._steps[step]}"))
        return spots

    def paint(self, painter: QPainter) -> None:
        # Smooth lines are slow to stroke, so they are stroked once.
        ratio = self.devicePixelRatioF()
        look = (self.size(), ratio, is_dark(), px(100))
        if not self._drawn or self._drawn[0] != look:
            picture = QPixmap(self.size() * ratio)
            picture.setDevicePixelRatio(ratio)
            picture.fill(colour("window"))
            with QPainter(picture) as onto:
                self._draw(onto)
            self._drawn = look, picture
        painter.drawPixmap(0, 0, self._drawn[1])

    def _draw(self, painter: QPainter) -> None:
        draw_box(painter, self.rect(), "card", "line")
        if not self._series:
            draw_text(painter, self.rect(), self._empty, "body", "muted", CENTRE)
            return
        plot = self._plot()
        self._draw_axes(painter, plot)
        for each in reversed(self._series):
            points = [self._at(plot, *point) for point in self._shown(plot, each)]
            painter.setPen(QPen(colour(each.tone), px(2), c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(list(map(QLineF, points, points[1:])))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(each.tone))
            painter.drawEllipse(points[-1], px(4), px(4))
        for each, rect in self._names(plot):
            draw_text(painter, rect, each.name, "label", each.tone)

    def _draw_axes(self, painter: QPainter, plot: QRect) -> None:
        for tick in self._ticks:
            y = round(self._at(plot, 0, tick).y())
            draw_rule(painter, plot.left(), y, plot.width())
            label = QRect(0, y - px(8), plot.left() - px(8), px(16))
            draw_text(painter, label, f"{tick:,}", "small", "muted", RIGHT)
        last, room = len(self._steps) - 1, px(110)
        marks = max(1, min(last, plot.width() // room))
        for step in {round(n * last / marks) for n in range(marks + 1)}:
            x = round(self._at(plot, step, 0).x())
            label = QRect(x - room // 2, plot.bottom() + px(7), room, px(16))
            draw_text(painter, label, self._steps[step].partition("\n")[0], "small", "muted", CENTRE)
