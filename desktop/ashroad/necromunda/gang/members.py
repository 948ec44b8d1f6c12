"""Who is in the gang: hiring, order, states, injuries and leaving."""

from dataclasses import replace
from typing import TypeVar

from ashroad.necromunda import lasting
from ashroad.necromunda.catalogue.terms import Category, GearKind
from ashroad.necromunda.gang.codec import duplicate
from ashroad.necromunda.gang.costs import cost
from ashroad.necromunda.gang.model import Alignment, Gang, Hardpoint, Harm, Item, Model, Price, State, Vehicle
from ashroad.necromunda.gang.purse import is_ride, pay, pay_back, prices_of
from ashroad.necromunda.gang.skill_access import ranked

P = TypeVar("P", Model, Vehicle, Item, Hardpoint)

_GRAVITY = list(State)
_FIXED_KIT = (Category.BRUTE, Category.BEAST, Category.HANGER_ON, Category.HIRED_GUN)


class _Bill:
    """Pays for a thing and everything on it, and marks each price with the purse that paid."""

    def __init__(self, gang: Gang) -> None:
        self.gang = gang

    def price(self, price: Price, motorised: bool) -> Price:
        self.gang, price = pay(self.gang, price, motorised=motorised)
        return price

    def items(self, items: tuple[Item, ...], motorised: bool) -> tuple[Item, ...]:
        return tuple(
            replace(
                item,
                price=self.price(item.price, motorised or is_ride(item)),
                attachments=self.items(item.attachments, motorised or is_ride(item)),
            )
            for item in items
        )

    def vehicle(self, vehicle: Vehicle) -> Vehicle:
        points = tuple(replace(point, price=self.price(point.price, True)) for point in vehicle.hardpoints)
        items = self.items(vehicle.items, True)
        return replace(vehicle, price=self.price(vehicle.price, True), hardpoints=points, items=items)


def hire(gang: Gang, model: Model) -> Gang:
    """Pays for the model and all that it has, a crew's vehicle included."""
    bill, crew = _Bill(gang), model.category == Category.CREW
    mounted = any(item.included and is_ride(item) for item in model.items)
    model = replace(
        model if model.primary else ranked(model, gang.skill_ranks),
        price=bill.price(model.price, crew or mounted),
        items=bill.items(model.items, crew),
        vehicle=bill.vehicle(model.vehicle) if model.vehicle else None,
    )
    return replace(bill.gang, models=(*gang.models, model))


def buy_vehicle(gang: Gang, vehicle: Vehicle) -> Gang:
    """Into the Stash."""
    bill = _Bill(gang)
    vehicle = bill.vehicle(vehicle)
    return replace(bill.gang, garage=(*gang.garage, vehicle))


def free_name(gang: Gang, name: str) -> str:
    """The name, with the next free number if a model or a vehicle has it."""
    taken = {model.name for model in gang.models} | {vehicle.name for vehicle in gang.vehicles()}
    stem, _, last = name.rpartition(" ")
    stem = stem if stem and last.isdecimal() else name
    names = (name, *(f"{stem} {n}" for n in range(2, len(taken) + 2)))
    return next(each for each in names if each not in taken)


def _at_value(model: Model) -> Model:
    """Priced so that hiring it costs what it is rated at, Advancements and modifiers included."""

    def priced(thing: P) -> P:
        return replace(thing, price=replace(thing.price, paid=thing.price.value))

    def kit(items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(replace(priced(item), attachments=kit(item.attachments)) for item in items)

    if vehicle := model.vehicle:
        points = tuple(map(priced, vehicle.hardpoints))
        vehicle = replace(priced(vehicle), items=kit(vehicle.items), hardpoints=points)
    model = replace(priced(model), items=kit(model.items), vehicle=vehicle)
    rest = cost(model) - sum(price.paid for price in prices_of(model))
    return replace(model, price=replace(model.price, paid=model.price.paid + rest))


def twin(gang: Gang, model: Model) -> Model:
    """An equal model for this gang to hire at its current cost."""
    copy, _ = duplicate(_at_value(model))
    vehicle = replace(copy.vehicle, name=free_name(gang, copy.vehicle.name)) if copy.vehicle else None
    owner = copy.owner if gang.find_model(copy.owner) else ""
    fresh = replace(copy, state=State.FIT, captor="", captor_id="", owner=owner)
    return replace(fresh, name=free_name(gang, copy.name), vehicle=vehicle)


def realign(gang: Gang, alignment: Alignment) -> Gang:
    """A founded gang that changes sides loses its Hangers-on, and keeps its Brutes."""
    if not gang.founding and {gang.alignment, alignment} == {Alignment.LAW_ABIDING, Alignment.OUTLAW}:
        for model in (each for each in gang.models if each.category == Category.HANGER_ON):
            gang = gang.updated(replace(model, irregular="A Hanger-on leaves when the gang changes sides."))
    return replace(gang, alignment=alignment)


def shift(gang: Gang, model_id: str, by: int) -> Gang:
    """Swaps a model with its neighbour (-1 or +1) among those that are listed with it."""
    model, models = gang.model(model_id), list(gang.models)
    peers = [n for n, m in enumerate(models) if (m.kind, m.serving) == (model.kind, model.serving)]
    here = models.index(model)
    if 0 <= (there := peers.index(here) + by) < len(peers):
        models[here], models[peers[there]] = models[peers[there]], model
    return replace(gang, models=tuple(models))


def park(gang: Gang, model_id: str) -> Gang:
    """A crew's vehicle goes to the Stash, damage and all."""
    model = gang.model(model_id)
    if not model.vehicle:
        return gang
    vehicle = replace(model.vehicle, dead_crew=model.id if model.state == State.DEAD else "")
    return replace(gang.updated(replace(model, vehicle=None)), garage=(*gang.garage, vehicle))


def drive(gang: Gang, crew_id: str, vehicle_id: str) -> Gang:
    """Puts a crew in a vehicle. Its old one goes to the crew that it displaces, or else to the Stash."""
    crew, vehicle = gang.model(crew_id), replace(gang.vehicle(vehicle_id), dead_crew="")
    if displaced := gang.find_model(vehicle_id):
        gang = gang.updated(replace(displaced, vehicle=crew.vehicle))
    else:
        gang = park(replace(gang, garage=tuple(v for v in gang.garage if v.id != vehicle_id)), crew_id)
    return gang.updated(replace(crew, vehicle=vehicle))


def set_state(gang: Gang, model_id: str, state: State, captor: str = "", captor_id: str = "") -> Gang:
    """A dead crew's vehicle goes to the Stash, and comes back if the death is corrected."""
    held = state == State.CAPTIVE
    model = gang.model(model_id)
    recovering = held and in_recovery(model)
    captor, captor_id = (captor, captor_id) if held else ("", "")
    model = replace(model, state=state, captor=captor, captor_id=captor_id, recovering=recovering)
    gang = gang.updated(model)
    if not model.serving:
        return park(gang, model.id)
    waiting = next((vehicle for vehicle in gang.garage if vehicle.dead_crew == model.id), None)
    return drive(gang, model.id, waiting.id) if waiting and not model.vehicle else gang


def in_recovery(model: Model) -> bool:
    """At home or in a cell."""
    return model.state == State.RECOVERY or model.recovering


def recover(gang: Gang, model_id: str) -> Gang:
    model = gang.model(model_id)
    state = State.FIT if model.state == State.RECOVERY else model.state
    return gang.updated(replace(model, state=state, recovering=False))


def captives(gang: Gang, captor: Gang) -> list[Model]:
    """Its models that `captor` holds. A roster from elsewhere may know the captor by name alone."""
    return [
        model
        for model in gang.models
        if model.state == State.CAPTIVE
        and (model.captor_id == captor.id if model.captor_id else model.captor == captor.name)
    ]


def release(gang: Gang, model_id: str) -> Gang:
    """A captive comes home, and still owes any Recovery."""
    return set_state(gang, model_id, State.RECOVERY if gang.model(model_id).recovering else State.FIT)


def worsen(gang: Gang, model_id: str, state: State, captor: str = "", captor_id: str = "") -> Gang:
    """The graver of the model's state and this one."""
    model = gang.model(model_id)
    if (state, model.state) == (State.RECOVERY, State.CAPTIVE):
        return gang.updated(replace(model, recovering=True))
    if _GRAVITY.index(state) <= _GRAVITY.index(model.state):
        return gang
    return set_state(gang, model_id, state, captor, captor_id)


def injure(gang: Gang, model_id: str, harm: Harm) -> Gang:
    """Records an injury and its state, once however often it is confirmed. Capture waits for its own roll."""
    model = gang.model(model_id)
    if any(known.id == harm.id for known in model.injuries):
        return gang
    gang = gang.updated(replace(model, injuries=(*model.injuries, harm)))
    row = lasting.INJURIES.get(harm.name)
    return worsen(gang, model.id, State(row.state)) if row and row.state in _GRAVITY else gang


def hand_in(gang: Gang, model_id: str, *, armour: bool = True) -> Gang:
    """Moves a model's gear to the Stash. Bionics, and a Brute's or Hanger-on's own kit, stay with it."""
    model = gang.model(model_id)
    worn = (GearKind.BIONICS,) if armour else (GearKind.BIONICS, GearKind.ARMOUR)
    kept = tuple(i for i in model.items if i.kind in worn or (i.included and model.category in _FIXED_KIT))
    handed = (replace(item, included=False) for item in model.items if item not in kept)
    return replace(gang.updated(replace(model, items=kept, sets=())), stash=(*gang.stash, *handed))


def retire(gang: Gang, model_id: str) -> Gang:
    """Gear and vehicle go to the Stash, and no credits come back."""
    return set_state(hand_in(gang, model_id), model_id, State.RETIRED)


def remove(gang: Gang, id: str, *, refund: bool) -> Gang:
    """Deletes a model with all that it has, or a vehicle in the Stash, as if it had never been bought."""
    model = gang.find_model(id)
    if refund:
        gang = pay_back(gang, prices_of(model or gang.vehicle(id)))
        for beast in [each for each in gang.models if model and each.owner == model.id]:
            gang = remove(gang, beast.id, refund=True)
    models = tuple(each for each in gang.models if each is not model)
    return replace(gang, models=models, garage=tuple(v for v in gang.garage if v.id != id))
