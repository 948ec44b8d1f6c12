"""Dice, and the ways in which a rule reads them.

A rule sees only the reading. That is what lets odds group 36 throws into "passed" and "failed".
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement, product, repeat
from math import factorial
from operator import itemgetter
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar, cast

Face = int | str
T = TypeVar("T", bound=Hashable)
F = TypeVar("F", bound=Face)
_WEIGHT = itemgetter(1)


class Die(NamedTuple):
    """`faces` are in the order of the numbers on a plain die that stands in for this one."""

    name: str
    faces: tuple[Face, ...]


def numbered(sides: int) -> Die:
    return Die(f"D{sides}", tuple(range(1, sides + 1)))


D6 = numbered(6)


def face_text(face: Face) -> str:
    text = str(face).replace("_", " ")
    return text[:1].upper() + text[1:]


def total(faces: Sequence[Face]) -> int:
    return sum(cast("Sequence[int]", faces))


class Reading(Generic[T]):
    """A function of the faces. Subclasses are frozen dataclasses, so that equal readings share a cache."""

    ordered: ClassVar[bool] = False  # whether it matters which die shows which face
    joiner: ClassVar[str] = ", "

    def read(self, faces: tuple[Face, ...], modifier: int) -> T:
        raise NotImplementedError

    def text(self, value: T) -> str:
        return str(value)

    def need(self, modifier: int) -> str:
        """What the dice must show, modifiers included, such as "5+"."""
        return ""

    def ways(self, die: Die, count: int, modifier: int, given: tuple[Face, ...]) -> dict[T, int] | None:
        """How many throws of `count` more dice give each value, if it can be told without trying them."""
        return None

    def shortcuts(self, values: Iterable[T]) -> Iterable[T]:
        """The results that a player may give in one tap instead of the faces."""
        return values


@dataclass(frozen=True)
class Passes(Reading[bool]):
    """The sum of a die or two, with modifiers, reaches `target`."""

    target: int
    one_fails: bool = False
    six_passes: bool = False
    words: tuple[str, str] = ("Failed", "Passed")
    joiner = "+"

    def least(self, modifier: int) -> int:
        """The lowest sum that passes."""
        least = max(self.target - modifier, 1 + self.one_fails)
        return min(least, 6) if self.six_passes else least

    def read(self, faces: tuple[Face, ...], modifier: int) -> bool:
        return total(faces) >= self.least(modifier)

    def text(self, value: bool) -> str:
        return self.words[value]

    def need(self, modifier: int) -> str:
        return f"{self.least(modifier)}+"

    def ways(self, die: Die, count: int, modifier: int, given: tuple[Face, ...]) -> dict[bool, int]:
        sums = _sums(die, count)
        failed = bisect_left(sums, self.least(modifier) - total(given))
        return {False: failed, True: len(sums) - failed}


@dataclass(frozen=True)
class Sum(Reading[int]):
    joiner = "+"

    def read(self, faces: tuple[Face, ...], modifier: int) -> int:
        return total(faces) + modifier


@dataclass(frozen=True)
class D3(Reading[int]):
    """Each D6 halved and rounded up."""

    def read(self, faces: tuple[Face, ...], modifier: int) -> int:
        return sum((int(face) + 1) // 2 for face in faces) + modifier

    def text(self, value: int) -> str:
        return f"{value} on a D3"

    def need(self, modifier: int) -> str:
        return "D3"


@dataclass(frozen=True)
class Row(Reading[T]):
    """A row of a table, each given with its highest total. The last row has no upper end."""

    rows: tuple[tuple[int, T], ...]
    joiner = "+"

    def number(self, faces: tuple[Face, ...]) -> int:
        return total(faces)

    def read(self, faces: tuple[Face, ...], modifier: int) -> T:
        number = self.number(faces) + modifier
        return next((row for highest, row in self.rows if number <= highest), self.rows[-1][1])


@dataclass(frozen=True)
class D66(Row[T]):
    ordered = True
    joiner = ""

    def number(self, faces: tuple[Face, ...]) -> int:
        return 10 * int(faces[0]) + int(faces[1])

    def need(self, modifier: int) -> str:
        return "D66"


@dataclass(frozen=True)
class Shown(Reading[F]):
    """The face of a single die."""

    def read(self, faces: tuple[Face, ...], modifier: int) -> F:
        return cast(F, faces[0])

    def text(self, value: F) -> str:
        return face_text(value)

    def shortcuts(self, values: Iterable[F]) -> Iterable[F]:
        return ()


@dataclass(frozen=True)
class AllShown(Reading[tuple[F, ...]]):
    """Every face, in sorted order."""

    def read(self, faces: tuple[Face, ...], modifier: int) -> tuple[F, ...]:
        return cast("tuple[F, ...]", tuple(sorted(faces, key=str)))

    def text(self, value: tuple[F, ...]) -> str:
        return ""

    def shortcuts(self, values: Iterable[tuple[F, ...]]) -> Iterable[tuple[F, ...]]:
        return ()


@dataclass(frozen=True)
class AnyShown(Reading[frozenset[F]]):
    """The different faces that came up, of which the roller will keep one."""

    def read(self, faces: tuple[Face, ...], modifier: int) -> frozenset[F]:
        return cast("frozenset[F]", frozenset(faces))

    def text(self, value: frozenset[F]) -> str:
        return face_text(next(iter(value))) if len(value) == 1 else ""

    def shortcuts(self, values: Iterable[frozenset[F]]) -> Iterable[frozenset[F]]:
        return (value for value in values if len(value) == 1)


@dataclass(frozen=True)
class FirstShown(AnyShown[F]):
    """The face that is kept when nobody is there to choose: the first of `order` that came up."""

    order: tuple[F, ...]

    def read(self, faces: tuple[Face, ...], modifier: int) -> frozenset[F]:
        return frozenset([face for face in self.order if face in faces][:1])

    def ways(self, die: Die, count: int, modifier: int, given: tuple[Face, ...]) -> dict[frozenset[F], int]:
        # A face is kept when no earlier one came up, less the throws in which it did not come up either.
        ways, later = {}, len(die.faces)
        for face in self.order:
            sides, later = later, later - die.faces.count(face)
            ways[frozenset([face])] = sides**count - (0 if face in given else later**count)
            if face in given:
                break
        return ways


@lru_cache(maxsize=4096)
def weights(
    die: Die, count: int, reading: Reading[Any], modifier: int, given: tuple[Face, ...] = ()
) -> tuple[tuple[Any, int], ...]:
    """Each reading with the number of throws that give it, when the first dice show `given`."""
    ways = reading.ways(die, count - len(given), modifier, given)
    if ways is None:
        ways, read = {}, reading.read
        for faces, weight in _throws(die, count - len(given), reading.ordered):
            value = read(given + faces, modifier)
            ways[value] = ways.get(value, 0) + weight
    return tuple(filter(_WEIGHT, ways.items()))


@lru_cache(maxsize=256)
def _throws(die: Die, count: int, ordered: bool) -> list[tuple[tuple[Face, ...], int]]:
    if ordered or count < 2:
        return list(zip(product(die.faces, repeat=count), repeat(1)))
    sides = Counter(die.faces)
    throws = []
    for faces in combinations_with_replacement(sides, count):
        weight = factorial(count)
        for face in set(faces):
            times = faces.count(face)
            weight = weight // factorial(times) * sides[face] ** times
        throws.append((faces, weight))
    return throws


@lru_cache(maxsize=16)
def _sums(die: Die, count: int) -> list[int]:
    return sorted(map(sum, product(cast("tuple[int, ...]", die.faces), repeat=count)))
