"""Named rules: weapon traits, skills, armour and upgrades.

Each is declared once, with the line that explains it, and acts through the hooks in `hooks.py`.
A name that nothing declares becomes a reminder, so that nothing is ignored in silence.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Generic, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_DIGITS = re.compile(r"[0-9]{1,3}")


class Moment(StrEnum):
    """When a rule that the app leaves to the players is shown."""

    DEPLOYMENT = "when the battle begins"
    ACTIVATION = "on the activation panel"
    SHOOTING = "when it shoots"
    FIGHTING = "when it fights"
    DEFENDING = "when it is attacked"
    COOL = "on its Cool tests"
    RECOVERY = "on Recovery tests"
    CAMPAIGN = "between battles"


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    text: str
    bonuses: Mapping[str, int] = field(default_factory=dict)  # by the name of the test
    grants: tuple[str, ...] = ()
    moments: tuple[Moment, ...] = ()  # none if the app resolves it


TRAITS: dict[str, Rule] = {}
ABILITIES: dict[str, Rule] = {}


def _key(name: str) -> str:
    return _NOT_A_LETTER.sub("", name.casefold().replace("armor", "armour"))


def _declare(book: dict[str, Rule], rule: Rule) -> Rule:
    if book.setdefault(_key(rule.name), rule) is not rule:
        raise TypeError(f"{rule.name} is declared twice")
    return rule


def trait(name: str, text: str, *moments: Moment, grants: tuple[str, ...] = ()) -> Rule:
    """A weapon trait or accessory."""
    return _declare(TRAITS, Rule(name, text, {}, grants, moments))


def ability(name: str, text: str, *moments: Moment, grants: tuple[str, ...] = (), **bonuses: int) -> Rule:
    """A model's skill, gear or special rule."""
    return _declare(ABILITIES, Rule(name, text, bonuses, grants, moments))


def find(name: str, *, on_weapon: bool) -> tuple[Rule, str]:
    """The rule, and what stands in brackets after its name."""
    book = TRAITS if on_weapon else ABILITIES
    if rule := book.get(_key(name)):
        return rule, ""
    stem, _, detail = name.partition("(")
    if rule := book.get(_key(stem)):
        return rule, detail.rstrip(") ")
    moments = (Moment.SHOOTING, Moment.FIGHTING) + (
        () if on_weapon else (Moment.ACTIVATION, Moment.DEFENDING)
    )
    return Rule(name, "Ashroad does not know this rule, so apply it yourself.", moments=moments), ""


class Rules:
    """The rules of one model or weapon. Equal names give the same object, so it hashes by identity."""

    def __init__(self, traits: tuple[str, ...], abilities: tuple[str, ...]) -> None:
        self.traits, self.abilities = traits, abilities
        self.each: list[Rule] = []  # once for each copy
        self.details: dict[Rule, str] = {}
        self._add(traits, on_weapon=True)
        self._add(abilities, on_weapon=False)

    def _add(self, names: Iterable[str], *, on_weapon: bool) -> None:
        for name in names:
            rule, detail = find(name, on_weapon=on_weapon)
            self.each.append(rule)
            self.details.setdefault(rule, detail)
            self._add(rule.grants, on_weapon=on_weapon)

    def __contains__(self, rule: Rule) -> bool:
        return rule in self.details

    def number(self, rule: Rule) -> int:
        """The X of "Rapid Fire (X)": 1 if none is given, and 0 without the rule."""
        if rule not in self.details:
            return 0
        digits = _DIGITS.search(self.details[rule])
        return int(digits[0]) if digits else 1

    def plus(self, *traits: str) -> "Rules":
        return rules_of(self.traits + traits, self.abilities)

    def without(self, *dropped: Rule) -> "Rules":
        kept = tuple(name for name in self.traits if find(name, on_weapon=True)[0] not in dropped)
        return rules_of(kept, self.abilities)

    def reminders(self, moment: Moment) -> tuple[str, ...]:
        return tuple([f"{rule.name}: {rule.text}" for rule in self.details if moment in rule.moments])


@cache
def rules_of(traits: tuple[str, ...], abilities: tuple[str, ...], /) -> Rules:
    return Rules(traits, abilities)


class Hook(Generic[P, R]):
    """A place in the steps where rules act. `@hook(RULE)` makes a function that rule's part there."""

    def __init__(self) -> None:
        self._parts: dict[Rule, Callable[P, R]] = {}

    def __call__(self, *rules: Rule) -> Callable[[Callable[P, R]], Callable[P, R]]:
        def attach(part: Callable[P, R]) -> Callable[P, R]:
            self._parts.update(dict.fromkeys(rules, part))
            return part

        return attach

    def of(self, rules: Rules) -> Sequence[tuple[Rule, Callable[P, R]]]:
        if self._parts.keys().isdisjoint(rules.details):
            return ()
        return [(rule, self._parts[rule]) for rule in rules.details if rule in self._parts]
