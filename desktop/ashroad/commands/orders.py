"""The commands, who has which, and the one answer to whether a unit may give one now."""

from enum import Enum
from typing import NamedTuple

from . import activation
from .profile import Profile
from .settings import RUN, SHOOT, Restrictions, Settings
from .state import Unit

RAMMING_RESTRICTIONS = (SHOOT, RUN)


class Order(Enum):
    """A command that has a name on the page, and the plain shot."""

    RAMMING_SPEED = "Ramming Speed"
    OVERKILL = "Overkill"
    OVERCHARGE = "Overcharge"
    SHOOT = "Shoot"
    OVERRUN = "Overrun"
    COVERING_FIRE = "Covering Fire"
    DEFEND = "Defend"
    DITCH = "Ditch"
    RALLY = "Rally"
    SNAP_FIRE = "Snap Fire"

    @property
    def id(self) -> str:
        return self.name.lower()


REPLACED = {
    Order.OVERRUN: Order.RAMMING_SPEED,
    Order.COVERING_FIRE: Order.OVERKILL,
    Order.DEFEND: Order.OVERCHARGE,
    Order.DITCH: Order.OVERCHARGE,
    Order.RALLY: Order.OVERCHARGE,
}
RESPONSES = {
    Order.OVERCHARGE: "It answers a shooting attack on the vehicle, and is offered before Target Lock.",
    Order.SNAP_FIRE: "It answers an enemy's Overrun or Ramming Speed, and is offered then.",
}
ATTACKS = (Order.OVERKILL, Order.SHOOT, Order.COVERING_FIRE)
BY_ID = {order.id: order for order in Order}


class Terms(NamedTuple):
    applies: Restrictions = ()
    barred_by: Restrictions = ()


class Bar(NamedTuple):
    """Why a command cannot be given. The players may overrule one that is not `firm`."""

    reason: str
    firm: bool = False


def terms(order: Order, settings: Settings) -> Terms:
    match order:
        case Order.RAMMING_SPEED:
            return Terms(RAMMING_RESTRICTIONS, RAMMING_RESTRICTIONS)
        case Order.COVERING_FIRE | Order.OVERKILL:
            return Terms(settings.covering_fire_applies, settings.covering_fire_barred_by)
        case Order.SHOOT:
            return Terms(settings.shoot_applies, settings.shoot_barred_by)
        case Order.OVERCHARGE:
            return Terms(settings.overcharge_applies, settings.overcharge_barred_by)
        case Order.SNAP_FIRE:
            return Terms(settings.snap_fire_applies, settings.snap_fire_barred_by)
    return Terms()


def why_not_its_command(profile: Profile, order: Order) -> str:
    if profile.vehicle and order in REPLACED:
        return f"A vehicle uses {REPLACED[order].value} in place of {order.value}."
    if not profile.vehicle and order in REPLACED.values():
        return f"Only a vehicle has {order.value}."
    return ""


def _why_restricted(unit: Unit, order: Order, restrictions: Restrictions) -> str:
    found = [name for name in terms(order, unit.battle.settings).barred_by if name in restrictions]
    noun = "restriction" if len(found) == 1 else "restrictions"
    return f"{unit.name} has the {' and '.join(found)} {noun}." if found else ""


def _why_unarmed(unit: Unit) -> str:
    if not unit.profile.weapons:
        return f"{unit.name} has no weapon."
    return "" if unit.enemies or len(unit.battle.sides) == 1 else "No enemy is in play."


def bar(unit: Unit, order: Order) -> Bar | None:
    """What keeps a unit from giving this command in an activation of its own."""
    if reason := (
        why_not_its_command(unit.profile, order)
        or RESPONSES.get(order)
        or activation.why_absent(unit)
        or (order in ATTACKS and _why_unarmed(unit))
    ):
        return Bar(reason, firm=True)
    if reason := activation.why_not_its_turn(unit) or _why_restricted(
        unit, order, activation.restrictions_to_act(unit)
    ):
        return Bar(reason)
    if order == Order.RAMMING_SPEED and unit.ineligible:
        return Bar(f"The players have marked {unit.name} as ineligible.")
    return None


def why_no_response(unit: Unit, order: Order) -> str:
    """What keeps a unit from answering with Overcharge or Snap Fire."""
    return (
        why_not_its_command(unit.profile, order)
        or activation.why_absent(unit)
        or (_why_unarmed(unit) if order == Order.SNAP_FIRE else "")
        or _why_restricted(unit, order, unit.restrictions)
    )


def legal(unit: Unit) -> list[Order]:
    return [order for order in Order if not bar(unit, order)]
