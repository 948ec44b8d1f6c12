import json
import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each life is a fork, which spares its start-up")
def test_a_kill_loses_nothing_acknowledged_and_leaves_no_half_operation(request, tmp_path):
    kills = request.config.getoption("--kills")
    command = [sys.executable, "-m", "tests.support.kills", tmp_path, str(kills)]
    done = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    counts = json.loads(done.stdout)
    print(counts)
    assert sum(counts["killed during"].values()) == kills
    assert {"fight", "buy", "aftermath", "import_sheet"} <= set(counts["acknowledged"])
