"""A stored time, as players read it."""

from datetime import datetime
from functools import lru_cache


@lru_cache(maxsize=256)
def day(time: str) -> str:
    local = datetime.fromisoformat(time).astimezone()
    return f"{local.day} {local:%b %Y}"


def hour(time: str) -> str:
    return f"{datetime.fromisoformat(time).astimezone():%H:%M}"
