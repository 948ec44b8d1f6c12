"""What the players add or overrule."""

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.battle.state import Status
from tests.support.scripted import Skirmish, fighter, gun, vehicle


@pytest.fixture
def battle():
    return Skirmish(vehicle("Truck", gun("Crew Operated")), [vehicle("Foe"), fighter("Wick")])


def test_another_action_is_spent_and_tested_and_a_basic_one_is_taken_once(battle):
    facts = {"name": "Grab the loot", "cost": "Basic", "test": "Handling", "modifier": -1}
    battle.do("other", "Truck", facts, handling=[4, 4])
    assert (battle.needs("handling"), battle["Truck"].actions_left) == (["8+"], 1)
    with pytest.raises(Refused, match="once"):
        battle.do("other", "Truck", facts)


@pytest.mark.parametrize("whose", ["Truck", "The whole battle"])
def test_a_named_modifier_is_on_every_such_roll_until_it_is_removed(battle, whose):
    battle.do("modifier", "Truck", {"name": "Dust", "whose": whose}).act("Truck", "fire_all", hit=1)
    assert "Dust −1" in battle.log
    battle.do("modifier", "Truck", {"drop": ["Dust"]}).end_round().act("Truck", "fire_all", hit=1)
    assert battle.needs("hit") == ["4+"]


def test_a_recorded_result_spends_the_action_and_still_pays_xp(battle):
    battle.do("record", "Truck", {"vehicle_status": "Wrecked"}, "fire_all")
    assert (battle["Foe"].status, battle["Truck"].actions_left, battle.xp("Truck")) == (Status.WRECKED, 1, 2)


def test_a_recorded_damage_result_rolls_no_test(battle):
    battle.do("record", "Truck", {"result": "Drive, Catastrophic"}, "fire_all")
    assert (battle["Foe"].hp, battle["Foe"].drive_damage) == (1, 2)


def test_a_refused_action_can_be_allowed_and_the_log_says_why_it_was_not(battle):
    battle.set("Truck", status=Status.STALLED).do("overrule", "Truck", detail="aim")
    assert battle["Truck"].aim == 1
    assert "Truck is Stalled" in battle.log


def test_a_wreck_corrected_back_retracts_its_casualty(battle):
    battle.do("correct", "Foe", {"status": "Wrecked"}).do("correct", "Foe", {"status": "Stalled", "hp": 2})
    assert (battle["Foe"].status, battle["Foe"].hp) == (Status.STALLED, 2)
    assert [tally.kind for tally in battle.tallies] == ["casualty", "retracted"]


def test_giving_a_ready_marker_back_reopens_the_action_phase(battle):
    battle.do("end", "Truck").do("end", "Foe").do("end", "Wick")
    assert battle.do("correct", "Truck", {"marks": ["Ready"]}).battle.phase == "Action"
    assert "Move" in battle.offers("Truck")


@pytest.mark.parametrize("action", ["shoot", "fire_through_ductway", "charge"])
def test_the_recorded_result_of_an_attack_is_an_enemys_by_default(action):
    battle = Skirmish(fighter("Wick", gun()), fighter("Foe"))
    battle.do("record", "Wick", {"fighter_status": "Pinned"}, action)
    assert (battle["Wick"].status, battle["Foe"].status) == (Status.ACTIVE, Status.PINNED)
