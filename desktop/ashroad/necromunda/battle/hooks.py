"""The places where traits, skills and gear act, in the order of an attack."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ashroad.engine.rolls import Modifier
from ashroad.engine.steps import Asking, Next, Step

from .facts import Attack, Hit
from .rules import Hook, Rule, Rules
from .state import Fighter, Model

T = TypeVar("T")

# The attacker's weapon and skills.
wield = Hook[[Attack], tuple[str, ...]]()  # traits that the weapon gains
attack_dice = Hook[[Attack], int]()  # extra Attack dice in close combat
to_hit = Hook[[Attack], int]()
sharpen = Hook[[Hit, Attack], Hit]()  # before the hit roll
hit_six = Hook[[Hit], Hit]()
hit_five = Hook[[Hit], Hit]()
on_hit = Hook[[Hit], Next]()  # once for each target, before any wound roll
instead_of_wounding = Hook[[Hit], Next | None]()
wound_six = Hook[[Hit], Hit]()
instead_of_harm = Hook[[Hit], Next | None]()  # after a failed save
after_harm = Hook[[Hit], Next]()
after_attack = Hook[[Hit], Next]()  # once for each target that was hit
on_ammo_symbol = Hook[[Attack], Next]()
after_firing = Hook[[Attack], Next]()

# The target's skills and gear.
to_be_hit = Hook[[Attack], int]()
shelter = Hook[[Attack], str | None]()  # why it cannot be the target
soften = Hook[[Hit], Hit]()  # before the hit roll
when_hit = Hook[[Hit], Next]()  # once for each attack that hits, after its damage
keep_standing = Hook[[Hit], Step | None]()  # in place of being Pinned
evade_hit = Hook[[Hit], Asking[bool]]()
evade_wound = Hook[[Hit], Asking[bool]]()
armour = Hook[[Hit], int]()  # the save of a suit
armour_bonus = Hook[[Hit], int]()
after_armour_save = Hook[[Hit], None]()
field = Hook[[Hit], int]()  # the save of a field, or 0
after_field_save = Hook[[Hit], Next]()
fewer_injury_dice = Hook[[Fighter], bool]()

# A model's own affairs.
opening = Hook[[Model], Next]()  # as its activation starts
closing = Hook[[Model], Next]()  # as its activation ends
after_moving = Hook[[Model], Next]()
when_wrecked = Hook[[Model], Next]()
end_phase = Hook[[Model], Next]()
simple_actions = Hook[[Model], tuple[str, ...]]()  # Basic actions that become Simple
basic_actions = Hook[[Model], tuple[str, ...]]()  # and the reverse


def modifiers(hook: Hook[[T], int], rules: Rules, subject: T) -> list[Modifier]:
    return [Modifier(rule.name, value) for rule, part in hook.of(rules) if (value := part(subject))]


def steps(hook: Hook[[T], Next], rules: Rules, subject: T) -> list[Step]:
    return [step for _, part in hook.of(rules) for step in part(subject)]


def changed(hit: Hit, parts: Sequence[tuple[Rule, Callable[..., Hit]]], *more: object) -> Hit:
    """The hit after each rule has had its say, with the names of those that changed it."""
    for rule, part in parts:
        if (after := part(hit, *more)) != hit:
            hit = after._replace(notes=(*after.notes, rule.name))
    return hit
