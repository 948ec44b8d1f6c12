"""One model of a file, as a new model or as changes to one that is here."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.exchange import three_way
from ashroad.exchange.figures import costing, less_advances, with_base, with_final
from ashroad.exchange.hardpoints import mounted, refitted
from ashroad.exchange.matching import Index, Matcher, words
from ashroad.exchange.outfitting import Outfit
from ashroad.exchange.stated import Listed, StatedModel
from ashroad.exchange.values import quoted, some
from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, GangType, Listing
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.making import make_model, make_vehicle, retyped
from ashroad.necromunda.gang.model import (
    Advancement,
    Harm,
    Item,
    Model,
    Price,
    State,
    Vehicle,
)
from ashroad.necromunda.gang.stats import stat_lines

_ADVANCE = "Advance before the import"
_USUAL_CREW = "Scum Racer"
_HULL = ("front", "side", "rear", "hp", "hnd")
_HARMS = Index((name, name) for name in (*lasting.INJURIES, *lasting.DAMAGE))
_SPECIALIST = re.compile(r"(?i)\W*\bspecialist\b\W*")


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
        vehicle = refitted(vehicle, hull.items)
        if new.hardpoints not in (None, old.hardpoints) or not (vehicle.hardpoints or sellers[1]):
            vehicle = mounted(vehicle, new)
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
            kind, was = new.crew_type, old.crew_type or model.type
        else:
            model, kind, was = replace(model, name=name), new.type, old.type
        if kind and words(kind) != words(was):
            model = self._typed(model, kind)
        if model.state == State.CAPTIVE and new.state not in (None, old.state, State.CAPTIVE):
            model = replace(model, captor="", captor_id="")
        return replace(
            model,
            category=Category.CREW if model.vehicle else three_way.choice(model.category, old.rank, new.rank),
            specialist=three_way.choice(model.specialist, old.specialist, new.specialist),
            state=three_way.choice(model.state, old.state, new.state),
            notes=three_way.text(model.notes, old.notes, new.notes),
            outside_id=new.outside_id or model.outside_id,
        )

    def _on_new_chassis(self, model: Model, old: Vehicle, stated: StatedModel) -> Model:
        if not (bare := self._bare(stated).vehicle):
            raise Refused(
                f"{stated.where}: {quoted(stated.name)} is a vehicle here, so give the fighter another name."
            )
        bare = replace(bare, id=old.id, damage=old.damage, modifiers=old.modifiers)
        return replace(
            model, vehicle=refitted(bare, [*bare.items, *(i for i in old.items if not i.included)])
        )

    def revised(self, model: Model, old: StatedModel | None, new: StatedModel) -> Model:
        """With what the file has changed since `old`. What was changed here stays."""
        old = old or StatedModel(name=new.name, type=new.type)
        cost, lines = costs.cost(model), stat_lines(model)
        if model.vehicle and new.type and words(new.type) != words(old.type):
            model, old = self._on_new_chassis(model, model.vehicle, new), replace(old, stats={})
        model, outfits = self._equipped(self._named(model, old, new), old, new)
        model = self._trained(self._harmed(model, old, new), old, new)
        changed = {stat: value for stat, value in new.stats.items() if value != old.stats.get(stat)}
        if self._final:
            # A value that the file repeats holds against the file's own new gear and injuries.
            held = {stat: line.value for stat, line in lines.items() if stat in new.stats}
            model = with_final(model, held | changed)
        else:
            model = with_base(model, less_advances(model, old, changed))
        if new.cost is None:
            return model
        if old.cost is None or cost == new.cost:
            return costing(model, new.cost)
        if self._final and new.cost != old.cost:
            return costing(model, new.cost + sum(outfit.only_here for outfit in outfits))
        twice = 0 if self._final else sum(outfit.done_here for outfit in outfits)
        return costing(model, cost + new.cost - old.cost - twice)
