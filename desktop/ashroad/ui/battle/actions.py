"""A model's legal actions as cards, which give up lines of their hints until all are in view."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import zip_longest

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from ashroad.engine.game import Command, Offer
from ashroad.ui.battle.diagram import diagram_width, diagram_words, draw_diagram
from ashroad.ui.theme import line_height, px
from ashroad.ui.widgets.bars import percent
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.keys import key_name
from ashroad.ui.widgets.paint import RIGHT, WRAP, draw_text, wrapped_height
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.tiles import Tile, TileGrid

Play = Callable[[Command], object]
_MOST_HINT_LINES = 4
_LEAST_WIDTH = 196
_GROUP_KEY = "Z"  # opens the first group


def offer_for(key: str, offers: Sequence[Offer]) -> Offer | None:
    return next((offer for offer in offers if offer.key and key_name(offer.key) == key), None)


@lru_cache(maxsize=512)
def _shortened(text: str, width: int, height: int) -> str:
    words, shown = text.split(), text
    while len(words) > 1 and wrapped_height(shown, width, "small") > height:
        words.pop()
        shown = " ".join(words).rstrip(".,;:") + "…"
    return shown


class ActionGrid(TileGrid):
    """With `folds`, the offers of one group are one card, which opens them. Their keys work either way."""

    def __init__(self, name: str, play: Play, *, folds: bool = True) -> None:
        super().__init__(name, _LEAST_WIDTH if folds else _LEAST_WIDTH + 90)
        self._play = play
        self._folds = folds
        self._offers: Sequence[Offer] = ()
        self._cards: list[Offer] = []
        self._laid: tuple[tuple[int, int], list[QRect]] | None = None
        self.pressed.connect(self._press)

    def set_offers(self, offers: Sequence[Offer]) -> None:
        if offers == self._offers:
            return
        groups = dict.fromkeys(offer.group for offer in offers if offer.group and self._folds)
        self._offers, self._laid = offers, None
        self._cards = [offer for offer in offers if offer.group not in groups] + [
            Offer(Command(""), group, key, hint=", ".join(o.label for o in self._members(group)), group=group)
            for group, key in zip_longest(
                groups, _GROUP_KEY * bool(groups and not offer_for(_GROUP_KEY, offers)), fillvalue=""
            )
        ]
        self.set_tiles([_tile(str(n), offer) for n, offer in enumerate(self._cards)])
        self.update()

    def take_key(self, key: str) -> bool:
        if offer := offer_for(key, self._offers):
            self._play(offer.command)
        return offer is not None or super().take_key(key)

    def _members(self, group: str) -> list[Offer]:
        return [offer for offer in self._offers if offer.group == group]

    def _press(self, card: str) -> None:
        offer = self._cards[int(card)]
        if offer.group and self._folds:
            _open_group(self, offer.group, self._members(offer.group), self._play)
        else:
            self._play(offer.command)

    def _grid(self, width: int, columns: int, lines: int) -> list[QRect]:
        gap = px(6)
        each = (width + gap) // columns - gap
        height = px(37) + lines * line_height("small") if lines else px(40)
        return [
            QRect(n % columns * (each + gap), n // columns * (height + gap), each, height)
            for n in range(len(self._cards))
        ]

    def _columns(self, width: int) -> int:
        most = super()._columns(width)
        # A few actions get wider cards, and so whole hints.
        return min(most, 2) if len(self._cards) <= 6 else most

    def height_at(self, width: int) -> int:
        rects = self._grid(width, self._columns(width), 0 if self._folds else 2)
        return rects[-1].bottom() + 1 if rects else 0

    def _rects(self, width: int) -> list[QRect]:
        if not self._laid or self._laid[0] != (width, self.height()):
            self._laid = (width, self.height()), self._fitted(width) if self._cards else []
        return self._laid[1]

    def _fitted(self, width: int) -> list[QRect]:
        columns = self._columns(width)
        card = self._grid(width, columns, 1)[0]
        whole = [offer for offer in self._cards if offer.command.name] or self._cards
        tallest = max(wrapped_height(o.hint, _hint_room(card, o).width(), "small") for o in whole)
        wanted = max(-(-tallest // line_height("small")), 2 * any(o.diagram for o in self._cards))
        for lines in range(min(wanted, _MOST_HINT_LINES), 0, -1):
            if (rects := self._grid(width, columns, lines))[-1].bottom() < self.height():
                return rects
        return self._grid(width, columns, 0)

    def spots(self) -> list[Spot]:
        return [
            spot._replace(detail=" · ".join(filter(None, (spot.detail, offer.hint))))
            for spot, offer in zip(super().spots(), self._cards, strict=True)
        ]

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        for offer, card in zip(self._cards, self._rects(self.width()), strict=True):
            room = _hint_room(card, offer)
            if room.height() < line_height("small"):
                if offer.diagram and offer.chance is None:
                    far = offer.diagram.distance
                    draw_text(painter, card.adjusted(0, 0, -px(10), 0), far, "badge", "accent", RIGHT)
                continue
            hint = _shortened(offer.hint, room.width(), room.height())
            draw_text(painter, room, hint, "small", "muted", WRAP)
            if offer.diagram:
                draw_diagram(painter, card.adjusted(0, px(30), -px(7), -px(4)), offer.diagram)


def _hint_room(card: QRect, offer: Offer) -> QRect:
    taken = diagram_width(offer.diagram) + px(5) if offer.diagram else 0
    return card.adjusted(px(10), px(32), -px(7) - taken, -px(3))


def _tile(id: str, offer: Offer) -> Tile:
    chance = "" if offer.chance is None else percent(offer.chance)
    tip = (
        f"{offer.label} ({offer.cost})" if offer.cost else offer.label,
        offer.hint,
        f"Move: {diagram_words(offer.diagram)}" if offer.diagram else "",
        chance and f"Chance: {chance}",
    )
    return Tile(id, offer.label, "", offer.key, offer.cost, chance, tip="\n".join(filter(None, tip)))


def _open_group(near: QWidget, group: str, offers: Sequence[Offer], play: Play) -> None:
    def choose(command: Command) -> None:
        dialog.dismiss()
        play(command)

    dialog = Dialog(near, group.rstrip("…"), width=980)
    grid = ActionGrid(group, choose, folds=False)
    grid.set_offers(offers)
    dialog.body.addWidget(grid)
    dialog.open(grid)
