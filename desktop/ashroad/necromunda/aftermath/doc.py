"""Getting better: the Doc, bionics and the Slopper's cooking."""

from dataclasses import replace

from ashroad.engine.dice import Passes, Row
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda import lasting
from ashroad.necromunda.aftermath import by_hand, rewards
from ashroad.necromunda.aftermath.checklist import ESCORT, ROGUE_DOC, Desk
from ashroad.necromunda.aftermath.ledger import Stage
from ashroad.necromunda.aftermath.reckoning import d6
from ashroad.necromunda.aftermath.repairs import pay_or_not
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Wargear, rarity_text
from ashroad.necromunda.catalogue.terms import GearKind
from ashroad.necromunda.gang import members
from ashroad.necromunda.gang.model import Gang, Model, Price, State
from ashroad.necromunda.gang.shop import Offer, Shop

COMPLICATIONS, STABILISED, FULL_RECOVERY = "Complications", "Stabilised", "Full Recovery"
TREATMENT = Row(((1, COMPLICATIONS), (5, STABILISED), (6, FULL_RECOVERY)))
ROGUE_TREATMENT = Row(((1, COMPLICATIONS), (6, STABILISED)))
_DIES, _MARKED = (f"1 {COMPLICATIONS}", "Dies"), "Recovery, and another Lasting Injury roll"
_REFERENCES = {
    TREATMENT: (_DIES, (f"2–5 {STABILISED}", _MARKED), (f"6 {FULL_RECOVERY}", "Recovery")),
    ROGUE_TREATMENT: (_DIES, (f"2–6 {STABILISED}", _MARKED)),
}


def pay_bounties(desk: Desk, dead: Model) -> None:
    """For a model that has died of its Critical Injury."""
    for model_id, gang_id in desk.checklist.bounties if desk.checklist else ():
        if model_id == dead.id and (hunters := desk.gangs.get(gang_id)):
            paid = replace(hunters, credits=hunters.credits + rewards.bounty(dead))
            desk.note(Stage.REWARDS, paid, f"Bounty on {dead.name}")


def escort(desk: Desk, model_id: str) -> Asking[None]:
    patient = desk.gang.model(model_id)
    if patient.state != State.CRITICAL:
        raise Refused(f"{patient.name} has no Critical Injury.")
    hand = yield from desk.send(ESCORT)
    gang, rogue, fee = desk.gang, bool(hand and hand.source == ROGUE_DOC), 0
    if not rogue:
        fee = 10 * (yield from roll("The Doc's fee (× 10 credits)", gang.name, d6("fee", 2)))
        options = [Option(True, f"Pay {fee}"), Option(False, "Do not pay", f"{patient.name} dies")]
        if not (yield from pay_or_not(desk, f"The Doc asks {fee} credits", fee, options)):
            text = f"{patient.name} died for want of the Doc's fee of {fee}{desk.led_by(hand)}"
            desk.note("injury", members.set_state(gang, patient.id, State.DEAD), text, patient.id)
            pay_bounties(desk, patient)
            return
    if desk.checklist:
        desk.checklist = replace(desk.checklist, treated=(*desk.checklist.treated, patient.id))
    table = ROGUE_TREATMENT if rogue else TREATMENT
    title = f"Treatment for {patient.name}"
    result = yield from roll(title, gang.name, Throw("treatment", table), reference=_REFERENCES[table])
    state = State.DEAD if result == COMPLICATIONS else State.RECOVERY
    gang = members.set_state(replace(gang, credits=gang.credits - fee), patient.id, state)
    text = f"{patient.name} saw the Doc{f' for {fee}' * bool(fee)}: {result} ({state.capitalize()})"
    desk.note("injury", gang, text + desk.led_by(hand), patient.id)
    if result == COMPLICATIONS:
        pay_bounties(desk, patient)
    elif result == STABILISED:
        origin = by_hand.Origin("the Doc")
        if desk.checklist:
            origin = by_hand.Origin("the Doc", desk.checklist.battle, desk.checklist.battle_id)
        yield from by_hand.roll_and_injure(desk, patient.id, origin, lasting.GRAVEST)


def bionics_for(catalogue: Catalogue, gang: Gang, model: Model, injury: str) -> list[Offer]:
    """None once every injury of that name has its bionic."""
    fitted = sum(item.kind == GearKind.BIONICS and injury in item.needs for item in model.items)
    if fitted >= sum(harm.name == injury for harm in model.injuries):
        return []
    stock = Shop(catalogue, gang, model.id).stock()
    return [
        o
        for o in stock
        if o.kind == GearKind.BIONICS and isinstance(o.goods, Wargear) and injury in o.goods.needs
    ]


def fit_bionic(desk: Desk, model_id: str, injury: str) -> Asking[None]:
    """The injury stays on the card, and the bionic offsets it."""
    model = desk.gang.model(model_id)
    offers = bionics_for(desk.catalogue, desk.gang, model, injury)
    if not offers:
        raise Refused(f"{model.name} has no {injury} for a bionic to offset.")
    options: list[Option[Offer | None]] = [
        Option(o, o.name, f"{o.cost} credits · {o.irregular or rarity_text(o.goods.rarity)}") for o in offers
    ]
    title, text = f"A bionic for the {injury}", f"{desk.gang.name} has {desk.gang.credits:,} credits."
    if offer := (
        yield from choose(title, model.name, [*options, Option(None, "None")], stops=True, text=text)
    ):
        gang = Shop(desk.catalogue, desk.gang, model.id).buy(offer, Price.of(offer.cost))
        desk.note("purchase", gang, f"Fitted {offer.name} to {model.name}, for the {injury}", model.id)


def can_be_fed(gang: Gang) -> list[Model]:
    cooking = any(model.type == "Slopper" and model.state == State.FIT for model in gang.models)
    return [model for model in gang.models if cooking and model.state == State.RECOVERY]


def slop(desk: Desk) -> Asking[None]:
    """Before a battle."""
    throw = Throw("slopper", Passes(6, words=("Still in Recovery", "Back on their feet")))
    for model in can_be_fed(desk.gang):
        if (yield from roll(f"The Slopper feeds {model.name}", desk.gang.name, throw)):
            gang = members.set_state(desk.gang, model.id, State.FIT)
            desk.note("state", gang, f"The Slopper's cooking got {model.name} out of Recovery", model.id)
        else:
            desk.note("state", desk.gang, f"The Slopper's cooking did nothing for {model.name}", model.id)
