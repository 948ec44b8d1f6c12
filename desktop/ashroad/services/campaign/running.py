"""What moves a campaign on: starting it, challenges, cycles, Downtime and the end."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign import calendar, challenges, cycles
from ashroad.necromunda.campaign.model import Award, Campaign, Challenge, Style
from ashroad.necromunda.campaign.standings import triumphs
from ashroad.services.campaign import chronicle
from ashroad.services.campaign.business import Business
from ashroad.services.campaign.state import changing, load
from ashroad.store.records import ENDED, Entry, Gang
from ashroad.store.store import Store

_SHOPPING = ("purchase", "hire", "refund")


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


def _check_results_are_in(store: Store) -> None:
    """A battle pays as the cycle that it is applied in, which Downtime and the end would change."""
    if waiting := store.battles(ENDED, limit=1):
        raise Refused(f"Apply or delete {waiting[0].name} on the Aftermath screen first.")


def begin(store: Store, style: Style, *, count_earlier: bool = False) -> Business:
    earlier = 0 if count_earlier else len(chronicle.reports(store))
    return Business(store, f"Start a campaign: {style}", "begin", style, unspent(store, load(store)), earlier)


def deal_in(store: Store) -> Business:
    return Business(store, "Deal new gangs in", "deal_in")


def advance(store: Store, *, downtime: bool = False) -> Business:
    campaign = load(store)
    if downtime or campaign.downtime or calendar.downtime_is_next(campaign):
        _check_results_are_in(store)
    return Business(store, f"Begin cycle {campaign.cycle + 1}", "advance", unspent(store, campaign), downtime)


def end(store: Store) -> None:
    """Awards the Triumphs as they stand, but for those that the arbitrator has already given."""
    with changing(store, "End the campaign") as ledger:
        if ledger.campaign.ended:
            raise Refused("The campaign is already over.")
        _check_results_are_in(store)
        cycles.close(ledger, unspent(store, ledger.campaign))
        ledger.news.append("The campaign ended")
        awards, given = [], {each.title.casefold() for each in ledger.campaign.awards}
        for triumph in triumphs(ledger.campaign, chronicle.standings(store, ledger)):
            if (gang := triumph.winner) and triumph.title.casefold() not in given:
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


def decline(store: Store, challenge_id: str) -> Business:
    return Business(store, "Decline a challenge", "decline", challenge_id)


def roll_scenario(store: Store, challenge_id: str) -> Business:
    return Business(store, "Roll the scenario", "scenario", challenge_id)
