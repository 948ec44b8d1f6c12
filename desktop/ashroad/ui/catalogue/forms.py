"""The fields that the editor offers for each kind of entry."""

from collections.abc import Iterable
from typing import get_args

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, GangType, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import Arc, Category, GearKind, Operator, StatName, WeaponKind
from ashroad.necromunda.profile import STATS, Kind, stat_head
from ashroad.services.packs import build_entry
from ashroad.ui.catalogue import sheets
from ashroad.ui.catalogue.inputs import (
    Field,
    Json,
    Maker,
    choice,
    flag,
    names,
    number,
    prose,
    stat_line,
    text,
    ticks,
)
from ashroad.ui.catalogue.parts import parts

_CREDITS = number(-100_000, 100_000)
_SIGNED = number(-99, 99)
_NAME = Field("name", "Name", text())
_COST = Field("cost", "Cost", _CREDITS)
_RARITY = Field("rarity", "Rarity", text("C, E, R9 or I10"))
_NOTES = Field("notes", "Notes", prose)
_ONLY_FOR = Field("restricted_to", "Only for", names())
_COMES_WITH = Field("equipment", "Comes with", names())
_RULES = Field("rules", "Special rules", names())


def _one_of(terms: Iterable[str]) -> Maker:
    return choice({str(term): str(term) for term in terms})


def _profile(part: Json) -> tuple[str, str]:
    fields = {key: value for key, value in part.items() if key not in ("cost", "rarity")}
    line = build_entry(WeaponType, {"name": "-", "profiles": [fields]}).profiles[0]
    reach, _, strength, ap, damage, _, _ = line.cells()
    return line.name or "Standard", f"{reach} · S {strength} · AP {ap} · D {damage}"


def _ammo(part: Json) -> tuple[str, str]:
    if not part["name"].strip():
        raise Refused("Ammunition needs a name.")
    return _profile(part)[0], str(part["cost"])


def _pack_ammo(listed: list[Json]) -> list[Json]:
    return [
        {
            "cost": part["cost"],
            "rarity": part["rarity"] or "C",
            "profile": {key: value for key, value in part.items() if key not in ("cost", "rarity")},
        }
        for part in listed
    ]


def _unpack_ammo(listed: list[Json]) -> list[Json]:
    return [{"cost": ammo["cost"], "rarity": ammo["rarity"], **ammo["profile"]} for ammo in listed]


def _listing(part: Json) -> tuple[str, str]:
    name = f"{part['item']}: {part['option']}" if part["option"] else part["item"]
    if not part["item"].strip():
        raise Refused("Name the item.")
    return name, str(part["cost"])


def _hardpoint(part: Json) -> tuple[str, str]:
    if not part["arcs"]:
        raise Refused("Tick at least one arc.")
    return sheets.mounting_text(build_entry(Chassis, {"name": "-", "hardpoints": [part]}).hardpoints[0]), ""


def _change(part: Json) -> tuple[str, str]:
    return sheets.change_text(build_entry(Wargear, {"name": "-", "changes": [part]}).changes[0]), ""


def _pairs(one: str, key: Field, value: Field) -> Maker:
    """A field that maps names to numbers."""
    return parts(
        one,
        [key, value],
        lambda part: (part[key.key], str(part[value.key])),
        lambda mapping: [{key.key: name, value.key: figure} for name, figure in mapping.items()],
        lambda listed: {part[key.key]: part[value.key] for part in listed},
    )


_PROFILE = [
    Field("name", "Profile name", text("Only if there are several")),
    Field("short", "Short range", number(0, 999)),
    Field("long", "Long range", number(0, 999)),
    Field("acc_short", "Short accuracy", _SIGNED),
    Field("acc_long", "Long accuracy", _SIGNED),
    Field("thrown", "Ranges are times the wielder's Strength", flag),
    Field("strength", "Strength", _SIGNED),
    Field("ap", "AP", _SIGNED),
    Field("damage", "Damage", number()),
    Field("ammo", "Ammo", number(0, 12)),
    Field("traits", "Traits", names("Rapid Fire (1), Plentiful")),
    Field("adds_strength", "Strength adds to the wielder's", flag),
]
_HARDPOINTS = Field(
    "hardpoints",
    "Hardpoints",
    parts(
        "hardpoint",
        [
            Field("operator", "Operator", _one_of(Operator)),
            Field("arcs", "Arcs", ticks([str(arc) for arc in Arc])),
            Field("fixed", "The owner cannot choose otherwise", flag),
        ],
        _hardpoint,
    ),
)
_CHANGE = [
    Field("stat", "Characteristic", choice({stat: stat_head(stat) for stat in get_args(StatName)})),
    Field("by", "Steps better", _SIGNED),
    Field("to", "Or becomes", number()),
]


def _listings(book: Catalogue, label: str = "Equipment list") -> Field:
    items = [entry.name for entry in book if isinstance(entry, WeaponType | Wargear)]
    fields = [
        Field("item", "Item", text("Start typing its name", items)),
        Field("cost", "Price", _CREDITS),
        Field("option", "Option", text("Its ammunition or accessory, if this prices one")),
        Field("specialist", "Only for a Specialist", flag),
        Field("replaces_default", "Replaces a weapon that the model comes with", flag),
    ]
    return Field("listings", label, parts("item", fields, _listing))


def fields_for(kind: str, book: Catalogue) -> list[Field]:
    gang = Field("gang", "Gang type", text("Empty for any gang", [each.name for each in book.all(GangType)]))
    crews = [each.name for each in book.all(FighterType) if each.category == Category.CREW]
    rank = Field("category", "Rank", _one_of(Category))
    return [
        _NAME,
        *{
            "fighters": [
                gang,
                rank,
                _COST,
                Field("primary", "Primary skill sets", names()),
                Field("secondary", "Secondary skill sets", names()),
                Field("free_skills", "Skills chosen on hire", number()),
                Field("skills", "Starts with the skills", names()),
                _COMES_WITH,
                Field("weapon_types", "May use only", names("Pistol, Close combat; empty for any")),
                _RULES,
                Field("limit", "Limit (0 for none)", number()),
                _RARITY,
                Field("stats", "Characteristics (7 is 7+)", stat_line((*STATS[Kind.FIGHTER], "sv"))),
                _listings(book),
                Field("gang_costs", "Prices for other gangs", _pairs("price", gang, _COST)),
            ],
            "chassis": [
                gang,
                _COST,
                Field("crew", "Crew", text("Empty for any crew", crews)),
                Field("locomotion", "Locomotion", names("Wheeled, Tracked, Walker, Skimmer")),
                *(Field(f"{s.lower()}_slots", f"{s} slots", number()) for s in ("Body", "Drive", "Engine")),
                _COMES_WITH,
                _RULES,
                Field("own_list_only", "Upgrades from its own list only", flag),
                Field("stats", "Characteristics (7 is 7+)", stat_line(sheets.CHASSIS_STATS)),
                _HARDPOINTS,
                _listings(book),
            ],
            "weapons": [
                Field("category", "Kind", _one_of(WeaponKind)),
                _COST,
                _RARITY,
                Field("slots", "Weapon slots", number()),
                _ONLY_FOR,
                Field("profiles", "Profiles", parts("profile", _PROFILE, _profile)),
                Field(
                    "ammo",
                    "Ammunition at extra cost",
                    parts("ammunition", [*_PROFILE, _COST, _RARITY], _ammo, _unpack_ammo, _pack_ammo),
                ),
            ],
            "wargear": [
                Field("category", "Kind", _one_of(GearKind)),
                _COST,
                Field("percent", "Or % of its weapon", number()),
                _RARITY,
                Field("save", "Save (0 for none)", number(0, 6)),
                Field("slots", "Upgrade slots", number()),
                Field("fits", "Fits", names("Weapon kinds, traits, locomotion or chassis")),
                Field("needs", "Needs one of", names()),
                Field("traits", "Gives the traits", names()),
                Field("locomotion", "Gives locomotion", text()),
                _ONLY_FOR,
                Field("repeatable", "Can be taken more than once", flag),
                Field("choose_one", "The buyer picks one of its changes", flag),
                Field("effect", "Effect", prose),
                Field("changes", "Changes to characteristics", parts("change", _CHANGE, _change)),
                _HARDPOINTS,
            ],
            "skills": [
                Field("skill_set", "Skill set", text("", list(book.skill_sets()))),
                Field("number", "On a D6 (0 for never)", number(0, 6)),
                Field("effect", "Effect", prose),
            ],
            "gang_types": [
                Field("vehicles", "May have vehicles", flag),
                Field("outlaw", "Outlaw", flag),
                Field(
                    "founding_rarity",
                    "Rarity at founding",
                    _pairs("rank", rank, Field("most", "Up to", number())),
                ),
                _listings(book, "Equipment list for its vehicles"),
            ],
        }[kind],
        _NOTES,
    ]
