"""The Aftermath screen: a battle's results for all its gangs, and then each gang's own checklist."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer

from ashroad.necromunda.aftermath.captives import held_by
from ashroad.necromunda.aftermath.report import Report
from ashroad.necromunda.gang.model import Gang
from ashroad.services.aftermath import checklists, drafts, results
from ashroad.services.aftermath.drafts import Draft
from ashroad.services.aftermath.errands import PENDING
from ashroad.services.aftermath.preview import preview
from ashroad.services.battle import battles
from ashroad.services.campaign.state import open_ledger
from ashroad.services.dates import day
from ashroad.services.roster.books import load_gang
from ashroad.store import records
from ashroad.store.records import APPLIED, ENDED, OPEN, Battle, Change
from ashroad.ui.aftermath import dice
from ashroad.ui.aftermath.board import Board, Cell, Entry
from ashroad.ui.aftermath.checklist import ChecklistView, totals
from ashroad.ui.aftermath.results import ResultsView
from ashroad.ui.aftermath.untracked import ask_gangs
from ashroad.ui.gangs.words import joined, number
from ashroad.ui.screen import Context, Screen
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Action, Button, show_menu
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.page import Columns, EmptyState, TopBar, column, holder
from ashroad.ui.widgets.text import Label, section

RESULTS = "results"
_EARLIER = 3


class AftermathScreen(Screen):
    """`page` is `RESULTS` or a gang's id. `arrive` takes a battle's id, or "log" and the ids of gangs."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.battle_id, self.page = "", RESULTS
        self._seen: set[str] = set()
        self._next: Action | None = None
        self._title = Button("", self._battle_menu, key="B", kind="title")
        self._about = Label(tone="muted")
        self._main = Button("", lambda: self._next and self._next(), kind="primary")
        self._pages = CardList("Sequence")
        self._pages.selected.connect(self._chosen)
        self._work, self._aside, self._aside_title = Board("Work"), Board("Steps"), section()
        log = partial(Button, "Log a battle…", self._ask_gangs, key="L")
        bar = TopBar(self._title, self._about, None, log(icon="plus"), self._main)
        columns = Columns(self._pages, self._work, column(self._aside_title, self._aside, gap=2), (240, 440))
        # In a small window the sides give way, so that a row keeps room for its boxes.
        for part, least in ((self._pages, 150), (self._work, 460), (self._aside, 190)):
            if pane := part.parentWidget():
                pane.setMinimumWidth(px(least))
        self._filled = holder(column(bar, columns, gap=0))
        text = "A battle's injuries, damage and XP wait here once it ends. Or log one played on paper."
        self._empty = EmptyState("aftermath", "No battle to settle", text, log(kind="primary"))
        self.setLayout(column(self._filled, self._empty))
        self.setFocusProxy(self._pages)

    def refresh(self) -> None:
        """A battle that has ended since the last visit comes into view."""
        ended = [battle.id for battle in self.store.battles(ENDED)]
        fresh = next((id for id in ended if id not in self._seen), None)
        self._seen = set(ended)
        self._show(fresh or self.battle_id, RESULTS if fresh else self.page)
        QTimer.singleShot(0, self, partial(dice.resume, self))

    def store_changed(self, change: Change) -> None:
        if change.kinds == {PENDING}:
            return
        # An undo of something elsewhere brings that into view.
        battle = next(iter(change.battles)) if len(change.battles) == 1 else self.battle_id
        own = len(change.gangs) == 1 and checklists.CHECKLIST in change.kinds
        self._show(
            battle, next(iter(change.gangs)) if own else self.page if battle == self.battle_id else RESULTS
        )

    def arrive(self, argument: object) -> None:
        if isinstance(argument, tuple):
            argument = results.log_battle(self.store, argument[1:])
        drafts.load(self.store, str(argument))
        self._show(str(argument), RESULTS)

    def _ask_gangs(self) -> None:
        ask_gangs(self, lambda id: self._show(id, RESULTS))

    def _chosen(self, id: str) -> None:
        kind, _, battle_id = id.partition(":")
        self._show(*((battle_id, RESULTS) if kind == "battle" else (self.battle_id, id)))

    def _listed(self, unfinished: dict[str, str]) -> list[Battle]:
        """Those still to apply, those with a checklist open, and the last few."""
        open_ = filter(
            None, (self.store.find(Battle, id) for id in sorted(set(unfinished.values()), reverse=True))
        )
        found = (*self.store.battles(ENDED), *open_, *self.store.battles(APPLIED, limit=_EARLIER))
        return list({battle.id: battle for battle in found}.values())

    def _show(self, battle_id: str, page: str) -> None:
        unfinished = checklists.unfinished(self.store)
        listed, battle = self._listed(unfinished), self.store.find(Battle, battle_id)
        if not battle or battle.state == OPEN:
            battle = next(iter(listed), None)
            sides = (side["id"] for side in battle.data["sides"]) if battle else ()
            page = next((id for id in sides if battle and unfinished.get(id) == battle.id), RESULTS)
        self._filled.setVisible(bool(battle))
        self._empty.setVisible(not battle)
        if not battle:
            self.battle_id = ""
            return
        draft = drafts.load(self.store, battle.id)
        cards = self._gang_cards(battle, draft.report, unfinished)
        page = page if page in (card.id for card in cards if not card.dimmed) else RESULTS
        if (battle.id, page) != (self.battle_id, self.page):
            self._work.bar.setValue(0)
            self._aside.bar.setValue(0)
        self.battle_id, self.page = battle.id, page
        self._seen.add(battle.id)
        self._title.setText(battle.name)
        self._about.setText(joined(day(battle.started), "Skirmish" * (not draft.report.lasting)))
        waiting = [card.id for card in cards if unfinished.get(card.id) == battle.id]
        if page == RESULTS:
            self._show_results(battle, draft, waiting)
        else:
            self._show_gang(load_gang(self.store, page), waiting)
        badge = ("Applied", "good") if battle.state == APPLIED else ("To apply", "warning")
        others = [_battle_card(each, unfinished) for each in listed if each.id != battle.id]
        sections = (
            Section("Steps 1 to 4", [Card(RESULTS, "Results", "For all gangs at once", (badge,))]),
            Section("Steps 5 to 7", cards),
            Section("Other battles", others),
        )
        self._pages.set_sections([each for each in sections if each.cards])
        self._pages.select(page)

    def _gang_cards(self, battle: Battle, report: Report, unfinished: dict[str, str]) -> list[Card]:
        cards = []
        for side in report.sides if report.lasting else ():
            if row := self.store.find(records.Gang, side.id):
                if battle.state != APPLIED:
                    cards.append(Card(row.id, row.name, "After the results", dimmed=True))
                else:
                    badge = ("To do", "warning") if unfinished.get(row.id) == battle.id else ("Done", "good")
                    cards.append(
                        Card(row.id, row.name, f"{number(self.store.credits(row.id))} credits", (badge,))
                    )
        return cards

    def _offer(self, text: str = "", key: str = "", action: Action | None = None) -> None:
        self._next = action
        self._main.setText(text)
        self._main.restyle("primary", key)
        self._main.updateGeometry()
        self._main.setVisible(bool(action))

    def _offer_next_gang(self, waiting: list[str]) -> None:
        if waiting:
            self._offer("Next gang", "N", partial(self._show, self.battle_id, waiting[0]))
        else:
            self._offer()

    def _show_results(self, battle: Battle, draft: Draft, waiting: list[str]) -> None:
        applied = battle.state == APPLIED
        view = ResultsView(self, draft.report, self._aside, applied=applied)
        if applied:
            xp, steps = dict(draft.xp), view.steps(draft.applied, ())
            self._offer_next_gang(waiting)
        else:
            seen = preview(self.store, draft)
            xp, steps = seen.reckoning.xp, view.steps(seen.happenings, seen.waiting)
            if seen.waiting:
                self._offer("Roll the dice…", "R", partial(dice.play, self, "roll", battle.id))
            else:
                self._offer("Apply the results", "P", self._apply)
        self._work.set_entries(view.models(xp))
        self._aside_title.setText("What happened" if applied else "What will be applied")
        self._aside.set_entries(steps)

    def _apply(self) -> None:
        # The notice of the change then turns straight to the first gang's checklist.
        self.page = next(iter(self._pages.ids()[1:]), RESULTS)
        results.apply(self.store, self.battle_id)
        self.context.tell("The results are applied. Undo takes them all back.")

    def _show_gang(self, gang: Gang, waiting: list[str]) -> None:
        checklist = checklists.load(self.store, gang.id)
        heading = Entry(gang.name, role="heading", rule=False)
        if checklist and gang.id in waiting:
            held = held_by(open_ledger(self.store).gangs.values(), gang)
            self._work.set_entries([heading, *ChecklistView(self, gang, checklist, held).entries()])
            self._offer("Finish", "F", partial(dice.play, self, "finish", gang.id))
        else:
            roster = Cell("button", "Roster", partial(self.context.go, "gangs", gang.id), "Roster")
            done = Entry("The sequence is finished", "", (roster,), "strong", icon="check", icon_tone="good")
            self._work.set_entries([heading, done, totals(gang)._replace(text="Today")])
            self._offer_next_gang(waiting)
        entries = sorted(self.store.entries(battle_id=self.battle_id), key=lambda entry: -entry.number)
        self._aside_title.setText("So far")
        self._aside.set_entries(
            [
                Entry(each.text, cells=_amount(each.credits))
                for each in entries
                if each.gang_id == gang.id and each.kind != "experience"
            ]
        )

    def _battle_menu(self) -> None:
        store, battle = self.store, self.store.get(Battle, self.battle_id)
        report, draft = results.load(store, battle.id), battle.state != APPLIED
        kind = "a skirmish" if report.lasting else "a campaign battle"
        count = partial(
            results.save, store, replace(report, lasting=not report.lasting), f"Count it as {kind}"
        )
        log = None if battle.data.get("logged") else partial(self.context.go, "battle", battle.id)
        show_menu(
            self._title,
            [
                ("Open the battle's log", log),
                (f"Count it as {kind}", count if draft else None),
                None,
                ("Delete the battle", partial(battles.delete, store, battle.id) if draft else None),
            ],
        )


def _amount(credits: int) -> tuple[Cell, ...]:
    return (Cell("figure", number(credits, "+"), tone="good" if credits > 0 else "plain"),) if credits else ()


def _battle_card(battle: Battle, unfinished: dict[str, str]) -> Card:
    state = "To apply" if battle.state == ENDED else "To finish" if battle.id in unfinished.values() else ""
    return Card(
        f"battle:{battle.id}",
        battle.name,
        day(battle.started),
        right=state,
        right_tone="warning",
        tip=battle.name,
    )
