"""The one way that any hit is resolved: pinning, wound roll, save, and then harm."""

from collections import Counter
from dataclasses import dataclass

from ashroad.engine.dice import Face, Reading, Sum
from ashroad.engine.rolls import Roll, Throw, roll
from ashroad.engine.steps import LastRoll, Next, Play, Step, step

from . import checks, hooks, saves
from .facts import Hit
from .fighters import injuries
from .rules import Moment, trait
from .state import Fighter, Model, Vehicle
from .vehicles import damage

SCATTERSHOT = trait("Scattershot", "Each hit makes D6 wound rolls.")


def wound_target(strength: int, toughness: int) -> int:
    if strength >= 2 * toughness:
        return 2
    if strength > toughness:
        return 3
    if strength == toughness:
        return 4
    return 6 if 2 * strength <= toughness else 5


def fixed(hit: Hit) -> Hit:
    """The hit with its target's Toughness, stance and protection as they are now."""
    target = hit.target
    if isinstance(target, Vehicle):
        hit = hit._replace(toughness=target.toughness(hit.facing))
    elif isinstance(target, Fighter):
        hit = hit._replace(toughness=target.toughness, prone=target.prone)
    return hooks.changed(hit, hooks.soften.of(target.rules))


@step
def automatic(hit: Hit) -> Next:
    """One hit that needed no hit roll."""
    return [land((fixed(hit),))] if hit.target.in_play else []


def land(hits: tuple[Hit, ...]) -> Step:
    """All the hits of one attack on one target."""
    return _evade(hits) if hooks.evade_hit.of(hits[0].target.rules) else _land(hits)


@step
def _evade(hits: tuple[Hit, ...]) -> Play:
    target = hits[0].target
    for _, evade in hooks.evade_hit.of(target.rules) if target.in_play else ():
        if hits and (yield from evade(hits[0])):
            hits = hits[1:]
    return [_land(hits)] if hits else []


@step
def _land(hits: tuple[Hit, ...]) -> Next:
    target = hits[0].target
    if not target.in_play:
        return []
    if target.table.logged:
        for (source, power, notes), count in Counter((h.source, h.power(), h.notes) for h in hits).items():
            times, why = f" {count} times" * (count > 1), f" ({', '.join(notes)})" * bool(notes)
            target.say(f"{target.name} is hit{times} by {source}: {power}{why}")
    weapons = {hit.rules: hit for hit in reversed(hits)}.values()
    agenda = [injuries.pin_by(hit) for hit in weapons if hit.ranged and isinstance(target, Fighter)]
    agenda += dict.fromkeys(each for hit in weapons for each in hooks.steps(hooks.on_hit, hit.rules, hit))
    if target.table.attended:
        # Players throw like dice together. Odds go hit by hit, so that one table serves for every hit.
        agenda += [_resolve(hit, hits.count(hit)) for hit in dict.fromkeys(hits)]
    else:
        agenda += [_resolve(hit, 1) for hit in hits]
    after = dict.fromkeys(each for hit in weapons for each in hooks.steps(hooks.after_attack, hit.rules, hit))
    agenda += hooks.steps(hooks.when_hit, target.rules, hits[0])
    if hooks.field.of(target.rules):
        return [*agenda, _unless_deflected(target, len(hits), tuple(after))]
    return [*agenda, *after]


@step
def _unless_deflected(target: Model, hits: int, after: Next) -> Next:
    """A field that stops a hit stops what would follow from it, such as Blaze."""
    deflected, target.deflected = target.deflected, 0
    return after if deflected < hits else []


def _resolve(hit: Hit, count: int) -> Step:
    plain = hit.strength and SCATTERSHOT not in hit.rules and not hooks.instead_of_wounding.of(hit.rules)
    return _wound(hit, count) if plain else _before_wounding(hit, count)


@step
def _before_wounding(hit: Hit, count: int) -> Play:
    if not hit.target.in_play:
        return []
    for _, replace in hooks.instead_of_wounding.of(hit.rules):
        if (instead := replace(hit)) is not None:
            return [*instead] * count
    if not hit.strength:
        return []
    if SCATTERSHOT not in hit.rules:
        return [_wound(hit, count)]
    count = yield from roll("Scattershot: wound rolls", hit.roller, Throw("scattershot", Sum(), count))
    return [_wound(hit, count)] if hit.target.table.attended else [_wound(hit, 1)] * count


@dataclass(frozen=True)
class _Wounds(Reading[tuple[int, int]]):
    """How many dice wound with a natural 6 that matters, and how many otherwise."""

    target: int
    dice: int
    sixes_matter: bool

    def read(self, faces: tuple[Face, ...], modifier: int) -> tuple[int, int]:
        wounds = [face for face in faces if int(face) + modifier >= self.target]
        sixes = wounds.count(6) if self.sixes_matter else 0
        return sixes, len(wounds) - sixes

    def text(self, value: tuple[int, int]) -> str:
        sixes, wounds = value[0], sum(value)
        if self.dice == 1:
            return "Wounds with a 6" if sixes else "Wounds" if wounds else "No wound"
        return f"{wounds} wounded" + (f", {sixes} with a 6" if sixes else "")

    def need(self, modifier: int) -> str:
        return f"{max(1, self.target - modifier)}+"


@step
def _wound(hit: Hit, count: int) -> Next | LastRoll:
    target = hit.target
    if not target.in_play:
        return []
    if hit.wounds_automatically:
        return [wounded(hit, count)]
    on_six = hooks.wound_six.of(hit.rules)

    def then(wounds: tuple[int, int]) -> Next:
        sixes, others = wounds
        agenda = [wounded(hit, others)] if others else []
        if sixes:
            keen = hooks.changed(hit._replace(notes=()), on_six)
            if keen.notes:
                target.say(f"{', '.join(keen.notes)}: the natural 6 counts")
            agenda.insert(0, wounded(keen, sixes))
        return agenda

    reading = _Wounds(wound_target(hit.strength, hit.toughness), count, bool(on_six))
    request = Roll(
        f"Wound {target.name}, S{hit.strength} against T{hit.toughness}",
        hit.roller,
        (Throw("wound", reading, count),),
        checks.modifiers(hit.by, "wound") if hit.by else (),
        target.rules.reminders(Moment.DEFENDING),
    )
    return LastRoll(request, then)


def wounded(hit: Hit, count: int) -> Step:
    """Wounds that the target may still dodge or save."""
    rules = hit.target.rules
    plain = not hooks.evade_wound.of(rules) and (count == 1 or not hooks.after_armour_save.of(rules))
    return _save(hit, count) if plain else _before_saving(hit, count)


@step
def _before_saving(hit: Hit, count: int) -> Play:
    if not hit.target.in_play:
        return []
    for _, evade in hooks.evade_wound.of(hit.target.rules):
        for _ in range(count):
            count -= yield from evade(hit)
    if count > 1 and hooks.after_armour_save.of(hit.target.rules):
        return [_save(hit, 1)] * count
    return [_save(hit, count)] if count else []


@step
def _save(hit: Hit, count: int) -> Next | LastRoll:
    return saves.roll_saves(hit, count, harm(hit)) if hit.target.in_play else []


def harm(hit: Hit) -> Step:
    """An unsaved wound."""
    plain = not (hooks.instead_of_harm.of(hit.rules) or hooks.after_harm.of(hit.rules))
    return _usual_harm(hit) if plain else _unusual_harm(hit)


def _usual_harm(hit: Hit) -> Step:
    target = hit.target
    return damage.roll_damage(target, hit) if isinstance(target, Vehicle) else injuries.lose_wounds(hit)


@step
def _unusual_harm(hit: Hit) -> Next:
    if not hit.target.in_play:
        return []
    for _, replace in hooks.instead_of_harm.of(hit.rules):
        if (instead := replace(hit)) is not None:
            return instead
    return [_usual_harm(hit), *hooks.steps(hooks.after_harm, hit.rules, hit)]


def impact(target: Model, m: float, source: str, by: Model | None = None) -> Hit:
    """The hit of a collision at this Movement, or of a fall from this height."""
    strength, ap, harm = (9, -3, 3) if m > 9 else (7, -2, 2) if m > 7 else (5, -1, 1) if m > 5 else (3, 0, 1)
    return Hit(target, strength, ap, harm, source, by=by)
