"""A 40-model battle drawn from the whole catalogue, from the key press to the finished paint."""

import json
import subprocess
import sys
from random import Random
from shutil import copy

import pytest

from ashroad.engine.game import Command
from ashroad.engine.rolls import Roll
from ashroad.services.battle import battles
from ashroad.services.battle.session import Session
from ashroad.store.store import Store
from tests.support.battle import lines
from tests.support.rabble import rabble
from tests.support.table import app_rolls


def _rolled(session, command):
    action = session.begin(command)
    while action.request:
        action.roll()


def _offer(session, *labels):
    """A model whose turn it is, and its offer of one of these actions."""
    offers = ((line, offer) for line in lines(session) for offer in session.panel(line.id).offers)
    return next((line, offer) for line, offer in offers if offer.label in labels)


def _play(path, models, rounds):
    """Starts a battle and plays so many rounds of it."""
    random = Random(models)
    with Store(path) as store:
        crews = [rabble(store, random, name, models // 2) for name in ("Reds", "Blues")]
        session = Session(store, battles.start(store, crews), random)
        while session.overview.round <= rounds:
            overview = session.overview
            offers = [overview.prompt] if overview.prompt else session.panel(overview.focus).offers
            _rolled(session, offers[0].command if offers else Command("end", overview.focus))
    return path


@pytest.fixture(scope="module", params=["4 models", "usual", "ten_times"])
def in_round_two(request, campaign_of):
    small = request.param == "4 models"
    return _play(campaign_of("new" if small else request.param), 4 if small else 40, rounds=1)


@pytest.fixture
def table(in_round_two, drive, tmp_path):
    ui = drive(copy(in_round_two, tmp_path / "copy.ashroad"))
    ui.go("Battle")
    ui.screen.session.random = Random(1)
    return ui


def _choose(ui, *labels):
    """Select a model that can take one of these actions, and return the action's key."""
    line, offer = _offer(ui.screen.session, *labels)
    ui.click(line.name, within="Models")
    return offer.key


def test_take_an_action(table, frame):
    """The second Move, after which the turn passes and the whole screen changes."""
    table.press(_choose(table, "Move"))
    before = table.screen.session.state

    def take_back():
        if table.screen.session.state != before:
            table.screen.session.undo()

    frame(table, lambda: table.send("M"), take_back)
    assert table.screen.session.undo_name() == "Move"
    assert table.screen.session.state != before


def test_undo(table, frame):
    table.press(_choose(table, "Move"))
    before = table.screen.session.state
    frame(table, lambda: table.send("Ctrl+Z"), lambda: table.press("M"))
    assert table.screen.session.state == before


def test_select_a_model(table, frame):
    steps = iter([*["Down"] * 3, *["Up"] * 3] * 100)
    frame(table, lambda: table.send(next(steps)))


def test_open_a_shot(table, frame):
    key = _choose(table, "Shoot", "Fire All")
    frame(table, lambda: table.send(key), lambda: table.dialog and table.press("Esc"))
    assert table.dialog


@pytest.mark.parametrize("face", [5, 2], ids=["a hit", "a miss"])
def test_answer_a_die(table, frame, face):
    start = table.screen.session.state
    app_rolls(table, face)

    def reach_a_roll():
        if table.dialog:
            table.press("Esc")
        while not (table.dialog and isinstance(table.dialog.dialogue.request, Roll)):
            if table.dialog:
                table.press("Enter")
            elif table.screen.session.state != start:
                table.screen.session.undo()
            else:
                table.press(_choose(table, "Shoot", "Fire All"))

    frame(table, lambda: table.send("Space"), reach_a_roll)


@pytest.mark.parametrize("rounds", [1, 8], ids="{} rounds".format)
def test_open_a_battle(benchmark, drive, campaign_of, frame, rounds):
    ui = drive(_play(campaign_of("new"), 40, rounds))
    ui.go("Battle")
    id = ui.screen.session.id
    frame(ui, lambda: ui.screen.open_battle(id), rounds=5)
    benchmark.extra_info["actions"] = len(ui.store.groups(id))


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_memory_over_ten_thousand_actions(benchmark, campaign_of, pytestconfig):
    """In a process of its own, where no earlier test has left free memory to hide a leak."""
    command = [sys.executable, "-m", "tests.support.long_evening", _play(campaign_of("usual"), 40, 1)]
    done = benchmark.pedantic(
        subprocess.run, (command,), {"capture_output": True, "cwd": pytestconfig.rootpath}, rounds=1
    )
    assert b"Traceback" not in done.stderr, done.stderr.decode()
    evening = json.loads(done.stdout)
    assert evening["commits"] > 4000
    benchmark.extra_info["mb_by_the_thousand"] = " ".join(f"{used / 1e6:.0f}" for used in evening["memory"])
