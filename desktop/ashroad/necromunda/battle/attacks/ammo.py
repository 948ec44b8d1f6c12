"""Firepower dice, Ammo tests and reloading."""

from dataclasses import dataclass

from ashroad.engine.dice import Face, Passes, Reading
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Modifier, Roll, Throw, roll, throw_all
from ashroad.engine.steps import Asking, Next, Play, step

from .. import asking, checks, hooks
from ..dice import FIREPOWER
from ..facts import Attack, Given
from ..rules import ability, trait
from ..state import Fighter, Model, Vehicle
from ..weapons import BLAST, COMBI, GRENADE, PASSENGER_OPERATED, Mode

RAPID_FIRE = trait("Rapid Fire", "Rolls up to this many Firepower dice, and scores a hit for each bullet.")
PLENTIFUL = trait("Plentiful", "Reloads with no roll.")
SCARCE = trait("Scarce", "Cannot be reloaded.")
LIMITED = trait("Limited", "If it fails an Ammo test, this ammo is gone until it is bought again.")
SINGLE_SHOT = trait("Single Shot", "Fires once in a battle.")
TWIN_LINKED = trait("Twin-linked", "Its Firepower dice may be rolled again.")
MUNITIONEER = ability("Munitioneer", 'It and its friends within 6" roll failed Ammo tests again.')
AMMO_CACHE = ability("Ammo cache", 'Fighters within 1" add 2 to Ammo tests, and can reload Scarce weapons.')
for _name in ("Weapons stash", "Munitorum armoured container"):
    ability(_name, f"It is an ammo cache. {AMMO_CACHE.text}", grants=(AMMO_CACHE.name,))
RELOAD_HINT = "An Ammo test for one weapon that is Out of Ammo"
_WORDS = ("Failed", "Passed")


def why_unusable(holder: Model, mode: Mode) -> str | None:
    if mode.weapon in holder.destroyed:
        return "Destroyed"
    if mode.weapon in holder.jammed:
        return "Jammed"
    if mode.name in holder.spent:
        return "Used up"
    return "Out of Ammo" if mode.magazine in holder.out_of_ammo else None


def loaded(holder: Model) -> list[Mode]:
    return [mode for mode in holder.modes if not why_unusable(holder, mode)]


@dataclass(frozen=True)
class _Firepower(Reading[tuple[int, int]]):
    """Bullets, and Ammo symbols. Without Rapid Fire there is one bullet whatever the die shows."""

    rapid: bool
    symbols_matter: bool = True

    def read(self, faces: tuple[Face, ...], modifier: int) -> tuple[int, int]:
        bullets = sum([1 if face == "ammo" else int(face) for face in faces]) if self.rapid else 1
        return bullets, faces.count("ammo") * self.symbols_matter

    def text(self, value: tuple[int, int]) -> str:
        bullets, symbols = value
        ammo = f"{symbols} Ammo symbols" if symbols > 1 else "Ammo symbol" if symbols else ""
        if not self.rapid:
            return ammo or "No Ammo symbol"
        return f"{bullets} bullet{'s' * (bullets > 1)}{ammo and ', '}{ammo}"


def firepower(attack: Attack) -> tuple[Throw[tuple[int, int]], ...]:
    """The Firepower dice of an attack, if it has any."""
    rules = attack.mode.rules
    rapid = rules.number(RAPID_FIRE)
    if GRENADE in rules or not attack.mode.profile.ammo or (SINGLE_SHOT in rules and not rapid):
        return ()
    reading = _Firepower(bool(rapid), _ammo_matters(attack))
    if not (rapid or reading.symbols_matter):
        return ()
    return (Throw("firepower", reading, attack.firepower or rapid or 1, FIREPOWER),)


def _ammo_matters(attack: Attack) -> bool:
    """Within one action it tells only through a trait, or on a jammed vehicle that then hits itself."""
    if not attack.by.table.brief or TWIN_LINKED in attack.mode.rules:
        return True
    if isinstance(attack.holder, Vehicle):
        return any(BLAST in mode.rules or hooks.on_ammo_symbol.of(mode.rules) for mode in attack.holder.modes)
    return bool(hooks.on_ammo_symbol.of(attack.mode.rules))


def settle_firepower(attack: Attack, rolled: list[tuple[int, int]]) -> Asking[tuple[int, Next]]:
    """The number of bullets, and the steps for what the dice did to the weapon."""
    rules = attack.mode.rules
    bullets, symbols = rolled[0] if rolled else (1, int(GRENADE in rules))
    if rolled and TWIN_LINKED in rules:
        bullets, symbols = yield from _twin_linked(attack, bullets, symbols)
    agenda = (
        [_ammo_tests(attack.by, attack.holder, attack.mode, symbols)]
        if symbols or SINGLE_SHOT in rules
        else []
    )
    return bullets, agenda + (hooks.steps(hooks.on_ammo_symbol, rules, attack) if symbols else [])


def _twin_linked(attack: Attack, bullets: int, symbols: int) -> Asking[tuple[int, int]]:
    (throw,) = firepower(attack)
    # The symbols and the single bullets are the dice worth rolling again, and each showed one bullet.
    counts = [symbols, *(n for n in range(throw.number + 1) if n != symbols)]
    options = [Option(n, f"Roll {n} again" if n else "Keep them") for n in counts]
    again = yield from choose(
        TWIN_LINKED.name, attack.by.player, options, text="Ammo symbols are rolled first."
    )
    if not again:
        return bullets, symbols
    more, new = yield from roll(TWIN_LINKED.name, attack.by.player, throw._replace(number=again))
    kept = 0 if again == throw.number else max(bullets - again, throw.number - again)
    return kept + more, max(0, symbols - again) + new


def _ammo_roll(model: Model, mode: Mode) -> Roll:
    reading = _Lower(Passes(mode.profile.ammo)) if COMBI in mode.rules else Passes(mode.profile.ammo)
    throw = Throw("ammo", reading, 1 + (COMBI in mode.rules))
    return Roll(f"Ammo test for {mode.name}", model.player, (throw,), checks.modifiers(model, "ammo"))


@dataclass(frozen=True)
class _Lower(Reading[bool]):
    test: Passes

    def read(self, faces: tuple[Face, ...], modifier: int) -> bool:
        return self.test.read((min(faces),), modifier)

    def text(self, value: bool) -> str:
        return _WORDS[value]

    def need(self, modifier: int) -> str:
        return f"{self.test.need(modifier)} on both"


def _cache_in_play(model: Model) -> bool:
    return isinstance(model, Fighter) and any(AMMO_CACHE in each.rules for each in model.battle.models)


def rolls_again(model: Model) -> bool:
    """With no help from its friends."""
    return MUNITIONEER in model.rules


def _has_ammo(model: Model, mode: Mode, at_cache: bool = False) -> Asking[bool]:
    test = _ammo_roll(model, mode)
    question = f'Is {model.name} within 1" of an ammo cache?'
    if at_cache or (_cache_in_play(model) and (yield from asking.whether(model, question))):
        test = test._replace(modifiers=(*test.modifiers, Modifier(AMMO_CACHE.name, 2)))
    if (yield from throw_all(test))[0]:
        return True
    helped = rolls_again(model) or (
        yield from asking.tick(
            model,
            "The Ammo test failed",
            'Munitioneers within 6"',
            lambda: [friend for friend in model.friends if MUNITIONEER in friend.rules],
        )
    )
    return bool(
        helped and (yield from throw_all(test._replace(title=f"{MUNITIONEER.name}: {test.title}")))[0]
    )


@step
def _ammo_tests(by: Model, holder: Model, mode: Mode, symbols: int) -> Play:
    rules = mode.rules
    failed = 1
    if SINGLE_SHOT not in rules:
        failed = 0
        for _ in range(symbols if mode.profile.ammo else 0):
            failed += not (yield from _has_ammo(by, mode))
    if not failed:
        return []
    if failed > 1:
        holder.jammed |= {mode.weapon}
    elif GRENADE not in rules:
        holder.out_of_ammo |= {mode.magazine}
    if any(rule in rules for rule in (SCARCE, LIMITED, SINGLE_SHOT, GRENADE)):
        holder.spent |= {mode.name}
    if LIMITED in rules:
        holder.table.tally("lost", holder.id, mode.name)
    by.say(f"{mode.name}: {why_unusable(holder, mode)}")
    return []


def reloadable(holder: Model, *, passenger: bool = False) -> list[Mode]:
    """For each empty magazine, the profile that is easiest to reload."""
    best: dict[str, Mode] = {}
    for mode in sorted(
        holder.modes, key=lambda m: (SCARCE in m.rules, PLENTIFUL not in m.rules, m.profile.ammo)
    ):
        its_own = passenger == (PASSENGER_OPERATED in mode.rules)
        if its_own and mode.magazine in holder.out_of_ammo and _refillable(holder, mode):
            best.setdefault(mode.magazine, mode)
    return sorted(best.values(), key=holder.modes.index)


def _refillable(holder: Model, mode: Mode) -> bool:
    rules, why = mode.rules, why_unusable(holder, mode)
    if not mode.profile.ammo or SINGLE_SHOT in rules or GRENADE in rules or why in ("Jammed", "Destroyed"):
        return False
    if SCARCE in rules:
        return LIMITED not in rules and holder.table.attended and _cache_in_play(holder)
    return why == "Out of Ammo"


def why_no_reload(model: Model) -> str | None:
    return None if reloadable(model) else "It has no weapon that is Out of Ammo and can be reloaded."


def first_reload_roll(model: Model) -> Roll | None:
    modes = reloadable(model)
    return _ammo_roll(model, modes[0]) if modes and PLENTIFUL not in modes[0].rules else None


def reload(model: Model, given: Given) -> Play:
    empty = [m for m in reloadable(model) if given.weapon is None or m.weapon == given.weapon.weapon]
    return (yield from _reload_one(model, [(model, mode) for mode in empty]))


def empty_passenger_guns(fighter: Fighter) -> list[tuple[Model, Mode]]:
    vehicles = [model for model in fighter.battle.models if isinstance(model, Vehicle) and model.out_of_ammo]
    return [(v, mode) for v in vehicles if v.in_play for mode in reloadable(v, passenger=True)]


def reload_vehicle_weapon(fighter: Fighter, given: Given) -> Play:
    return (yield from _reload_one(fighter, empty_passenger_guns(fighter)))


def _reload_one(model: Model, empty: list[tuple[Model, Mode]]) -> Play:
    if not empty:
        return []
    options = [Option(each, each[1].magazine, each[0].name) for each in empty]
    holder, mode = yield from choose("Reload which weapon?", model.player, options, stops=True)
    if scarce := SCARCE in mode.rules:
        model.say(f'{mode.name} is Scarce, so {model.name} must be within 1" of an ammo cache')
    if PLENTIFUL in mode.rules or (yield from _has_ammo(model, mode, at_cache=scarce)):
        holder.out_of_ammo -= {mode.magazine}
        holder.spent -= {mode.name}
        model.say(f"{mode.magazine} is reloaded" + f" ({PLENTIFUL.name})" * (PLENTIFUL in mode.rules))
    return []
