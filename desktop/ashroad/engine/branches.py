"""What one step alone does to one state, over every way that its dice can fall."""

from collections.abc import Callable, Hashable
from math import gcd, lcm
from types import GeneratorType
from typing import Any, TypeVar

from ashroad.engine.dice import Face, weights
from ashroad.engine.forms import Facts
from ashroad.engine.packed import Packed, TooMuchWork
from ashroad.engine.rolls import Roll
from ashroad.engine.steps import Next, Step
from ashroad.engine.table import Table

T = TypeVar("T")
SCRIPT = "\0dice"  # the thing whose fields hold the scripted faces still to come, by kind
REPLAY_WORK = 200  # one run of a step costs about as much as this many merges
BREATH = 2000  # the work between two calls of `pause`
NO_FACTS = Facts()
Weights = dict[int, int]
Agenda = tuple["Node", ...]


# What follows, the bits written, their new values, and the chance of all that as a share of a total.
Branch = tuple[Agenda, int, int, int, int]


class Fan:
    """The branches of a step. Equal ones share a fan, so that states can be sorted by identity."""

    __slots__ = ("branches", "written")

    def __init__(self, branches: tuple[Branch, ...], written: int) -> None:
        self.branches = branches
        self.written = written


class Node:
    """A step with what is known of it. Equal steps share a node, so that agendas are cheap to hash."""

    __slots__ = ("known", "repeated", "step")

    def __init__(self, step: Step) -> None:
        self.step = step
        self.repeated = False  # some agenda holds it twice, as with the hits of one burst
        self.known: dict[int, dict[int, Fan]] = {}  # by the bits that it read, and then by their value


class Explorer:
    """Takes the table over: from now on it keeps no log and asks nobody."""

    def __init__(self, table: Table, budget: int, scripted: bool, pause: Callable[[], object] | None) -> None:
        self.packed = Packed(table.values)
        table.get, table.put = self.packed.get, self.packed.put
        table.logged = table.attended = False
        self.budget: float = budget
        self.ever_read = 0
        self.ever_written = 0
        self._scripted = scripted
        self._pause = pause
        self._next_breath: float = budget if pause else 0
        self._nodes: dict[Step, Node] = {}
        self._fans: dict[tuple[Branch, ...], Fan] = {}

    def spend(self, work: int) -> None:
        """Work is counted in merges of two states, which take longer when the states are long."""
        self.budget -= work * self.packed.bulk
        if self.budget < self._next_breath:
            if self.budget < 0 or not self._pause:
                raise TooMuchWork
            self._next_breath = max(0, self.budget - BREATH)
            self._pause()

    def agenda(self, steps: Next) -> Agenda:
        nodes = self._nodes
        agenda = tuple([nodes.get(step) or nodes.setdefault(step, Node(step)) for step in steps])
        for position in range(1, len(agenda)):
            if agenda[position] is agenda[position - 1]:
                agenda[position].repeated = True
        return agenda

    def look(self, question: Callable[[], T], state: int) -> tuple[int, T]:
        """The bits that a question reads, and its answer."""
        self.spend(REPLAY_WORK)
        packed = self.packed
        packed.state, packed.read = state, 0
        answer = question()
        self.ever_read |= packed.read
        return packed.read, answer

    def fan(self, node: Node, state: int) -> tuple[int, Fan]:
        """The bits that the step reads, and its branches. It is run only for a new value of those bits."""
        for mask, known in node.known.items():
            if fan := known.get(state & mask):
                return mask, fan
        packed, step = self.packed, node.step
        packed.state, packed.read, packed.written = state, 0, 0
        self.spend(REPLAY_WORK)
        result = step.rule(*step.args)
        if type(result) is GeneratorType:
            branches, written = self._every_way(step, state, result)
        else:
            written = packed.written
            branches = ((self.agenda(result) if result else (), written, packed.state & written, 1, 1),)
        self.ever_read |= packed.read
        self.ever_written |= written
        fan = self._fans.get(branches) or self._fans.setdefault(branches, Fan(branches, written))
        node.known.setdefault(packed.read, {})[state & packed.read] = fan
        return packed.read, fan

    def _every_way(self, step: Step, state: int, play: Any) -> tuple[tuple[Branch, ...], int]:
        """A generator cannot be copied, so it is run once for each sequence of readings."""
        packed, written = self.packed, 0
        ends: dict[tuple[Agenda, int, int], tuple[int, int]] = {}
        paths: list[tuple[tuple[Any, ...], int, int]] = []
        replies: tuple[Any, ...] = ()
        share = total = 1
        while True:
            reply, position = None, 0
            try:
                while True:
                    request = play.send(reply)
                    if type(request) is not Roll:
                        reply = NO_FACTS
                        continue
                    given = self._given(request) if self._scripted else None
                    if position == len(replies):
                        ways, out_of = ways_of(request, given)
                        total *= out_of
                        paths += [((*replies, way), share * weight, total) for way, weight in ways[1:]]
                        replies, share = (*replies, ways[0][0]), share * ways[0][1]
                    reply = replies[position]
                    position += 1
            except StopIteration as stop:
                agenda = self.agenda(stop.value) if stop.value else ()
            end = agenda, packed.written, packed.state & packed.written
            written |= packed.written
            if end in ends:
                other, out_of = ends[end]
                common = lcm(total, out_of)
                share, total = share * (common // total) + other * (common // out_of), common
            factor = gcd(share, total)
            ends[end] = share // factor, total // factor
            if not paths:
                return tuple([end + chance for end, chance in ends.items()]), written
            replies, share, total = paths.pop()
            self.spend(REPLAY_WORK * len(replies))
            packed.state, packed.written = state, 0
            play = step.rule(*step.args)

    def _given(self, request: Roll) -> list[tuple[Face, ...]]:
        given = []
        for throw in request.throws:
            faces = self.packed.get((SCRIPT, throw.kind), ())
            given.append(faces[: throw.number])
            if faces:
                self.packed.put((SCRIPT, throw.kind), faces[throw.number :], ())
        return given


def ways_of(
    request: Roll, given: list[tuple[Face, ...]] | None = None
) -> tuple[list[tuple[tuple[Hashable, ...], int]], int]:
    """Each reply that a roll can get with its weight, and the sum of the weights."""
    ways: list[tuple[tuple[Hashable, ...], int]] = [((), 1)]
    total = 1
    for index, (_, reading, number, die) in enumerate(request.throws):
        faces = given[index] if given else ()
        each = weights(die, number, reading, request.modifier(index), faces)
        ways = [((*reply, value), share * weight) for reply, share in ways for value, weight in each]
        total *= len(die.faces) ** (number - len(faces))
    return ways, total
