"""Vehicle Commands, as the battle screen sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Facts, Form
from ashroad.engine.game import Command, Game, Member, Overview, Panel, Plan, Side
from ashroad.engine.steps import in_order
from ashroad.engine.table import Table

from . import activation, attacks, corrections, declared, orders, ramming, views
from .orders import Order
from .settings import Settings
from .state import FIELD_TYPES, Battle, Status, Unit

_RESULT = "result"
_LAST_ROUND = corrections.last_round()


class VehicleCommands:
    field_types = FIELD_TYPES

    def options(self, sides: Sequence[Side]) -> Form:
        return Form("The battle", [_LAST_ROUND])

    def deploy(
        self, table: Table, sides: Sequence[Side], options: Facts, settings: Mapping[str, Any]
    ) -> None:
        battle = Battle.on(table)
        battle.settings, battle.last_round = Settings.read(settings), options[_LAST_ROUND]
        battle.sides = tuple((side.id, side.name) for side in sides)
        for side in sides:
            for member in side.members:
                _field(battle, side.id, member)
        table.announce("Round 1")

    def join(self, table: Table, side: str, member: Member) -> None:
        battle = Battle.on(table)
        unit = battle.unit(member.id)
        if member.id not in battle.unit_ids:
            _field(battle, side, member)
            table.announce(f"{unit.name} · Joins the battle", corrected=True)
        elif member.profile != unit.profile:
            if unit.shield == unit.profile.shield:
                unit.shield = member.profile.shield
            unit.profile = member.profile
            table.announce(f"{unit.name} · Read from its force again", corrected=True)

    def overview(self, table: Table) -> Overview:
        return views.overview(Battle.on(table))

    def panel(self, table: Table, model: str) -> Panel:
        return views.panel(Battle.on(table).unit(model))

    def start(self, table: Table, command: Command) -> Plan:
        battle = Battle.on(table)
        plan = _for_battle(battle, command.name)
        if not plan:
            if command.model not in battle.unit_ids:
                raise Refused("Choose a unit first.")
            plan = _for_unit(battle.unit(command.model), command)
        return replace(plan, step=in_order(plan.step, activation.conclude(battle)))


def _field(battle: Battle, side: str, member: Member) -> None:
    unit = battle.unit(member.id)
    unit.profile, unit.side, unit.shield = member.profile, side, member.profile.shield
    unit.status = Status.RESERVE if member.reserve else Status.IN_PLAY
    battle.unit_ids += (unit.id,)


def _refuse(reason: str) -> None:
    if reason:
        raise Refused(reason)


def _for_battle(battle: Battle, name: str) -> Plan | None:
    round = f"Round {battle.round}"
    match name:
        case "correct_battle":
            return Plan("Correction", round, corrections.correct_battle(battle))
        case "end_round" | "end_battle" | "settings" if battle.over:
            raise Refused("The battle is over.")
        case "end_round":
            return Plan("End the round", round, activation.end_round(battle))
        case "end_battle":
            return Plan("End the battle", round, activation.end_battle(battle))
        case "settings":
            return Plan("Settings", "of this battle", corrections.change_settings(battle))
    return None


def _for_unit(unit: Unit, command: Command) -> Plan:
    name = command.name
    if name in orders.BY_ID:
        return _for_order(unit, orders.BY_ID[name], command)
    if name == "correct":
        return Plan("Correction", unit.name, corrections.correct_unit(unit))
    if name == "arrive" and unit.status == Status.RESERVE and not unit.battle.over:
        return Plan("Arrive", unit.name, activation.arrive(unit))
    _refuse(activation.why_absent(unit))
    if name == "end":
        _refuse(activation.why_not_its_turn(unit))
        return Plan("End activation", unit.name, activation.end_activation(unit))
    if name == "ineligible" and unit.profile.vehicle:
        return Plan("Eligibility", unit.name, corrections.mark_ineligible(unit))
    if name == "shot_at":
        quick = _result_only(command)
        return Plan("Shot at", unit.name, attacks.shot_at(unit, quick is not None), quick)
    if name.startswith(views.OTHER):
        if called := name.removeprefix(views.OTHER):
            _refuse(declared.why_not_by_name(unit, called))
        return Plan(called or "Other command", unit.name, declared.declare(unit, called, ""))
    raise Refused("That is not on offer.")


def _result_only(command: Command) -> Command | None:
    """None if the command is that already."""
    return None if _RESULT in command.detail else replace(command, detail=f"{command.detail} {_RESULT}")


def _for_order(unit: Unit, order: Order, command: Command) -> Plan:
    bar = orders.bar(unit, order)
    if bar and (bar.firm or views.ANYWAY not in command.detail):
        raise Refused(bar.reason)
    overruled, quick = bar.reason if bar else "", None
    steps = [declared.open_command(unit, order.value, overruled)]
    if order == Order.RAMMING_SPEED:
        steps.append(ramming.ramming_speed(unit, ramming.reach(unit)))
    elif order in orders.ATTACKS:
        quick = _result_only(command)
        steps.append(attacks.declare(unit, order, None, quick is not None))
    else:
        steps = [declared.declare(unit, order.value, overruled)]
    if order in (Order.RAMMING_SPEED, Order.OVERRUN):
        steps.append(ramming.offer_snap_fire(unit))
    return Plan(order.value, unit.name, in_order(*steps), quick)


GAME: Game = VehicleCommands()
