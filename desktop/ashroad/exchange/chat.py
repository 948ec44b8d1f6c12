"""A gang as plain text, for pasting into a chat."""

from collections.abc import Iterator

from ashroad.exchange.describing import describe_model
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang, Item, Model, State
from ashroad.necromunda.profile import stat_head, stat_text


def _items(items: tuple[Item, ...]) -> list[str]:
    parts = (", ".join(part.name for part in item.attachments) for item in items)
    return [f"{item.name} ({text})" if text else item.name for item, text in zip(items, parts, strict=True)]


def _model(model: Model) -> Iterator[str]:
    said = describe_model(model)
    state = model.state.capitalize() if model.state != State.FIT else ""
    about = (
        said.type or model.category,
        said.crew and f"crew {said.crew}",
        f"{said.cost} credits",
        f"{model.xp} XP",
        state,
    )
    yield f"\n{said.name}: {', '.join(filter(None, about))}"
    yield "  " + "  ".join(
        f"{stat_head(stat)} {stat_text(stat, value)}" for stat, value in said.stats.items()
    )
    lists = {
        "Equipment": _items((*(model.vehicle.items if model.vehicle else ()), *model.items)),
        "Skills": said.skills,
        "Damage and injuries" if model.vehicle else "Injuries": said.injuries,
    }
    yield from (f"  {title}: {', '.join(names)}" for title, names in lists.items() if names)


def write(gang: Gang) -> str:
    totals = f"Rating {costs.rating(gang)}, credits {gang.credits}, wealth {costs.wealth(gang)}"
    lines = [
        f"{gang.name} ({gang.type})" if gang.type else gang.name,
        f"{totals}, reputation {gang.reputation}",
    ]
    lines += (line for model in gang.models if model.serving for line in _model(model))
    lists = {
        "Stash": [*(vehicle.name for vehicle in gang.garage), *_items(gang.stash)],
        "Dead and gone": [model.title for model in gang.models if not model.serving],
    }
    lines += (f"\n{title}: {', '.join(names)}" for title, names in lists.items() if names)
    return "\n".join(lines) + "\n"
