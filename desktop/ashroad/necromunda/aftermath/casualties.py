"""The Wrap-up's casualties: succumbing, Lasting Injuries, Lasting Damage and capture."""

from collections.abc import Collection
from functools import partial

from ashroad.engine.dice import Passes
from ashroad.engine.rolls import Modifier, Throw
from ashroad.engine.steps import Asking
from ashroad.necromunda import lasting
from ashroad.necromunda.aftermath import harm
from ashroad.necromunda.aftermath.ledger import Stage
from ashroad.necromunda.aftermath.reckoning import Due, Reckoning
from ashroad.necromunda.aftermath.report import Outcome, Report, Row, Side
from ashroad.necromunda.gang import equipment, members, workshop
from ashroad.necromunda.gang.model import Item, Model, State, Vehicle
from ashroad.necromunda.profile import Kind


def injury_key(row_id: str) -> str:
    return f"injury:{row_id}"


def damage_key(row_id: str) -> str:
    return f"damage:{row_id}"


def succumb(r: Reckoning) -> None:
    for side, row, model in r.fighting():
        if row.hurt and not (row.down or row.webbed or row.vehicle):
            key, throw = f"succumb:{row.id}", Throw("succumb", Passes(3, words=("Succumbs", "Pulls through")))
            fine = r.number(key, Stage.SUCCUMBING, side, f"Does {model.name} pull through?", throw)
            if fine is not None:
                text = f"{model.name} was Seriously Injured, and {'pulled through' if fine else 'succumbed'}"
                r.note(Stage.SUCCUMBING, r.gangs[side.id], text, model.id, key)
                r.succumbed |= set() if fine else {row.id}


def roll_injuries(
    model: Model, who: str, *, crew: bool, barred: tuple[lasting.Lasting, ...] = ()
) -> Asking[Outcome]:
    """The outcome's amount is the XP from Lesson Learned."""
    fitted = model.vehicle.items if model.vehicle and not barred else ()
    hatches = any(item.rule_name == "Escape hatches" for item in fitted)
    suffered = yield from lasting.roll_injury(
        model.name, who, crew=crew, has=harm.known_to(model), barred=barred, may_reroll=hatches
    )
    return Outcome(tuple(each.result.name for each in suffered), sum(each.xp for each in suffered))


def _roller(report: Report, side: Side, row: Row) -> str:
    return (report.enemy_of(side, row) or side).name


def _bionic(model: Model, bionic: Item, who: str) -> Asking[Outcome]:
    return Outcome(amount=int((yield from harm.roll_for_bionic(model, bionic, who))))


def suffer(r: Reckoning, stage: Stage, side: Side, row: Row, key: str, lead: str) -> None:
    """One model's Lasting Injury roll, and all that it leads to."""
    model = r.gangs[side.id].model(row.id)
    crew = row.vehicle or model.kind == Kind.VEHICLE
    ask = partial(roll_injuries, model, _roller(r.report, side, row), crew=crew)
    if not (outcome := r.outcome(Due(key, stage, side.id, f"Lasting Injury for {model.name}", ask, row.id))):
        return
    known = r.injuries.get(row.id, Outcome())
    r.injuries[row.id] = Outcome(known.results + outcome.results, known.amount + outcome.amount)
    gang, texts = r.gangs[side.id], []
    for n, name in enumerate(outcome.results):
        verdict = None
        if bionic := harm.bionic_for(gang.model(row.id), name):
            title, test = f"{bionic.name} of {model.name}", partial(_bionic, model, bionic, side.name)
            verdict = r.outcome(Due(f"bionic:{key}:{n}:{name}", stage, side.id, title, test))
        gang, text = harm.inflict(
            gang, row.id, r.harm(name, side, row), harm.Bionic(verdict.amount if verdict else 0)
        )
        texts.append(text)
    r.note(stage, gang, f"{lead}: {', '.join(texts) or 'no injury'}", row.id, key)


def _by(r: Reckoning, row: Row) -> str:
    return f" by {culprit}" if (culprit := r.culprit(row)) else ""


def injure(r: Reckoning) -> None:
    for side, row, model in r.fighting():
        if row.down or row.id in r.succumbed:
            lead = f"{model.name} was taken Out of Action{_by(r, row)}"
            if row.vehicle or not row.down:
                lead = f"{model.name}, in the wreck of {row.name}" if row.vehicle else model.name
            suffer(r, Stage.INJURIES, side, row, injury_key(row.id), lead)


def roll_damage(vehicle: Vehicle, who: str) -> Asking[Outcome]:
    result = yield from lasting.roll_damage(vehicle.name, who, [each.name for each in vehicle.damage])
    return Outcome((result.name,))


def damage(r: Reckoning) -> None:
    for side, row, vehicle in (each for each in r.driven() if each[1].down):
        key, ask = damage_key(row.id), partial(roll_damage, vehicle, _roller(r.report, side, row))
        title = f"Lasting Damage for {vehicle.name}"
        if outcome := r.outcome(Due(key, Stage.DAMAGE, side.id, title, ask, row.id)):
            gang = r.gangs[side.id]
            for name in outcome.results:
                gang = workshop.damage(gang, vehicle.id, r.harm(name, side, row))
            results = ", ".join(f"{name} ({lasting.DAMAGE[name].effect})" for name in outcome.results)
            text = f"{vehicle.name} was Wrecked{_by(r, row)}: {results or 'no Lasting Damage'}"
            r.note(Stage.DAMAGE, gang, text, vehicle.id, key)


def escape_modifiers(report: Report, side: Side, row: Row, model: Model) -> tuple[Modifier, ...]:
    named = (
        ("A draw", -1 * (not report.winners)),
        ("Its gang lost", -2 * bool(report.winners and side.id not in report.winners)),
        ("Webbed", -2 * row.webbed),
        ("Skinblade", 2 * bool(harm.carries(model, "Skinblade"))),
    )
    return tuple(Modifier(name, value) for name, value in named if value)


def capture(r: Reckoning) -> None:
    """Nobody carries off a fighter who is dead or dying."""
    throw = Throw("escape", Passes(4, six_passes=True, words=("Taken captive", "Escapes")))
    for side, row, _ in r.fighting():
        captor = r.report.enemy_of(side, row)
        for n in range(r.injuries.get(row.id, Outcome()).results.count(lasting.CAPTURED.name)):
            gang = r.gangs[side.id]
            model = gang.model(row.id)
            if not captor or not model.serving or model.state in (State.CRITICAL, State.CAPTIVE):
                break
            modifiers = escape_modifiers(r.report, side, row, model)
            key = f"escape:{row.id}:{n}:{sum(each.value for each in modifiers)}"
            free = r.number(key, Stage.CAPTIVES, side, f"Does {model.name} escape?", throw, modifiers)
            if free is None:
                break
            if not free:
                gang = members.worsen(gang, row.id, State.CAPTIVE, captor.name, captor.id)
                r.note(Stage.CAPTIVES, gang, f"{model.name} was taken captive by {captor.name}", row.id, key)
                break
            text = f"{model.name} escaped capture, into Convalescence"
            if blade := next((item for item in model.items if item.rule_name == "Skinblade"), None):
                gang, text = equipment.remove_item(gang, blade.id), f"{text}, and lost the {blade.name}"
            r.note(Stage.CAPTIVES, members.worsen(gang, row.id, State.CONVALESCENCE), text, row.id, key)


def clear_recovery(r: Reckoning, hurt_since: Collection[str]) -> None:
    """Those who were hurt in a later battle have yet to miss one."""
    fought = {*hurt_since, *(row.id for _, row in r.report.rows() if row.fought)}
    for gang_id, before in r.before.items():
        for model in before.models:
            if members.in_recovery(model) and model.id not in fought:
                gang = members.recover(r.gangs[gang_id], model.id)
                r.note(Stage.RECOVERY, gang, f"{model.name} sat out the battle, and has recovered", model.id)
