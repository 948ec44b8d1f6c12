"""The Trade action, this visit's Availability, selling, and suppliers of chems."""

from collections.abc import Sequence
from dataclasses import replace

from ashroad.engine.dice import Passes
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Form, Option, Tick, ask, choose
from ashroad.engine.rolls import Modifier, Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath import harm
from ashroad.necromunda.aftermath.checklist import TRADE, Checklist, Desk, Hand, hands
from ashroad.necromunda.aftermath.reckoning import d6
from ashroad.necromunda.catalogue.terms import Category, GearKind
from ashroad.necromunda.gang import equipment, fielding
from ashroad.necromunda.gang.model import Gang, Item

SAVVY_TRADER = "Savvy Trader"
DISCOUNT = 20


def modifiers(gang: Gang, traders: Sequence[Hand]) -> tuple[Modifier, ...]:
    """A vehicle with a load Trades as a Champion. Skills and furs count once for each model."""
    found = [Modifier(h.label, 2 if h.model.category == Category.LEADER else 1) for h in traders]
    for model in {hand.model.id: hand.model for hand in traders}.values():
        if SAVVY_TRADER in fielding.skills(model):
            found.append(Modifier(SAVVY_TRADER, 1))
        if harm.carries(model, "Exotic furs"):
            found.append(Modifier("Exotic furs", 1))
    if gang.reputation >= 10:
        found.append(Modifier("Reputation", gang.reputation // 10))
    return tuple(found)


def trade(desk: Desk) -> Asking[None]:
    """Everybody who Trades does so together, since there is one roll for each visit."""
    gang = desk.gang
    if not desk.checklist or desk.checklist.did(TRADE):
        raise Refused("Availability is rolled once after each battle.")
    if not (free := hands(gang, desk.checklist, TRADE)):
        raise Refused("Nobody has a post-battle action left to Trade with.")
    who = Tick("who", "", [Option(h, h.label, h.model.category) for h in free], tuple(range(len(free))))
    text = "Each spends a post-battle action. Keep back whoever must see the Doc or arrange repairs."
    form = Form("Who Trades?", [who], text, gang.name, check=lambda f: None if f[who] else "Tick somebody.")
    traders = (yield from ask(form))[who]
    named = modifiers(gang, traders)
    total = max(0, (yield from roll("Availability", gang.name, d6("availability", 2), named)))
    desk.checklist = replace(desk.checklist, discounts=sum(each.name == SAVVY_TRADER for each in named))
    for hand in traders:
        desk.spend(hand.id, TRADE)
    text = f"{', '.join(hand.label for hand in traders)} Traded: Availability {total}"
    desk.note("trade", replace(gang, availability=total), text)


def bought(gang: Gang, checklist: Checklist) -> list[Item]:
    owned = set(checklist.owned)
    return [item for item in gang.every_item() if item.id not in owned and item.price.paid > 0]


def take_discount(desk: Desk) -> Asking[None]:
    if not (desk.checklist and desk.checklist.discounts):
        raise Refused("No Savvy Trader has a discount to use.")
    items = sorted(bought(desk.gang, desk.checklist), key=lambda item: -item.price.paid)
    if not items:
        raise Refused("Buy something first, and then take the discount off it.")
    options = [Option(item, item.name, f"Paid {item.price.paid}") for item in items]
    item = yield from choose(f"{DISCOUNT} credits off which item?", desk.gang.name, options, stops=True)
    off = min(DISCOUNT, item.price.paid)
    gang = equipment.update_item(
        desk.gang, replace(item, price=replace(item.price, paid=item.price.paid - off))
    )
    desk.checklist = replace(desk.checklist, discounts=desk.checklist.discounts - 1)
    desk.note("refund", replace(gang, credits=gang.credits + off), f"{SAVVY_TRADER}: {off} off {item.name}")


def keep_suppliers(desk: Desk) -> Asking[None]:
    """A chem that was bought on this visit finds its supplier, or risks the one that the gang has."""
    new = bought(desk.gang, desk.checklist) if desk.checklist else []
    throw = Throw("supplier", Passes(2, words=("Gone", "Still in business")))
    for name in dict.fromkeys(item.rule_name for item in new if item.kind == GearKind.CHEM):
        gang = desk.gang
        if name not in gang.suppliers:
            desk.note(
                "trade", replace(gang, suppliers=(*gang.suppliers, name)), f"Found a supplier of {name}"
            )
        elif not (yield from roll(f"The supplier of {name}", gang.name, throw)):
            kept = tuple(each for each in gang.suppliers if each != name)
            desk.note("trade", replace(gang, suppliers=kept), f"Lost the supplier of {name}")
