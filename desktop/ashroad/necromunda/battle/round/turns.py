"""Priority, Ready markers and whose turn it is."""

from collections.abc import Sequence
from itertools import groupby

from ashroad.engine.dice import Sum
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking, Next, Play, step

from .. import activation, asking, nerve
from ..rules import ability
from ..state import Battle, Fighter, Gang, Model, Phase, Vehicle

GROUP_ACTIVATION = ability("Group Activation", 'This many Ready fighters within 3" may act in the same turn.')
COMMANDING_PRESENCE = ability("Commanding Presence", "Its Group Activation takes one more fighter.")
CULT_ICON = ability("Cult icon", COMMANDING_PRESENCE.text)


@step
def new_round(battle: Battle) -> Play:
    battle.round += 1
    battle.table.announce(f"Round {battle.round}")
    order = yield from _roll_off(battle.gangs, two_sided=len(battle.gang_ids) == 2 and battle.round > 1)
    battle.gang_ids = tuple(gang.side for gang in order)
    if len(order) > 1:
        battle.table.say(f"Priority: {', then '.join(gang.name for gang in order)}")
    battle.phase, battle.turn, battle.opened = Phase.ACTION, order[0].side, False
    return [*ready_all(battle), _pass_if_idle(battle)]


def _roll_off(gangs: Sequence[Gang], two_sided: bool = False) -> Asking[list[Gang]]:
    if len(gangs) == 1:
        return list(gangs)
    rolls = {}
    for gang in gangs:
        rolls[gang] = yield from roll(f"Priority for {gang.name}", gang.name, Throw("priority", Sum()))
    if two_sided and len(set(rolls.values())) == 1:
        return list(reversed(gangs))
    order = []
    for _, tied in groupby(sorted(gangs, key=lambda gang: -rolls[gang]), key=rolls.get):
        order += yield from _roll_off(list(tied))
    return order


def ready_all(battle: Battle) -> Next:
    return [_ready(model) for model in battle.models]


@step
def _ready(model: Model) -> Next:
    asleep = isinstance(model, Vehicle) and model.blacked_out
    model.ready = model.in_play and not asleep and not model.misses_a_round
    model.misses_a_round = False
    return []


@step
def settle(battle: Battle, acted: bool) -> Next:
    """After anything that the players do. `acted` is true if a model was taking its turn."""
    return [nerve.alarm_friends(battle), _close_spent(battle, acted)]


@step
def _close_spent(battle: Battle, acted: bool) -> Next:
    if battle.actor:
        return [activation.conclude(battle.model(battle.actor)), _pass(battle)]
    return [_pass(battle) if acted else _pass_if_idle(battle)]


@step
def _pass(battle: Battle) -> Next:
    battle.group = tuple(id for id in battle.group if battle.model(id).ready)
    if battle.actor or battle.group or battle.phase != Phase.ACTION:
        return []
    order = battle.gang_ids
    after = order.index(battle.turn) + 1
    waiting = [
        id for id in order[after:] + order[:after] if any(model.ready for model in battle.gang(id).models)
    ]
    if waiting:
        battle.turn = waiting[0]
    else:
        battle.phase = Phase.END
    return []


@step
def _pass_if_idle(battle: Battle) -> Next:
    if battle.phase != Phase.ACTION:
        return []
    return (
        [_pass(battle)]
        if battle.group or not any(model.ready for model in battle.gang(battle.turn).models)
        else []
    )


def group_size(model: Model) -> int:
    rules = model.rules
    if not isinstance(model, Fighter) or not rules.details.get(GROUP_ACTIVATION, "").isdigit():
        return 0
    return rules.number(GROUP_ACTIVATION) + (COMMANDING_PRESENCE in rules) + (CULT_ICON in rules)


def followers(leader: Model) -> list[Model]:
    return [f for f in leader.friends if isinstance(f, Fighter) and f.ready and not f.beast]


@step
def form_group(leader: Model) -> Play:
    most = group_size(leader)
    label = f'Up to {most} Ready fighters within 3"'
    members = yield from asking.tick(leader, "Group Activation", label, lambda: followers(leader), most=most)
    if members:
        leader.battle.group = tuple(model.id for model in (leader, *members))
        leader.say(f"With {', '.join(model.name for model in members)}")
    return []
