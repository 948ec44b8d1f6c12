"""Close combat: hit rolls, parries, Reaction attacks and the finish."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Modifier, Roll, Throw, roll, throw_all
from ashroad.engine.steps import Asking, Next, Play, step

from .. import checks
from ..facts import Attack, Band, Hit
from ..fighters import engagement, injuries
from ..rules import ability, trait
from ..state import STANDING, Facing, Fighter, Model, Status, Vehicle
from ..weapons import SIDEARM, UNARMED
from . import ammo, arming, striking
from .arming import Blow
from .striking import Struck

PARRY = trait("Parry", "Its wielder makes an attacker roll one hit again.")
POWER = trait("Power", "Only Power weapons parry it. A natural 6 to hit adds 1 Damage and beats armour.")
ENTANGLE = trait("Entangle", "Cannot be parried. After a natural 6 to hit, the target reacts at −2.")
PARRY_SKILL = ability("Parry", "It makes an attacker roll one hit again, on top of any weapon's parry.")
STEP_ASIDE = ability(
    "Step Aside", "Once against each attacker, a passed Initiative test turns a hit into a miss."
)
COUNTER_ATTACK = ability("Counter-attack", "Its Reaction attacks gain a die for each attack that missed it.")
COMBAT_MASTER = ability("Combat Master", "It suffers no interference, and always assists.")
CRUSHING_BLOW = ability("Crushing Blow", "One of its Attack dice has +1 Strength and +1 Damage.")
IMPETUOUS = ability("Impetuous", 'It consolidates 4".')


class _Swing(NamedTuple):
    attack: Attack
    dice: int
    modifiers: tuple[Modifier, ...]
    hit: Hit


class _Tally(NamedTuple):
    """How the hit rolls of one Fight stand so far."""

    landed: tuple[Hit, ...] = ()
    missed: tuple[Model, ...] = ()  # the target of each die that missed, where that matters
    parried: tuple[Model, ...] = ()
    sidestepped: tuple[Model, ...] = ()
    later: Next = ()


def modifiers(attack: Attack) -> tuple[Modifier, ...]:
    by, target, profile = attack.by, attack.target, attack.mode.profile
    assert isinstance(by, Fighter)
    in_contact = bool(profile.long) and attack.band == Band.SHORT
    accuracy = 0 if SIDEARM in attack.mode.rules else profile.acc_short if in_contact else profile.acc_long
    found = checks.named(
        ("Accuracy", accuracy),
        ("A vehicle", isinstance(target, Vehicle)),
        ("Broken", -2 * by.broken),
        (arming.ENTANGLED, -2 * (attack.reaction and arming.ENTANGLED in by.this_round)),
    )
    if isinstance(target, Fighter):
        assists = [f for f in target.opponents if f is not by and f.gang is by.gang and _free(f, target)]
        meddlers = [f for f in by.opponents if f is not target and len(f.engaged_with) == 1]
        found += checks.named(
            ("Assists", len(assists)), ("Interference", -len(meddlers) * (COMBAT_MASTER not in by.rules))
        )
    return found + striking.shared_modifiers(attack)


def _free(friend: Fighter, target: Fighter) -> bool:
    return COMBAT_MASTER in friend.rules or not any(
        f is not target and f.gang is target.gang for f in friend.opponents
    )


@step
def strike(blows: tuple[Blow, ...], turned: tuple[Model, ...]) -> Next:
    """Steps 5 to 8 of a Fight. `turned` are those that the attacker has just stood up."""
    swings = []
    for attack, dice in blows:
        by, target = attack.by, attack.target
        if not (target and target.exposed):
            continue
        if isinstance(by, Fighter) and isinstance(target, Vehicle) and by.vehicle is target:
            attack = attack._replace(facing=min(Facing, key=target.toughness))
        swings.append(_Swing(attack, dice, modifiers(attack), striking.hit_of(attack, target)))
    if not swings:
        return []
    first = swings[0]
    if CRUSHING_BLOW in first.attack.by.rules and SIDEARM not in first.attack.mode.rules:
        hit = first.hit
        heavy = hit._replace(strength=hit.strength + 1, damage=hit.damage + bool(hit.damage))
        crushing = first._replace(dice=1, hit=heavy._replace(notes=(*hit.notes, CRUSHING_BLOW.name)))
        swings[:1] = [crushing, first._replace(dice=first.dice - 1)][: first.dice]
    by = first.attack.by
    assert isinstance(by, Fighter)
    if by.battle.visibility and any(POWER in swing.hit.rules for swing in swings):
        by.revealed = True
    foes = tuple(dict.fromkeys((*(swing.hit.target for swing in swings), *by.opponents)))
    return [_swing(tuple(swings), _Tally(), foes, turned)]


@step
def _swing(
    swings: tuple[_Swing, ...], tally: _Tally, foes: tuple[Model, ...], turned: tuple[Model, ...]
) -> Play:
    (attack, dice, bonuses, hit), rest = swings[0], swings[1:]
    by, target = attack.by, hit.target
    assert isinstance(by, Fighter)
    skill, bonuses = (6, ()) if by.blind else (by.stats.ws, bonuses)
    title = f"Hit {target.name} with {attack.mode.name}" + " (Blind)" * by.blind

    def again(why: str) -> Asking[tuple[Struck, ...]]:
        return (
            yield from roll(
                f"{why}: roll one die again", by.player, Throw("hit", striking.to_hit(skill, 1, hit)), bonuses
            )
        )

    throws: tuple[Throw[Any], ...] = (
        Throw("hit", striking.to_hit(skill, dice, hit), dice),
        *ammo.firepower(attack),
    )
    struck, *rolled = yield from throw_all(
        Roll(title, by.player, throws, bonuses, striking.reminders(attack))
    )
    bullets, wear = yield from ammo.settle_firepower(attack, rolled)
    final: tuple[Struck, ...] = ()
    if len(struck) < dice and striking.spend_reroll(attack):
        final += yield from again(striking.MASTER_CRAFTED.name)
    while struck and tally.parried.count(target) < _parries(target, hit):
        struck, tally = struck[1:], tally._replace(parried=(*tally.parried, target))
        final += yield from again(f"{target.name} parries")
    struck = tuple(sorted(struck + final, reverse=True))
    if (
        struck
        and isinstance(target, Fighter)
        and STEP_ASIDE in target.rules
        and target not in tally.sidestepped
    ):
        tally = tally._replace(sidestepped=(*tally.sidestepped, target))
        struck = struck[(yield from checks.passes(target, checks.initiative(target, STEP_ASIDE.name))) :]
    if (
        struck
        and arming.LANCE_BOMB in hit.rules
        and attack.mode is next(m for m in by.modes if m.weapon == attack.mode.weapon)
    ):
        by.spent |= {attack.mode.name}

    tally = tally._replace(
        landed=tally.landed + tuple(striking.landed(hit, each) for each in struck) * bullets,
        missed=tally.missed + (target,) * (dice - len(struck)) * (COUNTER_ATTACK in target.rules),
        later=(*tally.later, *wear),
    )
    if rest:
        return [_swing(rest, tally, foes, turned)]
    agenda = [*striking.resolve(tally.landed), *tally.later]
    if attack.reaction:
        return agenda
    for foe in foes:
        if isinstance(foe, Fighter) and (attack.band == Band.SHORT or _reaches(foe)):
            agenda.append(react(foe, by, tally.missed.count(foe), foe in turned, attack.passing))
    return agenda if attack.passing else [*agenda, _finish(by, foes, attack.band == Band.LONG)]


def _parries(target: Model, hit: Hit) -> int:
    if not isinstance(target, Fighter) or ENTANGLE in hit.rules or arming.DISARMED in target.this_round:
        return 0
    blades = {
        m.weapon for m in target.modes if PARRY in m.rules and (POWER in m.rules or POWER not in hit.rules)
    }
    return min(2, len(blades)) + (PARRY_SKILL in target.rules and POWER not in hit.rules)


def _reaches(fighter: Fighter) -> bool:
    return any(arming.VERSATILE in mode.rules for mode in arming.weapons(fighter))


def _can_react(fighter: Fighter, against: Model) -> bool:
    return fighter.status in STANDING and not fighter.blaze and against.in_play


@step
def react(fighter: Fighter, against: Model, more: int, turned: bool, passing: bool) -> Play:
    """`passing` is the single attack at a rider who is not Engaged."""
    in_reach = passing or isinstance(against, Vehicle) or against.id in fighter.engaged_with
    if not (_can_react(fighter, against) and in_reach):
        return []
    if more:
        fighter.say(f"{COUNTER_ATTACK.name}: {more} more Attack dice")
    attack = Attack(fighter, UNARMED, against, melee=True, reaction=True, modifiers=(arming.TURNED,) * turned)
    return [strike(tuple((yield from arming.declare(attack, [against], more, int(passing)))), ())]


def parting_blows(leaver: Model, enemies: Sequence[Fighter]) -> Next:
    return [_parting_blow(enemy, leaver) for enemy in enemies]


@step
def _parting_blow(fighter: Fighter, leaver: Model) -> Play:
    test = checks.initiative(fighter, f"Strike at {leaver.name}")
    if _can_react(fighter, leaver) and (yield from checks.passes(fighter, test)):
        return [react(fighter, leaver, 0, False, False)]
    return []


@step
def _finish(fighter: Fighter, foes: tuple[Model, ...], at_a_distance: bool) -> Play:
    if at_a_distance:
        engagement.leave(fighter)
    fallen = [foe for foe in foes if isinstance(foe, Fighter) and foe.status == Status.SERIOUSLY_INJURED]
    if fighter.status != Status.ACTIVE or any(foe.in_play and foe not in fallen for foe in foes):
        return []
    onward = f'Consolidate {4 if IMPETUOUS in fighter.rules else 2}"' + f" ({IMPETUOUS.name})" * (
        IMPETUOUS in fighter.rules
    )
    ends = [
        Option[Fighter | None](foe, f"Coup de Grace on {foe.name}") for foe in fallen if not at_a_distance
    ]
    victim = yield from choose(f"{fighter.name} finishes", fighter.player, [*ends, Option(None, onward)])
    if victim is None:
        fighter.say(onward)
        return []
    fighter.say(f"Coup de Grace on {victim.name}")
    return [injuries.go_out(victim, fighter, 1)]
