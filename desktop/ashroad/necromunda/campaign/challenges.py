"""Issuing and declining challenges, and rolling for the scenario."""

from dataclasses import replace

from ashroad.engine.dice import Row
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Form, Option, Pick, Text, ask, choose
from ashroad.engine.rolls import Throw, at_random, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import calendar, roads, stakes
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Answer, Campaign, Challenge, Style
from ashroad.necromunda.gang import members

RESCUE = "Rescue Mission"
_MORE, _FEWER = "The gang that holds more picks", "The gang that holds fewer picks"
_DOMINION = Row(
    (
        (3, _MORE),
        (5, "Border Dispute or Fuel Hunt"),
        (7, "Smash & Grab or Settlement Raid"),
        (9, "The Trap or Cargo Run"),
        (12, _FEWER),
    )
)
_REGIONS = {
    roads.NEAR: ("Looters", "Settlement Raid", "Settlement Showdown", "Bone Road Death Race"),
    roads.DEEP: ("Fuel Hunt", "Breakdown", RESCUE, "Cargo Run"),
    roads.WILD: ("Beast", "Incoming Storm", "Ambush", "Wasteland Encounter"),
}
_UNDERHIVE, _WASTES = "Underhive", "Ash Wastes"


def _this_cycle(campaign: Campaign) -> list[Challenge]:
    return [each for each in campaign.challenges if not each.carried]


def has_challenged(campaign: Campaign, gang_id: str) -> bool:
    return any(each.challenger == gang_id for each in _this_cycle(campaign))


def why_not(campaign: Campaign, gang_id: str) -> str:
    """What stops a gang from issuing a challenge, if anything does."""
    if campaign.style == Style.FREE_FORM or campaign.downtime or not has_challenged(campaign, gang_id):
        return ""
    if campaign.style == Style.ASH_WASTES:
        return "has issued its one challenge for this cycle"
    waiting = any(
        c.answer == Answer.OPEN and gang_id in (c.challenger, c.defender) for c in campaign.challenges
    )
    return "may challenge again once it has played all its battles" if waiting else ""


def stake_options(ledger: Ledger, challenger: str, defender: str) -> list[Option[str]]:
    """A stake is a territory's id, `RESCUE` or nothing. No territory is staked in two battles at once."""
    campaign = ledger.campaign
    named = {each.stake for each in campaign.challenges if each.answer == Answer.OPEN}
    options = [stakes.option(ledger, t) for t in stakes.at_stake(campaign, [defender]) if t.id not in named]
    if held := members.captives(ledger.gang(challenger), ledger.gang(defender)):
        options.append(Option(RESCUE, RESCUE, ", ".join(model.name for model in held)))
    return [*options, Option("", "Nothing")]


def stake_text(campaign: Campaign, challenge: Challenge) -> str:
    territory = campaign.find(challenge.stake)
    return RESCUE if challenge.rescue else f"For {territory.name}" if territory else "No stake"


def issue(ledger: Ledger, challenger: str, defender: str, stake: str) -> Challenge:
    campaign, ours, theirs = ledger.campaign, ledger.gang(challenger), ledger.gang(defender)
    if campaign.ended:
        raise Refused("The campaign is over.")
    if challenger == defender:
        raise Refused("A gang cannot challenge itself.")
    if reason := why_not(campaign, challenger):
        raise Refused(f"{ours.name} {reason}.")
    if stake not in (option.value for option in stake_options(ledger, challenger, defender)):
        raise Refused("That cannot be staked in this battle.")
    rescue = stake == RESCUE
    again = any(each.defender == defender for each in _this_cycle(campaign))
    challenge = Challenge(
        challenger=challenger,
        defender=defender,
        stake="" if rescue else stake,
        rescue=rescue,
        scenario=RESCUE if rescue else "",
        free=not rescue and (again or not stake),
    )
    ledger.campaign = campaign.updated(challenge)
    ledger.news.append(f"{ours.name} challenged {theirs.name}. {stake_text(campaign, challenge)}")
    return challenge


def withdraw(ledger: Ledger, challenge_id: str) -> None:
    """As if it had never been issued."""
    gone = ledger.campaign.challenge(challenge_id)
    rest = [each for each in ledger.campaign.challenges if each is not gone]
    first = next((each for each in rest if each.defender == gone.defender and not each.carried), None)
    rest = [replace(each, free=False) if each is first and each.stake else each for each in rest]
    ledger.campaign = replace(ledger.campaign, challenges=tuple(rest))
    ledger.news.append(f"{ledger.gang(gone.challenger).name} withdrew a challenge")


def decline(ledger: Ledger, challenge_id: str) -> Asking[None]:
    """It forfeits the stake or the Captives, unless the gang had already been challenged this cycle."""
    challenge = ledger.campaign.challenge(challenge_id)
    ours, theirs = ledger.gang(challenge.challenger), ledger.gang(challenge.defender)
    territory, claim = ledger.campaign.find(challenge.stake), stakes.Claim()
    if challenge.rescue:
        held = members.captives(ours, theirs)
        text = f"{', '.join(model.name for model in held) or 'Nobody'} went free"
        claim = stakes.Claim(text=text, freed=tuple((ours.id, model.id) for model in held))
    elif territory and not challenge.free and territory.holder in ("", theirs.id):
        claim = yield from stakes.win(ledger, territory, ours)
    why = f"{theirs.name} declined the challenge of {ours.name}"
    stakes.honour(ledger, replace(claim, challenge=challenge.id), why, Answer.DECLINED)
    ledger.news.append(". ".join(filter(None, (why, claim.text))))


def _picker(ledger: Ledger, challenge: Challenge, more: bool) -> Asking[str]:
    """The name of the gang that picks the scenario. A tie is rolled off."""
    held = {id: len(ledger.campaign.held_by(id)) for id in (challenge.challenger, challenge.defender)}
    wanted = (max if more else min)(held.values())
    names = [ledger.gang(id).name for id, count in held.items() if count == wanted]
    return names[(yield from at_random("Roll off: who picks?", "", names))]


def _picked(picker: str, *more: Pick[str]) -> Asking[list[str]]:
    name = Text("scenario", "Scenario")
    facts = yield from ask(Form(f"{picker} pick the scenario", [name, *more], who=picker))
    return [facts[name] or f"Scenario picked by {picker}", *(facts[each] for each in more)]


def _dominion(ledger: Ledger, challenge: Challenge, who: str) -> Asking[list[str]]:
    row = yield from roll("Scenario", who, Throw("scenario", _DOMINION, 2))
    places = [Option(place, place) for place in (_UNDERHIVE, _WASTES)]
    if row in (_MORE, _FEWER):
        picker = yield from _picker(ledger, challenge, row == _MORE)
        name, place = yield from _picked(picker, Pick("place", "Where", places))
    else:
        names = row.split(" or ")
        options = [Option(n, f"{name}, in the {places[n].label}") for n, name in enumerate(names)]
        which = yield from choose("Where do you fight?", "", [*options, Option(-1, "Roll off")], stops=True)
        if which < 0:
            which = yield from at_random("Roll off: where?", "", [option.label for option in options])
        name, place = names[which], places[which].value
    season = calendar.season_text(ledger.campaign) if place == _WASTES else ""
    return [name, place, f"{season} season" * bool(season), f"{who} attack"]


def _ash_wastes(ledger: Ledger, challenge: Challenge, who: str) -> Asking[list[str]]:
    stake = ledger.campaign.find(challenge.stake)
    if stake and stake.road:
        region = roads.SECTIONS[stake.road].region
    else:
        region = yield from choose(
            "Which region?", who, [Option(r, f"{r} Wastes") for r in _REGIONS], stops=True
        )
    table = Row(tuple(enumerate((_MORE, *_REGIONS[region], _FEWER), 1)))
    parts, attacker = (
        [(yield from roll(f"Scenario in the {region} Wastes", who, Throw("scenario", table)))],
        "",
    )
    if parts[0] in (_MORE, _FEWER):
        attacker = yield from _picker(ledger, challenge, parts[0] == _MORE)
        parts = yield from _picked(attacker)
    season = yield from calendar.season(ledger.campaign, who)
    return [*parts, f"{season} season" * bool(season), f"{attacker} attack" * bool(attacker)]


def roll_scenario(ledger: Ledger, challenge_id: str) -> Asking[None]:
    """A free-form campaign borrows the Dominion table."""
    challenge = ledger.campaign.challenge(challenge_id)
    who = ledger.gang(challenge.challenger).name
    table = _ash_wastes if ledger.campaign.style == Style.ASH_WASTES else _dominion
    scenario = " · ".join(filter(None, (yield from table(ledger, challenge, who))))
    ledger.campaign = ledger.campaign.updated(replace(challenge, scenario=scenario))
    ledger.news.append(f"{who} v {ledger.gang(challenge.defender).name}: {scenario}")
