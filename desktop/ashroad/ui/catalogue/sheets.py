"""Each kind of catalogue entry, put into words and rows for the screen."""

from collections.abc import Iterable
from typing import NamedTuple

from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import (
    Chassis,
    Entry,
    FighterType,
    GangType,
    Listing,
    Skill,
    Wargear,
    WeaponType,
    rarity_text,
)
from ashroad.necromunda.catalogue.terms import Category, Change, Mounting, WeaponKind
from ashroad.necromunda.profile import STATS, Kind, WeaponProfile, signed, stat_head, stat_text
from ashroad.ui.gangs.words import joined
from ashroad.ui.widgets.lines import Line
from ashroad.ui.widgets.stats import Stat
from ashroad.ui.widgets.weapons import WeaponRow

# Kind: (its tab, one of it).
KIND_NAMES = {
    "fighters": ("Fighters", "fighter type"),
    "chassis": ("Chassis", "chassis"),
    "weapons": ("Weapons", "weapon"),
    "wargear": ("Wargear", "wargear"),
    "skills": ("Skills", "skill"),
    "gang_types": ("Gang types", "gang type"),
}
_WEAPON_GROUPS = {
    WeaponKind.PISTOL: "Pistols",
    WeaponKind.GRENADE: "Grenades",
    WeaponKind.BOOBY_TRAP: "Booby traps",
}
CHASSIS_STATS = STATS[Kind.VEHICLE][:7]
CREW_STATS = STATS[Kind.VEHICLE][7:]


class Brief(NamedTuple):
    """An entry as a list shows it. `words` are what a search finds it by, besides its name."""

    group: str
    subtitle: str
    price: str = ""
    words: str = ""


def brief(entry: Entry) -> Brief:
    match entry:
        case FighterType():
            words = " ".join((*entry.rules, *entry.skills))
            return Brief(entry.gang or "Any gang", entry.category, str(entry.cost), words)
        case Chassis():
            return Brief("Chassis", joined(entry.gang, ", ".join(entry.locomotion)), str(entry.cost))
        case WeaponType():
            lines = (*entry.profiles, *(ammo.profile for ammo in entry.ammo))
            words = " ".join(word for line in lines for word in (line.name, *line.traits))
            subtitle = joined(rarity_text(entry.rarity), "" if entry.profiles else "no profile")
            return Brief(
                _WEAPON_GROUPS.get(entry.category, f"{entry.category} weapons"),
                subtitle,
                str(entry.cost),
                words,
            )
        case Wargear():
            price = f"+{entry.percent}%" if entry.percent else str(entry.cost)
            return Brief(entry.category, rarity_text(entry.rarity), price, entry.effect)
        case Skill():
            number = f"{entry.number} on a D6" if entry.number else "Never rolled"
            return Brief(f"{entry.skill_set} skills", number, "", entry.effect)
    return Brief("Gang types", "Outlaw" if isinstance(entry, GangType) and entry.outlaw else "")


def stats(entry: Entry) -> list[Stat]:
    if not isinstance(entry, FighterType | Chassis):
        return []
    heads: tuple[str, ...] = CHASSIS_STATS
    if isinstance(entry, FighterType):
        heads = CREW_STATS if entry.category == Category.CREW else STATS[Kind.FIGHTER]
    return [Stat(stat_head(stat), stat_text(stat, getattr(entry.stats, stat))) for stat in heads]


def _row(name: str, line: WeaponProfile) -> WeaponRow:
    return WeaponRow(name, line.cells()[:-1], tuple((trait, "") for trait in line.traits))


def weapon_rows(entry: Entry, book: Catalogue) -> list[WeaponRow]:
    """A weapon's own profiles, or those of the weapons that a model comes with."""
    if isinstance(entry, WeaponType):
        rows = [_row(line.name or entry.name, line) for line in entry.profiles]
        return rows + [_row(f"{a.profile.name} (+{a.cost})", a.profile) for a in entry.ammo]
    names = dict.fromkeys(entry.equipment) if isinstance(entry, FighterType | Chassis) else {}
    weapons = filter(None, (book.get(WeaponType, name) for name in names))
    return [_row(joined(weapon.name, line.name), line) for weapon in weapons for line in weapon.profiles]


def change_text(change: Change) -> str:
    if change.to:
        return f"{stat_head(change.stat)} becomes {stat_text(change.stat, change.to)}"
    return f"{stat_head(change.stat)} {abs(change.by)} {'better' if change.by > 0 else 'worse'}"


def mounting_text(mounting: Mounting) -> str:
    return ", ".join(mounting.traits) if mounting.fixed else "Operator and arcs of the owner's choice"


def facts(entry: Entry) -> list[Line]:
    """What else there is to know. A fact with nothing to say is left out."""
    said: dict[str, str | Iterable[str]] = {}
    match entry:
        case FighterType():
            said = {
                "Primary skill sets": entry.primary,
                "Secondary skill sets": entry.secondary,
                "Skills chosen on hire": str(entry.free_skills or ""),
                "Starts with the skills": entry.skills,
                "Comes with": entry.equipment,
                "May use only": entry.weapon_types,
                "Special rules": entry.rules,
                "Limit": str(entry.limit or ""),
                "Other prices": [f"{gang} {cost}" for gang, cost in entry.gang_costs.items()],
            }
        case Chassis():
            said = {
                "Crew": entry.crew,
                "Upgrade slots": (
                    f"Body {entry.body_slots}",
                    f"Drive {entry.drive_slots}",
                    f"Engine {entry.engine_slots}",
                ),
                **{f"Hardpoint {n}": mounting_text(each) for n, each in enumerate(entry.hardpoints, 1)},
                "Comes with": entry.equipment,
                "Special rules": entry.rules,
                "Upgrades": "From its own list only" if entry.own_list_only else "",
            }
        case WeaponType():
            said = {
                "Profile": ""
                if entry.profiles
                else "None is known, so it is sold by name. Edit it to give it one.",
                "Weapon slots": str(entry.slots),
                "Ammunition": [f"{a.profile.name}: {rarity_text(a.rarity)}" for a in entry.ammo],
                "Only for": entry.restricted_to,
            }
        case Wargear():
            said = {
                "Effect": entry.effect,
                "Save": f"{entry.save}+" if entry.save else "",
                "Choose one change" if entry.choose_one else "Changes": map(change_text, entry.changes),
                "Slots": str(entry.slots or ""),
                "Can be taken again": "Yes" if entry.repeatable else "",
                "Fits": entry.fits,
                "Needs": entry.needs,
                "Gives the traits": entry.traits,
                **{f"Hardpoint {n}": mounting_text(each) for n, each in enumerate(entry.hardpoints, 1)},
                "Locomotion": entry.locomotion,
                "Only for": entry.restricted_to,
            }
        case Skill():
            said = {"Effect": entry.effect}
        case GangType():
            said = {
                "Vehicles": "Allowed" if entry.vehicles else "None",
                "Rarity at founding": [
                    f"{rank} up to {most}" for rank, most in entry.founding_rarity.items()
                ],
            }
    texts = {name: each if isinstance(each, str) else ", ".join(each) for name, each in said.items()}
    return [Line(name, detail=text) for name, text in (texts | {"Notes": entry.notes}).items() if text]


def listing_line(listing: Listing) -> Line:
    marks = ("Specialists" * listing.specialist, "replaces a weapon" * listing.replaces_default)
    cost = signed(listing.cost) if listing.option or listing.cost < 0 else str(listing.cost)
    return Line(
        listing.option or listing.item, cost, joined(f"for {listing.item}" * bool(listing.option), *marks)
    )


def related(entry: Entry, book: Catalogue) -> tuple[str, list[Line]]:
    """The heading and lines of the side column."""
    if isinstance(entry, Skill):
        skills = book.skill_sets().get(entry.skill_set, [])
        return entry.skill_set, [
            Line(each.name, str(each.number or ""), strong=each == entry) for each in skills
        ]
    if isinstance(entry, GangType):
        own = [each for each in book.all(FighterType) if each.gang.casefold() == entry.key]
        lines = [Line(each.name, str(each.cost), each.category) for each in own]
        return "Fighters and vehicle list", lines + [listing_line(each) for each in entry.listings]
    if isinstance(entry, FighterType | Chassis):
        return "Equipment list", [listing_line(each) for each in entry.listings]
    return "On the lists of", [
        Line(holder.name, str(listing.cost), "" if isinstance(holder, GangType) else holder.gang)
        for holder in book
        if isinstance(holder, FighterType | Chassis | GangType)
        for listing in holder.listings
        if (listing.option or listing.item).casefold() == entry.key
    ]
