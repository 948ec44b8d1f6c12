import sqlite3
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ashroad.engine.errors import Refused
from ashroad.store.operation import compare_lineage
from ashroad.store.records import Battle, Document, Entry, Gang, Model, new_id
from ashroad.store.store import Store
from tests.support.campaign_files import found, pay


def test_an_operation_survives_a_restart_and_can_then_be_undone_and_redone(store):
    empty = store.dump()
    found(store)
    full = store.dump()
    store.close()
    with Store(store.path) as again:
        assert (again.dump(), again.undo_name(), again.redo_name()) == (full, "Found Rust Saints", None)
        assert again.undo() == "Found Rust Saints"
        assert again.dump() == empty
    with Store(store.path) as again:
        assert (again.undo_name(), again.redo_name()) == (None, "Found Rust Saints")
        again.redo()
        assert again.dump() == full


def test_undo_goes_back_500_steps_and_a_battle_still_to_its_start(store):
    gang = found(store)
    with store.operation("Start") as op:
        battle = op.put(Battle(name="Long"))
    for _ in range(503):
        pay(store, gang, 1)
        store.append_group(battle.id, "Move", [])
    # Steps that are undone and replaced do not count.
    store.undo()
    store.undo()
    pay(store, gang, 1)
    pay(store, gang, 1)
    while store.undo_name():
        store.undo()
    while store.group_to_undo(battle.id):
        store.undo_group(battle.id)
    assert (store.credits(gang.id), store.groups(battle.id), store.problem()) == (997, [], None)
    while store.redo_name():
        store.redo()
    assert (store.credits(gang.id), store.problem()) == (497, None)


def test_credits_are_the_sum_of_the_history_which_reads_newest_first(store):
    gang, other = found(store), found(store, "Dust Kin")
    for price in (10, 20, 30):
        pay(store, gang, price)
    assert (store.credits(gang.id), store.credits(other.id)) == (940, 1000)
    assert [entry.credits for entry in store.entries(gang.id, limit=2)] == [-30, -20]
    assert [entry.credits for entry in store.entries(gang.id, kind="purchase", skip=2)] == [-10]


def test_an_edited_entry_keeps_its_place(store):
    gang = found(store)
    first = store.entries(gang.id)[0]
    pay(store, gang, 10)
    with store.operation("Correct") as op:
        op.put(replace(first, number=0, credits=500))
    assert [entry.credits for entry in store.entries(gang.id)] == [-10, 500]


def test_an_exception_rolls_everything_back_and_tells_nobody(store):
    gang = found(store)
    before, notices = store.dump(), []
    store.subscribe(notices.append)
    with pytest.raises(ZeroDivisionError), store.operation("Buy"):
        pay(store, gang, 10)
        assert store.credits(gang.id) == 990
        _ = 1 / 0
    assert (store.dump(), notices, store.undo_name()) == (before, [], "Found Rust Saints")


def test_nested_operations_are_one_step_one_revision_and_one_notice(store):
    gang, _ = found(store), found(store, "Dust Kin")
    notices = []
    stop = store.subscribe(notices.append)
    with store.operation("Shop"):
        pay(store, gang, 10)
        with pytest.raises(Refused), store.operation("Too dear"):
            pay(store, gang, 5000)
            raise Refused("No.")
        pay(store, gang, 20)
    assert [(n.name, n.gangs, n.tables) for n in notices] == [
        ("Shop", {gang.id}, {"entry", "gang", "revision"})
    ]
    assert (store.credits(gang.id), store.get(Gang, gang.id).revision) == (970, 2)
    stop()
    store.undo()
    assert (store.credits(gang.id), len(notices)) == (1000, 1)


def test_an_operation_that_changes_nothing_leaves_no_step_and_keeps_redo(store):
    gang = found(store)
    pay(store, gang, 10)
    store.undo()
    with store.operation("Rename") as op:
        op.put(replace(gang, revision=77))
    assert (store.undo_name(), store.redo_name()) == ("Found Rust Saints", "Pay 10")


def test_a_new_operation_ends_redo(store):
    gang = found(store)
    pay(store, gang, 10)
    store.undo()
    pay(store, gang, 20)
    with pytest.raises(Refused, match="nothing to redo"):
        store.redo()


def test_json_changed_in_place_is_kept_once_put_and_can_be_undone(store):
    gang = found(store)
    (model,) = store.models(gang.id)
    model.data["xp"] = 3
    assert "xp" not in store.get(Model, model.id).data
    with store.operation("Gain XP") as op:
        op.put(model)
    assert store.get(Model, model.id).data["xp"] == 3
    store.undo()
    assert "xp" not in store.get(Model, model.id).data
    with pytest.raises(FrozenInstanceError):
        model.position = 2


def test_a_model_cannot_belong_to_a_missing_gang(store):
    with pytest.raises(sqlite3.IntegrityError), store.operation("Hire") as op:
        op.put(Model(gang_id="nobody"))
    assert store.models("nobody") == []
    assert store.undo_name() is None


@pytest.mark.parametrize("bad", [{"credits": 2**70}, {"credits": 2**62}, {"text": "\ud800"}])
def test_a_value_that_cannot_be_kept_is_refused(store, bad):
    gang = found(store)
    with pytest.raises(Refused, match=r"ke(ep|pt)"), store.operation("Gift") as op:
        op.put(replace(Entry(gang_id=gang.id, kind="gift", text=""), **bad))
    assert store.credits(gang.id) == 1000


def test_deleting_takes_what_belongs_and_leaves_the_history_of_a_model(store):
    gang = found(store)
    (model,) = store.models(gang.id)
    with store.operation("Add") as op:
        op.put(Document(kind="portrait", gang_id=gang.id, model_id=model.id))
        op.put(Entry(gang_id=gang.id, model_id=model.id, kind="note", text="Hired"))
        territory = op.put(Document(kind="territory"))
    with store.operation("Retire") as op:
        op.delete(model)
    assert (store.documents(), len(store.entries(model_id=model.id))) == ([territory], 1)
    with store.operation("Disband") as op:
        op.delete(gang)
    assert {table for table, rows in store.dump().items() if rows} == {"campaign", "document"}
    with pytest.raises(Refused, match="gang is no longer"):
        store.get(Gang, gang.id)


def test_moving_a_model_revises_both_gangs(store):
    gang, other = found(store), found(store, "Dust Kin")
    with store.operation("Sell") as op:
        op.put(replace(store.models(gang.id)[0], gang_id=other.id))
    assert [each.revision for each in store.gangs()] == [2, 2]


def test_a_copy_of_a_gang_is_told_newer_older_or_diverged(store):
    gang = found(store)
    start = store.lineage(gang.id)
    pay(store, gang, 10)
    sent = store.lineage(gang.id)
    assert (compare_lineage(sent, start), compare_lineage(start, sent)) == ("newer", "older")
    store.undo()
    assert compare_lineage(store.lineage(gang.id), start) == "same"
    pay(store, gang, 10)
    assert compare_lineage(sent, store.lineage(gang.id)) == "diverged"
    with store.operation("Import") as op:
        pay(store, gang, 5)
        op.adopt_lineage(gang, [*sent, "theirs"])
    assert (store.lineage(gang.id), store.get(Gang, gang.id).revision) == ([*sent, "theirs"], 3)
    assert store.problem() is None


def test_importing_the_same_revision_again_does_not_make_a_new_one(store):
    gang = found(store)
    sent = store.lineage(gang.id)
    with store.operation("Import") as op:
        op.put(replace(gang, position=4))
        op.adopt_lineage(gang, sent)
    assert store.lineage(gang.id) == sent


def test_ids_sort_in_the_order_made():
    ids = [new_id() for _ in range(5000)]
    assert ids == sorted(set(ids))


def _change(store, op, choice, text):
    rows = [row for table in ("gang", "model", "entry", "document", "battle") for row in store.dump()[table]]
    gangs = store.gangs()
    data = {"text": text, "pair": (choice, None)}
    if choice % 7 == 0 or not gangs:
        op.put(Gang(name=text, data=data))
    elif choice % 7 == 5:
        op.put(replace(rows[choice % len(rows)], data=data))
    elif choice % 7 == 6:
        op.delete(rows[choice % len(rows)])
    else:
        gang = gangs[choice % len(gangs)].id
        made = [
            Model(gang_id=gang, data=data),
            Entry(gang_id=gang, kind="k", text=text, credits=choice),
            Document(kind="k", gang_id=gang),
            Battle(name=text),
        ]
        op.put(made[choice % 7 - 1])


@given(st.lists(st.lists(st.tuples(st.integers(0, 999), st.text()), min_size=1, max_size=4), max_size=10))
def test_undo_and_redo_restore_every_row(tmp_path_factory, operations):
    with Store.create(tmp_path_factory.mktemp("undo") / "c.ashroad", name="C", game="any") as store:
        states = [store.dump()]
        for changes in operations:
            with store.operation("Change") as op:
                for choice, text in changes:
                    _change(store, op, choice, text)
            if store.dump() != states[-1]:
                states.append(store.dump())
        for state in reversed(states[:-1]):
            store.undo()
            assert store.dump() == state
        assert store.undo_name() is None
        for state in states[1:]:
            store.redo()
            assert (store.dump(), store.problem()) == (state, None)


def test_a_write_does_the_same_work_however_long_the_campaign(store):
    gang = found(store)
    with store.operation("Start") as op:
        battle = op.put(Battle(name="Long"))

    def steps():
        count = []
        store._database.raw.set_progress_handler(lambda: count.append(1), 1)
        pay(store, gang, 1)
        store.undo(), store.redo(), store.undo_name(), store.redo_name(), store.entries(gang.id, limit=1)
        store.set_pending(battle.id, {}, [1])
        store.append_group(battle.id, "Move", [1])
        store.undo_group(battle.id), store.redo_group(battle.id)
        store._database.raw.set_progress_handler(None, 1)
        return len(count)

    early = [steps() for _ in range(3)][-1]
    for _ in range(150):
        steps()
    assert steps() <= early * 1.05
