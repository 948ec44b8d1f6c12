"""Everything after a battle that may take dice. Each answer is on disk before it is shown."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath import (
    advancements,
    bazaar,
    by_hand,
    captives,
    doc,
    editing,
    housekeeping,
    promotion,
    repairs,
    trading,
)
from ashroad.necromunda.aftermath.checklist import Desk
from ashroad.services.aftermath import checklists, drafts, preview
from ashroad.services.aftermath.drafts import Draft
from ashroad.services.campaign.state import dump, open_ledger, settings
from ashroad.services.catalogue import catalogue
from ashroad.services.kept_dice import KeptProcedure
from ashroad.services.roster.books import load_gang
from ashroad.store.store import Store

PENDING = "errand"  # the kind and the id of its document


class Chore(NamedTuple):
    """`rule` takes a `Desk` and the errand's ids. In `title`, {} is whatever the first id names."""

    title: str
    rule: Callable[..., Asking[None] | None]
    all_gangs: bool = False
    by_hand: bool = False  # no part of any battle's sequence


CHORES = {
    "repair": Chore("Negotiate repairs for {}", repairs.negotiate),
    "scrap": Chore("Scrap {}", repairs.scrap),
    "escort": Chore("Take {} to the Doc", doc.escort, all_gangs=True),
    "bionic": Chore("Fit a bionic to {}", doc.fit_bionic),
    "slopper": Chore("Feed those in Recovery", doc.slop, by_hand=True),
    "captive": Chore("Deal with the captive {}", captives.deal, all_gangs=True),
    "home": Chore("Bring {} home", captives.bring_home, all_gangs=True),
    "trade": Chore("Trade", trading.trade),
    "discount": Chore("Take a Savvy Trader's discount", trading.take_discount),
    "haggle": Chore("Haggle at the Tech Bazaar", bazaar.haggle),
    "bury": Chore("Bury {}", housekeeping.bury, all_gangs=True),
    "leader": Chore("Find a new Leader", housekeeping.crown),
    "finish": Chore("Finish the post-battle sequence", housekeeping.finish, all_gangs=True),
    "advance": Chore("Advance {}", advancements.advance),
    "grant": Chore("Add an Advancement to {}", advancements.grant, by_hand=True),
    "take_back": Chore("Take an Advancement from {}", advancements.take_back, by_hand=True),
    "promote": Chore("Promote {}", promotion.promote),
    "xp": Chore("Change the XP of {}", by_hand.add_xp, by_hand=True),
    "injure": Chore("Add a Lasting Injury to {}", by_hand.add_injury, all_gangs=True, by_hand=True),
    "damage": Chore("Add Lasting Damage to {}", by_hand.add_damage, by_hand=True),
    "correct": Chore("Correct the card of {}", by_hand.correct, by_hand=True),
    "remove": Chore("Correct the card of {}", by_hand.remove, by_hand=True),
}


def _edit_rewards(store: Store, draft: Draft, side_id: str) -> Asking[Draft]:
    return replace(draft, report=(yield from editing.rewards(draft.report, side_id)))


def _edit_row(store: Store, draft: Draft, row_id: str) -> Asking[Draft]:
    gangs = drafts.gangs_in(store, [side.id for side in draft.report.sides])
    model = next(filter(None, (gang.find_model(row_id) for gang in gangs)), None)
    return replace(draft, report=(yield from editing.row(draft.report, row_id, model)))


# On a battle's results: a title, and a function of the store, the draft and the errand's other ids.
REVISIONS: dict[str, tuple[str, Callable[..., Asking[Draft]]]] = {
    "roll": ("Roll for the aftermath", preview.roll),
    "another": ("Add another roll", preview.roll_another),
    "row": ("Correct a model's battle", _edit_row),
    "rewards": ("Set the scenario's rewards", _edit_rewards),
}


class Plan(NamedTuple):
    """`keep` stores the result and says what it was. `basis` changes with what it was begun on."""

    title: str
    subtitle: str
    asking: Callable[[], Asking[Any]]
    keep: Callable[[Any], list[str]]
    basis: str


def _chore(store: Store, chore: Chore, gang_id: str, *ids: str) -> Plan:
    gangs = list(open_ledger(store).gangs.values()) if chore.all_gangs else [load_gang(store, gang_id)]
    book, alignment = catalogue(store), settings(store).alignment
    checklist = None if chore.by_hand else checklists.load(store, gang_id)
    names = {model.id: model.name for gang in gangs for model in gang.models}
    names |= {vehicle.id: vehicle.name for gang in gangs for vehicle in gang.vehicles()}
    title = chore.title.format(names.get(ids[0], "") if ids else "")

    def asking() -> Asking[Desk]:
        desk = Desk(gangs, gang_id, book, checklist, alignment=alignment)
        yield from chore.rule(desk, *ids) or ()
        return desk

    def keep(desk: Desk) -> list[str]:
        with store.operation(title):
            if not desk.checklist:
                checklists.write(store, desk)
            else:
                checklists.write(store, desk, desk.checklist.battle_id, desk.checklist.battle)
                checklists.save(store, gang_id, desk.checklist)
        return [each.text for each in desk.happenings if each.gang_id == gang_id]

    latest = "".join(entry.id for entry in store.entries(gang_id, limit=1))
    return Plan(title, next((gang.name for gang in gangs if gang.id == gang_id), ""), asking, keep, latest)


def _revision(store: Store, name: str, battle_id: str, *ids: str) -> Plan:
    (title, revise), draft = REVISIONS[name], drafts.editable(store, battle_id)

    def keep(new: Draft) -> list[str]:
        if new != draft:
            drafts.save(store, new, title)
        return []

    # As stored, so that a field added by a later version does not lose the dice.
    basis = sha256(repr(dump(draft)).encode()).hexdigest()
    return Plan(title, draft.report.name, lambda: revise(store, draft, *ids), keep, basis)


class Errand(KeptProcedure):
    """`ids` begin with a gang's for one of `CHORES`, and with a battle's for one of `REVISIONS`.

    `said` holds what it came to, once it is done.
    """

    slot = PENDING

    def __init__(self, store: Store, name: str, *ids: str, random: Random | None = None) -> None:
        plan = _chore(store, CHORES[name], *ids) if name in CHORES else _revision(store, name, *ids)
        self.store, self.call, self.basis = store, [name, *ids], plan.basis
        self.said: list[str] = []
        super().__init__(
            plan.title, plan.subtitle, plan.asking, lambda done: self.said.extend(plan.keep(done)), (), random
        )


def begin(store: Store, name: str, *ids: str, random: Random | None = None) -> Errand:
    """If its `request` is None, it had nothing to ask and is done."""
    errand = Errand(store, name, *ids, random=random)
    errand.settle()
    return errand
