"""The faces to tap for a roll, with the one-tap answers beneath them."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter

from ashroad.engine.dice import D66, AnyShown, Die, Face, Sum, face_text
from ashroad.engine.rolls import Roll, Throw
from ashroad.ui.dice.faces import draw_face, draw_thrown
from ashroad.ui.dice.hand import Hand
from ashroad.ui.theme import px
from ashroad.ui.widgets.grid import ARROWS, flow, neighbour
from ashroad.ui.widgets.keys import TakesKeys, pressed_key
from ashroad.ui.widgets.paint import CENTRE, draw_box, draw_key, draw_text, text_width
from ashroad.ui.widgets.painted import Painted, Spot

_DIALOG_KEYS = "AR"
_MOST_LETTERED = 4


class _Target(NamedTuple):
    """A face to tap, or with no face a shortcut."""

    rect: QRect
    throw: int
    text: str
    face: Face | None = None
    key: str = ""
    tone: str = "plain"


class _Layout(NamedTuple):
    targets: list[_Target]
    captions: list[tuple[QRect, str]]
    slots: list[tuple[int, int, QRect]]  # (throw, die, place)
    height: int


def _is_plain(die: Die) -> bool:
    return die.faces == tuple(range(1, len(die.faces) + 1))


def _digits(die: Die, face: Face) -> str:
    """The numbers of a plain die that stand for this face."""
    numbers = [n for n, each in enumerate(die.faces, 1) if each == face]
    if len(numbers) > 1 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]}–{numbers[-1]}"
    return ", ".join(map(str, numbers))


def _caption(roll: Roll, index: int) -> str:
    throw = roll.throws[index]
    if not _is_plain(throw.die):
        return f"{throw.number} {throw.die.name} dice" if throw.number > 1 else f"{throw.die.name} die"
    dice = f"{throw.number if throw.number > 1 else ''}{throw.die.name}"
    if isinstance(throw.reading, D66):
        dice += ", tens first"
    named = face_text(throw.kind) if len(roll.throws) > 1 else ""
    return " · ".join(filter(None, (named, dice, roll.need(index) if index else "")))


def _lead(throw: Throw[Any]) -> str:
    """The words before a throw's shortcuts."""
    if isinstance(throw.reading, AnyShown):
        return "or the die kept"
    return "or the total" if isinstance(throw.reading, Sum) else "or just"


class DicePad(Painted, TakesKeys):
    """Emits `entered` after each die or shortcut."""

    entered = Signal()

    def __init__(self) -> None:
        super().__init__("Dice")
        self.hand = Hand(Roll("", "", ()))
        self._laid: dict[int, _Layout] = {}
        self._cursor = -1
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_roll(self, roll: Roll) -> None:
        self.hand, self._laid, self._cursor = Hand(roll), {}, -1
        self.changed(", ".join([roll.heading(), *(_caption(roll, n) for n in range(len(roll.throws)))]))

    def _layout(self, width: int) -> _Layout:
        if width not in self._laid:
            self._laid[width] = self._lay_out(width)
        return self._laid[width]

    def _lay_out(self, width: int) -> _Layout:
        roll, y = self.hand.roll, 0
        targets: list[_Target] = []
        captions: list[tuple[QRect, str]] = []
        slots: list[tuple[int, int, QRect]] = []
        for index, throw in enumerate(roll.throws):
            caption = _caption(roll, index)
            left, height = text_width(caption, "label") + px(12), px(28 if throw.number > 1 else 20)
            captions.append((QRect(0, y, left, height), caption))
            if throw.number > 1:
                places = flow([QSize(px(28), px(28))] * throw.number, QRect(left, y, width - left, 0), px(5))
                slots += [(index, n, place) for n, place in enumerate(places)]
                height = places[-1].bottom() - y
            targets += self._faces(index, throw, QRect(0, y + height + px(6), width, 0))
            y = targets[-1].rect.bottom() + px(10)
            if shortcuts := self.hand.shortcuts(index):
                lead = _lead(throw)
                left = text_width(lead, "label") + px(10)
                captions.append((QRect(0, y, left, px(36)), lead))
                used = _DIALOG_KEYS + "".join(target.key for target in targets if target.face is None)
                targets += self._shortcuts(index, shortcuts, QRect(left, y, width - left, 0), used)
                y = targets[-1].rect.bottom() + px(10)
            y += px(4)
        return _Layout(targets, captions, slots, y - px(12) if y else 0)

    def _faces(self, index: int, throw: Throw[object], area: QRect) -> Iterator[_Target]:
        faces, plain = list(dict.fromkeys(throw.die.faces)), _is_plain(throw.die)
        if plain:
            side = (
                min(px(92 if len(self.hand.roll.throws) == 1 else 72), (area.width() - px(40)) // 6)
                if len(faces) <= 6
                else px(44)
            )
            size = QSize(side, side)
        else:
            widest = max(text_width(face_text(face), "label") for face in faces)
            size = QSize(max(px(104), widest + px(16)), px(80))
        for face, rect in zip(faces, flow([size] * len(faces), area, px(8)), strict=True):
            yield _Target(rect, index, face_text(face), face, "" if plain else _digits(throw.die, face))

    def _shortcuts(self, index: int, texts: list[str], area: QRect, used: str) -> Iterator[_Target]:
        values, keys = self.hand.roll.shortcuts(index), []
        for text in texts:
            lettered = len(texts) <= _MOST_LETTERED and text[0].isalpha()
            free = (c for c in text.upper() if lettered and "A" <= c <= "Z" and c not in used)
            keys.append(next(free, ""))
            used += keys[-1]
        sizes = [
            QSize(max(px(38), text_width(text, "label") + px(50 if key else 20)), px(36))
            for text, key in zip(texts, keys, strict=True)
        ]
        for text, key, rect in zip(texts, keys, flow(sizes, area, px(6)), strict=True):
            tone = "good" if values[text] is True else "bad" if values[text] is False else "plain"
            yield _Target(rect, index, text, None, key, tone)

    def height_at(self, width: int) -> int:
        return self._layout(width).height

    def spots(self) -> list[Spot]:
        laid = self._layout(self.width())
        tips = [
            f"On a plain die, or typed: {t.key}" if t.key and t.face is not None else "" for t in laid.targets
        ]
        targets = [Spot(t.rect, t.text, tip) for t, tip in zip(laid.targets, tips, strict=True)]
        return targets + [Spot(rect, "", detail=text) for rect, text in laid.captions]

    def take_back(self) -> bool:
        self.update()
        return self.hand.take_back()

    def _enter(self, target: _Target | None = None) -> None:
        if target and target.face is None:
            self.hand.cut_short(target.throw, target.text)
        elif target and target.face is not None:
            self.hand.tap(target.throw, target.face)
        self.update()
        self.entered.emit()

    def take_key(self, key: str) -> bool:
        if len(key) == 1 and "0" <= key <= "9":
            self.hand.type_digit(key)
            self._enter()
            return True
        target = next(
            (t for t in self._layout(self.width()).targets if t.face is None and t.key == key), None
        )
        if target:
            self._enter(target)
        return target is not None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        target = next((t for t in self._layout(self.width()).targets if t.rect.contains(point)), None)
        if target and event.button() == Qt.MouseButton.LeftButton:
            self._enter(target)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, targets = pressed_key(event), self._layout(self.width()).targets
        if key in ARROWS and targets:
            onward = neighbour([t.rect for t in targets], self._cursor, key) if self._cursor >= 0 else 0
            self._cursor = self._cursor if onward is None else onward
            self.scroll_to(targets[self._cursor].rect)
            self.changed(targets[self._cursor].text)
        elif key == "Return" and self.hand.typed:
            self.hand.end_number()
            self._enter()
        elif key == "Return" and self._cursor >= 0:
            self._enter(targets[self._cursor])
        else:
            event.ignore()

    def paint(self, painter: QPainter) -> None:
        laid, hand = self._layout(self.width()), self.hand
        for rect, text in laid.captions:
            draw_text(painter, rect, text, "label", "muted")
        for index, n, rect in laid.slots:
            faces = hand.faces(index)
            if n < len(faces):
                draw_thrown(painter, rect, faces[n], pips=len(hand.roll.throws[index].die.faces) <= 6)
            else:
                is_next = index == hand.waiting and n == len(faces)
                draw_box(painter, rect, "card", "accent" if is_next else "border", radius=6)
        for n, target in enumerate(laid.targets):
            self._paint_target(painter, target)
            if n == self._cursor or (target.throw == hand.waiting and target.text == hand.typed):
                draw_box(painter, target.rect, border="accent", radius=10, weight=2)

    def _paint_target(self, painter: QPainter, target: _Target) -> None:
        rect, throw = target.rect, self.hand.roll.throws[target.throw]
        if target.face is None:
            chosen = self.hand.shortcut(target.throw) == target.text
        else:
            chosen = throw.number == 1 and self.hand.faces(target.throw) == (target.face,)
        tone = "on_die" if chosen else target.tone
        fill = "die" if chosen else "control" if tone == "plain" else f"{tone}_fill"
        draw_box(painter, rect, fill, "border" if tone == "plain" else "", radius=10)
        if target.face is None:
            draw_text(
                painter,
                rect.adjusted(0, 0, -px(26) * bool(target.key), 0),
                target.text,
                "label",
                tone,
                CENTRE,
            )
            if target.key:
                cap = "muted" if tone == "plain" else tone
                draw_key(painter, rect.right() - px(29), rect.center().y() + 1, target.key, cap)
        elif not target.key:
            draw_face(painter, rect, target.face, tone, pips=len(throw.die.faces) <= 6)
        else:
            draw_face(
                painter,
                QRect(rect.center().x() - px(25), rect.top() + px(6), px(50), px(50)),
                target.face,
                tone,
            )
            draw_text(painter, rect.adjusted(0, px(54), 0, -px(7)), target.text, "label", tone, CENTRE)
            digits = QRect(rect.left() + px(7), rect.top() + px(4), px(30), px(14))
            draw_text(painter, digits, target.key, "badge", "faint")
