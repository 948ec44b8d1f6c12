"""Models for an opponent with no roster here: a type from the catalogue and a typed list of its kit."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from difflib import get_close_matches
from itertools import chain, repeat

from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick, Text, ask
from ashroad.engine.steps import Asking
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import (
    Chassis,
    Entry,
    FighterType,
    GangType,
    Skill,
    Wargear,
    WeaponType,
)
from ashroad.necromunda.catalogue.terms import Category, Mounting
from ashroad.necromunda.profile import STATS, Kind, Profile, Stats, Weapon, stat_head
from ashroad.services.battle.muster import Candidate, Loadout
from ashroad.services.battle.necromunda.unknown import listed, mounted
from ashroad.store.records import new_id

_FIGHTER = FighterType(name="Fighter", stats=Stats(5, 4, 4, 3, 3, 1, 4, 1, ld=7, cl=7, wil=7, int=7))
_VEHICLE = Chassis(name="Vehicle", stats=Stats(7, front=4, side=3, rear=3, hp=2, hnd=6, sv=5))
_MORE = Flag("more", "Then add another from this gang")
_CREW_STATS = ("bs", "ld", "cl", "wil", "int")


def ask_stand_ins(book: Catalogue) -> Asking[list[Candidate]]:
    gangs = [Option(gang.name, gang.name) for gang in book.all(GangType)]
    house = Pick("gang", "", [Option("", "Any gang"), *gangs])
    gang = (yield from ask(Form("What sort of gang is it from?", [house])))[house]
    candidates: list[Candidate] = []
    while True:
        added, more = yield from _ask_type(book, gang)
        candidates += added
        if not more:
            return candidates


def _ask_type(book: Catalogue, gang: str) -> Asking[tuple[list[Candidate], bool]]:
    """Models of one type, and whether others follow."""
    hires = book.hires(gang)
    crews = [hire for hire in hires if hire.category == Category.CREW]
    types: list[FighterType | Chassis] = [_FIGHTER, _VEHICLE]
    types += [*(hire for hire in hires if hire not in crews), *book.chassis_for(gang)]
    sort = Pick("type", "", [Option(entry, entry.name) for entry in types])
    entry = (yield from ask(Form("What is it?", [sort], "Its characteristics can be changed next.")))[sort]
    if isinstance(entry, FighterType):
        plain = Profile("", Kind.FIGHTER, entry.stats, entry.name, entry.category, skills=entry.skills)
    else:
        crew = book.fighter(entry.crew, gang) or next(iter(crews), _FIGHTER)
        stats = replace(entry.stats, **{stat: getattr(crew.stats, stat) for stat in _CREW_STATS})
        plain = Profile("", Kind.VEHICLE, stats, entry.name, Category.CREW, "", entry.locomotion[0])
    return (yield from _ask_details(book, entry, replace(plain, rules=entry.rules)))


def _ask_details(
    book: Catalogue, entry: FighterType | Chassis, plain: Profile
) -> Asking[tuple[list[Candidate], bool]]:
    name, count = Text("name", "Name", entry.name), Number("count", "How many", 1, 1, 30)
    kit = Text("kit", "Weapons, gear and skills")
    usual = asdict(plain.stats)
    stats = [
        Number(stat, stat_head(stat), usual[stat], int(stat in ("w", "hp")), 30, minor=True)
        for stat in STATS[plain.kind]
    ]
    kinds: tuple[type[Entry], ...] = (Skill, Wargear, WeaponType)
    known = {item.key: item for kind in kinds for item in book.all(kind)}

    def misspelt(facts: Facts) -> str | None:
        for typed in listed(facts[kit]):
            if typed.casefold() not in known and (
                near := get_close_matches(typed.casefold(), known, 1, 0.85)
            ):
                return f"“{typed}” is not in the catalogue. Did you mean {known[near[0]].name}?"
        return None

    text = "List what it has with commas, as in “Lasgun, mesh armour, Dodge”. Any other name is a weapon."
    facts = yield from ask(Form(entry.name, [name, count, kit, _MORE, *stats], text, check=misspelt))
    names = [*entry.equipment, *listed(facts[kit])]
    items = [known.get(typed.casefold()) or WeaponType(name=typed[:120]) for typed in names]
    profile = replace(
        plain,
        stats=replace(plain.stats, **{question.key: facts[question] for question in stats}),
        weapons=_weapons(entry, [item for item in items if isinstance(item, WeaponType)]),
        gear=tuple(item.name for item in items if isinstance(item, Wargear)),
        skills=(*plain.skills, *(item.name for item in items if isinstance(item, Skill))),
    )
    bought = items[len(entry.equipment) :]
    rating = entry.cost + sum(item.cost for item in bought if isinstance(item, WeaponType | Wargear))
    called, many = facts[name] or entry.name, facts[count]
    return [
        Candidate(new_id(), each, entry.name, (Loadout("", replace(profile, name=each), rating),))
        for each in ([called] if many == 1 else [f"{called} {n}" for n in range(1, many + 1)])
    ], facts[_MORE]


def _weapons(entry: FighterType | Chassis, weapons: Sequence[WeaponType]) -> tuple[Weapon, ...]:
    if isinstance(entry, FighterType):
        return tuple(Weapon(weapon.name, weapon.profiles) for weapon in weapons)
    return tuple(
        Weapon(weapon.name, tuple(mounted(line, mounting) for line in weapon.profiles))
        for weapon, mounting in zip(weapons, chain(entry.hardpoints, repeat(Mounting())), strict=False)
    )
