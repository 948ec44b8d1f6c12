"""Cost, rating and wealth, and the lines that add up to each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ashroad.necromunda.catalogue.terms import UPGRADES, GearKind
from ashroad.necromunda.gang.model import Gang, Item, Model, Price, Vehicle


class CostLine(NamedTuple):
    name: str
    value: int
    paid: int | None = None  # for what was bought


def up5(amount: int, percent: int = 100) -> int:
    """A share of an amount, rounded up to a multiple of 5."""
    return -(-amount * percent // 500) * 5


def total(lines: Iterable[CostLine]) -> int:
    return sum(line.value for line in lines)


def item_value(item: Item) -> int:
    return item.price.value + sum(part.price.value for part in item.attachments)


def _bought(name: str, price: Price) -> CostLine:
    return CostLine(name, price.value, price.paid)


def _extras(holder: Model | Vehicle) -> Iterator[CostLine]:
    for item in holder.items:
        if item.price.value or not item.included:
            yield _bought(item.name, item.price)
        for part in item.attachments:
            yield _bought(f"{item.name}: {part.name}", part.price)
    yield from (CostLine(each.name, each.cost) for each in holder.modifiers if each.cost)


def vehicle_cost_lines(vehicle: Vehicle) -> list[CostLine]:
    arcs = (_bought("Extra arcs", point.price) for point in vehicle.hardpoints if point.price.value)
    return [_bought(vehicle.type or "Vehicle", vehicle.price), *arcs, *_extras(vehicle)]


def cost_lines(model: Model) -> list[CostLine]:
    """A crew's include its vehicle. A beast is on its own card and not on its owner's."""
    return [
        *(vehicle_cost_lines(model.vehicle) if model.vehicle else ()),
        _bought(model.type or model.category, model.price),
        *_extras(model),
        *(CostLine(each.name, each.cost) for each in model.advancements if each.cost),
    ]


def cost(model: Model) -> int:
    return total(cost_lines(model))


def vehicle_cost(vehicle: Vehicle) -> int:
    return total(vehicle_cost_lines(vehicle))


def vehicle_base(vehicle: Vehicle) -> int:
    """What repairs and scrap are priced on: chassis, upgrades, extra arcs and trailers."""
    parts = (item for item in vehicle.items if item.kind in (*UPGRADES, GearKind.TRAILER))
    arcs = sum(point.price.value for point in vehicle.hardpoints)
    return vehicle.price.value + arcs + sum(item.price.value for item in parts)


def is_kennelled(gang: Gang, model: Model) -> bool:
    """A beast is wargear, so with its owner gone it waits in the Stash."""
    if not (model.owner and model.serving):
        return False
    owner = gang.find_model(model.owner)
    return not (owner and owner.serving)


def rated(gang: Gang) -> list[Model]:
    return [model for model in gang.models if model.serving and not is_kennelled(gang, model)]


def rating_lines(gang: Gang) -> list[CostLine]:
    return [CostLine(model.title, cost(model)) for model in rated(gang)]


def stash_lines(gang: Gang) -> list[CostLine]:
    return [
        *(CostLine(vehicle.name, vehicle_cost(vehicle)) for vehicle in gang.garage),
        *(CostLine(model.name, cost(model)) for model in gang.models if is_kennelled(gang, model)),
        *(CostLine(item.name, item_value(item)) for item in gang.stash),
    ]


def rating(gang: Gang) -> int:
    return total(rating_lines(gang))


def wealth_lines(gang: Gang) -> list[CostLine]:
    return [
        CostLine("Gang rating", rating(gang)),
        CostLine("Credits", gang.credits),
        CostLine("Stash", total(stash_lines(gang))),
    ]


def wealth(gang: Gang) -> int:
    return total(wealth_lines(gang))
