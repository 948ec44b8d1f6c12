"""Two made-up gangs, bought as a player would buy them."""

import json
from dataclasses import replace
from importlib.resources import files
from typing import Any

from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.entries import Chassis
from ashroad.necromunda.gang.making import make_model, make_vehicle
from ashroad.services.roster import gangs, items, models
from ashroad.store.store import Store


def _enlist(store: Store, gang_id: str, gang_type: str, row: dict[str, Any]) -> None:
    book = built_in()
    entry = book.fighter(row["type"], gang_type)
    assert entry, row["type"]
    model = make_model(book, entry, row["name"], gang_type)
    model = replace(model, skills=(*model.skills, *row.get("skills", ())), specialist="specialist" in row)
    if chassis := book.get(Chassis, row.get("chassis", "")):
        model = replace(model, vehicle=make_vehicle(book, chassis, row["vehicle"]))
    models.hire(store, gang_id, model)
    for label in row["buys"]:
        items.buy_named(store, gang_id, (model.vehicle or model).id, label)


def fill_demo(store: Store) -> None:
    """Outside undo, so that a first Ctrl+Z does not empty the demo."""
    with store.operation("") as op:
        for each in json.loads((files("ashroad_data") / "demo.json").read_bytes()):
            gang = gangs.found_gang(store, each["name"], each["type"], each["budget"])
            for row in each["models"]:
                _enlist(store, gang.id, gang.type, row)
            gangs.finish_founding(store, gang.id)
        op.name = ""
