"""Every row of the two Advancement tables, their limits, and promotions."""

from dataclasses import replace

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.aftermath.advancements import STAT_PRICES, can_advance
from ashroad.necromunda.aftermath.promotion import promotable
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.catalogue.terms import Change
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.model import Advancement, Harm
from ashroad.necromunda.gang.stats import improvement
from tests.support.aftermath import finish, labels, told
from tests.support.rosters import Roster

CREW = "Tick's crew"


def advanced(feud, name, *forms, xp=40, **dice):
    """The XP spent, the rise in cost, and the skills gained."""
    feud.edit(name, xp=xp)
    before = feud[name]
    feud.do("advance", name, *forms, **dice)
    after = feud[name]
    gained = [skill for skill in fielding.skills(after) if skill not in fielding.skills(before)]
    return xp - after.xp, costs.cost(after) - costs.cost(before), gained


def better(feud, name, stat):
    return improvement(stat, getattr(feud[name].stats, stat), getattr(feud.stats(name), stat))


@pytest.mark.parametrize(
    ("choice", "stat", "xp", "cost"),
    [
        ("Willpower", "wil", 3, 5),
        ("Intelligence", "int", 3, 5),
        ("Leadership", "ld", 4, 10),
        ("Cool", "cl", 4, 10),
        ("Initiative", "i", 5, 10),
        ("Movement", "m", 5, 10),
        ("Weapon Skill", "ws", 6, 20),
        ("Ballistic Skill", "bs", 6, 20),
        ("Strength", "s", 8, 30),
        ("Toughness", "t", 8, 30),
        ("Wounds", "w", 12, 45),
        ("Attacks", "a", 12, 45),
    ],
)
def test_each_characteristic(feud, choice, stat, xp, cost):
    assert advanced(feud, "Vesper", choice) == (xp, cost, [])
    assert (better(feud, "Vesper", stat), len(feud["Vesper"].advancements)) == (1, 1)


@pytest.mark.parametrize(
    ("forms", "dice", "xp", "cost", "skill"),
    [
        (("Random Primary skill", "Savant"), [3], 6, 20, "Fixer"),
        (("Chosen Primary skill", "Savant", "Connected"), [], 9, 20, "Connected"),
        (("Random Secondary skill", "Agility"), [6], 9, 35, "Sprint"),
        (("Chosen Secondary skill", "Agility", "Dodge"), [], 12, 35, "Dodge"),
        (("Random skill, any set", "Cunning"), [1], 15, 50, "Backstab"),
    ],
)
def test_each_skill(feud, forms, dice, xp, cost, skill):
    feud.edit("Vesper", primary=("Savant", "Ferocity"), secondary=("Brawn", "Agility"))
    assert advanced(feud, "Vesper", *forms, skill=dice) == (xp, cost, [skill])


def test_a_specialist_becomes_a_champion_with_a_skill_and_can_be_put_back(feud):
    feud.edit("Wick", specialist=True)
    stats = feud.stats("Wick")
    xp, cost, [skill] = advanced(feud, "Wick", "Become a Champion", "Arms Master", skill=[1])
    wick = feud["Wick"]
    assert (xp, cost, wick.category, wick.type, feud.stats("Wick")) == (
        12,
        40,
        "Champion",
        "Arms Master",
        stats,
    )
    feud.do("take_back", "Wick")
    wick = feud["Wick"]
    assert (wick.type, wick.specialist, wick.xp, skill in fielding.skills(wick)) == (
        "Gunner",
        True,
        40,
        False,
    )


@pytest.mark.parametrize(("type", "xp"), [("Stimmer", 14), ("Greenhorn", 12), ("Wrecker", 12)])
def test_a_second_rise_costs_two_more_but_not_for_the_young(feud, type, xp):
    """C-EX-7."""
    feud.us.hire(type, "New")
    first, second = (advanced(feud, "New", "Ballistic Skill") for _ in range(2))
    assert (first[0] + second[0], first[1] + second[1], better(feud, "New", "bs")) == (xp, 40, 2)
    assert advanced(feud, "New", "Willpower")[0] == 3


@pytest.mark.parametrize(
    ("choice", "times"),
    [
        ("Movement", 2),
        ("Strength", 2),
        ("Toughness", 2),
        ("Wounds", 1),
        ("Attacks", 1),
        ("Ballistic Skill", 1),
    ],
)
def test_a_characteristic_at_its_limit_is_not_offered(feud, choice, times):
    for _ in range(times):
        advanced(feud, "Vesper", choice)
    assert choice not in labels(feud.begin("advance", "Vesper"))


def test_a_crew_improves_only_itself_and_rolls_again_for_a_skill_it_cannot_have(feud):
    feud.edit(CREW, xp=40, skills=("Fixer",))
    offered = [label for label in labels(feud.begin("advance", CREW)) if "skill" not in label]
    assert offered == ["Willpower", "Intelligence", "Leadership", "Cool", "Ballistic Skill"]
    sets = feud.begin("advance", CREW)
    sets.answer(told(sets.request, "Random skill, any set"))
    assert sorted(labels(sets)) == ["Driving", "Leadership", "Savant", "Shooting"]
    assert advanced(feud, CREW, "Random Secondary skill", skill=[4, 3, 6])[2] == ["Savvy Trader"]


def test_a_veteran_with_nothing_left_at_its_price_cannot_advance(feud):
    dear = tuple(Advancement(name=name) for name, _, _ in STAT_PRICES.values() for _ in range(3))
    known = tuple(skill.name for skill in built_in().skill_sets()["Savant"])
    feud.edit("Vesper", xp=8, advancements=dear, primary=("Savant",), skills=known)
    assert not can_advance(feud["Vesper"])
    assert can_advance(replace(feud["Vesper"], xp=9))
    assert can_advance(replace(feud["Vesper"], skills=known[1:]))


def test_only_what_the_xp_covers_is_offered(feud):
    feud.edit("Vesper", xp=2)
    assert not can_advance(feud["Vesper"])
    with pytest.raises(Refused, match="cannot advance with 2 XP"):
        feud.begin("advance", "Vesper")
    feud.edit("Vesper", xp=4)
    assert labels(feud.begin("advance", "Vesper")) == ["Willpower", "Intelligence", "Leadership", "Cool"]


@pytest.mark.parametrize(
    ("totals", "options", "cost"),
    [
        ((3, 4), {"Weapon Skill": "ws", "Ballistic Skill": "bs"}, 20),
        ((5, 6), {"Strength": "s", "Toughness": "t"}, 30),
        ((7,), {"Movement": "m", "Initiative": "i"}, 10),
        ((8, 9), {"Willpower": "wil", "Intelligence": "int"}, 5),
        ((10, 11), {"Leadership": "ld", "Cool": "cl"}, 10),
    ],
)
def test_each_row_of_the_gangers_table(feud, totals, options, cost):
    for total in totals:
        for choice, stat in options.items():
            assert advanced(feud, "Wick", choice, xp=7, advancement=[total // 2, total - total // 2]) == (
                6,
                cost,
                [],
            )
            assert better(feud, "Wick", stat) == 1
            feud.store.undo()


@pytest.mark.parametrize("face", [1, 6])
def test_a_ganger_becomes_a_specialist_on_2_or_12_and_stops_rolling(feud, face):
    feud.edit("Wick", primary=("Savant",))
    assert advanced(feud, "Wick", xp=20, advancement=[face, face], skill=[3]) == (6, 20, ["Fixer"])
    assert feud["Wick"].specialist


def test_a_ganger_rolls_while_six_xp_remain_and_a_result_at_its_limit_reads_as_twelve(feud):
    assert not can_advance(replace(feud["Wick"], xp=5))
    assert advanced(feud, "Wick", xp=13, advancement=[4, 4, 3, 4])[:2] == (12, 15)
    full = tuple(Advancement(name="", changes=(Change(stat, 2),)) for stat in ("s", "t"))
    feud.edit("Wick", advancements=full)
    assert advanced(feud, "Wick", xp=6, advancement=[2, 3], skill=[1])[:2] == (6, 20)
    assert feud["Wick"].specialist


def test_an_injury_leaves_room_to_advance(feud):
    advanced(feud, "Vesper", "Strength")
    advanced(feud, "Vesper", "Strength")
    feud.edit("Vesper", injuries=(Harm(name="Spinal Injury"),))
    assert advanced(feud, "Vesper", "Strength")[0] == 12


@pytest.mark.parametrize(("face", "skill"), [(2, "Combat Master"), (3, "Disarm"), (6, "Step Aside")])
def test_a_beast_rolls_a_d3_on_its_own_list(feud, face, skill):
    feud.us.hire("Cyber-Mastiff", "Rex", owner=feud["Marrow"].id)
    assert advanced(feud, "Rex", xp=6, advancement=[1, 1], skill=[face])[2] == [skill]


def test_any_advancement_can_be_added_by_hand_for_no_xp(feud):
    feud.do("grant", "Wick", "Toughness")
    assert (better(feud, "Wick", "t"), feud["Wick"].xp, feud["Wick"].advancements[0].cost) == (1, 0, 30)


def test_a_juve_with_three_advancements_becomes_a_specialist_at_the_same_cost(feud):
    for choice in ("Willpower", "Cool", "Initiative"):
        assert not promotable(feud.us.gang)
        advanced(feud, "Pip", choice)
    [before] = promotable(feud.us.gang)
    assert not promotable(feud.us.gang, 5)
    stats = feud.stats("Pip")
    feud.do("promote", "Pip")
    pip = feud["Pip"]
    assert (pip.type, pip.specialist, costs.cost(pip), feud.stats("Pip")) == (
        "Gunner",
        True,
        costs.cost(before),
        stats,
    )


@pytest.mark.parametrize(
    ("gang", "young", "becomes"),
    [
        ("Escher", "Wyld Runner", ["Gang Matriarch"]),
        ("Orlock", "Wrecker", ["Road Sergeant", "Arms Master"]),
        ("Cawdor", "Zealot", ["Redemptionist Brethren"]),
        ("Cawdor", "Bonepicker", ["Cawdor Brethren", "Redemptionist Brethren"]),
    ],
)
def test_what_the_young_may_become(feud, gang, young, becomes):
    feud.them = Roster(feud.store, "Third", gang)
    feud.them.hire(young, "Kid")
    errand = feud.begin("promote", "Kid")
    assert len(becomes) == 1 or labels(errand) == becomes
    assert (errand.request is None) == (len(becomes) == 1)
    finish(errand)
    assert feud["Kid"].type == becomes[0]
