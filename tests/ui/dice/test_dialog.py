from random import Random

import pytest

from ashroad.engine.dialogue import Procedure
from ashroad.engine.dice import AnyShown, Die, Passes, Shown, Sum
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Flag, Form, Number, Option, Pick, Text, Tick, ask, choose
from ashroad.engine.rolls import Modifier, Roll, Throw, at_random, roll, throw_all
from ashroad.necromunda.lasting import HORRID_SCARS, roll_injury
from ashroad.ui.dice.dialog import DiceDialog

LOCATION = Die("Location", ("body", "body", "body", "crew", "drive", "engine"))
DAMAGE = Die("Damage", ("glancing",) * 3 + ("penetrating",) * 2 + ("catastrophic",))
MODELS = [Option(n, f"Model {n}" if n != 33 else "<b>Zed</b> & co", "Gunner · Active") for n in range(40)]


def handling():
    throw = Throw("handling", Passes(7), 2)
    return (
        yield from roll("Handling", "Old Faithful", throw, (Modifier("Turn-over", 1),), ("Mind the ash.",))
    )


def damage():
    throws = (Throw("location", Shown(), 1, LOCATION), Throw("damage", AnyShown(), 2, DAMAGE))
    table = (("Glancing", "Stalls"), ("Penetrating", "−1 HP"))
    return (yield from throw_all(Roll("Location and Damage", "Tick", throws, reference=table)))


def shot():
    target = Pick("target", "Target", MODELS)
    facing = Pick("facing", "Facing", [Option(a, a) for a in ("Front", "Side", "Rear")], arcs=True)
    cover = Pick("cover", "Cover", [Option(0, "Open"), Option(1, "Partial"), Option(2, "Full")])
    prone = Flag("prone", "Lying down", when=lambda facts: facts[cover] > 0)
    inches = Number("inches", "Inches", 6, 1, 48)
    why = Text("why", "Note", minor=True)
    questions = [target, facing, cover, prone, inches, why]
    facts = yield from ask(Form("Shoot", questions))
    return [facts[question] for question in questions]


def with_a_stop():
    first = yield from handling()
    yield from ask(Form("Move it", text="Push the wreck 3 inches."))
    return first, (yield from handling()), (yield from damage())


@pytest.fixture
def play(drive):
    ui = drive()
    dice = DiceDialog(ui.window)

    def start(procedure, answers=()):
        ui.results = []
        dice.play(Procedure("Test", "", procedure, ui.results.append, answers, Random(1)))
        ui.settle()
        ui.inputs = 0
        return ui

    return start


def test_a_roll_shows_who_rolls_the_number_needed_and_each_modifier(play):
    ui = play(handling)
    assert all(ui.sees(text) for text in ("Old Faithful", "6+", "Turn-over +1", "Mind the ash."))


@pytest.mark.parametrize(("typed", "passed"), [("33", True), ("23", False), ("70933", True)])
def test_typed_dice_submit_themselves_and_digits_that_are_no_face_are_ignored(play, typed, passed):
    ui = play(handling)
    ui.type(typed)
    assert ui.results == [passed]
    assert ui.dialog is None


@pytest.mark.parametrize("inputs", [["Failed"], ["1", "4"]])
def test_a_tap_gives_a_face_or_only_what_matters(play, inputs):
    ui = play(handling)
    for text in inputs:
        ui.click(text, within="Dice")
    assert ui.results == [False]


def test_a_shortcut_has_a_letter_and_the_arrows_reach_every_face(play):
    ui = play(handling)
    ui.press("P")
    assert ui.results == [True]
    play(handling).press("Right", "Right", "Enter", "Enter")
    assert ui.results == [False]


def test_special_dice_are_typed_as_the_plain_die_that_stands_in(play):
    ui = play(damage)
    ui.type("616")
    assert ui.results == [("engine", frozenset({"glancing", "catastrophic"}))]


def test_the_app_rolls_only_the_dice_that_were_not_entered(play):
    ui = play(damage)
    ui.click("Crew", within="Dice")
    ui.press("6", "Space")
    location, results = ui.results[0]
    assert location == "crew"
    assert "catastrophic" in results


@pytest.mark.parametrize(("keys", "position"), [(["1", "2"], 11), (["1", "Enter"], 0), (["7"], 6)])
def test_a_die_of_many_sides_takes_two_digits(play, keys, position):
    ui = play(lambda: at_random("Who?", "", [f"Model {n}" for n in range(14)]))
    ui.press(*keys)
    assert ui.results == [position]


def test_a_table_row_is_one_tap(play):
    ui = play(lambda: roll_injury("Wick", "Tick", crew=False))
    assert ui.sees("Gains Fearsome", within="Table")
    ui.click("Horrid Scars", within="Dice")
    assert ui.results[0][0].result == HORRID_SCARS


def test_roll_the_rest_stops_for_the_table_and_stays_on(play):
    ui = play(with_a_stop)
    ui.press("A")
    assert ui.sees("Push the wreck")
    assert not ui.results
    ui.press("Enter")
    assert len(ui.results) == 1
    assert ui.inputs == 2


def test_rolling_can_be_handed_back_at_a_stop(play):
    ui = play(with_a_stop)
    ui.press("A", "S", "Enter")
    assert ui.sees("Turn-over +1", within="Question")


def test_back_takes_back_a_die_and_then_an_answer(play):
    ui = play(with_a_stop)
    ui.press("6", "6", "Enter", "1", "Backspace")
    assert ui.sees("Handling", within="Question")
    ui.press("Backspace", "Backspace", "1", "1", "A")
    assert ui.results[0][0] is False


def test_cancel_ends_the_dialogue_with_no_result(play):
    ui = play(with_a_stop)
    ui.press("Space", "Esc")
    assert (ui.dialog, ui.results) == (None, [])


def test_a_named_modifier_changes_the_roll_in_hand(play):
    ui = play(lambda: roll("Charge", "", Throw("charge", Sum())))
    ui.press("-")
    ui.type("Ash storm")
    ui.press("Enter")
    assert ui.sees("Ash storm −1")
    ui.press("4")
    assert ui.results == [3]


def test_enter_takes_a_forms_defaults(play):
    ui = play(shot)
    ui.press("Enter")
    assert ui.results == [[0, "Front", 0, False, 6, ""]]


def test_a_form_is_answered_by_keyboard_alone(play):
    ui = play(shot)
    assert not ui.sees("Lying down")
    ui.type("/zed")
    ui.press("Tab", "Left", "Down", "Right", "Down", "Space", "Down", "1", "2", "O")
    ui.type("a rare shot")
    ui.press("Enter")
    assert ui.results == [[33, "Side", 1, True, 12, "a rare shot"]]


def test_a_form_is_answered_by_mouse_and_forgets_what_no_longer_applies(play):
    ui = play(shot)
    for text in ("Model 39", "Rear", "Full", "Lying down", "Open", "One more", "Continue"):
        ui.click(text)
    assert ui.results == [[39, "Rear", 0, False, 7, ""]]


def test_a_refused_form_keeps_its_answers_and_says_why(play):
    ui = play(shot)
    ui.click("Partial")
    ui.fill("Inches", 99)
    ui.press("Enter")
    assert ui.sees("from 1 to 48")
    ui.press("Backspace", "Enter")
    assert ui.results == [[0, "Front", 1, False, 9, ""]]


def test_going_back_to_a_form_shows_what_was_said(play):
    def shot_then_roll():
        return (yield from shot()), (yield from handling())

    ui = play(shot_then_roll)
    ui.click("Model 5")
    ui.press("Enter", "Backspace", "A")
    assert ui.results[0][0][0] == 5


def test_a_single_choice_is_made_on_the_tap(play):
    ui = play(lambda: choose("Keep which?", "", [Option(1, "Glancing"), Option(2, "Penetrating")]))
    ui.click("Penetrating")
    assert ui.results == [2]


def test_one_tick_too_many_replaces_the_oldest(play):
    def near():
        tick = Tick("near", "Within 3 inches", MODELS, most=2)
        return (yield from ask(Form("Who is near?", [tick])))[tick]

    ui = play(near)
    for text in ("Model 1", "Model 2", "Model 38", "Continue"):
        ui.click(text)
    assert ui.results == [(2, 38)]


def test_a_die_that_cannot_be_saved_is_not_shown(drive):
    class FullDisk(Procedure):
        def save(self):
            raise Refused("The disk is full.")

    ui = drive()
    DiceDialog(ui.window).play(FullDisk("Test", "", with_a_stop, print))
    ui.press("3", "4")
    assert ui.sees("The disk is full.")
    assert ui.texts(within="So far") == ["Handling", "now"]


def test_odds_are_shown_as_given(play):
    ui = play(handling)
    ui.dialog.set_odds([("From here", None), ("Mobile", 0.72), ("Wrecked", 0.001)])
    ui.settle()
    assert ui.texts(within="Odds") == ["From here", "Mobile", "72%", "Wrecked", "<1%"]
