"""What the players can do to a battle besides taking actions, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ashroad.engine.forms import Option, choose
from ashroad.engine.game import Command, Offer
from ashroad.engine.steps import Next, Play, Step, in_order, step

from . import actions, activation, corrections, deployment, improvised, scenario
from .attacks import fighting
from .facts import Given
from .fighters import falls, mounts
from .round import bottle, end_phase, turns
from .state import Battle, Fighter, Model, Phase, Status, Vehicle
from .units import skill_actions, upgrades
from .vehicles import impacts, riders


@dataclass(frozen=True)
class Order:
    """A command other than an action. It is about the battle, or about one model."""

    label: str
    allowed: Callable[[Any], object]
    play: Callable[[Any], Step]
    key: str = ""
    hint: str = ""
    takes_turn: bool = False
    corrects: bool = False
    announced: bool = True


def under_way(battle: Battle) -> bool:
    return battle.round > 0 and not battle.over


def _may_act(model: Model) -> bool:
    return not actions.why_idle(model)


def _free_to_act(model: Model) -> bool:
    return _may_act(model) and not actions.why_unopened(model) and not model.broken


def _just_moved(model: Model, kind: type[Model]) -> bool:
    drive = model.battle.last_move
    return isinstance(model, kind) and drive is not None and drive.model == model.id and model.in_play


@step
def _close_round(battle: Battle) -> Next:
    agenda = [activation.finish(battle.model(battle.actor))] if battle.actor else []
    for model in battle.models:
        model.ready = False
    battle.phase, battle.group, battle.last_move = Phase.END, (), None
    return [*agenda, end_phase.end_phase(battle), end_phase.next_round_or_end(battle)]


@step
def _end_activation(model: Model) -> Next:
    activation.take_up(model)
    return [activation.finish(model)]


@step
def _hit_something(vehicle: Vehicle) -> Next:
    drive = vehicle.battle.last_move
    return [impacts.travel(vehicle, drive, None, "", None)] if drive else []


@step
def _on_the_way(fighter: Fighter) -> Play:
    ways = [
        Option(falls.leap(fighter), "Leapt a gap"),
        Option(falls.jump_down(fighter), "Jumped down"),
        Option(falls.dangerous_ground(fighter), "Crossed dangerous terrain"),
        Option(falls.fall_some_way(fighter, None), "Fell"),
    ]
    if _may_board(fighter):
        ways.append(Option(riders.place(fighter), "Got on or off a vehicle"))
    return [(yield from choose(f"On the way, {fighter.name}…", fighter.player, ways, stops=True))]


def _may_board(model: Model) -> bool:
    if not (isinstance(model, Fighter) and model.in_play and riders.can_climb(model)):
        return False
    return any(isinstance(other, Vehicle) for other in model.battle.models)


@step
def _ride_by(rider: Fighter) -> Next:
    rider.battle.last_move = None
    return [fighting.ride_by(rider)]


@step
def _yield(model: Model) -> Next:
    model.gang.yielding = True
    model.say(f"{model.player} will fail their next Bottle check")
    return []


@step
def _deploy_inside(fighter: Fighter) -> Next:
    return [riders.embark.play(fighter, Given())]


BATTLE_ORDERS = {
    "begin": Order(
        "Roll for Priority",
        lambda b: not b.round and not b.over,
        deployment.begin,
        hint="Begin round 1",
        announced=False,
    ),
    "end_phase": Order(
        "End phase",
        lambda b: under_way(b) and b.phase == Phase.END,
        _close_round,
        hint="Bottle checks, fleeing, Recovery and Restart, Rally; then the next Priority",
    ),
    "end_round": Order(
        "End the round now",
        lambda b: under_way(b) and b.phase == Phase.ACTION,
        _close_round,
        "N",
        "Skip to the End phase",
    ),
    "score": Order("Victory points and notes…", lambda b: True, scenario.score, "+"),
    "switch": Order("Visibility, Home Turf, Rolling Roads…", lambda b: not b.over, scenario.switch),
    "correct_battle": Order("Correct the battle…", lambda b: True, corrections.correct_battle, corrects=True),
    "end_battle": Order("End the battle…", lambda b: not b.over, end_phase.end_by_hand, announced=False),
}
MODEL_ORDERS = {
    "hit": Order(
        "Apply a hit",
        lambda m: not m.battle.over and any(each.in_play for each in m.battle.models),
        improvised.apply_hit,
        "X",
        "A hit from any source",
    ),
    "correct": Order(
        "Correct…",
        lambda m: True,
        corrections.correct_model,
        "Q",
        "Set any state of this model",
        corrects=True,
    ),
    "modifier": Order(
        "Named modifier…",
        lambda m: not m.battle.over,
        improvised.name_modifier,
        hint="On this model or the whole battle",
    ),
    "stumble": Order(
        "Fall or edge…",
        lambda m: under_way(m.battle) and isinstance(m, Fighter) and m.exposed,
        improvised.stumble,
    ),
    "yield": Order(
        "Bottle out voluntarily",
        lambda m: under_way(m.battle) and not m.gang.yielding and bottle.bottle_roll(m.gang),
        _yield,
        hint="Its gang fails the next Bottle check on purpose",
    ),
    "quit": Order(
        "Flee the battlefield",
        lambda m: under_way(m.battle) and m.gang.bottled and not m.gang.has_quit and not m.battle.opened,
        lambda m: in_order(bottle.quit_field(m.gang), end_phase.end_if_cleared(m.battle)),
        hint="Its whole gang, having bottled out, leaves",
    ),
    "open": Order(
        "Activate", lambda m: _may_act(m) and actions.why_unopened(m), activation.begin, "B", takes_turn=True
    ),
    "end": Order(
        "End activation",
        lambda m: (
            _may_act(m) and not actions.why_unopened(m) and not (m.broken and actions.actions_left(m) == 2)
        ),
        _end_activation,
        "E",
        takes_turn=True,
    ),
    "other": Order(
        "Other action…",
        _free_to_act,
        improvised.other_action,
        "O",
        "From a scenario or terrain",
        takes_turn=True,
        announced=False,
    ),
    "group": Order(
        "Group Activation…",
        lambda m: (
            _may_act(m) and not m.acting and not m.battle.group and turns.group_size(m) and turns.followers(m)
        ),
        turns.form_group,
        "G",
    ),
    "overwatch": Order(
        "Overwatch",
        lambda m: under_way(m.battle) and skill_actions.can_overwatch(m),
        skill_actions.overwatch,
        "V",
    ),
    "place": Order(
        "Aboard…",
        lambda m: not m.battle.over and _may_board(m),
        riders.place,
        hint="Say which vehicle it stands on",
    ),
    "deploy_inside": Order(
        "Deploy in a cage",
        lambda m: not m.battle.round and isinstance(m, Fighter) and m.in_play and riders.cages_for(m),
        _deploy_inside,
    ),
    "disturb": Order(
        "A fighter comes near", lambda m: not m.battle.over and upgrades.is_primed(m), upgrades.disturb
    ),
    "collide": Order(
        "Hit something…", lambda m: _just_moved(m, Vehicle), _hit_something, "H", "A model, terrain or a fall"
    ),
    "drive_off": Order(
        "Left a fighter…",
        lambda m: _just_moved(m, Vehicle) and any(enemy.status == Status.ACTIVE for enemy in m.enemies),
        fighting.drive_off,
        hint='Enemies who stood within 1" may strike',
    ),
    "on_the_way": Order("Leap, fall or climb…", lambda m: _just_moved(m, Fighter), _on_the_way, "H"),
    "ride_by": Order(
        "Ride By…",
        lambda m: _just_moved(m, Fighter) and mounts.mounted(m) and m.status == Status.ACTIVE,
        _ride_by,
        "Y",
    ),
}


def offers(subject: Battle | Model, *names: str) -> tuple[Offer, ...]:
    """Those of these orders that are allowed now."""
    table = BATTLE_ORDERS if isinstance(subject, Battle) else MODEL_ORDERS
    return tuple(
        Offer(Command(name, subject.id), order.label, order.key, hint=order.hint)
        for name in names
        if (order := table[name]).allowed(subject)
    )
