"""Setting a battle up."""

from collections.abc import Sequence

from ashroad.engine.forms import Facts, Flag, Form, Option, Pick
from ashroad.engine.game import Member, Side
from ashroad.engine.rolls import roll
from ashroad.engine.steps import Next, Play, step
from ashroad.necromunda import lasting
from ashroad.necromunda.profile import Kind, Profile

from . import checks, scenario
from .round import turns
from .rules import Moment
from .state import Battle, Fighter, Model, Phase, Status, Vehicle

_CAMPAIGN = Flag("campaign", "Lasting Injuries and Damage", True)
_UNTIL_CLEARED = Pick("ends", "It ends", [Option(True, "Last gang standing"), Option(False, "By hand")])


def _switches(sides: Sequence[Side]) -> scenario.Switches:
    return scenario.Switches([(side.id, side.name) for side in sides])


def options(sides: Sequence[Side]) -> Form:
    return Form("The battle", [_CAMPAIGN, _UNTIL_CLEARED, *_switches(sides).questions])


def deploy(battle: Battle, sides: Sequence[Side], facts: Facts) -> None:
    battle.gang_ids = tuple(side.id for side in sides)
    battle.campaign, battle.until_cleared = facts[_CAMPAIGN], facts[_UNTIL_CLEARED]
    _switches(sides).set(battle, facts)
    for seat, side in enumerate(sides):
        gang = battle.gang(side.id)
        gang.name, gang.seat = side.name, seat
        for member in side.members:
            join(battle, side.id, member)


def join(battle: Battle, side: str, member: Member) -> None:
    profile: Profile = member.profile
    gang = battle.gang(side)
    model: Model = battle.table.thing(Vehicle if profile.kind == Kind.VEHICLE else Fighter, member.id)
    before = model.profile.stats
    model.profile, model.side = profile, side
    if member.id not in gang.model_ids:
        gang.model_ids += (member.id,)
        gang.size += not model.beast
        fit = Status.MOBILE if isinstance(model, Vehicle) else Status.ACTIVE
        model.status = Status.RESERVE if member.reserve else fit
        model.ready = battle.phase == Phase.ACTION and not member.reserve
    # A corrected profile keeps what has been lost.
    if isinstance(model, Vehicle) and model.status != Status.WRECKED:
        model.hp = max(1, model.hp + profile.stats.hp - before.hp)
    if isinstance(model, Fighter):
        model.wounds = max(0, model.wounds + profile.stats.w - before.w)


@step
def begin(battle: Battle) -> Next:
    for model in battle.models:
        for reminder in model.rules.reminders(Moment.DEPLOYMENT):
            model.say(f"{model.name} has {reminder}")
    return [*map(_turn_up, battle.models), turns.new_round(battle)]


@step
def _turn_up(model: Model) -> Play:
    if faults := model.profile.lasting.count(lasting.UNRELIABLE.name):
        throw = checks.successes("unreliable", faults, 2, ("It will not start", "Starts"))
        if (yield from roll(f"{model.name} is Unreliable", model.player, throw)) < faults:
            model.status = Status.ABSENT
            model.gang.size -= 1
            model.say(f"{model.name} misses this battle")
    return []
