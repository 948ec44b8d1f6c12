"""Steps, rolls and forms, on a game of one counter."""

import collections
from itertools import permutations, product
from random import Random

import pytest

from ashroad.engine.dialogue import Dialogue, Procedure
from ashroad.engine.dice import D3, D6, D66, AllShown, Die, FirstShown, Passes, Sum, weights
from ashroad.engine.errors import Refused
from ashroad.engine.events import State
from ashroad.engine.forms import Flag, Form, Number, Option, Pick, Tick, Told, ask, choose
from ashroad.engine.rolls import Throw, Thrown, roll
from ashroad.engine.run import Adjusted, Run
from ashroad.engine.steps import in_order, step
from ashroad.engine.table import Field, Table, Thing


class Counter(Thing):
    score = Field[int](0)


@step
def attempt(counter):
    counter.score += yield from roll("Attempt", "Player", Throw("test", Passes(7), 2))
    return []


@step
def bet(counter, stops):
    counter.score *= yield from choose("Bet", "Player", [Option(1, "Keep"), Option(2, "Double")], stops=stops)
    return []


def game(*answers, stops=True):
    def start():
        table = Table()
        counter = table.thing(Counter, "c")
        return table, in_order(attempt(counter), bet(counter, stops), attempt(counter))

    return Run(start, answers)


def score(run):
    return State().after(run.table.events).get(("c", "score"), 0)


def test_the_answers_alone_resume_a_run():
    run = game(Thrown(((3, 4),)), Told({"choice": 1}))
    resumed = game(*run.answers)
    assert (resumed.request, score(resumed)) == (run.request, 2)


def test_back_takes_back_one_answer_and_what_it_did():
    run = game(Thrown(((3, 4),)), Told({"choice": 1}))
    run.back()
    assert (run.request.title, score(run)) == ("Bet", 1)


def test_a_shortcut_stands_for_the_faces():
    assert score(game(Thrown(("Passed",)))) == 1


def test_a_named_modifier_changes_the_number_needed_and_is_logged():
    run = game(Adjusted("Dust", -1))
    assert run.request.need() == "8+"
    run.answer(Thrown(((3, 4),)))
    assert score(run) == 0
    assert "Dust −1" in run.table.events[0].text


@pytest.mark.parametrize(
    "answer", [Thrown(((7, 1),)), Thrown(((3,),)), Thrown(("Maybe",)), Thrown(()), Told()]
)
def test_an_answer_that_does_not_fit_is_refused_and_changes_nothing(answer):
    run = game()
    with pytest.raises(Refused):
        run.answer(answer)
    assert (run.answers, run.request.title) == ([], "Attempt")


@pytest.mark.parametrize("stops", [True, False])
def test_rolling_the_rest_stops_only_where_the_table_must_answer(stops):
    dialogue = Dialogue("", "", game(stops=stops), Random(1))
    dialogue.roll_the_rest()
    assert (dialogue.request is not None) == stops


def test_a_die_that_cannot_be_saved_is_not_shown():
    class FullDisk(Dialogue):
        def save(self):
            raise OSError

    dialogue = FullDisk("", "", game())
    with pytest.raises(OSError):
        dialogue.roll()
    assert (dialogue.run.answers, dialogue.trail) == ([], [])


def test_a_procedure_hands_over_what_it_returns():
    got = []
    Procedure("", "", lambda: roll("Price", "", Throw("price", Sum(), 2)), got.append).answer(
        Thrown(((2, 6),))
    )
    assert got == [8]


def test_a_form_with_nothing_to_choose_is_not_asked():
    assert list(ask(Form("Empty", [Pick("one", "", [Option(1, "Only")]), Tick("none", "", [])]))) == []


def test_a_question_that_does_not_apply_keeps_its_default():
    gate = Flag("gate", "Gate")
    number = Number("number", "Number", 3, when=lambda facts: facts[gate])
    form = Form("Form", [gate, number])
    assert [form.read(Told({"gate": opened, "number": 9}))[number] for opened in (False, True)] == [3, 9]


@pytest.mark.parametrize("reading", [Sum(), D3(), Passes(9), AllShown()])
def test_grouped_throws_weigh_the_same_as_trying_every_face(reading):
    slow = {}
    for faces in ((a, b, c) for a in D6.faces for b in D6.faces for c in D6.faces):
        slow[reading.read(faces, 1)] = slow.get(reading.read(faces, 1), 0) + 1
    assert dict(weights(D6, 3, reading, 1)) == slow


@pytest.mark.parametrize(
    ("die", "reading"),
    [
        *(
            (D6, Passes(need, *quirks))
            for need in (1, 4, 7, 13)
            for quirks in product([False, True], repeat=2)
        ),
        *((Die("Odd", tuple("aaabbc")), FirstShown(order)) for order in permutations("abc")),
    ],
)
def test_a_reading_that_counts_its_own_ways_agrees_with_trying_every_face(die, reading):
    for count, modifier, known in product((1, 2, 3), (-3, 0, 2), (0, 1)):
        for given in product(set(die.faces), repeat=known):
            rest = product(die.faces, repeat=count - known)
            slow = collections.Counter(reading.read(given + faces, modifier) for faces in rest)
            assert dict(weights(die, count, reading, modifier, given)) == slow


def test_a_natural_one_or_six_can_outweigh_any_modifier():
    assert [Passes(2, one_fails=True).read((face,), 5) for face in (1, 2)] == [False, True]
    assert [Passes(9, six_passes=True).read((face,), -2) for face in (5, 6)] == [False, True]


def test_a_d66_reads_its_dice_in_order():
    assert dict(weights(D6, 2, D66(((16, "low"), (66, "high"))), 0)) == {"low": 6, "high": 30}
