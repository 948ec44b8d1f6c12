from fractions import Fraction

import pytest
from PySide6.QtGui import QTextDocument

from ashroad.engine.errors import Refused
from ashroad.ui.theme import line_height
from ashroad.ui.widgets.bars import percent
from ashroad.ui.widgets.button import Button, show_menu
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import SearchField, form, text_field
from ashroad.ui.widgets.lines import Line, LogList
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.paint import wrapped_height
from ashroad.ui.widgets.text import plain_tip
from ashroad.ui.widgets.tiles import Tile, TileGrid
from ashroad.ui.widgets.toast import Toast
from ashroad.ui.widgets.weapons import WeaponRow, WeaponTable

AWKWARD = "<b>x</b> & A&B"


@pytest.fixture
def show(drive):
    def start(*widgets):
        ui = drive()
        dialog = Dialog(ui.window, "Kit", height=500)
        add(dialog.body, *widgets)
        dialog.open()
        ui.settle()
        return ui

    return start


def test_a_tooltip_shows_markup_as_typed(qapp):
    shown = QTextDocument()
    shown.setHtml(plain_tip(f"{AWKWARD}\nnext"))
    assert shown.toPlainText() == f"{AWKWARD}\nnext"


def test_an_ampersand_in_a_button_or_menu_is_no_shortcut(show):
    chosen = []
    button = Button(AWKWARD, lambda: show_menu(button, [(AWKWARD, lambda: chosen.append(1))]))
    ui = show(button)
    ui.click(AWKWARD)
    ui.click(AWKWARD)
    assert chosen == [1]
    assert button.shortcut().isEmpty()


def test_a_refusal_from_a_button_is_a_message(show):
    def refuse():
        raise Refused("The gang cannot pay.")

    ui = show(Button("Buy", refuse, key="B"))
    ui.press("B")
    assert ui.message == "The gang cannot pay."


def test_the_key_of_a_disabled_button_does_nothing(show):
    pressed = []
    button = Button("Buy", lambda: pressed.append(1), key="B")
    ui = show(button)
    ui.press("B")
    button.setEnabled(False)
    ui.press("B")
    assert pressed == [1]


def test_a_card_list_is_worked_from_its_search_field_and_skips_headings(show):
    cards, opened = CardList("Models"), []
    cards.set_sections(
        [Section(side, [Card(f"{side}{n}", f"{side} {n}") for n in range(300)]) for side in "AB"]
    )
    cards.activated.connect(opened.append)
    ui = show(SearchField("Search", cards), cards)
    ui.click("A 299")
    ui.find("Search").setFocus()
    ui.press("Down", "Enter")
    assert opened == ["B0"]


def test_enter_in_a_list_that_opens_nothing_is_the_dialogs(show):
    cards, done = CardList("Models"), []
    cards.set_cards([Card("a", "Wick")])
    ui = show(cards)
    ui.dialog.set_action("Go", lambda: done.append(cards.current))
    ui.press("Down", "Enter")
    assert done == ["a"]


def test_tiles_answer_to_keys_clicks_and_arrows(show):
    tiles, pressed = TileGrid("Actions"), []
    tiles.set_tiles([Tile(name, name, key=name[0]) for name in ("Move", "Ram", "Spin")])
    tiles.pressed.connect(pressed.append)
    ui = show(tiles)
    ui.press("R", "Down", "Enter")
    ui.click("Move")
    assert pressed == ["Ram", "Spin", "Move"]


def test_every_trait_stays_inside_the_table_with_its_own_tooltip(show):
    table = WeaponTable(("Weapon", "S", "Traits"))
    table.set_rows([WeaponRow("Gun", ("3",), tuple((f"Trait {n}", f"Tip {n}") for n in range(20)))])
    ui = show(table, None)
    assert ui.tip("Trait 19") == "Tip 19"
    assert all(table.rect().contains(spot.rect) for spot in table.spots()[3:])


def test_a_long_log_scrolls_to_its_very_last_line(show):
    log = LogList("Log")
    log.set_lines([Line(f"Line {n}", detail="word " * (n % 40)) for n in range(5000)])
    ui = show(log)
    ui.press("End")
    assert log.spots()[-1].text == "Line 4999"
    assert log.rect().contains(log.spots()[-1].rect)


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (Fraction(1, 6**500), "<1%"),
        (0.004, "<1%"),
        (Fraction(13, 18), "72%"),
        (0.996, ">99%"),
        (1 - Fraction(1, 6**30), ">99%"),
        (1, "100%"),
    ],
)
def test_only_what_is_certain_reads_as_certain(chance, text):
    assert percent(chance) == text


def test_a_message_keeps_clear_of_a_tall_dialogs_buttons(drive):
    ui = drive()
    dialog = Dialog(ui.window, "Tall", height=700)
    dialog.open()
    ui.window.tell("Undone: something")
    ui.settle()
    footer = dialog.footer.geometry().translated(dialog.card.pos())
    assert ui.message and not ui.window.findChild(Toast).geometry().intersects(footer)
    ui.press("Esc")
    assert ui.window.findChild(Toast).y() > footer.top()


def test_a_word_wider_than_its_column_is_broken(drive):
    drive()
    assert wrapped_height("Donaudampfschifffahrtsgesellschaft", 120) > line_height()


def test_a_dialog_taller_than_the_window_scrolls_and_tab_follows(drive):
    ui = drive()
    ui.window.resize(960, 470)
    dialog, fields = Dialog(ui.window, "Long"), [text_field(f"Field {n}") for n in range(15)]
    dialog.body.addLayout(form(*fields))
    dialog.open()
    ui.settle()
    ui.press(*["Tab"] * 14)
    last = fields[-1]
    assert last.height() >= last.sizeHint().height()
    assert ui.window.childAt(last.mapTo(ui.window, last.rect().center())) is last is ui.window.focusWidget()
