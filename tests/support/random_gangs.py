"""Gangs drawn at random from the whole catalogue."""

from dataclasses import replace

from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import Chassis, FighterType, GangType, Skill, Wargear, WeaponType
from ashroad.necromunda.catalogue.terms import ATTACHMENTS, VEHICLE_GEAR, Category, Change
from ashroad.necromunda.gang.equipment import fitted
from ashroad.necromunda.gang.making import make_item, make_model, make_vehicle
from ashroad.necromunda.gang.model import Advancement, Gang, Harm, Modifier, State

BOOK = built_in()
_GEAR = [each for each in BOOK.all(Wargear) if each.category not in (*VEHICLE_GEAR, *ATTACHMENTS)]
_PARTS = [each for each in BOOK.all(Wargear) if each.category in VEHICLE_GEAR]
_SIGHTS = [each for each in BOOK.all(Wargear) if each.category in ATTACHMENTS]


def _some(dice, things, most):
    return dice.sample(list(things), dice.randint(0, min(most, len(things))))


def _weapon(dice):
    entry = dice.choice(BOOK.all(WeaponType))
    parts = (*_some(dice, entry.ammo, 2), *_some(dice, _SIGHTS, 1))
    return replace(make_item(entry), attachments=tuple(map(make_item, parts)))


def random_fighter(dice, name):
    entry = dice.choice([each for each in BOOK.all(FighterType) if each.category != Category.CREW])
    model = make_model(BOOK, entry, name)
    weapons = (_weapon(dice) for _ in range(dice.randint(1, 3)))
    return replace(
        model,
        items=(*model.items, *weapons, *map(make_item, _some(dice, _GEAR, 3))),
        skills=tuple(
            dict.fromkeys((*model.skills, *(each.name for each in _some(dice, BOOK.all(Skill), 2))))
        ),
        injuries=tuple(Harm(name=each) for each in _some(dice, lasting.INJURIES, 2)),
        advancements=tuple(
            Advancement(name=stat, cost=20, changes=(Change(stat, 1),)) for stat in _some(dice, "mstw", 2)
        ),
        modifiers=tuple(Modifier(name="Gift", cost=cost) for cost in _some(dice, (-200, 35), 1)),
        xp=dice.randint(0, 20),
    )


def random_vehicle(dice, name):
    vehicle = make_vehicle(BOOK, dice.choice(BOOK.all(Chassis)), name, dice.choice(["Wheeled", "Tracked"]))
    for item in (*map(make_item, _some(dice, _PARTS, 4)), _weapon(dice)):
        vehicle = fitted(vehicle, item)
    vehicle = replace(vehicle, damage=tuple(Harm(name=each) for each in _some(dice, lasting.DAMAGE, 2)))
    crew = make_model(BOOK, BOOK.fighter(dice.choice(["Scum Racer", "Helion"])), f"Driver of {name}"[:99])
    return replace(crew, vehicle=vehicle, items=tuple(_weapon(dice) for _ in range(dice.randint(0, 1))))


def random_gang(dice, names, name="Drawn Lots"):
    models = [dice.choice([random_fighter] * 3 + [random_vehicle])(dice, each) for each in names]
    states = [State.FIT] * 8 + list(State)
    return Gang(
        name=name,
        type=dice.choice(BOOK.all(GangType)).name,
        models=tuple(replace(model, state=dice.choice(states)) for model in models),
        stash=tuple(_weapon(dice) for _ in range(dice.randint(0, 2))),
        credits=dice.randint(-50, 2000),
    )
