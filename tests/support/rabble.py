"""Mixed gangs drawn from the whole catalogue, with no regard for who may buy what."""

from dataclasses import replace

from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, Skill, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import ATTACHMENTS, VEHICLE_GEAR, Category
from ashroad.necromunda.gang.equipment import fitted
from ashroad.necromunda.gang.making import make_item, make_model, make_vehicle
from ashroad.necromunda.gang.model import Gang, Harm
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.roster.books import write_gang


def _some(random, entries, most):
    return random.sample(entries, random.randint(0, min(most, len(entries))))


def _gear(kinds):
    return [entry for entry in built_in().all(Wargear) if kinds(entry.category)]


def _weapons(random, most):
    for entry in random.sample(built_in().all(WeaponType), random.randint(1, most)):
        parts = _some(random, entry.ammo, 2) + _some(random, _gear(ATTACHMENTS.__contains__), 1)
        yield replace(make_item(entry), attachments=tuple(map(make_item, parts)))


def _harms(random, table):
    names = [name for name in table if name != lasting.WRITE_OFF.name]
    return tuple(Harm(name=name) for name in _some(random, names, 1))


def _model(random, name, drives):
    book = built_in()
    types = [entry for entry in book.all(FighterType) if (entry.category == Category.CREW) == drives]
    model = make_model(book, random.choice(types), name)
    skills = [skill.name for skill in _some(random, book.all(Skill), 4)]
    model = replace(model, id=name, skills=(*model.skills, *skills))
    if not drives:
        gear = _some(random, _gear(lambda kind: kind not in (*VEHICLE_GEAR, *ATTACHMENTS)), 4)
        items = (*model.items, *_weapons(random, 3), *map(make_item, gear))
        return replace(model, items=items, injuries=_harms(random, lasting.INJURIES))
    vehicle = make_vehicle(book, random.choice(book.all(Chassis)), f"{name}'s ride")
    for item in (*map(make_item, _some(random, _gear(VEHICLE_GEAR.__contains__), 6)), *_weapons(random, 3)):
        vehicle = fitted(vehicle, item)
    return replace(model, vehicle=replace(vehicle, damage=_harms(random, lasting.DAMAGE)))


def rabble(store, random, name, size):
    """Stores a gang of which about a third are vehicles, and returns a crew of all its models."""
    models = [_model(random, f"{name} {n + 1}", drives=n % 3 == 1) for n in range(size)]
    owner = next((m.id for m in models if m.category not in (Category.BEAST, Category.CREW)), "")
    models = [replace(m, owner=owner) if m.category == Category.BEAST else m for m in models]
    write_gang(store, None, Gang(id=name, name=name, models=tuple(models)))
    crew = Crew(battles.force(store, name))
    crew.left_out.clear()
    return crew
