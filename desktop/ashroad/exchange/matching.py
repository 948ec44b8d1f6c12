"""Finding a typed name in the catalogue. Only the spelling may differ: a similar name is merely offered."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz import fuzz, process

from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import (
    Ammo,
    Chassis,
    FighterType,
    GangType,
    Skill,
    Wargear,
    WeaponType,
)
from ashroad.necromunda.catalogue.terms import Category, GearKind

T = TypeVar("T")
Words = tuple[str, ...]
Gear = WeaponType | Wargear | FighterType  # a beast is on its owner's list

_SPELLINGS = {
    "armor": "armour",
    "armored": "armoured",
    "armorweave": "armourweave",
    "tunneling": "tunnelling",
    "jewelry": "jewellery",
    "mold": "mould",
    "tire": "tyre",
    "ax": "axe",
    "chainax": "chainaxe",
    "pulverizer": "pulveriser",
    "rumor": "rumour",
    "knive": "knife",
    "spektor": "spekter",
    "specter": "spekter",
    "spectre": "spekter",
    "photolumen": "photo lumen",
    "2": "two",
}
# Other names for the very same thing.
_ALIASES = {
    "Carapace (light)": ("Light carapace armour",),
    "Carapace (heavy)": ("Heavy carapace armour",),
    "Demo charge": ("Demolition charge",),
    "Hotshot las pack": ("Hotshot lasgun pack", "Hotshot pack"),
    "Boltgun": ("Bolter",),
    "Subjugation grenade launcher": ("Subjugator grenade launcher", "Subjugation pattern grenade launcher"),
    "Heavy shock baton": ("Heavy shock baton (Sanctioner)",),
    "Maul": ("Maul (club)",),
    "Master-crafted weapon": ("Master-crafted",),
    "Psychoteric Wyrm": ("Psychoteric worm",),
    "Necromundan Giant Rat": ("Giant rat",),
    "Palanite Enforcers": ("Enforcers",),
    "Ironhead Squat Prospectors": ("Squat Prospectors", "Ironhead Squats", "Squats"),
    "Helot Chaos Cult": ("Chaos Cult", "Helot Cult"),
    "Corpse Grinder Cult": ("Corpse Grinders",),
    "Underhive Outcasts": ("Outcasts",),
    "Ash Waste Nomads": ("Nomads",),
}
_AMMO_WORDS = {
    "ammo",
    "ammunition",
    "round",
    "shell",
    "grenade",
    "missile",
    "shot",
    "dart",
    "arrow",
    "rocket",
}
_LONGEST_WEAPON = 7  # in words
_JOINS = re.compile(r"\bw/|\b(?:with|and|for)\b|[-–—(),:+&/]", re.IGNORECASE)
_WITH = re.compile(r"\bw/|\bwith\b", re.IGNORECASE)


@lru_cache(maxsize=8192)
def words(name: str) -> Words:
    """In lower case, singular and British, without accents or punctuation."""
    plain = re.sub(r"['’‘`\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    found: list[str] = []
    for word in re.findall(r"[^\W_]+", plain):
        word = re.sub(r"(?<=ss|sh|ch)es$|(?<=\w[^s])s$", "", word)
        found += _SPELLINGS.get(word, word).split()
    return tuple(word for word in found if word != "and")


@lru_cache(maxsize=8192)
def _keys(name: str) -> tuple[str | Words, ...]:
    said = words(name)
    return ("".join(said), tuple(sorted(said)), *words(re.sub(r"\W", "", name))) if said else ()


class Index(Generic[T]):
    """By name, whatever the order of its words or the gaps between them."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        pairs = list(named)
        self.names = list(dict.fromkeys(name for name, _ in pairs))
        self._exact = {name.casefold(): value for name, value in reversed(pairs)}
        self._loose: dict[str | Words, T] = {}
        aliases = [(alias, value) for name, value in pairs for alias in _ALIASES.get(name, ())]
        for name, value in (*pairs, *aliases):
            for key in _keys(name):
                self._loose.setdefault(key, value)

    def find(self, name: str) -> T | None:
        loose = (self._loose[key] for key in _keys(name) if key in self._loose)
        return self._exact.get(name.casefold()) or next(loose, None)

    def near(self, name: str, most: int = 5) -> list[str]:
        found = process.extract(
            name,
            self.names,
            scorer=_likeness,
            processor=lambda n: " ".join(words(n)),
            limit=most,
            score_cutoff=62,
        )
        return [each[0] for each in found]


def _likeness(one: str, other: str, **_: object) -> float:
    return max(
        fuzz.ratio(one, other), (fuzz.token_set_ratio(one, other) + fuzz.token_sort_ratio(one, other)) / 2
    )


def ammo_of(weapon: WeaponType, name: str) -> Ammo | None:
    """The one profile of a weapon that this names. One that comes with the weapon costs nothing."""
    said = [word for word in words(name) if word not in _AMMO_WORDS]
    offered = (*weapon.ammo, *(Ammo(profile=line) for line in weapon.profiles if line.name))
    exact = [ammo for ammo in offered if words(ammo.profile.name) == words(name)]
    found = exact or [
        ammo
        for ammo in offered
        if said and (set(said) <= set(known := words(ammo.profile.name)) or "".join(said) in known)
    ]
    return found[0] if len(found) == 1 else None


class Compound(NamedTuple):
    """A weapon's name with its ammunition or accessories. Unless it is `whole`, it names the parts alone."""

    weapon: WeaponType
    parts: tuple[str, ...]
    whole: bool


class Matcher:
    def __init__(self, book: Catalogue) -> None:
        self.book = book
        self.compound = lru_cache(maxsize=1024)(self._compound)
        self.fighter = lru_cache(maxsize=1024)(self._fighter)
        beasts = (entry for entry in book.all(FighterType) if entry.category == Category.BEAST)
        gear: list[Gear] = [*book.all(WeaponType), *book.all(Wargear), *beasts]
        self.gear = Index((entry.name, entry) for entry in gear)
        self.chassis = Index((entry.name, entry) for entry in book.all(Chassis))
        self.skills = Index((entry.name, entry.name) for entry in book.all(Skill))
        self.gang_types = Index((entry.name, entry.name) for entry in book.all(GangType))
        self.types = Index((entry.name, entry.name) for entry in book.all(FighterType))

    def gang_type(self, name: str) -> str:
        """YakTribe adds the book in brackets."""
        return self.gang_types.find(re.sub(r"(?i)^house (of )?|\(.*\)", "", name)) or name

    def _fighter(self, name: str, gang_type: str) -> FighterType | None:
        """With or without the gang's name in front."""
        own = " ".join(word for word in words(name) if word not in words(gang_type))
        found = self.types.find(name) or self.types.find(own)
        return self.book.fighter(found, gang_type) if found else None

    def kin(self, name: str, gang_type: str) -> FighterType | None:
        """The gang's own type that is named within this one, as in "Hybrid Acolyte Early Gen"."""
        said = set(words(name))
        own = (entry for entry in self.book.all(FighterType) if entry.gang == gang_type)
        within = [entry for entry in own if set(words(entry.name.partition(" (")[0])) <= said]
        return max(within, key=lambda entry: len(words(entry.name)), default=None)

    def accessory(self, name: str) -> Wargear | None:
        entry = self.gear.find(name)
        return entry if isinstance(entry, Wargear) and entry.category == GearKind.ACCESSORY else None

    def _compound(self, name: str) -> Compound | None:
        """Reads "Shotgun - Solid/Scatter", "Grenade Launcher Krak" and "Penetrator Rounds-Boltgun"."""
        gaps = [found.start() for found in re.finditer(r"(?<=\w)\W", name)][:_LONGEST_WEAPON]
        splits = [(name[:gap], name[gap:]) for gap in reversed(gaps)]
        splits += [(name[join.end() :], name[: join.start()]) for join in [*_JOINS.finditer(name)][-4:]]
        for weapon_name, rest in splits:
            if isinstance(weapon := self.gear.find(weapon_name), WeaponType):
                parts = self._parts(weapon, rest)
                ammo = [ammo_of(weapon, part) for part in parts]
                included = sum(each is not None and each.profile in weapon.profiles for each in ammo)
                whole = bool(_WITH.search(rest)) or None in ammo or included >= min(2, len(weapon.profiles))
                if parts:
                    return Compound(weapon, parts, whole)
                # An Enforcer boltgun's rounds are listed as the Boltgun's.
                for variant in (each for each in self.book.all(WeaponType) if is_variant(each, weapon)):
                    if is_ammo(rest) and any(ammo is ammo_of(variant, rest) for ammo in variant.ammo):
                        return Compound(variant, (rest,), False)
        return None

    def _parts(self, weapon: WeaponType, text: str) -> tuple[str, ...]:
        """Nothing, unless every word is accounted for."""
        for joins in (r"(?i)\bw/|\b(?:with|and|for)\b|[(),:+&/]", _JOINS):
            parts = [part.strip(" -–—*") for part in re.split(joins, text) if words(part)]
            if all(ammo_of(weapon, part) or self.accessory(part) for part in parts):
                return tuple(parts)
        return ()


def is_ammo(name: str) -> bool:
    return not _AMMO_WORDS.isdisjoint(words(name))


def is_variant(weapon: WeaponType, of: WeaponType) -> bool:
    return set(words(of.name)) <= set(words(weapon.name))


@lru_cache(maxsize=2)
def matcher(book: Catalogue) -> Matcher:
    return Matcher(book)


def commonest(names: Sequence[str]) -> str:
    return max(dict.fromkeys(names), key=names.count, default="")
