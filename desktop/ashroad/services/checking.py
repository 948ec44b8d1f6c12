"""`ashroad check`: the file first, then whether the game can read every roster and battle in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.services import campaigns
from ashroad.services.backups import contents
from ashroad.services.battle.session import Session
from ashroad.services.campaign import chronicle, state
from ashroad.services.games import rules_of
from ashroad.store.errors import Damaged


def check_campaign(path: Path) -> str:
    """Says that the campaign is sound, or refuses with the first thing that is wrong."""
    with campaigns.open_read_only(path) as store:
        if problem := store.problem():
            raise Damaged(path, f"is damaged: {problem}")
        muster = rules_of(store).muster
        for gang in store.gangs():
            with _reading(path, f"the roster of {gang.name}"):
                muster.force(store, gang.id)
        for battle in store.battles():
            with _reading(path, f"the log of {battle.name}"):
                Session(store, battle.id)
        with _reading(path, "its territories or standings"):
            state.load(store)
            chronicle.reports(store)
        return f"{path.name} is sound: {contents(store)}."


@contextmanager
def _reading(path: Path, what: str) -> Iterator[None]:
    try:
        yield
    except (Refused, ValueError, LookupError, TypeError, AttributeError) as error:
        raise Damaged(path, f"is damaged: {what} cannot be read") from error
