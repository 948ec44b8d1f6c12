"""One model's activation, in order: opening effects, up to two actions, closing effects."""

from typing import Any

from ashroad.engine.dice import Row
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Next, Play, step

from . import actions, asking, checks, fire, hooks, nerve, scenario
from .actions import Action, Cost
from .facts import Given
from .fighters import engagement
from .round import bottle
from .state import Fighter, Model, Status, Vehicle

_PANICS, _TURNS, _LUCID = "Panics", "The opponent runs this activation", "Acts as usual"
_INSANITY = Row(((2, _PANICS), (4, _TURNS), (6, _LUCID)))
_FOR_ONE_ACTIVATION = (
    *(Model.acting, Model.ordered, Model.possessed),
    *(Model.actions_left, Model.used, Model.aim, Model.boost),
)


@step
def perform(model: Model, action: Action[Any], given: Given) -> Next:
    """Spend and play an action. The caller has found it legal, or has overruled that."""
    spend(model, action.name, actions.cost_of(model, action))
    return [action.play(model, given), conclude(model)]


def spend(model: Model, name: str, cost: Cost) -> None:
    take_up(model)
    model.battle.last_move = None
    model.used += (name,)
    model.actions_left = max(0, model.actions_left - cost.actions)


def take_up(model: Model) -> None:
    """Start its activation, unless that is under way."""
    if model.acting:
        return
    model.acting, model.actions_left, model.blind = True, 2, False
    model.speeding = model.speeding and model.ordered
    battle = model.battle
    if battle.turn:
        battle.actor, battle.opened = model.id, True
        beasts = [beast.id for beast in model.friends if beast.profile.owner == model.id and beast.ready]
        battle.group = tuple(id for id in dict.fromkeys((*battle.group, *beasts)) if id != model.id)


@step
def begin(model: Model) -> Next:
    """Open an activation that has something to roll before its first action."""
    take_up(model)
    model.battle.last_move = None
    return [*([fire.burn(model)] if model.blaze else []), _insanity(model), _opening(model), conclude(model)]


@step
def _insanity(model: Model) -> Play:
    if not (model.insane and model.actions_left):
        return []
    result = yield from roll(f"Insanity of {model.name}", model.player, Throw("insane", _INSANITY))
    if result == _PANICS:
        return [bottle.flee(model) if model.broken else nerve.breaks(model)]
    model.used += (result,)
    model.possessed = result == _TURNS
    return []


@step
def _opening(model: Model) -> Next:
    return hooks.steps(hooks.opening, model.rules, model) if model.actions_left else []


@step
def conclude(model: Model) -> Next:
    """After an action: Nerve tests, and the end of the activation if nothing is left to do."""
    return [nerve.alarm_friends(model.battle), _finish_if_spent(model)]


@step
def _finish_if_spent(model: Model) -> Next:
    if not model.acting or model.actions_left:
        return []
    # Headbutt costs nothing, so it is still open to an Engaged fighter whose actions are gone.
    if model.ready and model.status == Status.ENGAGED and actions.legal_actions(model):
        return []
    return [finish(model)]


@step
def finish(model: Model) -> Next:
    if not model.acting:
        return []
    agenda = []
    if model.in_play and not model.ordered:
        agenda += [fire.die_down(model)] if isinstance(model, Vehicle) and model.blaze else []
        agenda += [_regain_sanity(model)] if _LUCID in model.used else []
        agenda += hooks.steps(hooks.closing, model.rules, model)
        agenda += [_leash(model)] if model.beast and model.table.attended else []
    return [*agenda, _stand_down(model)]


@step
def _regain_sanity(model: Model) -> Play:
    if (yield from checks.passes(model, checks.mental(model, "willpower", "Shake off Insanity"))):
        model.insane = False
    return []


@step
def _leash(beast: Model) -> Play:
    if beast.profile.owner not in beast.gang.model_ids:
        return []
    owner = beast.battle.model(beast.profile.owner)
    if (yield from asking.whether(beast, f'Is {beast.name} within 3" of {owner.name}?', usually=True)):
        beast.broken = False
        return []
    return [nerve.alone(beast, ())]


@step
def _stand_down(model: Model) -> Next:
    if isinstance(model, Fighter) and model.possessed:
        for friend in [other for other in model.opponents if other.gang is model.gang]:
            engagement.part(model, friend)
    scenario.note_speed(model)
    if not model.ordered:
        model.ready = False
    for field in _FOR_ONE_ACTIVATION:
        field.reset(model)
    if isinstance(model, Vehicle):
        model.surge = 0
    if model.battle.actor == model.id:
        model.battle.actor = ""
        for victim in model.battle.models:
            if isinstance(victim, Fighter):
                victim.downed_by = ""
    return []
