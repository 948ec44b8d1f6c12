"""The Dominion deck. Boons other than income and Reputation are reminders."""

from dataclasses import dataclass, replace
from typing import Any

from ashroad.necromunda.campaign.model import Pay, Terms

SETTLEMENT = "Settlement"
PRECINCT = "Precinct"
OLD_RUINS = "Old Ruins"
COLLAPSED_DOME = "Collapsed Dome"
REFUSE_DRIFT = "Refuse Drift"
CORPSE_FARM = "Corpse Farm"
GAMBLING_DEN = "Gambling Den"
MINE_WORKINGS = "Mine Workings"

_RECRUITS = "After each battle roll two D6: one 6 brings a free Juve, two bring a free Ganger."


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    terms: Terms
    enhanced: Terms  # all that the House gets, with the standard boons that it keeps
    house: str = ""
    outlaw: Terms | None = None  # what an Outlaw gets instead
    pair: str = ""  # with this as well, the House's income is 2D6×10
    odd_income: str = ""  # how it pays, where that is not plain dice


def _card(name: str, income: Pay | None = None, reputation: int = 0, boon: str = "", **more: Any) -> Card:
    """`gets` holds the kinds of boon that the House's replace."""
    terms = Terms(income or Pay(), reputation, boon)
    return Card(name, terms, enhanced=replace(terms, **more.pop("gets", {})), **more)


_CARDS = (
    _card(SETTLEMENT, Pay(1, 10), 1, _RECRUITS),
    _card(OLD_RUINS, odd_income="(D3 + Dome Runners)×10"),
    _card("Rogue Doc Shop", boon="A free Rogue Doc.", outlaw=Terms(Pay(1, 10))),
    _card(
        "Promethium Cache",
        boon="Three fighters get incendiary charges. Blaze weapons re-roll Ammo tests.",
    ),
    _card(
        "Wastes",
        boon="When challenged in Occupation, name the stake yourself. In Takeover, if your Leader passes "
        "an Intelligence test, you may attack in an Ambush.",
    ),
    _card("Sludge Sea", boon="Three fighters get choke gas grenades."),
    _card("Workshop", boon="A free Ammo-jack.", outlaw=Terms(Pay(1, 10))),
    _card(COLLAPSED_DOME, odd_income="2–6D6×10, nothing on a double"),
    _card(REFUSE_DRIFT, Pay(2, 5), house="Cawdor", gets={"reputation": 1}),
    _card(CORPSE_FARM, Pay(1, 10), house="Cawdor", gets={"reputation": 1, "income": Pay(2, 10)}),
    _card("Bone Shrine", Pay(2, 5), house="Cawdor", gets={"reputation": 2, "income": Pay(4, 5)}),
    _card(
        "Drinking Hole",
        reputation=1,
        boon="A fighter may re-roll failed Cool tests, and is then −1 to hit for the battle.",
        house="Delaque",
        gets={"reputation": 2, "boon": "Three enemies are −1 on all tests for the battle."},
    ),
    _card(
        GAMBLING_DEN,
        reputation=1,
        odd_income="by the turn of a card",
        house="Delaque",
        gets={"reputation": 2, "boon": "One enemy of your choice misses the battle."},
    ),
    _card(
        "Needle Ways",
        boon="Three fighters have Infiltrate.",
        house="Delaque",
        gets={"boon": "Six fighters have Infiltrate."},
    ),
    _card(
        "Synth Still",
        boon="Chem-synths, medicae kits, stimm-slug stashes and Gas and Toxin weapons are Common.",
        house="Escher",
        gets={
            "reputation": 1,
            "boon": "Chem-synths, medicae kits, stimm-slug stashes and Gas and Toxin weapons are Common, "
            "and half price, rounded up.",
        },
    ),
    _card(
        "Stinger Mould Sprawl",
        boon="After each battle, re-roll one Lasting Injury other than a Memorable Death.",
        house="Escher",
        gets={
            "reputation": 1,
            "boon": "After each battle, remove an old injury or re-roll a new one (again if Captured).",
        },
    ),
    _card(
        "Narco Den",
        Pay(1, 5),
        house="Escher",
        pair="Synth Still",
        gets={"reputation": 1, "income": Pay(2, 5)},
    ),
    _card("Slag Furnace", Pay(1, 5), house="Goliath", gets={"reputation": 2, "boon": _RECRUITS}),
    _card(
        "Fighting Pit",
        boon="Two equipped Hive Scum join each battle for free.",
        house="Goliath",
        gets={"reputation": 2},
    ),
    _card("Smelting Works", Pay(1, 5), house="Goliath", pair="Slag Furnace", gets={"income": Pay(2, 5)}),
    _card(
        MINE_WORKINGS,
        Pay(1, 10),
        boon="Each Captive put to work adds D6×10. They stay with the mine: rescued perhaps, never sold.",
        house="Orlock",
        gets={"reputation": 2},
    ),
    _card(
        "Tunnels",
        boon="Three fighters may arrive by tunnel, on a 4+ in a Priority phase.",
        house="Orlock",
        gets={"reputation": 1, "boon": "Six fighters may arrive by tunnel, on a 4+ in a Priority phase."},
    ),
    _card(
        "Toll Crossing",
        Pay(1, 5),
        house="Orlock",
        gets={"boon": "Priority in the first round. Others may pay you 20 for it against a third gang."},
    ),
    _card(
        "Generatorium",
        boon="May make it Pitch Black in a Priority phase. That ends on a 5+ in an End phase.",
        house="Van Saar",
        gets={"reputation": 1},
    ),
    _card(
        "Archaeotech Device",
        boon="Any weapons gain Unstable and the same one of Blaze, Rad-phage, Seismic and Shock.",
        house="Van Saar",
        gets={
            "reputation": 2,
            "boon": "Any weapons gain Unstable and the same two of Blaze, Rad-phage, Seismic and Shock.",
        },
    ),
    _card(
        "Tech Bazaar",
        Pay(1, 10),
        boon="A Leader or Champion may Haggle on 2D6 (+1 for exotic furs): 4–6 finds one Common item, 7+ one "
        "up to that rarity, at half price, rounded down.",
        house="Van Saar",
        pair="Archaeotech Device",
        gets={"reputation": 1},
    ),
)
DECK = {card.name: card for card in _CARDS}
CARDS = DECK | {PRECINCT: _card(PRECINCT, Pay(1, 10))}
