"""Reading gangs from the store, and the one way to write them back with their history."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from ashroad.necromunda.gang import codec
from ashroad.necromunda.gang.model import Gang, Model
from ashroad.store import records
from ashroad.store.records import Entry, Json
from ashroad.store.store import Store

# A model whose row is unchanged is not validated again, and stays the same object.
_read: WeakKeyDictionary[Store, dict[str, tuple[Json, Model]]] = WeakKeyDictionary()


def _assemble(store: Store, row: records.Gang) -> Gang:
    known, models = _read.setdefault(store, {}), []
    for each in store.models(row.id):
        if each.id not in known or known[each.id][0] != each.data:
            known[each.id] = each.data, codec.load(Model, each.data | {"id": each.id})
        models.append(known[each.id][1])
    gang = codec.load(Gang, row.data | {"id": row.id, "name": row.name})
    return replace(gang, models=tuple(models), credits=store.credits(row.id))


def load_gang(store: Store, gang_id: str) -> Gang:
    return _assemble(store, store.get(records.Gang, gang_id))


def load_gangs(store: Store) -> list[Gang]:
    return [_assemble(store, row) for row in store.gangs()]


def _without(data: Json, *keys: str) -> Json:
    return {key: value for key, value in data.items() if key not in keys}


def write_gang(store: Store, before: Gang | None, after: Gang) -> None:
    """Writes the rows that differ, but no history and so no credits. It joins the caller's operation."""
    with store.operation(f"Change {after.name}") as op:
        bare = replace(after, models=(), credits=0)
        if not before or bare != replace(before, models=(), credits=0):
            row = store.find(records.Gang, after.id)
            position = row.position if row else max((each.position + 1 for each in store.gangs()), default=0)
            data = _without(codec.dump(bare), "id", "name")
            op.put(records.Gang(id=after.id, name=after.name, position=position, data=data))
        old = {model.id: (n, model) for n, model in enumerate(before.models if before else ())}
        for position, model in enumerate(after.models):
            if old.pop(model.id, None) != (position, model):
                data = _without(codec.dump(model), "id")
                op.put(records.Model(id=model.id, gang_id=after.id, position=position, data=data))
        for id in old:
            op.delete(store.get(records.Model, id))


def save_change(
    store: Store,
    before: Gang | None,
    after: Gang,
    name: str,
    text: str,
    *,
    about: str | None = None,
    kind: str = "change",
    battle_id: str | None = None,
    data: Json | None = None,
) -> Gang:
    """One operation called `name`, and one history line that carries the difference in credits.

    `before` is the gang as just loaded, or None for a new one. `about` is the id of a model or a vehicle.
    """
    if after == before:
        return after
    data = dict(data or {})
    if spent := after.allowance_left - (before.allowance_left if before else 0):
        data["allowance"] = spent
    credits = after.credits - (before.credits if before else 0)
    with store.operation(name) as op:
        write_gang(store, before, after)
        op.put(
            Entry(
                gang_id=after.id,
                model_id=about,
                battle_id=battle_id,
                kind=kind,
                text=text,
                credits=credits,
                data=data,
            )
        )
    return after


def change_gang(
    store: Store,
    gang_id: str,
    name: str,
    text: str,
    change: Callable[[Gang], Gang],
    *,
    about: str | None = None,
    kind: str = "change",
    battle_id: str | None = None,
) -> Gang:
    """Loads a gang, changes it and saves it. Inside another operation, it is part of that one."""
    gang = load_gang(store, gang_id)
    return save_change(store, gang, change(gang), name, text, about=about, kind=kind, battle_id=battle_id)


def record_of(store: Store, gang_id: str, *ids: str, limit: int | None = None) -> list[Entry]:
    """The history of a model and its vehicle, newest first."""
    found = (entry for id in ids for entry in store.entries(model_id=id, limit=limit))
    ours = (entry for entry in found if entry.gang_id == gang_id)
    return sorted(ours, key=lambda entry: -entry.number)[:limit]
