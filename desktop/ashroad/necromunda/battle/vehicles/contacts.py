"""Asking the table what a moving vehicle touched."""

from typing import Any

from ashroad.engine.forms import Facts, Flag, Form, Option, Pick, Question, Tick, ask
from ashroad.engine.steps import Asking

from .. import asking
from ..facts import Contact, Terrain
from ..rules import ability
from ..state import Fighter, Model, Vehicle

SKIMMER = ability("Skimmer", "Ignores difficult and dangerous ground, unless its activation ends there.")
ability("Antigrav generators", "It is a Skimmer.", grants=("Skimmer",))
WHEELED = ability("Wheeled", "Difficult and dangerous ground cost double.")
Thing = Model | Terrain | None


def _terrain(vehicle: Vehicle) -> list[Option[Thing]]:
    ground = "Dangerous terrain", "A Handling test to cross"
    if SKIMMER in vehicle.rules:
        ground = "Stopped on bad ground", "Its activation ended on difficult or dangerous terrain"
    options: list[Option[Thing]] = [
        Option(Terrain.HEAVY, "Heavy terrain", "A wall, sturdy structure or solid feature"),
        Option(Terrain.LIGHT, "Light terrain", "An obstacle, flimsy structure or wreck"),
        Option(Terrain.DANGEROUS, *ground),
        Option(Terrain.DROP, "A fall", "Off an edge, or into a gap longer than itself"),
    ]
    wheeled = WHEELED in vehicle.rules and SKIMMER not in vehicle.rules
    if wheeled and any("caltrops" in model.spent for model in vehicle.battle.models):
        options.append(Option(Terrain.CALTROPS, "Caltrops", 'It passed within 1" of a marker'))
    return options


def ask_contacts(vehicle: Vehicle, text: str) -> Asking[tuple[list[Contact], bool]]:
    """The fighters in its path and then the next solid thing, and whether there is more after that."""
    others = vehicle.others
    vehicles = [
        Option[Thing](*option) for option in asking.options(others) if isinstance(option.value, Vehicle)
    ]
    fighters = [model for model in others if isinstance(model, Fighter) and model.vehicle is not vehicle]
    things = [Option[Thing](None, "Nothing solid"), *vehicles, *_terrain(vehicle)]
    what = Pick("what", "It touches", things)

    def solid(facts: Facts) -> bool:
        return isinstance(facts[what], Vehicle) or facts[what] in (Terrain.HEAVY, Terrain.LIGHT)

    arc = asking.facing("arc", f"With this arc of {vehicle.name}", solid)
    theirs = asking.facing(
        "their_arc", "On this arc of the other", lambda facts: isinstance(facts[what], Vehicle)
    )
    height = asking.Height(when=lambda facts: facts[what] == Terrain.DROP)
    run_over = Tick("fighters", "Fighters in its path before that", asking.options(fighters))
    more = Flag("more", "If it carries on, it touches something else", when=lambda facts: facts[what])
    questions: list[Question[Any]] = [what, arc, theirs, *height.questions, run_over, more]
    facts = yield from ask(Form(f"What does {vehicle.name} hit?", questions, text, vehicle.player))
    contacts = [Contact(fighter) for fighter in facts[run_over]]
    if other := facts[what]:
        contacts.append(Contact(other, facts[arc], facts[theirs], (), height.of(facts)))
    return contacts, facts[more]
