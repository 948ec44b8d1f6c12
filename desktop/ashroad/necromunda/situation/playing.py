"""Playing a situation's steps, and reading the answer off the odds."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from ashroad.engine.dice import D6, Face
from ashroad.engine.odds import Odds
from ashroad.engine.packed import TooMuchWork
from ashroad.engine.situation import COMMON_KEYS, MOST_STEPS, Answer, Node, spelt
from ashroad.engine.steps import Next, Step, in_order, step
from ashroad.engine.table import Table
from ashroad.necromunda.battle import actions, activation, dice, hits
from ashroad.necromunda.battle.actions import Action
from ashroad.necromunda.battle.attacks import shooting
from ashroad.necromunda.battle.facts import Given, Hit
from ashroad.necromunda.battle.round import end_phase, turns
from ashroad.necromunda.battle.state import Battle, Facing, Fighter, Model, Status, Vehicle

from . import declared, models
from .declared import Models

_PLAIN_DICE = (
    "handling cool initiative hit wound save ammo driver smoke bottle leadership willpower intelligence "
    "toughness strength distance scattershot pulverise unstable blaze rad_phage stray misfire field dodge "
    "jink insane t_bone heavy_foot headbutt unstoppable plasma_coil"
)
DICE = dict.fromkeys(_PLAIN_DICE.split(), D6) | {
    "firepower": dice.FIREPOWER,
    "location": dice.LOCATION,
    "damage": dice.DAMAGE,
    "control": dice.CONTROL,
    "injury": dice.INJURY,
    "scatter": dice.SCATTER,
}
_FIELDS = {
    Vehicle: ("status", "hp", "broken", "driver_wounds", "blacked_out"),
    Fighter: ("status", "wounds", "flesh_wounds", "broken"),
}
# These need somebody or something within reach, and in a situation nothing is near unless a step says so.
_WITHIN_REACH = ("coup_de_grace", "reload_vehicle_weapon", "embark", "order", "treat_wounds")
Objection = Callable[[], str | None]


class _Turn(NamedTuple):
    """One of the file's steps. `involves` is None where it may read any model."""

    node: Node
    step: Step
    dice: dict[str, list[Face]]
    involves: set[Model] | None = None
    actor: Model | None = None
    objections: tuple[tuple[Node, Objection], ...] = ()


def resolve(document: Node) -> Answer:
    document.allow("models", "steps", *COMMON_KEYS)
    battle = Battle.on(Table())
    cast = models.deploy(battle, document["models"])
    script = [_read(node, battle, cast) for node in document["steps"].each(MOST_STEPS, required=True)]
    needed_until = _last_needed(cast, script)
    odds = Odds(battle.table, scripted=any(turn.dice for turn in script))
    answers = {}
    actor = None
    for position, turn in enumerate(script):
        try:
            if actor and actor is not turn.actor:
                odds.play(activation.finish(actor))
            # A model that has had its say is read now and forgotten, so that it multiplies no more states.
            for model in [model for model, last in needed_until.items() if last == position - 1]:
                answers[model] = _answer(odds, model)
                odds.forget(model.id)
            _play(odds, turn)
        except TooMuchWork as refusal:
            raise turn.node.refuse(str(refusal)) from None
        actor = turn.actor
    return {name: answers.get(model) or _answer(odds, model) for name, model in cast.items()}


def _last_needed(cast: Models, script: list[_Turn]) -> dict[Model, int]:
    """The position of the last step that can read or change each model."""
    tied = any(isinstance(m, Fighter) and (m.aboard or m.engaged_with) for m in cast.values())
    last: dict[Model, int] = {}
    for position, turn in enumerate(script):
        tied = tied or bool(turn.actor and turn.involves is None)
        last |= dict.fromkeys(cast.values() if tied or turn.involves is None else turn.involves, position)
    return last


def _play(odds: Odds, turn: _Turn) -> None:
    with odds.using(turn.dice):
        if turn.actor:
            odds.play(_open(turn.actor))
        for node, objection in turn.objections:
            reasons = odds.chances(objection)
            if None not in reasons:
                raise node.refuse(str(max(reasons, key=reasons.__getitem__)))
        odds.play(turn.step)


def _read(node: Node, battle: Battle, cast: Models) -> _Turn:
    faces = node["dice"].dice(DICE)
    if node["hit"]:
        node.allow("hit", "strength", "ap", "damage", "facing", "dice")
        target = node["hit"].named(cast, "model")
        power = node["strength"].number(1, 40), node["ap"].number(-10, 6, default=0)
        damage, facing = (
            node["damage"].number(0, models.MOST_DICE),
            node["facing"].one_of(Facing, Facing.FRONT),
        )
        hit = hits.automatic(Hit(target, *power, damage, "a hit", facing=facing))

        def gone() -> str | None:
            return None if target.in_play else f"{target.name} is {target.status.label}, and cannot be hit."

        return _Turn(node, hit, faces, {target}, None, ((node, gone),))
    if node["end_phase"]:
        node.allow("end_phase", "dice")
        if not node["end_phase"].flag():
            raise node["end_phase"].refuse("This must be true.")
        return _Turn(node, in_order(end_phase.end_phase(battle), *turns.ready_all(battle)), faces)
    node.allow("model", "action", *declared.KEYS, "dice", "hit", "end_phase")
    model = node["model"].named(cast, "model")
    known = actions.ACTIONS[type(model)]
    action = known[node["action"].one_of(known)]
    facts = declared.given(node, model, action, cast)
    objections = [
        (each, partial(shooting.why_not, attack))
        for each, attack in zip(node["attacks"].each(models.MOST_WEAPONS), facts.attacks, strict=True)
    ]
    objections.append((node, partial(declared.why_not, model, action, facts)))
    among_others = action.name in (*_WITHIN_REACH, "charge", "fight", "retreat") or action.given_by
    involves = None if among_others else {model, *declared.involved(facts)}
    return _Turn(node, _act(model, action, facts), faces, involves, model, tuple(objections))


@step
def _open(model: Model) -> Next:
    return [activation.begin(model)] if actions.why_unopened(model) and not actions.why_idle(model) else []


@step
def _act(model: Model, action: Action[Any], facts: Given) -> Next:
    return [] if declared.why_not(model, action, facts) else [activation.perform(model, action, facts)]


def _answer(odds: Odds, model: Model) -> dict[str, dict[str, str]]:
    answer = {name: spelt(odds.chances(partial(getattr, model, name))) for name in _FIELDS[type(model)]}
    odds.play(_open(model))
    legal: dict[str, Fraction] = defaultdict(Fraction)
    for names, chance in odds.chances(partial(_next_actions, model)).items():
        for name in names:
            legal[name] += chance
    return answer | {"actions": spelt(legal)}


def _next_actions(model: Model) -> tuple[str, ...]:
    out_of_reach = (*_WITHIN_REACH, *["fight"] * (model.status != Status.ENGAGED))
    within = [each for each in actions.actions_of(model) if each.name not in out_of_reach and not each.group]
    return tuple(action.name for action in within if not actions.why_not(model, action))
