"""What outlasts the battle: XP, Lasting Injuries and Lasting Damage."""

from ashroad.engine.rolls import Modifier
from ashroad.engine.steps import Asking, Next, Play, Step, step
from ashroad.necromunda import lasting

from . import asking, checks
from .rules import ability
from .state import Model, Status, Vehicle

MENTOR = ability("Mentor", 'When a friend within 6" earns XP, its passed Leadership test adds 1 more.')
ESCAPE_HATCHES = ability("Escape hatches", "The crew's Lasting Injury may be rolled again.")
KILL_SWITCH = ability("Kill switch", "−1 on the Lasting Damage roll when an Engine hit wrecked it.")
ability(lasting.HANDLING_GLITCH.name, lasting.HANDLING_GLITCH.effect + ".", handling=-1)
_UNPAID = ("Hanger-on", "Hired Gun")


def enemy_of(victim: Model, by: Model | None) -> Model | None:
    return by if by and by.gang is not victim.gang else None


def fell(model: Model, by: Model | None) -> None:
    """Note a new casualty, whose friends test their Nerve once the attack is over."""
    if not model.table.attended:
        return
    if not model.in_play:
        model.table.tally("casualty", model.id, model.status.label, by=by.id if by else "")
    if model.id not in model.battle.alarms:
        model.battle.alarms += (model.id,)


def reward(model: Model | None, xp: int, cause: str, victim: str = "") -> Next:
    """`victim` is the id of the casualty that it is for, so that it falls if that is corrected."""
    if model is None or not model.table.attended or model.profile.category in _UNPAID:
        return []
    return [_earn(model, xp, cause, victim)]


@step
def _earn(model: Model, xp: int, cause: str, victim: str) -> Play:
    _credit(model, xp, cause, victim)
    mentors = yield from asking.tick(
        model,
        f"{model.name} earns XP",
        'Mentors within 6"',
        lambda: [f for f in model.friends if MENTOR in f.rules and f.status != Status.SERIOUSLY_INJURED],
    )
    for mentor in mentors:
        if (yield from checks.passes(mentor, checks.mental(mentor, "leadership", "Mentor"))):
            _credit(model, 1, f"Mentored by {mentor.name}", victim)
    return []


def _credit(model: Model, xp: int, cause: str, victim: str) -> None:
    model.table.tally("xp", model.id, cause, xp, victim)
    model.say(f"{model.name} earns {xp} XP: {cause}")


def is_lasting(model: Model) -> bool:
    return model.table.attended and model.battle.campaign and model.profile.category != "Hired Gun"


@step
def lasting_injury(model: Model, by: Model | None) -> Play:
    if not is_lasting(model):
        return []
    profile = model.profile
    suffered = yield from lasting.roll_injury(
        profile.crew or model.name,
        model.opponent,
        crew=isinstance(model, Vehicle),
        has=profile.lasting + profile.skills,
        may_reroll=ESCAPE_HATCHES in model.rules,
    )
    agenda: list[Step] = []
    for result, xp in suffered:
        record(model, "injury", result, by)
        if xp:
            agenda += reward(model, xp, result.name)
        if result is lasting.MEMORABLE_DEATH:
            agenda += reward(enemy_of(model, by), 1, f"{model.name}'s Memorable Death")
    return agenda


def lasting_damage(vehicle: Vehicle, by: Model | None, engine_hit: bool = False) -> Asking[None]:
    if is_lasting(vehicle):
        switch = (Modifier(KILL_SWITCH.name, -1),) if engine_hit and KILL_SWITCH in vehicle.rules else ()
        result = yield from lasting.roll_damage(
            vehicle.name, vehicle.opponent, vehicle.profile.lasting, switch
        )
        record(vehicle, "damage", result, by)


def record(model: Model, kind: str, result: lasting.Lasting, by: Model | None) -> None:
    model.table.tally(kind, model.id, result.name, by=by.id if by else "")
    model.say(f"{result.name}: {result.effect}")
