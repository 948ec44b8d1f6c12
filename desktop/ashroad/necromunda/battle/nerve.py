"""Nerve tests, breaking and rallying."""

from ashroad.engine.forms import Facts, Form, Number, Tick, ask
from ashroad.engine.steps import Next, Play, step

from . import actions, asking, casualties, checks
from .facts import Given
from .rules import ability
from .state import Battle, Fighter, Model, Status, Vehicle

HOT_HEADED = ability("Hot-headed", "Only other Hot-headed fighters test their Nerve when it goes down.")


def _steady(model: Model) -> bool:
    return model.exposed and not model.broken and model.status != Status.SERIOUSLY_INJURED


def _alarmed_by(casualty: Model) -> list[Model]:
    friends = [friend for friend in casualty.friends if not friend.broken]
    if isinstance(casualty, Vehicle):
        return friends
    return [
        friend
        for friend in friends
        if isinstance(friend, Fighter)
        and (friend.beast or not casualty.beast)
        and (HOT_HEADED in friend.rules or HOT_HEADED not in casualty.rules)
    ]


def _support(model: Model) -> tuple[int, list[Model]]:
    """The range in which friends of its own kind steady it, and those who could."""
    kin = [friend for friend in model.friends if type(friend) is type(model) and _steady(friend)]
    return 6 if isinstance(model, Vehicle) else 3, kin


def _supporters(model: Model, among: Tick[Model] | None = None) -> Number:
    reach, kin = _support(model)
    label = f'Steady friendly {model.profile.kind}s within {reach}" of {model.name}'
    return Number(model.id, label, 0, 0, len(kin), when=lambda facts: among is None or model in facts[among])


@step
def alarm_friends(battle: Battle) -> Play:
    """Everyone near the next casualty tests, from where they stood before anyone ran."""
    if not battle.alarms:
        return []
    casualty, battle.alarms = battle.model(battle.alarms[0]), battle.alarms[1:]
    friends = _alarmed_by(casualty)
    reach = 6 if isinstance(casualty, Vehicle) else 3
    near = Tick("near", f'Friends within {reach}" of {casualty.name}', asking.options(friends))
    counts = {friend: _supporters(friend, near) for friend in friends if _support(friend)[1]}
    facts = yield from ask(
        Form(
            "Nerve tests",
            [near, *counts.values()],
            f"{casualty.name} is {casualty.status.label}.",
            casualty.player,
        )
    )
    tests = [nerve_test(f, facts[counts[f]] if f in counts else 0, ()) for f in facts[near]]
    return [*tests, alarm_friends(battle)]


@step
def alone(model: Model, extra: checks.Modifiers) -> Play:
    """A Nerve test with a cause of its own, such as a Fear weapon."""
    count = 0
    if model.table.attended and _support(model)[1]:
        near = _supporters(model)
        count = (yield from ask(Form("Nerve test", [near], who=model.player)))[near]
    return [nerve_test(model, count, extra)]


@step
def nerve_test(model: Model, friends: int, extra: checks.Modifiers) -> Play:
    if model.broken or not model.in_play:
        return []
    bonus = extra + checks.named(("Friends near", friends))
    return [] if (yield from checks.keeps_cool(model, "Nerve test", bonus, "nerve")) else [breaks(model)]


@step
def breaks(model: Model) -> Next:
    model.broken = True
    model.lose_ready()
    model.say(f"{model.name} is Broken")
    if isinstance(model, Vehicle) and model.blacked_out:
        return []
    return [actions.forced(model).play(model, Given())]


@step
def rallies(battle: Battle) -> Play:
    """Broken friends can be ticked too, since one that has just rallied counts."""
    if not battle.table.attended:
        # A step that looked at everybody would tie all their odds together.
        return [_rally(model, ()) for model in battle.models]
    near = {
        model: Tick(model.id, model.name, asking.options(f for f in model.friends if f.broken or _steady(f)))
        for model in battle.models
        if model.broken and model.in_play
    }
    facts = Facts()
    if near:
        facts = yield from ask(Form("Rally tests", [*near.values()], 'Tick the friends within 3" of each.'))
    return [_rally(model, facts[tick]) for model, tick in near.items()]


@step
def _rally(model: Model, near: tuple[Model, ...]) -> Play:
    if not (model.broken and model.in_play):
        return []
    bonus = checks.named(("Friends near", sum(map(_steady, near))), ("Home turf", model.gang.home_turf))
    if not (yield from checks.keeps_cool(model, "Rally", bonus, "rally")):
        return []
    model.broken = False
    model.say(f"{model.name} rallies")
    return casualties.reward(model, 1, "Rallied")
