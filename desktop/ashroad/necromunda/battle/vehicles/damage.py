"""The Location and Damage dice, and their twelve results."""

from functools import partial
from typing import NamedTuple

from ashroad.engine.dice import AnyShown, FirstShown, Shown
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Roll, Throw, at_random, roll
from ashroad.engine.steps import Asking, LastRoll, Next, Play, Step, step

from .. import checks
from ..dice import DAMAGE, LOCATION, Location, Severity
from ..facts import Hit
from ..rules import ability, trait
from ..state import Model, Perch, Status, Vehicle
from . import control, wrecks

PULVERISE = trait(
    "Pulverise",
    "A roll of Toughness or a 6 turns one Flesh Wound into a Serious Injury, or adds a Damage die.",
)


class Result(NamedTuple):
    name: str
    effect: str
    hp: int = 0
    stall_test: bool = False
    control_test: int | None = None  # its modifier


Faces = frozenset[str]
_GLANCING, _PENETRATING, _CATASTROPHIC = Severity
CREW_SHAKEN = Result("Crew Shaken", "Concussion, stall test", stall_test=True)
WEAPON_DESTROYED = Result("Weapon Destroyed", "−1 HP and a weapon, or −2 HP; control test", 1, False, 0)
DRIVER_WOUNDED = Result("Driver Wounded", "−1 to hit and on Handling tests")
BLACK_OUT = Result("Driver Black Out", "Loses control, stalls, cannot act")
STUTTER = Result("Stutter", "Stalls")
RESULTS = {
    (Location.BODY, _GLANCING): CREW_SHAKEN,
    (Location.BODY, _PENETRATING): Result("Structural Damage", "−1 HP, stall test", 1, stall_test=True),
    (Location.BODY, _CATASTROPHIC): WEAPON_DESTROYED,
    (Location.CREW, _GLANCING): CREW_SHAKEN,
    (Location.CREW, _PENETRATING): DRIVER_WOUNDED,
    (Location.CREW, _CATASTROPHIC): BLACK_OUT,
    (Location.DRIVE, _GLANCING): Result("Tank Slapper", "Control test", 0, False, 0),
    (Location.DRIVE, _PENETRATING): Result("Blow Out", "−1 HP, Handling −1, control test", 1, False, 0),
    (Location.DRIVE, _CATASTROPHIC): Result(
        "Major Malfunction", "−2 HP, Handling −2, control test", 2, False, 0
    ),
    (Location.ENGINE, _GLANCING): STUTTER,
    (Location.ENGINE, _PENETRATING): Result("Loss of Power", "−1 HP, engine cap, control test", 1, False, 0),
    (Location.ENGINE, _CATASTROPHIC): Result(
        "Belching Smoke & Flame", "−2 HP, engine cap, control test at −1", 2, False, -1
    ),
}
_REFERENCE = tuple((f"{where.title()}, {how.title()}", row.effect) for (where, how), row in RESULTS.items())
_WORST_FIRST = (_CATASTROPHIC, _PENETRATING, _GLANCING)
_TENDEREST_FIRST = (Location.ENGINE, Location.DRIVE, Location.BODY, Location.CREW)
_ROLLER_KEEPS = AnyShown[str](), AnyShown[str]()
_WORST_KEPT = FirstShown[str](_TENDEREST_FIRST), FirstShown[str](_WORST_FIRST)
_PROTECTION = {
    where: ability(name, f"The first Penetrating or Catastrophic {where.title()} hit is Glancing instead.")
    for where, name in zip(
        Location, ("Ablative armour", "Crash cage", "Redundant drive system", "Engine shell"), strict=True
    )
}


@step
def roll_damage(vehicle: Vehicle, hit: Hit) -> Next | LastRoll:
    dice = hit.damage + hit.extra_dice
    if dice < 1 or not vehicle.in_play:
        return []

    def then(places: Faces, rolled: Faces) -> Next:
        return [(_pulverise if PULVERISE in hit.rules else _keep)(vehicle, hit, places, rolled)]

    where_kept, how_kept = _ROLLER_KEEPS if vehicle.table.attended else _WORST_KEPT
    throws: tuple[Throw[Faces], ...] = (Throw("damage", how_kept, dice, DAMAGE),)
    if not hit.location:
        throws = (Throw("location", where_kept, 1 + hit.melee, LOCATION), *throws)
    title = f"{'Damage' if hit.location else 'Location and Damage'} on {vehicle.name}"
    request = Roll(title, hit.roller, throws, reference=_REFERENCE)
    return LastRoll(request, partial(then, frozenset([hit.location])) if hit.location else then)


@step
def _pulverise(vehicle: Vehicle, hit: Hit, places: Faces, rolled: Faces) -> Play:
    if (yield from checks.beats_toughness(hit, "Pulverise", "pulverise")):
        rolled |= {(yield from roll("Another Damage die", hit.roller, Throw("damage", Shown(), 1, DAMAGE)))}
    return [_keep(vehicle, hit, places, rolled)]


def _keep(vehicle: Vehicle, hit: Hit, places: Faces, rolled: Faces) -> Step:
    cells = [
        (where, how) for how in _WORST_FIRST if how in rolled for where in _TENDEREST_FIRST if where in places
    ]
    if len(cells) > 1 and vehicle.table.attended:
        return _choose(vehicle, hit, tuple(cells))
    return suffer(vehicle, *cells[0], hit.by)


@step
def _choose(vehicle: Vehicle, hit: Hit, cells: tuple[tuple[Location, Severity], ...]) -> Play:
    results = [Option(key, f"{key[0].title()}, {key[1].title()}", RESULTS[key].effect) for key in cells]
    return [suffer(vehicle, *(yield from choose("Keep one result", hit.roller, results)), hit.by)]


@step
def suffer(vehicle: Vehicle, where: Location, how: Severity, by: Model | None) -> Play:
    """One cell of the damage tables, after any armour upgrade."""
    if not vehicle.in_play:
        return []
    armour = _PROTECTION[where]
    if how != _GLANCING and armour in vehicle.rules and armour.name not in vehicle.spent:
        vehicle.spent |= {armour.name}
        vehicle.say(f"{armour.name} makes it a Glancing hit")
        how = _GLANCING
    result = RESULTS[where, how]
    if result is BLACK_OUT:
        return [control.lose_control(vehicle, by), mark(vehicle, where, how)]
    yield from _mark(vehicle, where, result)
    holed = bool(result.hp) and not vehicle.hp
    agenda = [_stall_test(vehicle)] if result.stall_test and vehicle.hp else []
    # With no table, only its riders can feel how a vehicle that is about to be Wrecked was driven.
    doomed = holed and vehicle.table.brief and not vehicle.riders(Perch.HULL)
    if result.control_test is not None and not doomed:
        agenda.append(control.control_test(vehicle, checks.named((result.name, result.control_test)), by))
    if holed:
        # Only Lasting Damage cares where the hit was, and agendas that end alike are cheaper for odds.
        agenda.append(wrecks.wreck(vehicle, by, 1, vehicle.table.attended and where == Location.ENGINE))
    return agenda


@step
def mark(vehicle: Vehicle, where: Location, how: Severity) -> Play:
    """The Hull Points and effect of a result, without the test that follows them."""
    if vehicle.in_play:
        yield from _mark(vehicle, where, RESULTS[where, how])
    return []


def _mark(vehicle: Vehicle, where: Location, result: Result) -> Asking[None]:
    lost, effect = result.hp, ""
    if result is CREW_SHAKEN:
        for shaken in (vehicle, *vehicle.riders(Perch.HULL, Perch.SECURE)):
            shaken.concussed = True
        effect = "Concussion"
    elif result is WEAPON_DESTROYED:
        useless = vehicle.destroyed | vehicle.jammed
        working = list(dict.fromkeys(m.weapon for m in vehicle.modes if m.fitted and m.weapon not in useless))
        if working:
            weapon = working[(yield from at_random("Which weapon is destroyed", vehicle.opponent, working))]
            vehicle.destroyed |= {weapon}
            effect = f"{weapon} is lost"
        else:
            lost = 2
    elif result is DRIVER_WOUNDED and vehicle.table.brief and not vehicle.acting:
        # It will not shoot, so only the Handling is felt, and odds need not count the two apart.
        vehicle.drive_damage += 1
    elif result is DRIVER_WOUNDED:
        vehicle.driver_wounds += 1
        effect = result.effect
    elif result is BLACK_OUT:
        vehicle.status, vehicle.blacked_out, effect = Status.STALLED, True, "Stalled until the driver wakes"
        vehicle.lose_ready()
    elif result is STUTTER:
        vehicle.status, effect = Status.STALLED, "Stalled"
    elif where == Location.DRIVE and lost:
        vehicle.drive_damage += lost
        effect = f"Handling tests −{lost}"
    elif where == Location.ENGINE and vehicle.table.attended:
        # The cap is on inches, which only the table cares about.
        vehicle.engine_capped, effect = True, f'at most {vehicle.stats.m}" an activation'
    told = ", ".join(filter(None, (lose_hp(vehicle, lost) if lost else "", effect)))
    vehicle.say(f"{vehicle.name}, {result.name}{told and ': '}{told}")


def lose_hp(vehicle: Vehicle, lost: int) -> str:
    before = vehicle.hp
    vehicle.hp = after = max(0, before - lost)
    return f"HP {before} → {after}"


@step
def _stall_test(vehicle: Vehicle) -> Next | LastRoll:
    # It cannot matter to a Stalled vehicle, but a situation file still gives it its two dice.
    if (vehicle.table.attended or vehicle.table.brief) and vehicle.status == Status.STALLED:
        return []

    def then(passed: bool) -> Next:
        if not passed:
            vehicle.status = Status.STALLED
            vehicle.say(f"{vehicle.name} is Stalled")
        return []

    return checks.last_test(vehicle, checks.handling(vehicle, "Stall test"), then)
