"""Skill sets that the player chooses at founding or on hire."""

from dataclasses import replace

from ashroad.necromunda.catalogue.entries import FighterType
from ashroad.necromunda.catalogue.terms import VENATORS, Category
from ashroad.necromunda.gang.model import Model

RANKING_GANGS = (VENATORS,)
_LEADERSHIP = ("Leadership",)

# An Outcast's Primary and Secondary sets: as a Leader, and as a Champion.
_ARCHETYPES = {
    "Brawler": ("Brawn Ferocity Leadership / Agility Combat", "Brawn / Ferocity Leadership"),
    "Gunslinger": ("Agility Leadership Shooting / Cunning Savant", "Shooting / Agility Leadership"),
    "Survivor": ("Combat Ferocity Leadership / Agility Brawn", "Ferocity / Combat Leadership"),
    "Mastermind": ("Cunning Leadership Savant / Agility Shooting", "Cunning / Leadership Savant Shooting"),
    "Mutant": ("Brawn Leadership / Ferocity", "Brawn Leadership / Ferocity"),
    "Wyrd": ("Leadership Wyrd / Cunning", "Wyrd / Cunning Leadership"),
}


def ranked(model: Model, ranks: tuple[str, ...]) -> Model:
    """With the gang's ranking: the first two sets are Primary, and Leadership follows the model's rank."""
    if not ranks or model.category not in (Category.LEADER, Category.CHAMPION, Category.GANGER):
        return model
    primary = ranks[:2] + _LEADERSHIP * (model.category == Category.LEADER)
    secondary = ranks[2:] + _LEADERSHIP * (model.category == Category.CHAMPION)
    return replace(model, primary=primary, secondary=secondary)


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
