"""What a hit does to a fighter: traits, armour, fields, skills and injuries."""

import pytest

from ashroad.necromunda.battle.state import Status
from tests.support.scripted import Skirmish, blade, fighter, gun


def shoot(weapon, facts=None, by=(), foe=None, **dice):
    battle = Skirmish(
        fighter("Wick", weapon, has=by), [fighter("Foe", **{"w": 3} | (foe or {})), fighter("Other")]
    )
    return battle.act("Wick", "shoot", facts, **{"hit": 4} | dice)


@pytest.mark.parametrize(
    ("armour", "weapon", "facts", "need"),
    [
        ("Flak armour", gun(), {}, "6+"),
        ("Flak armour", gun('Blast (3")'), {}, "5+"),
        ("Mesh armour", gun(ap=-1), {}, "6+"),
        ("Mesh armor", gun(ap=1), {}, "4+"),
        ("Carapace (light)", gun(), {}, "4+"),
        ("Carapace (heavy)", gun(), {}, "3+"),
        ("Carapace (heavy)", gun(), {"behind": True}, "4+"),
        ("Furnace plates", gun(), {}, "5+"),
        ("Armourweave", gun(ap=-4), {}, "6+"),
        ("Reflec shroud", gun(name="Plasma gun", ap=-3), {}, "5+"),
        ("Hardened layered flak armour", gun(ap=-2), {}, "6+"),
        ("Armoured undersuit", gun(), {}, "6+"),
        (("Mesh armour", "Armoured undersuit"), gun(), {}, "4+"),
        ("Ceramite shield", gun(), {}, "5+"),
        (("Mesh armour", "Conversion field"), gun(ap=-4), {}, "5+"),
    ],
)
def test_the_best_save(armour, weapon, facts, need):
    assert shoot(weapon, facts, foe={"has": armour}, wound=6, save=6).needs("save") == [need]


def test_a_shield_helps_from_the_front_unless_it_is_broken():
    def needs(weapon, **dice):
        battle = Skirmish(fighter("Wick", weapon), fighter("Foe", blade("Energy Shield"), w=3))
        return battle.act("Wick", "shoot", hit=4, wound=6, **dice).needs("save")

    assert needs(gun(), save=6) == ["6+"]
    assert needs(gun("Shield Breaker")) == []


def test_an_ablative_overlay_wears_away():
    battle = Skirmish(fighter("Wick", has="Ablative overlay", w=3), fighter("Foe"))
    assert battle.hit("Wick", {"hits": 3}, wound=[6, 6, 6], save=[6, 6]).needs("save") == ["5+", "6+"]
    assert battle["Wick"].wounds == 2


@pytest.mark.parametrize(
    ("weapon", "by", "dice", "field"),
    [
        (gun("Power"), (), {"hit": 6, "wound": 4}, True),
        (gun(), "Precision Shot", {"hit": 6, "wound": 4}, True),
        (gun("Graviton Pulse"), (), {"wound": 4}, True),
        (gun("Phase"), (), {"wound": 4}, False),
        (gun("Seismic"), (), {"wound": 6}, False),
    ],
)
def test_which_saves_survive(weapon, by, dice, field):
    foe = {"has": ("Carapace (heavy)", "Conversion field")}
    battle = shoot(weapon, by=by, foe=foe, save=[1] * field, **dice)
    assert battle.needs("save") == ["5+"] * field
    assert battle["Foe"].wounds < 3


def test_a_refractor_field_can_burn_out_for_good():
    battle = shoot(gun(), foe={"has": "Refractor field"}, wound=4, save=5, field=1)
    assert battle.tallied("lost") == [("Foe", "Refractor field")]
    assert battle.hit("Foe", wound=4)["Foe"].wounds == 2


@pytest.mark.parametrize(("save", "moves"), [(4, True), (3, False)])
def test_a_displacer_field_moves_its_wearer_only_when_it_saves(save, moves):
    battle = shoot(gun(), foe={"has": "Displacer field"}, wound=4, save=save)
    assert ("Displacer field: move Foe" in battle.log) == moves


def test_a_field_that_saves_stops_blaze_but_not_pinning():
    battle = shoot(gun("Blaze"), foe={"has": "Displacer field"}, wound=4, save=4)
    assert (battle["Foe"].blaze, battle["Foe"].status) == (False, Status.PINNED)
    assert shoot(gun("Blaze"), foe={"has": "Displacer field"}, wound=4, save=3, blaze=4)["Foe"].blaze


@pytest.mark.parametrize(
    ("weapon", "by", "dice", "wounds"),
    [
        (gun("Power"), (), {"hit": 6, "wound": 4}, 1),
        (gun(), "Marksman", {"hit": 6, "wound": 4}, 1),
        (gun("Rending"), (), {"wound": 6}, 1),
        (gun("Shock"), (), {"hit": 6}, 2),
        (gun("Backstab"), (), {"wound": 3}, 3),
    ],
)
def test_wounds_left(weapon, by, dice, wounds):
    assert shoot(weapon, by=by, **dice)["Foe"].wounds == wounds


def test_backstab_adds_strength_from_behind():
    assert shoot(gun("Backstab"), {"behind": True}, wound=1).needs("wound") == ["3+"]


def test_shred_doubles_ap_on_a_six():
    assert shoot(gun("Shred", ap=-1), foe={"sv": 3}, wound=6, save=6).needs("save") == ["5+"]


@pytest.mark.parametrize(
    ("trait", "dice", "condition"),
    [
        ("Blaze", {"wound": 1, "blaze": 4}, "blaze"),
        ("Concussion", {"wound": 1}, "concussed"),
        ("Cursed", {"wound": 1, "willpower": [1, 1]}, "insane"),
        ("Flash", {"initiative": 3}, "blind"),
        ("Gunk", {"wound": 1}, "gunked"),
        ("Web", {"wound": 4}, "webbed"),
        ("Rad-phage", {"wound": 1, "rad_phage": 4}, "flesh_wounds"),
    ],
)
def test_a_trait_gives_its_condition(trait, dice, condition):
    foe = shoot(gun(trait), **dice)["Foe"]
    assert getattr(foe, condition)
    assert foe.wounds == 3


def test_a_hazard_suit_ignores_blaze_and_rad_phage():
    assert len(shoot(gun("Blaze", "Rad-phage"), foe={"has": "Hazard suit"}, wound=1).rolls) == 2


@pytest.mark.parametrize(
    ("has", "need"), [((), "3+"), ("Respirator", "5+"), (("Respirator", "Hazard suit"), "6+")]
)
def test_gas_is_against_toughness_and_does_not_pin(has, need):
    battle = shoot(gun("Gas"), foe={"has": has}, wound=2)
    assert (battle.needs("wound"), battle["Foe"].status) == ([need], Status.ACTIVE)


def test_a_blind_fighter_who_has_acted_misses_the_next_round():
    battle = (
        Skirmish(fighter("Wick"), fighter("Foe"))
        .do("end", "Foe")
        .hit("Foe", {"traits": "Flash"}, initiative=1)
    )
    assert not battle.end_round()["Foe"].ready
    assert battle.end_round()["Foe"].ready


def test_fear_is_a_nerve_test_in_place_of_injury():
    battle = shoot(gun("Fear"), foe={"w": 1}, wound=4, cool=[4, 4])
    assert (battle.needs("cool"), battle["Foe"].broken) == (["9+"], True)


def test_a_blocked_knockback_adds_damage():
    assert shoot(gun("Knockback"), {"Knockback on": "Blocked"}, wound=4)["Foe"].wounds == 1


def test_impale_passes_on_at_less_strength():
    battle = shoot(gun("Impale", strength=4), {"Impale": "Other"}, wound=[4, 1], impale=3)
    assert "Other is hit by Gun: S3" in battle.log


def test_pulverise_turns_a_flesh_wound_serious():
    battle = shoot(gun("Pulverise"), foe={"w": 1}, wound=4, injury="flesh_wound", pulverise=3)
    assert (battle["Foe"].status, battle["Foe"].flesh_wounds) == (Status.SERIOUSLY_INJURED, 0)


def test_sever_needs_no_injury_roll():
    assert shoot(gun("Sever"), foe={"w": 1}, wound=4)["Foe"].status == Status.OUT_OF_ACTION


def test_dodge_cancels_a_wound_on_a_six():
    assert shoot(gun(), foe={"has": "Dodge"}, wound=4, dodge=6)["Foe"].wounds == 3


@pytest.mark.parametrize(
    ("trait", "dice", "status"), [("Silent", {"cool": [6, 6]}, "active"), ("Seismic", {}, "pinned")]
)
def test_nerves_of_steel_stands_unless_the_hit_is_seismic(trait, dice, status):
    assert shoot(gun(trait), foe={"has": "Nerves of Steel"}, wound=1, **dice)["Foe"].status == status


@pytest.mark.parametrize(
    ("damage", "faces", "flesh"), [(1, ["out_of_action", "flesh_wound"], 1), (3, ["flesh_wound"] * 2, 2)]
)
def test_true_grit_is_one_die_milder(damage, faces, flesh):
    foe = shoot(gun(damage=damage), foe={"w": 1, "has": "True Grit"}, wound=4, injury=faces)["Foe"]
    assert (foe.status, foe.flesh_wounds) == (Status.PINNED, flesh)


def test_each_out_of_action_die_is_a_lasting_injury_and_a_leader_is_worth_more():
    battle = Skirmish(fighter("Wick", gun(damage=2)), fighter("Foe", category="Leader"), campaign=True)
    battle.act("Wick", "shoot", hit=4, wound=4, injury=["out_of_action"] * 2, lasting_injury=[4, 4, 4, 6])
    assert [name for _, name in battle.tallied("injury")] == ["Eye Injury", "Hobbled"]
    assert battle.xp("Wick") == 3


def test_a_mounted_fighter_is_knocked_down_by_how_far_it_rode():
    foe = {"has": "Waster's dirtbike"}
    assert shoot(gun(), foe=foe, initiative=4, wound=1)["Foe"].status == Status.ACTIVE
    battle = shoot(gun(), {"How far": '10"'}, foe=foe, initiative=3, wound=[1, 1])
    assert "Knocked Down: S7, AP −2, D2" in battle.log
    assert battle.do("end", "Wick").act("Foe", "stand_up", initiative=3)["Foe"].status == Status.PINNED


def test_a_burning_fighter_runs_and_takes_no_actions():
    battle = Skirmish([fighter("Wick"), fighter("Ash")], fighter("Foe")).set("Wick", blaze=True)
    battle.do("open", "Wick", {"Put the fire out": ["Ash"]}, wound=1, distance=[3, 3], blaze=3)
    assert battle.needs("blaze") == ["3+"]
    assert (battle["Wick"].blaze, battle["Wick"].ready, battle["Wick"].status) == (
        False,
        False,
        Status.PINNED,
    )


def test_catfall_halves_a_fall_and_may_land_standing():
    battle = Skirmish(fighter("Wick", has="Catfall"), fighter("Foe"))
    battle.do("stumble", "Wick", {"inches": 10}, wound=1, initiative=4)
    assert "the fall: S3" in battle.log
    assert battle["Wick"].status == Status.ACTIVE


@pytest.mark.parametrize(("inches", "need"), [(2, "4+"), (4, "5+"), (5, "6+")])
def test_jumping_down_is_harder_for_every_two_inches(inches, need):
    battle = Skirmish(fighter("Wick"), fighter("Foe")).act("Wick", "move")
    battle.do("on_the_way", "Wick", {"On the way": "Jumped", "inches": inches}, initiative=6)
    assert battle.needs("initiative") == [need]
