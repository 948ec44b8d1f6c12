"""Necromunda's odds against icepool, against seeded play, and within their budget."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from ashroad.engine.errors import Refused
from ashroad.engine.odds import Odds
from ashroad.engine.run import Run
from ashroad.engine.situation import Node
from ashroad.necromunda.situation import resolve
from tests.support import heavy, icepool_odds, questions

PLAYS = 600


@pytest.mark.parametrize("name", questions.QUESTIONS | questions.UNTIMED)
def test_the_odds_equal_icepools_fraction_for_fraction(name):
    question = (questions.QUESTIONS | questions.UNTIMED)[name]
    assert questions.answer(question) == icepool_odds.answer(question)


@pytest.mark.parametrize("name", list(questions.TUNED)[:5])
def test_keeping_the_whole_state_gives_the_same_odds(name):
    table, step, read = questions.set_up(questions.TUNED[name])
    odds = Odds(table)
    odds.play(step)
    assert odds.chances(read) == questions.answer(questions.TUNED[name])


@pytest.mark.parametrize("name", questions.TUNED)
def test_seeded_play_ends_as_the_odds_say(name):
    question, random, ends = questions.TUNED[name], Random(1), Counter()
    for _ in range(PLAYS):
        table, step, read = questions.set_up(question)
        run = Run(lambda table=table, step=step: (table, step))
        while run.request:
            run.answer(run.usual_answer(random))
        ends[read()] += 1
    chances = questions.answer(question)
    assert set(ends) <= set(chances)
    for end, chance in chances.items():
        assert abs(ends[end] - PLAYS * chance) <= 4 * sqrt(PLAYS * chance * (1 - chance)) + 1, end


@pytest.mark.parametrize(
    "name",
    [
        "fire all, two weapons at 8 hp",
        "a chain of four",
        "twelve fighters take an end phase",
        "six vehicles hit, then an end phase",
        "a charge with six dice",
    ],
)
def test_a_heavy_situation_that_a_player_might_write_is_resolved(name):
    answer = resolve(Node(heavy.document(heavy.PLAUSIBLE[name])))
    assert all(sum(map(Fraction, fields["status"].values())) == 1 for fields in answer.values())


@pytest.mark.parametrize(
    "name",
    [
        "a chain of nine, then an end phase",
        "a hundred fighters recover for five hundred rounds",
        "five hundred hits",
    ],
)
def test_a_situation_past_the_budget_is_refused_at_its_step(name):
    with pytest.raises(Refused, match=r"steps\[\d+\]: This has too many possible outcomes"):
        resolve(Node(heavy.document(heavy.EXTREME[name])))
