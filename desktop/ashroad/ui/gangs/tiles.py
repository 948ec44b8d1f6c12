"""What pressing each tile of a card offers."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from ashroad.necromunda.catalogue.terms import ATTACHMENTS, HARDPOINT_WEAPONS, VEHICLE_GEAR, GearKind
from ashroad.necromunda.gang import access
from ashroad.necromunda.gang.equipment import free_hardpoints
from ashroad.necromunda.gang.fit import accessory_fits
from ashroad.necromunda.gang.model import STASH, Item, Model, Vehicle
from ashroad.necromunda.profile import Kind
from ashroad.services.roster import items, models
from ashroad.ui.aftermath import card
from ashroad.ui.gangs import card_dialogs, editing, founding, hire, parting
from ashroad.ui.gangs.arcs import edit_hardpoint
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.gangs.shop import open_shop
from ashroad.ui.gangs.words import counted, joined
from ashroad.ui.widgets.button import show_menu
from ashroad.ui.widgets.cards import Card, CardList
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.keys import key_cap

Action = Callable[[], object]


class Choice(NamedTuple):
    """An entry of a menu. With no action it is greyed."""

    text: str
    action: Action | None
    key: str = ""


Choices = list[Choice | None]


def pop_up(under: QWidget, choices: Choices, at: QPoint | None = None) -> None:
    menu = show_menu(under, [(choice.text, choice.action) if choice else None for choice in choices])
    for entry, choice in zip(menu.actions(), choices, strict=True):
        if choice and choice.key:
            entry.setText(f"{entry.text()}\t{key_cap(choice.key)}")
    menu.popup(at or under.mapToGlobal(under.rect().bottomLeft()))


def asking(screen: GangsScreen, heading: str, options: Sequence[tuple[str, str, Action]]) -> Action | None:
    """An action that asks which of these (name, detail, action) to take; none if there is no choice."""

    def ask() -> None:
        cards = CardList(heading)
        cards.set_cards([Card(str(n), name, detail) for n, (name, detail, _) in enumerate(options)])
        cards.select("0")
        dialog = Dialog(screen, heading, height=min(640, 170 + 54 * len(options)))
        dialog.body.addWidget(cards)
        cards.activated.connect(dialog.accept)
        dialog.set_action("Choose", lambda: options[int(cards.current or 0)][2]())
        dialog.open()

    return ask if options else None


def on_view(screen: GangsScreen) -> tuple[Model | None, Vehicle | None]:
    model = screen.gang.find_model(screen.current)
    parked = (vehicle for vehicle in screen.gang.garage if vehicle.id == screen.current)
    return model, model.vehicle if model else next(parked, None)


def _move(screen: GangsScreen, item: Item, place: str, slot: str = "") -> None:
    bent = access.why_not_removed(screen.gang, item.id)
    move = partial(items.move, screen.store, screen.gang.id, item.id, place, slot)
    if access.may_break(screen.gang, item.id):
        parting.take_off(screen, item, move)
        return
    move()
    if bent:
        screen.context.tell(f"{bent} The history notes it, and Undo takes it back.", "warning")


def _destinations(screen: GangsScreen, item: Item, here: str) -> list[tuple[str, str, Action]]:
    gang, move = screen.gang, partial(_move, screen, item)
    serving = [model for model in gang.models if model.serving]
    holders: list[Model | Vehicle] = [*serving, *gang.vehicles()]
    if item.kind in ATTACHMENTS:
        armed = ((holder, each) for holder in holders for each in holder.items if each.is_weapon)
        others = sorted(
            (pair for pair in armed if item not in pair[1].attachments),
            key=lambda pair: not accessory_fits(item.fits, pair[1]),
        )
        return [(weapon.name, holder.name, partial(move, holder.id, weapon.id)) for holder, weapon in others]
    found: list[tuple[str, str, Action]] = []
    if item.kind not in VEHICLE_GEAR:
        found += ((m.name, m.type, partial(move, m.id)) for m in serving if m.id != here)
    for vehicle in gang.vehicles() if item.kind in (*VEHICLE_GEAR, *HARDPOINT_WEAPONS) else ():
        room = counted(len(free_hardpoints(vehicle)), "free hardpoint") * item.is_weapon
        if vehicle.id != here:
            found.append((vehicle.name, joined(vehicle.type, room), partial(move, vehicle.id)))
    return found


def _item_choices(screen: GangsScreen, item_id: str) -> Choices:
    store, gang = screen.store, screen.gang
    place, item, weapon = gang.locate(item_id)
    choices: Choices = []
    if item.is_weapon:
        choices.append(
            Choice("Ammunition and accessories…", partial(open_shop, screen, place, ATTACHMENTS, item.id))
        )
    choices += (Choice(f"{part.name}…", partial(_item_menu, screen, part.id)) for part in item.attachments)
    choices.append(
        Choice("Give to…", asking(screen, f"Give {item.name} to", _destinations(screen, item, place)))
    )
    if place != STASH or weapon:
        choices.append(Choice("Move to the Stash", partial(_move, screen, item, STASH)))
    else:
        choices.append(Choice("Sell…", partial(parting.sell, screen, item.id, item.name)))
    return [
        *choices,
        None,
        Choice("Edit price and profile…", partial(editing.edit_item, screen, item)),
        Choice("Update from the catalogue", partial(items.update_from_catalogue, store, gang.id, item.id)),
        None,
        Choice("Refund", partial(items.refund, store, gang.id, item.id)),
        Choice("Discard", partial(items.discard, store, gang.id, item.id)),
    ]


def _item_menu(screen: GangsScreen, item_id: str) -> None:
    name = screen.gang.locate(item_id)[1].name
    pop_up(screen, [Choice(name, None), None, *_item_choices(screen, item_id)], screen.menu_at)


def _from_stash(screen: GangsScreen, vehicle: Vehicle, kinds: Sequence[str], slot: str = "") -> Choices:
    move = partial(items.move, screen.store, screen.gang.id)
    spare = (item for item in screen.gang.stash if item.kind in kinds)
    return [
        Choice(f"Fit {item.name} from the Stash", partial(move, item.id, vehicle.id, slot)) for item in spare
    ]


def _hardpoint_choices(screen: GangsScreen, vehicle: Vehicle, id: str) -> Choices:
    point = next(each for each in vehicle.hardpoints if each.id == id)
    choices = _from_stash(screen, vehicle, HARDPOINT_WEAPONS, id)
    if not point.mounting.fixed:
        choices.append(Choice("Operator and arcs…", partial(edit_hardpoint, screen, vehicle, point)))
    if not (weapon := next((item for item in vehicle.items if item.hardpoint == id), None)):
        return [
            Choice("Buy a weapon…", partial(open_shop, screen, vehicle.id, HARDPOINT_WEAPONS, id)),
            *choices,
        ]
    for other in free_hardpoints(vehicle):
        move = partial(items.move, screen.store, screen.gang.id, weapon.id, vehicle.id, other.id)
        choices.append(Choice(f"Move to {joined(other.mounting.operator, other.mounting.arcs_text)}", move))
    return [*choices, *_item_choices(screen, weapon.id)]


def crew_choices(screen: GangsScreen) -> Choices:
    """Who drives what."""
    (model, vehicle), gang = on_view(screen), screen.gang
    drive = partial(models.drive, screen.store, gang.id)
    choices: Choices = []
    if model:
        others = [
            (v.name, v.type, partial(drive, model.id, v.id)) for v in gang.vehicles() if v is not vehicle
        ]
        choices += [
            Choice(f"Edit {model.name}…", partial(editing.edit_model, screen, model)),
            Choice("Move to another vehicle…", asking(screen, f"{model.name} takes over", others)),
            Choice("Buy another vehicle…", partial(hire.add_vehicle, screen, model.id)),
        ]
    if vehicle and model:
        choices.append(
            Choice("Move the vehicle to the Stash", partial(models.park, screen.store, gang.id, vehicle.id))
        )
    elif vehicle:
        crews = (each for each in gang.models if each.serving and each.kind == Kind.VEHICLE)
        options = [
            (m.name, m.title if m.vehicle else "No vehicle", partial(drive, m.id, vehicle.id)) for m in crews
        ]
        choices += [
            Choice("Give it to a crew…", asking(screen, f"Who takes over {vehicle.name}?", options)),
            Choice("Hire a crew…", partial(hire.hire_crew, screen, vehicle.id)),
        ]
    return choices


def _drop(screen: GangsScreen, holder: Model | Vehicle, field: str, id: str) -> Choice:
    """Removes one record from a list on a model or a vehicle."""
    records = getattr(holder, field)
    what = f"{next(each.name for each in records if each.id == id)} from {holder.name}"
    new = replace(holder, **{field: tuple(each for each in records if each.id != id)})  # type: ignore[arg-type]
    return Choice(
        "Remove",
        partial(models.update, screen.store, screen.gang.id, new, f"Remove {what}", f"Removed {what}"),
    )


def _record_choices(screen: GangsScreen, id: str) -> Choices:
    model, vehicle = on_view(screen)
    holders: list[Model | Vehicle] = [each for each in (model, vehicle) if each]
    for holder in holders:
        if modifier := next((each for each in holder.modifiers if each.id == id), None):
            edit = Choice("Edit…", partial(editing.edit_modifier, screen, holder, modifier))
            return [edit, _drop(screen, holder, "modifiers", id)]
    assert model
    chosen = next(each for each in model.sets if each.id == id)
    return [
        Choice("Show on the card", partial(screen.choose, model.id, id)),
        Choice("Edit…", partial(card_dialogs.edit_set, screen, model, chosen)),
        _drop(screen, model, "sets", id),
    ]


def choices(screen: GangsScreen, tile_id: str) -> Choices:
    kind, _, id = tile_id.partition(":")
    model, vehicle = on_view(screen)
    match kind:
        case "item":
            return _item_choices(screen, id)
        case "kit":
            return [Choice("Buy…", partial(open_shop, screen, model.id if model else STASH))]
        case "show":
            return [Choice("Show", partial(screen.choose, id))]
        case "harm":
            return [Choice(*each) for each in card.harm_choices(screen, screen.gang, screen.current, id)]
        case "crew":
            return crew_choices(screen)
        case "do":
            dialog = {"hire": hire.hire, "vehicle": hire.add_vehicle, "credits": founding.adjust_credits}[id]
            return [Choice("Open", partial(dialog, screen))]
        case "hardpoint" if vehicle:
            return _hardpoint_choices(screen, vehicle, id)
        case "slots" | "wargear" if vehicle:
            kinds = (id,) if id else (GearKind.VEHICLE, GearKind.CARGO, GearKind.TRAILER)
            fitted = (item for item in vehicle.items if item.kind == id and not item.included)
            return [
                Choice("Buy…", partial(open_shop, screen, vehicle.id, kinds)),
                *_from_stash(screen, vehicle, kinds),
                *(Choice(f"{item.name}…", partial(_item_menu, screen, item.id)) for item in fitted),
            ]
    return _record_choices(screen, id)
