"""Chances as the window words them."""

from fractions import Fraction

from ashroad.services.odds.outlook import Prospect
from ashroad.ui.widgets.bars import percent

Bar = tuple[str, Fraction | None]


def figure(chance: Fraction, margin: int) -> str:
    return f"≈{percent(chance)}" if margin else percent(chance)


def estimate_text(margin: int) -> str:
    return f"Estimate, ±{margin} points"


def bars(prospects: list[Prospect], margin: int, heading: str = "{}") -> list[Bar]:
    found: list[Bar] = [(estimate_text(margin), None)] if margin else []
    for name, endings in prospects:
        found += [
            (heading.format(name), None),
            *((ending.label, chance) for ending, chance in endings.items()),
        ]
    return found
