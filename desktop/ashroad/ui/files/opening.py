"""Making and opening campaigns, and saying why one would not open."""

from contextlib import suppress
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name

from ashroad.engine.errors import Refused
from ashroad.services import backups, campaigns
from ashroad.store.errors import Damaged
from ashroad.store.files import SUFFIX
from ashroad.store.store import Store
from ashroad.ui.files.keeping import CAMPAIGN_FILES, campaign_name, when
from ashroad.ui.files.pickers import file_name, pick_file, pick_target
from ashroad.ui.screens import GAMES
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.dialog import Dialog, tell
from ashroad.ui.widgets.fields import form, text_field
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.text import note, section
from ashroad.ui.widgets.tiles import Tile, TileGrid
from ashroad.ui.window import Window

_SPARES = 20


def _unused_path(name: str) -> Path:
    return campaigns.unused_path(campaigns.home() / file_name(name, SUFFIX))


def demo_store(game: str = campaigns.DEFAULT_GAME) -> Store:
    """A fresh copy each time. Earlier copies are kept, since a player may have made one their own."""
    if not GAMES[game].demo:
        raise Refused(f"{GAMES[game].title} has no demo.")
    fill = resolve_name(GAMES[game].demo)
    store = campaigns.new(_unused_path("Demo"), game=game)
    fill(store)
    return store


def spare_store() -> Store:
    """Something to show when the campaign that was asked for cannot be opened.

    It stays off the recent list, so that the next launch tries the player's own campaign again.
    """
    for path in islice(campaigns.numbered(campaigns.default_path()), _SPARES):
        with suppress(Refused):
            if not path.exists():
                return Store.create(path, name=path.stem, game=campaigns.DEFAULT_GAME)
            store = Store(path)
            if store.campaign().game in GAMES:
                return store
            store.close()
    raise Refused(f"No campaign can be opened or made in {campaigns.home()}.")


def explain(window: Window, refusal: Refused) -> None:
    """Say why a campaign did not open, and offer a damaged one's newest backup."""
    showing = f"The window is showing {window.store.path.name} instead."
    dialog = tell(window, "That campaign did not open", f"{refusal} It has not been changed. {showing}")
    dialog.footer.addWidget(Button("Open another…", lambda: _choose_instead(dialog, window), key="O"))
    if isinstance(refusal, Damaged) and (kept := backups.backups_of(refusal.path)):
        newest = kept[0]
        dialog.body.addWidget(
            note(
                f"Its newest backup is from {when(newest)} ({backups.summary(newest)}). "
                "Restoring it keeps the damaged file too."
            )
        )
        dialog.set_action("Restore the backup", lambda: window.use(backups.restore(refusal.path, newest)))


def _choose_instead(dialog: Dialog, window: Window) -> None:
    dialog.dismiss()
    choose_campaign(window)


def open_path(window: Window, path: Path) -> None:
    if path.resolve() == window.store.path:
        window.tell(f"{path.name} is the campaign on view.")
        return
    try:
        window.use(campaigns.open_campaign(path))
    except Refused as refusal:
        explain(window, refusal)


def choose_campaign(window: Window) -> None:
    pick_file(
        window, "Open a campaign", f"{CAMPAIGN_FILES};;All files (*)", lambda path: open_path(window, path)
    )


def open_demo(window: Window) -> None:
    window.use(demo_store(window.store.campaign().game))


class NewCampaign(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "New campaign", width=560)
        self._window = window
        self._game = campaigns.DEFAULT_GAME
        self._name = text_field("Name", "New campaign")
        self._games = TileGrid("Game", 220)
        self._games.pressed.connect(self._choose)
        self._choose(self._game)
        kept = note(f"It is kept in {campaigns.home()}, and every change is saved as you make it.")
        add(self.body, form(self._name), 4, section("Game"), self._games, kept)
        self.footer.addWidget(Button("Create elsewhere…", self._pick_place))
        self.set_action("Create", lambda: self._create(_unused_path(self._name.text())))
        self.open()

    def _choose(self, game: str) -> None:
        self._game = game
        self._games.set_tiles(
            [
                Tile(key, entry.title, entry.summary, icon="check" if key == game else "", chosen=key == game)
                for key, entry in GAMES.items()
            ]
        )

    def _pick_place(self) -> None:
        name = file_name(campaign_name(self._name.text()), SUFFIX)
        pick_target(self, "Create a campaign", CAMPAIGN_FILES, name, self._create)

    def _create(self, path: Path) -> None:
        self._window.use(campaigns.new(path, campaign_name(self._name.text()), self._game))
