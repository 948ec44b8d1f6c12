"""Spending XP: the table that most models choose from, and the one that Gangers roll on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from ashroad.engine.dice import Row
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Flag, Form, Option, Pick, ask, choose
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath import promotion, skills
from ashroad.necromunda.aftermath.checklist import Desk
from ashroad.necromunda.catalogue.book import Catalogue, built_in
from ashroad.necromunda.catalogue.terms import Category, Change, StatName
from ashroad.necromunda.gang.fielding import HIRELINGS
from ashroad.necromunda.gang.model import Advancement, Model
from ashroad.necromunda.gang.stats import CREW_STATS, stat_lines
from ashroad.necromunda.profile import Kind, Stats, stat_text

GANGER_XP = 6
SPECIALIST = "Specialist"
STAT_PRICES: dict[StatName, tuple[str, int, int]] = {  # name, XP and cost
    "wil": ("Willpower", 3, 5),
    "int": ("Intelligence", 3, 5),
    "ld": ("Leadership", 4, 10),
    "cl": ("Cool", 4, 10),
    "i": ("Initiative", 5, 10),
    "m": ("Movement", 5, 10),
    "ws": ("Weapon Skill", 6, 20),
    "bs": ("Ballistic Skill", 6, 20),
    "s": ("Strength", 8, 30),
    "t": ("Toughness", 8, 30),
    "w": ("Wounds", 12, 45),
    "a": ("Attacks", 12, 45),
}
_MOST_OVER_BASE = {"m": 2, "s": 2, "t": 2, "w": 1, "a": 1}


class Choice(NamedTuple):
    name: str
    xp: int
    cost: int
    stat: StatName | None = None
    access: str = ""  # the skill sets that it draws on
    rolled: bool = False
    promotion: str = ""


SKILL_CHOICES = (
    Choice("Random Primary skill", 6, 20, access=skills.PRIMARY, rolled=True),
    Choice("Chosen Primary skill", 9, 20, access=skills.PRIMARY),
    Choice("Random Secondary skill", 9, 35, access=skills.SECONDARY, rolled=True),
    Choice("Chosen Secondary skill", 12, 35, access=skills.SECONDARY),
    Choice("Random skill, any set", 15, 50, access=skills.ANY, rolled=True),
)
TO_CHAMPION = Choice("Become a Champion", 12, 40, None, skills.PRIMARY, True, Category.CHAMPION)
TO_SPECIALIST = Choice("Become a Specialist", GANGER_XP, 20, None, skills.PRIMARY, True, SPECIALIST)


@dataclass(frozen=True, slots=True)
class GangerResult:
    stats: tuple[StatName, ...] = ()

    def __str__(self) -> str:
        return " or ".join(STAT_PRICES[stat][0] for stat in self.stats) or SPECIALIST


GANGER_TABLE = Row(
    (
        (2, GangerResult()),
        (4, GangerResult(("ws", "bs"))),
        (6, GangerResult(("s", "t"))),
        (7, GangerResult(("m", "i"))),
        (9, GangerResult(("wil", "int"))),
        (11, GangerResult(("ld", "cl"))),
        (12, GangerResult()),
    )
)
_GANGER_REFERENCE = tuple(
    (f"{faces} {row}", f"Cost +{STAT_PRICES[row.stats[0]][2] if row.stats else TO_SPECIALIST.cost}")
    for faces, (_, row) in zip(("2", "3–4", "5–6", "7", "8–9", "10–11", "12"), GANGER_TABLE.rows, strict=True)
)


def rolls_for_it(model: Model) -> bool:
    return model.category in (Category.GANGER, Category.BEAST) and not model.specialist


def must_roll(model: Model) -> bool:
    return model.serving and rolls_for_it(model) and model.xp >= GANGER_XP


def _bettered(model: Model, stat: StatName) -> tuple[int, int]:
    """Its own value, without gear, now and after one more Advancement."""
    bare = replace(model, items=(), sets=(), vehicle=None, category=Category.GANGER)
    better = replace(
        bare, advancements=(*bare.advancements, Advancement(name="", changes=(Change(stat, 1),)))
    )
    return stat_lines(bare)[stat].value, stat_lines(better)[stat].value


def _can_rise(model: Model, stat: StatName, base: Callable[[], Stats]) -> bool:
    now, then = _bettered(model, stat)
    if now == then or stat not in _MOST_OVER_BASE:
        return now != then
    most: int = getattr(base(), stat) + _MOST_OVER_BASE[stat]
    return _bettered(replace(model, modifiers=()), stat)[1] <= most


def _stat_choice(model: Model, stat: StatName) -> Choice:
    name, xp, cost = STAT_PRICES[stat]
    if rolls_for_it(model):
        return Choice(name, GANGER_XP, cost, stat)
    earlier = sum(a.name == name or any(c.stat == stat for c in a.changes) for a in model.advancements)
    return Choice(
        name, xp + 2 * earlier * (model.category not in (Category.JUVE, Category.PROSPECT)), cost, stat
    )


def _stats_of(model: Model) -> list[StatName]:
    return [stat for stat in STAT_PRICES if model.kind == Kind.FIGHTER or stat in CREW_STATS]


def can_advance(model: Model, catalogue: Catalogue | None = None, gang_type: str = "") -> bool:
    """Without a campaign's catalogue, it goes by the built-in one."""
    if not model.serving or model.category in HIRELINGS:
        return False
    return must_roll(model) or any(choices(catalogue, gang_type, model, model.xp))


def choices(catalogue: Catalogue | None, gang_type: str, model: Model, xp: float = inf) -> Iterator[Choice]:
    """All that this much XP buys and that is not at its limit, as measured from the model's current type."""
    if xp < STAT_PRICES["wil"][1]:
        return

    # The first choice seldom needs the built-in catalogue, so a launch need not wait to read it.
    def book() -> Catalogue:
        return catalogue or built_in()

    def base() -> Stats:
        return (book().fighter(model.type, gang_type) or model).stats

    for stat in _stats_of(model):
        if (choice := _stat_choice(model, stat)).xp <= xp and _can_rise(model, stat, base):
            yield choice
    for choice in () if rolls_for_it(model) else SKILL_CHOICES:
        if choice.xp <= xp and skills.open_sets(book(), model, choice.access, rolled=choice.rolled):
            yield choice
    if model.specialist and model.category == Category.GANGER and TO_CHAMPION.xp <= xp:
        yield TO_CHAMPION


def _option(model: Model, choice: Choice) -> Option[Choice]:
    step = " → ".join(stat_text(choice.stat, n) for n in _bettered(model, choice.stat)) if choice.stat else ""
    return Option(
        choice, choice.name, " · ".join(filter(None, (step, f"{choice.xp} XP", f"cost +{choice.cost}")))
    )


def _gain(desk: Desk, model: Model, choice: Choice) -> Asking[None]:
    new, skill = model, ""
    if choice.promotion == SPECIALIST:
        new = replace(model, specialist=True)
    elif choice.promotion:
        new = yield from promotion.raised(desk.catalogue, desk.gang, model, Category.CHAMPION)
    if choice.access and skills.open_sets(desk.catalogue, new, choice.access, rolled=choice.rolled):
        skill = yield from skills.learn(desk.catalogue, new, choice.access, rolled=choice.rolled)
    name = ", with ".join(filter(None, (choice.promotion, skill))) or choice.name
    changes = (Change(choice.stat, 1),) if choice.stat else ()
    gained = Advancement(
        name=name,
        xp=choice.xp,
        cost=choice.cost,
        changes=changes,
        skill=skill,
        promotion=str(choice.promotion),
    )
    new = replace(new, xp=new.xp - choice.xp, advancements=(*new.advancements, gained))
    text = f"{model.name} advanced: {name}, for {choice.xp} XP; cost +{choice.cost}"
    desk.note("advancement", desk.gang.updated(new), text, model.id)


def roll_for_ganger(desk: Desk, model_id: str) -> Asking[None]:
    """Again while 6 XP remain, until it becomes a Specialist. A result that cannot be taken reads as 12."""
    throw = Throw("advancement", GANGER_TABLE, 2)
    while must_roll(model := desk.gang.model(model_id)):
        title = f"Advancement for {model.name}"
        result = yield from roll(title, desk.gang.name, throw, reference=_GANGER_REFERENCE)
        open_ = {c.stat: c for c in choices(desk.catalogue, desk.gang.type, model)}
        options = [_option(model, open_[stat]) for stat in result.stats if stat in open_]
        choice = yield from choose(
            title, desk.gang.name, options or [_option(model, TO_SPECIALIST)], stops=True
        )
        yield from _gain(desk, model, choice)


def advance(desk: Desk, model_id: str) -> Asking[None]:
    model = desk.gang.model(model_id)
    if must_roll(model):
        yield from roll_for_ganger(desk, model.id)
        return
    affordable = list(choices(desk.catalogue, desk.gang.type, model, model.xp))
    if not can_advance(model, desk.catalogue, desk.gang.type):
        raise Refused(f"{model.name} cannot advance with {model.xp} XP.")
    options: list[Option[Choice | None]] = [Option(*_option(model, choice)) for choice in affordable]
    options += [Option(None, "Save the XP")] * (len(options) == 1)
    text = f"{model.name} has {model.xp} XP to spend."
    if choice := (
        yield from choose(f"Advancement for {model.name}", desk.gang.name, options, stops=True, text=text)
    ):
        yield from _gain(desk, model, choice)


def grant(desk: Desk, model_id: str) -> Asking[None]:
    """Any Advancement, whatever the model's XP: one from an earlier campaign, or the arbitrator's gift."""
    model = desk.gang.model(model_id)
    found = [*choices(desk.catalogue, desk.gang.type, model), *[TO_SPECIALIST] * rolls_for_it(model)]
    which = Pick("choice", "Advancement", [_option(model, choice) for choice in found])
    spend = Flag("spend", "Take its XP, as far as the model has any")
    facts = yield from ask(Form(f"Add an Advancement to {model.name}", [which, spend]))
    yield from _gain(desk, model, facts[which]._replace(xp=min(model.xp, facts[which].xp) * facts[spend]))


def take_back(desk: Desk, model_id: str) -> Asking[None]:
    model = desk.gang.model(model_id)
    if not model.advancements:
        raise Refused(f"{model.name} has no Advancement.")
    options = [Option(a, a.name, f"{a.xp} XP · cost +{a.cost}") for a in reversed(model.advancements)]
    which, refund = Pick("which", "Advancement", options), Flag("refund", "Give its XP back", True)
    facts = yield from ask(Form(f"Take an Advancement from {model.name}", [which, refund]))
    old = facts[which]
    kept = tuple(each for each in model.advancements if each is not old)
    new = replace(model, xp=model.xp + old.xp * facts[refund], advancements=kept)
    if old.promotion == SPECIALIST:
        new = replace(new, specialist=False)
    elif old.promotion == model.category == Category.CHAMPION:
        new = yield from promotion.raised(desk.catalogue, desk.gang, new, Category.GANGER)
    desk.note(
        "correction", desk.gang.updated(new), f"Took the Advancement {old.name} from {model.name}", model.id
    )
