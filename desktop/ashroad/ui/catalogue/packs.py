"""Saving the campaign's own entries as a pack, and loading a friend's."""

from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.services import packs
from ashroad.services.catalogue import custom_entries
from ashroad.ui.catalogue.sheets import KIND_NAMES
from ashroad.ui.files.pickers import file_name, pick_file, pick_target
from ashroad.ui.screen import Screen
from ashroad.ui.widgets.cards import Card, CardList, Section
from ashroad.ui.widgets.dialog import Dialog, tell
from ashroad.ui.widgets.page import add
from ashroad.ui.widgets.text import note

_FILES = "Ashroad packs (*.json)"
_GROUPS = ("New", "Overriding the built-in entry", "Replacing your own entry", "Already the same here")


def _entries(count: int) -> str:
    return f"{count} {'entry' if count == 1 else 'entries'}"


def save_pack(screen: Screen) -> None:
    def save(path: Path) -> None:
        screen.context.tell(f"Saved {_entries(packs.save_pack(screen.store, path))} to {path.name}")

    if not custom_entries(screen.store):
        raise Refused(packs.NOTHING_TO_SAVE)
    name = file_name(f"{screen.store.campaign().name} house rules", ".json")
    pick_target(screen, "Save a pack", _FILES, name, save)


def load_pack(screen: Screen) -> None:
    pick_file(screen, "Load a pack", f"{_FILES};;All files (*)", lambda path: _preview(screen, path))


def _preview(screen: Screen, path: Path) -> None:
    try:
        entries = packs.read_pack(path)
    except Refused as refusal:
        tell(screen, "That pack cannot be loaded", str(refusal))
        return
    found = packs.preview(screen.store, entries)
    if not found.changes:
        screen.context.tell(f"Everything in {path.name} is here already.")
        return

    def load() -> None:
        packs.load_pack(screen.store, entries, path.stem)
        screen.context.tell(f"Loaded {_entries(len(found.changes))} from {path.name}")

    cards = CardList("Entries in the pack")
    cards.set_sections(
        [
            Section(
                title,
                [
                    Card(f"{each.kind}/{each.key}", each.name, right=KIND_NAMES[each.kind][1])
                    for each in group
                ],
                str(len(group)),
            )
            for title, group in zip(_GROUPS, found, strict=True)
            if group
        ]
    )
    dialog = Dialog(screen, "Load a pack", path.name, width=580, height=520)
    add(dialog.body, note("Models already on a roster, and past battles, stay as they are."), cards)
    dialog.set_action(f"Load {_entries(len(found.changes))}", load)
    dialog.open()
