"""A roster as rows of cells, whichever kind of file they came from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ashroad.engine.errors import Refused
from ashroad.exchange import cells, limits, values
from ashroad.exchange.columns import HEADINGS, LISTS, STAT_FIELDS, Column, columns, letters, score
from ashroad.exchange.stated import StatedGang, StatedModel
from ashroad.exchange.values import at, label, quoted, some
from ashroad.necromunda.catalogue.terms import Category

T = TypeVar("T")

SPECIALIST = "Specialist"
TITLE_ROWS = 50  # how far down the header may be
_RANKS = {label(rank): rank for rank in Category} | {"beast": Category.BEAST, "pet": Category.BEAST}
_TOTALS = {"total", "totals", "grandtotal", "subtotal", "sum", "rating", "gangrating", "totalcost"}
_GANG_FIELDS: dict[str, Callable[[str], Any]] = {
    "type": values.name,
    "credits": values.credits,
    "reputation": values.credits,
    "stash": cells.items,
}


class Sheet(NamedTuple):
    """`rows` are those that hold something, each with its number."""

    name: str
    rows: list[tuple[int, list[str]]]

    def header(self) -> tuple[int, int]:
        """How many fields the header names, and its place in `rows`. Failing all else, it is the widest."""
        top = [row for _, row in self.rows[:TITLE_ROWS]]
        scores = [score(row) for row in top]
        if (best := max(scores, default=0)) < 2:
            widths = [(sum(map(bool, row)), named) for row, named in zip(top, scores, strict=True)]
            return best, widths.index(max(widths)) if widths else 0
        return best, next(n for n, named in enumerate(scores) if named >= min(best, 4))


class _Row:
    def __init__(self, where: str, row: Sequence[str], header: Sequence[Column]) -> None:
        self.where = where
        self._headings = {column.field: column.heading for column in header}
        self.filled: dict[str, str] = {}
        for column, cell in zip(header, row, strict=False):
            if column.field and cell:
                earlier = self.filled.get(column.field)
                if earlier and column.field not in LISTS and earlier != cell:
                    raise Refused(f"{where}: two columns give {HEADINGS[column.field]}, and they differ.")
                self.filled[column.field] = (
                    f"{earlier}\n{cell}" if earlier and column.field in LISTS else cell
                )

    def read(self, field: str, parse: Callable[[str], T]) -> T | None:
        """None if the sheet has no such column."""
        if field not in self._headings:
            return None
        with at(f"{self.where}, column {self._headings[field]}"):
            return parse(self.filled.get(field, ""))

    def name(self, field: str) -> str:
        return self.read(field, values.name) or ""


def _stat(cell: str) -> int | None:
    """A dash says that the model has none, and a blank leaves it to the catalogue."""
    return (values.figure(cell, 0, limits.STAT) or 0) if cell else None


def _model(row: _Row, remarks: list[str]) -> StatedModel:
    name, rank, status = row.name("name") or row.name("type"), label(row.name("rank")), row.name("state")
    if not name:
        raise Refused(f"{row.where} has neither a name nor a type.")
    if not (values.is_nothing(status) or values.state(status)):
        remarks.append(f"{row.where}: the state {quoted(status)} is not known, and was not imported.")
    return StatedModel(
        name=name,
        where=row.where,
        type=row.name("type"),
        rank=_RANKS.get(rank.removesuffix(label(SPECIALIST))),
        specialist=rank.endswith(label(SPECIALIST)),
        crew=row.name("crew"),
        crew_type=row.name("crew_type"),
        locomotion=row.name("locomotion"),
        hardpoints=row.read("hardpoints", cells.hardpoints) or None,
        cost=row.read("cost", values.credits),
        stats={stat: value for stat in STAT_FIELDS if (value := row.read(stat, _stat)) is not None},
        xp=row.read("xp", values.count),
        kills=row.read("kills", values.count),
        advances=row.read("advances", lambda cell: values.figure(cell, 0, limits.ITEMS)),
        equipment=row.read("equipment", cells.items),
        crew_equipment=row.read("crew_equipment", cells.items),
        skills=row.read("skills", cells.names),
        injuries=row.read("injuries", cells.names),
        state=values.state(status),
        owner=row.name("owner"),
        notes=row.read("notes", values.note),
    )


def _is_total(row: _Row, cells: Sequence[str]) -> bool:
    words = [cell for cell in cells if any(map(str.isalpha, cell[:40]))]
    said = [cell for cell in words if cell not in (row.filled.get("gang"), row.filled.get("cost"))] or words
    return len(said) == 1 and label(said[0]) in _TOTALS and "gang_credits" not in row.filled


def _rosters(sheets: Sequence[Sheet]) -> list[Sheet]:
    """The sheet with the best header, and any other that has a whole line of characteristics."""
    if not (filled := [sheet for sheet in sheets if sheet.rows]):
        raise Refused("It is empty.")
    best = max(filled, key=lambda sheet: sheet.header()[0])
    return [sheet for sheet in filled if sheet is best or sheet.header()[0] >= 10]


def _sections(sheet: Sheet, chosen: Mapping[str, str]) -> list[tuple[list[Column], Sheet]]:
    """Each header with the rows under it: vehicles often have a second one of their own."""
    sections: list[tuple[list[Column], Sheet]] = []
    rows = sheet.rows[sheet.header()[1] :]
    for number, row in rows:
        if not sections or row == rows[0][1] or score(row) >= max(4, sum(map(bool, row)) // 2 + 1):
            sections.append((columns(row, chosen), Sheet(sheet.name, [])))
        else:
            sections[-1][1].rows.append((number, row))
    return sections


def open_columns(sheets: Sequence[Sheet], chosen: Mapping[str, str]) -> list[Column]:
    """The columns that hold something under a heading that is not known."""
    found: dict[str, Column] = {}
    for header, body in (each for sheet in _rosters(sheets) for each in _sections(sheet, chosen)):
        for n, column in enumerate(header):
            sample = next((row[n] for _, row in body.rows if n < len(row) and row[n]), "")
            if sample and not column.known:
                found.setdefault(column.heading, column._replace(sample=sample))
    return list(found.values())


class _Reader:
    def __init__(self, name: str) -> None:
        self.gangs: dict[str, StatedGang] = {}
        self.models: dict[str, list[StatedModel]] = {}
        self.remarks: list[str] = []
        self.passed_over: list[str] = []
        self._name = name

    def take(self, where: str, cells: Sequence[str], header: Sequence[Column]) -> None:
        if len(cells) > len(header):
            raise Refused(
                f"{where} has {quoted(cells[-1])} in column {letters(len(cells) - 1)}, which has no heading. "
                "Give it one, or put quotation marks round a cell that holds the separator."
            )
        row = _Row(where, cells, header)
        about_gang = {field for field in row.filled if field.startswith("gang")}
        own = row.filled.keys() - about_gang
        if _is_total(row, cells):
            if gang := self.gangs.get(self._name.casefold()):
                self.gangs[self._name.casefold()] = replace(gang, rating=row.read("cost", values.credits))
        elif own - {"name", "notes"} and not (own == {"type"} and row.filled["type"].startswith("#")):
            self.models[self._gang(row)].append(_model(row, self.remarks))
        elif about_gang - {"gang"}:
            self._gang(row)
        else:
            self.passed_over.append(next(filter(None, cells)))
            if about_gang and not own:
                self._name = values.one_line(row.filled["gang"])[: limits.NAME]

    def _gang(self, row: _Row) -> str:
        """A blank Gang cell continues the gang above, as merged cells do."""
        self._name = row.name("gang") or self._name
        key = self._name.casefold()
        given = {
            field: row.read(f"gang_{field}", parse)
            for field, parse in _GANG_FIELDS.items()
            if f"gang_{field}" in row.filled
        }
        self.gangs[key] = replace(self.gangs.get(key) or StatedGang(name=self._name), **given)  # type: ignore[arg-type]
        limits.at_most(len(self.gangs), limits.GANGS, "gangs")
        limits.at_most(len(self.models.setdefault(key, [])) + 1, limits.MODELS, "models", self._name)
        return key


def read(sheets: Sequence[Sheet], name: str, chosen: Mapping[str, str]) -> tuple[list[StatedGang], list[str]]:
    """The gangs, and what the player should be told. `name` is for rows that name no gang."""
    reader, rosters = _Reader(name), _rosters(sheets)
    for sheet in rosters:
        for header, body in _sections(sheet, chosen):
            if not any(column.field in ("name", "type") for column in header):
                headings = some((column.heading for column in header), 6)
                raise Refused(f"It has no column headed Name or Type. Its headings seem to be {headings}.")
            for number, row in body.rows:
                place = f"Sheet {quoted(sheet.name)}, row" if len(rosters) > 1 else "Row"
                reader.take(f"{place} {number}", row, header)
    if not reader.gangs:
        raise Refused("It has headings, but no row that gives a model's type, cost or characteristics.")
    left_out = {
        "columns are not known, and": [
            each.heading for each in open_columns(sheets, chosen) if not each.field
        ],
        "rows give no type, cost or characteristics, and": reader.passed_over,
        "sheets do not look like rosters, and": [s.name for s in sheets if s.rows and s not in rosters],
    }
    remarks = [f"These {what} were not imported: {some(names)}." for what, names in left_out.items() if names]
    gangs = [replace(gang, models=tuple(reader.models[key])) for key, gang in reader.gangs.items()]
    return gangs, remarks + reader.remarks


def sheet_of(name: str, rows: Iterable[tuple[int, Sequence[str]]]) -> Sheet:
    """From (number, cells) pairs, without the blank rows and the blank ends of rows."""
    kept: list[tuple[int, list[str]]] = []
    for number, row in rows:
        if any(row):
            limits.at_most(len(kept) + 1, limits.ROWS, "rows")
            tidy = [values.cell(cell) for cell in row[: limits.COLUMNS]]
            limits.at_most(limits.COLUMNS + any(row[limits.COLUMNS :]), limits.COLUMNS, "columns")
            while tidy and not tidy[-1]:
                tidy.pop()
            kept += [(number, tidy)] if tidy else []
    return Sheet(name, kept)
