"""Charges, fights and who is Engaged with whom."""

import pytest

from ashroad.necromunda.battle.state import Status
from tests.support.scripted import Skirmish, blade, fighter, gun, vehicle


def charge(*weapons, facts=None, foe=None, wick=None, **dice):
    battle = Skirmish(fighter("Wick", *weapons, **wick or {}), foe or fighter("Foe", w=3))
    return battle.act("Wick", "charge", facts, **{"distance": 1} | dice)


def dice_thrown(battle):
    return [roll.throws[0].number for roll in battle.rolls if roll.throws[0].kind == "hit"]


@pytest.mark.parametrize(
    ("weapons", "wick", "dice"),
    [
        ((), {}, [2]),
        ((blade(), blade(name="Axe")), {"a": 3}, [3, 2]),
        ((blade(), gun("Sidearm")), {"a": 2}, [3, 1]),
        ((gun("Sidearm"),), {}, [1, 1]),
        ((blade("Paired"),), {"a": 2}, [6]),
        ((blade("Unwieldy", strength=2), blade(name="Axe")), {}, [2]),
        ((blade("Unwieldy", strength=2), blade(name="Axe")), {"has": "Bulging Biceps"}, [2, 1]),
        ((blade(), blade(name="Axe")), {"has": "Mounted"}, [2]),
        ((blade(), blade("Digi", name="Ring")), {}, [2, 1]),
        ((), {"has": "Berserker"}, [3]),
    ],
)
def test_attack_dice_on_a_charge(weapons, wick, dice):
    battle = charge(*weapons, wick=wick, hit=[1] * (sum(dice) + 1))
    assert dice_thrown(battle) == [*dice, 1]
    assert (battle["Wick"].engaged_with, battle["Foe"].engaged_with) == ({"Foe"}, {"Wick"})


def test_a_charge_that_falls_short_engages_nobody():
    battle = charge(facts={"end": "It falls short"}, distance=6)
    assert 'Up to 8"' in battle.log
    assert (battle["Wick"].status, battle["Wick"].ready) == (Status.ACTIVE, False)


def test_a_pinned_fighter_stands_and_reacts_at_minus_one():
    battle = Skirmish(fighter("Wick"), fighter("Foe")).set("Foe", status=Status.PINNED)
    assert battle.act("Wick", "charge", distance=1, hit=[1, 1, 1]).needs("hit") == ["4+", "5+"]


def test_a_friend_assists_and_interferes():
    battle = Skirmish([fighter("Wick"), fighter("Ash")], fighter("Foe"))
    battle.act("Ash", "charge", distance=1, hit=[1] * 3).act("Wick", "charge", distance=1, hit=[1] * 3)
    assert battle.needs("hit") == ["3+", "5+"]


def test_a_fighter_who_goes_down_is_finished_for_one_payment_of_xp():
    battle = charge(foe=fighter("Foe"), hit=[4, 1], wound=4, injury="serious_injury")
    assert (battle["Foe"].status, battle["Wick"].status) == (Status.OUT_OF_ACTION, Status.ACTIVE)
    assert battle.xp("Wick") == 2


def test_the_winner_may_consolidate_instead():
    battle = charge(
        foe=fighter("Foe"), facts={"finishes": "Consolidate"}, hit=[4, 1], wound=4, injury="serious_injury"
    )
    assert (battle["Foe"].status, battle.xp("Wick")) == (Status.SERIOUSLY_INJURED, 1)
    assert "Coup de Grace" in battle.set("Wick", ready=True).set("", phase="Action").offers("Wick")


@pytest.mark.parametrize(("trait", "parried"), [("Rending", True), ("Power", False), ("Entangle", False)])
def test_a_parry_makes_one_hit_roll_again(trait, parried):
    dice = {"hit": [4, 1, 1, 1]} if parried else {"hit": [4, 1, 1], "wound": 1}
    assert ("parries" in charge(blade(trait), foe=fighter("Foe", blade("Parry")), **dice).log) == parried


def test_step_aside_turns_one_hit_into_a_miss():
    assert "hit by" in charge(foe=fighter("Foe", has="Step Aside"), hit=[4, 4, 1], initiative=4, wound=1).log


def test_counter_attack_gains_a_die_for_each_miss():
    assert dice_thrown(charge(foe=fighter("Foe", has="Counter-attack"), hit=[1] * 5)) == [2, 3]


def test_disarm_and_entangle_hamper_the_reaction():
    battle = charge(
        blade("Disarm", "Entangle"), foe=fighter("Foe", blade(name="Axe")), hit=[6, 1, 1], wound=1
    )
    assert battle.rolls[-1].heading() == "Hit Wick with Unarmed (6+)"


@pytest.mark.parametrize(
    ("state", "needs"), [({"broken": True}, ["6+"]), ({"blind": True}, ["6+"]), ({"blaze": True}, [])]
)
def test_conditions_limit_reaction_attacks(state, needs):
    battle = Skirmish(fighter("Wick"), fighter("Foe")).set("Foe", **state)
    assert battle.act("Wick", "charge", distance=1, hit=[1] * (2 + len(needs))).needs("hit")[1:] == needs


@pytest.mark.parametrize(
    ("weapon", "wick", "foe", "need"),
    [
        (blade(), "Bull Charge", (), "3+"),
        (blade("Lance"), "Mounted", (), "3+"),
        (blade("Lance"), (), (), "4+"),
        (blade(), (), "Iron Jaw", "5+"),
    ],
)
def test_strength_and_toughness_in_a_fight(weapon, wick, foe, need):
    battle = charge(weapon, wick={"has": wick}, foe=fighter("Foe", has=foe), hit=[4, 1, 1], wound=1)
    assert battle.needs("wound") == [need]


def test_crushing_blow_is_one_heavier_die():
    assert "S4, AP –, D2" in charge(wick={"has": "Crushing Blow"}, hit=[4, 1, 1], wound=1).log


def test_fearsome_stops_a_charge():
    battle = charge(foe=fighter("Foe", has="Fearsome"), willpower=[1, 1], distance=[])
    assert (battle["Wick"].status, battle["Wick"].ready) == (Status.ACTIVE, False)


def test_a_versatile_weapon_strikes_from_out_of_reach():
    battle = charge(blade("Versatile", long=3), facts={"end": "It stops within"}, hit=[1, 1])
    assert (battle["Wick"].status, battle["Foe"].status) == (Status.ACTIVE, Status.ACTIVE)


def engaged(**wick):
    return charge(wick=wick, hit=[1, 1, 1]).end_round()


def test_a_retreat_is_struck_at_first_and_leaves_an_action():
    battle = engaged().act("Wick", "retreat", initiative=[4, 4], hit=1, distance=3)
    assert (battle["Wick"].status, battle["Foe"].status) == (Status.ACTIVE, Status.ACTIVE)
    assert "Move" in battle.offers("Wick")


def test_a_failed_retreat_stays_engaged():
    battle = engaged(has="Escape Artist", i=2).act("Wick", "retreat", initiative=[1, 1])
    assert battle["Wick"].status == Status.ENGAGED


def test_rain_of_blows_fights_twice():
    assert "Fight" in engaged(has="Rain of Blows").act("Wick", "fight", hit=[1, 1]).offers("Wick")
    assert "Fight" not in engaged().act("Wick", "fight", hit=[1, 1]).offers("Wick")


@pytest.mark.parametrize(
    ("faces", "line"), [([1, 3], "Foe is hit by a Headbutt: S5"), ([2, 2], "Wick is hit")]
)
def test_a_headbutt_is_free_and_hurts_one_of_the_two(faces, line):
    battle = charge(wick={"has": "Headbutt"}, hit=[1, 1, 1]).act("Wick", "headbutt", headbutt=faces, wound=1)
    assert line in battle.log
    assert not battle["Wick"].ready


def test_a_hurled_fighter_is_pinned():
    battle = engaged(has="Hurl").act("Wick", "hurl", initiative=1, distance=1)
    assert (battle["Wick"].status, battle["Foe"].status) == (Status.ACTIVE, Status.PINNED)


def test_a_vehicle_is_easier_to_hit_takes_two_location_dice_and_engages_nobody():
    dice = {"hit": [3, 1], "wound": 6, "save": 1, "location": ["crew", "engine"], "damage": "glancing"}
    battle = charge(foe=vehicle("Truck"), facts={"facing": "Rear"}, **dice)
    assert (battle.needs("hit"), battle.needs("wound")) == (["3+"], ["4+"])
    assert (battle["Wick"].status, battle["Truck"].status) == (Status.ACTIVE, Status.STALLED)


def test_a_rider_strikes_the_lowest_toughness():
    battle = Skirmish(fighter("Wick"), vehicle("Truck")).set("Wick", aboard="Truck")
    assert battle.act("Wick", "fight", hit=3, wound=1).needs("wound") == ["4+"]


def test_a_fighter_may_strike_at_a_vehicle_that_drives_off():
    battle = Skirmish(vehicle("Truck"), fighter("Wick")).act("Truck", "move")
    assert battle.do("drive_off", "Truck", {"drives off": ["Wick"]}, initiative=4, hit=1).needs("hit") == [
        "3+"
    ]


def test_a_ride_by_is_one_attack_each_and_engages_nobody():
    battle = Skirmish(fighter("Wick", has="Mounted", a=3), fighter("Foe", a=3)).act("Wick", "move")
    assert dice_thrown(battle.do("ride_by", "Wick", hit=[1, 1])) == [1, 1]
    assert battle["Wick"].status == Status.ACTIVE
