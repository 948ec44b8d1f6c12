"""The sheets of the whole gang and of its Stash."""

from collections.abc import Iterable

from ashroad.necromunda.gang import costs, fielding, members
from ashroad.necromunda.gang.model import STASH, Gang, Model
from ashroad.necromunda.profile import Kind
from ashroad.ui.gangs import words
from ashroad.ui.gangs.sheets import Group, Sheet, add_tile, item_tile
from ashroad.ui.gangs.words import joined, number
from ashroad.ui.widgets.lines import Line
from ashroad.ui.widgets.tiles import Tile

_MOST_PROBLEMS = 5


def _names(model: Model) -> Iterable[str]:
    return (item.name for item in (*(model.vehicle.items if model.vehicle else ()), *model.items))


def model_tile(model: Model, cost: int) -> Tile:
    """A model at a glance, for the sheet of the whole gang."""
    kind = joined(model.vehicle.type, model.name) if model.vehicle else model.type or model.category
    lines = (kind, ", ".join(_names(model)), ", ".join(fielding.skills(model)))
    icon = "vehicle" if model.kind == Kind.VEHICLE else "fighter"
    return Tile(
        f"show:{model.id}", model.title, "\n".join(filter(None, lines)), right=number(cost), icon=icon
    )


def overview_sheet(
    gang: Gang, tiles: Iterable[Tile], wealth: list[costs.CostLine], problems: list[str]
) -> Sheet:
    """`tiles` are those of the models that count towards the rating."""
    tiles, more = tuple(tiles), len(problems) - _MOST_PROBLEMS
    steps = (
        Tile("do:hire", "Hire a fighter", "Start with a Leader." * (not tiles), icon="fighter"),
        Tile("do:vehicle", "Add a vehicle", "A chassis and its crew." * (not tiles), icon="vehicle"),
        Tile("do:credits", "Adjust credits", "A gift, a fine or a correction." * (not tiles), icon="credits"),
    )
    availability = f"Availability {gang.availability}" * bool(gang.availability)
    said = {"Skill sets": ", ".join(gang.skill_ranks), "Notes": gang.notes}
    return Sheet(
        gang.name,
        joined(gang.type, gang.alignment, words.counted(len(tiles), "model"), availability),
        problems=(
            *problems[:_MOST_PROBLEMS],
            *([f"And {more} more, marked on the roster."] if more > 0 else []),
        ),
        groups=(Group("", steps), Group(f"Gang rating · {number(wealth[0].value)}", tiles)),
        details=tuple(Line(name, detail=text) for name, text in said.items() if text),
        cost_title="Wealth",
        costs=words.cost_lines(wealth, "Wealth"),
    )


def stash_sheet(gang: Gang, gangs: Iterable[Gang]) -> Sheet:
    """`gangs` are all those of the campaign, whose models this one may hold captive."""
    vehicles = (
        Tile(f"show:{each.id}", each.name, each.type, right=number(costs.vehicle_cost(each)), icon="vehicle")
        for each in gang.garage
    )
    beasts = (
        model_tile(model, costs.cost(model)) for model in gang.models if costs.is_kennelled(gang, model)
    )
    captives = (
        Line(model.name, number(costs.cost(model)), f"Captive from {other.name}")
        for other in gangs
        for model in members.captives(other, gang)
    )
    return Sheet(
        "Stash",
        "Choose an item to give it to a model, sell it or refund it.",
        weapons=words.weapon_rows(fielding.weapon(item) for item in gang.stash if item.is_weapon),
        groups=(
            Group("Items", (*map(item_tile, gang.stash), add_tile(f"kit:{STASH}", "Buy for the Stash"))),
            Group("Vehicles and beasts", (*vehicles, *beasts)),
        ),
        details=tuple(captives),
        cost_title="Value",
        costs=words.cost_lines(costs.stash_lines(gang)),
    )
