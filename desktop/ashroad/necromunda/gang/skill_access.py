"""Skill sets that the player chooses on hire."""

from ashroad.necromunda.catalogue.entries import FighterType
from ashroad.necromunda.catalogue.terms import Category

# An Outcast's Primary and Secondary sets: as a Leader, and as a Champion.
_ARCHETYPES = {
    "Brawler": ("Brawn Ferocity Leadership / Agility Combat", "Brawn / Ferocity Leadership"),
    "Gunslinger": ("Agility Leadership Shooting / Cunning Savant", "Shooting / Agility Leadership"),
    "Survivor": ("Combat Ferocity Leadership / Agility Brawn", "Ferocity / Combat Leadership"),
    "Mastermind": ("Cunning Leadership Savant / Agility Shooting", "Cunning / Leadership Savant Shooting"),
    "Mutant": ("Brawn Leadership / Ferocity", "Brawn Leadership / Ferocity"),
    "Wyrd": ("Leadership Wyrd / Cunning", "Wyrd / Cunning Leadership"),
}


def archetypes(entry: FighterType) -> dict[str, FighterType]:
    """The type with each archetype's skill sets. Only an Outcast Leader or Champion has any."""
    if entry.gang != "Underhive Outcasts" or entry.primary:
        return {}
    found = {}
    for name, sets in _ARCHETYPES.items():
        primary, secondary = (
            tuple(half.split()) for half in sets[entry.category != Category.LEADER].split("/")
        )
        found[name] = entry.model_copy(update={"primary": primary, "secondary": secondary})
    return found
