"""A gang comes in from YakTribe, fights, and goes on to the arbitrator."""

from ashroad.necromunda.battle.state import Status
from ashroad.services.roster.books import load_gangs
from tests.support.outside_files import ROSTER, ganger, yaktribe
from tests.support.table import app_rolls, begin, model, select


def bring_in(ui, path, content=None):
    if content:
        path.write_bytes(content)
    ui.menu("File", "Import a gang…")
    ui.choose_file(path)
    ui.press("Enter")


def test_an_imported_weapon_is_fired_in_a_battle_and_the_gang_goes_to_the_arbitrator(drive, tmp_path):
    ui = drive()
    ash = ganger(1, "Ash", "Road Captain", 300, ["Heavy Bolter*", "Mesh Armor"])
    bring_in(ui, tmp_path / "site.json", yaktribe(ash, ganger(2, "Bolt")))
    assert ui.message == "Added Tar Kings: 2 models, rating 360."
    ui.press("Ctrl+Z")
    assert not ui.store.gangs()
    ui.press("Ctrl+Y")
    bring_in(ui, tmp_path / "theirs.csv", ROSTER.encode("cp1252"))
    ui.restart()

    begin(ui, 6, 1)
    select(ui, "Ash")
    app_rolls(ui, 4)
    ui.click("Shoot")
    ui.click("Noël")
    for _ in range(6):
        if ui.dialog:
            ui.press("A")
    assert not ui.dialog
    assert ui.sees("Heavy Bolter*", "Log")
    assert model(ui, "Noël").status == Status.OUT_OF_ACTION

    ui.press("Ctrl+E", "G")
    ui.choose_file(tmp_path / "kings.json")
    sent = load_gangs(ui.store)[0]
    ui.close()
    arbitrator = drive(tmp_path / "league.ashroad")
    bring_in(arbitrator, tmp_path / "kings.json")
    assert load_gangs(arbitrator.store) == [sent]
