"""The limits on what one model or vehicle carries. Each broken limit is a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ashroad.necromunda.catalogue.terms import (
    ATTACHMENTS,
    ENFORCERS,
    HARDPOINT_WEAPONS,
    UPGRADES,
    Category,
    GearKind,
    WeaponKind,
)
from ashroad.necromunda.gang.fielding import TOOLS_OF_THE_TRADE, special_rules
from ashroad.necromunda.gang.model import Item, Model, Vehicle
from ashroad.necromunda.gang.purse import is_ride
from ashroad.necromunda.gang.stats import carried, locomotion
from ashroad.necromunda.gang.workshop import slots

_SIGHTS = ("Infra-sight", "Mono-sight", "Telescopic sight", "Psi-amplifier")
_WORN_WITH_ARMOUR = ("Ablative overlay", "Ceramite shield", "Scrap shield", "Armoured bodyglove")
_EXTRA_SLOTS = {"Suspensor harness": 1, "Ceramite shield": -1}
_MOVEMENT_GEAR = ("Grapnel launcher", "Drop rig", "Grav-chute", "Jump booster", "Grav-cutter")
_HEAVY_SPECIALISTS = ("Orlock", "Van Saar")


def _has_trait(item: Item, trait: str) -> bool:
    return any(each.startswith(trait) for line in item.profiles for each in line.traits)


def _one_of(names: Sequence[str]) -> str:
    return " or ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _rides(items: Sequence[Item]) -> bool:
    """Whether a mount takes up a hand."""
    return any(item.kind == GearKind.MOUNT and item.rule_name != "Ash waste grav-cutter" for item in items)


def weapon_slots(model: Model, items: Sequence[Item]) -> tuple[int, int]:
    """Used and available."""
    available = 2 if model.category == Category.CREW or _rides(items) else 3
    available += sum(_EXTRA_SLOTS.get(item.rule_name, 0) for item in items)
    return sum(item.slots for item in items if item.is_weapon), available


def accessory_fits(accessory_fits: Sequence[str], weapon: Item) -> bool:
    return not accessory_fits or any(
        name in (weapon.kind, weapon.rule_name) or _has_trait(weapon, name) for name in accessory_fits
    )


def gear_fits(fits: Sequence[str], vehicle: Vehicle) -> bool:
    return not fits or any(name in locomotion(vehicle) or name == vehicle.type for name in fits)


def _item_problems(items: Sequence[Item]) -> Iterator[str]:
    for item in items:
        if item.irregular:
            yield item.irregular
        if item.kind in ATTACHMENTS:
            yield f"{item.name} is not fitted to a weapon."
        if not item.attachments:
            continue
        for part in item.attachments:
            if part.irregular:
                yield part.irregular
            if part.kind == GearKind.ACCESSORY and _has_trait(item, "Esoteric"):
                yield f"{item.name} is Esoteric, so it takes no accessories."
            elif not accessory_fits(part.fits, item):
                yield f"{part.name} does not fit the {item.name}. It is for these: {_one_of(part.fits)}."
            elif part.rule_name == "Infra-sight" and any(
                _has_trait(item, t) for t in ("Rapid Fire", "Blast")
            ):
                yield f"{part.name} does not fit the {item.name}: it is not for Rapid Fire or Blast weapons."
        if sum(part.rule_name in _SIGHTS for part in item.attachments) > 1:
            yield f"{item.name} has more than one sight."


def _loadout_problems(model: Model, items: Sequence[Item]) -> Iterator[str]:
    used, available = weapon_slots(model, items)
    if used > available and model.category not in (Category.BRUTE, Category.BEAST):
        yield f"Weapons fill {used} slots, and it has {available}."
    suits = [i.name for i in items if i.kind == GearKind.ARMOUR and i.rule_name not in _WORN_WITH_ARMOUR]
    if len(suits) > 1:
        yield f"Only one suit of armour can be worn: {_one_of(suits)}."
    guns = sum(item.is_weapon and is_ride(item) for item in items)
    if guns != sum(item.rule_name == "Escher cutter" for item in items):
        yield "An Escher cutter takes exactly one of its twin-linked weapons, which fit nothing else."
    if not any(item.kind == GearKind.MOUNT for item in items):
        return
    if model.category == Category.CREW:
        yield "A crew cannot take a mount."
    if (
        len(movers := [i.name for i in items if i.kind == GearKind.MOUNT or i.rule_name in _MOVEMENT_GEAR])
        > 1
    ):
        yield f"A mount does not combine with other movement wargear: keep {_one_of(movers)}."
    for item in items if _rides(items) else ():
        if item.slots and _has_trait(item, "Unwieldy") and not _has_trait(item, "Lance"):
            yield f"{item.name} is Unwieldy, which a Mounted fighter cannot use."


def _barred_weapons(model: Model, gang_type: str) -> Iterator[str]:
    allowed = {*model.weapon_types, WeaponKind.GRENADE, WeaponKind.BOOBY_TRAP}
    if model.specialist:
        allowed |= {WeaponKind.SPECIAL, *([WeaponKind.HEAVY] if gang_type in _HEAVY_SPECIALISTS else [])}
    for item in model.items if model.weapon_types else ():
        if item.is_weapon and item.slots and item.kind not in allowed and not item.included:
            who = "Specialist" if model.specialist else model.type
            yield f"{item.name} is a {item.kind} weapon, which a {who} cannot take."


def model_problems(model: Model, gang_type: str) -> Iterator[str]:
    if model.irregular:
        yield model.irregular
    yield from _item_problems(model.items)
    if model.category == Category.BEAST and not all(item.included for item in model.items):
        yield "An Exotic Beast carries no extra gear."
    yield from _barred_weapons(model, gang_type)
    may_have_sets = model.sets and (TOOLS_OF_THE_TRADE in special_rules(model) or gang_type == ENFORCERS)
    if model.sets and not may_have_sets:
        yield "Equipment sets need Tools of the Trade."
    for each in model.sets if may_have_sets else ():
        yield from (f"{each.name}: {text}" for text in _loadout_problems(model, carried(model, each.id)))
    if not may_have_sets:
        yield from _loadout_problems(model, model.items)
    bionics = Counter(item.needs for item in model.items if item.kind == GearKind.BIONICS and item.needs)
    for injuries, count in bionics.items():
        if count > sum(harm.name in injuries for harm in model.injuries):
            yield f"Each bionic needs its own injury to offset: {_one_of(injuries)}."
    if model.vehicle:
        yield from vehicle_problems(model.vehicle)
        if model.vehicle.crew_type not in ("", model.type):
            yield f"A {model.vehicle.type} must be driven by this crew: {model.vehicle.crew_type}."
    elif model.category == Category.CREW:
        yield "A crew must have a vehicle."


def _room(vehicle: Vehicle, rule: str) -> int:
    """The number in a rule such as "Trailers (4)"."""
    numbers = (each.removeprefix(rule).strip(" ()") for each in vehicle.rules if each.startswith(rule))
    return sum(int(number) for number in numbers if number.isdecimal())


def vehicle_problems(vehicle: Vehicle) -> Iterator[str]:
    yield from _item_problems(vehicle.items)
    for kind in UPGRADES:
        used, available = slots(vehicle, kind)
        if used > available:
            yield f"{kind}s fill {used} slot{'s' * (used != 1)}, and it has {available}."
    names = Counter(item.rule_name for item in vehicle.items)
    for item in vehicle.items:
        if item.is_weapon:
            if not item.hardpoint:
                yield f"{item.name} has no hardpoint."
            elif item.kind not in HARDPOINT_WEAPONS:
                yield f"{item.name} is not a Basic, Special or Heavy weapon, so it does not fit a hardpoint."
        elif names[item.rule_name] > 1 and not item.repeatable:
            yield f"{item.name} can be fitted only once."
        elif not item.included and not gear_fits(item.fits, vehicle):
            yield f"{item.name} is only for these vehicles: {_one_of(item.fits)}."
        elif item.needs and not any(name in names for name in item.needs):
            yield f"{item.name} needs a {_one_of(item.needs)}."
    if "Custom" not in vehicle.rules and any(point.price.listed for point in vehicle.hardpoints):
        yield "Only a custom vehicle can add arcs to a hardpoint."
    kinds = Counter(item.kind for item in vehicle.items)
    if (trailers := kinds[GearKind.TRAILER]) > (room := _room(vehicle, "Trailers")):
        yield f"It can pull {room} trailers, and has {trailers}."
    if (loads := kinds[GearKind.CARGO]) > (room := _room(vehicle, "Cargo Load") + trailers):
        yield f"It has room for {room} cargo load{'s' * (room != 1)}, and carries {loads}."
