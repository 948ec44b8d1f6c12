"""Putting items on models and vehicles, and taking them off."""

from collections.abc import Iterable
from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.terms import VEHICLE_GEAR, Category
from ashroad.necromunda.gang.costs import item_value, vehicle_cost
from ashroad.necromunda.gang.model import STASH, Gang, Hardpoint, Item, Model, Vehicle
from ashroad.necromunda.gang.purse import is_ride, pay, pay_back, prices_of


def _with_items(gang: Gang, place: str, items: Iterable[Item]) -> Gang:
    if place == STASH:
        return replace(gang, stash=tuple(items))
    return gang.updated(replace(gang.holder(place), items=tuple(items)))


def free_hardpoints(vehicle: Vehicle) -> list[Hardpoint]:
    taken = {item.hardpoint for item in vehicle.items}
    return [point for point in vehicle.hardpoints if point.id not in taken]


def fitted(vehicle: Vehicle, item: Item, hardpoint: str = "") -> Vehicle:
    """A weapon takes the hardpoint named if that is free, or else the first free one, or else none."""
    free = [point.id for point in free_hardpoints(vehicle)] if item.is_weapon else []
    item = replace(item, hardpoint=hardpoint if hardpoint in free else next(iter(free), ""))
    added = (Hardpoint(mounting=mounting, source=item.id) for mounting in item.hardpoints)
    return _reseated(replace(vehicle, items=(*vehicle.items, item), hardpoints=(*vehicle.hardpoints, *added)))


def _reseated(vehicle: Vehicle) -> Vehicle:
    """Weapons that have no hardpoint take any that are free."""
    free = (point.id for point in free_hardpoints(vehicle))
    known = {point.id for point in vehicle.hardpoints}
    items = (
        replace(item, hardpoint=next(free, "")) if item.is_weapon and item.hardpoint not in known else item
        for item in vehicle.items
    )
    return replace(vehicle, items=tuple(items))


def add_item(gang: Gang, place: str, item: Item, slot: str = "") -> Gang:
    """No credits move. `slot` is the id of a weapon there to attach it to, or of a hardpoint."""
    items = gang.items_at(place)
    if weapon := next((each for each in items if each.id == slot), None):
        return update_item(gang, replace(weapon, attachments=(*weapon.attachments, item)))
    holder = None if place == STASH else gang.holder(place)
    if isinstance(holder, Vehicle):
        return gang.updated(fitted(holder, item, slot))
    if holder and item.kind in VEHICLE_GEAR:
        raise Refused(f"{item.name} goes on a vehicle, not on {holder.name}.")
    return _with_items(gang, place, (*items, replace(item, hardpoint="")))


def update_item(gang: Gang, new: Item) -> Gang:
    place, _, weapon = gang.locate(new.id)
    if weapon:
        new = replace(weapon, attachments=tuple(new if p.id == new.id else p for p in weapon.attachments))
    return _with_items(gang, place, (new if old.id == new.id else old for old in gang.items_at(place)))


def remove_item(gang: Gang, item_id: str) -> Gang:
    """No credits move. Hardpoints that the item added go with it."""
    place, _, weapon = gang.locate(item_id)
    if weapon:
        kept = tuple(part for part in weapon.attachments if part.id != item_id)
        return update_item(gang, replace(weapon, attachments=kept))
    gang = _with_items(gang, place, (item for item in gang.items_at(place) if item.id != item_id))
    if place == STASH:
        return gang
    holder = gang.holder(place)
    if isinstance(holder, Vehicle):
        points = tuple(point for point in holder.hardpoints if point.source != item_id)
        return gang.updated(_reseated(replace(holder, hardpoints=points)))
    sets = (
        replace(each, left_out=tuple(id for id in each.left_out if id != item_id)) for each in holder.sets
    )
    return gang.updated(replace(holder, sets=tuple(sets)))


def buy(gang: Gang, place: str, item: Item, slot: str = "") -> Gang:
    """Pays the item's price, from the allowance first if it is for a vehicle, a crew or a mount."""
    holder = None if place == STASH else gang.holder(place)
    for_crew = isinstance(holder, Model) and holder.category == Category.CREW
    on_ride = any(each.id == slot and is_ride(each) for each in gang.items_at(place))
    motorised = isinstance(holder, Vehicle) or for_crew or on_ride or is_ride(item)
    gang, price = pay(gang, item.price, motorised=motorised)
    return add_item(gang, place, replace(item, price=price), slot)


def move(gang: Gang, item_id: str, place: str, slot: str = "") -> Gang:
    """A weapon that was on the hardpoint named goes to the Stash."""
    old_place, item, _ = gang.locate(item_id)
    if item.included and item.kind in VEHICLE_GEAR and old_place != STASH:
        raise Refused(f"{item.name} is built in, and cannot be moved.")
    gang = remove_item(gang, item_id)
    if occupant := next((each for each in gang.items_at(place) if slot and each.hardpoint == slot), None):
        gang = add_item(gang, place, replace(item, included=False), slot)
        return move(gang, occupant.id, STASH)
    return add_item(gang, place, replace(item, included=False), slot)


def refund(gang: Gang, item_id: str) -> Gang:
    """Takes back a mistake: everything that was paid for the item and its attachments."""
    place, item, _ = gang.locate(item_id)
    holder = None if place == STASH else gang.holder(place)
    points = holder.hardpoints if isinstance(holder, Vehicle) else ()
    arcs = (point.price for point in points if point.source == item_id)
    return pay_back(remove_item(gang, item_id), (*prices_of(item), *arcs))


def sale_value(gang: Gang, id: str) -> int:
    """What an item, or a vehicle in the Stash, is worth before the dice."""
    if vehicle := next((each for each in gang.garage if each.id == id), None):
        if vehicle.damage:
            raise Refused(f"{vehicle.name} is damaged. Repair it or scrap it.")
        return vehicle_cost(vehicle)
    return item_value(gang.locate(id)[1])


def sale_price(value: int, roll: int) -> int:
    return max(5, value - 10 * roll)


def sell(gang: Gang, id: str, proceeds: int) -> Gang:
    sale_value(gang, id)
    garage = tuple(vehicle for vehicle in gang.garage if vehicle.id != id)
    gang = remove_item(gang, id) if garage == gang.garage else replace(gang, garage=garage)
    return replace(gang, credits=gang.credits + proceeds)
