"""The catalogue of one campaign: the built-in entries, with the campaign's own on top."""

import uuid
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from ashroad.necromunda.catalogue.book import Catalogue, built_in
from ashroad.necromunda.catalogue.entries import KINDS, Entry
from ashroad.store.records import Document
from ashroad.store.store import Store

KIND = "catalogue"

_built: WeakKeyDictionary[Store, tuple[list[Document], Catalogue]] = WeakKeyDictionary()


def _document(entry: Entry) -> Document:
    # The id follows from the key, so saving an entry again replaces it.
    id = uuid.uuid5(uuid.NAMESPACE_OID, f"{KIND}/{entry.kind}/{entry.key}")
    fields = entry.model_dump(mode="json", exclude_defaults=True)
    return Document(id=str(id), kind=KIND, data={"kind": entry.kind, "entry": fields})


def _entries(documents: Iterable[Document]) -> list[Entry]:
    entries = (KINDS[each.data["kind"]].model_validate(each.data["entry"]) for each in documents)
    return sorted(entries, key=lambda entry: (entry.kind, entry.key))


def custom_entries(store: Store) -> list[Entry]:
    return _entries(store.documents(KIND))


def catalogue(store: Store) -> Catalogue:
    """The same object until a custom entry changes."""
    documents = store.documents(KIND)
    if not documents:
        return built_in()
    if store not in _built or _built[store][0] != documents:
        _built[store] = documents, Catalogue((*built_in(), *_entries(documents)))
    return _built[store][1]


def save_entries(store: Store, entries: Iterable[Entry], label: str = "") -> None:
    """Adds or overrides entries in one step of undo. No model that exists is changed."""
    entries = list(entries)
    what = entries[0].name if len(entries) == 1 else f"{len(entries)} entries"
    with store.operation(label or f"Save {what} in the catalogue") as op:
        for entry in entries:
            op.put(_document(entry))


def remove_entry(store: Store, entry: Entry) -> None:
    """Removes a custom entry. If it overrode a built-in one, that shows again."""
    with store.operation(f"Remove {entry.name} from the catalogue") as op:
        op.delete(_document(entry))
