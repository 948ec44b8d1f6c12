from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication

from ashroad.services.exchange import exporting
from ashroad.services.roster import gangs
from ashroad.services.roster.books import load_gangs
from ashroad.ui.widgets.toast import Toast
from tests.support.outside_files import ROSTER, ROWS, delimited, ganger, imported, yaktribe


def drop(ui, path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    event = QDropEvent(
        QPointF(), Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    )
    ui.window.dropEvent(event)
    ui.settle()


def test_a_dropped_file_is_previewed_and_cancelling_changes_nothing(drive, tmp_path):
    ui = drive()
    drop(ui, tmp_path / "r.csv", ROSTER.replace("Brine", "<b>x</b>"))
    assert ui.sees("New gang: Slag Dogs") and ui.sees("rating 510") and ui.sees("<b>x</b>")
    ui.press("Esc")
    assert not ui.store.gangs()


def test_a_near_match_is_taken_only_when_chosen(drive, tmp_path):
    ui = drive()
    drop(ui, tmp_path / "y.json", yaktribe(ganger(1, "Ash", equipment=["Warden Stub Gun", "Heavy Lasgun"])))
    ui.fill("Warden Stub Gun", "Stub gun")
    ui.click("Import")
    items = load_gangs(ui.store)[0].models[0].items
    assert [(item.name, item.match) for item in items] == [
        ("Warden Stub Gun", "Stub gun"),
        ("Heavy Lasgun", ""),
    ]


def test_pasted_cells_with_strange_headings_are_mapped_and_named(drive):
    ui = drive()
    QGuiApplication.clipboard().setText("Wer\tWas\tPreis\nAsh\tGunner\t77\n")
    ui.press("Ctrl+Shift+V")
    assert ui.sees("no column headed Name or Type")
    for heading, field in (("Wer", "Name"), ("Was", "Type"), ("Preis", "Cost")):
        ui.fill(heading, field)
    ui.fill("Gang name", "Blech")
    ui.press("Enter")
    assert ui.message == "Added Blech: 1 model, rating 77."


def test_an_older_gang_file_shows_what_would_be_lost_and_needs_a_tick(drive, store, tmp_path):
    gang = imported(store, ROSTER)
    old = exporting.as_gang_file(store, gang.id)
    gangs.adjust_credits(store, gang.id, 50, "Prize money")
    ui = drive(store)
    drop(ui, tmp_path / "old.json", old)
    assert ui.sees("older") and ui.sees("Prize money") and ui.sees("Credits 50 → 0")
    ui.press("Enter")
    assert ui.store.credits(gang.id) == 50
    ui.click("Replace the gang here")
    ui.click("Import")
    assert ui.store.credits(gang.id) == 0
    ui.press("Ctrl+Z")
    assert ui.store.credits(gang.id) == 50


def test_models_that_a_sheet_has_dropped_retire_if_ticked(drive, store, tmp_path):
    imported(store, ROSTER)
    ui = drive(store)
    drop(ui, tmp_path / "r.csv", delimited(ROWS[:2] + ROWS[3:]))
    ui.click("Retire them")
    ui.click("Import")
    assert [model.state for model in load_gangs(ui.store)[0].models] == ["fit", "retired", "fit"]


def test_a_bad_file_says_why(drive, tmp_path):
    ui = drive()
    drop(ui, tmp_path / "r.csv", ROSTER.replace(",65,", ",lots,"))
    assert ui.sees("Nothing was imported") and ui.sees("Row 3, column Cost")


def test_each_way_out(drive, store, tmp_path):
    gang = imported(store, ROSTER)
    ui = drive(store)
    for key, name, write in (("G", "out.json", exporting.as_gang_file), ("S", "out.csv", exporting.as_csv)):
        ui.press("Ctrl+E", key)
        ui.choose_file(tmp_path / name)
        assert (tmp_path / name).read_bytes() == write(ui.store, gang.id)
    ui.press("Ctrl+E", "T")
    assert QGuiApplication.clipboard().text().startswith("Slag Dogs (Orlock)\nRating 510")
    ui.menu("File", "Save a spreadsheet template")
    ui.choose_file(tmp_path / "blank")
    assert (tmp_path / "blank.csv").read_text("utf-8-sig").startswith("Gang,Name,Type,Cost,M,")


def test_with_no_gang_there_is_nothing_to_export(drive):
    ui = drive()
    ui.press("Ctrl+E")
    assert ui.message.startswith("There is no gang to export yet")


def test_an_import_counts_its_gangs_off_while_it_works(drive, tmp_path, monkeypatch):
    ui, painted = drive(), []
    drop(ui, tmp_path / "club.csv", "Gang,Name,Type\nA,Ash,Gunner\nB,Bo,Gunner\n")
    monkeypatch.setattr(Toast, "repaint", lambda toast: painted.append(toast.text()))
    ui.click("Import")
    assert painted == ["Importing…", "Importing… 1 of 2", "Importing… 2 of 2"]
    assert "…" not in ui.message
