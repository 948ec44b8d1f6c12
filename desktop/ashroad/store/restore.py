"""Putting a backup in a campaign's place without losing what was there."""

import shutil
from contextlib import closing
from datetime import datetime
from pathlib import Path

from ashroad.store import backups, files, opening
from ashroad.store.errors import Damaged, plainly


def restore(path: Path, backup: Path, folder: Path) -> None:
    opening.known_format(backup)
    with plainly(backup), closing(files.connect_to_read(backup)) as source:
        files.verify(source, backup)
        with closing(files.Lock(path)):
            if path.exists():
                _keep(path, folder)
            files.copy(source, path)


def _keep(path: Path, folder: Path) -> None:
    try:
        opening.known_format(path)
        backups.take(path, folder, backups.BEFORE_RESTORE)
    except Damaged:
        # SQLite cannot copy it, but a repair tool may still get something out of the bytes.
        kept = path.with_stem(f"{path.stem} (damaged {datetime.now():%Y-%m-%d %H-%M-%S.%f})")
        with plainly(kept):
            shutil.copyfile(path, kept)
            if files.beside(path, "wal").exists():
                shutil.copyfile(files.beside(path, "wal"), files.beside(kept, "wal"))
