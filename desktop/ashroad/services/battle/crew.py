"""Choosing which of a gang's models fight."""

from dataclasses import dataclass, field
from random import Random

from ashroad.engine.errors import Refused
from ashroad.engine.game import Member, Side
from ashroad.services.battle.muster import Candidate, Force, Loadout


@dataclass(slots=True)
class Crew:
    """It starts as everyone who is fit, each with their usual equipment."""

    force: Force
    left_out: set[str] = field(default_factory=set)
    reserves: set[str] = field(default_factory=set)
    sets: dict[str, int] = field(default_factory=dict)  # a model's place in its loadouts

    def __post_init__(self) -> None:
        self.left_out |= self._at_home

    def update(self, force: Force) -> None:
        """Take the roster as it is now, keeping what has been ticked."""
        known, self.force = self._at_home, force
        self.left_out |= self._at_home - known

    @property
    def _at_home(self) -> set[str]:
        return {candidate.id for candidate in self.force.candidates if candidate.stays_home}

    def fights(self, candidate: Candidate) -> bool:
        return not candidate.unavailable and self.left_out.isdisjoint((candidate.id, candidate.follows))

    def comes_later(self, candidate: Candidate) -> bool:
        return (candidate.follows or candidate.id) in self.reserves

    def take_all(self) -> None:
        self.left_out &= self._at_home

    def take_none(self) -> None:
        self.left_out = {candidate.id for candidate in self.fit if not candidate.follows}
        self.reserves.clear()

    @property
    def fit(self) -> list[Candidate]:
        return [candidate for candidate in self.force.candidates if not candidate.unavailable]

    @property
    def chosen(self) -> list[Candidate]:
        return [candidate for candidate in self.fit if self.fights(candidate)]

    @property
    def starting(self) -> list[Candidate]:
        return [candidate for candidate in self.chosen if not self.comes_later(candidate)]

    @property
    def has_sets(self) -> bool:
        return any(len(candidate.loadouts) > 1 for candidate in self.fit)

    @property
    def rating(self) -> int:
        """Of the starting crew."""
        return sum(self.loadout(candidate).rating for candidate in self.starting)

    def loadout(self, candidate: Candidate) -> Loadout:
        return candidate.loadouts[min(self.sets.get(candidate.id, 0), len(candidate.loadouts) - 1)]

    def pool(self, *, keep: bool = False) -> list[Candidate]:
        """Those who can be drawn."""
        free = (c for c in self.fit if not c.follows and not c.stays_home)
        return [candidate for candidate in free if not keep or candidate.id in self.left_out]

    def draw(self, count: int, random: Random, *, keep: bool = False) -> None:
        """Random selection. With `keep` it is hybrid: those already chosen stay, and `count` more join."""
        pool = self.pool(keep=keep)
        if not pool:
            raise Refused("Nobody is left to draw. Untick the models that are left to chance.")
        drawn = random.sample(pool, min(count, len(pool)))
        ids = {candidate.id for candidate in drawn}
        self.left_out = (self.left_out | {candidate.id for candidate in pool}) - ids
        self.reserves -= {candidate.id for candidate in pool}
        # A model that is drawn at random has its equipment set drawn too.
        self.sets |= {candidate.id: random.randrange(len(candidate.loadouts)) for candidate in drawn}

    def side(self) -> Side:
        members = (Member(c.id, self.loadout(c).profile, self.comes_later(c)) for c in self.chosen)
        return Side(self.force.id, self.force.name, tuple(members))
