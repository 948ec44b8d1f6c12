"""Steps: the small frozen units that every rule is made of.

A step is a short function of hashable arguments. It changes things on the table, may yield requests,
and returns the steps that come next::

    @step
    def stall_test(vehicle: Vehicle) -> Play:
        if not (yield from handling_test(vehicle)):
            return [stall(vehicle)]
        return []

Odds replay a step once for each way its dice can fall, so a step should hold a roll or two at most.
The steps of every hit spare them that, by returning a `LastRoll`.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from ashroad.engine.forms import Form
from ashroad.engine.rolls import Roll, throw_all

P = ParamSpec("P")
T = TypeVar("T")
Request = Roll | Form
Step = tuple[Callable[..., Any], tuple[Any, ...]]  # a rule and its arguments
Asking = Generator[Request, Any, T]
Next = Sequence[Step]
Play = Asking[Next]


@dataclass(slots=True)
class LastRoll:
    """A roll that ends its step. `then` takes the reading of each throw, and returns what comes next.

    Odds call `then` for every way that the dice can fall, so it must change nothing but the table.
    """

    roll: Roll
    then: Callable[..., Next]


def playing(step: Step) -> Play:
    """The requests of a step, however it is written."""
    rule, args = step
    result = rule(*args)
    if isinstance(result, LastRoll):
        return result.then(*(yield from throw_all(result.roll)))
    agenda: Next = (yield from result) if isinstance(result, Generator) else result
    return agenda


def step(rule: Callable[P, Play | Next | LastRoll]) -> Callable[P, Step]:
    """Make calls to `rule` return a step instead of running it. Arguments go by position."""

    @wraps(rule)
    def deferred(*args: Any) -> Step:
        return rule, args

    return deferred  # type: ignore[return-value]  # a step takes no keywords, which ParamSpec cannot say


@step
def in_order(*steps: Step) -> Next:
    return steps
