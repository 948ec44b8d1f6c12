"""Whole stored battles, by random legal actions and random answers."""

from random import Random

import pytest
from hypothesis import settings

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Told
from ashroad.engine.game import Command
from ashroad.necromunda.battle import actions, orders
from ashroad.necromunda.battle.state import Battle, Fighter, Status, Vehicle
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from tests.support.battle import any_answer, any_command, lines, offered
from tests.support.rabble import rabble

MOST_ANSWERS = 2000
ACTIONS = sorted({name for kind in actions.ACTIONS.values() for name in kind})


def muster(store, random):
    crews = [
        rabble(store, random, name, random.randint(2, 5)) for name in "ABC"[: random.choice([1, 2, 2, 2, 3])]
    ]
    for crew in crews:
        last = crew.chosen[-1]
        if random.random() < 0.3 and not last.follows and not any(c.follows for c in crew.chosen):
            crew.reserves.add(last.id)
    told = any_answer(battles.options_form(store, crews), random)
    return battles.start(store, crews, Told({**told.facts, "rounds": 3}))


def seen(session):
    return session.state, list(session.log), list(session.tallies), session.overview


def nothing_unoffered_is_accepted(session, random):
    overview, model = session.overview, random.choice(lines(session)).id
    tools = [*overview.tools, *overview.follow_ups, *filter(None, [overview.prompt])]
    legal = {*offered(session, model), *(offer.command for offer in tools)}
    legal |= {Command(offer.command.name, model) for offer in overview.tools}
    every = [
        *(Command("act", model, name) for name in ACTIONS),
        *(Command(name, model) for name in orders.MODEL_ORDERS),
        *map(Command, orders.BATTLE_ORDERS),
    ]
    for command in every:
        if command not in legal:
            with pytest.raises(Refused):
                session.begin(command)
                pytest.fail(f"{command} is not on offer")


def the_state_makes_sense(session):
    battle, overview = Battle.on(session.table()), session.overview
    waiting = [session.panel(model.id).idle for model in battle.models if model.ready]
    assert overview.over or overview.prompt or (overview.focus and offered(session, overview.focus)), waiting
    for model in battle.models:
        assert model.in_play or not model.ready, f"{model.name} is {model.status} and Ready"
        if isinstance(model, Vehicle) and model.in_play:
            assert model.hp > 0, model.name
        if isinstance(model, Fighter):
            assert (model.status == Status.ENGAGED) >= bool(model.engaged_with), model.name
            assert all(model.id in foe.engaged_with for foe in model.opponents), model.name
        panel = session.panel(model.id)
        keys = [offer.key for offer in (*panel.offers, *panel.extras, panel.end) if offer and offer.key]
        keys += [offer.key for offer in (*session.overview.tools, *session.overview.follow_ups) if offer.key]
        assert len(keys) == len(set(keys)), f"{model.name} has one key twice: {sorted(keys)}"


def play(session, command, random):
    """To its end, now and then going back, recording the result or starting again from the file."""
    action = session.begin(command)
    for _ in range(MOST_ANSWERS):
        if action.request is None:
            return session
        luck = random.random()
        if luck < 0.02 and action.can_go_back:
            action.back()
        elif luck < 0.04 and action.can_record:
            action.record()
        elif luck < 0.05:
            trail, title = action.trail, action.request.title
            session = Session(session.store, session.id)
            action = session.resume()
            assert (action.trail, action.request.title) == (trail, title)
        else:
            action.answer(any_answer(action.request, random))
    pytest.fail(f"{command} does not end")


def fight(store, seed):
    random = Random(seed)
    session = Session(store, muster(store, random))
    past = [seen(session)]
    while not session.overview.over and len(past) < 150:
        nothing_unoffered_is_accepted(session, random)
        command, groups = any_command(session, random), len(store.groups(session.id))
        if command.name == "end_battle":
            continue
        session = play(session, command, random)
        if len(store.groups(session.id)) > groups:
            past.append(seen(session))
        the_state_makes_sense(session)
    assert seen(Session(store, session.id)) == past[-1]
    for before in reversed(past[:-1]):
        session.undo()
        assert seen(session) == before
    assert session.undo_name() is None
    for after in past[1:]:
        session.redo()
        assert seen(session) == after


# The "thorough" profile plays many more.
@pytest.mark.parametrize("seed", range(settings().max_examples // 2))
def test_a_random_battle_completes_refuses_undoes_and_reloads(store, seed):
    fight(store, seed)
