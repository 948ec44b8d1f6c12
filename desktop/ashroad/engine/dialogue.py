"""A run as the dice dialog sees it."""

from collections.abc import Callable, Sequence
from random import Random, SystemRandom
from typing import TypeVar

from ashroad.engine.forms import Form
from ashroad.engine.run import Answer, Done, Run
from ashroad.engine.steps import Asking, Play, Request, step
from ashroad.engine.table import Table

T = TypeVar("T")


class Dialogue:
    """Subclasses keep the answers (`save`), use the outcome (`finish`) and clean up (`cancel`).

    Call `settle` once after making one, since a run may have nothing to ask.
    """

    can_record = False  # whether "Just record the result" is on offer

    def __init__(self, title: str, subtitle: str, run: Run, random: Random | None = None) -> None:
        self.title = title
        self.subtitle = subtitle
        self.run = run
        self.random = random or SystemRandom()

    @property
    def request(self) -> Request | None:
        return self.run.request

    @property
    def trail(self) -> Sequence[Done]:
        return self.run.trail

    @property
    def can_go_back(self) -> bool:
        return bool(self.run.answers)

    def answer(self, answer: Answer) -> None:
        before = list(self.run.answers)
        self.run.answer(answer)
        self._settle_or_restore(before)

    def roll(self) -> None:
        """The app rolls the dice in hand, or takes a form's defaults."""
        self.answer(self.run.usual_answer(self.random))

    def roll_the_rest(self) -> None:
        """The app rolls on until the table must answer."""
        before = list(self.run.answers)
        while (request := self.request) and not (isinstance(request, Form) and request.stops):
            self.run.answer(self.run.usual_answer(self.random))
        if len(self.run.answers) > len(before):
            self._settle_or_restore(before)

    def back(self) -> None:
        before = list(self.run.answers)
        self.run.back()
        self._settle_or_restore(before)

    def settle(self) -> None:
        if self.request is None:
            self.finish()
        else:
            self.save()

    def _settle_or_restore(self, before: list[Answer]) -> None:
        try:
            self.settle()
        except Exception:
            # A die that did not reach the disk must not be shown.
            self.run.replay(before)
            raise

    def save(self) -> None:
        """Keep `run.answers`."""

    def finish(self) -> None:
        """Use `run.table.events`."""

    def cancel(self) -> None:
        """Forget what `save` kept."""

    def record(self) -> None:
        """Replace `run` with one that only asks how it ended."""
        raise NotImplementedError


class Procedure(Dialogue):
    """Dice outside a battle, such as a repair quote: `done` gets what `procedure()` returns."""

    def __init__(
        self,
        title: str,
        subtitle: str,
        procedure: Callable[[], Asking[T]],
        done: Callable[[T], object],
        answers: Sequence[Answer] = (),
        random: Random | None = None,
    ) -> None:
        results: list[T] = []

        @step
        def whole() -> Play:
            results[:] = [(yield from procedure())]
            return []

        self._done: Callable[[], object] = lambda: done(results[0])
        super().__init__(title, subtitle, Run(lambda: (Table(), whole()), answers), random)

    def finish(self) -> None:
        self._done()
