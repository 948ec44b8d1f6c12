"""The table is the authority: whatever the players say happened, happened."""

from collections.abc import Callable
from typing import Any

from ashroad.engine.forms import Flag, Form, Number, Option, Pick, Question, Tick, ask
from ashroad.engine.steps import Next, Play, step

from . import activation, asking, scenario
from .fighters import engagement, injuries
from .state import FIGHTER_STATUSES, VEHICLE_STATUSES, Battle, Fighter, Model, Phase, Status, Vehicle
from .vehicles import wrecks

CONDITIONS = {
    "broken": ("Broken", "It can only run, until it rallies in an End phase."),
    "blaze": ("Blaze", "On fire: it takes a S3 hit each time it activates."),
    "blind": ("Blind", "It loses an activation, and reacts only on a 6."),
    "concussed": ("Concussion", "Initiative is 2 worse, or Handling tests are at −2, until the round ends."),
    "insane": ("Insane", "It rolls each activation, and may panic or turn on its friends."),
    "webbed": ("Webbed", "It counts as Seriously Injured until it recovers."),
    "gunked": ("Gunked", "Slower, clumsier and easier to set alight, until the End phase."),
    "blacked_out": ("Blacked out", "No Ready marker until the driver wakes, on a 4+ in an End phase."),
    "engine_capped": ("Engine cap", "It moves no more than its Movement in one activation."),
    "speeding": ("Speeding", "On Rolling Roads, shots at it are at −1 until it next activates."),
    "turned_over": ("Turned over", "+1 on its next try to restart."),
}
_MARKS = {"ready": "Ready", "revealed": "Revealed", "fled": "Fled"} | {k: v[0] for k, v in CONDITIONS.items()}
_COUNTS = {
    "hp": "Hull Points",
    "wounds": "Wounds",
    "flesh_wounds": "Flesh Wounds",
    "driver_wounds": "Driver's Flesh Wounds",
    "drive_damage": "Handling lost to Drive damage",
    "burn_out": "Burn Out markers this round",
}
_DOWN = (Status.WRECKED, Status.OUT_OF_ACTION)


def _ticks(
    key: str, label: str, names: list[str], chosen: Callable[[str], object], minor: bool = True
) -> Tick[str]:
    names = list(dict.fromkeys(names))
    options = [Option(name, _MARKS[name] if key == "marks" else name) for name in names]
    return Tick(key, label, options, tuple(i for i, name in enumerate(names) if chosen(name)), minor=minor)


@step
def correct_model(model: Model) -> Play:
    statuses = [
        *(VEHICLE_STATUSES if isinstance(model, Vehicle) else FIGHTER_STATUSES),
        Status.RESERVE,
        Status.ABSENT,
    ]
    status = Pick("status", "Status", [Option(s, s.label) for s in statuses], statuses.index(model.status))
    follows = Flag(
        "follows", "Roll what follows from that", True, when=lambda f: f[status] in _DOWN and model.in_play
    )
    most = {"hp": model.stats.hp, "wounds": model.stats.w}
    counts = [
        Number(
            key,
            label,
            getattr(model, key),
            0,
            max(getattr(model, key), most.get(key, 20)),
            minor=key in ("drive_damage", "burn_out"),
        )
        for key, label in _COUNTS.items()
        if hasattr(model, key)
    ]
    counts += [Number("actions_left", "Actions left", model.actions_left, 0, 2)] * model.acting
    marks = _ticks(
        "marks",
        "Marks",
        [key for key in _MARKS if hasattr(model, key)],
        lambda key: getattr(model, key),
        False,
    )
    names = [mode.weapon for mode in model.modes]
    weapons = [
        _ticks(
            "out_of_ammo",
            "Out of Ammo",
            [mode.magazine for mode in model.modes],
            model.out_of_ammo.__contains__,
            False,
        ),
        _ticks("jammed", "Jammed", names, model.jammed.__contains__),
        _ticks("destroyed", "Destroyed", names, model.destroyed.__contains__),
        _ticks(
            "spent",
            "Used up",
            [*sorted(model.spent), *(m.name for m in model.modes)],
            model.spent.__contains__,
        ),
    ]
    foes = [foe for foe in model.enemies if isinstance(model, Fighter) and isinstance(foe, Fighter)]
    now = tuple(i for i, foe in enumerate(foes) if model.id in foe.engaged_with)
    engaged = Tick(
        "engaged", "Engaged with", asking.options(foes), now, when=lambda f: f[status] == Status.ENGAGED
    )
    form = Form(
        f"Correct {model.name}", [status, follows, engaged, *counts, marks, *weapons], who=model.player
    )
    facts = yield from ask(form)

    scenario.report(model, form, facts)
    for number in counts:
        setattr(model, number.key, facts[number])
    for key, _, _ in marks.options:
        setattr(model, key, key in facts[marks])
    for tick in weapons:
        setattr(model, tick.key, frozenset(facts[tick]))
    if isinstance(model, Fighter):
        engagement.leave(model)
        for foe in facts[engaged] if facts[status] == Status.ENGAGED else ():
            engagement.engage(model, foe)
    return [*set_status(model, facts[status], None, facts[follows]), _reopen(model.battle)]


def set_status(model: Model, status: Status, by: Model | None, follows: bool = True) -> Next:
    """With `follows`, a casualty brings its Nerve tests, injuries and XP."""
    if isinstance(model, Vehicle) and status in (Status.MOBILE, Status.STALLED) and not model.hp:
        # No Hull Points is a wreck, unless the wreck is what is being corrected.
        status, model.hp = (Status.WRECKED, 0) if model.in_play else (status, 1)
    if follows and model.in_play:
        if isinstance(model, Vehicle) and status == Status.WRECKED:
            return [wrecks.wreck(model, by, 1, False)]
        if isinstance(model, Fighter) and status == Status.OUT_OF_ACTION:
            return [injuries.go_out(model, by, 1)]
        if isinstance(model, Fighter) and status == Status.SERIOUSLY_INJURED != model.status:
            return [injuries.go_down(model, by)]
    if model.status in _DOWN and status not in _DOWN:
        model.fled = False
        model.table.tally("retracted", model.id, model.status.label)
    if isinstance(model, Fighter) and status != Status.ENGAGED:
        engagement.leave(model)
        model.webbed = model.webbed and status == Status.SERIOUSLY_INJURED
    model.status = status
    if isinstance(model, Vehicle) and status == Status.WRECKED:
        wrecks.abandon(model)
    if not model.in_play:
        model.lose_ready()
    return []


@step
def _reopen(battle: Battle) -> Next:
    """A Ready marker that is given back reopens the Action phase."""
    if battle.phase == Phase.END and not battle.over and any(model.ready for model in battle.models):
        battle.phase = Phase.ACTION
    return []


@step
def correct_battle(battle: Battle) -> Play:
    gangs = battle.gangs
    sides = [Option(gang.side, gang.name) for gang in gangs]
    turn = Pick("turn", "Whose turn it is", sides, battle.gang_ids.index(battle.turn) if battle.turn else 0)
    first = Pick("priority", "Priority", sides)
    numbers = [
        Number("round", "Round", battle.round, min(1, battle.round), 999, when=lambda facts: battle.round),
        Number("smoke", "Smoke markers", battle.smoke, 0, max(30, battle.smoke)),
    ]
    bottled = Tick("bottled", "Bottled out", sides, tuple(i for i, gang in enumerate(gangs) if gang.bottled))
    sizes = [
        Number(gang.id, f"Size of {gang.name} for Bottle checks", gang.size, 0, 999, minor=True)
        for gang in gangs
    ]
    goes_on = Flag("goes_on", "The battle goes on", when=lambda facts: battle.over)
    questions: list[Question[Any]] = [goes_on, turn, first, *numbers, bottled, *sizes]
    form = Form("Correct the battle", questions)
    facts = yield from ask(form)

    scenario.report(battle, form, facts)
    for number in numbers:
        setattr(battle, number.key, facts[number])
    for gang, size in zip(gangs, sizes, strict=True):
        gang.bottled, gang.size = gang.side in facts[bottled], facts[size]
    battle.gang_ids = tuple(sorted(battle.gang_ids, key=lambda side: side != facts[first]))
    if facts[goes_on]:
        battle.over, battle.winners = False, ()
    if not battle.turn or facts[turn] == battle.turn:
        return [_reopen(battle)]
    battle.turn, battle.group = facts[turn], ()
    return [*([activation.finish(battle.model(battle.actor))] if battle.actor else []), _reopen(battle)]
