"""A gang with all that belongs to it, out of one campaign and into another."""

import base64
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from ashroad.engine.errors import Refused
from ashroad.exchange.gang_file import Parcel
from ashroad.exchange.merging import LAST_IMPORT, LastImport
from ashroad.exchange.values import quoted, some
from ashroad.necromunda.aftermath.checklist import Checklist
from ashroad.necromunda.catalogue.entries import Entry
from ashroad.necromunda.gang import codec, fielding
from ashroad.necromunda.gang.model import Gang
from ashroad.services import packs
from ashroad.services.aftermath.checklists import CHECKLIST
from ashroad.services.aftermath.drafts import RESULTS
from ashroad.services.aftermath.errands import PENDING
from ashroad.services.campaign.spoils import REPORT
from ashroad.services.campaign.state import NEWS, STATE
from ashroad.services.catalogue import KIND as CATALOGUE
from ashroad.services.catalogue import custom_entries, save_entries
from ashroad.services.exchange.plans import Plan, Standing, free_name
from ashroad.services.roster.books import load_gang, write_gang
from ashroad.services.roster.portraits import PORTRAIT
from ashroad.store import records
from ashroad.store.operation import compare_lineage
from ashroad.store.store import Store

R = TypeVar("R", records.Entry, records.Document)

_CAMPAIGN_KINDS = {CATALOGUE, STATE, NEWS, REPORT, PENDING, RESULTS}
_SHAPES: dict[str, type] = {LAST_IMPORT: LastImport, CHECKLIST: Checklist}


def _custom(store: Store, gang: Gang) -> list[Entry]:
    """The campaign's own entries that the gang uses, or could hire."""
    used = {gang.type, *(item.rule_name for item in gang.every_item()), *(v.type for v in gang.vehicles())}
    used.update(name for model in gang.models for name in (model.type, *fielding.skills(model)))
    names = {name.casefold() for name in used}
    return [
        entry
        for entry in custom_entries(store)
        if entry.name.casefold() in names or (gang.type and getattr(entry, "gang", "") == gang.type)
    ]


def pack(store: Store, gang_id: str) -> Parcel:
    gang = load_gang(store, gang_id)
    history = [replace(entry, number=n) for n, entry in enumerate(reversed(store.entries(gang_id)), 1)]
    return Parcel(
        gang, store.lineage(gang_id), history, store.documents(gang_id=gang_id), _custom(store, gang)
    )


def _check_records(store: Store, parcel: Parcel) -> None:
    """A gang file writes nothing that belongs to another gang or the campaign, and nothing unreadable."""
    for model in parcel.gang.models:
        if (row := store.find(records.Model, model.id)) and row.gang_id != parcel.gang.id:
            raise Refused(f"{quoted(model.name)} is in {store.get(records.Gang, row.gang_id).name} here.")
    both: list[records.Entry | records.Document] = [*parcel.history, *parcel.documents]
    for record in both:
        if (found := store.find(type(record), record.id)) and found.gang_id != record.gang_id:
            raise Refused(f"The record {quoted(record.id)} belongs to something else in this campaign.")
    for document in parcel.documents:
        _check_document(document)


def _check_document(document: records.Document) -> None:
    what, kinds = f"The {quoted(document.kind)} record", {document.kind, document.id.partition("/")[0]}
    if kinds & _CAMPAIGN_KINDS:
        raise Refused(f"{what} is a campaign's, and has no place in a gang file.")
    try:
        if document.kind == PORTRAIT:
            base64.b64decode(document.data["image"], validate=True)
        for kind in kinds & _SHAPES.keys():
            codec.adapter(_SHAPES[kind]).validate_python(document.data)
    except (KeyError, TypeError, ValueError) as error:
        raise Refused(f"{what} {quoted(document.id)} is damaged.") from error


def _swap(store: Store, old: Iterable[R], new: Iterable[R]) -> None:
    with store.operation("") as op:
        left = {record.id: record for record in old}
        for record in new:
            if left.pop(record.id, None) != record:
                op.put(record)
        for record in left.values():
            op.delete(record)


def _entries_to_take(store: Store, parcel: Parcel) -> tuple[list[Entry], list[str]]:
    """One player's house rules must not change the prices for everybody else."""
    found = packs.preview(store, parcel.custom)
    alone = all(row.id == parcel.gang.id for row in store.gangs())
    taken = found.new + found.overriding * alone
    remarks = [f"These entries join the catalogue: {some(e.name for e in taken)}."] * bool(taken)
    if left := [entry.name for entry in found.changes if entry not in taken]:
        remarks.append(f"This campaign keeps its own version of {some(left)}. The models keep theirs.")
    return taken, remarks


def plan(store: Store, parcel: Parcel, remarks: list[str]) -> Plan:
    _check_records(store, parcel)
    ours = pack(store, parcel.gang.id) if store.find(records.Gang, parcel.gang.id) else None
    before = ours.gang if ours else None
    name, renamed = free_name(store, parcel.gang, before)
    gang = replace(parcel.gang, name=name)
    standing: Standing = compare_lineage(parcel.lineage, ours.lineage) if ours else "new"
    if ours and standing == "same" and (gang, parcel.history) != (before, ours.history):
        standing = "diverged"  # The file has been edited.
    entries, about_entries = _entries_to_take(store, parcel)

    def write() -> None:
        with store.operation("") as op:
            write_gang(store, before, gang)
            _swap(store, store.entries(gang.id), parcel.history)
            _swap(store, store.documents(gang_id=gang.id), parcel.documents)
            save_entries(store, entries)
            op.adopt_lineage(store.get(records.Gang, gang.id), parcel.lineage)

    theirs = {entry.id for entry in parcel.history}
    lost = [entry.text for entry in reversed(ours.history) if entry.id not in theirs] if ours else []
    return Plan(before, gang, standing, write, remarks + renamed + about_entries * (standing != "same"), lost)
