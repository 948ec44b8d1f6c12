"""What can be done to the gang, to the card on view and to each of its tiles."""

from dataclasses import replace
from functools import partial

from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang.codec import adapter
from ashroad.necromunda.gang.model import STASH, Model, State, Vehicle
from ashroad.services.roster import gangs, models
from ashroad.services.roster.portraits import portrait, set_portrait
from ashroad.ui.aftermath import card
from ashroad.ui.gangs import card_dialogs, editing, founding, parting, portraits, tiles
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.gangs.shop import open_shop
from ashroad.ui.gangs.tiles import Choice, Choices, on_view, pop_up
from ashroad.ui.gangs.words import OVERVIEW


def warm_up(_: GangsScreen) -> None:
    """Run once the window is idle, so that the first click finds the dialogs and the catalogue loaded."""
    built_in()
    adapter(Model)


def _gang_choices(screen: GangsScreen) -> Choices:
    store, gang = screen.store, screen.gang
    return [
        Choice("Edit the gang…", partial(founding.edit_gang, screen)),
        Choice("Adjust credits…", partial(founding.adjust_credits, screen), "C"),
        Choice("Full history", partial(founding.history, screen), "Ctrl+H"),
        *([Choice("Finish founding", partial(founding.finish, screen))] if gang.founding else []),
        None,
        Choice("Copy the gang", partial(gangs.copy_gang, store, gang.id)),
        Choice("Delete the gang", partial(_delete_gang, screen)),
    ]


def _delete_gang(screen: GangsScreen) -> None:
    name = screen.gang.name
    gangs.delete_gang(screen.store, screen.gang.id)
    screen.context.tell(f"Deleted {name}. Undo brings it back.")


def _remove(screen: GangsScreen, holder: Model | Vehicle, *, refund: bool) -> None:
    models.remove(screen.store, screen.gang.id, holder.id, refund=refund)
    name = holder.title if isinstance(holder, Model) else holder.name
    screen.context.tell(f"Removed {name}. Undo takes that back.")


def _copy(screen: GangsScreen, model: Model, into: str) -> None:
    screen.show_gang(into, models.copy_model(screen.store, screen.gang.id, model.id, into).id)


def _model_choices(screen: GangsScreen, model: Model) -> Choices:
    store, gang_id = screen.store, screen.gang.id
    choices: Choices = [
        Choice("State…", partial(card_dialogs.edit_state, screen, model), "S"),
        Choice("Skills…", partial(card_dialogs.edit_skills, screen, model), "K"),
        Choice("Notes…", partial(card_dialogs.edit_notes, screen, model), "N"),
        Choice("New equipment set…", partial(card_dialogs.edit_set, screen, model)),
        Choice(f"Add a modifier to {model.name}…", partial(editing.edit_modifier, screen, model)),
        Choice("Choose a portrait…", partial(portraits.pick_portrait, screen, model)),
    ]
    if portrait(store, model.id):
        choices.append(Choice("Remove the portrait", partial(set_portrait, store, gang_id, model.id, b"")))
    if model.category == Category.BEAST:
        owners = (
            m
            for m in screen.gang.models
            if m.serving and m.category not in (Category.BEAST, Category.CREW) and m.id != model.owner
        )
        give = partial(_give_beast, screen, model)
        choices.append(
            Choice(
                "Give to…",
                tiles.asking(screen, "Give to", [(m.name, m.type, partial(give, m)) for m in owners]),
            )
        )
    others = [
        (row.name, "", partial(_copy, screen, model, row.id)) for row in store.gangs() if row.id != gang_id
    ]
    choices += [
        None,
        Choice("Hire a copy", partial(_copy, screen, model, gang_id), "Ctrl+D"),
        Choice("Hire into another gang…", tiles.asking(screen, f"Who hires {model.title}?", others)),
        Choice("Move up", partial(models.shift, store, gang_id, model.id, -1), "Ctrl+Up"),
        Choice("Move down", partial(models.shift, store, gang_id, model.id, 1), "Ctrl+Down"),
        None,
    ]
    if model.serving:
        choices.append(Choice(f"Retire {model.name}", partial(models.retire, store, gang_id, model.id)))
    elif model.state == State.DEAD and model.items:
        choices.append(Choice("Recover the gear", partial(models.recover_gear, store, gang_id, model.id)))
    return choices


def _give_beast(screen: GangsScreen, beast: Model, owner: Model) -> None:
    what = f"{beast.name} to {owner.name}"
    models.update(
        screen.store, screen.gang.id, replace(beast, owner=owner.id), f"Give {what}", f"Gave {what}"
    )


def _vehicle_choices(screen: GangsScreen, vehicle: Vehicle) -> Choices:
    return [
        Choice("Crew…", partial(pop_up, screen.more_button, tiles.crew_choices(screen))),
        Choice(f"Add a modifier to {vehicle.name}…", partial(editing.edit_modifier, screen, vehicle)),
        None,
    ]


def _record_choices(screen: GangsScreen) -> Choices:
    if screen.current in (OVERVIEW, STASH):
        return []
    return [Choice(*each) for each in card.choices(screen, screen.gang, screen.current)]


def card_choices(screen: GangsScreen) -> Choices:
    model, vehicle = on_view(screen)
    if not (holder := model or vehicle):
        return _gang_choices(screen)
    remove = partial(_remove, screen, holder)
    return [
        Choice("XP, injuries and repairs…", partial(pop_up, screen.more_button, _record_choices(screen))),
        *(_vehicle_choices(screen, vehicle) if vehicle else []),
        *(_model_choices(screen, model) if model else []),
        *([] if model else [Choice("Sell…", partial(parting.sell, screen, holder.id, holder.name))]),
        Choice("Remove and refund", partial(remove, refund=True)),
        Choice("Remove with no refund", partial(remove, refund=False)),
    ]


def card_menu(screen: GangsScreen) -> None:
    pop_up(screen.more_button, card_choices(screen))


def gang_menu(screen: GangsScreen) -> None:
    others = (row for row in screen.store.gangs() if row.id != screen.gang.id)
    choices: Choices = [Choice(row.name, partial(screen.show_gang, row.id)) for row in others]
    found = Choice("Found a gang…", partial(founding.found, screen), "Ctrl+N")
    pop_up(screen.gang_button, [*choices, found, None, *_gang_choices(screen)])


def tile_menu(screen: GangsScreen, tile_id: str) -> None:
    """A tile with one thing to do does it at once."""
    if tile_id.startswith("key:"):
        by_key(screen, tile_id.split(":")[1])
        return
    choices = tiles.choices(screen, tile_id)
    if len(choices) == 1 and choices[0] and choices[0].action:
        choices[0].action()
    else:
        pop_up(screen, choices, screen.menu_at)


def by_key(screen: GangsScreen, key: str) -> None:
    if not screen.gang.name:
        return
    for choice in (*card_choices(screen), *_record_choices(screen), *_gang_choices(screen)):
        if choice and choice.key == key and choice.action:
            choice.action()
            return


def equip(screen: GangsScreen) -> None:
    model, vehicle = on_view(screen)
    holder = vehicle or model
    open_shop(screen, holder.id if holder else STASH)


def edit_current(screen: GangsScreen) -> None:
    model, vehicle = on_view(screen)
    if vehicle:
        editing.edit_vehicle(screen, vehicle)
    elif model:
        editing.edit_model(screen, model)
    elif screen.current == OVERVIEW:
        founding.edit_gang(screen)
