"""Game-free campaigns, and ways to spoil their files."""

import sqlite3
from contextlib import closing, contextmanager

from ashroad.store.records import Entry, Gang, Model


def found(store, name="Rust Saints"):
    with store.operation(f"Found {name}") as op:
        gang = op.put(Gang(name=name))
        op.put(Model(gang_id=gang.id, data={"name": "Wick"}))
        op.put(Entry(gang_id=gang.id, kind="founding", text="Founded", credits=1000))
    return gang


def pay(store, gang, price):
    with store.operation(f"Pay {price}") as op:
        op.put(Entry(gang_id=gang.id, kind="purchase", text="Bought", credits=-price))


def tamper(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@contextmanager
def full_disk(room=0):
    """No file can be written past `room` bytes. POSIX only."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def _cut(keep):
    return lambda path: path.write_bytes(path.read_bytes()[:keep])


def _foreign(script):
    def spoil(path):
        path.unlink()
        tamper(path, script)

    return spoil


def scribble(path):
    data = path.read_bytes()
    path.write_bytes(data[:-8192] + b"\xff" * 8192)


# Each spoils a closed campaign; the words are those that the refusal must use.
BAD_FILES = {
    "missing": (lambda path: path.unlink(), "no campaign file"),
    "folder": (lambda path: (path.unlink(), path.mkdir()), "not a campaign file"),
    "empty": (_cut(0), "is empty"),
    "one byte": (_cut(1), "damaged"),
    "half a header": (_cut(50), "damaged"),
    "one page": (_cut(4096), "cut short"),
    "pages short": (_cut(-8192), "cut short"),
    "bytes short": (_cut(-10), "cut short"),
    "scribbled on": (scribble, "damaged"),
    "text": (lambda path: path.write_text("Dear arbitrator,\n" * 99), "not an Ashroad campaign"),
    "foreign": (_foreign("CREATE TABLE song (title)"), "another program"),
    "foreign with a log": (_foreign("PRAGMA journal_mode = WAL; CREATE TABLE gang (id)"), "another program"),
    "newer": (lambda path: tamper(path, "UPDATE alembic_version SET version_num = '999'"), "newer version"),
    "no format": (lambda path: tamper(path, "DROP TABLE alembic_version"), "damaged"),
    "format nought": (lambda path: tamper(path, "UPDATE alembic_version SET version_num = '0'"), "damaged"),
    "table gone": (lambda path: tamper(path, "DROP TABLE document"), "damaged"),
    "no campaign": (lambda path: tamper(path, "DELETE FROM campaign"), "damaged"),
    "broken JSON": (lambda path: tamper(path, "UPDATE campaign SET settings = '{'"), "damaged"),
}
