"""What a player meets when the program, the disk or the file fails in the middle of things."""

import shutil
import sys
from functools import partial

import pytest

from ashroad.engine.errors import Refused
from ashroad.services import bug_reports, campaigns
from ashroad.services.aftermath.errands import Errand
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from ashroad.services.checking import check_campaign
from ashroad.store.operation import Operation
from ashroad.store.store import Store
from ashroad.ui.dice.dialog import DiceDialog
from ashroad.ui.faults import report_fault
from tests.support.campaign_files import BAD_FILES, contents, full_disk
from tests.support.well_used import BUILDERS, FORMATS, unpack

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has neither fault")


@pytest.fixture
def club(tmp_path):
    (tmp_path / "stick").mkdir()
    with Store(unpack(FORMATS / "1-necromunda.ashroad.xz", tmp_path / "stick")) as store:
        Errand.resume(store).cancel()
    return store.path


def at_the_table(ui):
    """Goes to the battle, whose dice dialog opens in mid-roll."""
    ui.window.go("battle")
    ui.settle()
    assert isinstance(ui.dialog, DiceDialog)
    return ui


def position(ui):
    return ui.texts(), list(ui.screen.session.log), ui.store.pending(ui.screen.session.id)


@pytest.mark.parametrize("case", ["empty", "pages short", "scribbled on", "foreign", "newer"])
def test_opening_a_bad_file_says_why_and_changes_nothing(drive, club, case):
    spoil, words = BAD_FILES[case]
    spoil(club)
    before = contents(club.parent)
    ui = drive()
    ui.press("Ctrl+O")
    ui.choose_file(club)
    assert ui.sees(words)
    assert (ui.store.path.name, contents(club.parent)) == ("journey.ashroad", before)


def test_a_read_only_file_is_not_opened(drive, club):
    club.chmod(0o444)
    before = contents(club.parent)
    assert drive(club).sees("read-only")
    assert contents(club.parent) == before


@posix
def test_a_full_disk_in_mid_roll_keeps_the_question_and_play_goes_on(drive, club):
    ui = at_the_table(drive(club))
    before = position(ui)
    with full_disk():
        ui.press("Space")
    assert "full" in " ".join([ui.message, *ui.texts()])
    assert position(ui)[1:] == before[1:]
    ui.press("Space")
    assert position(ui)[1:] != before[1:]
    ui.close()
    assert "is sound" in check_campaign(club)


@posix
def test_when_the_folder_vanishes_in_mid_roll_a_copy_resumes_at_the_same_question(drive, club, tmp_path):
    ui = at_the_table(drive(club))
    before = position(ui)
    shutil.rmtree(club.parent)
    ui.press("Space")
    assert "is no longer in" in " ".join([ui.message, *ui.texts()])
    ui.press("Esc")
    ui.menu("File", "Save a copy")
    ui.choose_file(tmp_path / "rescued.ashroad")
    ui.close()
    assert position(at_the_table(drive(tmp_path / "rescued.ashroad"))) == before


@posix
def test_quitting_after_the_folder_has_vanished_keeps_the_campaign_for_the_next_launch(drive, club):
    ui = drive(club)
    rows = ui.store.dump()
    shutil.rmtree(club.parent)
    ui.close()
    with campaigns.open_default() as store:
        assert (store.path.name, store.dump()) == ("1-necromunda (rescued).ashroad", rows)


def test_a_refusal_from_an_event_handler_is_shown_in_its_own_words(drive):
    ui = drive()
    report_fault(ui.window, Refused, Refused("Error calling Python override of QWidget::event(): No."), None)
    assert ui.message == "No."


def test_an_unexpected_fault_rolls_back_is_logged_and_can_be_reported(drive, club, tmp_path, monkeypatch):
    ui = at_the_table(drive(club))
    before, rows = position(ui), ui.store.dump()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "excepthook", partial(report_fault, ui.window))
        patch.setattr(Operation, "finish", lambda self: 1 / 0)
        ui.click("Roll the rest")
    assert ui.sees("ZeroDivisionError")
    assert ui.store.dump() == rows
    assert "ZeroDivisionError" in (campaigns.home() / "ashroad.log").read_text()
    ui.click("Save a bug report")
    ui.press("Enter")
    ui.choose_file(tmp_path / "report")
    ui.press("Space")
    assert position(ui)[1:] != before[1:]
    ui.close()

    ui = at_the_table(drive(tmp_path / "report.ashroad"))
    assert position(ui) == before
    assert "ZeroDivisionError" in ui.store.documents(bug_reports.KIND)[0].data["fault"]


@pytest.mark.parametrize("game", BUILDERS)
def test_any_battle_can_be_saved_alone_as_a_sound_campaign(drive, tmp_path, game):
    report = tmp_path / "report.ashroad"
    with Store(unpack(FORMATS / f"1-{game}.ashroad.xz", tmp_path)) as store:
        for battle in store.battles():
            bug_reports.save(store, battle.id, report)
            assert "1 battle." in check_campaign(report)
            ui = drive(report)
            assert ui.store.battles() == [battle]
            assert Session(ui.store, battle.id).log == Session(store, battle.id).log
            ui.window.go("battle")
            ui.window.go("aftermath")
            ui.close()


def test_the_help_menu_saves_the_battle_in_play_and_never_over_the_campaign(drive, club, tmp_path):
    ui = drive(club)
    ui.menu("Help", "Save a battle")
    ui.press("Enter")
    ui.choose_file(tmp_path / "report")
    with Store(tmp_path / "report.ashroad") as report:
        assert [battle.id for battle in report.battles()] == [battles.in_play(ui.store)]
    with pytest.raises(Refused, match="own file"):
        bug_reports.save(ui.store, battles.in_play(ui.store), club)
