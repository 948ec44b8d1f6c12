"""The report of a battle that the tracker followed, read from its events."""

from collections.abc import Sequence
from dataclasses import replace

from ashroad.engine.events import Tally
from ashroad.necromunda import lasting
from ashroad.necromunda.aftermath.casualties import damage_key, injury_key
from ashroad.necromunda.aftermath.effects import all_items
from ashroad.necromunda.aftermath.report import Award, Outcome, Report, Row, Side, roster_row
from ashroad.necromunda.battle import state
from ashroad.necromunda.battle.state import Status
from ashroad.necromunda.gang.model import Gang, Item, Model
from ashroad.services.battle.session import Session

_HARMS = ("casualty", "injury", "damage")


def _standing(tallies: Sequence[Tally]) -> dict[str, list[Tally]]:
    """By model, without what a correction took back."""
    found: dict[str, list[Tally]] = {}
    for tally in tallies:
        own = found.setdefault(tally.thing, [])
        if tally.kind == "retracted":
            own[:] = [each for each in own if each.kind not in _HARMS]
            for theirs in found.values():
                theirs[:] = [each for each in theirs if (each.kind, each.by) != ("xp", tally.thing)]
        else:
            own.append(tally)
    return found


def _follows_an_injury(tally: Tally) -> bool:
    """Such XP is worked out again from the injury, so that correcting the one corrects the other."""
    return tally.name == lasting.LESSON_LEARNED.name or tally.name.endswith(lasting.MEMORABLE_DEATH.name)


def _lost_item(model: Model, name: str, taken: Sequence[str]) -> Item | None:
    """`name` is an item's, or "Weapon, profile" for ammunition. A second copy is "Weapon #2"."""
    items = [item for item in all_items(model) if item.id not in taken]
    for weapon in items:
        for ammo in weapon.attachments if name.startswith(weapon.name) else ():
            if ammo.id not in taken and any(name.endswith(f", {line.name}") for line in ammo.profiles):
                return ammo
    return next((item for item in items if name.partition(" #")[0] in (item.name, item.rule_name)), None)


def _row(model: state.Model, tallies: Sequence[Tally], gang: Gang | None) -> Row:
    listed, profile = gang.find_model(model.id) if gang else None, model.profile
    fighter = model if isinstance(model, state.Fighter) else None
    used: list[str] = []
    for tally in tallies:
        if tally.kind == "lost" and listed and (item := _lost_item(listed, tally.name, used)):
            used.append(item.id)
    fought = model.status not in (Status.RESERVE, Status.ABSENT)
    down = fought and not (model.in_play or model.fled)
    driven = (
        next((v for v in gang.vehicles() if v.name == model.name), None) if gang and not fighter else None
    )
    if listed and listed.vehicle and (not driven or listed.vehicle.name == model.name):
        driven = listed.vehicle
    return Row(
        id=model.id,
        name=model.name,
        crew=profile.crew,
        vehicle=not fighter,
        vehicle_id=driven.id if driven else "",
        category=profile.category,
        fought=fought,
        down=down,
        hurt=bool(
            fighter
            and (fighter.fled_hurt or (model.status == Status.SERIOUSLY_INJURED and not fighter.webbed))
        ),
        fled=model.fled,
        webbed=bool(fighter and fighter.webbed and down),
        by=next((t.by for t in reversed(tallies) if t.kind == "casualty"), ""),
        awards=tuple(
            Award(t.name, t.amount, t.by) for t in tallies if t.kind == "xp" and not _follows_an_injury(t)
        ),
        used=tuple(used),
    )


def _outcomes(model_id: str, tallies: Sequence[Tally]) -> dict[str, Outcome]:
    injuries, damage = (tuple(t.name for t in tallies if t.kind == kind) for kind in ("injury", "damage"))
    lessons = [t.amount for t in tallies if t.kind == "xp" and t.name == lasting.LESSON_LEARNED.name]
    learned = sum(lessons[::-1][: injuries.count(lasting.LESSON_LEARNED.name)])
    found = {injury_key(model_id): Outcome(injuries, learned), damage_key(model_id): Outcome(damage)}
    return {key: outcome for key, outcome in found.items() if outcome.results}


def report_of(session: Session, gangs: dict[str, Gang]) -> Report:
    """Models that stayed at home get a row too, in case the players forgot to field one."""
    battle, tallies = state.Battle.on(session.table()), _standing(session.tallies)
    sides: list[Side] = []
    rolled: dict[str, Outcome] = {}
    for side in sorted(battle.gangs, key=lambda each: each.seat):
        gang = gangs.get(side.side)
        rows = [_row(model, tallies.get(model.id, ()), gang) for model in side.models]
        if gang:
            home = (model for model in gang.models if model.serving and model.id not in side.model_ids)
            rows += (replace(roster_row(gang, model), fought=False) for model in home)
        sides.append(Side(id=side.side, name=side.name, rows=tuple(rows)))
        for id in side.model_ids:
            rolled |= _outcomes(id, tallies.get(id, ()))
    return Report(
        battle_id=session.id,
        name=session.battle.name,
        sides=tuple(sides),
        winners=battle.winners,
        lasting=battle.campaign,
        rolled=rolled,
    )
