"""The shop. It stays open, so that a model is equipped by typing a few letters and Enter for each thing."""

from collections.abc import Callable, Collection
from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.entries import Ammo, FighterType, Wargear, WeaponType, rarity_text
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.fit import model_problems, vehicle_problems
from ashroad.necromunda.gang.limits import newly_broken
from ashroad.necromunda.gang.making import make_item
from ashroad.necromunda.gang.model import STASH, Item, Model, Price
from ashroad.necromunda.gang.shop import Offer, Shop
from ashroad.services.catalogue import catalogue
from ashroad.services.roster import items
from ashroad.ui.catalogue.sheets import brief
from ashroad.ui.gangs import words
from ashroad.ui.gangs.picker import Picker, Row, listed
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.gangs.typed import type_entry
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card
from ashroad.ui.widgets.fields import form
from ashroad.ui.widgets.page import add, column
from ashroad.ui.widgets.text import Label

_OWN, _POST, _OTHERS = "Own list", "Trading Post", "Exclusive to other lists"


def _row(offer: Offer) -> Row[Offer]:
    goods = offer.goods
    group = _OWN if offer.own_list else _OTHERS if goods.rarity == "E" else _POST
    source = "replaces a default" * offer.replaces_default if offer.own_list else rarity_text(goods.rarity)
    id = f"{offer.name}/{offer.weapon.id if offer.weapon else ''}"
    about, cost = words.joined(offer.kind, source), words.number(offer.cost)
    card = Card(id, offer.label, about, right=cost, right_tone="plain", dimmed=bool(offer.irregular))
    traits = " ".join(goods.profile.traits) if isinstance(goods, Ammo) else brief(goods).words
    return listed(offer, group, card, traits)


class ShopDialog(Picker[Offer]):
    """`kinds` narrows what is offered. With a `slot` (a weapon or hardpoint), one purchase closes it."""

    def __init__(self, screen: GangsScreen, place: str, kinds: Collection[str] = (), slot: str = "") -> None:
        title = f"Equip {items.place_name(screen.gang, place)}" if place != STASH else "Buy for the Stash"
        super().__init__(screen, title, catalogue(screen.store), self._show_offer, "Done")
        self._screen, self._place, self._kinds, self._slot = screen, place, kinds, slot
        self._has, self._limits = Label("", "label", wrap=True), Label("", "label", "warning", wrap=True)
        self._has.setAccessibleName("Has")
        self._stock = self._rows_of(Shop(self.book, screen.gang, place).stock())
        self._extras: dict[Item, list[Row[Offer]]] = {}
        self.lay_out(column(self._has, self._limits, form(("Price paid", self.prices.layout))))
        self.cards.activated.connect(lambda _: self._buy())
        add(
            self.footer,
            Button("Undo", lambda: self._replay(screen.context.undo), key="Ctrl+Z", kind="quiet"),
            Button("Type a weapon…", lambda: self._type(WeaponType, "weapon"), key="Ctrl+T"),
            Button("Type wargear…", lambda: self._type(Wargear, "piece of wargear"), key="Ctrl+G"),
            Button("Buy", self._buy, key="Enter", kind="primary"),
        )
        screen.shopping = True
        self.closed.connect(screen.leave_shop)
        self.bind("Ctrl+Shift+Z", lambda: self._replay(screen.context.redo))
        self.bind("Ctrl+Y", lambda: self._replay(screen.context.redo))
        self._restock()

    def _rows_of(self, offers: list[Offer]) -> list[Row[Offer]]:
        return [_row(offer) for offer in offers if not self._kinds or offer.kind in self._kinds]

    def _restock(self) -> None:
        gang = self._screen.gang
        held = gang.items_at(self._place)
        for weapon in held:
            if weapon.is_weapon and weapon not in self._extras and self._slot in ("", weapon.id):
                self._extras[weapon] = self._rows_of(Shop(self.book, gang, self._place).extras(weapon))
        rows = [*self._stock, *(each for weapon in held for each in self._extras.get(weapon, ()))]
        self.set_rows([each for group in (_OWN, _POST, _OTHERS) for each in rows if each.group == group])
        if offer := self.chosen():
            self._show_offer(offer)
        self.subtitle.setText(words.purse(gang))
        names = ", ".join(part.name for item in held for part in (item, *item.attachments)) or "nothing yet"
        if self._place == STASH:
            self._has.setText(f"The Stash holds {words.counted(len(held), 'item')}.")
            return
        holder = gang.holder(self._place)
        problems = (
            model_problems(holder, gang.type) if isinstance(holder, Model) else vehicle_problems(holder)
        )
        model = gang.find_model(holder.id)
        cost = costs.cost(model) if model else costs.vehicle_cost(gang.vehicle(holder.id))
        self._has.setText(f"Has {names}. Cost {words.number(cost)}.")
        self._limits.setText(" ".join(list(dict.fromkeys(problems))[-3:]))

    def _show_offer(self, offer: Offer) -> None:
        goods = offer.goods
        entry = (
            WeaponType(name=offer.name, profiles=(goods.profile,), slots=0)
            if isinstance(goods, Ammo)
            else goods
        )
        self.show_entry(entry, self._warning(offer))
        self.prices.reset(offer.cost)

    def _warning(self, offer: Offer) -> str:
        gang = self._screen.gang
        try:
            after = Shop(self.book, gang, self._place).buy(offer, Price.of(offer.cost), self._slot)
        except Refused as refusal:
            return str(refusal)
        return words.forewarning([offer.irregular, *newly_broken(gang, after)])

    def _buy(self) -> None:
        if (offer := self.chosen()) is None:
            raise Refused("Nothing matches the search.")
        price = self.prices.price()
        items.buy(self._screen.store, self._screen.gang.id, self._place, offer, price, self._slot)
        if isinstance(offer.goods, FighterType):
            self._screen.context.tell(f"{offer.name} has its own card on the roster.")
        self._bought()

    def _bought(self) -> None:
        if self._slot:
            self.dismiss()
            return
        self._restock()
        # What is typed next replaces the search, and Enter again buys a second one.
        self.search.setFocus()
        self.search.selectAll()

    def _replay(self, step: Callable[[], None]) -> None:
        gang_id = self._screen.gang.id
        step()
        gang = self._screen.gang
        places = (STASH, *(model.id for model in gang.models), *(vehicle.id for vehicle in gang.vehicles()))
        if gang.id == gang_id and self._place in places:
            self._restock()
        else:
            self.dismiss()

    def _type(self, kind: type[WeaponType] | type[Wargear], what: str) -> None:
        def buy(entry: WeaponType | Wargear) -> None:
            item = replace(make_item(entry), match="")
            items.buy_typed(self._screen.store, self._screen.gang.id, self._place, item, self._slot)
            self._bought()

        start = {"name": self.search.text()}
        if self._kinds and kind is Wargear:
            start["category"] = next(iter(self._kinds))
        type_entry(self, f"Type a {what}", kind, self.book, start, buy)


def open_shop(screen: GangsScreen, place: str, kinds: Collection[str] = (), slot: str = "") -> None:
    ShopDialog(screen, place, kinds, slot).open()
