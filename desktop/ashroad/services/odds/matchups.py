"""One attack by one model on another, set up from profiles alone and played by the battle's own steps."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ashroad.engine.errors import Refused
from ashroad.engine.forecast import Pause, forecast
from ashroad.engine.game import Member
from ashroad.engine.steps import Step
from ashroad.engine.table import Table
from ashroad.necromunda.battle import activation, deployment
from ashroad.necromunda.battle.actions import ACTIONS
from ashroad.necromunda.battle.attacks import areas, arming, declaring, shooting
from ashroad.necromunda.battle.facts import Attack, Band, Contact, Cover, Given
from ashroad.necromunda.battle.rules import Moment, Rule, Rules
from ashroad.necromunda.battle.state import Battle, Facing, Fighter, Model, Status, Vehicle
from ashroad.necromunda.battle.weapons import TEMPLATE, UNARMED, Mode
from ashroad.necromunda.profile import Profile
from ashroad.services.odds.casualties import Condition, condition, ending
from ashroad.services.odds.endings import Ending

TEMPLATE_INCHES = 8
# The app resolves these in a battle, but they need the table or a later turn.
_BEYOND_ONE_ATTACK = {
    "Blaze": "It burns in later activations.",
    "Burrowing": "Its marker scatters, and goes off in the End phase.",
    "Drag": "What it pulls the target into is on the table.",
    "Impale": "Whoever stands behind the target is on the table.",
    "Knockback": "What it pushes the target into is on the table.",
    "Reckless": "Who else is in reach is on the table.",
}


class Way(StrEnum):
    SHOOTING = "Shooting"
    FIGHTING = "Close combat"
    RAMMING = "Ramming"


class Setting(NamedTuple):
    """What the table would say. Against a fighter, a Rear `facing` is outside its vision arc."""

    inches: int = 8
    cover: Cover = Cover.NONE
    facing: Facing = Facing.FRONT
    aimed: bool = False
    pinned: bool = False
    charging: bool = True
    arc: Facing = Facing.FRONT  # of a rammer


class Matchup(NamedTuple):
    """`modes` are positions among the attacker's weapon profiles. With none, it fights unarmed or rams."""

    way: Way
    attacker: Profile
    modes: tuple[int, ...]
    target: Profile
    setting: Setting


class Result(NamedTuple):
    """The endings come gravest first. `lost` is the target's mean loss of Wounds or Hull Points."""

    target: Mapping[Ending, Fraction]
    attacker: Mapping[Ending, Fraction]
    lost: Fraction
    margin: int
    uncounted: tuple[tuple[str, str], ...]


def work_out(matchup: Matchup, pause: Pause | None = None) -> Result:
    """Refused, with the reason, if the attack cannot be made."""
    battle = Battle.on(Table(logged=False))
    battle.gang_ids = ("attacker", "target")
    for id, profile in zip(battle.gang_ids, (matchup.attacker, matchup.target), strict=True):
        deployment.join(battle, id, Member(id, profile))
    by, target = battle.models
    if matchup.setting.pinned and isinstance(target, Fighter):
        target.status = Status.PINNED
    activation.take_up(by)
    modes = [by.modes[position] for position in matchup.modes]
    steps, before = _steps(matchup, by, modes, target), {m.id: condition(m) for m in (by, target)}
    battle.table.brief = True
    ends, margin = forecast(battle.table, steps, {m.id: partial(condition, m) for m in (by, target)}, pause)
    lost = sum(
        ((before[target.id].health - end.health) * p for end, p in ends[target.id].items()), Fraction()
    )
    theirs, own = (_endings(before[model.id], ends[model.id]) for model in (target, by))
    return Result(theirs, own, lost, margin, _uncounted(matchup.way, by, modes, target))


def _steps(matchup: Matchup, by: Model, modes: list[Mode], target: Model) -> list[Step]:
    setting = matchup.setting
    if matchup.way == Way.RAMMING:
        return [
            ACTIONS[Vehicle]["ram"].play(by, Given(impacts=(Contact(target, setting.arc, setting.facing),)))
        ]
    if matchup.way == Way.FIGHTING:
        if (
            isinstance(by, Fighter)
            and modes[1:]
            and (reason := arming.why_not_together(by, modes[0], modes[1]))
        ):
            raise Refused(reason)
        attacks = tuple(
            Attack(by, mode, target, facing=setting.facing, melee=True) for mode in modes or [UNARMED]
        )
        return [ACTIONS[Fighter]["charge" if setting.charging else "fight"].play(by, Given(attacks=attacks))]
    by.aim = int(setting.aimed)
    shots = [
        Attack(by, mode, target, band, setting.cover, setting.facing, aimed=True)
        for mode in modes
        if (band := _band(by, mode, setting.inches))
    ]
    if not shots:
        raise Refused("Out of range")
    if all(reasons := [shooting.why_not(shot) for shot in shots]):
        raise Refused(str(reasons[0]))
    return [shooting.fire((shot,)) for shot in shots]


def _band(by: Model, mode: Mode, inches: int) -> Band | None:
    line = mode.profile
    if TEMPLATE in mode.rules:
        return Band.SHORT if inches <= TEMPLATE_INCHES else None
    scale = by.stats.s if line.thrown else 1
    if inches <= line.short * scale:
        return Band.SHORT
    return Band.LONG if inches <= line.long * scale or areas.BURROWING in mode.rules else None


def _endings(before: Condition, ends: Mapping[Condition, Fraction]) -> dict[Ending, Fraction]:
    endings: dict[Ending, Fraction] = {}
    for after, chance in ends.items():
        endings[ending(before, after)] = endings.get(ending(before, after), Fraction()) + chance
    return dict(sorted(endings.items()))


def _uncounted(way: Way, by: Model, modes: list[Mode], target: Model) -> tuple[tuple[str, str], ...]:
    def left_out(rules: Rules, *moments: Moment) -> list[Rule]:
        return [
            rule
            for rule in rules.details
            if set(moments) & set(rule.moments) or rule.name in _BEYOND_ONE_ATTACK
        ]

    attacking = Moment.FIGHTING if way == Way.FIGHTING else Moment.SHOOTING
    rules = [rule for mode in modes for rule in left_out(mode.rules, attacking)]
    rules += left_out(
        by.rules,
        *{Way.SHOOTING: [attacking], Way.FIGHTING: [attacking, Moment.DEFENDING]}.get(
            way, [Moment.DEFENDING]
        ),
    )
    rules += left_out(target.rules, Moment.DEFENDING)
    if way == Way.FIGHTING and isinstance(target, Fighter):
        reacting = [target.rules, *(mode.rules for mode in target.modes if not mode.ranged)]
        rules += [rule for each in reacting for rule in left_out(each, attacking)]
    named = {
        rule.name: _BEYOND_ONE_ATTACK.get(rule.name, rule.text) for rule in rules if rule is not declaring.ARC
    }
    return tuple(named.items())


def assumptions(way: Way, at_vehicle: bool) -> list[str]:
    """The choices that are made for the players."""
    said = ["Both start unhurt, with nobody else near."]
    if way == Way.SHOOTING:
        said.append("Every Firepower die is rolled, and every hit goes on the target.")
        said.append(f'A Blast that misses catches nobody. A template reaches {TEMPLATE_INCHES}".')
    if way == Way.FIGHTING:
        said.append("A Charge gets there. Each parry is of the best hit.")
        if not at_vehicle:
            said.append("The target reacts with its best weapons. A Coup de Grace is given if it can be.")
    if way == Way.RAMMING:
        said.append("The Ram gets there, and neither model hits anything else.")
    if at_vehicle or way == Way.RAMMING:
        said.append("The worst Damage die is kept. A vehicle that loses control hits nothing.")
    if at_vehicle and way == Way.FIGHTING:
        said.append("Of the two Location dice, Engine is kept first, then Drive, Body and Crew.")
    return said
