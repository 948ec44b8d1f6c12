"""The endings of Necromunda's fighters and vehicles."""

from functools import partial
from inspect import unwrap
from typing import NamedTuple

from ashroad.engine.table import Table
from ashroad.necromunda.battle.casualties import lasting_injury
from ashroad.necromunda.battle.state import Battle, Fighter, Model, Status, Vehicle
from ashroad.necromunda.battle.vehicles.wrecks import lasting_damage
from ashroad.services.odds.endings import Ending, Watch, Watcher


class Condition(NamedTuple):
    status: Status
    health: int  # Wounds or Hull Points
    flesh_wounds: int = 0


def condition(model: Model) -> Condition:
    if isinstance(model, Vehicle):
        return Condition(model.status, model.hp)
    assert isinstance(model, Fighter)
    return Condition(model.status, model.wounds, model.flesh_wounds)


def ending(before: Condition, after: Condition) -> Ending:
    """The worst that can be said of it, so a Stalled vehicle may have lost Hull Points too."""
    status, label = after.status, after.status.label
    hurt = after.health < before.health or after.flesh_wounds > before.flesh_wounds
    match status:
        case Status.WRECKED | Status.OUT_OF_ACTION:
            return Ending(0, label, "bad", down=True)
        case Status.SERIOUSLY_INJURED:
            return Ending(1, label, "series_0", down=before.status != status)
        case Status.STALLED:
            return Ending(1, label, "series_0")
        case Status.MOBILE:
            return Ending(2, "Mobile, HP lost", "series_6") if hurt else Ending(4, label, "border")
    if hurt:
        return Ending(2, "Wounded", "series_6")
    return Ending(3, label, "info") if status == Status.PINNED else Ending(4, "Unharmed", "border")


def watch(before: Table, table: Table) -> dict[str, Watch]:
    def now(was: Condition, model: Model) -> Ending:
        return ending(was, condition(model))

    battle, watches = Battle.on(table), {}
    for model in Battle.on(before).models:
        if model.in_play:
            was = condition(model)
            watches[model.id] = Watch(model.name, partial(now, was, battle.model(model.id)), ending(was, was))
    return watches


_ACTIONS = "act overrule open hit collide drive_off on_the_way ride_by overwatch stumble disturb"
WATCHER = Watcher(
    watch, frozenset(_ACTIONS.split()), frozenset({unwrap(lasting_injury), unwrap(lasting_damage)})
)
