"""Whole pages, and putting them on a printer or in a PDF."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang
from ashroad.ui.printing import cards, roster, setting
from ashroad.ui.printing.facts import card_facts
from ashroad.ui.printing.setting import UNITS_PER_INCH, Mark, Page, Piece, Setter, Strip

CARDS, ROSTER, REFERENCE = "cards", "roster", "reference"
PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
MARGIN, _GAP = 100, 30


class Order(NamedTuple):
    """`crew` maps each chosen model to its equipment set, or to "" for every set. None is the whole gang."""

    gang: Gang
    parts: Collection[str] = (CARDS,)
    crew: Mapping[str, str] | None = None


def paper_layout(paper: str, landscape: bool) -> QPageLayout:
    turned = QPageLayout.Orientation.Landscape if landscape else QPageLayout.Orientation.Portrait
    return QPageLayout(QPageSize(PAPERS[paper]), turned, QMarginsF())


def size_of(layout: QPageLayout) -> tuple[float, float]:
    whole = layout.fullRect(QPageLayout.Unit.Millimeter)
    return whole.width() * 10, whole.height() * 10


class Press:
    """Sets each card of one gang once, however often the choice of pages changes."""

    def __init__(self, gang: Gang) -> None:
        self.setter = setter = Setter()
        self.facts = facts = cache(lambda id, set_id: card_facts(gang, gang.model(id), set_id))
        self.cards = cache(lambda id, set_id: cards.cards_of(setter, facts(id, set_id), gang.name))


def _card_pages(faces: Sequence[list[Mark]], size: tuple[float, float]) -> Iterator[Page]:
    steps = (cards.WIDTH + _GAP, cards.HEIGHT + _GAP)
    across, down = (int((side - 2 * MARGIN + _GAP) // step) for side, step in zip(size, steps, strict=True))
    if across < 1 or down < 1:
        raise Refused("That paper is too small for a card. Choose A4 or Letter.")
    left = (size[0] - across * steps[0] + _GAP) / 2
    for first in range(0, len(faces), across * down):
        placed = enumerate(faces[first : first + across * down])
        yield [
            Piece(left + n % across * steps[0], MARGIN + n // across * steps[1], card) for n, card in placed
        ]


def _one_page(make: Callable[[float], list[Strip]], height: float) -> list[Page]:
    """More than one only if the smallest readable type does not fit."""
    room = height - 2 * MARGIN
    frames = setting.flowed(setting.fitted(make, room, roster.SCALES), room)
    return [[Piece(MARGIN, MARGIN, setting.stacked(frame))] for frame in frames]


def pages(order: Order, layout: QPageLayout, press: Press | None = None) -> list[Page]:
    press = press or Press(order.gang)
    gang, setter, found = order.gang, press.setter, list[Page]()
    width, height = size_of(layout)
    serving = {model.id: "" for model in gang.models if model.serving}
    crew = serving if order.crew is None else order.crew
    models = [model for model in gang.models if model.id in crew]
    if CARDS in order.parts:
        sets = ([crew[m.id]] if crew[m.id] or not m.sets else [each.id for each in m.sets] for m in models)
        wanted = ((model.id, id) for model, ids in zip(models, sets, strict=True) for id in ids)
        found += _card_pages([face for each in wanted for face in press.cards(*each)], (width, height))
    if ROSTER in order.parts:
        rating = None if crew.keys() == serving.keys() else sum(map(costs.cost, models))
        facts = [press.facts(model.id, crew[model.id]) for model in models]
        found += _one_page(partial(roster.roster, setter, width - 2 * MARGIN, gang, facts, rating), height)
    if REFERENCE in order.parts:
        from ashroad.ui.printing.reference import reference  # It loads all the rules of a battle.

        found += _one_page(partial(reference, setter, width - 2 * MARGIN), height)
    return found


def _some_pages(order: Order, layout: QPageLayout) -> list[Page]:
    if found := pages(order, layout):
        return found
    if CARDS in order.parts and order.crew is None:
        raise Refused(f"{order.gang.name} has no models to print.")
    raise Refused("There is nothing to print. Choose some pages and models.")


def print_on(device: QPagedPaintDevice, order: Order) -> None:
    """The device's origin must be the corner of the paper, so that cards are true to size on any of them."""
    ranges = device.pageRanges()
    numbered = enumerate(_some_pages(order, device.pageLayout()), 1)
    if not (wanted := [page for number, page in numbered if ranges.isEmpty() or ranges.contains(number)]):
        raise Refused("Those page numbers are past the end.")
    painter = QPainter()
    if not painter.begin(device):
        raise Refused("The printer could not be started.")
    try:
        painter.scale(device.logicalDpiX() / UNITS_PER_INCH, device.logicalDpiY() / UNITS_PER_INCH)
        for number, page in enumerate(wanted):
            if number:
                device.newPage()
            setting.draw(painter, page)
    finally:
        painter.end()


def pdf(order: Order, layout: QPageLayout) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageLayout(layout)
    writer.setTitle(order.gang.name)
    writer.setCreator("Ashroad")
    print_on(writer, order)
    return bytes(buffer.data().data())
