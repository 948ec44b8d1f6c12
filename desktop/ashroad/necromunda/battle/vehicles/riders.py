"""Fighters on and in vehicles."""

from ashroad.engine.forms import Form, Option, Pick, ask
from ashroad.engine.steps import Next, Play, step

from .. import asking, checks, hits
from ..actions import Action, Cost
from ..facts import Given, Hit
from ..fighters import falls, injuries, mounts
from ..rules import ability
from ..state import Fighter, Model, Perch, Status, Vehicle

TRANSPORT_BED = ability("Transport bed", "Fighters in the bed need not test to hang on.")
BODY_SPIKES = ability(
    "Body spikes", "A fighter moving on the hull passes an Initiative test or takes a S3 hit."
)
FIRE_POINT = ability(
    "Fire point", "One caged fighter a round may Shoot from it, without Aim or Unwieldy weapons."
)
CAGES = {
    ability("Transport cage (small)", "Holds 3 fighters, who cannot be attacked."): 3,
    ability("Transport cage (large)", "Holds 6 fighters, who cannot be attacked."): 6,
}


def hang_on(vehicle: Vehicle) -> Next:
    return [_hang_on(rider, vehicle) for rider in vehicle.riders(Perch.HULL)]


@step
def _hang_on(rider: Fighter, vehicle: Vehicle) -> Play:
    if rider.vehicle is not vehicle or (yield from checks.passes(rider, checks.initiative(rider, "Hang on"))):
        return []
    rider.get_off()
    text = f'Place {rider.name} 1" from {vehicle.name}, along a Scatter die.'
    return [
        falls.fall(rider, (yield from asking.height(rider, f"{rider.name} falls off", text, default=2)), None)
    ]


def throw_clear(vehicle: Vehicle, moving: bool, by: Model | None) -> Next:
    aboard = vehicle.riders(*Perch)
    return [_thrown_clear(vehicle, tuple(aboard), moving, by)] if aboard else []


@step
def _thrown_clear(vehicle: Vehicle, aboard: tuple[Fighter, ...], moving: bool, by: Model | None) -> Play:
    outside = [rider for rider in aboard if not rider.caged]
    inside = [rider for rider in aboard if rider.caged]
    tall = 0.0
    if outside:
        text = f'Place {", ".join(rider.name for rider in outside)} within 2" of {vehicle.name}.'
        tall = yield from asking.height(vehicle, "Thrown clear", text, default=2)
    trapped = yield from asking.tick(
        vehicle,
        "Out of the cage",
        "No room to be placed",
        lambda: inside,
        'Place each of them Prone within 1".',
    )
    for rider in aboard:
        rider.get_off()
    agenda = [
        _land(rider, hits.impact(rider, tall, "being thrown clear", by).boosted(moving)) for rider in outside
    ]
    for rider in inside:
        injuries.pin(rider)
        crash = hits.automatic(Hit(rider, 4, 0, 1, "the crash", by=by))
        agenda.append(injuries.go_out(rider, by, 1) if rider in trapped else crash)
    return agenda


@step
def _land(rider: Fighter, hit: Hit) -> Play:
    if (yield from checks.passes(rider, checks.initiative(rider, "Thrown clear"))):
        return []
    injuries.pin(rider)
    return [hits.automatic(hit)]


def can_climb(fighter: Fighter) -> bool:
    return not mounts.mounted(fighter) and not fighter.caged


@step
def place(fighter: Fighter) -> Play:
    """Say where a fighter stands. Climbing aboard is part of a move, and no action of its own."""
    vehicles = [model for model in fighter.others if isinstance(model, Vehicle)]
    where = Pick("vehicle", "Standing on", asking.optional(vehicles, "The ground"), int(bool(vehicles)))

    def has_bed(vehicle: Vehicle | None) -> bool:
        return vehicle is not None and TRANSPORT_BED in vehicle.rules

    perches = [Option(Perch.SECURE, "In the transport bed"), Option(Perch.HULL, "On the hull")]
    perch = Pick("perch", "Where", perches, when=lambda facts: has_bed(facts[where]))
    facts = yield from ask(Form(f"Where is {fighter.name}?", [where, perch], who=fighter.player))
    vehicle = facts[where]
    if vehicle is None:
        fighter.get_off()
        fighter.say(f"{fighter.name} is on the ground")
        return []
    fighter.aboard, fighter.perch = vehicle.id, facts[perch] if has_bed(vehicle) else Perch.HULL
    fighter.say(f"{fighter.name} is aboard {vehicle.name}")
    spiked = fighter.perch == Perch.HULL and BODY_SPIKES in vehicle.rules
    if spiked and not (yield from checks.passes(fighter, checks.initiative(fighter, BODY_SPIKES.name))):
        return [hits.automatic(Hit(fighter, 3, 0, 1, BODY_SPIKES.name, by=vehicle))]
    return []


def cages_for(fighter: Fighter) -> list[Vehicle]:
    if not can_climb(fighter) or fighter.profile.category == "Brute":
        return []
    return [
        vehicle
        for vehicle in fighter.gang.models
        if isinstance(vehicle, Vehicle)
        and (room := sum(CAGES.get(rule, 0) for rule in vehicle.rules.each))
        and vehicle.in_play
        and room > len(vehicle.riders(Perch.CAGE))
    ]


@Action[Fighter](
    "Embark",
    Cost.BASIC,
    [Status.ACTIVE],
    'Enter a friendly transport cage from within 1" of an access point.',
    needs=lambda fighter: None if cages_for(fighter) else f"No transport cage can take {fighter.name}.",
)
def embark(fighter: Fighter, given: Given) -> Play:
    # Players who overrule the refusal may put it in any vehicle.
    vehicles = cages_for(fighter) or [model for model in fighter.others if isinstance(model, Vehicle)]
    if not vehicles:
        return []
    vehicle = yield from asking.pick(fighter, "Into which vehicle?", vehicles)
    fighter.aboard, fighter.perch = vehicle.id, Perch.CAGE
    fighter.say(f"{fighter.name} is inside {vehicle.name}")
    return []


@Action[Fighter](
    "Disembark",
    Cost.BASIC,
    [Status.ACTIVE],
    'Step out within 1" of an access point, and over 1" from enemies.',
    needs=lambda fighter: None if fighter.caged else f"{fighter.name} is not in a transport cage.",
    caged=True,
)
def disembark(fighter: Fighter, given: Given) -> Next:
    fighter.get_off()
    return []
