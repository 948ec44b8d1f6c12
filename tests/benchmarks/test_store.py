"""A write with its commit, in a small file and one with a long past."""

from dataclasses import replace
from itertools import count

import pytest

from ashroad.store.records import Battle, Entry, Model
from ashroad.store.store import Store
from tests.support.campaign_files import found

EQUIPMENT = [{"name": f"Item {n}", "paid": n, "profile": list(range(12))} for n in range(12)]


def buy(store, model, number):
    with store.operation("Buy") as op:
        op.put(replace(model, data={"equipment": EQUIPMENT, "bought": number}))
        op.put(Entry(gang_id=model.gang_id, model_id=model.id, kind="purchase", text="Bought", credits=-5))


@pytest.fixture(scope="module", params=[100, 2_000], ids="{} operations".format)
def campaign(request, tmp_path_factory):
    with Store.create(tmp_path_factory.mktemp("store") / "c.ashroad", name="C", game="any") as store:
        gang = found(store)
        with store.operation("Start") as op:
            model, battle = op.put(Model(gang_id=gang.id)), op.put(Battle(name="Long"))
        for number in range(request.param):
            buy(store, model, number)
            store.append_group(battle.id, "Move", EQUIPMENT[:3])
        yield store, model, battle


def test_a_purchase(benchmark, campaign):
    store, model, _ = campaign
    numbers = count()
    benchmark.pedantic(lambda: buy(store, model, next(numbers)), rounds=200)


def test_undo_and_redo(benchmark, campaign):
    store, *_ = campaign
    benchmark.pedantic(lambda: (store.undo(), store.redo()), rounds=200)


def test_an_answer_and_the_end_of_its_action(benchmark, campaign):
    store, _, battle = campaign

    def act():
        store.set_pending(battle.id, {"action": "ram"}, [[3, 4]])
        store.append_group(battle.id, "Ram", EQUIPMENT[:3])

    benchmark.pedantic(act, rounds=200)


def test_credits_and_the_latest_history(benchmark, campaign):
    store, model, _ = campaign
    benchmark(lambda: (store.credits(model.gang_id), store.entries(model.gang_id, limit=20)))
