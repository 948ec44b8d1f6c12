"""Priority, turns, Nerve and the End phase."""

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.battle.state import Status
from tests.support.scripted import Skirmish, fighter, gun, vehicle

PASS, FAIL = [6, 6], [1, 1]


def gang(*names):
    return [fighter(name) for name in names]


def test_a_tie_is_rolled_again_in_round_one_and_then_changes_hands():
    battle = Skirmish(gang("Wick"), gang("Foe"), dice={"priority": [3, 3, 2, 5]})
    assert battle.battle.gang_ids == ("B", "A")
    assert battle.end_round(priority=[4, 4]).battle.gang_ids == ("A", "B")


def test_three_gangs_roll_off_for_the_places_that_they_share():
    battle = Skirmish(gang("One"), gang("Two"), gang("Three"), dice={"priority": [2, 5, 2, 1, 6]})
    assert battle.battle.gang_ids == ("B", "C", "A")


def test_turns_alternate_and_a_gang_with_nobody_ready_is_skipped():
    battle = Skirmish(gang("Wick", "Ash", "Tar"), gang("Foe"), in_turn=True).do("end", "Wick")
    with pytest.raises(Refused, match="turn of B"):
        battle.act("Ash", "move")
    battle.do("end", "Foe").do("end", "Ash").do("end", "Tar")
    assert battle.battle.phase == "End"


def test_a_group_acts_in_one_turn_and_brings_its_beasts():
    crew = [
        fighter("Boss", has="Group Activation (1)"),
        fighter("Wick"),
        fighter("Rat", category="Exotic Beast", owner="Wick"),
    ]
    battle = Skirmish(crew, gang("Foe"), in_turn=True).do("group", "Boss", {"Group": ["Wick"]})
    battle.do("end", "Wick").do("end", "Rat")
    assert battle.battle.turn == "A"
    assert battle.do("end", "Boss").battle.turn == "B"


def test_an_order_gives_two_actions_and_spends_no_ready_marker():
    battle = Skirmish([fighter("Boss", has="Overseer"), fighter("Wick")], gang("Foe"), in_turn=True)
    battle.act("Boss", "order", leadership=PASS).act("Wick", "move").act("Wick", "move")
    assert (battle["Wick"].ready, battle["Boss"].ready, battle.battle.turn) == (True, False, "B")


def test_spring_up_stands_for_free():
    battle = Skirmish(fighter("Wick", has="Spring Up"), gang("Foe")).set("Wick", status=Status.PINNED)
    assert "Charge" in battle.do("open", "Wick", initiative=4).offers("Wick")


def test_an_insane_fighter_may_be_run_against_its_friends():
    battle = Skirmish([fighter("Wick", gun()), fighter("Ash")], gang("Foe")).set("Wick", insane=True)
    battle.do("open", "Wick", insane=3).act("Wick", "shoot", hit=4, wound=1)
    assert battle["Ash"].status == Status.PINNED


def test_an_insane_fighter_may_break_or_recover():
    def insane():
        return Skirmish(gang("Wick"), gang("Foe")).set("Wick", insane=True)

    assert insane().do("open", "Wick", insane=2, distance=[1, 1])["Wick"].broken
    assert not insane().do("open", "Wick", insane=5).do("end", "Wick", willpower=PASS)["Wick"].insane


def test_an_archaeo_carapace_tests_against_its_bionics():
    wick = fighter("Wick", has="Archaeo-carapace", lasting=("Hobbled", "Eye Injury"))
    assert Skirmish(wick, gang("Foe")).do("open", "Wick", insane=1)["Wick"].insane


DOWN = {"wound": 6, "injury": "serious_injury"}


def test_friends_near_a_casualty_test_their_nerve_and_run_if_they_fail():
    battle = Skirmish([*gang("Wick", "Ash", "Tar"), vehicle("Truck")], gang("Foe"))
    battle.hit("Wick", {"near": ["Ash"], "Ash": 1}, cool=[2, 3], distance=[3, 3], **DOWN)
    assert [option.label for option in battle.forms[1].questions[0].options] == ["Ash", "Tar"]
    assert (battle.needs("cool"), battle["Ash"].broken, battle["Ash"].ready) == (["6+"], True, False)


def test_a_vehicle_that_breaks_at_a_wreck_burns_out_if_it_is_stalled():
    battle = Skirmish([vehicle("Truck", hp=1), vehicle("Buggy")], gang("Foe")).set(
        "Buggy", status=Status.STALLED
    )
    dice = {"wound": 6, "save": 1, "location": "body", "damage": "penetrating"}
    battle.hit("Truck", {"near": ["Buggy"]}, cool=FAIL, smoke=6, **dice)
    assert (battle["Buggy"].broken, battle["Buggy"].burn_out, battle.battle.smoke) == (True, 3, 3)


@pytest.mark.parametrize(
    ("has", "dice"), [("Inspirational", {"leadership": PASS}), ("Feast table", {"cool": FAIL + PASS})]
)
def test_a_friend_can_save_a_failed_cool_test(has, dice):
    battle = Skirmish([*gang("Wick", "Ash"), fighter("Boss", has=has)], gang("Foe"))
    battle.hit("Wick", {"near": ["Ash"], "wavers": ["Boss"]}, **DOWN, **{"cool": FAIL} | dice)
    assert not battle["Ash"].broken


def test_a_rally_counts_friends_and_earns_xp():
    battle = Skirmish(gang("Wick", "Ash"), gang("Foe"), home_turf="A").set("Wick", broken=True)
    battle.end_round({"Rally": ["Ash"]}, cool=[2, 3])
    assert (battle["Wick"].broken, battle.xp("Wick")) == (False, 1)


def test_regroup_clears_broken():
    battle = Skirmish([fighter("Boss", has="Regroup"), fighter("Wick")], gang("Foe")).set("Wick", broken=True)
    assert not battle.do("end", "Boss", {"Regroup": ["Wick"]}, leadership=PASS)["Wick"].broken


def one_down(*crew, **options):
    return Skirmish([*crew, fighter("Dead")], gang("Foe"), **options).set("Dead", status=Status.OUT_OF_ACTION)


@pytest.mark.parametrize(
    ("has", "options", "bottle", "bottled"),
    [
        ((), {}, 2, False),
        ((), {}, 3, True),
        ("Iron Will", {}, 3, False),
        ((), {"home_turf": "A"}, [6, 2], False),
    ],
)
def test_a_gang_bottles_out_when_the_die_and_casualties_pass_its_size(has, options, bottle, bottled):
    battle = one_down(fighter("Wick", has=has), fighter("Ash"), **options)
    assert battle.end_round(bottle=bottle, cool=PASS * 2 * bottled)["Wick"].gang.bottled == bottled


def test_a_leader_who_stays_keeps_those_near_and_the_rest_may_flee():
    battle = one_down(fighter("Wick"), fighter("Ash"), fighter("Boss", category="Leader"))
    battle.end_round({"leads by example": ["Wick"]}, bottle=6, cool=PASS + FAIL)
    assert [name for name in ("Wick", "Ash", "Boss") if battle[name].fled] == ["Ash"]
    assert not battle.tallied("injury")


def test_a_gang_can_bottle_on_purpose_and_then_quit():
    battle = one_down(fighter("Wick")).do("yield", "Wick").end_round(cool=PASS)
    assert "voluntarily" in battle.log
    battle.do("quit", "Wick")
    assert (battle.battle.over, battle.battle.winners) == (True, ("B",))


@pytest.mark.parametrize(
    ("helper", "faces", "status", "flesh"),
    [
        ("Nobody", ["flesh_wound"], Status.PINNED, 1),
        ("Nobody", ["serious_injury"], Status.SERIOUSLY_INJURED, 1),
        ("Ash", ["out_of_action", "flesh_wound"], Status.PINNED, 0),
        ("Doc", ["out_of_action", "out_of_action", "serious_injury"], Status.SERIOUSLY_INJURED, 0),
    ],
)
def test_recovery_with_and_without_help(helper, faces, status, flesh):
    battle = Skirmish([*gang("Wick", "Ash"), fighter("Doc", has="Medicae kit")], gang("Foe"))
    battle.set("Wick", status=Status.SERIOUSLY_INJURED).end_round(
        {"Who assists": helper}, bottle=1, injury=faces
    )
    assert (battle["Wick"].status, battle["Wick"].flesh_wounds) == (status, flesh)
    assert battle.xp("Ash") == (helper == "Ash")


def test_a_webbed_fighter_who_goes_out_is_out_cold_or_captured():
    battle = Skirmish(gang("Wick", "Ash"), gang("Foe"), campaign=True)
    battle.set("Wick", status=Status.SERIOUSLY_INJURED, webbed=True)
    assert battle.end_round(bottle=1, injury="out_of_action", webbed=5).tallied("injury") == [
        ("Wick", "Captured")
    ]


def test_treat_wounds_removes_a_flesh_wound():
    battle = Skirmish([fighter("Doc", has="Medicae"), fighter("Wick")], gang("Foe")).set(
        "Wick", flesh_wounds=1
    )
    assert battle.act("Doc", "treat_wounds", medicae=3)["Wick"].flesh_wounds == 0


def test_reinforcements_arrive_in_an_end_phase_and_count_towards_size():
    battle = Skirmish([fighter("Wick"), fighter("Late", type="reserve")], gang("Foe"))
    assert (battle["Late"].ready, battle["Late"].gang.size) == (False, 2)
    assert battle.end_round({"Reinforcements": ["Late"]}, reinforcements=3)["Late"].ready


def test_the_battle_ends_when_one_gang_holds_the_field_or_at_its_last_round():
    assert one_down().end_round().battle.winners == ("B",)
    battle = Skirmish(gang("Wick"), gang("Foe"), rounds=1).end_round({"winner": "A won"})
    assert (battle.battle.over, battle.battle.winners) == (True, ("A",))


def test_one_side_can_be_tracked_alone():
    battle = Skirmish(fighter("Wick", gun(ammo=4))).act("Wick", "shoot", hit=4, firepower=1).end_round()
    assert (battle.battle.over, battle.battle.round) == (False, 2)
