"""Ashroad's own gang file: one gang with its history, as versioned JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple
from datetime import datetime
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationError

from ashroad.engine.errors import Refused
from ashroad.exchange import limits
from ashroad.exchange.values import at, quoted, unknown_keys
from ashroad.necromunda.catalogue.entries import KINDS, Entry
from ashroad.necromunda.gang import codec
from ashroad.necromunda.gang.model import STASH, Gang, Model, Vehicle
from ashroad.services.packs import build_entry
from ashroad.store import records

FORMAT = "ashroad-gang"
VERSION = 1
GAME = "necromunda"

_HEADER = {"format": FORMAT, "version": VERSION, "game": GAME}


class Parcel(NamedTuple):
    gang: Gang
    lineage: list[str]
    history: list[records.Entry]  # oldest first
    documents: list[records.Document]
    custom: list[Entry]


def _time(text: str) -> str:
    if not 1971 <= datetime.fromisoformat(text).year <= 2999:
        raise ValueError("the year is out of range")
    return text


Id = Annotated[str, StringConstraints(min_length=1, max_length=200)]


class _Record(BaseModel, extra="allow", protected_namespaces=()):
    id: Id
    kind: Id
    model_id: Id | None = None
    battle_id: Id | None = None
    data: dict[str, Any] = {}


class _Shown(BaseModel, extra="allow"):
    """What the screens read from the data of a line of history."""

    allowance: int = 0
    battle: str = ""


def _shown(data: dict[str, Any]) -> dict[str, Any]:
    return data | _Shown.model_validate(data).model_dump(exclude_unset=True)


class _Line(_Record):
    data: Annotated[dict[str, Any], AfterValidator(_shown)] = {}
    text: str
    credits: int = 0
    time: Annotated[str, AfterValidator(_time)]


class _File(BaseModel, extra="allow"):
    gang: dict[str, Any]
    lineage: list[Id] = []
    history: list[_Line] = []
    documents: list[_Record] = []
    catalogue: dict[str, list[dict[str, Any]]] = Field(default_factory=dict)


def _fields(record: records.Entry | records.Document, shape: type[BaseModel]) -> dict[str, Any]:
    return {name: value for name in shape.model_fields if (value := getattr(record, name)) or name == "text"}


def write(parcel: Parcel) -> bytes:
    custom: dict[str, list[object]] = {}
    for entry in parcel.custom:
        custom.setdefault(entry.kind, []).append(entry.model_dump(mode="json", exclude_defaults=True))
    document = _HEADER | {
        "gang": codec.dump(parcel.gang),
        "catalogue": custom,
        "history": [_fields(entry, _Line) for entry in parcel.history],
        "documents": [_fields(each, _Record) for each in parcel.documents],
        "lineage": parcel.lineage,
    }
    return json.dumps(document, indent=1, ensure_ascii=False).encode() + b"\n"


def is_gang_file(document: object) -> bool:
    return isinstance(document, dict) and str(document.get("format")).strip().casefold() == FORMAT


def _unknown(given: object, known: object) -> Iterator[str]:
    if isinstance(given, dict) and isinstance(known, dict):
        for key, value in given.items():
            yield from _unknown(value, known[key]) if key in known else (key,)
    elif isinstance(given, list) and isinstance(known, list):
        for pair in zip(given, known, strict=False):
            yield from _unknown(*pair)


def _check_holder(holder: Model | Vehicle) -> None:
    limits.at_most(len(holder.items), limits.ITEMS, "items", quoted(holder.name))
    if not all(0 <= value <= limits.STAT for value in astuple(holder.stats)):
        raise Refused(f"{quoted(holder.name)} has a characteristic that is not between 0 and {limits.STAT}.")


def _check_roster(gang: Gang) -> None:
    limits.at_most(len(gang.models), limits.MODELS, "models")
    holders: list[Model | Vehicle] = [*gang.models, *gang.vehicles()]
    items = gang.every_item()
    limits.at_most(len(items), limits.ALL_ITEMS, "items")
    for name in (gang.name, *(holder.name for holder in holders)):
        if not name.strip():
            raise Refused("The gang, and each model and vehicle, needs a name.")
        # A copy's name can be a little longer than one that is typed.
        limits.at_most(len(name), 2 * limits.NAME, "characters", quoted(name))
    for holder in holders:
        _check_holder(holder)
    _check_ids(["", STASH, gang.id, *(holder.id for holder in holders), *(item.id for item in items)])


def _check_ids(ids: list[str]) -> None:
    for id, count in Counter(ids).items():
        if count > 1:
            raise Refused(f"The id {quoted(id)} is blank or is used twice.")


def _custom(listed: dict[str, list[dict[str, Any]]]) -> Iterator[Entry]:
    for kind, entries in listed.items():
        if kind not in KINDS:
            raise Refused(f"catalogue: {quoted(kind)} is no kind of entry.")
        limits.at_most(len(entries), limits.ROWS, "entries", kind)
        for number, fields in enumerate(entries, 1):
            with at(f"catalogue, {kind} {number}"):
                yield build_entry(KINDS[kind], fields)


def _body(document: dict[str, Any]) -> _File:
    version, game = str(document.get("version")).strip(), str(document.get("game", GAME)).strip()
    if version.removesuffix(".0") != str(VERSION):
        newer = " Update Ashroad to read it." * version.isdecimal()
        raise Refused(
            f"It is a gang file of version {quoted(version)}, and this Ashroad reads {VERSION}.{newer}"
        )
    if game.casefold() != GAME:
        raise Refused(f"It is a gang for another game: {quoted(game)}.")
    try:
        return _File.model_validate({key: value for key, value in document.items() if key not in _HEADER})
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refused(
            f"It cannot be read at {quoted('.'.join(map(str, fault['loc'])))}: {fault['msg']}."
        ) from error


def read(document: dict[str, Any]) -> tuple[Parcel, list[str]]:
    """The parcel, and what the player should be told about the file."""
    body = _body(document)
    if "id" not in body.gang:
        raise Refused("gang.id is missing.")
    gang = codec.load(Gang, body.gang)
    _check_roster(gang)
    unknown = [
        *(body.model_extra or ()),
        *_unknown(body.gang, codec.adapter(Gang).dump_python(gang, mode="json")),
    ]
    for group in (body.history, body.documents):
        _check_ids([record.id for record in group])
        for record in group:
            unknown += record.model_extra or ()
    history = [
        records.Entry(gang_id=gang.id, number=number, **line.model_dump(include=set(_Line.model_fields)))
        for number, line in enumerate(body.history, 1)
    ]
    documents = [
        records.Document(gang_id=gang.id, **each.model_dump(include=set(_Record.model_fields)))
        for each in body.documents
    ]
    if (total := sum(entry.credits for entry in history)) != gang.credits:
        raise Refused(
            f"gang.credits is {gang.credits:,}, but the credits in its history add up to {total:,}."
        )
    return Parcel(gang, body.lineage, history, documents, list(_custom(body.catalogue))), unknown_keys(
        unknown
    )
