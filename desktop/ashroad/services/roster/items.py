"""Buying, moving, selling and correcting equipment."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang import access, equipment
from ashroad.necromunda.gang.making import refreshed
from ashroad.necromunda.gang.model import STASH, Gang, Item, Price
from ashroad.necromunda.gang.purse import pay_back
from ashroad.necromunda.gang.shop import Offer, Shop
from ashroad.services.catalogue import catalogue
from ashroad.services.names import checked_name
from ashroad.services.roster.books import load_gang, save_change
from ashroad.store.store import Store


def place_name(gang: Gang, place: str) -> str:
    return "the Stash" if place == STASH else gang.holder(place).name


def _save(store: Store, gang: Gang, after: Gang, verbs: tuple[str, str], what: str, place: str) -> Gang:
    name, text = (f"{verb} {what}" for verb in verbs)
    other = "change" if after.credits == gang.credits else "purchase"  # a corrected price
    kind = {"Buy": "purchase", "Sell": "sale", "Refund": "refund"}.get(verbs[0], other)
    return save_change(store, gang, after, name, text, about=None if place == STASH else place, kind=kind)


def buy(
    store: Store, gang_id: str, place: str, offer: Offer, price: Price | None = None, hardpoint: str = ""
) -> Gang:
    """At list price, unless `price` says what was paid and how it is rated."""
    gang = load_gang(store, gang_id)
    if offer.weapon:
        gang.locate(offer.weapon.id)
    after = Shop(catalogue(store), gang, place).buy(offer, price or Price.of(offer.cost), hardpoint)
    return _save(store, gang, after, ("Buy", "Bought"), f"{offer.name} for {place_name(gang, place)}", place)


def buy_named(store: Store, gang_id: str, place: str, label: str, price: Price | None = None) -> Gang:
    """By an offer's label: "Autogun", or "Dumdum rounds for Stub gun"."""
    offers = Shop(catalogue(store), load_gang(store, gang_id), place).offers()
    if offer := next((each for each in offers if each.label.casefold() == label.casefold()), None):
        return buy(store, gang_id, place, offer, price)
    raise Refused(f"The shop has no {label}.")


def buy_typed(store: Store, gang_id: str, place: str, item: Item, slot: str = "") -> Gang:
    """Something that the catalogue lacks."""
    gang = load_gang(store, gang_id)
    item = replace(item, name=checked_name(item.name, "item"))
    after = equipment.buy(gang, place, item, slot)
    return _save(store, gang, after, ("Buy", "Bought"), f"{item.name} for {place_name(gang, place)}", place)


def move(store: Store, gang_id: str, item_id: str, place: str, slot: str = "") -> Gang:
    """On a new model an item is rated at that model's price, unless it was given a value of its own."""
    gang = load_gang(store, gang_id)
    old_place, item, _ = gang.locate(item_id)
    after = equipment.move(gang, item_id, place, slot)
    if place not in (STASH, old_place):
        shop = Shop(catalogue(store), gang, place)
        after = equipment.update_item(after, shop.handed_over(after.locate(item_id)[1]))
    what = f"{item.name} to {place_name(gang, place)}"
    text = ". ".join(filter(None, (f"Moved {what}", access.why_not_removed(gang, item_id))))
    about = old_place if place == STASH else place
    return save_change(store, gang, after, f"Move {what}", text, about=None if about == STASH else about)


def sell(store: Store, gang_id: str, id: str, proceeds: int) -> Gang:
    """An item, or a vehicle in the Stash."""
    gang = load_gang(store, gang_id)
    vehicle = next((each for each in gang.garage if each.id == id), None)
    place, sold = (STASH, vehicle) if vehicle else gang.locate(id)[:2]
    return _save(store, gang, equipment.sell(gang, id, proceeds), ("Sell", "Sold"), sold.name, place)


def refund(store: Store, gang_id: str, item_id: str) -> Gang:
    gang = load_gang(store, gang_id)
    place, item, _ = gang.locate(item_id)
    return _save(store, gang, equipment.refund(gang, item_id), ("Refund", "Refunded"), item.name, place)


def discard(store: Store, gang_id: str, item_id: str) -> Gang:
    """Lost, used up or destroyed: no credits come back."""
    gang = load_gang(store, gang_id)
    place, item, _ = gang.locate(item_id)
    return _save(
        store, gang, equipment.remove_item(gang, item_id), ("Discard", "Discarded"), item.name, place
    )


def edit(store: Store, gang_id: str, new: Item) -> Gang:
    """Corrects a name, a profile or a price. A change in the price paid is settled."""
    gang = load_gang(store, gang_id)
    place, old, _ = gang.locate(new.id)
    new = replace(new, name=checked_name(new.name, "item"))
    overpaid = replace(old.price, paid=old.price.paid - new.price.paid)
    after = pay_back(equipment.update_item(gang, new), (overpaid,))
    return _save(store, gang, after, ("Edit", "Edited"), new.name, place)


def update_from_catalogue(store: Store, gang_id: str, item_id: str) -> Gang:
    """The only way that a change in the catalogue reaches something already bought."""
    gang = load_gang(store, gang_id)
    place, item, _ = gang.locate(item_id)
    entry = catalogue(store).item(item.rule_name)
    if not entry:
        raise Refused(f"The catalogue has no {item.rule_name}.")
    after = equipment.update_item(gang, refreshed(item, entry))
    if after == gang:
        raise Refused(f"{item.name} is already as the catalogue has it.")
    return _save(store, gang, after, ("Update", "Updated"), f"{item.name} from the catalogue", place)
