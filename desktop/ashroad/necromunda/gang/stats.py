"""Current characteristics: the base, and each change to it in the order that the rules apply them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.terms import Change, GearKind
from ashroad.necromunda.gang.model import Harm, Item, Model, Modifier, Vehicle
from ashroad.necromunda.profile import STATS, TARGETS, Kind, Stats

Limits = Mapping[str, tuple[int, int]]  # worst and best

_MIND = dict.fromkeys(("ld", "cl", "wil", "int"), (10, 3))
FIGHTER_LIMITS: Limits = {
    "m": (1, 8),
    "a": (1, 10),
    **dict.fromkeys(("ws", "bs", "i"), (6, 2)),
    **dict.fromkeys(("s", "t", "w"), (1, 6)),
    **_MIND,
}
VEHICLE_LIMITS: Limits = {
    "m": (1, 12),
    **dict.fromkeys(("front", "side", "rear"), (3, 10)),
    "hp": (1, 8),
    "hnd": (10, 3),
    "sv": (6, 2),
}
VEHICLE_STATS = tuple(VEHICLE_LIMITS)
CREW_STATS = ("bs", *_MIND)


class Step(NamedTuple):
    """What one thing did to a characteristic. A limit leaves `after` equal to `before`."""

    source: str
    before: int
    after: int


class StatLine(NamedTuple):
    base: int
    steps: tuple[Step, ...] = ()

    @property
    def value(self) -> int:
        return self.steps[-1].after if self.steps else self.base


def improvement(stat: str, before: int, after: int) -> int:
    """How many steps better; negative if worse."""
    return before - after if stat in TARGETS else after - before


class _Sheet:
    def __init__(self, base: Stats, names: Iterable[str], limits: Limits) -> None:
        self.lines = {name: StatLine(getattr(base, name)) for name in names}
        self._limits = limits

    def apply(self, source: str, changes: Iterable[Change], *, limited: bool) -> None:
        for change in changes:
            self.step(source, change.stat, change.by, change.to, limited=limited)

    def step(self, source: str, stat: str, by: int, to: int = 0, *, limited: bool) -> None:
        line = self.lines.get(stat)
        if line is None or not (line.value or to):
            return
        before = line.value
        after = to or max(1, before + (-by if stat in TARGETS else by))
        if limited and not to:
            # A value that is already past a limit is kept, but goes no further.
            low, high = sorted(self._limits[stat])
            after = min(max(after, min(low, before)), max(high, before))
        self.lines[stat] = StatLine(line.base, (*line.steps, Step(source, before, after)))

    def suffer(self, harms: Iterable[Harm], table: Mapping[str, lasting.Lasting]) -> None:
        deaf = False
        for harm in harms:
            changes = table[harm.name].changes if harm.name in table else ()
            if harm.name == lasting.PARTIALLY_DEAFENED.name:
                changes, deaf = (("ld", -1),) if deaf else (), True
            for stat, by in () if harm.in_base else changes:
                self.step(harm.name, stat, by, limited=True)


def _only(sources: Iterable[Item | Modifier], *, setting: bool) -> Iterator[tuple[str, list[Change]]]:
    for source in sources:
        if source.changes:
            yield source.name, [change for change in source.changes if bool(change.to) == setting]


def carried(model: Model, set_id: str = "") -> tuple[Item, ...]:
    """The items in an equipment set: by default the first, or everything if the model has none."""
    if not model.sets:
        return model.items
    chosen = next((each for each in model.sets if each.id == set_id), model.sets[0])
    return tuple(item for item in model.items if item.id not in chosen.left_out)


def locomotion(vehicle: Vehicle) -> str:
    return next((item.locomotion for item in vehicle.items if item.locomotion), vehicle.locomotion)


def vehicle_lines(vehicle: Vehicle) -> dict[str, StatLine]:
    """Upgrades stop at the best value; then damage stops at the worst."""
    sheet = _Sheet(vehicle.stats, VEHICLE_STATS, VEHICLE_LIMITS)
    if vehicle.locomotions and locomotion(vehicle) == "Tracked":
        sheet.step("Tracked", "m", -1, limited=True)
    for item in sorted(vehicle.items, key=lambda item: item.kind == GearKind.TRAILER):
        sheet.apply(item.name, item.changes, limited=item.kind != GearKind.TRAILER)
    for modifier in vehicle.modifiers:
        sheet.apply(modifier.name, modifier.changes, limited=False)
    sheet.suffer(vehicle.damage, lasting.DAMAGE)
    return sheet.lines


def stat_lines(model: Model, set_id: str = "") -> dict[str, StatLine]:
    """In the order of the card. Gear that sets a value replaces Advancements; injuries come after both."""
    driver = model.kind == Kind.VEHICLE
    sheet = _Sheet(model.stats, CREW_STATS if driver else STATS[Kind.FIGHTER], FIGHTER_LIMITS)
    gear = [item for item in carried(model, set_id) if item.changes and item.kind != GearKind.BIONICS]
    for name, changes in _only(model.modifiers, setting=False):
        sheet.apply(name, changes, limited=False)
    for advancement in model.advancements:
        sheet.apply("Advancement", advancement.changes, limited=True)
    for name, changes in (*_only((*model.modifiers, *gear), setting=True), *_only(gear, setting=False)):
        sheet.apply(name, changes, limited=False)
    sheet.suffer(model.injuries, lasting.INJURIES)
    for item in model.items:
        if item.kind == GearKind.BIONICS:
            sheet.apply(item.name, item.changes, limited=True)
    return (vehicle_lines(model.vehicle) if model.vehicle else {}) | sheet.lines


def current_stats(model: Model, set_id: str = "") -> Stats:
    return replace(model.stats, **{name: line.value for name, line in stat_lines(model, set_id).items()})
