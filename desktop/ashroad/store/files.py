"""A campaign as a file: telling what it is, holding it for one writer, and copying it whole.

Only SQLite ever opens the file: on POSIX, closing any other handle to it would drop SQLite's locks.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.store.errors import Damaged, plainly, read_only

SUFFIX = ".ashroad"
APPLICATION_ID = int.from_bytes(b"Ashr")


def beside(path: Path, ending: str) -> Path:
    return path.with_name(f"{path.name}-{ending}")


def _connect(path: Path, options: str) -> sqlite3.Connection:
    # No isolation level: transactions are begun by hand, so that they cover schema changes too.
    return sqlite3.connect(f"{path.absolute().as_uri()}?{options}", uri=True, isolation_level=None, timeout=2)


def connect_to_read(path: Path) -> sqlite3.Connection:
    """A connection that writes nothing. A plain read-only one would leave a log beside a closed file."""
    return _connect(path, "mode=ro" if beside(path, "wal").exists() else "immutable=1")


def connect_to_write(path: Path) -> sqlite3.Connection:
    was_closed = not beside(path, "wal").exists()
    connection = _connect(path, "mode=rw")
    try:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA foreign_keys = ON")
    except sqlite3.Error:
        connection.close()
        if was_closed:  # On a full disk, SQLite's empty working files would keep readers out too.
            with suppress(OSError):
                _remove_log(path)
        raise
    return connection


def _remove_log(path: Path) -> None:
    for ending in ("wal", "shm"):
        beside(path, ending).unlink(missing_ok=True)


def format_of(path: Path) -> int:
    """The format number of a campaign file. Anything else is refused, untouched."""
    with plainly(path):
        if not path.exists():
            raise Refused(f"There is no campaign file at {path}.")
        if not path.is_file():
            raise Refused(f"{path} is not a campaign file.")
        size = path.stat().st_size
        if not size:
            raise Damaged(path, "is empty")
        with closing(connect_to_read(path)) as connection:
            if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                if size < 512:  # Shorter than any database.
                    raise Damaged(path, "is not an Ashroad campaign, or is damaged")
                raise Refused(f"{path.name} is another program's database, not an Ashroad campaign.")
            # SQLite notices missing pages, but reads the lost end of the last one as zeros.
            torn = size % connection.execute("PRAGMA page_size").fetchone()[0]
            if torn and not beside(path, "wal").exists():
                raise Damaged(path)
            try:
                return int(connection.execute("SELECT version_num FROM alembic_version").fetchone()[0])
            except (sqlite3.OperationalError, TypeError, ValueError) as error:
                raise Damaged(path) from error


def verify(connection: sqlite3.Connection, path: Path) -> None:
    """Reads every page."""
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise Damaged(path)


class Lock:
    """The right to write one campaign. It ends with the process, however that ends.

    It is an SQLite lock on an empty file beside the campaign, which works alike on every system.
    """

    def __init__(self, path: Path) -> None:
        self._path = beside(path, "lock")
        with plainly(path):
            # The mode counts too, so that a file marked read-only is safe from an administrator.
            for place in filter(Path.exists, (path.parent, path)):
                if not (os.access(place, os.W_OK) and (place.is_dir() or place.stat().st_mode & 0o222)):
                    raise read_only(path)
            self._connection = sqlite3.connect(self._path, isolation_level=None, timeout=0)
            try:
                self._connection.execute("PRAGMA journal_mode = OFF")
                self._connection.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error:
                self._connection.close()
                raise

    def close(self) -> None:
        self._connection.close()
        with suppress(OSError):
            self._path.unlink()


@contextmanager
def whole_file(path: Path) -> Iterator[sqlite3.Connection]:
    """An empty database that takes the place of `path` once it is complete and on the disk."""
    draft = beside(path, "draft")
    with plainly(path):
        draft.unlink(missing_ok=True)
        try:
            with closing(_connect(draft, "mode=rwc")) as connection:
                connection.execute("PRAGMA journal_mode = OFF")
                yield connection
            # The log of an earlier file of this name would be replayed into the new one.
            _remove_log(path)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def copy(source: sqlite3.Connection, path: Path) -> None:
    with whole_file(path) as target:
        source.backup(target)
