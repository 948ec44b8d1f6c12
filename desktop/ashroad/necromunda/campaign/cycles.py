"""Opening and closing a cycle, Downtime among them."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import groupby

from ashroad.engine.errors import Refused
from ashroad.engine.rolls import at_random
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import calendar, dealing, income, stakes
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Answer, Style
from ashroad.necromunda.gang import costs, members
from ashroad.necromunda.gang.model import Gang, State

GRANT = "downtime"  # the kind of the history line that brings the Downtime credits


def _challenge_order(ledger: Ledger) -> Asking[tuple[str, ...]]:
    """Random at first, and then from the lowest Gang Rating up."""

    def rank(gang: Gang) -> int:
        return costs.rating(gang) if ledger.campaign.cycle > 1 else 0

    order: list[str] = []
    for _, group in groupby(sorted(ledger.players, key=rank), rank):
        tied = list(group)
        while tied:
            title = "Who challenges next?" if order else "Who challenges first?"
            order.append(tied.pop((yield from at_random(title, "Arbitrator", [g.name for g in tied]))).id)
    return tuple(order)


def _send_captives_home(ledger: Ledger) -> None:
    for captor in ledger.players:
        for gang in ledger.players:
            for model in members.captives(gang, captor):
                ransom = costs.up5(costs.cost(model), 50)
                ledger.pay(captor.id, ransom, f"Ransom for {model.name} of {gang.name}")
    for gang in ledger.players:
        for model in gang.models:
            if model.state == State.CAPTIVE:
                stakes.free(ledger, gang.id, model.id, "came home for Downtime")
    for mine in ledger.campaign.territories:
        if mine.workers:
            ledger.put(replace(mine, workers=0))


def _downtime(ledger: Ledger) -> None:
    """Promotions are left to each gang. A vehicle In Repair stays so."""
    for id in [gang.id for gang in ledger.players]:
        for model in ledger.gang(id).models:
            if members.in_recovery(model):
                gang = members.recover(ledger.gang(id), model.id)
                ledger.change(gang, f"{model.name} recovered in Downtime", "state", model.id)
    _send_captives_home(ledger)
    if credits := ledger.campaign.settings.downtime_credits:
        for gang in ledger.players:
            ledger.pay(gang.id, credits, "Downtime credits, to be spent on the gang's lists or lost", GRANT)
        ledger.campaign = replace(ledger.campaign, grants={gang.id: credits for gang in ledger.players})


def _open(ledger: Ledger) -> Asking[None]:
    campaign = ledger.campaign
    ledger.news.append(f"{calendar.title(campaign)} began")
    if campaign.downtime:
        _downtime(ledger)
    elif campaign.style == Style.DOMINION:
        ledger.campaign = replace(campaign, order=(yield from _challenge_order(ledger)))
    elif campaign.style == Style.ASH_WASTES:
        yield from income.from_the_roads(ledger)


def close(ledger: Ledger, unspent: Mapping[str, int], *, carry: bool = False) -> None:
    """Unspent Downtime credits are lost. Unfought challenges lapse, unless they are to `carry` over."""
    for gang_id, credits in unspent.items():
        if credits:
            ledger.pay(gang_id, -credits, "Downtime credits left unspent", "campaign")
    unfought = [each for each in ledger.campaign.challenges if each.answer == Answer.OPEN]
    if not carry:
        ledger.news += (
            f"{ledger.gang(each.challenger).name} v {ledger.gang(each.defender).name} lapsed unfought"
            for each in unfought
        )
    carried = tuple(replace(each, carried=True) for each in unfought if carry)
    ledger.campaign = replace(ledger.campaign, grants={}, order=(), challenges=carried, downtime=False)


def advance(ledger: Ledger, unspent: Mapping[str, int], downtime: bool) -> Asking[None]:
    """On to the next cycle. A free-form campaign has Downtime when it is called for."""
    old = ledger.campaign
    if old.ended or calendar.is_last(old):
        raise Refused("The campaign has had its last cycle.")
    downtime = downtime or calendar.downtime_is_next(old)
    close(ledger, unspent, carry=not (downtime or old.downtime))
    ledger.campaign = replace(ledger.campaign, cycle=old.cycle + 1, downtime=downtime)
    yield from _open(ledger)


def begin(ledger: Ledger, style: str, unspent: Mapping[str, int], earlier_battles: int) -> Asking[None]:
    if style != Style.FREE_FORM and len(ledger.players) < 2:
        raise Refused(f"{style} needs at least two gangs. Found them on the Gangs screen first.")
    close(ledger, unspent)
    dealing.clear_the_board(ledger, Style(style))
    ledger.campaign = replace(ledger.campaign, earlier_battles=earlier_battles)
    ledger.news.append(f"A new campaign: {style}")
    yield from dealing.deal_in(ledger)
    yield from _open(ledger)
