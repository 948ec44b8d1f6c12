"""Each shortcut of the exact odds, against the obvious way: every face of every die, one play at a time."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from ashroad.engine import forecast, transitions
from ashroad.engine.dice import D6, Die, Passes, Shown, Sum
from ashroad.engine.foresight import rest_of
from ashroad.engine.forms import Form, Number, Told, ask
from ashroad.engine.odds import Odds
from ashroad.engine.packed import TooMuchWork
from ashroad.engine.rolls import Roll, Throw, Thrown, roll
from ashroad.engine.run import Adjusted, Run
from ashroad.engine.steps import LastRoll, in_order, step
from ashroad.engine.table import Field, Table, Thing

COIN, LOPSIDED = Die("Coin", (0, 1)), Die("Lopsided", (0, 1, 1))
FIELDS = ("a", "b", "c")


class Box(Thing):
    a, b, c = Field[int](0), Field[int](0), Field[int](0)


def boxes(table):
    return [table.thing(Box, id) for id in "xy"]


def contents(*of):
    return tuple(getattr(box, name) for box in of for name in FIELDS)


def slowly(start, question, answers=()):
    run = Run(start, answers)
    if run.request is None:
        return Counter({question(run.table): Fraction(1)})
    if isinstance(run.request, Form):
        return slowly(start, question, (*answers, Told()))
    throws = list(product(*(product(t.die.faces, repeat=t.number) for t in run.request.throws)))
    found = Counter()
    for dice in throws:
        for end, chance in slowly(start, question, (*answers, Thrown(dice))).items():
            found[end] += chance / len(throws)
    return found


@step
def instruction(table, program):
    """A program is its kind, a box and field, and programs to go on with."""
    kind, (id, name), *more = program
    box = table.thing(Box, id)
    follow = [(last_roll if each[0] == "last" else instruction)(table, each) for each in more]
    if kind == "set":
        setattr(box, name, 1)
    elif kind == "add":
        setattr(box, name, (getattr(box, name) + 1) % 3)
    elif kind == "if":
        return follow[getattr(box, name) % 2 :]
    elif kind == "roll":
        return follow[(yield from roll("", "", Throw("die", Shown(), 1, LOPSIDED))) :]
    elif kind == "burst":
        return follow[:1] * (1 + (yield from roll("", "", Throw("coin", Sum(), 1, COIN)))) + follow[1:]
    return follow


@step
def last_roll(table, program):
    _, (id, name), *more = program
    box = table.thing(Box, id)
    box.c = 2

    def then(lopsided, coin):
        if coin:
            setattr(box, name, (getattr(box, name) + 1) % 3)
        return [instruction(table, ("go on", (id, name), *more[lopsided:]))]

    return LastRoll(Roll("", "", (Throw("die", Shown(), 1, LOPSIDED), Throw("coin", Shown(), 1, COIN))), then)


def any_program(random, depth):
    branching = ["if", "if", "roll", "burst"] + ["last"] * (depth == 1)
    kind = random.choice(["set", "add", "add"] + branching * depth)
    more = [any_program(random, depth - 1) for _ in range(2 * (kind in branching))]
    return (kind, (random.choice("xy"), random.choice(FIELDS)), *more)


def starting(programs):
    def start():
        table = Table()
        return table, in_order(*(instruction(table, program) for program in programs))

    return start


def exactly(start, question, *, brief=False):
    table, first = start()
    table.brief = brief
    odds = Odds(table)
    odds.play(first)
    return odds.chances(lambda: question(table))


@pytest.mark.parametrize("seed", range(60))
def test_merging_tables_and_independent_parts_change_no_chance(seed):
    random = Random(seed)
    start = starting([any_program(random, 2) for _ in range(2)])
    everything = slowly(start, lambda table: contents(*boxes(table)))
    assert exactly(start, lambda table: contents(*boxes(table))) == everything
    for place, name in enumerate(FIELDS):
        marginal = Counter()
        for end, chance in everything.items():
            marginal[end[place]] += chance
        assert exactly(start, lambda table, name=name: getattr(boxes(table)[0], name), brief=True) == marginal


BLIND_BURST = ("burst", ("x", "a"), ("roll", ("x", "a"), ("set", ("x", "b")), ("add", ("x", "a"))))


def test_a_field_that_was_dropped_and_is_then_read_is_worked_out_again():
    start = starting([BLIND_BURST, ("if", ("x", "b"), ("set", ("y", "c")), ("add", ("y", "a")))])

    def second(table):
        return contents(boxes(table)[1])

    assert len(slowly(start, second)) == 2
    assert exactly(start, second, brief=True) == slowly(start, second)


def test_a_burst_leaves_alone_what_was_dropped_from_another_thing():
    on_y = ("burst", ("y", "a"), ("roll", ("y", "a"), ("set", ("y", "b")), ("add", ("y", "a"))))
    start = starting([BLIND_BURST, ("roll", ("y", "c"), on_y, ("set", ("y", "c")))])

    def both(table):
        return contents(*boxes(table))

    assert exactly(start, both, brief=True) == slowly(start, both)


def test_a_burst_of_bursts_has_the_odds_of_playing_every_die():
    inner = ("burst", ("x", "a"), ("add", ("x", "a")))
    start = starting([("burst", ("x", "a"), inner), ("burst", ("x", "a"), inner)])
    assert exactly(start, lambda table: boxes(table)[0].a) == slowly(start, lambda table: boxes(table)[0].a)


@step
def shake(box):
    box.a += yield from roll("", "", Throw("die", Sum()))
    return []


@step
def copy(source, box):
    box.b = source.a
    return []


def test_unrelated_things_add_to_the_work_and_do_not_multiply_it():
    table = Table()
    many, odds = [table.thing(Box, str(n)) for n in range(40)], Odds(table, budget=200_000)
    odds.play(*map(shake, many))
    assert odds.chances(lambda: many[39].a) == dict.fromkeys(D6.faces, Fraction(1, 6))
    assert odds.changed() == {box.id for box in many}
    with pytest.raises(TooMuchWork):
        odds.chances(lambda: sum(box.a for box in many))


def test_forgetting_a_thing_keeps_what_it_did_to_others():
    table = Table()
    (x, y), odds = boxes(table), Odds(table)
    odds.play(shake(x), copy(x, y))
    odds.forget(x.id)
    assert odds.chances(lambda: y.b) == dict.fromkeys(D6.faces, Fraction(1, 6))
    assert len(odds.chances(lambda: x.a)) == 1


def test_given_faces_are_used_first_and_those_left_over_are_dropped():
    table = Table()
    (x, y), odds = boxes(table), Odds(table, scripted=True)
    with odds.using({"die": [6]}):
        odds.play(shake(x), shake(x))
    with odds.using({"die": [2, 5]}):
        odds.play(shake(y))
    odds.play(shake(y))
    assert (set(odds.chances(lambda: x.a)), set(odds.chances(lambda: y.a))) == (
        {*range(7, 13)},
        {*range(3, 9)},
    )


def test_too_many_states_are_refused(monkeypatch):
    monkeypatch.setattr(transitions, "MOST_STATES", 20)
    table = Table()
    with pytest.raises(TooMuchWork):
        Odds(table).play(*[shake(boxes(table)[0])] * 5)


def test_pause_can_stop_the_work():
    def pause():
        raise InterruptedError

    table = Table()
    with pytest.raises(InterruptedError):
        Odds(table, pause=pause).play(shake(boxes(table)[0]))


def test_past_its_budget_a_forecast_is_an_estimate_within_its_margin(monkeypatch):
    def ask_for():
        table = Table()
        x, y = boxes(table)
        x.a = y.a = 1
        return forecast.forecast(table, [shake(x), shake(x)], {"x": lambda: x.a > 7, "y": lambda: y.a})

    assert ask_for() == ({"x": {True: Fraction(7, 12), False: Fraction(5, 12)}, "y": {1: 1}}, 0)
    monkeypatch.setattr(forecast, "BUDGET", 1500)
    chances, margin = ask_for()
    assert margin == 3 and chances["y"] == {1: 1}
    assert 0 < abs(chances["x"][True] - Fraction(7, 12)) < margin / 100


@step
def errand(x, y):
    x.c += 1
    bonus = Number("bonus", "Bonus")
    x.a += (yield from ask(Form("", [bonus])))[bonus]
    x.b += yield from roll("", "", Throw("die", Passes(8), 2))
    y.a = yield from roll("", "", Throw("coin", Shown(), 1, COIN))
    return [copy(x, y)]


def start_errand():
    table = Table()
    x, y = boxes(table)
    x.c = 5
    return table, in_order(shake(x), errand(x, y), copy(y, x))


def foreseen(answers, entered):
    before, table, steps = rest_of(start_errand, answers, entered)
    assert contents(*boxes(before)) == (0, 0, 5, 0, 0, 0)
    odds = Odds(table)
    odds.play(*steps[:-1])
    return odds.chances(lambda: contents(*boxes(table)))


def start_without_last():
    table, (_, steps) = start_errand()
    return table, in_order(*steps[:-1])


def played(*answers):
    return slowly(start_without_last, lambda table: contents(*boxes(table)), answers)


def test_the_rest_of_a_run_is_foreseen_from_the_middle_of_a_step():
    four, bonus, luck, nothing = Thrown(((4,),)), Told({"bonus": 2}), Adjusted("Luck", 1), Thrown(((),))
    assert foreseen([four], bonus) == played(four, bonus)
    assert foreseen([four, bonus], nothing) == played(four, bonus)
    assert foreseen([four, bonus, luck], nothing) == played(four, bonus, luck)
    assert foreseen([four, bonus], Thrown(("Passed",))) == played(four, bonus, Thrown(((6, 6),)))
    assert foreseen([four, bonus, Thrown(((1, 2),))], nothing) == played(four, bonus, Thrown(((1, 2),)))


def test_a_die_that_is_in_counts_before_its_fellow_is():
    chances = foreseen([Thrown(((4,),)), Told()], Thrown(((6,),)))
    assert sum(chance for end, chance in chances.items() if end[1]) == Fraction(5, 6)
