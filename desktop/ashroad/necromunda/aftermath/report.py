"""How a battle ended, as the players can still correct it. Field names are part of the campaign file."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Self

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang.fielding import HIRELINGS, why_not_fielded
from ashroad.necromunda.gang.model import Gang, Model


@dataclass(frozen=True, slots=True)
class Award:
    cause: str
    xp: int
    victim: str = ""  # it stands only while this row is down by the same hand


@dataclass(frozen=True, slots=True)
class Outcome:
    """What one roll of the sequence came to: rows of a table by name, or a number."""

    results: tuple[str, ...] = ()
    amount: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """One model's battle."""

    id: str
    name: str
    crew: str = ""
    vehicle: bool = False
    vehicle_id: str = ""
    category: str = ""
    fought: bool = True
    down: bool = False  # Out of Action, or Wrecked
    hurt: bool = False  # ended or fled Seriously Injured
    fled: bool = False
    webbed: bool = False
    by: str = ""  # the id of the model that put it down
    awards: tuple[Award, ...] = ()
    bonus: int = 0  # XP that the players add or take off
    used: tuple[str, ...] = ()  # the ids of the items that it used up

    @property
    def fate(self) -> str:
        return "Wrecked" if self.vehicle else "Out of Action"

    @property
    def on_table(self) -> bool:
        return self.fought and not (self.down or self.fled)

    @property
    def earns_xp(self) -> bool:
        return self.fought and self.category not in HIRELINGS


@dataclass(frozen=True, slots=True, kw_only=True)
class Rewards:
    """The scenario's. `dice` D6 are rolled and multiplied by `times`, on top of `credits`."""

    credits: int = 0
    dice: int = 0
    times: int = 10
    reputation: int = 0
    xp: int = 1  # for each model that took part
    items: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Side:
    id: str
    name: str
    rows: tuple[Row, ...] = ()
    left: bool = False  # whoever was still standing had fled before the end
    rewards: Rewards = Rewards()

    @property
    def on_table(self) -> bool:
        return not self.left and (not self.rows or any(row.on_table for row in self.rows))


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """`rolled` is keyed by what each roll rests on, so a correction keeps all the dice that still apply."""

    battle_id: str
    name: str
    sides: tuple[Side, ...]
    winners: tuple[str, ...] = ()
    lasting: bool = True  # false for a skirmish, which leaves no mark
    rolled: dict[str, Outcome] = field(default_factory=dict)

    def rows(self) -> Iterator[tuple[Side, Row]]:
        return ((side, row) for side in self.sides for row in side.rows)

    def side(self, id: str) -> Side:
        if found := next((side for side in self.sides if side.id == id), None):
            return found
        raise Refused(f"That gang did not fight in {self.name}.")

    def find(self, id: str) -> tuple[Side, Row] | None:
        return next((pair for pair in self.rows() if pair[1].id == id), None) if id else None

    def row(self, id: str) -> Row:
        if found := self.find(id):
            return found[1]
        raise Refused(f"That model was not in {self.name}.")

    def updated(self, new: Side | Row) -> Self:
        if isinstance(new, Side):
            return replace(self, sides=tuple(new if old.id == new.id else old for old in self.sides))
        side = next(side for side, row in self.rows() if row.id == new.id)
        return self.updated(replace(side, rows=tuple(new if old.id == new.id else old for old in side.rows)))

    def with_outcome(self, key: str, outcome: Outcome | None) -> Self:
        """None puts the dice back in hand."""
        rolled = {known: value for known, value in self.rolled.items() if known != key}
        return replace(self, rolled=rolled | ({key: outcome} if outcome else {}))

    def enemy_of(self, side: Side, row: Row) -> Side | None:
        """The side that put a model down; failing that the winner, or any other."""
        others = [each for each in self.sides if each.id != side.id]
        found = self.find(row.by)
        blamed = found[0].id if found else ""
        return min(others, key=lambda each: (each.id != blamed, each.id not in self.winners), default=None)

    def felled_by(self, side: Side, *, vehicles: bool) -> int:
        """With two sides every casualty counts for the other; with more, only for the side that caused it."""
        ours = {row.id for row in side.rows}
        return sum(
            row.down and row.vehicle == vehicles and (len(self.sides) == 2 or row.by in ours)
            for other, row in self.rows()
            if other.id != side.id
        )


def roster_row(gang: Gang, model: Model) -> Row:
    """For a battle played without the tracker: whoever could fight did, and came through."""
    return Row(
        id=model.id,
        name=model.title,
        crew=model.name if model.vehicle else "",
        vehicle=bool(model.vehicle),
        vehicle_id=model.vehicle.id if model.vehicle else "",
        category=model.category.value,
        fought=not why_not_fielded(gang, model),
    )
