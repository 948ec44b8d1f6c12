"""One stored battle, open for play."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from ashroad.engine.dialogue import Dialogue
from ashroad.engine.errors import Refused
from ashroad.engine.events import Event, State, Tally
from ashroad.engine.game import Command, Member, Overview, Panel, Plan
from ashroad.engine.run import Run
from ashroad.engine.steps import Step
from ashroad.engine.table import Table
from ashroad.services.battle import codec
from ashroad.services.battle.history import History, LogEntry
from ashroad.services.games import rules_of
from ashroad.store.records import APPLIED, ENDED, OPEN, Battle, EventGroup
from ashroad.store.store import Store

SET_UP = 1  # the groups that undo never takes back


class Session:
    """Memory follows the file: nothing changes here until its write has been committed.

    A session does not see what another one writes. `reload` catches up.
    """

    def __init__(self, store: Store, battle_id: str, random: Random | None = None) -> None:
        self.store = store
        self.id = battle_id
        self.random = random
        self.game = rules_of(store).game
        self._field_types = self.game.field_types
        self._action: Action | None = None
        self.reload()

    def reload(self) -> None:
        battle, history = self.store.get(Battle, self.id), History()
        for group in self.store.groups(self.id):
            history.add(group.label, self._events(group))
        self._history = history
        self._now(battle, self.game.overview(Table(history.state)), self._next_redo())

    @property
    def state(self) -> State:
        return self._history.state

    @property
    def read_only(self) -> bool:
        return self.battle.state == APPLIED

    @property
    def log(self) -> Sequence[LogEntry]:
        """Oldest first."""
        return self._history.log

    @property
    def last_result(self) -> Sequence[LogEntry]:
        return self._history.last_entries if len(self._history) > SET_UP else ()

    @property
    def tallies(self) -> Sequence[Tally]:
        return self._history.tallies

    def table(self) -> Table:
        """A working copy of the state, to read or to try things on."""
        return Table(self.state)

    def panel(self, model: str) -> Panel:
        if model not in self._panels:
            self._panels[model] = self.game.panel(self.table(), model)
        return self._panels[model]

    # Playing.

    def begin(self, command: Command) -> "Action":
        """If the action's `request` is None, it had nothing to ask and is done."""
        self._check_open()
        return self._settled(Action(self, command))

    def resume(self) -> "Action | None":
        """The action that was cut short, at the first question with no stored answer that fits."""
        pending = None if self.read_only else self.store.pending(self.id)
        if not pending:
            return None
        try:
            action = Action(self, codec.read_command(pending.command))
        except Refused:
            self.store.clear_pending(self.id)
            return None
        with suppress(Refused):
            for stored in pending.answers:
                action.run.answer(codec.read_answer(stored))
        return self._settled(action)

    def join(self, side: str, member: Member, label: str) -> None:
        self._check_open()
        table = self.table()
        self.game.join(table, side, member)
        self._append(label, table.events)

    def undo_name(self) -> str | None:
        return None if self.read_only or len(self._history) <= SET_UP else self._history.last_label

    def redo_name(self) -> str | None:
        return None if self.read_only else self._redo_label

    def undo(self) -> str:
        self._check_open()
        if (label := self.undo_name()) is None:
            raise Refused("There is nothing to undo in this battle.")

        def write() -> str:
            self.store.undo_group(self.id)
            self._history.take_back()
            return label

        self._commit(write)
        return label

    def redo(self) -> str:
        def write() -> str | None:
            group = self.store.redo_group(self.id)
            self._history.add(group.label, self._events(group))
            return self._next_redo()

        self._commit(write)
        return self._history.last_label

    def _append(self, label: str, events: Sequence[Event]) -> None:
        def write() -> None:
            stored = [codec.event_json(event, self._field_types) for event in events]
            self.store.append_group(self.id, label, stored)
            self._history.add(label, events)

        if events:
            self._commit(write)
        else:
            self._drop_action()

    def _commit(self, write: Callable[[], str | None]) -> None:
        """One commit for a change to the groups and what follows from it. `write` names the next redo."""
        groups, action = len(self._history), self._action
        try:
            with self.store.transaction():
                redo = write()
                overview = self.game.overview(self.table())
                battle = _in_step(self.battle, overview)
                if battle != self.battle:
                    # Read again, so that what others keep in the row is not written over.
                    battle = _in_step(self.store.get(Battle, self.id), overview)
                    self.store.update_battle(battle)
                self._now(battle, overview, redo)
        except Exception:
            if len(self._history) != groups:
                self.reload()
                self._action = action
            raise

    def _now(self, battle: Battle, overview: Overview, redo: str | None) -> None:
        self.battle = battle
        self.overview = overview
        self._redo_label = redo
        self._panels: dict[str, Panel] = {}
        self._action = None

    def _settled(self, action: "Action") -> "Action":
        self._action = action
        action.settle()
        return action

    def _drop_action(self) -> None:
        self.store.clear_pending(self.id)
        self._action = None

    def _next_redo(self) -> str | None:
        group = self.store.group_to_redo(self.id)
        return group.label if group else None

    def _events(self, group: EventGroup) -> list[Event]:
        return [codec.read_event(stored, self._field_types) for stored in group.events]

    def _check_open(self) -> None:
        if self.read_only:
            raise Refused(f"The results of {self.battle.name} are on the rosters. Undo them to change it.")


def _in_step(battle: Battle, overview: Overview) -> Battle:
    """The row holds how the battle ended, so that lists of battles need no rules."""
    data = {key: value for key, value in battle.data.items() if key != "result"}
    if overview.over:
        data["result"] = {"winners": list(overview.winners), "rounds": overview.round}
    return replace(battle, state=ENDED if overview.over else OPEN, data=data)


class Action(Dialogue):
    """A command being played. Each answer is on disk before it is shown."""

    def __init__(self, session: Session, command: Command) -> None:
        self.session = session
        self.command = command
        self.plan, run = self._planned(command)
        super().__init__(self.plan.title, self.plan.subtitle, run, session.random)
        self.can_record = self.plan.result_only is not None

    def _planned(self, command: Command) -> tuple[Plan, Run]:
        game, state = self.session.game, self.session.state
        plans: list[Plan] = []

        def start() -> tuple[Table, Step]:
            table = Table(state)
            plans[:] = [game.start(table, command)]
            return table, plans[0].step

        run = Run(start)
        return plans[0], run

    def save(self) -> None:
        self._check_current()
        answers = [codec.answer_json(answer) for answer in self.run.answers]
        self.session.store.set_pending(self.session.id, codec.command_json(self.command), answers)

    def finish(self) -> None:
        self._check_current()
        self.session._append(self.title, self.run.table.events)

    def cancel(self) -> None:
        if self.session._action is self:
            self.session._drop_action()

    def record(self) -> None:
        if not (command := self.plan.result_only):
            raise Refused(f"{self.title} has no result to record.")
        before = self.command, self.plan, self.run
        self.command, (self.plan, self.run) = command, self._planned(command)
        try:
            self.settle()
        except Exception:
            self.command, self.plan, self.run = before
            raise
        self.can_record = False

    def _check_current(self) -> None:
        if self.session._action is not self:
            raise Refused(f"The battle has moved on since {self.title} began.")
