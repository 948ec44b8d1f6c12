"""Which save a model has against a hit."""

from operator import itemgetter
from typing import NamedTuple

from ashroad.engine.rolls import Modifier, Roll, roll
from ashroad.engine.steps import LastRoll, Next, Play, Step, step

from . import checks, hooks
from .facts import Hit
from .rules import Rule, ability, trait

SHIELD_BREAKER = trait("Shield Breaker", "Shields give nothing against it, and field saves are rolled twice.")
ASSAULT_SHIELD = trait(
    "Assault Shield", "From the front, armour is 2 better in close combat and 1 against shots."
)
ENERGY_SHIELD = trait("Energy Shield", ASSAULT_SHIELD.text)
ARMOURWEAVE = ability("Armourweave", "Saves on 5+, and no modifier makes that worse than 6+.")
NO_ARMOUR = 7
_WORDS = ("Failed", "Saved")


class Save(NamedTuple):
    name: str
    target: int
    modifiers: tuple[Modifier, ...] = ()
    field: Rule | None = None

    @property
    def need(self) -> int:
        return max(2, self.target - sum([modifier.value for modifier in self.modifiers]))


def armour_save(hit: Hit) -> Save:
    target = hit.target
    suits = [(rule.name, save(hit)) for rule, save in hooks.armour.of(target.rules)]
    name, need = min([*suits, ("Save", target.stats.sv or NO_ARMOUR)], key=itemgetter(1))
    modifiers = checks.named(("AP", hit.ap), ("Cover", hit.cover.level * hit.area), ("Shield", _shield(hit)))
    modifiers += (*hooks.modifiers(hooks.armour_bonus, target.rules, hit), *checks.modifiers(target, "save"))
    save = Save(name, need, modifiers)
    if ARMOURWEAVE in target.rules and save.need > 6:
        return Save(ARMOURWEAVE.name, 6)
    return save


def _shield(hit: Hit) -> int:
    if not hit.from_the_front or SHIELD_BREAKER in hit.rules:
        return 0
    if not any(ASSAULT_SHIELD in mode.rules or ENERGY_SHIELD in mode.rules for mode in hit.target.modes):
        return 0
    return 2 if hit.melee else int(hit.ranged)


def best_save(hit: Hit) -> Save | None:
    saves = [] if hit.no_armour else [armour_save(hit)]
    for rule, field in () if hit.no_field else hooks.field.of(hit.target.rules):
        if rule.name not in hit.target.spent and (need := field(hit)):
            saves.append(Save(rule.name, need, (), rule))
    best, likeliest = None, 0.0
    for save in saves:
        chance = (max(0, 7 - save.need) / 6) ** (2 if save.field and SHIELD_BREAKER in hit.rules else 1)
        if chance > likeliest:
            best, likeliest = save, chance
    return best


def roll_saves(hit: Hit, count: int, harm: Step) -> Next | LastRoll:
    """`harm` follows once for each wound that is not saved."""
    target, save = hit.target, best_save(hit)
    if save is None:
        target.say(f"{target.name} has no save")
        return [harm] * count

    def then(saved: int) -> Next:
        if save.field:
            return [_deflect(hit, save, saved, count, harm)]
        for _, wear in hooks.after_armour_save.of(target.rules):
            wear(hit)
        return [harm] * (count - saved)

    throw = checks.successes("save", count, save.target, _WORDS, one_fails=True)
    return LastRoll(Roll(f"{save.name} for {target.name}", target.player, (throw,), save.modifiers), then)


@step
def _deflect(hit: Hit, save: Save, saved: int, count: int, harm: Step) -> Play:
    target = hit.target
    if saved and SHIELD_BREAKER in hit.rules:
        again = checks.successes("save", saved, save.target, _WORDS)
        saved = yield from roll("Shield Breaker: the second die", target.player, again)
    target.deflected += saved
    parts = [part for rule, part in hooks.after_field_save.of(target.rules) if saved and rule is save.field]
    return [*(each for part in parts for each in part(hit)), *[harm] * (count - saved)]
