"""One model's card. All cards are one size: a full one is set smaller, and then goes on to a second."""

from functools import partial
from itertools import accumulate

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from ashroad.necromunda.catalogue.terms import Arc
from ashroad.necromunda.profile import WEAPON_HEADS
from ashroad.ui.gangs.words import joined
from ashroad.ui.printing import setting
from ashroad.ui.printing.facts import CardFacts
from ashroad.ui.printing.setting import BLACK, CENTRE, GREY, RIGHT, SOLID, Cell, Mark, Setter, Strip, Style
from ashroad.ui.widgets.weapons import WeaponRow

WIDTH, HEIGHT = 900, 840
_PAD = 30
_INNER = WIDTH - 2 * _PAD
_SCALES = (1, 0.88, 0.8, 0.72, 0.64)
_BODY = 25  # 7 points
_BOX, _MOST_BOXES = 32, 99
_NAME_WIDTH, _FIGURE_WIDTHS = 216, (100, 94, 54, 44, 36, 44)
_WRITING_LINE = 64
_TURNS = {Arc.FRONT: 0, Arc.RIGHT: 90, Arc.REAR: 180, Arc.LEFT: 270}
_ARROWHEAD = QPolygonF([QPointF(-0.26, -0.3), QPointF(0, -0.68), QPointF(0.26, -0.3)])


def _heading(setter: Setter, facts: CardFacts, gang: str, scale: float) -> list[Strip]:
    size = round((40 if len(facts.title) <= 32 else 30) * scale)
    small = Style(round(23 * scale), shade=GREY)
    about = joined(facts.subtitle, gang)
    about = about if len(setter.lines(about, _INNER - 110, small)) == 1 else facts.subtitle
    return [
        *setter.row(
            (0, _INNER - 150, facts.title, Style(size, True)),
            (_INNER - 150, 150, facts.cost, Style(round(34 * scale), True, align=RIGHT)),
        ),
        *setter.row(
            (0, _INNER - 110, about, small),
            (_INNER - 110, 110, "credits", small._replace(align=RIGHT)),
        ),
        *setter.row((0, _INNER, facts.state, Style(small.size, True))),
    ]


def _stats(setter: Setter, facts: CardFacts, scale: float) -> list[Strip]:
    width = _INNER / len(facts.stats)
    head, value = Style(round(19 * scale), False, GREY, CENTRE), Style(round(33 * scale), True, BLACK, CENTRE)
    return [
        setting.rule(_INNER, 9 * scale, BLACK),
        *setter.row(*((n * width, width, stat.name + stat.mark, head) for n, stat in enumerate(facts.stats))),
        *setter.row(*((n * width, width, stat.value, value) for n, stat in enumerate(facts.stats))),
        setting.rule(_INNER, 8 * scale, BLACK),
    ]


def _arcs(row: WeaponRow, x: float, side: float) -> list[Mark]:
    """The vehicle from above, with an arrowhead in each arc that the weapon covers."""
    if not (said := next((trait for trait, _ in row.traits if trait.startswith("Arc (")), "")):
        return []
    heads, hull = QPainterPath(), QPainterPath()
    hull.addRect(-0.14 * side, -0.18 * side, 0.28 * side, 0.36 * side)
    for arc, turn in _TURNS.items():
        if arc in said or "All Round" in said:
            heads.addPolygon(QTransform().rotate(turn).scale(side, side).map(_ARROWHEAD))
    return [Mark(x + side / 2, side * 0.7, hull, GREY), Mark(x + side / 2, side * 0.7, heads, BLACK, SOLID)]


def _weapons(setter: Setter, facts: CardFacts, scale: float) -> list[Strip]:
    size = round(_BODY * scale)
    side, plain, head = size * 0.86, Style(size), Style(round(19 * scale), shade=GREY)
    widths = [_NAME_WIDTH * (0.4 + 0.6 * scale), *(width * size / _BODY for width in _FIGURE_WIDTHS)]
    *lefts, box_at = accumulate(widths, initial=0.0)
    box, traits_at = setting.outline(side, side), box_at + size * 1.4

    def cells(figures: tuple[str, ...], traits: str, style: Style) -> list[Cell]:
        centred = style._replace(align=CENTRE)
        placed = zip(lefts[1:], widths[1:], figures, strict=False)
        return [*((*each, centred) for each in placed), (traits_at, _INNER - traits_at, traits, style)]

    first, *figures, last = WEAPON_HEADS
    strips = setter.row((0, widths[0], first, head), *cells(tuple(figures), last, head))
    tight = scale < _SCALES[1]
    for row in facts.weapons:
        indent, arrows = 14 * row.indent, size * 1.4 * bool(_arcs(row, 0, side))
        # On a full card the arrowheads alone give the arcs.
        told = (
            t.removesuffix(" Operated") if tight else t for t, _ in row.traits if not (tight and "Arc (" in t)
        )
        traits, beside = ", ".join(told), traits_at + arrows
        room = (widths[0] if row.cells else traits_at if traits else _INNER) - indent - 4
        line = [(indent, room, row.name or "–", Style(size, not row.indent)), *cells(row.cells, "", plain)]
        ammo = [Mark(box_at + 3, side * 0.2, box)] if row.cells and row.cells[-1] != "–" else []
        strips += [] if row.indent else [setting.rule(_INNER, (2 if tight else 4) * scale)]
        if len(setter.lines(traits, _INNER - beside, plain)) == 1:
            line.append((beside, _INNER - beside, traits, plain))
            strips += setting.marked(setter.row(*line), *ammo, *_arcs(row, traits_at + 2, side))
        else:
            below = setter.row((indent + 14 + arrows, _INNER - indent - 14 - arrows, traits, plain))
            strips += setting.marked(setter.row(*line), *ammo)
            strips += setting.clinging(setting.marked(below, *_arcs(row, indent + 16, side)))
    return [*strips, setting.rule(_INNER, 8 * scale, BLACK)] if facts.weapons else []


def _lists(setter: Setter, facts: CardFacts, scale: float) -> list[Strip]:
    size, left = round(_BODY * scale), 136 * scale
    strips: list[Strip] = []
    for title, text in facts.lists:
        strips += setter.row(
            (0, left, title, Style(size, shade=GREY)), (left, _INNER - left, text, Style(size))
        )
        strips.append(Strip(4 * scale, clings=True))
    return strips


def _boxes(setter: Setter, facts: CardFacts) -> list[Strip]:
    """Boxes to tick and a line for new XP, in as many rows as they need."""
    style, box = Style(21, shade=GREY), setting.outline(_BOX, _BOX)
    groups: list[tuple[str, QPainterPath | QLineF, int, float]] = [
        (title, box, min(count, _MOST_BOXES), _BOX + 7) for title, count in facts.boxes if count
    ]
    groups.append((f"XP {facts.xp} +", QLineF(0, _BOX, 64, _BOX), 1, 64))
    rows: list[list[Mark]] = [[]]
    x = 0.0
    for title, shape, count, step in groups:
        label = setter.lines(title, _INNER, style)[0]
        width = label.line.naturalTextWidth() + 10
        if x and x + width + count * step > _INNER:
            rows.append([])
            x = 0
        rows[-1].append(Mark(x, 12, label, GREY))
        x += width
        for _ in range(count):
            if x + step > _INNER + 7:
                rows.append([])
                x = 0
            rows[-1].append(Mark(x, 8, shape))
            x += step
        x += 20
    return [Strip(_BOX + 8, tuple(marks)) for marks in rows]


def _body(setter: Setter, facts: CardFacts, gang: str, scale: float) -> list[Strip]:
    parts = (_stats(setter, facts, scale), _weapons(setter, facts, scale), _lists(setter, facts, scale))
    return [*_heading(setter, facts, gang, scale), *(strip for part in parts for strip in part)]


def cards_of(setter: Setter, facts: CardFacts, gang: str) -> list[list[Mark]]:
    """The marks of each card, from its own corner."""
    foot = _boxes(setter, facts)
    room = HEIGHT - 2 * _PAD - setting.height_of(foot)
    strips = setting.fitted(partial(_body, setter, facts, gang), room, _SCALES)
    frames = [strips]
    if setting.height_of(strips) > room:
        again = [
            *setter.row((0, _INNER, f"{facts.title}, continued", Style(24, True))),
            setting.rule(_INNER, 8, BLACK),
        ]
        frames = setting.flowed(_body(setter, facts, gang, _SCALES[1]), room, again)
    spare = int(room - setting.height_of(frames[-1]) - 12) // _WRITING_LINE
    frames[-1] += [Strip(_WRITING_LINE), setting.rule(_INNER, 0)] * spare
    edge = Mark(0, 0, setting.outline(WIDTH, HEIGHT, 24), GREY)
    cards = [[edge, *setting.stacked(frame, _PAD, _PAD - 4)] for frame in frames]
    cards[0] += setting.stacked(foot, _PAD, _PAD + room)
    return cards
