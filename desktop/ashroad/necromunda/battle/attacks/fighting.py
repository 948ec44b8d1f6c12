"""The actions of close combat: Charge, Fight and Retreat, and a rider's Ride By."""

from collections.abc import Sequence

from ashroad.engine.forms import Flag, Form, Option, Pick, Tick, ask, choose
from ashroad.engine.game import Diagram
from ashroad.engine.rolls import Modifier, Roll
from ashroad.engine.steps import Asking, Next, Play, step

from .. import asking, checks
from ..actions import Action, Cost
from ..facts import Attack, Band, Given
from ..fighters import core_actions, engagement, injuries
from ..rules import Hook, ability
from ..state import Fighter, Model, Status, Vehicle
from ..weapons import UNARMED
from . import arming, melee

FEARSOME = ability("Fearsome", "An enemy must pass a Willpower test to charge it, or its activation ends.")
GRISLY_TROPHIES = ability(
    "Grisly trophies", "An enemy must pass a Willpower test to attack it in close combat."
)
ESCAPE_ARTIST = ability("Escape Artist", "+2 on the test to Retreat, which a natural 1 fails.", retreat=2)
instead_of_fighting = Hook[[Fighter, Model], Option[Next] | None]()  # at the end of a Charge


def _named(given: Given) -> Model | None:
    return given.attacks[0].target if given.attacks else given.target


def _charge_bonus(fighter: Fighter) -> int:
    return fighter.m + sum(modifier.value for modifier in checks.modifiers(fighter, "charge"))


def _charge_reach(fighter: Fighter) -> str:
    return f'{_charge_bonus(fighter)}"' if fighter.gunked else f'{_charge_bonus(fighter)}+D3"'


@Action[Fighter](
    "Charge",
    Cost.DOUBLE,
    [Status.ACTIVE],
    lambda f: f"Up to {_charge_reach(f)} into an enemy, then a free Fight with one more die",
    "C",
    diagram=lambda f: Diagram(_charge_reach(f), "any"),
)
def charge(fighter: Fighter, given: Given) -> Play:
    target = _named(given)
    if fighter.table.attended and fighter.targets:
        target = yield from asking.pick(fighter, "Charge whom?", fighter.targets)
    if target and FEARSOME in target.rules and not (yield from _dares(fighter, FEARSOME.name)):
        return []
    if not fighter.table.attended:
        return [_arrive(fighter, (target,), given, (), Band.SHORT)] if target and target.exposed else []
    far = _charge_bonus(fighter)
    if not fighter.gunked:
        far += yield from checks.distance(fighter, f'Charge, inches on top of {far}"', halved=True)
    core_actions.moved(fighter, f'Up to {far}"')
    if target is None:
        return []
    ends = [
        Option[Band | None](Band.SHORT, "It gets there"),
        Option[Band | None](None, 'It falls short, and stops 1" away'),
    ]
    if any(arming.VERSATILE in mode.rules for mode in arming.weapons(fighter)):
        ends.append(Option(Band.LONG, "It stops within reach of a Versatile weapon"))
    end = Pick("end", "", ends)
    others = [model for model in fighter.targets if model is not target and engagement.can_be_engaged(model)]
    also = Tick("also", "Also in base contact", asking.options(others), minor=True)
    unseen = Flag("unseen", "It could not see its target (−1)", minor=True)
    text = f'{fighter.name} moves up to {far}" by the shortest way.'
    facts = yield from ask(Form(f"Does it reach {target.name}?", [end, also, unseen], text, fighter.player))
    if (band := facts[end]) is None:
        return []
    penalty = checks.named(("No line of sight", -facts[unseen]))
    return [_arrive(fighter, (target, *facts[also]), given, penalty, band)]


def _dares(fighter: Model, why: str) -> Asking[bool]:
    return (
        yield from checks.passes(fighter, checks.mental(fighter, "willpower", f"Willpower against {why}"))
    )


@step
def _arrive(
    fighter: Fighter, reached: tuple[Model, ...], given: Given, extra: tuple[Modifier, ...], band: Band
) -> Play:
    targets = [model for model in reached if isinstance(model, Vehicle) or engagement.can_be_engaged(model)]
    if not targets:
        victim = reached[0]
        assert isinstance(victim, Fighter)
        fighter.say(f"Coup de Grace on {victim.name}")
        return [injuries.go_out(victim, fighter, 1)]
    turned = _close_with(fighter, targets)
    attack = Attack(fighter, UNARMED, targets[0], band, melee=True, charging=True, modifiers=extra)
    ends = [Option[Next]([_attack(attack, tuple(targets), given, turned)], "Fight")]
    ends += filter(None, (offer(fighter, targets[0]) for _, offer in instead_of_fighting.of(fighter.rules)))
    return (yield from choose("The free action", fighter.player, ends))


def _close_with(fighter: Fighter, targets: Sequence[Model]) -> tuple[Model, ...]:
    """Engage them, and name those that this stands up."""
    turned = tuple(target for target in targets if target.status == Status.PINNED)
    for target in targets:
        if isinstance(target, Fighter):
            engagement.engage(fighter, target)
    return turned


@step
def _attack(attack: Attack, targets: tuple[Model, ...], given: Given, turned: tuple[Model, ...]) -> Play:
    if given.attacks:
        named = given.attacks[0]
        attack = attack._replace(target=named.target, facing=named.facing, band=named.band)
        blows = arming.blows(attack, [each.mode for each in given.attacks])
    else:
        blows = yield from arming.declare(attack, targets, 0, int(attack.passing))
    grisly = any(blow.target and GRISLY_TROPHIES in blow.target.rules for blow, _ in blows)
    if grisly and not (yield from _dares(attack.by, GRISLY_TROPHIES.name)):
        return []
    return [melee.strike(tuple(blows), turned)]


def _in_reach(fighter: Fighter) -> list[Model]:
    """Whom it could be fighting, as far as the app can know."""
    if fighter.engaged_with:
        return [*fighter.opponents]
    if fighter.status == Status.ENGAGED or any(arming.VERSATILE in m.rules for m in arming.weapons(fighter)):
        return [m for m in fighter.targets if isinstance(m, Vehicle) or engagement.can_be_engaged(m)]
    sides = [gang for gang in fighter.battle.gangs if (gang is fighter.gang) == fighter.possessed]
    vehicles = [model for gang in sides for model in gang.models if isinstance(model, Vehicle)]
    return [vehicle for vehicle in vehicles if vehicle.in_play]


@Action[Fighter](
    "Fight",
    Cost.BASIC,
    [Status.ACTIVE, Status.ENGAGED],
    lambda f: (
        "Attack, then take Reaction attacks"
        if f.status == Status.ENGAGED
        else 'Attack a vehicle within 1", or with a Versatile weapon'
    ),
    "F",
    needs=lambda f: (
        None
        if f.status == Status.ENGAGED or _in_reach(f)
        else "It is not Engaged, and no enemy vehicle is in play."
    ),
)
def fight(fighter: Fighter, given: Given) -> Play:
    named = _named(given)
    targets: list[Model] = [named] if named else [*fighter.opponents]
    if fighter.table.attended:
        targets = _in_reach(fighter)
        if targets and not fighter.engaged_with:
            targets = [(yield from asking.pick(fighter, "Fight whom?", targets))]
    targets = [model for model in targets if isinstance(model, Vehicle) or engagement.can_be_engaged(model)]
    if not targets:
        return []
    reaching = fighter.status == Status.ACTIVE and isinstance(targets[0], Fighter)
    attack = Attack(fighter, UNARMED, targets[0], Band.LONG if reaching else Band.SHORT, melee=True)
    return [_attack(attack, tuple(targets), given, _close_with(fighter, targets))]


def _retreat_roll(fighter: Fighter) -> Roll:
    return checks.initiative(fighter, "Retreat", (), "retreat", one_fails=ESCAPE_ARTIST in fighter.rules)


@Action[Fighter](
    "Retreat",
    Cost.BASIC,
    [Status.ENGAGED],
    'An Initiative test to move D6" away; enemies may strike',
    "R",
    test=_retreat_roll,
)
def retreat(fighter: Fighter, given: Given) -> Play:
    free = yield from checks.passes(fighter, _retreat_roll(fighter))
    return [*melee.parting_blows(fighter, fighter.opponents), *[_slip_away(fighter)] * free]


@step
def _slip_away(fighter: Fighter) -> Play:
    if fighter.status in (Status.ACTIVE, Status.ENGAGED):
        far = yield from checks.distance(fighter, "Retreat: inches")
        engagement.leave(fighter)
        fighter.status = Status.ACTIVE
        core_actions.moved(fighter, f'{fighter.name} moves up to {far}"')
    return []


@step
def ride_by(rider: Fighter) -> Play:
    targets = [model for model in rider.enemies if model.status != Status.SERIOUSLY_INJURED]
    if not targets:
        return []
    target = yield from asking.pick(rider, "Ride by whom?", targets)
    return [_attack(Attack(rider, UNARMED, target, melee=True, passing=True), (target,), Given(), ())]


@step
def drive_off(vehicle: Vehicle) -> Play:
    """Fighters who stood beside a vehicle may strike as it leaves."""
    left = yield from asking.tick(
        vehicle,
        f"{vehicle.name} drives off",
        'Enemy fighters who were within 1"',
        lambda: [m for m in vehicle.enemies if isinstance(m, Fighter) and m.status == Status.ACTIVE],
    )
    return melee.parting_blows(vehicle, left)
