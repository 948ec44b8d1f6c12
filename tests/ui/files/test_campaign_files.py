import pytest

from ashroad.services import backups, campaigns
from ashroad.store.store import Store


def rename(ui, name):
    ui.menu("File", "Rename campaign")
    ui.type(name)
    ui.press("Enter")


def restore(ui, reason):
    ui.menu("File", "Restore a backup")
    place = next(n for n, spot in enumerate(ui.find("Backups").spots()) if spot.detail.startswith(reason))
    ui.press(*["Down"] * place, "Enter")


def test_a_new_campaign_needs_only_a_name_and_never_replaces_another(drive, home):
    ui = drive()
    for _ in range(2):
        ui.press("Ctrl+Shift+N")
        ui.type("Ash/Dust: 2")
        ui.press("Enter")
    assert ui.window.windowTitle().startswith("Ash/Dust: 2")
    assert sorted(path.name for path in home.glob("*.ashroad")) == [
        "Ash Dust  2 2.ashroad",
        "Ash Dust  2.ashroad",
    ]


def test_a_campaign_can_be_made_in_any_folder_and_the_last_one_is_in_recent(drive, tmp_path):
    ui = drive()
    ui.menu("File", "New campaign")
    ui.click("Create elsewhere")
    ui.choose_file(tmp_path / "club")
    assert (ui.store.path, ui.dialog) == (tmp_path / "club.ashroad", None)
    ui.menu("File", "Open recent", "journey")
    assert ui.store.path.name == "journey.ashroad"


def test_a_saved_copy_opens_with_everything_in_it(drive, tmp_path):
    ui = drive()
    rename(ui, "Long Haul")
    ui.menu("File", "Save a copy")
    ui.choose_file(tmp_path / "copy.ashroad")
    ui.press("Ctrl+O")
    ui.choose_file(tmp_path / "copy.ashroad")
    assert (ui.store.path.name, ui.store.campaign().name) == ("copy.ashroad", "Long Haul")


def test_restoring_a_backup_loses_nothing(drive):
    ui = drive()
    ui.menu("File", "Restore a backup")
    ui.click("Back up now")
    ui.press("Esc")
    rename(ui, "Later")
    restore(ui, "Made by hand")
    assert ui.store.campaign().name == "journey"
    restore(ui, "Before a restore")
    assert ui.store.campaign().name == "Later"


def test_a_file_that_is_no_campaign_is_left_alone_and_the_open_one_stays(drive, tmp_path):
    stray = tmp_path / "notes.ashroad"
    stray.write_text("Not a database, whatever its name says. " * 50)
    ui = drive()
    ui.window.take_file(stray)
    ui.settle()
    assert ui.sees("notes.ashroad is not an Ashroad campaign")
    assert ui.store.path.name == "journey.ashroad"
    assert stray.read_text().startswith("Not a database")


def test_a_damaged_file_offers_its_newest_backup_at_launch(drive, store):
    backups.back_up(store, "Made by hand")
    store.close()
    store.path.write_bytes(store.path.read_bytes()[:5000])
    ui = drive(store.path)
    assert ui.sees("test.ashroad is damaged")
    ui.click("Restore the backup")
    assert (ui.store.path, ui.store.campaign().name) == (store.path, "Test")


@pytest.mark.parametrize(
    ("game", "cause"), [("necromunda", "already open"), ("chess", "does not have: chess")]
)
def test_a_campaign_that_cannot_be_shown_says_why_and_the_stand_in_is_not_remembered(
    drive, tmp_path, game, cause
):
    with Store.create(tmp_path / "other.ashroad", name="Other", game=game) as other:
        if game == "chess":
            other.close()
        ui = drive(other.path)
        assert ui.sees(cause)
        assert ui.store.path not in campaigns.recent()
