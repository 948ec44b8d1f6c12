"""The odds of an action under way, from the dice and facts that are in so far."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ashroad.engine.errors import Refused
from ashroad.engine.forecast import Pause, forecast
from ashroad.engine.foresight import rest_of
from ashroad.engine.forms import Form, Pick, Told
from ashroad.engine.rolls import Thrown
from ashroad.engine.run import Answer, Start
from ashroad.engine.table import Thing
from ashroad.services.odds.endings import Ending, Watcher, chance_down


class Prospect(NamedTuple):
    """How it may end for one model, the gravest first."""

    name: str
    endings: Mapping[Ending, Fraction]


class Outlook(NamedTuple):
    """Each model to which anything may happen, by id, with the actor last."""

    prospects: Mapping[str, Prospect]
    margin: int = 0


class Target(NamedTuple):
    """The chance that the model of one option goes down, were it picked."""

    question: str
    option: int
    chance: Fraction
    margin: int


@dataclass(frozen=True)
class Standpoint:
    """A run as it stands. It shares nothing that changes, so another thread can work from it."""

    watcher: Watcher
    actor: str
    start: Start
    answers: tuple[Answer, ...]

    def outlook(self, entered: Told | Thrown, pause: Pause | None = None) -> Outlook:
        """Empty if the form would be turned down."""
        try:
            before, table, steps = rest_of(self.start, self.answers, entered, self.watcher.asides)
        except Refused:
            return Outlook({})
        watches = self.watcher.watch(before, table)
        chances, margin = forecast(table, steps, {id: each.ending for id, each in watches.items()}, pause)
        prospects = {
            id: Prospect(watches[id].name, dict(sorted(chances[id].items())))
            for id in sorted(watches, key=lambda id: id == self.actor)
            if set(chances[id]) != {watches[id].unchanged}
        }
        return Outlook(prospects, margin)

    def targets(
        self, lists: Mapping[str, Mapping[int, str]], told: Told, pause: Pause | None = None
    ) -> Iterator[Target]:
        """`lists` is from `model_lists`. The rest of the form stays as it is."""
        for key, models in lists.items():
            for option, id in models.items():
                prospects, margin = self.outlook(Told({**told.facts, key: option}), pause)
                chance = chance_down(prospects[id].endings) if id in prospects else Fraction()
                yield Target(key, option, chance, margin)


def model_lists(form: Form, told: Told) -> dict[str, dict[int, str]]:
    """For each question on view that picks a model: the models' ids, by their places among its options."""
    picks = [question for question in form.showing(told) if isinstance(question, Pick) and not question.minor]
    lists = {
        pick.key: {
            n: option.value.id for n, option in enumerate(pick.options) if isinstance(option.value, Thing)
        }
        for pick in picks
    }
    return {key: models for key, models in lists.items() if models}
