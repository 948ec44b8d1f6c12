"""Making a model's derived characteristics and cost come out as a file states them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from ashroad.exchange.stated import StatedModel
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Model, Modifier, Vehicle
from ashroad.necromunda.gang.stats import VEHICLE_STATS, stat_lines

Holder = TypeVar("Holder", Model, Vehicle)

ADJUSTMENT = "Cost as imported"


def with_base(model: Model, stats: Mapping[str, int]) -> Model:
    hull = {stat: value for stat, value in stats.items() if model.vehicle and stat in VEHICLE_STATS}
    own = {stat: value for stat, value in stats.items() if stat not in hull}
    vehicle = replace(model.vehicle, stats=replace(model.vehicle.stats, **hull)) if model.vehicle else None
    return replace(model, stats=replace(model.stats, **own), vehicle=vehicle)


def _without_changes(holder: Holder, stats: Iterable[str]) -> Holder:
    items = (replace(i, changes=tuple(c for c in i.changes if c.stat not in stats)) for i in holder.items)
    return replace(holder, items=tuple(items))


def with_final(model: Model, stats: Mapping[str, int]) -> Model:
    """Works the base back from the final values, so that a repair or a sale still changes them."""
    for stubborn in (False, True):
        trial = with_base(model, {stat: stats[stat] for stat in stats.keys() - stat_lines(model).keys()})
        for _ in range(4):
            off = {
                stat: line
                for stat, line in stat_lines(trial).items()
                if stats.get(stat, line.value) != line.value
            }
            if not off:
                return trial
            bases = {s: max(1, line.base + stats[s] - line.value) * bool(stats[s]) for s, line in off.items()}
            trial = with_base(trial, bases)
        if not stubborn:
            # Gear that sets a value, such as a mount, gives way to what is stated.
            model = _without_changes(model, off)
            model = replace(model, vehicle=model.vehicle and _without_changes(model.vehicle, off))
    # Only an injury to a value that is at its very best is left.
    stuck = with_base(trial, {stat: stats[stat] for stat in off})
    shown = tuple(replace(harm, in_base=True) for harm in stuck.injuries)
    return with_base(replace(stuck, injuries=shown), stats) if shown != stuck.injuries else stuck


def costing(model: Model, cost: int) -> Model:
    """The difference from the sum of its parts is one visible line."""
    if not (gap := cost - costs.cost(model)):
        return model
    line = next((each for each in model.modifiers if each.name == ADJUSTMENT), Modifier(name=ADJUSTMENT))
    others = tuple(each for each in model.modifiers if each is not line)
    line = replace(line, cost=line.cost + gap)
    return replace(model, modifiers=(*others, line) if line.cost else others)


def less_advances(model: Model, old: StatedModel, stats: Mapping[str, int]) -> dict[str, int]:
    """New base values. An Advancement that was entered both here and in the file counts once."""
    lines, bases = stat_lines(model), dict(stats)
    for stat in stats.keys() & old.stats.keys() & lines.keys():
        here = sum(step.after - step.before for step in lines[stat].steps if step.source == "Advancement")
        there = stats[stat] - old.stats[stat]
        if here * there > 0:
            bases[stat] = max(1, stats[stat] - here) if abs(here) <= abs(there) else lines[stat].base
    return bases
