"""The whole gang on one page."""

from collections.abc import Sequence

from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Gang
from ashroad.ui.gangs.words import joined, number
from ashroad.ui.printing import setting
from ashroad.ui.printing.facts import CardFacts
from ashroad.ui.printing.setting import BLACK, CENTRE, GREY, RIGHT, Setter, Strip, Style

SCALES = (1, 0.88, 0.78, 0.68, 0.6)


def title(setter: Setter, width: float, name: str, about: str, scale: float) -> list[Strip]:
    return [
        *setter.row((0, width, name, Style(round(58 * scale), True))),
        *setter.row((0, width, about, Style(round(30 * scale), shade=GREY))),
    ]


def _table(setter: Setter, width: float, models: Sequence[CardFacts], size: int) -> list[Strip]:
    """Models that have the same characteristics."""
    heads = [*(stat.name for stat in models[0].stats), "XP"]
    step, cost = size * 2.6, size * 4
    left = width - cost - step * len(heads)

    def line(name: str, figures: Sequence[str], credits: str, style: Style) -> list[Strip]:
        plain = style._replace(bold=False, align=CENTRE)
        middle = ((left + n * step, step, text, plain) for n, text in enumerate(figures))
        return setter.row(
            (0, left - 10, name, style), *middle, (width - cost, cost, credits, style._replace(align=RIGHT))
        )

    kind = "Vehicles" if "HP" in heads else "Fighters" if "WS" in heads else "Crews"
    strips = [Strip(size), *line(kind, heads, "Cost", Style(round(size * 0.8), shade=GREY))]
    strips.append(setting.rule(width, size / 4, BLACK))
    for each in models:
        told = (text for name, text in each.lists if name not in ("Rules", "Notes"))
        figures = [*(stat.value for stat in each.stats), str(each.xp)]
        about = (
            0,
            width,
            joined(each.subtitle, each.weapon_names, *told),
            Style(round(size * 0.84), shade=GREY),
        )
        strips += line(joined(each.title, each.state), figures, each.cost, Style(size, True))
        strips += [*setting.clinging(setter.row(about)), setting.rule(width, size / 4)]
    return strips


def roster(
    setter: Setter, width: float, gang: Gang, models: Sequence[CardFacts], crew: int | None, scale: float
) -> list[Strip]:
    """`crew` is the rating of the models, if they are not the whole gang."""
    size = round(30 * scale)
    totals = {"Rating": costs.rating(gang), "Credits": gang.credits, "Wealth": costs.wealth(gang)}
    totals |= {"Reputation": gang.reputation} | ({} if crew is None else {"This crew": crew})
    about = joined(gang.type, gang.alignment, *(f"{name} {number(value)}" for name, value in totals.items()))
    strips = title(setter, width, gang.name, about, scale)
    tables: dict[tuple[str, ...], list[CardFacts]] = {}
    for each in models:
        tables.setdefault(tuple(stat.name for stat in each.stats), []).append(each)
    for alike in tables.values():
        strips += _table(setter, width, alike, size)
    lists = {
        "Stash": ", ".join(line.name for line in costs.stash_lines(gang)),
        "Departed": ", ".join(model.title for model in gang.models if not model.serving),
        "Notes": joined(*gang.notes.splitlines()),
    }
    small, left = Style(round(size * 0.84)), size * 5
    for name, text in lists.items() if crew is None else ():
        if text:
            strips += (
                Strip(size / 2),
                *setter.row((0, left, name, small._replace(bold=True)), (left, width - left, text, small)),
            )
    return strips
