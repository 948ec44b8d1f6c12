"""Ranged attacks: modifiers, targets, areas and ammo."""

from fractions import Fraction

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.battle.state import Status
from ashroad.necromunda.profile import Weapon
from tests.support.scripted import Skirmish, fighter, gun


def range_of(*weapons, foe=None, foes=(), **shooter):
    return Skirmish(
        fighter("Wick", *weapons or [gun()], **shooter), [fighter("Foe", **foe or {}), *map(fighter, foes)]
    )


@pytest.mark.parametrize(
    ("status", "offers"),
    [
        (Status.ACTIVE, {"Move", "Charge", "Take Cover", "Shoot", "Aim"}),
        (Status.ENGAGED, {"Fight", "Retreat"}),
        (Status.PINNED, {"Stand Up", "Crawl", "Blind Fire"}),
        (Status.SERIOUSLY_INJURED, {"Crawl"}),
        (Status.OUT_OF_ACTION, set()),
    ],
)
def test_a_fighter_has_only_the_actions_of_its_status(status, offers):
    assert range_of().set("Wick", status=status).offers("Wick") == offers


def test_a_broken_fighter_can_only_run():
    assert range_of().set("Wick", broken=True).offers("Wick") == {"Running for Cover"}


@pytest.mark.parametrize(
    ("weapon", "shooter", "foe", "facts", "need"),
    [
        (gun(acc_short=1, acc_long=-1), (), (), {}, "3+"),
        (gun(acc_short=1, acc_long=-1), (), (), {"range": "Long"}, "5+"),
        (gun(short=0, acc_short=1), (), (), {}, "4+"),
        (gun(), (), (), {"cover": "Full"}, "6+"),
        (gun(), "Trick Shot", (), {"cover": "Full"}, "5+"),
        (gun(accessories=("Infra-sight",)), (), (), {"cover": "Partial"}, "4+"),
        (gun(accessories=("Las-projector",)), (), (), {}, "3+"),
        (gun(), (), "Evade", {}, "5+"),
        (gun(), (), "Evade", {"range": "Long"}, "6+"),
        (gun(), (), "Evade", {"cover": "Partial"}, "5+"),
        (gun(), (), "Smoke vents", {}, "5+"),
        (gun(), "Photo-goggles", "Smoke vents", {}, "4+"),
    ],
)
def test_hit_modifiers(weapon, shooter, foe, facts, need):
    assert range_of(weapon, has=shooter, foe={"has": foe}).act("Wick", "shoot", facts, hit=1).needs(
        "hit"
    ) == [need]


@pytest.mark.parametrize(
    ("sight", "need"), [((), "4+"), (("Mono-sight",), "3+"), (("Telescopic sight",), "2+")]
)
def test_aim_and_sights(sight, need):
    battle = range_of(gun(acc_short=1, acc_long=-1, accessories=sight)).act("Wick", "aim")
    assert battle.act("Wick", "shoot", {"range": "Long"}, hit=1).needs("hit") == [need]


def test_blind_fire_is_at_minus_two():
    assert range_of().set("Wick", status=Status.PINNED).act("Wick", "blind_fire", hit=1).needs("hit") == [
        "6+"
    ]


def test_poor_visibility_in_the_wastes_gives_long_accuracy_and_a_shot_reveals():
    battle = Skirmish(fighter("Wick", gun(acc_short=2)), fighter("Foe"), visibility=12)
    assert battle.act("Wick", "shoot", hit=1).needs("hit") == ["4+"]
    assert battle["Wick"].revealed
    assert not battle.end_round()["Wick"].revealed


def test_a_shot_out_of_range_rolls_only_firepower():
    battle = range_of(gun(ammo=4)).act("Wick", "shoot", {"range": "Out of range"}, firepower="ammo", ammo=3)
    assert battle["Wick"].out_of_ammo == {"Gun"}


def test_a_failed_priority_test_turns_the_shot_on_the_nearest():
    facts = {"target": ("Foe", "Near"), "farther": True}
    battle = range_of(foes=["Near"]).act("Wick", "shoot", facts, cool=[1, 1], hit=4, wound=1)
    assert (battle["Foe"].status, battle["Near"].status) == (Status.ACTIVE, Status.PINNED)


def test_a_miss_can_stray_into_the_line_of_fire():
    battle = range_of(foes=["One", "Two"])
    battle.act("Wick", "shoot", {"strays": ["One", "Two"]}, hit=1, stray=[4, 3], wound=1)
    assert (battle["One"].status, battle["Two"].status) == (Status.ACTIVE, Status.PINNED)


def test_a_miss_into_a_fight_risks_those_engaged_with_the_target():
    battle = Skirmish([fighter("Wick", gun()), fighter("Ash")], fighter("Foe"))
    battle.act("Ash", "charge", distance=1, hit=[1, 1, 1]).act("Wick", "shoot", hit=4, stray=1, wound=1)
    assert "Ash is hit by Gun" in battle.log
    assert battle["Ash"].status == Status.ENGAGED


@pytest.mark.parametrize(("has", "needs"), [((), ["5+", "5+"]), ("Gunfighter", ["4+", "4+"])])
def test_two_sidearms(has, needs):
    battle = range_of(gun("Sidearm"), gun("Sidearm", name="Other"), has=has)
    assert battle.act("Wick", "shoot", {"twin": "Other"}, hit=[1, 1]).needs("hit") == needs


@pytest.mark.parametrize(("has", "facts"), [((), {"cover": "Partial"}), ("Lie Low", {"range": "Long"})])
def test_a_prone_fighter_can_be_no_target(has, facts):
    battle = range_of(foe={"has": has}).set("Foe", status=Status.PINNED)
    with pytest.raises(Refused, match="Foe"):
        battle.act("Wick", "shoot", facts)


def test_rapid_fire_hits_can_be_shared_out():
    facts = {"spread": ["Other"], "Other": 2}
    battle = range_of(gun("Rapid Fire (1)", ammo=4), foes=["Other"])
    battle.act("Wick", "shoot", facts, hit=4, firepower=3, wound=[1, 1, 1])
    assert "Other is hit 2 times" in battle.log


def test_a_template_hits_all_under_it_with_no_roll_and_cover_helps_the_save():
    facts = {"under": ["Foe", "Other"], "cover Foe": "Full"}
    battle = range_of(gun("Template"), foes=["Other"]).act("Wick", "shoot", facts, wound=[4, 1], save=5)
    assert battle.needs("save") == ["5+"]
    assert (battle["Foe"].status, battle["Other"].status) == (Status.PINNED, Status.PINNED)


def test_a_blast_at_a_point_is_at_minus_two_and_scatters_on_a_miss():
    facts = {"target": "A point", "under": ["Foe"]}
    battle = range_of(gun('Blast (3")')).act(
        "Wick", "shoot", facts, hit=5, scatter="arrow", distance=2, wound=1
    )
    assert (battle.needs("hit"), battle["Foe"].status) == (["6+"], Status.PINNED)


def test_a_misfire_lands_on_the_shooter():
    battle = range_of(gun('Blast (3")')).act(
        "Wick", "shoot", hit=1, scatter="hit", distance=1, misfire=1, wound=1
    )
    assert (battle["Wick"].status, battle["Foe"].status) == (Status.PINNED, Status.ACTIVE)


def test_smoke_hurts_nobody_and_clears_on_one_to_four():
    battle = range_of(gun("Blast (*)", "Smoke")).act("Wick", "shoot", {"target": "A point"}, hit=4)
    assert (battle.battle.smoke, battle["Foe"].status) == (1, Status.ACTIVE)
    assert battle.end_round(markers=5).battle.smoke == 1
    assert battle.end_round(markers=4).battle.smoke == 0


def test_a_burrowing_blast_goes_off_as_the_end_phase_begins():
    battle = range_of(gun('Blast (3")', "Burrowing")).act("Wick", "shoot", scatter="hit", distance=[1, 1])
    assert battle.end_round({"under": ["Foe"]}, wound=1)["Foe"].status == Status.PINNED


def test_grenades_test_their_ammo_after_every_throw_and_cannot_be_reloaded():
    battle = range_of(gun("Grenade", ammo=4)).act("Wick", "shoot", hit=1, ammo=3)
    assert not {"Shoot", "Reload"} & battle.end_round().offers("Wick")


@pytest.mark.parametrize("trait", ["Scarce", "Limited"])
def test_ammo_that_cannot_be_reloaded(trait):
    battle = range_of(gun(trait, ammo=4)).act("Wick", "shoot", hit=1, firepower="ammo", ammo=1)
    assert "Reload" not in battle.offers("Wick")
    assert battle.tallied("lost") == [("Wick", "Gun")] * (trait == "Limited")


def test_a_single_shot_needs_no_firepower_die_and_fires_once():
    battle = range_of(gun("Single Shot", ammo=4)).act("Wick", "shoot", hit=1)
    assert not {"Shoot", "Reload"} & battle.end_round().offers("Wick")


def test_other_profiles_reload_after_limited_ammo_is_gone():
    plain, special = gun(ammo=4).profiles[0], gun("Limited", ammo=2).profiles[0]
    battle = range_of(Weapon("Gun", (plain, special)))
    battle.act("Wick", "shoot", {"weapon": "Gun, 2"}, hit=1, firepower="ammo", ammo=1)
    assert battle.act("Wick", "reload", ammo=4).needs("ammo") == ["4+"]
    assert (battle["Wick"].out_of_ammo, battle["Wick"].spent) == (set(), {"Gun, 2"})


def test_a_combi_weapon_keeps_the_lower_die_and_its_other_half():
    half = gun("Combi", ammo=4).profiles[0]
    battle = range_of(Weapon("Combi", (half, half))).act(
        "Wick", "shoot", hit=1, firepower="ammo", ammo=[6, 3]
    )
    assert {"Shoot", "Reload"} <= battle.end_round().offers("Wick")


@pytest.mark.parametrize(("has", "chance"), [((), Fraction(1, 3)), ("Munitioneer", Fraction(5, 9))])
def test_the_chance_of_a_reload_counts_a_munitioneers_second_roll(has, chance):
    battle = range_of(gun(ammo=5), has=has).set("Wick", out_of_ammo=frozenset({"Gun"}))
    assert [offer.chance for offer in battle.panel("Wick").offers if offer.label == "Reload"] == [chance]


def test_a_munitioneer_rolls_a_failed_ammo_test_again():
    battle = range_of(gun(ammo=4), has="Munitioneer").act(
        "Wick", "shoot", hit=1, firepower="ammo", ammo=[1, 4]
    )
    assert not battle["Wick"].out_of_ammo


def test_an_ammo_cache_adds_two_and_reloads_a_scarce_weapon():
    battle = range_of(gun("Scarce", ammo=6), has="Ammo cache")
    battle.act("Wick", "shoot", {"ammo cache": "Yes"}, hit=1, firepower="ammo", ammo=3)
    assert battle.needs("ammo") == ["4+"]
    assert "Shoot" in battle.act("Wick", "reload", ammo=4).end_round().offers("Wick")


def test_twin_linked_rolls_ammo_symbols_again():
    battle = range_of(gun("Twin-linked", "Rapid Fire (2)", ammo=4))
    battle.act("Wick", "shoot", hit=4, firepower=["ammo", 2, 3], wound=[1] * 5)
    assert "hit 5 times" in battle.log


def test_an_unstable_weapon_takes_its_wielder_out_and_the_shot_still_lands():
    battle = range_of(gun("Unstable", ammo=4)).act(
        "Wick", "shoot", hit=4, firepower="ammo", wound=1, ammo=6, unstable=3
    )
    assert (battle["Wick"].status, battle["Foe"].status) == (Status.OUT_OF_ACTION, Status.PINNED)


def test_master_crafted_rolls_one_miss_again_in_a_battle():
    battle = range_of(gun("Master-crafted")).act("Wick", "shoot", hit=[1, 1]).end_round()
    assert len(battle.act("Wick", "shoot", hit=1).rolls) == 1


@pytest.mark.parametrize(("accessories", "left"), [((), False), (("Suspensors",), True)])
def test_an_unwieldy_weapon_takes_both_actions(accessories, left):
    assert (
        range_of(gun("Unwieldy", accessories=accessories)).act("Wick", "shoot", hit=1)["Wick"].ready == left
    )


def test_fast_shot_makes_shoot_simple():
    assert "Shoot" in range_of(has="Fast Shot").act("Wick", "shoot", hit=1).offers("Wick")
    assert "Shoot" not in range_of().act("Wick", "shoot", hit=1).offers("Wick")


def test_run_and_gun_is_at_minus_one():
    assert range_of(has="Hip Shooting").act("Wick", "run_and_gun", hit=1).needs("hit") == ["5+"]


def test_a_reckless_weapon_can_turn_on_a_friend():
    battle = Skirmish([fighter("Wick", gun("Reckless")), fighter("Ash")], fighter("Foe"))
    assert (
        battle.act("Wick", "shoot", {"Reckless": ["Ash"]}, random=2, hit=4, wound=1)["Ash"].status
        == Status.PINNED
    )


def test_overwatch_ends_the_activation_of_an_enemy_that_it_pins():
    battle = Skirmish(fighter("Foe"), fighter("Wick", gun(), has="Overwatch"), in_turn=True)
    battle.do("overwatch", "Wick", hit=4, wound=1)
    assert (battle["Wick"].ready, battle["Foe"].ready, battle.battle.phase) == (False, False, "End")


def test_a_fighter_pinned_at_an_edge_may_fall():
    battle = range_of().act(
        "Wick", "shoot", {"ledge": "Behind a railing", "inches": 8}, hit=4, wound=[1, 1], initiative=2
    )
    assert battle.needs("initiative") == ["3+"]
    assert "the fall: S7, AP −2, D2" in battle.log


def test_a_rule_that_the_app_does_not_know_is_a_reminder_on_the_roll():
    battle = range_of(gun("Whistling"), foe={"has": "Lucky Hat"}).act("Wick", "shoot", hit=1)
    assert [line.split(":")[0] for line in battle.rolls[0].reminders] == ["Whistling", "Lucky Hat"]
