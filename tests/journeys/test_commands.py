"""Vehicle Commands through the window, from a new campaign to the results on the forces."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.skirmish import demo_campaign

ROOT = Path(__file__).parents[2]


def add_unit(ui, key, name, move, shield, resolve, weapons):
    ui.press(key)
    fields = {"Name": name, "Move": move, "Shield": shield, "Resolve": resolve, "Weapons": weapons}
    for field, value in fields.items():
        ui.fill(field, value)
    ui.click("Save")


def add_force(ui, name):
    ui.press("Ctrl+N")
    ui.type(name)
    ui.press("Enter")


@pytest.fixture
def battle(drive, tmp_path):
    ui = drive(demo_campaign(tmp_path / "commands.ashroad"))
    ui.go("Battle")
    ui.click("Start battle")
    return ui


def test_all_three_commands_from_a_new_campaign_to_the_aftermath(drive):
    ui = drive()
    ui.menu("File", "New campaign…")
    ui.click("Vehicle Commands")
    ui.click("Create")
    assert ui.texts("Screens") == ["Forces", "Battle", "Aftermath"]
    add_force(ui, "Reds")
    add_unit(ui, "V", "Tank", 6, 5, 4, "Cannon")
    add_force(ui, "Blues")
    add_unit(ui, "V", "Truck", 7, 3, 3, "Harpoon, Flamer")
    add_unit(ui, "U", "Squad", 4, 1, 2, "Rifles")
    ui.go("Battle")
    ui.click("Start battle")

    # Ramming Speed, and the Snap Fire that it draws.
    ui.click("Ramming Speed", "Actions")
    assert ui.sees("Move Tank up to 12")
    ui.press("Enter")
    ui.click("Squad")
    ui.press("Enter", "Enter")
    ui.click("No response")
    ui.press("Enter", "6")
    ui.fill("Shield now", 2)
    ui.press("Enter")
    assert {"Shield 2", "Restrictions Shoot, Run"} <= set(ui.texts("Characteristics"))
    assert not ui.sees("Overkill", "Actions")
    ui.press("?")
    assert ui.sees("Tank has the Shoot and Run restrictions.")
    assert ui.sees("A vehicle uses Ramming Speed in place of Overrun.")
    ui.press("Esc")

    # Overkill with both weapons, answered by Overcharge.
    ui.click("Truck", "Models")
    ui.press("O", "Enter")
    ui.click("Overcharge")
    ui.fill("Harpoon needs", 2)
    ui.press("Enter")
    assert ui.sees("a roll below Resolve 4, before modifiers, fails")
    ui.press("3", "4")
    assert ui.sees("1 locked, against Shield 5")
    ui.fill("Damage", "Turret jammed")
    ui.press("Enter")
    ui.click("Tank", "Models")
    assert "Shield 2" in ui.texts("Characteristics")

    ui.press("Ctrl+E")
    assert ui.sees("Overkill", "Actions")
    ui.press("O")
    ui.click("Squad")
    ui.press("Enter", "Enter", "5")
    ui.click("Removed")
    ui.press("Enter")
    ui.click("More tools")
    ui.click("End the battle")
    ui.click("Reds")
    ui.press("Enter")
    ui.click("Go to the Aftermath")
    ui.click("Record on the forces")
    assert not ui.sees("Record on the forces")

    ui.restart()
    ui.go("Forces")
    assert ui.sees("Turret jammed", "Damage")
    ui.press("G")
    ui.click("Blues")
    assert ui.sees("Squad was lost in Reds v Blues", "History")
    ui.press("Ctrl+Z")
    assert not ui.sees("Lost", "Units")


def test_back_and_a_restart_return_to_the_same_question(battle):
    ui = battle
    ui.press("O", "Enter")
    ui.click("Overcharge")
    ui.press("Enter", "5", "6")
    shown = ui.texts()
    ui.restart()
    assert ui.texts() == shown
    ui.press("Backspace", "Backspace", "Backspace")
    assert ui.sees("Does Dune Hauler Overcharge?", "Question")
    ui.press("Esc")
    assert ui.sees("Overkill", "Actions")


def test_undo_and_a_correction_each_lift_a_restriction(battle):
    ui = battle
    ui.press("R", "Enter", "Enter", "Ctrl+Z")
    assert ui.sees("Ramming Speed", "Actions")
    ui.press("Ctrl+Y", "Ctrl+K")
    ui.click("Shoot")
    ui.press("Enter")
    assert ui.sees("Overkill", "Actions")
    assert not ui.sees("Ramming Speed", "Actions")


def test_a_removed_unit_can_be_spared(battle):
    ui = battle
    ui.press("Ctrl+K")
    ui.click("Removed")
    ui.press("Enter")
    ui.click("More tools")
    ui.click("End the battle")
    ui.press("Enter")
    ui.click("Go to the Aftermath")
    ui.click("Bulwark")
    ui.press("Enter")
    ui.go("Forces")
    assert ui.sees("removed, but not lost", "History")
    assert not ui.sees("Lost", "Units")


def test_the_demo_is_of_the_game_on_view(battle):
    battle.menu("File", "Open the demo")
    assert (battle.store.path.stem, battle.sees("Bulwark", "Units")) == ("Demo", True)


def test_a_reinforcement_arrives_against_an_opponent_with_no_force(drive, tmp_path):
    ui = drive(demo_campaign(tmp_path / "commands.ashroad"))
    ui.go("Battle")
    ui.click("Salt Raiders", "Sides")
    ui.click("Whippet: Starts")
    ui.press("A", "Enter")
    ui.fill("Name", "Stranger")
    ui.click("Continue")
    ui.click("Start battle")
    ui.click("Whippet", "Models")
    assert not ui.sees("Overkill", "Actions")
    ui.press("A", "O")
    assert ui.sees("Overkill at Stranger")


def test_a_battle_of_this_game_loads_nothing_of_necromunda(tmp_path):
    script = f"""
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from tests.support.ui import Driver
app = QApplication([])
ui = Driver(Path({str(tmp_path / "commands.ashroad")!r}))
ui.go("Aftermath"), ui.go("Battle"), ui.click("Start battle"), ui.press("O", "Enter", "Enter", "Enter")
print(ui.sees("Target Lock with"), [name for name in sys.modules if "necromunda" in name])
ui.close()
"""
    demo_campaign(tmp_path / "commands.ashroad").close()
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT, check=False
    )
    assert done.stdout.strip() == "True []", done.stderr
