"""What a scenario adds: victory points, notes, Visibility, Home Turf and Rolling Roads."""

from collections.abc import Sequence
from typing import Any

from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick, Question, Text, Tick, ask
from ashroad.engine.steps import Play, step

from . import asking
from .fighters import engagement
from .state import Battle, Fighter, Gang, Model, Perch, Status, Vehicle

ROLLING_ROADS = "Rolling Roads"
# How far each action lets a model go, in halves of its Movement.
_HALVES = {
    **dict.fromkeys(("manoeuvre", "move_and_shoot", "drift", "take_cover", "run_and_gun"), 1),
    **dict.fromkeys(("move", "spin", "carry_loot_casket"), 2),
    **dict.fromkeys(("ram", "charge", "full_throttle", "break_for_air"), 3),
}


class Switches:
    """The questions that are asked before a battle, and again whenever the players like."""

    def __init__(self, sides: Sequence[tuple[str, str]], now: Battle | None = None) -> None:
        homes = [Option("", "Nobody"), *(Option(id, name) for id, name in sides)]
        home = next((n for n, each in enumerate(homes) if n and now and now.gang(each.value).home_turf), 0)
        self.home_turf = Pick("home_turf", "Home Turf", homes, home)
        self.last_round = Number("rounds", "Last round (0 is none)", now.last_round if now else 0)
        self.visibility = Number(
            "visibility", "Visibility in inches (0 is clear)", now.visibility if now else 0
        )
        self.ash_wastes = Flag(
            "ash_wastes",
            "In the Ash Wastes",
            now.ash_wastes if now else True,
            when=lambda f: f[self.visibility],
        )
        self.rolling_roads = Flag("rolling_roads", ROLLING_ROADS, bool(now and now.rolling_roads))
        self.questions: list[Question[Any]] = [
            *(self.last_round, self.home_turf, self.visibility, self.ash_wastes, self.rolling_roads)
        ]

    def set(self, battle: Battle, facts: Facts) -> None:
        battle.last_round, battle.rolling_roads = facts[self.last_round], facts[self.rolling_roads]
        battle.visibility, battle.ash_wastes = facts[self.visibility], facts[self.ash_wastes]
        for gang in battle.gangs:
            gang.home_turf = gang.side == facts[self.home_turf]


def seated(battle: Battle) -> list[Gang]:
    return sorted(battle.gangs, key=lambda gang: gang.seat)


def report(thing: Model | Battle, form: Form, facts: Facts) -> None:
    """Log the answers that changed anything."""
    for question in form.questions:
        if (raw := facts.raw(question)) != question.usual():
            thing.table.say(question.describe(raw) or f"{question.label}: no")


@step
def switch(battle: Battle) -> Play:
    switches = Switches([(gang.side, gang.name) for gang in seated(battle)], battle)
    form = Form("The battlefield", switches.questions, "Weather and tactics cards go in as named modifiers.")
    facts = yield from ask(form)
    report(battle, form, facts)
    switches.set(battle, facts)
    return []


@step
def score(battle: Battle) -> Play:
    points = {gang: Number(gang.id, gang.name, gang.points, -99, 999) for gang in seated(battle)}
    note = Text("note", "Add a note")
    drop = Tick("drop", "Remove", [Option(text, text) for text in battle.notes], minor=True)
    facts = yield from ask(Form("Victory points", [*points.values(), note, drop], reminders=battle.notes))
    for gang, number in points.items():
        if facts[number] != gang.points:
            battle.table.say(f"{gang.name}: victory points {gang.points} → {facts[number]}")
            gang.points = facts[number]
    kept = [text for text in battle.notes if text not in facts[drop]]
    battle.notes = tuple(dict.fromkeys(filter(None, (*kept, facts[note]))))
    for text in facts[drop]:
        battle.table.say(f"Note removed: {text}")
    if facts[note]:
        battle.table.say(f"Note: {facts[note]}")
    return []


def leading(battle: Battle) -> list[Gang]:
    """The gangs with the most victory points. None until somebody has scored."""
    points = [gang.points for gang in battle.gangs]
    return [gang for gang in battle.gangs if gang.points == max(points)] if any(points) else []


def note_speed(model: Model) -> None:
    """As an activation ends. The app has no map, so a model is taken to have gone as far as it could."""
    held_back = isinstance(model, Vehicle) and model.engine_capped
    if model.battle.rolling_roads and not held_back and sum(_HALVES.get(use, 0) for use in model.used) > 2:
        model.speeding = True


@step
def roll_on(battle: Battle) -> Play:
    """The Rolling Roads phase."""
    if not (battle.rolling_roads and battle.table.attended):
        return []
    behind = Tick("behind", "Left behind", asking.options(m for m in battle.models if m.exposed))
    back = Tick("back", "Catching up", asking.options(m for m in battle.models if m.left_behind))
    text = "Roll the battlefield on. A model that is left behind counts as a casualty in Bottle checks."
    facts = yield from ask(Form(ROLLING_ROADS, [behind, back], text))
    for model in facts[behind]:
        for each in (model, *(model.riders(*Perch) if isinstance(model, Vehicle) else ())):
            _leave_behind(each)
    for model in facts[back]:
        riders = [f for f in model.fighters if f.aboard == model.id] if isinstance(model, Vehicle) else []
        for each in (model, *riders):
            if each.left_behind and each.left_as:
                each.status, each.left_as = each.left_as, None
                each.say(f"{each.name} catches up")
    return []


def _leave_behind(model: Model) -> None:
    if not model.in_play:
        return
    if isinstance(model, Fighter):
        engagement.leave(model)
    model.left_as = Status.ACTIVE if model.status == Status.ENGAGED else model.status
    model.status = Status.RESERVE
    model.lose_ready()
    model.say(f"{model.name} is left behind")
