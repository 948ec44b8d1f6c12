"""Looking after the open campaign: its name, copies of it, and its backups."""

from dataclasses import replace
from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.services import backups, campaigns
from ashroad.store.files import SUFFIX
from ashroad.store.store import Store
from ashroad.ui.files.pickers import file_name, pick_target
from ashroad.ui.widgets.button import Button
from ashroad.ui.widgets.cards import Card, CardList
from ashroad.ui.widgets.dialog import Dialog
from ashroad.ui.widgets.fields import form, text_field
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.text import Label, note
from ashroad.ui.window import Window

CAMPAIGN_FILES = f"Ashroad campaigns (*{SUFFIX})"


def campaign_name(typed: str) -> str:
    if not typed.strip():
        raise Refused("A campaign needs a name.")
    return " ".join(typed.split())


def when(backup: backups.Backup) -> str:
    time = backup.time.astimezone()
    return f"{time:%A} {time.day} {time:%B %Y, %H:%M}"


def rename(window: Window) -> None:
    store = window.store
    name = text_field("Name", store.campaign().name)

    def save() -> None:
        with store.operation("Rename the campaign") as op:
            op.put(replace(store.campaign(), name=campaign_name(name.text())))

    dialog = Dialog(window, "Rename campaign")
    add(dialog.body, form(name), note(f"Its file stays where it is: {store.path}"))
    dialog.set_action("Rename", save)
    dialog.open()


def save_copy(window: Window) -> None:
    def save(target: Path) -> None:
        backups.save_copy(window.store, target)
        window.tell(f"Saved a copy as {target.name}")

    name = file_name(f"{window.store.campaign().name} copy", SUFFIX)
    pick_target(window, "Save a copy", CAMPAIGN_FILES, name, save)


class RestoreDialog(Dialog):
    def __init__(self, window: Window) -> None:
        super().__init__(window, "Restore a backup", window.store.campaign().name, width=620, height=560)
        self._window = window
        self._backups: dict[str, backups.Backup] = {}
        self._list = CardList("Backups", "No backups yet. One is made when a changed campaign is opened.")
        self._list.selected.connect(self._describe)
        self._holds = Label("", "strong", wrap=True)
        kept = note("Nothing is lost by restoring: the campaign as it is now becomes a backup too.")
        add(self.body, kept, self._list, self._holds)
        self.footer.addWidget(Button("Back up now", self._back_up, key="B"))
        self._restore_button = self.set_action("Restore", self._restore)
        self._list_backups()
        self.open()

    def _list_backups(self) -> None:
        self._backups = {str(each.path): each for each in backups.backups_of(self._window.store.path)}
        self._list.set_cards(
            [
                Card(key, when(each), each.reason, right=f"{each.size / 1000:,.0f} kB")
                for key, each in self._backups.items()
            ]
        )
        self._restore_button.setEnabled(bool(self._backups))
        self._list.select(None)
        self._list.step(1)

    def _describe(self, key: str) -> None:
        self._holds.setText(backups.summary(self._backups[key]))

    def _back_up(self) -> None:
        backups.back_up(self._window.store, "Made by hand")
        self._list_backups()

    def _restore(self) -> None:
        window, backup = self._window, self._backups[self._list.current or ""]
        path = window.store.path
        campaigns.close(window.store)
        try:
            window.use(backups.restore(path, backup))
        except Refused as refusal:
            window.use(Store(path))
            window.tell(str(refusal), "bad")
        else:
            window.tell(f"Restored the backup of {when(backup)}")
