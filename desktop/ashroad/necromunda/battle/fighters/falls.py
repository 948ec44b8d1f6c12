"""Falls, edges, leaps, bad ground, and being pushed about."""

from math import ceil

from ashroad.engine.forms import Flag, Form, Option, Tick, ask, choose
from ashroad.engine.steps import Next, Play, step

from .. import asking, checks, hits, hooks
from ..facts import Hit
from ..rules import ability, trait
from ..state import Fighter, Model, Status
from . import engagement, injuries

KNOCKBACK = trait(
    "Knockback", "A hit roll of the target's Strength pushes it 1\", for +1 Damage if it is blocked."
)
CATFALL = ability("Catfall", "Falls count half their height, and an Initiative test keeps it on its feet.")
MIGHTY_LEAP = ability("Mighty Leap", 'Gaps count as 2" narrower, so one of 2" or less needs no test.')
GRAV_CHUTE = ability("Grav-chute", "Falls and jumps do it no harm.")


@step
def fall(fighter: Fighter, inches: float, by: Model | None) -> Play:
    if not fighter.in_play:
        return []
    if GRAV_CHUTE in fighter.rules:
        fighter.say(f"{GRAV_CHUTE.name}: {fighter.name} floats down")
        return []
    if CATFALL in fighter.rules:
        inches = ceil(inches / 2)
        fighter.say(f'{CATFALL.name}: the fall counts as {inches}"')
    was_standing = not fighter.prone
    fighter.actions_left = 0
    injuries.pin(fighter)
    agenda = [hits.automatic(hits.impact(fighter, inches, "the fall", by))] if inches >= 3 else []
    if was_standing and CATFALL in fighter.rules:
        agenda.append(_land_like_a_cat(fighter))
    if not fighter.table.attended:
        return agenda
    below = [model for model in fighter.others if isinstance(model, Fighter)]
    under = Tick("under", "Lands on", asking.options(below), minor=True)
    edge = Flag("edge", 'Lands within ½" of another edge')
    facts = yield from ask(Form(f"Where does {fighter.name} land?", [edge, under], who=fighter.player))
    for other in facts[under]:
        injuries.pin(other)
        agenda += [hits.automatic(hits.impact(other, inches, fighter.name, by))] if inches >= 3 else []
    return [*agenda, teeter(fighter, False, by)] if facts[edge] else agenda


@step
def _land_like_a_cat(fighter: Fighter) -> Play:
    if fighter.status == Status.PINNED and (
        yield from checks.passes(fighter, checks.initiative(fighter, "Catfall"))
    ):
        fighter.status = Status.ACTIVE
    return []


@step
def teeter(fighter: Fighter, railing: bool, by: Model | None) -> Play:
    """The test for going Prone, or landing, beside an edge."""
    test = checks.initiative(fighter, "At the edge", checks.named(("Railing", railing)), one_fails=True)
    if not fighter.in_play or (yield from checks.passes(fighter, test)):
        return []
    return [fall_some_way(fighter, by)]


@step
def fall_some_way(fighter: Fighter, by: Model | None) -> Play:
    return [fall(fighter, (yield from asking.height(fighter, f"{fighter.name} falls")), by)]


@step
def after_forced_move(fighter: Fighter, text: str) -> Play:
    if not fighter.table.attended:
        return []
    ends: list[Option[Next]] = [
        Option([], "On safe ground"),
        Option([teeter(fighter, False, None)], 'Within ½" of an edge'),
        Option([fall_some_way(fighter, None)], "Past an edge"),
    ]
    return (
        yield from choose(f"Where does {fighter.name} end up?", fighter.player, ends, stops=True, text=text)
    )


@step
def leap(fighter: Fighter) -> Play:
    if MIGHTY_LEAP in fighter.rules and (yield from asking.whether(fighter, 'Is the gap 2" or less?')):
        fighter.say(f"{MIGHTY_LEAP.name}: no test is needed")
        return []
    ramp = checks.modifiers(vehicle, "leap_from") if (vehicle := fighter.vehicle) else ()
    if (yield from checks.passes(fighter, checks.initiative(fighter, "Leap", ramp))):
        return []
    fighter.get_off()
    return [fall_some_way(fighter, None)]


@step
def jump_down(fighter: Fighter) -> Play:
    inches = yield from asking.height(fighter, f"{fighter.name} jumps down", default=2)
    fighter.get_off()
    counted = ceil(inches / 2) if CATFALL in fighter.rules else inches
    test = checks.initiative(fighter, "Jump down", checks.named(("Height", -ceil(max(0, counted - 2) / 2))))
    if GRAV_CHUTE in fighter.rules or (yield from checks.passes(fighter, test)):
        return []
    return [fall(fighter, inches, None)]


@step
def dangerous_ground(fighter: Fighter) -> Play:
    if (yield from checks.passes(fighter, checks.initiative(fighter, "Dangerous terrain"))):
        return []
    return [injuries.go_out(fighter, None, 1)]


@step
def knock_back(landed: tuple[Hit, ...]) -> Play:
    """The push comes before the hits, because being blocked makes them worse."""
    first = landed[0]
    target = first.target
    if not (isinstance(target, Fighter) and target.in_play):
        return [hits.land(landed)]
    ends = ['Pushed 1"', "Blocked: +1 Damage", "Pushed over an edge"]
    ends += ["Pushed clear of the fight"] * first.melee
    end = yield from choose(
        f"Knockback on {target.name}",
        first.roller,
        [Option(i, text) for i, text in enumerate(ends)],
        stops=True,
    )
    if end == 1:
        blocked = [
            (KNOCKBACK, lambda hit: hit._replace(damage=hit.damage + bool(hit.knocks_back and hit.damage)))
        ]
        landed = tuple(hooks.changed(hit, blocked) for hit in landed)
    if end == 3:
        engagement.leave(target)
    return [hits.land(landed), *[teeter(target, False, first.by)] * (end == 2)]
