"""The table is the authority: whatever the players say stands, and the log marks it."""

from typing import Any

from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick, Question, Text, Tick, ask
from ashroad.engine.steps import Next, Play, step

from .declared import RestrictionQuestions
from .profile import HIGHEST
from .settings import settings_form, settings_from
from .state import Battle, Status, Unit


@step
def correct_unit(unit: Unit) -> Play:
    statuses = list(Status)
    status = Pick("status", "Status", [Option(s, s.label) for s in statuses], statuses.index(unit.status))
    shield = Number("shield", "Shield now", unit.shield, 0, HIGHEST)
    restrictions = RestrictionQuestions(unit.battle, "Restrictions", unit.restrictions)
    activated = Flag("activated", "Activated this round", unit.activated)
    ineligible = Flag("ineligible", "Ineligible for Ramming Speed", unit.ineligible)
    kept = Tick("damage", "Damage", [Option(d, d) for d in unit.damage], tuple(range(len(unit.damage))))
    more = Text("more_damage", "New damage")
    flags = [activated, *[ineligible] * unit.profile.vehicle]
    questions: list[Question[Any]] = [status, shield, *restrictions.questions, *flags, kept, more]
    form = Form(f"Correct {unit.name}", questions, who=unit.player)
    facts = yield from ask(form)
    _report(unit.battle, f"{unit.name} · Correction", form, facts)
    unit.status, unit.shield = facts[status], facts[shield]
    unit.activated, unit.ineligible = facts[activated], facts[ineligible]
    unit.damage = (*facts[kept], *filter(None, [facts[more]]))
    if set(restrictions.read(facts)) != set(unit.restrictions):
        unit.restrictions = restrictions.read(facts)
    return []


@step
def mark_ineligible(vehicle: Unit) -> Next:
    vehicle.ineligible = not vehicle.ineligible
    word = "Ineligible" if vehicle.ineligible else "Eligible again"
    vehicle.table.announce(f"{vehicle.name} · {word} for Ramming Speed")
    return []


@step
def correct_battle(battle: Battle) -> Play:
    goes_on = Flag("goes_on", "The battle goes on")
    round = Number("round", "Round", battle.round, 1, max(HIGHEST, battle.round))
    last = last_round(battle.last_round)
    form = Form("Correct the battle", [*[goes_on] * battle.over, round, last])
    facts = yield from ask(form)
    _report(battle, "Correction", form, facts)
    battle.round, battle.last_round = facts[round], facts[last]
    if facts[goes_on]:
        battle.over, battle.winners = False, ()
    return []


@step
def change_settings(battle: Battle) -> Play:
    """A battle keeps the settings that it began with, unless they are changed here."""
    form = settings_form(battle.settings)
    facts = yield from ask(form)
    _report(battle, "Settings changed", form, facts)
    battle.settings = settings_from(form, facts)
    return []


def last_round(usual: int = 0) -> Number:
    return Number("last_round", "Last round (0: the players end the battle)", usual, 0, 99)


def _report(battle: Battle, heading: str, form: Form, facts: Facts) -> None:
    changed = [question for question in form.questions if facts.raw(question) != question.usual()]
    if changed:
        battle.table.announce(heading, corrected=True)
    for question in changed:
        nothing = "no" if isinstance(question, Flag) else "none"
        battle.table.say(question.describe(facts.raw(question)) or f"{question.label}: {nothing}")
