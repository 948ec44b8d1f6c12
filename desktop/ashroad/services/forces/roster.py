"""A force and its units: a gang's row and its models' rows. Each change is one step of undo."""

from dataclasses import asdict, dataclass, field, replace

from pydantic import TypeAdapter

from ashroad.commands.profile import Profile
from ashroad.commands.settings import Settings
from ashroad.engine.errors import Refused
from ashroad.engine.forms import LONGEST_TEXT
from ashroad.services.names import free_name
from ashroad.store.records import Entry, Gang, Model, new_id
from ashroad.store.store import Store

_PROFILE = TypeAdapter(Profile)


@dataclass(frozen=True, slots=True)
class Unit:
    force_id: str
    profile: Profile
    lost: bool = False
    id: str = field(default_factory=new_id)

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def state(self) -> str:
        return "lost" if self.lost else "damaged" if self.profile.damage else "fit"


def _unit(row: Model) -> Unit:
    try:
        return Unit(row.gang_id, _PROFILE.validate_python(row.data), bool(row.data.get("lost")), row.id)
    except ValueError as error:
        raise Refused("A unit of this force cannot be read. Restore a backup from the File menu.") from error


def units(store: Store, force_id: str) -> list[Unit]:
    return [_unit(row) for row in store.models(force_id)]


def unit(store: Store, unit_id: str) -> Unit:
    return _unit(store.get(Model, unit_id))


def save(store: Store, unit: Unit, label: str, *history: str, battle_id: str | None = None) -> Unit:
    """`label` names the step of undo, and `history` are lines for the force's record."""
    with store.operation(label) as op:
        store.get(Gang, unit.force_id)
        op.put(Model(id=unit.id, gang_id=unit.force_id, data=asdict(unit.profile) | {"lost": unit.lost}))
        for text in history:
            op.put(
                Entry(gang_id=unit.force_id, model_id=unit.id, battle_id=battle_id, kind="unit", text=text)
            )
    return unit


def add_force(store: Store, name: str) -> Gang:
    name = free_name(store, name, "force")
    with store.operation(f"Add {name}") as op:
        return op.put(Gang(name=name))


def rename_force(store: Store, force_id: str, name: str) -> None:
    force = store.get(Gang, force_id)
    with store.operation(f"Rename {force.name}") as op:
        op.put(replace(force, name=free_name(store, name, "force", force_id)))


def delete_force(store: Store, force_id: str) -> None:
    force = store.get(Gang, force_id)
    with store.operation(f"Delete {force.name}") as op:
        op.delete(force)


def add_unit(store: Store, force_id: str, profile: Profile) -> Unit:
    return save(store, Unit(force_id, profile), f"Add {profile.name}", f"{profile.name} joined")


def copy_unit(store: Store, unit_id: str) -> Unit:
    """An undamaged twin, with the next free number."""
    original = unit(store, unit_id)
    taken = {each.name for each in units(store, original.force_id)}
    words, _, last = original.name.rpartition(" ")
    stem = (words if words and last.isdigit() else original.name)[: LONGEST_TEXT - 6]
    name = next(name for n in range(2, len(taken) + 3) if (name := f"{stem} {n}") not in taken)
    return add_unit(store, original.force_id, replace(original.profile, name=name, damage=()))


def edit_unit(store: Store, unit_id: str, profile: Profile) -> None:
    before = unit(store, unit_id)
    if profile != before.profile:
        save(store, replace(before, profile=profile), f"Edit {before.name}", f"{profile.name} was edited")


def delete_unit(store: Store, unit_id: str) -> None:
    gone = unit(store, unit_id)
    with store.operation(f"Delete {gone.name}") as op:
        op.delete(store.get(Model, unit_id))
        op.put(Entry(gang_id=gone.force_id, model_id=gone.id, kind="unit", text=f"{gone.name} was deleted"))


def set_lost(store: Store, unit_id: str, lost: bool) -> None:
    changed = replace(unit(store, unit_id), lost=lost)
    verb, line = ("Lose", "was lost") if lost else ("Bring back", "came back")
    save(store, changed, f"{verb} {changed.name}", f"{changed.name} {line}")


def add_damage(store: Store, unit_id: str, text: str) -> None:
    hurt, text = unit(store, unit_id), text.strip()
    if not text:
        raise Refused("Say what the damage is.")
    profile = replace(hurt.profile, damage=(*hurt.profile.damage, text))
    save(store, replace(hurt, profile=profile), f"Damage {hurt.name}", f"{hurt.name} was damaged: {text}")


def clear_damage(store: Store, unit_id: str, position: int) -> None:
    hurt = unit(store, unit_id)
    damage = list(hurt.profile.damage)
    line = f"{hurt.name} was repaired: {damage.pop(position)}"
    save(
        store, replace(hurt, profile=replace(hurt.profile, damage=tuple(damage))), f"Repair {hurt.name}", line
    )


def settings(store: Store) -> Settings:
    return Settings.read(store.campaign().settings)


def set_settings(store: Store, chosen: Settings) -> None:
    campaign = store.campaign()
    with store.operation("Change the settings") as op:
        op.put(replace(campaign, settings=campaign.settings | chosen.stored()))
