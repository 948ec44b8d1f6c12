"""Packs: a campaign's own catalogue entries, as a JSON file to hand to a friend."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from ashroad.engine.errors import Refused
from ashroad.exchange import json_text
from ashroad.necromunda.catalogue.book import E
from ashroad.necromunda.catalogue.entries import KINDS, Entry
from ashroad.necromunda.catalogue.terms import Arc, Category, GearKind, Operator, WeaponKind
from ashroad.services.catalogue import catalogue, custom_entries, remove_entry, save_entries
from ashroad.services.saving import save
from ashroad.store.store import Store

FORMAT = "ashroad-pack"
VERSION = 1
GAME = "necromunda"
LARGEST = 2_000_000
DEEPEST = 12
MOST_ENTRIES = 5_000
NOTHING_TO_SAVE = "There is nothing to put in a pack yet. Add or override an entry first."

_HEADER = {"format": FORMAT, "version": VERSION, "game": GAME}
_TERMS = {
    term.casefold(): str(term) for terms in (Category, WeaponKind, GearKind, Operator, Arc) for term in terms
}
_TERM_FIELDS = {"category", "operator", "arcs", "weapon_types"}
_NAMED_KEYS = {"gang_costs", "founding_rarity"}
# A figure as a table prints it: 4+, 5" or −1.
_PRINTED = re.compile(r'\s*([-−+]?[0-9]{1,6})\s*[+"]?\s*')
_PRINTED_FIELDS = {"short", "long", "acc_short", "acc_long", "strength", "ap", "damage", "ammo", "save"}


class Preview(NamedTuple):
    """What loading a pack would do."""

    new: list[Entry]
    overriding: list[Entry]  # a built-in entry
    replacing: list[Entry]  # one of the campaign's own
    same: list[Entry]

    @property
    def changes(self) -> list[Entry]:
        return self.new + self.overriding + self.replacing


def save_pack(store: Store, path: Path) -> int:
    """Write the campaign's own entries, and say how many there were."""
    entries = list(custom_entries(store))
    if not entries:
        raise Refused(NOTHING_TO_SAVE)
    pack: dict[str, Any] = dict(_HEADER)
    for entry in entries:
        pack.setdefault(entry.kind, []).append(entry.model_dump(mode="json", exclude_defaults=True))
    text = json.dumps(pack, indent=1, ensure_ascii=False).encode() + b"\n"
    if len(text) > LARGEST or len(entries) > MOST_ENTRIES:
        raise Refused(f"A pack holds {MOST_ENTRIES:,} entries and {LARGEST // 1_000_000} MB at most.")
    save(store, path, text)
    return len(entries)


def read_pack(path: Path) -> list[Entry]:
    """Every entry of a pack, or a refusal that names the first bad one."""
    try:
        with path.open("rb") as file:
            return _entries(_parse(file.read(LARGEST + 1)))
    except OSError as error:
        raise Refused(f"{path.name} cannot be read: {error.strerror}.") from error
    except Refused as refusal:
        raise Refused(f"Nothing was loaded from {path.name}. {refusal}") from refusal


def preview(store: Store, entries: Sequence[Entry]) -> Preview:
    book, own = catalogue(store), {(entry.kind, entry.key) for entry in custom_entries(store)}
    found = Preview([], [], [], [])
    for entry in entries:
        present = book.get(type(entry), entry.key)
        if present is None:
            found.new.append(entry)
        elif present == entry:
            found.same.append(entry)
        else:
            (found.replacing if (entry.kind, entry.key) in own else found.overriding).append(entry)
    return found


def load_pack(store: Store, entries: Sequence[Entry], name: str) -> None:
    """One step of undo. Models that are already on a roster stay as they are."""
    if changes := preview(store, entries).changes:
        save_entries(store, changes, f"Load the pack {name}")


def put_entry(store: Store, entry: Entry, old: Entry | None = None) -> None:
    """Add an entry, or save it as an edit of `old`. One of the campaign's own moves to its new name."""
    if entry == old:
        return
    moved = old is None or old.key != entry.key
    if moved and catalogue(store).get(type(entry), entry.key):
        raise Refused(f"“{entry.name}” is in the catalogue already. Edit that one, or choose another name.")
    with store.operation(f"{'Edit' if old else 'Add'} {entry.name} in the catalogue"):
        if moved and old and old in custom_entries(store):
            remove_entry(store, old)
        save_entries(store, [entry])


def build_entry(kind: type[E], fields: Mapping[str, Any]) -> E:
    """Refused, with the field and the cause, unless these make a sound entry."""
    try:
        return kind.model_validate_json(json.dumps(_tidy(fields)))
    except ValidationError as error:
        fault = error.errors(include_url=False)[0]
        place = " › ".join(str(part + 1) if isinstance(part, int) else _short(part) for part in fault["loc"])
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            cause = "there is no such field"
        elif fault["type"] in ("missing", "string_too_short", "too_short"):
            cause = "it is needed"
        elif fault["type"] == "string_pattern_mismatch":
            cause = "it should be C, E, or R or I with a number, such as R9"
        raise Refused(f"{place or 'text'}: {cause[0].lower()}{cause[1:]}.") from error


def _short(text: object) -> str:
    """Part of what a file holds, fit to quote on one line."""
    return " ".join(str(text)[:60].encode(errors="replace").decode().split())


def _parse(raw: bytes) -> Any:
    if len(raw) > LARGEST:
        raise Refused(f"It is larger than {LARGEST // 1_000_000} MB, the limit for a pack.")
    return json_text.parse(raw, DEEPEST, _without_repeats)


def _field(key: str) -> str:
    return re.sub(r"[ -]+", "_", key.strip().casefold())


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    seen = set()
    for key, _ in pairs:
        if _field(key) in seen:
            raise Refused(f"“{_short(key)}” is given twice in one place.")
        seen.add(_field(key))
    return dict(pairs)


def _entries(pack: Any) -> list[Entry]:
    lists = {_field(key): value for key, value in pack.items()} if isinstance(pack, dict) else {}
    form, version, game = (str(lists.pop(key, "")).strip().casefold() for key in _HEADER)
    if form != FORMAT:
        raise Refused(f'It is not an Ashroad pack, which begins with "format": "{FORMAT}".')
    if version.removesuffix(".0") != str(VERSION):
        raise Refused(
            f"It is a pack of version “{_short(version)}”, and this Ashroad reads version {VERSION}."
        )
    if game not in ("", GAME):
        raise Refused(f"It is a pack for another game: {_short(game)}.")
    entries: dict[tuple[str, str], Entry] = {}
    for kind, listed in lists.items():
        if kind not in KINDS:
            raise Refused(f"“{_short(kind)}” is no kind of entry. The kinds are {', '.join(KINDS)}.")
        if not isinstance(listed, list | None):
            raise Refused(f"“{kind}” should be a list of entries.")
        if len(entries) + len(listed or ()) > MOST_ENTRIES:
            raise Refused(f"It has more than {MOST_ENTRIES:,} entries, the limit for a pack.")
        for number, fields in enumerate(listed or (), 1):
            entry = _entry(kind, number, fields)
            if entries.setdefault((kind, entry.key), entry) != entry:
                raise Refused(f"In {kind}, “{entry.name}” is listed twice, with different values.")
    if not entries:
        raise Refused("It has no entries.")
    return list(entries.values())


def _entry(kind: str, number: int, fields: Any) -> Entry:
    if not isinstance(fields, dict):
        raise Refused(f"In {kind}, entry {number} should be an object with a name.")
    try:
        return build_entry(KINDS[kind], fields)
    except Refused as refusal:
        name = next(
            (f" (“{_short(text)}”)" for key, text in fields.items() if _field(key) == "name" and text), ""
        )
        raise Refused(f"In {kind}, entry {number}{name}, {refusal}") from refusal


def _tidy(value: Any, field: str = "", parent: str = "") -> Any:
    """Put what a person would type into the catalogue's own spelling."""
    if isinstance(value, dict) and field in _NAMED_KEYS:
        return {_tidy(key, "category" if field == "founding_rarity" else ""): n for key, n in value.items()}
    if isinstance(value, dict):
        # A null is a field left out, except that no item becomes free that way.
        given = {
            _field(key): each for key, each in value.items() if each is not None or _field(key) == "cost"
        }
        return {key: _tidy(each, key, field) for key, each in given.items()}
    if isinstance(value, list | tuple):
        return [_tidy(each, field, parent) for each in value]
    if not isinstance(value, str):
        return value
    if field in ("notes", "effect"):
        return value
    # Names are matched and shown on one line, so pasted spaces and control characters must not count.
    text = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", value).split())
    if field in _TERM_FIELDS:
        return _TERMS.get(text.casefold(), text)
    if (parent == "stats" or field in _PRINTED_FIELDS) and (figure := _PRINTED.fullmatch(text)):
        return int(figure[1].replace("−", "-"))
    return text.upper() if field == "rarity" else text.lower() if field == "stat" else text
