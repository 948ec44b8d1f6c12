import pytest

from tests.support.rosters import Roster


@pytest.fixture
def ui(drive, store):
    saints = Roster(store, "Rust Saints")
    saints.hire("Gunner", "<b>Wick</b>", "Lasgun")
    saints.vehicle("Ridgerunner", "Old Faithful", "Mining laser")
    kin = Roster(store, "Cinder Kin")
    kin.hire("Gunner", "Dross")
    kin.vehicle("Ridgerunner", "Scab")
    return drive(store)
