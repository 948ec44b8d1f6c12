"""A finished battle's damage and losses, and recording them on the forces."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ashroad.commands.profile import Weapon
from ashroad.commands.state import Battle as Fought
from ashroad.commands.state import Status
from ashroad.engine.errors import Refused
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from ashroad.services.forces import roster
from ashroad.store.records import APPLIED, ENDED, Battle, Entry, Gang, Model
from ashroad.store.store import Store


@dataclass(frozen=True, slots=True)
class Outcome:
    """How one unit came out of a battle."""

    id: str
    name: str
    damage: tuple[str, ...]
    removed: bool
    remembered: tuple[Weapon, ...]
    on_roster: bool


@dataclass(frozen=True, slots=True)
class SideResults:
    id: str
    name: str
    outcomes: tuple[Outcome, ...]


def results(store: Store, battle_id: str) -> list[SideResults]:
    """They are read from the last state, so corrections count."""
    fought = Fought.on(Session(store, battle_id).table())
    return [
        SideResults(
            side,
            name,
            tuple(
                Outcome(
                    unit.id,
                    unit.name,
                    unit.damage,
                    unit.status == Status.REMOVED,
                    unit.remembered,
                    store.find(Model, unit.id) is not None,
                )
                for unit in fought.units
                if unit.side == side
            ),
        )
        for side, name in fought.sides
    ]


def record(store: Store, battle_id: str, spared: Collection[str] = ()) -> None:
    """One step of undo, for every force. A removed unit is lost unless its id is in `spared`."""
    battle = store.get(Battle, battle_id)
    if battle.state != ENDED:
        done = battle.state == APPLIED
        raise Refused(
            f"The results of {battle.name} are recorded already." if done else f"{battle.name} is not over."
        )
    with store.operation(f"Record {battle.name}") as op:
        for side in results(store, battle_id):
            if store.find(Gang, side.id):
                text = f"{battle.name}: {battles.result(battle)}"
                op.put(Entry(gang_id=side.id, battle_id=battle_id, kind="battle", text=text))
            for outcome in side.outcomes:
                if outcome.on_roster:
                    _record_unit(store, battle, outcome, outcome.removed and outcome.id not in spared)
        op.put(replace(battle, state=APPLIED, data=battle.data | {"spared": sorted(spared)}))


def _record_unit(store: Store, battle: Battle, outcome: Outcome, lost: bool) -> None:
    unit, known = roster.unit(store, outcome.id), {weapon.name: weapon for weapon in outcome.remembered}
    profile = replace(
        unit.profile,
        damage=(*unit.profile.damage, *outcome.damage),
        weapons=tuple(known.get(weapon.name, weapon) for weapon in unit.profile.weapons),
    )
    lines = [f"{unit.name} was damaged in {battle.name}: {text}" for text in outcome.damage]
    if outcome.removed:
        lines.append(f"{unit.name} was {'lost' if lost else 'removed, but not lost,'} in {battle.name}")
    roster.save(
        store, replace(unit, profile=profile, lost=unit.lost or lost), "", *lines, battle_id=battle.id
    )
