from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from ashroad.engine.errors import Refused
from ashroad.services import backups, campaigns
from ashroad.store.backups import BEFORE_RESTORE, KEEP_LATEST, ON_OPENING, Backup, surplus
from ashroad.store.errors import AlreadyOpen, Damaged
from tests.support.campaign_files import BAD_FILES, contents, found, pay


def test_a_first_launch_asks_nothing_and_the_next_finds_the_same_campaign(home):
    with campaigns.open_default() as store:
        assert (store.path.parent, store.campaign().game) == (home.resolve(), "necromunda")
        found(store)
    with campaigns.open_default() as store:
        assert len(store.gangs()) == 1


def test_recent_campaigns_are_latest_first_and_still_there(tmp_path):
    a, b, c = (tmp_path.resolve() / f"{name}.ashroad" for name in "abc")
    for path in (a, b, c):
        campaigns.new(path, game="commands").close()
    campaigns.open_campaign(a).close()
    campaigns.open_read_only(b).close()
    c.unlink()
    assert campaigns.recent() == [a, b]
    with campaigns.open_default() as store:
        assert (store.campaign().name, store.campaign().game) == ("a", "commands")


@pytest.fixture
def path(store):
    """A closed campaign whose gang has 990 credits, with one backup in which it has 1,000."""
    gang = found(store)
    store.close()
    campaigns.open_campaign(store.path).close()
    with type(store)(store.path) as again:
        pay(again, gang, 10)
    return store.path


def credits(store):
    with store:
        return store.credits(store.gangs()[0].id)


def test_opening_makes_a_backup_and_closing_still_leaves_one_file(path):
    (backup,) = backups.backups_of(path)
    assert backup.reason == "On opening"
    assert backups.summary(backup) == "1 gang, 0 battles. Last change: Found Rust Saints"
    assert (list(contents(path.parent)), list(contents(backup.path.parent))) == (
        [path.name],
        [backup.path.name],
    )


def test_a_backup_holds_what_an_open_campaign_has_just_written(store):
    found(store)
    backup = backups.back_up(store, "Before an import: a/b")
    assert backups.backups_of(store.path) == [backup]
    assert credits(campaigns.open_read_only(backup.path)) == 1000


def test_a_restore_can_itself_be_taken_back(path):
    assert credits(backups.restore(path, backups.backups_of(path)[0])) == 1000
    (replaced,) = [backup for backup in backups.backups_of(path) if backup.reason == BEFORE_RESTORE]
    assert credits(backups.restore(path, replaced)) == 990


@pytest.mark.parametrize("case", ["empty", "pages short", "scribbled on", "text"])
def test_a_damaged_campaign_is_restored_and_its_bytes_are_kept(path, case):
    BAD_FILES[case][0](path)
    damaged = path.read_bytes()
    with pytest.raises(Damaged) as refusal:
        campaigns.open_campaign(path)
    assert credits(backups.restore(path, backups.backups_of(refusal.value.path)[0])) == 1000
    assert [kept.read_bytes() for kept in path.parent.glob("*damaged*")] == [damaged]


def test_a_deleted_campaign_is_restored(path):
    path.unlink()
    assert credits(backups.restore(path, backups.backups_of(path)[0])) == 1000


def test_a_damaged_backup_or_an_open_campaign_is_not_restored(path):
    (backup,) = backups.backups_of(path)
    with campaigns.open_campaign(path), pytest.raises(AlreadyOpen):
        backups.restore(path, backup)
    BAD_FILES["scribbled on"][0](backup.path)
    with pytest.raises(Refused, match="damaged"):
        backups.restore(path, backup)
    assert backups.summary(backup) == "This backup cannot be read."
    assert credits(campaigns.open_campaign(path)) == 990


def test_a_campaign_opens_even_if_no_backup_can_be_made(store, home, caplog):
    found(store)
    store.close()
    (home / "backups").write_text("in the way")
    assert credits(campaigns.open_campaign(store.path)) == 1000
    assert "No backup was made" in caplog.text


def test_opening_often_does_not_pile_up_backups(path):
    for _ in range(KEEP_LATEST + 4):
        campaigns.open_campaign(path).close()
    assert len(backups.backups_of(path)) in (KEEP_LATEST, KEEP_LATEST + 1)  # One more across midnight.


def test_a_year_of_backups_thins_to_days_then_weeks_then_months():
    start = datetime(2026, 1, 1, tzinfo=UTC)
    only_copy = Backup(Path(), start, BEFORE_RESTORE, 0)
    kept = [only_copy]
    for hours in range(1, 365 * 24, 6):
        now = start + timedelta(hours=hours)
        kept.insert(0, Backup(Path(), now, ON_OPENING, 0))
        dropped = surplus(kept, now)
        kept = [backup for backup in kept if backup not in dropped]
    days = {(now - backup.time).days for backup in kept}
    assert kept[-1] is only_copy
    assert days >= set(range(14))
    assert {day // 7 for day in days} >= set(range(11))
    assert {backup.time.month for backup in kept} == set(range(1, 13))
    assert len(kept) < 50
