"""What a model, a vehicle or the Stash is offered: its own list first, and then the Trading Post."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import (
    Ammo,
    Chassis,
    FighterType,
    GangType,
    Listing,
    Wargear,
    WeaponType,
)
from ashroad.necromunda.catalogue.terms import (
    ATTACHMENTS,
    HARDPOINT_WEAPONS,
    UPGRADES,
    VEHICLE_GEAR,
    Category,
    Change,
    GearKind,
    WeaponKind,
)
from ashroad.necromunda.gang import access, equipment, members
from ashroad.necromunda.gang.costs import up5
from ashroad.necromunda.gang.fit import accessory_fits
from ashroad.necromunda.gang.making import make_item, make_model
from ashroad.necromunda.gang.model import STASH, Gang, Item, Model, Price, Vehicle
from ashroad.necromunda.profile import WeaponProfile, stat_head

Goods = WeaponType | Wargear | Ammo | FighterType


@dataclass(frozen=True, slots=True)
class Offer:
    goods: Goods
    cost: int
    own_list: bool
    weapon: Item | None = None  # that it attaches to
    change: Change | None = None  # the one chosen, of a bionic that restores one of two
    replaces_default: bool = False
    irregular: str = ""  # the rule that buying it would break

    @property
    def name(self) -> str:
        name = self.goods.profile.name if isinstance(self.goods, Ammo) else self.goods.name
        return f"{name}, {stat_head(self.change.stat)}" if self.change else name

    @property
    def label(self) -> str:
        return f"{self.name} for {self.weapon.name}" if self.weapon else self.name

    @property
    def kind(self) -> str:
        return GearKind.AMMO if isinstance(self.goods, Ammo) else self.goods.category


class Shop:
    """The shop as one buyer sees it. `place` is the id of a model or a vehicle, or `STASH`."""

    def __init__(self, catalogue: Catalogue, gang: Gang, place: str) -> None:
        self._catalogue, self._gang, self._place = catalogue, gang, place
        self._holder = holder = None if place == STASH else gang.holder(place)
        self._gang_type = catalogue.get(GangType, gang.type)
        self._chassis = catalogue.get(Chassis, holder.type) if isinstance(holder, Vehicle) else None
        self._listings: tuple[Listing, ...] = ()
        if isinstance(holder, Vehicle):
            lists = (self._chassis, self._gang_type)
            self._listings = tuple(row for owner in lists if owner for row in owner.listings)
        elif holder and (entry := catalogue.fighter(holder.type, gang.type)):
            self._listings = tuple(row for row in entry.listings if holder.specialist or not row.specialist)

    @cached_property
    def _has_lists(self) -> bool:
        ours = self._gang.type.casefold()
        return any(
            e.listings and e.gang and e.gang.casefold() == ours for e in self._catalogue.all(FighterType)
        )

    def offers(self) -> list[Offer]:
        weapons = (item for item in self._gang.items_at(self._place) if item.is_weapon)
        return [*self.stock(), *(offer for weapon in weapons for offer in self.extras(weapon))]

    def stock(self) -> list[Offer]:
        """All but what attaches to a weapon. It does not depend on what the buyer has."""
        return _each_once((*self._own_stock(), *self._posted_stock()))

    def extras(self, weapon: Item) -> list[Offer]:
        """The ammunition and accessories that a weapon could still take."""
        fitted = {part.name for part in weapon.attachments}
        offers = _each_once((*self._own_extras(weapon), *self._posted_extras(weapon)))
        return [offer for offer in offers if offer.name not in fitted]

    def handed_over(self, item: Item) -> Item:
        """At this buyer's list price, or else the Trading Post's, unless it has a value of its own."""
        rows = (row for row in self._listings if not (row.option or row.replaces_default))
        entry = self._catalogue.item(item.match)
        if own := [row.cost for row in rows if row.item == item.match]:
            item, listed = replace(item, irregular=""), min(own)
        elif entry and entry.rarity != "E" and item.kind not in ATTACHMENTS:
            listed = entry.cost
        else:
            return item
        if item.price.value != item.price.listed:
            return item
        return replace(item, price=replace(item.price, listed=listed, value=listed))

    def _own_stock(self) -> Iterator[Offer]:
        for row in self._listings:
            goods = self._catalogue.item(row.item) or self._catalogue.fighter(row.item, self._gang.type)
            if not row.option and not (goods and goods.category in ATTACHMENTS):
                goods = goods or Wargear(name=row.item)
                yield Offer(goods, row.cost, True, replaces_default=row.replaces_default)

    def _own_extras(self, weapon: Item) -> Iterator[Offer]:
        for row in self._listings:
            entry = self._catalogue.get(Wargear, row.option or row.item)
            if row.option and row.item.casefold() == weapon.match.casefold():
                ammo = next((each for each in self._ammo(weapon) if each.profile.name == row.option), None)
                yield Offer(ammo or entry or Ammo(profile=WeaponProfile(row.option)), row.cost, True, weapon)
            elif not row.option and entry and _attaches(entry, weapon):
                yield Offer(entry, row.cost, True, weapon)

    def _ammo(self, weapon: Item) -> tuple[Ammo, ...]:
        entry = self._catalogue.get(WeaponType, weapon.match)
        return entry.ammo if entry else ()

    def _posted_extras(self, weapon: Item) -> Iterator[Offer]:
        yield from (self._posted(ammo, ammo.cost, weapon) for ammo in self._ammo(weapon))
        for goods in self._catalogue.all(Wargear):
            if _attaches(goods, weapon):
                cost = up5(weapon.price.listed, goods.percent) if goods.percent else goods.cost
                yield self._posted(goods, cost, weapon)

    def _posted_stock(self) -> Iterator[Offer]:
        stock: list[WeaponType | Wargear] = [*self._catalogue.all(WeaponType), *self._catalogue.all(Wargear)]
        yield from (self._posted(goods, goods.cost) for goods in stock if self._suits(goods))
        if isinstance(self._holder, Model) and self._holder.category != Category.BEAST:
            for entry in self._catalogue.hires(self._gang.type):
                if entry.category == Category.BEAST:
                    yield self._posted(entry, entry.cost)

    def _suits(self, goods: WeaponType | Wargear) -> bool:
        if goods.rarity == "E" and not goods.cost:
            return False  # it only comes with a model
        if goods.category in ATTACHMENTS:
            return not self._holder and bool(goods.cost)
        if isinstance(self._holder, Vehicle):
            return goods.category in (*VEHICLE_GEAR, *HARDPOINT_WEAPONS)
        return not self._holder or goods.category not in VEHICLE_GEAR

    def _posted(self, goods: Goods, cost: int, weapon: Item | None = None) -> Offer:
        offer = Offer(goods, cost, False, weapon)
        irregular = self._broken_rule(offer) or self._out_of_reach(offer)
        return Offer(goods, cost, False, weapon, irregular=irregular) if irregular else offer

    def _out_of_reach(self, offer: Offer) -> str:
        goods, holder = offer.goods, self._holder
        only = goods.restricted_to if isinstance(goods, WeaponType | Wargear) else ()
        ranks = [name for name in only if name in list(Category)]
        if ranks and isinstance(holder, Model) and holder.category not in ranks:
            return f"{offer.name} is only for a {' or '.join(ranks)}."
        return access.why_too_rare(self._gang, offer.name, goods.rarity)

    def _broken_rule(self, offer: Offer) -> str:
        holder, rarity = self._holder, offer.goods.rarity
        if self._chassis and self._chassis.own_list_only and offer.kind in UPGRADES:
            return (
                f"{offer.name} is not on the list of a {self._chassis.name}, which takes no other upgrades."
            )
        if not self._has_lists:
            caps = self._gang_type.founding_rarity if self._gang_type and self._gang.founding else {}
            cap = caps.get(holder.category) if isinstance(holder, Model) else None
            if cap is not None and int(rarity[1:] or 0) > cap:
                return f"{offer.name} is rarer than the Rare ({cap}) that this model may start with."
            return ""
        if holder and not self._listings:
            return ""
        if rarity == "E":
            return f"{offer.name} is Exclusive, so only a model's own list sells it."
        if self._gang.founding and not self._gang.skirmish:
            return f"{offer.name} is from the Trading Post, and at founding a model buys from its own list."
        return ""

    def buy(self, offer: Offer, price: Price, hardpoint: str = "") -> Gang:
        """The gang after the purchase. A beast gets a card of its own."""
        gang, goods = self._gang, offer.goods
        if isinstance(goods, FighterType):
            beast = make_model(self._catalogue, goods, members.free_name(gang, goods.name), gang.type)
            irregular = offer.irregular or access.why_not_hired(gang, goods)
            owner = self._place if isinstance(self._holder, Model) else ""
            return members.hire(gang, replace(beast, price=price, owner=owner, irregular=irregular))
        item = replace(make_item(goods, price), name=offer.name, irregular=offer.irregular)
        if offer.change:
            item = replace(item, changes=(offer.change,))
        if isinstance(goods, Ammo) and offer.weapon:
            unknown = goods.profile == WeaponProfile(offer.name)
            item = replace(item, fits=(offer.weapon.rule_name,), profiles=() if unknown else item.profiles)
        if offer.replaces_default and (old := _default_for(item, gang.items_at(self._place))):
            gang = equipment.remove_item(gang, old.id)
        return equipment.buy(gang, self._place, item, offer.weapon.id if offer.weapon else hardpoint)


def _attaches(goods: Wargear, weapon: Item) -> bool:
    thrown = weapon.kind in (WeaponKind.GRENADE, WeaponKind.BOOBY_TRAP)
    return goods.category in ATTACHMENTS and not thrown and accessory_fits(goods.fits, weapon)


def _each_once(offers: Iterable[Offer]) -> list[Offer]:
    """Of two offers of one thing, the buyer's own, and then the cheaper. A choice of stat is two offers."""
    found: dict[str, Offer] = {}
    for offer in offers:
        changes = offer.goods.changes if isinstance(offer.goods, Wargear) and offer.goods.choose_one else ()
        for each in [replace(offer, change=change) for change in changes] or [offer]:
            known = found.setdefault(each.name, each)
            if each.own_list and each.cost < known.cost:
                found[each.name] = each
    return list(found.values())


def _default_for(new: Item, items: tuple[Item, ...]) -> Item | None:
    """The included item that a swap gives up: the first of the same kind, or else the last weapon."""
    included = [item for item in items if item.included and item.is_weapon == new.is_weapon]
    same = next((item for item in included if item.kind == new.kind), None)
    return same or (included[-1] if included and new.is_weapon else None)
