"""Changes to the campaign that take dice, kept answer by answer so that they outlast a restart."""

from collections.abc import Callable, Sequence
from typing import Any

from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import challenges, cycles, dealing
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.services.campaign.state import NEWS, commit, open_ledger
from ashroad.services.kept_dice import KeptProcedure
from ashroad.store.store import Store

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


class Business(KeptProcedure):
    """One operation called `title`, made after the last die. `arguments` are JSON, and follow the ledger.

    `then` is given the lines that it added to the campaign's history.
    """

    slot = "campaign dice"

    def __init__(self, store: Store, title: str, rule: str, *arguments: Any) -> None:
        self.then: Callable[[Sequence[str]], object] = lambda news: None
        self.store, self.call, self.basis = store, [title, rule, *arguments], _basis(store)

        def procedure() -> Asking[Ledger]:
            ledger = open_ledger(store)
            yield from _RULES[rule](ledger, *arguments)
            return ledger

        super().__init__(title, "", procedure, self._commit)

    def _commit(self, ledger: Ledger) -> None:
        commit(self.store, ledger, self.title)
        self.then(ledger.news)
