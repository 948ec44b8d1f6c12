"""A shooting attack: it is declared, its target may Overcharge, and then come Target Lock and the result.

An `Attack` holds the answers that its forms start from, so with no player to ask it plays as written.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ashroad.engine.dice import numbered
from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick, Text, Tick, ask
from ashroad.engine.rolls import Modifier, Throw, roll
from ashroad.engine.steps import Next, Play, step

from . import orders
from .locks import MOST_DICE, MOST_MODIFIER, Locks
from .orders import Order
from .profile import HIGHEST, Weapon
from .settings import Reads
from .state import Battle, Status, Unit

# What only the table can see: the question, and why the attack fails without it.
CONDITIONS = {
    "in_range": ("Target in range", "A weapon needs its target in range."),
    "legal_target": ("Legal target", "The attack needs a legal target."),
    "line_of_sight": ("Line of Sight", "The attack needs Line of Sight."),
    "field_of_fire": ("Field of Fire and facing", "Only Overkill ignores Field of Fire and facing."),
}


@dataclass(frozen=True, slots=True)
class Shot:
    weapon: Weapon
    modifier: int = 0


@dataclass(frozen=True, slots=True)
class Result:
    """What the players say that the attack did. With no `shield`, the Shield stays."""

    shield: int | None = None
    damage: str = ""
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Attack:
    """The attacker or the target is None when the app does not track it. Unless `rolled`, no die is asked."""

    battle: Battle
    order: Order
    attacker: Unit | None
    target: Unit | None = None
    shots: tuple[Shot, ...] = ()
    cover: bool = False
    overcharge: bool = False
    result: Result = Result()
    rolled: bool = True


def why_not(order: Order, weapons: int, lacking: Sequence[str]) -> str:
    """Why an attack cannot be made with this many weapons, when these `CONDITIONS` are not met."""
    if not weapons:
        return "The attack needs a weapon."
    if weapons > 1 and order != Order.OVERKILL:
        return "Only Overkill fires several weapons."
    return next((CONDITIONS[key][1] for key in _conditions(order) if key in lacking), "")


def _conditions(order: Order) -> list[str]:
    return [key for key in CONDITIONS if key != "field_of_fire" or order != Order.OVERKILL]


@step
def declare(attacker: Unit, order: Order, target: Unit | None, rolled: bool) -> Play:
    """With no `target`, the players pick one."""
    overkill = order == Order.OVERKILL
    targets: list[Option[Unit | None]] = [
        Option(unit, unit.name, f"{unit.profile.kind}, Shield {unit.shield}")
        for unit in ([target] if target else attacker.enemies)
    ]
    at = Pick[Unit | None]("target", "Target", targets or [Option(None, "An enemy")])
    arms = [Option(weapon, weapon.name) for weapon in attacker.weapons]
    several, one = Tick("weapons", "Weapons", arms, tuple(range(len(arms)))), Pick("weapon", "Weapon", arms)
    conditions = [Flag(key, CONDITIONS[key][0], True) for key in _conditions(order)]
    cover = Flag("cover", "Target in Cover")

    def fired(facts: Facts) -> tuple[Weapon, ...]:
        return facts[several] if overkill else (facts[one],)

    def check(facts: Facts) -> str:
        return why_not(order, len(fired(facts)), [flag.key for flag in conditions if not facts[flag]])

    reminder = "Facing and Field of Fire do not matter. Untick any weapon that is out of range."
    form = Form(
        f"{order.value} at {targets[0].label}" if len(targets) == 1 else order.value,
        [at, several if overkill else one, *conditions, cover],
        attacker.name,
        attacker.player,
        reminders=(reminder,) * overkill,
        check=check,
    )
    facts = yield from ask(form)
    shots = tuple(map(Shot, fired(facts)))
    return [shoot(Attack(attacker.battle, order, attacker, facts[at], shots, facts[cover], rolled=rolled))]


@step
def shot_at(target: Unit, rolled: bool) -> Next:
    """An attack by something that the app does not track."""
    target.table.announce(f"{target.name} · Shot at")
    return [shoot(Attack(target.battle, Order.SHOOT, None, target, (Shot(Weapon("Attack")),), rolled=rolled))]


@step
def shoot(attack: Attack) -> Play:
    attacker, target, table = attack.attacker, attack.target, attack.battle.table
    if attacker:
        names = ", ".join(shot.weapon.name for shot in attack.shots)
        at = f" at {target.name}" if target else ""
        table.say(f"{attacker.name} fires {names}{at}{', in Cover' * attack.cover}")
    if not target or orders.why_no_response(target, Order.OVERCHARGE):
        return [_resolve(replace(attack, overcharge=False))]
    profile = target.profile
    hint = f"Shield {profile.shield} for this attack, and Target Lock rolls below {profile.resolve} fail"
    options = [
        Option(False, "No response", f"Shield stays {target.shield}"),
        Option(True, "Overcharge", hint),
    ]
    answer = Pick("overcharge", "", options, int(attack.overcharge))
    form = Form(f"Does {target.name} Overcharge?", [answer], "Before Target Lock.", target.player)
    if not (yield from ask(form))[answer]:
        return [_resolve(replace(attack, overcharge=False))]
    before, target.shield = target.shield, profile.shield
    table.say(f"{target.name} Overcharges: {hint}")
    target.restrict(orders.terms(Order.OVERCHARGE, attack.battle.settings).applies)
    return [_resolve(replace(attack, overcharge=True)), _overcharge_ends(target, before)]


@step
def _overcharge_ends(vehicle: Unit, shield: int) -> Next:
    if vehicle.shield != shield:
        vehicle.table.say(f"The Shield of {vehicle.name} returns to {shield}")
    vehicle.shield = shield
    return []


@step
def _resolve(attack: Attack) -> Next:
    if target := attack.target:
        target.locks, target.attack_shield = 0, target.shield
    return [*[_target_locks(attack)] * attack.rolled, _result(attack), _restrict(attack)]


@step
def _target_locks(attack: Attack) -> Play:
    die, rows = attack.battle.settings.die, []
    for n, shot in enumerate(attack.shots):
        weapon = shot.weapon
        name = weapon.name
        rows.append(
            (
                Number(f"dice{n}", f"{name} dice", weapon.dice or 1, 1, MOST_DICE),
                Number(f"need{n}", f"{name} needs", weapon.need or die // 2 + 1, 1, HIGHEST),
                Number(
                    f"modifier{n}",
                    f"{name} modifier",
                    shot.modifier,
                    -MOST_MODIFIER,
                    MOST_MODIFIER,
                    minor=True,
                ),
            )
        )
    form = Form(
        "Target Lock",
        [number for row in rows for number in row],
        f"How many D{die}, and what must each reach? Ashroad does not know, and remembers what you give.",
        attack.attacker.player if attack.attacker else "",
        stops=not all(shot.weapon.dice for shot in attack.shots),
        reminders=_reminders(attack),
    )
    facts = yield from ask(form)
    shots = [
        Shot(Weapon(shot.weapon.name, facts[dice], facts[need]), facts[modifier])
        for shot, (dice, need, modifier) in zip(attack.shots, rows, strict=True)
    ]
    return [_target_lock(attack, shot) for shot in shots]


def _reminders(attack: Attack) -> tuple[str, ...]:
    lines = ["The target is in Cover. Put on any modifier that your rules give for it."] * attack.cover
    if attack.overcharge and attack.target:
        profile, reads = attack.target.profile, attack.battle.settings.resolve_reads
        lines.append(
            f"Overcharge: a roll below Resolve {profile.resolve}, {reads} modifiers, fails. "
            f"Shield is {profile.shield} for this attack."
        )
    return tuple(lines)


@step
def _target_lock(attack: Attack, shot: Shot) -> Play:
    attacker, target, settings, weapon = attack.attacker, attack.target, attack.battle.settings, shot.weapon
    resolve = target.profile.resolve if target and attack.overcharge else None
    reading = Locks(weapon.need, resolve, settings.resolve_reads == Reads.AFTER)
    locks = yield from roll(
        f"Target Lock with {weapon.name}" if attacker else "Target Lock",
        attacker.player if attacker else "",
        Throw("lock", reading, weapon.dice, numbered(settings.die)),
        (Modifier("Modifier", shot.modifier),) * bool(shot.modifier),
        _reminders(attack),
    )
    if attacker:
        attacker.remember(weapon)
    if target:
        target.locks += locks
    return []


@step
def _result(attack: Attack) -> Play:
    if not (target := attack.target):
        return []
    if attack.rolled and not target.locks:
        target.table.say(f"No Target Lock on {target.name}")
        return []
    usual = attack.result
    now = target.shield if usual.shield is None else usual.shield
    shield = Number("shield", "Shield now", now, 0, HIGHEST)
    damage, removed = Text("damage", "Damage", usual.damage), Flag("removed", "Removed", usual.removed)
    locked = f"{target.locks} locked, against Shield" if attack.rolled else "Its Shield is"
    returns = "Overcharge: the earlier Shield returns after this attack, whatever the attack does to it."
    form = Form(
        f"Cover and damage for {target.name}",
        [*[shield] * (not attack.overcharge), damage, removed],
        f"{locked} {target.shield}{', in Cover' * attack.cover}. Enter what it comes to at the table.",
        target.player,
        reminders=(returns,) * attack.overcharge,
    )
    facts = yield from ask(form)
    if not attack.overcharge and facts[shield] != target.shield:
        target.table.say(f"The Shield of {target.name} goes from {target.shield} to {facts[shield]}")
        target.shield = facts[shield]
    if facts[damage]:
        target.damage += (facts[damage],)
        target.table.say(f"Damage to {target.name}: {facts[damage]}")
    if facts[removed]:
        target.status = Status.REMOVED
        target.table.say(f"{target.name} is removed")
    return []


@step
def _restrict(attack: Attack) -> Next:
    if attack.attacker:
        attack.attacker.restrict(orders.terms(attack.order, attack.battle.settings).applies)
    return []
