"""Situation files with their right answers. The answers are model-computed, by two separate programs."""

import json
from pathlib import Path

import pytest

from ashroad.engine.errors import Refused
from ashroad.services.situations import resolve_file

CASES = sorted((Path(__file__).parent / "cases").glob("*.json"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_situation_gives_its_expected_odds(path):
    expect = json.loads(path.read_bytes())["expect"]
    if expect == "refused":
        with pytest.raises(Refused, match=r"steps\[\d+\]"):
            resolve_file(path)
        return
    answer, _ = resolve_file(path)
    assert {id: {field: answer[id][field] for field in fields} for id, fields in expect.items()} == expect
