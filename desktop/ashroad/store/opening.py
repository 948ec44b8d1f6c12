"""Making a campaign file, and getting one ready to use."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.store import backups, files
from ashroad.store.database import Database
from ashroad.store.errors import Damaged, plainly
from ashroad.store.records import Campaign
from ashroad.store.tables import FORMAT, METADATA

# Bytes. A larger file would hold up the launch, so its backup checks it in the background.
VERIFY_AT_ONCE = 16 * 2**20


def create(path: Path, campaign: Campaign) -> None:
    """Builds the schema from the tables and stamps it as Alembic would, which spares importing Alembic."""
    with plainly(path):
        if path.exists():
            raise Refused(f"{path.name} already exists. Open it, or choose another name.")
    with closing(files.Lock(path)), files.whole_file(path) as raw:
        database = Database(raw, path)
        with closing(database.connection), database.guard(), database.atomic():
            raw.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
            METADATA.create_all(database.connection, checkfirst=False)
            raw.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
            raw.execute("INSERT INTO alembic_version VALUES (?)", (str(FORMAT),))
            database.put(campaign)


def known_format(path: Path) -> int:
    found = files.format_of(path)
    if found > FORMAT:
        raise Refused(f"{path.name} was saved by a newer version of Ashroad. Update Ashroad to open it.")
    if found < 1:
        raise Damaged(path)
    return found


def to_read(path: Path, stack: ExitStack) -> Database:
    """A file in an older format is upgraded in memory."""
    old = known_format(path) < FORMAT
    with plainly(path):
        raw = stack.enter_context(closing(files.connect_to_read(path)))
        _inspect(raw, path, current=not old)
        if old:
            on_disk, raw = raw, sqlite3.connect(":memory:", isolation_level=None)
            on_disk.backup(raw)
        database = stack.enter_context(closing(Database(raw, path)))
    if old:
        _upgrade(database)
    raw.execute("BEGIN")  # One snapshot for every read, whatever a window writes meanwhile.
    return database


def to_write(path: Path, stack: ExitStack, backup_folder: Path | None) -> Database:
    old = known_format(path) < FORMAT
    stack.enter_context(closing(files.Lock(path)))
    with plainly(path):
        with closing(files.connect_to_read(path)) as raw:
            _inspect(raw, path, current=not old)
        if old:
            backups.take(path, backup_folder or path.parent, backups.BEFORE_UPGRADE)
        database = stack.enter_context(closing(Database(files.connect_to_write(path), path)))
    stack.callback(_fold_log, database.raw)
    if old:
        _upgrade(database)
    return database


def _fold_log(raw: sqlite3.Connection) -> None:
    # SQLite does this on closing, but not if the file has been moved or a reader is still there.
    # If it fails, the log stays beside the file and is read next time.
    with suppress(sqlite3.Error):
        raw.execute("PRAGMA busy_timeout = 0")
        raw.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _inspect(raw: sqlite3.Connection, path: Path, *, current: bool) -> None:
    if path.stat().st_size <= VERIFY_AT_ONCE:
        files.verify(raw, path)
    if current:
        for table in METADATA.tables.values():
            columns = raw.execute("SELECT name FROM pragma_table_info(?)", (table.name,))
            if not {name for (name,) in columns}.issuperset(table.c.keys()):
                raise Damaged(path)


def _upgrade(database: Database) -> None:
    from ashroad.store.migrations import upgrade

    upgrade(database, FORMAT)
