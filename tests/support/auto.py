"""The sequence with no player: the app rolls every die and takes every default."""

from dataclasses import replace
from random import Random

from ashroad.necromunda.aftermath import advancements, captives
from ashroad.necromunda.aftermath.checklist import ESCORT, REPAIRS, TRADE, hands
from ashroad.necromunda.gang.fielding import in_repair
from ashroad.necromunda.gang.model import State
from ashroad.services.aftermath import checklists, results
from ashroad.services.aftermath.errands import Errand
from ashroad.services.campaign.state import open_ledger
from ashroad.services.catalogue import catalogue
from ashroad.services.roster.books import load_gang
from ashroad.store.store import Store


def run(store: Store, name: str, *ids: str, random: Random | None = None) -> list[str]:
    """Plays an errand to its end, and returns what it came to."""
    errand = Errand(store, name, *ids, random=random)
    while errand.request:
        errand.run.answer(errand.run.usual_answer(errand.random))
    errand.finish()
    return errand.said


def set_casualty(store: Store, battle_id: str, model_id: str, down: bool = True, by: str = "") -> None:
    row = results.load(store, battle_id).row(model_id)
    name = f"{'Mark' if down else 'Unmark'} {row.name} as {row.fate}"
    results.set_row(store, battle_id, replace(row, down=down, by=by or row.by), name)


def settle(store: Store, battle_id: str, random: Random) -> None:
    run(store, "roll", battle_id, random=random)
    results.apply(store, battle_id)


def run_checklist(store: Store, battle_id: str, gang_id: str, random: Random) -> None:
    """The Doc first, then repairs and captives while anybody is free; the rest Trade."""

    def free(action: str) -> bool:
        checklist = checklists.load(store, gang_id)
        return bool(checklist and hands(load_gang(store, gang_id), checklist, action))

    if checklists.unfinished(store).get(gang_id) != battle_id:
        return
    gang = load_gang(store, gang_id)
    jobs = [("escort", ESCORT, model.id) for model in gang.models if model.state == State.CRITICAL]
    jobs += [
        ("repair", REPAIRS, each.id)
        for each in sorted(gang.vehicles(), key=in_repair, reverse=True)
        if each.damage
    ]
    jobs += [
        ("captive", captives.SELL, model.id)
        for _, model in captives.held_by(open_ledger(store).gangs.values(), gang)
    ]
    for name, action, id in jobs:
        if free(action):
            run(store, name, gang_id, id, random=random)
    if free(TRADE):
        run(store, "trade", gang_id, random=random)
    for model in load_gang(store, gang_id).models:
        if model.state != State.CRITICAL and advancements.can_advance(model, catalogue(store), gang.type):
            run(store, "advance", gang_id, model.id, random=random)
    run(store, "finish", gang_id, random=random)
