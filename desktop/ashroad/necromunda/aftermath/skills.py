"""Which skills a model may learn, and learning one."""

from collections.abc import Sequence

from ashroad.engine.dice import Row
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Option, choose
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Skill
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import fielding
from ashroad.necromunda.gang.model import Model
from ashroad.necromunda.profile import Kind

PRIMARY, SECONDARY, ANY = "Primary", "Secondary", "any"
_CREW_SETS = ("Driving", "Leadership", "Savant", "Shooting")
_CORE_SETS = (
    "Agility",
    "Brawn",
    "Combat",
    "Cunning",
    "Driving",
    "Ferocity",
    "Leadership",
    "Savant",
    "Shooting",
)
_NOT_FOR_CREWS = ("Medicae", "Commanding Presence")
_BEAST_SKILLS = {
    "Agility": ("Catfall", "Dodge", "Sprint"),
    "Brawn": ("Bull Charge", "Crushing Blow", "Iron Jaw"),
    "Combat": ("Combat Master", "Disarm", "Step Aside"),
    "Cunning": ("Backstab", "Evade", "Lie Low"),
    "Ferocity": ("Berserker", "Fearsome", "Nerves of Steel"),
}


def _table(model: Model, name: str, skills: Sequence[Skill]) -> list[tuple[int, Skill]]:
    """A set's skills, each with its highest D6 face. A beast rolls a D3 on a shorter list."""
    if model.category == Category.BEAST:
        known = {skill.name: skill for skill in skills}
        return [
            (2 * n, known[each]) for n, each in enumerate(_BEAST_SKILLS.get(name, ()), 1) if each in known
        ]
    return sorted(((skill.number, skill) for skill in skills), key=lambda pair: pair[0])


def _may_learn(model: Model, skill: str) -> bool:
    return skill not in fielding.skills(model) and not (
        model.kind == Kind.VEHICLE and skill in _NOT_FOR_CREWS
    )


def open_sets(
    catalogue: Catalogue, model: Model, access: str, *, rolled: bool
) -> dict[str, list[tuple[int, Skill]]]:
    """The sets that still have something to teach. A card that names no sets may use any core one."""
    core = _CREW_SETS if model.kind == Kind.VEHICLE else _CORE_SETS
    names = {
        PRIMARY: model.primary,
        SECONDARY: model.secondary,
        ANY: (*model.primary, *model.secondary, *core),
    }[access]
    sets, found = catalogue.skill_sets(), {}
    for name in names if model.primary or model.secondary else core:
        table = [
            (face, skill) for face, skill in _table(model, name, sets.get(name, ())) if face or not rolled
        ]
        if any(_may_learn(model, skill.name) for _, skill in table):
            found[name] = table
    return found


def learn(catalogue: Catalogue, model: Model, access: str, *, rolled: bool) -> Asking[str]:
    sets = open_sets(catalogue, model, access, rolled=rolled)
    if not sets:
        raise Refused(f"{model.name} has no such skill left to learn.")
    name = yield from choose(
        "Which skill set?", model.name, [Option(each, each) for each in sets], stops=True
    )
    table = sets[name]
    if not rolled:
        options = [Option(s.name, s.name, s.effect) for _, s in table if _may_learn(model, s.name)]
        return (yield from choose(f"Which {name} skill?", model.name, options, stops=True))
    throw = Throw("skill", Row(tuple((face, skill.name) for face, skill in table)))
    beast = model.category == Category.BEAST
    reference = tuple((f"{f'{face - 1}–' * beast}{face} {skill.name}", skill.effect) for face, skill in table)
    again: tuple[str, ...] = ()
    while not _may_learn(
        model, skill := (yield from roll(f"{name} skill", model.name, throw, (), again, reference))
    ):
        again = (f"{model.name} cannot gain {skill}, so roll again.",)
    return skill
