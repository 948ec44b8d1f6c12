import pytest


@pytest.fixture
def ui(drive):
    """The demo, with Rust Saints on view."""
    return drive(demo=True)
