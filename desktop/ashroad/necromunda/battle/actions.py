"""What an action is, and the one place that says whether it is legal."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from typing import Any, Generic, TypeVar

from ashroad.engine.game import Diagram
from ashroad.engine.rolls import Roll
from ashroad.engine.steps import Next, Play, Step, step

from . import hooks
from .facts import Given
from .rules import Rule
from .state import VEHICLE_STATUSES, Fighter, Model, Status, Vehicle

M = TypeVar("M", bound=Model)
FIGHTS = ("charge", "fight")
QUICK_SHOTS = ("run_and_gun", "fire_through_ductway")  # never with an Unwieldy weapon
SHOTS = ("shoot", "blind_fire", "move_and_shoot", "fire_all", *QUICK_SHOTS)


class Cost(Enum):
    FREE = "Free"
    SIMPLE = "Simple"
    BASIC = "Basic"
    DOUBLE = "Double"

    @property
    def actions(self) -> int:
        return {"Free": 0, "Double": 2}.get(self.value, 1)


@dataclass(frozen=True, eq=False)
class Action(Generic[M]):
    """`@Action(...)` on a rule adds it to the actions of fighters or of vehicles, by its statuses."""

    label: str
    cost: Cost
    statuses: Collection[Status]
    hint: str | Callable[[M], str]
    key: str = ""
    needs: Callable[[M], str | None] | None = None  # why it is not possible just now
    given_by: Rule | None = None  # the skill or gear without which it is never mentioned
    excludes: str = ""  # an action that cannot share an activation with it
    forced: bool = False  # the action of a Broken model
    group: str = ""
    caged: bool = False  # possible from inside a transport cage
    test: Callable[[M], Roll | None] | None = None  # the roll whose chance the panel shows
    again: Callable[[M], bool] | None = None  # whether it rolls a failed test again
    diagram: Callable[[M], Diagram] | None = None
    dearer: Callable[[M], bool] | None = None  # whether it is a Double just now

    @property
    def name(self) -> str:
        return self.label.lower().replace("&", "and").replace("-", " ").replace(" ", "_")

    def chance(self, model: M) -> Fraction | None:
        """Of passing its test, if it has one."""
        if not (self.test and (test := self.test(model))):
            return None
        return 1 - (1 - test.chance()) ** 2 if self.again and self.again(model) else test.chance()

    def __call__(self, rule: Callable[[M, Given], Play | Next]) -> "Action[M]":
        _RULES[self] = step(rule)
        vehicle = any(status in VEHICLE_STATUSES for status in self.statuses)
        fighter = any(status not in VEHICLE_STATUSES for status in self.statuses)
        for kind in [Vehicle] * vehicle + [Fighter] * fighter:
            ACTIONS[kind][self.name] = self
        return self

    def play(self, model: M, given: Given) -> Step:
        """What it does, with nothing checked or spent."""
        return _RULES[self](model, given)


_RULES: dict[Action[Any], Callable[[Any, Given], Step]] = {}
ACTIONS: dict[type[Model], dict[str, Action[Any]]] = {Vehicle: {}, Fighter: {}}


def actions_of(model: Model) -> list[Action[Any]]:
    """Every action that this model could ever take."""
    return [a for a in ACTIONS[type(model)].values() if a.given_by is None or a.given_by in model.rules]


def legal_actions(model: Model) -> list[Action[Any]]:
    if why_idle(model):
        return []
    return [action for action in actions_of(model) if not _why_not_now(model, action)]


def why_not(model: Model, action: Action[Any]) -> str | None:
    if action.given_by and action.given_by not in model.rules:
        return f"{action.label} needs {action.given_by.name}."
    return why_idle(model) or _why_not_now(model, action)


def forced(model: Model) -> Action[Any]:
    return next(action for action in actions_of(model) if action.forced and model.status in action.statuses)


def actions_left(model: Model) -> int:
    return model.actions_left if model.acting else 2


def cost_of(model: Model, action: Action[Any]) -> Cost:
    if action.dearer and action.dearer(model):
        return Cost.DOUBLE
    for hook, cost in ((hooks.simple_actions, Cost.SIMPLE), (hooks.basic_actions, Cost.BASIC)):
        if any(action.name in names(model) for _, names in hook.of(model.rules)):
            return cost
    return action.cost


def why_idle(model: Model) -> str | None:
    """Why the model can take no action at all."""
    name, battle = model.name, model.battle
    if not model.in_play:
        return f"{name} has fled." if model.fled else f"{name} is {model.status.label}."
    if battle.over:
        return "The battle is over."
    if model.acting:
        return None
    if isinstance(model, Vehicle) and model.blacked_out:
        return f"The driver of {name} has blacked out."
    if not model.ready:
        return f"{name} has no Ready marker."
    if not battle.turn:
        return None
    if battle.actor:
        return f"{battle.model(battle.actor).name} is still acting."
    if battle.group:
        return None if model.id in battle.group else "The rest of the group acts first."
    if model.side != battle.turn:
        return f"It is the turn of {battle.gang(battle.turn).name}."
    if (owner := model.profile.owner) in model.gang.model_ids and battle.model(owner).ready:
        return f"{name} activates with its owner, {battle.model(owner).name}."
    return None


def why_unopened(model: Model) -> str | None:
    """What must be rolled before it is known which actions the model has."""
    if model.acting:
        return None
    if model.blaze:
        return f"{model.name} is on fire, and that is resolved first."
    if model.insane:
        return f"{model.name} is Insane, and rolls for that first."
    if hooks.steps(hooks.opening, model.rules, model):
        return f"{model.name} has something to roll as it activates."
    return None


def _why_not_now(model: Model, action: Action[Any]) -> str | None:
    status, label = model.status, action.label
    if reason := why_unopened(model):
        return reason
    if model.broken and not action.forced:
        return f"{model.name} is Broken, and must take {forced(model).label}."
    if action.forced and not model.broken:
        return f"{label} is for a Broken model."
    if status not in action.statuses:
        mine = [s.label for s in action.statuses if (s in VEHICLE_STATUSES) == (status in VEHICLE_STATUSES)]
        return f"{model.name} is {status.label}; {label} is for a model that is {' or '.join(mine)}."
    if isinstance(model, Fighter) and model.caged and not (action.caged or action.forced):
        return f"{model.name} is inside a transport cage."
    cost = cost_of(model, action)
    if cost != Cost.SIMPLE and action.name in model.used:
        return f"{label} is a {cost.value} action, so it is taken once in an activation."
    if action.excludes in model.used:
        return f"{label} cannot share an activation with {ACTIONS[type(model)][action.excludes].label}."
    if cost.actions > (left := actions_left(model)):
        remaining = "only one action is" if left else "no actions are"
        return f"{label} is a {cost.value} action, and {remaining} left."
    return action.needs(model) if action.needs else None
