"""Every row of the injury, damage, repair and treatment tables, from the dice to the roster."""

from dataclasses import asdict

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.model import Harm
from tests.support.aftermath import d66, finish

# The rolls, the result, the state that it leaves, whether it stays on the card, and each number's change.
FIGHTERS = [
    ((12,), "Impressive Scars", "fit", True, {"cl": -1}),
    ((13,), "Horrid Scars", "fit", True, {}),
    ((14,), "Bitter Enmity", "fit", True, {}),
    ((15, 16, 21, 22, 23, 24, 25, 26), "Out Cold", "fit", False, {}),
    ((31, 32, 33, 34, 35, 36), "Convalescence", "convalescence", False, {}),
    ((41,), "Old Battle Wound", "fit", True, {}),
    ((42,), "Partially Deafened", "fit", True, {}),
    ((43,), "Humiliated", "convalescence", True, {"ld": 1, "cl": 1}),
    ((44,), "Eye Injury", "recovery", True, {"bs": 1}),
    ((45,), "Hand Injury", "recovery", True, {"ws": 1}),
    ((46,), "Hobbled", "recovery", True, {"m": -1}),
    ((51,), "Spinal Injury", "recovery", True, {"s": -1}),
    ((52,), "Enfeebled", "recovery", True, {"t": -1}),
    ((53,), "Head Injury", "recovery", True, {"int": 1, "wil": 1}),
    ((61, 62, 63, 64, 65), "Critical Injury", "critical", False, {}),
    ((66,), "Memorable Death", "dead", False, {}),
]
CREWS = [
    ((12, 13, 14, 15, 16, 21, 22, 23, 24, 25, 26), "Out Cold", "fit", False, {}),
    ((31, 32, 33, 34, 35, 36, 41, 42, 43, 44, 45, 46), "Convalescence", "convalescence", False, {}),
    ((51, 52), "Humiliated", "convalescence", True, {"ld": 1, "cl": 1}),
    ((53, 54), "Head Injury", "recovery", True, {"int": 1, "wil": 1}),
    ((55, 56), "Eye Injury", "recovery", True, {"bs": 1}),
    ((61, 62, 63, 64, 65), "Critical Injury", "critical", False, {}),
    ((66,), "Memorable Death", "dead", False, {}),
]
CREW = "Tick's crew"


def changes(before, after):
    return {
        stat: now - asdict(before)[stat] for stat, now in asdict(after).items() if now != asdict(before)[stat]
    }


def take_back(feud, steps=2):
    for _ in range(steps):
        feud.store.undo()


@pytest.mark.parametrize(
    ("who", "rolls", "result", "state", "stays", "changed"),
    [*(("Wick", *row) for row in FIGHTERS), *((CREW, *row) for row in CREWS)],
)
def test_each_lasting_injury(feud, who, rolls, result, state, stays, changed):
    before, cost = feud.stats(who), costs.cost(feud[who])
    feud.log(who)
    for number in rolls:
        feud.apply(lasting_injury=d66(number), lasting_damage=[1] * (who == CREW))
        assert (feud[who].state, feud.injuries(who)) == (state, [result] * stays)
        assert any(result in entry.text for entry in feud.store.entries(model_id=feud[who].id))
        if state != "dead":
            assert (changes(before, feud.stats(who)), costs.cost(feud[who])) == (changed, cost)
        take_back(feud)


@pytest.mark.parametrize("who", ["Wick", CREW])
def test_lesson_learned_is_convalescence_and_d3_xp(feud, who):
    feud.log(who).apply(lasting_injury=d66(11), xp=[5], lasting_damage=[1] * (who == CREW))
    assert (feud[who].state, feud[who].xp) == ("convalescence", 1 + 3)


def test_multiple_injuries_are_d3_rolls_without_the_mildest_and_gravest(feud):
    feud.log("Wick").apply(lasting_injury=d66(54, 15, 44, 54, 55, 61, 66, 46), injuries=[3])
    assert feud.injuries("Wick") == ["Eye Injury", "Hobbled"]


@pytest.mark.parametrize("number", [55, 56])
def test_captured_leads_to_an_escape_roll(feud, number):
    feud.log("Wick").apply(lasting_injury=d66(number), escape=[1])
    assert (feud["Wick"].state, feud["Wick"].captor_id) == ("captive", feud.them.id)


@pytest.mark.parametrize(
    ("number", "name"), [(12, "Impressive Scars"), (13, "Horrid Scars"), (14, "Bitter Enmity")]
)
def test_a_repeat_of_a_once_only_result_is_out_cold(feud, number, name):
    for _ in range(2):
        feud.log("Wick").apply(lasting_injury=d66(number))
    assert feud.injuries("Wick") == [name]
    assert ("Fearsome" in fielding.skills(feud["Wick"])) == (number == 13)
    assert feud["Wick"].injuries[0].by == "Kin"


def test_each_deafening_after_the_first_costs_leadership(feud):
    before, seen = feud.stats("Wick").ld, []
    for _ in range(3):
        seen.append(feud.log("Wick").apply(lasting_injury=d66(42)).stats("Wick").ld - before)
    assert seen == [0, 1, 2]


def test_an_old_battle_wound_is_rolled_after_each_later_battle_fought(feud):
    feud.log("Wick").apply(lasting_injury=d66(41))
    assert feud.log().apply(old_wound=[2])["Wick"].state == "fit"
    assert feud.log().apply(old_wound=[1])["Wick"].state == "convalescence"
    assert feud.log().mark("Wick", fought=False).apply()["Wick"].state == "fit"


@pytest.mark.parametrize(
    ("face", "result", "changed"),
    [
        (1, "Persistent Rattle", {}),
        (2, "Handling Glitch", {}),
        (3, "Unreliable", {}),
        (4, "Loss of Power", {"m": -1}),
        (5, "Damaged Bodywork", {"front": -1, "side": -1, "rear": -1}),
        (6, "Damaged Frame", {"hp": -1}),
    ],
)
def test_each_lasting_damage(feud, face, result, changed):
    before = feud.stats("Tick")
    feud.log("Tick").apply(lasting_injury=d66(12), lasting_damage=[face])
    assert (feud.damage("Tick"), changes(before, feud.stats("Tick"))) == ([result], changed)
    assert result in fielding.profile(feud["Tick"]).lasting
    assert not fielding.why_not_fielded(feud.us.gang, feud["Tick"])


def test_a_rattle_makes_a_six_a_write_off_and_a_cheap_repair_leaves_one_rattle(feud):
    """C-EX-3."""
    for face in (1, 6):
        feud.log("Tick").apply(lasting_injury=d66(12), lasting_damage=[face])
    assert feud.damage("Tick") == ["Persistent Rattle", "Write-off"]
    assert "Write-off" in fielding.why_not_fielded(feud.us.gang, feud["Tick"])
    feud.do("repair", "Tick", repair=[2])
    assert feud.damage("Tick") == ["Persistent Rattle"]
    assert not fielding.why_not_fielded(feud.us.gang, feud["Tick"])


@pytest.mark.parametrize(
    ("face", "price", "left"), [(1, 35, 1), (2, 35, 1), (3, 35, 1), (4, 35, 0), (5, 35, 0), (6, 15, 0)]
)
def test_each_repair_quote(feud, face, price, left):
    feud.us.edit(feud["Tick"].vehicle.id, damage=(Harm(name="Unreliable"), Harm(name="Damaged Frame")))
    credits = feud.us.gang.credits
    feud.do("repair", "Tick", repair=[face])
    assert (credits - feud.us.gang.credits, feud.damage("Tick")) == (price, ["Persistent Rattle"] * left)
    assert feud.store.entries(model_id=feud["Tick"].vehicle.id)[0].credits == -price


@pytest.mark.parametrize(
    ("face", "state", "injuries"),
    [(1, "dead", []), *((n, "recovery", ["Humiliated"]) for n in (2, 3, 4, 5)), (6, "recovery", [])],
)
def test_each_treatment(feud, face, state, injuries):
    credits = feud.log("Wick").apply(lasting_injury=d66(61)).us.gang.credits
    feud.do(
        "escort", "Wick", fee=[3, 4], treatment=[face], lasting_injury=d66(55, 61, 66, 43) if injuries else []
    )
    assert (feud["Wick"].state, feud.injuries("Wick"), credits - feud.us.gang.credits) == (
        state,
        injuries,
        70,
    )


def test_a_stabilised_crew_rolls_on_its_own_table(feud):
    feud.log("Tick").apply(lasting_injury=d66(61), lasting_damage=[1])
    feud.do("escort", CREW, fee=[1, 1], treatment=[2], lasting_injury=d66(65, 55))
    assert feud.injuries(CREW) == ["Eye Injury"]


def test_a_bionic_offsets_an_injury_and_does_not_erase_it_or_end_recovery(feud):
    bs = feud.stats("Wick").bs
    credits = feud.log("Wick").apply(lasting_injury=d66(44)).us.gang.credits
    finish(feud.begin("bionic", "Wick", "Eye Injury"), "Bionic eye")
    assert (feud.stats("Wick").bs, feud.injuries("Wick"), feud["Wick"].state) == (
        bs,
        ["Eye Injury"],
        "recovery",
    )
    assert credits - feud.us.gang.credits == 45
    with pytest.raises(Refused, match="no Eye Injury for a bionic"):
        feud.begin("bionic", "Wick", "Eye Injury")


@pytest.mark.parametrize(
    ("dice", "worse", "state", "kept"),
    [([3], 1, "recovery", 1), ([4, 2], 0, "fit", 1), ([4, 1], 2, "recovery", 0)],
)
def test_the_same_injury_again_on_a_bionic(feud, dice, worse, state, kept):
    m = feud.stats("Wick").m
    feud.edit("Wick", injuries=(Harm(name="Hobbled"),))
    feud.buy("Wick", "Bionic leg")
    feud.log("Wick").apply(lasting_injury=d66(46), bionic=dice)
    legs = sum(item.name == "Bionic leg" for item in feud["Wick"].items)
    assert (m - feud.stats("Wick").m, feud["Wick"].state, legs) == (worse, state, kept)


def test_an_archaeo_carapace_makes_good_five_injuries_and_the_sixth_ends_a_career(feud):
    feud.buy("Pip", "Archaeo-carapace")
    before = feud.stats("Pip")
    for number in (43, 44, 45, 46, 51):
        feud.do("injure", "Pip", lasting_injury=d66(number))
    assert (feud.stats("Pip"), feud["Pip"].serving) == (before, True)
    feud.do("injure", "Pip", lasting_injury=d66(52))
    assert feud["Pip"].state == "retired"


@pytest.mark.parametrize(("number", "state"), [(31, "convalescence"), (46, "retired")])
def test_a_hanger_on_earns_nothing_and_leaves_if_its_card_would_change(feud, number, state):
    feud.us.hire("Slopper", "Cook")
    feud.log("Cook").apply(lasting_injury=d66(number))
    assert (feud["Cook"].state, feud["Cook"].xp) == (state, 0)
