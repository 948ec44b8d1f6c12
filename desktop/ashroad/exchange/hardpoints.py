"""Fitting a file's items to a vehicle."""

from collections.abc import Sequence
from dataclasses import replace

from ashroad.exchange.stated import StatedModel
from ashroad.necromunda.gang.equipment import fitted
from ashroad.necromunda.gang.model import Hardpoint, Item, Vehicle


def refitted(vehicle: Vehicle, items: Sequence[Item]) -> Vehicle:
    """New items are fitted one by one, so that weapons find hardpoints."""
    had, has = {item.id for item in vehicle.items}, {item.id for item in items}
    points = tuple(point for point in vehicle.hardpoints if not point.source or point.source in has)
    vehicle = replace(vehicle, items=tuple(item for item in items if item.id in had), hardpoints=points)
    for item in items:
        vehicle = vehicle if item.id in had else fitted(vehicle, item)
    return vehicle


def mounted(vehicle: Vehicle, stated: StatedModel) -> Vehicle:
    """Weapons take the stated hardpoints in order. A chassis that is not known gets one for each weapon."""
    weapons = [item.id for item in vehicle.items if item.is_weapon]
    seat = {item.hardpoint: n for n, item in enumerate(vehicle.items) if item.hardpoint}
    points = sorted(vehicle.hardpoints, key=lambda point: seat.get(point.id, len(vehicle.items)))
    points += [Hardpoint() for _ in range(len(stated.hardpoints or weapons) - len(points))]
    for n, mounting in enumerate(stated.hardpoints or ()):
        points[n] = replace(points[n], mounting=replace(mounting, fixed=points[n].mounting.fixed))
    seats = dict(zip(weapons, (point.id for point in points), strict=False))
    items = tuple(replace(item, hardpoint=seats.get(item.id, "")) for item in vehicle.items)
    return replace(vehicle, hardpoints=tuple(points), items=items)
