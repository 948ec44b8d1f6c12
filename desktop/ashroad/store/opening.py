"""Making a campaign file, and getting one ready to use."""

from contextlib import ExitStack, closing
from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.store import files
from ashroad.store.database import Database
from ashroad.store.errors import plainly
from ashroad.store.records import Campaign
from ashroad.store.tables import FORMAT, METADATA


def create(path: Path, campaign: Campaign) -> None:
    """Builds the schema from the tables and stamps it as Alembic would, which spares importing Alembic."""
    with plainly(path):
        if path.exists():
            raise Refused(f"{path.name} already exists. Open it, or choose another name.")
    with closing(files.Lock(path)), files.whole_file(path) as raw:
        database = Database(raw, path)
        with closing(database.connection), database.guard(), database.atomic():
            raw.execute(f"PRAGMA application_id = {files.APPLICATION_ID}")
            METADATA.create_all(database.connection, checkfirst=False)
            raw.execute("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
            raw.execute("INSERT INTO alembic_version VALUES (?)", (str(FORMAT),))
            database.put(campaign)


def known_format(path: Path) -> int:
    found = files.format_of(path)
    if found > FORMAT:
        raise Refused(f"{path.name} was saved by a newer version of Ashroad. Update Ashroad to open it.")
    return found


def to_read(path: Path, stack: ExitStack) -> Database:
    known_format(path)
    with plainly(path):
        return stack.enter_context(closing(Database(files.connect_to_read(path), path)))


def to_write(path: Path, stack: ExitStack) -> Database:
    known_format(path)
    stack.enter_context(closing(files.Lock(path)))
    with plainly(path):
        return stack.enter_context(closing(Database(files.connect_to_write(path), path)))
