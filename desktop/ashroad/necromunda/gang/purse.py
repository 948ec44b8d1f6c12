"""Paying and being paid back, from credits and from the founding allowance for vehicles."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ashroad.necromunda.catalogue.terms import GearKind
from ashroad.necromunda.gang.model import Gang, Item, Model, Price, Vehicle


def _settle(gang: Gang, amount: int, *, allowance: bool) -> Gang:
    if not allowance:
        return replace(gang, credits=gang.credits - amount)
    # Only the total is kept, so the allowance is spent first in whatever order things come and go.
    charged = gang.allowance_charged + amount
    beyond = max(0, charged - gang.allowance) - max(0, gang.allowance_charged - gang.allowance)
    return replace(gang, credits=gang.credits - beyond, allowance_charged=charged)


def pay(gang: Gang, price: Price, *, motorised: bool) -> tuple[Gang, Price]:
    """`motorised` says that the allowance may pay. Overspending is allowed, and shows as a broken limit."""
    price = replace(price, allowance=motorised and gang.founding)
    return _settle(gang, price.paid, allowance=price.allowance), price


def pay_back(gang: Gang, prices: Iterable[Price]) -> Gang:
    """What the allowance paid goes back to the allowance, and so vanishes once founding is over."""
    for price in prices:
        gang = _settle(gang, -price.paid, allowance=price.allowance)
    return gang


def prices_of(thing: Model | Vehicle | Item) -> Iterator[Price]:
    """Its own price, and that of everything on it."""
    yield thing.price
    for part in thing.attachments if isinstance(thing, Item) else thing.items:
        yield from prices_of(part)
    if isinstance(thing, Vehicle):
        yield from (point.price for point in thing.hardpoints)
    elif isinstance(thing, Model) and thing.vehicle:
        yield from prices_of(thing.vehicle)


def is_ride(item: Item) -> bool:
    """A mount or a mount's own weapon, which the allowance may buy."""
    name = item.rule_name
    return item.kind == GearKind.MOUNT or name == "Grav-cutter" or name.startswith("Cutter twin-linked")


def finish_founding(gang: Gang) -> Gang:
    """What is left of the allowance vanishes, as does what is left of a skirmish budget."""
    credits = min(gang.credits, 0) if gang.skirmish else gang.credits
    spent = min(gang.allowance, max(0, gang.allowance_charged))
    return replace(gang, founding=False, credits=credits, allowance=spent)


def set_allowance(gang: Gang, allowance: int) -> Gang:
    """What the old allowance covered and the new one does not comes out of credits, and the reverse."""
    old, new = (max(0, gang.allowance_charged - each) for each in (gang.allowance, allowance))
    return replace(gang, allowance=allowance, credits=gang.credits + old - new)
