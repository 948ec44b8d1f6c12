"""A model as it takes the field: final numbers, and the names of the rules that it brings.

A battle freezes one `Profile` for each model, so these field names are part of the campaign file.
"""

import builtins
from dataclasses import dataclass
from enum import StrEnum

# The characteristic Int shadows the built-in inside `Stats`.
Number = builtins.int


class Kind(StrEnum):
    FIGHTER = "fighter"
    VEHICLE = "vehicle"


@dataclass(frozen=True, slots=True)
class Stats:
    """Characteristics under their column heads. A target is bare (7+ is 7), and 0 means none."""

    m: Number = 0
    ws: Number = 0
    bs: Number = 0
    s: Number = 0
    t: Number = 0
    w: Number = 0
    i: Number = 0
    a: Number = 0
    front: Number = 0
    side: Number = 0
    rear: Number = 0
    hp: Number = 0
    hnd: Number = 0
    sv: Number = 0
    ld: Number = 0
    cl: Number = 0
    wil: Number = 0
    int: Number = 0


STATS = {
    Kind.FIGHTER: ("m", "ws", "bs", "s", "t", "w", "i", "a", "ld", "cl", "wil", "int"),
    Kind.VEHICLE: ("m", "front", "side", "rear", "hp", "hnd", "sv", "bs", "ld", "cl", "wil", "int"),
}
TARGETS = frozenset({"ws", "bs", "i", "hnd", "sv", "ld", "cl", "wil", "int"})
WEAPON_HEADS = ("Weapon", "Range", "Acc", "S", "AP", "D", "Am", "Traits")


def stat_head(stat: str) -> str:
    return stat.upper() if stat in ("ws", "bs", "hp") else stat.capitalize()


def stat_text(stat: str, value: int) -> str:
    if not value:
        return "–"
    return f'{value}"' if stat == "m" else f"{value}+" if stat in TARGETS else str(value)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "–"


@dataclass(frozen=True, slots=True)
class WeaponProfile:
    """One line of a weapon's table. A printed "-", "E", "T" or "*" is 0; the traits say the rest."""

    name: str = ""
    short: int = 0
    long: int = 0
    acc_short: int = 0
    acc_long: int = 0
    strength: int = 0
    ap: int = 0
    damage: int = 0
    ammo: int = 0
    traits: tuple[str, ...] = ()
    adds_strength: bool = False  # "S+1" is strength 1 on top of the wielder's
    thrown: bool = False  # "Sx3" is long 3 times the wielder's Strength

    def cells(self) -> tuple[str, ...]:
        """The columns of `WEAPON_HEADS` after the name."""
        melee = "Melee" in self.traits
        short, long = (f"S×{n}" if self.thrown else str(n) for n in (self.short, self.long))
        if self.long:
            reach = f"{short if self.short else 'E' if melee else '–'} / {long}"
        else:
            reach = "T" if "Template" in self.traits else "E" if melee else "–"
        strength = str(self.strength or "–")
        if self.adds_strength:
            strength = f"S{signed(self.strength)}" if self.strength else "S"
        accuracy = f"{signed(self.acc_short)} / {signed(self.acc_long)}"
        damage, ammo = str(self.damage or "–"), f"{self.ammo}+" if self.ammo else "–"
        return reach, accuracy, strength, signed(self.ap), damage, ammo, ", ".join(self.traits)


@dataclass(frozen=True, slots=True)
class Weapon:
    """A weapon with the profiles that its owner has. One with no profile is known by name alone.

    A hardpoint's operator and arcs are among each profile's traits: "Crew Operated", "Arc (Front, Left)".
    """

    name: str
    profiles: tuple[WeaponProfile, ...] = ()
    accessories: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Profile:
    """A fighter, or a vehicle with its crew.

    `stats` already hold every lasting change to a characteristic. Everything else acts through its
    catalogue name, once for each copy. A fighter's armour is in `gear`; `stats.sv` is for a typed save.
    """

    name: str
    kind: Kind
    stats: Stats
    type: str = ""
    category: str = ""  # Leader, Champion, Ganger, Crew, Exotic Beast, Hanger-on and so on
    crew: str = ""
    locomotion: str = ""
    weapons: tuple[Weapon, ...] = ()
    skills: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()  # armour, wargear, mounts, vehicle upgrades and cargo
    rules: tuple[str, ...] = ()  # special rules, such as "Group Activation (2)" and "Dedicated Gunner"
    lasting: tuple[str, ...] = ()  # Lasting Damage and Lasting Injuries, by their names in the tables
    owner: str = ""  # an Exotic Beast's owner, by model id
