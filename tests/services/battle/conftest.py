import pytest

from tests.support import derby


@pytest.fixture
def garage(tmp_path, monkeypatch):
    with derby.campaign(tmp_path / "derby.ashroad", monkeypatch) as store:
        yield store
