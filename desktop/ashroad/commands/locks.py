"""Target Lock: how many dice succeed, with Overcharge failing those below the target's Resolve."""

from dataclasses import dataclass
from math import comb

from ashroad.engine.dice import Die, Face, Reading

MOST_DICE = 30
MOST_MODIFIER = 100


@dataclass(frozen=True)
class Locks(Reading[int]):
    """`resolve` is None unless the target Overcharged."""

    target: int
    resolve: int | None = None
    after_modifiers: bool = False

    def least(self, modifier: int) -> int:
        """The lowest face that succeeds."""
        if self.resolve is None:
            return self.target - modifier
        return max(self.target - modifier, self.resolve - modifier * self.after_modifiers)

    def read(self, faces: tuple[Face, ...], modifier: int) -> int:
        least = self.least(modifier)
        return sum(int(face) >= least for face in faces)

    def text(self, value: int) -> str:
        return f"{value} locked"

    def need(self, modifier: int) -> str:
        return f"{max(1, self.least(modifier))}+"

    def ways(self, die: Die, count: int, modifier: int, given: tuple[Face, ...]) -> dict[int, int]:
        good, sure = self.read(die.faces, modifier), self.read(given, modifier)
        bad = len(die.faces) - good
        return {sure + n: comb(count, n) * good**n * bad ** (count - n) for n in range(count + 1)}
