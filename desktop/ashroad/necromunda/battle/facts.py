"""The frozen values that steps pass on: what the table said, and what an attack has become."""

from enum import StrEnum
from typing import NamedTuple

from ashroad.engine.rolls import Modifier

from .rules import Rules, rules_of
from .state import Facing, Model
from .weapons import Mode


class Band(StrEnum):
    SHORT = "short"
    LONG = "long"
    BEYOND = "beyond"


class Cover(StrEnum):
    NONE = "none"
    PARTIAL = "partial"
    FULL = "full"

    @property
    def level(self) -> int:
        return 0 if self == "none" else 1 if self == "partial" else 2


class Edge(StrEnum):
    NONE = "none"
    OPEN = "open"
    RAILING = "railing"


class Terrain(StrEnum):
    HEAVY = "heavy_terrain"
    LIGHT = "light_terrain"
    DANGEROUS = "dangerous_terrain"
    DROP = "fall"
    CALTROPS = "caltrops"


class Contact(NamedTuple):
    """Something that a moving vehicle touches. `arc` is the mover's."""

    other: Model | Terrain
    arc: Facing = Facing.FRONT
    their_arc: Facing = Facing.FRONT
    pushed_into: tuple["Contact", ...] = ()
    inches: float = 0


class Attack(NamedTuple):
    """One weapon, declared at one target. A shot with no target is aimed at a point.

    Against a fighter, `facing` is Front when the attacker stands in its vision arc.
    """

    by: Model
    mode: Mode
    target: Model | None
    band: Band = Band.SHORT
    cover: Cover = Cover.NONE
    facing: Facing = Facing.FRONT
    firepower: int = 0  # how many Firepower dice; 0 is all that are allowed
    owner: Model | None = None  # the vehicle, when a passenger fires its weapon
    melee: bool = False
    charging: bool = False
    reaction: bool = False
    passing: bool = False  # a Ride By, in which nobody is Engaged
    aimed: bool = False
    flat: int = 0  # a number to hit that nothing modifies
    modifiers: tuple[Modifier, ...] = ()  # those that the action brings
    strays: tuple[Model, ...] = ()  # at risk if it misses, nearest first
    spread: tuple[Model, ...] = ()  # who may take its extra hits
    edge: Edge = Edge.NONE

    @property
    def holder(self) -> Model:
        """Whose ammo it is."""
        return self.owner or self.by

    @property
    def rules(self) -> Rules:
        return rules_of(self.mode.rules.traits, self.by.rules.abilities)


class Given(NamedTuple):
    """The facts of an action, when there is no player to ask."""

    pivot: bool = False
    impacts: tuple[Contact, ...] = ()
    attacks: tuple[Attack, ...] = ()
    weapon: Mode | None = None
    target: Model | None = None


class Hit(NamedTuple):
    """A hit that has landed. What it needs of its target is fixed when the attack starts."""

    target: Model
    strength: int
    ap: int
    damage: int
    source: str
    rules: Rules = rules_of((), ())  # the weapon's traits and the attacker's skills
    by: Model | None = None
    facing: Facing = Facing.FRONT
    location: str = ""  # fixed in advance, as for a fall
    toughness: int = 0
    prone: bool = False
    ranged: bool = False
    melee: bool = False
    area: bool = False
    close: bool = False  # within Short range, or the weapon has none
    reaction: bool = False
    cover: Cover = Cover.NONE
    wounds_automatically: bool = False
    no_armour: bool = False
    no_field: bool = False
    extra_dice: int = 0  # more Damage dice against a vehicle
    knocks_back: bool = False
    notes: tuple[str, ...] = ()  # the rules that have changed it

    @property
    def from_the_front(self) -> bool:
        return self.facing == Facing.FRONT and not self.prone

    @property
    def roller(self) -> str:
        return self.by.player if self.by and self.by.gang is not self.target.gang else self.target.opponent

    def boosted(self, boost: int) -> "Hit":
        return self._replace(strength=self.strength + boost, ap=self.ap - boost, damage=self.damage + boost)

    def power(self) -> str:
        return f"S{self.strength or '–'}, AP {self.ap or '–'}, D{self.damage or '–'}".replace("-", "−")
