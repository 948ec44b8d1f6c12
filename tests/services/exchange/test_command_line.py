import json
import os
import subprocess
import sys

import pytest

from ashroad.cli import main
from ashroad.services import campaigns
from tests.support.outside_files import ROSTER


@pytest.fixture
def ashroad(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "roster.csv").write_text(ROSTER, encoding="utf-8")
    return lambda line: (main(line.split()), *capsys.readouterr())


def test_import_makes_the_campaign_and_each_export_follows_its_extension(ashroad, tmp_path):
    assert ashroad("import roster.csv --into a.ashroad") == (
        0,
        "Added Slag Dogs: 3 models, rating 510.\n",
        "",
    )
    for kind in ("json", "CSV"):
        assert ashroad(f"export a.ashroad -o out.{kind}")[0] == 0
        assert ashroad(f"import out.{kind} --into {kind}.ashroad")[0] == 0
        assert json.loads(ashroad(f"list {kind}.ashroad --json")[1])[0]["rating"] == 510
    ashroad("export a.ashroad -o out.txt")
    assert 'Brine: Road Captain, 190 credits, 7 XP\n  M 5"  WS 3+  BS 2+' in (tmp_path / "out.txt").read_text(
        "utf-8"
    )


def test_an_older_file_needs_replace(ashroad, tmp_path):
    ashroad("import roster.csv --into a.ashroad")
    ashroad("export a.ashroad -o old.json")
    (tmp_path / "roster.csv").write_text(ROSTER.replace(",65,", ",70,"), encoding="utf-8")
    assert "Cost 65 → 70" in ashroad("import roster.csv --into a.ashroad")[1]
    assert ashroad("import old.json --into a.ashroad")[0] == 2
    assert "rating 510" in ashroad("import old.json --into a.ashroad --replace")[1]


def test_a_column_and_the_gang_can_be_named(ashroad, tmp_path):
    (tmp_path / "de.csv").write_text("Name;Type;Preis\nAsh;Gunner;77\n")
    out = ashroad("import de.csv --into a.ashroad --column preis=Cost --gang Blech")[1]
    assert out == "Added Blech: 1 model, rating 77.\n"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import nothing.csv --into new.ashroad", "nothing.csv cannot be read"),
        ("import bad.csv --into new.ashroad", "Row 2"),
        ("import bad.csv --into a.ashroad", "Row 2"),
        ("import roster.csv --into other.ashroad", "not a Necromunda campaign"),
        ("export other.ashroad -o out.csv", "not a Necromunda campaign"),
        ("export a.ashroad --gang Nobody -o out.csv", "“Slag Dogs”"),
        ("export a.ashroad -o out.docx", "should end in"),
        ("export a.ashroad -o nowhere/out.csv", "nowhere"),
    ],
)
def test_a_refusal_is_one_line_and_touches_no_file(ashroad, tmp_path, line, cause):
    ashroad("import roster.csv --into a.ashroad")
    campaigns.new(tmp_path / "other.ashroad", game="commands").close()
    (tmp_path / "bad.csv").write_text("Name,Type\nAsh,Nonesuch\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    status, out, err = ashroad(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_pdf_needs_no_display(ashroad, tmp_path):
    ashroad("import roster.csv --into a.ashroad")
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and "QT_QPA" not in key}
    command = [sys.executable, "-m", "ashroad", "export", "a.ashroad", "--gang", "slag dogs", "-o", "c.pdf"]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "c.pdf").read_bytes().startswith(b"%PDF")
