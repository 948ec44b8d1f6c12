import pytest

from ashroad.commands.settings import Settings
from ashroad.services.forces import roster
from tests.support.skirmish import demo_campaign


@pytest.fixture
def ui(drive, tmp_path):
    return drive(demo_campaign(tmp_path / "forces.ashroad"))


def test_a_unit_is_edited_and_keeps_what_is_known_of_its_weapons(ui):
    ui.press("F2")
    ui.fill("Name", "<b>A&B</b>")
    ui.fill("Weapons", "Flamer;  Main gun,")
    ui.press("Enter")
    ui.restart()
    assert ui.sees("<b>A&B</b>", "Units")
    assert [text for text in ui.texts("Weapons") if text in ("Flamer", "2D6", "Hull gun")] == [
        "Flamer",
        "2D6",
    ]
    ui.press("Ctrl+Z")
    assert ui.sees("Hull gun", "Weapons")


def test_a_missing_or_taken_name_is_refused_with_the_dialog_left_open(ui):
    ui.press("V", "Enter")
    assert ui.sees("A unit needs a name.")
    ui.press("Esc", "Ctrl+N")
    ui.type("salt  raiders")
    ui.press("Enter")
    assert ui.sees("There is already a force called salt raiders.")


def test_damage_is_noted_and_repaired(ui):
    ui.press("D")
    ui.type("Track blown")
    ui.press("Enter")
    assert ui.sees("Damaged", "Units")
    ui.click("Repair")
    assert not ui.sees("Damaged", "Units")
    assert ui.sees("Bulwark was repaired: Track blown", "History")


def test_a_unit_is_duplicated_lost_and_deleted(ui):
    for entry, shown in (("Duplicate", "Bulwark 2"), ("Duplicate", "Bulwark 3"), ("Mark as lost", "Lost")):
        ui.press("M")
        ui.click(entry)
        assert ui.sees(shown, "Units")
    ui.press("M")
    ui.click("Delete this unit")
    assert not ui.sees("Bulwark 3", "Units")


def test_undo_brings_a_deleted_force_back_into_view(ui):
    ui.press("G")
    ui.click("Delete this force")
    assert ui.sees("Skiff", "Units")
    ui.press("Ctrl+Z")
    assert ui.sees("Bulwark", "Units")


def test_settings_are_labelled_as_ours_and_can_be_changed_and_put_back(ui):
    ui.press("S")
    assert ui.sees("The defaults are this project's, not the game's.")
    ui.fill("Sides of the Target Lock die", 10)
    ui.fill("Overcharge applies", "drained")
    ui.click("Save")
    assert roster.settings(ui.store) == Settings(die=10, overcharge_applies=("Drained",))
    assert ui.sees("2D10", "Weapons")
    ui.press("S")
    ui.click("This project's defaults")
    ui.click("Save")
    assert roster.settings(ui.store) == Settings()
