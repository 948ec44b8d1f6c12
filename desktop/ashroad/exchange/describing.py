"""A roster in the terms of an outside file."""

from ashroad.exchange.outfitting import listed
from ashroad.exchange.stated import StatedGang, StatedModel
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.model import Gang, Model
from ashroad.necromunda.gang.stats import locomotion, stat_lines


def describe_model(model: Model, owner: str = "") -> StatedModel:
    vehicle = model.vehicle
    # Weapons take hardpoints in the order of their list.
    seats = {item.hardpoint: n for n, item in enumerate(vehicle.items if vehicle else ())}
    points = sorted(
        vehicle.hardpoints if vehicle else (), key=lambda point: seats.get(point.id, len(seats) + 999)
    )
    return StatedModel(
        name=model.title,
        type=(vehicle or model).type,
        rank=model.category,
        specialist=model.specialist,
        crew=model.name if vehicle else "",
        crew_type=model.type if vehicle else "",
        locomotion=locomotion(vehicle) if vehicle else "",
        hardpoints=tuple(point.mounting for point in points) or None,
        cost=costs.cost(model),
        stats={stat: line.value for stat, line in stat_lines(model).items()},
        xp=model.xp,
        kills=model.kills,
        advances=len(model.advancements),
        equipment=listed((vehicle or model).items),
        crew_equipment=listed(model.items if vehicle else ()),
        skills=fielding.skills(model),
        injuries=tuple(harm.name for harm in (*(vehicle.damage if vehicle else ()), *model.injuries)),
        state=model.state,
        owner=owner,
        notes=model.notes,
    )


def describe(gang: Gang) -> StatedGang:
    names = {model.id: model.title for model in gang.models}
    # A beast whose owner was deleted stays out of the rating, so it still names one.
    owners = (names.get(model.owner, "(gone)" if model.owner else "") for model in gang.models)
    return StatedGang(
        name=gang.name,
        type=gang.type,
        models=tuple(map(describe_model, gang.models, owners)),
        stash=listed(gang.stash),
        credits=gang.credits,
        reputation=gang.reputation,
        alignment=gang.alignment,
        notes=gang.notes,
        rating=costs.rating(gang),
    )
