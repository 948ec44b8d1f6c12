"""Activations and rounds. The page settles neither, so both follow the settings."""

from ashroad.engine.forms import Form, Option, Tick, ask
from ashroad.engine.steps import Next, Play, step

from .settings import Clearing, Restrictions, Turns
from .state import Battle, Status, Unit


def waiting(battle: Battle) -> list[Unit]:
    """The units that have not been activated this round."""
    return [unit for unit in battle.units if unit.in_play and not unit.activated]


def side_to_go(battle: Battle) -> str:
    """Empty unless sides take turns. Any side may open a round."""
    if battle.settings.turns != Turns.ALTERNATE or not battle.last_side:
        return ""
    sides, able = [id for id, _ in battle.sides], {unit.side for unit in waiting(battle)}
    after = sides.index(battle.last_side) + 1
    return next((side for side in sides[after:] + sides[:after] if side in able), "")


def why_absent(unit: Unit) -> str:
    if unit.battle.over:
        return "The battle is over."
    if unit.status == Status.RESERVE:
        return f"{unit.name} has not arrived."
    return "" if unit.in_play else f"{unit.name} has been removed."


def why_not_its_turn(unit: Unit) -> str:
    battle = unit.battle
    if unit.acting or battle.settings.turns == Turns.ANY:
        return ""
    if unit.activated:
        return f"{unit.name} has been activated this round."
    side = side_to_go(battle)
    return f"It is the turn of {battle.side_name(side)}." if side and side != unit.side else ""


def restrictions_to_act(unit: Unit) -> Restrictions:
    """Those that it would have as it gave a command of its own now."""
    clears = unit.battle.settings.clearing == Clearing.NEXT_ACTIVATION and not unit.acting
    return () if clears else unit.restrictions


def activate(unit: Unit) -> None:
    """A command of its own opens a unit's activation, and so ends any other."""
    battle = unit.battle
    if not unit.acting:
        finish(battle)
        battle.actor, battle.last_side, unit.activated = unit.id, unit.side, True
        if battle.settings.clearing == Clearing.NEXT_ACTIVATION:
            unit.clear_restrictions()
    battle.commands_given += 1


def finish(battle: Battle) -> None:
    if battle.actor and battle.settings.clearing == Clearing.ACTIVATION:
        battle.unit(battle.actor).clear_restrictions()
    battle.actor, battle.commands_given = "", 0


@step
def conclude(battle: Battle) -> Next:
    """After anything that the players do: an activation with nothing left to it ends."""
    if battle.actor:
        spent = 0 < battle.settings.commands <= battle.commands_given
        if spent or not battle.unit(battle.actor).in_play:
            finish(battle)
    return []


@step
def end_activation(unit: Unit) -> Next:
    unit.table.announce(f"{unit.name} · {'Ends its activation' if unit.acting else 'Passes'}")
    activate(unit)
    finish(unit.battle)
    return []


@step
def arrive(unit: Unit) -> Next:
    unit.table.announce(f"{unit.name} · Arrives")
    unit.status = Status.IN_PLAY
    return []


@step
def end_round(battle: Battle) -> Next:
    if 0 < battle.last_round <= battle.round:
        return [end_battle(battle)]
    battle.round += 1
    battle.table.announce(f"Round {battle.round}")
    finish(battle)
    battle.last_side = ""
    for unit in battle.units:
        unit.activated = False
        if battle.settings.clearing == Clearing.ROUND:
            unit.clear_restrictions()
    return []


@step
def end_battle(battle: Battle) -> Play:
    standing = [
        n for n, (id, _) in enumerate(battle.sides) if any(u.in_play for u in battle.units if u.side == id)
    ]
    alone = len(standing) == 1 < len(battle.sides)
    winners = Tick("winners", "Who won", [Option(*side) for side in battle.sides], tuple(standing) * alone)
    facts = yield from ask(Form("End the battle", [winners], "Tick nobody for a draw."))
    battle.table.announce("The battle ends")
    finish(battle)
    battle.over, battle.winners = True, facts[winners]
    names = " and ".join(map(battle.side_name, battle.winners))
    battle.table.say(f"{names} won" if names else "No winner")
    return []
