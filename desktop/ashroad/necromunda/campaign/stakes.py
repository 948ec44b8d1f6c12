"""What can be fought over, and who has it afterwards."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from ashroad.engine.dice import D3
from ashroad.engine.forms import Form, Option, Tick, ask, choose
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import calendar, holdings
from ashroad.necromunda.campaign.deck import PRECINCT
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Answer, Campaign, Challenge, Style, Territory
from ashroad.necromunda.campaign.reports import Side
from ashroad.necromunda.gang import members
from ashroad.necromunda.gang.model import Gang

ASSAULT_REPUTATION = 5


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    text: str = ""
    stake: str = ""  # set only if it changes hands
    holder: str = ""
    policed: bool = False
    reputation: tuple[tuple[str, int], ...] = ()  # for good, unlike a territory's own
    freed: tuple[tuple[str, str], ...] = ()  # rescued Captives, each with its gang
    challenge: str = ""


def at_stake(campaign: Campaign, defenders: Collection[str]) -> list[Territory]:
    """What this cycle lets a challenger name against these gangs."""
    if campaign.downtime or campaign.ended:
        return []
    free = campaign.held_by("")
    theirs = [t for t in campaign.territories if t.holder in defenders and (not t.home or t.card == PRECINCT)]
    if campaign.style == Style.FREE_FORM:
        return free + theirs
    return theirs if calendar.current(campaign).takeover or not free else free


def agreed(campaign: Campaign, gang_ids: Collection[str], stake: str | None = None) -> Challenge | None:
    """The open challenge that a battle between these gangs settles: for choice, the one with this stake."""
    between = [
        each
        for each in campaign.challenges
        if each.answer == Answer.OPEN and each.challenger in gang_ids and each.defender in gang_ids
    ]
    return next((each for each in between if each.stake == stake), between[0] if between else None)


def options(ledger: Ledger, gang_ids: Collection[str]) -> list[Option[str]]:
    """What a battle may have been for, the likeliest first."""
    campaign, nothing = ledger.campaign, Option("", "Nothing")
    if campaign.downtime or campaign.ended:
        return [nothing]
    named = [
        campaign.find(each.stake)
        for each in campaign.challenges
        if each.answer == Answer.OPEN and {each.challenger, each.defender} <= set(gang_ids)
    ]
    # A stake that has since gone to a third gang is no longer theirs to fight over.
    first = [option(ledger, t) if t else nothing for t in named if not t or t.holder in ("", *gang_ids)]
    return list(dict.fromkeys([*first, nothing, *(option(ledger, t) for t in at_stake(campaign, gang_ids))]))


def option(ledger: Ledger, territory: Territory) -> Option[str]:
    holder = ledger.gangs.get(territory.holder)
    return Option(territory.id, territory.name, f"Held by {holder.name}" if holder else "Unclaimed")


def _policing(gang: Gang, territory: Territory) -> Asking[int]:
    title = f"Reputation for policing {territory.name}: D3 + 1"
    return 1 + (yield from roll(title, gang.name, Throw("reputation", D3())))


def win(ledger: Ledger, territory: Territory, gang: Gang) -> Asking[Claim]:
    """What follows when a gang wins a stake, in battle or by forfeit."""
    name = territory.name
    if territory.holder == gang.id:
        gained = ((gang.id, (yield from _policing(gang, territory))),) if territory.policed else ()
        return Claim(text=f"{gang.name} kept {name}", reputation=gained)
    if territory.home:
        gained = ((gang.id, ASSAULT_REPUTATION),) if territory.card == PRECINCT else ()
        return Claim(text=f"{gang.name} stormed {name}, which is never lost", reputation=gained)
    loser = ledger.gangs.get(territory.holder)
    text = f"{gang.name} took {name}" + (f" from {loser.name}" if loser else "")
    if not holdings.is_enforcer(ledger.campaign, gang):
        return Claim(text=text, stake=territory.id, holder=gang.id)
    others = (each for each in ledger.players if not holdings.is_enforcer(ledger.campaign, each))
    choices = [
        Option(gang, "Police it", "No boons, but Reputation"),
        *(Option(g, f"Give it to {g.name}") for g in others),
    ]
    holder = yield from choose(f"What becomes of {name}?", gang.name, choices, stops=True)
    if holder is not gang:
        return Claim(text=f"{text}, and gave it to {holder.name}", stake=territory.id, holder=holder.id)
    gained = ((gang.id, (yield from _policing(gang, territory))),)
    return Claim(
        text=f"{text}, to police it", stake=territory.id, holder=gang.id, policed=True, reputation=gained
    )


def _contest(ledger: Ledger, sides: Sequence[Side], territory: Territory) -> Asking[Claim]:
    winners = [side for side in sides if side.won]
    if not winners:
        holder = ledger.gangs.get(territory.holder)
        return Claim(text=f"{territory.name} stayed {f'with {holder.name}' if holder else 'unclaimed'}")
    gangs = [ledger.gangs[side.gang_id] for side in winners if side.gang_id in ledger.gangs]
    if not gangs:
        lost = bool(territory.holder) and not territory.home
        return Claim(text=f"{territory.name} fell to {winners[0].name}", stake=territory.id if lost else "")
    gangs = [gang for gang in gangs if gang.id == territory.holder] or gangs
    gang = yield from choose(
        f"Who takes {territory.name}?", "", [Option(g, g.name) for g in gangs], stops=True
    )
    return (yield from win(ledger, territory, gang))


def _rescue(ledger: Ledger, challenge: Challenge, won: bool) -> Asking[Claim]:
    gang = ledger.gang(challenge.challenger)
    held = members.captives(gang, ledger.gang(challenge.defender))
    tick = Tick("freed", "", [Option(m, m.name) for m in held], tuple(range(len(held))) if won else ())
    freed = (yield from ask(Form("Who was rescued?", [tick], who=gang.name)))[tick]
    text = f"{gang.name} rescued {', '.join(model.name for model in freed) or 'nobody'}"
    return Claim(text=text, freed=tuple((gang.id, model.id) for model in freed))


def claim(ledger: Ledger, sides: Sequence[Side], stake: str | None = None) -> Asking[Claim]:
    """The winner takes or keeps the stake, and a draw changes nothing. With no `stake` given, it asks."""
    gang_ids = [side.gang_id for side in sides]
    if stake is None:
        stake = yield from choose("What was at stake?", "", options(ledger, gang_ids), stops=True)
    challenge, result = agreed(ledger.campaign, gang_ids, stake), Claim()
    if stake:
        result = yield from _contest(ledger, sides, ledger.campaign.territory(stake))
    elif challenge and challenge.rescue:
        won = any(side.won and side.gang_id == challenge.challenger for side in sides)
        result = yield from _rescue(ledger, challenge, won)
    return replace(result, challenge=challenge.id if challenge else "")


def free(ledger: Ledger, gang_id: str, model_id: str, text: str) -> None:
    gang = ledger.gang(gang_id)
    model = gang.model(model_id)
    ledger.change(members.release(gang, model.id), f"{model.name} {text}", "state", model.id)


def honour(ledger: Ledger, claim: Claim, why: str, answer: Answer = Answer.FOUGHT) -> None:
    for gang_id, gained in claim.reputation:
        ledger.repute(gang_id, gained, claim.text)
    if claim.stake:
        ledger.hand_over(claim.stake, claim.holder, why, policed=claim.policed)
    for gang_id, model_id in claim.freed:
        free(ledger, gang_id, model_id, f"is free: {why}")
    for challenge in ledger.campaign.challenges:
        if challenge.id == claim.challenge:
            ledger.campaign = ledger.campaign.updated(replace(challenge, answer=answer))
