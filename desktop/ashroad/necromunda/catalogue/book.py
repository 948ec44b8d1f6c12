"""The catalogue as a whole, and the one that ships with Ashroad."""

from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from typing import TypeVar

from pydantic import TypeAdapter

from ashroad.necromunda.catalogue.entries import (
    KINDS,
    Chassis,
    Entry,
    FighterType,
    GangType,
    Skill,
    Wargear,
    WeaponType,
)
from ashroad.necromunda.catalogue.terms import Category

E = TypeVar("E", bound=Entry)


class Catalogue:
    """Entries by kind and key. Of two with the same key, the later one wins."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries: dict[str, dict[str, Entry]] = {kind: {} for kind in KINDS}
        for entry in entries:
            self._entries[entry.kind][entry.key] = entry

    def __iter__(self) -> Iterator[Entry]:
        return (entry for entries in self._entries.values() for entry in entries.values())

    def all(self, kind: type[E]) -> list[E]:
        return [entry for entry in self._entries[kind.kind].values() if isinstance(entry, kind)]

    def get(self, kind: type[E], key: str) -> E | None:
        """The entry with this key, in any letter case. For all but fighters the key is the name."""
        entry = self._entries[kind.kind].get(key.casefold())
        return entry if isinstance(entry, kind) else None

    def fighter(self, name: str, gang: str = "") -> FighterType | None:
        """A fighter type by name: the gang's own if it has one, and otherwise anybody's."""
        name = name.casefold()
        return self.get(FighterType, f"{gang}/{name}") or next(
            (entry for entry in self.all(FighterType) if entry.name.casefold() == name), None
        )

    def item(self, name: str) -> WeaponType | Wargear | None:
        return self.get(WeaponType, name) or self.get(Wargear, name)

    def has_vehicles(self, gang: str) -> bool:
        gang_type = self.get(GangType, gang)
        return gang_type is None or gang_type.vehicles

    def hires(self, gang: str) -> list[FighterType]:
        """The types that a gang may hire, by rank, with its own first."""
        ranks, drives = list(Category), self.has_vehicles(gang)
        found = [
            entry
            for entry in self.all(FighterType)
            if entry.gang.casefold() in ("", gang.casefold()) and (drives or entry.category != Category.CREW)
        ]
        return sorted(found, key=lambda entry: (ranks.index(entry.category), not entry.gang))

    def chassis_for(self, gang: str) -> list[Chassis]:
        if not self.has_vehicles(gang):
            return []
        found = [entry for entry in self.all(Chassis) if entry.gang.casefold() in ("", gang.casefold())]
        return sorted(found, key=lambda entry: not entry.gang)

    def skill_sets(self) -> dict[str, list[Skill]]:
        sets: dict[str, list[Skill]] = {}
        for skill in self.all(Skill):
            sets.setdefault(skill.skill_set, []).append(skill)
        return sets


@cache
def built_in() -> Catalogue:
    """Read and validate the shipped files, once."""
    folder = files("ashroad_data") / "catalogue"
    entries: list[Entry] = []
    for name, kind in KINDS.items():
        adapter: TypeAdapter[list[Entry]] = TypeAdapter(list[kind])  # type: ignore[valid-type]
        entries += adapter.validate_json((folder / f"{name}.json").read_bytes())
    return Catalogue(entries)
