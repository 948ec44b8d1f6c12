"""What can go wrong with a campaign file, in words for a player."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ashroad.engine.errors import Refused


class Damaged(Refused):
    """The file cannot be read as it stands, so a backup is worth offering."""

    def __init__(self, path: Path, cause: str = "is damaged or cut short") -> None:
        super().__init__(f"{path.name} {cause}.")
        self.path = path


class AlreadyOpen(Refused):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path.name} is already open in another window or program. Close it there first.")


def read_only(path: Path) -> Refused:
    return Refused(f"{path.name} or its folder is read-only. Copy it to a folder that you can write to.")


def refusal(error: BaseException, path: Path) -> Refused | None:
    """The plain message for a fault of the file or the disk. None means that the fault is the program's."""
    full = Refused(f"The disk that holds {path.name} is full, so nothing was saved. Free some space.")
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return full
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return read_only(path)
        return Refused(f"{path} cannot be used: {error.strerror}.")
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL:
            return full
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            return read_only(path)
        case sqlite3.SQLITE_BUSY:
            return AlreadyOpen(path)
        case sqlite3.SQLITE_CORRUPT:
            return Damaged(path)
        case sqlite3.SQLITE_NOTADB:
            return Damaged(path, "is not an Ashroad campaign, or is damaged")
        case sqlite3.SQLITE_CANTOPEN:
            return Refused(
                f"{path} cannot be opened. Check that its folder is there and that you may use it."
            )
        case sqlite3.SQLITE_IOERR:
            return Refused(f"The disk that holds {path.name} failed or is full, so nothing was saved.")
    return None


@contextmanager
def plainly(path: Path) -> Iterator[None]:
    """Turns faults of the file or the disk into refusals."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if refused := refusal(error, path):
            raise refused from error
        raise
