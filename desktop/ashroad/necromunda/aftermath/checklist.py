"""A gang's own part of the sequence, steps 5 and 6, and who is free to act in it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ashroad.engine.forms import Form, Option, Pick, ask
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath.ledger import Ledger
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.terms import Category, GearKind
from ashroad.necromunda.gang import fielding
from ashroad.necromunda.gang.model import Gang, Model, State

TRADE = "Trade"
ESCORT = "Medical Escort"
REPAIRS = "Negotiate Repairs"
ROGUE_DOC = "Rogue Doc"


@dataclass(frozen=True, slots=True)
class Spent:
    hand: str
    action: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Checklist:
    """Field names are part of the campaign file."""

    battle_id: str
    battle: str
    on_table: bool = True  # it had a model there at the end, to carry off the gear of the dead
    spent: tuple[Spent, ...] = ()
    treated: tuple[str, ...] = ()  # who was taken to the Doc, or carried home from an earlier battle
    stranded: tuple[str, ...] = ()  # who was left behind in an earlier battle
    bounties: tuple[tuple[str, str], ...] = ()  # the Critical, each with Venators whom its death would pay
    buried: tuple[str, ...] = ()  # the dead whose gear is settled
    owned: tuple[str, ...] = ()  # the items that it had before it went shopping
    discounts: int = 0  # that its Savvy Traders have yet to use
    finished: bool = False

    def did(self, action: str) -> bool:
        return any(each.action == action for each in self.spent)


class Hand(NamedTuple):
    """One post-battle action that a model has. `only` names the one thing that it is good for."""

    model: Model
    source: str = ""
    only: str = ""

    @property
    def id(self) -> str:
        return f"{self.model.id}:{self.source}"

    @property
    def label(self) -> str:
        name = self.model.title if self.source == GearKind.CARGO else self.model.name
        return f"{name} ({self.source})" if self.source else name


def hands(gang: Gang, checklist: Checklist, action: str = "") -> list[Hand]:
    """The unspent ones that can take this action: first those good for nothing else, the Leader's last."""
    found = []
    for model in (model for model in gang.models if model.state in (State.FIT, State.CONVALESCENCE)):
        vehicle = model.vehicle
        if vehicle and any(item.kind == GearKind.CARGO for item in vehicle.items):
            found += [] if fielding.in_repair(vehicle) else [Hand(model, GearKind.CARGO, TRADE)]
        if model.state != State.FIT:
            continue
        if model.type == ROGUE_DOC:
            found.append(Hand(model, ROGUE_DOC, ESCORT))
        if model.category in fielding.HIERARCHY:
            found.append(Hand(model))
            found += [Hand(model, "Connected", TRADE)] if "Connected" in fielding.skills(model) else []
    spent = {each.hand for each in checklist.spent}
    free = (hand for hand in found if hand.id not in spent and (not action or hand.only in ("", action)))
    return sorted(free, key=lambda hand: (not hand.only, hand.model.category == Category.LEADER))


class Desk(Ledger):
    """Where one gang runs an errand. With no checklist open, nobody's action is spent on it."""

    def __init__(
        self,
        gangs: Iterable[Gang],
        gang_id: str,
        catalogue: Catalogue,
        checklist: Checklist | None = None,
        *,
        alignment: bool = False,
    ) -> None:
        super().__init__(gangs)
        self.gang_id = gang_id
        self.catalogue = catalogue
        self.checklist = checklist if checklist and not checklist.finished else None
        self.alignment = alignment

    @property
    def gang(self) -> Gang:
        return self.gangs[self.gang_id]

    def spend(self, hand_id: str, action: str) -> None:
        if self.checklist:
            self.checklist = replace(self.checklist, spent=(*self.checklist.spent, Spent(hand_id, action)))

    def send(self, action: str) -> Asking[Hand | None]:
        """Asks who takes a post-battle action, and spends it. The players may agree to do without."""
        if not self.checklist:
            return None
        free = hands(self.gang, self.checklist, action)
        options: list[Option[Hand | None]] = [Option(h, h.label, h.model.category) for h in free]
        pick = Pick("who", "", [*options, Option(None, "Nobody", "Outside the rules, by agreement")])
        if free:
            hand = (yield from ask(Form(f"{action}: who goes?", [pick], who=self.gang.name, stops=False)))[
                pick
            ]
        else:
            text = "No Leader or Champion has a post-battle action left. Continue only if the players agree."
            yield from ask(Form(f"{action}: nobody is free", text=text, who=self.gang.name))
            hand = None
        self.spend(hand.id if hand else "", action)
        return hand

    def led_by(self, hand: Hand | None) -> str:
        """Who did it, for the end of a history line."""
        if hand:
            return f"; arranged by {hand.model.name}"
        return "; no action spent, by agreement" if self.checklist else ""
