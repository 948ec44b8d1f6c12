"""Vehicles at the table. The damage tables and the order of dice are held by the situation cases."""

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.battle.state import Perch, Status
from tests.support.scripted import Skirmish, fighter, gun, vehicle

CREW_GUN = gun("Crew Operated", ammo=4)
PASS, FAIL = [6, 6], [1, 1]
STUTTER = {"wound": 6, "save": 1, "location": "engine", "damage": "glancing"}


def duel(*weapons, **truck):
    return Skirmish(vehicle("Truck", *weapons, **truck), vehicle("Foe"))


@pytest.mark.parametrize(
    ("state", "offers"),
    [
        ({}, "Move, Manoeuvre, Move & Shoot, Fire All, Aim, Drift, Ram, Spin, Full Throttle"),
        (
            {"out_of_ammo": frozenset({"Gun"})},
            "Move, Manoeuvre, Reload, Aim, Drift, Ram, Spin, Full Throttle",
        ),
        ({"status": Status.STALLED}, "Jump Start, Turn-over, Free Wheel, Fire All"),
        ({"broken": True}, "Break for Air"),
        ({"broken": True, "status": Status.STALLED}, "Burn Out"),
    ],
)
def test_the_panel_offers_the_actions_of_the_status_and_explains_the_rest(state, offers):
    battle = duel(CREW_GUN).set("Truck", **state)
    assert battle.offers("Truck") == set(offers.split(", "))
    refusals = battle.panel("Truck").refusals
    assert len(refusals) + len(battle.offers("Truck")) == 15
    assert all(refusal.reason for refusal in refusals)


def test_a_wreck_has_no_actions_and_no_ready_marker():
    battle = duel(hp=1).hit("Truck", wound=6, save=1, location="body", damage="penetrating")
    assert (battle["Truck"].status, battle["Truck"].ready) == (Status.WRECKED, False)
    assert not battle.offers("Truck")


def test_a_plain_move_asks_nothing_and_a_collision_can_be_added_after_the_turn_has_passed():
    battle = duel().act("Truck", "move").act("Truck", "move")
    assert not battle.forms
    assert battle.battle.turn == "B"
    battle.do("collide", "Truck", {"what": "Heavy"}, wound=1)
    assert "S6, AP −2, D2" in battle.log


def test_the_next_action_takes_the_offer_of_a_collision_away():
    battle = duel().act("Truck", "move").act("Truck", "aim")
    with pytest.raises(Refused):
        battle.do("collide", "Truck")


def test_a_ram_halves_only_its_own_head_on_hit():
    battle = duel(m=8).act("Truck", "ram", {"what": ("Foe", "Nothing")}, distance=3, wound=[1, 1])
    assert 'Up to 11"' in battle.log
    assert "Foe is hit by Truck: S7, AP −2, D2" in battle.log
    assert "Truck is hit by Foe: S3, AP –, D1" in battle.log


@pytest.mark.parametrize(("ram", "power"), [("Ram", "S7, AP −3, D3"), ("Rockgrinder ram", "S8, AP −4, D4")])
def test_ram_equipment_adds_to_the_boost_for_being_tougher(ram, power):
    facts = {"what": ("Foe", "Nothing"), "their_arc": "Side"}
    battle = duel(has=ram).act("Truck", "ram", facts, distance=1, wound=[1, 1])
    assert f"Foe is hit by Truck: {power}" in battle.log
    assert "Truck is hit by Foe: S3" in battle.log


def test_an_explosive_ram_goes_off_once():
    battle = duel(has="Explosive ram").act("Truck", "move")
    battle.do("collide", "Truck", {"what": ("Foe", "Nothing")}, wound=[1, 1, 1])
    assert "Foe is hit by Explosive ram: S5, AP −2, D2" in battle.log
    battle.do("collide", "Truck", {"what": ("Foe", "Nothing")}, wound=[1, 1])


def test_t_bone_toughens_the_front_for_the_collision():
    battle = Skirmish(vehicle("Truck", has="T-Bone"), vehicle("Foe", front=7)).act("Truck", "move")
    battle.do("collide", "Truck", {"what": ("Foe", "Nothing")}, t_bone=6, wound=[1, 1])
    assert "Front 8 against Front 7: Foe is pushed" in battle.log
    assert battle.needs("wound") == ["5+", "5+"]


def test_fighters_fall_from_terrain_that_a_vehicle_destroys():
    battle = Skirmish(vehicle("Truck"), fighter("Wick")).act("Truck", "move")
    battle.do("collide", "Truck", {"what": "Light", "collapses": ["Wick"], "inches": 6}, wound=[1, 1])
    assert "Wick is hit by the fall: S5, AP −1, D1" in battle.log
    assert battle["Wick"].status == Status.PINNED


def test_dangerous_terrain_failed_is_a_major_malfunction():
    battle = duel().act("Truck", "move")
    battle.do("collide", "Truck", {"what": "Dangerous"}, handling=FAIL + PASS)
    assert (battle["Truck"].hp, battle.needs("handling")) == (1, ["7+", "9+"])


@pytest.mark.parametrize(
    ("facts", "control", "hit"),
    [({"inches": 2}, "7+", False), ({"inches": 3, "under": True}, "8+", False), ({"inches": 7}, "9+", True)],
)
def test_a_fall_tests_control_and_hurts_from_a_full_three_inches(facts, control, hit):
    battle = duel().act("Truck", "move")
    dice = {"wound": 6, "save": 1, "damage": "glancing"} if hit else {}
    battle.do("collide", "Truck", {"what": "A fall"} | facts, handling=PASS * (1 + hit), **dice)
    assert battle.needs("handling")[0] == control
    assert ("S5 against T3" in battle.log, "Tank Slapper" in battle.log) == (hit, hit)


def test_move_and_shoot_can_fire_after_its_collision():
    facts = {"late": True, "what": "Heavy"}
    battle = duel(CREW_GUN).act("Truck", "move_and_shoot", facts, wound=1, hit=1, firepower=1)
    assert [roll.throws[0].kind for roll in battle.rolls] == ["wound", "hit"]
    assert "S4, AP −1, D2" in battle.log


def test_a_dedicated_gunner_keeps_its_movement():
    hints = {
        offer.label: offer.hint for offer in duel(CREW_GUN, has="Dedicated Gunner").panel("Truck").offers
    }
    assert hints["Move & Shoot"].startswith('Up to 7"')


def test_a_swerve_travels_half_a_move_and_can_hit_something():
    battle = duel(has="Emergency brake")
    facts = {"what": "Heavy"}
    battle.act("Truck", "spin", facts, handling=FAIL, control="jackknife", direction=5, wound=1)
    assert 'pivots 90° right, then travels 1.75"' in battle.log
    assert battle["Truck"].actions_left == 1


def test_a_rolling_vehicle_hurts_others_and_not_itself():
    facts = {"what": ("Foe", "Nothing"), "arc": "Side"}
    battle = duel().act("Truck", "spin", facts, handling=FAIL, control="roll", distance=3, wound=1)
    assert "Head-on" in battle.log
    assert (battle["Truck"].status, battle["Truck"].hp) == (Status.WRECKED, 0)


def test_turtle_back_pays_two_hull_points_for_a_roll():
    battle = duel(has="Turtle back").act("Truck", "spin", handling=FAIL, control="roll", distance=1)
    assert (battle["Truck"].status, battle["Truck"].hp) == (Status.MOBILE, 1)


@pytest.mark.parametrize(
    ("armour", "where"),
    [("Ablative armour", "body"), ("Crash cage", "crew"), ("Redundant drive system", "drive")],
)
def test_an_armour_upgrade_makes_the_first_bad_hit_glancing(armour, where):
    dice = {"wound": 6, "save": 1, "location": where, "damage": "penetrating"}
    battle = duel(has=armour).hit("Truck", handling=PASS, **dice)
    assert (battle["Truck"].hp, battle["Truck"].driver_wounds) == (3, 0)
    battle.hit("Truck", handling=[] if where == "crew" else PASS, **dice)
    assert (battle["Truck"].hp, battle["Truck"].driver_wounds) == ((3, 1) if where == "crew" else (2, 0))


def test_the_roller_may_keep_a_milder_damage_die():
    dice = {"wound": 6, "save": 1, "location": "engine", "damage": ["catastrophic", "glancing"]}
    battle = duel().hit("Truck", {"damage": 2, "Keep one": "Engine, Glancing"}, **dice)
    assert (battle["Truck"].status, battle["Truck"].hp) == (Status.STALLED, 3)


def test_a_wreck_rolls_for_the_crew_and_the_damage_and_pays_xp():
    battle = Skirmish(
        vehicle("Truck", CREW_GUN), vehicle("Foe", hp=1, lasting=("Persistent Rattle",)), campaign=True
    )
    dice = {"hit": 6, "firepower": 1, "wound": 6, "save": 1, "location": "body", "damage": "penetrating"}
    battle.act("Truck", "fire_all", lasting_injury=[5, 5], lasting_damage=6, **dice)
    assert battle.tallied("injury") == [("Foe", "Eye Injury")]
    assert battle.tallied("damage") == [("Foe", "Write-off")]
    assert battle.xp("Truck") == 2


def test_losing_the_last_hull_point_and_rolling_is_two_lasting_damage_rolls():
    battle = Skirmish(vehicle("Truck", hp=1, has="Kill switch"), vehicle("Foe"), campaign=True)
    dice = {"wound": 6, "save": 1, "location": "drive", "damage": "penetrating", "handling": FAIL}
    battle.hit("Truck", control="roll", distance=1, lasting_injury=[2, 1], lasting_damage=[2, 3], **dice)
    assert [name for _, name in battle.tallied("damage")] == ["Handling Glitch", "Unreliable"]


def test_an_unreliable_vehicle_misses_the_battle_on_a_one():
    crew = [vehicle("Truck", lasting=("Unreliable",)), fighter("Wick")]
    battle = Skirmish(crew, vehicle("Foe"), dice={"priority": [6, 1], "unreliable": 1})
    assert (battle["Truck"].status, battle["Truck"].ready, battle["Truck"].gang.size) == (
        Status.ABSENT,
        False,
        1,
    )


def test_handling_modifiers_add_up_by_name():
    battle = duel(has="Easy turnover", lasting=("Handling Glitch",) * 2)
    battle.set("Truck", status=Status.STALLED, concussed=True, driver_wounds=1, drive_damage=2)
    battle.act("Truck", "jump_start", handling=PASS)
    assert battle.needs("handling") == ["12+"]
    assert battle["Truck"].status == Status.MOBILE


def test_running_repairs_mends_on_either_six():
    battle = duel(has="Running Repairs", hnd=10).set("Truck", status=Status.STALLED, hp=2)
    battle.act("Truck", "jump_start", handling=[1, 6])
    assert (battle["Truck"].status, battle["Truck"].hp) == (Status.MOBILE, 3)


def test_jink_cancels_one_hit_a_round_with_all_that_it_brings():
    battle = duel(has="Jink").hit("Truck", {"traits": "Concussion"}, jink=6)
    assert not battle["Truck"].concussed
    assert battle.hit("Truck", {"traits": "Concussion"}, wound=1)["Truck"].concussed


def test_heavy_foot_raises_the_impact_and_a_one_stalls():
    battle = duel(has="Heavy Foot").act("Truck", "heavy_foot", heavy_foot=3).act("Truck", "move")
    assert "S7" in battle.do("collide", "Truck", {"what": "Light"}, wound=1).log
    assert duel(has="Heavy Foot").act("Truck", "heavy_foot", heavy_foot=1)["Truck"].status == Status.STALLED


@pytest.mark.parametrize(
    ("gear", "action", "m"), [("Glys injector", "inject_glys", 11), ("Speed fins", "hold_it_straight", 8)]
)
def test_a_boost_lasts_one_activation(gear, action, m):
    battle = duel(has=gear).act("Truck", action)
    assert battle["Truck"].m == m
    assert battle.do("end", "Truck")["Truck"].m == 7


def test_a_plasma_coil_can_cost_a_hull_point():
    battle = duel(has="Plasma coil engine").act("Truck", "overload_coil").do("end", "Truck", plasma_coil=1)
    assert battle["Truck"].hp == 2


def test_a_burning_vehicle_is_hit_in_the_rear_and_may_lose_control():
    battle = duel().set("Truck", blaze=True)
    assert battle.offers("Truck") == {"Activate"}
    battle.do("open", "Truck", wound=1, cool=FAIL, control="swerve", direction=1, blaze=4)
    assert battle.needs("wound") == ["4+"]
    assert (battle["Truck"].ready, battle["Truck"].blaze) == (False, False)


def test_a_stall_in_mid_activation_changes_the_list():
    battle = duel().act("Truck", "move").hit("Truck", **STUTTER)
    assert battle.offers("Truck") == {"Jump Start", "Turn-over", "Free Wheel"}


def test_a_promethium_tank_vents_on_fighters_near_it():
    battle = Skirmish([vehicle("Truck", has="Promethium tank"), fighter("Wick")], vehicle("Foe"))
    facts = {"strength": 5, "itself hit": "Yes", "Promethium tank": ["Wick"]}
    assert battle.hit("Truck", facts, wound=1, tank=4, initiative=1)["Wick"].blind


def carrying(perch, has=(), **truck):
    battle = Skirmish([vehicle("Truck", has=has, **truck), fighter("Wick", gun())], vehicle("Foe"))
    return battle.set("Wick", aboard="Truck", perch=perch)


def test_a_rider_on_the_hull_hangs_on_once_an_activation():
    battle = carrying(Perch.HULL).act("Truck", "move", initiative=4).act("Truck", "move")
    assert battle["Wick"].aboard == "Truck"


def test_a_rider_who_fails_falls_off():
    battle = carrying(Perch.HULL).act("Truck", "move", initiative=3)
    assert (battle["Wick"].aboard, battle["Wick"].status) == ("", Status.PINNED)


def test_a_transport_bed_needs_no_test():
    assert not carrying(Perch.SECURE, "Transport bed").act("Truck", "move").rolls


WRECK = {"save": 1, "location": "body", "damage": "penetrating"}


def test_a_rider_is_thrown_clear_harder_from_a_mobile_wreck():
    battle = carrying(Perch.SECURE, hp=1).hit("Truck", wound=[6, 1], initiative=1, **WRECK)
    assert "thrown clear: S4, AP −1, D2" in battle.log
    assert battle["Wick"].status == Status.PINNED


def test_a_caged_fighter_is_no_target_and_is_hit_by_the_crash():
    battle = carrying(Perch.CAGE, "Transport cage (small)", hp=1)
    assert [model.name for model in battle["Foe"].enemies] == ["Truck"]
    assert battle.offers("Wick") == {"Disembark"}
    assert "the crash: S4, AP –, D1" in battle.hit("Truck", wound=[6, 1], **WRECK).log


def test_a_fire_point_lets_a_caged_fighter_shoot():
    assert carrying(Perch.CAGE, ("Transport cage (small)", "Fire point")).offers("Wick") == {
        "Disembark",
        "Shoot",
    }


def test_a_passenger_operated_weapon_fires_once_a_round_with_the_fighters_skill():
    crew = [vehicle("Truck", gun("Passenger Operated", "Unwieldy")), fighter("Wick", bs=3), fighter("Ash")]
    battle = Skirmish(crew, vehicle("Foe"))
    assert "Fire All" not in battle.offers("Truck")
    battle.act("Wick", "shoot", hit=1)
    assert (battle.needs("hit"), battle["Wick"].actions_left) == (["3+"], 1)
    assert "Shoot" not in battle.do("end", "Wick").offers("Ash")


@pytest.mark.parametrize(
    ("status", "need", "after"),
    [
        (Status.ACTIVE, "3+", Status.PINNED),
        (Status.ENGAGED, "3+", Status.ENGAGED),
        (Status.PINNED, "4+", Status.PINNED),
        (Status.SERIOUSLY_INJURED, "6+", Status.SERIOUSLY_INJURED),
    ],
)
def test_running_a_fighter_over(status, need, after):
    battle = Skirmish(vehicle("Truck"), fighter("Wick")).set("Wick", status=status).act("Truck", "move")
    battle.do("collide", "Truck", {"fighters": ["Wick"]}, initiative=2, wound=1)
    assert (battle.needs("initiative"), battle["Wick"].status) == ([need], after)
    assert "S5, AP −1, D1" in battle.log
