"""The first schema."""

from typing import Any

from alembic import op
from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, String

revision = "1"
down_revision = None


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _owner(name: str, table: str, **options: Any) -> Column[Any]:
    return Column(name, String, ForeignKey(f"{table}.id", deferrable=True, initially="DEFERRED"), **options)


def _table(name: str, *columns: Column[Any]) -> None:
    op.create_table(name, Column("id", String, primary_key=True), *columns)


def upgrade() -> None:
    _table("campaign", *_required(String, "name", "game"), *_required(JSON, "settings"))
    _table(
        "gang",
        *_required(String, "name"),
        *_required(Integer, "position", "revision"),
        *_required(JSON, "data"),
    )
    _table(
        "model",
        _owner("gang_id", "gang", nullable=False),
        *_required(Integer, "position"),
        *_required(JSON, "data"),
    )
    _table(
        "entry",
        _owner("gang_id", "gang", nullable=False),
        *_required(Integer, "number", "credits"),
        Column("model_id", String),
        Column("battle_id", String),
        *_required(String, "kind", "text", "time"),
        *_required(JSON, "data"),
    )
    _table(
        "document",
        *_required(String, "kind"),
        _owner("gang_id", "gang"),
        Column("model_id", String),
        Column("battle_id", String),
        *_required(JSON, "data"),
    )
    _table("battle", *_required(String, "name", "started", "state"), *_required(JSON, "data"))
    _table(
        "event_group",
        _owner("battle_id", "battle", nullable=False),
        *_required(Integer, "sequence"),
        *_required(String, "label", "time"),
        *_required(Boolean, "undone", "superseded"),
        *_required(JSON, "events"),
    )
    _table(
        "revision",
        _owner("gang_id", "gang", nullable=False),
        *_required(Integer, "number"),
        *_required(String, "mark"),
    )
    op.create_table(
        "pending", _owner("id", "battle", primary_key=True), *_required(JSON, "command", "answers")
    )
    op.create_table(
        "operation",
        Column("number", Integer, primary_key=True),
        *_required(String, "name", "time"),
        *_required(Boolean, "undone"),
        *_required(JSON, "heads", "changes"),
    )

    op.create_index("model_by_gang", "model", ["gang_id", "position"])
    op.create_index("entry_by_gang", "entry", ["gang_id", "number", "credits"])
    op.create_index("entry_by_kind", "entry", ["gang_id", "kind", "number"])
    op.create_index("entry_by_model", "entry", ["model_id", "number"])
    op.create_index("entry_by_battle", "entry", ["battle_id"])
    op.create_index("document_by_kind", "document", ["kind", "id"])
    op.create_index("document_by_gang", "document", ["gang_id", "kind"])
    op.create_index("document_by_model", "document", ["model_id", "kind"])
    op.create_index("document_by_battle", "document", ["battle_id", "kind"])
    op.create_index("battle_by_state", "battle", ["state", "started", "id"])
    op.create_index("event_group_by_battle", "event_group", ["battle_id", "sequence"], unique=True)
    op.create_index(
        "event_group_by_standing", "event_group", ["battle_id", "undone", "superseded", "sequence"]
    )
    op.create_index("revision_by_gang", "revision", ["gang_id", "number"])
    op.create_index("operation_by_standing", "operation", ["undone", "number"])
