"""The Aftermath screen, through real clicks and keys."""

from random import Random

import pytest
from PySide6.QtCore import Qt

from ashroad.engine import dialogue
from ashroad.necromunda.campaign.model import Style, Territory
from ashroad.necromunda.gang.model import STASH
from ashroad.services.aftermath import checklists, results
from ashroad.services.campaign import arbitration, chronicle, running
from ashroad.services.roster import models
from ashroad.store.records import APPLIED, Battle
from tests.support.aftermath import Tracked, d66
from tests.support.campaign import play


@pytest.fixture
def open_on(drive):
    """The window on the Aftermath screen, and the feud as the window's store has it."""

    def start(feud):
        ui = drive(feud.store)
        ui.go("Aftermath")
        return ui, feud.on(ui.store)

    return start


def test_with_no_battle_it_says_what_to_do(drive):
    ui = drive()
    ui.go("Aftermath")
    assert ui.sees("No battle to settle")
    ui.press("L")
    assert ui.message == "Found a gang on the Gangs screen first."


@pytest.mark.parametrize(("dominion", "inputs"), [(False, 9), (True, 11)])
def test_two_wrecks_and_three_casualties_take_at_most_15_inputs(drive, monkeypatch, dominion, inputs):
    monkeypatch.setattr(dialogue, "SystemRandom", lambda: Random(1))
    ui = drive(demo=True)
    if dominion:
        play(running.begin(ui.store, Style.DOMINION), seed=1)
    ui.go("Aftermath")
    ui.press("L", "Enter")
    ui.inputs = 0
    ui.click("Winner: Rust Saints")
    for box in (
        "Wrecked: Tick",
        "Wrecked: Anvil",
        *(f"Out of Action: {n}" for n in ("Wick", "Korg", "Runt")),
    ):
        ui.click(box)
    ui.press("R", "A", *["Right", "Enter"] * dominion, "P")
    assert ui.inputs == inputs
    [battle] = ui.store.battles(APPLIED)
    kinds = [entry.kind for entry in ui.store.entries(battle_id=battle.id)]
    assert (" took " in chronicle.reports(ui.store)[0].stake) == dominion
    assert (kinds.count("lasting damage"), kinds.count("lasting injuries")) == (2, 5)


def test_a_tracked_battle_is_previewed_applied_found_after_a_restart_and_undone(feud, open_on):
    battle = Tracked(feud)
    battle.correct("Tick", "Wrecked", lasting_injury=d66(55), lasting_damage=[2])
    battle.end()
    ui, feud = open_on(feud)
    assert ui.sees("Tick was Wrecked: Handling Glitch", within="Steps")
    assert ui.sees("Eye Injury", within="Steps") and not feud.damage("Tick")
    ui.click("Apply the results")
    ui.restart()
    assert ui.sees("Tick: Handling Glitch")
    ui.go("Gangs")
    ui.click("Tick", within="Roster")
    assert ui.sees("Handling Glitch") and ui.sees("Eye Injury")
    ui.go("Aftermath")
    ui.press("Ctrl+Z")
    assert feud.on(ui.store).damage("Tick") == [] and ui.sees("Apply the results")


def test_dice_are_typed_or_picked_and_survive_a_restart_half_way(feud, open_on):
    ui, feud = open_on(feud.log("Wick", "Tick"))
    ui.press("R", "4", "4")
    ui.restart()
    assert ui.sees("Lasting Injury for Tick's crew") and ui.sees("Eye Injury", within=ui.dialog)
    ui.click("Humiliated", within="Dice")
    ui.press("6", "P")
    feud = feud.on(ui.store)
    assert (feud.injuries("Wick"), feud.injuries("Tick")) == (["Eye Injury"], ["Humiliated"])
    assert feud.damage("Tick") == ["Damaged Frame"]


def test_cancelling_the_dice_leaves_no_trace(feud, open_on):
    ui, feud = open_on(feud.log("Wick", "Pip"))
    before = ui.store.dump()
    ui.press("R", "6", "6", "Esc")
    assert (ui.store.dump(), ui.dialog) == (before, None)


def test_a_result_is_corrected_before_it_is_applied_and_not_after(feud, open_on):
    ui, feud = open_on(feud.log("Wick").revise("roll", lasting_injury=d66(66)))
    ui.click("Correct: Wick was taken Out of Action")
    ui.click("Roll again, or pick…")
    ui.press("4", "6")
    ui.click("More XP: Pip")
    ui.click("Less XP: Vesper")
    ui.click("Winner: Kin")
    ui.click("Winner: Saints")
    ui.press("P")
    assert (feud.injuries("Wick"), feud["Pip"].xp, feud["Vesper"].xp) == (["Hobbled"], 2, 0)
    assert ui.store.get(Battle, feud.battle).data["result"]["winners"] == [feud.us.id]
    ui.click("Results")
    ui.click("Out of Action: Pip")
    assert ui.store.undo_name().startswith("Apply") and ui.sees("Hobbled", within="Steps")


def test_the_rows_are_worked_by_keyboard(feud, open_on):
    ui, feud = open_on(feud.log())
    ui.find("Work").setFocus(Qt.FocusReason.TabFocusReason)
    # Winner, Rewards…, and then the first row's Fought, Seriously Injured and Out.
    ui.press("Space", *["Right"] * 4, "Space", "Down", "Space")
    report = results.load(ui.store, feud.battle)
    assert report.winners == (feud.us.id,)
    assert [row.down for row in report.sides[0].rows[:3]] == [True, True, False]


def test_each_gang_works_through_its_own_checklist(feud, open_on):
    feud.edit("Vesper", xp=2)
    feud.log("Wick", "Tick").apply(lasting_injury=d66(61, 12), lasting_damage=[4])
    ui, feud = open_on(feud)
    assert ui.sees("Free to act: Vesper, Marrow")
    ui.click("Take to the Doc: Wick")
    ui.press("Enter", "1", "2", "Enter", "6")
    assert "Full Recovery" in ui.message
    ui.click("Repair: Tick")
    ui.press("Enter", "6")
    ui.click("Pay 15")
    assert ui.sees("Repaired Tick (Loss of Power) for 15", within="Steps") and not ui.sees("Trade…")
    ui.click("Advance: Vesper")
    ui.click("Intelligence")
    ui.press("F")
    assert (feud["Wick"].state, feud.damage("Tick"), feud["Vesper"].xp) == ("recovery", [], 0)
    assert list(checklists.unfinished(ui.store)) == [feud.them.id]
    ui.press("N")
    ui.click("Trade…")
    ui.press("Enter", "4", "4")
    assert ui.sees("Rare up to 10, Illegal up to 6")
    ui.click("Buy or sell")
    assert (ui.window.screen_name, ui.screen.gang.id, ui.screen.current) == ("gangs", feud.them.id, STASH)


@pytest.mark.parametrize("order", [1, -1])
def test_it_opens_on_the_first_of_the_battles_gangs_that_has_yet_to_finish(feud, open_on, order):
    ids = [feud.us.id, feud.them.id][::order]
    results.apply(feud.store, results.log_battle(feud.store, ids))
    ui, _ = open_on(feud)
    assert ui.screen.page == ids[0]


def test_undoing_one_gangs_errand_brings_its_checklist_into_view(feud, open_on):
    feud.log("Tick").apply(lasting_injury=d66(12), lasting_damage=[4]).do("repair", "Tick", repair=[6])
    ui, feud = open_on(feud)
    ui.click("Kin", within="Sequence")
    ui.press("Ctrl+Z")
    assert ui.sees("Tick: Loss of Power", within="Work")


def test_battles_wait_side_by_side_and_one_can_be_deleted(feud, open_on):
    results.log_battle(feud.store, [feud.us.id, feud.them.id], "<b>First</b> & last")
    ui, feud = open_on(feud.log())
    ui.click("<b>First</b> & last", within="Sequence")
    ui.press("B")
    ui.click("Delete the battle")
    assert [battle.id for battle in ui.store.battles()] == [ui.screen.battle_id] == [feud.battle]


def test_another_screen_can_start_the_logging(feud, open_on):
    ui, feud = open_on(feud)
    ui.window.go("aftermath", ("log", feud.them.id, feud.us.id))
    assert ui.sees("Kin v Saints") and ui.sees("Out of Action: Korg")


def test_a_model_removed_since_the_battle_is_marked_as_on_no_roster(drive, feud):
    feud.log("Wick")
    models.remove(feud.store, feud.us.id, feud["Wick"].id, refund=False)
    ui = drive(feud.store)
    ui.go("Aftermath")
    assert sum("On no roster" in text for text in ui.texts()) == 1


def test_only_the_holder_of_the_tech_bazaar_is_offered_haggling(drive, feud):
    arbitration.add_territory(feud.store, Territory(name="Market", card="Tech Bazaar", holder=feud.us.id))
    ui = drive(feud.log().apply(others=max).store)
    ui.go("Aftermath")
    ui.click("Kin", within="Sequence")
    assert not ui.sees("Haggle…")
    ui.click("Saints", within="Sequence")
    ui.click("Haggle…")
    ui.press("Enter", "1", "1")
    assert "bought nothing" in ui.message and not ui.sees("Haggle…")


def test_painting_only_the_rows_that_changed_leaves_nothing_stale(drive):
    ui = drive(demo=True)
    ui.go("Aftermath")
    ui.press("L", "Enter")

    def on_screen():
        return ui.window.screen().grabWindow(ui.window.winId()).toImage()

    def check():
        shown = on_screen()
        ui.window.repaint()
        assert shown == on_screen()
        return shown

    first = check()
    for focus in ("Sequence", "Work"):
        ui.find(focus).setFocus()
        for box in ("Out of Action: Wick", "Winner: Rust Saints", "More XP: Wick", "Fought: Wick"):
            ui.click(box)
            assert check() != first
    for key in ("Down", "Space", "Ctrl+Z", *["Down"] * 20, "Space"):
        ui.press(key)
        check()
