"""Which save a model has against a hit."""

from typing import NamedTuple

from ashroad.engine.rolls import Modifier, roll
from ashroad.engine.steps import Asking, Next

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
    suits = [Save(rule.name, save(hit)) for rule, save in hooks.armour.of(target.rules)]
    suit = min([*suits, Save("Save", target.stats.sv or NO_ARMOUR)], key=lambda save: save.target)
    modifiers = checks.named(("AP", hit.ap), ("Cover", hit.cover.level * hit.area), ("Shield", _shield(hit)))
    modifiers += (*hooks.modifiers(hooks.armour_bonus, target.rules, hit), *checks.modifiers(target, "save"))
    save = suit._replace(modifiers=modifiers)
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
    if not hit.no_field:
        fields = hooks.field.of(hit.target.rules)
        saves += [
            Save(rule.name, need, (), rule)
            for rule, save in fields
            if rule.name not in hit.target.spent and (need := save(hit))
        ]

    def chance(save: Save) -> float:
        return ((7 - save.need) / 6) ** (2 if save.field and SHIELD_BREAKER in hit.rules else 1)

    return max([save for save in saves if save.need <= 6], key=chance, default=None)


def roll_saves(hit: Hit, count: int) -> Asking[tuple[int, Next]]:
    """How many of the wounds are saved, and what follows from that."""
    target, save = hit.target, best_save(hit)
    if save is None:
        target.say(f"{target.name} has no save")
        return 0, ()
    throw = checks.successes("save", count, save.target, _WORDS, one_fails=True)
    saved = yield from roll(f"{save.name} for {target.name}", target.player, throw, save.modifiers)
    if save.field is None:
        for _, wear in hooks.after_armour_save.of(target.rules):
            wear(hit)
        return saved, ()
    if saved and SHIELD_BREAKER in hit.rules:
        again = checks.successes("save", saved, save.target, _WORDS)
        saved = yield from roll("Shield Breaker: the second die", target.player, again)
    target.deflected += saved
    after = [part(hit) for rule, part in hooks.after_field_save.of(target.rules) if rule is save.field]
    return saved, [step for steps in after for step in steps] if saved else ()
