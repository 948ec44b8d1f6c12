"""The campaign's past: its battles' reports, what they add up to, and its history."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ashroad.necromunda.campaign import standings as rules
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.reports import Report
from ashroad.services.campaign.spoils import REPORT
from ashroad.services.campaign.state import NEWS, parse
from ashroad.store.records import Battle, Change
from ashroad.store.store import Store


class News(NamedTuple):
    text: str
    reason: str
    cycle: int
    time: str


class _Past:
    """Each report is read once, so that a long campaign costs no more to show than a short one."""

    def __init__(self, store: Store) -> None:
        self._known = {each.id: parse(Report, each.data) for each in store.documents(REPORT)}
        self._reports = tuple(self._known.values())
        self._stale: set[str] = set()
        self.records: dict[int, dict[str, Counter[str]]] = {}
        self.worth: dict[str, rules.Worth] = {}
        store.subscribe(self._changed, first=True)

    def _changed(self, change: Change) -> None:
        if REPORT in change.kinds:
            self._stale |= change.battles

    def reports(self, store: Store) -> tuple[Report, ...]:
        if self._stale:
            known = {id: each for id, each in self._known.items() if each.battle_id not in self._stale}
            for battle_id in self._stale:
                known |= {
                    each.id: parse(Report, each.data) for each in store.documents(REPORT, battle_id=battle_id)
                }
            self._known, self._stale, self.records = known, set(), {}
            self._reports = tuple(known[id] for id in sorted(known))
        return self._reports


class _Shelf:
    """The battles that have no report: unfinished ones, and skirmishes."""

    def __init__(self, store: Store) -> None:
        reported = {each.battle_id for each in reports(store)}
        self.battles = {each.id: each for each in store.battles() if each.id not in reported}
        self.stale: set[str] = set()
        store.subscribe(lambda change: self.stale.update(change.battles), first=True)


_shelves: WeakKeyDictionary[Store, _Shelf] = WeakKeyDictionary()
_pasts: WeakKeyDictionary[Store, _Past] = WeakKeyDictionary()


def reports(store: Store) -> Sequence[Report]:
    """In the order that they were applied. It is the same object until one comes or goes."""
    if store not in _pasts:
        _pasts[store] = _Past(store)
    return _pasts[store].reports(store)


def unreported(store: Store) -> list[Battle]:
    """Newest first."""
    shelf = _shelves.get(store) or _shelves.setdefault(store, _Shelf(store))
    while shelf.stale:
        shelf.battles.pop(id := shelf.stale.pop(), None)
        if (battle := store.find(Battle, id)) and not store.documents(REPORT, battle_id=id):
            shelf.battles[id] = battle
    return sorted(shelf.battles.values(), key=lambda each: (each.started, each.id), reverse=True)


def standings(store: Store, ledger: Ledger) -> list[rules.Standing]:
    """Battles count from where the campaign began."""
    played = reports(store)
    records, first = _pasts[store].records, ledger.campaign.earlier_battles
    if first not in records:
        records[first] = rules.records(played[first:])
    known = _pasts[store].worth
    for gang in ledger.players:
        if gang.id not in known or known[gang.id].gang is not gang:
            known[gang.id] = rules.worth(gang)
    return rules.standings(ledger.campaign, (known[gang.id] for gang in ledger.players), records[first])


def news(store: Store, limit: int | None = None) -> list[News]:
    """Newest first."""
    return [News(**each.data) for each in store.latest_documents(NEWS, limit)]
