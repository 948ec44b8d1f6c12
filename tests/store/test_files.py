import os
import shutil
import sqlite3
import sys
from queue import Queue

import pytest

from ashroad.engine.errors import Refused
from ashroad.store import files, opening
from ashroad.store.errors import AlreadyOpen, Damaged
from ashroad.store.records import Document
from ashroad.store.store import Store
from tests.support.campaign_files import BAD_FILES, contents, found, pay, scribble, tamper

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file go")


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_gets_a_plain_message_and_is_left_as_it_was(store, tmp_path, case, read_only):
    found(store)
    store.close()
    spoil, words = BAD_FILES[case]
    spoil(store.path)
    before = contents(tmp_path)
    with pytest.raises(Refused, match=words) as refusal:
        Store(store.path, read_only=read_only)
    assert store.path.name in str(refusal.value)
    assert isinstance(refusal.value, Damaged) == (
        words in ("damaged", "cut short", "is empty") or case == "text"
    )
    assert contents(tmp_path) == before


def test_a_closed_campaign_is_one_whole_file(store, tmp_path):
    found(store)
    store.close()
    assert list(tmp_path.iterdir()) == [store.path]
    with Store(shutil.copy(store.path, tmp_path / "odd ?#% name é.ashroad")) as copy:
        assert len(copy.gangs()) == 1


def test_a_new_campaign_never_replaces_a_file(store, tmp_path):
    store.close()
    before = contents(tmp_path)
    with pytest.raises(Refused, match="already exists"):
        Store.create(store.path, name="Other", game="any")
    with pytest.raises(Refused, match=r"c\.ashroad cannot be opened"):
        Store.create(tmp_path / "nowhere" / "c.ashroad", name="Other", game="any")
    assert contents(tmp_path) == before


def test_a_new_campaign_does_not_inherit_the_log_of_a_deleted_one(store, tmp_path):
    found(store)
    shutil.copy(files.beside(store.path, "wal"), tmp_path / "new.ashroad-wal")
    with Store.create(tmp_path / "new.ashroad", name="New", game="any") as new:
        assert (new.gangs(), new.problem()) == ([], None)


def test_a_campaign_has_one_writer_and_any_number_of_readers(store):
    gang = found(store)
    for _ in range(2):
        with pytest.raises(AlreadyOpen):
            Store(store.path)
    with Store(store.path, read_only=True) as reader:
        assert reader.credits(gang.id) == 1000
        pay(store, gang, 0)
        assert len(reader.entries(gang.id)) == 1  # It keeps the view that it began with.
        with pytest.raises(Refused, match="reading only"):
            pay(reader, gang, 10)
    pay(store, gang, 10)
    assert store.credits(gang.id) == 990


def test_reading_creates_and_alters_nothing(store, tmp_path):
    found(store)
    store.close()
    before = contents(tmp_path)
    with Store(store.path, read_only=True) as reader:
        assert reader.problem() is None
        assert contents(tmp_path) == before


def test_a_read_only_file_is_refused_for_writing_and_can_still_be_read(store, tmp_path):
    found(store)
    store.close()
    store.path.chmod(0o444)
    before = contents(tmp_path)
    with pytest.raises(Refused, match="read-only"):
        Store(store.path)
    with Store(store.path, read_only=True) as reader:
        assert len(reader.gangs()) == 1
    assert contents(tmp_path) == before


def test_a_full_disk_loses_only_the_change_in_hand(store):
    gang = found(store)
    before, raw = store.dump(), store._database.raw
    raw.execute("PRAGMA max_page_count = 1")  # SQLite raises this to the present size.
    with pytest.raises(Refused, match="is full"), store.operation("Portrait") as op:
        pay(store, gang, 10)
        op.put(Document(kind="portrait", data={"png": "x" * 100_000}))
    assert (store.dump(), store.problem()) == (before, None)
    raw.execute("PRAGMA max_page_count = 100000")
    pay(store, gang, 10)
    assert store.credits(gang.id) == 990


def test_a_copy_that_fails_leaves_the_file_that_it_would_replace(store, tmp_path):
    target = tmp_path / "copy.ashroad"
    target.write_bytes(b"earlier")
    with pytest.raises(Refused, match="is full"), files.whole_file(target) as draft:
        draft.execute("PRAGMA max_page_count = 1")
        draft.execute("CREATE TABLE t (x)")
    assert [path.read_bytes() for path in tmp_path.glob("copy*")] == [b"earlier"]


@posix
def test_when_the_folder_vanishes_writes_are_refused_and_a_copy_saves_everything(tmp_path):
    (tmp_path / "stick").mkdir()
    with Store.create(tmp_path / "stick" / "c.ashroad", name="C", game="any") as store:
        gang = found(store)
        shutil.rmtree(tmp_path / "stick")
        with pytest.raises(Refused, match=r"no longer in .*Save a copy"):
            pay(store, gang, 10)
        store.save_copy(tmp_path / "rescued.ashroad")
        before = store.dump()
    with Store(tmp_path / "rescued.ashroad") as rescued:
        assert rescued.dump() == before


@posix
def test_a_campaign_renamed_while_open_has_everything_once_closed(store, tmp_path):
    found(store)
    moved = store.path.rename(tmp_path / "moved.ashroad")
    store.close()
    with Store(moved) as again:
        assert len(again.gangs()) == 1


def test_a_copy_of_an_open_campaign_is_one_whole_file_with_its_undo(store, tmp_path):
    found(store)
    (tmp_path / "out").mkdir()
    target = tmp_path / "out" / "copy.ashroad"
    store.save_copy(target)
    assert list(target.parent.iterdir()) == [target]
    with Store(target) as copy:
        assert (copy.dump(), copy.undo_name()) == (store.dump(), "Found Rust Saints")
        with pytest.raises(AlreadyOpen):
            store.save_copy(target)
    with pytest.raises(Refused, match="own file"):
        store.save_copy(store.path)


def test_damage_in_a_file_too_large_to_check_at_launch_stops_writes_and_is_not_backed_up(
    store, tmp_path, monkeypatch
):
    gang = found(store)
    with store.operation("Portrait") as op:
        op.put(Document(kind="portrait", data={"png": "x" * 100_000}))
    store.close()
    scribble(store.path)
    monkeypatch.setattr(opening, "VERIFY_AT_ONCE", 0)
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    monkeypatch.setattr("threading.Thread.join", lambda thread: None)
    with Store(store.path, backup_folder=tmp_path / "backups") as again, pytest.raises(Damaged):
        pay(again, gang, 10)
    assert not (tmp_path / "backups").exists()


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("UPDATE entry SET credits = 9999", "Rust Saints is not as “Found Rust Saints” left it"),
        ("DELETE FROM model", "Wick is not as"),
        ("DELETE FROM gang", "belongs to a gang that is not there"),
        ("DELETE FROM revision", "revisions of Rust Saints"),
        ("UPDATE entry SET credits = 'lots'", "wrong kind of value for “credits”"),
        ("UPDATE model SET data = '[]'", "wrong kind of value for “data”"),
        ("UPDATE operation SET changes = '[{}]'", "undo history"),
        ("INSERT INTO campaign VALUES ('2', 'B', 'any', '{}')", "exactly one"),
    ],
)
def test_the_audit_names_what_is_wrong(store, script, words):
    found(store)
    assert store.problem() is None
    store.close()
    tamper(store.path, script)
    with Store(store.path, read_only=True) as reader:
        assert words in reader.problem()


def test_another_programs_write_lock_gets_a_plain_message(store):
    gang = found(store)
    store._database.raw.execute("PRAGMA busy_timeout = 0")
    other = sqlite3.connect(store.path)
    other.execute("BEGIN IMMEDIATE")
    with pytest.raises(AlreadyOpen):
        pay(store, gang, 10)
    other.close()


def test_each_commit_is_flushed_to_the_disk_soon_after(store, monkeypatch):
    flushed = Queue()
    monkeypatch.setattr("ashroad.store.flusher.DELAY", 0)
    monkeypatch.setattr(os, "fsync", lambda handle: flushed.put(os.fstat(handle).st_ino))
    for name in ("Rust Saints", "Dust Kin"):
        found(store, name)
        assert flushed.get(timeout=10) == files.beside(store.path, "wal").stat().st_ino
