"""Actions on doors, terminals, ductways and loot caskets."""

from functools import partial

from ashroad.engine.forms import Form, Number, ask
from ashroad.engine.rolls import Roll
from ashroad.engine.steps import Next, Play

from .. import checks
from ..actions import Action, Cost
from ..attacks import declaring, shooting
from ..facts import Given
from ..rules import ability
from ..state import Fighter, Status
from . import core_actions

ability("Strip kit", "+2 on Intelligence tests for terminals and casket locks.", locks=2)
ability("Lock-punch", "+4 to force a door, which is destroyed.", force_door=4)
_terrain = partial(Action[Fighter], statuses=[Status.ACTIVE], group="Terrain…")
_OPENS = ("Stays shut", "Opens")


@_terrain("Operate Door", Cost.SIMPLE, hint='Open or close an unlocked door within 1"')
def operate_door(fighter: Fighter, given: Given) -> Next:
    return []


def _terminal_roll(fighter: Fighter) -> Roll:
    return checks.mental(fighter, "intelligence", "Access Terminal", checks.named(("Terminal", -2)), "locks")


@_terrain(
    "Access Terminal", Cost.BASIC, hint="Intelligence at −2 unlocks and works its door", test=_terminal_roll
)
def access_terminal(fighter: Fighter, given: Given) -> Play:
    if (yield from checks.passes(fighter, _terminal_roll(fighter))):
        fighter.say("The door is unlocked, and may be opened or closed")
    return []


@_terrain("Force Door", Cost.BASIC, hint="D6 and Strength must reach 9; +2 for each friend at the door")
def force_door(fighter: Fighter, given: Given) -> Play:
    friends = Number("friends", "Other friendly fighters touching the door", 0, 0, 6)
    helping = (yield from ask(Form("Force Door", [friends], who=fighter.player)))[friends]
    bonus = checks.named(("Strength", fighter.stats.s), ("Friends", 2 * helping))
    yield from checks.d6(
        fighter, "strength", "Force Door", 9, _OPENS, bonus + checks.modifiers(fighter, "force_door")
    )
    return []


@_terrain(
    "Crawl Through Ductway", Cost.DOUBLE, hint='Come out within 1" of the far end, over 1" from enemies'
)
def crawl_through_ductway(fighter: Fighter, given: Given) -> Next:
    return []


@_terrain(
    "Fire Through Ductway",
    Cost.BASIC,
    hint='Hits an enemy within 1" of the far end on a flat 5+',
    needs=declaring.why_no_quick_shot,
)
def fire_through_ductway(fighter: Fighter, given: Given) -> Play:
    attacks = given.attacks
    if fighter.table.attended:
        attacks = yield from declaring.fighter_shot(fighter, heavy=False)
    return [shooting.fire(tuple(attack._replace(flat=5) for attack in attacks))] if attacks else []


@_terrain(
    "Smash Open Loot Casket", Cost.BASIC, hint="D6 and Strength must reach 6; −1 on the roll for its contents"
)
def smash_open_loot_casket(fighter: Fighter, given: Given) -> Play:
    yield from checks.d6(
        fighter, "strength", "Smash it open", 6, _OPENS, checks.named(("Strength", fighter.stats.s))
    )
    return []


def _lock_roll(fighter: Fighter) -> Roll:
    return checks.mental(fighter, "intelligence", "Bypass the lock", (), "locks")


@_terrain("Bypass Loot Casket Lock", Cost.BASIC, hint="An Intelligence test opens it", test=_lock_roll)
def bypass_loot_casket_lock(fighter: Fighter, given: Given) -> Play:
    yield from checks.passes(fighter, _lock_roll(fighter))
    return []


@_terrain("Carry Loot Casket", Cost.SIMPLE, hint=lambda f: f'Up to {f.m}", bringing the casket along')
def carry_loot_casket(fighter: Fighter, given: Given) -> Next:
    core_actions.moved(fighter, f'Up to {fighter.m}", with the casket')
    return []
