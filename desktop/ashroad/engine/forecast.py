"""How steps will leave each thing: exactly within a budget, and past it by playing them many times."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import ceil, sqrt
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

from ashroad.engine.branches import NO_FACTS
from ashroad.engine.events import Key
from ashroad.engine.odds import Odds
from ashroad.engine.packed import TooMuchWork
from ashroad.engine.rolls import Roll
from ashroad.engine.steps import Step, playing
from ashroad.engine.table import Table

H = TypeVar("H", bound=Hashable)
Pause = Callable[[], object]
BUDGET = 4_000_000
PLAYS = 1100
# In percentage points. 19 estimates in 20 are within it, even at an even chance.
MARGIN = ceil(100 * 1.96 * 0.5 / sqrt(PLAYS))


class Forecast(NamedTuple, Generic[H]):
    """`margin` is in percentage points, and 0 when the chances are exact."""

    chances: dict[str, dict[H, Fraction]]
    margin: int = 0


def forecast(
    table: Table, steps: Sequence[Step], questions: Mapping[str, Callable[[], H]], pause: Pause | None = None
) -> Forecast[H]:
    """Each question is about the thing whose id it has. The table is of no further use."""
    answers = {id: {question(): Fraction(1)} for id, question in questions.items()}
    odds = Odds(table, BUDGET, pause=pause)
    try:
        odds.play(*steps)
        return Forecast(answers | {id: odds.chances(questions[id]) for id in odds.changed() & set(questions)})
    except TooMuchWork:
        return estimate(table, steps, questions, pause)


def estimate(
    table: Table, steps: Sequence[Step], questions: Mapping[str, Callable[[], H]], pause: Pause | None = None
) -> Forecast[H]:
    # Seeded, so that the same question always shows the same figure.
    random, values = Random(0), dict[Key, Any]()
    counts = {id: Counter[H]() for id in questions}

    def put(key: Key, value: Any, default: Any) -> None:
        values[key] = value

    table.get, table.put = values.get, put
    table.logged = table.attended = False
    for _ in range(PLAYS):
        values.clear()
        values.update(table.values)
        agenda = list(reversed(steps))
        while agenda:
            if pause:
                pause()
            agenda.extend(reversed(_play(agenda.pop(), random)))
        for id, question in questions.items():
            counts[id][question()] += 1
    chances = {id: {end: Fraction(n, PLAYS) for end, n in found.items()} for id, found in counts.items()}
    return Forecast(chances, MARGIN)


def _play(step: Step, random: Random) -> Any:
    play = playing(step)
    reply: Any = None
    try:
        while True:
            request = play.send(reply)
            reply = request.read(request.at_random(random)) if isinstance(request, Roll) else NO_FACTS
    except StopIteration as stop:
        return stop.value
