"""What a battle is made of. Events are outcomes, so folding them needs no rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

Key = tuple[str, str]  # a thing's id, and the name of one of its fields


@dataclass(frozen=True, slots=True)
class Changed:
    """One field of one thing now has this value."""

    thing: str
    field: str
    value: object


@dataclass(frozen=True, slots=True)
class Note:
    """A line of the log. A heading starts an entry; `corrected` marks what the players overruled."""

    text: str
    heading: bool = False
    corrected: bool = False
    dice: bool = False  # it tells of a roll, not of what came of one


@dataclass(frozen=True, slots=True)
class Tally:
    """Something that outlasts the battle, such as XP or an injury. It is no part of the state."""

    kind: str
    thing: str
    name: str
    amount: int = 0
    by: str = ""


Event = Changed | Note | Tally


class State(Mapping[Key, object]):
    """Every field that has been set, frozen. A field that is absent has its default."""

    __slots__ = ("_values",)

    def __init__(self) -> None:
        self._values: dict[Key, object] = {}

    def after(self, events: Iterable[Event]) -> "State":
        state = State()
        values = state._values = self.thawed()
        for event in events:
            if isinstance(event, Changed):
                values[event.thing, event.field] = event.value
        return state

    def thawed(self) -> dict[Key, object]:
        return self._values.copy()

    def __getitem__(self, key: Key) -> object:
        return self._values[key]

    def __iter__(self) -> Iterator[Key]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))
