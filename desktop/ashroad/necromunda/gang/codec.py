"""The one serialiser of rosters, for storage, copies, export and import."""

from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang.model import Gang, Model, new_id

T = TypeVar("T", Gang, Model)
_HOLD_IDS = ("id", "owner", "hardpoint", "left_out", "source", "dead_crew")

_adapters: dict[type, TypeAdapter[Any]] = {}


def adapter(kind: type) -> TypeAdapter[Any]:
    if kind not in _adapters:
        _adapters[kind] = TypeAdapter(kind)
    return _adapters[kind]


def dump(value: Gang | Model) -> dict[str, Any]:
    """Plain JSON, without the fields that hold their defaults."""
    data: dict[str, Any] = adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)
    return data


def load(kind: type[T], data: object) -> T:
    try:
        value: T = adapter(kind).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the top"
        raise Refused(f"A {kind.__name__.lower()} cannot be read at {where}: {first['msg']}.") from error
    return value


def duplicate(value: T) -> tuple[T, dict[str, str]]:
    """An equal value in which everything has a new id, and the new id for each old one."""
    data = dump(value)
    ids: dict[str, str] = {}

    def collect(node: object) -> None:
        if isinstance(node, dict):
            node.pop("outside_id", None)  # or the next import would update the copy
            if "id" in node:
                ids[node["id"]] = new_id()
        for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
            collect(child)

    def renamed(node: object, key: str = "") -> object:
        if isinstance(node, dict):
            return {name: renamed(child, name) for name, child in node.items()}
        if isinstance(node, list):
            return [renamed(child, key) for child in node]
        return ids.get(node, node) if key in _HOLD_IDS and isinstance(node, str) else node

    collect(data)
    return load(type(value), renamed(data)), ids
