"""Changes to the campaign that take dice, kept answer by answer so that they outlast a restart."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ashroad.engine.dialogue import Procedure
from ashroad.engine.errors import Refused
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import challenges, cycles, dealing
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.services.battle import codec
from ashroad.services.campaign.state import NEWS, commit, open_ledger
from ashroad.store.records import Document
from ashroad.store.store import Store

UNFINISHED = "campaign dice"  # the kind and the id of its document
_RULES: dict[str, Callable[..., Asking[None]]] = {
    "begin": cycles.begin,
    "advance": cycles.advance,
    "deal_in": dealing.deal_in,
    "decline": challenges.decline,
    "scenario": challenges.roll_scenario,
}


def _basis(store: Store) -> list[Any]:
    """It differs once anything that the dice were rolled for has changed."""
    return [*(each.id for each in store.latest_documents(NEWS, 1)), *(g.revision for g in store.gangs())]


class Business(Procedure):
    """One operation called `title`, made after the last die. `arguments` are JSON, and follow the ledger.

    `then` is given the lines that it added to the campaign's history.
    """

    def __init__(self, store: Store, title: str, rule: str, *arguments: Any) -> None:
        self.then: Callable[[Sequence[str]], object] = lambda news: None
        self._store = store
        self._begun = {"call": [title, rule, *arguments], "basis": _basis(store)}

        def procedure() -> Asking[Ledger]:
            ledger = open_ledger(store)
            yield from _RULES[rule](ledger, *arguments)
            return ledger

        super().__init__(title, "", procedure, self._commit)

    def save(self) -> None:
        data = self._begun | {"answers": [codec.answer_json(each) for each in self.run.answers]}
        with self._store.operation("") as op:
            op.put(Document(id=UNFINISHED, kind=UNFINISHED, data=data))

    def cancel(self) -> None:
        _drop(self._store)

    def _commit(self, ledger: Ledger) -> None:
        # Dropped apart from the operation, or undo would bring the dice back.
        commit(self._store, ledger, self.title)
        self.cancel()
        self.then(ledger.news)


def _drop(store: Store) -> None:
    if kept := store.find(Document, UNFINISHED):
        with store.operation("") as op:
            op.delete(kept)


def resume(store: Store) -> Business | None:
    """What was cut short when the app last closed, if nothing has changed under it."""
    kept = None if store.read_only else store.find(Document, UNFINISHED)
    if kept and kept.data["basis"] == _basis(store):
        with suppress(Refused):
            business = Business(store, *kept.data["call"])
            business.run.replay(map(codec.read_answer, kept.data["answers"]))
            return business
    if kept:
        _drop(store)
    return None
