"""An open campaign, and the one way to change it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Thread
from typing import Any, Self

from ashroad.engine.errors import Refused
from ashroad.store import audit, backups, files, opening
from ashroad.store.errors import Damaged
from ashroad.store.flusher import Flusher
from ashroad.store.journal import Journal
from ashroad.store.operation import Operation, notice
from ashroad.store.reader import Reader
from ashroad.store.records import APPLIED, Battle, Campaign, Change, EventGroup, Json, Pending, Record


class Store(Reader):
    """Belongs to the thread that opened it. A write is in the file by the time its call returns."""

    def __init__(self, path: Path, *, read_only: bool = False, backup_folder: Path | None = None) -> None:
        """With a backup folder, a copy goes there in the background."""
        path = path.resolve()
        with ExitStack() as stack:
            super().__init__(
                opening.to_read(path, stack) if read_only else opening.to_write(path, stack, backup_folder)
            )
            self.campaign()
            self._identity = path.stat()
            self._resources = stack.pop_all()
        self.read_only = read_only
        self._closed = False
        self._journal = Journal(self._database)
        self._current: Operation | None = None
        self._listeners: list[Callable[[Change], object]] = []
        self._damage: Damaged | None = None
        self._flusher = self._resources.enter_context(closing(Flusher(files.beside(path, "wal"))))
        if backup_folder:
            thread = Thread(target=self._back_up, args=(backup_folder,), name="backup")
            thread.start()
            # Only the last connection to close folds the log into the file, and a reader cannot.
            self._resources.callback(thread.join)

    @classmethod
    def create(cls, path: Path, *, name: str, game: str) -> Self:
        opening.create(path.resolve(), Campaign(name=name, game=game))
        return cls(path)

    def close(self) -> None:
        """Leaves the campaign as one whole file. Closing twice is harmless."""
        self._closed = True
        self._resources.close()

    def adrift(self) -> bool:
        """Whether the file has gone while open. On POSIX, writes to a deleted file succeed and are lost."""
        try:
            return not self._closed and self.path.stat().st_ino != self._identity.st_ino
        except OSError:
            return True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def subscribe(self, listener: Callable[[Change], object], *, first: bool = False) -> Callable[[], None]:
        """Calls the listener after each commit that changed something. Returns the way to stop.

        A cache listens `first`, so that it is fresh for the listeners that read from it.
        """
        self._listeners.insert(0 if first else len(self._listeners), listener)
        return lambda: self._listeners.remove(listener)

    def check_target(self, target: Path) -> None:
        if target.resolve() == self.path and target.exists():
            raise Refused("That is the campaign's own file. Choose another name for the copy.")

    def save_copy(self, target: Path) -> None:
        """Writes one whole file, in place of any that is there. It works even if ours has been deleted."""
        if self._current:
            raise RuntimeError("SQLite would wait for ever to copy half an operation.")
        self.check_target(target)
        target = target.resolve()
        with closing(files.Lock(target)):
            files.copy(self._database.raw, target)

    def problem(self) -> str | None:
        """The first thing found wrong with the file, after reading all of it."""
        return next(audit.problems(self._database), None)

    # Rosters.

    @contextmanager
    def operation(self, name: str) -> Iterator[Operation]:
        """All or nothing, one step of undo and one notice. Inside another operation, it joins that one."""
        if current := self._current:
            with self._database.atomic():
                yield current
            current.name = current.name or name
            return
        with self._writing():
            self._current = current = Operation(self._database)
            current.name = name
            try:
                yield current
            finally:
                self._current = None
            changes = current.finish()
            if current.name:
                self._journal.record(current.name, changes)
        if changes:
            self._announce(notice(current.name, changes))

    def unannounced(self) -> frozenset[str]:
        """The gangs that the operation in hand has written to, of which no listener has heard yet."""
        return frozenset(self._current.gangs if self._current else ())

    def unannounced_rows(self, kind: type[Record]) -> frozenset[str]:
        """The ids of the rows of this kind that it has put or deleted."""
        return self._current.written(kind) if self._current else frozenset()

    def undo_name(self) -> str | None:
        return self._journal.next_name(undo=True)

    def redo_name(self) -> str | None:
        return self._journal.next_name(undo=False)

    def undo(self) -> str:
        return self._replay(undo=True)

    def redo(self) -> str:
        return self._replay(undo=False)

    # Battles. Alone, these stay out of roster undo; inside a named operation, they are part of it.

    def transaction(self) -> AbstractContextManager[object]:
        """Makes several battle writes one commit."""
        return self.operation("")

    def update_battle(self, battle: Battle) -> None:
        with self._playing(battle.id) as op:
            op.put(battle)

    def set_pending(self, battle_id: str, command: Json, answers: Sequence[Any]) -> None:
        with self._playing(battle_id) as op:
            op.put(Pending(id=battle_id, command=command, answers=list(answers)))

    def clear_pending(self, battle_id: str) -> None:
        with self.operation("") as op:
            if pending := self.pending(battle_id):
                op.delete(pending)

    def append_group(self, battle_id: str, label: str, events: Sequence[Any]) -> EventGroup:
        """Finishes an action: adds its events, clears the pending row and ends redo, in one commit."""
        with self._playing(battle_id) as op:
            for group in self._database.select(
                EventGroup, battle_id=battle_id, undone=True, superseded=False
            ):
                op.put(replace(group, superseded=True))
            self.clear_pending(battle_id)
            last = self._database.first(EventGroup, "-sequence", battle_id=battle_id)
            sequence = last.sequence + 1 if last else 1
            return op.put(
                EventGroup(battle_id=battle_id, sequence=sequence, label=label, events=list(events))
            )

    def undo_group(self, battle_id: str) -> EventGroup:
        return self._mark(self.group_to_undo(battle_id), undone=True)

    def redo_group(self, battle_id: str) -> EventGroup:
        return self._mark(self.group_to_redo(battle_id), undone=False)

    def _mark(self, group: EventGroup | None, *, undone: bool) -> EventGroup:
        if not group:
            raise Refused(f"There is nothing to {'undo' if undone else 'redo'} in this battle.")
        with self._playing(group.battle_id) as op:
            self.clear_pending(group.battle_id)
            return op.put(replace(group, undone=undone))

    @contextmanager
    def _playing(self, battle_id: str) -> Iterator[Operation]:
        with self.operation("") as op:
            battle = self.get(Battle, battle_id)
            if battle.state == APPLIED:
                raise Refused(f"The results of {battle.name} are on the rosters. Undo them to change it.")
            yield op

    def _replay(self, *, undo: bool) -> str:
        if self._current:
            raise RuntimeError("Undo and redo cannot be part of an operation.")
        with self._writing():
            name, changes = self._journal.replay(undo=undo)
        self._announce(notice(name, changes))
        return name

    def _writing(self) -> AbstractContextManager[None]:
        if self.read_only:
            raise Refused(f"{self.path.name} is open for reading only.")
        if self._damage:
            raise self._damage
        if self.adrift():
            raise Refused(
                f"{self.path.name} is no longer in {self.path.parent}, so nothing was saved. "
                "Put it back, or use Save a copy to keep the campaign."
            )
        return self._database.atomic()

    def _back_up(self, folder: Path) -> None:
        try:
            backups.take(self.path, folder, backups.ON_OPENING)
        except Damaged as damage:
            self._damage = damage
        except Refused as refusal:
            logging.getLogger(__name__).warning("No backup was made: %s", refusal)

    def _announce(self, change: Change) -> None:
        self._flusher.soon()
        for listener in tuple(self._listeners):
            listener(change)
