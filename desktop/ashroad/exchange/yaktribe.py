"""YakTribe's JSON export of an Underhive gang."""

import html
import re
from collections.abc import Callable
from typing import Any, TypeVar

from ashroad.engine.errors import Refused
from ashroad.exchange import limits, values
from ashroad.exchange.stated import Listed, StatedGang, StatedModel
from ashroad.exchange.values import at, label, quoted
from ashroad.necromunda.gang.model import Alignment, State
from ashroad.necromunda.profile import STATS, Kind

T = TypeVar("T")

_ALIGNMENTS = {label(each): each for each in Alignment}
_PLACES = {
    "territories": "Territories",
    "campaign_territories": "Campaign territories",
    "campaign_rackets": "Rackets",
}
# Only whole entities: the standard function would also read "R&not" as one.
_ENTITY = re.compile(r"&#?\w{1,10};")


def _text(value: object) -> str:
    if isinstance(value, dict | list | bool):
        raise Refused(f"{quoted(value)} should be text or a number.")
    return _ENTITY.sub(lambda found: html.unescape(found[0]), "" if value is None else str(value))


class _Fields:
    """An object of the file. It remembers which keys were asked for, so that the rest can be reported."""

    def __init__(self, data: object, *unused: str) -> None:
        if not isinstance(data, dict):
            raise Refused(f"{quoted(data)} should be an object.")
        self._data = {label(key): (key, value) for key, value in data.items()}
        self._asked = set(map(label, unused))

    def raw(self, key: str) -> Any:
        self._asked.add(label(key))
        return self._data.get(label(key), (key, None))[1]

    def read(self, key: str, parse: Callable[[str], T]) -> T:
        with at(key):
            return parse(_text(self.raw(key)))

    def needed(self, key: str, parse: Callable[[str], T | None]) -> T:
        value = self.read(key, parse)
        if value is None or value == "":
            raise Refused(f"{key} is missing.")
        return value

    def each(self, key: str, limit: int = limits.ITEMS) -> list[Any]:
        value = self.raw(key)
        found = value if isinstance(value, list) else [] if value in (None, "", {}) else [value]
        limits.at_most(len(found), limit, "entries", key)
        return found

    def names(self, key: str) -> tuple[str, ...]:
        found = self.each(key)
        with at(key):
            return tuple(filter(None, (values.name(_text(each)) for each in found)))

    def unknown(self) -> list[str]:
        return [key for name, (key, _) in self._data.items() if name not in self._asked]


def _items(fields: _Fields, key: str, unknown: list[str]) -> tuple[Listed, ...]:
    items: list[Listed] = []
    for number, each in enumerate(fields.each(key), 1):
        with at(f"{key} {number}"):
            item = _Fields(each if isinstance(each, dict) else {"name": each})
            copies = item.read("qty", lambda text: values.figure(text, 0, limits.ITEMS))
            items += [Listed(item.needed("name", values.name))] * (1 if copies is None else copies)
        unknown += item.unknown()
    limits.at_most(len(items), limits.ITEMS, "items", key)
    return tuple(items)


def _stat(text: str) -> int | None:
    return (values.figure(text, 0, limits.STAT) or 0) if text.strip() else None


def _time(text: str) -> str:
    """The site does not pad its hours."""
    parts = re.fullmatch(r"(\d{4})-(\d\d?)-(\d\d?)[ T](\d\d?):(\d\d):(\d\d)", text.strip())
    return "-".join(part.zfill(2) for part in parts.groups()) if parts else ""


def _fighter(data: object, where: str, unknown: list[str], remarks: list[str]) -> StatedModel:
    with at(where):
        fields = _Fields(data, "label_id", "image", "datetime_added")
        kind = fields.read("type", values.name)
        name = fields.read("name", values.name) or kind or fields.needed("name", values.name)
    where = f"{where} ({name})"
    with at(where):
        status = fields.read("status", values.name)
        if status and not values.state(status):
            remarks.append(
                f"{name} has the status {quoted(status)}, which is not known, and is taken as fit."
            )
        fighter = StatedModel(
            name=name,
            where=where,
            outside_id=fields.read("ganger_id", values.name),
            type=kind,
            cost=fields.needed("cost", values.credits),
            stats={stat: fields.needed(stat, _stat) for stat in STATS[Kind.FIGHTER]},
            xp=fields.read("xp", values.count),
            kills=fields.read("kills", values.count),
            advances=fields.read("advance_count", lambda text: values.figure(text, 0, limits.ITEMS)),
            equipment=_items(fields, "equipment", unknown),
            skills=fields.names("skills"),
            injuries=fields.names("injuries"),
            state=values.state(status) or State.FIT,
            notes=fields.read("notes", values.note),
            changed=fields.read("datetime_updated", _time),
        )
    unknown += fields.unknown()
    return fighter


def _notes(gang: _Fields) -> str:
    """The gang's own notes, and then what a roster has no field for."""
    extras = {title: ", ".join(gang.names(key)) for key, title in _PLACES.items()}
    extras |= {"Allegiance": gang.read("allegiance", values.name), "Meat": gang.read("meat", values.name)}
    lines = [f"{title}: {text}" for title, text in extras.items() if text not in ("", "0", "Unaligned")]
    return "\n".join((gang.read("gang_notes", values.note), *lines)).strip()


def is_yaktribe(document: object) -> bool:
    return isinstance(document, dict) and "gang" in map(label, document)


def read(document: object) -> tuple[StatedGang, list[str]]:
    """The gang, and what the player should be told about the file."""
    top, remarks = _Fields(document), list[str]()
    with at("gang"):
        gang = _Fields(top.raw("gang"), "campaign", "url", "wealth", "gang_image")
    name, unknown = gang.needed("gang_name", values.name), top.unknown()
    if not isinstance(gang.raw("gangers"), list):
        raise Refused("gangers should be a list of fighters.")
    fighters: dict[str, StatedModel] = {}
    for number, each in enumerate(gang.each("gangers", limits.MODELS), 1):
        fighter = _fighter(each, f"Fighter {number}", unknown, remarks)
        if (first := fighters.setdefault(fighter.outside_id or fighter.where, fighter)) is not fighter:
            raise Refused(f"{fighter.where} has the same ganger_id as {first.where}.")
    site_id = gang.read("gang_id", values.name)
    stated = StatedGang(
        name=name,
        outside_id=site_id and f"yaktribe:{site_id}",
        type=gang.read("gang_type", values.name),
        models=tuple(fighters.values()),
        stash=_items(gang, "stash", unknown),
        credits=gang.read("credits", values.credits),
        reputation=gang.read("reputation", values.credits),
        alignment=_ALIGNMENTS.get(gang.read("alignment", label)),
        notes=_notes(gang),
        rating=gang.read("gang_rating", values.credits),
        final_stats=False,
        complete=True,
    )
    return stated, remarks + values.unknown_keys([*gang.unknown(), *unknown])
