"""A campaign as frozen values. Field names and defaults are part of the campaign file."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang.model import new_id


class Style(StrEnum):
    FREE_FORM = "Free-form"
    DOMINION = "Dominion"
    ASH_WASTES = "Ash Wastes"


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    style: Style = Style.FREE_FORM
    budget: int = 1000
    allowance: int = 400  # for vehicles, at founding
    alignment: bool = True  # whether Law Abiding and Outlaw count, for the gangs that are either
    promotion_advancements: int = 3
    downtime_credits: int = 250
    road_multiplier: int = 10
    phase_cycles: int = 3  # on each side of Downtime


@dataclass(frozen=True, slots=True)
class Pay:
    """So many D6, times a number. With no dice, it is that number."""

    dice: int = 0
    times: int = 0

    def __bool__(self) -> bool:
        return self.times > 0

    def __str__(self) -> str:
        if not self.dice or not self:
            return str(self.times or "")
        return f"{self.dice if self.dice > 1 else ''}D6" + (f"×{self.times}" if self.times > 1 else "")


@dataclass(frozen=True, slots=True)
class Terms:
    """What a territory gives its holder."""

    income: Pay = Pay()
    reputation: int = 0
    boon: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Territory:
    """A card of the Dominion deck, a Road Section, or one of the group's own."""

    id: str = field(default_factory=new_id)
    name: str
    card: str = ""  # its name in the deck
    road: int = 0  # its D66 number on the map
    terms: Terms | None = None  # the group's own, in place of the card's or the road's
    holder: str = ""
    home: bool = False  # never lost
    policed: bool = False  # by Enforcers, who take no boons from it
    granted: int = 0  # the Reputation that its holder has from it, and loses with it
    workers: int = 0  # Captives in Mine Workings


class Answer(StrEnum):
    OPEN = "To be fought"
    FOUGHT = "Fought"
    DECLINED = "Declined"


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    id: str = field(default_factory=new_id)
    challenger: str
    defender: str
    stake: str = ""
    rescue: bool = False
    scenario: str = ""
    answer: Answer = Answer.OPEN
    free: bool = False  # declining it costs nothing
    carried: bool = False  # left unfought in an earlier cycle


@dataclass(frozen=True, slots=True, kw_only=True)
class Resource:
    """Anything else that the group counts for each gang, such as water or favours."""

    id: str = field(default_factory=new_id)
    name: str
    amounts: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Award:
    title: str
    gang_id: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Campaign:
    settings: Settings = Settings()
    cycle: int = 1
    downtime: bool = False
    ended: bool = False
    members: tuple[str, ...] = ()  # the gangs that have been dealt in
    raiders: tuple[str, ...] = ()
    order: tuple[str, ...] = ()  # of this cycle's challenges
    territories: tuple[Territory, ...] = ()
    challenges: tuple[Challenge, ...] = ()  # of this cycle
    resources: tuple[Resource, ...] = ()
    grants: dict[str, int] = field(default_factory=dict)  # Downtime credits, to be spent or lost
    corrections: dict[str, dict[str, int]] = field(default_factory=dict)  # to each gang's record
    awards: tuple[Award, ...] = ()
    earlier_battles: int = 0  # played before it began, and not counted

    @property
    def style(self) -> Style:
        return self.settings.style

    @property
    def noun(self) -> str:
        return "Road Section" if self.style == Style.ASH_WASTES else "Territory"

    def held_by(self, gang_id: str) -> list[Territory]:
        """An empty id gives the unclaimed ones."""
        return [each for each in self.territories if each.holder == gang_id]

    def find(self, id: str) -> Territory | None:
        return next((each for each in self.territories if each.id == id), None)

    def territory(self, id: str) -> Territory:
        if found := self.find(id):
            return found
        raise Refused("That territory is no longer in the campaign.")

    def challenge(self, id: str) -> Challenge:
        if found := next((c for c in self.challenges if c.id == id and c.answer == Answer.OPEN), None):
            return found
        raise Refused("That challenge is no longer open.")

    def resource(self, id: str) -> Resource:
        if found := next((each for each in self.resources if each.id == id), None):
            return found
        raise Refused("That resource is no longer in the campaign.")

    def updated(self, new: Territory | Challenge | Resource) -> Self:
        """With this in place of the one that has its id, or else added."""
        name = {Territory: "territories", Challenge: "challenges", Resource: "resources"}[type(new)]
        changed = tuple(({old.id: old for old in getattr(self, name)} | {new.id: new}).values())
        return replace(self, **{name: changed})  # type: ignore[arg-type]  # the name fits the type
