"""What each game puts on the rail and in the File menu.

Code is named as "module:name", and is imported when it is first wanted.
"""

from typing import NamedTuple


class ScreenEntry(NamedTuple):
    """`name` is what `Context.go` takes, and `code` is a `Screen` class."""

    name: str
    label: str
    icon: str
    code: str


class FileCommand(NamedTuple):
    """`code` is a function of the screen on view."""

    label: str
    key: str
    code: str


class GameEntry(NamedTuple):
    """`demo` fills a new store. `drop` takes the screen on view and a file dropped on the window."""

    title: str
    summary: str
    screens: tuple[ScreenEntry, ...]
    commands: tuple[FileCommand, ...] = ()
    drop: str = ""
    demo: str = ""


GAMES = {
    "necromunda": GameEntry(
        "Necromunda",
        "The 2023 rules, with Ash Wastes vehicles.",
        demo="ashroad.services.demo:fill_demo",
        commands=(
            FileCommand("&Import a gang…", "Ctrl+I", "ashroad.ui.exchange.commands:import_file"),
            FileCommand("Import copied &cells…", "Ctrl+Shift+V", "ashroad.ui.exchange.commands:paste_cells"),
            FileCommand("Save a spreadsheet &template…", "", "ashroad.ui.exchange.commands:save_template"),
            FileCommand("&Export a gang…", "Ctrl+E", "ashroad.ui.exchange.commands:export_gang"),
            FileCommand("&Print…", "Ctrl+P", "ashroad.ui.printing.dialog:print_gang"),
        ),
        drop="ashroad.ui.exchange.commands:take_file",
        screens=(
            ScreenEntry("gangs", "Gangs", "gangs", "ashroad.ui.gangs.screen:GangsScreen"),
            ScreenEntry("battle", "Battle", "battle", "ashroad.ui.battle.screen:BattleScreen"),
            ScreenEntry("aftermath", "Aftermath", "aftermath", "ashroad.ui.aftermath.screen:AftermathScreen"),
            ScreenEntry("campaign", "Campaign", "campaign", "ashroad.ui.campaign.screen:CampaignScreen"),
            ScreenEntry("odds", "Odds", "odds", "ashroad.ui.odds.screen:OddsScreen"),
            ScreenEntry("catalogue", "Catalogue", "catalogue", "ashroad.ui.catalogue.screen:CatalogueScreen"),
        ),
    ),
    "commands": GameEntry(
        "Vehicle Commands",
        "Ramming Speed, Overcharge and Overkill. The table settles the rest.",
        demo="ashroad.services.forces.demo:fill_demo",
        screens=(
            ScreenEntry("forces", "Forces", "gangs", "ashroad.ui.forces.screen:ForcesScreen"),
            ScreenEntry("battle", "Battle", "battle", "ashroad.ui.battle.screen:BattleScreen"),
            ScreenEntry("aftermath", "Aftermath", "aftermath", "ashroad.ui.forces.aftermath:AftermathScreen"),
        ),
    ),
}
