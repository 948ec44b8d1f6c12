"""Asking for the profile of a weapon that is known by name alone."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ashroad.engine.forms import Facts, Form, Number, Option, Pick, Question, Text, ask
from ashroad.engine.steps import Asking
from ashroad.necromunda.catalogue.terms import Mounting
from ashroad.necromunda.profile import Kind, Profile, Weapon, WeaponProfile

_LEFT_OUT, _RANGED, _TEMPLATE, _MELEE = "", "Ranged", "Template", "Melee"
_SORT = Pick(
    "sort",
    "Sort",
    [
        Option(_LEFT_OUT, "Not used today"),
        Option(_RANGED, "Ranged"),
        Option(_TEMPLATE, "Template"),
        Option(_MELEE, "Close combat"),
    ],
)


def _number(key: str, label: str, usual: int, lowest: int, highest: int, *sorts: str) -> Number:
    asked = sorts or (_RANGED, _TEMPLATE, _MELEE)
    return Number(key, label, usual, lowest, highest, when=lambda facts: facts[_SORT] in asked)


_NUMBERS = (
    _number("short", "Short range", 8, 0, 999, _RANGED),
    _number("long", "Long range", 24, 1, 999, _RANGED),
    _number("acc_short", "Accuracy, short", 0, -9, 9, _RANGED, _MELEE),
    _number("acc_long", "Accuracy, long", 0, -9, 9, _RANGED),
    _number("strength", "Strength", 3, 0, 20, _RANGED, _TEMPLATE),
    _number("ap", "AP", 0, -9, 9),
    _number("damage", "Damage", 1, 0, 20),
    _number("ammo", "Ammo (0 for none)", 4, 0, 6, _RANGED, _TEMPLATE),
)
_BONUS = _number("bonus", "Strength, added to the wielder's", 0, -9, 9, _MELEE)
_TRAITS = Text("traits", "Traits, with commas", when=lambda facts: facts[_SORT])


def listed(text: str) -> list[str]:
    """The names in a typed list. A comma inside brackets is part of its name, as in "Arc (Front, Left)"."""
    names = [""]
    for character in text:
        if character in ",;" and names[-1].count("(") <= names[-1].count(")"):
            names.append("")
        else:
            names[-1] += character
    return [" ".join(name.split()) for name in names if name.strip()]


def _fault(facts: Facts) -> str | None:
    short, long = (facts[question] for question in _NUMBERS[:2])
    return "The short range is beyond the long range." if short > long else None


def _ask_profile(name: str, owner: str) -> Asking[WeaponProfile | None]:
    text = f"{owner} has a weapon whose profile Ashroad does not know. What you give holds for this battle."
    questions: list[Question[Any]] = [_SORT, *_NUMBERS[:5], _BONUS, *_NUMBERS[5:], _TRAITS]
    facts = yield from ask(Form(name, questions, text, check=_fault))
    if not (sort := facts[_SORT]):
        return None
    numbers = {question.key: facts[question] for question in _NUMBERS if facts.applies(question)}
    traits = [trait.title() for trait in listed(facts[_TRAITS])]
    if sort == _MELEE:
        numbers["strength"] = facts[_BONUS]
    if sort != _RANGED and sort not in traits:
        traits.insert(0, sort)
    return WeaponProfile("", **numbers, traits=tuple(traits), adds_strength=sort == _MELEE, thrown=False)


def mounted(line: WeaponProfile, mounting: Mounting) -> WeaponProfile:
    """With a hardpoint's operator and arcs, unless it names its own."""
    operator, arcs = mounting.traits
    traits = line.traits
    traits += () if any(trait.endswith(" Operated") for trait in traits) else (operator,)
    traits += () if any(trait.startswith("Arc (") for trait in traits) else (arcs,)
    return replace(line, traits=traits)


def with_weapons_known(profiles: Sequence[Profile]) -> Asking[list[Profile]]:
    """Each unknown weapon is asked for once, however many models carry it."""
    told: dict[str, WeaponProfile | None] = {}
    for profile in profiles:
        for weapon in profile.weapons:
            if not weapon.profiles and weapon.name.casefold() not in told:
                told[weapon.name.casefold()] = yield from _ask_profile(weapon.name, profile.name)

    def known(weapon: Weapon, kind: Kind) -> Weapon:
        if weapon.profiles or not (line := told[weapon.name.casefold()]):
            return weapon
        return replace(weapon, profiles=(mounted(line, Mounting()) if kind == Kind.VEHICLE else line,))

    return [replace(p, weapons=tuple(known(weapon, p.kind) for weapon in p.weapons)) for p in profiles]
