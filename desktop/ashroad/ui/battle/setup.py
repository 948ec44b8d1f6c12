"""Setting up a battle: the sides, their crews and the game's options."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from ashroad.engine.dialogue import Dialogue, Procedure
from ashroad.engine.forms import Form
from ashroad.engine.game import Side
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.muster import Force
from ashroad.ui.battle.crew import CrewView
from ashroad.ui.battle.shelf import Shelf
from ashroad.ui.dice.form import FormView
from ashroad.ui.screen import Context
from ashroad.ui.screens import GAMES
from ashroad.ui.theme import px
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.fields import text_field
from ashroad.ui.widgets.page import Columns, EmptyState, TopBar, column, holder, row, scrolling
from ashroad.ui.widgets.text import Label, section, title
from ashroad.ui.widgets.tiles import Tile, TileGrid

_KEYS = "Click “Starts” for a reinforcement. In a list: Space ticks, R reinforcement"


def _shape(form: Form) -> list[object]:
    """What a form shows. Its answers are kept for as long as this stays the same."""
    return [(q.key, q.usual(), [o.label for o in getattr(q, "options", ())]) for q in form.questions]


class SetUp(QWidget):
    def __init__(
        self, context: Context, ask: Callable[[Dialogue], object], open_battle: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._store = context.store
        self._ask = ask
        self._open_battle = open_battle
        self._gangs: dict[str, str] = {}
        self._crews: dict[str, Crew] = {}
        self._views: list[CrewView] = []
        self._shape: list[object] | None = None
        self._picked = False
        self._fixture = battles.Fixture(())

        self._advice = Label("", tone="muted")
        self._start_button = Button("Start battle", self._start, key="Enter", kind="primary")
        self._tiles = TileGrid("Sides", 140)
        self._tiles.pressed.connect(self._toggle)
        opponent = Button("Opponent with no roster…", self._add_opponent, key="A", kind="quiet", icon="plus")
        self._grid = QGridLayout()
        self._grid.setSpacing(px(14))
        crews = column(row(section("Who fights"), None, opponent), self._tiles, 10, gap=4)
        crews.addLayout(self._grid, 1)
        crews.addStretch()
        self._keys = Label("", "small", "muted", wrap=True)
        crews.addWidget(self._keys)
        self._crews_page = scrolling(crews)
        first = GAMES[self._store.campaign().game].screens[0]
        self._empty = EmptyState(
            "battle",
            "Nobody to fight yet",
            "A battle takes its models from the rosters. Make one, or open the demo from the File menu.",
            Button(f"Go to {first.label}", partial(context.go, first.name), kind="primary"),
        )
        self._name, self._options = text_field("Battle name"), FormView(narrow=True)
        self._name.setMaxLength(120)
        self._settings = holder(column(section("Name"), self._name, 6, self._options, None))
        self.shelf = Shelf(self._store, open_battle)
        bar = TopBar(title("New battle"), None, self._advice, self._start_button)
        middle, right = column(self._crews_page, self._empty), scrolling(column(self._settings))
        self.setLayout(column(bar, Columns(self.shelf, middle, right, widths=(220, 300)), gap=0))

    def refresh(self) -> None:
        """Read the rosters again, keeping what has been ticked."""
        self.shelf.refresh()
        self._gangs = {gang.id: gang.name for gang in self._store.gangs()}
        if not self._picked:
            # With more than two to choose from, any guess would have to be unticked.
            obvious = self._gangs if len(self._gangs) <= 2 else ()
            self._crews = {id: crew for id, crew in self._crews.items() if id in obvious}
        for id, crew in list(self._crews.items()):
            if id in self._gangs:
                crew.update(battles.force(self._store, id))
            elif crew.force.on_roster:
                del self._crews[id]
        if not self._picked:
            self._pick(obvious)
        self._empty.setVisible(not self._gangs)
        self._crews_page.setVisible(bool(self._gangs))
        self._show_sides()

    def arrange(self, fixture: battles.Fixture) -> None:
        self._picked, self._fixture = True, fixture
        self._pick([id for id in fixture.gang_ids if id in self._gangs])
        self._name.setText(fixture.name)
        self._show_sides()

    def _pick(self, ids: Iterable[str]) -> None:
        self._crews = {id: self._crews.get(id) or Crew(battles.force(self._store, id)) for id in ids}

    def _toggle(self, id: str) -> None:
        self._picked = True
        if not self._crews.pop(id, None):
            self._crews[id] = Crew(battles.force(self._store, id))
        self._show_sides()

    def _show_sides(self) -> None:
        names = self._gangs | {id: crew.force.name for id, crew in self._crews.items()}
        self._tiles.set_tiles(
            [
                Tile(
                    id,
                    name,
                    icon="check" if id in self._crews else "plus",
                    chosen=id in self._crews,
                    tip=name,
                )
                for id, name in names.items()
            ]
        )
        for view in self._views:
            self._grid.removeWidget(view)
            view.hide()
            view.deleteLater()
        self._views = [CrewView(c, self._review, partial(self._add_model, c)) for c in self._crews.values()]
        self._place_crews()
        self._review()

    def _place_crews(self) -> None:
        abreast = min(len(self._views), 2 if self.width() >= px(1000) else 1)
        for n, view in enumerate(self._views):
            self._grid.removeWidget(view)
            self._grid.addWidget(view, *divmod(n, abreast))
        for n in range(2):
            self._grid.setColumnStretch(n, int(n < abreast))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_crews()

    def _review(self) -> None:
        crews = list(self._crews.values())
        obstacle = battles.obstacle(crews)
        alone = "With one side, only its models are tracked." if len(crews) == 1 else ""
        self._advice.show_text(obstacle or alone)
        keys = _KEYS + (", S equipment set." if any(crew.has_sets for crew in crews) else ".")
        self._keys.show_text(keys if crews else "")
        self._start_button.setEnabled(not obstacle)
        self._settings.setVisible(bool(crews))
        self._name.setPlaceholderText(battles.usual_name(crews))
        if crews:
            form = battles.options_form(self._store, crews)
            if _shape(form) != self._shape:
                self._shape = _shape(form)
                self._options.show_form(form)

    def _run(self, procedure: Procedure) -> None:
        procedure.settle()
        self._ask(procedure)

    def _add_opponent(self) -> None:
        def add(force: Force) -> None:
            self._picked = True
            self._crews[force.id] = Crew(force)
            self._show_sides()

        self._run(Procedure("Opponent", "with no roster here", partial(battles.opponent, self._store), add))

    def _add_model(self, crew: Crew) -> None:
        def add(force: Force) -> None:
            crew.update(force)
            self._show_sides()

        grown = partial(battles.with_stand_ins, self._store, crew.force)
        self._run(Procedure("Add a model", crew.force.name, grown, add))

    def _start(self) -> None:
        crews, options = list(self._crews.values()), self._options.told()

        def start(sides: Sequence[Side]) -> None:
            as_arranged = self._crews.keys() >= set(self._fixture.gang_ids)
            data = self._fixture.data if as_arranged else None
            battle = battles.start(self._store, crews, options, self._name.text(), sides, data)
            self._fixture = battles.Fixture(())
            self._name.clear()
            self._crews, self._picked, self._shape = {}, False, None
            self._open_battle(battle)

        self._run(
            Procedure("Before the battle", "", partial(battles.completed_sides, self._store, crews), start)
        )
