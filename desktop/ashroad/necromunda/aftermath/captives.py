"""What becomes of a captive: sold, ransomed, rescued or passed on."""

from collections.abc import Iterable
from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Form, Number, Option, Pick, ask
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath.checklist import Desk
from ashroad.necromunda.catalogue.terms import VENATORS
from ashroad.necromunda.gang import costs, members
from ashroad.necromunda.gang.model import Alignment, Gang, Model, State

SELL, BOUNTY, DISPOSE = "Sell to the Guilders", "Claim Bounties", "Dispose"
RETURN, PASS_ON, RESCUED = "Hand back", "Trade to another gang", "Rescued"
MOST_RANSOM = 99_999


def held_by(gangs: Iterable[Gang], captor: Gang) -> list[tuple[Gang, Model]]:
    return [(gang, model) for gang in gangs for model in members.captives(gang, captor)]


def fates(captor: Gang, owner: Gang, captive: Model, *, alignment: bool) -> dict[str, int]:
    """The post-battle actions that get rid of a captive, and what each pays."""
    cost, outlaw = costs.cost(captive), captor.alignment == Alignment.OUTLAW
    found = {}
    if alignment and captor.alignment == Alignment.LAW_ABIDING and owner.alignment == Alignment.OUTLAW:
        found[BOUNTY] = cost
    if not (alignment and outlaw):
        found[SELL] = cost if captor.type == VENATORS else costs.up5(cost, 50)
    if outlaw:
        found[DISPOSE] = 0
    return found


def _pay(desk: Desk, payer: Gang, payee_id: str, amount: int, text: str, about: str = "") -> None:
    """`payer` is as the deal leaves it but for the credits. `about` is its model."""
    desk.note("captive", replace(payer, credits=payer.credits - amount), text, about)
    if payee := desk.gangs.get(payee_id):
        desk.note("captive", replace(payee, credits=payee.credits + amount), text)


def _hand_back(desk: Desk, owner: Gang, captive: Model, ransom: int) -> None:
    text = f"{captive.name} was handed back by {captive.captor or 'the captors'}" + f" for {ransom}" * bool(
        ransom
    )
    captor_id = next((g.id for g in desk.gangs.values() if captive in members.captives(owner, g)), "")
    _pay(desk, members.release(owner, captive.id), captor_id, ransom, text, captive.id)


def deal(desk: Desk, model_id: str) -> Asking[None]:
    """The captor's errand."""
    captor = desk.gang
    held = next((pair for pair in held_by(desk.gangs.values(), captor) if pair[1].id == model_id), None)
    if not held:
        raise Refused(f"{captor.name} does not hold that captive.")
    owner, captive = held
    prices = fates(captor, owner, captive, alignment=desk.alignment)
    opposed = {Alignment.LAW_ABIDING, Alignment.OUTLAW}
    buyers = [
        Option(gang, gang.name)
        for gang in desk.gangs.values()
        if gang.id not in (captor.id, owner.id)
        and not (desk.alignment and {gang.alignment, captor.alignment} == opposed)
    ]
    options = [Option(name, name, f"{price} credits; a post-battle action") for name, price in prices.items()]
    options += [Option(name, name, "On agreed terms") for name in (RETURN, PASS_ON)[: 1 + bool(buyers)]]
    fate = Pick("fate", "", options)
    price = Number("price", "Credits paid", 0, 0, MOST_RANSOM, when=lambda facts: facts[fate] not in prices)
    buyer = Pick("buyer", "To", buyers or [Option(owner, "")], when=lambda facts: facts[fate] == PASS_ON)
    text = f"{owner.name} may first try a Rescue Mission. Sell only once that has failed or been waived."
    facts = yield from ask(Form(f"What becomes of {captive.name}?", [fate, buyer, price], text, captor.name))
    if facts[fate] == RETURN:
        _hand_back(desk, owner, captive, facts[price])
    elif facts[fate] == PASS_ON:
        new = facts[buyer]
        text = f"{captor.name} traded the captive {captive.name} to {new.name}"
        _pay(desk, new, captor.id, facts[price], text)
        desk.note(
            "captive", members.set_state(owner, captive.id, State.CAPTIVE, new.name, new.id), text, captive.id
        )
    else:
        yield from _get_rid_of(desk, owner, captive, facts[fate], prices[facts[fate]])


def _get_rid_of(desk: Desk, owner: Gang, captive: Model, fate: str, price: int) -> Asking[None]:
    """One action covers any number of captives. Their gear goes with them."""
    how = {SELL: "sold to the Guilders", BOUNTY: "turned in for the bounty", DISPOSE: "disposed of"}[fate]
    text = f"{captive.name} was {how} by {desk.gang.name}"
    led = "" if desk.checklist and desk.checklist.did(fate) else desk.led_by((yield from desk.send(fate)))
    desk.note("captive", replace(desk.gang, credits=desk.gang.credits + price), text + led)
    desk.note("captive", members.set_state(owner, captive.id, State.LOST), text, captive.id)


def bring_home(desk: Desk, model_id: str) -> Asking[None]:
    """The owner's errand."""
    captive = desk.gang.model(model_id)
    if captive.state != State.CAPTIVE:
        raise Refused(f"{captive.name} is not a captive.")
    how = Pick(
        "how",
        "",
        [Option(RESCUED, RESCUED, "By a Rescue Mission"), Option(RETURN, "Ransomed", "On agreed terms")],
    )
    price = Number("price", "Credits paid", 0, 0, MOST_RANSOM, when=lambda facts: facts[how] == RETURN)
    facts = yield from ask(Form(f"How did {captive.name} get home?", [how, price], who=desk.gang.name))
    if facts[how] == RETURN:
        _hand_back(desk, desk.gang, captive, facts[price])
    else:
        text = f"{captive.name} was rescued from {captive.captor or 'captivity'}"
        desk.note("captive", members.release(desk.gang, captive.id), text, captive.id)
