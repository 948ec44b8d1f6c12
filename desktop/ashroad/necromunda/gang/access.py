"""Who may hire, buy or part with what. Each answer is the rule that would be broken, or nothing."""

from ashroad.necromunda.catalogue.entries import FighterType, rarity_text
from ashroad.necromunda.catalogue.terms import UPGRADES, Category, GearKind
from ashroad.necromunda.gang.model import STASH, Alignment, Gang, Model

_HOUSES = ("Cawdor", "Delaque", "Escher", "Goliath", "Orlock", "Van Saar")
_ROOKIE = "Palanite Rookie"
_ILLEGAL_PENALTY = 4


def why_not_hired(gang: Gang, entry: FighterType) -> str:
    house_pet = entry.gang in _HOUSES and entry.category in (Category.BRUTE, Category.BEAST)
    if house_pet and gang.alignment == Alignment.OUTLAW:
        return "An Outlawed House gang cannot take on its House's Brutes or Exotic Beasts."
    if entry.name == _ROOKIE:
        owed = sum(not model.serving for model in gang.models) - sum(m.type == _ROOKIE for m in gang.models)
        if owed < 1:
            return "A Rookie joins only in place of an Enforcer who has died or retired."
    return ""


def why_too_rare(gang: Gang, name: str, rarity: str) -> str:
    """At the Trading Post, against the gang's Availability."""
    if gang.availability is None or not rarity[1:] or name in gang.suppliers:
        return ""
    penalty = _ILLEGAL_PENALTY * (rarity[0] == "I" and gang.alignment != Alignment.OUTLAW)
    if (needed := int(rarity[1:]) + penalty) <= gang.availability:
        return ""
    had = f"the gang's is {gang.availability}" if gang.availability else "nobody Traded"
    return f"{name} is {rarity_text(rarity)} and needs an Availability of {needed}: {had}."


def why_not_removed(gang: Gang, item_id: str) -> str:
    """Once a gang is founded, its weapons and mounts stay where they are, but for those on hardpoints."""
    place, item, _ = gang.locate(item_id)
    if gang.founding or place == STASH:
        return ""
    holder = gang.holder(place)
    if not (isinstance(holder, Model) and holder.serving):
        return ""
    if (item.is_weapon and item.slots) or item.kind == GearKind.MOUNT:
        return "By the rules, a serving model never gives up a weapon or a mount."
    return ""


def may_break(gang: Gang, item_id: str) -> bool:
    """Whether a D6 decides if it survives being taken off: on a 1 an upgrade is destroyed."""
    place, item, _ = gang.locate(item_id)
    return item.kind in UPGRADES and place != STASH and not (gang.founding or item.included)
