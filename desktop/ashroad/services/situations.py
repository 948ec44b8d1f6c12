"""`ashroad resolve`: hand a situation file to the game that it names. Neither Qt nor SQL is loaded."""

from pathlib import Path
from pkgutil import resolve_name

from ashroad.engine import situation
from ashroad.engine.errors import Refused

_RESOLVERS = {
    "necromunda": "ashroad.necromunda.situation:resolve",
    "commands": "ashroad.commands.situation:resolve",
}


def resolve_file(path: Path) -> tuple[situation.Answer, list[str]]:
    """The answer, and a line for each thing that it does not count."""
    try:
        document = situation.read(path)
        game = document["game"].one_of(_RESOLVERS, "necromunda")
        return resolve_name(_RESOLVERS[game])(document), list(dict.fromkeys(document.notes))
    except Refused as refusal:
        raise Refused(f"{path.name or path}: {refusal}") from None
