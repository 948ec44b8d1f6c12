"""A report worked through against the rosters: what happens, and which dice are still to roll."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from ashroad.engine.dice import D3, Sum
from ashroad.engine.rolls import Modifier, Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath.ledger import Ledger, Stage
from ashroad.necromunda.aftermath.report import Outcome, Report, Row, Side
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang.model import Gang, Harm, Model, Vehicle


class Due(NamedTuple):
    key: str
    stage: Stage
    gang_id: str
    title: str
    ask: Callable[[], Asking[Outcome]]
    about: str = ""


class Reckoning(Ledger):
    """`paying` is false for a Downtime side battle, which gives no credits or Reputation."""

    def __init__(self, report: Report, gangs: Iterable[Gang], *, paying: bool = True) -> None:
        super().__init__(gangs)
        self.report = report
        self.paying = paying
        self.due: list[Due] = []
        self.succumbed: set[str] = set()
        self.injuries: dict[str, Outcome] = {}
        self.xp: dict[str, int] = {}
        self.victims: dict[str, list[Row]] = {}  # the enemies that each model put down
        self.disgrace: dict[str, int] = {}  # Reputation that a gang had too little of to lose
        self._fought: list[tuple[Side, Row, int]] = []
        places = {(g.id, m.id): n for g in self.before.values() for n, m in enumerate(g.models) if m.serving}
        for side, row in report.rows():
            if row.fought and (side.id, row.id) in places and row.category != Category.HIRED_GUN:
                self._fought.append((side, row, places[side.id, row.id]))
            if row.down and (culprit := report.find(row.by)) and culprit[0] is not side:
                self.victims.setdefault(row.by, []).append(row)

    def fighting(self) -> Iterator[tuple[Side, Row, Model]]:
        """Those who fought and whose rosters can be marked, each as it now stands."""
        return ((side, row, self.gangs[side.id].models[place]) for side, row, place in self._fought)

    def driven(self) -> Iterator[tuple[Side, Row, Vehicle]]:
        """The vehicles that fought, wherever they are by now and whatever has become of their crews."""
        for side, row in self.report.rows():
            gang = self.gangs.get(side.id) if row.fought and row.vehicle else None
            yield from ((side, row, v) for v in (gang.vehicles() if gang else ()) if v.id == row.vehicle_id)

    def outcome(self, due: Due) -> Outcome | None:
        found = self.report.rolled.get(due.key)
        if found is None:
            self.due.append(due)
        return found

    def number(
        self,
        key: str,
        stage: Stage,
        side: Side,
        title: str,
        throw: Throw[int] | Throw[bool],
        modifiers: tuple[Modifier, ...] = (),
    ) -> int | None:
        """What a plain roll came to, or None while it is still to be made."""

        def ask() -> Asking[Outcome]:
            value: Hashable = yield from roll(title, side.name, throw, modifiers)  # type: ignore[misc]
            assert isinstance(value, int)
            return Outcome(amount=int(value))

        found = self.outcome(Due(key, stage, side.id, title, ask))
        return found.amount if found else None

    def earn(
        self, key: str, stage: Stage, side: Side, title: str, throw: Throw[int], times: int = 10
    ) -> None:
        """Rolls for credits."""
        if self.paying and side.id in self.gangs:
            asked = f"{title} (× {times} credits)" if times != 1 else title
            if (amount := self.number(key, stage, side, asked, throw)) is not None:
                self.pay(stage, side.id, title, max(0, amount) * times, key)

    def pay(self, stage: Stage, gang_id: str, text: str, credits: int, key: str = "") -> None:
        gang = self.gangs[gang_id]
        self.note(stage, replace(gang, credits=gang.credits + credits), text, key=key)

    def culprit(self, row: Row) -> str:
        found = self.report.find(row.by)
        return f"{found[1].name} ({found[0].name})" if found else ""

    def harm(self, name: str, side: Side, row: Row) -> Harm:
        enemy = self.report.enemy_of(side, row)
        by = self.culprit(row) or (enemy.name if enemy else "")
        return Harm(name=name, battle=self.report.name, battle_id=self.report.battle_id, by=by)


def d3(kind: str, number: int = 1) -> Throw[int]:
    return Throw(kind, D3(), number)


def d6(kind: str, number: int = 1) -> Throw[int]:
    return Throw(kind, Sum(), number)
