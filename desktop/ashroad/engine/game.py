"""What a game gives the battle screen: plain views of its state, and steps for the commands in them.

Whatever a player can do is an `Offer`. Choosing one plays `Game.start` through the dice dialog, so
the screen, the log, undo and crash recovery need to know no rules.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any, Protocol

from ashroad.engine.forms import Facts, Form
from ashroad.engine.steps import Step
from ashroad.engine.table import Table


@dataclass(frozen=True, slots=True)
class Command:
    name: str
    model: str = ""
    detail: str = ""


class Tone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    WARNING = "warning"
    BAD = "bad"
    SPECIAL = "special"


@dataclass(frozen=True, slots=True)
class Badge:
    text: str
    tone: Tone = Tone.PLAIN
    tip: str = ""


@dataclass(frozen=True, slots=True)
class Diagram:
    """How a model may move. `direction` is ahead, either (ahead or back), sideways or any."""

    distance: str
    direction: str = "ahead"
    pivot: int = 0  # degrees; 360 is as many pivots as it likes


@dataclass(frozen=True, slots=True)
class Offer:
    command: Command
    label: str
    key: str = ""  # as Qt spells it: "M", "Ctrl+H"
    cost: str = ""
    hint: str = ""
    group: str = ""  # offers of one group fold into one button of this name
    chance: Fraction | None = None
    diagram: Diagram | None = None


@dataclass(frozen=True, slots=True)
class Refusal:
    """An action that is not on offer. `overrule`, if any, does it anyway and marks the log."""

    label: str
    reason: str
    overrule: Command | None = None


@dataclass(frozen=True, slots=True)
class Stat:
    head: str
    text: str
    tone: Tone = Tone.PLAIN
    tip: str = ""


@dataclass(frozen=True, slots=True)
class WeaponRow:
    cells: tuple[str, ...]  # the name, the numbers, and last the traits
    traits: tuple[Badge, ...] = ()  # the last cell again, each with its tip
    state: str = ""  # why it cannot be used, such as "Out of Ammo"


@dataclass(frozen=True, slots=True)
class Panel:
    """One model, and what it can do now."""

    name: str
    subtitle: str
    badges: tuple[Badge, ...]
    stats: tuple[Stat, ...]
    weapon_heads: tuple[str, ...]
    weapons: tuple[WeaponRow, ...]
    rules: tuple[Badge, ...]  # skills and gear
    offers: tuple[Offer, ...]
    refusals: tuple[Refusal, ...]
    idle: str = ""  # why there are no offers
    actions: tuple[int, int] | None = None  # left, and in all
    extras: tuple[Offer, ...] = ()  # small buttons, such as "Other action…"
    end: Offer | None = None


@dataclass(frozen=True, slots=True)
class ModelLine:
    id: str
    name: str
    subtitle: str
    badges: tuple[Badge, ...]
    pips: tuple[int, int] = (0, 0)  # left, and in all
    ready: bool = False
    out: bool = False


@dataclass(frozen=True, slots=True)
class SideLines:
    id: str
    name: str
    summary: str
    models: tuple[ModelLine, ...]
    risk: str = ""  # a chance that follows the summary, unless odds are hidden


@dataclass(frozen=True, slots=True)
class Overview:
    round: int
    phases: tuple[str, ...]
    phase: str
    banner: str
    sides: tuple[SideLines, ...]
    focus: str = ""  # the model that is acting, or the likeliest to act next
    prompt: Offer | None = None  # what the battle is waiting for when no model can act
    follow_ups: tuple[Offer, ...] = ()  # about the last action, such as "Hit something…"
    tools: tuple[Offer, ...] = ()  # one whose command has no model is given the selected model
    over: bool = False
    winners: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Member:
    """A model that joins a battle. `profile` is the game's own frozen value."""

    id: str
    profile: Any
    reserve: bool = False


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    members: tuple[Member, ...]


@dataclass(frozen=True, slots=True)
class Plan:
    """A command, ready to play. `result_only` is the command behind "Just record the result"."""

    title: str
    subtitle: str
    step: Step
    result_only: Command | None = None


class Game(Protocol):
    @property
    def field_types(self) -> Mapping[str, Any]: ...

    def options(self, sides: Sequence[Side]) -> Form:
        """What is settled before a battle, such as how it ends."""

    def deploy(
        self, table: Table, sides: Sequence[Side], options: Facts, settings: Mapping[str, Any]
    ) -> None:
        """Freeze the profiles, and the campaign settings that matter. It asks nothing."""

    def join(self, table: Table, side: str, member: Member) -> None:
        """Add a forgotten model, or give one that is there a corrected profile."""

    def overview(self, table: Table) -> Overview: ...

    def panel(self, table: Table, model: str) -> Panel: ...

    def start(self, table: Table, command: Command) -> Plan:
        """Refused, with the reason, unless the command is legal now."""
