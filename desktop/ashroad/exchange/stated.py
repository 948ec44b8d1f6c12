"""What an outside file says about a gang, before any of it is looked up. None means that it does not say.

The last import of each gang is kept in this form, so field names are part of the campaign file.
"""

from dataclasses import dataclass, field

from ashroad.necromunda.catalogue.terms import Category, Mounting
from ashroad.necromunda.gang.model import Alignment, State


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    on: str = ""  # the weapon that it is attached to, if the file says


@dataclass(frozen=True, slots=True, kw_only=True)
class StatedModel:
    """A vehicle and its crew are one of these, under the vehicle's name and type."""

    name: str
    where: str = ""  # in the file, for messages
    outside_id: str = ""
    type: str = ""
    rank: Category | None = None
    specialist: bool = False
    crew: str = ""
    crew_type: str = ""
    locomotion: str = ""
    hardpoints: tuple[Mounting, ...] | None = None
    cost: int | None = None
    stats: dict[str, int] = field(default_factory=dict)
    xp: int | None = None
    kills: int | None = None
    advances: int | None = None
    equipment: tuple[Listed, ...] | None = None
    crew_equipment: tuple[Listed, ...] | None = None
    skills: tuple[str, ...] | None = None
    injuries: tuple[str, ...] | None = None  # Lasting Damage too
    state: State | None = None
    owner: str = ""  # a beast's, by name
    notes: str | None = None
    changed: str = ""  # when, in a form that sorts


@dataclass(frozen=True, slots=True, kw_only=True)
class StatedGang:
    name: str
    outside_id: str = ""
    type: str = ""
    models: tuple[StatedModel, ...] = ()
    stash: tuple[Listed, ...] | None = None
    credits: int | None = None
    reputation: int | None = None
    alignment: Alignment | None = None
    notes: str | None = None
    rating: int | None = None
    final_stats: bool = True  # they already show injuries and equipment
    complete: bool = False  # a model that it does not list has left the gang
