"""What is left of a run that is under way, as steps that odds can play."""

from collections.abc import Container, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ashroad.engine.dice import Face, Reading
from ashroad.engine.events import Changed
from ashroad.engine.forms import Facts, Form, Told
from ashroad.engine.rolls import Roll, Throw, Thrown
from ashroad.engine.run import Answer, Run, Start
from ashroad.engine.steps import Play, Step, playing, step
from ashroad.engine.table import Table, Values


class Rest(NamedTuple):
    """`steps` start from `table`. `before` is how things stood when the run began."""

    before: Table
    table: Table
    steps: list[Step]


def rest_of(
    start: Start, answers: Sequence[Answer], entered: Told | Thrown, asides: Container[object] = ()
) -> Rest:
    """`entered` is the form in hand as it stands, or those of the dice in hand that are in. The step
    in hand is left out if its rule is among `asides`.

    The run is played afresh on a table of its own, so this is safe on any thread.
    """
    before, began = Table(), 0

    def noting_start() -> tuple[Table, Step]:
        nonlocal began
        table, first = start()
        before.values.update(table.values)
        began = len(table.events)
        return table, first

    run = Run(noting_start, answers)
    # A generator cannot be copied, so the table goes back to where the step in hand began.
    values: Values = run.table.values
    values.clear()
    values.update(before.values)
    for event in run.table.events[began : run.step_began]:
        if isinstance(event, Changed):
            values[event.thing, event.field] = event.value
    request = run.request
    last: Facts | tuple[Throw[Any], ...]
    if isinstance(request, Form) and isinstance(entered, Told):
        last = request.read(entered)
    else:
        assert isinstance(request, Roll) and isinstance(entered, Thrown)
        last = tuple(_still_to_throw(request, n, dice) for n, dice in enumerate(entered.dice))
    run.table.brief = True
    in_hand = [] if run.step[0] in asides else [_resume(run.table, run.step, tuple(run.step_replies), last)]
    return Rest(before, run.table, [*in_hand, *reversed(run.agenda)])


@step
def _resume(
    table: Table, begun: Step, replies: tuple[Any, ...], last: Facts | tuple[Throw[Any], ...]
) -> Play:
    """The step asks what it asked of the players, and from there on is played without them."""
    play = playing(begun)
    table.attended, table.brief = True, False
    try:
        for reply in (None, *replies):
            request: Any = play.send(reply)
    finally:
        table.attended, table.brief = False, True
    reply = last if isinstance(last, Facts) else (yield request._replace(throws=last))
    try:
        while True:
            reply = yield play.send(reply)
    except StopIteration as stop:
        return list(stop.value)


def _still_to_throw(roll: Roll, index: int, given: tuple[Face, ...] | str) -> Throw[Any]:
    throw = roll.throws[index]
    if isinstance(given, str):
        return throw._replace(reading=_Known(roll.shortcuts(index)[given]), number=0)
    if not given:
        return throw
    return throw._replace(reading=_Begun(throw.reading, given), number=throw.number - len(given))


@dataclass(frozen=True)
class _Known(Reading[Hashable]):
    value: Hashable

    def read(self, faces: tuple[Face, ...], modifier: int) -> Hashable:
        return self.value


@dataclass(frozen=True)
class _Begun(Reading[Any]):
    """Only a D66 is read in order, and it then has one die left."""

    reading: Reading[Any]
    given: tuple[Face, ...]

    def read(self, faces: tuple[Face, ...], modifier: int) -> Any:
        return self.reading.read(self.given + faces, modifier)
