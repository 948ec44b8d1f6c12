"""What the page leaves open. Every default here is this project's, not the game's."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from string import capwords
from typing import Any, Self, TypeVar

from ashroad.engine.forms import Facts, Form, Number, Option, Pick, Question, Text

from .profile import listed, typed

T = TypeVar("T")
Restrictions = tuple[str, ...]
SHOOT, RUN = "Shoot", "Run"
MOST_SIDES = 100
MOST_COMMANDS = 20
OURS = "The known rules leave these open. The defaults are this project's, not the game's."


def restrictions_in(text: str) -> Restrictions:
    """One spelling for each, so that "shoot" bars what "Shoot" bars."""
    return tuple(dict.fromkeys(capwords(name) for name in listed(text)))


class Turns(StrEnum):
    ANY = "any"
    ONCE = "once"
    ALTERNATE = "alternate"


class Clearing(StrEnum):
    ROUND = "round"
    ACTIVATION = "activation"
    NEXT_ACTIVATION = "next_activation"
    BY_HAND = "by_hand"


class Reads(StrEnum):
    BEFORE = "before"
    AFTER = "after"


TURNS = {
    Turns.ANY: "Any unit, any time",
    Turns.ONCE: "Each unit once a round",
    Turns.ALTERNATE: "Once, sides in turn",
}
CLEARING = {
    Clearing.ROUND: "At the end of the round",
    Clearing.ACTIVATION: "When its activation ends",
    Clearing.NEXT_ACTIVATION: "When it next activates",
    Clearing.BY_HAND: "Only by hand",
}
READS = {Reads.BEFORE: "Before modifiers", Reads.AFTER: "After modifiers"}
RESTRICTIONS = {
    "shoot_applies": "Shoot applies",
    "shoot_barred_by": "Shoot is barred by",
    "covering_fire_applies": "Covering Fire applies",
    "covering_fire_barred_by": "Covering Fire is barred by",
    "overcharge_applies": "Overcharge applies",
    "overcharge_barred_by": "Overcharge is barred by",
    "snap_fire_applies": "Snap Fire applies",
    "snap_fire_barred_by": "Snap Fire is barred by",
}


@dataclass(frozen=True, slots=True)
class Settings:
    turns: Turns = Turns.ANY
    commands: int = 0  # in one activation; 0 is no limit
    clearing: Clearing = Clearing.ROUND
    die: int = 6
    resolve_reads: Reads = Reads.BEFORE
    shoot_applies: Restrictions = (SHOOT,)
    shoot_barred_by: Restrictions = (SHOOT,)
    covering_fire_applies: Restrictions = (SHOOT,)
    covering_fire_barred_by: Restrictions = (SHOOT,)
    overcharge_applies: Restrictions = ()
    overcharge_barred_by: Restrictions = ()
    snap_fire_applies: Restrictions = ()
    snap_fire_barred_by: Restrictions = ()

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> Self:
        """From a campaign's settings, which hold plain JSON."""
        given = (field for field in fields(cls) if field.name in stored)
        kinds: dict[str, Any] = {field.name: type(field.default) for field in given}
        return cls(**{name: kind(stored[name]) for name, kind in kinds.items()})

    def stored(self) -> dict[str, Any]:
        return asdict(self)


def _pick(key: str, label: str, labels: Mapping[T, str], now: T) -> Pick[T]:
    return Pick(key, label, [Option(*each) for each in labels.items()], list(labels).index(now))


def settings_form(now: Settings) -> Form:
    questions: list[Question[Any]] = [
        _pick("turns", "Turn order", TURNS, now.turns),
        Number("commands", "Commands in one activation (0 is no limit)", now.commands, 0, MOST_COMMANDS),
        _pick("clearing", "Restrictions clear", CLEARING, now.clearing),
        Number("die", "Sides of the Target Lock die", now.die, 2, MOST_SIDES),
        _pick("resolve_reads", "Overcharge reads the roll", READS, now.resolve_reads),
        *(Text(key, label, typed(getattr(now, key))) for key, label in RESTRICTIONS.items()),
    ]
    return Form("Settings", questions, OURS)


def settings_from(form: Form, facts: Facts) -> Settings:
    values = {question.key: facts[question] for question in form.questions}
    return Settings.read(values | {key: restrictions_in(values[key]) for key in RESTRICTIONS})
