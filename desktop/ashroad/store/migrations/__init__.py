"""Alembic's scripts. Importing this brings Alembic, so only a file in an older format does."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from ashroad.store.database import Database

SCRIPTS = Path(__file__).parent


def upgrade(database: Database, target: int) -> None:
    """Brings the file to a format in one transaction, so that a failure or a kill leaves it as it was."""
    config = Config(attributes={"connection": database.connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    # SQLite alters a column by rebuilding its table, which foreign keys would forbid.
    database.raw.execute("PRAGMA foreign_keys = OFF")
    with database.guard(), database.atomic():
        command.upgrade(config, str(target))
    database.raw.execute("PRAGMA foreign_keys = ON")
