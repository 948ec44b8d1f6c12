"""The games that a campaign can be played in. A game's rules are loaded when they are first needed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from ashroad.engine.errors import Refused
from ashroad.engine.game import Game
from ashroad.services.battle.muster import Muster
from ashroad.store.store import Store

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Rules:
    game: Game
    muster: Muster


def _necromunda() -> Rules:
    from ashroad.necromunda.battle.game import GAME
    from ashroad.services.battle.necromunda.muster import GangMuster

    return Rules(GAME, GangMuster())


def _commands() -> Rules:
    from ashroad.commands.game import GAME
    from ashroad.services.forces.muster import ForceMuster

    return Rules(GAME, ForceMuster())


# By the name that a campaign file holds.
GAMES: dict[str, Callable[[], Rules]] = {"necromunda": _necromunda, "commands": _commands}


def of_game(store: Store, by_game: Mapping[str, T]) -> T:
    """What a registry holds for this campaign's game."""
    name = store.campaign().game
    if name not in by_game:
        raise Refused(f"This Ashroad does not know the game “{name}”. Update to play it.")
    return by_game[name]


def rules_of(store: Store) -> Rules:
    return of_game(store, GAMES)()
