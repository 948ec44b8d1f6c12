"""Who takes over from a Leader who has died or gone."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import FighterType
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang.fielding import TOOLS_OF_THE_TRADE, special_rules
from ashroad.necromunda.gang.model import Gang, Model
from ashroad.necromunda.gang.skill_access import ranked
from ashroad.necromunda.gang.stats import current_stats

_ELIGIBLE = (Category.CHAMPION, Category.PROSPECT, Category.GANGER, Category.JUVE)
_REDEMPTIONISTS = ("Redempt", "Zealot")


def eligible(gang: Gang) -> list[Model]:
    """Nobody while the gang has a Leader."""
    serving = [model for model in gang.models if model.serving]
    if any(model.category == Category.LEADER for model in serving):
        return []
    return [model for model in serving if model.category in _ELIGIBLE]


def successors(gang: Gang) -> list[Model]:
    """Those with the best claim. If there are several, the owner chooses."""

    def claim(model: Model) -> tuple[bool, bool, int, int]:
        trusted = TOOLS_OF_THE_TRADE in special_rules(model)
        leadership = current_stats(model).ld or 13
        return model.category == Category.CHAMPION, trusted, -leadership, len(model.advancements)

    claims = [(claim(model), model) for model in eligible(gang)]
    best = max((each for each, _ in claims), default=None)
    return [model for each, model in claims if each == best]


def leader_types(catalogue: Catalogue, gang: Gang, model: Model) -> list[FighterType]:
    """The types that it may lead as, with the nearest to its own first."""
    types = [entry for entry in catalogue.hires(gang.type) if entry.category == Category.LEADER]
    if model.type.startswith(_REDEMPTIONISTS):
        types = [entry for entry in types if entry.name.startswith(_REDEMPTIONISTS)] or types
    return sorted(types, key=lambda entry: entry.name.partition(" ")[0] != model.type.partition(" ")[0])


def succeed(catalogue: Catalogue, gang: Gang, model_id: str, leader_type: str = "") -> Gang:
    """It takes the Leader's type, list and skill sets, and keeps its characteristics and other rules."""
    model = gang.model(model_id)
    if model not in eligible(gang):
        raise Refused(f"{model.name} cannot take over as Leader.")
    rules = tuple(rule for rule in model.rules if not rule.startswith("Promotion"))
    new = replace(model, category=Category.LEADER, specialist=False, rules=rules, weapon_types=(), limit=0)
    types = leader_types(catalogue, gang, model)
    if entry := next((each for each in types if leader_type in ("", each.name)), None):
        new = replace(new, type=entry.name, weapon_types=entry.weapon_types)
        if entry.primary:
            new = replace(new, primary=entry.primary, secondary=entry.secondary)
    return gang.updated(ranked(new, gang.skill_ranks))
