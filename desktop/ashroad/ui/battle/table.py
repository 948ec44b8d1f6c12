"""A battle in play: the round, the sides, the activation panel and the log."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtWidgets import QWidget

from ashroad.engine.dialogue import Dialogue, Procedure
from ashroad.engine.game import Command, Member, ModelLine, Panel, SideLines
from ashroad.engine.steps import Asking
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from ashroad.ui.battle.log import BattleLog
from ashroad.ui.battle.offers import OfferRow
from ashroad.ui.battle.panel import ActivationPanel, Notice
from ashroad.ui.battle.parts import Phases
from ashroad.ui.screen import Context
from ashroad.ui.screens import GAMES
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Action, Button
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.keys import TakesKeys, key_cap
from ashroad.ui.widgets.page import Columns, TopBar, column
from ashroad.ui.widgets.paint import text_width
from ashroad.ui.widgets.text import Label, section, title
from ashroad.ui.widgets.toast import refusals

AFTERMATH = "aftermath"
_UNDO_WIDTH = 176
_FINISH = Command("end_battle")  # the one tool that stays in view however narrow the bar is
_NOBODY = Panel("", "", (), (), (), (), (), (), ())


@lru_cache(maxsize=256)
def _card(line: ModelLine, under_way: bool) -> Card:
    return Card(
        line.id,
        line.name,
        line.subtitle,
        tuple([(badge.text, badge.tone) for badge in line.badges]),
        line.pips if line.pips[1] and not line.out else None,
        "● Ready" if line.ready and not line.out else "",
        "good",
        dimmed=line.out or (under_way and not line.ready),
        tip="\n".join([line.name, *(f"{b.text}: {b.tip}" if b.tip else b.text for b in line.badges)]),
    )


def _section(side: SideLines, under_way: bool, odds: bool) -> Section:
    first, _, rest = " · ".join(filter(None, (side.summary, side.risk * odds))).partition(" · ")
    return Section(side.name, [_card(line, under_way) for line in side.models], first, rest)


class TableView(QWidget, TakesKeys):
    session: Session

    def __init__(self, context: Context, ask: Callable[[Dialogue], object], leave: Action) -> None:
        super().__init__()
        self._context = context
        self._ask = ask
        self._round, self._phases, self._banner = title(), Phases(), Label("", "strong")
        self._round.setMinimumWidth(text_width("Round 10", "title"))
        # Of one width, so that the bar is not laid out again each time the turn passes.
        self._banner.setFixedWidth(px(160))
        self._undo = Button("Undo", context.undo, icon="undo")
        self._undo.setFixedWidth(px(_UNDO_WIDTH))
        self._redo = Button("", context.redo, icon="redo", tip="Redo")
        own: list[tuple[str, Action]] = [
            ("Add a forgotten model…", partial(self._join, "Add a model", battles.add_model)),
            ("Refresh this model from its roster", partial(self._join, "Refresh", self._refreshed)),
        ]
        self._tools = OfferRow("More tools", self._use_tool, own)
        bar = TopBar(self._round, self._phases, self._banner)
        bar.row.addWidget(self._tools, 1)
        bar.row.addWidget(self._undo)
        bar.row.addWidget(self._redo)

        self.models = CardList("Models")
        self.models.selected.connect(self._show_model)
        self._panel = ActivationPanel(self._play)
        self._log = BattleLog()
        battles_button = Button("All battles", leave, key="Ctrl+B", kind="quiet", icon="history")
        self._finish = Button("", partial(self._use_tool, _FINISH), kind="quiet", icon="flag")
        log = column(section("Log"), self._log, self._finish, battles_button, gap=2)
        self.setLayout(column(bar, Columns(self.models, self._panel, log, widths=(228, 236)), gap=0))
        self.setFocusProxy(self.models)

    def show_battle(self, session: Session) -> None:
        """Show the state as it is now, with the selection on the model that the game expects next."""
        self.session = session
        overview, locked = session.overview, session.read_only
        self._round.setText(f"Round {overview.round}" if overview.round else "Set-up")
        self._phases.show_phases(overview.phases, overview.phase if overview.round else "")
        self._banner.show_text(overview.banner, tip=overview.banner)
        tools = () if locked else overview.tools
        self._tools.set_offers([replace(t, group="More") if t.command == _FINISH else t for t in tools])
        self._finish.setText(next((tool.label for tool in tools if tool.command == _FINISH), ""))
        self._finish.setVisible(bool(self._finish.text()))
        self._tools.setEnabled(not locked)
        self._name_steps(session.undo_name(), session.redo_name())
        under_way, odds = overview.round > 0 and not overview.over, self._context.shows_odds
        self.models.set_sections([_section(side, under_way, odds) for side in overview.sides])
        self._show_side(overview.focus)
        self.models.select(overview.focus or self.models.current or next(iter(self.models.ids()), None))
        self._panel.show_result(session.last_result, () if locked else overview.follow_ups)
        self._log.show_log(session.log)
        self._show_model()

    def take_key(self, key: str) -> bool:
        if key in ("Up", "Down"):
            self.models.step(-1 if key == "Up" else 1)
        elif key in ("Left", "Right"):
            self._cross(-1 if key == "Left" else 1)
        else:
            return key in ("Return", "Space") and self._panel.go_on()
        return True

    def _show_side(self, model: str) -> None:
        """As the turn passes, bring as much of the side as fits into view."""
        sides = self.session.overview.sides
        holds = {line.id: side for side in sides for line in side.models}
        if (side := holds.get(model)) and side is not holds.get(self.models.current or ""):
            self.models.show_section(sides.index(side))

    def _name_steps(self, undo: str | None, redo: str | None) -> None:
        whole = f"Undo {undo or ''}".strip()
        self._undo.setText(whole if text_width(whole) <= px(_UNDO_WIDTH - 46) else "Undo")
        self._undo.setAccessibleName(whole)
        self._undo.set_tip(f"{whole} ({key_cap('Ctrl+Z')})")
        self._undo.setEnabled(undo is not None)
        self._redo.setAccessibleName(f"Redo {redo or ''}".strip())
        self._redo.set_tip(f"{self._redo.accessibleName()} ({key_cap('Ctrl+Y')})")
        self._redo.setEnabled(redo is not None)

    def _cross(self, by: int) -> None:
        """Go to the next side's first Ready model."""
        sides = [side.models for side in self.session.overview.sides if side.models]
        for n, lines in enumerate(sides):
            if any(line.id == self.models.current for line in lines):
                there = min(sides[(n + by) % len(sides)], key=lambda m: (m.out, not m.ready)).id
                self._show_side(there)
                self._select(there)
                return

    def _select(self, model: str) -> None:
        self.models.select(model)
        self._show_model()

    def _show_model(self) -> None:
        model = self.models.current
        panel = self.session.panel(model) if model else _NOBODY
        if self.session.read_only:
            panel = replace(panel, offers=(), refusals=(), actions=None, extras=(), end=None)
        if not self._context.shows_odds:
            panel = replace(panel, offers=tuple(replace(offer, chance=None) for offer in panel.offers))
        self._panel.show_model(panel, self._notice(panel))

    def _notice(self, panel: Panel) -> Notice | None:
        session, overview = self.session, self.session.overview
        if prompt := None if session.read_only else overview.prompt:
            play = partial(self._play, prompt.command)
            return Notice(overview.banner, prompt.hint, prompt.label, play, prompt.key or "Enter")
        if overview.over or session.read_only:
            return self._ending()
        if panel.offers:
            return None
        lines = (line for side in overview.sides for line in side.models)
        if focus := next((m for m in lines if m.id == overview.focus != self.models.current), None):
            return Notice("", panel.idle, f"Go to {focus.name}", partial(self._select, focus.id))
        return Notice("", panel.idle)

    def _ending(self) -> Notice:
        session = self.session
        notice = Notice(
            battles.result(session.battle),
            "The results are on the rosters, so this battle can only be read."
            if session.read_only
            else "The battle is over. Undo takes it up again.",
        )
        if any(screen.name == AFTERMATH for screen in GAMES[session.store.campaign().game].screens):
            go = partial(self._context.go, AFTERMATH, session.id)
            return notice._replace(button="Go to the Aftermath", action=go)
        return notice

    def _play(self, command: Command) -> None:
        with refusals(self):
            self._ask(self.session.begin(command))

    def _use_tool(self, command: Command) -> None:
        self._play(replace(command, model=command.model or self.models.current or ""))

    def _refreshed(self, session: Session) -> Asking[list[tuple[str, Member, str]]]:
        return battles.refresh_model(session, self.models.current or "")

    def _join(self, heading: str, asking: Callable[[Session], Asking[list[tuple[str, Member, str]]]]) -> None:
        def join(joins: list[tuple[str, Member, str]]) -> None:
            for side, member, label in joins:
                self.session.join(side, member, label)
                self._select(member.id)

        procedure = Procedure(heading, self.session.battle.name, partial(asking, self.session), join)
        procedure.settle()
        self._ask(procedure)
