"""What importing one gang would do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Literal

from ashroad.exchange import limits
from ashroad.exchange.differences import Difference, differences
from ashroad.exchange.values import one_line
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang
from ashroad.store.store import Store

Standing = Literal["new", "same", "newer", "older", "diverged"]


@dataclass(frozen=True)
class Plan:
    """`standing` is how the file stands to the gang here. `write` joins the caller's operation."""

    before: Gang | None
    after: Gang
    standing: Standing
    write: Callable[[], None]
    remarks: list[str] = field(default_factory=list)
    lost_history: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)  # item names that the catalogue does not settle
    missing: list[str] = field(default_factory=list)  # models that the file has dropped
    retiring: bool = False  # those models

    @cached_property
    def differences(self) -> list[Difference]:
        return differences(self.before, self.after)

    @property
    def warning(self) -> str:
        """Why it must not go ahead unasked, if it must not."""
        name = (self.before or self.after).name
        return {
            "older": f"The file is older than {name} in this campaign.",
            "diverged": f"The file has diverged from {name} in this campaign, which has changes of its own.",
        }.get(self.standing, "")

    @property
    def losses(self) -> list[str]:
        taken = [f"{each.name} {loss}" for each in self.differences for loss in each.losses]
        return [*self.lost_history, *taken]

    @property
    def summary(self) -> str:
        gang = self.after
        if self.standing == "same":
            return f"{gang.name} is up to date already."
        models = f"{len(gang.models)} model{'s' * (len(gang.models) != 1)}"
        return f"{'Updated' if self.before else 'Added'} {gang.name}: {models}, rating {costs.rating(gang)}."


def free_name(store: Store, gang: Gang, before: Gang | None) -> tuple[str, list[str]]:
    """No two gangs share a name. Also what to tell the player."""
    taken = {one_line(row.name).casefold() for row in store.gangs() if row.id != gang.id}
    if one_line(gang.name).casefold() not in taken:
        return gang.name, []
    if before:
        return before.name, []
    numbered = (f"{gang.name[: limits.NAME - 6]} ({n})" for n in count(2))
    name = next(name for name in numbered if one_line(name).casefold() not in taken)
    return name, [f"Another gang here is called {gang.name}, so this one is {name}."]
