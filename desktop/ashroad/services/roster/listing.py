"""The gangs of a campaign as plain JSON, for `ashroad list`."""

from typing import Any

from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.limits import problems
from ashroad.necromunda.gang.model import Gang, Item, Model
from ashroad.necromunda.gang.stats import stat_lines
from ashroad.services.roster.books import load_gangs
from ashroad.store.store import Store


def _equipment(items: tuple[Item, ...]) -> list[dict[str, Any]]:
    parts = (part for item in items for part in (item, *item.attachments))
    return [{"name": part.name, "match": part.match or None, "value": part.price.value} for part in parts]


def _model(model: Model) -> dict[str, Any]:
    vehicle = model.vehicle
    return {
        "name": model.title,
        "kind": model.kind.value,
        "type": vehicle.type if vehicle else model.type,
        "category": model.category.value,
        "crew": model.name if vehicle else None,
        "cost": costs.cost(model),
        "state": fielding.state_word(model),
        "xp": model.xp,
        "stats": {name: line.value for name, line in stat_lines(model).items()},
        "equipment": _equipment((*(vehicle.items if vehicle else ()), *model.items)),
        "skills": list(fielding.skills(model)),
        "injuries": [harm.name for harm in model.injuries],
        "damage": [harm.name for harm in vehicle.damage] if vehicle else [],
        "notes": model.notes,
    }


def _gang(gang: Gang) -> dict[str, Any]:
    return {
        "name": gang.name,
        "type": gang.type,
        "rating": costs.rating(gang),
        "credits": gang.credits,
        "wealth": costs.wealth(gang),
        "reputation": gang.reputation,
        "models": [_model(model) for model in gang.models],
        "stash": [{"name": line.name, "value": line.value} for line in costs.stash_lines(gang)],
        "broken_limits": [problem.text for problem in problems(gang)],
    }


def listing(store: Store) -> list[dict[str, Any]]:
    return [_gang(gang) for gang in load_gangs(store)]
