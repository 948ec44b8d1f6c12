"""Loss of Control."""

from ashroad.engine.dice import Row, Shown
from ashroad.engine.rolls import Roll, Throw, roll
from ashroad.engine.steps import LastRoll, Next, Play, step

from .. import checks
from ..dice import CONTROL, Control
from ..rules import ability
from ..state import Drive, Model, Status, Vehicle
from . import damage, impacts, riders, wrecks

ability("Expert Driver", "+1 on Loss of Control tests.", control=1)
EMERGENCY_BRAKE = ability("Emergency brake", "It travels half as far after losing control.")
TURTLE_BACK = ability("Turtle back", "A Roll costs 2 Hull Points instead of wrecking it.")
_SIDES = Row(((3, "left"), (6, "right")))
_CONTROL_DIE = Throw("control", Shown[Control](), 1, CONTROL)
_REFERENCE = (
    ("Swerve", "Pivots 45°, then half a move"),
    ("Jack-knife", "Pivots 90°, then half a move"),
    ("Roll", 'Tumbles D3 × 2" and is Wrecked'),
)


def control_roll(vehicle: Vehicle, extra: checks.Modifiers) -> Roll:
    return checks.handling(vehicle, "Loss of Control test", extra, "control")


@step
def control_test(vehicle: Vehicle, extra: checks.Modifiers, by: Model | None) -> Next | LastRoll:
    if not vehicle.in_play:
        return []
    test = control_roll(vehicle, extra)
    return checks.last_test(vehicle, test, lambda passed: [] if passed else [lose_control(vehicle, by)])


@step
def lose_control(vehicle: Vehicle, by: Model | None) -> LastRoll:
    def then(result: Control) -> Next:
        attended = vehicle.table.attended
        if result != Control.ROLL:
            return [_swerve(vehicle, result, by)] if attended else riders.hang_on(vehicle)
        if attended or TURTLE_BACK in vehicle.rules:
            return [_tumble(vehicle, by), _overturn(vehicle, by)]
        return [wrecks.wreck(vehicle, by, 1, False)]

    title = f"{vehicle.name} loses control"
    return LastRoll(Roll(title, vehicle.player, (_CONTROL_DIE,), reference=_REFERENCE), then)


@step
def _swerve(vehicle: Vehicle, result: Control, by: Model | None) -> Play:
    if not vehicle.table.attended:
        return riders.hang_on(vehicle)
    side = yield from roll("Which way", vehicle.player, Throw("direction", _SIDES))
    text = f"{vehicle.name} pivots {45 if result == Control.SWERVE else 90}° {side}"
    if vehicle.status == Status.STALLED:
        vehicle.say(text)
        return riders.hang_on(vehicle)
    text += f", then travels {_braked(vehicle, vehicle.m / 2)} ahead"
    vehicle.say(text)
    return [
        impacts.travel(vehicle, Drive(vehicle.id, vehicle.m), None, f"{text}.", by),
        *riders.hang_on(vehicle),
    ]


def _braked(vehicle: Vehicle, far: float) -> str:
    if EMERGENCY_BRAKE in vehicle.rules:
        return f"{checks.inches(far / 2)} ({EMERGENCY_BRAKE.name})"
    return checks.inches(far)


@step
def _tumble(vehicle: Vehicle, by: Model | None) -> Play:
    if not vehicle.table.attended or vehicle.status != Status.MOBILE:
        return []
    far = yield from checks.distance(vehicle, f"{vehicle.name} rolls over", halved=True, who=vehicle.opponent)
    text = f"{vehicle.name} tumbles {_braked(vehicle, 2 * far)} along a Scatter die, keeping its facing"
    vehicle.say(text)
    return [impacts.travel(vehicle, Drive(vehicle.id, vehicle.m, rolling=True), None, f"{text}.", by)]


@step
def _overturn(vehicle: Vehicle, by: Model | None) -> Next:
    if TURTLE_BACK in vehicle.rules:
        vehicle.say(f"{TURTLE_BACK.name} rights it: {damage.lose_hp(vehicle, 2)}")
        return [wrecks.if_hull_is_gone(vehicle, by, False)]
    # One that had already lost its last Hull Point is wrecked twice over.
    return [wrecks.wreck(vehicle, by, 1 if vehicle.hp else 2, False)]
