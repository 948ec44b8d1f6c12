"""What a gang has from the territories and routes that it holds."""

from dataclasses import replace

from ashroad.necromunda.campaign import roads
from ashroad.necromunda.campaign.deck import CARDS, CORPSE_FARM, MINE_WORKINGS
from ashroad.necromunda.campaign.model import Campaign, Pay, Style, Terms, Territory
from ashroad.necromunda.catalogue.terms import ENFORCERS
from ashroad.necromunda.gang.model import Alignment, Gang


def is_enforcer(campaign: Campaign, gang: Gang) -> bool:
    """Whether the gang polices territories, in place of working them."""
    return campaign.style == Style.DOMINION and gang.type == ENFORCERS


def is_outlaw(campaign: Campaign, gang: Gang) -> bool:
    return campaign.settings.alignment and gang.alignment == Alignment.OUTLAW


def rule_of(territory: Territory) -> str:
    """The card whose special rules apply. Terms of the group's own replace them."""
    return "" if territory.terms else territory.card


def is_enhanced(territory: Territory, gang: Gang | None) -> bool:
    card = CARDS.get(rule_of(territory))
    return bool(card and gang and card.house and card.house == gang.type)


def terms(campaign: Campaign, territory: Territory, gang: Gang | None) -> Terms:
    """What it gives this holder, or an ordinary one."""
    if territory.policed:
        return Terms()
    if territory.terms:
        return territory.terms
    if territory.road:
        return Terms(Pay(roads.SECTIONS[territory.road].dice, campaign.settings.road_multiplier))
    card = CARDS[territory.card]
    if gang and card.outlaw and is_outlaw(campaign, gang):
        return card.outlaw
    if not (gang and is_enhanced(territory, gang)):
        return card.terms
    paired = card.pair and any(each.card == card.pair for each in campaign.held_by(gang.id))
    return replace(card.enhanced, income=Pay(2, 10)) if paired else card.enhanced


def income_text(campaign: Campaign, territory: Territory, gang: Gang | None) -> str:
    pay, rule = terms(campaign, territory, gang).income, rule_of(territory)
    if territory.policed or not rule:
        return str(pay)
    if rule == MINE_WORKINGS:
        return str(replace(pay, dice=pay.dice + territory.workers))
    return f"{pay} for each death" if rule == CORPSE_FARM else CARDS[rule].odd_income or str(pay)


def terms_text(given: Terms) -> str:
    parts = (str(given.income), f"Reputation +{given.reputation}" * bool(given.reputation), given.boon)
    return " · ".join(filter(None, parts))


def sections(campaign: Campaign, gang_id: str) -> frozenset[int]:
    return frozenset(each.road for each in campaign.held_by(gang_id) if each.road)


def routes(campaign: Campaign, gang_id: str) -> list[tuple[roads.Route, Terms]]:
    """The trade routes that a gang has completed, each with its bonus."""
    raider = gang_id in campaign.raiders
    return [(r, r.raider if raider else r.trader) for r in roads.completed(sections(campaign, gang_id))]


def boons(campaign: Campaign, gang: Gang) -> list[tuple[str, str]]:
    """What the players must remember for themselves, by where it comes from."""
    found = [(each.name, terms(campaign, each, gang).boon) for each in campaign.held_by(gang.id)]
    found += [(route.name, bonus.boon) for route, bonus in routes(campaign, gang.id)]
    return [(name, boon) for name, boon in found if boon]


def summary(campaign: Campaign, territory: Territory, gang: Gang | None) -> str:
    """All that it gives this holder, in words."""
    if territory.policed:
        return "Policed: no boons, but Reputation for each successful defence."
    given, income = terms(campaign, territory, gang), income_text(campaign, territory, gang)
    parts = [f"Income {income}" * bool(income), f"Reputation +{given.reputation}" * bool(given.reputation)]
    if territory.road:
        section = roads.SECTIONS[territory.road]
        parts += [f"{section.region} Wastes", "Sanctioned" if section.sanctioned else "Unsanctioned"]
    if (card := CARDS.get(rule_of(territory))) and card.house:
        parts.append(f"{'Enhanced' if is_enhanced(territory, gang) else 'Better'} for {card.house}")
    return "\n".join(filter(None, (" · ".join(filter(None, parts)), given.boon)))
