"""Weapon traits that change a hit, or follow it."""

from ashroad.engine.steps import Next, Play, step

from .. import asking, checks, hits, hooks, weapons
from ..attacks import areas, arming, melee
from ..dice import Injury, Location, Severity
from ..facts import Attack, Hit
from ..fighters import injuries, mounts
from ..fighters.injuries import MELTA, SEISMIC
from ..rules import Moment, ability, trait
from ..state import Facing, Fighter, Model, Vehicle
from ..vehicles import control, damage

PSYKERS = [
    ability(name, "A psyker, for Force and Hexagrammatic weapons.", Moment.ACTIVATION)
    for name in ("Sanctioned Psyker", "Non-sanctioned Psyker")
]


def _psyker(model: Model) -> bool:
    return any(rule in model.rules for rule in PSYKERS)


def _more_damage(hit: Hit, more: int = 1) -> Hit:
    """Against a vehicle, more Damage is more Damage dice. It does nothing for a weapon that has none."""
    return hit._replace(damage=hit.damage + more) if hit.damage else hit


BACKSTAB = trait("Backstab", "+1 Strength from outside the target's vision arc.")


@hooks.sharpen(BACKSTAB)
def backstab(hit: Hit, attack: Attack) -> Hit:
    prone = isinstance(hit.target, Fighter) and hit.target.prone
    return (
        hit._replace(strength=hit.strength + 1)
        if hit.strength and (prone or hit.facing != Facing.FRONT)
        else hit
    )


@hooks.sharpen(trait("Lance", "+1 Strength when a Mounted wielder charges or rides by."))
def _lance(hit: Hit, attack: Attack) -> Hit:
    galloping = mounts.mounted(attack.by) and (attack.charging or attack.passing) and not attack.reaction
    return hit._replace(strength=hit.strength + galloping)


@hooks.sharpen(MELTA)
def _melta(hit: Hit, attack: Attack) -> Hit:
    return hit._replace(extra_dice=hit.extra_dice + (hit.close and isinstance(hit.target, Vehicle)))


@hooks.sharpen(trait("Hexagrammatic", "Double Damage against psykers, whose powers give no save."))
def _hexagrammatic(hit: Hit, attack: Attack) -> Hit:
    return _more_damage(hit, hit.damage) if _psyker(hit.target) else hit


@hooks.sharpen(trait("Phase", "No armour or field saves against it."))
def _phase(hit: Hit, attack: Attack) -> Hit:
    return hit._replace(no_armour=True, no_field=True)


@hooks.wield(trait("Force", "In a psyker's hands it has Power and Sever."))
def _force(attack: Attack) -> tuple[str, ...]:
    return ("Power", "Sever") if _psyker(attack.by) else ()


@hooks.hit_six(trait("Shock", "A natural 6 to hit wounds automatically."))
def _shock(hit: Hit) -> Hit:
    return hit._replace(wounds_automatically=True)


@hooks.hit_six(melee.POWER)
def _power(hit: Hit) -> Hit:
    return _more_damage(hit)._replace(no_armour=True)


DISARM = trait("Disarm", "After a natural 6 to hit, the target reacts unarmed for the rest of the round.")


@hooks.hit_six(DISARM)
def disarm(hit: Hit) -> Hit:
    return _hamper(hit, arming.DISARMED)


@hooks.hit_six(melee.ENTANGLE)
def _entangle(hit: Hit) -> Hit:
    return _hamper(hit, arming.ENTANGLED)


def _hamper(hit: Hit, effect: str) -> Hit:
    if isinstance(hit.target, Fighter) and effect not in hit.target.this_round:
        hit.target.this_round |= {effect}
        hit.target.say(f"{hit.target.name} is {effect}")
    return hit


@hooks.on_hit(
    trait("Concussion", "Until the round ends, Initiative is 2 worse, or Handling tests are at −2.")
)
def _concussion(hit: Hit) -> Next:
    return [gains(hit.target, "concussed", "has Concussion")]


@hooks.on_hit(areas.FLARE)
def _flare(hit: Hit) -> Next:
    return [gains(hit.target, "revealed", "is Revealed")]


@hooks.on_hit(
    trait("Gunk", "A fighter that it hits is slower, clumsier and easier to set alight this round.")
)
def _gunk(hit: Hit) -> Next:
    return [gains(hit.target, "gunked", "is Gunked")] if isinstance(hit.target, Fighter) else []


@step
def gains(model: Model, condition: str, text: str) -> Next:
    setattr(model, condition, True)
    model.say(f"{model.name} {text}")
    return []


@hooks.on_hit(trait("Cursed", "A fighter that it hits passes a Willpower test or becomes Insane."))
def _cursed(hit: Hit) -> Next:
    return [keep_sane(hit.target, "Cursed")] if isinstance(hit.target, Fighter) else []


@step
def keep_sane(model: Model, why: str) -> Play:
    if model.insane or (
        yield from checks.passes(model, checks.mental(model, "willpower", f"Willpower ({why})"))
    ):
        return []
    return [gains(model, "insane", "is Insane")]


@hooks.wound_six(trait("Rending", "A natural 6 to wound adds 1 Damage."))
def _rending(hit: Hit) -> Hit:
    return (
        hit._replace(extra_dice=hit.extra_dice + 1) if isinstance(hit.target, Vehicle) else _more_damage(hit)
    )


@hooks.wound_six(trait("Shred", "A natural 6 to wound doubles its AP."))
def _shred(hit: Hit) -> Hit:
    return hit._replace(ap=2 * hit.ap)


@hooks.wound_six(SEISMIC)
def _seismic_six(hit: Hit) -> Hit:
    return hit._replace(no_armour=True, no_field=True)


@hooks.after_attack(SEISMIC)
def _seismic(hit: Hit) -> Next:
    return [control.control_test(hit.target, (), hit.by)] if isinstance(hit.target, Vehicle) else []


WEB = trait("Web", "A fighter that it wounds is Webbed, with no save.")


@hooks.sharpen(WEB)
def _web_beats_saves(hit: Hit, attack: Attack) -> Hit:
    return hit._replace(no_armour=True, no_field=True) if isinstance(hit.target, Fighter) else hit


@hooks.instead_of_harm(WEB)
def _web(hit: Hit) -> Next | None:
    if not isinstance(hit.target, Fighter):
        return None
    hit.target.webbed = True
    return [injuries.go_down(hit.target, hit.by)]


@hooks.after_harm(
    trait(
        "Impale", 'After an unsaved wound, the next model within 1" of the line is hit on 3+, at −1 Strength.'
    )
)
def _impale(hit: Hit) -> Next:
    return [_pass_through(hit)] if isinstance(hit.target, Fighter) and hit.strength > 1 and hit.ranged else []


@step
def _pass_through(hit: Hit) -> Play:
    by = hit.by or hit.target
    behind = yield from asking.pick_or_none(
        by,
        "Impale: who is next on the line?",
        lambda: [model for model in by.others if model is not hit.target],
    )
    if behind and (yield from checks.d6(by, "impale", f"Impale {behind.name}", 3, ("Miss", "Hit"))):
        fresh = Hit(behind, hit.strength - 1, hit.ap, hit.damage, hit.source, hit.rules, hit.by, ranged=True)
        return [hits.automatic(fresh)]
    return []


RAD_PHAGE = trait("Rad-phage", "A fighter that it hits takes a Flesh Wound on a 4+, wounded or not.")


@hooks.after_attack(RAD_PHAGE)
def _rad_phage(hit: Hit) -> Next:
    return [_irradiate(hit.target, hit.by)] if isinstance(hit.target, Fighter) else []


@step
def _irradiate(fighter: Fighter, by: Model | None) -> Play:
    title, words = f"Rad-phage on {fighter.name}", ("No effect", "Flesh Wound")
    if fighter.in_play and (
        yield from checks.d6(fighter, "rad_phage", title, 4, words, who=fighter.opponent)
    ):
        return injuries.suffer(fighter, (Injury.FLESH_WOUND,), by)
    return []


@hooks.after_attack(trait("Drag", "A roll of the target's Strength pulls it D3\" towards the attacker."))
def _drag(hit: Hit) -> Next:
    return (
        [_haul(hit.target, hit.by)]
        if isinstance(hit.target, Fighter) and hit.by and hit.by.table.attended
        else []
    )


@step
def _haul(fighter: Fighter, by: Model) -> Play:
    if not fighter.in_play or not (
        yield from asking.whether(by, f"Drag {fighter.name}?", usually=True, stops=False)
    ):
        return []
    if (yield from checks.d6(by, "drag", "Drag", fighter.stats.s, ("Holds firm", "Dragged"))):
        far = yield from checks.distance(by, "Drag: inches", halved=True)
        by.say(f'Pull {fighter.name} {far}" straight towards {by.name}')
    return []


@hooks.on_ammo_symbol(
    trait(
        "Unstable",
        "On an Ammo symbol, a 1 to 3 takes its wielder Out of Action, or blows it off its vehicle.",
    )
)
def _unstable(attack: Attack) -> Next:
    return [_overload(attack.holder, attack.mode)]


@step
def _overload(holder: Model, mode: weapons.Mode) -> Play:
    if (yield from checks.d6(holder, "unstable", f"{mode.name} is Unstable", 4, ("It explodes", "It holds"))):
        return []
    if isinstance(holder, Fighter):
        return [injuries.go_out(holder, None, 1)]
    assert isinstance(holder, Vehicle)
    holder.destroyed |= {mode.weapon}
    return [damage.suffer(holder, Location.BODY, Severity.CATASTROPHIC, None)]
