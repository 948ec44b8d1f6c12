from dataclasses import replace

import pytest

from ashroad.engine.errors import Refused
from ashroad.store.records import APPLIED, ENDED, Battle
from ashroad.store.store import Store


@pytest.fixture
def battle(store):
    with store.operation("Start battle") as op:
        battle = op.put(Battle(name="Ambush"))
        store.append_group(battle.id, "Set-up", [{"type": "began"}])
    return battle


def labels(store, battle):
    return [group.label for group in store.groups(battle.id)]


def apply(store, battle):
    with store.operation("Apply results") as op:
        op.put(replace(battle, state=APPLIED))


def test_answers_survive_a_restart_until_the_action_ends(store, battle):
    store.set_pending(battle.id, {"action": "ram"}, [[3, 4]])
    store.close()
    with Store(store.path) as again:
        assert again.pending(battle.id).answers == [[3, 4]]
        notices = []
        again.subscribe(notices.append)
        again.append_group(battle.id, "Ram", [{"hp": 2}])
        assert again.pending(battle.id) is None
        assert [(n.name, n.battles) for n in notices] == [("", {battle.id})]
        assert again.undo_name() == "Start battle"


def test_a_group_that_cannot_be_written_leaves_the_answers(store, battle):
    store.set_pending(battle.id, {"action": "ram"}, [6])
    with pytest.raises(Exception, match="JSON serializable"):
        store.append_group(battle.id, "Ram", [object()])
    assert (store.pending(battle.id).answers, labels(store, battle)) == ([6], ["Set-up"])


def test_undo_marks_and_a_new_action_puts_the_undone_out_of_reach(store, battle):
    for label in "ABC":
        store.append_group(battle.id, label, [])
    assert [store.undo_group(battle.id).label for _ in range(3)] == ["C", "B", "A"]
    assert store.redo_group(battle.id).label == "A"
    store.append_group(battle.id, "D", [])
    with pytest.raises(Refused, match="nothing to redo"):
        store.redo_group(battle.id)
    store.undo_group(battle.id)
    assert store.redo_group(battle.id).label == "D"
    assert (labels(store, battle), len(store.dump()["event_group"])) == (["Set-up", "A", "D"], 5)


def test_a_battle_that_has_been_played_is_in_the_way_of_undoing_its_start(store, battle):
    store.set_pending(battle.id, {}, [])
    with pytest.raises(Refused, match="Ambush is in the middle of an action"):
        store.undo()
    store.append_group(battle.id, "Move", [1])
    with pytest.raises(Refused, match=r"Cannot undo “Start battle”: the battle Ambush has been played"):
        store.undo()
    store.undo_group(battle.id)
    before = store.dump()
    store.undo()
    assert store.battles() == store.dump()["event_group"] == []
    store.redo()
    assert store.dump() == before


def test_a_row_changed_since_is_named(store, battle):
    store.update_battle(replace(battle, state=ENDED))
    with pytest.raises(Refused, match="Ambush has changed since"):
        store.undo()


def test_an_applied_battle_is_read_only_until_its_results_are_undone(store, battle):
    apply(store, battle)
    for write in (
        lambda: store.append_group(battle.id, "Move", []),
        lambda: store.set_pending(battle.id, {}, []),
        lambda: store.undo_group(battle.id),
        lambda: store.update_battle(battle),
    ):
        with pytest.raises(Refused, match="results of Ambush"):
            write()
    store.undo()
    store.append_group(battle.id, "Correction", [])
    with pytest.raises(Refused, match="Cannot redo “Apply results”"):
        store.redo()
    apply(store, battle)
    assert [each.id for each in store.battles(APPLIED)] == [battle.id]


def test_deleting_a_battle_can_be_undone_with_its_log(store, battle):
    store.append_group(battle.id, "Move", [1])
    store.set_pending(battle.id, {}, [4])
    before = store.dump()
    with store.operation("Delete battle") as op:
        op.delete(battle)
    assert store.dump()["event_group"] == []
    store.undo()
    assert store.dump() == before
    store.redo()
    assert store.battles() == []
