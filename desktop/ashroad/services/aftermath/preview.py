"""Steps 1 to 4 as they would be applied, with the campaign's stake and income among them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, TypeVar

from ashroad.engine.dialogue import Procedure
from ashroad.engine.forms import Form, Pick, Tick
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath import rewards, sequence
from ashroad.necromunda.aftermath.ledger import Happening, Stage
from ashroad.necromunda.aftermath.reckoning import Reckoning
from ashroad.necromunda.aftermath.report import Report
from ashroad.necromunda.campaign import reports
from ashroad.necromunda.campaign.income import Income
from ashroad.necromunda.campaign.stakes import Claim
from ashroad.necromunda.gang.members import in_recovery
from ashroad.services.aftermath.drafts import Draft
from ashroad.services.campaign import spoils, state
from ashroad.services.catalogue import catalogue
from ashroad.store.store import Store

T = TypeVar("T")
STAKE, INCOME = "stake", "income"  # the keys of the campaign's rolls
_HURTS = (Stage.INJURIES.lower(), Stage.EFFECTS.lower(), "injury")  # in a fight, by chems, or at work
_LATEST = 30  # lines of a model's record, which reach back several battles
ORDER = {stage: n for n, stage in enumerate(Stage)}


class Waiting(NamedTuple):
    key: str
    stage: Stage
    gang_id: str
    title: str


@dataclass(frozen=True, slots=True)
class Preview:
    draft: Draft
    reckoning: Reckoning
    claim: Claim
    incomes: tuple[Income, ...]
    happenings: tuple[Happening, ...]
    waiting: tuple[Waiting, ...]


def reckoner(store: Store, report: Report) -> Callable[[Report], Reckoning]:
    """Reads the rosters once, for any number of versions of a report."""
    known, book = state.open_ledger(store), catalogue(store)
    gangs = [known.gangs[side.id] for side in report.sides if side.id in known.gangs]
    paying = not known.campaign.downtime
    resting = (model.id for gang in gangs for model in gang.models if in_recovery(model))
    since = {id for id in resting if _hurt_after(store, id, report.battle_id)}
    return lambda version: sequence.reckon(version, gangs, book, paying=paying, hurt_since=since)


def _hurt_after(store: Store, model_id: str, battle_id: str) -> bool:
    """Results can be applied in any order. Battles' ids sort by when they began."""
    entries = store.entries(model_id=model_id, limit=_LATEST)
    return any(each.kind in _HURTS and (each.battle_id or "") > battle_id for each in entries)


def sides_of(report: Report) -> list[reports.Side]:
    return [
        reports.Side(
            side.id,
            side.name,
            won=side.id in report.winners,
            out_of_action=report.felled_by(side, vehicles=False),
            wrecks=report.felled_by(side, vehicles=True),
        )
        for side in report.sides
    ]


def _rehearse(asking: Callable[[], Asking[T]]) -> tuple[str, T]:
    """All that it would ask, as text, and a result that counts only if it asks nothing."""
    results: list[T] = []
    procedure, asked = Procedure("", "", asking, results.append, random=Random(0)), []
    procedure.settle()
    while request := procedure.request:
        picks = (
            [q for q in request.questions if isinstance(q, Pick | Tick)] if isinstance(request, Form) else []
        )
        asked += [request.title, request.who, *(o.label + o.hint for pick in picks for o in pick.options)]
        procedure.roll()
    return "|".join(asked), results[0]


def _claiming(store: Store, report: Report) -> Callable[[], Asking[Claim]]:
    return lambda: spoils.claim(store, sides_of(report))


def _collecting(store: Store, r: Reckoning, claim: Claim) -> Callable[[], Asking[list[Income]]]:
    return lambda: spoils.income(store, sides_of(r.report), claim, len(rewards.killed(r)), r.gangs)


def _claim(store: Store, draft: Draft) -> tuple[str, Claim | None]:
    """Its basis, and the claim unless it has yet to be asked for."""
    asked, claim = _rehearse(_claiming(store, draft.report))
    basis = f"{asked}|{sorted(draft.report.winners)}|{claim.challenge}" if asked else ""
    return basis, claim if not asked else draft.claim if draft.claim_basis == basis else None


def _incomes(store: Store, draft: Draft, r: Reckoning, claim: Claim) -> tuple[str, tuple[Income, ...] | None]:
    asked, incomes = _rehearse(_collecting(store, r, claim))
    if not asked:
        return "", tuple(incomes)
    # A flat income asks for no dice, so only the takings show who has it.
    basis = f"{asked}|{[(each.gang_id, each.takings) for each in incomes]}"
    return basis, draft.incomes if draft.income_basis == basis else None


def preview(store: Store, draft: Draft) -> Preview:
    r = reckoner(store, draft.report)(draft.report)
    happenings, waiting = list(r.happenings), [Waiting(*due[:4]) for due in r.due]
    claim: Claim | None = Claim()
    incomes: tuple[Income, ...] | None = ()
    if draft.report.lasting:
        basis, claim = _claim(store, draft)
        asked, incomes = _incomes(store, draft, r, claim or Claim())
        if not claim:
            waiting.append(Waiting(STAKE, Stage.TERRITORY, "", "The stake"))
        elif claim.text or basis:
            text = claim.text or "Nothing was at stake"
            happenings.append(Happening(Stage.TERRITORY, "", text, key=STAKE * bool(basis)))
        if incomes is None:
            waiting.append(Waiting(INCOME, Stage.INCOME, "", "Income from territories"))
        for each in incomes or ():
            key = INCOME * bool(asked)
            happenings += (
                Happening(Stage.INCOME, each.gang_id, name, "", n, key) for name, n in each.takings
            )
            happenings += (Happening(Stage.INCOME, each.gang_id, m.text, key=key) for m in each.mishaps)
    happenings.sort(key=lambda each: ORDER[Stage(each.kind)])
    waiting.sort(key=lambda each: ORDER[each.stage])
    return Preview(draft, r, claim or Claim(), incomes or (), tuple(happenings), tuple(waiting))


def roll(store: Store, draft: Draft, only: str = "") -> Asking[Draft]:
    """Asks for all that is due, in the book's order; or for one roll, whether or not it has been made."""
    reckon = reckoner(store, draft.report)
    report = draft.report.with_outcome(only, None)

    def until(last: Stage) -> Asking[Reckoning]:
        nonlocal report
        while True:
            r = reckon(report)
            due = next((d for d in r.due if ORDER[d.stage] <= ORDER[last] and only in ("", d.key)), None)
            if not due:
                return r
            report = report.with_outcome(due.key, (yield from due.ask()))

    if not report.lasting:
        return draft
    yield from until(Stage.RECOVERY)
    basis, claim = _claim(store, draft)
    if only == STAKE or not (only or claim):
        claim = yield from _claiming(store, report)()
        draft = replace(draft, claim=claim, claim_basis=basis)
    r = yield from until(Stage.INCOME)
    basis, incomes = _incomes(store, draft, r, claim or Claim())
    if only == INCOME or (not only and incomes is None):
        incomes = tuple((yield from _collecting(store, r, claim or Claim())()))
        draft = replace(draft, incomes=incomes, income_basis=basis)
    return replace(draft, report=report)


def roll_another(store: Store, draft: Draft, key: str) -> Asking[Draft]:
    """One more roll on the same table, for a model that went down in several ways at once."""
    known = draft.report.rolled.get(key)
    new = yield from roll(store, draft, key)
    if not (known and (added := new.report.rolled.get(key))):
        return new
    both = replace(known, results=known.results + added.results, amount=known.amount + added.amount)
    return replace(new, report=new.report.with_outcome(key, both))
