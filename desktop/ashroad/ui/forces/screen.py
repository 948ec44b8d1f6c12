"""The Forces screen: a force's units on the left, one card in the middle and the history on the right."""

from collections.abc import Callable
from functools import partial

from ashroad.commands.profile import Profile
from ashroad.services.dates import day
from ashroad.services.forces import roster
from ashroad.services.forces.roster import Unit
from ashroad.store.records import Change, Entry, Gang
from ashroad.store.store import Store
from ashroad.ui.forces import dialogs
from ashroad.ui.forces.sheet import NEW_DAMAGE, UnitSheet, state_badges
from ashroad.ui.screen import Context, Screen
from ashroad.ui.widgets.button import Action, Button, show_menu
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.keys import key_cap
from ashroad.ui.widgets.lines import Line, LogList
from ashroad.ui.widgets.page import Columns, EmptyState, TopBar, column, holder, scrolling
from ashroad.ui.widgets.text import Label, section
from ashroad.ui.widgets.toast import refusals

_RECENT = 100


def _card(unit: Unit) -> Card:
    profile = unit.profile
    numbers = f"Move {profile.move} · Shield {profile.shield} · Resolve {profile.resolve}"
    return Card(unit.id, unit.name, numbers, state_badges(unit), dimmed=unit.lost, tip=unit.name)


def _heading(unit: Unit) -> str:
    return "Lost" if unit.lost else "Vehicles" if unit.profile.vehicle else "Other units"


def _line(entry: Entry) -> Line:
    return Line(entry.text, detail=day(entry.time))


class ForcesScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._force = Gang(name="")
        self._units: dict[str, Unit] = {}
        self._force_button = Button("", self._force_menu, key="G", kind="title")
        self._count = Label(tone="muted")
        self._list = CardList("Units", "No units yet.")
        self._list.selected.connect(self._show_unit)
        self._list.activated.connect(self._edit)
        self._more = Button("More", self._unit_menu, key="M")
        self._sheet = UnitSheet(self._damage_pressed, Button("Edit…", self._edit, key="F2"), self._more)
        self._card = scrolling(column(self._sheet))
        self._no_units = EmptyState(
            "vehicle", "No units yet", "Add a vehicle or another unit, with the numbers from your own rules."
        )
        self._history = LogList("History", "Nothing yet.")
        settings = partial(dialogs.edit_settings, self, self.store)
        bar = TopBar(
            self._force_button,
            self._count,
            None,
            Button("Settings…", settings, key="S", kind="quiet"),
            Button("Unit…", partial(self._add_unit, False), key="U", icon="plus"),
            Button("Vehicle…", partial(self._add_unit, True), key="V", icon="plus", kind="primary"),
        )
        middle, right = column(self._card, self._no_units), column(section("History"), self._history, gap=2)
        self._page = holder(column(bar, Columns(self._list, middle, right, (272, 246)), gap=0))
        self._empty = EmptyState(
            "gangs",
            "No forces yet",
            "Add a force, then its vehicles and other units. The File menu has a demo of this game.",
            Button("Settings…", settings, key="S"),
            Button("New force…", self._add_force, key="Ctrl+N", kind="primary"),
        )
        self.setLayout(column(self._page, self._empty))
        self.setFocusProxy(self._list)
        self.bind("Ctrl+N", self._add_force)

    @property
    def _unit(self) -> Unit:
        return self._units[self._list.current or ""]

    def refresh(self) -> None:
        self._show_force(self._force.id)

    def store_changed(self, change: Change) -> None:
        # What was just changed, or undone, comes into view.
        self._show_force(next(iter(change.gangs)) if len(change.gangs) == 1 else self._force.id)
        if len(change.models) == 1 and change.models <= self._units.keys():
            self._list.select(*change.models)
            self._show_unit()

    def _show_force(self, force_id: str) -> None:
        forces = self.store.gangs()
        self._page.setVisible(bool(forces))
        self._empty.setVisible(not forces)
        if not forces:
            return
        self._force = force = next((each for each in forces if each.id == force_id), forces[0])
        units = roster.units(self.store, force.id)
        self._units = {unit.id: unit for unit in units}
        lost = sum(unit.lost for unit in units)
        self._force_button.setText(force.name)
        self._count.setText(f"{len(units) - lost} to field{f' · {lost} lost' * bool(lost)}")
        groups = (
            Section(heading, [_card(unit) for unit in units if _heading(unit) == heading])
            for heading in ("Vehicles", "Other units", "Lost")
        )
        self._list.set_sections([group for group in groups if group.cards])
        self._list.select(self._list.current or next(iter(self._list.ids()), None))
        self._history.set_lines([_line(entry) for entry in self.store.entries(force.id, limit=_RECENT)])
        self._show_unit()

    def _show_unit(self) -> None:
        self._card.setVisible(bool(self._units))
        self._no_units.setVisible(not self._units)
        if self._units:
            self._sheet.show_unit(self._unit, roster.settings(self.store))

    def _force_menu(self) -> None:
        force, store = self._force, self.store
        rename = partial(roster.rename_force, store, force.id)
        entries: list[tuple[str, Action | None] | None] = [
            *((each.name, partial(self._show_force, each.id)) for each in store.gangs()),
            None,
            ("New force…", self._add_force),
            ("Rename…", partial(dialogs.ask_text, self, f"Rename {force.name}", "Name", force.name, rename)),
            ("Delete this force", partial(self._delete, roster.delete_force, force)),
        ]
        show_menu(self._force_button, entries)

    def _unit_menu(self) -> None:
        unit, store = self._unit, self.store
        lose = partial(roster.set_lost, store, unit.id, not unit.lost)
        entries = [
            ("Duplicate", partial(roster.copy_unit, store, unit.id)),
            ("Bring back" if unit.lost else "Mark as lost", lose),
            None,
            ("Delete this unit", partial(self._delete, roster.delete_unit, unit)),
        ]
        show_menu(self._more, entries)

    def _delete(self, delete: Callable[[Store, str], None], gone: Gang | Unit) -> None:
        delete(self.store, gone.id)
        self.context.tell(f"{gone.name} is deleted. {key_cap('Ctrl+Z')} brings it back.")

    def _add_force(self) -> None:
        dialogs.ask_text(self, "New force", "Name", "", partial(roster.add_force, self.store))

    def _add_unit(self, vehicle: bool) -> None:
        start = Profile("", vehicle)
        add = partial(roster.add_unit, self.store, self._force.id)
        dialogs.ask_profile(self, f"New {start.kind.lower()}", start, add)

    def _edit(self) -> None:
        unit = self._unit
        dialogs.ask_profile(
            self, f"Edit {unit.name}", unit.profile, partial(roster.edit_unit, self.store, unit.id)
        )

    def _damage_pressed(self, tile: str) -> None:
        unit = self._unit
        with refusals(self):
            if tile == NEW_DAMAGE:
                add = partial(roster.add_damage, self.store, unit.id)
                dialogs.ask_text(self, f"Damage to {unit.name}", "Damage", "", add)
            else:
                roster.clear_damage(self.store, unit.id, int(tile))
                self.context.tell(f"{unit.name} is repaired. {key_cap('Ctrl+Z')} takes that back.")
