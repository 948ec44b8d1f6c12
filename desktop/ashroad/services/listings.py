"""`ashroad list`: each game's rosters, as JSON or as lines to read."""

import json
from collections.abc import Callable
from pkgutil import resolve_name
from typing import NamedTuple

from ashroad.services.games import of_game
from ashroad.store.records import Json
from ashroad.store.store import Store


class _Listing(NamedTuple):
    """`code` names a function of the store, as "module:name", and `text` spells one of its rosters."""

    noun: str
    code: str
    text: Callable[[Json], str]


def _roster_text(heading: str, roster: Json, figures: Callable[[Json], str]) -> str:
    lines = [heading]
    width = max((len(model["name"]) for model in roster["models"]), default=0)
    for model in roster["models"]:
        equipment = ", ".join(item["name"] for item in model["equipment"])
        columns = f"{model['kind']:7}  {figures(model)}  {model['state']:9}"
        lines.append(f"  {model['name']:{width}}  {columns}  {equipment}".rstrip())
    return "\n".join(lines)


def _gang_text(gang: Json) -> str:
    heading = f"{gang['name']}: rating {gang['rating']}, credits {gang['credits']}, wealth {gang['wealth']}"
    return _roster_text(heading, gang, lambda model: f"{model['cost']:5}")


def _force_text(force: Json) -> str:
    figures = "Move {move:2}  Shield {shield:2}  Resolve {resolve:2}"
    return _roster_text(force["name"], force, lambda unit: figures.format_map(unit["stats"]))


_LISTINGS = {
    "necromunda": _Listing("gang", "ashroad.services.roster.listing:listing", _gang_text),
    "commands": _Listing("force", "ashroad.services.forces.listing:listing", _force_text),
}


def roster_noun(store: Store) -> str:
    listing = _LISTINGS.get(store.campaign().game)
    return listing.noun if listing else "roster"


def listing_text(store: Store, as_json: bool) -> str:
    listing = of_game(store, _LISTINGS)
    rosters = resolve_name(listing.code)(store)
    if as_json:
        return json.dumps(rosters, indent=2)
    return "\n\n".join(map(listing.text, rosters)) or f"{store.path.name} has no {listing.noun}s."
