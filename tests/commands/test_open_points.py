"""What the page leaves to the settings and to the table."""

import pytest

from ashroad.commands.game import GAME
from ashroad.commands.profile import Profile, Weapon
from ashroad.engine.errors import Refused
from tests.support.skirmish import SIDES, Skirmish


def test_by_default_any_unit_acts_as_often_as_its_restrictions_allow():
    game = Skirmish().give("end", "Tank").give("defend", "Squad").tell().give("rally", "Squad").tell()
    assert "Ramming Speed" in game.offers("Tank")
    assert game.battle.actor == "Squad"


def test_sides_can_take_turns_with_each_unit_once_a_round():
    game = Skirmish(turns="alternate").give("end", "Tank")
    assert game.refusal("Squad", "Shoot").reason == "It is the turn of Blues."
    game.give("end", "Gang")
    assert game.refusal("Tank", "Overkill").reason == "Tank has been activated this round."
    game.give("end", "Squad").give("end", "Truck")
    assert "Overkill" in game.give(GAME.overview(game.table).prompt.command.name).offers("Truck")


def test_a_limit_on_commands_ends_the_activation():
    game = Skirmish(commands=2, turns="once").give("defend", "Squad").tell()
    assert GAME.panel(game.table, "Squad").actions == (1, 2)
    assert game.give("rally", "Squad").tell().offers("Squad") == []


@pytest.mark.parametrize(
    ("clearing", "restricted"),
    [("round", [1, 1, 0]), ("activation", [1, 0, 0]), ("next_activation", [1, 1, 1]), ("by_hand", [1, 1, 1])],
)
def test_restrictions_clear_when_the_setting_says(clearing, restricted):
    game = Skirmish(clearing=clearing).give("shoot", "Tank").finish()
    seen = [len(game["Tank"].restrictions)]
    seen.append(len(game.give("end", "Gang")["Tank"].restrictions))
    seen.append(len(game.give("end_round")["Tank"].restrictions))
    assert seen == restricted
    assert ("Shoot" in game.offers("Tank")) == (clearing != "by_hand")


def test_responses_apply_and_are_barred_by_nothing_unless_that_is_set():
    def after_overcharge(**settings):
        game = Skirmish(**settings).give("ramming_speed", "Truck").finish()
        game.give("shot_at", "Truck").tell(overcharge="Overcharge").finish()
        return game["Truck"].restrictions, game.give("shot_at", "Truck").request.title

    assert after_overcharge() == (("Shoot", "Run"), "Does Truck Overcharge?")
    drained = after_overcharge(overcharge_applies=["Drained"], overcharge_barred_by=["Drained"])
    assert drained == (("Shoot", "Run", "Drained"), "Target Lock")


def test_the_die_is_set_and_a_weapons_numbers_are_remembered():
    game = Skirmish(die=20).give("shoot", "Gang").tell(target="Squad").tell(dice0=2, need0=15).throw(15, 20)
    game.tell(shield=0).give("end_round").give("shoot", "Gang").tell(target="Squad").tell()
    assert (game.request.throws[0].number, game.request.need(), game["Squad"].shield) == (2, "15+", 0)


def test_a_named_command_is_logged_and_offered_again_with_its_restrictions():
    game = (
        Skirmish().give("other:", "Tank").tell(name="Smoke", restrictions=["Run"], more_restrictions="hide")
    )
    assert game.said("Tank · Smoke")
    assert "Smoke" in game.offers("Gang")
    assert game.give("other:Smoke", "Gang").tell()["Gang"].restrictions == ("Run", "Hide")


def test_a_response_leaves_the_activation_with_the_unit_that_has_it():
    game = Skirmish().give("shoot", "Tank").finish().give("ditch", "Gang").tell(response=True)
    assert (game.battle.actor, game["Gang"].activated) == ("Tank", False)


def test_an_overrule_and_a_correction_are_marked_in_the_log():
    game = Skirmish().give("shoot", "Tank").finish()
    overrule = game.refusal("Tank", "Ramming Speed").overrule
    game.give(overrule.name, overrule.model, overrule.detail).finish()
    game.give("correct", "Tank").tell().give("correct", "Tank").tell(restrictions=[])
    assert [note.text for note in game.log if note.corrected] == ["Tank · Ramming Speed", "Tank · Correction"]
    assert game["Tank"].restrictions == ()


def test_just_recording_the_result_rolls_nothing_and_still_offers_overcharge():
    game = Skirmish().give("overkill", "Tank", "result").tell(target="Truck").tell(overcharge="No response")
    assert (game.tell(shield=1).request, game["Truck"].shield) == (None, 1)


def test_the_last_round_ends_the_battle_and_a_correction_reopens_it():
    game = Skirmish(last_round=1).give("end_round").tell(winners=["Blues"])
    assert (game.battle.winners, game.offers("Tank")) == (("Blues",), [])
    with pytest.raises(Refused, match="over"):
        game.give("end_round")
    assert game.give("correct_battle").tell(goes_on=True).offers("Tank")


def test_one_side_alone_can_fire_at_what_is_not_tracked():
    game = Skirmish({"Reds": SIDES["Reds"]}).give("overkill", "Tank").finish()
    assert game["Tank"].restrictions == ("Shoot",)


def test_an_attack_needs_a_weapon_and_an_enemy_in_play():
    game = Skirmish({"a": [Profile("Bare")], "b": [Profile("Armed", weapons=(Weapon("Gun"),))]})
    assert game.refusal("Bare", "Overkill").reason == "Bare has no weapon."
    game.give("correct", "Bare").tell(status="Removed")
    assert game.refusal("Armed", "Overkill").reason == "No enemy is in play."
