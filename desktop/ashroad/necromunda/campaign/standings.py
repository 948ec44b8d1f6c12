"""Who is winning, and the Triumphs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ashroad.necromunda.campaign import holdings, roads
from ashroad.necromunda.campaign.model import Campaign, Style
from ashroad.necromunda.campaign.reports import Report
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang

# What is counted from battles, and so can be corrected by the arbitrator.
RECORD = {
    "won": "Battles won",
    "drawn": "Battles drawn",
    "lost": "Battles lost",
    "out_of_action": "Enemies taken Out of Action",
    "wrecks": "Enemy vehicles Wrecked",
}


class Standing(NamedTuple):
    gang: Gang
    won: int
    drawn: int
    lost: int
    out_of_action: int
    wrecks: int
    territories: int
    chain: int
    reputation: int
    rating: int
    wealth: int

    @property
    def battles(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def slaughter(self) -> int:
        return self.out_of_action + self.wrecks


class Triumph(NamedTuple):
    title: str
    measure: str
    figure: int
    leaders: tuple[Gang, ...]

    @property
    def winner(self) -> Gang | None:
        """A tie awards nothing."""
        return self.leaders[0] if len(self.leaders) == 1 else None


_DOMINION = (
    ("Dominator", "Most Territories", "territories"),
    ("Slaughterer", "Most fighters Out of Action and vehicles Wrecked", "slaughter"),
    ("Creditor", "Most Wealth", "wealth"),
    ("Warmonger", "Most battles", "battles"),
    ("Powerbroker", "Most Reputation", "reputation"),
)
_ASH_WASTES = (
    ("Road Master", "Longest chain of Road Sections", "chain"),
    ("As Far as the Eye Can See", "Most Road Sections", "territories"),
    ("Road of Corpses", "Most fighters Out of Action", "out_of_action"),
    ("Let It Burn", "Most vehicles Wrecked", "wrecks"),
    ("Do You Know Who I Am!", "Most Reputation", "reputation"),
)


def records(reports: Iterable[Report]) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for report in reports:
        other = "drawn" if report.drawn else "lost"
        for side in report.sides:
            record = found[side.gang_id]
            record["won" if side.won else other] += 1
            record["out_of_action"] += side.out_of_action
            record["wrecks"] += side.wrecks
    return dict(found)


class Worth(NamedTuple):
    gang: Gang
    rating: int
    wealth: int


def worth(gang: Gang) -> Worth:
    return Worth(gang, costs.rating(gang), costs.wealth(gang))


def _standing(campaign: Campaign, costed: Worth, record: Mapping[str, int]) -> Standing:
    gang = costed.gang
    corrections = campaign.corrections.get(gang.id, {})
    return Standing(
        gang,
        **{name: max(0, record.get(name, 0) + corrections.get(name, 0)) for name in RECORD},
        territories=len(campaign.held_by(gang.id)),
        chain=roads.longest_chain(holdings.sections(campaign, gang.id)),
        reputation=gang.reputation,
        rating=costed.rating,
        wealth=costed.wealth,
    )


def standings(
    campaign: Campaign, gangs: Iterable[Worth], found: Mapping[str, Mapping[str, int]]
) -> list[Standing]:
    """By territory (where the campaign is about it), then battles won, drawn and lost, then Wealth."""
    by_territory = campaign.style != Style.FREE_FORM
    rows = (_standing(campaign, each, found.get(each.gang.id, {})) for each in gangs)
    return sorted(rows, key=lambda s: (-s.territories * by_territory, -s.won, -s.drawn, s.lost, -s.wealth))


def triumphs(campaign: Campaign, rows: Sequence[Standing]) -> list[Triumph]:
    """As they would be awarded now."""
    found = []
    enforcers = tuple(row.gang for row in rows if holdings.is_enforcer(campaign, row.gang))
    for title, measure, name in _ASH_WASTES if campaign.style == Style.ASH_WASTES else _DOMINION:
        running = [row for row in rows if title != "Dominator" or row.gang not in enforcers]
        best = max((getattr(row, name) for row in running), default=0)
        leaders = tuple(row.gang for row in running if best > 0 and getattr(row, name) == best)
        found.append(Triumph(title, measure, best, leaders))
    if enforcers:
        tied = len(found[0].leaders) > 1
        found.append(Triumph("Peacemaker", "For the Enforcers, if Dominator is tied", 0, enforcers * tied))
    return found
