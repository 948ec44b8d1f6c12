"""Blaze: catching fire, burning, and putting it out."""

from ashroad.engine.steps import Next, Play, step

from . import actions, asking, checks, hits, hooks
from .facts import Given, Hit
from .fighters import falls, injuries
from .rules import trait
from .state import Facing, Fighter, Model, Status, Vehicle
from .vehicles import control

BLAZE = trait("Blaze", "Whoever it hits catches fire on a 4+, wounded or not.")


@hooks.after_attack(BLAZE)
def _blaze(hit: Hit) -> Next:
    return [_catch(hit.target)]


@step
def _catch(model: Model) -> Play:
    if not model.in_play or model.blaze:
        return []
    gunk = checks.named(("Gunked", 2 * (isinstance(model, Fighter) and model.gunked)))
    words = ("No fire", "Catches fire")
    if (yield from checks.d6(model, "blaze", f"Blaze on {model.name}", 4, words, gunk, model.opponent)):
        model.blaze = model.revealed = True
        if isinstance(model, Fighter):
            model.gunked = False
    return []


@step
def burn(model: Model) -> Next:
    flames = hits.automatic(Hit(model, 3, -1, 1, "the flames", facing=Facing.REAR))
    if isinstance(model, Fighter):
        return [flames, _stagger(model), _beat_out(model)]
    return [flames, _keep_driving(model)]


@step
def _keep_driving(vehicle: Model) -> Play:
    if not vehicle.actions_left or (yield from checks.keeps_cool(vehicle, "Cool test in the flames")):
        return []
    vehicle.actions_left = 0
    if isinstance(vehicle, Vehicle) and vehicle.status == Status.MOBILE:
        return [control.lose_control(vehicle, None)]
    return [actions.forced(vehicle).play(vehicle, Given())]


@step
def die_down(vehicle: Model) -> Play:
    if (yield from checks.d6(vehicle, "blaze", f"The fire on {vehicle.name}", 4, ("Burns on", "Goes out"))):
        vehicle.blaze = False
    return []


@step
def _stagger(fighter: Fighter) -> Play:
    fighter.actions_left = 0
    if fighter.status not in (Status.ACTIVE, Status.PINNED):
        return []
    fighter.status = Status.ACTIVE
    far = yield from checks.distance(fighter, f"{fighter.name} runs, burning", 2)
    text = f'Move {far}" along a Scatter die, stopping at impassable terrain or 1" short of an enemy.'
    fighter.say(text)
    return [falls.after_forced_move(fighter, text), _drop_and_roll(fighter)]


@step
def _drop_and_roll(fighter: Fighter) -> Play:
    question = f"Does {fighter.name} drop Prone?"
    standing = fighter.status == Status.ACTIVE
    if standing and (
        yield from asking.whether(fighter, question, "+2 to put the fire out.", usually=True, stops=False)
    ):
        injuries.pin(fighter)
    return []


@step
def _beat_out(fighter: Fighter) -> Play:
    if not fighter.in_play:
        return []
    helpers = yield from asking.tick(
        fighter,
        "Put the fire out",
        'Active friends within 1"',
        lambda: [friend for friend in fighter.friends if friend.status == Status.ACTIVE],
    )
    bonus = checks.named(("Friends", len(helpers)), ("Prone", 2 * fighter.prone))
    if (
        yield from checks.d6(
            fighter, "blaze", f"The fire on {fighter.name}", 6, ("Burns on", "Goes out"), bonus
        )
    ):
        fighter.blaze = False
    return []
