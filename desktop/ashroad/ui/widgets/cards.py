"""A list of cards under headings, of which one is current."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPixmap

from ashroad.ui.theme import colour, is_dark, px
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.paint import RIGHT, badge_width, draw_badge, draw_box, draw_text, text_width
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.scrolled import Scrolled

_SHORT_TITLE = 14  # a longer one may be cut short, so pointing at it shows it whole
_MOST_PIPS = 8
_MOST_PICTURES = 48
_MOVES = {"Up": -1, "Down": 1, "PgUp": -8, "PgDown": 8, "Home": -(10**9), "End": 10**9}


class Card(NamedTuple):
    """`badges` are (word, tone), and `pips` are (left, in all)."""

    id: str
    title: str
    subtitle: str = ""
    badges: tuple[tuple[str, str], ...] = ()
    pips: tuple[int, int] | None = None
    right: str = ""
    right_tone: str = "muted"
    dimmed: bool = False
    tip: str = ""


class Section(NamedTuple):
    title: str
    cards: Sequence[Card]
    right: str = ""
    detail: str = ""  # a second line


def _height(row: Card | Section) -> int:
    if isinstance(row, Section):
        return px(44 if row.detail else 28)
    return px(53 if row.subtitle or row.pips or (row.badges and row.right) else 39)


class CardList(Scrolled):
    """`selected` follows the player's clicks and arrows, and `activated` a double click or Enter."""

    selected = Signal(str)
    activated = Signal(str)

    def __init__(self, name: str, empty: str = "") -> None:
        super().__init__(name)
        self._empty = empty
        self._rows: list[Card | Section] = []
        self._tops = [0]
        self._pictures: dict[object, QPixmap] = {}  # the one used longest ago first
        self._index: dict[str, int] = {}
        self._current: str | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def current(self) -> str | None:
        return self._current if self._current in self._index else None

    def ids(self) -> list[str]:
        return list(self._index)

    def set_cards(self, cards: Sequence[Card]) -> None:
        self.set_sections([Section("", cards)])

    def set_sections(self, sections: Sequence[Section]) -> None:
        """Show these cards, keeping the current one and the scroll position."""
        rows: list[Card | Section] = []
        for each in sections:
            if each.title:
                rows.append(each._replace(cards=()))
            rows.extend(each.cards)
        if rows != self._rows:
            self._rows = rows
            self._tops = [0, *accumulate(map(_height, rows))]
            self._index = {row.id: n for n, row in enumerate(rows) if isinstance(row, Card)}
            self.changed(self.accessibleDescription())

    def select(self, card_id: str | None) -> None:
        """Make a card current and bring it into view, with no signal."""
        if card_id == self._current:
            return
        self._current = card_id
        spoken = ""
        if card_id in self._index:
            spot = self._spot(self._index[card_id])
            self.reveal(spot)
            spoken = f"{spot.text} {spot.detail}"
        self.changed(spoken)

    def show_section(self, n: int) -> None:
        """Scroll no further than it takes to show this section, or the start of one that does not fit."""
        heads = [*(at for at, row in enumerate(self._rows) if isinstance(row, Section)), len(self._rows)]
        top, bottom = self._tops[heads[n]], self._tops[heads[n + 1]]
        self.bar.setValue(min(top, max(self.bar.value(), bottom - self.height())))

    def step(self, by: int) -> None:
        """Move as the arrow keys do, for a search field that keeps the focus."""
        ids = self.ids()
        if ids:
            here = ids.index(self.current) if self.current is not None else -1
            self._choose(ids[max(0, min(len(ids) - 1, here + by))])

    def _choose(self, card_id: str) -> None:
        self.select(card_id)
        self.selected.emit(card_id)

    def scroll_range(self) -> tuple[int, int, int]:
        return self._tops[-1] - self.height(), self.height(), px(26)

    def _rect(self, n: int) -> QRect:
        return QRect(
            0, self._tops[n] - self.bar.value(), self.room(), self._tops[n + 1] - self._tops[n] - px(5)
        )

    def _spot(self, n: int) -> Spot:
        row = self._rows[n]
        if isinstance(row, Section):
            return Spot(self._rect(n), row.title, detail=" · ".join(filter(None, (row.right, row.detail))))
        pips = f"{row.pips[0]}/{row.pips[1]}" if row.pips else ""
        words = (row.subtitle, pips, *(word for word, _ in row.badges), row.right)
        tip = row.tip or row.title * (len(row.title) > _SHORT_TITLE)
        return Spot(self._rect(n), row.title, tip, " · ".join(filter(None, words)))

    def spots(self) -> list[Spot]:
        if not self._rows:
            return [Spot(self.rect(), self._empty)]
        return [self._spot(n) for n in range(len(self._rows))]

    def _card_at(self, event: QMouseEvent) -> Card | None:
        n = bisect_right(self._tops, event.position().y() + self.bar.value()) - 1
        row = self._rows[n] if 0 <= n < len(self._rows) else None
        return row if isinstance(row, Card) else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if card := self._card_at(event):
            self._choose(card.id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if card := self._card_at(event):
            if card.id != self._current:
                self._choose(card.id)
            self.activated.emit(card.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = pressed_key(event)
        if key in _MOVES:
            self.step(_MOVES[key])
            return
        if key == "Return" and self.current is not None and self.receivers("2activated(QString)"):
            self.activated.emit(self.current)
        else:
            event.ignore()

    def paint(self, painter: QPainter) -> None:
        if not self._rows:
            draw_text(painter, QRect(px(2), 0, self.room(), px(36)), self._empty, "body", "muted")
        top = self.bar.value()
        last = min(len(self._rows), bisect_right(self._tops, top + self.height()))
        for n in range(bisect_right(self._tops, top) - 1, last):
            row, rect = self._rows[n], self._rect(n)
            if isinstance(row, Card):
                painter.drawPixmap(rect.topLeft(), self._picture(rect.size(), row))
            else:
                rect.adjust(px(2), px(4), -px(2), 0)
                rect.setHeight(px(19))
                draw_text(painter, rect.translated(0, px(16)), row.detail, "small", "accent")
                draw_text(painter, rect, row.right, "small", "muted", RIGHT)
                rect.setRight(rect.right() - text_width(row.right, "small") - px(4))
                draw_text(painter, rect, row.title, "section", "muted")

    def _picture(self, size: QSize, card: Card) -> QPixmap:
        """Few cards change from one paint to the next, so each is drawn once and kept."""
        current, ratio = card.id == self._current, self.devicePixelRatioF()
        key = card, size.toTuple(), current, current and self.hasFocus(), ratio, is_dark(), px(100)
        if (picture := self._pictures.pop(key, None)) is None:
            picture = QPixmap(size * ratio)
            picture.setDevicePixelRatio(ratio)
            # Text is drawn more finely on a picture that is opaque.
            picture.fill(colour("window"))
            with QPainter(picture) as painter:
                self._paint_card(painter, QRect(QPoint(), size), card)
        self._pictures[key] = picture
        if len(self._pictures) > _MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        return picture

    def _paint_card(self, painter: QPainter, rect: QRect, card: Card) -> None:
        if card.id == self._current:
            draw_box(painter, rect, "accent_fill", "primary", weight=2 if self.hasFocus() else 1)
        else:
            draw_box(painter, rect, "window" if card.dimmed else "card", "line")
        two_lines = rect.height() > px(40)
        first = QRect(px(11), rect.top() + px(6 if two_lines else 7), rect.width() - px(21), px(20))
        second = first.translated(0, px(18)) if two_lines else first
        draw_text(painter, second, card.right, "small", card.right_tone, RIGHT)
        second.setRight(second.right() - text_width(card.right, "small") - px(4))
        least = min(text_width(card.title, "strong"), first.width() * 2 // 5)
        shown = _badges_that_fit(card.badges, first.width() - least)
        for word, tone in reversed(shown):
            first.setRight(first.right() - badge_width(word) - px(3))
            draw_badge(painter, first.right() + px(4), first.center().y(), word, tone)
        draw_text(painter, first, card.title, "strong", "muted" if card.dimmed else "plain")
        if card.pips:
            _paint_pips(painter, second, card.subtitle, *card.pips)
        draw_text(painter, second, card.subtitle, "small", "faint" if card.dimmed else "muted")


def _badges_that_fit(badges: Sequence[tuple[str, str]], room: int) -> list[tuple[str, str]]:
    """The first badges, and a count of those for which there is no room."""
    shown = list(badges)
    for kept in range(len(badges) - 1, 0, -1):
        if sum(badge_width(word) + px(3) for word, _ in shown) <= room:
            break
        shown = [*badges[:kept], (f"+{len(badges) - kept}", "plain")]
    return shown


def _paint_pips(painter: QPainter, line: QRect, after: str, left: int, total: int) -> None:
    """Draw pips after the text `after`, and shorten `line` to what remains for that text."""
    figure = f"{left}/{total}"
    width = total * px(10) if total <= _MOST_PIPS else text_width(figure, "small")
    x = line.left() + min(text_width(after, "small") + px(5) * bool(after), line.width() - width)
    tone = "muted" if left >= total else "bad"
    if total > _MOST_PIPS:
        draw_text(painter, QRect(x, line.top(), width, line.height()), figure, "small", tone)
    else:
        for n in range(total):
            pip = QRect(x + n * px(10), line.center().y() - px(3), px(8), px(8))
            painter.fillRect(pip, colour("muted" if n < left else tone))
            if n >= left:
                painter.fillRect(pip.adjusted(1, 1, -1, -1), colour("card"))
    line.setRight(x - px(3))
