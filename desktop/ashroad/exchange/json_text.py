"""JSON from outside, within limits."""

import json
import math
import re
from collections.abc import Callable
from typing import Any

from ashroad.engine.errors import Refused
from ashroad.exchange import limits
from ashroad.exchange.values import quoted

_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_LARGEST = 10**12


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found and found[key] != value:
            raise Refused(f"The key {quoted(key)} is given twice in one place, with different values.")
        found[key] = value
    return found


def _check(key: str, value: object) -> None:
    if _HALF_CHARACTER.search(key) or (isinstance(value, str) and _HALF_CHARACTER.search(value)):
        raise Refused(f"The text at {quoted(key)} holds half of a character.")
    if isinstance(value, int | float) and not (abs(value) <= _LARGEST and math.isfinite(value)):
        raise Refused(f"The number at {quoted(key)} is out of range.")


def parse(
    text: str | bytes,
    deepest: int = limits.NESTING,
    build: Callable[[list[tuple[str, Any]]], Any] = _once_each,
) -> Any:
    """`build` makes an object from its keys and values."""
    too_deep = Refused(f"It is nested more than {deepest} deep, which is the limit.")
    limits.at_most(text.count(",") if isinstance(text, str) else text.count(b","), limits.VALUES, "values")
    try:
        # Not strict, so that a line break typed into a note is taken as one.
        document = json.loads(text, object_pairs_hook=build, strict=False)
    except json.JSONDecodeError as error:
        short = " It may have been cut short." * (not error.doc.rstrip().endswith(("}", "]")))
        place = f"line {error.lineno}, column {error.colno}"
        raise Refused(f"It is not JSON at {place}: {error.msg.removesuffix(' at')}.{short}") from error
    except UnicodeDecodeError as error:
        raise Refused("It is not UTF-8 text. Save it again as UTF-8.") from error
    except RecursionError as error:
        raise too_deep from error
    except ValueError as error:
        raise Refused("It holds a number that is far too long.") from error
    level: list[tuple[str, Any]] = [("", document)]
    for _ in range(deepest + 1):
        inner: list[tuple[str, Any]] = []
        for key, value in level:
            _check(key, value)
            if isinstance(value, dict):
                inner += value.items()
            elif isinstance(value, list):
                inner += ((key, each) for each in value)
        level = inner
    if level:
        raise too_deep
    return document
