"""Core skills that change a roll."""

from ashroad.engine.steps import Asking, Next, Play, Step, step

from .. import asking, checks, hooks
from ..attacks import declaring
from ..facts import Attack, Band, Cover, Hit
from ..fighters import injuries
from ..rules import ability
from ..state import Fighter, Model, Status
from ..weapons import BLAST, UNWIELDY
from . import traits

DODGE = ability(
    "Dodge", 'A 6 cancels a wound before the save. Against a Blast or template it gives a 2" move instead.'
)
ability("Blind snake pouch", "It has Dodge.", grants=("Dodge",))


@hooks.evade_wound(DODGE)
def _dodge(hit: Hit) -> Asking[bool]:
    target = hit.target
    if not (hit.ranged or hit.melee):
        return False
    need = 7 - min(2, target.rules.each.count(DODGE))
    if not (yield from checks.d6(target, "dodge", f"Dodge for {target.name}", need, ("Failed", "Dodges"))):
        return False
    return not hit.area or (yield from asking.whether(target, 'Does a 2" move take it clear?', usually=True))


JINK = ability("Jink", "Once a round, a 6 cancels a hit on its vehicle.")


@hooks.evade_hit(JINK)
def _jink(hit: Hit) -> Asking[bool]:
    target = hit.target
    if JINK.name in target.this_round:
        return False
    target.this_round |= {JINK.name}
    return (yield from checks.d6(target, "jink", f"Jink for {target.name}", 6, ("Failed", "Cancels a hit")))


@hooks.opening(
    SPRING_UP := ability(
        "Spring Up", "Activated while Pinned, it stands for free on a passed Initiative test."
    )
)
def _spring_up(model: Model) -> Next:
    return (
        [_spring(model)]
        if isinstance(model, Fighter) and model.status == Status.PINNED and not model.broken
        else []
    )


@step
def _spring(fighter: Fighter) -> Play:
    if (yield from checks.passes(fighter, checks.initiative(fighter, SPRING_UP.name))):
        fighter.status = Status.ACTIVE
    return []


BULL_CHARGE = ability("Bull Charge", "On a Charge, its Melee weapons have +1 Strength and Knockback.")


@hooks.wield(BULL_CHARGE)
def _bull_knockback(attack: Attack) -> tuple[str, ...]:
    return ("Knockback",) if attack.charging and not attack.mode.ranged else ()


@hooks.sharpen(BULL_CHARGE)
def _bull_strength(hit: Hit, attack: Attack) -> Hit:
    return hit._replace(strength=hit.strength + bool(hit.strength and _bull_knockback(attack)))


@hooks.soften(ability("Iron Jaw", "+2 Toughness against close combat weapons with no AP."))
def _iron_jaw(hit: Hit) -> Hit:
    return hit._replace(toughness=hit.toughness + 2) if hit.melee and not hit.ap else hit


DISARM = ability("Disarm", "Its Melee weapons have Disarm, on a natural 5 too if they had it already.")


@hooks.wield(DISARM)
def _lend_disarm(attack: Attack) -> tuple[str, ...]:
    return () if attack.mode.ranged else ("Disarm",)


@hooks.hit_five(DISARM)
def _disarm_on_five(hit: Hit) -> Hit:
    return traits.disarm(hit) if hit.rules.each.count(traits.DISARM) > 1 else hit


@hooks.sharpen(
    ability("Backstab", "Its Melee weapons have Backstab, for +2 Strength if they had it already.")
)
def _backstab(hit: Hit, attack: Attack) -> Hit:
    return hit if attack.mode.ranged else traits.backstab(hit, attack)


@hooks.to_be_hit(ability("Evade", "Active and in the open, it is −1 to be shot, or −2 at Long range."))
def _evade(attack: Attack) -> int:
    if (
        attack.melee
        or attack.cover != Cover.NONE
        or not attack.target
        or attack.target.status != Status.ACTIVE
    ):
        return 0
    return -2 if attack.band == Band.LONG else -1


@hooks.shelter(ability("Lie Low", "While Prone, it can be shot only at Short range."))
def _lie_low(attack: Attack) -> str | None:
    target = attack.target
    if (
        isinstance(target, Fighter)
        and target.prone
        and attack.band != Band.SHORT
        and attack.mode.profile.short
    ):
        return f"{target.name} has Lie Low, and can be shot only at Short range."
    return None


@hooks.attack_dice(ability("Berserker", "One more Attack die on a Charge."))
def _berserker(attack: Attack) -> int:
    return attack.charging


@hooks.keep_standing(NERVES := ability("Nerves of Steel", "A passed Cool test keeps a shot from pinning it."))
def _nerves_of_steel(hit: Hit) -> Step | None:
    return _stand_fast(hit.target) if isinstance(hit.target, Fighter) else None


@step
def _stand_fast(fighter: Fighter) -> Play:
    if not (yield from checks.keeps_cool(fighter, NERVES.name)):
        injuries.pin(fighter)
    return []


@hooks.fewer_injury_dice(ability("True Grit", "Injury rolls against it are one die milder."))
def _true_grit(fighter: Fighter) -> bool:
    return True


@hooks.closing(
    REGROUP := ability(
        "Regroup", 'As its activation ends, a passed Leadership test rallies friends within 6".'
    )
)
def _regroup(model: Model) -> Next:
    return [_gather(model)] if model.status in (Status.ACTIVE, Status.MOBILE) else []


@step
def _gather(model: Model) -> Play:
    near = yield from asking.tick(
        model, REGROUP.name, 'Broken friends within 6"', lambda: [f for f in model.friends if f.broken]
    )
    if near and (yield from checks.passes(model, checks.mental(model, "leadership", REGROUP.name))):
        for friend in near:
            friend.broken = False
            friend.say(f"{friend.name} is no longer Broken")
    return []


@hooks.simple_actions(ability("Rain of Blows", "Fight is a Simple action."))
def _rain_of_blows(model: Model) -> tuple[str, ...]:
    return ("fight",)


@hooks.simple_actions(
    ability("Fast Shot", "Shoot and Fire All are Simple actions, but not with an Unwieldy weapon.")
)
def _fast_shot(model: Model) -> tuple[str, ...]:
    return ("shoot", "fire_all") if has_handy_gun(model) else ()


def has_handy_gun(model: Model) -> bool:
    return any(mode.ranged and (mode.fitted or UNWIELDY not in mode.rules) for mode in model.modes)


@hooks.hit_six(declaring.MARKSMAN)
def _marksman(hit: Hit) -> Hit:
    """This only makes the 6 count. The first hit is doubled where a shot's hits are shared out."""
    return hit


@hooks.hit_six(
    ability("Precision Shot", "A natural 6 to hit with a shot allows no armour save, except with a Blast.")
)
def _precision_shot(hit: Hit) -> Hit:
    return hit._replace(no_armour=True) if hit.ranged and BLAST not in hit.rules else hit


@hooks.to_hit(
    ability("Trick Shot", "Its shots ignore partial cover and Engaged targets, and full cover is only −1.")
)
def _trick_shot(attack: Attack) -> int:
    if attack.melee or not attack.target:
        return 0
    return min(1, attack.cover.level) + (attack.target.status == Status.ENGAGED)
