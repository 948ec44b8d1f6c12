"""How large an import may be. Each limit is far above any real gang."""

from ashroad.engine.errors import Refused

MEGABYTES = 20  # of a file, and of a zipped spreadsheet once it is unpacked
BYTES = MEGABYTES * 1_000_000
NESTING = 32
VALUES = 500_000  # in a JSON file
ROWS = 5_000
COLUMNS = 200
CELLS = 50_000  # that hold something, in a workbook
GANGS = 100
MODELS = 1_000
ITEMS = 200  # in one list: equipment, skills or injuries
ALL_ITEMS = 10_000
NAME = 120
TEXT = 20_000
STAT = 99
CREDITS = 1_000_000


def at_most(count: int, limit: int, what: str, holder: str = "It") -> None:
    if count > limit:
        raise Refused(f"{holder} has more than {limit:,} {what}, which is the limit.")
