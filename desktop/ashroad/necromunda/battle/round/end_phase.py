"""The End phase, in the book's order, and the end of the battle."""

from ashroad.engine.forms import Form, Number, Option, Pick, Tick, ask
from ashroad.engine.rolls import at_random, roll
from ashroad.engine.steps import Next, Play, step

from .. import asking, checks, hooks, nerve, scenario
from ..attacks import areas
from ..fighters import recovery
from ..state import Battle, Fighter, Gang, Model, Phase, Status, Vehicle
from ..vehicles import restart
from . import bottle, turns


@step
def end_phase(battle: Battle) -> Next:
    gangs, models = battle.gangs, battle.models
    return [
        scenario.roll_on(battle),
        *areas.surface(battle),
        _clear_markers(battle),
        *map(_opening_effects, models),
        nerve.alarm_friends(battle),
        *map(bottle.bottle_check, gangs),
        *(each for gang in gangs for each in bottle.fleeing(gang)),
        _recover_and_restart(battle),
        *(restart.driver_roll(model) for model in models if isinstance(model, Vehicle)),
        nerve.alarm_friends(battle),
        nerve.rallies(battle),
        *map(_reinforcements, gangs),
        *map(_expire, models),
    ]


@step
def _recover_and_restart(battle: Battle) -> Play:
    # With nobody to ask, each fighter is looked at in its own step, so that odds keep the gangs apart.
    helpers: dict[Fighter, Model | None] = {m: None for m in battle.models if isinstance(m, Fighter)}
    if battle.table.attended:
        helpers = yield from recovery.ask_helpers(battle)
    agenda = []
    for model in battle.models:
        if isinstance(model, Vehicle):
            agenda.append(restart.restart_test(model))
        elif isinstance(model, Fighter) and model in helpers:
            agenda += [recovery.recovery_test(model, helpers[model]), nerve.alarm_friends(battle)]
    return agenda


@step
def _clear_markers(battle: Battle) -> Play:
    who = battle.gangs[0].name
    if battle.smoke:
        battle.smoke = yield from roll(
            "Smoke markers", who, checks.successes("markers", battle.smoke, 5, ("Clears", "Stays"))
        )
    if battle.flares:
        battle.flares -= yield from roll(
            "Flare markers", who, checks.successes("markers", battle.flares, 4, ("Stays", "Out"))
        )
    return []


@step
def _opening_effects(model: Model) -> Next:
    if isinstance(model, Fighter):
        model.gunked = False
    if model.revealed and not model.blaze:
        model.revealed = False
    effects = hooks.steps(hooks.end_phase, model.rules, model)
    return effects if effects and model.in_play else []


@step
def _reinforcements(gang: Gang) -> Play:
    waiting = [m for m in gang.models if m.status == Status.RESERVE and not m.left_behind]
    if not (gang.table.attended and waiting):
        return []
    named = Tick("models", "Arriving now", asking.options(waiting))
    drawn = Number("drawn", "And at random", 0, 0, len(waiting), when=lambda facts: len(waiting) > 1)
    facts = yield from ask(Form(f"Reinforcements for {gang.name}", [named, drawn], who=gang.name))
    arrivals = list(facts[named])
    deck = [model for model in waiting if model not in arrivals]
    for _ in range(min(facts[drawn], len(deck))):
        arrivals.append(deck.pop((yield from at_random("Who arrives", gang.name, [m.name for m in deck]))))
    for model in arrivals:
        words = ("The opponent places it", "Its owner places it")
        yield from checks.d6(model, "reinforcements", f"{model.name} arrives", 3, words)
        model.status = Status.MOBILE if isinstance(model, Vehicle) else Status.ACTIVE
    return []


@step
def _expire(model: Model) -> Next:
    model.concussed, model.this_round = False, frozenset()
    if isinstance(model, Vehicle):
        model.burn_out = 0
    return []


def holding(battle: Battle) -> list[Gang]:
    """The gangs that are still on the battlefield. The Seriously Injured do not hold it for one that quit."""
    return [
        gang
        for gang in battle.gangs
        if any(
            m.in_play and not (gang.has_quit and m.status == Status.SERIOUSLY_INJURED) for m in gang.models
        )
    ]


@step
def next_round_or_end(battle: Battle) -> Next:
    if battle.until_cleared and len(left := holding(battle)) < min(2, len(battle.gang_ids)):
        return [end_battle(battle, tuple(gang.side for gang in left))]
    if battle.round == battle.last_round:
        return [end_by_hand(battle)]
    return [turns.new_round(battle)]


@step
def end_if_cleared(battle: Battle) -> Next:
    left = holding(battle)
    return [end_battle(battle, tuple(gang.side for gang in left))] if len(left) < 2 else []


@step
def end_by_hand(battle: Battle) -> Play:
    gangs = scenario.seated(battle)
    standing = scenario.leading(battle) or [gang for gang in holding(battle) if not gang.bottled]
    ends = [Option[tuple[str, ...]]((gang.side,), f"{gang.name} won") for gang in gangs]
    winner = Pick[tuple[str, ...]](
        "winner",
        "",
        [*ends, Option((), "A draw")],
        gangs.index(standing[0]) if len(standing) == 1 else len(gangs),
    )
    return [end_battle(battle, (yield from ask(Form("Who won?", [winner])))[winner])]


@step
def end_battle(battle: Battle, winners: tuple[str, ...]) -> Next:
    battle.over, battle.winners, battle.phase, battle.last_move = True, winners, Phase.END, None
    battle.table.announce("The battle is over")
    battle.table.say(
        f"{' and '.join(battle.gang(id).name for id in winners)} won" if winners else "It is a draw"
    )
    return []
