"""The painted parts of the activation panel."""

from collections.abc import Sequence

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from ashroad.engine.game import Badge
from ashroad.services.battle.history import LogEntry
from ashroad.ui.theme import line_height, px
from ashroad.ui.widgets.paint import (
    WRAP,
    badge_width,
    draw_badge,
    draw_box,
    draw_text,
    text_width,
    wrapped_height,
)
from ashroad.ui.widgets.painted import Painted, Spot


def _flow(badges: Sequence[Badge], x: int, top: int, right: int, width: int) -> list[Spot]:
    """Badges from `x` to `right` on the first line, and across `width` on any more."""
    spots = []
    for badge in badges:
        room = badge_width(badge.text)
        if x and x + room > right:
            x, top, right = 0, top + px(24), width
        spots.append(Spot(QRect(x, top, room, px(20)), badge.text, badge.tip))
        x += room + px(4)
    return spots


def _paint_badges(painter: QPainter, badges: Sequence[Badge], spots: Sequence[Spot]) -> None:
    for badge, spot in zip(badges, spots, strict=True):
        draw_badge(painter, spot.rect.left(), spot.rect.center().y() + 1, badge.text, badge.tone)


class Chips(Painted):
    """Skills and gear, each with its tip."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._badges: Sequence[Badge] = ()

    def set_badges(self, badges: Sequence[Badge]) -> None:
        if badges != self._badges:
            self._badges = badges
            self.changed(", ".join(badge.text for badge in badges))

    def height_at(self, width: int) -> int:
        return _flow(self._badges, 0, 0, width, width)[-1].rect.bottom() + 1 if self._badges else 0

    def spots(self) -> list[Spot]:
        return _flow(self._badges, 0, 0, self.width(), self.width())

    def paint(self, painter: QPainter) -> None:
        _paint_badges(painter, self._badges, self.spots())


class Heading(Painted):
    """A model's name, what it is, its status and the actions it has left."""

    def __init__(self) -> None:
        super().__init__("Model")
        self._name = self._subtitle = ""
        self._badges: Sequence[Badge] = ()
        self._actions: tuple[int, int] | None = None

    def show_model(
        self, name: str, subtitle: str, badges: Sequence[Badge], actions: tuple[int, int] | None
    ) -> None:
        if (name, subtitle, badges, actions) != (self._name, self._subtitle, self._badges, self._actions):
            self._name, self._subtitle, self._badges, self._actions = name, subtitle, badges, actions
            self.changed(", ".join([name, *(badge.text for badge in badges)]))

    def _lay_out(self, width: int) -> list[Spot]:
        """The name, the subtitle, the actions and then the badges."""
        left, most = self._actions or (0, 0)
        dots = text_width("Actions left", "small") + px(4) + most * px(18) if most else 0
        right = width - dots - px(8)
        name = QRect(0, 0, min(text_width(self._name, "title"), right * 3 // 5), px(28))
        badges = _flow(self._badges, name.right() + px(10), px(5), right, width)
        x = max([name.right(), *(spot.rect.right() for spot in badges if spot.rect.top() == px(5))]) + px(10)
        return [
            Spot(name, self._name, self._name),
            Spot(QRect(x, px(1), max(0, right - x), px(28)), self._subtitle, self._subtitle),
            Spot(QRect(width - dots, 0, dots, px(30)), f"Actions left: {left} of {most}" if most else ""),
            *badges,
        ]

    def height_at(self, width: int) -> int:
        return max(spot.rect.bottom() for spot in self._lay_out(width)) + 1

    def spots(self) -> list[Spot]:
        return self._lay_out(self.width())

    def paint(self, painter: QPainter) -> None:
        name, subtitle, actions, *badges = self.spots()
        draw_text(painter, name.rect, name.text, "title")
        draw_text(painter, subtitle.rect, subtitle.text, "small", "muted")
        _paint_badges(painter, self._badges, badges)
        left, most = self._actions or (0, 0)
        if most:
            draw_text(painter, actions.rect, "Actions left", "small", "muted")
        for n in range(most):
            dot = QRect(self.width() - (most - n) * px(18) + px(4), px(8), px(14), px(14))
            draw_box(painter, dot, "primary" if n < left else "", "" if n < left else "faint", weight=1.5)


class LastResult(Painted):
    """What the last action came to. The outcome is at the end, so short of room it drops the first lines."""

    def __init__(self) -> None:
        super().__init__("Last result")
        self._title = ""
        self._lines: list[str] = []

    def set_entries(self, entries: Sequence[LogEntry]) -> None:
        texts = [text for entry in entries for text in (entry.title, *entry.outcome)]
        self._title, self._lines = texts[0] if texts else "", texts[1:]
        self.setAccessibleDescription(". ".join(texts))
        self.update()

    def height_at(self, width: int) -> int:
        return line_height("label") + 3 * line_height("small") + px(1)

    def spots(self) -> list[Spot]:
        whole = "\n".join([self._title, *self._lines])
        return [Spot(self.rect(), self._title, whole, " · ".join(self._lines))]

    def paint(self, painter: QPainter) -> None:
        top = QRect(0, 0, self.width(), line_height("label"))
        draw_text(painter, top, self._title, "label", "accent")
        room = self.rect().adjusted(0, line_height("label") + px(1), 0, 0)
        shown = ""
        for line in reversed(self._lines):
            longer = f"{line}  ·  {shown}" if shown else line
            if shown and wrapped_height(f"… {longer}", room.width(), "small") > room.height():
                shown = f"… {shown}"
                break
            shown = longer
        draw_text(painter, room, shown, "small", "plain", WRAP)


class Phases(Painted):
    """The phases of a round, with the one in play underlined."""

    def __init__(self) -> None:
        super().__init__("Phases")
        self._phases: Sequence[str] = ()
        self._now = ""

    def show_phases(self, phases: Sequence[str], now: str) -> None:
        if phases != self._phases:
            self.setFixedSize(sum(text_width(phase, "strong") + px(20) for phase in phases), px(30))
        if (phases, now) != (self._phases, self._now):
            self._phases, self._now = phases, now
            self.setAccessibleDescription(now)
            self.update()

    def spots(self) -> list[Spot]:
        spots, x = [], px(6)
        for phase in self._phases:
            rect = QRect(x, 0, text_width(phase, "strong"), px(30))
            spots.append(Spot(rect, phase, detail=f"{phase} phase now" if phase == self._now else ""))
            x += rect.width() + px(20)
        return spots

    def paint(self, painter: QPainter) -> None:
        for n, (rect, phase, _, now) in enumerate(self.spots()):
            draw_text(painter, rect, phase, "strong" if now else "body", "accent" if now else "muted")
            if now:
                draw_box(painter, QRect(rect.left(), px(26), rect.width(), px(2)), "primary", radius=1)
            if n:
                draw_text(painter, rect.translated(-px(14), 0), "›", "body", "faint")
