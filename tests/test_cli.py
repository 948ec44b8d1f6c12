import json
import subprocess
import sys

import pytest

from ashroad.cli import main
from ashroad.services.demo import fill_demo
from tests.support.campaign_files import BAD_FILES, contents, found, full_disk, tamper
from tests.support.kill_moves import play_on
from tests.support.rosters import Roster


@pytest.fixture
def ashroad(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr("ashroad.ui.app.run", lambda path, demo: calls.append((path, demo)) or 7)
    return calls


def refusal(result):
    status, out, err = result
    assert (status, out, err.count("\n")) == (2, "", 1)
    return err


def test_without_a_command_it_opens_the_window(ashroad, opened, tmp_path):
    path = tmp_path / "club.ashroad"
    assert [ashroad(*arguments)[0] for arguments in ([], ["--demo"], [path])] == [7, 7, 7]
    assert opened == [(None, False), (None, True), (path, False)]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["chekc", "club.ashroad"], "No such command"),
        (["--dmeo"], "No such option"),
        (["check"], "Missing argument"),
        (["club.ashroad", "--demo"], "not both"),
        (["a.ashroad", "b.ashroad"], "extra argument"),
        (["check", "two\nlines.ashroad"], "no campaign file"),
    ],
)
def test_a_usage_error_is_one_line(ashroad, opened, arguments, words):
    assert words in refusal(ashroad(*arguments))
    assert opened == []


def test_help_lists_the_commands(ashroad):
    status, out, _ = ashroad("--help")
    assert status == 0
    assert all(word in out for word in ("--demo", "check", "list", "resolve"))


def test_list_and_check_work_while_the_campaign_is_open(ashroad, store):
    assert ashroad("list", store.path) == (0, "test.ashroad has no gangs.\n", "")
    fill_demo(store)
    gangs = json.loads(ashroad("list", store.path, "--json")[1])
    assert [(gang["name"], gang["credits"]) for gang in gangs] == [
        (gang.name, store.credits(gang.id)) for gang in store.gangs()
    ]
    text = ashroad("list", store.path)[1]
    assert all(model["name"] in text for gang in gangs for model in gang["models"])
    assert ashroad("check", store.path) == (0, "test.ashroad is sound: 2 gangs, 0 battles.\n", "")


@pytest.fixture
def lines(store, tmp_path):
    """Each command that takes a campaign."""
    (tmp_path / "club.csv").write_text("Name,Type\nWick,Gunner\n")
    return {
        "check": ("check", store.path),
        "list": ("list", store.path),
        "export": ("export", store.path, "--gang", "Rust Saints", "-o", tmp_path / "out.json"),
        "import": ("import", tmp_path / "club.csv", "--into", store.path),
    }


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_file_is_refused_and_neither_made_nor_altered(ashroad, store, tmp_path, home, lines, case):
    store.close()
    spoil, words = BAD_FILES[case]
    spoil(store.path)
    before = contents(tmp_path)
    if case == "missing":
        del lines["import"]  # It makes the campaign.
    for line in lines.values():
        assert words in refusal(ashroad(*line))
        assert (contents(tmp_path), contents(home)) == (before, {})


@pytest.mark.parametrize("cause", ["already open", "read-only"])
def test_a_campaign_that_cannot_be_changed_can_still_be_read(ashroad, store, lines, cause):
    Roster(store, "Rust Saints", "Orlock")
    if cause == "read-only":
        store.close()
        store.path.chmod(0o444)
    assert cause in refusal(ashroad(*lines.pop("import")))
    assert [ashroad(*line)[0] for line in lines.values()] == [0, 0, 0]
    assert "1 gang," in ashroad("check", store.path)[1]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
@pytest.mark.parametrize("command", ["import", "export"])
def test_a_full_disk_leaves_every_file_as_it_was(ashroad, store, tmp_path, lines, command):
    Roster(store, "Rust Saints", "Orlock")
    store.close()
    (tmp_path / "out.json").write_text("An earlier export")
    before = contents(tmp_path)
    with full_disk(room=100):
        result = ashroad(*lines[command])
    assert "full" in refusal(result)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", ["check", "list"])
def test_a_roster_that_the_game_cannot_read_is_refused(ashroad, store, command):
    gang = found(store)
    with store.operation("Spoil") as op:
        (model,) = store.models(gang.id)
        model.data["items"] = 7
        op.put(model)
    assert "cannot be read" in refusal(ashroad(command, store.path))


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("UPDATE entry SET credits = credits + 1 WHERE id = (SELECT max(id) FROM entry)", "is not as"),
        ("UPDATE event_group SET events = '[5]'", "the log of"),
    ],
)
def test_check_finds_books_that_do_not_add_up(ashroad, store, script, words):
    fill_demo(store)
    play_on(store, 30).close()
    assert ashroad("check", store.path)[0] == 0
    tamper(store.path, script)
    assert words in refusal(ashroad("check", store.path))


def imported_by(*arguments):
    code = (
        "import sys, ashroad.cli; s = ashroad.cli.main(); print(*sys.modules, file=sys.stderr); sys.exit(s)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=True
    )
    return done.stdout, set(done.stderr.split())


def test_resolve_prints_json_and_imports_neither_qt_nor_sql(tmp_path):
    truck = {"m": 7, "front": 5, "side": 4, "rear": 4, "hp": 3, "handling": 7, "save": 5, "bs": 4, "cool": 7}
    situation = {
        "models": [{"id": "truck", "gang": "a", "vehicle": truck, "state": {"status": "stalled"}}],
        "steps": [{"model": "truck", "action": "jump_start"}],
    }
    (tmp_path / "case.json").write_text(json.dumps(situation))
    out, modules = imported_by("resolve", tmp_path / "case.json")
    assert json.loads(out)["truck"]["status"] == {"mobile": "13/18", "stalled": "5/18"}
    assert not modules & {"PySide6", "sqlalchemy", "sqlite3"}


def test_check_needs_no_qt(store):
    assert not imported_by("check", store.path)[1] & {"PySide6", "alembic"}
