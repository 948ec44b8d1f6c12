"""Dice outside a battle that outlast a restart: each answer is on disk before it is shown."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, ClassVar, Self

from ashroad.engine.dialogue import Procedure
from ashroad.engine.errors import Refused
from ashroad.services.battle import codec
from ashroad.store.records import Document
from ashroad.store.store import Store


class KeptProcedure(Procedure):
    """A subclass sets these before calling `__init__`, and `Subclass(store, *call)` must make it again."""

    slot: ClassVar[str]  # the kind and the id of its document
    store: Store
    call: list[Any]
    basis: Any  # JSON that differs once anything that the dice were rolled for has changed

    def save(self) -> None:
        answers = [codec.answer_json(answer) for answer in self.run.answers]
        data = {"call": self.call, "basis": self.basis, "answers": answers}
        with self.store.operation("") as op:
            op.put(Document(id=self.slot, kind=self.slot, data=data))

    def finish(self) -> None:
        # Two commits, so that undo does not bring the dice back. A kill between them leaves a stale basis.
        super().finish()
        self.cancel()

    def cancel(self) -> None:
        _forget(self.store, self.slot)

    @classmethod
    def resume(cls, store: Store) -> Self | None:
        """The one that was cut short, at the same question with the same dice."""
        if store.read_only or not (kept := store.find(Document, cls.slot)):
            return None
        make: Callable[..., Self] = cls
        with suppress(Refused):
            again = make(store, *kept.data["call"])
            if again.basis == kept.data["basis"]:
                again.run.replay(map(codec.read_answer, kept.data["answers"]))
                if again.request:
                    return again
        _forget(store, cls.slot)
        return None


def _forget(store: Store, slot: str) -> None:
    if kept := store.find(Document, slot):
        with store.operation("") as op:
            op.delete(kept)
