"""Putting a Lasting Injury on a roster, past any bionic."""

from dataclasses import replace
from enum import IntEnum

from ashroad.engine.dice import Passes
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.terms import Category, GearKind
from ashroad.necromunda.gang import equipment, fielding, members
from ashroad.necromunda.gang.model import Gang, Harm, Item, Model, State

MOST_CARAPACE_BIONICS = 6
_MARKS = (lasting.BITTER_ENMITY, lasting.OLD_BATTLE_WOUND, lasting.PARTIALLY_DEAFENED)


class Bionic(IntEnum):
    """What came of the same injury again on a bionic part."""

    NO_HELP = 0
    HELD = 1
    BROKEN = 2


def carries(model: Model, name: str) -> int:
    return sum(item.rule_name == name for item in model.items)


def is_permanent(result: lasting.Lasting) -> bool:
    """Whether it stays on the card. The others are only in the model's record."""
    return bool(result.changes or result.skill or result in _MARKS)


def known_to(model: Model) -> tuple[str, ...]:
    """What turns a once-only result into Out Cold."""
    return (*(harm.name for harm in model.injuries), *fielding.skills(model))


def bionic_for(model: Model, injury: str) -> Item | None:
    return next((i for i in model.items if i.kind == GearKind.BIONICS and injury in i.needs), None)


def roll_for_bionic(model: Model, bionic: Item, who: str) -> Asking[Bionic]:
    shrugs = Throw("bionic", Passes(4, words=("The injury applies", "The bionic takes it")))
    if not (yield from roll(f"{bionic.name} of {model.name}", who, shrugs)):
        return Bionic.NO_HELP
    holds = Throw("bionic", Passes(2, words=("Destroyed", "It holds")))
    return Bionic.HELD if (yield from roll(f"Does the {bionic.name} hold?", who, holds)) else Bionic.BROKEN


def inflict(gang: Gang, model_id: str, harm: Harm, verdict: Bionic = Bionic.NO_HELP) -> tuple[Gang, str]:
    """The gang with the injury, and what it did in words. Capture and Lesson Learned have their own rolls."""
    model = gang.model(model_id)
    # The card may have gained a once-only result since this one was rolled.
    result = lasting.counted_as(lasting.INJURIES[harm.name], known_to(model))
    text = f"{result.name} ({result.effect})" if result.effect and result.state != "dead" else result.name
    if bionic := bionic_for(model, harm.name):
        if verdict == Bionic.HELD:
            return gang, f"{result.name}, which the {bionic.name} shrugs off"
        if verdict == Bionic.BROKEN:
            gang, text = equipment.remove_item(gang, bionic.id), f"{text}; the {bionic.name} is destroyed"
    if not is_permanent(result):
        state = State(result.state) if result.state in list(State) else State.FIT
        return members.worsen(gang, model.id, state), text
    if carries(model, "Archaeo-carapace") and any(by < 0 for _, by in result.changes):
        harm, text = replace(harm, in_base=True), f"{result.name}, made good by the Archaeo-carapace"
    gang = members.injure(gang, model.id, harm)
    if _has_had_enough(gang.model(model.id), result):
        return members.worsen(gang, model.id, State.RETIRED), f"{text}; leaves the gang"
    return gang, text


def _has_had_enough(model: Model, result: lasting.Lasting) -> bool:
    if model.category == Category.HANGER_ON:
        return bool(result.changes or result.skill)
    mended = sum(harm.in_base for harm in model.injuries)
    return bool(carries(model, "Archaeo-carapace")) and mended >= MOST_CARAPACE_BIONICS
