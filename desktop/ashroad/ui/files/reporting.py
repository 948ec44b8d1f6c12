"""Saving a battle for a bug report."""

from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.services import bug_reports
from ashroad.services.battle import battles
from ashroad.services.dates import day
from ashroad.store.files import SUFFIX
from ashroad.ui.files.keeping import CAMPAIGN_FILES
from ashroad.ui.files.pickers import pick_target
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import choice_field, form
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.text import note
from ashroad.ui.window import Window


def save_battle(window: Window, fault: str = "") -> None:
    store = window.store
    options = [(battle.id, f"{battle.name} · {day(battle.started)}") for battle in store.battles()]
    if not options:
        raise Refused("This campaign has no battles yet. To send all of it, use File > Save a copy.")
    field = choice_field("Battle", options, battles.in_play(store))

    def pick() -> None:
        battle_id = field.currentData()

        def save(target: Path) -> None:
            bug_reports.save(store, battle_id, target, fault)
            window.tell(f"Saved the battle as {target.name}")

        pick_target(window, "Save a bug report", CAMPAIGN_FILES, f"Bug report{SUFFIX}", save)

    dialog = Dialog(window, "Save a battle for a bug report", width=580)
    holds = note(
        "The file holds this battle with every die, its rosters and the house rules"
        f"{', and the details of the fault' * bool(fault)}. It opens in Ashroad just where you are now. "
        "Nothing is sent anywhere."
    )
    add(dialog.body, form(field), holds)
    dialog.set_action("Save…", pick)
    dialog.open()
