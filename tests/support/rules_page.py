"""Writes docs/rules.md from the rules' own declarations."""

import textwrap
from pathlib import Path

from ashroad.necromunda.battle.rules import ABILITIES, TRAITS, Moment

_INTRODUCTION = """# Traits, skills and gear

Every name in the catalogue is in one of the two lists below. Ashroad applies a rule from the first by
itself, and names it where it acts. It shows a rule from the second at the step where it matters, for the
players to apply with a named modifier or a correction. Any other name, such as a trait of your own, is
a reminder on the panel and on every attack by or against its owner. Point at a name on the panel to read
what it does.
"""


def _paragraph(label, rules):
    names = "; ".join(sorted({rule.name for rule in rules}, key=str.casefold))
    return textwrap.fill(f"**{label}:** {names}.", 110, break_on_hyphens=False) + "\n"


def page():
    parts = [_INTRODUCTION, "## Resolved\n"]
    for label, book in (("Weapon traits and accessories", TRAITS), ("Skills, armour and gear", ABILITIES)):
        parts.append(_paragraph(label, [rule for rule in book.values() if not rule.moments]))
    parts.append("## Reminders\n")
    for moment in Moment:
        shown = [rule for rule in (*TRAITS.values(), *ABILITIES.values()) if moment in rule.moments]
        label = "No part in a battle" if moment == Moment.CAMPAIGN else moment[0].upper() + moment[1:]
        parts.append(_paragraph(label, shown))
    return "\n".join(parts)


if __name__ == "__main__":
    (Path(__file__).parents[2] / "docs" / "rules.md").write_text(page(), encoding="utf-8")
