"""The battle and its units. Field names are stored in campaign files."""

from collections.abc import Iterable
from enum import StrEnum

from ashroad.engine.table import Field, Table, Thing, field_types

from .profile import Profile, Weapon
from .settings import RESTRICTIONS, RUN, SHOOT, Restrictions, Settings


class Status(StrEnum):
    IN_PLAY = "in_play"
    RESERVE = "reserve"
    REMOVED = "removed"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Battle(Thing):
    settings = Field[Settings](Settings())
    sides = Field[tuple[tuple[str, str], ...]](())  # id and name
    unit_ids = Field[tuple[str, ...]](())
    round = Field[int](1)
    last_round = Field[int](0)  # 0 when the players end the battle by hand
    actor = Field[str]("")
    commands_given = Field[int](0)  # in the actor's activation
    last_side = Field[str]("")  # the one that activated a unit last this round
    declared = Field[tuple[tuple[str, Restrictions], ...]](())  # commands by name, with what they applied
    over = Field[bool](False)
    winners = Field[tuple[str, ...]](())

    @staticmethod
    def on(table: Table) -> "Battle":
        return table.thing(Battle, "\0battle")

    def unit(self, id: str) -> "Unit":
        return self.table.thing(Unit, id)

    @property
    def units(self) -> list["Unit"]:
        return [self.unit(id) for id in self.unit_ids]

    def side_name(self, side: str) -> str:
        return dict(self.sides)[side]

    @property
    def known_restrictions(self) -> Restrictions:
        """Every restriction that has a name in this battle."""
        lists = [
            (SHOOT, RUN),
            *(getattr(self.settings, key) for key in RESTRICTIONS),
            *(applied for _, applied in self.declared),
            *(unit.restrictions for unit in self.units),
        ]
        return tuple(dict.fromkeys(name for names in lists for name in names))


class Unit(Thing):
    profile = Field[Profile](Profile(""))
    side = Field[str]("")
    status = Field[Status](Status.IN_PLAY)
    shield = Field[int](0)
    restrictions = Field[Restrictions](())
    ineligible = Field[bool](False)  # for Ramming Speed
    activated = Field[bool](False)
    damage = Field[tuple[str, ...]](())  # noted in this battle
    remembered = Field[tuple[Weapon, ...]](())
    rammed = Field[int](0)  # how far its last Ramming Speed went
    locks = Field[int](0)  # the Target Locks of the last attack on it
    attack_shield = Field[int | None](None)  # its Shield during that attack

    @property
    def battle(self) -> Battle:
        return Battle.on(self.table)

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def player(self) -> str:
        return self.battle.side_name(self.side)

    @property
    def in_play(self) -> bool:
        return self.status == Status.IN_PLAY

    @property
    def acting(self) -> bool:
        return self.battle.actor == self.id

    @property
    def enemies(self) -> list["Unit"]:
        return [unit for unit in self.battle.units if unit.side != self.side and unit.in_play]

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        known = {weapon.name: weapon for weapon in self.remembered}
        return tuple(known.get(weapon.name, weapon) for weapon in self.profile.weapons)

    def remember(self, weapon: Weapon) -> None:
        self.remembered = tuple({each.name: each for each in (*self.remembered, weapon)}.values())

    def restrict(self, names: Iterable[str]) -> None:
        if new := [name for name in names if name not in self.restrictions]:
            self.restrictions += tuple(new)
            self.table.say(f"{self.name} is restricted: {', '.join(new)}")

    def clear_restrictions(self) -> None:
        if self.restrictions:
            self.table.say(f"{self.name} is no longer restricted: {', '.join(self.restrictions)}")
            self.restrictions = ()


FIELD_TYPES = field_types(Battle, Unit)
