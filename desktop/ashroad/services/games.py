"""The games that a campaign can be played in. A game's rules are loaded when they are first needed."""

from collections.abc import Callable
from dataclasses import dataclass

from ashroad.engine.errors import Refused
from ashroad.engine.game import Game
from ashroad.services.battle.muster import Muster
from ashroad.store.store import Store


@dataclass(frozen=True, slots=True)
class Rules:
    game: Game
    muster: Muster


def _necromunda() -> Rules:
    from ashroad.necromunda.battle.game import GAME
    from ashroad.services.battle.necromunda.muster import GangMuster

    return Rules(GAME, GangMuster())


# By the name that a campaign file holds.
GAMES: dict[str, Callable[[], Rules]] = {"necromunda": _necromunda}


def rules_of(store: Store) -> Rules:
    name = store.campaign().game
    if name not in GAMES:
        raise Refused(f"This Ashroad does not know the game “{name}”. Update to play it.")
    return GAMES[name]()
