"""Questions for the exact odds: who attacks whom, and how Ashroad answers from nothing but the profiles."""

from dataclasses import replace
from typing import NamedTuple

from ashroad.engine import dice
from ashroad.engine.game import Member
from ashroad.engine.odds import Odds
from ashroad.engine.steps import in_order
from ashroad.engine.table import Table
from ashroad.necromunda.battle import deployment, rules, weapons
from ashroad.necromunda.battle.attacks import shooting
from ashroad.necromunda.battle.facts import Attack, Contact
from ashroad.necromunda.battle.state import Battle, Drive, Facing, Vehicle
from ashroad.necromunda.battle.vehicles import impacts
from ashroad.necromunda.profile import Kind, Profile, Stats, Weapon, WeaponProfile


def gun(name, acc, strength, ap, damage, ammo, *traits):
    return Weapon(name, (WeaponProfile("", 12, 24, acc, 0, strength, ap, damage, ammo, traits),))


def fighter(*guns, t=3, w=1, sv=0):
    stats = Stats(m=5, ws=4, bs=4, s=3, t=t, w=w, i=4, a=1, sv=sv, ld=7, cl=7, wil=7, int=7)
    return Profile("Fighter", Kind.FIGHTER, stats, weapons=guns)


def vehicle(*guns, m=7, front=5, side=4, hp=3, hnd=7, sv=5):
    stats = Stats(m=m, bs=4, front=front, side=side, rear=side, hp=hp, hnd=hnd, sv=sv, cl=7)
    fitted = [replace(g.profiles[0], traits=(*g.profiles[0].traits, "Crew Operated")) for g in guns]
    mounted = tuple(Weapon(g.name, (line,)) for g, line in zip(guns, fitted, strict=True))
    return Profile("Vehicle", Kind.VEHICLE, stats, weapons=mounted)


LASGUN = gun("Lasgun", 1, 3, 0, 1, 2, "Plentiful")
AUTOGUN = gun("Autogun", 1, 3, 0, 1, 4, "Rapid Fire (1)")
BOLTGUN = gun("Boltgun", 1, 4, -1, 2, 6, "Rapid Fire (1)")
MINING_LASER = gun("Mining laser", 0, 9, -3, 3, 3, "Unwieldy")
CANNON = gun("Cannon", 0, 7, -2, 3, 4, "Rapid Fire (2)", "Unwieldy")
HEAVY_BOLTER = gun("Heavy bolter", 1, 5, -2, 2, 6, "Rapid Fire (2)", "Unwieldy")
HEAVY_STUBBER = gun("Heavy stubber", 0, 4, -1, 1, 4, "Rapid Fire (2)", "Unwieldy")
AUTOCANNON = gun("Autocannon", 0, 7, -2, 2, 4, "Rapid Fire (1)", "Unwieldy")
TRUCK = vehicle(HEAVY_STUBBER)


class Question(NamedTuple):
    """Every weapon fires once, at Short range and in the open. With `rams` it drives into the target."""

    attacker: Profile
    target: Profile
    facing: str = "front"
    rams: bool = False


TUNED = {
    "lasgun at a fighter": Question(fighter(LASGUN), fighter(sv=6)),
    "boltgun at a fighter": Question(fighter(BOLTGUN), fighter(t=4, w=2, sv=5)),
    "mining laser at a vehicle": Question(fighter(MINING_LASER), TRUCK),
    "rapid fire 2, damage 3 at a vehicle": Question(fighter(CANNON), TRUCK),
    "ram": Question(vehicle(HEAVY_STUBBER, m=8), TRUCK, "side", rams=True),
    "fire all at 8 hp": Question(vehicle(HEAVY_BOLTER, HEAVY_STUBBER), vehicle(HEAVY_STUBBER, hp=8, sv=4)),
}
UNTUNED = {
    "heavy stubber at a fighter": Question(fighter(HEAVY_STUBBER), fighter(sv=5)),
    "autocannon at a champion": Question(fighter(AUTOCANNON), fighter(t=4, w=3, sv=4)),
    "boltgun at a buggy": Question(fighter(BOLTGUN), vehicle(AUTOGUN, front=4, hp=2, hnd=6)),
    "heavy bolter at a rig": Question(fighter(HEAVY_BOLTER), vehicle(AUTOGUN, side=6, hp=5, sv=4), "side"),
    "ram at low speed": Question(vehicle(AUTOGUN, m=6, hp=2), vehicle(hp=5, hnd=8), "rear", rams=True),
    "fire all, three weapons at 7 hp": Question(
        vehicle(AUTOCANNON, BOLTGUN, MINING_LASER), vehicle(AUTOGUN, LASGUN, hp=7, hnd=8, sv=4)
    ),
}
QUESTIONS = TUNED | UNTUNED
UNTIMED = {
    "autogun at a fighter": Question(fighter(AUTOGUN), fighter()),
    "heavy bolter at a brute": Question(fighter(HEAVY_BOLTER), fighter(t=5, w=4, sv=4)),
    "lasgun at a quad": Question(fighter(LASGUN), vehicle(front=3, side=3, hp=1, hnd=5)),
    "autocannon at an unarmed hauler": Question(fighter(AUTOCANNON), vehicle(front=7, hp=6, hnd=8, sv=3)),
    "ram into a heavier vehicle": Question(
        vehicle(m=10), vehicle(AUTOGUN, BOLTGUN, front=7, hp=4), rams=True
    ),
    "fire all, three weapons at 12 hp": Question(
        vehicle(AUTOCANNON, HEAVY_BOLTER, CANNON), vehicle(AUTOGUN, BOLTGUN, hp=12, hnd=6, sv=3), "side"
    ),
}


def set_up(question):
    """The table, the step, and a function that reads how it ended for the target, and for a rammer."""
    battle = Battle.on(Table(logged=False))
    battle.gang_ids = ("a", "b")
    deployment.join(battle, "a", Member("attacker", question.attacker))
    deployment.join(battle, "b", Member("target", question.target))
    by, target, facing = battle.model("attacker"), battle.model("target"), Facing(question.facing)
    by.acting = True
    if question.rams:
        step = impacts.travel(
            by, Drive(by.id, by.m, ram=True), (Contact(target, Facing.FRONT, facing),), "", None
        )
        return battle.table, step, lambda: (ending(target), ending(by))
    shots = [shooting.fire((Attack(by, mode, target, facing=facing),)) for mode in by.modes]
    return battle.table, in_order(*shots), lambda: ending(target)


def ending(model):
    if isinstance(model, Vehicle):
        return model.status, model.hp
    return model.status, model.wounds, model.flesh_wounds


def answer(question):
    table, step, read = set_up(question)
    table.brief = True
    odds = Odds(table)
    odds.play(step)
    return odds.chances(read)


def clear_caches():
    for cached in (dice.weights, dice._throws, dice._sums, rules.rules_of, weapons.modes_of):
        cached.cache_clear()
