import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from ashroad.store import backups, migrations, opening
from ashroad.store.database import Database
from ashroad.store.store import Store
from ashroad.store.tables import FORMAT
from tests.support.campaign_files import contents, found


def schema(database):
    inspector = inspect(database.connection)
    return {
        table: (
            sorted(
                (c["name"], str(c["type"]), c["nullable"], c["primary_key"])
                for c in inspector.get_columns(table)
            ),
            sorted(map(str, inspector.get_indexes(table))),
            sorted(map(str, inspector.get_foreign_keys(table))),
        )
        for table in inspector.get_table_names()
    }


def test_the_migrations_give_the_same_schema_as_the_tables(store):
    assert ScriptDirectory(str(migrations.SCRIPTS)).get_heads() == [str(FORMAT)]
    with closing(Database(sqlite3.connect(":memory:", isolation_level=None), store.path)) as migrated:
        migrations.upgrade(migrated, FORMAT)
        assert schema(migrated) == schema(store._database)


def test_making_and_opening_a_campaign_does_not_import_alembic():
    code = (
        "import sys; from ashroad.services import campaigns\n"
        "for _ in range(2): campaigns.open_default().close()\n"
        "sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.fixture
def next_release(store, tmp_path_factory, monkeypatch):
    """Closes a campaign, and makes this a release with two more formats."""
    found(store)
    store.close()
    scripts = shutil.copytree(migrations.SCRIPTS, tmp_path_factory.mktemp("next") / "scripts")
    monkeypatch.setattr(migrations, "SCRIPTS", scripts)
    monkeypatch.setattr(opening, "FORMAT", FORMAT + 2)

    def release(last_step):
        rebuild = "with op.batch_alter_table('gang', recreate='always') as t: t.add_column(Column('x', Text))"
        for number, step in enumerate((rebuild, last_step), FORMAT + 1):
            (scripts / "versions" / f"format_{number}.py").write_text(
                "from alembic import op\nfrom sqlalchemy import Column, Text\n"
                f"revision, down_revision = '{number}', '{number - 1}'\ndef upgrade():\n    {step}\n"
            )

    return release


RENAME = "op.execute(\"UPDATE campaign SET name = 'Upgraded'\")"


def test_an_older_file_is_backed_up_and_then_upgraded(store, next_release, home):
    next_release(RENAME)
    with Store(store.path, backup_folder=home) as upgraded:
        assert (upgraded.campaign().name, len(upgraded.models(upgraded.gangs()[0].id))) == ("Upgraded", 1)
    oldest = backups.list_backups(home)[-1]
    assert (oldest.reason, opening.known_format(oldest.path)) == (backups.BEFORE_UPGRADE, FORMAT)
    assert opening.known_format(store.path) == FORMAT + 2


def test_reading_an_older_file_does_not_upgrade_it(store, next_release, tmp_path):
    next_release(RENAME)
    before = contents(tmp_path)
    with Store(store.path, read_only=True) as reader:
        assert reader.campaign().name == "Upgraded"
    assert contents(tmp_path) == before


def test_a_failed_upgrade_takes_back_its_schema_changes(store, next_release, home):
    next_release("1 / 0")
    before = store.path.read_bytes()
    with pytest.raises(ZeroDivisionError):
        Store(store.path, backup_folder=home)
    assert store.path.read_bytes() == before
