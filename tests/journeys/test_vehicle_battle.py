"""A newcomer's path from empty rosters to damage on them, and the inputs that each task takes."""

import pytest

from ashroad.necromunda.battle.state import Status
from ashroad.services.roster.books import load_gangs
from tests.support.table import actions, app_rolls, at_most, begin, correct, model, select, stop

MOBILE = ["Move", "Manoeuvre", "Move & Shoot", "Fire All", "Aim", "Drift", "Ram", "Spin", "Full Throttle"]


def found(ui, name, *vehicles):
    ui.press("Ctrl+N")
    ui.type(name)
    ui.press("Enter")
    for chassis, called, weapon in vehicles:
        ui.press("V")
        ui.type(chassis)
        ui.press("Enter")
        ui.type(called)
        ui.press("Enter", "E")
        ui.type(weapon)
        ui.press("Enter", "Esc")


def roster(ui, name):
    return next(each for gang in load_gangs(ui.store) for each in gang.models if each.title == name)


def test_from_empty_rosters_to_damage_on_them_after_a_restart(drive):
    ui = drive()
    found(ui, "Rust Saints", ("ridger", "Old Faithful", "mining"))
    found(ui, "Cinder Kin", ("ridger", "Gravedigger", "heavy stub"), ("wolf", "Scab", "heavy stub"))
    begin(ui, 5, 2)
    assert ui.sees("Rust Saints to act")
    assert actions(ui) == MOBILE

    ui.press("F")
    ui.click("Scab")
    ui.press("Enter", "5", "2", "4")
    # The app is closed in the middle of the shot, and opens at the same question.
    so_far = ui.texts("So far")
    ui.restart()
    assert ui.texts("So far") == so_far
    assert ui.sees("Location and Damage on Scab")
    ui.click("Engine")
    ui.press("C")
    for question, dice in (("Loss of Control", "66"), ("Lasting Injury", "53"), ("Lasting Damage", "4")):
        assert ui.sees(question, "Question")
        ui.press(*dice)
    stop(ui, "Nerve tests")
    assert model(ui, "Scab").status == Status.WRECKED
    assert ui.sees("Scab is Wrecked", "Log")

    ui.click("End the battle…")
    ui.click("Rust Saints won")
    ui.click("Go to the Aftermath")
    assert ui.sees("Scab")
    if ui.sees("Roll the dice…"):
        ui.press("R", "A")
    ui.click("Apply the results")

    ui.restart()
    scab = roster(ui, "Scab")
    [damage], [injury] = scab.vehicle.damage, scab.injuries
    assert (damage.name, injury.name, scab.state) == ("Loss of Power", "Head Injury", "recovery")
    assert roster(ui, "Old Faithful").xp == 3
    ui.go("Battle")
    assert ui.sees("Rust Saints won", "Battles")
    assert ui.sees("The crew of Scab is in Recovery.")


@pytest.fixture
def ui(drive):
    """The demo in round 1, with Old Faithful to act."""
    ui = drive(demo=True)
    begin(ui, 6, 1)
    app_rolls(ui, 5)
    return ui


def test_the_panel_follows_the_status(ui):
    assert actions(ui) == MOBILE
    correct(ui, "Old Faithful", "Mining laser")
    assert "Reload" in actions(ui)
    assert "Fire All" not in actions(ui)
    correct(ui, "Old Faithful", "Mining laser", "Broken")
    assert actions(ui) == ["Break for Air"]
    correct(ui, "Old Faithful", "Stalled")
    assert actions(ui) == ["Burn Out"]
    correct(ui, "Old Faithful", "Broken")
    assert set(actions(ui)) == {"Jump Start", "Turn-over", "Free Wheel", "Fire All"}
    ui.press("?")
    assert ui.sees("Old Faithful is Stalled; Ram is for a model that is Mobile.")
    ui.press("Esc")
    correct(ui, "Old Faithful", "Wrecked", "Roll what follows")
    select(ui, "Old Faithful")
    assert (actions(ui), model(ui, "Old Faithful").ready) == ([], False)
    assert ui.sees("Corrected", "Log")


def test_move_move_and_on_to_the_other_player(ui):
    with at_most(ui, 2):
        ui.press("M", "M")
    assert ui.sees("Cinder Kin to act")
    assert ui.sees("Hit something…")


@pytest.mark.parametrize("keys", [["J", "A"], ["J", "5", "4"]], ids=["by the app", "typed"])
def test_jump_start(ui, keys):
    correct(ui, "Old Faithful", "Stalled")
    with at_most(ui, 2 if "A" in keys else 4):
        ui.press(*keys)
    assert model(ui, "Old Faithful").status == Status.MOBILE
    assert "Move" in actions(ui)


def test_a_shot_at_a_vehicle_rolled_by_the_app(ui):
    with at_most(ui, 5):
        ui.press("F")
        ui.click("Anvil")
        ui.press("A")
    assert ui.sees("Location and Damage on Anvil", "Log")


def test_a_shot_at_a_vehicle_with_the_players_own_dice(ui):
    with at_most(ui, 10):
        ui.press("F", "Enter", "5", "2", "4")
        ui.click("Body")
        ui.press("P", "6", "5")
    assert model(ui, "Gravedigger").hp == 3
    assert ui.sees("HP 4 → 3", "Last result")


def test_a_shot_at_a_vehicle_of_which_only_the_result_is_recorded(ui):
    with at_most(ui, 5):
        ui.press("F", "R")
        ui.click("Anvil")
        ui.click("Drive, Penetrating")
        ui.press("Enter")
    assert (model(ui, "Anvil").hp, model(ui, "Old Faithful").actions_left) == (2, 1)


def test_a_ram_with_both_hits_rolled_by_the_app(ui):
    app_rolls(ui, 4)
    with at_most(ui, 6):
        ui.press("R", "A")
        ui.click("Ember")
        stop(ui, "What does Old Faithful hit?")
        stop(ui, "What does Ember hit?")
    assert ui.sees("Ember is hit by Old Faithful", "Log")
    assert ui.sees("Old Faithful is hit by Ember", "Log")


def test_a_whole_end_phase_rolled_by_the_app(ui):
    correct(ui, "Tick", "Stalled")
    correct(ui, "Ember", "Wrecked", "Roll what follows")
    correct(ui, "Anvil", "Broken")
    correct(ui, "Gadfly", "Blacked out", "Ready")
    while not ui.sees("Everyone has acted"):
        ui.press("B" if actions(ui) == ["Break for Air"] else "E")
        if ui.dialog:
            ui.press("A")
    with at_most(ui, 3):
        ui.press("Enter", "A")
        stop(ui, "Rally tests")
    assert ui.sees("Round 2")
    [end] = [entry for entry in ui.screen.session.log if entry.title == "End phase"]
    steps = ("Bottle check", "Restart", "Gadfly", "Rally")
    places = [next(n for n, line in enumerate(end.lines) if step in line) for step in steps]
    assert places == sorted(places)
    assert (model(ui, "Tick").status, model(ui, "Anvil").broken) == (Status.MOBILE, False)


def test_undo_and_ending_the_round_take_one_input_each(ui):
    before = ui.screen.session.state
    ui.press("M")
    with at_most(ui, 1):
        ui.press("Ctrl+Z")
    assert ui.screen.session.state == before
    ui.press("N")
    assert ui.sees("Round 2", "So far")
    assert ui.sees("Priority for Rust Saints", "Question")


def test_back_takes_back_one_answer_and_cancel_leaves_no_trace(ui):
    before = ui.screen.session.state, ui.texts("Log")
    ui.press("F", "Enter", "5", "2", "4", "Backspace")
    assert ui.sees("Wound Gravedigger", "Question")
    ui.press("Esc")
    ui.restart()
    assert not ui.dialog
    assert (ui.screen.session.state, ui.texts("Log")) == before


def test_dice_that_the_app_rolled_are_the_same_after_a_restart(ui):
    ui.press("F", "Enter", "Space", "Space")
    so_far = ui.texts("So far")
    assert ui.sees("5 → Hit", "So far")
    ui.restart()
    assert ui.texts("So far") == so_far
    assert ui.sees("Location and Damage on Gravedigger", "Question")
