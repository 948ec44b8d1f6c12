"""Restarting a Stalled engine, and the End phase rolls for a hurt driver."""

from dataclasses import dataclass

from ashroad.engine.dice import Face, Passes, Reading, Row
from ashroad.engine.rolls import Roll, Throw, roll, throw_all
from ashroad.engine.steps import Next, Play, step

from .. import checks
from ..dice import Location, Severity
from ..rules import ability
from ..state import Status, Vehicle
from . import control, damage

ability("Easy turnover", "+1 on Jump Start and Restart tests.", restart=1)
RUNNING_REPAIRS = ability(
    "Running Repairs", "A 6 on either die of a restart passes it and mends 1 Hull Point."
)
_BLACKS_OUT, _NO_CHANGE, _HEALS = "Blacks out", "No change", "Recovers a Flesh Wound"
_DRIVER = Row(((1, _BLACKS_OUT), (3, _NO_CHANGE), (6, _HEALS)))
_MENDED = 2


@dataclass(frozen=True)
class _Repairing(Reading[int]):
    test: Passes
    joiner = "+"

    def read(self, faces: tuple[Face, ...], modifier: int) -> int:
        return _MENDED if 6 in faces else int(self.test.read(faces, modifier))

    def text(self, value: int) -> str:
        return ("Failed", "Passed", "Passed with a 6")[value]

    def need(self, modifier: int) -> str:
        return self.test.need(modifier)


def restart_roll(vehicle: Vehicle, title: str, extra: checks.Modifiers = ()) -> Roll:
    bonus = checks.named(("More than 1 HP", vehicle.hp != 1), ("Turn-over", vehicle.turned_over))
    test = checks.handling(vehicle, title, bonus + extra, "restart")
    if RUNNING_REPAIRS in vehicle.rules:
        return test._replace(throws=(Throw("handling", _Repairing(Passes(vehicle.stats.hnd)), 2),))
    return test


@step
def try_to_start(vehicle: Vehicle, title: str, extra: checks.Modifiers) -> Play:
    test = restart_roll(vehicle, title, extra)
    vehicle.turned_over = False
    (result,) = yield from throw_all(test)
    if result:
        vehicle.status = Status.MOBILE
    vehicle.say(f"{vehicle.name} is {'Mobile' if result else 'still Stalled'}")
    if result == _MENDED and vehicle.hp < vehicle.stats.hp:
        vehicle.hp += 1
        vehicle.say(f"{RUNNING_REPAIRS.name}: HP now {vehicle.hp}")
    return []


@step
def restart_test(vehicle: Vehicle) -> Next:
    if vehicle.status != Status.STALLED:
        return []
    return [try_to_start(vehicle, "Restart test", checks.named(("Burn Out", -vehicle.burn_out)))]


@step
def driver_roll(vehicle: Vehicle) -> Play:
    if not vehicle.in_play:
        return []
    if vehicle.blacked_out:
        title = f"Blacked-out driver of {vehicle.name}"
        if (yield from checks.d6(vehicle, "driver", title, 4, ("Still out", "Wakes, with a Flesh Wound"))):
            vehicle.blacked_out = False
            vehicle.driver_wounds += 1
    elif vehicle.driver_wounds:
        result = yield from roll(
            f"Wounded driver of {vehicle.name}", vehicle.player, Throw("driver", _DRIVER)
        )
        if result == _BLACKS_OUT:
            # It is no hit, so a crash cage does not help.
            return [
                control.lose_control(vehicle, None),
                damage.mark(vehicle, Location.CREW, Severity.CATASTROPHIC),
            ]
        vehicle.driver_wounds -= result == _HEALS
    return []
