"""Pinning, Wounds, Injury dice and going Out of Action."""

from functools import partial

from ashroad.engine.dice import AllShown, AnyShown, face_text
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Roll, Throw, roll
from ashroad.engine.steps import Asking, LastRoll, Next, Play, step

from .. import casualties, checks, hooks, nerve
from ..dice import INJURY, Injury
from ..facts import Hit
from ..rules import trait
from ..state import Fighter, Model, Status
from ..vehicles import damage
from . import engagement

GAS = trait(
    "Gas", "No pinning, wound roll or save: a roll of Toughness or a 6 is an Injury die, or wounds a driver."
)
SEISMIC = trait("Seismic", "Always pins, and makes a vehicle test for control. A 6 to wound allows no save.")
MELTA = trait(
    "Melta",
    "At Short range, a fighter left on 0 Wounds is Out of Action; a vehicle takes one more Damage die.",
)
SEVER = trait("Sever", "A fighter that it leaves on 0 Wounds is Out of Action.")
FEAR = trait("Fear", "A Nerve test at −2 takes the place of any Injury roll.")
_EVERY_DIE = AllShown[Injury]()
_REFERENCE = (
    ("Flesh Wound", "Toughness −1; Out of Action at 0"),
    ("Serious Injury", "Seriously Injured, or a Flesh Wound if already so"),
    ("Out of Action", "Leaves the battle"),
)


def pin(fighter: Fighter) -> None:
    if fighter.status in (Status.ACTIVE, Status.ENGAGED):
        engagement.leave(fighter)
        fighter.status = Status.PINNED
        fighter.say(f"{fighter.name} is Pinned")


@step
def pin_by(hit: Hit) -> Next:
    """A ranged hit."""
    target = hit.target
    if not isinstance(target, Fighter) or target.status != Status.ACTIVE or GAS in hit.rules:
        return []
    for _, resist in hooks.keep_standing.of(target.rules) if SEISMIC not in hit.rules else ():
        if instead := resist(hit):
            return [instead]
    pin(target)
    return []


@step
def lose_wounds(hit: Hit) -> Next:
    fighter = hit.target
    if not (isinstance(fighter, Fighter) and fighter.in_play):
        return []
    before = fighter.wounds
    dice = max(0, hit.damage - max(before, 1) + 1)
    fighter.wounds = after = max(0, before - hit.damage)
    if after != before:
        fighter.say(f"{fighter.name}: Wounds {before} → {after}")
    return [injure(hit, dice)] if dice else []


@step
def injure(hit: Hit, dice: int) -> Next | LastRoll:
    """Every Injury die that is rolled counts."""
    fighter = hit.target
    if not (isinstance(fighter, Fighter) and fighter.in_play):
        return []
    if FEAR in hit.rules:
        return [nerve.alone(fighter, checks.named((FEAR.name, -2)))]
    spare = 0
    for rule, applies in hooks.fewer_injury_dice.of(fighter.rules):
        if applies(fighter):
            fighter.say(
                f"{rule.name}: {'one die fewer' if dice > 1 else 'one more die, and the mildest counts'}"
            )
            dice, spare = max(1, dice - 1), spare + (dice == 1)
    if not fighter.wounds and (SEVER in hit.rules or (MELTA in hit.rules and hit.close)):
        fighter.say(f"{SEVER.name if SEVER in hit.rules else MELTA.name}: no Injury roll is needed")
        return [go_out(fighter, hit.by, dice)]
    title = f"Injury for {fighter.name}"
    if spare:
        return [_mildest(fighter, hit, title, 1 + spare)]
    request = Roll(title, hit.roller, (Throw("injury", _EVERY_DIE, dice, INJURY),), reference=_REFERENCE)
    return LastRoll(request, partial(_injured, fighter, hit))


@step
def _mildest(fighter: Fighter, hit: Hit, title: str, dice: int) -> Play:
    return _injured(fighter, hit, ((yield from keep_one(fighter, title, hit.roller, dice)),))


def _injured(fighter: Fighter, hit: Hit, results: tuple[Injury, ...]) -> Next:
    if damage.PULVERISE in hit.rules and Injury.FLESH_WOUND in results:
        return [_pulverise(fighter, hit, results)]
    return suffer(fighter, results, hit.by)


@step
def _pulverise(fighter: Fighter, hit: Hit, results: tuple[Injury, ...]) -> Play:
    if (yield from checks.beats_toughness(hit, "Pulverise", "pulverise")):
        at = results.index(Injury.FLESH_WOUND)
        results = (*results[:at], Injury.SERIOUS_INJURY, *results[at + 1 :])
    return suffer(fighter, results, hit.by)


def keep_one(
    fighter: Fighter, title: str, who: str, dice: int, reminders: tuple[str, ...] = ()
) -> Asking[Injury]:
    """Several Injury dice, of which the fighter's owner keeps one."""
    rolled = yield from roll(title, who, Throw("injury", AnyShown[Injury](), dice, INJURY), (), reminders)
    mildest_first = [Option(injury, face_text(injury)) for injury in Injury if injury in rolled]
    return (yield from choose("Keep one", fighter.player, mildest_first))


def suffer(fighter: Fighter, results: tuple[Injury, ...], by: Model | None) -> Next:
    serious, out = results.count(Injury.SERIOUS_INJURY), results.count(Injury.OUT_OF_ACTION)
    goes_down = bool(serious) and fighter.status != Status.SERIOUSLY_INJURED
    if flesh := results.count(Injury.FLESH_WOUND) + serious - goes_down:
        fighter.flesh_wounds += flesh
        if fighter.table.logged:
            left = max(0, fighter.toughness)
            fighter.say(f"{fighter.name}: Flesh Wounds {fighter.flesh_wounds}, Toughness {left}")
    if out or fighter.toughness <= 0:
        return [go_out(fighter, by, max(1, out))]
    return [go_down(fighter, by)] if goes_down else []


@step
def go_down(fighter: Fighter, by: Model | None) -> Next:
    if fighter.status == Status.SERIOUSLY_INJURED or not fighter.in_play:
        return []
    engagement.leave(fighter)
    fighter.status, fighter.actions_left = Status.SERIOUSLY_INJURED, 0
    fighter.say(f"{fighter.name} is {'Webbed' if fighter.webbed else 'Seriously Injured'}")
    casualties.fell(fighter, by)
    enemy = casualties.enemy_of(fighter, by)
    if not (enemy and fighter.table.attended):
        return []
    if fighter.battle.actor:
        fighter.downed_by = enemy.id
    return casualties.reward(enemy, 1, f"Seriously Injured {fighter.name}")


def remove(fighter: Fighter) -> Next:
    """Take it off the table. Its beasts go with it."""
    engagement.leave(fighter)
    fighter.status, fighter.blaze = Status.OUT_OF_ACTION, False
    fighter.lose_ready()
    fighter.get_off()
    beasts = [beast for beast in fighter.gang.models if beast.profile.owner == fighter.id]
    return [_slink_off(beast) for beast in beasts if isinstance(beast, Fighter)]


@step
def _slink_off(beast: Fighter) -> Next:
    if not beast.in_play:
        return []
    beast.fled, beast.fled_hurt = True, beast.status == Status.SERIOUSLY_INJURED and not beast.webbed
    beast.say(f"{beast.name} leaves with its owner")
    return remove(beast)


@step
def go_out(fighter: Fighter, by: Model | None, rolls: int) -> Next:
    """`rolls` is the number of Lasting Injury rolls."""
    if not fighter.in_play:
        return []
    agenda = [*remove(fighter)]
    fighter.say(f"{fighter.name} is Out of Action")
    if not fighter.table.attended:
        return agenda
    casualties.fell(fighter, by)
    agenda += [casualties.lasting_injury(fighter, by)] * rolls
    if enemy := casualties.enemy_of(fighter, by):
        xp = 2 + (fighter.profile.category in ("Leader", "Champion")) - (fighter.downed_by == enemy.id)
        agenda += casualties.reward(enemy, xp, f"Took {fighter.name} Out of Action", fighter.id)
    return agenda
