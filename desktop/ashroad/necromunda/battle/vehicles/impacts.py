"""Collisions. The whole move happens first; then comes the damage, in order of contact."""

from math import ceil

from ashroad.engine.dice import Passes
from ashroad.engine.rolls import Roll, Throw
from ashroad.engine.steps import Asking, Next, Play, Step, step

from .. import asking, checks, hits
from ..dice import Location, Severity
from ..facts import Contact, Hit, Terrain
from ..fighters import falls, injuries
from ..rules import ability
from ..state import STANDING, Drive, Facing, Fighter, Model, Status, Vehicle
from . import contacts, control, damage, riders

STALLED_M = 3
RAMS = {
    ability(
        name, f"A hit that its Front deals in an impact is {boost} worse in Strength, AP and Damage."
    ): boost
    for name, boost in (("Ram", 1), ("Rockgrinder ram", 2), ("Power Ram", 2))
}
EXPLOSIVE_RAM = ability("Explosive ram", "Its first head-on collision also deals a hit at S5, AP −2, D2.")
IRONHEAD_CLAW = ability("Ironhead Claw", "It takes no hit from light terrain.")
MEAT_GRINDER = ability(
    "Meat grinder", "Fighters that it runs over dodge at −2, and the hit's AP is 1 better."
)
T_BONE = ability("T-Bone", "Its Front is D3 tougher in a head-on collision that it makes.")


@step
def travel(
    vehicle: Vehicle, drive: Drive, given: tuple[Contact, ...] | None, text: str, by: Model | None
) -> Play:
    """Without `given`, the table is asked. `by` is whoever sent it out of control."""
    if not vehicle.in_play:
        return []
    journey = _Journey(vehicle, drive, by or vehicle)
    yield from journey.move(vehicle, given, text)
    return journey.damage


class _Journey:
    """One move, with every vehicle that it shoves along."""

    def __init__(self, first: Vehicle, drive: Drive, cause: Model) -> None:
        self.first, self.drive, self.cause = first, drive, cause
        self.damage: list[Step] = []
        self.run_over: set[Model] = set()

    def move(self, mover: Vehicle, given: tuple[Contact, ...] | None, text: str) -> Asking[bool]:
        """False if it was halted, which halts the whole chain."""
        ahead, more = list(given or ()), given is None
        while ahead or more:
            if not ahead:
                ahead, more = yield from contacts.ask_contacts(mover, text)
                text = f"{mover.name} carries on."
            elif not (yield from self._touch(mover, ahead.pop(0), asked=given is None)):
                return False
        return True

    def _m(self, mover: Vehicle) -> int:
        return STALLED_M if mover is not self.first and mover.status == Status.STALLED else self.drive.m

    def _touch(self, mover: Vehicle, contact: Contact, asked: bool) -> Asking[bool]:
        other = contact.other
        if isinstance(other, Fighter):
            if other not in self.run_over:
                self.run_over.add(other)
                hit = self._hit(other, self._m(mover), mover, contact.arc)
                self.damage.append(_run_over(other, mover, hit))
            return True
        if isinstance(other, Vehicle) and other.in_play:
            return (yield from self._collide(mover, other, contact, asked))
        if other == Terrain.DANGEROUS:
            self.damage.append(_dangerous_ground(mover))
        elif other == Terrain.CALTROPS:
            self.damage.append(control.control_test(mover, checks.named(("Caltrops", -2)), None))
        elif other == Terrain.DROP:
            self.damage.append(fall(mover, contact.inches))
        else:
            return (yield from self._strike_terrain(mover, contact.arc, heavy=other == Terrain.HEAVY))
        return True

    def _collide(self, mover: Vehicle, other: Vehicle, contact: Contact, asked: bool) -> Asking[bool]:
        head_on = contact.arc != Facing.SIDE or self.drive.rolling
        bonus = yield from self._t_bone(mover, contact.arc)
        mine, theirs = mover.toughness(contact.arc) + bonus, other.toughness(contact.their_arc)
        arcs = f"{contact.arc.title()} {mine} against {contact.their_arc.title()} {theirs}"
        if head_on:
            pushes = goes_on = mine >= theirs
            outcome = f"{other.name} is pushed for the rest of the move" if pushes else f"{mover.name} stops"
        else:
            test = checks.handling(mover, "Side-on collision", checks.named(("Tougher", mine > theirs)))
            pushes, goes_on = (yield from checks.passes(mover, test)), True
            outcome = (
                f"{other.name} is nudged aside" if pushes else f"{mover.name} is turned just enough to pass"
            )
        if self._coasts(mover):
            pushes, goes_on, outcome = False, False, f"{mover.name} stops"
        outcome = f"{'Head-on' if head_on else 'Side-on'}, {arcs}: {outcome}"
        mover.say(outcome)

        struck = self._hit(other, self._m(mover), mover, contact.arc).boosted(theirs < mine)
        self.damage.append(hits.automatic(struck._replace(facing=contact.their_arc)))
        own = self._hit(mover, self._own_m(mover, head_on), other, contact.their_arc).boosted(mine < theirs)
        self._suffer(mover, own._replace(facing=contact.arc), bonus)
        for ram, arc, victim, facing in (
            (mover, contact.arc, other, contact.their_arc),
            (other, contact.their_arc, mover, contact.arc),
        ):
            if (
                head_on
                and arc == Facing.FRONT
                and EXPLOSIVE_RAM in ram.rules
                and EXPLOSIVE_RAM.name not in ram.spent
            ):
                ram.spent |= {EXPLOSIVE_RAM.name}
                self._suffer(victim, Hit(victim, 5, -2, 2, EXPLOSIVE_RAM.name, by=ram, facing=facing), 0)
        if not pushes:
            return goes_on
        self.damage += riders.hang_on(other)
        return (yield from self.move(other, None if asked else contact.pushed_into, f"{outcome}."))

    def _strike_terrain(self, mover: Vehicle, arc: Facing, heavy: bool) -> Asking[bool]:
        head_on = arc != Facing.SIDE or self.drive.rolling
        halts = (heavy and head_on) or self._coasts(mover)
        outcome = (
            f"{mover.name} {'stops' if halts else 'is turned just enough to pass' if heavy else 'carries on'}"
        )
        mover.say(outcome if heavy else f"Remove the terrain. {outcome}")
        if heavy or IRONHEAD_CLAW not in mover.rules:
            bonus = yield from self._t_bone(mover, arc)
            hit = hits.impact(mover, self._own_m(mover, head_on), "the collision", self.cause).boosted(heavy)
            self._suffer(mover, hit._replace(facing=arc), bonus)
        else:
            mover.say(f"{IRONHEAD_CLAW.name}: it takes no hit")
        if not heavy:
            self.damage.append(_collapse(mover, self.cause))
        return not halts

    def _coasts(self, mover: Vehicle) -> bool:
        return self.drive.coasting and mover is self.first

    def _own_m(self, mover: Vehicle, head_on: bool) -> int:
        return (
            ceil(self.drive.m / 2) if self.drive.ram and head_on and mover is self.first else self._m(mover)
        )

    def _t_bone(self, mover: Vehicle, arc: Facing) -> Asking[int]:
        if T_BONE not in mover.rules or arc != Facing.FRONT or mover is not self.first or self.drive.rolling:
            return 0
        return (yield from checks.d3(mover, "T-Bone: extra Front Toughness", "t_bone"))

    def _hit(self, victim: Model, m: int, striker: Vehicle, arc: Facing) -> Hit:
        hit = hits.impact(victim, m, striker.name, self.cause)
        for rule in striker.rules.each if arc == Facing.FRONT else ():
            if rule in RAMS:
                hit = hit.boosted(RAMS[rule])._replace(notes=(*hit.notes, rule.name))
        return hit

    def _suffer(self, vehicle: Vehicle, hit: Hit, tougher: int) -> None:
        if not (self.drive.rolling and vehicle is self.first):
            hit = hits.fixed(hit)
            self.damage.append(hits.land((hit._replace(toughness=hit.toughness + tougher),)))


@step
def _run_over(fighter: Fighter, vehicle: Vehicle, hit: Hit) -> Play:
    if not fighter.in_play:
        return []
    fighter.say(f'Shift {fighter.name} just clear of {vehicle.name}, and over 1" from it')
    grinder = MEAT_GRINDER in vehicle.rules
    if fighter.status == Status.SERIOUSLY_INJURED:
        test = Roll(f"Dodge for {fighter.name}", fighter.player, (Throw("initiative", Passes(6)),))
    else:
        bonus = checks.named(("Standing", fighter.status in STANDING), (MEAT_GRINDER.name, -2 * grinder))
        test = checks.initiative(fighter, "Dodge", bonus)
    if (yield from checks.passes(fighter, test)):
        return []
    if fighter.status == Status.ACTIVE:
        injuries.pin(fighter)
    return [hits.automatic(hit._replace(ap=hit.ap - grinder))]


@step
def _collapse(vehicle: Vehicle, by: Model) -> Play:
    """Fighters on light terrain fall when it is destroyed."""
    fallen = yield from asking.tick(
        vehicle,
        "The terrain collapses",
        "Fighters who stood on it",
        lambda: [model for model in vehicle.others if isinstance(model, Fighter) and not model.aboard],
    )
    far = (yield from asking.height(vehicle, "How far do they fall?", default=2)) if fallen else 0
    return [falls.fall(fighter, far, by) for fighter in fallen]


@step
def _dangerous_ground(vehicle: Vehicle) -> Play:
    if not vehicle.in_play or (
        yield from checks.passes(vehicle, checks.handling(vehicle, "Dangerous terrain"))
    ):
        return []
    return [damage.suffer(vehicle, Location.DRIVE, Severity.CATASTROPHIC, None)]


@step
def fall(vehicle: Vehicle, inches: float) -> Next:
    agenda = [control.control_test(vehicle, checks.named(("Fall", -(ceil(inches) // 3))), None)]
    if inches >= 3:
        hit = hits.impact(vehicle, inches, "the fall")
        agenda.append(hits.automatic(hit._replace(facing=Facing.REAR, location=Location.DRIVE)))
    return agenda
