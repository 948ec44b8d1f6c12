"""Roster values from catalogue entries. Each is a copy, so the catalogue can change freely afterwards."""

from collections.abc import Iterable
from dataclasses import replace

from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Ammo, Chassis, FighterType, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import GearKind
from ashroad.necromunda.gang.model import Hardpoint, Item, Model, Price, Vehicle


def make_item(entry: WeaponType | Wargear | Ammo, price: Price | None = None) -> Item:
    price = price or Price.of(entry.cost)
    if isinstance(entry, Ammo):
        name = entry.profile.name
        return Item(name=name, kind=GearKind.AMMO, match=name, price=price, profiles=(entry.profile,))
    item = Item(name=entry.name, kind=entry.category, match=entry.name, price=price, slots=entry.slots)
    if isinstance(entry, WeaponType):
        return replace(item, profiles=entry.profiles)
    return replace(
        item,
        effect=". ".join(filter(None, (f"Save {entry.save}+" if entry.save else "", entry.effect))),
        changes=entry.changes,
        repeatable=entry.repeatable,
        fits=entry.fits,
        needs=entry.needs,
        traits=entry.traits,
        hardpoints=entry.hardpoints,
        locomotion=entry.locomotion,
    )


def refreshed(item: Item, entry: WeaponType | Wargear) -> Item:
    """The same purchase, with the profile that the catalogue has now."""
    ammo = {each.profile.name: (each.profile,) for each in getattr(entry, "ammo", ())}
    fresh = make_item(entry, item.price)
    return replace(
        fresh,
        id=item.id,
        name=item.name,
        included=item.included,
        irregular=item.irregular,
        hardpoint=item.hardpoint,
        changes=item.changes if getattr(entry, "choose_one", False) else fresh.changes,
        attachments=tuple(replace(p, profiles=ammo.get(p.name, p.profiles)) for p in item.attachments),
    )


def _included(catalogue: Catalogue, names: Iterable[str]) -> tuple[Item, ...]:
    entries = ((name, catalogue.item(name)) for name in names)
    items = (make_item(entry, Price()) if entry else Item(name=name) for name, entry in entries)
    return tuple(replace(item, included=True) for item in items)


def hire_price(entry: FighterType, gang_type: str) -> int:
    return entry.gang_costs.get(gang_type, entry.cost)


def retyped(model: Model, entry: FighterType) -> Model:
    """As after a promotion: the rank, lists, skill sets and rules of a type, but the same stats and cost."""
    return replace(
        model,
        type=entry.name,
        category=entry.category,
        primary=entry.primary,
        secondary=entry.secondary,
        rules=entry.rules,
        weapon_types=entry.weapon_types,
        limit=entry.limit,
    )


def make_model(catalogue: Catalogue, entry: FighterType, name: str, gang_type: str = "") -> Model:
    """A fighter or a crew at list price, with what it comes with."""
    model = Model(
        name=name.strip() or entry.name,
        stats=entry.stats,
        price=Price.of(hire_price(entry, gang_type)),
        items=_included(catalogue, entry.equipment),
        skills=entry.skills,
    )
    return retyped(model, entry)


def make_vehicle(catalogue: Catalogue, entry: Chassis, name: str, locomotion: str = "") -> Vehicle:
    return Vehicle(
        name=name.strip() or entry.name,
        type=entry.name,
        stats=entry.stats,
        price=Price.of(entry.cost),
        locomotion=locomotion if locomotion in entry.locomotion else entry.locomotion[0],
        locomotions=entry.locomotion if len(entry.locomotion) > 1 else (),
        body_slots=entry.body_slots,
        drive_slots=entry.drive_slots,
        engine_slots=entry.engine_slots,
        hardpoints=tuple(Hardpoint(mounting=mounting) for mounting in entry.hardpoints),
        items=_included(catalogue, entry.equipment),
        rules=entry.rules,
        crew_type=entry.crew,
    )
