"""Core skills that add an action."""

from ashroad.engine.dice import Shown
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Modifier, Throw, roll
from ashroad.engine.steps import Next, Play, step

from .. import activation, asking, checks, hits, hooks
from ..actions import Action, Cost
from ..attacks import declaring, fighting, shooting
from ..dice import Location, Severity
from ..facts import Given, Hit
from ..fighters import core_actions, engagement, injuries
from ..rules import ability
from ..state import PRONE, Fighter, Model, Status, Vehicle
from ..vehicles import damage
from . import skills

HEADBUTT = ability("Headbutt", "A Free action while Engaged, which hurts one of the two.")
HURL = ability("Hurl", "An action that throws an enemy D3\", or takes the place of a Charge's Fight.")
OVERSEER = ability(
    "Overseer", 'Order: a passed Leadership test lets a fighter within 6" take two actions now.'
)
MEDICAE = ability("Medicae", 'Treat Wounds: a 3+ restores a Wound or removes a Flesh Wound within 1".')
HIP_SHOOTING = ability("Hip Shooting", "A fighter can Run and Gun; for a vehicle, Move & Shoot is Simple.")
HEAVY_FOOT = ability(
    "Heavy Foot", 'Once a round, D3" more Movement for a Move or Ram. A natural 1 stalls it.'
)
OVERWATCH = ability(
    "Overwatch", "Active and Ready, it may give up its Ready marker to shoot an enemy who declares an action."
)
_ENGAGED, _ACTIVE = [Status.ENGAGED], [Status.ACTIVE]


@Action[Fighter](
    "Headbutt",
    Cost.FREE,
    _ENGAGED,
    "Two dice against Toughness: it hits hard, or hurts itself",
    given_by=HEADBUTT,
)
def headbutt(fighter: Fighter, given: Given) -> Play:
    if not fighter.opponents:
        return []
    victim = yield from asking.pick(fighter, "Headbutt whom?", fighter.opponents)
    throw = checks.successes("headbutt", 2, victim.toughness, ("Miss", "Landed"))
    if (yield from roll(f"Headbutt {victim.name}", fighter.player, throw)):
        return [hits.automatic(Hit(victim, fighter.stats.s + 2, 0, 2, "a Headbutt", by=fighter, melee=True))]
    return [hits.automatic(Hit(fighter, fighter.stats.s, 0, 1, "its own Headbutt"))]


def _throwable(fighter: Fighter) -> list[Fighter]:
    return fighter.opponents + core_actions.fallen_enemies(fighter)


@Action[Fighter](
    "Hurl", Cost.BASIC, _ENGAGED, 'An enemy that fails an Initiative test is thrown D3"', given_by=HURL
)
def hurl(fighter: Fighter, given: Given) -> Play:
    if not _throwable(fighter):
        return []
    return [_throw(fighter, (yield from asking.pick(fighter, "Hurl whom?", _throwable(fighter))))]


@fighting.instead_of_fighting(HURL)
def _hurl_on_the_charge(fighter: Fighter, target: Model) -> Option[Next] | None:
    return Option([_throw(fighter, target)], HURL.name) if isinstance(target, Fighter) else None


@step
def _throw(fighter: Fighter, victim: Fighter) -> Play:
    if (yield from checks.passes(victim, checks.initiative(victim, "Resist the Hurl"))):
        return []
    text = (
        f'Move {victim.name} {(yield from checks.distance(fighter, "Hurl: inches", halved=True))}" any way.'
    )
    fighter.say(text)
    engagement.leave(victim)
    injuries.pin(victim)
    if not (
        yield from asking.whether(fighter, "Does it strike terrain, a vehicle or a Standing fighter?", text)
    ):
        return []
    struck = yield from asking.pick_or_none(
        fighter,
        "What does it strike?",
        lambda: [m for m in victim.others if m.status not in PRONE],
        nobody="Terrain",
    )
    if isinstance(struck, Fighter):
        injuries.pin(struck)
    return [
        hits.automatic(Hit(model, 3, 0, 1, "the Hurl", by=fighter)) for model in (victim, struck) if model
    ]


def _subordinates(model: Model) -> list[Model]:
    return [friend for friend in model.friends if isinstance(friend, Fighter)]


@Action[Model](
    "Order",
    Cost.DOUBLE,
    [Status.ACTIVE, Status.MOBILE],
    'A Leadership test lets a fighter within 6" take two actions now',
    needs=lambda model: None if _subordinates(model) else "It has no friendly fighter to order.",
    given_by=OVERSEER,
    test=lambda model: checks.mental(model, "leadership", "Order"),
)
def order(model: Model, given: Given) -> Play:
    if not (model.table.attended and _subordinates(model)):
        return []
    fighter = yield from asking.pick(model, "Order whom?", _subordinates(model))
    if (yield from checks.passes(model, checks.mental(model, "leadership", "Order"))):
        fighter.acting, fighter.ordered, fighter.actions_left = True, True, 2
        model.battle.actor = fighter.id
        model.say(f"{fighter.name} takes two actions now")
    return []


def _patients(fighter: Fighter) -> list[Fighter]:
    return [f for f in fighter.friends if isinstance(f, Fighter) and (f.flesh_wounds or f.wounds < f.stats.w)]


@Action[Fighter](
    "Treat Wounds",
    Cost.BASIC,
    _ACTIVE,
    'On a 3+, a friend within 1" regains a Wound or loses a Flesh Wound',
    needs=lambda fighter: None if _patients(fighter) else "No friendly fighter is hurt.",
    given_by=MEDICAE,
)
def treat_wounds(fighter: Fighter, given: Given) -> Play:
    if not _patients(fighter):
        return []
    patient = yield from asking.pick(fighter, "Treat whom?", _patients(fighter))
    if not (yield from checks.d6(fighter, "medicae", f"Treat {patient.name}", 3, ("Failed", "Passed"))):
        return []
    cures = [Option(True, "Remove a Flesh Wound")] * bool(patient.flesh_wounds)
    cures += [Option(False, "Restore a Wound")] * (patient.wounds < patient.stats.w)
    if (yield from choose("The treatment", fighter.player, cures)):
        patient.flesh_wounds -= 1
    else:
        patient.wounds += 1
    patient.say(f"{patient.name}: Wounds {patient.wounds}, Flesh Wounds {patient.flesh_wounds}")
    return []


@Action[Fighter](
    "Run and Gun",
    Cost.DOUBLE,
    _ACTIVE,
    lambda fighter: f'Up to {2 * fighter.m}", then one ranged attack at −1',
    needs=declaring.why_no_quick_shot,
    given_by=HIP_SHOOTING,
)
def run_and_gun(fighter: Fighter, given: Given) -> Play:
    core_actions.moved(fighter, f'Up to {2 * fighter.m}"')
    return (yield from core_actions.fire_with(fighter, given, Modifier("Run and Gun", -1), unwieldy=False))


@hooks.simple_actions(HIP_SHOOTING)
def _hip_shooting(model: Model) -> tuple[str, ...]:
    return ("move_and_shoot",) if skills.has_handy_gun(model) else ()


@Action[Vehicle](
    "Heavy Foot",
    Cost.FREE,
    [Status.MOBILE],
    'D3" more Movement for the next Move or Ram. A natural 1 is a Glancing Engine hit',
    needs=lambda vehicle: (
        "Heavy Foot is used once a round." if HEAVY_FOOT.name in vehicle.this_round else None
    ),
    given_by=HEAVY_FOOT,
)
def heavy_foot(vehicle: Vehicle, given: Given) -> Play:
    vehicle.this_round |= {HEAVY_FOOT.name}
    face = yield from roll("Heavy Foot: the D6 for a D3", vehicle.player, Throw("heavy_foot", Shown[int]()))
    vehicle.surge = (face + 1) // 2
    return [damage.suffer(vehicle, Location.ENGINE, Severity.GLANCING, None)] if face == 1 else []


def can_overwatch(model: Model) -> bool:
    if not (
        isinstance(model, Fighter)
        and OVERWATCH in model.rules
        and model.ready
        and model.status == Status.ACTIVE
    ):
        return False
    hampered = model.broken or model.blaze or model.caged or model.acting
    return model.battle.turn != model.side and not hampered and not declaring.why_no_quick_shot(model)


@step
def overwatch(fighter: Fighter) -> Play:
    fighter.ready = False
    attacks = yield from declaring.fighter_shot(fighter, heavy=False)
    target = attacks[0].target
    return [
        shooting.fire(attacks),
        *([_stopped_short(target)] if target and target.status not in PRONE else []),
    ]


@step
def _stopped_short(model: Model) -> Next:
    if model.status in PRONE and (model.acting or model.ready):
        activation.take_up(model)
        model.actions_left = 0
        model.say(f"The activation of {model.name} ends")
    return []
