"""Logging a battle, correcting its results, and applying them to all its gangs at once."""

from collections.abc import Sequence
from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.aftermath import housekeeping
from ashroad.necromunda.aftermath.report import Outcome, Report, Row, Side, roster_row
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang
from ashroad.services.aftermath import checklists, drafts
from ashroad.services.aftermath.drafts import Draft
from ashroad.services.aftermath.preview import preview, sides_of
from ashroad.services.campaign import spoils
from ashroad.services.names import checked_name
from ashroad.services.roster.books import load_gang
from ashroad.services.roster.gangs import finish_founding
from ashroad.store.records import APPLIED, ENDED, Battle, Json, new_id
from ashroad.store.records import Gang as GangRow
from ashroad.store.store import Store

_VERDICT = "battle"  # the kind of the history line that says who won


def _side_json(side: Side, gang: Gang | None) -> Json:
    fought = [row for row in side.rows if row.fought]
    ratings = {model.id: costs.cost(model) for model in gang.models} if gang else {}
    return {
        "id": side.id,
        "name": side.name,
        "on_roster": bool(gang),
        "gang_rating": costs.rating(gang) if gang else 0,
        "crew_rating": sum(ratings.get(row.id, 0) for row in fought),
        "models": [
            {"id": row.id, "name": row.name, "set": "", "rating": ratings.get(row.id, 0), "reserve": False}
            for row in fought
        ],
    }


def log_battle(store: Store, gang_ids: Sequence[str], name: str = "", opponent: str = "") -> str:
    """One that was played without the tracker. `opponent` names a side that has no roster here."""
    gangs = {id: load_gang(store, id) for id in gang_ids}
    sides = [
        Side(id=gang.id, name=gang.name, rows=tuple(roster_row(gang, m) for m in gang.models if m.serving))
        for gang in gangs.values()
    ]
    if opponent.strip():
        sides.append(Side(id=new_id(), name=checked_name(opponent, "opponent")))
    if len(sides) < 2 or not gangs:
        raise Refused("Pick two gangs or more, or one gang and name its opponent.")
    name = checked_name(name, "battle") if name.strip() else " v ".join(side.name for side in sides)
    data = {
        "logged": True,
        "sides": [_side_json(side, gangs.get(side.id)) for side in sides],
        "result": {"winners": [], "rounds": 0},
    }
    with store.operation(f"Log {name}") as op:
        battle = op.put(Battle(name=name, state=ENDED, data=data))
        drafts.save(store, Draft(report=Report(battle_id=battle.id, name=name, sides=tuple(sides))), "")
    return battle.id


def load(store: Store, battle_id: str) -> Report:
    return drafts.load(store, battle_id).report


def save(store: Store, report: Report, name: str) -> None:
    draft = drafts.editable(store, report.battle_id)
    if report != draft.report:
        drafts.save(store, replace(draft, report=report), name)


def set_winners(store: Store, battle_id: str, ids: Sequence[str]) -> None:
    """None for a draw."""
    report = load(store, battle_id)
    names = " and ".join(report.side(id).name for id in ids)
    save(store, replace(report, winners=tuple(ids)), f"Give the win to {names}" if ids else "Make it a draw")


def set_row(store: Store, battle_id: str, row: Row, name: str) -> None:
    """What happened to a model shows that it fought, and one that did not fight came to no harm."""
    report = load(store, battle_id)
    old = report.row(row.id)
    if old.fought and not row.fought:
        row = replace(row, down=False, hurt=False, fled=False)
    elif row.down or row.hurt or row.fled or row.bonus > old.bonus:
        row = replace(row, fought=True)
    if row.down and not old.down:
        row = replace(row, hurt=False, fled=False)
    elif (row.hurt and not old.hurt) or (row.fled and not old.fled):
        row = replace(row, down=False)
    save(store, report.updated(row), name)


def clear_result(store: Store, battle_id: str, key: str) -> None:
    save(store, load(store, battle_id).with_outcome(key, Outcome()), "Strike out a result")


def apply(store: Store, battle_id: str) -> None:
    """One operation, so one undo takes it all back. Each gang is then left with its own checklist."""
    draft = drafts.editable(store, battle_id)
    report = draft.report
    # A gang file from a copy of this campaign can bring the results with it.
    if report.lasting and (verdicts := store.entries(battle_id=battle_id, kind=_VERDICT, limit=1)):
        name = load_gang(store, verdicts[0].gang_id).name
        raise Refused(
            f"{name} came from a gang file with these results already on it. "
            "Undo that import first, or delete this battle."
        )
    with store.operation(f"Apply the results of {report.name}") as op:
        for side in report.sides if report.lasting else ():
            if store.find(GangRow, side.id):
                finish_founding(store, side.id)
        seen = preview(store, draft)
        if seen.waiting:
            raise Refused(f"There are still dice to roll. {seen.waiting[0].title} is next.")
        r, battle = seen.reckoning, store.get(Battle, battle_id)
        data = battle.data | {"result": battle.data["result"] | {"winners": list(report.winners)}}
        if data.get("logged"):
            data["sides"] = [_side_json(side, r.before.get(side.id)) for side in report.sides]
        op.put(replace(battle, state=APPLIED, data=data))
        drafts.save(store, replace(draft, applied=seen.happenings, xp=tuple(r.xp.items())), "")
        if not report.lasting:
            return
        for gang in r.before.values():
            r.note(_VERDICT, replace(r.gangs[gang.id], availability=0), _verdict(report, gang.id))
            checklists.save(store, gang.id, housekeeping.opened(r, gang.id, checklists.load(store, gang.id)))
        checklists.write(store, r, battle_id, report.name)
        spoils.settle(store, battle_id, sides_of(report), seen.claim, seen.incomes, r.disgrace)


def _verdict(report: Report, gang_id: str) -> str:
    verb = "Drew" if not report.winners else "Won" if gang_id in report.winners else "Lost"
    return f"{verb} against {' and '.join(side.name for side in report.sides if side.id != gang_id)}"
