"""Starting a campaign, and its settings."""

from dataclasses import replace

from ashroad.necromunda.campaign.model import Style
from ashroad.services.campaign import arbitration, chronicle, running
from ashroad.ui.campaign.desk import Desk
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import form, number_field, text_field, tick_field
from ashroad.ui.widgets.text import note
from ashroad.ui.widgets.tiles import Tile, TileGrid

_STYLES = {
    Style.FREE_FORM: (
        "F",
        "flag",
        "No calendar. Play when you like, and add territories and Downtime if you want them.",
    ),
    Style.DOMINION: (
        "D",
        "shield",
        "A home for each gang and a pool of Territories to occupy, and then to take from each other. "
        "They pay after every battle.",
    ),
    Style.ASH_WASTES: (
        "A",
        "vehicle",
        "Traders and Raiders fight for the roads. Road Sections and trade routes pay as each cycle opens.",
    ),
}


def start_campaign(desk: Desk) -> None:
    dialog, tiles = Dialog(desk, "Start a campaign", width=560), TileGrid("Styles", 999)
    played = len(chronicle.reports(desk.store))
    count = tick_field(
        "Count the battles played so far",
        ticked=not desk.campaign.ended and desk.campaign.style == Style.FREE_FORM,
    )
    chosen = [Style.DOMINION]

    def choose(style: str) -> None:
        chosen[0] = Style(style)
        tiles.set_tiles(
            [Tile(s, s, text, key, icon=icon, chosen=s == style) for s, (key, icon, text) in _STYLES.items()]
        )

    def start() -> None:
        desk.play(running.begin(desk.store, chosen[0], count_earlier=count.isChecked()))

    choose(chosen[0])
    tiles.pressed.connect(choose)
    dialog.body.addWidget(tiles)
    if played:
        dialog.body.addWidget(count)
    if desk.campaign.territories or desk.campaign.cycle > 1:
        dialog.body.addWidget(
            note("The calendar, territories and resources start afresh. Rosters stay as they are.")
        )
    dialog.set_action("Start", start)
    dialog.open(dialog)


def edit_settings(desk: Desk) -> None:
    old = desk.campaign.settings
    name = text_field("Name", desk.store.campaign().name)
    numbers = {
        key: number_field(label, getattr(old, key), least, most)
        for key, (label, least, most) in arbitration.NUMBERS.items()
    }
    alignment = tick_field("Law Abiding and Outlaw are in use", old.alignment)

    def save() -> None:
        values = {key: field.value() for key, field in numbers.items()}
        new = replace(old, alignment=alignment.isChecked(), **values)  # type: ignore[arg-type]  # all are numbers
        arbitration.change_settings(desk.store, new, name.text())

    dialog = Dialog(desk, "Campaign settings", old.style, width=600)
    dialog.body.addLayout(form(name, *numbers.values(), alignment))
    dialog.set_action("Save", save)
    dialog.open()
