"""One battle as a campaign file of its own, which opens at the same question with the same dice."""

import platform
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from ashroad.services.roster.portraits import PORTRAIT
from ashroad.store.errors import plainly
from ashroad.store.records import Battle, Document, Record
from ashroad.store.store import Store

KIND = "bug_report"


def _records(store: Store, battle: Battle) -> list[Record]:
    """As stored, and with no rules involved, since the rules may be what is broken."""
    sides = {side["id"] for side in battle.data["sides"]}
    gangs = [gang for gang in store.gangs() if gang.id in sides]
    records: list[Record] = [*gangs, battle, *store.groups(battle.id)]
    for gang in gangs:
        records += (*store.models(gang.id), *store.entries(gang.id))
    records += (
        each
        for each in store.documents()
        if each.gang_id in (None, *sides)
        and each.battle_id in (None, battle.id)
        and each.kind not in (PORTRAIT, KIND)
    )
    return [*records, *filter(None, [store.pending(battle.id)])]


def save(store: Store, battle_id: str, target: Path, fault: str = "") -> None:
    """`fault` is the traceback, if there was one."""
    store.check_target(target)
    battle, campaign = store.get(Battle, battle_id), store.campaign()
    about = {"ashroad": version("ashroad"), "system": platform.platform(), "fault": fault}
    with plainly(target), TemporaryDirectory() as folder:
        name = f"Bug report: {battle.name}"
        with Store.create(Path(folder, target.name), name=name, game=campaign.game) as report:
            with report.operation("") as op:
                op.put(replace(report.campaign(), settings=campaign.settings))
                for record in (*_records(store, battle), Document(kind=KIND, data=about)):
                    op.put(record)
            report.save_copy(target)
