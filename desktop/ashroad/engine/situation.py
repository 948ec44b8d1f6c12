"""Reading a situation file, for any game. Every refusal names the place and the cause."""

import json
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from ashroad.engine.dice import Die, Face
from ashroad.engine.errors import Refused

T = TypeVar("T")
LARGEST_FILE = 1_000_000
MOST_MODELS = 100
MOST_STEPS = 500
MOST_FACES = 1000
LONGEST_TEXT = 200
COMMON_KEYS = ("game", "why", "expect")
Answer = dict[str, dict[str, dict[str, str]]]  # by model, field and value
_ABSENT = object()


def _plain(word: object) -> str:
    """Letter case and the way that words are joined mean nothing in a key or a fixed value."""
    return "_".join(str(word).casefold().replace("&", "and").replace("-", " ").split())


def quoted(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 60 else f"{text[:60]}…"


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:LONGEST_TEXT], list(known), 1)
    return f" Did you mean {quoted(close[0])}?" if close else ""


class Node:
    """A value with its place in the file. One that is absent or null is falsy, and reads as a default."""

    def __init__(self, value: object, place: str = "", notes: list[str] | None = None) -> None:
        self.value = value
        self.place = place
        self.notes = [] if notes is None else notes  # what the answer leaves out; one list for the file

    def __bool__(self) -> bool:
        return self.value is not _ABSENT and self.value is not None

    def __getitem__(self, key: str) -> "Node":
        found = [value for name, value in self._entries().items() if _plain(name) == key]
        place = f"{self.place}.{key}" if self.place else key
        if len(found) > 1:
            raise Refused(f"{place}: This key is given twice.")
        return Node(found[0] if found else _ABSENT, place, self.notes)

    def refuse(self, cause: str) -> Refused:
        return Refused(f"{self.place}: {cause}" if self.place else cause)

    def _wanted(self, what: str) -> Refused:
        found = "it is missing" if self.value is _ABSENT else f"it is {quoted(self.value)}"
        return self.refuse(f"This must be {what}, and {found}.")

    def _entries(self) -> dict[str, object]:
        if self and not isinstance(self.value, dict):
            raise self._wanted("an object")
        return self.value if isinstance(self.value, dict) else {}

    def allow(self, *keys: str) -> None:
        """Refuse any other key."""
        for name in self._entries():
            if _plain(name) not in keys:
                hint = suggestion(_plain(name), keys) or f" The keys here are {', '.join(keys)}."
                raise self.refuse(f"Unknown key {quoted(name)}.{hint}")

    def each(self, most: int, *, required: bool = False) -> list["Node"]:
        if not self and not required:
            return []
        if not isinstance(self.value, list):
            raise self._wanted("a list")
        if len(self.value) > most:
            raise self.refuse(f"This has {len(self.value)} entries, and the limit is {most}.")
        return [Node(value, f"{self.place}[{i}]", self.notes) for i, value in enumerate(self.value)]

    def text(self) -> str:
        if not isinstance(self.value, str) or len(self.value) > LONGEST_TEXT:
            raise self._wanted(f"text of at most {LONGEST_TEXT} characters")
        return self.value

    def number(self, lowest: int, highest: int, default: int | None = None) -> int:
        if not self and default is not None:
            return default
        if type(self.value) is not int or not lowest <= self.value <= highest:
            raise self._wanted(f"a whole number from {lowest} to {highest}")
        return self.value

    def flag(self, default: bool = False) -> bool:
        if self and not isinstance(self.value, bool):
            raise self._wanted("true or false")
        return bool(self.value) if self else default

    def one_of(self, choices: Iterable[T], default: T | None = None) -> T:
        if not self and default is not None:
            return default
        by_name = {_plain(choice): choice for choice in choices}
        if type(self.value) not in (str, int) or _plain(self.value) not in by_name:
            raise self._wanted(f"one of {', '.join(by_name)}")
        return by_name[_plain(self.value)]

    def named(self, things: Mapping[str, T], what: str) -> T:
        """Something that the file itself has named, such as a model."""
        if (name := self.text()) not in things:
            raise self.refuse(f"There is no {what} {quoted(name)}.{suggestion(name, things)}")
        return things[name]

    def dice(self, kinds: Mapping[str, Die]) -> dict[str, list[Face]]:
        self.allow(*kinds)
        return {
            kind: [face.one_of(die.faces) for face in self[kind].each(MOST_FACES)]
            for kind, die in kinds.items()
            if self[kind]
        }


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(entries := dict(pairs)) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise Refused(f"The key {quoted(twice)} is given twice in one object.")
    return entries


def _number(text: str) -> float:
    """JSON makes no difference between 7 and 7.0."""
    return int(value) if (value := float(text)).is_integer() else value


def read(path: Path) -> Node:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused(f"It cannot be read: {error.strerror}.") from None
    if len(content) > LARGEST_FILE:
        raise Refused(f"It is over the limit of {LARGEST_FILE:,} bytes.")
    try:
        document = json.loads(content, object_pairs_hook=_object, parse_float=_number)
    except json.JSONDecodeError as error:
        raise Refused(f"It is not JSON: line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except UnicodeDecodeError:
        raise Refused("Its encoding is not one that JSON allows. Save it as UTF-8.") from None
    except (RecursionError, ValueError):
        raise Refused("It is nested too deeply, or holds a number that is too long.") from None
    if not isinstance(document, dict):
        raise Refused("It must be one JSON object, with models and steps.")
    return Node(document)


def spelt(chances: Mapping[Any, Fraction]) -> dict[str, str]:
    """Values as JSON spells them, with their chances as reduced fractions."""
    return {_spell(value): str(chances[value]) for value in sorted(chances) if chances[value]}


def _spell(value: Hashable) -> str:
    return str(value) if isinstance(value, str) else json.dumps(value)
