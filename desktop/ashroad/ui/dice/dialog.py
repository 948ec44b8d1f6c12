"""The dialog that takes a `Dialogue` from its first question to its end."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import SupportsFloat

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ashroad.engine.dialogue import Dialogue
from ashroad.engine.dice import face_text
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Form, Told
from ashroad.engine.rolls import Roll, Thrown
from ashroad.engine.run import Answer, Run
from ashroad.ui.dice.brief import Brief, Reminders
from ashroad.ui.dice.form import FormView
from ashroad.ui.dice.modifier import ask_modifier
from ashroad.ui.dice.pad import DicePad
from ashroad.ui.dice.trail import Trail
from ashroad.ui.theme import px
from ashroad.ui.widgets.bars import Bars
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.lines import Line, LogList
from ashroad.ui.widgets.page import Rule, add, column, holder, row, scrolling
from ashroad.ui.widgets.text import Label, section
from ashroad.ui.widgets.toast import refusals


class DiceDialog(Dialog):
    """Made once and played many times. `asked` follows each new request, die and change to a form."""

    asked = Signal()
    dialogue: Dialogue

    def __init__(self, near: QWidget) -> None:
        super().__init__(near, "Dice", width=1200, height=684, keep=True)
        near.destroyed.connect(self.deleteLater)
        self._rolling_on = False
        self._has_odds = False
        self._trail, self._brief, self._reminders = Trail(), Brief(), Reminders()
        self._pad, self.form = DicePad(), FormView()
        self._pad.entered.connect(self._die_entered)
        self.form.settled.connect(self._go_on)
        self.form.edited.connect(self.asked)
        self._odds, self._table_name, self._table = Bars("Odds"), section("Table"), LogList("Table")
        self._odds_note = Label("", "small", "muted", wrap=True)
        self._lay_out()

        self._stop = Button("Stop rolling for me", self._stop_rolling, key="S", kind="quiet", icon="dice")
        self.header.addWidget(self._stop)
        self.header.addStrut(self._stop.sizeHint().height())
        self._back = Button("Back", self._go_back, key="Backspace")
        self._modify = Button("Modifier…", partial(self._add_modifier, 1), key="+", kind="quiet")
        self._record = Button("Just record the result…", self._just_record, key="R")
        self._rest = Button("Roll the rest", self._roll_the_rest, key="A")
        self._main = Button("Roll", self._go_on, key="Space", kind="primary")
        self.footer.insertWidget(1, self._back)
        self.footer.insertWidget(2, self._modify)
        add(self.footer, self._record, self._rest, self._main)
        self.bind("Space", self._go_on)
        self.bind("-", partial(self._add_modifier, -1))

    def _lay_out(self) -> None:
        left = holder(column(section("So far"), self._trail, margin=12))
        left.setFixedWidth(px(250))
        middle = column(self._brief, self._reminders, self._pad, self.form, None, gap=12)
        middle.setContentsMargins(px(18), px(14), px(18), px(10))
        self._middle = scrolling(middle)
        side = column(self._odds, self._odds_note, self._table_name, self._table, gap=4, margin=14)
        side.setStretchFactor(self._table, 1)
        side.addStretch(0)
        self._side = holder(row(Rule(upright=True), side, gap=0))
        self._side.setFixedWidth(px(236))
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.addLayout(row(left, Rule(upright=True), self._middle, self._side, gap=0))
        self.problem.setContentsMargins(px(18), px(8), px(18), px(8))
        self.problem.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def play(self, dialogue: Dialogue, *, dice: bool = True) -> None:
        """Open on the request in hand. A dialogue that has none leaves the dialog shut.

        Without `dice` it is made of forms alone, so there is no "Roll the rest".
        """
        self.dialogue = dialogue
        self._rest.setVisible(dice)
        self._rolling_on = self._has_odds = False
        self.set_odds([])
        if dialogue.request is not None:
            self._show()

    def entered(self) -> Told | Thrown:
        """The form as it stands, or the dice that are in so far."""
        return self._pad.hand.answer() if isinstance(self.dialogue.request, Roll) else self.form.told()

    def set_odds(self, bars: Sequence[tuple[str, SupportsFloat | None]], note: str = "") -> None:
        """Once a dialogue has had odds it keeps their column, so that the dice do not move under a finger."""
        self._has_odds = self._has_odds or bool(bars or note)
        self._odds.set_bars(bars)
        self._odds_note.show_text(note)
        self._side.setVisible(self._has_odds or not self._table.isHidden())

    def reject(self) -> None:
        # It closes even if the disk takes no write, or Save a copy would be out of reach.
        with refusals(self):
            self.dialogue.cancel()
        super().reject()

    def offer_key(self, event: QKeyEvent) -> bool:
        # A key held down must not answer one request after another.
        return not event.isAutoRepeat() and super().offer_key(event)

    def _entered(self) -> Answer:
        """The form as it stands, or the dice entered so far with the app rolling the others."""
        request = self.dialogue.request
        if isinstance(request, Roll):
            return self._pad.hand.answer(request.at_random(self.dialogue.random))
        return self.form.told()

    def _die_entered(self) -> None:
        if self._pad.hand.waiting is None:
            self._give(self._pad.hand.answer())
        else:
            self._back.setEnabled(True)
            self._show_table(self._pad.hand.roll.reference)
            self.asked.emit()

    def _go_on(self) -> None:
        self._give(self._entered())

    def _roll_the_rest(self) -> None:
        self._rolling_on = True
        if isinstance(self.dialogue.request, Form) or self._pad.hand.started:
            self._go_on()
        else:
            self._advance(self.dialogue.roll_the_rest)

    def _stop_rolling(self) -> None:
        self._rolling_on = False
        self._stop.hide()

    def _give(self, answer: Answer) -> None:
        def give() -> None:
            self.dialogue.answer(answer)
            if self._rolling_on:
                self.dialogue.roll_the_rest()

        self._advance(give)

    def _go_back(self) -> None:
        if isinstance(self.dialogue.request, Roll) and self._pad.take_back():
            self._show_table(self._pad.hand.roll.reference)
            self.asked.emit()
            return
        if self.dialogue.can_go_back:
            self._rolling_on = False
            last = self.dialogue.run.answers[-1:]
            self._advance(self.dialogue.back, next((told for told in last if isinstance(told, Told)), None))

    def _just_record(self) -> None:
        self._rolling_on = False
        self._advance(self.dialogue.record)

    def _add_modifier(self, value: int) -> None:
        request = self.dialogue.request
        if isinstance(request, Roll) and request.adjustable():
            ask_modifier(self, request.title, value, self._give)

    def _place(self) -> tuple[Run, int]:
        return self.dialogue.run, len(self.dialogue.run.answers)

    def _advance(self, change: Callable[[], object], told: Told | None = None) -> None:
        dialogue, before = self.dialogue, self._place()
        try:
            change()
        except Refused as refusal:
            self._rolling_on = False
            # A form that was turned down keeps what the player put on it.
            if self._place() != before or isinstance(dialogue.request, Roll):
                self._show()
            self.problem.show_text(str(refusal))
            return
        if self.dialogue is not dialogue:
            # The end of one dialogue began the next.
            return
        if dialogue.request is None:
            self.accept()
        else:
            self._show(told)

    def _show(self, told: Told | None = None) -> None:
        dialogue, request = self.dialogue, self.dialogue.request
        if request is None:
            return
        rolling = isinstance(request, Roll)
        # The focus must not wander to a button while the widget that had it is hidden.
        if self.isVisible():
            self.setFocus()
        self.setAccessibleName(dialogue.title)
        self.heading.setText(dialogue.title)
        self.subtitle.setText(dialogue.subtitle)
        self.problem.hide()
        self._brief.show_request(request)
        self._reminders.show_lines(request.reminders)
        reference = request.reference if isinstance(request, Roll) else ()
        if isinstance(request, Roll):
            self._pad.show_roll(request)
        else:
            self.form.show_form(request, told)
        self._pad.setVisible(rolling)
        self.form.setVisible(not rolling)
        self._show_table(reference)
        self._table.setVisible(bool(reference))
        self._table_name.setVisible(bool(reference))
        self._side.setVisible(self._has_odds or bool(reference))
        done = dialogue.trail
        # The first heading only repeats the dialog's own.
        repeats = bool(done) and not done[0].lines and dialogue.title in done[0].title
        self._trail.show_steps(done[repeats:], request.title)
        self._show_buttons(request)
        self._focus_on(self._pad if rolling else next(iter(self.form.fields()), self))
        self.asked.emit()

    def _show_table(self, reference: Sequence[tuple[str, str]]) -> None:
        """Once the first die is in, only the rows that begin with its face."""
        first = tuple(f"{face_text(face)}," for face in self._pad.hand.faces(0)[:1])
        rows = [row for row in reference if row[0].startswith(first)] or reference
        self._table.set_lines([Line(name, detail=text) for name, text in rows])

    def _show_buttons(self, request: Roll | Form) -> None:
        rolling = isinstance(request, Roll)
        self._stop.setVisible(self._rolling_on)
        self._back.setEnabled(self.dialogue.can_go_back)
        self._modify.setVisible(isinstance(request, Roll) and request.adjustable())
        self._record.setVisible(self.dialogue.can_record)
        self._main.setText("Roll" if rolling else "Continue")
        self._main.restyle("primary", "Space" if rolling else "Enter")

    def _focus_on(self, widget: QWidget) -> None:
        if self.isHidden():
            self.open(widget)
        else:
            widget.setFocus(Qt.FocusReason.TabFocusReason)
        # Laid out now, the step is painted once, and the next key meets it as it will look.
        for _ in range(3):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.form.isVisible():
            self.form.show_choices()
        self._middle.verticalScrollBar().setValue(0)
