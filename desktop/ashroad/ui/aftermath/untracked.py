"""Choosing the gangs of a battle that was played without the tracker."""

from collections.abc import Callable

from ashroad.engine.errors import Refused
from ashroad.services.aftermath.results import log_battle
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import form, text_field, tick_field
from ashroad.ui.widgets.page import add, column, scrolling
from ashroad.ui.widgets.text import section


def ask_gangs(screen: Screen, logged: Callable[[str], object]) -> None:
    gangs = screen.store.gangs()
    if not gangs:
        raise Refused("Found a gang on the Gangs screen first.")
    ticks = {gang.id: tick_field(gang.name, len(gangs) <= 2) for gang in gangs}
    opponent = text_field("Other opponent", placeholder="One with no roster here")
    name = text_field("Name", placeholder="The scenario, if you like")

    def log() -> None:
        chosen = [id for id, tick in ticks.items() if tick.isChecked()]
        logged(log_battle(screen.store, chosen, name.text(), opponent.text()))

    height = min(640, 310 + 32 * len(gangs))
    dialog = Dialog(screen, "Log a battle", "Played without the tracker", height=height)
    add(dialog.body, section("Who fought?"), scrolling(column(*ticks.values(), None)), form(opponent, name))
    dialog.set_action("Log it", log)
    dialog.open()
