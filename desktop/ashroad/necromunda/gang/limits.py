"""The limits on a whole gang. Groups bend them, so nothing here refuses: it explains."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang.fielding import GANG_FIGHTERS, HIERARCHY
from ashroad.necromunda.gang.fit import model_problems, vehicle_problems
from ashroad.necromunda.gang.model import Gang, Model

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
    if gang.type == "Palanite Enforcers":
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
        case "Ash Waste Nomads":
            if ranks[Category.CREW] or gang.garage:
                yield "Nomads have no vehicles or crews."
            if any(m.category == Category.HANGER_ON and m.type not in _NOMAD_HANGERS_ON for m in models):
                yield "Nomads hire no Hangers-on but Ammo-jacks, Rogue Docs and Sloppers."
        case "Palanite Enforcers" if gang.founding:
            for leader in (model for model in models if model.category == Category.LEADER):
                kind = "Subjugator" if leader.type.startswith("Subjugator") else "Palanite"
                if types[f"{kind} Patrolman"] < 2:
                    yield f"A {leader.type} starts with at least two {kind} Patrolmen."
        case "Corpse Grinder Cult" if types["Initiate"] < types["Skinner"]:
            yield "Initiates must be at least as many as Skinners."
        case "Genestealer Cult":
            fighters = sum(ranks[rank] for rank in (*HIERARCHY, Category.GANGER, Category.BRUTE))
            if 2 * types["Neophyte Hybrid"] < fighters:
                yield "Neophytes must be at least as many as all other fighters."
            if gang.founding and types["Hybrid Acolyte"] > 2:
                yield "A cult starts with at most two Acolytes."
        case "Underhive Outcasts":
            if gang.founding and champions > 2:
                yield "Outcasts start with at most two Champions."
            elif champions > max(2, sum(ranks[rank] for rank in GANG_FIGHTERS) // 3):
                yield "Outcasts may add one Champion for every three Gang Fighters."


def gang_problems(gang: Gang) -> list[str]:
    serving = [model for model in gang.models if model.serving]
    found = [*_composition(gang, serving), *_gang_list(gang, serving)] if serving else []
    if gang.credits < 0:
        found.insert(0, f"The gang has overspent by {-gang.credits:,} credits.")
    return found


def problems(gang: Gang) -> list[Problem]:
    found = [Problem(text) for text in gang_problems(gang)]
    for model in gang.models:
        found += (Problem(text, model.id) for text in model_problems(model, gang.type) if model.serving)
    for vehicle in gang.garage:
        found += (Problem(text, vehicle.id) for text in vehicle_problems(vehicle))
    return list(dict.fromkeys(found))
