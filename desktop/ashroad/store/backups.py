"""A folder of whole copies of one campaign, thinned by age."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ashroad.store import files
from ashroad.store.errors import plainly

ON_OPENING = "On opening"
BEFORE_UPGRADE = "Before an upgrade"
BEFORE_RESTORE = "Before a restore"

KEEP_LATEST = 10
_STAMP = "%Y-%m-%d_%H-%M-%S.%f"
# Up to each age, the last backup of each day, week and then month is kept.
_PERIODS = ((timedelta(days=14), "%Y-%m-%d"), (timedelta(weeks=12), "%G-W%V"), (timedelta.max, "%Y-%m"))


@dataclass(frozen=True)
class Backup:
    path: Path
    time: datetime
    reason: str
    size: int


def list_backups(folder: Path) -> list[Backup]:
    """Newest first. Files that a user has put in the folder are not ours to list or thin."""
    found = []
    for path in folder.glob(f"*{files.SUFFIX}"):
        stamp, _, reason = path.stem.partition(" ")
        with suppress(ValueError, OSError):
            time = datetime.strptime(stamp, _STAMP).replace(tzinfo=UTC)
            found.append(Backup(path, time, reason, path.stat().st_size))
    return sorted(found, key=lambda backup: backup.time, reverse=True)


def take(path: Path, folder: Path, reason: str) -> Backup:
    """Copies what is committed. A damaged campaign raises, so it never pushes out a sound backup."""
    time = datetime.now(UTC)
    words = "".join(letter for letter in reason if letter.isalnum() or letter == " ")[:60].strip()
    target = folder / f"{time.strftime(_STAMP)} {words}{files.SUFFIX}"
    with plainly(path), closing(files.connect_to_read(path)) as source:
        # One snapshot for the check and the copy, whatever the window writes meanwhile.
        source.execute("BEGIN")
        files.verify(source, path)
        _write(source, target)
    with suppress(OSError):
        for old in surplus(list_backups(folder), time):
            old.path.unlink()
        for draft in folder.glob(f"*{files.SUFFIX}-draft"):
            if time.timestamp() - draft.stat().st_mtime > 3600:  # Left by a kill.
                draft.unlink()
    return Backup(target, time, words, target.stat().st_size)


def _write(source: sqlite3.Connection, target: Path) -> None:
    with plainly(target.parent):
        target.parent.mkdir(parents=True, exist_ok=True)
    files.copy(source, target)


def surplus(newest_first: Iterable[Backup], now: datetime) -> list[Backup]:
    """The backups to drop. One made before a restore or an upgrade may be the only copy, and always stays."""
    dropped, seen = [], set()
    routine = (backup for backup in newest_first if backup.reason not in (BEFORE_RESTORE, BEFORE_UPGRADE))
    for place, backup in enumerate(routine):
        period = next(backup.time.strftime(name) for age, name in _PERIODS if now - backup.time <= age)
        if place >= KEEP_LATEST and period in seen:
            dropped.append(backup)
        seen.add(period)
    return dropped
