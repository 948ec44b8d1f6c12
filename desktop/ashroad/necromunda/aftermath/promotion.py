"""Promotions. Characteristics and cost stay; type, lists, skill sets and special rules change."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Option, choose
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath.checklist import Desk
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import FighterType
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang.making import retyped
from ashroad.necromunda.gang.model import Gang, Model
from ashroad.necromunda.gang.skill_access import ranked

_NEXT_RANK = {Category.JUVE: Category.GANGER, Category.PROSPECT: Category.CHAMPION}
_NEVER = ("Death-Maiden", "Aberrant", "Lobo-Slave")


def promotable(gang: Gang, needed: int = 3) -> list[Model]:
    """Juves and Prospects with enough Advancements to be promoted at Downtime."""
    return [
        m for m in gang.models if m.serving and m.category in _NEXT_RANK and len(m.advancements) >= needed
    ]


def _branch(type_name: str) -> str:
    """A Redemptionist stays one, and so does a Subjugator."""
    if type_name.startswith(("Redempt", "Zealot")):
        return "Redemptionist"
    return "Subjugator" if type_name.startswith("Subjugator") else ""


def types_for(catalogue: Catalogue, gang: Gang, model: Model, rank: Category) -> list[FighterType]:
    own = [e for e in catalogue.hires(gang.type) if e.gang and e.category == rank and e.name not in _NEVER]
    if branch := _branch(model.type):
        return [entry for entry in own if _branch(entry.name) == branch] or own
    return [entry for entry in own if _branch(entry.name) != "Subjugator"]


def raised(catalogue: Catalogue, gang: Gang, model: Model, rank: Category) -> Asking[Model]:
    """A Ganger's rank means a Specialist. A type that leaves skill sets to the player keeps the model's."""
    new = replace(model, category=rank)
    if types := types_for(catalogue, gang, model, rank):
        options = [Option(entry, entry.name, ", ".join(entry.primary)) for entry in types]
        entry = yield from choose(f"What does {model.name} become?", gang.name, options, stops=True)
        new = retyped(model, entry)
        if not entry.primary:
            new = replace(new, primary=model.primary, secondary=model.secondary)
    return ranked(replace(new, specialist=rank == Category.GANGER), gang.skill_ranks)


def promote(desk: Desk, model_id: str) -> Asking[None]:
    model = desk.gang.model(model_id)
    if model.category not in _NEXT_RANK:
        raise Refused(f"{model.name} is neither a Juve nor a Prospect.")
    new = yield from raised(desk.catalogue, desk.gang, model, _NEXT_RANK[model.category])
    rank = "Specialist" if new.specialist else new.category
    desk.note(
        "promotion", desk.gang.updated(new), f"{model.name} was promoted to {rank} ({new.type})", model.id
    )
