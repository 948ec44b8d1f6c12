"""What steps do to many states at once.

Three things keep the work down. States that a step cannot tell apart go through it together, and it is run
for only one of them. Agendas that end alike are merged before their ending. And a step that comes several
times running, such as one hit of a burst, gets a table of all that follows from it.
"""

from math import lcm

from ashroad.engine.branches import Agenda, Explorer, Fan, Node, Weights
from ashroad.engine.packed import SPARE_BITS, TooMuchWork

PLACE = (1 << SPARE_BITS) - 1
RECENT = 16
FORK_WORK = 30
MOST_STATES = 250_000
Piece = tuple[Weights, int, int]  # states, and the numerator and denominator of a factor on their weights
Forks = dict[Agenda, list[Piece]]  # states by what they have still to play


class _Table:
    """For each value of the bits in `mask`: a denominator, and the weight of each change to the state."""

    def __init__(self) -> None:
        self.mask = 0
        self.rows: dict[int, tuple[int, list[tuple[int, int]]]] = {}
        self.recent: list[tuple[Weights, Piece]] = []


class Transitions:
    """`touched` gathers the bits that steps read or write.

    With `thrifty`, tables drop the bits that have been written and never read, and `dropped` gathers those.
    """

    def __init__(self, explorer: Explorer, thrifty: bool) -> None:
        self.touched = 0
        self.dropped = 0
        self._explorer = explorer
        self._thrifty = thrifty
        self._tables: dict[Node, _Table] = {}

    def merged(self, pieces: list[Piece]) -> Piece:
        if len(pieces) == 1:
            return pieces[0]
        common = lcm(*[piece[2] for piece in pieces])
        merged: Weights = {}
        held, work = merged.get, 0
        for states, share, total in pieces:
            share *= common // total
            work += len(states) + 4
            for state, weight in states.items():
                merged[state] = held(state, 0) + weight * share
        self._spend(work, merged)
        return merged, 1, common

    def fork(self, node: Node, piece: Piece) -> Forks:
        """The step alone, before any that follow it."""
        states, share, total = piece
        forks: Forks = {}
        self._explorer.spend(FORK_WORK)
        for fan, group in self._sorted(node, states).items():
            self.touched |= fan.written
            for agenda, written, bits, part, out_of in fan.branches:
                after = self._overwritten(group, ~written, bits) if written else group
                forks.setdefault(agenda, []).append((after, share * part, total * out_of))
        return forks

    def _overwritten(self, states: Weights, kept: int, bits: int) -> Weights:
        after: Weights = {}
        for state, weight in states.items():
            state = state & kept | bits
            after[state] = after.get(state, 0) + weight
        self._explorer.spend(len(states))
        return after

    def finish(self, forks: Forks) -> list[Piece]:
        """The states once every agenda has been played."""
        if len(forks) == 1:
            ((agenda, pieces),) = forks.items()
            for node in agenda:
                pieces = self.through(node, self.merged(pieces) if len(pieces) > 1 else pieces[0])
            return pieces
        done: list[Piece] = []
        by_last: dict[Node, Forks] = {}
        for agenda, pieces in forks.items():
            if agenda:
                by_last.setdefault(agenda[-1], {})[agenda[:-1]] = pieces
            else:
                done += pieces
        for last, before in by_last.items():
            done += self.through(last, self.merged(self.finish(before)))
        return done

    def through(self, node: Node, piece: Piece) -> list[Piece]:
        """The step with all that follows from it."""
        if not node.repeated:
            return self.finish(self.fork(node, piece))
        states, share, total = piece
        after, _, out_of = self._by_table(node, states)
        return [(after, share, total * out_of)]

    def _sorted(self, node: Node, states: Weights) -> dict[Fan, Weights]:
        """The states, by what the step does to them."""
        fan_of = self._explorer.fan
        mask, fan = fan_of(node, next(iter(states)))
        self.touched |= mask
        if len(states) == 1 or not mask & self._explorer.ever_written:
            return {fan: states}
        fans: dict[int, Fan] = {}
        while not fans:
            examples = {state & mask: state for state in states}
            self._explorer.spend(len(states) // 2 + 4 * len(examples))
            for key, state in examples.items():
                read, fans[key] = fan_of(node, state)
                if read & ~mask:
                    mask, fans = mask | read, {}
                    break
        self.touched |= mask
        groups: dict[Fan, Weights] = {fan: {} for fan in fans.values()}
        if len(groups) == 1:
            return {fan: states}
        self._explorer.spend(len(states))
        for state, weight in states.items():
            groups[fans[state & mask]][state] = weight
        return groups

    def _by_table(self, node: Node, states: Weights) -> Piece:
        table = self._tables.get(node) or self._tables.setdefault(node, _Table())
        self.touched |= table.mask
        # Three hits are two hits and one more, so the same states come back.
        for before, piece in table.recent:
            if before is states or before == states:
                return piece
        while missing := {s & table.mask: s for s in states if s & table.mask not in table.rows}:
            self._add_rows(node, table, list(missing.values()))
        mask, kept, rows = table.mask, ~self.dropped, table.rows
        common = lcm(*{rows[state & mask][0] for state in states})
        after: Weights = {}
        held, spend = after.get, self._explorer.spend
        for state, weight in states.items():
            total, changes = rows[state & mask]
            weight *= common // total
            state &= kept
            for change, share in changes:
                changed = state ^ change
                after[changed] = held(changed, 0) + weight * share
            spend((6 + len(changes)) * (1 + (weight.bit_length() >> 10)))
        self._spend(0, after)
        table.recent = [(states, (after, 1, common)), *table.recent[:RECENT]]
        return after, 1, common

    def _add_rows(self, node: Node, table: _Table, states: list[int]) -> None:
        """Play all the states together, each carrying its place in the list."""
        explorer = self._explorer
        outer, self.touched = self.touched, 0
        starts = [state & ~PLACE | place for place, state in enumerate(states)]
        ends, share, total = self.merged(self.finish(self.fork(node, (dict.fromkeys(starts, 1), 1, 1))))
        if self._thrifty:
            self.dropped |= explorer.ever_written & ~explorer.ever_read
        kept = ~self.dropped
        if self.touched & kept & ~table.mask:
            table.mask, table.rows = (table.mask | self.touched) & kept, {}
        rows: list[Weights] = [{} for _ in starts]
        for end, weight in ends.items():
            row, change = rows[end & PLACE], (end ^ starts[end & PLACE]) & kept
            row[change] = row.get(change, 0) + weight * share
        for start, row in zip(starts, rows, strict=True):
            table.rows[start & table.mask] = total, list(row.items())
        explorer.spend(2 * len(ends))
        self.touched |= outer

    def _spend(self, merges: int, states: Weights) -> None:
        """Long scripts make long numbers, which are slower to add. States that multiply are refused early."""
        if len(states) > MOST_STATES:
            raise TooMuchWork
        self._explorer.spend(merges * (1 + (next(iter(states.values())).bit_length() >> 10)))
