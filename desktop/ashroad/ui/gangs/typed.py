"""A profile typed in for one model or item, with the catalogue's own fields and checks."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.entries import Entry
from ashroad.services.packs import build_entry
from ashroad.ui.catalogue.forms import fields_for
from ashroad.ui.catalogue.inputs import Field, Json
from ashroad.ui.catalogue.parts import edit

E = TypeVar("E", bound=Entry)

_KEYS = {
    "fighters": "name category cost skills equipment rules stats",
    "chassis": "name cost locomotion body_slots drive_slots engine_slots rules stats hardpoints",
    "weapons": "name category cost slots profiles",
    "wargear": "name category cost slots effect changes",
}


def fields(kind: type[Entry], book: Catalogue, keys: str) -> list[Field]:
    """The catalogue's fields with these keys, which have spaces between."""
    by_key = {field.key: field for field in fields_for(kind.kind, book)}
    return [by_key[key] for key in keys.split()]


def type_entry(
    near: QWidget, heading: str, kind: type[E], book: Catalogue, start: Json, then: Callable[[E], object]
) -> None:
    values = kind(name="-").model_dump(mode="json") | start
    edit(
        near,
        heading,
        fields(kind, book, _KEYS[kind.kind]),
        values,
        lambda data: then(build_entry(kind, data)),
    )
