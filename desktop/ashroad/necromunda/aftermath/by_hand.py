"""Adding and correcting injuries, damage and XP from a model's card, outside any battle's results."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Form, Number, Option, Pick, Text, ask
from ashroad.engine.steps import Asking
from ashroad.necromunda import lasting
from ashroad.necromunda.aftermath import casualties, harm
from ashroad.necromunda.aftermath.checklist import Desk
from ashroad.necromunda.gang import fielding, members, workshop
from ashroad.necromunda.gang.model import Gang, Harm, Model, State, Vehicle
from ashroad.necromunda.profile import Kind

MOST_XP = 9999


class Origin(NamedTuple):
    by: str = ""
    battle: str = ""
    battle_id: str = ""

    def harm(self, name: str) -> Harm:
        return Harm(name=name, by=self.by, battle=self.battle, battle_id=self.battle_id)

    def __str__(self) -> str:
        return f", by {self.by}" * bool(self.by) + f", in {self.battle}" * bool(self.battle)


def _ask_origin(name: str) -> Asking[Origin]:
    by, battle = Text("by", "By whom"), Text("battle", "In which battle")
    text = "Both are for the record, and can be left empty."
    facts = yield from ask(Form(f"What happened to {name}?", [by, battle], text, stops=False))
    return Origin(facts[by], facts[battle])


def roll_and_injure(
    desk: Desk, model_id: str, origin: Origin, barred: tuple[lasting.Lasting, ...] = ()
) -> Asking[None]:
    model = desk.gang.model(model_id)
    outcome = yield from casualties.roll_injuries(
        model, desk.gang.name, crew=model.kind == Kind.VEHICLE, barred=barred
    )
    for name in outcome.results:
        verdict = harm.Bionic.NO_HELP
        if bionic := harm.bionic_for(desk.gang.model(model.id), name):
            verdict = yield from harm.roll_for_bionic(model, bionic, desk.gang.name)
        gang, text = harm.inflict(desk.gang, model.id, origin.harm(name), verdict)
        if name == lasting.CAPTURED.name:
            gang, text = yield from _taken(desk, model)
        desk.note("injury", gang, f"{model.name}: {text}{origin}", model.id)
    if outcome.amount and model.category not in fielding.HIRELINGS:
        _earn(desk, model.id, outcome.amount, lasting.LESSON_LEARNED.name)


def _taken(desk: Desk, model: Model) -> Asking[tuple[Gang, str]]:
    """The escape roll rests on a battle's result, so here the players say how it went."""
    others: list[Option[tuple[str, str] | None]] = [
        Option((g.name, g.id), f"Held by {g.name}") for g in desk.gangs.values() if g.id != desk.gang_id
    ]
    pick: Pick[tuple[str, str] | None] = Pick(
        "captor",
        "",
        [Option(None, "Escaped"), *others, Option(("somebody else", ""), "Held by somebody else")],
    )
    captor = (yield from ask(Form(f"Did {model.name} escape?", [pick])))[pick]
    if captor:
        return members.worsen(
            desk.gang, model.id, State.CAPTIVE, *captor
        ), f"Captured, and held by {captor[0]}"
    return members.worsen(
        desk.gang, model.id, State.CONVALESCENCE
    ), "Captured, but escaped into Convalescence"


def add_injury(desk: Desk, model_id: str) -> Asking[None]:
    model = desk.gang.model(model_id)
    yield from roll_and_injure(desk, model.id, (yield from _ask_origin(model.name)))


def add_damage(desk: Desk, vehicle_id: str) -> Asking[None]:
    vehicle = desk.gang.vehicle(vehicle_id)
    origin = yield from _ask_origin(vehicle.name)
    for name in (yield from casualties.roll_damage(vehicle, desk.gang.name)).results:
        text = f"{vehicle.name}: {name} ({lasting.DAMAGE[name].effect}){origin}"
        desk.note("damage", workshop.damage(desk.gang, vehicle.id, origin.harm(name)), text, vehicle.id)


def _earn(desk: Desk, model_id: str, xp: int, cause: str) -> None:
    model = desk.gang.model(model_id)
    text = f"{model.name} {'earned' if xp > 0 else 'lost'} {abs(xp)} XP" + f": {cause}" * bool(cause)
    desk.note("xp", desk.gang.updated(replace(model, xp=model.xp + xp)), text, model.id)


def add_xp(desk: Desk, model_id: str) -> Asking[None]:
    model = desk.gang.model(model_id)
    xp, cause = Number("xp", "XP to add", 1, -model.xp, MOST_XP), Text("cause", "For")
    text = f"{model.name} has {model.xp} XP unspent. Go below 0 to take some off."
    facts = yield from ask(Form(f"XP for {model.name}", [xp, cause], text))
    if facts[xp]:
        _earn(desk, model.id, facts[xp], facts[cause])


def harms_of(holder: Model | Vehicle) -> tuple[Harm, ...]:
    return holder.damage if isinstance(holder, Vehicle) else holder.injuries


def _with_harms(holder: Model | Vehicle, harms: Iterable[Harm]) -> Model | Vehicle:
    if isinstance(holder, Vehicle):
        return replace(holder, damage=tuple(harms))
    return replace(holder, injuries=tuple(harms))


def _find(holder: Model | Vehicle, harm_id: str) -> Harm:
    if found := next((each for each in harms_of(holder) if each.id == harm_id), None):
        return found
    raise Refused(f"That is no longer on the card of {holder.name}.")


def rows_for(holder: Model | Vehicle) -> Sequence[lasting.Lasting]:
    """The results that can stand on its card."""
    if isinstance(holder, Vehicle):
        return list(lasting.DAMAGE.values())
    table = lasting.CREW_INJURIES if holder.kind == Kind.VEHICLE else lasting.FIGHTER_INJURIES
    return [row for _, row in table.rows if harm.is_permanent(row)]


def correct(desk: Desk, holder_id: str, harm_id: str) -> Asking[None]:
    """The model's state is left as it is."""
    holder = desk.gang.holder(holder_id)
    old = _find(holder, harm_id)
    effects = {row.name: row.effect for row in rows_for(holder)}
    names = list(dict.fromkeys((*effects, old.name)))
    result = Pick(
        "result", "Result", [Option(n, n, effects.get(n, "")) for n in names], names.index(old.name)
    )
    by, battle = Text("by", "By whom", old.by), Text("battle", "In which battle", old.battle)
    facts = yield from ask(Form(f"Correct the {old.name} of {holder.name}", [result, by, battle]))
    new = replace(old, name=facts[result], by=facts[by], battle=facts[battle])
    if new.name != old.name:
        new = replace(new, in_base=False)
    if new != old:
        gang = desk.gang.updated(
            _with_harms(holder, (new if each is old else each for each in harms_of(holder)))
        )
        text = f"Corrected the {old.name} of {holder.name} to {new.name}{Origin(new.by, new.battle)}"
        desk.note("correction", gang, text, holder.id)


def remove(desk: Desk, holder_id: str, harm_id: str) -> None:
    holder = desk.gang.holder(holder_id)
    old = _find(holder, harm_id)
    gang = desk.gang.updated(_with_harms(holder, (each for each in harms_of(holder) if each is not old)))
    desk.note("correction", gang, f"Removed {old.name} from {holder.name}", holder.id)
