"""Mounted fighters."""

from ashroad.engine.forms import Option, choose
from ashroad.engine.steps import Play, Step, step

from .. import checks, hits, hooks, weapons
from ..facts import Hit
from ..rules import ability
from ..state import Fighter, Model
from . import falls, injuries

MOUNTED = ability(
    "Mounted",
    "A shot knocks it down only if it fails an Initiative test. +2 to Retreat. One weapon in a fight.",
    retreat=2,
)
_MOUNT = ("Mounted",)
ability("Waster's dirtbike", "A mount.", grants=_MOUNT)
ability("Escher cutter", "A mount that flies over terrain.", grants=_MOUNT)
ability("Dustback Helamite", "A mount that leaps.", grants=("Mounted", "Mighty Leap"))
ability("Ridge walker", "A mount. +1 on Initiative tests.", grants=_MOUNT, initiative=1)
SKY_BOARD = ability(
    "Ash waste grav-cutter", "A mount that ignores terrain. +2 to stay on it.", grants=_MOUNT, saddle=2
)
_SPEEDS = [Option(5, 'Up to 5"'), Option(7, '6" to 9"'), Option(9, '10" or more')]


def mounted(model: Model) -> bool:
    return MOUNTED in model.rules


def one_handed(model: Model) -> bool:
    return mounted(model) and SKY_BOARD not in model.rules


@hooks.keep_standing(MOUNTED)
def _in_the_saddle(hit: Hit) -> Step | None:
    assert isinstance(hit.target, Fighter)
    return _stay_on(hit.target, weapons.BLAST in hit.rules or falls.KNOCKBACK in hit.rules, hit.by)


@step
def _stay_on(rider: Fighter, jolted: bool, by: Model | None) -> Play:
    test = checks.initiative(
        rider, "Stay in the saddle", checks.named(("Blast or Knockback", -jolted)), "saddle"
    )
    if (yield from checks.passes(rider, test)):
        return []
    row = yield from choose(f"How far did {rider.name} last move?", rider.player, _SPEEDS, stops=True)
    injuries.pin(rider)
    return [hits.automatic(hits.impact(rider, row, "being Knocked Down", by))]
