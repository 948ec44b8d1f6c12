"""One transaction's writes, with each row as it was before."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple, cast

from ashroad.engine.errors import Refused
from ashroad.store.database import Database, R
from ashroad.store.records import (
    Battle,
    Change,
    Document,
    Entry,
    EventGroup,
    Gang,
    Model,
    Pending,
    Record,
    Revision,
)
from ashroad.store.tables import TABLES

# Low enough that no history can overflow its sum.
MAX_CREDITS = 10**12

# What is deleted with a record, and the column that ties it there.
DEPENDANTS: dict[type[Record], tuple[tuple[type[Record], str], ...]] = {
    Gang: ((Model, "gang_id"), (Entry, "gang_id"), (Document, "gang_id"), (Revision, "gang_id")),
    Model: ((Document, "model_id"),),
    Battle: ((EventGroup, "battle_id"), (Pending, "id"), (Document, "battle_id")),
}


class RowChange(NamedTuple):
    kind: type[Record]
    id: str
    before: Record | None
    after: Record | None


def notice(name: str, changes: Iterable[RowChange]) -> Change:
    rows = [row for change in changes for row in (change.before, change.after) if row]

    def ids(owners: tuple[type[Record], ...], column: str) -> frozenset[str]:
        found = (row.id if isinstance(row, owners) else getattr(row, column, None) for row in rows)
        return frozenset(filter(None, found))

    return Change(
        name=name,
        tables=frozenset(TABLES[type(row)].name for row in rows),
        gangs=ids((Gang,), "gang_id"),
        models=ids((Model,), "model_id"),
        battles=ids((Battle, Pending), "battle_id"),
        kinds=frozenset(row.kind for row in rows if isinstance(row, Document)),
    )


def compare_lineage(
    theirs: Sequence[str], ours: Sequence[str]
) -> Literal["same", "newer", "older", "diverged"]:
    """How another copy of a gang stands to ours."""
    if any(a != b for a, b in zip(theirs, ours, strict=False)):
        return "diverged"
    if len(theirs) == len(ours):
        return "same"
    return "newer" if len(theirs) > len(ours) else "older"


class Operation:
    def __init__(self, database: Database) -> None:
        self.name = ""
        self._database = database
        self.gangs: set[str] = set()  # those that it has written to
        self._adopted: set[str] = set()
        self._before: dict[tuple[type[Record], str], Record | None] = {}
        self._after: dict[tuple[type[Record], str], Record | None] = {}

    def put(self, record: R) -> R:
        """Adds the record, or replaces the one with its id. Returns it as stored."""
        stored: Record = record
        if isinstance(stored, Entry) and abs(stored.credits) > MAX_CREDITS:
            raise Refused(f"A change of more than {MAX_CREDITS:,} credits is too large to keep.")
        if isinstance(stored, Gang):
            gang = self._database.find(Gang, stored.id)
            stored = replace(stored, revision=gang.revision if gang else 0)
        elif isinstance(stored, Entry) and not stored.number:
            if same := self._database.first(Entry, id=stored.id, gang_id=stored.gang_id):
                stored = replace(stored, number=same.number)
            else:
                last = self._database.first(Entry, "-number", gang_id=stored.gang_id)
                stored = replace(stored, number=last.number + 1 if last else 1)
        self._write(stored)
        return cast(R, stored)

    def delete(self, record: Record) -> None:
        """Deletes the record and all that belongs to it."""
        for kind, column in DEPENDANTS.get(type(record), ()):
            for dependant in self._database.select(kind, limit=None, skip=0, **{column: record.id}):
                self.delete(dependant)
        self._remember(record)
        self._database.delete(type(record), record.id)

    def adopt_lineage(self, gang: Gang, lineage: Sequence[str]) -> None:
        """Makes a gang, already put, the same revision as the copy that it was imported from."""
        ours = self._database.select(Revision, "number", gang_id=gang.id)
        self._adopted.add(gang.id)
        shared = 0
        while shared < min(len(ours), len(lineage)) and ours[shared].mark == lineage[shared]:
            shared += 1
        for revision in ours[shared:]:
            self.delete(revision)
        for number, mark in enumerate(lineage[shared:], shared + 1):
            self._write(Revision(gang_id=gang.id, number=number, mark=mark))
        if stored := self._database.find(Gang, gang.id):
            self._write(replace(stored, revision=len(lineage)))

    def written(self, kind: type[Record]) -> frozenset[str]:
        return frozenset(id for each, id in self._before if each is kind)

    def finish(self) -> list[RowChange]:
        """Gives each changed gang its next revision, and returns all that really changed."""
        changes = self._changes()
        revised = notice("", changes).gangs - self._adopted
        for gang_id in sorted(revised):
            if gang := self._database.find(Gang, gang_id):
                self._write(replace(gang, revision=gang.revision + 1))
                self._write(Revision(gang_id=gang_id, number=gang.revision + 1, mark=os.urandom(8).hex()))
        return self._changes() if revised else changes

    def _changes(self) -> list[RowChange]:
        # Read back, so that "after" is what the file holds and not what the caller passed.
        self._after |= {key: self._database.find(*key) for key in self._before if key not in self._after}
        rows = (RowChange(*key, before, self._after[key]) for key, before in self._before.items())
        return [row for row in rows if row.before != row.after]

    def _write(self, record: Record) -> None:
        self._remember(record)
        self._database.put(record)

    def _remember(self, record: Record) -> None:
        key = (type(record), record.id)
        if gang_id := record.id if isinstance(record, Gang) else getattr(record, "gang_id", None):
            self.gangs.add(gang_id)
        self._after.pop(key, None)
        if key not in self._before:
            self._before[key] = self._database.find(*key)
