"""The File menu's commands for gangs, and a file dropped on the window."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from ashroad.engine.errors import Refused
from ashroad.exchange import delimited
from ashroad.exchange.reading import Source, read_file, read_pasted
from ashroad.services import saving
from ashroad.services.exchange import exporting
from ashroad.ui.exchange.choosing import gang_field
from ashroad.ui.exchange.preview import ImportPreview
from ashroad.ui.files.pickers import file_name, pick_file, pick_target
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.dialog import Dialog, tell
from ashroad.ui.widgets.fields import form
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.tiles import Tile, TileGrid
from ashroad.ui.widgets.toast import busy

_IMPORTS = "Gangs and spreadsheets (*.json *.csv *.tsv *.txt *.xlsx *.ods);;All files (*)"
_FILTERS = {".json": "Gang files (*.json)", ".csv": "Spreadsheets (*.csv)"}
_WAYS_OUT = (
    Tile(
        ".json",
        "Gang file",
        "Everything, with its history. Send it to the arbitrator, or import it elsewhere.",
        "G",
        icon="gangs",
    ),
    Tile(
        ".csv",
        "Spreadsheet",
        "One row a model, as CSV. It can be edited and imported again.",
        "S",
        icon="export",
    ),
    Tile(".txt", "Copy as text", "A plain roster on the clipboard, to paste into a chat.", "T", icon="edit"),
)


def _preview(screen: Screen, read: Callable[[], Source]) -> None:
    try:
        with busy(screen, "Reading"):
            source = read()
        ImportPreview(screen, source).open()
    except Refused as refusal:
        tell(screen, "Nothing was imported", str(refusal))


def take_file(screen: Screen, path: Path) -> None:
    _preview(screen, partial(read_file, path))


def import_file(screen: Screen) -> None:
    pick_file(screen, "Import a gang", _IMPORTS, partial(take_file, screen))


def paste_cells(screen: Screen) -> None:
    if not (text := QGuiApplication.clipboard().text()).strip():
        raise Refused("Copy the cells in your spreadsheet first, with their headings.")
    _preview(screen, partial(read_pasted, text))


def _save(screen: Screen, name: str, kind: str, content: bytes) -> None:
    def save(path: Path) -> None:
        saving.save(screen.store, path, content)
        screen.context.tell(f"Saved {path.name}")

    pick_target(screen, "Export", _FILTERS[kind], file_name(name, kind), save)


def save_template(screen: Screen) -> None:
    _save(screen, "Roster template", ".csv", delimited.template())


def export_gang(screen: Screen) -> None:
    which, ways = gang_field(screen, "export"), TileGrid("Formats", 400)
    dialog = Dialog(screen, "Export a gang", width=580)

    def export(kind: str) -> None:
        name, content = which.currentText(), exporting.FORMATS[kind](screen.store, which.currentData())
        dialog.dismiss()
        if kind in _FILTERS:
            _save(screen, name, kind, content)
        else:
            QGuiApplication.clipboard().setText(content.decode())
            screen.context.tell(f"Copied {name} as text")

    ways.set_tiles(_WAYS_OUT)
    ways.pressed.connect(export)
    add(dialog.body, form(which), ways)
    dialog.open(ways)
