"""One side of a battle that is being set up: who fights, who comes later, and with what."""

from collections.abc import Callable
from random import SystemRandom

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from ashroad.services.battle.crew import Crew
from ashroad.services.battle.muster import Candidate
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Action, Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import form, number_field, tick_field
from ashroad.ui.widgets.icons import draw_icon
from ashroad.ui.widgets.keys import pressed_key
from ashroad.ui.widgets.page import column, row
from ashroad.ui.widgets.paint import RIGHT, badge_width, draw_badge, draw_box, draw_text, text_width
from ashroad.ui.widgets.painted import Spot
from ashroad.ui.widgets.scrolled import Scrolled
from ashroad.ui.widgets.text import Label, heading, note

_ROW = 53
_Part = tuple[Spot, Callable[[Candidate], None]]


class CrewList(Scrolled):
    """A click or Space ticks a model. R makes it a reinforcement, and S takes its next equipment set."""

    def __init__(self, crew: Crew, changed: Action) -> None:
        super().__init__(crew.force.name)
        self._crew = crew
        self._crew_changed = changed
        self._at = 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(px(_ROW * 3))

    def scroll_range(self) -> tuple[int, int, int]:
        return len(self._crew.force.candidates) * px(_ROW) - self.height(), self.height(), px(26)

    def _tick(self, model: Candidate) -> None:
        if self._crew.fights(model):
            self._crew.left_out.add(model.id)
        else:
            self._crew.left_out -= {model.id, model.follows}
        self._crew.reserves.discard(model.id)

    def _hold_back(self, model: Candidate) -> None:
        self._crew.reserves ^= {model.follows or model.id}
        self._crew.left_out -= {model.id, model.follows}

    def _next_set(self, model: Candidate) -> None:
        self._crew.sets[model.id] = (self._crew.sets.get(model.id, 0) + 1) % len(model.loadouts)

    def _parts(self, n: int) -> list[_Part]:
        """A model's card, and then the chips on it from right to left."""
        crew, model = self._crew, self._crew.force.candidates[n]
        card = QRect(0, n * px(_ROW) - self.bar.value(), self.room(), px(_ROW - 5))
        state = model.unavailable or ("Fights" if crew.fights(model) else "Left out")
        parts: list[_Part] = [
            (Spot(card, model.name, model.unavailable or model.subtitle, state), self._tick)
        ]
        if not crew.fights(model):
            return parts
        word = "Reinforcement" if crew.comes_later(model) else "Starts"
        chips = [(word, "Switch between the starting crew and the reinforcements (R)", self._hold_back)]
        if len(model.loadouts) > 1:
            name = crew.loadout(model).name
            short = name if len(name) <= 14 else f"{name[:13]}…"
            chips.append((short, f"{name}. Take the next equipment set (S)", self._next_set))
        x = card.right() - px(5)
        for text, tip, change in chips:
            x -= badge_width(text) + px(4)
            rect = QRect(x, card.top() + px(20), badge_width(text) + px(4), px(28))
            parts.append((Spot(rect, f"{model.name}: {text}", tip, text), change))
        return parts

    def spots(self) -> list[Spot]:
        rows = range(len(self._crew.force.candidates))
        return [spot for n in rows for spot, _ in reversed(self._parts(n))]

    def reveal(self, spot: Spot) -> QRect:
        before = self.bar.value()
        self.bar.setValue(before + min(max(0, spot.rect.bottom() - self.height()), spot.rect.top()))
        return spot.rect.translated(0, before - self.bar.value())

    def _change(self, change: Callable[[Candidate], None]) -> None:
        model = self._crew.force.candidates[self._at]
        if not model.unavailable:
            change(model)
            self._crew_changed()
        self._speak()

    def _speak(self) -> None:
        parts = self._parts(self._at)
        self.changed(", ".join([parts[0][0].text, *(spot.detail for spot, _ in parts)]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        n = (point.y() + self.bar.value()) // px(_ROW)
        if 0 <= n < len(self._crew.force.candidates):
            self._at = n
            hit = (change for spot, change in reversed(self._parts(n)) if spot.rect.contains(point))
            self._change(next(hit, self._tick))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, count = pressed_key(event), len(self._crew.force.candidates)
        changes = {"Space": self._tick, "R": self._hold_back, "S": self._next_set}
        if count and key in ("Up", "Down"):
            self._at = max(0, min(count - 1, self._at + (1 if key == "Down" else -1)))
            self.reveal(self._parts(self._at)[0][0])
            self._speak()
        elif count and key in changes:
            self._change(changes[key])
        else:
            event.ignore()

    def paint(self, painter: QPainter) -> None:
        models = self._crew.force.candidates
        if not models:
            draw_text(
                painter, QRect(0, 0, self.room(), px(36)), "No models on this roster yet.", tone="muted"
            )
        first = self.bar.value() // px(_ROW)
        for n in range(first, min(len(models), first + self.height() // px(_ROW) + 2)):
            self._paint_model(painter, n, models[n])

    def _paint_model(self, painter: QPainter, n: int, model: Candidate) -> None:
        card, *chips = (spot for spot, _ in self._parts(n))
        fights, focused = self._crew.fights(model), self.hasFocus() and n == self._at
        draw_box(painter, card.rect, "card" if fights else "window", "accent" if focused else "line")
        box = QRect(px(11), card.rect.top() + px(15), px(18), px(18))
        if model.unavailable:
            draw_icon(painter, box, "close", "faint")
        else:
            draw_box(painter, box, "primary" if fights else "control", "" if fights else "faint", radius=4)
        if fights:
            draw_icon(painter, box.adjusted(px(2), px(2), -px(2), -px(2)), "check", "on_primary")
        first = QRect(px(39), card.rect.top() + px(5), card.rect.width() - px(49), px(20))
        second = first.translated(0, px(19))
        rating = str(self._crew.loadout(model).rating or "") if model.loadouts else ""
        draw_text(painter, first, rating, "small", "muted", RIGHT)
        first.setRight(first.right() - text_width(rating, "small") - px(4))
        draw_text(painter, first, model.name, "strong", "plain" if fights else "muted")
        for place, chip in enumerate(chips):
            tone = "info" if not place and self._crew.comes_later(model) else "plain"
            draw_badge(painter, chip.rect.left(), second.center().y(), chip.detail, tone)
            second.setRight(chip.rect.left() - px(4))
        tone = "bad" if model.unavailable else "muted"
        draw_text(painter, second, model.unavailable or model.subtitle, "small", tone)


class CrewView(QWidget):
    """`add` asks for one more model, on a side that has no roster."""

    def __init__(self, crew: Crew, changed: Action, add: Action) -> None:
        super().__init__()
        self._crew = crew
        self._changed = changed
        self._total = Label("", "small", "muted")
        self._list = CrewList(crew, self._recount)
        buttons = [
            Button("All", self._take_all, kind="quiet"),
            Button("None", self._take_none, kind="quiet"),
            Button("Random…", self._ask_draw, kind="quiet", icon="dice")
            if crew.force.on_roster
            else Button("Add a model…", add, kind="quiet", icon="plus"),
        ]
        for button in buttons:
            button.setAccessibleName(f"{crew.force.name}: {button.text()}")
        top = column(heading(crew.force.name), self._total, gap=1)
        self.setLayout(column(top, row(*buttons, None, gap=2), self._list, gap=4))
        self._count()

    def _count(self) -> None:
        crew = self._crew
        later = len(crew.chosen) - len(crew.starting)
        parts = (
            f"{len(crew.starting)} starting",
            later and f"{later} to come",
            crew.rating and f"crew rating {crew.rating:,}",
        )
        self._total.setText(" · ".join(part for part in parts if isinstance(part, str)))
        self._list.update()

    def _recount(self) -> None:
        self._count()
        self._changed()

    def _take_all(self) -> None:
        self._crew.take_all()
        self._recount()

    def _take_none(self) -> None:
        self._crew.take_none()
        self._recount()

    def _ask_draw(self) -> None:
        crew = self._crew
        spare, most = len(crew.pool(keep=True)), max(1, len(crew.pool()))
        dialog = Dialog(self, "Draw a crew", crew.force.name)
        count = number_field("Models to draw", min(6, spare or most), 1, most)
        keep = tick_field("Keep those that are ticked (hybrid)", bool(spare and crew.chosen))
        if crew.has_sets:
            dialog.body.addWidget(note("A model that is drawn has its equipment set drawn too."))
        dialog.body.addLayout(form(count, keep))
        dialog.set_action("Draw", lambda: crew.draw(count.value(), SystemRandom(), keep=keep.isChecked()))
        dialog.accepted.connect(self._recount)
        dialog.open()
