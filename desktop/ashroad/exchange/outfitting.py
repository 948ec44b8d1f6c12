"""From a file's list of item names to the items on a model."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from ashroad.exchange.matching import Compound, Gear, Matcher, ammo_of, is_ammo, is_variant, words
from ashroad.exchange.stated import Listed
from ashroad.necromunda.catalogue.entries import FighterType, Listing, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import GearKind
from ashroad.necromunda.gang.costs import item_value, up5
from ashroad.necromunda.gang.fit import accessory_fits
from ashroad.necromunda.gang.making import make_item
from ashroad.necromunda.gang.model import Item, Price


def listed(items: Iterable[Item]) -> tuple[Listed, ...]:
    found: list[Listed] = []
    for item in items:
        found += Listed(item.name), *(Listed(part.name, item.name) for part in item.attachments)
    return tuple(found)


class Outfit:
    """One holder's items. `chosen` has the catalogue's name for each name that the player has matched."""

    def __init__(
        self,
        names: Matcher,
        chosen: Mapping[str, str],
        items: Iterable[Item],
        listings: Sequence[Listing] = (),
    ) -> None:
        self.items = list(items)
        self.done_here = 0  # the worth of the file's changes that had been made here already
        self.only_here = 0  # the worth of what the file does not list
        self._names, self._chosen = names, chosen
        self._prices = {(each.item, each.option): each.cost for each in listings if not each.replaces_default}

    def follow(self, old: Sequence[Listed], new: Sequence[Listed]) -> None:
        """Makes the changes that the file has made since it was last imported, and no others."""
        before, after = (Counter(self._identity(each.name) for each in side) for side in (old, new))
        for each in old:
            if before[key := self._identity(each.name)] > after[key]:
                before[key] -= 1
                if not self._remove(key):
                    self.done_here -= item_value(self._item(each.name, self._entry(each.name)))
        here: dict[str, list[Item]] = {}
        for item in (part for whole in self.items for part in (whole, *whole.attachments)):
            here.setdefault(self._identity(item.name), []).append(item)
        spare = {key: items[before[key] :] for key, items in here.items()}
        wanted = []
        for each in new:
            if before[key := self._identity(each.name)] > 0:
                before[key] -= 1
                wanted.append((each, False))
            elif spare.get(key):
                found = spare[key].pop(0)
                self.done_here += found.price.value
                self._rename(found, each.name)
                wanted.append((each, False))
            else:
                wanted.append((each, True))
        self.only_here = sum(item.price.value for items in spare.values() for item in items)
        for item in [item for item in self.items if not item.match and self._chosen.get(item.name)]:
            self.items.remove(item)
            wanted.append((Listed(item.name), True))
        self._add(wanted)

    def _entry(self, name: str) -> Gear | None:
        return self._names.gear.find(self._chosen.get(name) or name)

    def _identity(self, name: str) -> str:
        """Equal for two spellings of one thing."""
        compound = None if (entry := self._entry(name)) else self._names.compound(name)
        if compound and not compound.whole and (ammo := ammo_of(compound.weapon, compound.parts[0])):
            name = ammo.profile.name
        elif found := entry or (compound and compound.weapon):
            name = found.name
        return "".join(words(name)) or name

    def _rename(self, item: Item, name: str) -> None:
        """What comes with a type goes by the file's name for it."""
        if item.included and item in self.items:
            self.items[self.items.index(item)] = replace(item, name=name)

    def _remove(self, key: str) -> bool:
        for n, item in enumerate(self.items):
            if self._identity(item.name) == key:
                self.items[n : n + 1] = item.attachments
                return True
            for part in item.attachments:
                if self._identity(part.name) == key:
                    kept = tuple(each for each in item.attachments if each is not part)
                    self.items[n] = replace(item, attachments=kept)
                    return True
        return False

    def _item(self, name: str, entry: Gear | None) -> Item:
        if entry is None:
            return Item(name=name)
        price = Price.of(self._prices.get((entry.name, ""), entry.cost))
        if isinstance(entry, FighterType):
            return Item(name=name, kind=GearKind.STATUS, match=entry.name, price=price)
        item = make_item(entry, price)
        # The file does not say which one the buyer picked.
        return replace(item, name=name, changes=() if getattr(entry, "choose_one", False) else item.changes)

    def _add(self, wanted: Sequence[tuple[Listed, bool]]) -> None:
        """Weapons go first, since a list may name ammunition before its weapon."""
        parts: list[tuple[Listed, int]] = []
        last = len(self.items) - 1
        for each, new in wanted:
            if not new:
                last = next((n for n, item in enumerate(self.items) if item.name == each.name), last)
                continue
            entry = self._entry(each.name)
            compound = None if entry else self._names.compound(each.name)
            if compound and compound.whole and not each.on:
                # An export lists the parts again, after the name that mentions them.
                spelt_out = any(other.on == each.name for other, _ in wanted)
                self._add_whole(each.name, compound._replace(parts=()) if spelt_out else compound)
                last = len(self.items) - 1
            elif each.on or compound or (self._is_accessory(entry) if entry else is_ammo(each.name)):
                parts.append((each, last))
            else:
                self.items.append(self._item(each.name, entry))
                last = len(self.items) - 1
        for each, after in parts:
            self._attach(each, after)

    def _add_whole(self, name: str, compound: Compound) -> None:
        self.items.append(self._item(name, compound.weapon))
        for part in compound.parts:
            ammo = ammo_of(compound.weapon, part)
            if not (ammo and ammo.profile in compound.weapon.profiles):
                self._attach(Listed(ammo.profile.name if ammo else part, name), len(self.items) - 1)

    def _is_accessory(self, entry: Gear | None) -> bool:
        return isinstance(entry, Wargear) and entry.category == GearKind.ACCESSORY

    def _attach(self, part: Listed, after: int) -> None:
        """To the nearest weapon before it that takes it, or else the first after it."""
        order = [*range(after, -1, -1), *range(after + 1, len(self.items))]
        for n in order:
            host = self.items[n]
            if part.on in ("", host.name) and (fitted := self._part_for(host, part)):
                self.items[n] = replace(host, attachments=(*host.attachments, fitted))
                return
        compound = None if (entry := self._entry(part.name)) else self._names.compound(part.name)
        if compound and "(" in part.name:
            # With no weapon to load it into, "Shotgun (executioner)" is the weapon as well.
            self._add_whole(part.name, compound)
        elif compound and (ammo := ammo_of(compound.weapon, compound.parts[0])):
            self.items.append(replace(make_item(ammo), name=part.name))
        else:
            self.items.append(self._item(part.name, entry))

    def _part_for(self, host: Item, part: Listed) -> Item | None:
        entry, weapon = self._entry(part.name), self._names.book.get(WeaponType, host.match)
        if isinstance(entry, Wargear) and self._is_accessory(entry):
            item = self._item(part.name, entry)
            if entry.percent:
                item = replace(item, price=Price.of(up5(host.price.listed, entry.percent)))
            free = all(each.match != entry.name for each in host.attachments)
            return item if part.on or (host.is_weapon and free and accessory_fits(entry.fits, host)) else None
        compound = None if entry else self._names.compound(part.name)
        if weapon and (not compound or is_variant(weapon, compound.weapon)):
            ammo = ammo_of(weapon, compound.parts[0] if compound else part.name)
            if ammo and (part.on or all(each.match != ammo.profile.name for each in host.attachments)):
                price = Price.of(self._prices.get((weapon.name, ammo.profile.name), ammo.cost))
                item = replace(make_item(ammo, price), name=part.name)
                return replace(item, profiles=()) if ammo.profile in weapon.profiles else item
        return Item(name=part.name, kind=GearKind.ACCESSORY) if part.on else None
