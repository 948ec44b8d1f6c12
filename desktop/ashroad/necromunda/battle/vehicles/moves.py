"""What all of a vehicle's moves share: how far, how it may pivot, and what it touches."""

from ashroad.engine.game import Diagram
from ashroad.engine.steps import Next, step

from .. import checks, hooks
from ..facts import Given
from ..rules import ability
from ..state import Drive, Status, Vehicle
from . import impacts, riders

WALKER = ability("Walker", "It pivots as often as it likes. Difficult and dangerous ground cost double.")
AGILE = ability("Agile", "A second pivot of up to 90° whenever it moves.")
POWERED_STEERING = ability("Powered steering", "A second pivot of up to 90° in a Move action.")
SLALOM = ability("Slalom", "Once a round, a Move has an extra pivot of up to 45°.")
FREELY = 360
_HAS_MOVED = "moved"


def drive_of(vehicle: Vehicle, *, ram: bool = False, coasting: bool = False) -> Drive:
    m = impacts.STALLED_M if vehicle.status == Status.STALLED else vehicle.m
    return Drive(vehicle.id, m, ram, coasting)


def reach(vehicle: Vehicle, far: float) -> str:
    """The distance that an action allows, under the cap of a damaged engine."""
    if vehicle.engine_capped and (far > vehicle.m or _HAS_MOVED in vehicle.used):
        return f"{checks.inches(min(far, vehicle.m))} (engine cap: {checks.inches(vehicle.m)} in all)"
    return checks.inches(far)


def pivots(vehicle: Vehicle, degrees: int = 90, *, plain_move: bool = False) -> str:
    rules = vehicle.rules
    if WALKER in rules:
        return "any pivots"
    more = [rule.name for rule in (AGILE, *[POWERED_STEERING] * plain_move) if rule in rules]
    text = f"one pivot up to {degrees}°" + "".join(f", another 90° ({name})" for name in more)
    return text + (f", 45° more once a round ({SLALOM.name})" if plain_move and SLALOM in rules else "")


def diagram(vehicle: Vehicle, far: float | str, direction: str = "ahead", pivot: int = 90) -> Diagram:
    if not isinstance(far, str):
        far = checks.inches(min(far, vehicle.m) if vehicle.engine_capped else far)
    return Diagram(far, direction, FREELY if pivot and WALKER in vehicle.rules else pivot)


@step
def move(vehicle: Vehicle, drive: Drive, given: Given, text: str, asks: bool) -> Next:
    """Unless it `asks`, nothing is put to the table, and "Hit something…" stays on offer."""
    if not vehicle.in_play:
        return []
    agenda = []
    vehicle.say(text)
    if not vehicle.table.attended:
        agenda += [impacts.travel(vehicle, drive, given.impacts, text, None)] if given.impacts else []
    elif asks:
        agenda.append(impacts.travel(vehicle, drive, None, f"{text}.", None))
    else:
        vehicle.battle.last_move = drive
    if vehicle.battle.visibility:
        vehicle.revealed = True
    if _HAS_MOVED not in vehicle.used:
        agenda += riders.hang_on(vehicle)
        if vehicle.acting:
            vehicle.used += (_HAS_MOVED,)
    return [*agenda, *hooks.steps(hooks.after_moving, vehicle.rules, vehicle)]
