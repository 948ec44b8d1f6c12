"""What a game's rosters offer to a battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from ashroad.engine.steps import Asking
from ashroad.store.store import Store


@dataclass(frozen=True, slots=True)
class Loadout:
    """A model with one equipment set. `profile` is the game's own frozen value."""

    name: str
    profile: Any
    rating: int = 0


@dataclass(frozen=True, slots=True)
class Candidate:
    id: str
    name: str
    subtitle: str
    loadouts: tuple[Loadout, ...]  # the usual one first; none only if it is unavailable
    unavailable: str = ""  # why it cannot be fielded
    follows: str = ""  # the candidate that it comes with, taking no place of its own in the crew
    stays_home: bool = False  # it fights only when it is picked by hand


@dataclass(frozen=True, slots=True)
class Force:
    """A gang's models. `rating` is the whole gang's."""

    id: str
    name: str
    candidates: tuple[Candidate, ...]
    rating: int = 0
    on_roster: bool = True


class Muster(Protocol):
    def force(self, store: Store, gang_id: str) -> Force: ...

    def stand_ins(self, store: Store) -> Asking[Sequence[Candidate]]:
        """Ask for a model, or several alike, of an opponent who has no roster here."""

    def complete(self, profiles: Sequence[Any]) -> Asking[Sequence[Any]]:
        """Ask for what these profiles lack, such as the numbers of an unknown weapon."""
