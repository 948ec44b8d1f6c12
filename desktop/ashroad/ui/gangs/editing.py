"""Correcting a model, a vehicle, an item or a modifier."""

from dataclasses import asdict, replace
from typing import TypeVar

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import Category, GearKind
from ashroad.necromunda.gang.model import Item, Model, Modifier, Price, Vehicle
from ashroad.necromunda.gang.stats import CREW_STATS, VEHICLE_STATS
from ashroad.necromunda.profile import STATS, Kind
from ashroad.services.catalogue import catalogue
from ashroad.services.names import checked_name
from ashroad.services.packs import build_entry
from ashroad.services.roster import items, models
from ashroad.ui.catalogue.inputs import Field, Json, choice, flag, number, prose, stat_line, text
from ashroad.ui.catalogue.parts import edit
from ashroad.ui.gangs.founding import MOST_CREDITS
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.gangs.typed import fields

H = TypeVar("H", Model, Vehicle)

_CREDITS = number(-MOST_CREDITS, MOST_CREDITS)
_NAME, _VALUE = Field("name", "Name", text()), Field("value", "Rated at", _CREDITS)
_BASE = "Base characteristics (7 is 7+)"
_NAMED = {"xp": "XP", "price": "rated value", "stats": "characteristics", "category": "rank"}


def _save(screen: GangsScreen, old: H, new: H) -> None:
    changed = [key for key in type(old).__slots__ if key != "name" and getattr(old, key) != getattr(new, key)]
    what = ", ".join(_NAMED.get(key, key.replace("_", " ")) for key in changed)
    renamed = f"{old.name} is now called {new.name}" if old.name != new.name else ""
    history = "; ".join(filter(None, (renamed, f"{new.name}: changed {what}" * bool(what))))
    models.update(screen.store, screen.gang.id, new, f"{'Edit' if what else 'Rename'} {old.name}", history)


def edit_model(screen: GangsScreen, model: Model) -> None:
    book, crew = catalogue(screen.store), model.kind == Kind.VEHICLE
    kept = ("primary", "secondary", "rules")
    asked = [
        _NAME,
        Field("type", "Type", text("", [entry.name for entry in book.hires(screen.gang.type)])),
        *([] if crew else fields(FighterType, book, "category")),
        Field("xp", "Unspent XP", number(0, 9999)),
        _VALUE._replace(label="Hire rated at"),
        *fields(FighterType, book, " ".join(kept)),
        *([Field("specialist", "Specialist", flag)] if not crew else []),
        Field("stats", _BASE, stat_line(CREW_STATS if crew else (*STATS[Kind.FIGHTER], "sv"))),
        Field("remarks", "Notes", prose),
    ]
    values = {key: getattr(model, key) for key in ("name", "type", "category", "xp", "specialist", *kept)}

    def save(data: Json) -> None:
        typed = build_entry(
            FighterType, {"name": "-"} | {key: data[key] for key in (*kept, "category", "stats")}
        )
        new = replace(
            model,
            name=checked_name(data["name"], "model"),
            type=data["type"].strip(),
            xp=data["xp"],
            specialist=data["specialist"] and typed.category == Category.GANGER,
            price=replace(model.price, value=data["value"]),
            notes=data["remarks"],
            **{key: getattr(typed, key) for key in (*kept, "category", "stats")},
        )
        if (new.type, new.category) != (model.type, model.category):
            entry = book.fighter(new.type, screen.gang.type)
            known = entry if entry and entry.category == new.category else typed
            new = replace(new, weapon_types=known.weapon_types, limit=known.limit)
        _save(screen, model, new)

    start = values | {"value": model.price.value, "stats": asdict(model.stats), "remarks": model.notes}
    edit(screen, f"Edit {model.name}", asked, start, save)


def edit_vehicle(screen: GangsScreen, vehicle: Vehicle) -> None:
    kept = ("body_slots", "drive_slots", "engine_slots", "rules")
    options = dict.fromkeys((*vehicle.locomotions, vehicle.locomotion))
    asked = [
        _NAME,
        Field("locomotion", "Locomotion", choice({each: each for each in options})),
        _VALUE._replace(label="Chassis rated at"),
        *fields(Chassis, catalogue(screen.store), " ".join(kept)),
        Field("stats", _BASE, stat_line(VEHICLE_STATS)),
    ]
    values = {key: getattr(vehicle, key) for key in ("name", "locomotion", *kept)}

    def save(data: Json) -> None:
        typed = build_entry(Chassis, {"name": "-"} | {key: data[key] for key in (*kept, "stats")})
        new = replace(
            vehicle,
            name=checked_name(data["name"], "vehicle"),
            locomotion=data["locomotion"],
            price=replace(vehicle.price, value=data["value"]),
            **{key: getattr(typed, key) for key in (*kept, "stats")},
        )
        _save(screen, vehicle, new)

    edit(
        screen,
        f"Edit {vehicle.name}",
        asked,
        values | {"value": vehicle.price.value, "stats": asdict(vehicle.stats)},
        save,
    )


def edit_item(screen: GangsScreen, item: Item) -> None:
    """Also how a weapon that is known by name alone gets its profile."""
    fires = item.is_weapon or item.kind == GearKind.AMMO
    kind, keys = (WeaponType, "slots profiles") if fires else (Wargear, "slots effect changes")
    asked = [
        _NAME,
        Field("paid", "Price paid", _CREDITS),
        _VALUE,
        *fields(kind, catalogue(screen.store), keys),
    ]
    whole = asdict(item)
    values = {key: whole[key] for key in ("name", *keys.split())} | whole["price"]

    def save(data: Json) -> None:
        typed = build_entry(kind, {"name": "-"} | {key: data[key] for key in keys.split()})
        price = Price(item.price.listed, data["paid"], data["value"], item.price.allowance)
        new = replace(
            item, name=data["name"], price=price, **{key: getattr(typed, key) for key in keys.split()}
        )
        items.edit(screen.store, screen.gang.id, new)

    edit(screen, f"Edit {item.name}", asked, values, save, "A change in the price paid is settled in credits")


def edit_modifier(screen: GangsScreen, holder: Model | Vehicle, old: Modifier | None = None) -> None:
    """A named change to characteristics or cost. It moves no credits."""
    crew = isinstance(holder, Model) and holder.kind == Kind.VEHICLE
    stats = VEHICLE_STATS if isinstance(holder, Vehicle) else CREW_STATS if crew else STATS[Kind.FIGHTER]
    asked = [
        Field("name", "Name", text("Gene-smithing, a gift")),
        Field("cost", "Adds to the cost", _CREDITS),
        *fields(Wargear, catalogue(screen.store), "changes"),
    ]

    def save(data: Json) -> None:
        changes = build_entry(Wargear, {"name": "-", "changes": data["changes"]}).changes
        if stray := [change.stat for change in changes if change.stat not in stats]:
            raise Refused(f"{holder.name} has no characteristic called {stray[0].upper()}.")
        new = Modifier(name=checked_name(data["name"], "modifier"), changes=changes, cost=data["cost"])
        modifiers = tuple(new if each is old else each for each in holder.modifiers) + (() if old else (new,))
        what = f"{new.name} {'on' if old else 'to'} {holder.name}"
        name, history = (f"Change {what}", f"Changed {what}") if old else (f"Add {what}", f"Added {what}")
        models.update(screen.store, screen.gang.id, replace(holder, modifiers=modifiers), name, history)

    edit(screen, f"Modifier for {holder.name}", asked, asdict(old) if old else {}, save, "No credits move")
