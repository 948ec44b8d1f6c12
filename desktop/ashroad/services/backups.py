"""Backups, restoring one, and saving a copy."""

from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.services import campaigns
from ashroad.services.listings import roster_noun
from ashroad.store import backups
from ashroad.store.backups import Backup
from ashroad.store.restore import restore as put_back
from ashroad.store.store import Store

__all__ = ["Backup", "back_up", "backups_of", "contents", "restore", "save_copy", "summary"]


def backups_of(path: Path) -> list[Backup]:
    """Newest first. The campaign itself may be damaged or gone."""
    return backups.list_backups(campaigns.backup_folder(path))


def back_up(store: Store, reason: str) -> Backup:
    return backups.take(store.path, campaigns.backup_folder(store.path), reason)


def contents(store: Store) -> str:
    counts = {roster_noun(store): len(store.gangs()), "battle": len(store.battles())}
    return ", ".join(f"{count} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items())


def summary(backup: Backup) -> str:
    """What a backup holds, to help choose one."""
    try:
        with campaigns.open_read_only(backup.path) as store:
            last = store.undo_name()
            return f"{contents(store)}. Last change: {last}" if last else contents(store)
    except Refused:
        return "This backup cannot be read."


def restore(path: Path, backup: Backup) -> Store:
    """Replaces a closed campaign and opens it. What it held becomes a backup, which can be restored too."""
    put_back(path.resolve(), backup.path, campaigns.backup_folder(path))
    return campaigns.open_campaign(path)


def save_copy(store: Store, target: Path) -> None:
    store.save_copy(target)
