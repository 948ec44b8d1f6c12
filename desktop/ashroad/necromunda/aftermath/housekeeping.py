"""Cleaning house: opening and closing a checklist, the dead and their gear, and a new Leader."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Option, choose
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath import advancements, doc, rewards, trading
from ashroad.necromunda.aftermath.checklist import Checklist, Desk
from ashroad.necromunda.aftermath.reckoning import Reckoning
from ashroad.necromunda.aftermath.sequence import end_convalescence
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs, members, succession
from ashroad.necromunda.gang.model import Gang, Model, State


def unburied(gang: Gang, checklist: Checklist) -> list[Model]:
    """The dead, and those who will be if nobody takes them to the Doc."""
    gone = (State.DEAD, State.CRITICAL)
    return [model for model in gang.models if model.state in gone and model.id not in checklist.buried]


def keeps_gear(checklist: Checklist, model: Model) -> bool:
    return model.id in checklist.treated or (checklist.on_table and model.id not in checklist.stranded)


def opened(r: Reckoning, gang_id: str, earlier: Checklist | None) -> Checklist:
    """The dead and dying of a sequence that nobody finished wait in this one, on their own battle's terms."""
    before, after = r.before[gang_id], r.gangs[gang_id]
    unfinished = earlier if earlier and not earlier.finished else None
    gear = {m.id: keeps_gear(unfinished, m) for m in unburied(before, unfinished)} if unfinished else {}
    dying = [m.id for m in after.models if m.state == State.CRITICAL != before.model(m.id).state]
    return Checklist(
        battle_id=r.report.battle_id,
        battle=r.report.name,
        on_table=r.report.side(gang_id).on_table,
        treated=tuple(id for id, kept in gear.items() if kept),
        stranded=tuple(id for id, kept in gear.items() if not kept),
        bounties=(
            *(pair for pair in (unfinished.bounties if unfinished else ()) if pair[0] in gear),
            *((id, hunters) for hunters in rewards.venators(r) if hunters != gang_id for id in dying),
        ),
        buried=tuple(m.id for m in before.models if m.state == State.DEAD and m.id not in gear),
        owned=tuple(item.id for item in after.every_item()),
    )


def bury(desk: Desk, model_id: str = "") -> None:
    """One model, or by default all of them."""
    if not (checklist := desk.checklist):
        return
    dead = [model for model in unburied(desk.gang, checklist) if model_id in ("", model.id)]
    for model in dead:
        if model.state == State.CRITICAL:
            text = f"{model.name} died of a Critical Injury, untreated"
            desk.note("injury", members.set_state(desk.gang, model.id, State.DEAD), text, model.id)
            doc.pay_bounties(desk, model)
        handed = members.hand_in(desk.gang, model.id, armour=False)
        gear = ", ".join(item.name for item in handed.stash[len(desk.gang.stash) :])
        if gear and keeps_gear(checklist, model):
            desk.note("change", handed, f"The gear of {model.name} went to the Stash: {gear}", model.id)
        elif gear:
            desk.note(
                "change",
                desk.gang,
                f"Nobody was left to bring back the gear of {model.name}: {gear}",
                model.id,
            )
    desk.checklist = replace(checklist, buried=(*checklist.buried, *(model.id for model in dead)))


def crown(desk: Desk, model_id: str = "") -> Asking[None]:
    """By default the model with the best claim. A tie is the owner's to settle."""
    gang = desk.gang
    claimants = (
        [m for m in succession.eligible(gang) if m.id == model_id]
        if model_id
        else succession.successors(gang)
    )
    if not claimants:
        raise Refused(f"Nobody can take over {gang.name} now.")
    options = [Option(model, model.name, model.type) for model in claimants]
    heir = yield from choose("Who takes over?", gang.name, options, stops=True)
    types = [Option(e.name, e.name) for e in succession.leader_types(desk.catalogue, gang, heir)] or [
        Option("", "")
    ]
    kind = yield from choose(f"What does {heir.name} become?", gang.name, types, stops=True)
    desk.note(
        "promotion",
        succession.succeed(desk.catalogue, gang, heir.id, kind),
        f"{heir.name} took over as Leader",
        heir.id,
    )


def finish(desk: Desk) -> Asking[None]:
    """Does whatever is compulsory and has been left, and ends Convalescence."""
    if not desk.checklist:
        raise Refused(f"{desk.gang.name} has no post-battle sequence to finish.")
    bury(desk)
    if lost_its_leader(desk.gang):
        yield from crown(desk)
    yield from trading.keep_suppliers(desk)
    for model in desk.gang.models:
        yield from advancements.roll_for_ganger(desk, model.id)
    gang = end_convalescence(desk.gang)
    totals = f"rating {costs.rating(gang):,}, wealth {costs.wealth(gang):,}"
    desk.note("report", gang, f"Finished after {desk.checklist.battle}: {totals}")
    desk.checklist = replace(desk.checklist, finished=True, owned=())


def lost_its_leader(gang: Gang) -> bool:
    """A gang that never had one, such as a few vehicles for a quick game, is left alone."""
    return bool(succession.successors(gang)) and any(
        model.category == Category.LEADER for model in gang.models
    )
