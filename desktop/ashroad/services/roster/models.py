"""Hiring models, changing them and letting them go."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.terms import Mounting
from ashroad.necromunda.gang import members, workshop
from ashroad.necromunda.gang.model import Gang, Model, State, Vehicle
from ashroad.necromunda.profile import Kind
from ashroad.services.names import checked_name
from ashroad.services.roster.books import load_gang, save_change
from ashroad.services.roster.portraits import portrait, set_portrait
from ashroad.store.store import Store


def hire(store: Store, gang_id: str, model: Model, stashed_vehicle: str = "") -> Model:
    """Pays for the model and all that it has. A crew may take a vehicle from the Stash."""
    gang = load_gang(store, gang_id)
    model = replace(model, name=checked_name(model.name, "model"))
    after = members.hire(gang, model)
    if stashed_vehicle:
        after = members.drive(after, model.id, stashed_vehicle)
    model = after.model(model.id)
    text = f"Hired {model.name}" + (f", {model.type}" if model.type not in ("", model.name) else "")
    text += f", with {model.vehicle.name}" if model.vehicle else ""
    save_change(store, gang, after, f"Hire {model.title}", text, about=model.id, kind="hire")
    return model


def buy_vehicle(store: Store, gang_id: str, vehicle: Vehicle, crew_id: str = "") -> Gang:
    """For a crew, whose old vehicle goes to the Stash, or else for the Stash."""
    gang = load_gang(store, gang_id)
    name = checked_name(vehicle.name, "vehicle")
    after = members.buy_vehicle(gang, replace(vehicle, name=name))
    if crew_id:
        after = members.drive(after, crew_id, vehicle.id)
    return save_change(store, gang, after, f"Buy {name}", f"Bought {name}", about=vehicle.id, kind="purchase")


def copy_model(store: Store, gang_id: str, model_id: str, into: str = "") -> Model:
    """Hires another just like it at its current cost, for its own gang or the one with the id `into`."""
    model, gang = load_gang(store, gang_id).model(model_id), load_gang(store, into or gang_id)
    with store.operation(f"Copy {model.title}"):
        copy = hire(store, gang.id, members.twin(gang, model))
        if image := portrait(store, model.id):
            set_portrait(store, gang.id, copy.id, image)
    return copy


def update(store: Store, gang_id: str, new: Model | Vehicle, name: str, text: str) -> Gang:
    """Replaces a model or a vehicle with a corrected one. No credits move."""
    gang = load_gang(store, gang_id)
    gang.holder(new.id)
    new = replace(new, name=checked_name(new.name, "model"))
    return save_change(store, gang, gang.updated(new), name, text, about=new.id)


def set_state(
    store: Store, gang_id: str, model_id: str, state: State, captor: str = "", captor_id: str = ""
) -> Gang:
    gang = load_gang(store, gang_id)
    model = gang.model(model_id)
    if state == State.RETIRED and model.serving:
        return retire(store, gang_id, model_id)
    after = members.set_state(gang, model.id, state, captor, captor_id)
    word = state.capitalize() + (f" of {captor}" if captor and state == State.CAPTIVE else "")
    name = f"Mark {model.name} as {state.capitalize()}"
    return save_change(store, gang, after, name, f"{model.name}: {word}", about=model.id, kind="state")


def shift(store: Store, gang_id: str, model_id: str, by: int) -> Gang:
    gang = load_gang(store, gang_id)
    what = f"{gang.model(model_id).title} {'up' if by < 0 else 'down'}"
    return save_change(
        store, gang, members.shift(gang, model_id, by), f"Move {what}", f"Moved {what} the roster"
    )


def retire(store: Store, gang_id: str, model_id: str) -> Gang:
    gang = load_gang(store, gang_id)
    model = gang.model(model_id)
    after = members.retire(gang, model.id)
    return save_change(
        store, gang, after, f"Retire {model.name}", f"Retired {model.name}", about=model.id, kind="state"
    )


def recover_gear(store: Store, gang_id: str, model_id: str) -> Gang:
    """A dead model's gear, but not its armour, goes to the Stash."""
    gang = load_gang(store, gang_id)
    model = gang.model(model_id)
    what = f"the gear of {model.name}"
    after = members.hand_in(gang, model.id, armour=False)
    return save_change(store, gang, after, f"Recover {what}", f"Recovered {what}", about=model.id)


def remove(store: Store, gang_id: str, id: str, *, refund: bool) -> Gang:
    """Deletes a model, or a vehicle in the Stash."""
    gang = load_gang(store, gang_id)
    model = gang.find_model(id)
    title = model.title if model else gang.vehicle(id).name
    name, text = ("Refund", "Refunded") if refund else ("Delete", "Deleted")
    after = members.remove(gang, id, refund=refund)
    return save_change(store, gang, after, f"{name} {title}", f"{text} {title}", kind="refund")


def drive(store: Store, gang_id: str, crew_id: str, vehicle_id: str) -> Gang:
    gang = load_gang(store, gang_id)
    crew, vehicle = gang.model(crew_id), gang.vehicle(vehicle_id)
    if crew.kind != Kind.VEHICLE or not crew.serving:
        raise Refused(f"{crew.name} is not a serving crew.")
    after = members.drive(gang, crew.id, vehicle.id)
    name, text = f"Put {crew.name} in {vehicle.name}", f"{crew.name} took over {vehicle.name}"
    return save_change(store, gang, after, name, text, about=vehicle.id)


def park(store: Store, gang_id: str, vehicle_id: str) -> Gang:
    gang = load_gang(store, gang_id)
    what = f"{gang.vehicle(vehicle_id).name} to the Stash"
    after = members.park(gang, vehicle_id)
    return save_change(store, gang, after, f"Move {what}", f"Moved {what}", about=vehicle_id)


def mount(store: Store, gang_id: str, vehicle_id: str, hardpoint_id: str, mounting: Mounting) -> Gang:
    gang = load_gang(store, gang_id)
    name = gang.vehicle(vehicle_id).name
    after = workshop.mount(gang, vehicle_id, hardpoint_id, mounting)
    text = f"{name}: a hardpoint is now {', '.join(mounting.traits)}"
    kind = "change" if after.credits == gang.credits else "purchase"
    return save_change(store, gang, after, f"Change a hardpoint on {name}", text, about=vehicle_id, kind=kind)
