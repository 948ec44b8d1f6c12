"""Close combat: which weapons a fighter uses, and how many Attack dice each gets."""

from collections.abc import Sequence
from typing import Any

from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick, Question, ask
from ashroad.engine.rolls import Modifier
from ashroad.engine.steps import Asking

from .. import asking, hooks
from ..facts import Attack, Band
from ..fighters import mounts
from ..rules import ability, trait
from ..state import Facing, Fighter, Model, Vehicle
from ..weapons import MELEE, SIDEARM, UNARMED, Mode
from . import ammo, declaring

PAIRED = trait("Paired", "Counts as two weapons, and doubles the wielder's Attacks on a Charge.")
VERSATILE = trait("Versatile", "In its own activation, the wielder fights from as far as its Long range.")
DIGI = trait("Digi", "Makes one more attack of its own in close combat.")
POWER_PACK = trait(
    "Power Pack", "Takes no weapon slot, and in close combat makes one more attack of its own."
)
ADDITIONAL_ATTACKS = trait("Additional Attacks", "Makes this many attacks of its own in close combat.")
LANCE_BOMB = trait("Lance-bomb", "Uses its primed profile until it first hits, and the spent one afterwards.")
BULGING_BICEPS = ability("Bulging Biceps", "It fights with an Unwieldy weapon in one hand.")
DISARMED, ENTANGLED = "Disarmed", "Entangled"
TURNED = Modifier("Turned to face", -1)
Blow = tuple[Attack, int]  # an attack, and its number of dice


def _extra_dice(mode: Mode) -> int:
    return mode.rules.number(ADDITIONAL_ATTACKS) or int(DIGI in mode.rules or POWER_PACK in mode.rules)


def fights_with(mode: Mode) -> bool:
    return MELEE in mode.rules or SIDEARM in mode.rules or DIGI in mode.rules


def _in_hand(fighter: Fighter) -> list[Mode]:
    modes = list(filter(fights_with, ammo.loaded(fighter)))
    # A lance's spent profile comes after its primed one, and waits until that is used up.
    lances = {mode.weapon: mode for mode in reversed(modes) if LANCE_BOMB in mode.rules}
    return [mode for mode in modes if lances.get(mode.weapon, mode) is mode]


def weapons(fighter: Fighter) -> list[Mode]:
    """Those that it may choose from, the likeliest first."""

    def worth(mode: Mode) -> tuple[bool, int]:
        profile = mode.profile
        strength = profile.strength + fighter.stats.s * profile.adds_strength or 4
        return MELEE in mode.rules, (strength - profile.ap) * max(1, profile.damage)

    return sorted((mode for mode in _in_hand(fighter) if not _extra_dice(mode)), key=worth, reverse=True)


def why_not_together(fighter: Fighter, first: Mode, second: Mode | None) -> str | None:
    if second is None:
        return None
    if first.weapon == second.weapon or first is UNARMED:
        return "The second weapon must be another one."
    if mounts.one_handed(fighter):
        return "A Mounted fighter fights with one weapon."
    for mode in (first, second):
        two_handed = declaring.unwieldy(fighter, mode) and BULGING_BICEPS not in fighter.rules
        if two_handed or PAIRED in mode.rules:
            return f"{mode.name} takes both hands."
    return None


def usual_weapons(fighter: Fighter) -> list[Mode]:
    first, *rest = weapons(fighter) or [UNARMED]
    return [first, *[mode for mode in rest if not why_not_together(fighter, first, mode)][:1]]


def blows(attack: Attack, modes: Sequence[Mode], more: int = 0, only: int = 0) -> list[Blow]:
    """Share the Attack dice among the weapons. `only` replaces their number, as for a Ride By."""
    by = attack.by
    assert isinstance(by, Fighter)
    paired = any(PAIRED in mode.rules for mode in modes) and not mounts.mounted(by)
    dice = (
        by.stats.a * (2 if paired and attack.charging else 1)
        + (paired or len(modes) > 1)
        + attack.charging
        + more
    )
    for bonus in hooks.modifiers(hooks.attack_dice, by.rules, attack):
        by.say(f"{bonus} Attack die")
        dice += bonus.value
    dice = only or dice
    pistols = [mode for mode in modes if MELEE not in mode.rules][:dice]
    blades = [mode for mode in modes if MELEE in mode.rules] or [UNARMED]
    each, odd = divmod(dice - len(pistols), len(blades))
    shares = [(mode, each + (position < odd)) for position, mode in enumerate(blades)] + [
        (m, 1) for m in pistols
    ]
    if not only and not (attack.reaction and DISARMED in by.this_round):
        shares += [(mode, _extra_dice(mode)) for mode in _in_hand(by)]
    return [(attack._replace(mode=mode), count) for mode, count in shares if count]


def declare(attack: Attack, targets: Sequence[Model], more: int = 0, only: int = 0) -> Asking[list[Blow]]:
    """Ask for the weapons and targets. `attack` holds what is known already, with the likeliest target."""
    by = attack.by
    assert isinstance(by, Fighter)
    disarmed = attack.reaction and DISARMED in by.this_round
    usual = [UNARMED] if disarmed else usual_weapons(by)[: only or 2]
    if not by.table.attended:
        return blows(attack, usual, more, only)
    held = [] if disarmed else weapons(by)
    first = Pick(
        "weapon", "Weapon", [Option(m, m.name, ", ".join(m.profile.traits)) for m in (*held, UNARMED)]
    )
    pairs = [m for m in held if not only and any(not why_not_together(by, other, m) for other in held)]
    seconds = [Option(mode, mode.name if mode else "None") for mode in (*pairs, None)]
    second = Pick("second", "Second weapon", seconds, pairs.index(usual[1]) if usual[1:] else len(pairs))
    target = Pick("target", "Target", asking.options(targets))
    facing = asking.facing(
        "facing", "Facing", lambda f: isinstance(v := f[target], Vehicle) and by.vehicle is not v
    )
    turns = Flag("turns", "Turns to face its target (−1)", TURNED in attack.modifiers)
    behind = Flag(
        "behind",
        "From outside the target's vision arc",
        when=lambda f: isinstance(f[target], Fighter),
        minor=True,
    )
    far = Flag("far", "At a distance (Versatile)", when=lambda f: VERSATILE in f[first].rules, minor=True)
    others = asking.optional([model for model in targets if model.id in by.engaged_with], "Nobody")
    other = Pick("other", "Also attack", others if len(others) > 2 else others[:1], minor=True)
    split = Number("split", "With this many dice", 1, 1, 20, when=lambda facts: facts[other], minor=True)

    def check(facts: Facts) -> str | None:
        return why_not_together(by, facts[first], facts[second])

    title = f"{by.name} {'reacts' if attack.reaction else 'attacks'}"
    questions: list[Question[Any]] = [target, first, second, facing, turns, behind, far, other, split]
    unsure = len(targets) > 1 or isinstance(targets[0], Vehicle)
    facts = yield from ask(
        Form(title, questions, who=by.player, stops=unsure and not attack.charging, check=check)
    )
    attack = attack._replace(
        target=facts[target],
        facing=Facing.REAR if facts[behind] else facts[facing],
        band=Band.LONG if facts[far] else attack.band,
        modifiers=tuple(m for m in attack.modifiers if m != TURNED) + (TURNED,) * facts[turns],
    )
    if declaring.RECKLESS in facts[first].rules:
        attack = attack._replace(target=(yield from declaring.at_random_target(by, facts[target])))
    shares = blows(attack, [facts[first], *filter(None, [facts[second]])], more, only)
    return _divide(shares, facts[other], facts[split])


def _divide(shares: list[Blow], other: Model | None, dice: int) -> list[Blow]:
    """Turn the last `dice` on another target."""
    if other is None:
        return shares
    divided: list[Blow] = []
    for attack, count in reversed(shares):
        moved = min(count, dice)
        dice -= moved
        divided = [(attack, count - moved), (attack._replace(target=other), moved), *divided]
    return [(attack, count) for attack, count in divided if count]
