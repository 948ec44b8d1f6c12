"""Lists and hardpoints as they are written in one cell, both ways."""

import re
from collections.abc import Iterable

from ashroad.engine.errors import Refused
from ashroad.exchange import limits, values
from ashroad.exchange.stated import Listed
from ashroad.exchange.values import label, quoted
from ashroad.necromunda.catalogue.terms import Arc, Mounting, Operator

_QUOTED = r'"(?:[^"]|"")*+"'
# A comma inside quotation marks or brackets belongs to its entry.
_ENTRY = re.compile(
    rf'[ \t]*+(?:{_QUOTED})?(?:\([^()\n]*+\)|\[(?:{_QUOTED}|[^\[\]"\n])*+\]|[^,;|\n])*+',
)
_ATTACHED = re.compile(rf"({_QUOTED}|[^\[]+?) ?\[(.+)\]")
_COPIES = re.compile(r"(?:(\d{1,4}) ?[x×] (.+))|(?:(.+?) \(?[x×] ?(\d{1,4})\)?)", re.IGNORECASE)


def _entries(cell: str) -> list[str]:
    limits.at_most(len(cell), limits.TEXT, "characters", "the cell")
    found = [values.one_line(each) for each in _ENTRY.findall(cell.replace("\r", "\n")) if each.strip()]
    limits.at_most(len(found), limits.ITEMS, "entries", "the cell")
    return [each for each in found if not values.is_nothing(each)]


def _unquoted(entry: str) -> str:
    return values.name(entry[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, entry) else entry)


def names(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(_unquoted, _entries(cell))))


def items(cell: str) -> tuple[Listed, ...]:
    """Such as "2x Stub gun, Lasgun [Hotshot las pack]"."""
    found: list[Listed] = []
    for entry in _entries(cell):
        copies = 1
        if several := _COPIES.fullmatch(entry):
            copies, entry = int(several[1] or several[4]), several[2] or several[3]
        weapon = None if re.fullmatch(_QUOTED, entry) else _ATTACHED.fullmatch(entry)
        name = _unquoted(weapon[1] if weapon else entry)
        parts = [Listed(part, name) for part in names(weapon[2])] if weapon else []
        limits.at_most(len(found) + copies * (1 + len(parts)), limits.ITEMS, "items", "the cell")
        found += [Listed(name), *parts] * copies if name else []
    return tuple(found)


def _quote(name: str) -> str:
    plain = not (re.search(r'[,;|"\[\]]', name) or _COPIES.fullmatch(name) or values.is_nothing(name))
    if plain and name.count("(") == name.count(")") and name.find("(") <= name.find(")"):
        return name
    return '"{}"'.format(name.replace('"', '""'))


def names_cell(listed: Iterable[str]) -> str:
    return ", ".join(map(_quote, listed))


def items_cell(listed: Iterable[Listed]) -> str:
    groups: list[list[str]] = []
    for item in listed:
        if item.on and groups:
            groups[-1].append(item.name)
        else:
            groups.append([item.name])
    return ", ".join(_quote(name) + (f" [{names_cell(parts)}]" if parts else "") for name, *parts in groups)


def hardpoints(cell: str) -> tuple[Mounting, ...]:
    """Such as "Crew (Front, Left), Passenger (All Round)"."""
    found = []
    for entry in _entries(cell):
        said = label(entry)
        if not (arcs := tuple(arc for arc in Arc if label(arc) in said or "allround" in said)):
            raise Refused(f"{quoted(entry)} names no arc. Write it as Crew (Front, Left).")
        found.append(Mounting(Operator.PASSENGER if "passenger" in said else Operator.CREW, arcs))
    return tuple(found)


def hardpoints_cell(mountings: Iterable[Mounting]) -> str:
    return ", ".join(f"{each.operator} ({each.arcs_text})" for each in mountings)
