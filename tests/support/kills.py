"""Plays a campaign in a process that is killed at a random moment, and then examines the file.

The player reports a digest of the whole file just before each commit, and again once a move has returned.
After the kill, the file must be exactly as last acknowledged, or exactly as one of the commits since.

Run as `python -m tests.support.kills FOLDER KILLS`. To cover a new kind of write, add a function to
`MOVES` in kill_moves.py.
"""

import hashlib
import json
import os
import signal
import sys
import time
import traceback
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random

from ashroad.engine.errors import Refused
from ashroad.services import campaigns
from ashroad.services.aftermath.errands import PENDING
from ashroad.services.checking import check_campaign
from ashroad.store.store import Store
from ashroad.store.tables import METADATA
from tests.support.kill_moves import MOVES, Player, first_campaign

KILLS_A_CAMPAIGN = 18  # Then a new one, so that digests stay quick.
LONGEST_WAIT = 0.03  # Seconds.


def digest(store):
    """Of all but an errand's dice, then a stop, and then of those."""
    raw = store._database.raw
    rows = [row for table in METADATA.tables for row in raw.execute(f"SELECT * FROM {table} ORDER BY 1")]
    parts = [row for row in rows if row[0] != PENDING], [row for row in rows if row[0] == PENDING]
    return ".".join(hashlib.sha1(repr(part).encode()).hexdigest() for part in parts)


def play(path, random, report):
    writing, commits = Store._writing, []

    @contextmanager
    def reported(store):
        with writing(store):
            yield
            report("committing", now := digest(store))
        commits.append(now.partition(".")[0])

    Store._writing = reported
    report("started", "")
    player = Player(campaigns.open_campaign(path), random)
    last = digest(player.store).partition(".")[0]
    while True:
        (move,) = random.choices(list(MOVES), list(MOVES.values()))
        report("move", move.__name__)
        commits.clear()
        try:
            move(player)
        except Refused:
            assert {*commits} <= {last}, f"{move.__name__} was refused after it had written"
        # An errand forgets its dice in a commit of their own, and that is no second change.
        assert len({*commits} - {last}) <= 1, f"a kill could leave half of {move.__name__}"
        if commits:
            last = commits[-1]
            report("acknowledged", move.__name__)


def live_and_die(path, random):
    """What the player reported before it was killed."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            play(
                path,
                Random(random.random()),
                lambda *words: os.write(writing, f"{' '.join(words)}\n".encode()),
            )
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as reports:
        try:
            reports.readline()
            # Counted in moves first, so that a slow machine gets as far as a quick one.
            lines = [reports.readline() for _ in range(random.choice((0, 10, 30, 60, 90)))]
            time.sleep(random.random() * LONGEST_WAIT)
        finally:
            os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, "the player crashed"
        return [line.split() for line in (*lines, *reports)]


def on_disk(path):
    check_campaign(path)
    with campaigns.open_read_only(path) as store:
        return digest(store)


def main(folder, kills):
    random, done, cut_short = Random(kills), Counter(), Counter()
    for number in range(kills):
        if number % KILLS_A_CAMPAIGN == 0:
            path = folder / f"{number}.ashroad"
            first_campaign(path)
            found = on_disk(path)
        allowed, move = [found], "opening"
        for word, detail in live_and_die(path, random):
            if word == "committing":
                allowed.append(detail)
            elif word == "acknowledged":
                allowed = allowed[-1:]
                done[detail] += 1
            else:
                move = detail
        cut_short[move] += 1
        found = on_disk(path)
        assert found in allowed, f"kill {number}, during {move}, lost or tore a write"
    print(json.dumps({"acknowledged": done, "killed during": cut_short}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
