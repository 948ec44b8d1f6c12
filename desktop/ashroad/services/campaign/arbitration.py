"""The arbitrator's hand. Whatever overrules the game takes a reason, which goes into the history."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign import calendar, cycles, holdings
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Award, Campaign, Resource, Settings, Territory
from ashroad.necromunda.campaign.standings import RECORD
from ashroad.services.campaign import chronicle
from ashroad.services.campaign.running import unspent
from ashroad.services.campaign.state import changing
from ashroad.services.names import checked_name
from ashroad.store.store import Store

CREDITS, REPUTATION = "credits", "reputation"
MAX_TEXT = 500
# Each number's label, and its least and greatest value.
NUMBERS = {
    "budget": ("Founding budget", 0, 99_999),
    "allowance": ("Founding allowance for vehicles", 0, 99_999),
    "phase_cycles": ("Cycles on each side of Downtime", 1, 12),
    "downtime_credits": ("Downtime credits", 0, 99_999),
    "promotion_advancements": ("Advancements needed for promotion", 0, 20),
    "road_multiplier": ("Credits for each pip of road income", 1, 100),
}


def _checked_text(text: str, what: str) -> str:
    if len(text := " ".join(text.split())) > MAX_TEXT:
        raise Refused(f"A {what} can have at most {MAX_TEXT} characters.")
    return text


@contextmanager
def _ruling(store: Store, name: str, reason: str) -> Iterator[tuple[Ledger, str]]:
    if not (reason := _checked_text(reason, "reason")):
        raise Refused("Give a reason, for the history.")
    with changing(store, name, reason) as ledger:
        yield ledger, reason


def figures(campaign: Campaign) -> dict[str, str]:
    """What can be adjusted for a gang, each with its name."""
    resources = {each.id: each.name for each in campaign.resources}
    return {CREDITS: "Credits", REPUTATION: "Reputation", **resources, **RECORD}


def figure(store: Store, ledger: Ledger, gang_id: str, what: str) -> int:
    gang = ledger.gang(gang_id)
    if what in (CREDITS, REPUTATION):
        return int(getattr(gang, what))
    if what in RECORD:
        return next((getattr(s, what) for s in chronicle.standings(store, ledger) if s.gang is gang), 0)
    return ledger.campaign.resource(what).amounts.get(gang_id, 0)


def adjust(store: Store, gang_id: str, what: str, by: int, reason: str) -> None:
    """`what` is a key of `figures`."""
    with _ruling(store, "Arbitrator's adjustment", reason) as (ledger, reason):
        campaign, gang, old = ledger.campaign, ledger.gang(gang_id), figure(store, ledger, gang_id, what)
        name, least = figures(campaign)[what], int(what == REPUTATION)
        if not by:
            raise Refused("Give a change: a number above or below 0.")
        if by < 0 and old + by < least:
            raise Refused(f"{name} cannot go below {least}, and {gang.name} has {old:,}.")
        if what == CREDITS:
            gang = replace(gang, credits=old + by)
        elif what == REPUTATION:
            gang = replace(gang, reputation=old + by)
        elif what in RECORD:
            ours = campaign.corrections.get(gang_id, {})
            ours = ours | {what: ours.get(what, 0) + by}
            ledger.campaign = replace(campaign, corrections=campaign.corrections | {gang_id: ours})
        else:
            resource = campaign.resource(what)
            ledger.campaign = campaign.updated(
                replace(resource, amounts=resource.amounts | {gang_id: old + by})
            )
        text = f"{name} {old:,} to {old + by:,}"
        ledger.change(gang, f"{text}: {reason}", "arbitrator")
        ledger.news.append(f"{gang.name}: {text}")


def _checked(ledger: Ledger, territory: Territory) -> Territory:
    if terms := territory.terms:
        territory = replace(territory, terms=replace(terms, boon=_checked_text(terms.boon, "boon")))
    held = bool(territory.holder)
    policed = (
        held and territory.policed and holdings.is_enforcer(ledger.campaign, ledger.gang(territory.holder))
    )
    name = checked_name(territory.name, "territory")
    return replace(territory, name=name, home=territory.home and held, policed=policed)


def add_territory(store: Store, territory: Territory) -> None:
    with changing(store, f"Add {territory.name}") as ledger:
        territory = _checked(ledger, territory)
        if territory.road and any(each.road == territory.road for each in ledger.campaign.territories):
            raise Refused(f"{territory.name} is already on the map.")
        ledger.put(territory, "from the arbitrator")
        holder = f", held by {ledger.gang(territory.holder).name}" if territory.holder else ""
        ledger.news.append(f"Added {territory.name}{holder}")


def change_territory(store: Store, territory: Territory, reason: str) -> None:
    """Its holder, its name or what it gives."""
    with _ruling(store, f"Change {territory.name}", reason) as (ledger, reason):
        old, territory = ledger.campaign.territory(territory.id), _checked(ledger, territory)
        if territory == old:
            raise Refused("Nothing has been changed.")
        ledger.put(territory, reason)
        if territory.holder == old.holder:
            ledger.news.append(f"Changed {territory.name}")
        else:
            names = [ledger.gang(each.holder).name if each.holder else "nobody" for each in (old, territory)]
            ledger.news.append(f"{territory.name} went from {names[0]} to {names[1]}")


def remove_territory(store: Store, territory: Territory, reason: str) -> None:
    with _ruling(store, f"Remove {territory.name}", reason) as (ledger, reason):
        ledger.remove(territory.id, reason)
        ledger.news.append(f"Removed {territory.name}")


def name_resource(store: Store, name: str, resource_id: str = "") -> None:
    """Adds a resource, or renames the one with this id."""
    name = checked_name(name, "resource")
    with changing(store, f"{'Rename' if resource_id else 'Add'} {name}") as ledger:
        campaign = ledger.campaign
        if any(
            name.casefold() == its.casefold() for id, its in figures(campaign).items() if id != resource_id
        ):
            raise Refused(f"The campaign already counts {name}.")
        old = campaign.resource(resource_id) if resource_id else None
        ledger.campaign = campaign.updated(replace(old, name=name) if old else Resource(name=name))
        ledger.news.append(f"Renamed {old.name} to {name}" if old else f"Added the resource {name}")


def remove_resource(store: Store, resource: Resource) -> None:
    with changing(store, f"Remove {resource.name}") as ledger:
        rest = tuple(each for each in ledger.campaign.resources if each.id != resource.id)
        ledger.campaign = replace(ledger.campaign, resources=rest)
        ledger.news.append(f"Removed the resource {resource.name}")


def set_role(store: Store, gang_id: str, raider: bool, reason: str) -> None:
    with _ruling(store, "Change Traders and Raiders", reason) as (ledger, reason):
        others = tuple(id for id in ledger.campaign.raiders if id != gang_id)
        ledger.campaign = replace(ledger.campaign, raiders=others + (gang_id,) * raider)
        gang, role = ledger.gang(gang_id), "Raiders" if raider else "Traders"
        ledger.change(gang, f"Now {role}: {reason}", "arbitrator")
        ledger.news.append(f"{gang.name} are now {role}")


def award(store: Store, title: str, gang_id: str, reason: str) -> None:
    """Gives a Triumph, from the book or not, in place of whoever had it. With no gang, nobody has it."""
    title = checked_name(title, "Triumph")
    with _ruling(store, f"Award {title}", reason) as (ledger, reason):
        awards = [each for each in ledger.campaign.awards if each.title.casefold() != title.casefold()]
        if gang_id:
            awards.append(Award(title, gang_id))
            ledger.change(ledger.gang(gang_id), f"Triumph: {title}: {reason}", "arbitrator")
        ledger.campaign = replace(ledger.campaign, awards=tuple(awards))
        ledger.news.append(f"{ledger.gang(gang_id).name if gang_id else 'Nobody'} has the Triumph {title}")


def set_cycle(store: Store, cycle: int, reason: str) -> None:
    """Moves the calendar, and reopens a campaign that has ended. No income or Downtime step follows."""
    with _ruling(store, f"Go to cycle {cycle}", reason) as (ledger, _):
        old = ledger.campaign
        if not 1 <= cycle <= (calendar.length(old.settings) or cycle):
            raise Refused(f"This campaign has no cycle {cycle}.")
        if cycle == old.cycle and not old.ended:
            raise Refused(f"It is already cycle {cycle}.")
        downtime = calendar.cycle_of(old.settings, cycle).phase == calendar.DOWNTIME
        cycles.close(ledger, unspent(store, old), carry=not downtime)
        awards = () if old.ended else old.awards
        ledger.campaign = replace(ledger.campaign, cycle=cycle, downtime=downtime, ended=False, awards=awards)
        ledger.news.append(f"The calendar was set to {calendar.title(ledger.campaign)}")


def change_settings(store: Store, new: Settings, name: str = "") -> None:
    """The style is not among them: it takes a new campaign to change that."""
    for key, (label, least, most) in NUMBERS.items():
        if not least <= getattr(new, key) <= most:
            raise Refused(f"“{label}” is a whole number from {least} to {most:,}.")
    with store.operation("Change the campaign's settings") as op, changing(store, "") as ledger:
        if name:
            op.put(replace(store.campaign(), name=checked_name(name, "campaign")))
        old = ledger.campaign.settings
        new = replace(new, style=old.style)
        ledger.campaign = replace(ledger.campaign, settings=new)
        for key in (each.name for each in fields(new) if getattr(new, each.name) != getattr(old, each.name)):
            if key in NUMBERS:
                ledger.news.append(f"{NUMBERS[key][0]}: {getattr(old, key):,} to {getattr(new, key):,}")
            else:
                ledger.news.append(f"Alignment is {'now' if new.alignment else 'no longer'} in use")
