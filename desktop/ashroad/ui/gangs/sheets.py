"""What the middle and the right of the screen show for each thing on the roster, as plain values.

A tile's id is "kind:id", and `tiles.choices` says what pressing it does.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Skill
from ashroad.necromunda.catalogue.terms import UPGRADES, Category
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.fit import weapon_slots
from ashroad.necromunda.gang.model import Gang, Harm, Item, Model, Vehicle
from ashroad.necromunda.gang.stats import StatLine, carried, locomotion, stat_lines, vehicle_lines
from ashroad.necromunda.gang.workshop import slots
from ashroad.necromunda.profile import stat_head
from ashroad.ui.gangs import words
from ashroad.ui.gangs.words import Badge, joined, number
from ashroad.ui.widgets.lines import Line
from ashroad.ui.widgets.stats import Stat
from ashroad.ui.widgets.tiles import Tile
from ashroad.ui.widgets.weapons import WeaponRow


class Group(NamedTuple):
    title: str
    tiles: tuple[Tile, ...]


class Sheet(NamedTuple):
    title: str
    subtitle: str = ""
    badges: tuple[Badge, ...] = ()
    problems: tuple[str, ...] = ()
    stats: tuple[Stat, ...] = ()
    weapons: tuple[WeaponRow, ...] = ()
    groups: tuple[Group, ...] = ()
    details: tuple[Line, ...] = ()
    cost_title: str = "Cost"
    costs: tuple[Line, ...] = ()
    ids: tuple[str, ...] = ()  # whose history it shows; none for the gang's


def item_tile(item: Item, dimmed: bool = False) -> Tile:
    text = ", ".join(part.name for part in item.attachments) or joined(item.kind, "included" * item.included)
    value = costs.item_value(item)
    return Tile(
        f"item:{item.id}",
        item.name,
        text,
        right=number(value) if value else "",
        dimmed=dimmed,
        tip=item.effect,
    )


def add_tile(id: str, title: str, text: str = "") -> Tile:
    return Tile(id, title, text, icon="plus", dimmed=True)


def _harm_tiles(harms: Iterable[Harm], table: Mapping[str, lasting.Lasting]) -> tuple[Tile, ...]:
    tiles = []
    for harm in harms:
        effect = table[harm.name].effect if harm.name in table else ""
        story = joined(harm.battle, f"by {harm.by}" * bool(harm.by))
        tiles.append(Tile(f"harm:{harm.id}", harm.name, "\n".join(filter(None, (effect, story)))))
    return tuple(tiles)


def _modifier_tiles(*holders: Model | Vehicle | None) -> tuple[Tile, ...]:
    return tuple(
        Tile(
            f"modifier:{each.id}",
            each.name,
            ", ".join(
                f"{stat_head(c.stat)} {f'becomes {c.to}' if c.to else number(c.by, '+')}"
                for c in each.changes
            ),
            right=number(each.cost, "+") if each.cost else "",
        )
        for holder in holders
        if holder
        for each in holder.modifiers
    )


def _workshop(vehicle: Vehicle) -> list[Group]:
    upgrades = []
    for kind in UPGRADES:
        used, available = slots(vehicle, kind)
        names = [item.name + " (built in)" * item.included for item in vehicle.items if item.kind == kind]
        text = "\n".join((*names, *(["+ Add"] if used < available else []))) or "No slots"
        upgrades.append(Tile(f"slots:{kind}", kind.split()[0], text, tag=f"{used} / {available}"))
    mounted = {item.hardpoint: item for item in vehicle.items if item.is_weapon}
    hardpoints = []
    for point in vehicle.hardpoints:
        id, where = f"hardpoint:{point.id}", joined(point.mounting.operator, point.mounting.arcs_text)
        if item := mounted.get(point.id):
            text = "\n".join((where, *(part.name for part in item.attachments)))
            hardpoints.append(item_tile(item)._replace(id=id, text=text))
        else:
            hardpoints.append(add_tile(id, "Empty hardpoint", where))
    hardpoints += (item_tile(item) for item in vehicle.items if item.is_weapon and not item.hardpoint)
    gear = (item_tile(item) for item in vehicle.items if not item.is_weapon and item.kind not in UPGRADES)
    repair = [Tile("key:R", "Repair", "Roll for a quote", key="R")] if vehicle.damage else []
    return [
        Group("Lasting Damage", (*_harm_tiles(vehicle.damage, lasting.DAMAGE), *repair)),
        Group("Upgrades", tuple(upgrades)),
        Group("Hardpoints", tuple(hardpoints)),
        Group("Wargear and cargo", (*gear, add_tile("wargear:", "Add wargear"))),
    ]


def _details(lines: Mapping[str, StatLine], said: Mapping[str, Iterable[str]]) -> tuple[Line, ...]:
    changed = (
        f"{stat_head(stat)}  " + words.stat_steps(stat, line).replace("\n", " → ").replace(":", "")
        for stat, line in lines.items()
        if line.steps
    )
    texts = {name: ", ".join(each) for name, each in said.items()} | {
        "Changed characteristics": "\n".join(changed)
    }
    return tuple(Line(name, detail=text) for name, text in texts.items() if text)


def _set_tiles(model: Model, set_id: str) -> tuple[Tile, ...]:
    shown = next((each for each in model.sets if each.id == set_id), model.sets[0]) if model.sets else None
    return tuple(
        Tile(
            f"set:{each.id}",
            each.name,
            ", ".join(item.name for item in carried(model, each.id)) or "Nothing",
            chosen=each is shown,
        )
        for each in model.sets
    )


def _skill_tiles(book: Catalogue, gang: Gang, model: Model) -> tuple[Tile, ...]:
    entries = ((name, book.get(Skill, name)) for name in fielding.skills(model))
    tiles = tuple(Tile(f"key:K:{name}", name, entry.effect if entry else "") for name, entry in entries)
    entry = book.fighter(model.type, gang.type)
    if entry and model.serving and len(tiles) < len(entry.skills) + entry.free_skills:
        return (*tiles, add_tile("key:K", "Choose a starting skill"))
    return tiles


def _record_tiles(model: Model) -> tuple[Tile, ...]:
    earned = ", ".join(each.name for each in model.advancements)
    tiles = [Tile("key:X", f"{model.xp} XP", earned, key="X")]
    if words.can_advance(model):
        tiles.append(Tile("key:A", "Advance", key="A", chosen=True))
    tiles.append(Tile("key:I", "Add an injury", key="I", dimmed=True))
    if model.vehicle:
        tiles.append(Tile("key:D", "Add damage", key="D", dimmed=True))
    return tuple(tiles) if model.serving else ()


def model_sheet(book: Catalogue, gang: Gang, model: Model, problems: list[str], set_id: str = "") -> Sheet:
    vehicle, profile, lines = model.vehicle, fielding.profile(model, set_id), stat_lines(model, set_id)
    taken = carried(model, set_id)
    gear = [item_tile(item, item not in taken) for item in model.items]
    gear += (
        Tile(f"show:{m.id}", m.name, m.category) for m in gang.models if m.owner == model.id and m.serving
    )
    rank = joined(model.type, "Specialist" if model.specialist else model.category, f"{model.xp} XP")
    kit = "weapon slots {} / {}".format(*weapon_slots(model, taken))
    injuries = Group("Lasting Injuries", _harm_tiles(model.injuries, lasting.INJURIES))
    if vehicle:
        subtitle = joined(f"{vehicle.type}, {profile.locomotion}", f"crew: {model.name}")
        crew = Tile("crew:", model.name, joined(model.type, f"{model.xp} XP"), icon="fighter")
        groups = [
            *_workshop(vehicle),
            Group("Crew", (crew, *gear, add_tile("kit:", "Equip the crew"))),
            injuries,
        ]
    else:
        owner = gang.find_model(model.owner) if model.owner else None
        subtitle = joined(rank, f"owner: {owner.name}" if owner else "")
        ride = (
            [add_tile("crew:", "Give a vehicle")] if model.category == Category.CREW and model.serving else []
        )
        groups = [
            injuries,
            Group(joined("Equipment", kit), (*gear, add_tile("kit:", "Add equipment"), *ride)),
        ]
    groups += (
        Group("Skills", _skill_tiles(book, gang, model)),
        Group("Record", _record_tiles(model)),
        Group("Equipment sets", _set_tiles(model, set_id)),
        Group("Modifiers", _modifier_tiles(vehicle, model)),
    )
    said = {
        "Held by": [model.captor],
        "Notes": [model.notes],
        "Advancements": [each.name for each in model.advancements if not model.serving],
        "Special rules": profile.rules,
        "Primary skill sets": model.primary,
        "Secondary skill sets": model.secondary,
    }
    return Sheet(
        model.title,
        subtitle,
        words.state_badges(model),
        tuple(problems),
        words.stats(lines),
        words.weapon_rows(profile.weapons),
        tuple(groups),
        _details(lines, said),
        costs=words.cost_lines(costs.cost_lines(model)),
        ids=(model.id, vehicle.id) if vehicle else (model.id,),
    )


def vehicle_sheet(vehicle: Vehicle, problems: list[str]) -> Sheet:
    """One that stands in the Stash."""
    lines = vehicle_lines(vehicle)
    crew = Group("Crew", (add_tile("crew:", "Give it a crew"),))
    return Sheet(
        vehicle.name,
        joined(f"{vehicle.type}, {locomotion(vehicle)}", "in the Stash"),
        (("In Repair", "bad"),) if fielding.in_repair(vehicle) else (),
        tuple(problems),
        words.stats(lines),
        words.weapon_rows(fielding.vehicle_weapons(vehicle)),
        (*_workshop(vehicle), crew, Group("Modifiers", _modifier_tiles(vehicle))),
        _details(lines, {"Special rules": vehicle.rules}),
        costs=words.cost_lines(costs.vehicle_cost_lines(vehicle)),
        ids=(vehicle.id,),
    )
