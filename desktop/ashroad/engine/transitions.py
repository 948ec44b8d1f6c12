"""What a step does to a state, over every way its dice can fall.

A state is one integer: each field that steps touch gets a few bits, which hold the position of its
value among those seen. A step is worked out once for each different value of the bits that it touched.
"""

from collections.abc import Callable, Generator, Hashable
from itertools import product
from math import lcm
from typing import Any, NamedTuple, TypeVar

from ashroad.engine.dice import Face, weights
from ashroad.engine.errors import Refused
from ashroad.engine.events import Key
from ashroad.engine.forms import Facts
from ashroad.engine.rolls import Roll
from ashroad.engine.steps import Step
from ashroad.engine.table import Table, Values

T = TypeVar("T")
BITS = 10
LARGEST = (1 << BITS) - 1
SCRIPT = "\0dice"  # the thing whose fields hold the scripted faces still to come, by kind
REPLAY_WORK = 40  # one run of a step costs about as much as this many merges
Weights = dict[int, int]


class TooMuchWork(Refused):
    def __init__(self) -> None:
        super().__init__("This has too many possible outcomes to work out exactly. Give more of its dice.")


class Packed:
    """Stands in for a table's values, and notes which bits are touched."""

    def __init__(self, base: Values) -> None:
        self.base = base
        self.slots: dict[Key, tuple[int, int, list[Any], dict[Any, int]]] = {}
        self.state = 0
        self.touched = 0

    def get(self, key: Key, default: Any, /) -> Any:
        slot = self.slots.get(key)
        if slot is None:
            shift = BITS * len(self.slots)
            slot = self.slots[key] = (shift, LARGEST << shift, [self.base.get(key, default)], {})
        self.touched |= slot[1]
        return slot[2][(self.state >> slot[0]) & LARGEST]

    def __setitem__(self, key: Key, value: Any, /) -> None:
        """A field is always read before it is set, so its slot is there."""
        shift, mask, values, positions = self.slots[key]
        position = 0 if value == values[0] else positions.get(value)
        if position is None:
            position = positions[value] = len(values)
            values.append(value)
            if position > LARGEST:
                raise TooMuchWork
        self.state = self.state & ~mask | position << shift


class Branches(NamedTuple):
    """One step alone: for each list of next steps, the weight of each change (an XOR of the state)."""

    touched: int
    total: int
    changes: dict[tuple[Step, ...], Weights]


class Transition(NamedTuple):
    """A step with all that follows from it."""

    touched: int
    total: int
    changes: Weights


class Transitions:
    """Takes the table over: from now on it keeps no log and asks nobody."""

    def __init__(self, table: Table, budget: int, scripted: bool = False) -> None:
        self.packed = table.values = Packed(table.values)
        table.logged = table.attended = False
        self.budget = budget
        self.scripted = scripted
        self._branches: dict[Step, dict[int, dict[int, Branches]]] = {}
        self._transitions: dict[Step, dict[int, dict[int, Transition]]] = {}

    def spend(self, work: int) -> None:
        self.budget -= work
        if self.budget < 0:
            raise TooMuchWork

    def look(self, question: Callable[[], T], state: int) -> tuple[int, T]:
        self.spend(REPLAY_WORK)
        self.packed.state, self.packed.touched = state, 0
        answer = question()
        return self.packed.touched, answer

    def branches(self, step: Step, state: int) -> Branches:
        known = self._branches.setdefault(step, {})
        for mask, found in known.items():
            if result := found.get(state & mask):
                return result
        result = self._explore(step, state)
        known.setdefault(result.touched, {})[state & result.touched] = result
        return result

    def one_step(self, step: Step, states: Weights) -> Weights:
        """The states after the step alone, before any that follow it."""
        found = [self.branches(step, state) for state in states]
        common = lcm(*{branches.total for branches in found})
        after: Weights = {}
        for (state, weight), (_, parts, branches) in zip(states.items(), found, strict=True):
            for changes in branches.values():
                self.spend(len(changes))
                for change, share in changes.items():
                    after[state ^ change] = after.get(state ^ change, 0) + weight * share * (common // parts)
        return after

    def through(self, steps: tuple[Step, ...], states: Weights) -> Transition:
        """The states after all of `steps`. Their weights have grown by the factor `total`."""
        touched, total = 0, 1
        for step in steps:
            known = self._transitions.setdefault(step, {})
            found = []
            for state in states:
                for mask, by_state in known.items():
                    if transition := by_state.get(state & mask):
                        break
                else:
                    transition = self._transition(step, state)
                    known.setdefault(transition.touched, {})[state & transition.touched] = transition
                found.append(transition)
            common = lcm(*{transition.total for transition in found})
            after: Weights = {}
            for (state, weight), (mask, parts, changes) in zip(states.items(), found, strict=True):
                touched |= mask
                weight *= common // parts
                for change, share in changes.items():
                    after[state ^ change] = after.get(state ^ change, 0) + weight * share
                self.budget -= len(changes)
            self.spend(0)
            states, total = after, total * common
        return Transition(touched, total, states)

    def _transition(self, step: Step, state: int) -> Transition:
        touched, total, branches = self._explore(step, state)
        ends = [
            self.through(steps, {state ^ change: weight for change, weight in changes.items()})
            for steps, changes in branches.items()
        ]
        common = lcm(*[end.total for end in ends])
        merged: Weights = {}
        for mask, parts, states in ends:
            touched |= mask
            for after, weight in states.items():
                merged[after ^ state] = merged.get(after ^ state, 0) + weight * (common // parts)
        return Transition(touched, total * common, merged)

    def _explore(self, step: Step, state: int) -> Branches:
        """Run the step once for each sequence of readings, since a generator cannot be copied."""
        packed = self.packed
        packed.touched = 0
        ends: list[tuple[tuple[Step, ...], int, int, int]] = []
        paths: list[tuple[tuple[Any, ...], int, int]] = [((), 1, 1)]
        while paths:
            self.spend(REPLAY_WORK)
            replies, weight, total = paths.pop()
            packed.state = state
            result = step.rule(*step.args)
            if isinstance(result, Generator):
                play, reply, position = result, None, 0
                try:
                    while True:
                        request = play.send(reply)
                        if type(request) is not Roll:
                            reply = Facts()
                            continue
                        given = self._scripted(request) if self.scripted else None
                        if position == len(replies):
                            ways = _ways(request, given)
                            total *= sum([share for _, share in ways])
                            paths += [((*replies, way), weight * share, total) for way, share in ways[1:]]
                            replies, weight = (*replies, ways[0][0]), weight * ways[0][1]
                        reply = replies[position]
                        position += 1
                except StopIteration as stop:
                    result = stop.value
            ends.append((tuple(result), packed.state ^ state, weight, total))
        common = lcm(*[end[3] for end in ends])
        branches: dict[tuple[Step, ...], Weights] = {}
        for steps, change, weight, total in ends:
            changes = branches.setdefault(steps, {})
            changes[change] = changes.get(change, 0) + weight * (common // total)
        return Branches(packed.touched, common, branches)

    def _scripted(self, request: Roll) -> list[tuple[Face, ...]]:
        given = []
        for throw in request.throws:
            faces = self.packed.get((SCRIPT, throw.kind), ())
            given.append(faces[: throw.number])
            if faces:
                self.packed[SCRIPT, throw.kind] = faces[throw.number :]
        return given


def _ways(request: Roll, given: list[tuple[Face, ...]] | None) -> list[tuple[tuple[Hashable, ...], int]]:
    each = [
        weights(
            throw.die, throw.number, throw.reading, request.modifier(index), given[index] if given else ()
        )
        for index, throw in enumerate(request.throws)
    ]
    ways = []
    for parts in product(*each):
        share = 1
        for _, weight in parts:
            share *= weight
        ways.append((tuple([value for value, _ in parts]), share))
    return ways
