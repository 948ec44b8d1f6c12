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


# Given the table before an action and the one on which it is played: every model in play, by id.
Watcher = Callable[[Table, Table], Mapping[str, Watch]]

# Each game's watcher, and the commands that are one model's action and so have an ending to foresee.
# Vehicle Commands has none, since the table settles its damage.
_WATCHERS = {
    "necromunda": (
        "ashroad.services.odds.casualties:watch",
        "act overrule open hit collide drive_off on_the_way ride_by overwatch stumble disturb",
    )
}


def watcher_of(game: str, command: str) -> Watcher | None:
    code, foreseen = _WATCHERS.get(game, ("", ""))
    return resolve_name(code) if command in foreseen.split() else None


def chance_down(endings: Mapping[Ending, Fraction]) -> Fraction:
    return sum((chance for ending, chance in endings.items() if ending.down), Fraction())
