"""Roster undo: each operation's rows before and after, replayed either way."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Executable, Row, bindparam
from sqlmodel import select

from ashroad.engine.errors import Refused
from ashroad.store.database import Database, values_of
from ashroad.store.operation import RowChange
from ashroad.store.records import Battle, EventGroup, Gang, Json, Model, Pending, Record, now
from ashroad.store.tables import OPERATIONS, RECORDS, TABLES

# Each step holds whole rows, so a journal without end would soon be most of the file and of every backup.
UNDO_STEPS = 500

_column = OPERATIONS.c
_ADD = OPERATIONS.insert()
_UPDATE = OPERATIONS.update().where(_column.number == bindparam("which"))
_FORGET_UNDONE = OPERATIONS.delete().where(_column.undone)
_FORGET_OLD = OPERATIONS.delete().where(_column.number <= bindparam("last"))
_READ = OPERATIONS.select().where(_column.number == bindparam("which"))
_NAMES = select(_column.number, _column.name).limit(1)
_TO_UNDO = _NAMES.where(~_column.undone).order_by(_column.number.desc())
_TO_REDO = _NAMES.where(_column.undone).order_by(_column.number)


def _encode(changes: list[RowChange]) -> list[Json]:
    return [
        {
            "table": TABLES[kind].name,
            "id": id,
            "before": before and values_of(before),
            "after": after and values_of(after),
        }
        for kind, id, before, after in changes
    ]


def _decode(stored: list[Json]) -> list[RowChange]:
    changes = []
    for change in stored:
        kind = RECORDS[change["table"]]
        before, after = (change[side] and kind(**change[side]) for side in ("before", "after"))
        changes.append(RowChange(kind, change["id"], before, after))
    return changes


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    def record(self, name: str, changes: list[RowChange]) -> None:
        # A pending row matters to undo only when its battle was deleted with it.
        deleted = {change.id for change in changes if change.kind is Battle and not change.after}
        changes = [change for change in changes if change.kind is not Pending or change.id in deleted]
        if changes:
            self._database.run(_FORGET_UNDONE)
            step = {"name": name, "time": now(), **self._standing(changes, undone=False)}
            # SQLite numbers a row one past the highest, so the steps that stand have no gaps.
            number = self._database.run(_ADD, step).lastrowid
            self._database.run(_FORGET_OLD, {"last": number - UNDO_STEPS})

    def next_name(self, *, undo: bool) -> str | None:
        found = self._one(_TO_UNDO if undo else _TO_REDO)
        return found.name if found else None

    def replay(self, *, undo: bool) -> tuple[str, list[RowChange]]:
        """Undoes or redoes one operation. Returns its name and what has now changed."""
        verb = "undo" if undo else "redo"
        found = self._one(_TO_UNDO if undo else _TO_REDO)
        operation = found and self._one(_READ, which=found.number)
        if not operation:
            raise Refused(f"There is nothing to {verb}.")
        changes = _decode(operation.changes)
        if obstacle := self._obstacle(changes, operation.heads, undo=undo):
            raise Refused(f"Cannot {verb} “{operation.name}”: {obstacle}.")
        if undo:
            changes = self._with_undone_play(changes)
        steps = [RowChange(c.kind, c.id, c.after, c.before) for c in changes] if undo else changes
        for step in steps:
            if step.after:
                self._database.put(step.after)
            else:
                self._database.delete(step.kind, step.id)
        self._database.run(_UPDATE, {"which": operation.number, **self._standing(changes, undone=undo)})
        return operation.name, steps

    def disagreements(self) -> Iterator[str]:
        """Where the rosters are not what the operations that stand have left, as after half an operation."""
        expected: dict[tuple[type[Record], str], tuple[str, Record | None]] = {}
        with self._database.guard():
            for operation in self._database.run(OPERATIONS.select().order_by(_column.number)):
                for change in _decode(operation.changes):
                    # Battles are also written outside the journal.
                    if not operation.undone and change.kind not in (Battle, EventGroup, Pending):
                        expected[change.kind, change.id] = operation.name, change.after
        for key, (name, after) in expected.items():
            found = self._database.find(*key)
            if found != after and (row := found or after):
                yield f"{self._describe(row)} is not as “{name}” left it"

    def _one(self, statement: Executable, **values: int) -> Row[Any] | None:
        with self._database.guard():
            return self._database.run(statement, values).first()

    def _standing(self, changes: list[RowChange], *, undone: bool) -> Json:
        # Starting, ending or applying a battle rests on its events, which are written outside this journal.
        heads = {
            change.id: self._head(change.id)
            for change in changes
            if change.kind is Battle
            and getattr(change.before, "state", None) != getattr(change.after, "state", None)
        }
        return {"undone": undone, "heads": heads, "changes": _encode(changes)}

    def _head(self, battle_id: str) -> str | None:
        last = self._database.first(
            EventGroup, "-sequence", battle_id=battle_id, undone=False, superseded=False
        )
        return last.id if last else None

    def _obstacle(self, changes: list[RowChange], heads: Json, *, undo: bool) -> str | None:
        touched = {(change.kind, change.id) for change in changes}
        for battle_id, head in heads.items():
            if battle := self._database.find(Battle, battle_id):
                if self._head(battle_id) != head:
                    advice = ". Undo that on the Battle screen first" if undo else ""
                    return f"{self._describe(battle)} has been played since{advice}"
                if self._database.find(Pending, battle_id) and (Pending, battle_id) not in touched:
                    return f"{self._describe(battle)} is in the middle of an action"
        for change in changes:
            found = self._database.find(change.kind, change.id)
            expected = change.after if undo else change.before
            if found != expected and (row := found or expected):
                return f"{self._describe(row)} has changed since"
        return None

    def _with_undone_play(self, changes: list[RowChange]) -> list[RowChange]:
        """A battle that is taken back takes its undone actions with it, and redo returns them."""
        known = {change.id for change in changes}
        return changes + [
            RowChange(EventGroup, group.id, None, group)
            for change in changes
            if change.kind is Battle and not change.before
            for group in self._database.select(EventGroup, battle_id=change.id)
            if group.id not in known
        ]

    def _describe(self, row: Record) -> str:
        if isinstance(row, Battle):
            return f"the battle {row.name}"
        if isinstance(row, Gang):
            return f"the gang {row.name}"
        if isinstance(row, Model) and "name" in row.data:
            return str(row.data["name"])
        owner = self._database.find(Gang, getattr(row, "gang_id", "")) or self._database.find(
            Battle, getattr(row, "battle_id", "")
        )
        return self._describe(owner) if owner else "the campaign"
