"""Setting a campaign up: the pool, the map, and what each gang starts with."""

from dataclasses import replace

from ashroad.engine.dice import D66
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Throw, at_random, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign import holdings, roads
from ashroad.necromunda.campaign.deck import DECK, PRECINCT, SETTLEMENT
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Campaign, Style, Territory
from ashroad.necromunda.catalogue.terms import NOMADS
from ashroad.necromunda.gang.model import Gang

POOL_PER_GANG = 3
STARTING_SECTIONS = 2
_SECTIONS = D66(tuple((number, section.name) for number, section in roads.SECTIONS.items()))


def card(name: str) -> Territory:
    return Territory(name=name, card=name)


def road(number: int) -> Territory:
    return Territory(name=roads.SECTIONS[number].name, road=number)


def latecomers(campaign: Campaign, gangs: list[Gang]) -> list[Gang]:
    """The gangs that have yet to be given what a gang starts with."""
    dealt = campaign.style != Style.FREE_FORM and not campaign.ended
    return [gang for gang in gangs if dealt and not gang.skirmish and gang.id not in campaign.members]


def _left_in_deck(campaign: Campaign) -> list[str]:
    """More than eight gangs go through the deck, and start on a second."""
    drawn = [each.card for each in campaign.territories if not each.home]
    fewest = min(map(drawn.count, DECK))
    return [name for name in DECK if drawn.count(name) == fewest]


def _draw(ledger: Ledger, title: str, names: list[str]) -> Asking[None]:
    ledger.put(card(names[(yield from at_random(title, "Arbitrator", names))]))


def _dominion(ledger: Ledger, gangs: list[Gang]) -> Asking[None]:
    for gang in gangs:
        home = PRECINCT if holdings.is_enforcer(ledger.campaign, gang) else SETTLEMENT
        ledger.put(replace(card(home), name=f"{gang.name} {home}", holder=gang.id, home=True), "home")
    present = {gang.type for gang in ledger.players if gang.id in ledger.campaign.members}
    wanted = POOL_PER_GANG * len(gangs)
    for house in dict.fromkeys(gang.type for gang in gangs if gang.type not in present):
        if names := [name for name in _left_in_deck(ledger.campaign) if DECK[name].house == house]:
            yield from _draw(ledger, f"Draw a Territory that suits {house}", names)
            wanted -= 1
    for number in range(1, wanted + 1):
        yield from _draw(ledger, f"Draw Territory {number} of {wanted}", _left_in_deck(ledger.campaign))


def _is_raider(campaign: Campaign, gang: Gang) -> Asking[bool]:
    if gang.type == NOMADS or not holdings.is_outlaw(campaign, gang):
        return gang.type == NOMADS
    options = [Option(True, "Raiders"), Option(False, "Traders")]
    return (yield from choose("Which are these Outlaws?", gang.name, options, stops=True))


def _starting_section(ledger: Ledger, gang: Gang) -> Asking[None]:
    free = {roads.SECTIONS[each.road].name: each for each in ledger.campaign.held_by("") if each.road}
    name = ""
    while free and name not in free:
        again = (f"{name} is not to be had, so roll again.",) if name else ()
        name = yield from roll(
            "A Road Section to start with", gang.name, Throw("section", _SECTIONS, 2), (), again
        )
    if free:
        ledger.hand_over(free[name].id, gang.id, "at the start")


def _ash_wastes(ledger: Ledger, gangs: list[Gang]) -> Asking[None]:
    for gang in gangs:
        if (yield from _is_raider(ledger.campaign, gang)):
            ledger.campaign = replace(ledger.campaign, raiders=(*ledger.campaign.raiders, gang.id))
    for gang in gangs:
        for _ in range(STARTING_SECTIONS):
            yield from _starting_section(ledger, gang)


def deal_in(ledger: Ledger) -> Asking[None]:
    if gangs := latecomers(ledger.campaign, ledger.players):
        yield from (_dominion if ledger.campaign.style == Style.DOMINION else _ash_wastes)(ledger, gangs)
        campaign, ids = ledger.campaign, [gang.id for gang in gangs]
        order = (*campaign.order, *ids) if campaign.order else ()
        ledger.campaign = replace(campaign, members=(*campaign.members, *ids), order=order)
        ledger.news.append(f"Dealt in: {', '.join(gang.name for gang in gangs)}")


def clear_the_board(ledger: Ledger, style: Style) -> None:
    """The group's own territories and resources stay, with no holder and nothing counted."""
    for each in ledger.campaign.territories:
        if each.card or each.road:
            ledger.remove(each.id, "a new campaign")
        else:
            ledger.hand_over(each.id, "", "a new campaign")
    old = ledger.campaign
    ledger.campaign = Campaign(
        settings=replace(old.settings, style=style),
        territories=(
            *(map(road, roads.SECTIONS) if style == Style.ASH_WASTES else ()),
            *(replace(each, home=False) for each in old.territories),
        ),
        resources=tuple(replace(each, amounts={}) for each in old.resources),
    )
