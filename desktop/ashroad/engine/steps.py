"""Steps: the small frozen units that every rule is made of.

A step is a short function of hashable arguments. It changes things on the table, may yield requests,
and returns the steps that come next::

    @step
    def stall_test(vehicle: Vehicle) -> Play:
        if not (yield from handling_test(vehicle)):
            return [stall(vehicle)]
        return []

Odds replay a step once for each way its dice can fall, so a step should hold a roll or two at most.
"""

from collections.abc import Callable, Generator, Sequence
from functools import wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

from ashroad.engine.forms import Form
from ashroad.engine.rolls import Roll

P = ParamSpec("P")
T = TypeVar("T")
Request = Roll | Form


class Step(NamedTuple):
    rule: Callable[..., Any]
    args: tuple[Any, ...]


Asking = Generator[Request, Any, T]
Next = Sequence[Step]
Play = Asking[Next]


def step(rule: Callable[P, Play | Next]) -> Callable[P, Step]:
    """Make calls to `rule` return a step instead of running it. Arguments go by position."""

    @wraps(rule)
    def deferred(*args: Any) -> Step:
        return Step(rule, args)

    return deferred  # type: ignore[return-value]  # a step takes no keywords, which ParamSpec cannot say


@step
def in_order(*steps: Step) -> Next:
    return steps
