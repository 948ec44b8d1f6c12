"""Characteristic tests, each with its modifiers by name."""

from collections.abc import Callable
from dataclasses import dataclass

from ashroad.engine.dice import D3, Face, Passes, Reading, Sum
from ashroad.engine.rolls import Modifier, Roll, Throw, roll, throw_all
from ashroad.engine.steps import Asking, LastRoll, Next
from ashroad.engine.table import Thing

from . import asking
from .facts import Hit
from .rules import Moment, ability
from .state import Fighter, Model, Status, Vehicle

INSPIRATIONAL = ability(
    "Inspirational", 'Its passed Leadership test turns a failed Cool test within 6" into a pass.'
)
FEAST_TABLE = ability("Feast table", 'Corpse Grinder friends within 9" roll failed Cool tests again.')
MENTAL = {"leadership": "ld", "cool": "cl", "willpower": "wil", "intelligence": "int"}
Modifiers = tuple[Modifier, ...]
WHERE_TO_RUN = 'End over 3" from enemies; then out of their sight; then in cover; then as far off as possible'


def modifiers(model: Model, *tests: str) -> Modifiers:
    """What the model's rules, and the players' named modifiers, add to any of these tests."""
    found: Modifiers = ()
    for rule in model.rules.each:
        for test in tests:
            if test in rule.bonuses:
                found += (Modifier(rule.name, rule.bonuses[test]),)
    for name, value, test in model.modifiers + model.battle.modifiers:
        if test in tests:
            found += (Modifier(name, value),)
    return found


def named(*pairs: tuple[str, int]) -> Modifiers:
    """Those that are not zero."""
    return tuple([Modifier(name, value) for name, value in pairs if value])


def handling(vehicle: Vehicle, title: str, extra: Modifiers = (), *tests: str) -> Roll:
    state = named(
        ("Concussion", -2 * vehicle.concussed),
        ("Driver wounded", -vehicle.driver_wounds),
        ("Drive damage", -vehicle.drive_damage),
    )
    throw = Throw("handling", Passes(vehicle.stats.hnd), 2)
    every = extra + state + modifiers(vehicle, "handling", *tests)
    return Roll(f"{title} for {vehicle.name}", vehicle.player, (throw,), every)


def initiative(
    fighter: Fighter, title: str, extra: Modifiers = (), *tests: str, one_fails: bool = False
) -> Roll:
    printed = fighter.stats.i
    dazed = max(0, min(2, 6 - printed)) if fighter.concussed else 0
    state = named(("Concussion", -dazed), ("Gunked", -fighter.gunked))
    throw = Throw("initiative", Passes(printed, one_fails))
    every = extra + state + modifiers(fighter, "initiative", *tests)
    return Roll(f"{title} for {fighter.name}", fighter.player, (throw,), every)


def mental(model: Model, test: str, title: str, extra: Modifiers = (), *tests: str) -> Roll:
    throw = Throw(test, Passes(getattr(model.stats, MENTAL[test])), 2)
    reminders = model.rules.reminders(Moment.COOL) if test == "cool" else ()
    every = extra + modifiers(model, test, *tests)
    return Roll(f"{title} for {model.name}", model.player, (throw,), every, reminders)


def passes(thing: Thing, test: Roll) -> Asking[bool]:
    """Players are spared a roll that can end only one way."""
    certain = _foregone(thing, test)
    return bool((yield from throw_all(test))[0]) if certain is None else certain


def last_test(thing: Thing, test: Roll, then: Callable[[bool], Next]) -> Next | LastRoll:
    """`passes`, as the end of a step."""
    certain = _foregone(thing, test)
    return LastRoll(test, then) if certain is None else then(certain)


def _foregone(thing: Thing, test: Roll) -> bool | None:
    if thing.table.attended and len(ways := test.weights()) == 1:
        thing.table.say(f"{test.heading()}: {test.throws[0].reading.text(ways[0][0])}, whatever is rolled")
        return bool(ways[0][0])
    return None


def keeps_cool(model: Model, title: str, extra: Modifiers = (), *tests: str) -> Asking[bool]:
    test = mental(model, "cool", title, extra, *tests)
    if (yield from passes(model, test)):
        return True
    tables = yield from asking.tick(
        model,
        f"{model.name} wavers",
        'Feast tables within 9", if it is a Corpse Grinder',
        lambda: [friend for friend in (model, *model.friends) if FEAST_TABLE in friend.rules],
    )
    if tables and (yield from passes(model, test._replace(title=f"{FEAST_TABLE.name}: {test.title}"))):
        return True
    near = yield from asking.tick(
        model,
        f"{model.name} wavers",
        'Inspirational friends within 6"',
        lambda: [
            f for f in model.friends if INSPIRATIONAL in f.rules and f.status != Status.SERIOUSLY_INJURED
        ],
    )
    for friend in near:
        if (yield from passes(friend, mental(friend, "leadership", "Inspirational"))):
            return True
    return False


def d6(
    model: Model,
    kind: str,
    title: str,
    need: int,
    words: tuple[str, str],
    extra: Modifiers = (),
    who: str = "",
) -> Asking[bool]:
    """A plain D6 that must reach `need`."""
    throw = Throw(kind, Passes(need, words=words))
    return (yield from passes(model, Roll(title, who or model.player, (throw,), extra)))


def d3(model: Model, title: str, kind: str = "distance") -> Asking[int]:
    return (yield from roll(title, model.player, Throw(kind, D3())))


def distance(model: Model, title: str, dice: int = 1, *, halved: bool = False, who: str = "") -> Asking[int]:
    """Inches that only the table cares about, so with no table nothing is rolled."""
    if not model.table.attended:
        return 0
    return (yield from roll(title, who or model.player, Throw("distance", D3() if halved else Sum(), dice)))


@dataclass(frozen=True)
class Successes(Reading[int]):
    """How many dice each reach `target`."""

    target: int
    words: tuple[str, str]
    dice: int = 1
    one_fails: bool = False

    def read(self, faces: tuple[Face, ...], modifier: int) -> int:
        lowest = max(self.target - modifier, 1 + self.one_fails)
        return sum([int(face) >= lowest for face in faces])

    def text(self, value: int) -> str:
        return self.words[value] if self.dice == 1 else f"{value} {self.words[1].lower()}"

    def need(self, modifier: int) -> str:
        return f"{max(self.target - modifier, 1 + self.one_fails)}+"


def successes(
    kind: str, dice: int, target: int, words: tuple[str, str], one_fails: bool = False
) -> Throw[int]:
    return Throw(kind, Successes(target, words, dice, one_fails), dice)


def inches(distance: float) -> str:
    return f'{distance:g}"'


def beats_toughness(hit: Hit, title: str, kind: str = "wound") -> Asking[bool]:
    """A D6 that reaches the target's Toughness, or shows a 6."""
    throw = Throw(kind, Passes(hit.toughness, six_passes=True, words=("No effect", "Takes effect")))
    return (yield from roll(f"{title} against T{hit.toughness}", hit.roller, throw))


@dataclass(frozen=True)
class _AtMost(Reading[bool]):
    number: int
    six_fails: bool

    def read(self, faces: tuple[Face, ...], modifier: int) -> bool:
        return int(faces[0]) <= self.number + modifier and not (self.six_fails and faces[0] == 6)

    def text(self, value: bool) -> str:
        return "Passed" if value else "Failed"

    def need(self, modifier: int) -> str:
        return f"{min(self.number + modifier, 6 - self.six_fails)} or less"


def at_most(model: Model, title: str, number: int, extra: Modifiers) -> Roll:
    """A Strength or Toughness test. A vehicle fails on a natural 6."""
    throw = Throw("toughness", _AtMost(number, isinstance(model, Vehicle)))
    return Roll(f"{title} for {model.name}", model.player, (throw,), extra)
