"""What a campaign keeps of each battle."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Side:
    gang_id: str
    name: str
    won: bool = False
    out_of_action: int = 0  # enemy fighters
    wrecks: int = 0  # enemy vehicles
    rating: int | None = None  # as the results left it; none for a side with no roster
    wealth: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    battle_id: str
    name: str
    time: str
    cycle: str
    sides: tuple[Side, ...]
    stake: str = ""  # what became of it

    @property
    def drawn(self) -> bool:
        return not any(side.won for side in self.sides)

    @property
    def result(self) -> str:
        return "Draw" if self.drawn else f"{' and '.join(side.name for side in self.sides if side.won)} won"
