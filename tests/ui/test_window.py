import sys

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication

from ashroad.store.records import Gang
from ashroad.ui import theme
from ashroad.ui.faults import report_fault
from ashroad.ui.screen import Screen
from ashroad.ui.screens import GAMES, GameEntry, ScreenEntry
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import text_field
from ashroad.ui.widgets.page import column
from ashroad.ui.widgets.text import Label
from ashroad.ui.widgets.tiles import TileGrid


class Counting(Screen):
    def __init__(self, context):
        super().__init__(context)
        self.refreshes = 0
        self.count = Label()
        self.setLayout(column(self.count, Button("Found", self.found, key="F"), text_field("Note")))

    def found(self):
        with self.store.operation("Found A&B") as op:
            op.put(Gang(name="A&B"))

    def refresh(self):
        self.refreshes += 1
        self.count.setText(f"{len(self.store.gangs())} gangs")


@pytest.fixture
def ui(drive, monkeypatch):
    monkeypatch.setitem(sys.modules, "counting", sys.modules[__name__])
    screens = tuple(ScreenEntry(name, name.title(), "gangs", "counting:Counting") for name in ("one", "two"))
    monkeypatch.setitem(GAMES, "necromunda", GameEntry("Test", "", screens))
    return drive()


def test_a_screen_is_built_on_its_first_visit_and_refreshed_only_on_view(ui):
    first = ui.screen
    assert len(ui.window.findChildren(Counting)) == 1
    ui.press("Ctrl+2", "F", "F")
    assert (first.refreshes, ui.screen.refreshes) == (1, 3)
    ui.go("One")
    assert ui.sees("2 gangs")
    assert first.refreshes == 2


def test_the_edit_menu_names_the_step_as_typed_and_the_keys_undo_and_redo_it(ui):
    ui.press("Ctrl+Z")
    assert "nothing to undo" in ui.message
    ui.press("F")
    ui.menu("Edit", "Undo Found A&B")
    assert ui.sees("0 gangs")
    ui.press("Ctrl+Shift+Z")
    assert ui.sees("1 gangs")
    assert ui.message == "Redone: Found A&B"


def test_typing_in_a_field_sets_off_no_button(ui):
    ui.fill("Note", "fff")
    assert ui.sees("0 gangs")


def test_a_dialog_keeps_keys_and_tab_from_what_is_under_it(ui):
    ui.press("F")
    dialog = Dialog(ui.screen, "Ask")
    dialog.open()
    ui.press("F", "Ctrl+Z", "Ctrl+2", "Tab", "Tab", "Tab")
    assert dialog.isAncestorOf(ui.window.focusWidget())
    ui.press("Esc", "F")
    assert (ui.window.screen_name, len(ui.store.gangs())) == ("one", 2)


def test_the_window_comes_back_on_the_screen_it_was_left_on(ui):
    ui.go("Two")
    ui.restart()
    assert ui.window.screen_name == "two"


def test_the_theme_follows_the_system_while_the_window_is_open(ui):
    hints = QApplication.styleHints()
    for scheme, dark in ((Qt.ColorScheme.Dark, True), (Qt.ColorScheme.Light, False)):
        hints.colorSchemeChanged.emit(scheme)
        ui.settle()
        assert (ui.window.grab().toImage().pixelColor(1270, 715).lightness() < 80) is dark


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("tone", ["plain", "muted", "accent", "good", "warning", "bad", "special", "info"])
def test_every_tone_has_the_contrast_that_small_text_needs(qapp, tone, dark):
    def luminance(name):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in theme.colour(name).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    before = theme.is_dark()
    theme.choose(dark)
    ratios = [luminance(tone) / luminance(ground) for ground in ("window", "card", "control", f"{tone}_fill")]
    theme.choose(before)
    assert all(max(ratio, 1 / ratio) >= 4.5 for ratio in ratios)


def test_an_unexpected_error_is_logged_and_shown_once_with_a_way_on(ui, home):
    for _ in range(2):
        report_fault(ui.window, KeyError, KeyError("<b>hull</b>"), None)
    ui.settle()
    assert ui.sees("<b>hull</b>")
    assert "KeyError" in (home / "ashroad.log").read_text()
    ui.click("Go on")
    ui.press("F")
    assert ui.sees("1 gangs")


@pytest.mark.parametrize(("entry", "text"), [("Keys", "The app rolls the rest"), ("About", "unofficial")])
def test_help_opens(ui, entry, text):
    ui.menu("Help", entry)
    assert ui.sees(text)


def test_a_message_is_left_behind_with_its_screen(drive):
    ui = drive(demo=True)
    ui.click("Wick")
    ui.press("M")
    ui.click("Remove and refund")
    assert ui.message == "Removed Wick. Undo takes that back."
    ui.go("Battle")
    assert ui.message == ""


@pytest.mark.parametrize("screen", ["Gangs", "Battle", "Aftermath", "Campaign", "Odds", "Catalogue"])
def test_tab_reaches_every_button(drive, screen):
    ui = drive(demo=True)
    ui.go(screen)
    left = {each for each in ui.screen.findChildren(Button) if each.isVisible() and each.isEnabled()}
    assert left
    for _ in range(60):
        ui.send("Tab")
        left.discard(ui.window.focusWidget())
    assert [button.text() for button in left] == []


def test_the_first_screen_leads_to_the_demo(drive):
    ui = drive()
    ui.click("Try the demo")
    assert ui.sees("Rust Saints")


def test_the_arrows_work_the_roster_after_the_first_gang_is_founded(drive):
    ui = drive()
    ui.find("Found a gang…").setFocus()
    ui.press("Enter")
    ui.type("Saints")
    ui.press("Enter", "Down")
    assert ui.screen.current == "stash"


def test_the_keyboard_goes_back_to_the_list_when_its_widget_is_hidden(drive):
    ui = drive(demo=True)
    ui.click("Old Faithful", within="Roster")
    ui.find("Crew", TileGrid).setFocus()
    ui.screen.choose("stash")
    ui.settle()
    assert ui.window.focusWidget() is ui.find("Roster")


@pytest.mark.parametrize(("pixels", "length"), [(10, 140), (17, 170), (40, 187)])
def test_sizes_follow_the_system_font_as_far_as_the_screen_allows(qapp, monkeypatch, pixels, length):
    font = theme.system_font()
    font.setPixelSize(pixels)
    with monkeypatch.context() as patch:
        patch.setattr(theme, "system_font", lambda: font)
        patch.setattr(type(qapp.primaryScreen()), "availableSize", lambda _: QSize(1280, 720))
        theme.choose(theme.is_dark())
        grown = theme.px(140)
    theme.choose(theme.is_dark())
    assert grown == length
