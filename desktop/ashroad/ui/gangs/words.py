"""Roster values as the words, lines and cards that the kit shows."""

from collections.abc import Iterable, Mapping

from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.model import STASH, Gang, Model, State
from ashroad.necromunda.gang.stats import StatLine, improvement
from ashroad.necromunda.profile import Kind, Weapon, stat_head, stat_text
from ashroad.services.dates import day
from ashroad.store.records import Entry
from ashroad.ui.widgets.cards import Card, Section
from ashroad.ui.widgets.lines import Line
from ashroad.ui.widgets.stats import Stat
from ashroad.ui.widgets.weapons import WeaponRow

OVERVIEW = "overview"
Badge = tuple[str, str]

_STATE_TONES = {State.FIT: "good", State.CONVALESCENCE: "warning", State.RETIRED: "plain"}


def number(value: int, sign: str = "") -> str:
    return format(value, f"{sign},").replace("-", "−")


def counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def purse(gang: Gang) -> str:
    allowance = f"{number(gang.allowance_left)} for vehicles" if gang.founding and gang.allowance else ""
    return joined(f"{number(gang.credits)} credits", allowance, f"rating {number(costs.rating(gang))}")


def forewarning(limits: Iterable[str]) -> str:
    texts = " ".join(filter(None, dict.fromkeys(limits)))
    return f"Allowed, but it will be marked. {texts}" if texts else ""


def limit_badges(count: int) -> tuple[Badge, ...]:
    return ((counted(count, "limit"), "warning"),) if count else ()


def can_advance(model: Model) -> bool:
    if not model.xp:
        return False
    # Most launches need none of the post-battle rules.
    from ashroad.necromunda.aftermath import advancements

    return advancements.can_advance(model)


def state_badges(model: Model) -> tuple[Badge, ...]:
    badges = []
    if model.state != State.FIT:
        badges.append((model.state.capitalize(), _STATE_TONES.get(model.state, "bad")))
    if model.recovering:
        badges.append(("Recovery", "bad"))
    if model.vehicle and fielding.in_repair(model.vehicle):
        badges.append(("In Repair", "bad"))
    elif model.vehicle and model.vehicle.damage:
        badges.append((f"{len(model.vehicle.damage)} damage", "warning"))
    if can_advance(model):
        badges.append(("Can advance", "special"))
    return tuple(badges) or (("Fit", "good"),)


def model_card(model: Model, cost: int, problems: list[str]) -> Card:
    rank = "Specialist" if model.specialist else model.type or model.category
    subtitle = joined(model.vehicle.type, model.name) if model.vehicle else joined(rank, f"{model.xp} XP")
    badges = state_badges(model)
    if problems:
        badges = (*(badge for badge in badges if badge[0] != "Fit"), *limit_badges(len(problems)))
    return Card(
        model.id,
        model.title,
        subtitle,
        badges,
        None,
        number(cost),
        "muted",
        not model.serving,
        "\n".join(problems),
    )


def roster_sections(gang: Gang, cards: Mapping[str, Card], problems: list[str]) -> list[Section]:
    """`cards` has one for each model, and `problems` are the limits that the gang as a whole breaks."""
    serving = costs.rated(gang)
    stash = [
        Card(STASH, counted(len(gang.stash), "item"), right=number(sum(map(costs.item_value, gang.stash))))
    ]
    beasts = (cards[model.id] for model in gang.models if costs.is_kennelled(gang, model))
    stash += (card._replace(badges=(("No owner", "warning"),)) for card in beasts)
    for vehicle in gang.garage:
        damage = ((f"{len(vehicle.damage)} damage", "warning"),) if vehicle.damage else ()
        value = number(costs.vehicle_cost(vehicle))
        stash.append(Card(vehicle.id, vehicle.name, joined(vehicle.type, "no crew"), damage, right=value))
    sections = [
        Section("", [Card(OVERVIEW, "Whole gang", "", limit_badges(len(problems)), tip="\n".join(problems))]),
        Section("Vehicles", [cards[model.id] for model in serving if model.kind == Kind.VEHICLE]),
        Section("Fighters", [cards[model.id] for model in serving if model.kind == Kind.FIGHTER]),
        Section("Stash", stash),
        Section("Dead and gone", [cards[model.id] for model in gang.models if not model.serving]),
    ]
    return [section for section in sections if section.cards]


def stat_steps(stat: str, line: StatLine) -> str:
    steps = (
        f"{step.source}: {stat_text(stat, step.after)}" + " (no change)" * (step.after == step.before)
        for step in line.steps
    )
    return "\n".join((f"Base: {stat_text(stat, line.base)}", *steps))


def stats(lines: Mapping[str, StatLine]) -> tuple[Stat, ...]:
    shown = []
    for stat, line in lines.items():
        better = improvement(stat, line.base, line.value)
        mark, tone = ("▲", "good") if better > 0 else ("▼", "bad") if better < 0 else ("", "plain")
        shown.append(Stat(stat_head(stat), stat_text(stat, line.value), mark, tone, stat_steps(stat, line)))
    return tuple(shown)


def weapon_rows(weapons: Iterable[Weapon]) -> tuple[WeaponRow, ...]:
    rows = []
    for weapon in weapons:
        lines = list(weapon.profiles)
        if not lines or (len(lines) > 1 and lines[0].name):
            rows.append(WeaponRow(weapon.name, traits=() if lines else (("No profile", ""),)))
        for n, line in enumerate(lines):
            first = n == 0 and (len(lines) == 1 or not line.name)
            traits = tuple((trait, "") for trait in line.traits)
            rows.append(
                WeaponRow(weapon.name if first else line.name, line.cells()[:-1], traits, indent=not first)
            )
    return tuple(rows)


def cost_lines(lines: list[costs.CostLine], total: str = "Total") -> tuple[Line, ...]:
    def shown(line: costs.CostLine) -> Line:
        differs = line.paid is not None and line.paid != line.value
        return Line(line.name, number(line.value), f"Paid {number(line.paid or 0)}" if differs else "")

    return (*map(shown, lines), Line(total, number(costs.total(lines)), strong=True))


def history_lines(entries: Iterable[Entry]) -> list[Line]:
    lines = []
    for entry in entries:
        allowance = entry.data.get("allowance", 0)
        detail = joined(
            entry.data.get("battle", ""),
            day(entry.time),
            f"vehicle allowance {number(allowance, '+')}" * bool(allowance),
        )
        amount = number(entry.credits, "+") if entry.credits else ""
        lines.append(Line(entry.text, amount, detail, "good" if entry.credits > 0 else "plain"))
    return lines
