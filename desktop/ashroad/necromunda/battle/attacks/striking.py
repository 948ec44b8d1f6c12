"""What shooting and close combat share: the hit that a weapon deals, and how hit rolls are read."""

from dataclasses import dataclass
from typing import NamedTuple

from ashroad.engine.dice import Face, Reading
from ashroad.engine.rolls import Modifier
from ashroad.engine.steps import Step

from .. import checks, hits, hooks
from ..facts import Attack, Band, Hit
from ..fighters import falls
from ..rules import Moment, Rules, trait
from ..state import Fighter, Model, Vehicle
from ..weapons import BLAST, TEMPLATE

MASTER_CRAFTED = trait("Master-crafted", "Once a battle, a missed hit roll is rolled again.")
trait("Master-crafted weapon", "It is Master-crafted.", grants=("Master-crafted",))


def rules_of(attack: Attack) -> Rules:
    """The weapon's traits, those that its wielder lends it, and the wielder's skills."""
    rules = attack.rules
    lent = [name for _, lend in hooks.wield.of(rules) for name in lend(attack)]
    return rules.plus(*lent) if lent else rules


def hit_of(attack: Attack, target: Model) -> Hit:
    profile, rules = attack.mode.profile, rules_of(attack)
    hit = Hit(
        target,
        profile.strength + (attack.by.stats.s if profile.adds_strength else 0),
        profile.ap,
        profile.damage,
        attack.mode.name,
        rules,
        attack.by,
        attack.facing,
        ranged=not attack.melee,
        melee=attack.melee,
        area=BLAST in rules or TEMPLATE in rules,
        close=attack.band == Band.SHORT or not profile.short,
        reaction=attack.reaction,
        cover=attack.cover,
    )
    return hits.fixed(hooks.changed(hit, hooks.sharpen.of(rules), attack))


def shared_modifiers(attack: Attack) -> tuple[Modifier, ...]:
    by, target = attack.by, attack.target
    found = [*attack.modifiers, *hooks.modifiers(hooks.to_hit, attack.rules, attack)]
    if target:
        found += hooks.modifiers(hooks.to_be_hit, target.rules, attack)
    if isinstance(by, Vehicle):
        found += checks.named(("Driver wounded", -by.driver_wounds))
    return (*found, *checks.modifiers(by, "hit"))


def reminders(attack: Attack) -> tuple[str, ...]:
    if not attack.by.table.attended:
        return ()
    mine = attack.rules.reminders(Moment.FIGHTING if attack.melee else Moment.SHOOTING)
    return mine + (attack.target.rules.reminders(Moment.DEFENDING) if attack.target else ())


class Struck(NamedTuple):
    """A die that hit, with whatever else about it matters."""

    six: bool = False
    five: bool = False
    knocks_back: bool = False

    def __str__(self) -> str:
        return "Hit" + " with a 6" * self.six + " with a 5" * self.five + ", Knockback" * self.knocks_back


@dataclass(frozen=True)
class ToHit(Reading[tuple[Struck, ...]]):
    """The dice that hit, the best first. A natural 1 always misses."""

    target: int
    dice: int = 1
    sixes: bool = False
    fives: bool = False
    knockback: int = 0  # the roll that pushes the target, if any

    def read(self, faces: tuple[Face, ...], modifier: int) -> tuple[Struck, ...]:
        struck: tuple[Struck, ...] = ()
        for roll in sorted(map(int, faces), reverse=True):
            if roll != 1 and roll + modifier >= self.target:
                pushes = 0 < self.knockback <= roll + modifier
                struck += (Struck(self.sixes and roll == 6, self.fives and roll == 5, pushes),)
        return struck

    def text(self, value: tuple[Struck, ...]) -> str:
        if self.dice == 1:
            return str(value[0]) if value else "Miss"
        counts = zip(map(sum, zip(*value, strict=True)), ("with a 6", "with a 5", "Knockback"), strict=False)
        return f"{len(value)} hit" + "".join(f", {count} {what}" for count, what in counts if count)

    def need(self, modifier: int) -> str:
        return f"{max(2, self.target - modifier)}+"


def to_hit(target: int, dice: int, hit: Hit | None) -> ToHit:
    """The reading for a roll that would deal `hit`, as wide as its rules need and no wider."""
    if hit is None:
        return ToHit(target, dice)
    victim = hit.target
    # With no table, a push has nothing to be blocked by.
    pushes = (
        victim.table.attended
        and isinstance(victim, Fighter)
        and falls.KNOCKBACK in hit.rules
        and not hit.area
    )
    fives = bool(hooks.hit_five.of(hit.rules))
    return ToHit(target, dice, bool(hooks.hit_six.of(hit.rules)), fives, victim.stats.s if pushes else 0)


def landed(hit: Hit, struck: Struck) -> Hit:
    if struck.six or struck.five:
        hit = hooks.changed(hit, (hooks.hit_six if struck.six else hooks.hit_five).of(hit.rules))
    return hit._replace(knocks_back=True) if struck.knocks_back else hit


def resolve(landed: tuple[Hit, ...]) -> list[Step]:
    """The steps for these hits, target by target."""
    on: dict[Model, tuple[Hit, ...]] = {}
    pushed = set()
    for hit in landed:
        on[hit.target] = (*on.get(hit.target, ()), hit)
        if hit.knocks_back:
            pushed.add(hit.target)
    return [falls.knock_back(mine) if target in pushed else hits.land(mine) for target, mine in on.items()]


def spend_reroll(attack: Attack) -> bool:
    """Whether a miss may be rolled again just now."""
    use = f"{MASTER_CRAFTED.name} {attack.mode.weapon}"
    if MASTER_CRAFTED not in attack.mode.rules or use in attack.holder.spent:
        return False
    attack.holder.spent |= {use}
    return True
