"""Finding, making and opening campaigns."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_data_path

from ashroad.engine.errors import Refused
from ashroad.store.errors import plainly
from ashroad.store.files import SUFFIX
from ashroad.store.store import Store

DEFAULT_GAME = "necromunda"
RECENT_LIMIT = 10


def home() -> Path:
    """The user's data folder, which holds the default campaign, backups and the log."""
    folder = Path(os.environ.get("ASHROAD_HOME") or user_data_path("Ashroad", appauthor=False)).resolve()
    with plainly(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def default_path() -> Path:
    return home() / f"My campaign{SUFFIX}"


def numbered(first: Path) -> Iterator[Path]:
    yield first
    yield from (first.with_name(f"{first.stem} {number}{SUFFIX}") for number in count(2))


def unused_path(first: Path) -> Path:
    with plainly(first.parent):
        return next(path for path in numbered(first) if not path.exists())


def backup_folder(path: Path) -> Path:
    """Named for the path, since a damaged file cannot say which campaign it was."""
    path = path.resolve()
    return home() / "backups" / f"{path.stem[:40]} {zlib.crc32(os.fsencode(path)):08x}"


def new(path: Path, name: str | None = None, game: str = DEFAULT_GAME) -> Store:
    """Makes a campaign, named after its file unless told otherwise. An existing file is never replaced."""
    store = Store.create(path, name=name or path.stem, game=game)
    _remember(store.path)
    return store


def open_campaign(path: Path) -> Store:
    store = Store(path, backup_folder=backup_folder(path))
    _remember(store.path)
    return store


def open_or_new(path: Path) -> Store:
    return open_campaign(path) if path.exists() else new(path)


def open_default() -> Store:
    """The campaign used last. A first launch gets a new one and is asked nothing."""
    return open_or_new(next(iter(recent()), None) or default_path())


def open_read_only(path: Path) -> Store:
    """Creates and alters nothing, and works while a window has the campaign open."""
    return Store(path, read_only=True)


def close(store: Store) -> None:
    """If the file has gone while open, a copy goes to the data folder first, for the next launch."""
    if store.adrift():
        with suppress(Refused):  # A disk that has been pulled out cannot be read either.
            rescued = unused_path(home() / f"{store.path.stem[:60]} (rescued){SUFFIX}")
            store.save_copy(rescued)
            _remember(rescued)
    store.close()


def recent() -> list[Path]:
    """The campaigns opened lately that are still there, latest first."""
    return [path for path in _remembered() if os.path.isfile(path)]  # noqa: PTH113 - never raises


def _remembered() -> list[Path]:
    try:
        return [Path(os.fsdecode(line)) for line in (home() / "recent.txt").read_bytes().splitlines()]
    except OSError:
        return []


def _remember(path: Path) -> None:
    paths = [path, *(other for other in _remembered() if other != path)][:RECENT_LIMIT]
    # The list is a convenience, and no reason to keep a campaign shut.
    with suppress(OSError):
        (home() / "recent.txt").write_bytes(b"\n".join(map(os.fsencode, paths)))
