"""Haggling, the post-battle action of a gang that holds the Tech Bazaar."""

from dataclasses import replace
from functools import partial

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Facts, Form, Option, Pick, ask
from ashroad.engine.rolls import Modifier, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath import harm
from ashroad.necromunda.aftermath.checklist import Desk
from ashroad.necromunda.aftermath.reckoning import d6
from ashroad.necromunda.catalogue.entries import Wargear, WeaponType, rarity_text
from ashroad.necromunda.gang.access import why_too_rare
from ashroad.necromunda.gang.making import make_item
from ashroad.necromunda.gang.model import Price

TECH_BAZAAR, HAGGLE = "Tech Bazaar", "Haggle"
_COMMON, _RARE = 4, 7
_REFERENCE = (("2–3", "Nothing"), ("4–6", "One Common item"), ("7+", "One item up to that rarity"))


def _on_offer(desk: Desk, total: int) -> dict[str, list[Option[WeaponType | Wargear]]]:
    """By kind of goods."""
    buyer = replace(desk.gang, availability=total if total >= _RARE else 0, suppliers=())
    stock: list[WeaponType | Wargear] = [*desk.catalogue.all(WeaponType), *desk.catalogue.all(Wargear)]
    found: dict[str, list[Option[WeaponType | Wargear]]] = {}
    for goods in stock if total >= _COMMON else ():
        if goods.cost and goods.rarity != "E" and not why_too_rare(buyer, goods.name, goods.rarity):
            option = Option(goods, f"{goods.name} ({goods.cost // 2})", rarity_text(goods.rarity))
            found.setdefault(goods.category, []).append(option)
    return found


def _is(kind: Pick[str], name: str, facts: Facts) -> bool:
    return facts[kind] == name


def haggle(desk: Desk) -> Asking[None]:
    if not desk.checklist or desk.checklist.did(HAGGLE):
        raise Refused("A gang Haggles once after each battle.")
    hand = yield from desk.send(HAGGLE)
    gang = desk.gang
    furs = (Modifier("Exotic furs", 1),) if hand and harm.carries(hand.model, "Exotic furs") else ()
    total = yield from roll(HAGGLE, gang.name, d6("haggle", 2), furs, reference=_REFERENCE)
    text = f"Haggled at the {TECH_BAZAAR} ({total})"
    if offers := _on_offer(desk, total):
        kind = Pick("kind", "Buy", [Option("", "Nothing"), *(Option(name, name) for name in offers)])
        picks = {
            name: Pick(name, "Item", each, when=partial(_is, kind, name)) for name, each in offers.items()
        }
        purse = f"It goes to the Stash. {gang.name} has {gang.credits:,} credits."
        facts = yield from ask(Form("One item at half price", [kind, *picks.values()], purse, gang.name))
        if facts[kind]:
            goods = facts[picks[facts[kind]]]
            item = make_item(goods, Price.of(goods.cost, goods.cost // 2))
            gang = replace(gang, stash=(*gang.stash, item), credits=gang.credits - item.price.paid)
            desk.note("purchase", gang, f"{text}, and bought {item.name}{desk.led_by(hand)}")
            return
    desk.note("trade", gang, f"{text}, and bought nothing{desk.led_by(hand)}")
