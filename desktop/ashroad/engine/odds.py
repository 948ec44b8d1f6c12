"""Exact odds, from the same steps that play the game.

Parts of the state that no step has tied together are kept apart, so that ten unrelated models cost
ten times one and not one to the tenth power.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from math import prod
from typing import NamedTuple, TypeVar

from ashroad.engine.branches import REPLAY_WORK, SCRIPT, Agenda, Explorer, Node
from ashroad.engine.dice import Face
from ashroad.engine.packed import TooMuchWork, Weights
from ashroad.engine.steps import Next, Step, step
from ashroad.engine.table import Table
from ashroad.engine.transitions import Forks, Transitions

T = TypeVar("T")
H = TypeVar("H", bound=Hashable)
BUDGET = 20_000_000


class _Part(NamedTuple):
    """Bits of the state that vary together, and the weight of each of their values."""

    mask: int
    states: Weights


class Odds:
    """Every state that the table could be in. Past `budget`, work is refused with `TooMuchWork`.

    `pause` is called every fraction of a millisecond, and may wait or raise. On a `brief` table, what steps
    write and nothing reads is dropped; if it is read after all, everything is played again with it kept.
    """

    def __init__(
        self,
        table: Table,
        budget: int = BUDGET,
        scripted: bool = False,
        pause: Callable[[], object] | None = None,
    ) -> None:
        self._table = table
        self._explorer = Explorer(table, budget, scripted, pause)
        self._played: list[Step] = []
        self._begin(thrifty=table.brief)

    def _begin(self, thrifty: bool) -> None:
        self._transitions = Transitions(self._explorer, thrifty)
        self._certain = 0
        self._parts: list[_Part] = []
        self._joint: tuple[list[_Part], int, Weights] = [], 0, {0: 1}  # the last that `_states` made

    @contextmanager
    def using(self, dice: Mapping[str, Iterable[Face]]) -> Iterator[None]:
        """Faces of each kind to use before chance takes over. They need `scripted`."""
        self.play(_load(self._table, tuple((kind, tuple(faces)) for kind, faces in dice.items())))
        yield
        self.play(_load(self._table, tuple((kind, ()) for kind in dice)))

    def play(self, *steps: Step) -> None:
        self._played += steps
        agenda = list(reversed(self._explorer.agenda(steps)))
        try:
            while agenda:
                agenda.extend(reversed(self._take(agenda.pop())))
        except RecursionError:
            raise TooMuchWork from None

    def changed(self) -> set[str]:
        """The ids of the things that a step may have changed."""
        return self._explorer.packed.changed()

    def chances(self, question: Callable[[], H]) -> dict[H, Fraction]:
        """The chance of each answer to a question about the table."""
        found = self._answers(question, 0)
        if self._transitions.dropped & self._explorer.ever_read:
            played, self._played = self._played, []
            self._begin(thrifty=False)
            self.play(*played)
            return self.chances(question)
        total = sum(found.values())
        return {answer: Fraction(weight, total) for answer, weight in found.items()}

    def _answers(self, question: Callable[[], H], read: int) -> dict[H, int]:
        """The weight of each answer. It is asked once for each value of the bits that it is known to read."""
        explorer, packed = self._explorer, self._explorer.packed
        asked = [part for part in self._parts if part.mask & read]
        unread = sum([part.mask for part in self._parts]) & ~read
        states = self._product(self._rest(asked), [self._told_apart(part.states, read) for part in asked])
        found: dict[H, int] = {}
        packed.read = read
        for packed.state, weight in states.items():
            explorer.spend(REPLAY_WORK)
            answer = question()
            if packed.read & unread:
                return self._answers(question, packed.read)
            found[answer] = found.get(answer, 0) + weight
        explorer.ever_read |= packed.read
        return found

    def _told_apart(self, states: Weights, bits: int) -> Weights:
        """One real state for each value of `bits`, with the weight of all that share the value."""
        self._explorer.spend(2 * len(states))
        examples: dict[int, int] = {}
        alike: Weights = {}
        for state, weight in states.items():
            state = examples.setdefault(state & bits, state)
            alike[state] = alike.get(state, 0) + weight
        return alike

    def _product(self, rest: int, parts: list[Weights]) -> Weights:
        # Paid for in advance, so that a product too large to hold is refused before it is begun.
        self._explorer.spend(4 * min(prod(map(len, parts)), 1 << 60))
        states = {rest: 1}
        for part in parts:
            states = {a | b: x * y for a, x in states.items() for b, y in part.items()}
        return states

    def forget(self, thing: str) -> None:
        """Stop telling states apart by a thing that will not be looked at again."""
        mask = self._explorer.packed.mask_of(thing)
        for part in [part for part in self._parts if part.mask & mask]:
            # It keeps one of its real states, so that it stays a thing that the rules could meet.
            kept, states = next(iter(part.states)) & mask, self._told_apart(part.states, ~mask)
            rest = self._rest([part])
            self._replace([part], {rest | state & ~mask | kept: weight for state, weight in states.items()})

    def _take(self, node: Node) -> Agenda:
        """Play one step. Where every outcome goes on in the same way, leave what follows to the caller."""
        transitions = self._transitions

        def work(states: Weights) -> tuple[int, tuple[Agenda, Weights | None]]:
            transitions.touched, piece = 0, (states, 1, 1)
            forks: Forks = {(node,): [piece]} if node.repeated else transitions.fork(node, piece, {})
            if len(forks) == 1 and not node.repeated:
                ((agenda, pieces),) = forks.items()
            else:
                agenda, pieces = (), transitions.finish(forks, [])
            after = transitions.merged(pieces)[0]
            return transitions.touched, (agenda, None if after is states else after)

        parts, (agenda, after) = self._over_enough(work)
        if after:
            self._replace(parts, after)
        return agenda

    def _over_enough(self, work: Callable[[Weights], tuple[int, T]]) -> tuple[list[_Part], T]:
        """Do `work` on the joint states of just those parts that it turns out to touch."""
        parts: list[_Part] = []
        if not self._parts:
            return parts, work({self._certain: 1})[1]
        while True:
            touched, result = work(self._states(parts))
            within = sum(part.mask for part in parts)
            more = [part for part in self._parts if part.mask & touched & ~within]
            if not more:
                return parts, result
            parts = parts + more

    def _rest(self, parts: list[_Part]) -> int:
        """The certain bits, and any one state of each of the other parts."""
        within = sum(part.mask for part in parts)
        return self._certain | sum(next(iter(p.states)) for p in self._parts if not p.mask & within)

    def _states(self, parts: list[_Part]) -> Weights:
        rest = self._rest(parts)
        if not parts:
            return {rest: 1}
        if self._joint[:2] != (parts, rest):
            self._joint = parts, rest, self._product(rest, [part.states for part in parts])
        return self._joint[2]

    def _replace(self, parts: list[_Part], states: Weights) -> None:
        within = sum(part.mask for part in parts)
        self._parts = [part for part in self._parts if not part.mask & within]
        self._explorer.spend(2 * len(states))
        first, varying = next(iter(states)), 0
        for state in states:
            varying |= state ^ first
        self._certain = first & ~varying & ~sum(part.mask for part in self._parts)
        if varying:
            self._parts.append(_Part(varying, {state & varying: weight for state, weight in states.items()}))


@step
def _load(table: Table, script: tuple[tuple[str, tuple[Face, ...]], ...]) -> Next:
    for kind, faces in script:
        table.put((SCRIPT, kind), faces, ())
    return ()
