"""Whether a campaign file is sound, as far as that can be told without knowing its game."""

from collections.abc import Iterator
from types import GenericAlias
from typing import Any

from ashroad.store.database import Database
from ashroad.store.journal import Journal
from ashroad.store.records import Campaign, EventGroup, Gang, Revision
from ashroad.store.tables import RECORDS


def problems(database: Database) -> Iterator[str]:
    """Each as a clause. Later checks rest on earlier ones, so only the first is sure to be reached."""
    with database.guard():
        if database.raw.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            yield "its pages or indexes are damaged"
        for table, _, owner, _ in database.raw.execute("PRAGMA foreign_key_check").fetchall():
            yield f"a row of “{table}” belongs to a {owner} that is not there"
    yield from _shapes(database)
    if len(database.select(Campaign)) != 1:
        yield "it does not hold exactly one campaign"
    yield from _sequences(database)
    try:
        yield from Journal(database).disagreements()
    except (KeyError, TypeError, AttributeError):
        yield "its undo history cannot be read"


def _shapes(database: Database) -> Iterator[str]:
    # SQLite keeps any value in any column.
    for table, kind in RECORDS.items():
        shapes: dict[str, Any] = {
            name: hint.__origin__ if isinstance(hint, GenericAlias) else hint
            for name, hint in kind.__annotations__.items()
        }
        for record in database.select(kind):
            for name, shape in shapes.items():
                if not isinstance(getattr(record, name), shape):
                    yield f"a row of “{table}” has the wrong kind of value for “{name}”"


def _sequences(database: Database) -> Iterator[str]:
    for gang in database.select(Gang):
        revisions = [revision.number for revision in database.select(Revision, "number", gang_id=gang.id)]
        if len(revisions) != gang.revision or revisions != list(range(1, len(revisions) + 1)):
            yield f"the revisions of {gang.name} do not add up"
    undone_in = set()
    for group in database.select(EventGroup, "battle_id", "sequence", superseded=False):
        if group.undone:
            undone_in.add(group.battle_id)
        elif group.battle_id in undone_in:
            yield f"“{group.label}” follows an action that was undone"
