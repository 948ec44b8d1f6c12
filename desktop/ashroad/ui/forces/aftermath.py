"""The Aftermath screen: what a finished battle did to each force, and the button that records it."""

from functools import partial

from PySide6.QtWidgets import QWidget

from ashroad.services.battle import battles
from ashroad.services.forces import results
from ashroad.services.forces.results import Outcome, SideResults
from ashroad.store.records import ENDED, OPEN, Battle
from ashroad.ui.screen import Context, Screen
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.keys import key_cap
from ashroad.ui.widgets.page import Columns, EmptyState, TopBar, column, holder, scrolling
from ashroad.ui.widgets.text import Label, note, section, title
from ashroad.ui.widgets.tiles import Tile, TileGrid

_ADVICE = (
    "Damage notes are added to each unit, and a removed unit is recorded as lost. "
    "Click one that your rules let come back. Shield and restrictions start afresh in the next battle."
)


class AftermathScreen(Screen):
    """`arrive` takes a battle's id."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._sides: list[SideResults] = []
        self._spared: set[str] = set()
        self._waiting = False
        self._name, self._result = title(), Label(tone="muted")
        self._list = CardList("Battles")
        self._list.selected.connect(self._show_battle)
        self._record = Button("Record on the forces", self._record_results, key="Enter", kind="primary")
        log = Button(
            "See the battle", lambda: context.go("battle", self._list.current), key="B", kind="quiet"
        )
        self._advice, self._grids = note(), column()
        self._views: list[tuple[QWidget, Label, TileGrid]] = []
        middle = scrolling(column(self._advice, self._grids, None, gap=14))
        bar = TopBar(self._name, self._result, None, log, self._record)
        self._page = holder(column(bar, Columns(self._list, middle, widths=(236, 0)), gap=0))
        self._empty = EmptyState(
            "aftermath",
            "No finished battles yet",
            "When a battle ends, its damage and losses are recorded on the forces here.",
            Button("Go to Battle", partial(context.go, "battle"), kind="primary"),
        )
        self.setLayout(column(self._page, self._empty))
        self.setFocusProxy(self._list)

    def refresh(self) -> None:
        over = [battle for battle in battles.summaries(self.store) if battle.state != OPEN]
        groups = (
            Section(
                heading,
                [Card(b.id, b.name, b.result, tip=b.name) for b in over if (b.state == ENDED) == waiting],
            )
            for heading, waiting in (("To record", True), ("Recorded", False))
        )
        self._list.set_sections([group for group in groups if group.cards])
        self._page.setVisible(bool(over))
        self._empty.setVisible(not over)
        if over:
            self._show_battle(self._list.current or self._list.ids()[0])

    def arrive(self, argument: object) -> None:
        self._show_battle(str(argument))

    def _show_battle(self, battle_id: str) -> None:
        battle = self.store.get(Battle, battle_id)
        self._list.select(battle_id)
        self._sides, self._waiting = results.results(self.store, battle_id), battle.state == ENDED
        self._spared = set(battle.data.get("spared", ()))
        self._name.setText(battle.name)
        self._result.setText(battles.result(battle))
        self._record.setVisible(self._waiting)
        self._advice.setText(_ADVICE if self._waiting else "These results are on the forces.")
        self._show_sides()

    def _show_sides(self) -> None:
        while len(self._views) < len(self._sides):
            label, grid = section(), TileGrid("Units", 240)
            grid.pressed.connect(self._toggle)
            self._views.append((holder(column(label, grid)), label, grid))
            self._grids.addWidget(self._views[-1][0])
        for n, (view, _, _) in enumerate(self._views):
            view.setVisible(n < len(self._sides))
        for (_, label, grid), side in zip(self._views, self._sides, strict=False):
            label.setText(side.name)
            grid.set_tiles([self._tile(outcome) for outcome in side.outcomes])

    def _tile(self, outcome: Outcome) -> Tile:
        lost = outcome.removed and outcome.id not in self._spared
        word = "Lost" if lost else "Comes back" if outcome.removed else "Damaged" * bool(outcome.damage)
        return Tile(
            outcome.id,
            outcome.name,
            "\n".join(outcome.damage) or ("Removed" if outcome.removed else "Unharmed"),
            tag="" if outcome.on_roster else "on no force",
            right=word,
            icon="skull" if lost else "wrench" if word else "check",
            dimmed=not word,
            tip=outcome.name,
        )

    def _toggle(self, unit_id: str) -> None:
        if self._waiting:
            outcomes = (outcome for side in self._sides for outcome in side.outcomes)
            self._spared ^= {each.id for each in outcomes if each.id == unit_id and each.removed}
            self._show_sides()

    def _record_results(self) -> None:
        results.record(self.store, self._list.current or "", self._spared)
        self.context.tell(f"The results are on the forces. {key_cap('Ctrl+Z')} takes them back.")
