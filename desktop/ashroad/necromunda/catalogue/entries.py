"""The six kinds of catalogue entry. Building one validates it, so a bad entry never exists."""

from dataclasses import fields
from typing import Annotated, ClassVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from ashroad.necromunda.catalogue.terms import Category, Change, GearKind, Mounting, WeaponKind
from ashroad.necromunda.profile import Stats, WeaponProfile

MAX_STAT = 99


def _sane_stats(stats: Stats) -> Stats:
    if not all(0 <= getattr(stats, each.name) <= MAX_STAT for each in fields(stats)):
        raise ValueError(f"every characteristic must be between 0 and {MAX_STAT}")
    return stats


def _sane_profile(line: WeaponProfile) -> WeaponProfile:
    if min(line.short, line.long, line.damage, line.ammo) < 0:
        raise ValueError("ranges, Damage and Ammo cannot be negative")
    if max(map(abs, (line.acc_short, line.acc_long, line.strength, line.ap, line.damage))) > MAX_STAT:
        raise ValueError(f"accuracy, Strength, AP and Damage cannot be above {MAX_STAT}")
    if line.long and line.short > line.long:
        raise ValueError("the short range is beyond the long range")
    return line


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]
Names = tuple[Name, ...]
Text = Annotated[str, StringConstraints(max_length=4000)]
Credits = Annotated[int, Field(ge=-100_000, le=100_000)]
Count = Annotated[int, Field(ge=0, le=99)]
Rarity = Annotated[str, StringConstraints(pattern=r"^(C|E|[RI][0-9]{1,2})$")]
SaneStats = Annotated[Stats, AfterValidator(_sane_stats)]
SaneProfile = Annotated[WeaponProfile, AfterValidator(_sane_profile)]


def rarity_text(rarity: str) -> str:
    """ "R9" is "Rare (9)"."""
    word = {"C": "Common", "E": "Exclusive", "R": "Rare", "I": "Illegal"}[rarity[0]]
    return f"{word} ({rarity[1:]})" if rarity[1:] else word


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Entry(Part):
    """An entry with the same kind and `key` as a built-in one overrides it."""

    kind: ClassVar[str]
    name: Name
    notes: Text = ""

    @property
    def key(self) -> str:
        return self.name.casefold()


class Listing(Part):
    """A row of an equipment list. With an `option`, it prices that ammunition or accessory for the item."""

    item: Name
    cost: Credits
    option: str = ""
    replaces_default: bool = False  # a Brute's swap for a weapon that it comes with
    specialist: bool = False  # only for a Specialist


class FighterType(Entry):
    """A fighter, crew, Brute, Hanger-on or beast. With no `gang`, any gang may hire it."""

    kind = "fighters"
    gang: str = ""
    category: Category = Category.GANGER
    cost: Credits = 0
    stats: SaneStats = Stats()
    primary: Names = ()
    secondary: Names = ()
    free_skills: Count = 0  # Primary skills chosen on hire
    skills: Names = ()
    equipment: Names = ()  # comes with the model, once for each copy
    weapon_types: tuple[WeaponKind, ...] = ()  # none means any
    rules: Names = ()
    limit: Count = 0  # the most that a gang may have (for a beast, an owner); 0 is no limit
    rarity: Rarity = "E"  # of a beast at the Trading Post
    gang_costs: dict[Name, Credits] = {}
    listings: tuple[Listing, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.gang}/{self.name}".casefold()


class Chassis(Entry):
    kind = "chassis"
    gang: str = ""
    crew: str = ""  # the only type of crew that may drive it
    cost: Credits = 0
    stats: SaneStats = Stats()
    locomotion: Annotated[Names, Field(min_length=1)] = ("Wheeled",)  # more than one is a choice
    body_slots: Count = 0
    drive_slots: Count = 0
    engine_slots: Count = 0
    hardpoints: tuple[Mounting, ...] = ()
    equipment: Names = ()  # built-in upgrades
    rules: Names = ()
    own_list_only: bool = False  # no upgrades from the Trading Post
    listings: tuple[Listing, ...] = ()


class Ammo(Part):
    """A profile that costs extra."""

    profile: SaneProfile
    cost: Credits = 0
    rarity: Rarity = "C"


class WeaponType(Entry):
    """With no `profiles`, the weapon is sold by name alone."""

    kind = "weapons"
    category: WeaponKind = WeaponKind.BASIC
    cost: Credits = 0
    rarity: Rarity = "C"
    slots: Count = 1
    profiles: tuple[SaneProfile, ...] = ()
    ammo: tuple[Ammo, ...] = ()
    restricted_to: Names = ()


class Wargear(Entry):
    """Anything that is not a weapon: armour, equipment, accessories, vehicle upgrades, cargo, trailers."""

    kind = "wargear"
    category: GearKind = GearKind.PERSONAL
    cost: Credits = 0
    percent: Count = 0  # of its weapon's price, in place of a cost
    rarity: Rarity = "C"
    effect: Text = ""
    save: Annotated[int, Field(ge=0, le=6)] = 0
    changes: tuple[Change, ...] = ()
    choose_one: bool = False  # the buyer picks one of `changes`
    slots: Count = 0  # of its own kind, for an upgrade
    repeatable: bool = False
    fits: Names = ()  # any one of these: a weapon's kind, name or trait; a vehicle's locomotion or chassis
    needs: Names = ()  # any one of these: an item, or the injury that a bionic offsets
    traits: Names = ()  # that an accessory gives its weapon
    hardpoints: tuple[Mounting, ...] = ()
    locomotion: str = ""  # that it gives a vehicle
    restricted_to: Names = ()


class Skill(Entry):
    kind = "skills"
    skill_set: Name
    number: Annotated[int, Field(ge=0, le=6)] = 0  # on a D6; 0 is never rolled
    effect: Text = ""


class GangType(Entry):
    kind = "gang_types"
    vehicles: bool = True
    outlaw: bool = False
    founding_rarity: dict[Category, Count] = {}  # how Rare a founding purchase may be
    listings: tuple[Listing, ...] = ()  # for any of its vehicles


KINDS: dict[str, type[Entry]] = {
    entry.kind: entry for entry in (FighterType, Chassis, WeaponType, Wargear, Skill, GangType)
}
