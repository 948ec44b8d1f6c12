"""A ranged attack, from the hit roll to the hits that land."""

from typing import NamedTuple

from ashroad.engine.dice import Passes
from ashroad.engine.forms import Form, Number, ask
from ashroad.engine.rolls import Modifier, Roll, Throw, roll
from ashroad.engine.steps import Asking, Next, Play, step

from .. import checks, hooks
from ..facts import Attack, Band, Cover, Edge, Given, Hit
from ..fighters import falls
from ..rules import ability, trait
from ..state import Facing, Fighter, Model, Status
from ..vehicles import riders
from ..weapons import BLAST, TEMPLATE
from . import ammo, areas, declaring, striking
from .striking import Struck

SILENT = trait("Silent", "Firing it does not Reveal the shooter, or raise an alarm.")
GUNFIGHTER = ability("Gunfighter", "Two Sidearms fire together with no −1, each at its own target.")
BALLISTICS_EXPERT = ability("Ballistics Expert", "When it Aims, a passed Intelligence test gives another +1.")
_IMPROBABLE = Passes(6, words=("Miss", "Roll again"))


class _Shot(NamedTuple):
    attack: Attack
    modifiers: tuple[Modifier, ...]
    hit: Hit | None


def aim(model: Model, given: Given) -> Play:
    expert = BALLISTICS_EXPERT in model.rules
    model.aim = 1 + (
        expert
        and (yield from checks.passes(model, checks.mental(model, "intelligence", BALLISTICS_EXPERT.name)))
    )
    return []


def place_smoke(model: Model, markers: int, where: str) -> None:
    if model.table.attended:
        model.battle.smoke += markers
        model.say(f"Place {markers} Smoke marker{'s' * (markers > 1)} {where}")


def modifiers(attack: Attack, twin: bool = False) -> tuple[Modifier, ...]:
    if attack.flat:
        return ()
    by, target, profile, battle = attack.by, attack.target, attack.mode.profile, attack.by.battle
    # With one side tracked, a shot with no target is at an enemy that only the table knows.
    at_a_point = target is None and not (battle.table.attended and len(battle.gang_ids) == 1)
    murky = battle.ash_wastes and battle.visibility
    short = attack.band == Band.SHORT and not murky
    found = checks.named(
        ("Short range", profile.acc_short) if short else ("Long range", profile.acc_long),
        (f"{attack.cover.title()} cover", -attack.cover.level),
        ("Aim", by.aim if attack.aimed else 0),
        ("Two Sidearms", -(twin and GUNFIGHTER not in by.rules)),
        (
            "At a point",
            -2 * (at_a_point and areas.SMOKE not in attack.mode.rules and BLAST in attack.mode.rules),
        ),
    )
    found += checks.named(("Speeding", -bool(battle.rolling_roads and target and target.speeding)))
    if isinstance(target, Fighter):
        far_and_flat = target.prone and attack.band == Band.LONG
        found += checks.named(("Engaged", -(target.status == Status.ENGAGED)), ("Prone", -far_and_flat))
    return found + striking.shared_modifiers(attack)


def why_not(attack: Attack) -> str | None:
    if reason := ammo.why_unusable(attack.holder, attack.mode):
        return f"{attack.mode.name} is {reason}."
    return declaring.why_not_target(attack)


@step
def fire(attacks: tuple[Attack, ...]) -> Next:
    """One attack: one weapon, or two Sidearms. What it needs of its target is fixed now."""
    if not attacks[0].by.in_play:
        return []
    possible = [
        attack._replace(band=Band.LONG)
        if attack.band == Band.SHORT and not attack.mode.profile.short
        else attack
        for attack in attacks
        if not why_not(attack)
    ]
    shots = [
        _Shot(
            attack,
            modifiers(attack, len(possible) > 1),
            striking.hit_of(attack, attack.target) if attack.target else None,
        )
        for attack in possible
    ]
    for attack in possible:
        _use(attack)
    return [_roll_to_hit(tuple(shots), (), ())] if shots else []


def _use(attack: Attack) -> None:
    by = attack.by
    by.say(f"{attack.mode.name} at {attack.target.name}" if attack.target else attack.mode.name)
    if by.battle.visibility and SILENT not in attack.mode.rules:
        by.revealed = True
    if attack.owner:
        attack.owner.this_round |= {attack.mode.weapon}
    if isinstance(by, Fighter) and by.caged and (vehicle := by.vehicle):
        vehicle.this_round |= {f"{riders.FIRE_POINT.name} {by.id}"}


@step
def _roll_to_hit(shots: tuple[_Shot, ...], landed: tuple[Hit, ...], later: Next) -> Play:
    """Every weapon rolls before any hit is resolved."""
    (attack, bonuses, hit), rest = shots[0], shots[1:]
    rules = attack.mode.rules
    struck: tuple[Struck, ...] = ()
    if TEMPLATE in rules or areas.BURROWING in rules or (attack.band == Band.BEYOND and BLAST not in rules):
        throws = ammo.firepower(attack)
        rolled = [(yield from roll("Firepower", attack.by.player, throws[0]))] if throws else []
    else:
        struck, rolled, bonuses = yield from _hit_roll(attack, bonuses, hit, ammo.firepower(attack))
        if not struck and striking.spend_reroll(attack):
            struck, _, _ = yield from _hit_roll(attack, bonuses, hit, (), f"{striking.MASTER_CRAFTED.name}: ")
    bullets, wear = yield from ammo.settle_firepower(attack, rolled)

    if TEMPLATE in rules or BLAST in rules or areas.BURROWING in rules or areas.SMOKE in rules:
        later = (*later, areas.cover_area(attack, struck[0] if struck else None, bullets))
    elif struck and hit:
        landed += yield from _allocate(attack, hit, struck[0], bullets)
        later = (*later, *_beside_an_edge(attack))
    elif not struck and (attack.strays or isinstance(attack.target, Fighter)):
        later = (*later, *_strays(attack, bullets))
    later = (*later, *wear, *hooks.steps(hooks.after_firing, rules, attack))
    return [_roll_to_hit(rest, landed, later)] if rest else [*striking.resolve(landed), *later]


def _hit_roll(
    attack: Attack,
    bonuses: tuple[Modifier, ...],
    hit: Hit | None,
    firepower: tuple[Throw[tuple[int, int]], ...],
    why: str = "",
) -> Asking[tuple[tuple[Struck, ...], list[tuple[int, int]], tuple[Modifier, ...]]]:
    by, skill = attack.by, attack.flat or attack.by.stats.bs
    reading = striking.to_hit(skill, 1, hit)
    untracked = "the point" if BLAST in attack.mode.rules else "the target"
    title = f"{why}Hit {attack.target.name if attack.target else untracked}"
    while True:
        # A player's own modifier can make the shot improbable, or stop it being so.
        improbable = skill - sum([bonus.value for bonus in bonuses]) > 6
        if improbable:
            why_so = f"It needs more than a 6 ({', '.join(map(str, bonuses))}), so only a 6 goes on."
            request = Roll(
                f"{title}: improbable", by.player, (Throw("hit", _IMPROBABLE), *firepower), (), (why_so,)
            )
        else:
            request = Roll(
                title, by.player, (Throw("hit", reading), *firepower), bonuses, striking.reminders(attack)
            )
        reply = yield request
        if not isinstance(reply, Modifier):
            break
        bonuses += (reply,)
    struck, *rolled = reply
    if improbable:
        struck = (
            (yield from roll(f"{title}: the second die", by.player, Throw("hit", reading))) if struck else ()
        )
    return struck, rolled, bonuses


def _allocate(attack: Attack, hit: Hit, struck: Struck, bullets: int) -> Asking[tuple[Hit, ...]]:
    counts = []
    if attack.spread and bullets > 1:
        spare = bullets - 1
        asked = [Number(model.id, f"Hits on {model.name}", 0, 0, spare) for model in attack.spread]
        form = Form(
            f"Share out {bullets} hits",
            asked,
            f"{hit.target.name} takes the first, and any that are left.",
            attack.by.player,
            check=lambda facts: (
                f"Only {spare} can go elsewhere." if sum(facts[n] for n in asked) > spare else None
            ),
        )
        facts = yield from ask(form)
        counts = [facts[number] for number in asked]
    others = [
        striking.hit_of(attack, model)
        for model, n in zip(attack.spread, counts, strict=False)
        for _ in range(n)
    ]
    landed = [striking.landed(each, struck) for each in [hit] * (bullets - len(others)) + others]
    if struck.six and declaring.MARKSMAN in attack.by.rules:
        first = landed[0]
        landed[0] = first._replace(damage=2 * first.damage, notes=(*first.notes, declaring.MARKSMAN.name))
    return tuple(landed)


def _beside_an_edge(attack: Attack) -> Next:
    target = attack.target
    if attack.edge == Edge.NONE or not isinstance(target, Fighter) or target.prone:
        return []
    return [_teeter_if_prone(target, attack.edge == Edge.RAILING, attack.by)]


@step
def _teeter_if_prone(fighter: Fighter, railing: bool, by: Model) -> Next:
    return [falls.teeter(fighter, railing, by)] if fighter.prone else []


def _strays(attack: Attack, bullets: int) -> Next:
    target = attack.target
    brawlers = target.opponents if isinstance(target, Fighter) and attack.band != Band.BEYOND else []
    at_risk = tuple(m for m in dict.fromkeys((*attack.strays, *brawlers)) if m not in (target, attack.by))
    return (
        [_stray(attack._replace(cover=Cover.NONE, facing=Facing.FRONT), at_risk)] * bullets if at_risk else []
    )


@step
def _stray(attack: Attack, at_risk: tuple[Model, ...]) -> Play:
    for model in at_risk:
        title, words = f"Stray shot at {model.name}", ("Hit", "Passes by")
        if model.exposed and not (yield from checks.d6(attack.by, "stray", title, 4, words)):
            return striking.resolve((striking.hit_of((yield from areas.facing_of(attack, model)), model),))
    return []
