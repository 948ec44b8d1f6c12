"""One value, from how it is here, how the file had it last time, and how the file has it now."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


def choice(here: T, old: T | None, new: T | None) -> T:
    return here if new is None or new == old else new


def number(here: int, old: int | None, new: int | None) -> int:
    """Both sides' changes count, unless they agree: that is one change entered twice."""
    if new is None or old is None or new == here:
        return here if new is None else new
    return here + new - old


def text(here: str, old: str | None, new: str | None) -> str:
    """The file's lines, and then those that were written here."""
    if new is None or new == old:
        return here
    theirs = {*new.splitlines(), *(old or "").splitlines()}
    return "\n".join((new, *(line for line in here.splitlines() if line not in theirs))).strip()


def records(
    here: Sequence[T],
    old: Sequence[str],
    new: Sequence[str],
    name: Callable[[T], str],
    make: Callable[[str], T],
) -> tuple[T, ...]:
    """Without those that the file has dropped, and with those that it has gained and are not here yet."""
    dropped, kept = Counter(old) - Counter(new), []
    for each in here:
        if dropped[name(each)]:
            dropped[name(each)] -= 1
        else:
            kept.append(each)
    known = Counter(old) | Counter(map(name, here))
    for gained in new:
        known[gained] -= 1
        if known[gained] < 0:
            kept.append(make(gained))
    return tuple(kept)
