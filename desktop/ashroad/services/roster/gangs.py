"""Founding, editing, copying and deleting gangs."""

from dataclasses import replace

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign.model import Settings
from ashroad.necromunda.catalogue.entries import GangType
from ashroad.necromunda.gang import codec, members, purse
from ashroad.necromunda.gang.model import Alignment, Gang
from ashroad.necromunda.gang.skill_access import ranked
from ashroad.services.catalogue import catalogue
from ashroad.services.names import free_name
from ashroad.services.roster.books import change_gang, load_gang, save_change, write_gang
from ashroad.services.roster.portraits import PORTRAIT
from ashroad.store import records
from ashroad.store.store import Store

_USUAL = Settings()


def _checked_ranks(ranks: tuple[str, ...]) -> tuple[str, ...]:
    if len(set(ranks)) < len(ranks):
        raise Refused("Rank four different skill sets.")
    return ranks


def found_gang(
    store: Store,
    name: str,
    gang_type: str,
    budget: int = _USUAL.budget,
    allowance: int = _USUAL.allowance,
    *,
    skirmish: bool = False,
    skill_ranks: tuple[str, ...] = (),
) -> Gang:
    entry = catalogue(store).get(GangType, gang_type)
    gang = Gang(
        name=free_name(store, name, "gang"),
        type=entry.name if entry else gang_type,
        credits=budget,
        allowance=allowance,
        founding=True,
        skirmish=skirmish,
        skill_ranks=_checked_ranks(skill_ranks),
        alignment=Alignment.OUTLAW if entry and entry.outlaw else Alignment.NONE,
    )
    return save_change(store, None, gang, f"Found {gang.name}", f"Founded {gang.name}", kind="founding")


def finish_founding(store: Store, gang_id: str) -> Gang:
    """Does nothing to a gang that is already founded."""
    gang = load_gang(store, gang_id)
    done = purse.finish_founding(gang) if gang.founding else gang
    return save_change(
        store, gang, done, f"Finish founding {gang.name}", "Finished founding", kind="founding"
    )


def edit_gang(store: Store, edited: Gang) -> Gang:
    """Takes the name, Reputation, alignment, allowance, Availability, skill ranks and notes of `edited`."""
    gang = load_gang(store, edited.id)
    name = gang.name if edited.name == gang.name else free_name(store, edited.name, "gang", gang.id)
    new = replace(
        purse.set_allowance(members.realign(gang, edited.alignment), edited.allowance),
        name=name,
        reputation=max(1, edited.reputation),
        availability=edited.availability,
        skill_ranks=_checked_ranks(edited.skill_ranks),
        notes=edited.notes,
    )
    if new.skill_ranks != gang.skill_ranks:
        new = replace(new, models=tuple(ranked(model, new.skill_ranks) for model in new.models))
    rarity = "not in use" if new.availability is None else new.availability
    changes = (
        (new.name != gang.name, f"Renamed from {gang.name}"),
        (new.reputation != gang.reputation, f"Reputation {gang.reputation} to {new.reputation}"),
        (new.alignment != gang.alignment, f"Now {new.alignment or 'unaligned'}"),
        (new.allowance != gang.allowance, f"Vehicle allowance {gang.allowance} to {new.allowance}"),
        (new.availability != gang.availability, f"Availability {rarity}"),
        (new.skill_ranks != gang.skill_ranks, f"Skill sets {', '.join(new.skill_ranks)}"),
        (new.notes != gang.notes, "Notes changed"),
    )
    return save_change(store, gang, new, f"Edit {name}", "; ".join(text for made, text in changes if made))


def adjust_credits(store: Store, gang_id: str, amount: int, reason: str = "") -> Gang:
    name = f"{'Add' if amount > 0 else 'Spend'} {abs(amount):,} credits"
    return change_gang(
        store,
        gang_id,
        name,
        reason.strip() or "Credits adjusted",
        lambda gang: replace(gang, credits=gang.credits + amount),
        kind="credits",
    )


def copy_gang(store: Store, gang_id: str) -> Gang:
    """An equal gang with the same history and portraits, and nothing shared."""
    gang = load_gang(store, gang_id)
    taken = {row.name.casefold() for row in store.gangs()}
    names = (f"{gang.name} (copy{f' {n}' * (n > 1)})" for n in range(1, len(taken) + 2))
    copy, ids = codec.duplicate(gang)
    copy = replace(copy, name=next(name for name in names if name.casefold() not in taken))
    with store.operation(f"Copy {gang.name}") as op:
        write_gang(store, None, copy)
        for entry in reversed(store.entries(gang_id)):
            about = ids.get(entry.model_id or "")
            op.put(replace(entry, id=records.new_id(), gang_id=copy.id, model_id=about, battle_id=None))
        for each in store.documents(PORTRAIT, gang_id=gang_id):
            op.put(replace(each, id=records.new_id(), gang_id=copy.id, model_id=ids[each.model_id or ""]))
        op.put(records.Entry(gang_id=copy.id, kind="founding", text=f"Copied from {gang.name}"))
    return copy


def delete_gang(store: Store, gang_id: str) -> None:
    row = store.get(records.Gang, gang_id)
    with store.operation(f"Delete {row.name}") as op:
        op.delete(row)
