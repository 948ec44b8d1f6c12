"""Ramming Speed, and the Snap Fire that it and Overrun draw."""

from ashroad.engine.forms import Form, Number, Option, Text, Tick, ask
from ashroad.engine.steps import Next, Play, Step, step

from . import attacks, orders
from .orders import Order
from .state import Unit

REMINDERS = (
    "This is no charge, attack or melee. Models passed over are not hurt, moved, engaged or removed.",
    "It cannot pass through or over engaged models.",
    "Settle terrain at the table: crossing it, lost Cover, collapse and Crush.",
)


def reach(vehicle: Unit) -> int:
    return 2 * vehicle.profile.move


@step
def ramming_speed(vehicle: Unit, usual: int) -> Play:
    most = reach(vehicle)
    distance, terrain = Number("distance", "Distance", usual, 0, most), Text("terrain", "Terrain note")
    text = f"Twice its Move of {vehicle.profile.move}."
    form = Form(
        f"Move {vehicle.name} up to {most}", [distance, terrain], text, vehicle.player, True, REMINDERS
    )
    facts = yield from ask(form)
    vehicle.rammed = facts[distance]
    vehicle.table.say(f"{vehicle.name} moves {facts[distance]} of up to {most}")
    if facts[terrain]:
        vehicle.table.say(f"Terrain: {facts[terrain]}")
    vehicle.restrict(orders.RAMMING_RESTRICTIONS)
    return []


@step
def offer_snap_fire(mover: Unit) -> Play:
    able = [unit for unit in mover.enemies if not orders.why_no_response(unit, Order.SNAP_FIRE)]
    firers = Tick("firers", "Snap Fire with", [Option(unit, unit.name, unit.player) for unit in able])
    counts = "Ramming Speed counts as Overrun. " * mover.profile.vehicle
    form = Form(
        f"Snap Fire at {mover.name}?",
        [firers] if able else [],
        "Tick each unit that fires, or none." if able else "No enemy that is tracked here can Snap Fire.",
        " and ".join(dict.fromkeys(unit.player for unit in able)),
        reminders=(f"{counts}Resolve anything else that an enemy's Overrun triggers.",),
    )
    chosen = (yield from ask(form))[firers]
    if not chosen:
        mover.table.say("No Snap Fire")
    return [snap_fire(unit, mover, attacks.declare(unit, Order.SNAP_FIRE, mover, True)) for unit in chosen]


@step
def snap_fire(firer: Unit, mover: Unit, attack: Step) -> Next:
    if not mover.in_play or orders.why_no_response(firer, Order.SNAP_FIRE):
        return []
    firer.table.announce(f"{firer.name} · Snap Fire")
    return [attack]
