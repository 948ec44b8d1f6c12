"""What an import would change, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ashroad.exchange.describing import describe_model
from ashroad.exchange.outfitting import listed
from ashroad.exchange.values import some
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang, Model, State
from ashroad.necromunda.profile import stat_head, stat_text


class Difference(NamedTuple):
    """`losses` are those of the `changes` that take something away."""

    name: str
    verb: str  # Added, Changed or Removed
    changes: tuple[str, ...]
    losses: tuple[str, ...] = ()


def _figures(pairs: Iterable[tuple[str, object, object]]) -> Iterator[str]:
    return (f"{what} {old} → {new}" for what, old, new in pairs if old != new)


def _gained(verb: str, old: Iterable[str], new: Iterable[str]) -> list[str]:
    names = list((Counter(new) - Counter(old)).elements())
    return [f"{verb} {', '.join(names)}"] if names else []


def _notes_lost(old: str, new: str) -> list[str]:
    lines = [line for line in old.splitlines() if line.strip() and line not in new]
    return [f"loses the note {some(lines, 2)}"] if lines else []


def _holdings(model: Model) -> list[str]:
    said = describe_model(model)
    items = (item.name for item in (*(said.equipment or ()), *(said.crew_equipment or ())))
    return [*items, *(said.skills or ()), *(said.injuries or ())]


def _changed(before: Model, after: Model) -> Difference:
    old, new = describe_model(before), describe_model(after)
    stats = ((stat_head(s), stat_text(s, old.stats.get(s, 0)), stat_text(s, v)) for s, v in new.stats.items())
    fields = {"Name": "name", "Type": "type", "State": "state", "Cost": "cost", "XP": "xp", "Kills": "kills"}
    figures = _figures((*((title, getattr(old, f), getattr(new, f)) for title, f in fields.items()), *stats))
    losses = (*_gained("loses", _holdings(after), _holdings(before)), *_notes_lost(before.notes, after.notes))
    notes = ["new notes"] if _notes_lost(after.notes, before.notes) else []
    changes = (*figures, *_gained("gains", _holdings(before), _holdings(after)), *losses, *notes)
    return Difference(after.title, "Changed", changes or ("small details",), losses)


def _summary(model: Model) -> tuple[str, ...]:
    said = describe_model(model)
    state = model.state.capitalize() if model.state != State.FIT else ""
    return tuple(filter(None, (said.type, f"{said.cost} credits", state, ", ".join(_holdings(model)))))


def _whole_gang(before: Gang, after: Gang) -> Iterator[Difference]:
    figures = (
        ("Name", before.name, after.name),
        ("Rating", costs.rating(before), costs.rating(after)),
        ("Credits", before.credits, after.credits),
        ("Reputation", before.reputation, after.reputation),
        ("Alignment", before.alignment or "none", after.alignment or "none"),
    )
    old, new = ([*(i.name for i in listed(g.stash)), *(v.name for v in g.garage)] for g in (before, after))
    losses = (*_gained("the Stash loses", new, old), *_notes_lost(before.notes, after.notes))
    notes = ["new notes"] if _notes_lost(after.notes, before.notes) else []
    if changes := (*_figures(figures), *_gained("the Stash gains", old, new), *losses, *notes):
        yield Difference("Whole gang", "Changed", changes, losses)


def differences(before: Gang | None, after: Gang) -> list[Difference]:
    old = {model.id: model for model in before.models} if before else {}
    found = list(_whole_gang(before, after)) if before else []
    for model in after.models:
        if (known := old.pop(model.id, None)) is None:
            found.append(Difference(model.title, "Added", _summary(model)))
        elif known != model:
            found.append(_changed(known, model))
    return found + [Difference(m.title, "Removed", _summary(m), ("is removed",)) for m in old.values()]
