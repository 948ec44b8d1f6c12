"""Launch time and memory, beside a script that opens an empty Qt window and runs one sqlmodel query."""

import json
import subprocess
import sys
from dataclasses import replace
from statistics import median
from time import perf_counter

import pytest

from ashroad.services import campaigns
from ashroad.services.demo import fill_demo

pytest.importorskip("resource")

# Both programs stop once their first frame is painted.
STOP_WHEN_PAINTED = """
import json, os, resource, sys, time
from PySide6.QtWidgets import QApplication

def painted():
    for _ in range(3):
        QApplication.processEvents()
    assert any(window.isVisible() for window in QApplication.topLevelWidgets())
    status = "/proc/self/status"
    if os.path.exists(status):
        # On Linux, getrusage also counts the process that started this one.
        peak = next(int(line.split()[1]) * 1024 for line in open(status) if line.startswith("VmHWM"))
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps({"cpu": time.process_time(), "memory": peak}), flush=True)
    os._exit(0)

QApplication.exec = staticmethod(painted)
"""
REFERENCE = """
from PySide6.QtWidgets import QMainWindow
from sqlmodel import Field, Session, SQLModel, create_engine, select

class Row(SQLModel, table=True):
    id: int = Field(primary_key=True)

engine = create_engine("sqlite://")
SQLModel.metadata.create_all(engine)
with Session(engine) as session:
    session.exec(select(Row)).all()
app = QApplication([])
window = QMainWindow()
window.resize(1280, 720)
window.show()
app.exec()
"""
ASHROAD = """
from ashroad.cli import main
main(sys.argv[1:])
"""


def start(script, *arguments):
    began = perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", STOP_WHEN_PAINTED + script, *arguments], capture_output=True, check=True
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    return json.loads(done.stdout) | {"time": perf_counter() - began}


@pytest.mark.parametrize("gangs", [0, 8, 80])
def test_launch(benchmark, tmp_path, tmp_path_factory, monkeypatch, gangs):
    # An installed program has its bytecode, which the warm-up round writes for both.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))
    with campaigns.new(tmp_path / "launch.ashroad") as store:
        for pair in range(gangs // 2):
            fill_demo(store)
            with store.operation("Rename") as op:
                for gang in store.gangs()[-2:]:
                    op.put(replace(gang, name=f"{gang.name} {pair}"))
    ours, references = [], []
    benchmark.pedantic(
        lambda: ours.append(start(ASHROAD, str(store.path))),
        setup=lambda: references.append(start(REFERENCE)),
        rounds=7,
        warmup_rounds=1,
    )
    for measure, unit, scale in (("time", "ms", 1000), ("cpu", "ms", 1000), ("memory", "mb", 1e-6)):
        reference = median(run[measure] for run in references)
        benchmark.extra_info[f"reference_{measure}_{unit}"] = round(reference * scale)
        benchmark.extra_info[f"{measure}_ratio"] = round(median(run[measure] for run in ours) / reference, 2)
