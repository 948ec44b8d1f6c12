import random
import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPrintSupport import QPrintDialog

from ashroad.necromunda.battle.actions import ACTIONS
from ashroad.necromunda.battle.state import Vehicle
from ashroad.necromunda.gang import costs
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.demo import fill_demo
from ashroad.ui.gangs.words import number
from ashroad.ui.printing import cards, document, reference, setting
from ashroad.ui.printing.document import REFERENCE, ROSTER, Order, pages, paper_layout
from ashroad.ui.printing.facts import card_facts
from ashroad.ui.printing.preview import PagePreview
from ashroad.ui.printing.setting import Setter, Shaped
from tests.support.outside_files import planned
from tests.support.random_gangs import random_gang

pytestmark = pytest.mark.usefixtures("qapp")

PAPERS = [(paper, turned) for paper in ("A4", "Letter") for turned in (False, True)]
LONG_NAMES = ["W" * 120, "Ash of the Long Road " * 5, "灰烬之路" * 30, "محارب الرماد " * 9, "<b>x</b>"]
TEN_PROFILES = "Grenade launcher [Smoke, Flares, Choke gas, Plasma, Scare gas], Plasma pistol, Power sword"


def box(mark):
    thing = mark.thing
    if isinstance(thing, Shaped):
        rect = thing.line.naturalTextRect()
    else:
        rect = (
            QRectF(thing.p1(), thing.p2()).normalized() if isinstance(thing, QLineF) else thing.boundingRect()
        )
    return rect.translated(mark.x, mark.y)


def flat(page):
    return [mark._replace(x=x + mark.x, y=y + mark.y) for x, y, marks in page for mark in marks]


def said(marks):
    return list(dict.fromkeys(mark.thing.layout.text() for mark in marks if isinstance(mark.thing, Shaped)))


def outlines(page):
    return [rect for rect in map(box, page) if min(rect.width(), rect.height()) > 500]


def assert_tidy(marks, frame):
    """All of it is inside the frame, and no text runs into other text."""
    words = [box(mark).adjusted(1, 1, -1, -1) for mark in marks if isinstance(mark.thing, Shaped)]
    assert all(
        frame.contains(each.topLeft()) and frame.contains(each.bottomRight()) for each in map(box, marks)
    )
    assert not any(one.intersects(other) for n, one in enumerate(words) for other in words[:n])


def one_model(store, name, equipment=TEN_PROFILES, kind="Road Captain", injuries=""):
    return planned(store, f'Name,Type,Equipment,Injuries\n{name},{kind},"{equipment}",{injuries}').after


@pytest.mark.parametrize("name", LONG_NAMES, ids=range(len(LONG_NAMES)))
def test_a_long_name_and_ten_profiles_fit_one_card(store, name):
    gang = one_model(store, name)
    facts = card_facts(gang, gang.models[0])
    (card,) = cards.cards_of(Setter(), facts, gang.name)
    assert sum(bool(row.cells) for row in facts.weapons) == 10
    assert {name.strip(), *(row.name for row in facts.weapons)} <= set(said(card))
    assert_tidy(card, QRectF(0, 0, cards.WIDTH, cards.HEIGHT))


@pytest.mark.parametrize("kind", ["Road Captain", "Rockgrinder"])
def test_so_do_ten_separate_weapons_with_many_traits(store, kind):
    arsenal = (
        "Heavy bolter, Autocannon, Lascannon, Multi-melta, Heavy flamer, Mortar, Rad cannon, Storm bolter"
    )
    gang = one_model(store, LONG_NAMES[0], f"{arsenal}, Grav cannon, Harpoon launcher", kind, "Eye Injury")
    (card,) = cards.cards_of(Setter(), card_facts(gang, gang.models[0]), gang.name)
    assert_tidy(card, QRectF(0, 0, cards.WIDTH, cards.HEIGHT))


def test_what_cannot_fit_goes_on_to_another_card(store):
    gang = one_model(store, "Ash", ", ".join([TEN_PROFILES] * 3))
    model = replace(gang.models[0], notes="word " * 900)
    faces = cards.cards_of(Setter(), card_facts(gang, model), gang.name)
    assert "Ash, continued" in said(faces[1])
    lines = [mark.thing for face in faces for mark in face if isinstance(mark.thing, Shaped)]
    assert sum(each.line.textLength() for each in lines if each.layout.text().startswith("word")) == 4499
    for face in faces:
        assert_tidy(face, QRectF(0, 0, cards.WIDTH, cards.HEIGHT))


def test_a_vehicles_card_has_its_arcs_upgrades_damage_and_boxes(store):
    gang = one_model(store, "Mule", "Mining laser, Crash cage", "Ridgerunner", "Damaged Frame")
    facts = card_facts(gang, gang.models[0])
    (card,) = cards.cards_of(Setter(), facts, gang.name)
    assert all(
        any(part in text for text in said(card)) for part in ("Arc (Front)", "Crash cage", "Damaged Frame")
    )
    assert facts.boxes[0] == ("HP", 2)
    drawn = [box(mark) for mark in card if not isinstance(mark.thing, Shaped) and mark.shade == setting.BLACK]
    squares = [rect for rect in drawn if rect.width() == pytest.approx(rect.height())]
    assert len(squares) == 5, "two Hull Points, Stalled, Broken and the laser's ammunition"


@pytest.mark.parametrize(("paper", "turned"), PAPERS)
def test_every_card_is_whole_and_true_to_size_on_every_paper(paper, turned):
    gang, layout = (
        random_gang(random.Random(3), [f"Model {n}" for n in range(20)]),
        paper_layout(paper, turned),
    )
    width, height = document.size_of(layout)
    printed = [*map(flat, pages(Order(gang), layout))]
    for page in printed:
        assert {(rect.width(), rect.height()) for rect in outlines(page)} == {(900, 840)}
        assert_tidy(page, QRectF(99, 99, width - 198, height - 198))
    names = {text for page in printed for text in said(page) if re.fullmatch(r"Model \d+", text)}
    assert names == {model.title for model in gang.models if model.serving}
    sizes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", document.pdf(Order(gang), layout))
    points = {"A4": [595, 842], "Letter": [612, 792]}[paper]
    assert [[float(side) for side in size] for size in sizes] == [points[::-1] if turned else points] * len(
        printed
    )


@pytest.mark.parametrize(("paper", "turned"), PAPERS)
def test_the_roster_and_the_reference_take_one_page_each(paper, turned):
    gang, layout = (
        random_gang(random.Random(4), [f"Model {n}" for n in range(20)]),
        paper_layout(paper, turned),
    )
    roster, actions = map(flat, pages(Order(gang, [ROSTER, REFERENCE]), layout))
    assert any(f"Rating {number(costs.rating(gang))}" in text for text in said(roster))
    assert {action.label for action in ACTIONS[Vehicle].values()} <= set(said(actions))
    for page in (roster, actions):
        assert_tidy(page, QRectF(0, 0, *document.size_of(layout)))


def test_the_reference_speaks_of_any_vehicle():
    found = {heading: {entry.label: entry for entry in entries} for heading, entries in reference.sections()}
    assert found["Mobile"]["Full Throttle"].text.startswith("Up to 3 × M")
    assert found["Mobile"]["Drift"].text.startswith("Up to half M")
    assert "Handling test" in found["Stalled"]["Jump Start"].text
    assert "Move" not in found["Stalled"] and list(found["Broken and Stalled"]) == ["Burn Out"]
    assert not [
        entry
        for entries in found.values()
        for entry in entries.values()
        if re.search(r"\d{3}(?!°)", entry.text)
    ]


def test_a_page_of_cards_is_light_on_ink():
    page = pages(Order(random_gang(random.Random(5), list("ABCDEFGH"))), paper_layout("A4", False))[0]
    image = QImage(1052, 1485, QImage.Format.Format_Grayscale8)
    image.fill(255)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(0.5, 0.5)
        setting.draw(painter, page)
    assert 0.01 < 1 - sum(image.constBits()) / 255 / image.sizeInBytes() < 0.08


def shown(ui):
    return [text for page in ui.find("Pages", PagePreview).pages for text in said(flat(page))]


def test_only_the_chosen_crew_is_printed(drive, store, tmp_path):
    fill_demo(store)
    ours, theirs = (battles.force(store, row.id) for row in store.gangs())
    away = next(row.id for row in store.models(store.gangs()[0].id) if row.data["name"] == "Pip")
    battles.start(store, [Crew(ours, left_out=frozenset({away})), Crew(theirs)], name="Toll Bridge")
    ui = drive(store)
    ui.press("Ctrl+P")
    assert {"Pip", "Wick"} <= set(shown(ui))
    ui.fill("Models", "Crew of Toll Bridge")
    ui.click("Wick")
    assert "Marrow" in shown(ui) and not {"Pip", "Wick"} & set(shown(ui))
    ui.click("Roster")
    ui.fill("Paper", "Letter")
    ui.click("Save as PDF")
    ui.choose_file(tmp_path / "crew.pdf")
    assert (tmp_path / "crew.pdf").read_bytes().count(b"/MediaBox [0 0 612") == 2
    ui.restart()
    ui.press("Ctrl+P")
    assert ui.sees("Letter")


def test_print_goes_through_the_systems_dialog(drive, tmp_path):
    ui = drive(demo=True)
    ui.press("Ctrl+P")
    ui.click("Print…")
    chooser = ui.window.findChild(QPrintDialog)
    chooser.printer().setOutputFileName(str(tmp_path / "printer.pdf"))
    chooser.done(QPrintDialog.DialogCode.Accepted)
    ui.settle()
    assert (tmp_path / "printer.pdf").read_bytes().count(b"/MediaBox") == 2
