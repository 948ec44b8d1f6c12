"""The forces of a campaign as plain JSON, for `ashroad list`."""

from ashroad.services.forces import roster
from ashroad.store.records import Json
from ashroad.store.store import Store


def _unit(unit: roster.Unit) -> Json:
    profile = unit.profile
    return {
        "name": unit.name,
        "kind": profile.kind.lower(),
        "state": unit.state,
        "stats": {"move": profile.move, "shield": profile.shield, "resolve": profile.resolve},
        "equipment": [{"name": weapon.name} for weapon in profile.weapons],
        "damage": list(profile.damage),
    }


def listing(store: Store) -> list[Json]:
    return [
        {"name": force.name, "models": [_unit(unit) for unit in roster.units(store, force.id)]}
        for force in store.gangs()
    ]
