"""Exporting: a gang as the bytes of a file."""

from collections.abc import Callable

from ashroad.engine.errors import Refused
from ashroad.exchange import chat, delimited, gang_file, limits
from ashroad.exchange.describing import describe
from ashroad.exchange.values import one_line, some
from ashroad.necromunda.gang.model import Gang
from ashroad.services.exchange import parcels
from ashroad.services.exchange.importing import check_game
from ashroad.services.roster.books import load_gang
from ashroad.store.store import Store


def as_gang_file(store: Store, gang_id: str) -> bytes:
    content = gang_file.write(parcels.pack(store, gang_id))
    if len(content) > limits.BYTES:
        raise Refused(f"The gang file would be over {limits.MEGABYTES} MB, the limit. Remove some portraits.")
    return content


def as_csv(store: Store, gang_id: str) -> bytes:
    return delimited.write(describe(load_gang(store, gang_id)))


def as_text(store: Store, gang_id: str) -> bytes:
    return chat.write(load_gang(store, gang_id)).encode()


FORMATS: dict[str, Callable[[Store, str], bytes]] = {".json": as_gang_file, ".csv": as_csv, ".txt": as_text}


def gang_named(store: Store, name: str | None) -> Gang:
    """In any letter case. A campaign's only gang need not be named."""
    check_game(store)
    rows = store.gangs()
    found = [
        row for row in rows if name is None or one_line(row.name).casefold() == one_line(name).casefold()
    ]
    if len(found) == 1:
        return load_gang(store, found[0].id)
    if not rows:
        raise Refused(f"{store.path.name} has no gangs.")
    cause = f"has no gang called {name}" if name is not None else "has several gangs, so name one with --gang"
    raise Refused(f"{store.path.name} {cause}. Its gangs are {some(row.name for row in rows)}.")
