"""Weapon traits that replace the wound roll."""

from dataclasses import dataclass

from ashroad.engine.dice import Face, Reading
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Next, Play, step

from .. import checks, hits, hooks
from ..dice import Location, Severity
from ..facts import Attack, Hit
from ..fighters import injuries
from ..fighters.injuries import GAS
from ..rules import Moment, trait
from ..state import Fighter, Model, Vehicle
from ..vehicles import damage, wrecks
from . import traits


@hooks.instead_of_wounding(GAS)
def _gas(hit: Hit) -> Next:
    return [_choke(hit)]


@step
def _choke(hit: Hit) -> Play:
    target = hit.target
    if isinstance(target, Vehicle):
        hit = hit._replace(toughness=target.stats.rear)
    if not target.in_play or not (yield from checks.beats_toughness(hit, f"Gas on {target.name}")):
        return []
    if isinstance(target, Vehicle):
        return [damage.suffer(target, Location.CREW, Severity.PENETRATING, hit.by)]
    return [injuries.injure(hit, 1)]


TOXIN = trait(
    "Toxin", "No wound roll: a roll of Toughness or a 6, unsaved, is an Injury die. Nothing against vehicles."
)


@hooks.sharpen(TOXIN)
def _harmless_to_vehicles(hit: Hit, attack: Attack) -> Hit:
    return Hit(hit.target, 0, 0, 0, hit.source) if isinstance(hit.target, Vehicle) else hit


@hooks.instead_of_wounding(TOXIN)
def _toxin(hit: Hit) -> Next:
    return [_poison(hit)]


@step
def _poison(hit: Hit) -> Play:
    if hit.target.in_play and (yield from checks.beats_toughness(hit, f"Toxin on {hit.target.name}")):
        return [hits.wounded(hit, 1)]
    return []


@hooks.instead_of_harm(TOXIN)
def _toxin_injury(hit: Hit) -> Next:
    return [injuries.injure(hit, 1)]


CHEM_DELIVERY = trait(
    "Chem Delivery",
    "A roll of Toughness or a 6 gives a fighter the effect of a chem that its wielder carries.",
)


@hooks.instead_of_wounding(CHEM_DELIVERY)
def _chem_delivery(hit: Hit) -> Next | None:
    if GAS in hit.rules or TOXIN in hit.rules:
        return None
    return [_dose(hit)] if isinstance(hit.target, Fighter) else []


@step
def _dose(hit: Hit) -> Play:
    if (yield from checks.beats_toughness(hit, f"Chem Delivery on {hit.target.name}")):
        hit.target.say(f"{hit.target.name} takes the effect of the chem")
    return []


@hooks.instead_of_wounding(
    trait("Flash", "No wound roll: the target passes an Initiative or Handling test, or is Blind.")
)
def _flash(hit: Hit) -> Next:
    return [dazzle(hit.target)]


@step
def dazzle(model: Model) -> Play:
    if isinstance(model, Vehicle):
        test = checks.handling(model, "Flash", (), "flash")
    else:
        assert isinstance(model, Fighter)
        test = checks.initiative(model, "Flash", (), "flash")
    # Blind does not stack, but a model still Blind from an earlier round has a new Ready marker to lose.
    if (model.blind and not model.ready) or not model.in_play or (yield from checks.passes(model, test)):
        return []
    model.misses_a_round = not model.ready
    model.lose_ready()
    return [traits.gains(model, "blind", "is Blind")]


@dataclass(frozen=True)
class _Crushes(Reading[bool]):
    vehicle: bool
    against: int

    def read(self, faces: tuple[Face, ...], modifier: int) -> bool:
        number = int(faces[0]) + modifier
        return (
            number < self.against and faces[0] != 6
            if self.vehicle
            else number > self.against or faces[0] == 6
        )

    def text(self, value: bool) -> str:
        return "Crushed" if value else "Unharmed"

    def need(self, modifier: int) -> str:
        if self.vehicle:
            return f"unharmed on {min(6, self.against - modifier)}+"
        return f"unharmed on {min(5, self.against - modifier)} or less"


@hooks.instead_of_wounding(
    trait(
        "Graviton Pulse",
        "The target rolls against its Strength or Toughness, with no armour save. "
        "Its marker doubles movement costs.",
    )
)
def _graviton(hit: Hit) -> Next:
    return [_crush(hit)]


@step
def _crush(hit: Hit) -> Play:
    target, vehicle = hit.target, isinstance(hit.target, Vehicle)
    throw = Throw("wound", _Crushes(vehicle, hit.toughness if vehicle else target.stats.s))
    if target.in_play and (yield from roll(f"Graviton Pulse on {target.name}", target.player, throw)):
        return [hits.wounded(hit._replace(no_armour=True, location=Location.BODY), 1)]
    return []


@hooks.instead_of_wounding(
    trait(
        "Vortex",
        "A fighter passes an Initiative test or is Out of Action; a vehicle is Wrecked.",
        Moment.SHOOTING,
    )
)
def _vortex(hit: Hit) -> Next:
    return [_swallow(hit.target, hit.by)]


@step
def _swallow(model: Model, by: Model | None) -> Play:
    if isinstance(model, Vehicle):
        return [wrecks.wreck(model, by, 1, False)]
    assert isinstance(model, Fighter)
    return (
        []
        if (yield from checks.passes(model, checks.initiative(model, "Vortex")))
        else [injuries.go_out(model, by, 1)]
    )
