"""From a player's command to the steps that play it, or the reason why not."""

from ashroad.engine.errors import Refused
from ashroad.engine.game import Command, Plan
from ashroad.engine.steps import Next, in_order, step

from . import actions, activation, improvised
from .facts import Given
from .orders import BATTLE_ORDERS, MODEL_ORDERS, under_way
from .round import turns
from .state import Battle, Model, Phase


def start(battle: Battle, command: Command) -> Plan:
    subject: Battle | Model = battle
    order = BATTLE_ORDERS.get(command.name)
    if order is None:
        if not any(command.model in gang.model_ids for gang in battle.gangs):
            raise Refused("Select a model first.")
        subject = battle.model(command.model)
        if command.name in ("act", "overrule", "record", "record_overruled"):
            return _action(subject, command)
        order = MODEL_ORDERS.get(command.name)
    if order is None or not order.allowed(subject):
        reason = (
            actions.why_idle(subject) if order and order.takes_turn and isinstance(subject, Model) else None
        )
        raise Refused(reason or f"{order.label.rstrip('…') if order else 'That'} is not possible now.")
    title, name = order.label.rstrip("…"), subject.name if isinstance(subject, Model) else ""
    heading = f"{name} · {title}" if name and command.name != "hit" else title
    first = _announce(battle, heading if order.announced else "", order.corrects)
    return Plan(title, name, in_order(first, order.play(subject), turns.settle(battle, order.takes_turn)))


def _action(model: Model, command: Command) -> Plan:
    action = actions.ACTIONS[type(model)].get(command.detail)
    if action is None:
        raise Refused(f"{model.name} has no such action.")
    battle, overruled = model.battle, "overrule" in command.name
    reason = actions.why_not(model, action)
    if reason and not (overruled and may_overrule(model)):
        raise Refused(reason)
    recorded = command.name.startswith("record")
    agenda = [_announce(battle, f"{model.name} · {action.label}", overruled)]
    if overruled:
        agenda.append(_make_way(model, reason or ""))
    agenda.append(
        improvised.record_result(model, action) if recorded else activation.perform(model, action, Given())
    )
    result_only = Command("record_overruled" if overruled else "record", model.id, action.name)
    return Plan(
        action.label,
        model.name,
        in_order(*agenda, turns.settle(battle, True)),
        None if recorded else result_only,
    )


def may_overrule(model: Model) -> bool:
    return model.in_play and under_way(model.battle)


@step
def _announce(battle: Battle, heading: str, corrected: bool) -> Next:
    if heading:
        battle.table.announce(heading, corrected=corrected)
    return []


@step
def _make_way(model: Model, reason: str) -> Next:
    """Give the turn to a model that the rules would not let act."""
    battle = model.battle
    model.say(f"Allowed by the players, although: {reason}")
    battle.phase, battle.turn = Phase.ACTION, model.side
    if model.id not in (*battle.group, battle.actor):
        battle.group = ()
    return [activation.finish(battle.model(battle.actor))] if battle.actor not in ("", model.id) else []
