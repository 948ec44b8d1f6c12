"""Vehicle upgrades and wargear that add an action or strike on their own."""

from ashroad.engine.steps import Next, Play, step

from .. import asking, checks, fire, hits, hooks
from ..actions import Action, Cost
from ..attacks import areas, shooting
from ..facts import Attack, Given, Hit
from ..rules import ability, rules_of
from ..state import Fighter, Model, Status, Vehicle
from ..vehicles import damage, moves, wrecks
from . import accessories, armour, wound_traits

SMOKE_LAUNCHERS = ability("Smoke launchers", 'Launch Smoke: three Smoke markers within 2".')
FLARE_LAUNCHERS = ability("Flare launchers", 'Launch Flares: it and everyone within 12" are Revealed.')
HEADLIGHTS = ability("Headlights", 'They Reveal it, and models within 12" to its Front.')
CALTROP_LAUNCHER = ability(
    "Caltrop launcher", "Lay Caltrops: Wheeled vehicles that pass them test for control at −2."
)
MINELAYER = ability("Minelayer", "Lay Mine: once a battle, it drops a melta trap behind it.")
ADDITIONAL_MINE = ability("Additional mine", "One more use of its minelayer.")
GLYS_INJECTOR = ability("Glys injector", "Once a battle, +4 Movement for an activation.")
PLASMA_COIL = ability(
    "Plasma coil engine", "+2 Movement for an activation, after which a 1 costs a Hull Point."
)
SPEED_FINS = ability("Speed fins", "+1 Movement for an activation in which it never pivots.")
BOOBY_TRAP = ability(
    "Booby-trapped fuel tanks", 'Once Wrecked, it explodes on a 5+ when a fighter moves within 3".'
)
ability("Boarding ramp", '+1 to leap from it to a vehicle within 3".', leap_from=1)
_MOBILE, _RUNNING = [Status.MOBILE], [Status.MOBILE, Status.STALLED]
_BLAZING = rules_of(("Blaze",), ())


@Action[Vehicle](
    "Launch Smoke", Cost.BASIC, _RUNNING, 'Three Smoke markers within 2"', given_by=SMOKE_LAUNCHERS
)
def launch_smoke(vehicle: Vehicle, given: Given) -> Next:
    shooting.place_smoke(vehicle, 3, f'within 2" of {vehicle.name}')
    return []


@Action[Vehicle](
    "Launch Flares", Cost.BASIC, _RUNNING, 'Reveal everyone within 12"', given_by=FLARE_LAUNCHERS
)
def launch_flares(vehicle: Vehicle, given: Given) -> Play:
    return (yield from _light_up(vehicle, 'Models within 12"'))


@Action[Vehicle](
    "Headlights On",
    Cost.FREE,
    _RUNNING,
    HEADLIGHTS.text,
    needs=lambda vehicle: None if vehicle.battle.visibility else "Nothing is Hidden in this battle.",
    given_by=HEADLIGHTS,
)
def headlights_on(vehicle: Vehicle, given: Given) -> Play:
    return (yield from _light_up(vehicle, 'Models that it sees within 12" to its Front'))


def _light_up(vehicle: Vehicle, label: str) -> Play:
    near = yield from asking.tick(vehicle, "Who is Revealed?", label, lambda: vehicle.others)
    for model in (vehicle, *near):
        model.revealed = True
    return []


def _lay(vehicle: Vehicle, given: Given, what: str) -> Next:
    text = f'Up to {moves.reach(vehicle, vehicle.m)} ahead with no pivot, dropping {what} within 1" behind'
    return [moves.move(vehicle, moves.drive_of(vehicle), given, text, False)]


@Action[Vehicle](
    "Lay Caltrops", Cost.BASIC, _MOBILE, "Move straight, dropping up to 3 markers", given_by=CALTROP_LAUNCHER
)
def lay_caltrops(vehicle: Vehicle, given: Given) -> Next:
    vehicle.spent |= {"caltrops"}
    return _lay(vehicle, given, "up to 3 caltrop markers")


def _next_mine(vehicle: Vehicle) -> str | None:
    mines = (f"mine {number}" for number in range(1 + vehicle.rules.each.count(ADDITIONAL_MINE)))
    return next((mine for mine in mines if mine not in vehicle.spent), None)


@Action[Vehicle](
    "Lay Mine",
    Cost.BASIC,
    _MOBILE,
    "Move straight, dropping a melta trap",
    needs=lambda vehicle: None if _next_mine(vehicle) else "It has no mines left.",
    given_by=MINELAYER,
)
def lay_mine(vehicle: Vehicle, given: Given) -> Next:
    vehicle.spent |= {_next_mine(vehicle) or "mine 0"}
    return _lay(vehicle, given, "a melta trap")


def _boost(vehicle: Vehicle, more: int) -> Next:
    vehicle.boost += more
    vehicle.say(f'Movement {vehicle.m}" for this activation')
    return []


@Action[Vehicle](
    "Inject Glys",
    Cost.FREE,
    _MOBILE,
    GLYS_INJECTOR.text,
    needs=lambda vehicle: "Its Glys injector is spent." if GLYS_INJECTOR.name in vehicle.spent else None,
    given_by=GLYS_INJECTOR,
)
def inject_glys(vehicle: Vehicle, given: Given) -> Next:
    vehicle.spent |= {GLYS_INJECTOR.name}
    return _boost(vehicle, 4)


@Action[Vehicle]("Hold It Straight", Cost.FREE, _MOBILE, SPEED_FINS.text, given_by=SPEED_FINS)
def hold_it_straight(vehicle: Vehicle, given: Given) -> Next:
    return _boost(vehicle, 1)


@Action[Vehicle]("Overload Coil", Cost.FREE, _MOBILE, PLASMA_COIL.text, given_by=PLASMA_COIL)
def overload_coil(vehicle: Vehicle, given: Given) -> Next:
    return _boost(vehicle, 2)


@hooks.closing(PLASMA_COIL)
def _plasma_coil(model: Model) -> Next:
    return [_cool_the_coil(model)] if isinstance(model, Vehicle) and overload_coil.name in model.used else []


@step
def _cool_the_coil(vehicle: Vehicle) -> Play:
    if (yield from checks.d6(vehicle, "plasma_coil", PLASMA_COIL.name, 2, ("It burns", "It holds"))):
        return []
    vehicle.say(damage.lose_hp(vehicle, 1))
    return [wrecks.if_hull_is_gone(vehicle, None, False)]


@hooks.to_be_hit(ability("Smoke vents", "Shots at it are at −1, unless the shooter sees through smoke."))
def _smoke_vents(attack: Attack) -> int:
    sees = armour.PHOTO_GOGGLES in attack.by.rules or accessories.INFRA_SIGHT in attack.mode.rules
    return 0 if attack.melee or sees else -1


@step
def _burst(hit: Hit, label: str) -> Play:
    return (yield from areas.burst(hit.target, hit.source, label, hit))


@hooks.after_moving(
    SCYTHES := ability("Wheel scythes", 'Models that it moves within 1" of take a S3 hit, which pins.')
)
def _wheel_scythes(model: Model) -> Next:
    return [_burst(Hit(model, 3, 0, 1, SCYTHES.name, by=model, ranged=True), 'Passed within 1"')]


@hooks.after_moving(
    GAS_ENGINE := ability("Gas promethium engine", 'Models that it moves within 1" of take a S3 Blaze hit.')
)
def _gas_engine(model: Model) -> Next:
    return [_burst(Hit(model, 3, -1, 1, GAS_ENGINE.name, _BLAZING, model), 'Passed within 1"')]


@hooks.when_wrecked(
    REACTOR := ability("Archaeotech automantic reactor", 'When Wrecked, it hits everyone within 3" at S5.')
)
def _reactor(model: Model) -> Next:
    return [_burst(Hit(model, 5, -1, 1, REACTOR.name), 'Within 3". Then remove the wreck')]


@hooks.when_hit(
    TANK := ability("Promethium tank", 'When it is hit, a D6 and Strength of 9 vent a 5" blast of fuel.')
)
def _promethium_tank(hit: Hit) -> Next:
    return [_vent(hit.target, hit.strength, fire.BLAZE in hit.rules)] if hit.target.table.attended else []


@step
def _vent(vehicle: Model, strength: int, alight: bool) -> Play:
    if not (yield from asking.whether(vehicle, f"Was the {TANK.name} itself hit?")):
        return []
    power = checks.named(("Strength", strength))
    if not (yield from checks.d6(vehicle, "tank", TANK.name, 9, ("It holds", "It vents"), power)):
        return []
    splashed = yield from asking.tick(
        vehicle,
        TANK.name,
        'Fighters under a 5" blast at its point nearest the attacker',
        lambda: [model for model in vehicle.others if isinstance(model, Fighter)],
    )
    return [_splash(fighter) if alight else wound_traits.dazzle(fighter) for fighter in splashed]


@step
def _splash(fighter: Fighter) -> Play:
    if (yield from checks.passes(fighter, checks.initiative(fighter, "Dodge the fuel"))):
        return []
    return [hits.automatic(Hit(fighter, 4, -1, 1, "burning fuel", _BLAZING))]


def is_primed(model: Model) -> bool:
    return BOOBY_TRAP in model.rules and model.status == Status.WRECKED and BOOBY_TRAP.name not in model.spent


@step
def disturb(wreck: Vehicle) -> Play:
    if not (yield from checks.d6(wreck, "booby_trap", BOOBY_TRAP.name, 5, ("Nothing", "It explodes"))):
        return []
    wreck.spent |= {BOOBY_TRAP.name}
    blast = Hit(wreck, 6, -1, 1, BOOBY_TRAP.name, _BLAZING)
    return [_burst(blast, 'Within 5". Then remove the wreck'), wrecks.lasting_damage(wreck, None, False)]
