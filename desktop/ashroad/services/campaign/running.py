"""What moves a campaign on: starting it, challenges, cycles, Downtime and the end."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from ashroad.engine.dialogue import Procedure
from ashroad.engine.errors import Refused
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import challenges, cycles, dealing
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Award, Campaign, Challenge, Style
from ashroad.necromunda.campaign.standings import triumphs
from ashroad.services.campaign import chronicle
from ashroad.services.campaign.state import changing, commit, load, open_ledger
from ashroad.store.records import Entry, Gang
from ashroad.store.store import Store

_SHOPPING = ("purchase", "hire", "refund")


class Business(Procedure):
    """A change to the campaign that may take dice. It is one operation, made after the last of them.

    `then` is given the lines that it added to the campaign's history.
    """

    def __init__(
        self, store: Store, name: str, rule: Callable[[Ledger], Asking[None]], random: Random | None = None
    ) -> None:
        self.then: Callable[[Sequence[str]], object] = lambda news: None

        def procedure() -> Asking[Ledger]:
            ledger = open_ledger(store)
            yield from rule(ledger)
            return ledger

        def done(ledger: Ledger) -> None:
            commit(store, ledger, name)
            self.then(ledger.news)

        super().__init__(name, "", procedure, done, random=random)


def _since_grant(store: Store, gang_id: str) -> list[Entry]:
    """A gang's history since it was last given Downtime credits."""
    grant = store.entries(gang_id, kind=cycles.GRANT, limit=1)
    later = store.entries(gang_id, limit=1)[0].number - grant[0].number if grant else 0
    return store.entries(gang_id, limit=later) if later else []


def unspent(store: Store, campaign: Campaign) -> dict[str, int]:
    """What each gang has left of its Downtime credits, which are spent before any others."""
    left = {}
    for gang_id, grant in campaign.grants.items():
        if store.find(Gang, gang_id):
            spent = -sum(each.credits for each in _since_grant(store, gang_id) if each.kind in _SHOPPING)
            left[gang_id] = max(0, min(grant, grant - spent, store.credits(gang_id)))
    return left


def begin(
    store: Store, style: Style, *, count_earlier: bool = False, random: Random | None = None
) -> Business:
    left, earlier = unspent(store, load(store)), 0 if count_earlier else len(chronicle.reports(store))
    return Business(
        store, f"Start a campaign: {style}", lambda ledger: cycles.begin(ledger, style, left, earlier), random
    )


def deal_in(store: Store, random: Random | None = None) -> Business:
    return Business(store, "Deal new gangs in", dealing.deal_in, random)


def advance(store: Store, *, downtime: bool = False, random: Random | None = None) -> Business:
    campaign = load(store)
    left, name = unspent(store, campaign), f"Begin cycle {campaign.cycle + 1}"
    return Business(store, name, lambda ledger: cycles.advance(ledger, left, downtime=downtime), random)


def end(store: Store) -> None:
    """Awards the Triumphs as they stand."""
    with changing(store, "End the campaign") as ledger:
        if ledger.campaign.ended:
            raise Refused("The campaign is already over.")
        cycles.close(ledger, unspent(store, ledger.campaign))
        ledger.news.append("The campaign ended")
        awards = []
        for triumph in triumphs(ledger.campaign, chronicle.standings(store, ledger)):
            if gang := triumph.winner:
                awards.append(Award(triumph.title, gang.id))
                ledger.change(ledger.gang(gang.id), f"Triumph: {triumph.title}")
                ledger.news.append(f"{gang.name} won the Triumph {triumph.title}")
        ledger.campaign = replace(ledger.campaign, ended=True, awards=(*ledger.campaign.awards, *awards))


def challenge(store: Store, challenger: str, defender: str, stake: str = "") -> Challenge:
    with changing(store, "Issue a challenge") as ledger:
        return challenges.issue(ledger, challenger, defender, stake)


def withdraw(store: Store, challenge_id: str) -> None:
    with changing(store, "Withdraw a challenge") as ledger:
        challenges.withdraw(ledger, challenge_id)


def decline(store: Store, challenge_id: str, random: Random | None = None) -> Business:
    return Business(
        store, "Decline a challenge", lambda ledger: challenges.decline(ledger, challenge_id), random
    )


def roll_scenario(store: Store, challenge_id: str, random: Random | None = None) -> Business:
    return Business(
        store, "Roll the scenario", lambda ledger: challenges.roll_scenario(ledger, challenge_id), random
    )
