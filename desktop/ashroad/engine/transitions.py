"""What steps, with all that follows from them, do to one state or to many at once.

Three things keep the work down. States that a step cannot tell apart go through it together, and it is run
for only one of them. Agendas that end alike are merged before their ending. And a step that comes several
times running, such as one hit of a burst, gets a table of all that follows from it.
"""

from collections.abc import Iterable
from math import lcm

from ashroad.engine.branches import Agenda, Explorer, Fan, Node
from ashroad.engine.bursts import Burst
from ashroad.engine.packed import Piece, TooMuchWork, Weights

FORK_WORK = 30
PIECE_WORK = 6
MOST_STATES = 250_000
Forks = dict[Agenda, list[Piece]]  # states by what they have still to play


class Transitions:
    """`touched` gathers the bits that steps read or write.

    With `thrifty`, tables drop the bits that have been written and never read, and `dropped` gathers those.
    """

    def __init__(self, explorer: Explorer, thrifty: bool) -> None:
        self.touched = 0
        self.dropped = 0
        self._explorer = explorer
        self._thrifty = thrifty
        self._repeats = 0
        self._bursts: dict[Node, Burst] = {}

    def merged(self, pieces: list[Piece]) -> Piece:
        if len(pieces) == 1:
            return pieces[0]
        common = lcm(*[piece[2] for piece in pieces])
        merged: Weights = {}
        held, work = merged.get, 0
        for states, share, total in pieces:
            share *= common // total
            work += len(states) + PIECE_WORK
            for state, weight in states.items():
                merged[state] = held(state, 0) + weight * share
        self._spend(work, merged)
        return merged, 1, common

    def fork(self, node: Node, piece: Piece, forks: Forks) -> Forks:
        """Add to `forks` the step alone, before any that follow it."""
        states, share, total = piece
        for (out_of, branches), group in self._sorted(node, states):
            for (agenda, kept, bits), part in branches:
                after = self._overwritten(group, kept, bits) if ~kept else group
                forks.setdefault(agenda, []).append((after, share * part, total * out_of))
        self.touched |= node.touched
        return forks

    def _sorted(self, node: Node, states: Weights) -> Iterable[tuple[Fan, Weights]]:
        """The states, by what the step does to them."""
        explorer, known, run = self._explorer, node.fans.get, self._explorer.run
        explorer.spend(FORK_WORK)
        state = next(iter(states))
        fan = known(state & node.read) or run(node, state)
        if len(states) == 1 or not node.read & explorer.ever_written:
            return [(fan, states)]
        groups: dict[Fan, Weights] = {}
        mask = None
        while mask != node.read:
            mask, groups = node.read, {}
            group_of: dict[int, Weights] = {}
            for state, weight in states.items():
                group = group_of.get(state & mask)
                if group is None:
                    fan = known(state & mask) or run(node, state)
                    if node.read != mask:
                        break
                    group = group_of[state & mask] = groups.setdefault(fan, {})
                group[state] = weight
            explorer.spend(len(states) + 4 * len(group_of))
        return groups.items()

    def _overwritten(self, states: Weights, kept: int, bits: int) -> Weights:
        after: Weights = {}
        for state, weight in states.items():
            state = state & kept | bits
            after[state] = after.get(state, 0) + weight
        self._explorer.spend(len(states))
        return after

    def finish(self, forks: Forks, ends: list[Piece]) -> list[Piece]:
        """Add to `ends` the states once every agenda has been played."""
        by_last: dict[Node, Forks] = {}
        for agenda, pieces in forks.items():
            if not agenda:
                ends += pieces
            elif len(forks) == 1 or (agenda[0] is agenda[-1] and agenda[0].repeated):
                self._play(agenda, self.merged(pieces), ends)
            else:
                by_last.setdefault(agenda[-1], {})[agenda[:-1]] = pieces
        # What the last steps go on to is pooled, as many results lead to the same few tests.
        later: Forks = {}
        for last, before in by_last.items():
            piece = self.merged(self.finish(before, []))
            if last.repeated or len(by_last) == 1:
                self._through(last, piece, ends)
            else:
                self.fork(last, piece, later)
        return self.finish(later, ends) if later else ends

    def _play(self, agenda: Agenda, piece: Piece, ends: list[Piece]) -> None:
        for node in agenda[:-1]:
            pieces: list[Piece] = []
            self._through(node, piece, pieces)
            piece = self.merged(pieces)
        self._through(agenda[-1], piece, ends)

    def _through(self, node: Node, piece: Piece, ends: list[Piece]) -> None:
        """The step with all that follows from it."""
        states, share, total = piece
        if node.repeated:
            after, part, out_of = self._repeat(node, states)
            ends.append((after, share * part, total * out_of))
        elif len(states) == 1:
            ((state, weight),) = states.items()
            self._walk(node, state, share * weight, total, ends)
        else:
            self.finish(self.fork(node, piece, {}), ends)

    def _walk(self, node: Node, state: int, share: int, total: int, ends: list[Piece]) -> None:
        """One state needs no sorting, and no merging until its branches come together again."""
        explorer = self._explorer
        out_of, branches = node.fans.get(state & node.read) or explorer.run(node, state)
        if node.rejoins:
            self.finish(self.fork(node, ({state: 1}, share, total), {}), ends)
            return
        self.touched |= node.touched
        explorer.spend(PIECE_WORK)
        total *= out_of
        for (agenda, kept, bits), part in branches:
            if not agenda:
                ends.append(({state & kept | bits: part}, share, total))
            elif len(agenda) == 1 and not agenda[0].repeated:
                self._walk(agenda[0], state & kept | bits, share * part, total, ends)
            else:
                self._play(agenda, ({state & kept | bits: part}, share, total), ends)

    def _repeat(self, node: Node, states: Weights) -> Piece:
        burst = self._bursts.get(node) or self._bursts.setdefault(node, Burst(self._explorer.spend))
        piece = burst.recalled(states)
        if piece is None:
            self._repeats += 1
            while not burst.nested and (starts := burst.starts(states)):
                burst.add_rows(starts, self._once(node, burst, dict.fromkeys(starts, 1)), self.dropped)
            piece = self._once(node, burst, states) if burst.nested else burst.after(states)
            self._spend(0, piece[0])
            burst.remember(states, piece)
        self.touched |= burst.touched
        return piece

    def _once(self, node: Node, burst: Burst, states: Weights) -> Piece:
        """Play a repeated step without its table, and tell the table what that was found to involve."""
        outer, repeats, self.touched = self.touched, self._repeats, 0
        piece = self.merged(self.finish(self.fork(node, (states, 1, 1), {}), []))
        if self._thrifty:
            self.dropped |= self._explorer.ever_written & ~self._explorer.ever_read
        burst.widen(self.touched, self.dropped)
        burst.nested |= self._repeats > repeats + 1
        self.touched |= outer
        return piece

    def _spend(self, merges: int, states: Weights) -> None:
        """Long scripts make long numbers, which are slower to add. States that multiply are refused early."""
        if len(states) > MOST_STATES:
            raise TooMuchWork
        self._explorer.spend(merges * (1 + (next(iter(states.values())).bit_length() >> 10)))
