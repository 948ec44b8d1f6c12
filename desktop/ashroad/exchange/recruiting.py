"""One model of a file, as a new model or as changes to one that is here."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from ashroad.engine.errors import Refused
from ashroad.exchange import three_way
from ashroad.exchange.matching import Index, Matcher, words
from ashroad.exchange.outfitting import Outfit
from ashroad.exchange.stated import Listed, StatedModel
from ashroad.exchange.values import quoted, some
from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, GangType, Listing
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.equipment import fitted
from ashroad.necromunda.gang.making import make_model, make_vehicle, retyped
from ashroad.necromunda.gang.model import Advancement, Hardpoint, Harm, Item, Model, Modifier, Price, Vehicle
from ashroad.necromunda.gang.stats import VEHICLE_STATS, stat_lines

Holder = TypeVar("Holder", Model, Vehicle)

ADJUSTMENT = "Cost as imported"
_ADVANCE = "Advance before the import"
_USUAL_CREW = "Scum Racer"
_HULL = ("front", "side", "rear", "hp", "hnd")
_HARMS = Index((name, name) for name in (*lasting.INJURIES, *lasting.DAMAGE))
_SPECIALIST = re.compile(r"(?i)\W*\bspecialist\b\W*")


def _with_base(model: Model, stats: Mapping[str, int]) -> Model:
    hull = {stat: value for stat, value in stats.items() if model.vehicle and stat in VEHICLE_STATS}
    own = {stat: value for stat, value in stats.items() if stat not in hull}
    vehicle = replace(model.vehicle, stats=replace(model.vehicle.stats, **hull)) if model.vehicle else None
    return replace(model, stats=replace(model.stats, **own), vehicle=vehicle)


def _without_changes(holder: Holder, stats: Iterable[str]) -> Holder:
    items = (replace(i, changes=tuple(c for c in i.changes if c.stat not in stats)) for i in holder.items)
    return replace(holder, items=tuple(items))


def _with_final(model: Model, stats: Mapping[str, int]) -> Model:
    """Works the base back from the final values, so that a repair or a sale still changes them."""
    for stubborn in (False, True):
        trial = _with_base(model, {stat: stats[stat] for stat in stats.keys() - stat_lines(model).keys()})
        for _ in range(4):
            off = {
                stat: line
                for stat, line in stat_lines(trial).items()
                if stats.get(stat, line.value) != line.value
            }
            if not off:
                return trial
            bases = {s: max(1, line.base + stats[s] - line.value) * bool(stats[s]) for s, line in off.items()}
            trial = _with_base(trial, bases)
        if not stubborn:
            # Gear that sets a value, such as a mount, gives way to what is stated.
            model = _without_changes(model, off)
            model = replace(model, vehicle=model.vehicle and _without_changes(model.vehicle, off))
    # Only an injury to a value that is at its very best is left.
    stuck = _with_base(trial, {stat: stats[stat] for stat in off})
    shown = tuple(replace(harm, in_base=True) for harm in stuck.injuries)
    return _with_base(replace(stuck, injuries=shown), stats) if shown != stuck.injuries else stuck


def _costing(model: Model, cost: int) -> Model:
    """The difference from the sum of its parts is one visible line."""
    if not (gap := cost - costs.cost(model)):
        return model
    line = next((each for each in model.modifiers if each.name == ADJUSTMENT), Modifier(name=ADJUSTMENT))
    others = tuple(each for each in model.modifiers if each is not line)
    line = replace(line, cost=line.cost + gap)
    return replace(model, modifiers=(*others, line) if line.cost else others)


def _refitted(vehicle: Vehicle, items: Sequence[Item]) -> Vehicle:
    """New items are fitted one by one, so that weapons find hardpoints."""
    had, has = {item.id for item in vehicle.items}, {item.id for item in items}
    points = tuple(point for point in vehicle.hardpoints if not point.source or point.source in has)
    vehicle = replace(vehicle, items=tuple(item for item in items if item.id in had), hardpoints=points)
    for item in items:
        vehicle = vehicle if item.id in had else fitted(vehicle, item)
    return vehicle


class Recruiter:
    """`chosen` has the catalogue's name for each item name that the player has matched."""

    def __init__(
        self, names: Matcher, gang_type: str, chosen: Mapping[str, str], *, final_stats: bool
    ) -> None:
        self._names, self._gang_type, self._chosen, self._final = names, gang_type, chosen, final_stats
        self.strange_types: list[str] = []
        # A spreadsheet may have started as an export from here, so its figures already hold our changes.
        self.number: Callable[[int, int | None, int | None], int] = (
            three_way.choice if final_stats else three_way.number
        )

    def new(self, stated: StatedModel) -> Model:
        return self.revised(self._bare(stated), None, stated)

    def _bare(self, stated: StatedModel) -> Model:
        """What the catalogue has for its type."""
        names, gang = self._names, self._gang_type
        chassis, entry = names.chassis.find(stated.type), self._type(stated.type)
        if not (chassis or entry or any(stated.stats.values()) or stated.cost is not None):
            near = some([*names.types.near(stated.type, 2), *names.chassis.near(stated.type, 1)])
            cause = (
                f"the type {quoted(stated.type)} is not in the catalogue" if stated.type else "it has no type"
            )
            advice = f" The nearest types are {near}." if near else ""
            raise Refused(f"{stated.where}: {cause}, and the row gives no cost or characteristics.{advice}")
        on_foot = stated.rank not in (None, Category.CREW) or (entry and not chassis and not stated.crew)
        if not (any(map(stated.stats.get, _HULL)) or (not on_foot and (chassis or stated.crew))):
            model = self._person(stated.name, stated.type, entry)
            if stated.cost is not None and stated.equipment is not None:
                kit = self.outfit((), None, stated.equipment).items
                model = replace(
                    model, items=tuple(i for i in model.items if i.match in {k.match for k in kit})
                )
            # A beast that its owner's cost covers.
            return replace(model, price=Price()) if stated.cost == 0 else model
        if chassis:
            vehicle = make_vehicle(names.book, chassis, stated.name, stated.locomotion.title())
        else:
            self.strange_types.append(stated.type)
            vehicle = Vehicle(name=stated.name, type=stated.type, locomotion=stated.locomotion or "Wheeled")
        crew_type = stated.crew_type or vehicle.crew_type or _USUAL_CREW
        crew = self._person(
            stated.crew or f"{stated.name[:110]} crew", crew_type, names.fighter(crew_type, gang)
        )
        return replace(crew, category=Category.CREW, vehicle=vehicle)

    def _type(self, name: str) -> FighterType | None:
        return self._names.fighter(_SPECIALIST.sub(" ", name), self._gang_type)

    def _person(self, name: str, kind: str, entry: FighterType | None) -> Model:
        model = make_model(self._names.book, entry, name, self._gang_type) if entry else Model(name=name)
        return self._typed(model, kind)

    def _typed(self, model: Model, kind: str) -> Model:
        model = replace(model, specialist=bool(_SPECIALIST.search(kind)))
        if entry := self._type(kind):
            return retyped(model, entry)
        if kin := self._names.kin(kind, self._gang_type):
            return replace(retyped(model, kin), type=kind)
        rank = next((rank for rank in Category if set(words(rank)) <= set(words(kind))), None)
        if not rank:
            self.strange_types.append(kind)
        return replace(model, type=kind, category=rank or model.category)

    def outfit(
        self,
        items: Sequence[Item],
        old: Sequence[Listed] | None,
        new: Sequence[Listed] | None,
        listings: Sequence[Listing] = (),
    ) -> Outfit:
        outfit = Outfit(self._names, self._chosen, items, listings)
        if new is not None:
            outfit.follow(old or (), new)
        return outfit

    def _equipped(self, model: Model, old: StatedModel, new: StatedModel) -> tuple[Model, list[Outfit]]:
        book, vehicle = self._names.book, model.vehicle
        entry = book.fighter(model.type, self._gang_type)
        lists = (old.crew_equipment, new.crew_equipment) if vehicle else (old.equipment, new.equipment)
        own = self.outfit(model.items, *lists, entry.listings if entry else ())
        model = replace(model, items=tuple(own.items))
        if not vehicle:
            return model, [own]
        sellers = (book.get(GangType, self._gang_type), book.get(Chassis, vehicle.type))
        listings = [each for seller in sellers if seller for each in seller.listings]
        hull = self.outfit(vehicle.items, old.equipment, new.equipment, listings)
        vehicle = _refitted(vehicle, hull.items)
        if new.hardpoints not in (None, old.hardpoints) or not (vehicle.hardpoints or sellers[1]):
            vehicle = _mounted(vehicle, new)
        return replace(model, vehicle=vehicle), [own, hull]

    def _harmed(self, model: Model, old: StatedModel, new: StatedModel) -> Model:
        if new.injuries is None:
            return model
        before, after = ([_HARMS.find(name) or name for name in each.injuries or ()] for each in (old, new))
        vehicle = model.vehicle
        here = (*(vehicle.damage if vehicle else ()), *model.injuries)
        harms = three_way.records(here, before, after, lambda harm: harm.name, lambda name: Harm(name=name))
        damage = tuple(h for h in harms if vehicle and (h in vehicle.damage or h.name in lasting.DAMAGE))
        injuries = tuple(harm for harm in harms if harm not in damage)
        return replace(model, injuries=injuries, vehicle=vehicle and replace(vehicle, damage=damage))

    def _trained(self, model: Model, old: StatedModel, new: StatedModel) -> Model:
        if new.skills is not None:
            before, after = (
                [self._names.skills.find(s) or s for s in each.skills or ()] for each in (old, new)
            )
            earned = fielding.skills(replace(model, skills=()))
            after = [skill for skill in dict.fromkeys(after) if skill not in earned]
            model = replace(model, skills=three_way.records(model.skills, before, after, str, str))
        # They are counted, but the stated characteristics and cost already hold them.
        advances = (Advancement(name=_ADVANCE) for _ in range((new.advances or 0) - len(model.advancements)))
        return replace(
            model,
            advancements=(*model.advancements, *advances),
            xp=max(0, self.number(model.xp, old.xp, new.xp)),
            kills=max(0, self.number(model.kills, old.kills, new.kills)),
        )

    def _named(self, model: Model, old: StatedModel, new: StatedModel) -> Model:
        name = three_way.choice(model.title, old.name, new.name)
        if model.vehicle:
            crew = three_way.choice(model.name, old.crew, new.crew or None)
            model = replace(model, name=crew, vehicle=replace(model.vehicle, name=name))
        else:
            model = replace(model, name=name)
            if new.type and words(new.type) != words(old.type):
                model = self._typed(model, new.type)
        return replace(
            model,
            category=model.category
            if model.vehicle
            else three_way.choice(model.category, old.rank, new.rank),
            specialist=three_way.choice(model.specialist, old.specialist, new.specialist),
            state=three_way.choice(model.state, old.state, new.state),
            notes=three_way.text(model.notes, old.notes, new.notes),
            outside_id=new.outside_id or model.outside_id,
        )

    def revised(self, model: Model, old: StatedModel | None, new: StatedModel) -> Model:
        """With what the file has changed since `old`. What was changed here stays."""
        old = old or StatedModel(name=new.name, type=new.type)
        cost, lines = costs.cost(model), stat_lines(model)
        model, outfits = self._equipped(self._named(model, old, new), old, new)
        model = self._trained(self._harmed(model, old, new), old, new)
        changed = {stat: value for stat, value in new.stats.items() if value != old.stats.get(stat)}
        if self._final:
            # A value that the file repeats holds against the file's own new gear and injuries.
            held = {stat: line.value for stat, line in lines.items() if stat in new.stats}
            model = _with_final(model, held | changed)
        else:
            model = _with_base(model, _less_advances(model, old, changed))
        if new.cost is None:
            return model
        if old.cost is None or cost == new.cost:
            return _costing(model, new.cost)
        if self._final and new.cost != old.cost:
            return _costing(model, new.cost + sum(outfit.only_here for outfit in outfits))
        twice = 0 if self._final else sum(outfit.done_here for outfit in outfits)
        return _costing(model, cost + new.cost - old.cost - twice)


def _less_advances(model: Model, old: StatedModel, stats: Mapping[str, int]) -> dict[str, int]:
    """New base values. An Advancement that was entered both here and in the file counts once."""
    lines, bases = stat_lines(model), dict(stats)
    for stat in stats.keys() & old.stats.keys() & lines.keys():
        here = sum(step.after - step.before for step in lines[stat].steps if step.source == "Advancement")
        there = stats[stat] - old.stats[stat]
        if here * there > 0:
            bases[stat] = max(1, stats[stat] - here) if abs(here) <= abs(there) else lines[stat].base
    return bases


def _mounted(vehicle: Vehicle, stated: StatedModel) -> Vehicle:
    """Weapons take the stated hardpoints in order. A chassis that is not known gets one for each weapon."""
    weapons = [item.id for item in vehicle.items if item.is_weapon]
    seat = {item.hardpoint: n for n, item in enumerate(vehicle.items) if item.hardpoint}
    points = sorted(vehicle.hardpoints, key=lambda point: seat.get(point.id, len(vehicle.items)))
    points += [Hardpoint() for _ in range(len(stated.hardpoints or weapons) - len(points))]
    for n, mounting in enumerate(stated.hardpoints or ()):
        points[n] = replace(points[n], mounting=replace(mounting, fixed=points[n].mounting.fixed))
    seats = dict(zip(weapons, (point.id for point in points), strict=False))
    items = tuple(replace(item, hardpoint=seats.get(item.id, "")) for item in vehicle.items)
    return replace(vehicle, hardpoints=tuple(points), items=items)
