"""The limits on a whole gang. Groups bend them, so nothing here refuses: it explains."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ashroad.necromunda.catalogue import terms
from ashroad.necromunda.catalogue.terms import Category, GearKind, WeaponKind
from ashroad.necromunda.gang.fielding import GANG_FIGHTERS, HIERARCHY
from ashroad.necromunda.gang.fit import model_problems, vehicle_problems
from ashroad.necromunda.gang.model import Alignment, Gang, Model
from ashroad.necromunda.gang.purse import is_ride

_NOMAD_HANGERS_ON = ("Ammo-jack", "Rogue Doc", "Slopper")


class Problem(NamedTuple):
    text: str
    id: str = ""  # of the model, or the vehicle in the Stash; none for the gang as a whole


def hangers_on_allowed(reputation: int) -> int:
    return min(5, 1 + max(0, reputation) // 5)


def _composition(gang: Gang, models: list[Model]) -> Iterator[str]:
    ranks = Counter(model.category for model in models)
    if (leaders := ranks[Category.LEADER]) != 1:
        yield f"A gang has exactly one Leader, and this one has {leaders or 'none'}."
    seniors = sum(ranks[rank] for rank in HIERARCHY)
    juniors = sum(ranks[rank] for rank in GANG_FIGHTERS)
    who = "Gang Fighters (Gangers, Juves, Prospects and crews)"
    if gang.type == terms.ENFORCERS:
        juniors, who = juniors - ranks[Category.JUVE], "Gangers and crews"
    if juniors < seniors:
        yield f"{who} must be at least as many as the Leader and Champions: {juniors} against {seniors}."
    extras = ranks[Category.HANGER_ON] + ranks[Category.BRUTE]
    if extras > (allowed := hangers_on_allowed(gang.reputation)):
        yield f"Reputation {gang.reputation} allows {allowed} Hangers-on and Brutes, and there are {extras}."
    capped = Counter((model.type, model.limit, model.owner) for model in models if model.limit)
    for (name, limit, owner), count in capped.items():
        if count > limit:
            yield f"{'An owner' if owner else 'A gang'} may have {limit} of this type, not {count}: {name}."
    if gang.founding and (specialists := sum(model.specialist for model in models)) > 1:
        yield f"One Ganger may start as a Specialist, and there are {specialists}."


def _gang_list(gang: Gang, models: list[Model]) -> Iterator[str]:
    """What some gang lists add to the core rules."""
    ranks, types = Counter(model.category for model in models), Counter(model.type for model in models)
    champions = ranks[Category.CHAMPION]
    match gang.type:
        case terms.NOMADS:
            if ranks[Category.CREW] or gang.garage:
                yield "Nomads have no vehicles or crews."
            if any(m.category == Category.HANGER_ON and m.type not in _NOMAD_HANGERS_ON for m in models):
                yield "Nomads hire no Hangers-on but Ammo-jacks, Rogue Docs and Sloppers."
            if any(item.kind == GearKind.MOUNT and not item.included for m in models for item in m.items):
                yield "Nomads have no mounts but those that their fighters come with."
            if gang.alignment == Alignment.LAW_ABIDING:
                yield "Nomads are always Outlaws."
        case terms.ENFORCERS if gang.founding:
            for leader in (model for model in models if model.category == Category.LEADER):
                kind = "Subjugator" if leader.type.startswith("Subjugator") else "Palanite"
                if types[f"{kind} Patrolman"] < 2:
                    yield f"A {leader.type} starts with at least two {kind} Patrolmen."
        case "Corpse Grinder Cult" if types["Initiate"] < types["Skinner"]:
            yield "Initiates must be at least as many as Skinners."
        case "Genestealer Cult":
            left_out = (Category.HANGER_ON, Category.HIRED_GUN, Category.BEAST, Category.CREW)
            fighters = sum(count for rank, count in ranks.items() if rank not in left_out)
            if 2 * types["Neophyte Hybrid"] < fighters:
                yield "Neophytes must be at least as many as all other fighters."
            if gang.founding and types["Hybrid Acolyte"] > 2:
                yield "A cult starts with at most two Acolytes."
        case "Helot Chaos Cult" if gang.founding:
            cultists = (model for model in models if model.category == Category.GANGER)
            if sum(any(item.kind == WeaponKind.SPECIAL for item in m.items) for m in cultists) > 1:
                yield "Only one Cultist may start with a Special weapon."
        case "Underhive Outcasts":
            if gang.founding and champions > 2:
                yield "Outcasts start with at most two Champions."
            elif champions > max(2, sum(ranks[rank] for rank in GANG_FIGHTERS) // 3):
                yield "Outcasts may add one Champion for every three Gang Fighters."


def _allowance(gang: Gang, models: list[Model]) -> Iterator[str]:
    on_foot = (item for model in models if model.category != Category.CREW for item in model.items)
    for item in (*on_foot, *gang.stash) if gang.founding and gang.allowance else ():
        if item.price.allowance and item.price.paid and not is_ride(item):
            yield f"The vehicle allowance paid for {item.name}, which is not on a vehicle or a crew."


def gang_problems(gang: Gang) -> list[str]:
    serving = [model for model in gang.models if model.serving]
    found = [*_composition(gang, serving), *_gang_list(gang, serving)] if serving else []
    found += _allowance(gang, serving)
    if gang.credits < 0:
        found.insert(0, f"The gang is {-gang.credits:,} credits over its budget.")
    return found


def newly_broken(before: Gang, after: Gang) -> list[str]:
    """The limits that a change would break, to be shown before it is made."""

    def broken(gang: Gang, other: Gang) -> list[str]:
        models, garage = set(map(id, other.models)), set(map(id, other.garage))
        return [
            *gang_problems(gang),
            *(text for m in gang.models if id(m) not in models for text in model_problems(m, gang.type)),
            *(text for v in gang.garage if id(v) not in garage for text in vehicle_problems(v)),
        ]

    known = broken(before, after)
    return [text for text in dict.fromkeys(broken(after, before)) if text not in known]


def problems(gang: Gang) -> list[Problem]:
    found = [Problem(text) for text in gang_problems(gang)]
    for model in gang.models:
        found += (Problem(text, model.id) for text in model_problems(model, gang.type) if model.serving)
    for vehicle in gang.garage:
        found += (Problem(text, vehicle.id) for text in vehicle_problems(vehicle))
    return list(dict.fromkeys(found))
