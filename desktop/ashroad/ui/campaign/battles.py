"""The list of battles, with the account and the log of each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ashroad.necromunda.campaign.reports import Report
from ashroad.services.battle import battles
from ashroad.services.campaign import accounts, chronicle
from ashroad.services.dates import day
from ashroad.store.records import ENDED, OPEN, Battle
from ashroad.ui.campaign.desk import Desk, Page
from ashroad.ui.files.pickers import file_name, pick_target
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.lines import Line, LogList
from ashroad.ui.widgets.page import Columns, EmptyState, column, row
from ashroad.ui.widgets.text import heading, note, section

_BADGES = {OPEN: (("In play", "info"),), ENDED: (("Not applied", "warning"),)}


def _card(battle: Battle) -> Card:
    about = battles.result(battle) or day(battle.started)
    return Card(battle.id, battle.name, about, _BADGES.get(battle.state, ()))


class Battles(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._reports: Sequence[Report] = ()
        self._past: list[Section] = []
        self._told: accounts.Account | None = None
        self._cards = CardList("Battles")
        self._cards.selected.connect(self._show)
        self._cards.activated.connect(self._open)
        self._name, self._facts, self._results = heading(), note(), LogList("Results")
        self._log = LogList("Log", "It was played without the tracker, so it has no log.")
        self._table = Button("Open", self._open_table, key="O", icon="battle")
        self._aftermath = Button("Aftermath", self._open_aftermath, key="F", icon="aftermath")
        save = Button("Save a report…", self._save, key="P", icon="export")
        middle = column(self._name, self._facts, self._results, row(self._table, self._aftermath, None, save))
        self._columns = Columns(self._cards, middle, column(section("Log"), self._log, gap=4), (290, 330))
        text = "Play one with the tracker, or log one on the Aftermath screen."
        start = Button("Go to Battle", partial(desk.context.go, "battle"), kind="primary")
        self._none = EmptyState("battle", "No battles yet", text, start)
        self.setLayout(column(self._columns, self._none))
        self.setFocusProxy(self._cards)

    def refresh(self) -> None:
        store = self.desk.store
        if (reports := chronicle.reports(store)) is not self._reports:
            self._reports, self._past = reports, []
            cards: list[Card] = []
            for each in reversed(reports):
                if not self._past or self._past[-1].title != each.cycle:
                    self._past.append(Section(each.cycle, cards := []))
                cards.append(Card(each.battle_id, each.name, each.result, tip=each.stake))
        others = chronicle.unreported(store)
        waiting = Section("Unfinished", [_card(each) for each in others if each.state in _BADGES])
        skirmishes = Section("Skirmishes", [_card(each) for each in others if each.state not in _BADGES])
        self._cards.set_sections([each for each in (waiting, *self._past, skirmishes) if each.cards])
        any_played = bool(others or self._past)
        self._columns.setVisible(any_played)
        self._none.setVisible(not any_played)
        if any_played and not self._cards.current:
            self._cards.select(self._cards.ids()[0])
        self._show()

    def select(self, battle_id: str) -> None:
        self._cards.select(battle_id)
        self._show()

    def _show(self) -> None:
        if not self._cards.current:
            return
        self._told = told = accounts.account(self.desk.store, self._cards.current)
        self._name.setText(told.battle.name)
        self._facts.setText("\n".join(told.facts))
        lines = []
        for party in told.parties:
            detail = "\n".join(filter(None, (party.figures, ", ".join(party.crew))))
            lines.append(
                Line(party.name, "Winner" * party.won, detail, "good" if party.won else "plain", strong=True)
            )
            lines += (Line(entry.text, accounts.credits_text(entry)) for entry in party.aftermath)
        self._results.set_lines(lines)
        self._log.set_lines([Line(e.title, "Corrected" * e.corrected, "\n".join(e.lines)) for e in told.log])
        self._table.setVisible(not told.battle.data.get("logged"))
        self._aftermath.setVisible(told.battle.state != OPEN)

    def _open(self) -> None:
        (self._open_table if self._table.isVisible() else self._open_aftermath)()

    def _open_table(self) -> None:
        self.desk.context.go("battle", self._cards.current)

    def _open_aftermath(self) -> None:
        self.desk.context.go("aftermath", self._cards.current)

    def _save(self) -> None:
        if told := self._told:

            def save(path: Path) -> None:
                accounts.save(self.desk.store, told.battle.id, path)
                self.desk.context.tell(f"Saved {path.name}")

            kinds = "Web pages (*.html);;Plain text (*.txt)"
            pick_target(self, "Save a report", kinds, file_name(told.battle.name, ".html"), save)
