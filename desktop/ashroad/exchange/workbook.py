"""XLSX and ODS workbooks."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ashroad.engine.errors import Refused
from ashroad.exchange import limits
from ashroad.exchange.spreadsheet import Sheet, sheet_of

_DAMAGED = "It is a damaged or password-protected workbook."
_MOST_PARTS = 1_000
_MOST_TAGS = 8 * limits.CELLS


class _Survey:
    """Refuses XML that would unfold past the limits. The reader lays a sheet out in full, gaps included."""

    def __init__(self) -> None:
        self._cells = self._tags = 0

    def check(self, xml: bytes) -> None:
        self._tags += xml.count(b"<")
        limits.at_most(self._tags, _MOST_TAGS, "XML tags")
        self._depth = self._row = self._column = self._length = 0
        self._rows = self._columns = 1
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._grow(len(text.strip()))
        parser.EntityDeclHandler = self._entity
        parser.Parse(xml, True)

    def _entity(self, *_: object) -> None:
        raise Refused(_DAMAGED)

    def _end(self, _: str) -> None:
        self._depth -= 1

    def _grow(self, characters: int) -> None:
        self._length += characters
        limits.at_most(self._length, limits.TEXT, "characters", "A cell")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        limits.at_most(self._depth, limits.NESTING, "levels of nesting")
        tag, given = (
            tag.rpartition(":")[2],
            {key.rpartition(":")[2]: text for key, text in attributes.items()},
        )
        if tag == "table":
            self._row = 0
        elif tag in ("row", "table-row"):
            self._rows = max(1, int(given.get("number-rows-repeated", 1)))
            self._row, self._column = int(given.get("r", self._row + self._rows)), 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            self._columns = max(1, int(given.get("number-columns-repeated", 1)))
            self._column += self._columns
            if place := re.fullmatch(r"([A-Z]+)(\d+)", given.get("r", "").upper()):
                digits = enumerate(reversed(place[1][:8]))
                self._column, self._row = sum((ord(c) - 64) * 26**n for n, c in digits), int(place[2])
        if tag in ("v", "is") or any(
            key == "formula" or key.endswith(("value", "value-type")) for key in given
        ):
            self._filled()
        if tag == "s":
            self._grow(int(given.get("c", 1)))
        elif tag not in ("r", "t", "p", "span"):
            self._length = 0

    def _filled(self) -> None:
        self._cells += self._rows * self._columns
        limits.at_most(self._row, limits.ROWS, "rows")
        limits.at_most(self._column, limits.COLUMNS, "columns")
        limits.at_most(self._cells, limits.CELLS, "cells")


def _surveyed(raw: bytes) -> io.BytesIO:
    """A new archive of only the parts that were measured, since a zip's own sizes can be wrong."""
    safe, survey = io.BytesIO(), _Survey()
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(safe, "w") as copy:
        parts = {part.filename: part for part in archive.infolist()}
        if any(name.endswith(".ros") for name in parts):
            raise Refused("It is a BattleScribe roster, which is not supported.")
        ods = "mimetype" in parts and b"spreadsheet" in archive.open("mimetype").read(100)
        if not (ods or "xl/workbook.xml" in parts):
            raise Refused("It is a zipped file but not an XLSX or ODS spreadsheet, which is not supported.")
        limits.at_most(len(parts), _MOST_PARTS, "parts")
        limits.at_most(sum(part.file_size for part in parts.values()), limits.BYTES, "bytes once unpacked")
        for name, part in parts.items():
            if name.endswith((".xml", ".rels", "mimetype")):
                content = archive.open(part).read(part.file_size)
                if content and name != "mimetype":
                    survey.check(content)
                copy.writestr(name, content)
    safe.seek(0)
    return safe


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def read(raw: bytes) -> list[Sheet]:
    """Every sheet that is not hidden."""
    try:
        safe = _surveyed(raw)
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, OSError, EOFError) as error:
        raise Refused(_DAMAGED) from error
    except (RuntimeError, ValueError, LookupError, OverflowError) as error:
        raise Refused(_DAMAGED) from error
    try:
        with CalamineWorkbook.from_filelike(safe) as book:
            shown = (
                each.name
                for each in book.sheets_metadata
                if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet
            )
            sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in shown)
            grids = {sheet.name: sheet.to_python(skip_empty_area=False) for sheet in sheets}
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A panic in the library's Rust code is not an Exception.
        raise Refused(_DAMAGED) from error
    return [
        sheet_of(name, ((number, [_text(cell) for cell in row]) for number, row in enumerate(grid, 1)))
        for name, grid in grids.items()
    ]
