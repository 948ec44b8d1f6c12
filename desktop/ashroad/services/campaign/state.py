"""Reading the campaign from the store, and the one way to write it back."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from pydantic import ValidationError

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Campaign, Settings
from ashroad.necromunda.gang.codec import adapter
from ashroad.services.roster.books import load_gangs, write_gang
from ashroad.store.records import Battle, Change, Document, Entry, Json, now
from ashroad.store.store import Store

T = TypeVar("T")
STATE = "campaign"  # the kind and the id of its document, and its key among the file's settings
NEWS = "news"


def dump(value: object) -> Json:
    data: Json = adapter(type(value)).dump_python(value, mode="json", exclude_defaults=True)
    return data


def parse(kind: type[T], data: Any) -> T:
    try:
        value: T = adapter(kind).validate_python(data)
    except ValidationError as error:
        raise Refused(f"The campaign cannot be read: {error.errors()[0]['msg']}.") from error
    return value


def settings(store: Store) -> Settings:
    return parse(Settings, store.campaign().settings.get(STATE, {}))


class _Kept:
    """One click can ask for the campaign several times, so its document is read only when it has changed."""

    def __init__(self, store: Store) -> None:
        self.campaign: Campaign | None = None
        store.subscribe(self._changed, first=True)

    def _changed(self, change: Change) -> None:
        if STATE in change.kinds:
            self.campaign = None


_kept: WeakKeyDictionary[Store, _Kept] = WeakKeyDictionary()


def _stored(store: Store) -> Campaign | None:
    kept = _kept.get(store) or _kept.setdefault(store, _Kept(store))
    settled = STATE not in store.unannounced_rows(Document)
    if settled and kept.campaign:
        return kept.campaign
    document = store.find(Document, STATE)
    campaign = parse(Campaign, document.data) if document else None
    if settled:
        kept.campaign = campaign
    return campaign


def _load(store: Store, gang_ids: Iterable[str]) -> Campaign:
    """A deleted gang's territories are unclaimed, and its challenges are off."""
    if not (campaign := _stored(store)):
        return Campaign(settings=settings(store))
    gangs = {"", *gang_ids}
    return replace(
        campaign,
        settings=settings(store),
        territories=tuple(
            each if each.holder in gangs else replace(each, holder="", policed=False, granted=0)
            for each in campaign.territories
            if each.holder in gangs or not each.home
        ),
        challenges=tuple(each for each in campaign.challenges if {each.challenger, each.defender} <= gangs),
        order=tuple(id for id in campaign.order if id in gangs),
        awards=tuple(each for each in campaign.awards if each.gang_id in gangs),
    )


def load(store: Store) -> Campaign:
    return _load(store, store.gang_ids())


def open_ledger(store: Store) -> Ledger:
    gangs = load_gangs(store)
    return Ledger(_load(store, (gang.id for gang in gangs)), gangs)


def commit(
    store: Store, ledger: Ledger, name: str, *, battle: Battle | None = None, reason: str = ""
) -> None:
    """One operation called `name`. Inside another operation, it is part of that one."""
    campaign = ledger.campaign
    with store.operation(name) as op:
        if campaign.settings != settings(store):
            row = store.campaign()
            op.put(replace(row, settings=row.settings | {STATE: dump(campaign.settings)}))
        if (bare := replace(campaign, settings=Settings())) != _stored(store):
            op.put(Document(id=STATE, kind=STATE, data=dump(bare)))
        for gang in ledger.gangs.values():
            if gang is not ledger.before[gang.id]:
                write_gang(store, ledger.before[gang.id], gang)
        for gang_id, text, credits, kind, about in ledger.lines:
            op.put(
                Entry(
                    gang_id=gang_id,
                    model_id=about,
                    battle_id=battle.id if battle else None,
                    data={"battle": battle.name} if battle else {},
                    kind=kind,
                    text=text,
                    credits=credits,
                )
            )
        for text in ledger.news:
            op.put(
                Document(
                    kind=NEWS, data={"text": text, "reason": reason, "cycle": campaign.cycle, "time": now()}
                )
            )


@contextmanager
def changing(store: Store, name: str, reason: str = "") -> Iterator[Ledger]:
    ledger = open_ledger(store)
    yield ledger
    commit(store, ledger, name, reason=reason)
