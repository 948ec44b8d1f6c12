"""Play steps one answer at a time. The answers are the whole record: replaying them resumes the run."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ashroad.engine.dice import Face
from ashroad.engine.errors import Refused
from ashroad.engine.events import Note
from ashroad.engine.forms import Form, Told
from ashroad.engine.rolls import Modifier, Roll, Thrown
from ashroad.engine.steps import Request, Step, playing
from ashroad.engine.table import Table


@dataclass(frozen=True, slots=True)
class Adjusted:
    """A named modifier that a player puts on the roll in hand."""

    name: str
    value: int


Answer = Thrown | Told | Adjusted
Start = Callable[[], tuple[Table, Step]]


@dataclass(slots=True)
class Done:
    """One finished request, with what followed from it."""

    title: str
    lines: list[str] = field(default_factory=list)
    faces: tuple[Face, ...] = ()


class Run:
    """`request` is the question in hand, or None once the steps are finished.

    `start` makes a fresh table and the first step. It is called again for each replay.
    """

    def __init__(self, start: Start, answers: Iterable[Answer] = ()) -> None:
        self.start = start
        self.replay(answers)

    def replay(self, answers: Iterable[Answer]) -> None:
        answers = list(answers)
        self.table, self.step = self.start()
        self.agenda: list[Step] = []  # the steps still to come, the next one last
        self.step_began = len(self.table.events)  # where the events of `step` begin
        self.step_replies: list[Any] = []
        self.answers: list[Answer] = []
        self.trail: list[Done] = []
        self.request: Request | None = None
        self._play = self._playing()
        self._advance(None)
        for answer in answers:
            self.answer(answer)

    def answer(self, answer: Answer) -> None:
        """Refused, with nothing changed, if it does not fit the request."""
        request = self.request
        reply: Any
        if isinstance(request, Roll) and isinstance(answer, Thrown):
            reply = request.read(answer)
            self._note(request.heading(), request.describe(answer), answer)
        elif isinstance(request, Roll) and isinstance(answer, Adjusted) and request.adjustable():
            reply = Modifier(answer.name.strip() or "Modifier", answer.value)
        elif isinstance(request, Form) and isinstance(answer, Told):
            reply = request.read(answer)
            self.trail.append(Done(request.title, [said] if (said := request.describe(answer)) else []))
        else:
            raise Refused("That does not answer the question in hand.")
        self.answers.append(answer)
        self.step_replies.append(reply)
        try:
            self._advance(reply)
        except Exception:
            # The generator is spent, so the run is rebuilt at the question that it had.
            self.back()
            raise

    def back(self) -> None:
        self.replay(self.answers[:-1])

    def usual_answer(self, random: Random) -> Answer:
        """Rolled dice, or a form's defaults."""
        return self.request.at_random(random) if isinstance(self.request, Roll) else Told()

    def _note(self, title: str, result: str, thrown: Thrown) -> None:
        if self.table.logged:
            self.table.events.append(Note(f"{title}: {result}", dice=True))
        faces = tuple(face for dice in thrown.dice if not isinstance(dice, str) for face in dice)
        self.trail.append(Done(title, [result], faces))

    def _advance(self, reply: Any) -> None:
        seen = len(self.table.events)
        try:
            self.request = self._play.send(reply)
        except StopIteration:
            self.request = None
        for event in self.table.events[seen:]:
            if isinstance(event, Note):
                if event.heading or not self.trail:
                    self.trail.append(Done(event.text))
                else:
                    self.trail[-1].lines.append(event.text)

    def _playing(self) -> Generator[Request, Any, None]:
        while True:
            self.agenda.extend(reversed((yield from playing(self.step))))
            if not self.agenda:
                return
            self.step, self.step_began, self.step_replies = self.agenda.pop(), len(self.table.events), []
