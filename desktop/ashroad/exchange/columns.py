"""The columns of a roster spreadsheet, and the headings that players give them."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ashroad.exchange.values import label, one_line
from ashroad.necromunda.profile import stat_head

IGNORED = ""

_STATS = {
    "m": "mv, mov, move, movement",
    "ws": "weapon skill",
    "bs": "ballistic skill",
    "s": "str, strength",
    "t": "tgh, tough, toughness",
    "w": "wnd, wnds, wound, wounds",
    "i": "ini, init, initiative",
    "a": "att, atk, attack, attacks",
    "ld": "ldr, lead, leadership",
    "cl": "cool",
    "wil": "wp, will, willpower",
    "int": "intel, intelligence",
    "front": "fr, front toughness, toughness front, t front",
    "side": "sd, sides, side toughness, toughness side, t side",
    "rear": "rr, rear toughness, toughness rear, t rear",
    "hp": "hull, hull points",
    "hnd": "handling",
    "sv": "save",
}
STAT_FIELDS = tuple(_STATS)

# In the order of an export. Each is its own heading and then the others, from the surest to the least sure.
_FIELDS = {
    "gang": "Gang, gang name",
    "name": "Name, fighter name, model name, ganger name, vehicle name, fighter, model, ganger, vehicle",
    "type": "Type, fighter type, model type, vehicle type, chassis, profile, class, role",
    "cost": "Cost, total cost, total, value, points, pts, price, credits, creds, cr, rating",
    **{stat: f"{stat_head(stat)}, {others}" for stat, others in _STATS.items()},
    "xp": "XP, exp, experience",
    "equipment": "Equipment, weapons, weapon, wargear, gear, armour, armor, upgrades, kit, items, loadout",
    "skills": "Skills, skill",
    "notes": "Notes, note, comments, comment",
    "injuries": "Injuries, injury, lasting injuries, lasting damage, damage",
    "state": "State, status",
    "kills": "Kills",
    "advances": "Advancements, advances",
    "rank": "Rank, category",
    "owner": "Owner",
    "crew": "Crew, crew name, driver",
    "crew_type": "Crew type",
    "crew_equipment": "Crew equipment",
    "locomotion": "Locomotion",
    "hardpoints": "Hardpoints",
    "gang_type": "Gang type, house, faction",
    "gang_credits": "Gang credits",
    "gang_reputation": "Gang reputation, reputation, rep",
    "gang_stash": "Gang stash, stash",
}
HEADINGS = {field: names.partition(",")[0] for field, names in _FIELDS.items()}
# Several columns may feed each of these.
LISTS = ("equipment", "crew_equipment", "skills", "injuries", "notes", "gang_stash")

_KNOWN = {
    label(heading): (field, doubt)
    for field, names in _FIELDS.items()
    for doubt, heading in enumerate(names.split(","))
}


class Column(NamedTuple):
    heading: str
    field: str
    known: bool  # whether the heading told the field
    sample: str = ""


@lru_cache(maxsize=2048)
def _known(heading: str) -> tuple[str, int] | None:
    bare = re.sub(r"\(.*\)|\[.*\]", "", heading[:100])
    if found := _KNOWN.get(label(bare)):
        return found
    numbered = _KNOWN.get(label(bare).rstrip("0123456789"))
    return numbered if numbered and numbered[0] in LISTS else None


def field_named(text: str) -> str | None:
    found = _known(text)
    return found[0] if found else None


def score(row: Sequence[str]) -> int:
    """How many different fields a row would name, were it the header."""
    return len({field_named(cell) for cell in row if cell} - {None})


def letters(index: int) -> str:
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def columns(header: Sequence[str], chosen: Mapping[str, str]) -> list[Column]:
    """`chosen` maps headings to fields. Of two headings for one field, the surer one has it."""
    names = [one_line(cell) or f"Column {letters(n)}" for n, cell in enumerate(header)]
    picked = {label(heading) or heading: field for heading, field in chosen.items()}
    claims = [_known(name) or (IGNORED, 0) for name in names]
    found = []
    for name, (field, doubt) in zip(names, claims, strict=True):
        outbid = field in picked.values() or any(f == field and d < doubt for f, d in claims)
        field = IGNORED if outbid and field not in LISTS else field
        found.append(Column(name, picked.get(label(name) or name, field), bool(field)))
    return found
