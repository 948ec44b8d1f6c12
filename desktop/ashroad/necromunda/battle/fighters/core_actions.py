"""A fighter's moving and shooting actions. Charging and fighting are in `attacks`."""

from ashroad.engine.game import Diagram
from ashroad.engine.rolls import Modifier, Roll
from ashroad.engine.steps import Next, Play, step

from .. import asking, checks
from ..actions import Action, Cost
from ..attacks import ammo, declaring, melee, shooting
from ..facts import Given
from ..rules import ability
from ..state import PRONE, STANDING, Drive, Fighter, Status
from . import engagement, injuries, mounts

SPRINT = ability("Sprint", "Its second Move in an activation goes twice as far.")
ACTIVE, PINNED = [Status.ACTIVE], [Status.PINNED]


def moved(fighter: Fighter, text: str) -> None:
    """A plain move asks nothing, and leaps and falls stay on offer afterwards."""
    fighter.say(text)
    if fighter.table.attended:
        fighter.battle.last_move = Drive(fighter.id, fighter.m)


def _stride(fighter: Fighter, moves_made: int) -> str:
    if SPRINT in fighter.rules and moves_made == 1:
        return f'Up to {2 * fighter.m}" ({SPRINT.name})'
    return f'Up to {fighter.m}"'


def _half(fighter: Fighter) -> str:
    return checks.inches(fighter.m / 2)


@Action[Fighter](
    "Move",
    Cost.SIMPLE,
    ACTIVE,
    lambda f: f'{_stride(f, f.used.count("move"))}, staying over 1" from enemy fighters',
    "M",
    diagram=lambda f: Diagram(_stride(f, f.used.count("move")).split()[2], "any"),
)
def move(fighter: Fighter, given: Given) -> Next:
    moved(fighter, _stride(fighter, fighter.used.count("move") - 1))
    return []


@Action[Fighter](
    "Shoot",
    Cost.BASIC,
    ACTIVE,
    lambda f: "One ranged attack, or two Sidearms together" + (f", at +{f.aim} for Aim" if f.aim else ""),
    "S",
    needs=declaring.why_no_shot,
    dearer=declaring.only_unwieldy,
    caged=True,
)
def shoot(fighter: Fighter, given: Given) -> Play:
    attacks = given.attacks
    if fighter.table.attended:
        # The action is already paid for, so an Unwieldy weapon needs only the other one.
        both = fighter.actions_left > 0 or declaring.only_unwieldy(fighter)
        attacks = yield from declaring.fighter_shot(fighter, heavy=both)
    if any(declaring.unwieldy(fighter, attack.mode) for attack in attacks):
        fighter.actions_left = 0
    return [shooting.fire(tuple(attack._replace(aimed=True) for attack in attacks))] if attacks else []


Action[Fighter]("Aim", Cost.BASIC, ACTIVE, "+1 to hit on a Shoot later in this activation", "I")(shooting.aim)
Action[Fighter](
    "Reload",
    Cost.SIMPLE,
    ACTIVE + PINNED,
    ammo.RELOAD_HINT,
    "L",
    needs=ammo.why_no_reload,
    test=ammo.first_reload_roll,
    again=ammo.rolls_again,
    caged=True,
)(ammo.reload)
Action[Fighter](
    "Reload Vehicle Weapon",
    Cost.SIMPLE,
    ACTIVE,
    'An Ammo test for an empty Passenger Operated weapon within 1"',
    needs=lambda f: None if ammo.empty_passenger_guns(f) else "No Passenger Operated weapon is Out of Ammo.",
)(ammo.reload_vehicle_weapon)


@Action[Fighter](
    "Take Cover",
    Cost.BASIC,
    ACTIVE,
    lambda f: f"Up to {_half(f)}, then Pinned",
    "T",
    diagram=lambda f: Diagram(_half(f), "any"),
)
def take_cover(fighter: Fighter, given: Given) -> Next:
    moved(fighter, f"Up to {_half(fighter)}")
    injuries.pin(fighter)
    return []


def fallen_enemies(fighter: Fighter) -> list[Fighter]:
    return [f for f in fighter.enemies if isinstance(f, Fighter) and f.status == Status.SERIOUSLY_INJURED]


@Action[Fighter](
    "Coup de Grace",
    Cost.SIMPLE,
    ACTIVE,
    'A Seriously Injured enemy within 1" and in its arc goes Out of Action',
    "K",
    needs=lambda f: None if fallen_enemies(f) else "No enemy is Seriously Injured.",
)
def coup_de_grace(fighter: Fighter, given: Given) -> Play:
    victim = given.target
    if fighter.table.attended and fallen_enemies(fighter):
        victim = yield from asking.pick(fighter, "On whom?", fallen_enemies(fighter))
    fallen = isinstance(victim, Fighter) and victim.status == Status.SERIOUSLY_INJURED
    return [injuries.go_out(victim, fighter, 1)] if fallen and isinstance(victim, Fighter) else []


def _remount_roll(fighter: Fighter) -> Roll | None:
    return checks.initiative(fighter, "Right the mount", (), "saddle") if mounts.mounted(fighter) else None


@Action[Fighter](
    "Stand Up", Cost.BASIC, PINNED, "Become Active, facing any way", "U", test=_remount_roll, caged=True
)
def stand_up(fighter: Fighter, given: Given) -> Play:
    if not (test := _remount_roll(fighter)) or (yield from checks.passes(fighter, test)):
        fighter.status = Status.ACTIVE
        fighter.say(f"{fighter.name} is Active")
    return []


@Action[Fighter](
    "Crawl",
    Cost.DOUBLE,
    PRONE,
    lambda f: f"Up to {_half(f)}, staying Prone",
    "W",
    diagram=lambda f: Diagram(_half(f), "any"),
)
def crawl(fighter: Fighter, given: Given) -> Next:
    moved(fighter, f"Up to {_half(fighter)}")
    return []


@Action[Fighter](
    "Blind Fire",
    Cost.DOUBLE,
    PINNED,
    "One ranged attack in any direction, at −2 to hit",
    "S",
    declaring.why_no_shot,
)
def blind_fire(fighter: Fighter, given: Given) -> Play:
    return (yield from fire_with(fighter, given, Modifier("Blind Fire", -2), unwieldy=True))


def fire_with(fighter: Fighter, given: Given, *extra: Modifier, unwieldy: bool) -> Play:
    attacks = given.attacks
    if fighter.table.attended:
        attacks = yield from declaring.fighter_shot(fighter, heavy=unwieldy)
    return [shooting.fire(tuple(attack._replace(modifiers=extra) for attack in attacks))] if attacks else []


@Action[Fighter](
    "Running for Cover",
    Cost.DOUBLE,
    STANDING + PRONE,
    "Get away from the enemy, and out of sight",
    "B",
    forced=True,
)
def running_for_cover(fighter: Fighter, given: Given) -> Play:
    if fighter.status != Status.ENGAGED:
        return [_run(fighter)]
    if not (yield from checks.passes(fighter, checks.initiative(fighter, "Break away"))):
        return []
    return [*melee.parting_blows(fighter, fighter.opponents), _run(fighter)]


@step
def _run(fighter: Fighter) -> Play:
    if not fighter.exposed:
        return []
    far = _half(fighter)
    if not fighter.prone:
        far = checks.inches((yield from checks.distance(fighter, f"{fighter.name} runs for cover", 2)))
        engagement.leave(fighter)
    if fighter.status == Status.ENGAGED:
        fighter.status = Status.ACTIVE
    moved(fighter, f"{fighter.name} moves {far}. {checks.WHERE_TO_RUN}")
    return []
