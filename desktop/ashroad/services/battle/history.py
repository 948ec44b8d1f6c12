"""A battle's groups of events, folded, with the way back from each."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ashroad.engine.events import Changed, Event, Key, Note, State, Tally

_ABSENT = object()


@dataclass(frozen=True, slots=True)
class LogEntry:
    title: str
    lines: tuple[str, ...] = ()
    corrected: bool = False
    dice: frozenset[int] = field(default=frozenset(), compare=False)  # the lines that tell of a roll

    @property
    def outcome(self) -> list[str]:
        """Its lines without the rolls, but for one that has the last word."""
        return [line for n, line in enumerate(self.lines) if n not in self.dice or n == len(self.lines) - 1]


@dataclass(frozen=True, slots=True)
class _Folded:
    label: str
    before: tuple[tuple[Key, object], ...]
    entries: int
    tallies: int


def entries_of(label: str, events: Sequence[Event]) -> list[LogEntry]:
    """Notes that come before any heading stand under the group's label."""
    runs: list[list[Note]] = []
    for note in (event for event in events if isinstance(event, Note)):
        if note.heading:
            runs.append([note])
        elif runs:
            runs[-1].append(note)
        else:
            runs.append([Note(label), note])
    return [
        LogEntry(
            run[0].text,
            tuple(note.text for note in run[1:]),
            any(note.corrected for note in run),
            frozenset(n for n, note in enumerate(run[1:]) if note.dice),
        )
        for run in runs
    ]


class History:
    """Adding a group or taking one back costs the same however long the battle is."""

    def __init__(self) -> None:
        self.log: list[LogEntry] = []
        self.tallies: list[Tally] = []
        self._groups: list[_Folded] = []
        self._values: dict[Key, object] = {}
        self._state: State | None = None

    def __len__(self) -> int:
        return len(self._groups)

    @property
    def state(self) -> State:
        if self._state is None:
            self._state = State().after(Changed(*key, value) for key, value in self._values.items())
        return self._state

    @property
    def last_label(self) -> str:
        return self._groups[-1].label

    @property
    def last_entries(self) -> list[LogEntry]:
        """Those of the last group. If they are bare headings, a result just before them stays too."""
        first = self._groups[-1].entries
        bare = not any(entry.lines for entry in self.log[first:])
        return self.log[first - bool(bare and first and self.log[first - 1].lines) :]

    def add(self, label: str, events: Sequence[Event]) -> None:
        changes = {(event.thing, event.field): event.value for event in events if isinstance(event, Changed)}
        before = tuple((key, self._values.get(key, _ABSENT)) for key in changes)
        self._groups.append(_Folded(label, before, len(self.log), len(self.tallies)))
        self._values.update(changes)
        self._state = None if self._state is None else self._state.after(events)
        self.log += entries_of(label, events)
        self.tallies += (event for event in events if isinstance(event, Tally))

    def take_back(self) -> None:
        group = self._groups.pop()
        for key, value in group.before:
            if value is _ABSENT:
                del self._values[key]
            else:
                self._values[key] = value
        self._state = None
        del self.log[group.entries :], self.tallies[group.tallies :]
