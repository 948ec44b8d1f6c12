"""Steps 5 and 6, and the corrections on a model's card."""

from dataclasses import replace

import pytest

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Told
from ashroad.engine.rolls import Thrown
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs, equipment
from ashroad.necromunda.gang.access import why_too_rare
from ashroad.necromunda.gang.model import STASH, Alignment, Harm, Price, State
from ashroad.services.aftermath import checklists
from ashroad.services.campaign import arbitration, state
from tests.support.aftermath import d66, finish, labels
from tests.support.rosters import Roster


def wreck(feud):
    return feud.log("Tick").apply(lasting_injury=d66(12), lasting_damage=[3])


def stash(feud):
    return [item.name for item in feud.us.gang.stash]


def test_who_has_a_post_battle_action(feud):
    feud.us.hire("Rogue Doc", "Saw")
    feud.edit("Marrow", skills=("Connected",))
    assert feud.log().apply().free() == ["Saw (Rogue Doc)", "Marrow (Connected)", "Vesper", "Marrow"]
    assert feud.log("Marrow", "Vesper").apply(lasting_injury=d66(31, 44)).free() == ["Saw (Rogue Doc)"]
    assert feud.log().apply().free() == ["Saw (Rogue Doc)", "Marrow (Connected)", "Vesper", "Marrow"]


def test_a_quote_spends_the_action_even_unpaid_and_then_only_agreement_is_left(feud):
    credits = wreck(feud).us.gang.credits
    for who in ("Marrow", "Vesper"):
        feud.do("repair", "Tick", who, "Do not pay", repair=[4])
    assert (feud.free(), feud.damage("Tick"), feud.us.gang.credits) == ([], ["Unreliable"], credits)
    errand = feud.begin("repair", "Tick")
    assert "nobody is free" in errand.request.title
    assert "by agreement" in finish(errand, repair=[4]).said[0]


def test_a_gang_that_cannot_afford_a_quote_turns_it_down_by_default(feud):
    wreck(feud).us.change(replace, credits=30)
    feud.do("repair", "Tick", repair=[5])
    assert (feud.damage("Tick"), feud.us.gang.credits) == (["Unreliable"], 30)


def test_scrapping_pays_a_quarter_and_keeps_weapons_and_wargear(feud):
    credits = wreck(feud).us.gang.credits
    feud.do("scrap", "Tick")
    assert (feud.us.gang.credits - credits, stash(feud)) == (35, ["Mining laser", "Headlights"])


def test_a_rogue_doc_takes_no_fee_and_its_six_only_stabilises(feud):
    feud.us.hire("Rogue Doc", "Saw")
    credits = feud.log("Wick").apply(lasting_injury=d66(61)).us.gang.credits
    feud.do("escort", "Wick", treatment=[6], lasting_injury=d66(46))
    assert (feud.injuries("Wick"), feud.us.gang.credits, feud.free()) == (
        ["Hobbled"],
        credits,
        ["Vesper", "Marrow"],
    )


@pytest.mark.parametrize(
    ("left", "fate", "saved"),
    [
        (False, "killed", True),
        (True, "killed", False),
        (True, "untreated", False),
        (True, "unpaid", False),
        (True, "treated", True),
    ],
)
def test_the_gear_of_the_dead(feud, left, fate, saved):
    feud.log("Wick").revise("rewards", feud.us.id, forms=[{"left": left}])
    feud.apply(scrap=[1] * left, lasting_injury=d66(66 if fate == "killed" else 61))
    if fate == "unpaid":
        feud.do("escort", "Wick", "Vesper", "Do not pay", fee=[1, 1])
    elif fate == "treated":
        feud.do("escort", "Wick", fee=[1, 1], treatment=[1])
    feud.do("finish")
    assert (feud["Wick"].state, stash(feud)) == ("dead", ["Autogun"] * saved)
    feud.log().apply().do("finish")
    assert stash(feud) == ["Autogun"] * saved


def test_what_an_unfinished_sequence_left_waits_in_the_next(feud):
    feud.log("Wick", "Pip").apply(lasting_injury=d66(66, 61))
    feud.log().apply().do("escort", "Pip", fee=[1, 1], treatment=[6])
    feud.do("finish")
    assert (feud["Pip"].state, stash(feud)) == ("recovery", ["Autogun"])


def test_finishing_does_all_that_is_compulsory(feud):
    feud.edit("Wick", xp=5)
    feud.log("Marrow", "Pip").apply(lasting_injury=d66(61, 31)).do("finish", advancement=[4, 4])
    assert (feud["Marrow"].state, feud["Pip"].state, feud["Wick"].xp) == ("dead", "fit", 0)
    assert (feud["Vesper"].category, feud["Vesper"].type) == (Category.LEADER, "Road Captain")
    assert list(checklists.unfinished(feud.store)) == [feud.them.id]
    with pytest.raises(Refused, match="no post-battle sequence"):
        feud.do("finish")


@pytest.mark.parametrize(("alignment", "illegal"), [(Alignment.LAW_ABIDING, 7), (Alignment.OUTLAW, 11)])
def test_availability(feud, alignment, illegal):
    """C-EX-6."""
    feud.us.change(replace, reputation=12, alignment=alignment)
    assert why_too_rare(feud.log().apply().us.gang, "x", "R5")
    feud.do("trade", availability=[3, 4])
    gang = feud.us.gang
    most = [max(n for n in range(20) if not why_too_rare(gang, "x", f"{kind}{n}")) for kind in "RI"]
    assert (gang.availability, most, feud.free()) == (11, [11, illegal], [])
    with pytest.raises(Refused, match="once after each battle"):
        feud.do("trade")


def test_a_savvy_trader_in_furs_adds_two_and_takes_twenty_off_one_item(feud):
    feud.edit("Vesper", skills=("Savvy Trader",))
    feud.buy("Vesper", "Exotic furs")
    feud.log().apply().do("trade", "", ["Vesper"], availability=[1, 1])
    assert (feud.us.gang.availability, feud.free()) == (5, ["Marrow"])
    with pytest.raises(Refused, match="Buy something first"):
        feud.do("discount")
    credits = feud.us.gang.credits
    feud.us.buy(STASH, "Boltgun")
    feud.do("discount")
    assert (credits - feud.us.gang.credits, feud.us.gang.stash[0].price) == (35, Price(55, 35, 55))
    with pytest.raises(Refused, match="No Savvy Trader"):
        feud.do("discount")


def test_a_chem_finds_a_supplier_who_is_lost_on_a_one(feud):
    seen = []
    for dice in ([], [2], [1]):
        feud.log().apply().us.buy(STASH, "Spur")
        feud.do("finish", supplier=dice)
        seen.append(feud.us.gang.suppliers)
    assert seen == [("Spur",), ("Spur",), ()]


@pytest.mark.parametrize(("face", "credits"), [(2, 35), (6, 5)])
def test_selling_a_boltgun(feud, face, credits):
    """C-EX-8."""
    feud.us.buy(STASH, "Boltgun")
    gang = feud.us.gang
    assert equipment.sale_price(equipment.sale_value(gang, gang.stash[0].id), face) == credits


def capture(feud, *names):
    feud.log(*names, winner=feud.them).apply(lasting_injury=d66(55) * len(names), escape=[5] * len(names))
    return feud.us.gang.credits, feud.them.gang.credits


def deal(feud, name, *forms):
    return finish(feud.begin("captive", name, gang=feud.them), *forms)


def test_captives_sell_for_half_and_one_action_sells_them_all(feud):
    """C-EX-5."""
    feud.edit("Pip", price=Price.of(135))
    _, theirs = capture(feud, "Pip", "Wick")
    deal(feud, "Pip")
    assert (feud.them.gang.credits - theirs, feud["Pip"].state) == (70, "lost")
    deal(feud, "Wick")
    assert (len(checklists.load(feud.store, feud.them.id).spent), stash(feud)) == (1, [])


@pytest.mark.parametrize(
    ("ours", "theirs", "offered"),
    [
        (Alignment.OUTLAW, Alignment.LAW_ABIDING, ["Claim Bounties", "Sell to the Guilders", "Hand back"]),
        (Alignment.LAW_ABIDING, Alignment.OUTLAW, ["Dispose", "Hand back", "Trade to another gang"]),
    ],
)
def test_alignment_decides_what_a_captor_may_do(feud, ours, theirs, offered):
    arbitration.change_settings(feud.store, replace(state.settings(feud.store), alignment=True))
    for roster, alignment in (
        (feud.us, ours),
        (feud.them, theirs),
        (Roster(feud.store, "Third"), Alignment.OUTLAW),
    ):
        roster.change(replace, alignment=alignment)
    _, credits = capture(feud, "Wick")
    assert labels(feud.begin("captive", "Wick", gang=feud.them)) == offered
    deal(feud, "Wick")
    assert feud.them.gang.credits - credits == costs.cost(feud["Wick"]) * (ours == Alignment.OUTLAW)


def test_a_captive_is_ransomed_rescued_or_traded_on(feud):
    third = Roster(feud.store, "Third")
    ours, theirs = capture(feud, "Wick", "Pip", "Vesper")
    feud.do("home", "Wick", {"how": "Ransomed", "price": 25})
    feud.do("home", "Vesper")
    deal(feud, "Pip", {"fate": "Trade to another gang", "price": 10})
    assert (feud["Wick"].state, feud["Vesper"].state, feud["Pip"].captor_id) == ("fit", "fit", third.id)
    assert (feud.us.gang.credits, feud.them.gang.credits, third.gang.credits) == (ours - 25, theirs + 35, 990)


def test_the_slopper_gets_a_fighter_back_on_a_six(feud):
    feud.us.hire("Slopper", "Cook")
    for name in ("Wick", "Pip"):
        feud.edit(name, state=State.RECOVERY)
    feud.do("slopper", slopper=[5, 6])
    assert (feud["Wick"].state, feud["Pip"].state) == ("recovery", "fit")


def test_harm_is_added_corrected_and_removed_by_hand_and_the_record_says_so(feud):
    feud.do("injure", "Wick", {"by": "A fall", "battle": "Week 1"}, lasting_injury=d66(44))
    [harm] = feud["Wick"].injuries
    assert (harm.by, harm.battle, feud["Wick"].state) == ("A fall", "Week 1", "recovery")
    finish(feud.begin("correct", "Wick", harm.id), {"result": "Hobbled"})
    assert (feud.injuries("Wick"), feud.stats("Wick").m) == (["Hobbled"], feud["Wick"].stats.m - 1)
    finish(feud.begin("remove", "Wick", harm.id))
    assert [entry.text for entry in feud.store.entries(model_id=feud["Wick"].id, limit=3)] == [
        "Removed Hobbled from Wick",
        "Corrected the Eye Injury of Wick to Hobbled, by A fall, in Week 1",
        "Wick: Eye Injury (Recovery; Ballistic Skill 1 worse), by A fall, in Week 1",
    ]


def test_damage_added_by_hand_counts_the_rattles(feud):
    feud.us.edit(
        feud["Tick"].vehicle.id, damage=(Harm(name="Persistent Rattle"), Harm(name="Persistent Rattle"))
    )
    feud.do("damage", "Tick", lasting_damage=[5])
    assert feud.damage("Tick")[-1] == "Write-off"


def test_xp_by_hand_belongs_to_no_battle_and_cannot_go_below_nothing(feud):
    feud.log().apply().do("xp", "Wick", {"xp": 3})
    assert feud.store.entries(feud.us.id, limit=1)[0].battle_id is None
    with pytest.raises(Refused, match="from -4"):
        feud.do("xp", "Wick", {"xp": -5})
    feud.do("xp", "Wick", {"xp": -3})
    assert feud["Wick"].xp == 1


@pytest.mark.parametrize("how", ["Rescued", "Ransomed"])
@pytest.mark.parametrize(("battles_missed", "comes_back"), [(0, "recovery"), (1, "fit")])
def test_a_captive_still_owes_its_recovery(feud, how, battles_missed, comes_back):
    feud.log("Wick").revise("roll", lasting_injury=d66(44))
    feud.revise("another", f"injury:{feud['Wick'].id}", lasting_injury=d66(55)).apply(escape=[1])
    assert feud["Wick"].state == "captive"
    for _ in range(battles_missed):
        feud.log().apply()
    feud.do("home", "Wick", {"how": how})
    assert (feud["Wick"].state, feud["Wick"].recovering) == (comes_back, False)


@pytest.mark.parametrize(
    ("dice", "has", "lacks"), [([2, 2], "Autogun", "Boltgun"), ([4, 4], "Boltgun", "Lascannon")]
)
def test_haggling_buys_one_item_up_to_the_roll_at_half_price(feud, dice, has, lacks):
    credits = feud.log().apply().us.gang.credits
    errand = feud.begin("haggle")
    errand.run.answer(Told())
    errand.run.answer(Thrown((tuple(dice),)))
    offered = {o.value.name: o.label for each in errand.request.questions[1:] for o in each.options}
    assert lacks not in offered
    finish(errand, {"kind": "Basic", "Basic": offered[has]})
    [item] = feud.us.gang.stash
    assert (item.name, item.price.value, feud.free()) == (has, item.price.listed, ["Marrow"])
    assert credits - feud.us.gang.credits == item.price.listed // 2
    with pytest.raises(Refused, match="once"):
        feud.begin("haggle")


def test_a_low_haggle_finds_nothing(feud):
    errand = feud.log().apply().do("haggle", haggle=[1, 2])
    assert ("bought nothing" in errand.said[0], stash(feud), feud.free()) == (True, [], ["Marrow"])
