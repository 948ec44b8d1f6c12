"""Setting text and strokes for paper, in tenths of a millimetre.

Everything is cut into strips one line high, so that any amount of it can be fitted or carried over.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen, QTextLayout, QTextLine, QTextOption

from ashroad.ui.theme import font

UNITS_PER_INCH = 254
BLACK, GREY, FAINT = 0, 90, 190
SOLID = 0  # as a weight, it fills a path
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignAbsolute
CENTRE = Qt.AlignmentFlag.AlignHCenter


class Style(NamedTuple):
    size: int
    bold: bool = False
    shade: int = BLACK
    align: Qt.AlignmentFlag = LEFT


class Shaped(NamedTuple):
    """One line of text. It keeps its layout alive, which Qt's line does not."""

    line: QTextLine
    ascent: float
    descent: float
    layout: QTextLayout


class Mark(NamedTuple):
    x: float
    y: float
    thing: Shaped | QPainterPath | QLineF
    shade: int = BLACK
    weight: float = 1.6


class Strip(NamedTuple):
    """One that `clings` stays with the strip before it, if that is possible."""

    height: float
    marks: tuple[Mark, ...] = ()
    clings: bool = False


class Piece(NamedTuple):
    """A card or a block of text, at its place on the page."""

    x: float
    y: float
    marks: list[Mark]


Page = list[Piece]
Cell = tuple[float, float, str, Style]  # left, width, text


class Setter:
    """Shapes each piece of text once for a whole document."""

    def __init__(self) -> None:
        self._fonts: dict[tuple[int, bool], QFont] = {}
        self._shaped: dict[tuple[str, float, Style], list[Shaped]] = {}

    def _font(self, size: int, bold: bool) -> QFont:
        if (size, bold) not in self._fonts:
            made = self._fonts[size, bold] = QFont(font().families())
            made.setPixelSize(size)
            made.setBold(bold)
            made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return self._fonts[size, bold]

    def lines(self, text: str, width: float, style: Style) -> list[Shaped]:
        if (known := self._shaped.get((text, width, style))) is not None:
            return known
        layout = QTextLayout("\u2028".join(text.expandtabs(2).splitlines()), self._font(*style[:2]))
        option = QTextOption(style.align)
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        found = self._shaped[text, width, style] = []
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            found.append(Shaped(line, line.ascent(), line.descent(), layout))
        layout.endLayout()
        return found

    def row(self, *cells: Cell) -> list[Strip]:
        """Cells side by side, each wrapping in its own width."""
        columns = [
            (x, self.lines(text, width, style), style.shade) for x, width, text, style in cells if text
        ]
        strips = []
        for n in range(max((len(lines) for _, lines, _ in columns), default=0)):
            level = [(x, lines[n], shade) for x, lines, shade in columns if n < len(lines)]
            base = max(line.ascent for _, line, _ in level)
            marks = tuple(Mark(x, base - line.ascent, line, shade) for x, line, shade in level)
            strips.append(Strip(base + max(line.descent for _, line, _ in level), marks, n > 0))
        return strips


def rule(width: float, gap: float, shade: int = FAINT) -> Strip:
    return Strip(2 * gap, (Mark(0, gap, QLineF(0, 0, width, 0), shade, 1.2),), True)


def outline(width: float, height: float, radius: float = 0) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(0, 0, width, height, radius, radius)
    return path


def marked(strips: list[Strip], *marks: Mark) -> list[Strip]:
    """With more marks on the first strip."""
    return [strips[0]._replace(marks=(*strips[0].marks, *marks)), *strips[1:]]


def clinging(strips: list[Strip]) -> list[Strip]:
    return [strip._replace(clings=True) for strip in strips]


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stacked(strips: Iterable[Strip], x: float = 0, y: float = 0) -> list[Mark]:
    marks = []
    for strip in strips:
        marks += [Mark(x + left, y + top, *rest) for left, top, *rest in strip.marks]  # type: ignore[arg-type]
        y += strip.height
    return marks


def flowed(strips: Sequence[Strip], room: float, carried: Sequence[Strip] = ()) -> list[list[Strip]]:
    """Into frames of this height. Each one after the first begins with `carried`."""
    groups: list[list[Strip]] = []
    for strip in strips:
        if strip.clings and groups and height_of(groups[-1]) + strip.height < room / 2:
            groups[-1].append(strip)
        else:
            groups.append([strip])
    frames: list[list[Strip]] = [[]]
    left = room
    for group in groups:
        if (height := height_of(group)) > left and frames[-1]:
            frames.append(list(carried))
            left = room - height_of(carried)
        frames[-1] += group
        left -= height
    return frames


def fitted(make: Callable[[float], list[Strip]], room: float, scales: Sequence[float]) -> list[Strip]:
    """At the largest scale that fits one frame, or else at the smallest."""
    for scale in scales:
        if height_of(strips := make(scale)) <= room:
            break
    return strips


def draw(painter: QPainter, page: Page) -> None:
    for x, y, marks in page:
        painter.translate(x, y)
        _draw_marks(painter, marks)
        painter.translate(-x, -y)


def _draw_marks(painter: QPainter, marks: Iterable[Mark]) -> None:
    pens: dict[tuple[int, float], list[Mark]] = {}
    for mark in marks:
        pens.setdefault((mark.shade, mark.weight), []).append(mark)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for (shade, weight), alike in pens.items():
        painter.setPen(QPen(QColor(shade, shade, shade), weight))
        for x, y, thing, _, _ in alike:
            if isinstance(thing, Shaped):
                thing.line.draw(painter, QPointF(x, y))
            elif isinstance(thing, QLineF):
                painter.drawLine(thing.translated(x, y))
            elif weight == SOLID:
                painter.fillPath(thing.translated(x, y), painter.pen().color())
            else:
                painter.drawPath(thing.translated(x, y))
