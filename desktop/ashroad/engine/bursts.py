"""A table of all that follows from a step that comes several times running, such as one hit of a burst."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from math import lcm

from ashroad.engine.packed import SPARE_BITS, Piece, Weights

PLACE = (1 << SPARE_BITS) - 1
RECENT = 16


class Burst:
    """It has a row for each value of the bits in `mask`, and clears the other bits that the step touches."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self.touched = self.mask = 0
        self.nested = False  # a burst follows from the step, so its own rows would be long
        self._spend = spend
        self._ends: dict[int, int] = {}  # each value that a row can leave in `mask`, with its number
        self._rows: dict[int, tuple[int, list[tuple[int, int]]]] = {}  # a total, and each end's share of it
        self._recent: list[tuple[Weights, Piece]] = []

    def recalled(self, states: Weights) -> Piece | None:
        """Three hits are two hits and one more, so the same states come back."""
        for before, piece in self._recent:
            if before is states or before == states:
                return piece
        return None

    def remember(self, states: Weights, piece: Piece) -> None:
        self._recent = [(states, piece), *self._recent[:RECENT]]

    def widen(self, touched: int, dropped: int) -> None:
        self.touched |= touched
        if more := touched & ~dropped & ~self.mask:
            self.mask, self._rows, self._ends = self.mask | more, {}, {}

    def starts(self, states: Weights) -> list[int]:
        """A state for each row that is missing. Each carries its place, so all can be played at once."""
        mask, rows = self.mask, self._rows
        missing = {state & mask: state for state in states if state & mask not in rows}
        return [state & ~PLACE | place for place, state in enumerate(missing.values())]

    def add_rows(self, starts: list[int], played: Piece, dropped: int) -> None:
        ends, share, total = played
        kept, numbers = self.mask & ~dropped, self._ends
        rows: list[Weights] = [{} for _ in starts]
        for end, weight in ends.items():
            row, number = rows[end & PLACE], numbers.setdefault(end & kept, len(numbers))
            row[number] = row.get(number, 0) + weight * share
        for start, row in zip(starts, rows, strict=True):
            self._rows[start & self.mask] = total, list(row.items())
        self._spend(2 * len(ends))

    def after(self, states: Weights) -> Piece:
        mask, untouched, rows, spend = self.mask, ~self.touched, self._rows, self._spend
        common = lcm(*{rows[state & mask][0] for state in states})
        # Summed by each end's number, which is cheaper to hash than a state.
        sums: defaultdict[int, defaultdict[int, int]] = defaultdict(partial(defaultdict, int))
        for state, weight in states.items():
            total, shares = rows[state & mask]
            weight *= common // total
            alike = sums[state & untouched]
            for number, share in shares:
                alike[number] += weight * share
            spend((6 + len(shares)) * (1 + (weight.bit_length() >> 10)))
        ends = list(self._ends)
        after = {rest | ends[n]: weight for rest, alike in sums.items() for n, weight in alike.items()}
        return after, 1, common
