"""A table's state as one integer, so that odds can merge, compare and change states cheaply.

Each field that is touched gets a few bits, which hold the position of its value among those seen.
"""

from typing import Any

from ashroad.engine.errors import Refused
from ashroad.engine.events import Key
from ashroad.engine.table import Values

BITS = 10
LARGEST = (1 << BITS) - 1
SPARE_BITS = 24  # the lowest belong to no field, and carry a state's place in a batch


class TooMuchWork(Refused):
    def __init__(self) -> None:
        super().__init__("This has too many possible outcomes to work out exactly. Give more of its dice.")


class Packed:
    """Stands in for a table's values, and notes which bits are read and which are written."""

    def __init__(self, base: Values) -> None:
        self.base = base
        self.slots: dict[Key, tuple[int, int, list[Any], dict[Any, int]]] = {}
        self.state = 0
        self.read = 0
        self.written = 0
        self.bulk = 1.0  # what a state costs to handle, as against a short one

    def get(self, key: Key, default: Any, /) -> Any:
        shift, mask, values, _ = self.slots.get(key) or self._add(key, default)
        self.read |= mask
        return values[(self.state & mask) >> shift]

    def put(self, key: Key, value: Any, default: Any, /) -> None:
        shift, mask, values, positions = self.slots.get(key) or self._add(key, default)
        position = 0 if value == values[0] else positions.get(value)
        if position is None:
            position = positions[value] = len(values)
            values.append(value)
            if position > LARGEST:
                raise TooMuchWork
        self.written |= mask
        self.state = self.state & ~mask | position << shift

    def changed(self) -> set[str]:
        """The things that have had more than one value in some field."""
        return {thing for (thing, _), (_, _, values, _) in self.slots.items() if len(values) > 1}

    def mask_of(self, thing: str) -> int:
        return sum([mask for (id, _), (_, mask, _, _) in self.slots.items() if id == thing])

    def _add(self, key: Key, default: Any) -> tuple[int, int, list[Any], dict[Any, int]]:
        shift = SPARE_BITS + BITS * len(self.slots)
        slot = self.slots[key] = (shift, LARGEST << shift, [self.base.get(key, default)], {})
        self.bulk = 1 + shift / 4000
        return slot
