"""Bottle checks, and fleeing the battlefield."""

from dataclasses import dataclass

from ashroad.engine.dice import Face, Reading
from ashroad.engine.rolls import Modifier, Roll, Throw
from ashroad.engine.steps import Next, Play, step

from .. import asking, checks
from ..fighters import injuries
from ..rules import ability
from ..state import Fighter, Gang, Model, Perch, Status, Vehicle
from ..vehicles import wrecks

IRON_WILL = ability("Iron Will", "−1 on its gang's Bottle checks while it is fit to fight.")
GANG_HIERARCHY = ability(
    "Gang Hierarchy",
    'When it passes the test not to flee, so do friends within 12" (Leader) or 6" (Champion).',
)
_DOWN = (Status.WRECKED, Status.SERIOUSLY_INJURED, Status.OUT_OF_ACTION)
_STAYS, _WAVERS = "stays", "wavers"


@dataclass(frozen=True)
class _BottlesOut(Reading[bool]):
    """The lower die and the casualties come to more than the gang's size."""

    size: int

    def read(self, faces: tuple[Face, ...], modifier: int) -> bool:
        return int(min(faces)) + modifier > self.size

    def text(self, value: bool) -> str:
        return "Bottles out" if value else "Holds"

    def need(self, modifier: int) -> str:
        return f"holds on {min(6, self.size - modifier)} or less" if self.size > modifier else "cannot hold"


def casualties(gang: Gang) -> int:
    return sum([(model.status in _DOWN or model.left_behind) and not model.beast for model in gang.models])


def bottle_roll(gang: Gang) -> Roll | None:
    """The check that the gang would take now."""
    if gang.bottled or not (fallen := casualties(gang)):
        return None
    modifiers = [Modifier("Casualties", fallen)]
    modifiers += [
        Modifier(IRON_WILL.name, -1)
        for m in gang.models
        if IRON_WILL in m.rules and m.in_play and m.status not in _DOWN
    ]
    throw = Throw("bottle", _BottlesOut(gang.size), 1 + gang.home_turf)
    notes = ("Home turf: the lower die counts.",) * gang.home_turf
    return Roll(
        f"Bottle check for {gang.name}, size {gang.size}", gang.name, (throw,), tuple(modifiers), notes
    )


@step
def bottle_check(gang: Gang) -> Play:
    if not (check := bottle_roll(gang)):
        return []
    if gang.yielding or (yield from checks.passes(gang, check)):
        gang.bottled = True
        gang.table.say(f"{gang.name} bottle out" + " voluntarily" * gang.yielding)
    return []


def fleeing(gang: Gang) -> Next:
    """Leaders test first, so that their example can spare the others."""
    models = sorted(gang.models, key=lambda model: -_example_reach(model))
    return [*map(_flee_test, models), *map(_flee_if_wavering, models)]


def _example_reach(model: Model) -> int:
    if GANG_HIERARCHY not in model.rules and model.profile.category not in ("Leader", "Champion"):
        return 0
    return 12 if "Leader" in (model.rules.details.get(GANG_HIERARCHY), model.profile.category) else 6


@step
def _flee_test(model: Model) -> Play:
    if not (model.gang.bottled and model.in_play) or _STAYS in model.this_round:
        return []
    if (yield from checks.keeps_cool(model, "Stay or flee")):
        return [_stand_firm(model)]
    model.this_round |= {_WAVERS}
    return []


@step
def _stand_firm(model: Model) -> Play:
    if not (reach := _example_reach(model)):
        return []
    model.this_round |= {_STAYS}
    near = yield from asking.tick(
        model,
        f"{model.name} leads by example",
        f'Friends within {reach}"',
        lambda: [friend for friend in model.friends if _STAYS not in friend.this_round],
    )
    for friend in near:
        friend.this_round |= {_STAYS}
    return [_stand_firm(friend) for friend in near]


@step
def _flee_if_wavering(model: Model) -> Next:
    flees = _WAVERS in model.this_round and _STAYS not in model.this_round
    model.this_round -= {_WAVERS, _STAYS}
    return [flee(model)] if flees else []


@step
def flee(model: Model) -> Next:
    if not model.in_play:
        return []
    model.fled = True
    model.say(f"{model.name} flees")
    if isinstance(model, Fighter):
        model.fled_hurt = model.status == Status.SERIOUSLY_INJURED and not model.webbed
        return injuries.remove(model)
    assert isinstance(model, Vehicle)
    for fighter in model.riders(Perch.CAGE):
        fighter.get_off()
    wrecks.abandon(model)
    return []


@step
def quit_field(gang: Gang) -> Next:
    gang.has_quit = True
    return [
        _run_for_it(model) for model in sorted(gang.models, key=lambda model: model.status != Status.ENGAGED)
    ]


@step
def _run_for_it(model: Model) -> Play:
    if model.status == Status.SERIOUSLY_INJURED:
        return []
    if isinstance(model, Fighter) and model.status == Status.ENGAGED:
        free = yield from checks.passes(model, checks.initiative(model, "Break away"))
        return [flee(model) if free else injuries.go_down(model, None)]
    return [flee(model)]
