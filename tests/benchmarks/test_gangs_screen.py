from itertools import cycle
from pathlib import Path
from random import Random
from shutil import copy

import pytest

from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang.shop import Shop
from ashroad.services.roster import gangs, items
from ashroad.store.store import Store
from tests.support.rosters import Roster


def equipped_gang(store, name, gang_type, random):
    """Twenty fighters, each with five things from its own list."""
    roster = Roster(store, name, gang_type, credits=20_000)
    ranks = (Category.CHAMPION, Category.GANGER, Category.JUVE)
    types = [entry.name for entry in built_in().hires(gang_type) if entry.category in ranks]
    for n in range(20):
        id = roster.hire(random.choice(types), f"{name} {n}")
        for _ in range(5):
            offers = Shop(built_in(), roster.gang, id).offers()
            own = [offer for offer in offers if offer.own_list and offer.kind != Category.BEAST]
            items.buy(store, roster.id, id, random.choice(own))
    return roster.gang


@pytest.fixture(scope="module", params=["new", "usual", "ten_times"])
def filled(request, campaign_of):
    with Store(campaign_of(request.param)) as store:
        two = [equipped_gang(store, name, name, Random(name)) for name in ("Goliath", "Van Saar")]
    return store.path, two


@pytest.fixture
def ui(filled, drive, tmp_path):
    path, two = filled
    ui = drive(copy(path, tmp_path / "copy.ashroad"))
    ui.two = [gang.id for gang in two]
    ui.screen.show_gang(two[0].id, two[0].models[3].id)
    return ui


def test_show_a_gang_of_twenty(ui, frame):
    ids = cycle(ui.two)
    frame(ui, lambda: ui.screen.show_gang(next(ids)))


def test_show_a_gang_of_twenty_for_the_first_time(filled, drive, tmp_path, frame):
    path, two = filled
    with Store(Path(copy(path, tmp_path))) as store:
        for gang in two * 6:
            gangs.copy_gang(store, gang.id)
        ids = [gang.id for gang in store.gangs()]
    ui = drive(store.path)
    frame(ui, lambda: ui.screen.show_gang(ids.pop()), rounds=10)


def test_show_the_next_fighter(ui, frame):
    keys = cycle(["Down"] * 10 + ["Up"] * 10)
    frame(ui, lambda: ui.send(next(keys)))


def test_open_the_shop(ui, frame):
    frame(ui, lambda: ui.send("E"), lambda: ui.dialog and ui.press("Esc"), rounds=10)


def test_buy_a_weapon(ui, frame):
    ui.press("E")
    ui.type("stub gun")
    ui.press("Enter")
    frame(ui, lambda: ui.send("Enter"), lambda: ui.press("Ctrl+Z"))
    assert ui.store.undo_name() == "Buy Stub gun for Goliath 3"


def test_a_keystroke_in_the_shop(ui, frame):
    ui.press("E")
    keys = cycle([*"LASQ", *["Backspace"] * 4])
    frame(ui, lambda: ui.send(next(keys)))
