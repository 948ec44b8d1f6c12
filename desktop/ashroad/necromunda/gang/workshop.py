"""Work on a vehicle: its hardpoints' arcs, its damage, and what repairs and scrap are worth."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.terms import UPGRADES, Arc, GearKind, Mounting
from ashroad.necromunda.gang.costs import up5, vehicle_base
from ashroad.necromunda.gang.members import park
from ashroad.necromunda.gang.model import Gang, Harm, Price, Vehicle
from ashroad.necromunda.gang.purse import pay, pay_back

ARC_PRICE = 15


def slots(vehicle: Vehicle, kind: GearKind) -> tuple[int, int]:
    """Used and available, for one kind of upgrade. Those built in use none."""
    available = dict(
        zip(UPGRADES, (vehicle.body_slots, vehicle.drive_slots, vehicle.engine_slots), strict=True)
    )
    used = sum(item.slots for item in vehicle.items if item.kind == kind and not item.included)
    return used, available[kind]


def arcs_price(mounting: Mounting) -> int:
    return ARC_PRICE * max(0, len(set(mounting.arcs)) - 1)


def mount(gang: Gang, vehicle_id: str, hardpoint_id: str, mounting: Mounting) -> Gang:
    """Sets a hardpoint's operator and arcs, and settles the difference in extra arcs."""
    vehicle = gang.vehicle(vehicle_id)
    old = next((point for point in vehicle.hardpoints if point.id == hardpoint_id), None)
    if not old:
        raise Refused(f"That hardpoint is no longer on {vehicle.name}.")
    if old.mounting.fixed:
        raise Refused(f"This hardpoint's operator and arcs are fixed on a {vehicle.type}.")
    if not mounting.arcs:
        raise Refused("Choose at least one arc.")
    mounting = Mounting(mounting.operator, tuple(arc for arc in Arc if arc in mounting.arcs))
    price = old.price
    if arcs_price(mounting) != price.listed:
        gang, price = pay(pay_back(gang, (price,)), Price.of(arcs_price(mounting)), motorised=True)
    new = replace(old, mounting=mounting, price=price)
    return gang.updated(
        replace(vehicle, hardpoints=tuple(new if p is old else p for p in vehicle.hardpoints))
    )


def damage(gang: Gang, vehicle_id: str, harm: Harm) -> Gang:
    """Records a Lasting Damage result, once however often it is confirmed."""
    vehicle = gang.vehicle(vehicle_id)
    if any(known.id == harm.id for known in vehicle.damage):
        return gang
    return gang.updated(replace(vehicle, damage=(*vehicle.damage, harm)))


def repair_price(vehicle: Vehicle, roll: int) -> int:
    price = up5(vehicle_base(vehicle), 10 if roll == 6 else 25)
    return 2 * price if "Jury-rigged" in vehicle.rules else price


def repair(gang: Gang, vehicle_id: str, roll: int) -> Gang:
    """Pays the quote for this D6. On 1 to 3 the vehicle is left with one Persistent Rattle."""
    vehicle = gang.vehicle(vehicle_id)
    if not vehicle.damage:
        raise Refused(f"{vehicle.name} has no Lasting Damage to repair.")
    left = (Harm(name=lasting.PERSISTENT_RATTLE.name),) if roll <= 3 else ()
    gang = replace(gang, credits=gang.credits - repair_price(vehicle, roll))
    return gang.updated(replace(vehicle, damage=left))


def scrap_value(vehicle: Vehicle) -> int:
    return up5(vehicle_base(vehicle), 25)


def scrap(gang: Gang, vehicle_id: str) -> Gang:
    """Upgrades and trailers are lost. Weapons, wargear and cargo go to the Stash."""
    vehicle = gang.vehicle(vehicle_id)
    if not vehicle.damage:
        raise Refused(f"{vehicle.name} has no Lasting Damage, so it can be sold but not scrapped.")
    if gang.find_model(vehicle_id):
        gang = park(gang, vehicle_id)
    saved = (item for item in vehicle.items if item.kind not in (*UPGRADES, GearKind.TRAILER))
    return replace(
        gang,
        garage=tuple(each for each in gang.garage if each.id != vehicle_id),
        stash=(*gang.stash, *(replace(item, hardpoint="") for item in saved)),
        credits=gang.credits + scrap_value(vehicle),
    )
