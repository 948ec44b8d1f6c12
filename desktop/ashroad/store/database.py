"""Records in and out of tables, over one connection that stays open."""

import json
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import ClauseElement, Connection, CursorResult, Executable, StaticPool, Table, bindparam
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.dialects.sqlite.pysqlite import SQLiteDialect_pysqlite
from sqlalchemy.exc import DBAPIError
from sqlmodel import create_engine

from ashroad.engine.errors import Refused
from ashroad.store.errors import Damaged, refusal
from ashroad.store.records import Json, Record
from ashroad.store.tables import TABLES

R = TypeVar("R", bound=Record)

_encode = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


def values_of(record: Record) -> Json:
    return {name: getattr(record, name) for name in record.__dataclass_fields__}


def attach(raw: sqlite3.Connection) -> Connection:
    """SQLAlchemy over a connection of ours, leaving transactions to us."""
    return create_engine(
        "sqlite://",
        creator=lambda: raw,
        poolclass=StaticPool,
        isolation_level="AUTOCOMMIT",
        json_serializer=_encode,
    ).connect()


# SQLAlchemy takes several times longer to run a statement than SQLite does. So for records it only writes
# the SQL, once for each shape, and converts the values.
_DIALECT = SQLiteDialect_pysqlite(paramstyle="named", json_serializer=_encode)
Converters = tuple[tuple[str, Callable[[Any], Any]], ...]


def _sql(statement: ClauseElement) -> str:
    return str(statement.compile(dialect=_DIALECT))


@cache
def _converters(table: Table) -> tuple[Converters, Converters]:
    """Into the file and out of it, for the columns that need any."""
    types = [(column.name, column.type.dialect_impl(_DIALECT)) for column in table.c]
    return (
        tuple((name, write) for name, type in types if (write := type.bind_processor(_DIALECT))),
        tuple((name, read) for name, type in types if (read := type.result_processor(_DIALECT, None))),
    )


def _converted(values: Json, converters: Converters) -> Json:
    for name, convert in converters:
        values[name] = convert(values[name])
    return values


@cache
def _select(table: Table, columns: tuple[str, ...], order: tuple[str, ...]) -> str:
    keys = [table.c[name[1:]].desc() if name.startswith("-") else table.c[name] for name in order]
    matches = [table.c[name] == bindparam(name) for name in columns]
    statement = table.select().where(*matches).order_by(*keys)
    return _sql(statement.limit(bindparam("limit")).offset(bindparam("skip")))


@cache
def _upsert(table: Table) -> str:
    statement = insert(table)
    rest = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
    return _sql(statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest))


@cache
def _delete(table: Table) -> str:
    return _sql(table.delete().where(table.c.id == bindparam("id")))


class Database:
    def __init__(self, raw: sqlite3.Connection, path: Path) -> None:
        self.raw = raw
        self.path = path
        self.connection = attach(raw)

    def close(self) -> None:
        self.connection.close()
        self.raw.close()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turns faults of the file, the disk or a value's size into refusals."""
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            if refused := refusal(getattr(error, "orig", error), self.path):
                raise refused from error
            raise
        except json.JSONDecodeError as error:
            raise Damaged(self.path) from error
        except OverflowError as error:
            raise Refused("That number is too large to keep.") from error
        except UnicodeEncodeError as error:
            raise Refused("That text holds a broken character, which cannot be kept.") from error

    def run(self, statement: Executable, values: Mapping[str, Any] | None = None) -> CursorResult[Any]:
        with self.guard():
            return self.connection.execute(statement, values)

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """A transaction, or a savepoint inside one."""
        nested = self.raw.in_transaction
        with self.guard():
            self.raw.execute("SAVEPOINT inner" if nested else "BEGIN IMMEDIATE")
        try:
            yield
            with self.guard():
                self.raw.execute("RELEASE inner" if nested else "COMMIT")
        except BaseException:
            # After a full disk, SQLite may have rolled back already.
            if self.raw.in_transaction:
                for step in ("ROLLBACK TO inner", "RELEASE inner") if nested else ("ROLLBACK",):
                    self.raw.execute(step)
            raise

    def select(
        self, kind: type[R], /, *order: str, limit: int | None = None, skip: int = 0, **where: object
    ) -> list[R]:
        """The records that match every condition that is not None. A leading "-" sorts downwards."""
        where = {name: value for name, value in where.items() if value is not None}
        table = TABLES[kind]
        statement = _select(table, tuple(where), order)
        build: Any = kind
        _, readers = _converters(table)
        with self.guard():
            rows = self.raw.execute(
                statement, {**where, "limit": -1 if limit is None else limit, "skip": skip}
            )
            names = [column[0] for column in rows.description]
            return [
                build(**_converted(dict(zip(names, row, strict=True)), readers)) for row in rows.fetchall()
            ]

    def first(self, kind: type[R], /, *order: str, **where: Any) -> R | None:
        return next(iter(self.select(kind, *order, limit=1, **where)), None)

    def find(self, kind: type[R], id: str) -> R | None:
        return self.first(kind, id=id) if id else None

    def put(self, record: Record) -> None:
        table = TABLES[type(record)]
        writers, _ = _converters(table)
        with self.guard():
            self.raw.execute(_upsert(table), _converted(values_of(record), writers))

    def delete(self, kind: type[Record], id: str) -> None:
        with self.guard():
            self.raw.execute(_delete(TABLES[kind]), {"id": id})
