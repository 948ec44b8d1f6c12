"""How an action can end for a model, in a game's own words."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from pkgutil import resolve_name
from typing import NamedTuple

from ashroad.engine.table import Table


class Ending(NamedTuple):
    """The gravest has the lowest `rank`. `down` is whether this takes the model out of the fight."""

    rank: int
    label: str
    tone: str = "muted"
    down: bool = False


class Watch(NamedTuple):
    """One model. `ending` reads it as it is now, and `unchanged` is what that says if nothing befalls it."""

    name: str
    ending: Callable[[], Ending]
    unchanged: Ending


class Watcher(NamedTuple):
    """What a game tells the dice dialog's odds."""

    # Given the table before an action and the one on which it is played: every model in play, by id.
    watch: Callable[[Table, Table], Mapping[str, Watch]]
    commands: frozenset[str]  # those that are one model's action, and so have an ending to foresee
    asides: frozenset[object]  # the rules of steps whose dice change no ending


# Vehicle Commands has none, since the table settles its damage.
_WATCHERS = {"necromunda": "ashroad.services.odds.casualties:WATCHER"}


def watcher_of(game: str, command: str) -> Watcher | None:
    watcher: Watcher | None = resolve_name(_WATCHERS[game]) if game in _WATCHERS else None
    return watcher if watcher and command in watcher.commands else None


def chance_down(endings: Mapping[Ending, Fraction]) -> Fraction:
    return sum((chance for ending, chance in endings.items() if ending.down), Fraction())
