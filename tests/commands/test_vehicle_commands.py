"""Rules X-1 to X-10, as docs/vehicle-commands.md numbers them."""

from collections import Counter
from itertools import product

import pytest

from ashroad.commands.locks import Locks
from ashroad.engine.dice import numbered, weights
from ashroad.engine.errors import Refused
from ashroad.engine.run import Adjusted
from tests.support.skirmish import Skirmish


@pytest.fixture
def game():
    return Skirmish()


def overcharged(game):
    """Up to the Target Lock dice: three that need 2+, against Resolve 4."""
    return game.give("shoot", "Squad").tell(target="Truck").tell(overcharge="Overcharge").tell()


def test_x1_vehicles_and_other_units_have_their_own_commands(game):
    assert game.offers("Tank") == ["Ramming Speed", "Overkill", "Shoot", "Other command…"]
    assert game.offers("Squad")[:-1] == ["Shoot", "Overrun", "Covering Fire", "Defend", "Ditch", "Rally"]


@pytest.mark.parametrize(
    ("unit", "command", "reason"),
    [
        ("Tank", "Overrun", "Ramming Speed in place of"),
        ("Tank", "Covering Fire", "Overkill in place of"),
        *(("Tank", name, "Overcharge in place of") for name in ("Defend", "Ditch", "Rally")),
        *(("Squad", name, "Only a vehicle") for name in ("Ramming Speed", "Overkill", "Overcharge")),
    ],
)
def test_x1_neither_an_overrule_nor_a_typed_name_gives_the_wrong_command(game, unit, command, reason):
    assert game.refusal(unit, command).overrule is None
    with pytest.raises(Refused, match=reason):
        game.give(command.lower().replace(" ", "_"), unit, "anyway")
    with pytest.raises(Refused, match=reason):
        game.give("other:", unit).tell(name=command.upper())


def test_x2_ramming_speed_goes_up_to_twice_move_with_no_target_in_its_own_activation(game):
    game.give("defend", "Gang").tell().give("ramming_speed", "Tank")
    assert game.battle.actor == "Tank"
    assert [question.key for question in game.request.questions] == ["distance", "terrain"]
    with pytest.raises(Refused, match="from 0 to 12"):
        game.tell(distance=13)
    assert game.tell(distance=9).finish().said("Tank moves 9 of up to 12")


def test_x3_ramming_speed_applies_shoot_and_run(game):
    game.give("ramming_speed", "Tank").finish()
    assert game["Tank"].restrictions == ("Shoot", "Run")
    assert game.offers("Tank") == ["Other command…"]


@pytest.mark.parametrize(("typed", "barred"), [("Shoot", True), (" run ", True), ("Hide", False)])
def test_x3_either_restriction_bars_it_and_no_other(game, typed, barred):
    game.give("other:", "Tank").tell(name="Manoeuvre", more_restrictions=typed)
    assert ("Ramming Speed" not in game.offers("Tank")) == barred


def test_x3_a_vehicle_marked_ineligible_cannot_declare_it_until_it_is_unmarked(game):
    game.give("ineligible", "Tank").give("end_round")
    with pytest.raises(Refused, match="ineligible"):
        game.give("ramming_speed", "Tank")
    assert "Overkill" in game.offers("Tank")
    assert "Ramming Speed" in game.give("ineligible", "Tank").offers("Tank")


@pytest.mark.parametrize(("unit", "command"), [("Tank", "ramming_speed"), ("Squad", "overrun")])
def test_x4_ramming_speed_draws_snap_fire_as_overrun_does(game, unit, command):
    offer = game.give(command, unit).tell().request
    assert (offer.who, [option.label for option in offer.questions[0].options]) == (
        "Blues",
        ["Truck", "Gang"],
    )
    assert "anything else that an enemy's Overrun triggers" in offer.reminders[0]
    game.tell(firers=["Gang"]).finish()
    assert game.said(f"Gang fires Pistol at {unit}")
    assert (game.battle.actor, game["Gang"].activated) == (unit, False)


def test_x4_snap_fire_stops_once_the_vehicle_is_removed(game):
    game.give("ramming_speed", "Tank").tell().tell(firers=["Truck", "Gang"])
    game.tell().tell(overcharge="No response").tell().throw(6, 6, 6).tell(removed=True)
    assert (game.request, game.said("Gang fires"), game.battle.actor) == (None, False, "")


def test_x5_ramming_speed_harms_nobody_and_terrain_is_only_noted(game):
    before = game.state
    assert "engaged models" in " ".join(game.give("ramming_speed", "Tank").request.reminders)
    game.tell(terrain="The wall collapses").finish()
    changed = {
        key for key, value in game.state.items() if before.get(key) != value and key[0] != game.battle.id
    }
    assert changed == {("Tank", "restrictions"), ("Tank", "activated"), ("Tank", "rammed")}
    assert game.said("Terrain: The wall collapses")


@pytest.mark.parametrize(
    ("unit", "command"), [("Squad", "shoot"), ("Squad", "covering_fire"), ("Tank", "overkill")]
)
def test_x6_overcharge_is_offered_before_target_lock(game, unit, command):
    offer = game.give(command, unit).tell(target="Truck").request
    assert (offer.title, offer.who, offer.stops) == ("Does Truck Overcharge?", "Blues", True)
    assert game.tell().request.title == "Target Lock"


def test_x6_overcharge_is_offered_at_no_other_time(game):
    with pytest.raises(Refused, match="answers a shooting attack"):
        game.give("overcharge", "Truck", "anyway")
    assert game.give("shoot", "Squad").tell(target="Gang").request.title == "Target Lock"


def test_x6_an_attack_from_outside_the_app_can_be_answered_too(game):
    assert game.give("shot_at", "Truck").request.title == "Does Truck Overcharge?"


@pytest.mark.parametrize("shield", [0, 3, 8])
def test_x7_the_shield_is_unmodified_for_that_attack_alone(game, shield):
    game.give("correct", "Truck").tell(shield=shield)
    assert overcharged(game)["Truck"].shield == 3
    assert "against Shield 3" in game.throw(6, 6, 6).request.text
    assert game.tell(damage="Dent")["Truck"].shield == shield
    game.give("shoot", "Tank").tell(target="Truck").tell(overcharge="No response").tell().throw(2, 1, 1)
    assert f"1 locked, against Shield {shield}" in game.request.text


def test_x7_the_shield_returns_after_a_miss(game):
    game.give("correct", "Truck").tell(shield=1)
    assert (overcharged(game).throw(1, 2, 3).request, game["Truck"].shield) == (None, 1)


def test_x8_a_roll_below_resolve_fails_and_one_equal_to_it_does_not(game):
    assert overcharged(game).request.need() == "4+"
    assert game.throw(3, 4, 5)["Truck"].locks == 2


def test_x8_a_roll_equal_to_resolve_must_still_reach_what_is_needed(game):
    game.give("shoot", "Squad").tell(target="Truck").tell(overcharge="Overcharge").tell(need0=5)
    assert game.throw(4, 4, 5)["Truck"].locks == 1


@pytest.mark.parametrize(
    ("reads", "modifier", "locks"), [("before", 1, 2), ("after", 1, 3), ("before", -1, 2), ("after", -1, 1)]
)
def test_x8_the_setting_says_whether_modifiers_count(reads, modifier, locks):
    game = overcharged(Skirmish(resolve_reads=reads)).answer(Adjusted("Range", modifier))
    assert game.throw(3, 4, 5)["Truck"].locks == locks


@pytest.mark.parametrize(("need", "resolve", "after"), list(product((1, 3, 7), (None, 2, 5), (False, True))))
def test_the_odds_of_target_lock_are_those_of_trying_every_throw(need, resolve, after):
    def locked(face):
        return face + 1 >= need and (resolve is None or face + after >= resolve)

    slow = Counter(sum(map(locked, (4, *faces))) for faces in product(range(1, 6), repeat=3))
    assert dict(weights(numbered(5), 4, Locks(need, resolve, after), 1, (4,))) == slow


def test_x9_overkill_has_the_restrictions_of_covering_fire():
    game = Skirmish(covering_fire_applies=["Spent"], covering_fire_barred_by=["Run"])
    game.give("overkill", "Tank").finish().give("covering_fire", "Squad").finish()
    assert game["Tank"].restrictions == game["Squad"].restrictions == ("Spent",)
    game.give("correct", "Truck").tell(restrictions=["Run"])
    assert game.refusal("Truck", "Overkill").reason == "Truck has the Run restriction."
    assert "Shoot" in game.offers("Truck")


@pytest.mark.parametrize("weapons", [["Gun", "Mortar"], ["Mortar"]])
def test_x9_overkill_fires_any_or_all_weapons_at_one_target(game, weapons):
    game.give("overkill", "Tank").tell(target="Gang", weapons=weapons).finish()
    rolled = [note.text for note in game.log if note.text.startswith("Target Lock with")]
    assert [text.split()[3] for text in rolled] == weapons
    assert game.said(f"Tank fires {', '.join(weapons)} at Gang")
    assert game["Tank"].restrictions == ("Shoot",)


def test_x9_only_overkill_ignores_facing_and_field_of_fire(game):
    assert "field_of_fire" not in [
        question.key for question in game.give("overkill", "Tank").request.questions
    ]
    with pytest.raises(Refused, match="Field of Fire"):
        game.finish().give("shoot", "Truck").tell(field_of_fire=False)


@pytest.mark.parametrize(
    ("facts", "reason"),
    [
        ({"in_range": False}, "in range"),
        ({"legal_target": False}, "legal target"),
        ({"line_of_sight": False}, "Line of Sight"),
        ({"weapons": []}, "needs a weapon"),
    ],
)
def test_x10_overkill_bypasses_no_other_check(game, facts, reason):
    with pytest.raises(Refused, match=reason):
        game.give("overkill", "Tank").tell(**facts)


def test_x10_one_overcharge_answers_all_of_an_overkill_which_goes_through_cover_and_damage(game):
    game.give("overkill", "Tank").tell(target="Truck", cover=True).tell(overcharge="Overcharge").tell(need1=2)
    assert "Cover" in game.request.reminders[0]
    assert "1 locked, against Shield 3, in Cover" in game.throw(2, 3, 4).throw(3).request.text
    game.tell(damage="Axle broken", removed=True)
    assert (game["Truck"].damage, game["Truck"].status) == (("Axle broken",), "removed")
