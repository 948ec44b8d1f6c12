"""What lasts: the Lasting Injury and Lasting Damage tables, and the rolls on them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ashroad.engine.dice import D3, D66, Row
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Modifier, Throw, roll
from ashroad.engine.steps import Asking


@dataclass(frozen=True, slots=True)
class Lasting:
    """A row of a table. In `changes`, +1 is one better, whichever way the stat is written."""

    name: str
    effect: str = ""
    state: str = ""  # convalescence, recovery, captured, critical or dead
    changes: tuple[tuple[str, int], ...] = ()
    skill: str = ""

    def __str__(self) -> str:
        return self.name


class Suffered(NamedTuple):
    result: Lasting
    xp: int = 0  # what Lesson Learned gave


def _worse(name: str, effect: str, state: str, *stats: str) -> Lasting:
    return Lasting(name, effect, state, tuple((stat, -1) for stat in stats))


LESSON_LEARNED = Lasting("Lesson Learned", "Convalescence, and D3 XP", "convalescence")
IMPRESSIVE_SCARS = Lasting("Impressive Scars", "Cool 1 better", changes=(("cl", 1),))
HORRID_SCARS = Lasting("Horrid Scars", "Gains Fearsome", skill="Fearsome")
BITTER_ENMITY = Lasting("Bitter Enmity", "Has Berserker against the gang that did it")
OUT_COLD = Lasting("Out Cold", "No lasting effect")
CONVALESCENCE = Lasting("Convalescence", "No post-battle action this time", "convalescence")
OLD_BATTLE_WOUND = Lasting("Old Battle Wound", "After each battle, Convalescence on a D6 roll of 1")
PARTIALLY_DEAFENED = Lasting("Partially Deafened", "Each one after the first makes Leadership 1 worse")
HUMILIATED = _worse("Humiliated", "Convalescence; Leadership and Cool 1 worse", "convalescence", "ld", "cl")
EYE_INJURY = _worse("Eye Injury", "Recovery; Ballistic Skill 1 worse", "recovery", "bs")
HEAD_INJURY = _worse("Head Injury", "Recovery; Intelligence and Willpower 1 worse", "recovery", "int", "wil")
MULTIPLE_INJURIES = Lasting("Multiple Injuries", "D3 more rolls")
CAPTURED = Lasting("Captured", "May be taken captive", "captured")
CRITICAL_INJURY = Lasting("Critical Injury", "Dies unless taken to the Doc", "critical")
MEMORABLE_DEATH = Lasting("Memorable Death", "Dead", "dead")

FIGHTER_INJURIES = D66(
    (
        (11, LESSON_LEARNED),
        (12, IMPRESSIVE_SCARS),
        (13, HORRID_SCARS),
        (14, BITTER_ENMITY),
        (26, OUT_COLD),
        (36, CONVALESCENCE),
        (41, OLD_BATTLE_WOUND),
        (42, PARTIALLY_DEAFENED),
        (43, HUMILIATED),
        (44, EYE_INJURY),
        (45, _worse("Hand Injury", "Recovery; Weapon Skill 1 worse", "recovery", "ws")),
        (46, _worse("Hobbled", "Recovery; Movement −1", "recovery", "m")),
        (51, _worse("Spinal Injury", "Recovery; Strength −1", "recovery", "s")),
        (52, _worse("Enfeebled", "Recovery; Toughness −1", "recovery", "t")),
        (53, HEAD_INJURY),
        (54, MULTIPLE_INJURIES),
        (56, CAPTURED),
        (65, CRITICAL_INJURY),
        (66, MEMORABLE_DEATH),
    )
)
CREW_INJURIES = D66(
    (
        (11, LESSON_LEARNED),
        (26, OUT_COLD),
        (46, CONVALESCENCE),
        (52, HUMILIATED),
        (54, HEAD_INJURY),
        (56, EYE_INJURY),
        (65, CRITICAL_INJURY),
        (66, MEMORABLE_DEATH),
    )
)

PERSISTENT_RATTLE = Lasting("Persistent Rattle", "+1 on later Lasting Damage rolls")
HANDLING_GLITCH = Lasting("Handling Glitch", "−1 on Handling tests")
UNRELIABLE = Lasting("Unreliable", "Misses a battle on a D6 roll of 1")
WRITE_OFF = Lasting("Write-off", "Cannot fight until it is repaired")
LASTING_DAMAGE = Row(
    (
        (1, PERSISTENT_RATTLE),
        (2, HANDLING_GLITCH),
        (3, UNRELIABLE),
        (4, _worse("Loss of Power", "Movement −1", "", "m")),
        (5, _worse("Damaged Bodywork", "Front, Side and Rear −1", "", "front", "side", "rear")),
        (6, _worse("Damaged Frame", "Hull Points −1", "", "hp")),
        (7, WRITE_OFF),
    )
)

INJURIES = {row.name: row for _, row in FIGHTER_INJURIES.rows}  # the crews' rows are among them
DAMAGE = {row.name: row for _, row in LASTING_DAMAGE.rows}
GRAVEST = (CAPTURED, CRITICAL_INJURY, MEMORABLE_DEATH)
_ONCE_ONLY = {IMPRESSIVE_SCARS: "", HORRID_SCARS: "Fearsome", BITTER_ENMITY: "Berserker"}


def reference(table: Row[Lasting]) -> tuple[tuple[str, str], ...]:
    lines, lowest = [], 11 if isinstance(table, D66) else 1
    for highest, row in table.rows:
        lines.append((f"{lowest if lowest == highest else f'{lowest}–{highest}'} {row.name}", row.effect))
        lowest = highest + (5 if highest > 10 and highest % 10 == 6 else 1)
    return tuple(lines)


def counted_as(result: Lasting, has: Collection[str]) -> Lasting:
    """A once-only result is Out Cold for a model that has that injury, or the skill that it gives."""
    return OUT_COLD if result in _ONCE_ONLY and (result.name in has or _ONCE_ONLY[result] in has) else result


def roll_injury(
    name: str,
    who: str,
    *,
    crew: bool,
    has: Collection[str] = (),
    barred: Collection[Lasting] = (),
    may_reroll: bool = False,
) -> Asking[list[Suffered]]:
    """One Lasting Injury roll, and those that it leads to.

    `has` names the model's injuries and skills. A result in `barred` is rolled again.
    """
    table = CREW_INJURIES if crew else FIGHTER_INJURIES
    throw = Throw("lasting_injury", table, 2)
    result = None
    while result is None or result in barred:
        again = (f"{result} does not count here, so roll again.",) if result else ()
        result = yield from roll(f"Lasting Injury for {name}", who, throw, (), again, reference(table))
        if may_reroll and result not in barred:
            may_reroll = False
            options: list[Option[Lasting | None]] = [
                Option(result, f"Keep {result}"),
                Option(None, "Roll again"),
            ]
            grave = result.state in ("recovery", "critical", "dead")
            result = yield from choose("Escape hatches", name, options[::-1] if grave else options)
    result = counted_as(result, has)
    if result is LESSON_LEARNED:
        return [Suffered(result, (yield from roll(f"XP for {name}", name, Throw("xp", D3()))))]
    if result is not MULTIPLE_INJURIES:
        return [Suffered(result)]
    suffered: list[Suffered] = []
    for _ in range((yield from roll("Further injuries", who, Throw("injuries", D3())))):
        known = [*has, *(each.result.name for each in suffered)]
        suffered += yield from roll_injury(
            name, who, crew=crew, has=known, barred=(OUT_COLD, result, *GRAVEST)
        )
    return suffered


def roll_damage(
    name: str, who: str, has: Sequence[str], modifiers: tuple[Modifier, ...] = ()
) -> Asking[Lasting]:
    """One Lasting Damage roll. `has` names the damage that the vehicle had before this wreck."""
    if rattles := has.count(PERSISTENT_RATTLE.name):
        modifiers = (Modifier(PERSISTENT_RATTLE.name, rattles), *modifiers)
    throw = Throw("lasting_damage", LASTING_DAMAGE)
    return (
        yield from roll(f"Lasting Damage for {name}", who, throw, modifiers, (), reference(LASTING_DAMAGE))
    )
