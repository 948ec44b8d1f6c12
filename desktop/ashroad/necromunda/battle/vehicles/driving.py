"""The fifteen core actions of a vehicle, in the book's order."""

from math import ceil

from ashroad.engine.dice import Row
from ashroad.engine.rolls import Modifier, Throw, roll
from ashroad.engine.steps import Next, Play, step

from .. import asking, checks
from ..actions import Action, Cost
from ..attacks import ammo, declaring, shooting
from ..facts import Given
from ..rules import ability
from ..state import Status, Vehicle
from ..weapons import CREW_OPERATED, SIDEARM, Mode
from . import control, moves, restart
from .moves import FREELY, diagram, drive_of, pivots, reach

DEDICATED_GUNNER = ability("Dedicated Gunner", "Move & Shoot does not halve its Movement.")
MOBILE, STALLED = [Status.MOBILE], [Status.STALLED]
_DRIFT, _THROTTLE = (Modifier("Drift", 1),), (Modifier("Full Throttle", -1),)
_SLOPE = Row(((3, "forwards"), (6, "backwards")))


def _move_text(vehicle: Vehicle) -> str:
    return f"Up to {reach(vehicle, vehicle.m + vehicle.surge)} ahead, {pivots(vehicle, plain_move=True)}"


@Action[Vehicle](
    "Move",
    Cost.SIMPLE,
    MOBILE,
    lambda v: f"{_move_text(v)}. Clears a gap of its length, not uphill",
    "M",
    diagram=lambda v: diagram(v, v.m + v.surge),
)
def move(vehicle: Vehicle, given: Given) -> Next:
    text, drive = _move_text(vehicle), drive_of(vehicle)._replace(m=vehicle.m + vehicle.surge)
    vehicle.surge = 0
    return [moves.move(vehicle, drive, given, text, False)]


def _manoeuvre_text(vehicle: Vehicle) -> str:
    return f"Up to {reach(vehicle, vehicle.m / 2)} ahead or in reverse, any pivots"


@Action[Vehicle](
    "Manoeuvre",
    Cost.SIMPLE,
    MOBILE,
    _manoeuvre_text,
    "V",
    diagram=lambda v: diagram(v, v.m / 2, "either", FREELY),
)
def manoeuvre(vehicle: Vehicle, given: Given) -> Next:
    return [moves.move(vehicle, drive_of(vehicle), given, _manoeuvre_text(vehicle), False)]


def crew_operated(mode: Mode) -> bool:
    return mode.ranged and CREW_OPERATED in mode.rules


def fires_on_the_move(mode: Mode) -> bool:
    return crew_operated(mode) or (mode.ranged and SIDEARM in mode.rules and not mode.fitted)


def guns_on_the_move(vehicle: Vehicle) -> list[Mode]:
    return list(filter(fires_on_the_move, ammo.loaded(vehicle)))


def crew_guns(vehicle: Vehicle) -> list[Mode]:
    return list(filter(crew_operated, ammo.loaded(vehicle)))


def _shooting_m(vehicle: Vehicle) -> float:
    return vehicle.m if DEDICATED_GUNNER in vehicle.rules else vehicle.m / 2


@Action[Vehicle](
    "Move & Shoot",
    Cost.BASIC,
    MOBILE,
    lambda v: f"Up to {reach(v, _shooting_m(v))} ahead, firing one weapon on the way",
    "S",
    needs=lambda v: (
        None if guns_on_the_move(v) else "It has no Crew Operated weapon or Sidearm that can fire."
    ),
    excludes="fire_all",
    diagram=lambda v: diagram(v, _shooting_m(v)),
)
def move_and_shoot(vehicle: Vehicle, given: Given) -> Play:
    far = _shooting_m(vehicle)
    drive = drive_of(vehicle)._replace(m=ceil(far))
    text = f"Up to {reach(vehicle, far)} ahead, {pivots(vehicle)}"
    attacks, late = given.attacks, False
    if vehicle.table.attended:
        attacks, late = yield from declaring.shot_on_the_move(vehicle, guns_on_the_move(vehicle), text)
    shots = [shooting.fire((attack,)) for attack in attacks]
    if late:
        return [moves.move(vehicle, drive, given, text, True), *shots]
    return [*shots, moves.move(vehicle, drive, given, text, False)]


@Action[Vehicle](
    "Fire All",
    Cost.BASIC,
    MOBILE + STALLED,
    lambda v: "Each Crew Operated weapon fires once" + (f", at +{v.aim} for Aim" if v.aim else ""),
    "F",
    needs=lambda v: None if crew_guns(v) else "It has no Crew Operated weapon that can fire.",
    excludes="move_and_shoot",
)
def fire_all(vehicle: Vehicle, given: Given) -> Next:
    if not vehicle.table.attended:
        return [shooting.fire((attack._replace(aimed=True),)) for attack in given.attacks]
    weapons = dict.fromkeys(mode.weapon for mode in crew_guns(vehicle))
    return [_fire_one(vehicle, weapon, len(weapons) > 1) for weapon in weapons]


@step
def _fire_one(vehicle: Vehicle, weapon: str, may_hold: bool) -> Play:
    modes = [mode for mode in crew_guns(vehicle) if mode.weapon == weapon]
    # With nobody to name its target, a weapon that is still to be declared holds its fire.
    if not (modes and vehicle.in_play and vehicle.table.attended):
        return []
    attacks = yield from declaring.shot(vehicle, modes, may_hold=may_hold)
    return [shooting.fire((attack._replace(aimed=True),)) for attack in attacks]


Action[Vehicle](
    "Reload",
    Cost.SIMPLE,
    MOBILE,
    ammo.RELOAD_HINT,
    "L",
    needs=ammo.why_no_reload,
    test=ammo.first_reload_roll,
    again=ammo.rolls_again,
)(ammo.reload)
Action[Vehicle]("Aim", Cost.BASIC, MOBILE, "+1 to hit on a Fire All later in this activation", "I")(
    shooting.aim
)


@Action[Vehicle](
    "Drift",
    Cost.BASIC,
    MOBILE,
    lambda v: f"Up to {reach(v, v.m / 2)} into a Side arc, then a control test at +1",
    "D",
    test=lambda v: control.control_roll(v, _DRIFT),
    diagram=lambda v: diagram(v, v.m / 2, "sideways", 0),
)
def drift(vehicle: Vehicle, given: Given) -> Next:
    text = f"Up to {reach(vehicle, vehicle.m / 2)} in a straight line into a Side arc"
    return [
        moves.move(vehicle, drive_of(vehicle), given, text, True),
        control.control_test(vehicle, _DRIFT, None),
    ]


@Action[Vehicle](
    "Ram",
    Cost.DOUBLE,
    MOBILE,
    lambda v: f'Up to {v.m + v.surge}" + D6" ahead. Its own head-on hit is at half Movement',
    "R",
    diagram=lambda v: diagram(v, f'{v.m + v.surge}+D6"'),
)
def ram(vehicle: Vehicle, given: Given) -> Play:
    m = vehicle.m + vehicle.surge
    far = m + (yield from checks.distance(vehicle, f'Ram, inches on top of {m}"'))
    text = f"Up to {reach(vehicle, far)} ahead, {pivots(vehicle)}"
    return [moves.move(vehicle, drive_of(vehicle, ram=True)._replace(m=m), given, text, True)]


@Action[Vehicle](
    "Spin",
    Cost.BASIC,
    MOBILE,
    lambda v: f"Up to {reach(v, v.m)} ahead, one pivot up to 180° with a control test",
    "P",
    test=lambda v: control.control_roll(v, ()),
    diagram=lambda v: diagram(v, v.m, pivot=180),
)
def spin(vehicle: Vehicle, given: Given) -> Play:
    text = f"Up to {reach(vehicle, vehicle.m)} ahead, {pivots(vehicle, 180)}"
    return (yield from _move_with_risky_pivot(vehicle, given, text, (), usually=True))


@Action[Vehicle](
    "Full Throttle",
    Cost.DOUBLE,
    MOBILE,
    lambda v: f"Up to {reach(v, 3 * v.m)} ahead. A pivot takes a control test at −1",
    "T",
    test=lambda v: control.control_roll(v, _THROTTLE),
    diagram=lambda v: diagram(v, 3 * v.m),
)
def full_throttle(vehicle: Vehicle, given: Given) -> Play:
    text = f"Up to {reach(vehicle, 3 * vehicle.m)} ahead, {pivots(vehicle)}"
    return (yield from _move_with_risky_pivot(vehicle, given, text, _THROTTLE, usually=False))


def _move_with_risky_pivot(
    vehicle: Vehicle, given: Given, text: str, extra: checks.Modifiers, usually: bool
) -> Play:
    turns, drive = int(given.pivot), drive_of(vehicle)
    if vehicle.table.attended:
        turns = yield from asking.whether(vehicle, f"Does {vehicle.name} pivot?", f"{text}.", usually=usually)
        if turns and (moves.AGILE in vehicle.rules or moves.WALKER in vehicle.rules):
            turns += yield from asking.whether(vehicle, "Does it pivot a second time?", stops=False)
    for _ in range(turns):
        if not (yield from checks.passes(vehicle, control.control_roll(vehicle, extra))):
            # The move ends at the pivot, but whatever it touched on the way there still counts.
            stopped = moves.move(vehicle, drive, given, "Its move ends at the pivot", False)
            return [control.lose_control(vehicle, None), stopped]
    return [moves.move(vehicle, drive, given, text, False)]


@Action[Vehicle](
    "Jump Start",
    Cost.SIMPLE,
    STALLED,
    lambda v: f"Roll {restart.restart_roll(v, '').need()} on 2D6 to become Mobile",
    "J",
    test=lambda v: restart.restart_roll(v, ""),
)
def jump_start(vehicle: Vehicle, given: Given) -> Next:
    return [restart.try_to_start(vehicle, "Jump Start", ())]


@Action[Vehicle](
    "Turn-over",
    Cost.BASIC,
    STALLED,
    'Lurch D3" ahead. +1 on the next try to restart',
    "U",
    diagram=lambda v: diagram(v, 'D3"'),
)
def turn_over(vehicle: Vehicle, given: Given) -> Play:
    vehicle.turned_over = True
    far = yield from checks.distance(vehicle, "Turn-over: inches", halved=True)
    text = f"Up to {reach(vehicle, far)} ahead, {pivots(vehicle)}; +1 on the next try to restart"
    return [moves.move(vehicle, drive_of(vehicle), given, text, False)]


@Action[Vehicle](
    "Free Wheel",
    Cost.BASIC,
    STALLED,
    'Coast D6", forwards or backwards at random, until it touches something',
    "W",
    diagram=lambda v: diagram(v, 'D6"', "either"),
)
def free_wheel(vehicle: Vehicle, given: Given) -> Play:
    far, way = (yield from checks.distance(vehicle, "Free Wheel: inches")), ""
    if vehicle.table.attended:
        way = yield from roll("Which way it rolls", vehicle.player, Throw("direction", _SLOPE))
    text = f"Up to {reach(vehicle, far)} {way}, {pivots(vehicle)}, stopping at any vehicle or terrain"
    return [moves.move(vehicle, drive_of(vehicle, coasting=True), given, text, False)]


@Action[Vehicle](
    "Break for Air",
    Cost.DOUBLE,
    MOBILE,
    '3D6" with any pivots, away from the enemy',
    "B",
    forced=True,
    diagram=lambda v: diagram(v, '3D6"', pivot=FREELY),
)
def break_for_air(vehicle: Vehicle, given: Given) -> Play:
    far = yield from checks.distance(vehicle, f"{vehicle.name} breaks for air", 3)
    text = f"Up to {reach(vehicle, far)} with any pivots. {checks.WHERE_TO_RUN}"
    return [moves.move(vehicle, drive_of(vehicle), given, text, not vehicle.acting)]


@Action[Vehicle](
    "Burn Out",
    Cost.DOUBLE,
    STALLED,
    "D3 Smoke markers, each −1 on this round's Restart test",
    "B",
    forced=True,
)
def burn_out(vehicle: Vehicle, given: Given) -> Play:
    markers = yield from checks.d3(vehicle, f"{vehicle.name} burns out: Smoke markers", "smoke")
    vehicle.burn_out += markers
    shooting.place_smoke(vehicle, markers, f'within 1" of {vehicle.name}')
    return []
