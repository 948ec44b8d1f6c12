"""Whom the Odds screen can pit against whom, and the weapons that it sets side by side."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ashroad.necromunda.battle.attacks import arming
from ashroad.necromunda.battle.rules import find
from ashroad.necromunda.battle.vehicles import driving, impacts
from ashroad.necromunda.battle.weapons import Mode, modes_of
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import Category, GearKind, Mounting, WeaponKind
from ashroad.necromunda.gang import costs, fielding, making
from ashroad.necromunda.gang.model import Gang, Model
from ashroad.necromunda.profile import WEAPON_HEADS, Kind, Profile, Stats, WeaponProfile
from ashroad.services.odds.matchups import Way

USUAL = {
    Way.SHOOTING: ("Lasgun", "Boltgun", "Plasma gun"),
    Way.FIGHTING: ("Fighting knife", "Chainsword"),
    Way.RAMMING: ("Ram", "Explosive ram"),
}
_ANY_CREW = FighterType(name="Crew", category=Category.CREW, stats=Stats(bs=4, ld=7, cl=7, wil=7, int=7))


class Subject(NamedTuple):
    """A model of a roster, or a type from the catalogue. `id` outlasts a restart."""

    id: str
    name: str
    about: str
    group: str
    source: Model | FighterType | Chassis

    @property
    def kind(self) -> Kind:
        if isinstance(self.source, Model):
            return self.source.kind
        return Kind.VEHICLE if isinstance(self.source, Chassis) else Kind.FIGHTER

    @property
    def is_bare(self) -> bool:
        """A fighter type, which has no armour until it is given some."""
        return isinstance(self.source, FighterType)

    def model(self, book: Catalogue) -> Model:
        source = self.source
        if isinstance(source, Chassis):
            crew = making.make_model(book, book.fighter(source.crew, source.gang) or _ANY_CREW, "")
            return replace(crew, vehicle=making.make_vehicle(book, source, ""))
        return making.make_model(book, source, "") if isinstance(source, FighterType) else source


class Entrant(NamedTuple):
    """One row of the comparison. `added` names the catalogue entry that the attacker was lent for it."""

    name: str
    about: str
    cost: int | None
    attacker: Profile
    modes: tuple[int, ...] = ()
    added: str = ""


def subjects(book: Catalogue, gangs: Sequence[Gang]) -> list[Subject]:
    found = [
        Subject(model.id, model.title, model.vehicle.type if model.vehicle else model.type, gang.name, model)
        for gang in gangs
        for model in gang.models
        if model.serving and (model.vehicle or model.kind == Kind.FIGHTER)
    ]
    types = [entry for entry in book.all(FighterType) if entry.category != Category.CREW and entry.stats.w]
    found += [Subject(f"fighter {e.key}", e.name, e.gang or e.category, "Fighters", e) for e in types]
    found += [
        Subject(f"chassis {e.key}", e.name, e.gang, "Vehicles", e) for e in book.all(Chassis) if e.stats.hp
    ]
    return found


def can_attack(way: Way, subject: Subject) -> bool:
    return way == Way.SHOOTING or (way == Way.RAMMING) == (subject.kind == Kind.VEHICLE)


def armours(book: Catalogue) -> list[Wargear]:
    return [gear for gear in book.all(Wargear) if gear.category in (GearKind.ARMOUR, GearKind.FIELD_ARMOUR)]


def target_profile(book: Catalogue, subject: Subject, armour: str) -> Profile:
    model, worn = subject.model(book), book.get(Wargear, armour)
    if worn and subject.is_bare:
        model = replace(model, items=(*model.items, making.make_item(worn)))
    return fielding.profile(model)


def lendable(book: Catalogue, way: Way) -> list[WeaponType | Wargear]:
    """What can be added to a comparison."""
    if way == Way.RAMMING:
        rams = (*impacts.RAMS, impacts.EXPLOSIVE_RAM, impacts.MEAT_GRINDER)
        return [gear for gear in book.all(Wargear) if find(gear.name, on_weapon=False)[0] in rams]
    wanted = {"Melee", "Sidearm", "Digi"}
    return [
        weapon
        for weapon in book.all(WeaponType)
        if weapon.category != WeaponKind.BOOBY_TRAP
        and any(
            wanted & set(p.traits) if way == Way.FIGHTING else "Melee" not in p.traits
            for p in weapon.profiles
        )
    ]


def entrants(book: Catalogue, way: Way, subject: Subject, added: Sequence[str]) -> list[Entrant]:
    """The attacker's own weapons, and then each of those added."""
    model = subject.model(book)
    own = fielding.profile(model)
    rows = list(_own(way, model, own))
    for entry in filter(None, map(book.item, added)):
        if isinstance(entry, Wargear) and entry.name not in own.gear:
            fitted = replace(own, gear=(*own.gear, entry.name))
            rows.append(Entrant(f"With {entry.name}", entry.effect, entry.cost, fitted, (), entry.name))
        elif isinstance(entry, WeaponType) and all(weapon.name != entry.name for weapon in own.weapons):
            rows += _lent(way, own, entry)
    return rows


def _serves(way: Way, mode: Mode) -> bool:
    return mode.ranged if way == Way.SHOOTING else arming.fights_with(mode)


def _about(line: WeaponProfile, wielder: Profile) -> str:
    if line.adds_strength:
        line = replace(line, strength=line.strength + wielder.stats.s, adds_strength=False)
    *numbers, traits = line.cells()
    power = [f"{head} {cell}" for head, cell in zip(WEAPON_HEADS[3:6], numbers[2:5], strict=True)]
    return " · ".join(filter(None, (*power, traits)))


def _own(way: Way, model: Model, profile: Profile) -> Iterator[Entrant]:
    if way == Way.RAMMING:
        yield Entrant("As it is", f'M {profile.stats.m}" · Front {profile.stats.front}', None, profile)
        return
    items = [*(model.vehicle.items if model.vehicle else ()), *model.items]
    values = {item.name: costs.item_value(item) for item in items}
    # A weapon's modes come in the order of its profiles.
    prices = [values.get(weapon.name) or None for weapon in profile.weapons for _ in weapon.profiles]
    modes = modes_of(profile)
    serving = [n for n, mode in enumerate(modes) if _serves(way, mode)]
    for n in serving:
        yield Entrant(modes[n].name, _about(modes[n].profile, profile), prices[n], profile, (n,))
    firsts = sorted({modes[n].weapon: n for n in reversed(serving)}.values())
    if way == Way.SHOOTING:
        together, name = [n for n in firsts if driving.crew_operated(modes[n])], "Fire All"
    else:
        together, name = firsts[:2], "Both together"
    if len(together) > 1:
        about, cost = " + ".join(modes[n].name for n in together), sum(prices[n] or 0 for n in together)
        yield Entrant(name, about, cost or None, profile, tuple(together))
    if way == Way.FIGHTING:
        yield Entrant("Unarmed", f"S {profile.stats.s} · AP – · D 1", None, profile)


def _lent(way: Way, own: Profile, entry: WeaponType) -> Iterator[Entrant]:
    item = replace(making.make_item(entry), attachments=tuple(map(making.make_item, entry.ammo)))
    mounted = Mounting().traits[:1] if own.kind == Kind.VEHICLE else ()
    armed = replace(own, weapons=(*own.weapons, fielding.weapon(item, mounted)))
    lines = [
        *((line, entry.cost) for line in entry.profiles),
        *((a.profile, entry.cost + a.cost) for a in entry.ammo),
    ]
    for n, (line, cost) in enumerate(lines, len(modes_of(own))):
        if _serves(way, mode := modes_of(armed)[n]):
            yield Entrant(mode.name, _about(line, own), cost, armed, (n,), entry.name)
