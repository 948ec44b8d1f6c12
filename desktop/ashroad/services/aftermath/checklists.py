"""Each gang's checklist in the file, and writing a ledger to the rosters."""

from ashroad.necromunda.aftermath.checklist import Checklist
from ashroad.necromunda.aftermath.ledger import Ledger
from ashroad.services.campaign.state import dump, parse
from ashroad.services.roster.books import write_gang
from ashroad.store.records import Document, Entry
from ashroad.store.store import Store

CHECKLIST = "checklist"


def load(store: Store, gang_id: str) -> Checklist | None:
    """The one from its latest battle."""
    document = store.find(Document, f"{CHECKLIST}/{gang_id}")
    return parse(Checklist, document.data) if document else None


def unfinished(store: Store) -> dict[str, str]:
    """The battle of each gang that has yet to finish."""
    documents = store.documents(CHECKLIST)
    return {each.gang_id or "": each.data["battle_id"] for each in documents if not each.data.get("finished")}


def save(store: Store, gang_id: str, checklist: Checklist) -> None:
    with store.operation(f"Go on after {checklist.battle}") as op:
        op.put(Document(id=f"{CHECKLIST}/{gang_id}", kind=CHECKLIST, gang_id=gang_id, data=dump(checklist)))


def write(store: Store, ledger: Ledger, battle_id: str | None = None, battle: str = "") -> None:
    """Joins the caller's operation. `battle` is the name of the one that `battle_id` means."""
    with store.operation("Update the rosters") as op:
        for gang in ledger.gangs.values():
            if gang is not ledger.before[gang.id]:
                write_gang(store, ledger.before[gang.id], gang)
        for each in ledger.happenings:
            op.put(
                Entry(
                    gang_id=each.gang_id,
                    model_id=each.about or None,
                    battle_id=battle_id,
                    kind=each.kind.lower(),
                    text=each.text,
                    data={"battle": battle} if battle else {},
                    credits=each.credits,
                )
            )
