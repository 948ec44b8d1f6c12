"""The dialogs of a whole gang: founding it, its details, its credits and its history."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QSpinBox

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.entries import GangType
from ashroad.necromunda.gang.model import Alignment
from ashroad.necromunda.gang.skill_access import RANKING_GANGS
from ashroad.services.campaign.state import settings
from ashroad.services.catalogue import catalogue
from ashroad.services.roster import gangs
from ashroad.ui.catalogue.inputs import prose
from ashroad.ui.files.opening import open_demo
from ashroad.ui.gangs import words
from ashroad.ui.gangs.screen import GangsScreen
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, form, number_field, text_field, tick_field
from ashroad.ui.widgets.lines import LogList
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.text import note
from ashroad.ui.window import Window

MOST_CREDITS = 999_999


_RANKS = ("First Primary set", "Second Primary set", "First Secondary set", "Second Secondary set")


def _rank_fields(screen: GangsScreen, chosen: tuple[str, ...] = ()) -> list[QComboBox]:
    names = [name for name in catalogue(screen.store).skill_sets() if name != "Leadership"]
    options, start = [(name, name) for name in names], (*chosen, *names)
    return [choice_field(label, options, name) for label, name in zip(_RANKS, start, strict=False)]


def found(screen: GangsScreen) -> None:
    types = sorted(entry.name for entry in catalogue(screen.store).all(GangType))
    name, agreed = text_field("Name"), settings(screen.store)
    gang_type = choice_field("Gang type", [(each, each) for each in types], "Orlock")
    budget = number_field("Budget", agreed.budget, 0, MOST_CREDITS)
    allowance = number_field("Vehicle allowance", agreed.allowance, 0, MOST_CREDITS)
    skirmish = tick_field("For a skirmish")
    ranks = _rank_fields(screen)
    fields = form(name, gang_type, *ranks, budget, allowance, skirmish)

    def save() -> None:
        gang = gangs.found_gang(
            screen.store,
            name.text(),
            gang_type.currentData(),
            budget.value(),
            allowance.value(),
            skirmish=skirmish.isChecked(),
            skill_ranks=tuple(field.currentData() for field in ranks if field.isVisible()),
        )
        screen.show_gang(gang.id)

    def offer_ranks() -> None:
        for field in ranks:
            fields.setRowVisible(field, gang_type.currentData() in RANKING_GANGS)

    dialog = Dialog(screen, "Found a gang", width=620)
    about = note(
        "The allowance buys only crews, vehicles, their fittings and mounts, and is spent first. "
        "A skirmish gang may use the Trading Post, and keeps no spare credits."
    )
    add(dialog.body, fields, about)
    gang_type.currentIndexChanged.connect(offer_ranks)
    offer_ranks()
    dialog.set_action("Found", save)
    dialog.open()


def finish(screen: GangsScreen) -> None:
    gang = gangs.finish_founding(screen.store, screen.gang.id)
    screen.context.tell(f"{gang.name} is founded, with {words.number(gang.credits)} credits in the Stash.")


def edit_gang(screen: GangsScreen) -> None:
    gang = screen.gang
    name, reputation = text_field("Name", gang.name), number_field("Reputation", gang.reputation, 1, 9999)
    alignment = choice_field(
        "Alignment", [(a.value, a.value or "Not in use") for a in Alignment], gang.alignment
    )
    notes = prose("Notes", gang.notes)
    allowance = number_field("Vehicle allowance", gang.allowance, 0, MOST_CREDITS)
    availability = number_field(
        "Availability", -1 if gang.availability is None else gang.availability, -1, 99
    )
    availability.setSpecialValueText("Not in use")
    ranks = _rank_fields(screen, gang.skill_ranks) if gang.type in RANKING_GANGS else []

    def save() -> None:
        edited = replace(
            gang,
            name=name.text(),
            reputation=reputation.value(),
            alignment=Alignment(alignment.currentData()),
            allowance=allowance.value(),
            availability=None if availability.value() < 0 else availability.value(),
            skill_ranks=tuple(field.currentData() for field in ranks),
            notes=notes.read(),
        )
        gangs.edit_gang(screen.store, edited)

    dialog = Dialog(screen, f"Edit {gang.name}", gang.type)
    buying = allowance if gang.founding else availability
    dialog.body.addLayout(form(name, reputation, alignment, buying, *ranks, notes.widget))
    dialog.set_action("Save", save)
    dialog.open()


def _follow(field: QSpinBox, value: int) -> None:
    # Setting the field that is being typed in would rewrite its text.
    if field.value() != value:
        field.setValue(value)


def adjust_credits(screen: GangsScreen) -> None:
    gang = screen.gang
    amount = number_field("Add or take away", 0, -MOST_CREDITS, MOST_CREDITS)
    total = number_field("New total", gang.credits, gang.credits - MOST_CREDITS, gang.credits + MOST_CREDITS)
    amount.valueChanged.connect(lambda value: _follow(total, gang.credits + value))
    total.valueChanged.connect(lambda value: _follow(amount, value - gang.credits))
    reason = text_field("Reason", placeholder="Shown in the history")

    def save() -> None:
        if not amount.value():
            raise Refused("Type an amount, with a minus sign to take credits away.")
        gangs.adjust_credits(screen.store, gang.id, amount.value(), reason.text())

    dialog = Dialog(screen, "Adjust credits", f"{gang.name} has {words.number(gang.credits)}")
    dialog.body.addLayout(form(amount, total, reason))
    dialog.set_action("Save", save)
    dialog.open()


def history(screen: GangsScreen) -> None:
    gang, log = screen.gang, LogList("Full history")
    dialog = Dialog(
        screen, f"History of {gang.name}", words.purse(gang), width=720, height=640, cancel="Close"
    )
    dialog.body.addWidget(log)
    log.set_lines(words.history_lines(screen.store.entries(gang.id)))
    dialog.open()


def try_demo(screen: GangsScreen) -> None:
    if isinstance(window := screen.window(), Window):
        open_demo(window)
