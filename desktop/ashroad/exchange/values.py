"""Names, numbers and lists as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from ashroad.engine.errors import Refused
from ashroad.exchange import limits
from ashroad.necromunda.gang.model import State

_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff]")
_NOTHING = {"", "-", "–", "—", "−", "n/a", "na", "none", "null"}
_UNIT = r"""(?:[+"'’‘”“″′`´]{1,2}|in\.?|inch(?:es)?|c|cr\.?|creds?|credits?|pts?|points?|xp|[¢₡$£€])"""
_FIGURE = re.compile(
    rf"([-−–+]?)[¢₡$£€]? ?([0-9]{{1,15}}|[1-9][0-9]{{0,2}}(?:[,'’ ][0-9]{{3}}){{1,4}})(?:[.,]00?)? ?{_UNIT}?"
)
_FORMULA = re.compile(r"['\s]*[-=+@＝＋－＠]")
_STATES = {state.value: state for state in State} | {
    **dict.fromkeys(("alive", "active", "ok", "ready", "available", "healthy"), State.FIT),
    **dict.fromkeys(("recovering", "injured"), State.RECOVERY),
    **dict.fromkeys(("captured", "prisoner"), State.CAPTIVE),
    **dict.fromkeys(("killed", "deceased", "kia"), State.DEAD),
    "sold": State.LOST,
    "critical injury": State.CRITICAL,
}


@contextmanager
def at(place: str) -> Iterator[None]:
    """Says where in the file a refusal from the block arose."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{place}: {refusal}") from refusal


def one_line(text: str) -> str:
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFC", text)).split())


def quoted(value: object) -> str:
    """Part of what a file holds, fit for a message."""
    text = one_line(str(value)[:200].encode(errors="replace").decode())
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"


@lru_cache(maxsize=2048)
def label(text: str) -> str:
    """A heading or a key, whatever its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text[:100]).casefold())


def is_nothing(text: str) -> bool:
    return one_line(text).casefold() in _NOTHING


def name(text: str) -> str:
    text = one_line(text)
    limits.at_most(len(text), limits.NAME, "characters", quoted(text))
    return text


def note(text: str) -> str:
    limits.at_most(len(text), limits.TEXT, "characters", "the text")
    lines = unicodedata.normalize("NFC", text).splitlines()
    return "\n".join(_UNSEEN.sub("", line).rstrip() for line in lines).strip()


@lru_cache(maxsize=2048)
def figure(text: str, least: int, most: int) -> int | None:
    """A whole number as a table prints it: 4+, 5", 1,200 credits. A blank or a dash is None."""
    if is_nothing(text):
        return None
    plain = one_line(text.replace("´", "'")).casefold()
    if re.fullmatch(r"[0-9](\.[0-9]{1,9})?e\+?0?[0-9]", plain):
        plain = f"{float(plain):.2f}"  # from a cell that is formatted as scientific
    found = _FIGURE.fullmatch(unicodedata.normalize("NFKC", plain)) if len(plain) < 40 else None
    if not found:
        raise Refused(f"{quoted(text)} is not a whole number.")
    number = int(re.sub(r"\D", "", found[2])) * (1 if found[1] in "+" else -1)
    if not least <= number <= most:
        raise Refused(f"{number:,} is not between {least:,} and {most:,}.")
    return number


def credits(text: str) -> int | None:
    return figure(text, -limits.CREDITS, limits.CREDITS)


def count(text: str) -> int | None:
    return figure(text, 0, limits.CREDITS)


def state(text: str) -> State | None:
    """None for a word that is not known."""
    return _STATES.get(one_line(text).casefold().removeprefix("in "))


def some(names: Iterable[str], most: int = 12) -> str:
    """The first few different names, quoted."""
    names = list(dict.fromkeys(names))
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + rest


def unknown_keys(keys: list[str]) -> list[str]:
    return [f"These keys are not known, and were not imported: {some(keys)}."] if keys else []


def as_text(text: str) -> str:
    """For a cell. The apostrophe keeps a spreadsheet from running what starts like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def cell(text: str) -> str:
    """What a cell holds, without its padding or the apostrophe of `as_text`."""
    text = text.strip()
    if not text.isascii() and not one_line(text):
        return ""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text
