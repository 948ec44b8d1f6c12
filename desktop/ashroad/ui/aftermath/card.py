"""What a model's card on the Gangs screen offers: XP, injuries, damage, Advancements and its record."""

from collections.abc import Callable
from functools import partial

from ashroad.necromunda.aftermath import advancements, by_hand, doc
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import succession
from ashroad.necromunda.gang.model import Gang, Model, State, Vehicle
from ashroad.services.catalogue import catalogue
from ashroad.services.roster.books import record_of
from ashroad.ui.aftermath.dice import play
from ashroad.ui.gangs.words import history_lines
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.lines import LogList

Choice = tuple[str, Callable[[], object] | None, str]  # its text, action and key


def _offered(screen: Screen, gang: Gang, id: str, *rows: tuple[object, str, str, str]) -> list[Choice]:
    """Each row is whether it applies, its text, its errand and its key."""
    return [
        (text, partial(play, screen, name, gang.id, id), key) for applies, text, name, key in rows if applies
    ]


def _for_vehicle(screen: Screen, gang: Gang, vehicle: Vehicle) -> list[Choice]:
    return _offered(
        screen,
        gang,
        vehicle.id,
        (True, "Add Lasting Damage…", "damage", "D"),
        (vehicle.damage, "Negotiate repairs…", "repair", "R"),
        (vehicle.damage, f"Scrap {vehicle.name}", "scrap", ""),
    )


def _for_model(screen: Screen, gang: Gang, model: Model) -> list[Choice]:
    found = _offered(
        screen,
        gang,
        model.id,
        (True, "XP…", "xp", "X"),
        (advancements.can_advance(model, catalogue(screen.store), gang.type), "Advance…", "advance", "A"),
        (True, "Add any Advancement…", "grant", ""),
        (model.advancements, "Take back an Advancement…", "take_back", ""),
        (model.category in (Category.JUVE, Category.PROSPECT), "Promote…", "promote", ""),
        (model in succession.eligible(gang), "Make Leader", "leader", ""),
        (True, "Add a Lasting Injury…", "injure", "I"),
        (model.state == State.CRITICAL, "Take to the Doc…", "escort", ""),
        (model.state == State.CAPTIVE, "Bring home…", "home", ""),
    )
    if model in doc.can_be_fed(gang):
        found.append(("Roll for the Slopper…", partial(play, screen, "slopper", gang.id), ""))
    return found


def choices(screen: Screen, gang: Gang, id: str) -> list[Choice]:
    """`id` is a model's, or that of a vehicle in the Stash."""
    model = gang.find_model(id)
    vehicle = model.vehicle if model else gang.vehicle(id)
    holders: list[Model | Vehicle] = [each for each in (vehicle, model) if each]
    return [
        *(_for_vehicle(screen, gang, vehicle) if vehicle else ()),
        *(_for_model(screen, gang, model) if model and model.serving else ()),
        ("Record…", partial(show_record, screen, gang.id, holders), ""),
    ]


def harm_choices(screen: Screen, gang: Gang, holder_id: str, harm_id: str) -> list[Choice]:
    """`holder_id` is either half of a crew and its vehicle."""
    model = gang.find_model(holder_id)
    holders = [model, model.vehicle] if model else [gang.vehicle(holder_id)]
    holder, harm = next((h, each) for h in holders if h for each in by_hand.harms_of(h) if each.id == harm_id)
    found: list[Choice] = []
    if isinstance(holder, Vehicle):
        found.append(("Negotiate repairs…", partial(play, screen, "repair", gang.id, holder.id), ""))
    elif doc.bionics_for(catalogue(screen.store), gang, holder, harm.name):
        found.append(("Fit a bionic…", partial(play, screen, "bionic", gang.id, holder.id, harm.name), ""))
    return [
        *found,
        ("Correct…", partial(play, screen, "correct", gang.id, holder.id, harm.id), ""),
        ("Remove", partial(play, screen, "remove", gang.id, holder.id, harm.id), ""),
    ]


def promote(screen: Screen, gang_id: str, model_id: str) -> None:
    play(screen, "promote", gang_id, model_id)


def show_record(screen: Screen, gang_id: str, holders: list[Model | Vehicle]) -> None:
    lines = LogList("Record", "Nothing has happened yet.")
    lines.set_lines(history_lines(record_of(screen.store, gang_id, *(each.id for each in holders))))
    names = " and ".join(each.name for each in holders)
    dialog = Dialog(screen, f"Record of {names}", width=720, height=600, cancel="Close")
    dialog.body.addWidget(lines)
    dialog.open()
