"""Names as players type them, in any game."""

from ashroad.engine.errors import Refused
from ashroad.store.store import Store

MAX_NAME = 120


def checked_name(name: str, what: str) -> str:
    name = " ".join(name.split())
    if not name:
        raise Refused(f"Give the {what} a name.")
    if len(name) > MAX_NAME:
        raise Refused(f"A name can have at most {MAX_NAME} characters.")
    return name


def free_name(store: Store, name: str, what: str, own_id: str = "") -> str:
    """A name that no other gang or force of the campaign has."""
    name = checked_name(name, what)
    if any(row.name.casefold() == name.casefold() and row.id != own_id for row in store.gangs()):
        raise Refused(f"There is already a {what} called {name}.")
    return name
