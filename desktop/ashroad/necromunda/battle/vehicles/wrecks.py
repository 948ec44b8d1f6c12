"""What follows when a vehicle is Wrecked."""

from ashroad.engine.steps import Next, Play, step

from .. import casualties, hooks
from ..state import Model, Status, Vehicle
from . import riders

# None of these can matter to a wreck, and clearing them lets odds treat all wrecks alike.
_CLEARED = (
    Vehicle.concussed,
    Vehicle.blaze,
    Vehicle.engine_capped,
    Vehicle.drive_damage,
    Vehicle.turned_over,
    Vehicle.burn_out,
    Vehicle.hp,
)


@step
def if_hull_is_gone(vehicle: Vehicle, by: Model | None, engine_hit: bool) -> Next:
    return [] if vehicle.hp else [wreck(vehicle, by, 1, engine_hit)]


def abandon(vehicle: Vehicle) -> None:
    vehicle.status = Status.WRECKED
    vehicle.lose_ready()
    for field in _CLEARED:
        field.reset(vehicle)


@step
def wreck(vehicle: Vehicle, by: Model | None, causes: int, engine_hit: bool) -> Next:
    if not vehicle.in_play:
        return []
    moving = vehicle.status == Status.MOBILE
    abandon(vehicle)
    vehicle.say(f"{vehicle.name} is Wrecked")
    agenda = [
        *riders.throw_clear(vehicle, moving, by),
        *hooks.steps(hooks.when_wrecked, vehicle.rules, vehicle),
    ]
    if vehicle.table.attended:
        casualties.fell(vehicle, by)
        agenda += [
            casualties.lasting_injury(vehicle, by),
            *[lasting_damage(vehicle, by, engine_hit)] * causes,
        ]
        agenda += casualties.reward(
            casualties.enemy_of(vehicle, by), 2, f"Wrecked {vehicle.name}", vehicle.id
        )
    return agenda


@step
def lasting_damage(vehicle: Vehicle, by: Model | None, engine_hit: bool) -> Play:
    yield from casualties.lasting_damage(vehicle, by, engine_hit)
    return []
