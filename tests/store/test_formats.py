"""Campaigns as each format wrote them, which every later version must open whole."""

import json

import pytest

from ashroad.services import campaigns
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from ashroad.services.checking import check_campaign
from ashroad.store.records import OPEN
from ashroad.store.tables import FORMAT
from tests.support.campaign import play
from tests.support.well_used import BUILDERS, FORMATS, reading, unpack

NAMES = [f"{number}-{game}.ashroad" for number in range(1, FORMAT + 1) for game in BUILDERS]


@pytest.fixture(params=NAMES)
def old(request, tmp_path):
    return unpack(FORMATS / f"{request.param}.xz", tmp_path)


def as_far_as(recorded, seen):
    """A later version may read more from a file, but never less."""
    if isinstance(recorded, dict) and isinstance(seen, dict):
        return {key: as_far_as(recorded[key], seen[key]) for key in seen if key in recorded}
    if isinstance(recorded, list) and isinstance(seen, list) and len(recorded) == len(seen):
        return list(map(as_far_as, recorded, seen))
    return seen


def test_it_reads_as_it_did_when_it_was_written(old):
    recorded = json.loads((FORMATS / f"{old.name}.json").read_text("utf-8"))
    assert "is sound" in check_campaign(old)
    with campaigns.open_campaign(old) as store:
        assert as_far_as(recorded, reading(store)) == recorded


def test_its_half_finished_roll_can_be_finished(old):
    with campaigns.open_campaign(old) as store:
        session = Session(store, battles.in_play(store))
        before = len(store.groups(session.id))
        play(session.resume(), seed=1)
        assert (len(store.groups(session.id)), store.pending(session.id)) == (before + 1, None)
    assert "is sound" in check_campaign(old)


def test_its_battle_can_be_undone_to_the_start_and_redone(old):
    with campaigns.open_campaign(old) as store:
        session = Session(store, store.battles(OPEN)[0].id)
        log, steps = list(session.log), 0
        while session.undo_name():
            steps += bool(session.undo())
        assert len(session.log) < len(log)
        for _ in range(steps):
            session.redo()
        assert list(session.log) == log


def test_its_last_change_can_be_undone_and_redone(old):
    with campaigns.open_campaign(old) as store:
        before = store.dump()
        store.undo()
        assert store.dump() != before
        store.redo()
        assert store.dump() == before
