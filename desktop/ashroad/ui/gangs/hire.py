"""Hiring a fighter or a crew, and adding a vehicle with its crew."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Generic, TypeVar

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.entries import Chassis, FighterType
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import members
from ashroad.necromunda.gang.access import why_not_hired
from ashroad.necromunda.gang.limits import newly_broken
from ashroad.necromunda.gang.making import hire_price, make_model, make_vehicle
from ashroad.necromunda.gang.model import STASH, Model
from ashroad.necromunda.gang.skill_access import archetypes, ranked
from ashroad.necromunda.profile import Kind
from ashroad.services.catalogue import catalogue
from ashroad.services.roster import models
from ashroad.ui.gangs import words
from ashroad.ui.gangs.picker import Picker, Row, listed
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.gangs.typed import type_entry
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card
from ashroad.ui.widgets.fields import choice_field, form, text_field, tick_field

E = TypeVar("E", bound=FighterType | Chassis)


def _refill(field: QComboBox, options: Iterable[tuple[str, str]], current: str | None = None) -> None:
    field.clear()
    for option, label in options:
        field.addItem(label, option)
    field.setCurrentIndex(max(0, field.findData(current)))


def _named(field: QLineEdit) -> str:
    return field.text().strip() or field.placeholderText()


class _Recruiting(Picker[E], Generic[E]):
    """Enter in the list goes on to the name, and Enter there finishes."""

    def __init__(self, screen: GangsScreen, title: str, action: str, *fields: QWidget) -> None:
        super().__init__(screen, title, catalogue(screen.store), self.show_type, "Cancel")
        self.screen_, self.gang = screen, screen.gang
        self.subtitle.setText(words.purse(self.gang))
        self.name = text_field("Name")
        self.form = form(self.name, *fields, ("Price paid", self.prices.layout))
        self.lay_out(self.form)
        self.cards.activated.connect(lambda _: self.name.setFocus())
        self.footer.addWidget(Button("Type a profile…", self.type_profile, key="Ctrl+T"))
        self.set_action(action, self._finish)
        self.rows: list[Row[E]] = []

    def show_type(self, entry: E) -> None:
        raise NotImplementedError

    def type_profile(self) -> None:
        raise NotImplementedError

    def recruit(self, entry: E) -> str:
        """Returns the id to show."""
        raise NotImplementedError

    def suggest(self, field: QLineEdit, name: str) -> None:
        field.setPlaceholderText(members.free_name(self.gang, name))

    def take_typed(self, entry: E) -> None:
        card = Card(f"typed {len(self.rows)}", entry.name, "Typed", right=words.number(entry.cost))
        self.rows.insert(0, listed(entry, "Typed", card))
        self.search.clear()
        self.cards.select(card.id)
        self.set_rows(self.rows)

    def _finish(self) -> None:
        if (entry := self.chosen()) is None:
            raise Refused("Choose a type from the list, or type a profile.")
        self.screen_.show_gang(self.gang.id, self.recruit(entry))


class HireDialog(_Recruiting[FighterType]):
    def __init__(self, screen: GangsScreen, vehicle_id: str = "") -> None:
        self._archetype, self._skill = choice_field("Archetype", []), choice_field("Starting skill", [])
        self._vehicle, self._owner = choice_field("Vehicle", []), choice_field("Owner", [])
        self._specialist = tick_field("Specialist")
        extras = (self._archetype, self._skill, self._vehicle, self._owner, self._specialist)
        super().__init__(screen, "Hire", "Hire", *extras)
        gang = self.gang
        _refill(self._vehicle, [*((v.id, v.name) for v in gang.garage), ("", "None yet")], vehicle_id or None)
        owners = (
            m for m in gang.models if m.serving and m.kind == Kind.FIGHTER and m.category != Category.BEAST
        )
        _refill(self._owner, [*((m.id, m.name) for m in owners), ("", "Nobody")], screen.current)
        self._archetype.activated.connect(self._offer_skills)
        for entry in self.book.hires(gang.type):
            card = Card(
                entry.key, entry.name, entry.category, right=words.number(hire_price(entry, gang.type))
            )
            self.rows.append(listed(entry, entry.gang or "Any gang", card))
        self.set_rows(self.rows)

    def show_type(self, entry: FighterType) -> None:
        # With nobody hired yet, or with its vehicle still to come, any recruit would break a limit.
        quiet = entry.category == Category.CREW or not self.gang.models
        broken = () if quiet else newly_broken(self.gang, members.hire(self.gang, self._model(entry)))
        self.show_entry(entry, words.forewarning(broken))
        self.prices.reset(hire_price(entry, self.gang.type))
        self.suggest(self.name, entry.name)
        _refill(self._archetype, ((name, name) for name in archetypes(entry)))
        self._offer_skills()
        self.form.setRowVisible(self._archetype, bool(self._archetype.count()))
        self.form.setRowVisible(self._skill, bool(entry.free_skills))
        self.form.setRowVisible(self._vehicle, entry.category == Category.CREW)
        self.form.setRowVisible(self._owner, entry.category == Category.BEAST)
        self.form.setRowVisible(self._specialist, entry.category == Category.GANGER)

    def _model(self, entry: FighterType) -> Model:
        chosen = archetypes(entry).get(self._archetype.currentData(), entry)
        model = make_model(self.book, chosen, _named(self.name), self.gang.type)
        return replace(ranked(model, self.gang.skill_ranks), irregular=why_not_hired(self.gang, entry))

    def _offer_skills(self) -> None:
        if entry := self.chosen():
            sets = self.book.skill_sets()
            names = [name for name in self._model(entry).primary if name in sets] or sets
            skills = ((each.name, f"{each.name} ({name})") for name in names for each in sets[name])
            _refill(self._skill, [("", "Choose later"), *(skills if entry.free_skills else ())])

    def type_profile(self) -> None:
        type_entry(self, "Type a profile", FighterType, self.book, {"name": "Fighter"}, self.take_typed)

    def recruit(self, entry: FighterType) -> str:
        model = self._model(entry)
        model = replace(
            model,
            price=self.prices.price(),
            skills=tuple(filter(None, (*model.skills, self._skill.currentData()))),
            specialist=entry.category == Category.GANGER and self._specialist.isChecked(),
            owner=self._owner.currentData() if entry.category == Category.BEAST else "",
        )
        vehicle = self._vehicle.currentData() if entry.category == Category.CREW else ""
        return models.hire(self.screen_.store, self.gang.id, model, vehicle).id


class VehicleDialog(_Recruiting[Chassis]):
    def __init__(self, screen: GangsScreen, crew_id: str = "") -> None:
        self._locomotion, self._crew = choice_field("Locomotion", []), choice_field("Crew", [])
        self._crew_name = text_field("Crew's name")
        super().__init__(screen, "Add a vehicle", "Add", self._locomotion, self._crew, self._crew_name)
        self._crew_id = crew_id
        hires = (entry for entry in self.book.hires(self.gang.type) if entry.category == Category.CREW)
        self._crews = {entry.key: entry for entry in hires}
        self._crew.currentIndexChanged.connect(self._crew_changed)
        for entry in self.book.chassis_for(self.gang.type):
            card = Card(entry.key, entry.name, " or ".join(entry.locomotion), right=words.number(entry.cost))
            self.rows.append(listed(entry, entry.gang or "Any gang", card))
        self.set_rows(self.rows)
        self._offer_crews(self.chosen())
        if not self.book.has_vehicles(self.gang.type):
            self.warning.show_text(f"{self.gang.type} have no vehicles. You can still type a profile.")

    def _offer_crews(self, chassis: Chassis | None) -> None:
        serving = [m for m in self.gang.models if m.serving and m.kind == Kind.VEHICLE]
        options = [
            *(
                (key, f"Hire: {e.name}, {hire_price(e, self.gang.type)} credits")
                for key, e in self._crews.items()
            ),
            *((m.id, m.name + f", leaving {m.title} in the Stash" * bool(m.vehicle)) for m in serving),
            (STASH, "None: keep it in the Stash"),
        ]
        needed = (key for key, entry in self._crews.items() if chassis and entry.name == chassis.crew)
        waiting = (m.id for m in serving if not m.vehicle)
        _refill(self._crew, options, self._crew_id or next(needed, "") or next(waiting, ""))

    def _crew_changed(self) -> None:
        entry = self._crews.get(self._crew.currentData())
        self._crew_name.setEnabled(entry is not None)
        self.suggest(self._crew_name, entry.name if entry else "")

    def show_type(self, entry: Chassis) -> None:
        self.show_entry(entry)
        self.prices.reset(entry.cost)
        self.suggest(self.name, entry.name)
        _refill(self._locomotion, ((each, each) for each in entry.locomotion))
        self.form.setRowVisible(self._locomotion, len(entry.locomotion) > 1)
        self._offer_crews(entry)

    def type_profile(self) -> None:
        start = {
            "name": "Vehicle",
            "rules": ["Custom"],
            "hardpoints": [{"operator": "Crew", "arcs": ["Front"]}],
        }
        type_entry(self, "Type a profile", Chassis, self.book, start, self.take_typed)

    def recruit(self, entry: Chassis) -> str:
        store, crew = self.screen_.store, self._crew.currentData()
        vehicle = make_vehicle(self.book, entry, _named(self.name), self._locomotion.currentData())
        vehicle = replace(vehicle, price=self.prices.price())
        if crew in self._crews:
            model = make_model(self.book, self._crews[crew], _named(self._crew_name), self.gang.type)
            models.hire(store, self.gang.id, replace(model, vehicle=vehicle))
        else:
            models.buy_vehicle(store, self.gang.id, vehicle, "" if crew == STASH else crew)
        return vehicle.id


def hire(screen: GangsScreen) -> None:
    HireDialog(screen).open()


def add_vehicle(screen: GangsScreen, crew_id: str = "") -> None:
    VehicleDialog(screen, crew_id).open()


def hire_crew(screen: GangsScreen, vehicle_id: str) -> None:
    dialog = HireDialog(screen, vehicle_id)
    dialog.search.setText(Category.CREW)
    dialog.open()
