"""The odds of an action under way, in battles between gangs drawn from the whole catalogue."""

from random import Random

import pytest

from ashroad.engine.forms import Form, Told
from ashroad.engine.rolls import Thrown
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from ashroad.services.odds.endings import watcher_of
from ashroad.services.odds.outlook import Standpoint
from tests.support.battle import any_answer, any_command
from tests.support.rabble import rabble


@pytest.mark.parametrize("seed", range(4))
def test_there_are_odds_at_every_question_and_they_leave_the_battle_alone(store, seed):
    random, foreseen = Random(seed), 0
    session = Session(
        store, battles.start(store, [rabble(store, random, n, 4) for n in "AB"], Told()), random
    )
    for _ in range(60):
        if session.overview.over:
            break
        action = session.begin(any_command(session, random))
        watcher = watcher_of("necromunda", action.command.name)
        while request := action.request:
            answer = any_answer(request, random)
            if watcher:
                entered = answer if isinstance(request, Form) else Thrown(((),) * len(request.throws))
                values = dict(action.run.table.values)
                here = Standpoint(watcher, action.command.model, action.run.start, tuple(action.run.answers))
                prospects, margin = here.outlook(entered)
                assert not (margin and "Lasting" in request.title)
                for prospect in prospects.values():
                    assert sum(prospect.endings.values()) == 1
                    foreseen += 1
                assert action.run.table.values == values
            action.answer(answer)
    assert foreseen
