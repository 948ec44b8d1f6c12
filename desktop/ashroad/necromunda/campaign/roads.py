"""The Ash Wastes road network: its sections, how they join, and the trade routes over them."""

from collections import deque
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from ashroad.necromunda.campaign.model import Pay, Terms

NEAR, DEEP, WILD = "Near", "Deep", "Wild"

CITY = "Cinderak City"
IRONCRAG = "Ironcrag"
OBSERVATORY = "Ash Storm Observatory"
LIGHTS_END = "Light's End"
RADFALLS = "Radfalls"
DIVE = "The Dive"
RUST_DEEPS = "Rust Deeps"
SPINE_RIDGE = "Spine Ridge"
CRATERS_EDGE = "Crater's Edge"
SIX_HOLES = "Six Holes"
WITHERWELL = "Witherwell"
SPIDER_MINES = "Spider Mines"
PITS = "Brokebone Fighting Pits"


class Section(NamedTuple):
    number: int
    name: str
    region: str
    dice: int

    @property
    def sanctioned(self) -> bool:
        return self.number < 50


class Road(NamedTuple):
    """The sections from one location to the next, in order."""

    start: str
    end: str
    sections: tuple[Section, ...]


class Route(NamedTuple):
    name: str
    start: str
    end: str
    trader: Terms
    raider: Terms


def _road(start: str, end: str, *sections: tuple[int, str, str, int]) -> Road:
    return Road(start, end, tuple(Section(*each) for each in sections))


ROADS = (
    _road(
        IRONCRAG, OBSERVATORY,
        (11, "Crater's Shadow", DEEP, 2), (12, "Grave Run", DEEP, 1), (13, "Storm Road", NEAR, 2),
    ),
    _road(OBSERVATORY, LIGHTS_END, (14, "Iron Ridge", NEAR, 1)),
    _road(RADFALLS, DIVE, (15, "Tubeway One", DEEP, 2)),
    _road(RUST_DEEPS, SPINE_RIDGE, (16, "Near Reaches", DEEP, 2), (21, "Far Reaches", DEEP, 3)),
    _road(RUST_DEEPS, CRATERS_EDGE, (22, "Deeps", NEAR, 2), (23, "Krok Pass", DEEP, 1)),
    _road(SIX_HOLES, WITHERWELL, (24, "Low Road", DEEP, 1)),
    _road(WITHERWELL, CITY, (25, "High Road", NEAR, 2), (26, "Cogway", NEAR, 2)),
    _road(
        OBSERVATORY, CITY,
        (31, "Fiveways", NEAR, 2), (32, "Clearway", NEAR, 3), (33, "The Flats", NEAR, 3),
    ),
    _road(SPIDER_MINES, CITY, (34, "Ore Road", DEEP, 3), (35, "Ore Pass", NEAR, 2)),
    _road(RADFALLS, CITY, (36, "Outcasts Passage", NEAR, 3)),
    _road(PITS, CITY, (41, "Blades Cut", DEEP, 2), (42, "Klassmar's Choice", NEAR, 1)),
    _road(
        RUST_DEEPS, CITY,
        (43, "The Baked Expanse", NEAR, 2), (44, "The Hilt", NEAR, 3), (45, "The Wyrd", NEAR, 2),
        (46, "Bullet Gate", NEAR, 2),
    ),
    _road(LIGHTS_END, SPIDER_MINES, (51, "The Radlight Expanse", WILD, 3)),
    _road(SPIDER_MINES, RADFALLS, (52, "Freedom Passage", WILD, 2)),
    _road(RADFALLS, PITS, (53, "Helot's Path", WILD, 2)),
    _road(
        PITS, RUST_DEEPS,
        (54, "Khimerix Caves", WILD, 3), (55, "Beast Run", DEEP, 2), (56, "Gark's End", NEAR, 1),
    ),
    _road(CRATERS_EDGE, SIX_HOLES, (61, "Edge Road", DEEP, 1), (62, "Shimmer Falls", WILD, 2)),
    _road(SIX_HOLES, IRONCRAG, (63, "Raider's Refuge", WILD, 2), (64, "Night Passage", WILD, 2)),
    _road(IRONCRAG, WITHERWELL, (65, "The Twin's Pass", WILD, 2), (66, "Cracked Canyon", WILD, 3)),
)  # fmt: skip
SECTIONS = {section.number: section for section in sorted(s for road in ROADS for s in road.sections)}


def _dice(number: int) -> Terms:
    return Terms(Pay(number, 10))


ROUTES = (
    Route("Shadows Ridge", IRONCRAG, OBSERVATORY, _dice(3), _dice(2)),
    Route("Spire Straight", OBSERVATORY, CITY, Terms(boon="A Bounty Hunter joins each battle."), _dice(1)),
    Route("Beaten Path", RUST_DEEPS, CITY, _dice(3), _dice(3)),
    Route(
        "Crater Run", CRATERS_EDGE, RUST_DEEPS,
        Terms(boon="Hangers-on cost half, rounded up to the next 5."), _dice(3),
    ),
    Route("Angel's Return", SIX_HOLES, CITY, _dice(2), Terms(boon="A Hive Scum joins each battle.")),
    Route("Oilslick Run", IRONCRAG, CITY, _dice(5), _dice(4)),
    Route("Dawn Run", LIGHTS_END, CITY, _dice(4), _dice(5)),
    Route("Crooked Road", CRATERS_EDGE, CITY, Terms(boon="A free Ganger each cycle."), Terms(reputation=1)),
    Route("Ore Road", SPIDER_MINES, CITY, Terms(boon="Goods are 2 less rare."), _dice(2)),
    Route("Scrap Way", DIVE, CITY, _dice(2), _dice(3)),
)  # fmt: skip


def _ends() -> dict[int, tuple[str, str]]:
    ends: dict[int, tuple[str, str]] = {}
    for road in ROADS:
        stops = [road.start, *(f"after {section.number}" for section in road.sections[:-1]), road.end]
        ends |= {section.number: (stops[n], stops[n + 1]) for n, section in enumerate(road.sections)}
    return ends


ENDS = _ends()


def _exits(held: Collection[int]) -> dict[str, list[tuple[int, str]]]:
    exits: dict[str, list[tuple[int, str]]] = {}
    for number in sorted(held):
        one, other = ENDS[number]
        exits.setdefault(one, []).append((number, other))
        exits.setdefault(other, []).append((number, one))
    return exits


def way(route: Route, held: Collection[int]) -> tuple[int, ...]:
    """The shortest unbroken run of these sections between the route's ends, if there is one."""
    exits = _exits(held)
    ways: dict[str, tuple[int, ...]] = {route.start: ()}
    queue = deque([route.start])
    while queue:
        here = queue.popleft()
        for number, there in exits.get(here, ()):
            if there not in ways:
                ways[there] = (*ways[here], number)
                queue.append(there)
    return ways.get(route.end, ())


@lru_cache(maxsize=256)
def completed(held: frozenset[int]) -> tuple[Route, ...]:
    return tuple(route for route in ROUTES if way(route, held))


@lru_cache(maxsize=256)
def longest_chain(held: frozenset[int]) -> int:
    """The most sections that can be driven in one go without using any of them twice."""
    exits = _exits(held)

    def drive(here: str, used: frozenset[int]) -> int:
        return max((drive(to, used | {n}) for n, to in exits[here] if n not in used), default=len(used))

    # A longest drive cannot start part-way along a road, unless it is a loop, and every loop has a location.
    starts = (stop for stop, ways in exits.items() if len(ways) == 1 or not stop.startswith("after"))
    return max((drive(start, frozenset()) for start in starts), default=0)
