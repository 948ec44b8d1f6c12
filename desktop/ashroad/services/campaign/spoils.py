"""The campaign's part in the post-battle sequence: the stake, income, boons and the report."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import calendar, holdings, stakes
from ashroad.necromunda.campaign.income import Income, after_battle, bank
from ashroad.necromunda.campaign.reports import Report, Side
from ashroad.necromunda.campaign.stakes import Claim
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang
from ashroad.services.campaign.state import commit, dump, load, open_ledger
from ashroad.services.roster.books import load_gang
from ashroad.store.records import Battle, Document
from ashroad.store.store import Store

REPORT = "report"


def claim(store: Store, sides: Sequence[Side], stake: str | None = None) -> Asking[Claim]:
    return stakes.claim(open_ledger(store), sides, stake)


def income(
    store: Store, sides: Sequence[Side], claim: Claim, dead: int = 0, gangs: Mapping[str, Gang] | None = None
) -> Asking[list[Income]]:
    """A territory just won pays too. `gangs` are the rosters as the earlier steps will leave them."""
    ledger = open_ledger(store)
    ledger.gangs.update(gangs or {})
    stakes.honour(ledger, claim, "")
    return after_battle(ledger, [side.gang_id for side in sides if side.gang_id in ledger.gangs], dead)


def boons(store: Store, gang_id: str) -> list[tuple[str, str]]:
    return holdings.boons(load(store), load_gang(store, gang_id))


def settle(
    store: Store,
    battle_id: str,
    sides: Sequence[Side],
    claim: Claim,
    incomes: Sequence[Income] = (),
    disgrace: Mapping[str, int] | None = None,
) -> None:
    """The last part of the operation that applies a battle's results.

    Gains come before losses, so the stake pays off any `disgrace`: the loss that the floor of 1 held back.
    """
    battle, ledger = store.get(Battle, battle_id), open_ledger(store)
    if store.documents(REPORT, battle_id=battle_id):
        raise Refused(f"The results of {battle.name} are already in the campaign.")
    stakes.honour(ledger, claim, battle.name)
    for gang_id, owed in (disgrace or {}).items():
        if owed and ledger.gang(gang_id).reputation > 1:
            ledger.repute(gang_id, -owed, "The rest of the Reputation lost in the scenario")
    for each in incomes:
        bank(ledger, each, battle.name, battle_id)

    def rated(side: Side) -> Side:
        gang = ledger.gangs.get(side.gang_id)
        return replace(side, rating=costs.rating(gang), wealth=costs.wealth(gang)) if gang else side

    report = Report(
        battle_id=battle_id,
        name=battle.name,
        time=battle.started,
        cycle=calendar.title(ledger.campaign),
        sides=tuple(map(rated, sides)),
        stake=claim.text,
    )
    ledger.news.append(". ".join(filter(None, (f"{battle.name}: {report.result}", claim.text))))
    name = f"Apply the results of {battle.name}"
    with store.operation(name) as op:
        commit(store, ledger, name, battle=battle)
        op.put(Document(kind=REPORT, battle_id=battle_id, data=dump(report)))
