"""The activation panel: one model, what it can do now, and what just happened."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ashroad.engine import game
from ashroad.engine.game import Command, Offer, Refusal
from ashroad.services.battle.history import LogEntry
from ashroad.ui.battle.actions import ActionGrid, Play
from ashroad.ui.battle.offers import OfferRow
from ashroad.ui.battle.parts import Chips, Heading, LastResult
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Action, Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.page import Panel, Rule, column, holder, row, scrolling
from ashroad.ui.widgets.stats import Stat, StatStrip
from ashroad.ui.widgets.text import Label, note
from ashroad.ui.widgets.weapons import WeaponRow, WeaponTable


class Notice(NamedTuple):
    """What stands in for the actions when the battle waits for something else."""

    heading: str
    text: str = ""
    button: str = ""
    action: Action | None = None
    key: str = "Enter"


class ActivationPanel(QWidget):
    def __init__(self, play: Play) -> None:
        super().__init__()
        self._play = play
        self._panel: game.Panel | None = None
        self._notice: Notice | None = None
        self._heading, self._stats, self._rules = Heading(), StatStrip(), Chips("Skills and gear")
        self._heads: tuple[str, ...] = ()
        self._weapons = WeaponTable(())
        self._actions = ActionGrid("Actions", play)
        self._waiting = self._build_notice()
        self._kit = column(self._weapons, self._rules, gap=6)
        self._kit_area = scrolling(self._kit)
        body = column(self._heading, self._stats, self._kit_area, gap=6)
        body.addWidget(self._waiting, 1)
        body.addWidget(self._actions, 1)

        self._result, self._follow_ups = LastResult(), OfferRow("More about the last action", play)
        strip = row()
        strip.addWidget(self._result, 1)
        strip.addWidget(self._follow_ups)
        self._strip = Panel(strip)
        strip.setContentsMargins(px(12), px(5), px(9), px(5))
        self._strip.setFixedHeight(self._result.height_at(0) + px(10))

        self._why = Button("Why can't I…?", self._explain, key="?", kind="quiet")
        self._extras = OfferRow("More actions", play)
        self._end = Button("", self._end_activation, kind="primary")
        for button in (self._why, self._end):
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setLayout(column(scrolling(body), self._strip, row(self._why, self._extras, self._end)))

    def _build_notice(self) -> QWidget:
        self._notice_heading, self._notice_text = Label("", "heading", wrap=True), note()
        self._notice_button = Button("", self.go_on, kind="primary")
        for label in (self._notice_heading, self._notice_text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = row(None, self._notice_button, None)
        return holder(column(None, self._notice_heading, self._notice_text, 4, buttons, None, margin=8))

    def show_model(self, panel: game.Panel, notice: Notice | None) -> None:
        self._panel, self._notice = panel, notice
        self._heading.show_model(panel.name, panel.subtitle, panel.badges, panel.actions)
        self._stats.set_stats([Stat(s.head, s.text, "", s.tone, s.tip) for s in panel.stats])
        self._show_weapons(panel)
        self._rules.set_badges(panel.rules)
        self._actions.set_offers(panel.offers)
        self._actions.setVisible(bool(panel.offers))
        self._waiting.setVisible(notice is not None)
        if notice:
            self._notice_heading.show_text(notice.heading)
            self._notice_text.show_text(notice.text)
            _dress(self._notice_button, notice.button, notice.key)
        self._why.setEnabled(bool(panel.refusals))
        self._extras.set_offers(panel.extras)
        _dress(self._end, *((panel.end.label, panel.end.key) if panel.end else ("", "")))
        self._fit_kit()

    def show_result(self, entries: Sequence[LogEntry], follow_ups: Sequence[Offer]) -> None:
        self._result.set_entries(entries)
        self._follow_ups.set_offers(follow_ups)
        self._strip.setVisible(bool(entries or follow_ups))

    def go_on(self) -> bool:
        """Do what the notice offers, if it offers anything."""
        if not (action := self._notice and self._notice.action):
            return False
        action()
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_kit()

    def _fit_kit(self) -> None:
        """A long list of weapons and gear scrolls, so that the actions stay in view."""
        width = self.width()
        above = self._heading.height_at(width) + self._stats.height_at(width)
        below = self._actions.height_at(width) + px(120) * bool(self._notice)
        below += self._strip.height() * self._strip.isVisibleTo(self) + self._end.sizeHint().height()
        wanted = self._weapons.height_at(width) + px(6) + self._rules.height_at(width)
        room = max(px(72), self.height() - above - below - px(40))
        self._kit_area.setFixedHeight(min(wanted, room))
        bar = Qt.ScrollBarPolicy.ScrollBarAlwaysOn if wanted > room else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self._kit_area.setVerticalScrollBarPolicy(bar)

    def _show_weapons(self, panel: game.Panel) -> None:
        if panel.weapon_heads and panel.weapon_heads != self._heads:
            old, self._heads, self._weapons = (
                self._weapons,
                panel.weapon_heads,
                WeaponTable(panel.weapon_heads),
            )
            self._kit.replaceWidget(old, self._weapons)
            old.deleteLater()
        self._weapons.set_rows([_weapon_row(weapon) for weapon in panel.weapons])

    def _end_activation(self) -> None:
        if self._panel and self._panel.end:
            self._play(self._panel.end.command)

    def _explain(self) -> None:
        if self._panel:
            _open_refusals(self, self._panel.name, self._panel.refusals, self._play)


def _dress(button: Button, text: str, key: str) -> None:
    button.setText(text)
    button.restyle("primary", key)
    button.setVisible(bool(text))


def _weapon_row(weapon: game.WeaponRow) -> WeaponRow:
    name, *numbers, last = weapon.cells
    traits = [(trait.text, trait.tip) for trait in weapon.traits] or [(last, "")] * bool(last)
    state = [(weapon.state.upper(), "")] * bool(weapon.state)
    return WeaponRow(name, tuple(numbers), (*state, *traits), dimmed=bool(weapon.state))


def _open_refusals(near: QWidget, name: str, refusals: Sequence[Refusal], play: Play) -> None:
    def overrule(command: Command) -> None:
        dialog.dismiss()
        play(command)

    dialog = Dialog(
        near, "Why can't I…?", name, width=860, height=min(660, 150 + 47 * len(refusals)), cancel="Close"
    )
    rows = column(gap=6)
    rows.setContentsMargins(0, 0, px(8), 0)
    for refusal in refusals:
        label = Label(refusal.label, "strong", wrap=True)
        label.setFixedWidth(px(150))
        label.setMinimumHeight(px(34))
        line = row(label)
        line.addWidget(note(refusal.reason), 1)
        if refusal.overrule:
            button = Button("Do it anyway", partial(overrule, refusal.overrule))
            button.setAccessibleName(f"{refusal.label} anyway")
            line.addWidget(button)
        rows.addLayout(line)
        rows.addWidget(Rule())
    rows.addStretch(1)
    area = scrolling(rows)
    dialog.body.addWidget(area)
    dialog.footer.addWidget(Label("The log marks whatever is done anyway.", "small", "muted"))
    dialog.open(area)
