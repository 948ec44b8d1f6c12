from dataclasses import replace

import pytest

from ashroad.engine.game import Command, Diagram, Offer
from ashroad.store.records import APPLIED, Battle, Model
from ashroad.ui.screen import Screen
from tests.support import derby


def selected(ui):
    return ui.texts("Model")[0]


def win(ui):
    ui.press("B")
    ui.click("Di")
    ui.press("6", "6", "B", "6", "6")


def test_an_action_with_nothing_to_ask_opens_no_dialog_and_the_selection_moves_on(race):
    assert selected(race) == "Ada"
    race.press("D")
    assert (race.dialog, selected(race)) == (None, "Bo")
    assert race.sees("Ada · Drive", "Last result")
    assert race.sees("Ada · Drive", "Log")


def test_the_result_stays_on_the_panel_when_the_dialog_closes(race):
    race.click("Bump")
    race.click("Ed")
    race.press("5", "2")
    assert race.dialog is None
    assert race.sees("Ed takes 2", "Last result")
    assert race.sees("2/4", "Models")


def test_a_card_shows_its_cost_chance_hint_and_move(race):
    assert "Go · 50% · Dent a rival." in race.texts("Actions")
    assert 'Move: 6" ahead, pivoting up to 90°' in race.tip("Drive", "Actions")
    assert (race.tip("Horn"), race.tip("Rubber"), race.tip("Racing")) == (
        "Loud",
        "Bounces",
        "Still on the track",
    )


def test_undo_and_redo_are_named_and_stop_at_the_start(race):
    race.press("D")
    race.click("Undo Drive")
    assert (selected(race), race.sees("Ada · Drive")) == ("Ada", False)
    race.press("Ctrl+Z")
    assert "nothing to undo" in race.message
    race.click("Redo Drive")
    assert selected(race) == "Bo"


def test_a_restart_reopens_the_dialog_at_the_same_question(race):
    race.press("B")
    race.click("Ed")
    race.press("5")
    shown = race.texts()
    race.restart()
    assert race.texts() == shown
    race.press("3")
    assert race.sees("Ed takes 3", "Log")


def test_cancel_leaves_no_trace(race):
    rows, shown = race.store.dump(), race.texts()
    race.press("B", "Enter", "5", "Esc")
    assert (race.store.dump(), race.texts()) == (rows, shown)


def test_arrows_move_through_the_models_and_across_the_sides(race):
    seen = []
    for key in ("Down", "Right", "Down", "Left", "Up"):
        race.press(key)
        seen.append(selected(race))
    assert seen == ["Bo", "Di", "Ed", "Ada", "Ada"]


def test_a_model_that_cannot_act_says_why_and_leads_back(race):
    race.press("D", "Up")
    assert race.sees("It has had its go.")
    race.press("D", "Enter")
    assert (selected(race), len(race.screen.session.log)) == ("Bo", 2)


def test_a_refused_action_can_be_done_anyway_and_the_log_marks_it(race):
    race.press("D", "Up", "?")
    assert race.sees("It has had its go.")
    race.click("Drive anyway")
    assert race.texts("Log")[:2] == ["Ada · Drive", "Corrected"]


def test_a_group_is_one_card_whose_keys_still_work(race):
    assert "Ramp" not in race.texts("Actions")
    race.click("Detours…")
    race.click("Ramp")
    race.press("P")
    assert selected(race) == "Di"


def test_a_follow_up_is_about_the_last_move_and_a_tool_about_the_selected_model(race):
    race.press("D", "H")
    assert race.sees("Ada takes 1", "Last result")
    race.click("Ed", "Models")
    race.press("Ctrl+H")
    assert race.sees("Ed takes 1", "Last result")


@pytest.mark.parametrize("key", ["N", "Enter", "Space"])
def test_the_prompt_comes_when_no_model_can_act(race, key):
    race.press("E", "E", "E", "E")
    assert race.sees("Next lap")
    race.press(key)
    assert race.sees("Round 2")


def test_tools_that_do_not_fit_are_in_the_menu_and_keep_their_keys(race):
    race.window.resize(900, 600)
    race.settle()
    assert not race.sees("End the lap")
    race.click("More tools")
    race.click("End the lap")
    race.press("Ctrl+E")
    assert race.sees("Round 3")


def test_a_dozen_actions_and_three_weapons_fit_the_smallest_screen(race, monkeypatch):
    usual = derby.Derby.panel
    offers = tuple(
        Offer(Command("drive"), f"Action {n}", "", "Basic", "A long hint. " * 9, diagram=Diagram('7"'))
        for n in range(12)
    )

    def crowded(*arguments):
        panel = usual(*arguments)
        return replace(panel, offers=offers, weapons=panel.weapons * 3)

    monkeypatch.setattr(derby.Derby, "panel", crowded)
    race.press("D")
    grid = race.find("Actions")
    assert [grid.visibleRegion().boundingRect().contains(spot.rect) for spot in grid.spots()] == [True] * 12


def test_the_end_leads_to_the_aftermath_of_this_battle(race, monkeypatch):
    arrived = []
    monkeypatch.setattr(Screen, "arrive", lambda _, battle: arrived.append(battle))
    win(race)
    assert race.sees("Reds won")
    race.click("Go to the Aftermath")
    assert (race.window.screen_name, arrived) == ("aftermath", [race.store.battles()[0].id])


def test_an_applied_battle_offers_nothing_until_its_results_are_undone(race):
    win(race)
    race.go("Aftermath")
    with race.store.operation("Apply") as op:
        op.put(replace(race.store.battles()[0], state=APPLIED))
    race.go("Battle")
    rows = race.store.dump()
    race.click("Ada", "Models")
    race.press("Ctrl+H", "Ctrl+Z")
    assert race.sees("can only be read")
    assert race.store.dump() == rows
    race.store.undo()
    race.press("Ctrl+Z")
    assert race.store.get(Battle, race.screen.session.id).state == "open"


def test_a_forgotten_model_is_added_and_a_profile_refreshed_from_the_menu(race):
    with race.store.operation("Hire") as op:
        op.put(Model(id="Flo", gang_id="Blues", data={"name": "<b>Flo</b> & co", "hulls": [2]}))
    race.click("More tools")
    race.click("Add a forgotten model")
    race.click("<b>Flo</b> & co")
    assert selected(race) == "<b>Flo</b> & co"
    with race.store.operation("Weld") as op:
        op.put(Model(id="Flo", gang_id="Blues", data={"name": "Flo", "hulls": [7]}))
    race.click("Ed", "Models")
    race.press("Down")
    race.click("More tools")
    race.click("Refresh this model")
    assert (selected(race), race.texts("Characteristics")) == ("Flo", ["Hull 7"])
