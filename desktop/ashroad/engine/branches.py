"""What one step alone does to one state, over every way that its dice can fall."""

from collections.abc import Callable, Hashable, Sequence
from math import lcm
from types import GeneratorType
from typing import Any

from ashroad.engine.dice import Face, weights
from ashroad.engine.forms import Facts
from ashroad.engine.packed import Packed, TooMuchWork
from ashroad.engine.rolls import Roll
from ashroad.engine.steps import LastRoll, Next, Step
from ashroad.engine.table import Table

SCRIPT = "\0dice"  # the thing whose fields hold the scripted faces still to come, by kind
REPLAY_WORK = 100  # one run of a step costs about as much as this many merges
BREATH = 2000  # the work between two calls of `pause`
NO_FACTS = Facts()
Agenda = tuple["Node", ...]
Branch = tuple[Agenda, int, int]  # what follows, the bits left alone, and the new values of the rest
Fan = tuple[int, tuple[tuple[Branch, int], ...]]  # the sum of the weights, and each branch with its weight
Replies = Sequence[tuple[tuple[Hashable, ...], int]]  # to a roll, each with its weight


class Node:
    """A step with what is known of it. Equal steps share a node, so that agendas are cheap to hash."""

    __slots__ = ("fans", "read", "rejoins", "repeated", "step", "touched")

    def __init__(self, step: Step) -> None:
        self.step = step
        self.read = self.touched = 0  # the bits that any run of it has read, and has read or written
        self.repeated = False  # some agenda holds it twice, as with the hits of one burst
        self.rejoins = False  # two of its branches go on to end with the same step
        # By the bits in `read`. A key stays true as `read` grows, for the states whose new bits are zero.
        self.fans: dict[int, Fan] = {}


class Explorer:
    """Takes the table over: from now on it keeps no log and asks nobody."""

    def __init__(self, table: Table, budget: int, scripted: bool, pause: Callable[[], object] | None) -> None:
        self.packed = Packed(table.values)
        table.get, table.put = self.packed.get, self.packed.put
        table.logged = table.attended = False
        self.ever_read = self.ever_written = 0
        self._unpaid = BREATH  # so that even the shortest work meets `pause`
        self._written = 0  # by any branch of the step in hand
        self._budget: float = budget
        self._scripted = scripted
        self._pause = pause
        self._nodes: dict[Step, Node] = {}

    def spend(self, work: int) -> None:
        """Work is counted in merges of two states, which take longer when the states are long."""
        self._unpaid += work
        if self._unpaid > BREATH:
            self._budget -= self._unpaid * self.packed.bulk()
            self._unpaid = 0
            if self._budget < 0:
                raise TooMuchWork
            if self._pause:
                self._pause()

    def agenda(self, steps: Next) -> Agenda:
        nodes, last = self._nodes, None
        agenda: Agenda = ()
        for step in steps:
            node = nodes.get(step)
            if node is None:
                node = nodes[step] = Node(step)
            elif node is last:
                node.repeated = True
            agenda += (node,)
            last = node
        return agenda

    def run(self, node: Node, state: int) -> Fan:
        """Find the branches of a step, for a value of the bits that it reads which it has not met before."""
        self.spend(REPLAY_WORK)
        packed = self.packed
        rule, args = node.step
        packed.state = state
        packed.read = packed.written = self._written = 0
        result = rule(*args)
        if type(result) is GeneratorType:
            try:
                request = next(result)
            except StopIteration as stop:
                result = stop.value
        if type(result) is GeneratorType:
            fan = self._fan(node, self._replayed(node.step, state, result, request))
        elif type(result) is LastRoll:
            fan = self._fan(node, self._rolled(result))
        else:
            fan = 1, ((self._branch(result), 1),)
        node.read = read = node.read | packed.read
        node.touched |= read | self._written
        node.fans[state & read] = fan
        self.ever_read |= read
        self.ever_written |= self._written
        return fan

    def _branch(self, steps: Next) -> Branch:
        written = self.packed.written
        self._written |= written
        return self.agenda(steps) if steps else (), ~written, self.packed.state & written

    def _fan(self, node: Node, branches: dict[Branch, int]) -> Fan:
        lasts = [agenda[-1] for agenda, _, _ in branches if agenda]
        node.rejoins |= len(set(lasts)) < len(lasts)
        if len(branches) == 1:
            branches = dict.fromkeys(branches, 1)
        return sum(branches.values()), tuple(branches.items())

    def _rolled(self, last: LastRoll) -> dict[Branch, int]:
        packed, then = self.packed, last.then
        replies = self._replies(last.roll)
        state, written = packed.state, packed.written
        branches: dict[Branch, int] = {}
        for reply, weight in replies:
            packed.state, packed.written = state, written
            branch = self._branch(then(*reply))
            branches[branch] = branches.get(branch, 0) + weight
        self.spend(REPLAY_WORK // 2 * len(replies))
        return branches

    def _replayed(self, step: Step, state: int, play: Any, request: Any) -> dict[Branch, int]:
        """A generator cannot be copied, so it is run once for each sequence of readings."""
        rule, args = step
        ends: list[tuple[Branch, int, int]] = []
        paths: list[tuple[tuple[Any, ...], int, int]] = []
        path: tuple[Any, ...] = ()
        share = total = 1
        while True:
            position = 0
            try:
                while True:
                    if type(request) is not Roll:
                        request = play.send(NO_FACTS)
                        continue
                    if position == len(path):
                        replies = self._replies(request)
                        total *= sum([weight for _, weight in replies])
                        paths += [((*path, reply), share * weight, total) for reply, weight in replies]
                        path, share, _ = paths.pop()
                    elif self._scripted:
                        self._given(request)
                    request = play.send(path[position])
                    position += 1
            except StopIteration as stop:
                ends.append((self._branch(stop.value), share, total))
            if not paths:
                break
            path, share, total = paths.pop()
            self.spend(REPLAY_WORK * len(path))
            self.packed.state, self.packed.written = state, 0
            play = rule(*args)
            request = next(play)
        common = lcm(*[total for _, _, total in ends])
        branches: dict[Branch, int] = {}
        for branch, share, total in ends:
            branches[branch] = branches.get(branch, 0) + share * common // total
        return branches

    def _replies(self, roll: Roll) -> Replies:
        given = self._given(roll) if self._scripted else None
        replies: list[tuple[tuple[Hashable, ...], int]] = [((), 1)]
        for index, (_, reading, number, die) in enumerate(roll.throws):
            each = weights(die, number, reading, roll.modifier(index), given[index] if given else ())
            before, replies = replies, []
            for reply, share in before:
                for value, weight in each:
                    replies.append(((*reply, value), share * weight))
        return replies

    def _given(self, roll: Roll) -> list[tuple[Face, ...]]:
        """Take from the script the faces that it has for each throw."""
        given = []
        for throw in roll.throws:
            faces = self.packed.get((SCRIPT, throw.kind), ())
            given.append(faces[: throw.number])
            if faces:
                self.packed.put((SCRIPT, throw.kind), faces[throw.number :], ())
        return given
