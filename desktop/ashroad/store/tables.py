"""The schema. A change here needs a new `FORMAT` and a script in migrations/versions/."""

from typing import Any

from sqlalchemy import JSON, Column, ForeignKey, Index, String, Table
from sqlmodel import Field, SQLModel

from ashroad.store import records
from ashroad.store.records import Json, Record

FORMAT = 1


def _owner(table: str, *, nullable: bool = False, primary_key: bool = False) -> Any:
    # Checked at commit, so that an operation and its undo may write rows in any order.
    key = ForeignKey(f"{table}.id", deferrable=True, initially="DEFERRED")
    return Field(sa_column=Column(String, key, nullable=nullable, primary_key=primary_key))


class CampaignRow(SQLModel, table=True):
    __tablename__ = "campaign"
    id: str = Field(primary_key=True)
    name: str
    game: str
    settings: Json = Field(sa_type=JSON)


class GangRow(SQLModel, table=True):
    __tablename__ = "gang"
    id: str = Field(primary_key=True)
    name: str
    position: int
    revision: int
    data: Json = Field(sa_type=JSON)


class ModelRow(SQLModel, table=True):
    __tablename__ = "model"
    __table_args__ = (Index("model_by_gang", "gang_id", "position"),)
    id: str = Field(primary_key=True)
    gang_id: str = _owner("gang")
    position: int
    data: Json = Field(sa_type=JSON)


class EntryRow(SQLModel, table=True):
    __tablename__ = "entry"
    __table_args__ = (
        # With credits in it, a gang's balance is summed from the index alone.
        Index("entry_by_gang", "gang_id", "number", "credits"),
        Index("entry_by_kind", "gang_id", "kind", "number"),
        Index("entry_by_model", "model_id", "number"),
        Index("entry_by_battle", "battle_id"),
    )
    id: str = Field(primary_key=True)
    gang_id: str = _owner("gang")
    number: int
    model_id: str | None
    battle_id: str | None
    kind: str
    text: str
    credits: int
    time: str
    data: Json = Field(sa_type=JSON)


class DocumentRow(SQLModel, table=True):
    __tablename__ = "document"
    __table_args__ = (
        Index("document_by_kind", "kind", "id"),
        Index("document_by_gang", "gang_id", "kind"),
        Index("document_by_model", "model_id", "kind"),
        Index("document_by_battle", "battle_id", "kind"),
    )
    id: str = Field(primary_key=True)
    kind: str
    gang_id: str | None = _owner("gang", nullable=True)
    model_id: str | None
    battle_id: str | None
    data: Json = Field(sa_type=JSON)


class BattleRow(SQLModel, table=True):
    __tablename__ = "battle"
    __table_args__ = (Index("battle_by_state", "state", "started", "id"),)
    id: str = Field(primary_key=True)
    name: str
    started: str
    state: str
    data: Json = Field(sa_type=JSON)


class EventGroupRow(SQLModel, table=True):
    __tablename__ = "event_group"
    __table_args__ = (
        Index("event_group_by_battle", "battle_id", "sequence", unique=True),
        Index("event_group_by_standing", "battle_id", "undone", "superseded", "sequence"),
    )
    id: str = Field(primary_key=True)
    battle_id: str = _owner("battle")
    sequence: int
    label: str
    undone: bool
    superseded: bool
    time: str
    events: list[Any] = Field(sa_type=JSON)


class PendingRow(SQLModel, table=True):
    __tablename__ = "pending"
    id: str = _owner("battle", primary_key=True)
    command: Json = Field(sa_type=JSON)
    answers: list[Any] = Field(sa_type=JSON)


class RevisionRow(SQLModel, table=True):
    __tablename__ = "revision"
    __table_args__ = (Index("revision_by_gang", "gang_id", "number"),)
    id: str = Field(primary_key=True)
    gang_id: str = _owner("gang")
    number: int
    mark: str


class OperationRow(SQLModel, table=True):
    """One step of roster undo: the rows that an operation changed, before and after."""

    __tablename__ = "operation"
    __table_args__ = (Index("operation_by_standing", "undone", "number"),)
    number: int = Field(primary_key=True)
    name: str
    time: str
    undone: bool
    heads: Json = Field(sa_type=JSON)
    changes: list[Any] = Field(sa_type=JSON)


METADATA = SQLModel.metadata
OPERATIONS = METADATA.tables["operation"]
RECORDS: dict[str, type[Record]] = {
    "campaign": records.Campaign,
    "gang": records.Gang,
    "model": records.Model,
    "entry": records.Entry,
    "document": records.Document,
    "battle": records.Battle,
    "event_group": records.EventGroup,
    "pending": records.Pending,
    "revision": records.Revision,
}
TABLES: dict[type, Table] = {kind: METADATA.tables[name] for name, kind in RECORDS.items()}
