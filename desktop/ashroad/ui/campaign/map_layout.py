"""Where everything stands on the road map. It is a diagram of what joins what, with no real distances."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect

from ashroad.necromunda.campaign import roads
from ashroad.ui.theme import Role, px
from ashroad.ui.widgets.paint import text_width

CITY_RADIUS = 36
# Across and down, in hundredths.
_PLACES = {
    roads.CITY: (54, 45),
    roads.IRONCRAG: (14, 9),
    roads.OBSERVATORY: (52, 9),
    roads.LIGHTS_END: (71, 9),
    roads.SPIDER_MINES: (84, 24),
    roads.RADFALLS: (82, 52),
    roads.DIVE: (94, 72),
    roads.PITS: (80, 88),
    roads.RUST_DEEPS: (38, 84),
    roads.SPINE_RIDGE: (8, 92),
    roads.CRATERS_EDGE: (13, 70),
    roads.SIX_HOLES: (11, 45),
    roads.WITHERWELL: (30, 43),
}


class MapLayout(NamedTuple):
    """A name that there is no room for has no place in `names`."""

    places: dict[str, QPointF]
    lines: dict[int, QLineF]
    tokens: dict[int, QRect]
    names: dict[str | int, QRect]


def _around(at: QPointF, width: int, height: int) -> QRect:
    rect = QRect(0, 0, width, height)
    rect.moveCenter(at.toPoint())
    return rect


def _beside(mark: QRect, text: str, role: Role) -> Iterator[QRect]:
    """The places for a name, best first."""
    rect = _around(QPointF(mark.center()), text_width(text, role), px(15))
    across, down = (rect.width() + mark.width()) // 2 + px(4), (rect.height() + mark.height()) // 2 + px(2)
    half = rect.width() // 2 - px(6)
    sides = ((0, -down), (0, down), (across, 0), (-across, 0))
    corners = ((x, y) for x in (half // 2, -half // 2, half, -half, across, -across) for y in (-down, down))
    return (rect.translated(x, y) for x, y in (*sides, *corners))


def _crosses(line: QLineF, rect: QRect) -> bool:
    diagonals = (QLineF(rect.topLeft(), rect.bottomRight()), QLineF(rect.bottomLeft(), rect.topRight()))
    return any(line.intersects(each)[0] == QLineF.IntersectionType.BoundedIntersection for each in diagonals)


@lru_cache(maxsize=2)
def lay_out(width: int, height: int, _scale: int) -> MapLayout:
    places = {name: QPointF(width * x / 100, height * y / 100) for name, (x, y) in _PLACES.items()}
    lines: dict[int, QLineF] = {}
    for road in roads.ROADS:
        whole, count = QLineF(places[road.start], places[road.end]), len(road.sections)
        # The city is wide, so the sections share what is left of the road.
        share = 1 - px(CITY_RADIUS - 6) / max(1, whole.length()) * (road.end == roads.CITY)
        stops = [whole.pointAt(share * n / count) for n in range(count + 1)]
        lines |= {section.number: QLineF(*stops[n : n + 2]) for n, section in enumerate(road.sections)}
    tokens = {number: _around(line.center(), px(26), px(18)) for number, line in lines.items()}
    marks = {
        name: _around(at, *[px(2 * CITY_RADIUS if name == roads.CITY else 18)] * 2)
        for name, at in places.items()
    }
    wanted: list[tuple[str | int, Iterator[QRect]]] = [
        *((name, _beside(mark, name, "strong")) for name, mark in marks.items() if name != roads.CITY),
        *((n, _beside(token, roads.SECTIONS[n].name, "small")) for n, token in tokens.items()),
    ]
    taken, frame = [*tokens.values(), *marks.values()], QRect(4, 4, width - 8, height - 8)
    names = {}
    for key, candidates in wanted:
        clear = [
            r
            for r in candidates
            if frame.contains(r) and not any(map(r.adjusted(-2, 0, 2, 0).intersects, taken))
        ]
        if clear:
            off_road = (r for r in clear if not any(_crosses(line, r) for line in lines.values()))
            names[key] = next(off_road, clear[0])
            taken.append(names[key])
    return MapLayout(places, lines, tokens, names)
