"""Writing a file that a player has asked for."""

from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.store.errors import plainly
from ashroad.store.store import Store


def save(store: Store, path: Path, content: bytes) -> None:
    """A file that is there already is replaced only once the new one is complete."""
    with plainly(path):
        target = path.resolve()
        if target == store.path:
            raise Refused(f"{path.name} is the campaign itself. Choose another name.")
        draft = target.with_name(f".{target.name[:50]}.part")
        try:
            draft.write_bytes(content)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
