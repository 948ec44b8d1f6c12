"""A battle's results as the file keeps them, before they are applied and after."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from ashroad.engine.errors import Refused
from ashroad.necromunda.aftermath.ledger import Happening
from ashroad.necromunda.aftermath.report import Report
from ashroad.necromunda.campaign.income import Income
from ashroad.necromunda.campaign.stakes import Claim
from ashroad.necromunda.gang.model import Gang
from ashroad.services.campaign.state import dump, parse
from ashroad.services.roster.books import load_gang
from ashroad.store import records
from ashroad.store.records import APPLIED, OPEN, Battle, Document
from ashroad.store.store import Store

RESULTS = "results"


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """Each `basis` says what the dice beside it were rolled for. They stand only while that holds."""

    report: Report
    head: str = ""  # the last action of the tracked battle that it was read from
    claim: Claim | None = None
    claim_basis: str = ""
    incomes: tuple[Income, ...] = ()
    income_basis: str = ""
    applied: tuple[Happening, ...] = ()
    xp: tuple[tuple[str, int], ...] = ()  # as applied


# Folding a long battle takes several frames, so the last one read is kept.
_last_read: WeakKeyDictionary[Store, Draft] = WeakKeyDictionary()


def _id(battle_id: str) -> str:
    return f"{RESULTS}/{battle_id}"


def gangs_in(store: Store, ids: list[str]) -> list[Gang]:
    """Those that have a roster here."""
    return [load_gang(store, id) for id in ids if store.find(records.Gang, id)]


def load(store: Store, battle_id: str) -> Draft:
    """Corrections are dropped if the battle has been played on since they were made."""
    battle = store.get(Battle, battle_id)
    if battle.state == OPEN:
        raise Refused(f"{battle.name} is still being played. End it on the Battle screen first.")
    last = store.group_to_undo(battle_id)
    head = last.id if last else ""
    document = store.find(Document, _id(battle_id))
    if document and document.data.get("head", "") == head:
        return parse(Draft, document.data)
    if store not in _last_read or _last_read[store].head != head:
        from ashroad.services.aftermath.tracked import report_of
        from ashroad.services.battle.session import Session

        gangs = gangs_in(store, [side["id"] for side in battle.data["sides"]])
        report = report_of(Session(store, battle_id), {gang.id: gang for gang in gangs})
        _last_read[store] = Draft(report=report, head=head)
    return _last_read[store]


def editable(store: Store, battle_id: str) -> Draft:
    battle = store.get(Battle, battle_id)
    if battle.state == APPLIED:
        raise Refused(f"The results of {battle.name} are already on the rosters. Undo them to change them.")
    return load(store, battle_id)


def save(store: Store, draft: Draft, name: str) -> None:
    battle_id = draft.report.battle_id
    with store.operation(name) as op:
        op.put(Document(id=_id(battle_id), kind=RESULTS, battle_id=battle_id, data=dump(draft)))
