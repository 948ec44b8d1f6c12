"""The working copy of a state that steps read and change.

A game declares its things and their fields::

    class Vehicle(Thing):
        hp = Field[int](0)

`vehicle.hp -= 1` then emits the event "HP now 2". The frozen state is never touched.
"""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar, get_args, overload

from ashroad.engine.events import Changed, Event, Key, Note, State, Tally

T = TypeVar("T")
AnyThing = TypeVar("AnyThing", bound="Thing")


Values = dict[Key, Any]


class Table:
    def __init__(self, state: State | None = None, *, logged: bool = True) -> None:
        self.values: Values = state.thawed() if state else {}
        # Odds put their own pair of these in place. The last argument of each is the field's default.
        self.get: Callable[[Key, Any], Any] = self.values.get
        self.put: Callable[[Key, Any, Any], None] = self._put
        self.events: list[Event] = []
        self.logged = logged  # off while odds are worked out
        self.attended = True  # off when no player is there to be asked, so every fact is its default
        self.brief = False  # on when all that is asked is the status and health that one action leaves
        self._things: dict[tuple[type, str], Any] = {}

    def thing(self, kind: type[AnyThing], id: str) -> AnyThing:
        """The one handle for this id, so that handles compare and hash by identity."""
        thing: AnyThing | None = self._things.get((kind, id))
        if thing is None:
            thing = self._things[kind, id] = kind(self, id)
        return thing

    def _put(self, key: Key, value: Any, default: Any) -> None:
        if not self.logged:
            self.values[key] = value
        elif self.values.get(key, default) != value:
            self.values[key] = value
            self.events.append(Changed(*key, value))

    def say(self, text: str) -> None:
        if self.logged:
            self.events.append(Note(text))

    def announce(self, text: str, *, corrected: bool = False) -> None:
        if self.logged:
            self.events.append(Note(text, heading=True, corrected=corrected))

    def tally(self, kind: str, thing: str, name: str, amount: int = 0, by: str = "") -> None:
        if self.logged:
            self.events.append(Tally(kind, thing, name, amount, by))


class Thing:
    """A handle on something in the battle: a model, a gang, the battle itself."""

    def __init__(self, table: Table, id: str) -> None:
        self.table = table
        self.id = id

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r})"


class Field(Generic[T]):
    """A piece of state. Its name is stored in campaign files, and its values must be hashable."""

    def __init__(self, default: T) -> None:
        self.default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @property
    def value_type(self) -> Any:
        return get_args(vars(self)["__orig_class__"])[0]

    @overload
    def __get__(self, thing: None, owner: type) -> Self: ...
    @overload
    def __get__(self, thing: Thing, owner: type) -> T: ...
    def __get__(self, thing: Thing | None, owner: type) -> Any:
        if thing is None:
            return self
        return thing.table.get((thing.id, self.name), self.default)

    def __set__(self, thing: Thing, value: T) -> None:
        thing.table.put((thing.id, self.name), value, self.default)

    def reset(self, thing: Thing) -> None:
        self.__set__(thing, self.default)


def field_types(*kinds: type[Thing]) -> dict[str, Any]:
    """The type of each field by name, from which stored events are read back."""
    types: dict[str, Any] = {}
    for kind in kinds:
        for name in dir(kind):
            field = getattr(kind, name)
            if isinstance(field, Field) and types.setdefault(name, field.value_type) != field.value_type:
                raise TypeError(f"Two fields named {name} have different types")
    return types
