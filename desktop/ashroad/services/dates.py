"""A stored time, as players read it."""

from datetime import datetime
from functools import lru_cache


@lru_cache(maxsize=256)
def day(time: str) -> str:
    local = datetime.fromisoformat(time).astimezone()
    return f"{local.day} {local:%b %Y}"
