"""The words that the catalogue and the roster share. Their values are part of the campaign file."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

StatName = Literal[
    "m", "ws", "bs", "s", "t", "w", "i", "a", "front", "side", "rear", "hp", "hnd", "sv",
    "ld", "cl", "wil", "int",
]  # fmt: skip


class Category(StrEnum):
    """A model's rank."""

    LEADER = "Leader"
    CHAMPION = "Champion"
    PROSPECT = "Prospect"
    GANGER = "Ganger"
    JUVE = "Juve"
    CREW = "Crew"
    BRUTE = "Brute"
    HANGER_ON = "Hanger-on"
    BEAST = "Exotic Beast"
    HIRED_GUN = "Hired Gun"


class WeaponKind(StrEnum):
    PISTOL = "Pistol"
    BASIC = "Basic"
    SPECIAL = "Special"
    HEAVY = "Heavy"
    CLOSE_COMBAT = "Close combat"
    GRENADE = "Grenade"
    BOOBY_TRAP = "Booby trap"


class GearKind(StrEnum):
    ARMOUR = "Armour"
    FIELD_ARMOUR = "Field armour"
    PERSONAL = "Personal equipment"
    GANG = "Gang equipment"
    BIONICS = "Bionics"
    MOUNT = "Mount"
    CHEM = "Chem"
    STATUS = "Status item"
    SERVO_SKULL = "Servo-skull"
    ACCESSORY = "Weapon accessory"
    AMMO = "Ammunition"
    BODY = "Body upgrade"
    DRIVE = "Drive upgrade"
    ENGINE = "Engine upgrade"
    VEHICLE = "Vehicle wargear"
    CARGO = "Cargo"
    TRAILER = "Trailer"


UPGRADES = (GearKind.BODY, GearKind.DRIVE, GearKind.ENGINE)
VEHICLE_GEAR = (*UPGRADES, GearKind.VEHICLE, GearKind.CARGO, GearKind.TRAILER)
ATTACHMENTS = (GearKind.ACCESSORY, GearKind.AMMO)
HARDPOINT_WEAPONS = (WeaponKind.BASIC, WeaponKind.SPECIAL, WeaponKind.HEAVY)


class Operator(StrEnum):
    CREW = "Crew"
    PASSENGER = "Passenger"


class Arc(StrEnum):
    FRONT = "Front"
    LEFT = "Left"
    RIGHT = "Right"
    REAR = "Rear"


@dataclass(frozen=True, slots=True)
class Change:
    """A change to one characteristic: `by` steps better (worse if negative), or set `to` a value."""

    stat: StatName
    by: int = 0
    to: int = 0


@dataclass(frozen=True, slots=True)
class Mounting:
    """Who fires a hardpoint's weapon, and where. Unless it is `fixed`, the owner chooses."""

    operator: Operator = Operator.CREW
    arcs: tuple[Arc, ...] = (Arc.FRONT,)
    fixed: bool = False

    @property
    def arcs_text(self) -> str:
        return "All Round" if set(self.arcs) == set(Arc) else ", ".join(self.arcs)

    @property
    def traits(self) -> tuple[str, str]:
        return f"{self.operator} Operated", f"Arc ({self.arcs_text})"


# The gang types whose own rules reach beyond their lists.
ENFORCERS, NOMADS, VENATORS = "Palanite Enforcers", "Ash Waste Nomads", "Venators"
