"""Changes to rosters, each with the sentence that the history keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ashroad.necromunda.gang.model import Gang


class Stage(StrEnum):
    """Steps 1 to 4, in the book's order."""

    SUCCUMBING = "Succumbing"
    INJURIES = "Lasting Injuries"
    DAMAGE = "Lasting Damage"
    CAPTIVES = "Captives"
    SCRAP = "Scrap"
    EFFECTS = "Other effects"
    RECOVERY = "Recovery cleared"
    TERRITORY = "Territory"
    REWARDS = "Rewards"
    EXPERIENCE = "Experience"
    INCOME = "Income"


@dataclass(frozen=True, slots=True)
class Happening:
    """`kind` is a `Stage` or a word for the history. `key` names the roll behind it, if there is one."""

    kind: str
    gang_id: str
    text: str
    about: str = ""
    credits: int = 0
    key: str = ""


class Ledger:
    def __init__(self, gangs: Iterable[Gang]) -> None:
        self.before = {gang.id: gang for gang in gangs}
        self.gangs = dict(self.before)
        self.happenings: list[Happening] = []

    def note(self, kind: str, gang: Gang, text: str, about: str = "", key: str = "") -> None:
        """`gang` is as this leaves it. Credits move only here, so the history adds up to them."""
        credits = gang.credits - self.gangs[gang.id].credits
        self.gangs[gang.id] = gang
        self.happenings.append(Happening(kind, gang.id, text, about, credits, key))
