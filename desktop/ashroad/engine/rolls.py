"""A request to roll dice. In a step: `passed = yield from roll(...)`."""

from collections.abc import Generator, Hashable
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from ashroad.engine.dice import D6, Die, Face, Reading, face_text, weights
from ashroad.engine.errors import Refused

T = TypeVar("T", bound=Hashable)
MOST_SHORTCUT_DICE = 8


class Modifier(NamedTuple):
    name: str
    value: int

    def __str__(self) -> str:
        return f"{self.name} {self.value:+}".replace(" -", " −")


@dataclass(frozen=True, slots=True)
class Thrown:
    """A player's answer. For each throw of the roll: its faces, or the text of one of its shortcuts."""

    dice: tuple[tuple[Face, ...] | str, ...]


class Throw(NamedTuple, Generic[T]):
    """Dice of one sort that are read together. `kind` names them in scripts and named modifiers."""

    kind: str
    reading: Reading[T]
    number: int = 1
    die: Die = D6


class Roll(NamedTuple):
    """Dice that players throw together. The modifiers apply to the first throw."""

    title: str
    who: str
    throws: tuple[Throw[Any], ...]
    modifiers: tuple[Modifier, ...] = ()
    reminders: tuple[str, ...] = ()
    reference: tuple[tuple[str, str], ...] = ()  # a table to show beside the dice

    def modifier(self, index: int = 0) -> int:
        return 0 if index else sum([modifier.value for modifier in self.modifiers])

    def need(self, index: int = 0) -> str:
        return self.throws[index].reading.need(self.modifier(index))

    def adjustable(self) -> bool:
        """Whether a named modifier could mean anything here."""
        return all(isinstance(face, int) for face in self.throws[0].die.faces)

    def weights(self, index: int = 0) -> tuple[tuple[Any, int], ...]:
        throw = self.throws[index]
        return weights(throw.die, throw.number, throw.reading, self.modifier(index))

    def chance(self) -> Fraction:
        """The chance that the first throw's reading is true."""
        ways = self.weights()
        return Fraction(sum(weight for value, weight in ways if value), sum(weight for _, weight in ways))

    def shortcuts(self, index: int = 0) -> dict[str, Hashable]:
        """One-tap answers for a throw, by their text."""
        throw = self.throws[index]
        if throw.number > MOST_SHORTCUT_DICE:
            return {}
        values = throw.reading.shortcuts(value for value, _ in self.weights(index))
        return {throw.reading.text(value): value for value in values}

    def at_random(self, random: Random) -> Thrown:
        return Thrown(tuple(tuple(random.choices(t.die.faces, k=t.number)) for t in self.throws))

    def read(self, answer: Thrown) -> tuple[Hashable, ...]:
        if len(answer.dice) != len(self.throws):
            raise Refused(f"{self.title} takes other dice.")
        return tuple(self._read(index, given) for index, given in enumerate(answer.dice))

    def _read(self, index: int, given: tuple[Face, ...] | str) -> Any:
        throw = self.throws[index]
        if isinstance(given, str):
            if given not in (shortcuts := self.shortcuts(index)):
                raise Refused(f"{self.title} cannot end as {given}.")
            return shortcuts[given]
        if len(given) != throw.number or any(face not in throw.die.faces for face in given):
            raise Refused(f"{self.title} takes {throw.number} × {throw.die.name}.")
        # The die's own faces, so that a face read back from a file is an enum again.
        faces = tuple(throw.die.faces[throw.die.faces.index(face)] for face in given)
        return throw.reading.read(faces, self.modifier(index))

    def heading(self) -> str:
        return f"{self.title} ({need})" if (need := self.need()) else self.title

    def describe(self, answer: Thrown) -> str:
        """The dice and what they came to, for the log."""
        parts = []
        for throw, given, value in zip(self.throws, answer.dice, self.read(answer), strict=True):
            if isinstance(given, str):
                parts.append(given)
                continue
            faces, result = throw.reading.joiner.join(map(face_text, given)), throw.reading.text(value)
            parts.append(f"{faces} → {result}" if result and result not in faces.split(", ") else faces)
        named = ", ".join(map(str, self.modifiers))
        return "; ".join(parts) + (f" [{named}]" if named else "")


def throw_all(request: Roll) -> Generator[Roll, Any, tuple[Any, ...]]:
    """Ask for a roll, taking on board any modifier that a player adds first."""
    while isinstance(reply := (yield request), Modifier):
        request = request._replace(modifiers=(*request.modifiers, reply))
    readings: tuple[Any, ...] = reply
    return readings


def roll(
    title: str,
    who: str,
    throw: Throw[T],
    modifiers: tuple[Modifier, ...] = (),
    reminders: tuple[str, ...] = (),
    reference: tuple[tuple[str, str], ...] = (),
) -> Generator[Roll, Any, T]:
    value: T = (yield from throw_all(Roll(title, who, (throw,), modifiers, reminders, reference)))[0]
    return value


def at_random(title: str, who: str, names: list[str]) -> Generator[Roll, Any, int]:
    """The position of one name, all being equally likely."""
    if len(names) == 1:
        return 0
    throw = Throw(
        "random", _Position(tuple(names)), 1, Die(f"D{len(names)}", tuple(range(1, len(names) + 1)))
    )
    return (yield from roll(title, who, throw))


@dataclass(frozen=True)
class _Position(Reading[int]):
    names: tuple[str, ...]

    def read(self, faces: tuple[Face, ...], modifier: int) -> int:
        return int(faces[0]) - 1

    def text(self, value: int) -> str:
        return f"{value + 1}. {self.names[value]}"
