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
Weights = dict[int, int]  # states, each with its weight
Piece = tuple[Weights, int, int]  # states, and the numerator and denominator of a factor on their weights
Slot = tuple[int, int, list[Any]]  # a field's bits, the lowest of them, and the values that it has had


class TooMuchWork(Refused):
    def __init__(self) -> None:
        super().__init__("This has too many possible outcomes to work out exactly. Give more of its dice.")


class Packed:
    """Stands in for a table's values, and notes which bits are read and which are written."""

    def __init__(self, base: Values) -> None:
        self.base = base
        self.slots: dict[Key, Slot] = {}
        self.state = self.read = self.written = 0

    def get(self, key: Key, default: Any, /) -> Any:
        mask, shift, values = self.slots.get(key) or self._add(key, default)
        self.read |= mask
        return values[(self.state & mask) >> shift]

    def put(self, key: Key, value: Any, default: Any, /) -> None:
        mask, shift, values = self.slots.get(key) or self._add(key, default)
        if value not in values:
            values.append(value)
            if len(values) > LARGEST + 1:
                raise TooMuchWork
        self.written |= mask
        self.state = self.state & ~mask | values.index(value) << shift

    def changed(self) -> set[str]:
        """The things that have had more than one value in some field."""
        return {thing for (thing, _), (_, _, values) in self.slots.items() if len(values) > 1}

    def mask_of(self, thing: str) -> int:
        return sum([mask for (id, _), (mask, _, _) in self.slots.items() if id == thing])

    def bulk(self) -> float:
        """What a state costs to handle, as against a short one."""
        return 1 + BITS * len(self.slots) / 4000

    def _add(self, key: Key, default: Any) -> Slot:
        shift = SPARE_BITS + BITS * len(self.slots)
        slot = self.slots[key] = LARGEST << shift, shift, [self.base.get(key, default)]
        return slot
