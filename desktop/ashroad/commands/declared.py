"""Commands whose rules are not on the page. They are logged by name, with the restrictions they apply."""

from ashroad.engine.forms import Facts, Flag, Form, Option, Text, Tick, ask
from ashroad.engine.steps import Next, Play, step

from . import activation, orders
from .orders import Order
from .settings import Restrictions, restrictions_in
from .state import Battle, Unit

_NAMED = {order.value.casefold(): order for order in Order}


class RestrictionQuestions:
    """The restrictions that have a name already are ticked, and new ones typed."""

    def __init__(self, battle: Battle, label: str, usual: Restrictions) -> None:
        known = battle.known_restrictions
        ticked = tuple(n for n, name in enumerate(known) if name in usual)
        self._known = Tick("restrictions", label, [Option(name, name) for name in known], ticked)
        self._new = Text("more_restrictions", "Other restrictions")
        self.questions = (self._known, self._new)

    def read(self, facts: Facts) -> Restrictions:
        return tuple(dict.fromkeys((*facts[self._known], *restrictions_in(facts[self._new]))))


def other_names(battle: Battle) -> list[str]:
    """The commands that the players have named in this battle."""
    return [name for name, _ in battle.declared if name.casefold() not in _NAMED]


def why_not_by_name(unit: Unit, name: str) -> str:
    """A command that has rules here cannot be slipped past them by typing its name."""
    if not name:
        return "The command needs a name."
    if order := _NAMED.get(" ".join(name.replace("_", " ").casefold().split())):
        reason = orders.why_not_its_command(unit.profile, order) or orders.RESPONSES.get(order)
        return reason or f"{order.value} is a command of its own here, and cannot be logged by name."
    return ""


@step
def open_command(unit: Unit, name: str, overruled: str = "") -> Next:
    """`overruled` is the reason that the players set aside."""
    unit.table.announce(f"{unit.name} · {name}", corrected=bool(overruled))
    if overruled:
        unit.table.say(f"Done anyway: {overruled}")
    activation.activate(unit)
    return []


@step
def apply(unit: Unit, name: str, restrictions: Restrictions) -> Next:
    battle = unit.battle
    battle.declared = tuple((dict(battle.declared) | {name: restrictions}).items())
    unit.restrict(restrictions)
    return []


@step
def declare(unit: Unit, name: str, overruled: str) -> Play:
    """With no `name`, the players give one."""
    battle, waits = unit.battle, "" if overruled else activation.why_not_its_turn(unit)
    called = Text("name", "Name", name)
    applies = RestrictionQuestions(battle, "It applies", dict(battle.declared).get(name, ()))
    response = Flag("response", "A response, outside its own activation", bool(waits))

    def check(facts: Facts) -> str:
        return ("" if name else why_not_by_name(unit, facts[called])) or ("" if facts[response] else waits)

    has = f"{unit.name} has these restrictions: {', '.join(unit.restrictions)}."
    form = Form(
        name or "Other command",
        [*[called] * (not name), *applies.questions, response],
        "Ashroad does not know what this does, or what bars it. Resolve it at the table.",
        unit.player,
        reminders=(has,) * bool(unit.restrictions),
        check=check,
    )
    facts = yield from ask(form)
    spelt = {each.casefold(): each for each in other_names(battle)}
    name = name or spelt.get(facts[called].casefold(), facts[called])
    if facts[response]:
        unit.table.announce(f"{unit.name} · {name}, as a response")
        return [apply(unit, name, applies.read(facts))]
    return [open_command(unit, name, overruled), apply(unit, name, applies.read(facts))]
