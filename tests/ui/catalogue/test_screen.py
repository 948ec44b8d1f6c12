import pytest

from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import KINDS, Chassis, FighterType, WeaponType
from ashroad.services.catalogue import catalogue, custom_entries
from ashroad.services.packs import build_entry
from ashroad.ui.catalogue import sheets
from ashroad.ui.catalogue.forms import fields_for
from ashroad.ui.catalogue.inputs import split_names
from ashroad.ui.catalogue.parts import Inputs


@pytest.fixture
def ui(drive):
    driver = drive()
    driver.go("Catalogue")
    return driver


def test_a_search_finds_names_first_and_then_traits(ui):
    ui.type("LASGUN")
    assert ui.texts(within="Entries")[2] == "Lasgun"
    assert ui.sees("18 / 24", within="Weapons")
    ui.fill("Search names, traits and effects", "melta pistol")
    assert ui.sees("Inferno pistol", within="Entries")
    ui.type("zzz")
    assert ui.sees("Nothing matches")


def test_an_override_is_marked_survives_a_restart_and_can_be_taken_back(ui):
    ui.type("lasgun")
    ui.press("Enter")
    ui.fill("Cost", 99)
    ui.press("Enter")
    ui.restart()
    ui.click("House rules")
    assert ui.sees("Overridden")
    assert ui.sees("99 credits")
    ui.click("Back to built-in")
    assert ui.sees("No house rules yet")
    ui.press("Ctrl+Z")
    assert catalogue(ui.store).get(WeaponType, "Lasgun").cost == 99


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_can_be_added_and_undone(ui, kind):
    ui.click("Add…")
    ui.click(sheets.KIND_NAMES[kind][1].capitalize())
    ui.press("Enter")
    assert ui.sees("name: it is needed")
    ui.type("<b>x</b> & co")
    if kind == "skills":
        ui.fill("Skill set", "Club")
    ui.click("Save")
    assert [(entry.kind, entry.name) for entry in custom_entries(ui.store)] == [(kind, "<b>x</b> & co")]
    assert ui.sees("Custom")
    ui.press("Ctrl+Z")
    assert not ui.sees("<b>x</b>")


def test_a_weapon_sold_by_name_can_be_given_a_profile(ui):
    bare = next(weapon for weapon in built_in().all(WeaponType) if not weapon.profiles)
    ui.type(bare.name)
    ui.click("Edit…")
    ui.click("Add profile")
    for name, value in {
        "Short range": 12,
        "Long range": 6,
        "AP": -2,
        "Traits": "Melee, Arc (Front, Left)",
    }.items():
        ui.fill(name, value)
    ui.click("Save")
    assert ui.sees("beyond the long range")
    ui.fill("Long range", 24)
    ui.click("Save")
    ui.click("Save")
    (line,) = catalogue(ui.store).get(WeaponType, bare.name).profiles
    assert (line.short, line.long, line.ap, line.traits) == (12, 24, -2, ("Melee", "Arc (Front, Left)"))


def test_a_pack_goes_from_one_campaign_to_another_and_a_bad_one_changes_nothing(ui, drive, tmp_path):
    ui.click("Chassis")
    ui.press("Ctrl+D", "Enter", "Ctrl+K")
    ui.click("Save house rules")
    ui.choose_file(tmp_path / "club.json")
    (saved,) = custom_entries(ui.store)
    assert isinstance(saved, Chassis)
    ui.close()
    (tmp_path / "bad.json").write_text((tmp_path / "club.json").read_text().replace('"cost"', '"cots"', 1))
    friend = drive(tmp_path / "friend.ashroad")
    friend.go("Catalogue")
    for name, text, loaded in (("bad", "cots: there is no such field", []), ("club", saved.name, [saved])):
        friend.click("Packs")
        friend.click("Load a pack")
        friend.choose_file(tmp_path / f"{name}.json")
        assert friend.sees(text)
        friend.press("Enter")
        assert list(custom_entries(friend.store)) == loaded


@pytest.mark.parametrize("kind", KINDS)
def test_the_editor_offers_every_field_and_changes_nothing_by_itself(qapp, kind):
    fields = fields_for(kind, built_in())
    assert {field.key for field in fields} == set(KINDS[kind].model_fields)
    entries = sorted(built_in().all(KINDS[kind]), key=lambda entry: -len(entry.model_dump_json()))
    for entry in entries[:4] + entries[4::20]:
        assert build_entry(type(entry), Inputs(fields, entry.model_dump(mode="json")).read()) == entry


def test_an_item_names_the_lists_that_it_is_on_with_their_prices():
    book = built_in()
    holder = next(fighter for fighter in book.all(FighterType) if fighter.listings)
    listing = holder.listings[0]
    _, lines = sheets.related(book.item(listing.item), book)
    assert (holder.name, str(listing.cost), holder.gang) in [line[:3] for line in lines]


def test_names_split_at_commas_and_semicolons_outside_brackets():
    assert split_names(" a; b (c, d),, e ") == ["a", "b (c, d)", "e"]
