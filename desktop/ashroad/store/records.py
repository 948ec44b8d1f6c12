"""The plain values that go into the store and come out of it.

Whatever belongs to one game lives in a record's JSON. Every read parses that JSON afresh, so changing it
in place changes nothing on disk: build a new record with `dataclasses.replace` and put it.
"""

import os
import time
import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

Json = dict[str, Any]

OPEN = "open"
ENDED = "ended"
APPLIED = "applied"

_last_tick = 0


def new_id() -> str:
    """A version 7 UUID. Later ids sort later, which keeps lists in order of creation and indexes compact."""
    global _last_tick
    _last_tick = max(_last_tick + 1, time.time_ns() * 4096 // 1_000_000)
    milliseconds, fraction = divmod(_last_tick, 4096)
    noise = int.from_bytes(os.urandom(8)) >> 2
    return str(uuid.UUID(int=milliseconds << 80 | 7 << 76 | fraction << 64 | 2 << 62 | noise))


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True, kw_only=True, slots=True)
class Campaign:
    id: str = field(default_factory=new_id)
    name: str
    game: str
    settings: Json = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, slots=True)
class Gang:
    id: str = field(default_factory=new_id)
    name: str
    position: int = 0
    revision: int = 0  # Kept by the store: what a caller puts here is ignored.
    data: Json = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, slots=True)
class Model:
    id: str = field(default_factory=new_id)
    gang_id: str
    position: int = 0
    data: Json = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    """A line of a gang's history. It outlives the model and the battle that it mentions."""

    id: str = field(default_factory=new_id)
    gang_id: str
    number: int = 0  # Its place in the gang's history. The store turns 0 into the next free number.
    model_id: str | None = None
    battle_id: str | None = None
    kind: str
    text: str
    credits: int = 0
    time: str = field(default_factory=now)
    data: Json = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, slots=True)
class Document:
    """Anything else worth keeping. It is deleted with the gang, model or battle that it names."""

    id: str = field(default_factory=new_id)
    kind: str
    gang_id: str | None = None
    model_id: str | None = None
    battle_id: str | None = None
    data: Json = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, slots=True)
class Battle:
    id: str = field(default_factory=new_id)
    name: str
    started: str = field(default_factory=now)
    state: str = OPEN
    data: Json = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True, slots=True)
class EventGroup:
    """The events of one action: a battle's unit of undo."""

    id: str = field(default_factory=new_id)
    battle_id: str
    sequence: int
    label: str
    undone: bool = False
    superseded: bool = False  # Undone and then played over, so out of redo's reach.
    time: str = field(default_factory=now)
    events: list[Any]


@dataclass(frozen=True, kw_only=True, slots=True)
class Pending:
    """The action that a battle is in the middle of."""

    id: str  # The battle's.
    command: Json
    answers: list[Any]


@dataclass(frozen=True, kw_only=True, slots=True)
class Revision:
    """A random mark for one state of a gang. Two copies share a past as far as their marks agree."""

    id: str = field(default_factory=new_id)
    gang_id: str
    number: int
    mark: str


Record = Campaign | Gang | Model | Entry | Document | Battle | EventGroup | Pending | Revision


@dataclass(frozen=True, kw_only=True, slots=True)
class Change:
    """What one commit changed."""

    name: str  # The operation's name; empty for a battle's own writes.
    tables: frozenset[str]
    gangs: frozenset[str]
    models: frozenset[str]
    battles: frozenset[str]
    kinds: frozenset[str]  # Of the documents.
