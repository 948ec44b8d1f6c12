"""`python -m tests.support.long_evening CAMPAIGN` takes 10,000 actions in the window, five to a paint.

It prints the memory in use after each thousand. The campaign has a battle in play, with a model to Move.
"""

import json
import sys
from itertools import chain, cycle, islice
from pathlib import Path

from ashroad.cli import tune_python
from tests.support.ui import Driver


def memory():
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 for line in lines if line.startswith("VmRSS"))


def _battle(ui):
    ui.go("Battle")
    return ["M", "Ctrl+Z", "Ctrl+Y", "Ctrl+Z"] * 20 + ["Down", "Up"] * 10


def _shopping(ui):
    ui.go("Gangs")
    ui.screen.show_gang(ui.screen.gang.id, next(m.id for m in ui.screen.gang.models if m.serving))
    return ["Down", "Up"] * 14 + ["E", *["Down", "Enter", "Ctrl+Z"] * 20, "Esc"]


def _standings(ui):
    ui.go("Campaign")
    return [*"TBHSW"] * 2


def main(path):
    tune_python()
    ui, used = Driver(path), []
    keys = chain.from_iterable(spell(ui) for spell in cycle((_battle, _shopping, _standings)))
    commits = []
    ui.store.subscribe(lambda _: commits.append(None))
    for _ in range(10):
        for _ in range(200):
            for key in islice(keys, 5):
                ui.send(key)
            ui.settle()
        used.append(memory())
    ui.close()
    print(json.dumps({"memory": used, "commits": len(commits)}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
