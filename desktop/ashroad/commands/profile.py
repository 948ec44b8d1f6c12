"""A unit as its force knows it, and the form on which players write one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ashroad.engine.forms import LONGEST_TEXT, Facts, Form, Number, Option, Pick, Text

HIGHEST = 999  # of any characteristic
MOST_WEAPONS = 12


@dataclass(frozen=True, slots=True)
class Weapon:
    """`dice` and `need` are what the players last gave for its Target Lock. They are 0 until then."""

    name: str
    dice: int = 0
    need: int = 0


@dataclass(frozen=True, slots=True)
class Profile:
    name: str
    vehicle: bool = True
    move: int = 0
    shield: int = 0  # unmodified
    resolve: int = 0
    weapons: tuple[Weapon, ...] = ()
    damage: tuple[str, ...] = ()  # noted in earlier battles

    @property
    def kind(self) -> str:
        return "Vehicle" if self.vehicle else "Unit"


def listed(text: str) -> list[str]:
    """The names in a typed list."""
    return [" ".join(words) for part in re.split("[,;]", text) if (words := part.split())]


def typed(names: Iterable[str]) -> str:
    """A list as players would type it, which still fits its field if they typed it without spaces."""
    text = ", ".join(names)
    return text if len(text) <= LONGEST_TEXT else text.replace(", ", ",")


class ProfileForm:
    def __init__(self, title: str, start: Profile) -> None:
        self._start = start
        kinds = [Option(True, "Vehicle"), Option(False, "Other unit")]
        self._name = Text("name", "Name", start.name)
        self._kind = Pick("vehicle", "Kind", kinds, int(not start.vehicle))
        self._move = Number("move", "Move", start.move, 0, HIGHEST)
        self._shield = Number("shield", "Shield", start.shield, 0, HIGHEST)
        self._resolve = Number("resolve", "Resolve", start.resolve, 0, HIGHEST)
        self._weapons = Text("weapons", "Weapons", typed(weapon.name for weapon in start.weapons))
        self.form = Form(
            title,
            [self._name, self._kind, self._move, self._shield, self._resolve, self._weapons],
            "Give the unmodified Shield, and list the weapons with commas.",
            check=self._fault,
        )

    def _fault(self, facts: Facts) -> str | None:
        if not facts[self._name]:
            return "A unit needs a name."
        if len(listed(facts[self._weapons])) > MOST_WEAPONS:
            return f"A unit has {MOST_WEAPONS} weapons at most."
        return None

    def profile(self, facts: Facts) -> Profile:
        known = {weapon.name: weapon for weapon in self._start.weapons}
        return replace(
            self._start,
            name=facts[self._name],
            vehicle=facts[self._kind],
            move=facts[self._move],
            shield=facts[self._shield],
            resolve=facts[self._resolve],
            weapons=tuple(known.get(name, Weapon(name)) for name in listed(facts[self._weapons])),
        )
