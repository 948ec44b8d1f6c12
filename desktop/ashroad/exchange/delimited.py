"""CSV, TSV and pasted cells; and the CSV that Ashroad writes."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ashroad.engine.errors import Refused
from ashroad.exchange import cells, limits, values
from ashroad.exchange.columns import HEADINGS
from ashroad.exchange.spreadsheet import SPECIALIST, TITLE_ROWS, Sheet, sheet_of
from ashroad.exchange.stated import StatedGang, StatedModel
from ashroad.necromunda.profile import stat_text

_SEPARATORS = ",;\t|"


def _rows(text: str, separator: str, *, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    number = 0
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    try:
        for number, row in enumerate(reader, 1):
            yield number, row
    except csv.Error as error:
        long = "limit" in str(error)
        cause = "a cell is far too long" if long else "a quotation mark is left open, or text follows its end"
        raise Refused(f"Row {number + 1}: {cause}.") from error


def _separator(text: str) -> str:
    """The one that gives the best header."""

    def merit(separator: str) -> tuple[int, int]:
        with suppress(Refused):
            top = sheet_of("", islice(_rows(text[:100_000], separator, strict=False), 4 * TITLE_ROWS))
            named, place = top.header()
            return named, len(top.rows[place][1]) if top.rows else 0
        return 0, limits.COLUMNS

    return max(_SEPARATORS, key=merit)


def read(text: str) -> Sheet:
    # Spreadsheets write a line for each row that was ever formatted.
    end = len(text.rstrip(f"{_SEPARATORS} \r\n"))
    # The last row stays whole, since its last cell may end in one of the other separators.
    text = text[:end] + re.split("[\r\n]", text[end:], maxsplit=1)[0] if end else ""
    limits.at_most(max(text.count("\n"), text.count("\r")), 20 * limits.ROWS, "lines")
    separator = _separator(text)
    try:
        return sheet_of("", _rows(text, separator))
    except Refused:
        if separator != "\t":
            raise
    # Copied cells are not quoted, even if one starts with a quotation mark.
    return sheet_of("", enumerate((line.split("\t") for line in text.splitlines()), 1))


def _model_cells(model: StatedModel) -> dict[str, str | int | None]:
    return {
        **{field: getattr(model, field) for field in HEADINGS if hasattr(model, field)},
        **{stat: stat_text(stat, value) for stat, value in model.stats.items()},
        "equipment": cells.items_cell(model.equipment or ()),
        "crew_equipment": cells.items_cell(model.crew_equipment or ()),
        "skills": cells.names_cell(model.skills or ()),
        "injuries": cells.names_cell(model.injuries or ()),
        "hardpoints": cells.hardpoints_cell(model.hardpoints or ()),
        "rank": f"{model.rank or ''} {SPECIALIST * model.specialist}".strip(),
    }


def write(gang: StatedGang, fields: tuple[str, ...] = tuple(HEADINGS)) -> bytes:
    """UTF-8 with a byte order mark, which Excel needs. What is about the whole gang is on the first row."""
    rows = [_model_cells(model) for model in gang.models] or [{}]
    rows[0] |= {
        "gang_type": gang.type,
        "gang_credits": gang.credits,
        "gang_reputation": gang.reputation,
        "gang_stash": cells.items_cell(gang.stash or ()),
    }
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(HEADINGS[field] for field in fields)
    for row in rows:
        given = (gang.name if field == "gang" else row.get(field) for field in fields)
        writer.writerow(values.as_text(cell) if isinstance(cell, str) else cell for cell in given)
    return out.getvalue().encode("utf-8-sig")


def template() -> bytes:
    """One row in full, one that leaves its figures to the catalogue, and a vehicle."""
    profile = dict(m=5, ws=3, bs=3, s=3, t=3, w=2, i=4, a=2, ld=4, cl=5, wil=5, int=5)  # noqa: C408
    armed = cells.items("Boltgun [Telescopic sight], Mesh armour")
    models = (
        StatedModel(
            name="My leader", type="Road Captain", cost=200, stats=profile, equipment=armed, skills=("Fixer",)
        ),
        StatedModel(name="My ganger", type="Gunner", equipment=cells.items("Autogun, 2x Stub gun")),
        StatedModel(
            name="My truck", type="Ridgerunner", crew="My driver", equipment=cells.items("Mining laser")
        ),
    )
    fields = tuple(HEADINGS)
    usual = (*fields[: fields.index("state") + 1], "crew", "gang_credits")
    return write(StatedGang(name="My gang", models=models, credits=0), usual)
