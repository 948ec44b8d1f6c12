"""The roster as frozen values. Field names and defaults are part of the campaign file.

Nothing here is a total: costs, current characteristics and broken limits are derived on each read.
"""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.terms import Category, Change, GearKind, Mounting, WeaponKind
from ashroad.necromunda.profile import Kind, Stats, WeaponProfile

STASH = "stash"  # a place for items, beside the ids of models and vehicles


def new_id() -> str:
    return str(uuid.uuid4())


class State(StrEnum):
    """From the mildest to the gravest."""

    FIT = "fit"
    CONVALESCENCE = "convalescence"
    RECOVERY = "recovery"
    CRITICAL = "critical"
    CAPTIVE = "captive"
    RETIRED = "retired"
    LOST = "lost"  # a captive who was sold, turned in or disposed of
    DEAD = "dead"


GONE = (State.RETIRED, State.LOST, State.DEAD)


class Alignment(StrEnum):
    NONE = ""
    LAW_ABIDING = "Law Abiding"
    OUTLAW = "Outlaw"


@dataclass(frozen=True, slots=True)
class Price:
    """What the list asked, what left the gang's purse, and what it adds to the rating."""

    listed: int = 0
    paid: int = 0
    value: int = 0
    allowance: bool = False  # it was charged to the founding allowance for vehicles

    @classmethod
    def of(cls, listed: int, paid: int | None = None, value: int | None = None) -> Self:
        return cls(listed, listed if paid is None else paid, listed if value is None else value)


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """A weapon or a piece of gear, with its own copy of what the catalogue said when it was bought."""

    id: str = field(default_factory=new_id)
    name: str
    kind: WeaponKind | GearKind = GearKind.PERSONAL
    match: str = ""  # the catalogue's name for it, if it has one
    price: Price = Price()
    included: bool = False  # it came with the model or the chassis
    irregular: str = ""  # the rule that buying it broke
    slots: int = 0
    profiles: tuple[WeaponProfile, ...] = ()
    attachments: tuple["Item", ...] = ()  # a weapon's ammunition and accessories
    hardpoint: str = ""  # the id of the one that it sits on
    effect: str = ""
    changes: tuple[Change, ...] = ()
    repeatable: bool = False
    fits: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    hardpoints: tuple[Mounting, ...] = ()
    locomotion: str = ""

    @property
    def is_weapon(self) -> bool:
        return isinstance(self.kind, WeaponKind)

    @property
    def rule_name(self) -> str:
        """The name that the rules know it by."""
        return self.match or self.name


@dataclass(frozen=True, slots=True, kw_only=True)
class Modifier:
    """A free-form line on a card: gene-smithing, a gift, or the cost that an import stated."""

    id: str = field(default_factory=new_id)
    name: str
    changes: tuple[Change, ...] = ()
    cost: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Advancement:
    id: str = field(default_factory=new_id)
    name: str
    xp: int = 0
    cost: int = 0
    changes: tuple[Change, ...] = ()  # none if the base characteristics already hold it
    skill: str = ""
    promotion: str = ""  # what the model became


@dataclass(frozen=True, slots=True, kw_only=True)
class Harm:
    """A Lasting Injury or a Lasting Damage result, by its name in the tables."""

    id: str = field(default_factory=new_id)
    name: str
    battle: str = ""
    battle_id: str = ""
    by: str = ""
    in_base: bool = False  # the base characteristics already show it


@dataclass(frozen=True, slots=True, kw_only=True)
class EquipmentSet:
    """Names what stays at home, so that a new purchase is in every set."""

    id: str = field(default_factory=new_id)
    name: str
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Hardpoint:
    id: str = field(default_factory=new_id)
    mounting: Mounting = field(default_factory=Mounting)
    source: str = ""  # the id of the upgrade or cargo that adds it
    price: Price = Price()  # of its extra arcs


@dataclass(frozen=True, slots=True, kw_only=True)
class Vehicle:
    id: str = field(default_factory=new_id)
    name: str
    type: str = ""
    stats: Stats = field(default_factory=Stats)
    price: Price = Price()
    locomotion: str = "Wheeled"
    locomotions: tuple[str, ...] = ()  # the choice, on a template that has one
    body_slots: int = 0
    drive_slots: int = 0
    engine_slots: int = 0
    hardpoints: tuple[Hardpoint, ...] = ()
    items: tuple[Item, ...] = ()
    rules: tuple[str, ...] = ()
    crew_type: str = ""  # the only crew that may drive it
    modifiers: tuple[Modifier, ...] = ()
    damage: tuple[Harm, ...] = ()
    dead_crew: str = ""  # the id of the crew whose death left it in the Stash


@dataclass(frozen=True, slots=True, kw_only=True)
class Model:
    """A fighter, or a crew with its vehicle."""

    id: str = field(default_factory=new_id)
    name: str
    type: str = ""
    category: Category = Category.GANGER
    specialist: bool = False
    stats: Stats = field(default_factory=Stats)
    price: Price = Price()
    items: tuple[Item, ...] = ()
    sets: tuple[EquipmentSet, ...] = ()
    vehicle: Vehicle | None = None
    skills: tuple[str, ...] = ()  # those that did not come from an Advancement
    primary: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    weapon_types: tuple[WeaponKind, ...] = ()  # none means any
    limit: int = 0  # how many of its type a gang, or a beast's owner, may have
    modifiers: tuple[Modifier, ...] = ()
    xp: int = 0  # unspent
    kills: int = 0
    advancements: tuple[Advancement, ...] = ()
    injuries: tuple[Harm, ...] = ()
    state: State = State.FIT
    captor: str = ""  # the name of the gang that holds it
    captor_id: str = ""
    recovering: bool = False  # a captive who has yet to miss a battle for its injuries
    owner: str = ""  # a beast's, by id
    irregular: str = ""  # the rule that its place in the gang breaks
    notes: str = ""
    outside_id: str = ""  # in the file that it was imported from

    @property
    def kind(self) -> Kind:
        return Kind.VEHICLE if self.vehicle or self.category == Category.CREW else Kind.FIGHTER

    @property
    def title(self) -> str:
        """What the table calls it: a crew goes by its vehicle's name."""
        return self.vehicle.name if self.vehicle else self.name

    @property
    def serving(self) -> bool:
        return self.state not in GONE


@dataclass(frozen=True, slots=True, kw_only=True)
class Gang:
    id: str = field(default_factory=new_id)
    name: str
    type: str = ""
    models: tuple[Model, ...] = ()
    stash: tuple[Item, ...] = ()
    garage: tuple[Vehicle, ...] = ()  # the vehicles in the Stash
    credits: int = 0  # the sum of its history
    reputation: int = 1
    alignment: Alignment = Alignment.NONE
    founding: bool = False
    skirmish: bool = False
    allowance: int = 0  # for vehicles, at founding
    allowance_charged: int = 0  # what passed the allowance came out of credits
    availability: int | None = None  # at the Trading Post since the last battle; None if nobody keeps track
    suppliers: tuple[str, ...] = ()  # of the chems that ignore rarity
    skill_ranks: tuple[str, ...] = ()  # a Venator gang's four skill sets, the best first
    notes: str = ""
    outside_id: str = ""

    @property
    def allowance_left(self) -> int:
        return max(0, self.allowance - self.allowance_charged) if self.founding else 0

    def vehicles(self) -> Iterator[Vehicle]:
        yield from (model.vehicle for model in self.models if model.vehicle)
        yield from self.garage

    def every_item(self) -> list[Item]:
        """Attachments included."""
        places = (*(m.items for m in self.models), *(v.items for v in self.vehicles()), self.stash)
        return [part for items in places for item in items for part in (item, *item.attachments)]

    def find_model(self, id: str) -> Model | None:
        """By its own id or its vehicle's."""
        return next((m for m in self.models if m.id == id or (m.vehicle and m.vehicle.id == id)), None)

    def model(self, id: str) -> Model:
        if found := self.find_model(id):
            return found
        raise Refused(f"That model is no longer in {self.name}.")

    def vehicle(self, id: str) -> Vehicle:
        if found := next((vehicle for vehicle in self.vehicles() if vehicle.id == id), None):
            return found
        raise Refused(f"That vehicle is no longer in {self.name}.")

    def holder(self, place: str) -> Model | Vehicle:
        """The model or the vehicle with exactly this id."""
        return next((v for v in self.vehicles() if v.id == place), None) or self.model(place)

    def items_at(self, place: str) -> tuple[Item, ...]:
        return self.stash if place == STASH else self.holder(place).items

    def locate(self, item_id: str) -> tuple[str, Item, Item | None]:
        """An item's place, the item, and the weapon that it is attached to, if any."""
        holders: list[Model | Vehicle] = [*self.models, *self.vehicles()]
        for place, items in ((STASH, self.stash), *((holder.id, holder.items) for holder in holders)):
            for item in items:
                if item.id == item_id:
                    return place, item, None
                for attachment in item.attachments:
                    if attachment.id == item_id:
                        return place, attachment, item
        raise Refused(f"That item is no longer in {self.name}.")

    def updated(self, new: Model | Vehicle) -> Self:
        """With this model or vehicle in place of the one that has its id."""
        if isinstance(new, Model):
            return replace(self, models=tuple(new if old.id == new.id else old for old in self.models))
        if crew := self.find_model(new.id):
            return self.updated(replace(crew, vehicle=new))
        return replace(self, garage=tuple(new if old.id == new.id else old for old in self.garage))
