"""A change to a campaign and its gangs, in the making, with the history that it will leave."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign.holdings import terms
from ashroad.necromunda.campaign.model import Campaign, Territory
from ashroad.necromunda.gang.model import Gang


class Line(NamedTuple):
    gang_id: str
    text: str
    credits: int
    kind: str
    about: str | None


class Ledger:
    def __init__(self, campaign: Campaign, gangs: Iterable[Gang]) -> None:
        self.campaign = campaign
        self.gangs = {gang.id: gang for gang in gangs}
        self.before = dict(self.gangs)
        self.lines: list[Line] = []  # for the gangs' histories
        self.news: list[str] = []  # for the campaign's

    @property
    def players(self) -> list[Gang]:
        """The gangs in the campaign. One built for a skirmish is not."""
        return [gang for gang in self.gangs.values() if not gang.skirmish]

    def gang(self, id: str) -> Gang:
        if id not in self.gangs:
            raise Refused("That gang is no longer in the campaign.")
        return self.gangs[id]

    def change(self, gang: Gang, text: str, kind: str = "campaign", about: str | None = None) -> None:
        self.lines.append(Line(gang.id, text, gang.credits - self.gang(gang.id).credits, kind, about))
        self.gangs[gang.id] = gang

    def pay(self, gang_id: str, credits: int, text: str, kind: str = "income") -> None:
        gang = self.gang(gang_id)
        self.change(replace(gang, credits=gang.credits + credits), text, kind)

    def repute(self, gang_id: str, by: int, text: str, kind: str = "campaign") -> None:
        gang = self.gang(gang_id)
        reputation = max(1, gang.reputation + by)
        if reputation != gang.reputation:
            text += f" (Reputation {gang.reputation} to {reputation})"
        self.change(replace(gang, reputation=reputation), text, kind)

    def put(self, territory: Territory, why: str = "") -> None:
        """Adds or changes a territory. Its Reputation follows it from holder to holder."""
        old = self.campaign.find(territory.id) or replace(territory, holder="", granted=0)
        holder = self.gang(territory.holder) if territory.holder else None
        granted = terms(self.campaign, territory, holder).reputation if holder else 0
        self.campaign = self.campaign.updated(replace(territory, granted=granted))
        why = f": {why}" if why else ""
        if old.holder != territory.holder:
            if old.holder:
                self.repute(old.holder, -old.granted, f"Lost {old.name}{why}", "territory")
            if holder:
                self.repute(holder.id, granted, f"Gained {territory.name}{why}", "territory")
        elif holder and granted != old.granted:
            self.repute(holder.id, granted - old.granted, f"{territory.name} changed{why}", "territory")

    def hand_over(self, territory_id: str, gang_id: str, why: str = "", *, policed: bool = False) -> None:
        """To no gang if the id is empty."""
        self.put(replace(self.campaign.territory(territory_id), holder=gang_id, policed=policed), why)

    def remove(self, territory_id: str, why: str = "") -> None:
        self.hand_over(territory_id, "", why)
        campaign = self.campaign
        self.campaign = replace(
            campaign,
            territories=tuple(each for each in campaign.territories if each.id != territory_id),
            challenges=tuple(
                replace(c, stake="") if c.stake == territory_id else c for c in campaign.challenges
            ),
        )
