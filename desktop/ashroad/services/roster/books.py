"""Reading gangs from the store, and the one way to write them back with their history."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from ashroad.necromunda.gang import codec
from ashroad.necromunda.gang.model import Gang, Model
from ashroad.store import records
from ashroad.store.records import Change, Entry, Json
from ashroad.store.store import Store


class _Shelf:
    """What has been read. Only changed rows are read again, so a long roll of the dead costs nothing."""

    def __init__(self, store: Store) -> None:
        self._gangs: dict[str, Gang] = {}
        self._rows: dict[str, dict[str, records.Model]] = {}
        self._stale: dict[str, set[str]] = {}
        self._models: dict[str, tuple[Json, Model]] = {}
        store.subscribe(self._changed, first=True)

    def _changed(self, change: Change) -> None:
        for id in change.gangs:
            self._gangs.pop(id, None)
            self._stale.setdefault(id, set()).update(change.models)

    def _read(self, gang: records.Gang, rows: list[records.Model], credits: int) -> Gang:
        """While a model's row is unchanged, it stays the same object."""
        known = self._models
        new = [row for row in rows if row.id not in known or known[row.id][0] != row.data]
        models = [row.data | {"id": row.id} for row in new]
        read = codec.load(Gang, gang.data | {"id": gang.id, "name": gang.name, "models": models})
        known.update((row.id, (row.data, model)) for row, model in zip(new, read.models, strict=True))
        return replace(read, models=tuple(known[row.id][1] for row in rows), credits=credits)

    def _model_rows(self, store: Store, gang_id: str) -> list[records.Model]:
        unsettled = store.unannounced_rows(records.Model)
        if gang_id not in self._rows:
            self._rows[gang_id] = {row.id: row for row in store.models(gang_id)}
        else:
            for id in self._stale[gang_id] | unsettled:
                self._rows[gang_id].pop(id, None)
                if row := store.model(gang_id, id):
                    self._rows[gang_id][id] = row
        self._stale[gang_id] = set(unsettled)
        return sorted(self._rows[gang_id].values(), key=lambda row: (row.position, row.id))

    def gang(self, store: Store, id: str) -> Gang:
        # What an operation in hand has written may yet be rolled back, so it is not kept.
        settled = id not in store.unannounced()
        if settled and id in self._gangs:
            return self._gangs[id]
        row = store.get(records.Gang, id)
        gang = self._read(row, self._model_rows(store, id), store.credits(id))
        if settled:
            self._gangs[id] = gang
        return gang


_shelves: WeakKeyDictionary[Store, _Shelf] = WeakKeyDictionary()


def load_gang(store: Store, gang_id: str) -> Gang:
    """The same object, until the gang changes."""
    if store not in _shelves:
        _shelves[store] = _Shelf(store)
    return _shelves[store].gang(store, gang_id)


def load_gangs(store: Store) -> list[Gang]:
    return [load_gang(store, id) for id in store.gang_ids()]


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
