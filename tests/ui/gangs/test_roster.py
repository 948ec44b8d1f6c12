from dataclasses import replace
from functools import partial

import pytest
from PySide6.QtGui import QColor, QImage

from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import GangType
from ashroad.necromunda.gang import workshop
from ashroad.necromunda.gang.model import Harm, State
from ashroad.services.roster.books import change_gang
from ashroad.services.roster.portraits import portrait


def shown(ui):
    return ui.screen.gang.model(ui.screen.current)


def totals(ui):
    return [ui.find(name).text() for name in ("Rating", "Credits", "Wealth")]


def found(ui, name, gang_type):
    ui.press("Ctrl+N")
    ui.fill("Name", name)
    ui.fill("Gang type", gang_type)


def test_every_gang_type_can_be_founded_and_hires_its_leader(drive):
    ui = drive()
    for gang_type in built_in().all(GangType):
        found(ui, "x" * (len(ui.store.gangs()) + 1), gang_type.name)
        ui.press("Enter", "H", "Enter", "Enter")
        assert (ui.screen.gang.type, shown(ui).category) == (gang_type.name, "Leader")


def test_a_gang_needs_a_name_of_its_own(ui):
    ui.press("Ctrl+N", "Enter")
    assert ui.sees("Give the gang a name.")
    ui.type("rust saints")
    ui.press("Enter")
    assert ui.sees("There is already a gang called")


def test_venators_rank_their_skill_sets(drive):
    ui = drive()
    found(ui, "Hounds", "Venators")
    ui.fill("First Primary set", "Brawn")
    ui.press("Enter")
    assert ui.sees("four different")
    ui.fill("First Primary set", "Shooting")
    ui.press("Enter", "H", "Enter", "Enter")
    assert (shown(ui).primary, shown(ui).secondary) == (
        ("Shooting", "Brawn", "Leadership"),
        ("Combat", "Cunning"),
    )


def test_an_outcast_takes_the_skill_sets_of_an_archetype(drive):
    ui = drive()
    found(ui, "Dregs", "Underhive Outcasts")
    ui.press("Enter", "H")
    ui.fill("Archetype", "Gunslinger")
    ui.fill("Starting skill", "Fast Shot (Shooting)")
    ui.press("Enter")
    assert (shown(ui).secondary, shown(ui).skills) == (("Cunning", "Savant"), ("Fast Shot",))


def test_a_limit_is_foretold_allowed_and_marked_until_it_is_undone(ui):
    ui.press("H")
    assert ui.sees("exactly one Leader, and this one has 2")
    ui.press("Enter", "Enter")
    assert ui.sees("Choose a starting skill")
    ui.click("Whole gang")
    assert ui.sees("2 limits", "Roster")
    assert ui.sees("5 credits over its budget", "Broken limits")
    assert ui.store.undo_name() == "Hire Road Captain"
    ui.press("Ctrl+Z")
    assert not ui.sees("limit")


def test_rename_note_copy_reorder_and_retire(ui):
    ui.click("Pip")
    ui.press("F2")
    ui.type("<b>x</b> & co")
    ui.press("Enter", "N")
    ui.type("Owes money")
    ui.press("Ctrl+Enter")
    assert ui.sees("<b>x</b> & co", "Roster") and ui.sees("Owes money")
    ui.press("Ctrl+D", "Ctrl+Up")
    assert [model.name for model in ui.screen.gang.models[-2:]] == ["<b>x</b> & co 2", "<b>x</b> & co"]
    assert totals(ui) == ["1,465", "35", "1,500"]
    ui.press("M")
    ui.click("Retire <b>x</b> & co 2")
    assert totals(ui) == ["1,400", "35", "1,465"]
    assert ui.sees("2 items", "Roster")


def test_models_hired_without_a_name_are_told_apart(ui):
    for _ in range(2):
        ui.press("V", "Enter", "Enter")
    names = [(model.title, model.name) for model in ui.screen.gang.models[-2:]]
    assert names == [("Outrider Quad", "Iron Rider"), ("Outrider Quad 2", "Iron Rider 2")]


def test_a_beast_waits_in_the_stash_for_a_new_owner(ui):
    ui.click("Marrow")
    ui.press("E")
    ui.type("cyber-mastiff")
    ui.press("Enter", "Esc", "M")
    ui.click("Retire Marrow")
    assert ui.sees("No owner", "Roster") and totals(ui)[0] == "1,200"
    ui.click("Cyber-Mastiff", "Roster")
    ui.press("M")
    ui.click("Give to")
    ui.press("Enter")
    assert ui.sees("owner: Vesper") and totals(ui)[0] == "1,300"


def test_a_model_is_hired_into_another_gang(ui):
    ui.click("Wick")
    ui.press("M")
    ui.click("Hire into another gang")
    ui.press("Enter")
    assert (ui.screen.gang.name, shown(ui).name) == ("Cinder Kin", "Wick")


def test_state_and_captives(ui):
    ui.click("Wick")
    ui.press("S")
    ui.fill("State", "Captive")
    ui.press("Enter")
    assert (shown(ui).state, shown(ui).captor) == (State.CAPTIVE, "Cinder Kin")
    ui.press("G")
    ui.click("Cinder Kin")
    ui.click("0 items")
    assert ui.sees("Captive from Rust Saints")


def test_skills_are_given_and_taken_away(ui):
    ui.click("Marrow")
    ui.press("K")
    ui.type("catfall")
    ui.press("Enter")
    assert ui.sees("Falls and jumps count half", "Skills")
    ui.click("Nerves of Steel", "Skills")
    ui.click("Nerves of Steel", double=True)
    assert shown(ui).skills == ("Catfall",)


def test_a_modifier_changes_a_characteristic_and_the_cost_and_says_so(ui):
    ui.click("Wick")
    ui.press("M")
    ui.click("Add a modifier")
    ui.fill("Name", "Iron flesh")
    ui.fill("Adds to the cost", "-10")
    ui.click("Add change")
    ui.fill("Characteristic", "T")
    ui.fill("Steps better", "1")
    ui.press("Enter")
    ui.click("Save")
    assert ui.tip("T 4▲") == "Base: 3\nIron flesh: 4"
    assert ui.texts("Cost")[-4:] == ["Iron flesh", "−10", "Total", "90"]
    assert totals(ui) == ["1,390", "100", "1,490"]


def test_an_equipment_set_changes_the_card_and_not_the_cost(ui):
    ui.click("Marrow")
    ui.press("M")
    ui.click("New equipment set")
    ui.click("Boltgun")
    ui.click("Save")
    assert ui.sees("Chainsword", "Weapons") and not ui.sees("Boltgun", "Weapons")
    assert totals(ui)[0] == "1,400"


def test_a_portrait_is_shrunk_and_kept_and_another_file_is_refused(ui, tmp_path):
    picture = QImage(1200, 900, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    picture.save(str(tmp_path / "wick.png"))
    (tmp_path / "notes.png").write_text("no picture")
    ui.click("Wick")
    id = shown(ui).id
    for name in ("wick.png", "notes.png"):
        ui.press("M")
        ui.click("Choose a portrait")
        ui.choose_file(tmp_path / name)
    assert "notes.png cannot be read as a picture" in ui.message
    ui.restart()
    ui.click("Wick")
    assert ui.find("Portrait").isVisible()
    assert QImage.fromData(portrait(ui.store, id)).width() == 384


def test_credits_are_adjusted_with_a_reason_that_the_history_keeps(ui):
    ui.press("C")
    ui.fill("New total", "70")
    ui.fill("Reason", "A fine")
    ui.press("Enter", "Ctrl+H")
    assert ui.texts("Full history")[0] == "A fine"
    assert ui.texts("Full history")[1].startswith("−30")


@pytest.mark.parametrize(("entry", "count"), [("Copy the gang", 3), ("Delete the gang", 1)])
def test_a_gang_is_copied_or_deleted_and_that_is_undone(ui, entry, count):
    gang = ui.screen.gang
    ui.press("G")
    ui.click(entry)
    assert len(ui.store.gangs()) == count
    ui.press("Ctrl+Z")
    assert (len(ui.store.gangs()), ui.screen.gang) == (2, gang)


def test_a_card_offers_what_its_record_allows(ui):
    roster = ui.screen.gang
    quad, leader = roster.models[1], roster.models[3]
    change = partial(change_gang, ui.store, roster.id, "Change", "Changed")
    change(lambda gang: workshop.damage(gang, quad.vehicle.id, Harm(name="Handling Glitch")))
    change(lambda gang: gang.updated(replace(leader, xp=7)))
    assert ui.sees("Can advance", "Roster") and ui.sees("1 damage", "Roster")
    for model, tile in (
        ("Marrow", "Advance"),
        ("Marrow", "7 XP"),
        ("Wick", "Add an injury"),
        ("Tick", "Repair"),
    ):
        ui.click(model, "Roster")
        ui.click(tile)
        assert ui.sees(model), tile
        ui.dialog.reject()
        ui.settle()
    ui.click("Handling Glitch", "Lasting Damage")
    ui.click("Remove")
    assert not shown(ui).vehicle.damage


def test_a_trait_explains_itself(ui):
    ui.click("Marrow")
    table, point = ui.point_at("Parry", "Weapons")
    assert "hit" in table.spot_at(point).tip
