import json
from dataclasses import replace

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.terms import Change
from ashroad.necromunda.gang import costs
from ashroad.necromunda.gang.model import Advancement, State
from ashroad.services.roster import gangs, items
from ashroad.services.roster.books import change_gang, load_gang
from tests.support.outside_files import by_name, ganger, imported, planned, yaktribe

LATER = {"datetime_updated": "2024-03-01 10:00:00"}


def edit(store, gang, name, **fields):
    model = next(model for model in load_gang(store, gang.id).models if model.name == name)
    change_gang(store, gang.id, "Edit", "Edited", lambda g: g.updated(replace(model, **fields)))


def names(listed):
    return sorted(item.name for item in listed)


def test_the_rating_is_the_stated_cost_of_all_who_are_not_dead(store):
    gang = imported(
        store,
        yaktribe(
            ganger(1, "Ash &amp; Oak ", "Road Captain", 233, [{"name": "Plasma Pistol", "qty": "2"}], xp="5"),
            ganger(2, "Bolt", cost=71, status="Recovery", bs=0),
            ganger(3, "Cinder", cost=90, status="Dead"),
        ),
    )
    assert (gang.type, costs.rating(gang), gang.credits, costs.wealth(gang)) == ("Orlock", 304, 40, 344)
    leader, bolt, _ = by_name(gang).values()
    assert (leader.name, leader.rank, leader.xp, len(leader.equipment)) == ("Ash & Oak", "Leader", 5, 2)
    assert (bolt.state, bolt.stats["bs"]) == (State.RECOVERY, 0)
    assert [line.name for line in costs.cost_lines(gang.models[0])][-1] == "Cost as imported"


def test_injuries_apply_once_and_advances_never_again(store):
    hurt = {"injuries": ["Critical Injury", "Eye Injury", "Grievous Injury"], "t": 4, "advance_count": "1"}
    assert "BS 4+ to 5+ (Eye Injury)" in planned(store, yaktribe(ganger(1, "Ash", **hurt))).remarks[0]
    imported(store, yaktribe(ganger(1, "Ash", **hurt)))
    gang = imported(store, yaktribe(ganger(1, "Ash", **hurt, xp="2")))
    ash = by_name(gang)["Ash"]
    assert (ash.stats["bs"], ash.stats["t"], ash.state, ash.advances, ash.cost) == (5, 4, State.FIT, 1, 60)


def test_a_pet_is_counted_once_and_goes_to_its_owner(store):
    owner = ganger(1, "Ash", "Road Captain", 250, ["Cyber-mastiff"])
    gang = imported(store, yaktribe(ganger(2, "Rex", "Cyber-mastiff", 0), owner))
    assert (costs.rating(gang), by_name(gang)["Rex"].owner) == (250, "Ash")


def test_a_rating_that_differs_and_unknown_keys_are_reported(store):
    plan = planned(
        store, yaktribe(ganger(1, "Ash", wyrd="yes"), gang_rating="55", vehicles=[{"name": "Rig"}])
    )
    assert costs.rating(plan.after) == 60
    told = " ".join(plan.remarks)
    assert all(part in told for part in ("55", "60", "“vehicles”", "“wyrd”"))


def test_the_stash_takes_names_and_objects(store):
    gang = imported(store, yaktribe(stash=["Lasgun", {"name": "Mesh Armor", "qty": "2"}]))
    assert [item.match for item in gang.stash] == ["Lasgun", "Mesh armour", "Mesh armour"]


def test_a_later_export_updates_the_gang_and_keeps_what_was_added_here(store):
    gang = imported(store, yaktribe(ganger(1, "Ash", equipment=["Autogun", "Axe"]), ganger(2, "Bolt")))
    items.buy_named(store, gang.id, gang.models[0].id, "Mesh armour")
    edit(store, gang, "Ash", notes="Painted", xp=2)
    gangs.edit_gang(store, replace(gang, name="My Kings"))
    ash = ganger(1, "Ashe", cost=85, equipment=["Autogun", "Chainsword"], xp="3", notes="Angry", t=4, **LATER)
    after = imported(store, yaktribe(ash, ganger(2, "Bolt"), ganger(3, "Cinder"), credits="100"))
    assert (len(store.gangs()), after.id, after.name, after.credits) == (1, gang.id, "My Kings", 85)
    ashe = by_name(after)["Ashe"]
    assert list(by_name(after)) == ["Ashe", "Bolt", "Cinder"]
    assert names(ashe.equipment) == ["Autogun", "Chainsword", "Mesh armour"]
    assert (ashe.cost, ashe.xp, ashe.notes, ashe.stats["t"]) == (100, 5, "Angry\nPainted", 4)


def test_a_change_entered_in_both_places_counts_once(store):
    gang = imported(store, yaktribe(ganger(1, "Ash")))
    items.buy_named(store, gang.id, gang.models[0].id, "Mesh armour")
    edit(store, gang, "Ash", advancements=(Advancement(name="T", cost=30, changes=(Change("t", 1),)),))
    both = ganger(1, "Ash", cost=105, equipment=["Mesh Armor"], t=4, advance_count="1", **LATER)
    after = imported(store, yaktribe(both, credits="25"))
    ash = by_name(after)["Ash"]
    assert (len(ash.equipment), ash.cost, ash.stats["t"], ash.advances, after.credits) == (1, 105, 4, 1, 25)


def test_a_fighter_that_the_site_has_dropped_retires_unless_told_not_to(store):
    imported(store, yaktribe(ganger(1, "Ash"), ganger(2, "Bolt")))
    later = yaktribe(ganger(1, "Ash"))
    assert costs.rating(planned(store, later, retire=False).after) == 120
    assert by_name(imported(store, later))["Bolt"].state == State.RETIRED


def test_the_same_export_changes_nothing_and_an_earlier_one_is_refused(store):
    later = yaktribe(ganger(1, "Ash", xp="4", **LATER))
    imported(store, later)
    before = store.dump()
    imported(store, later)
    with pytest.raises(Refused, match="older"):
        imported(store, yaktribe(ganger(1, "Ash")))
    assert store.dump() == before


def test_a_namesake_from_the_site_is_another_gang(store):
    imported(store, yaktribe(ganger(1, "Ash")))
    assert imported(store, yaktribe(ganger(9, "Zed"), gang_id="78")).name == "Tar Kings (2)"


def test_a_chosen_match_is_used_and_remembered(store):
    imported(store, yaktribe(ganger(1, "Ash", equipment=["Old Rifle"])))
    chosen = imported(
        store, yaktribe(ganger(1, "Ash", equipment=["Old Rifle"])), items={"Old Rifle": "Long rifle"}
    )
    assert costs.rating(chosen) == 60
    gang = imported(store, yaktribe(*(ganger(n, "Ash", equipment=["Old Rifle"]) for n in (1, 2))))
    assert [(item.name, item.match) for m in gang.models for item in m.items] == [
        ("Old Rifle", "Long rifle")
    ] * 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"bs": "good"}, r"Fighter 2 \(Bolt\): bs: “good” is not a whole number"),
        ({"t": None}, r"Fighter 2 \(Bolt\): t is missing"),
        ({"equipment": [{"name": "Axe", "qty": "9999"}]}, "equipment 1: qty: 9,999 is not between"),
        ({"ganger_id": "1"}, "same ganger_id as Fighter 1"),
    ],
)
def test_a_bad_field_is_named(store, fields, message):
    with pytest.raises(Refused, match=message):
        planned(store, yaktribe(ganger(1, "Ash"), ganger(2, "Bolt") | fields))


def test_an_export_copied_from_a_chat_is_read_and_a_comment_is_named_as_bad_json(store):
    export = yaktribe(ganger(1, "Ash"))
    assert planned(store, b"```json\n" + export + b"\n```\n").after.name == "Tar Kings"
    with pytest.raises(Refused, match="not JSON at line 1"):
        planned(store, b"// mine\n" + export)


def test_a_failed_request_is_quoted(store):
    with pytest.raises(Refused, match="Gang is private"):
        planned(store, json.dumps({"message": "Gang is private"}))
