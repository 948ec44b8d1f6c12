"""Every question that can be put to a campaign. Inside an operation, the answers include its writes."""

from sqlalchemy import bindparam, func
from sqlmodel import select

from ashroad.engine.errors import Refused
from ashroad.store.database import Database, R
from ashroad.store.errors import Damaged
from ashroad.store.records import (
    Battle,
    Campaign,
    Document,
    Entry,
    EventGroup,
    Gang,
    Model,
    Pending,
    Record,
    Revision,
)
from ashroad.store.tables import TABLES

_entry = TABLES[Entry].c
_CREDITS = select(func.coalesce(func.sum(_entry.credits), 0)).where(_entry.gang_id == bindparam("gang_id"))
_gang = TABLES[Gang].c
_GANG_IDS = select(_gang.id).order_by(_gang.position, _gang.id)


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.path = database.path

    def find(self, kind: type[R], id: str) -> R | None:
        return self._database.find(kind, id)

    def get(self, kind: type[R], id: str) -> R:
        if found := self.find(kind, id):
            return found
        raise Refused(f"That {TABLES[kind].name} is no longer in the campaign.")

    def campaign(self) -> Campaign:
        if found := self._database.first(Campaign):
            return found
        raise Damaged(self.path)

    def gangs(self) -> list[Gang]:
        return self._database.select(Gang, "position", "id")

    def gang_ids(self) -> list[str]:
        """In the order of `gangs`, without reading them."""
        return list(self._database.run(_GANG_IDS).scalars())

    def models(self, gang_id: str) -> list[Model]:
        return self._database.select(Model, "position", "id", gang_id=gang_id)

    def model(self, gang_id: str, id: str) -> Model | None:
        return self._database.first(Model, id=id, gang_id=gang_id)

    def credits(self, gang_id: str) -> int:
        return int(self._database.run(_CREDITS, {"gang_id": gang_id}).scalar_one())

    def entries(
        self,
        gang_id: str | None = None,
        *,
        model_id: str | None = None,
        battle_id: str | None = None,
        kind: str | None = None,
        limit: int | None = None,
        skip: int = 0,
    ) -> list[Entry]:
        """History, newest first."""
        order = "-number" if gang_id else "-id"
        return self._database.select(
            Entry,
            order,
            limit=limit,
            skip=skip,
            gang_id=gang_id,
            model_id=model_id,
            battle_id=battle_id,
            kind=kind,
        )

    def documents(
        self,
        kind: str | None = None,
        *,
        gang_id: str | None = None,
        model_id: str | None = None,
        battle_id: str | None = None,
    ) -> list[Document]:
        """In order of id, which for generated ids is oldest first."""
        return self._database.select(
            Document, "id", kind=kind, gang_id=gang_id, model_id=model_id, battle_id=battle_id
        )

    def latest_documents(self, kind: str, limit: int | None = None) -> list[Document]:
        """Newest first."""
        return self._database.select(Document, "-id", limit=limit, kind=kind)

    def lineage(self, gang_id: str) -> list[str]:
        """The marks of a gang's revisions, oldest first, for `compare_lineage`."""
        return [revision.mark for revision in self._database.select(Revision, "number", gang_id=gang_id)]

    def battles(self, state: str | None = None, *, limit: int | None = None) -> list[Battle]:
        """Newest first."""
        return self._database.select(Battle, "-started", "-id", limit=limit, state=state)

    def groups(self, battle_id: str) -> list[EventGroup]:
        """The groups that stand, in order: the battle is the fold of their events."""
        return self._database.select(
            EventGroup, "sequence", battle_id=battle_id, undone=False, superseded=False
        )

    def group_to_undo(self, battle_id: str) -> EventGroup | None:
        return self._database.first(
            EventGroup, "-sequence", battle_id=battle_id, undone=False, superseded=False
        )

    def group_to_redo(self, battle_id: str) -> EventGroup | None:
        return self._database.first(
            EventGroup, "sequence", battle_id=battle_id, undone=True, superseded=False
        )

    def pending(self, battle_id: str) -> Pending | None:
        return self.find(Pending, battle_id)

    def dump(self) -> dict[str, list[Record]]:
        """Every record by table, without the undo journal."""
        return {table.name: self._database.select(kind, "id") for kind, table in TABLES.items()}
