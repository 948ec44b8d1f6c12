"""Importing: first a plan that changes nothing, and then one step of undo."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from ashroad.engine.errors import Refused
from ashroad.exchange import gang_file, limits, spreadsheet, values
from ashroad.exchange.differences import differences
from ashroad.exchange.gang_file import Parcel
from ashroad.exchange.matching import matcher
from ashroad.exchange.merging import LAST_IMPORT, LastImport, merge
from ashroad.exchange.reading import Source
from ashroad.exchange.stated import StatedGang
from ashroad.necromunda.gang import codec
from ashroad.services import backups
from ashroad.services.catalogue import catalogue
from ashroad.services.exchange import parcels
from ashroad.services.exchange.plans import Plan, Standing, free_name
from ashroad.services.roster.books import load_gang, save_change
from ashroad.store.records import Document
from ashroad.store.store import Store

BEFORE_IMPORT = "Before an import"
T = TypeVar("T")
Progress = Callable[[int, int], object]  # the number of the gang in hand, and how many there are


@dataclass(frozen=True)
class Choices:
    """What the player can settle in the preview."""

    name: str = ""  # for rows that name no gang
    columns: Mapping[str, str] = field(default_factory=dict)  # a field for a heading
    items: Mapping[str, str] = field(default_factory=dict)  # the catalogue's name for the file's
    retire: bool | None = None  # models that the file has dropped; by default, if it lists the whole gang


def _counted(gangs: Sequence[T], progress: Progress | None) -> Iterator[T]:
    for number, gang in enumerate(gangs, 1):
        if progress:
            progress(number, len(gangs))
        yield gang


def check_game(store: Store) -> None:
    if store.campaign().game != gang_file.GAME:
        raise Refused(
            f"{store.path.name} is not a Necromunda campaign, so it has no gangs to import or export."
        )


def _last_imports(store: Store, stated: StatedGang) -> dict[str, tuple[Document, LastImport]]:
    """By gang. YakTribe's and a spreadsheet's are kept apart, as their figures mean different things."""
    found = (
        (each, codec.adapter(LastImport).validate_python(each.data)) for each in store.documents(LAST_IMPORT)
    )
    return {
        each.gang_id or "": (each, last)
        for each, last in found
        if last.gang.final_stats == stated.final_stats
    }


def _gang_for(store: Store, stated: StatedGang, lasts: Mapping[str, tuple[Document, LastImport]]) -> str:
    """The id of the gang that the file is about: by the site's id, or else by its name now or last time."""
    rows, name = store.gangs(), stated.name.casefold()
    if stated.outside_id:
        return next((row.id for row in rows if row.data.get("outside_id") == stated.outside_id), "")
    named = (row.id for row in rows if values.one_line(row.name).casefold() == name)
    return next(named, next((id for id, (_, last) in lasts.items() if last.gang.name.casefold() == name), ""))


def _plan(store: Store, title: str, stated: StatedGang, remarks: list[str], choices: Choices) -> Plan:
    listed = sum(len(model.equipment or ()) + len(model.crew_equipment or ()) for model in stated.models)
    limits.at_most(listed, limits.ALL_ITEMS, "items")
    lasts = _last_imports(store, stated)
    gang_id = _gang_for(store, stated, lasts)
    before, (document, last) = (
        load_gang(store, gang_id) if gang_id else None,
        lasts.get(gang_id, (None, None)),
    )
    retire = stated.complete if choices.retire is None else choices.retire
    merged = merge(matcher(catalogue(store)), before, last, stated, choices.items, retire=retire)
    name, renamed = free_name(store, merged.gang, before)
    gang = replace(merged.gang, name=name)
    standing: Standing = "same" if (gang, merged.last) == (before, last) else "newer" if before else "new"
    if merged.older:
        standing = "older"
    elif before:
        # With no earlier import to go by, what the file lacks may well have been added here.
        unknown = {model.id for model in before.models} - set(last.models if last else ())
        old, new = (
            replace(before, models=tuple(m for m in g.models if m.id in unknown)) for g in (before, gang)
        )
        standing = "diverged" if any(each.losses for each in differences(old, new)) else standing

    def write() -> None:
        with store.operation("") as op:
            save_change(
                store, before, gang, "", f"{'Updated' if before else 'Imported'} from {title}", kind="import"
            )
            data = codec.adapter(LastImport).dump_python(merged.last, mode="json", exclude_defaults=True)
            op.put(replace(document or Document(kind=LAST_IMPORT, gang_id=gang.id), data=data))

    unmatched = [
        item.name
        for item in gang.every_item()
        if not (item.match or item.profiles) or item.name in choices.items
    ]
    return Plan(
        before,
        gang,
        standing,
        write,
        remarks + renamed + merged.remarks,
        unmatched=list(dict.fromkeys(unmatched)),
        missing=merged.missing,
        retiring=retire,
    )


def plan(
    store: Store, source: Source, choices: Choices | None = None, progress: Progress | None = None
) -> list[Plan]:
    """One for each gang in the file."""
    check_game(store)
    content, choices = source.content, choices or Choices()
    with values.at(source.title):
        if isinstance(content, Parcel):
            return [parcels.plan(store, content, source.remarks)]
        if isinstance(content, StatedGang):
            return [_plan(store, source.title, content, source.remarks, choices)]
        gangs, remarks = spreadsheet.read(content, values.name(choices.name) or source.name, choices.columns)
        plans = [
            _plan(store, source.title, gang, (source.remarks + remarks) * (n == 0), choices)
            for n, gang in enumerate(_counted(gangs, progress))
        ]
        if len({each.after.id for each in plans}) < len(plans):
            raise Refused("Two of its gangs are the old and the new name of one gang here.")
        return plans


def near_matches(store: Store, name: str) -> list[str]:
    return matcher(catalogue(store)).gear.near(name)


def apply(
    store: Store, plans: Sequence[Plan], progress: Progress | None = None, *, replacing: bool = False
) -> None:
    """A file that is older or has diverged goes in only if `replacing` says so."""
    for each in plans:
        if each.warning and not replacing:
            losses = f" At stake: {values.some(each.losses, 3)}." if each.losses else ""
            raise Refused(f"{each.warning}{losses} Nothing was changed. Add --replace to import it anyway.")
    if not (changing := [each for each in plans if each.standing != "same"]):
        return
    if store.gangs():
        backups.back_up(store, BEFORE_IMPORT)
    with store.operation(
        f"Import {changing[0].after.name if len(changing) == 1 else f'{len(changing)} gangs'}"
    ):
        for each in _counted(changing, progress):
            each.write()
