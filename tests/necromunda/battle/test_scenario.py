import pytest

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Told
from ashroad.necromunda.battle.game import GAME
from ashroad.necromunda.battle.state import Status
from tests.support.scripted import Skirmish, blade, fighter, gun, vehicle


def summaries(battle):
    return [side.summary for side in GAME.overview(battle.battle.table).sides]


def test_victory_points_are_shown_and_suggest_the_winner():
    battle = Skirmish(fighter("Ash"), fighter("Bo"))
    assert "VP" not in summaries(battle)[0]
    battle.do("score", facts={"gang:B": 3})
    assert [summary.split(" · ")[1] for summary in summaries(battle)] == ["0 VP", "3 VP"]
    assert battle.do("end_battle").battle.winners == ("B",)


def test_notes_are_kept_until_they_are_removed():
    battle = Skirmish(fighter("Ash"), fighter("Bo"))
    battle.do("score", facts={"note": "Ash has the crate"}).do("score", facts={"note": "Door is locked"})
    battle.do("score", facts={"drop": ["Ash has"]})
    assert battle.forms[0].reminders == ("Ash has the crate", "Door is locked")
    assert battle.battle.notes == ("Door is locked",)


def test_switches_change_between_rounds_and_otherwise_keep_their_values():
    battle = Skirmish(fighter("Ash"), fighter("Bo"), home_turf="B", visibility=12, rounds=4)
    before = battle.state
    assert battle.do("switch").state == before
    battle.do("switch", facts={"home_turf": "A", "visibility": 0, "rolling_roads": True})
    now = battle.battle
    assert [gang.home_turf for gang in now.gangs] == [True, False]
    assert (now.visibility, now.rolling_roads, now.last_round) == (0, True, 4)


def needed_after(moves, **options):
    battle = Skirmish(vehicle("Rig"), fighter("Bo", gun()), **options)
    for move in moves:
        battle.act("Rig", move)
    return battle.act("Bo", "shoot", hit=1).needs("hit"), battle


def test_on_rolling_roads_a_model_that_outran_its_movement_is_harder_to_shoot():
    assert needed_after(["move", "manoeuvre"], rolling_roads=True)[0] == ["5+"]
    assert needed_after(["manoeuvre", "manoeuvre"], rolling_roads=True)[0] == ["4+"]
    assert needed_after(["move", "move"])[0] == ["4+"]


def test_speeding_lasts_until_the_next_activation():
    _, battle = needed_after(["move", "move"], rolling_roads=True)
    assert battle.end_round()["Rig"].speeding
    assert not battle.do("end", "Rig")["Rig"].speeding


def test_a_model_left_behind_is_a_casualty_for_bottle_checks_until_it_catches_up():
    battle = Skirmish([vehicle("Rig"), fighter("Ash"), fighter("Cy")], fighter("Bo"), rolling_roads=True)
    battle.set("Rig", status=Status.STALLED).set("Ash", aboard="Rig")
    battle.end_round({"behind": ["Rig"]}, bottle=1)
    assert battle.needs("bottle") == ["holds on 1 or less"]
    assert [(battle[name].in_play, battle[name].ready) for name in ("Rig", "Ash")] == [(False, False)] * 2
    assert not battle.tallied("casualty")
    battle.end_round({"back": ["Rig"]}, handling=[1, 1])
    assert (battle["Rig"].status, battle["Ash"].status) == (Status.STALLED, Status.ACTIVE)


def test_one_question_covers_every_rally_and_a_friend_who_has_just_rallied_counts():
    battle = Skirmish([fighter("Ash"), fighter("Cy")], fighter("Bo"))
    for name in ("Ash", "Cy", "Bo"):
        battle.set(name, broken=True)
    battle.end_round({"Ash": ["Cy"], "Cy": ["Ash"]}, cool=[3, 4, 3, 3, 1, 1])
    assert len(battle.forms) == 1
    assert battle.needs("cool") == ["7+", "6+", "7+"]


def test_one_question_covers_every_recovery_and_nobody_assists_twice():
    battle = Skirmish(
        [*map(fighter, ("Ash", "Cy", "Di")), *(fighter(f"X{n}") for n in range(6))], fighter("Bo")
    )
    battle.set("Ash", status=Status.SERIOUSLY_INJURED).set("Cy", status=Status.SERIOUSLY_INJURED)
    battle.end_round({"Cy": "Di"}, injury=["serious_injury"] * 3)
    [form] = battle.forms
    assert (battle["Ash"].flesh_wounds, battle["Cy"].flesh_wounds) == (1, 0)
    with pytest.raises(Refused, match="Di can assist only one"):
        form.read(Told({"Ash": 1, "Cy": 1}))


def test_the_log_names_each_weapon_that_hit():
    battle = Skirmish(fighter("Ash", blade(), blade(name="Club", strength=1)), fighter("Bo"))
    battle.set("Ash", status=Status.ENGAGED, engaged_with=frozenset({"Bo"}))
    battle.set("Bo", status=Status.ENGAGED, engaged_with=frozenset({"Ash"}))
    battle.act("Ash", "fight", hit=[6, 6, 1], wound=[1, 1])
    assert "Bo is hit by Blade: S3" in battle.log
    assert "Bo is hit by Club: S4" in battle.log


def test_reinforcements_can_be_drawn_at_random():
    waiting = [fighter(name, type="reserve") for name in ("Cy", "Di", "Ed")]
    battle = Skirmish([fighter("Ash"), *waiting], fighter("Bo"))
    battle.end_round({"models": ["Cy"], "drawn": 1}, random=2, reinforcements=[3, 3])
    assert [battle[name].ready for name in ("Cy", "Di", "Ed")] == [True, False, True]


@pytest.mark.parametrize("traits", [(), ('Blast (3")',)])
def test_with_one_side_tracked_a_shot_is_at_an_enemy_who_may_be_in_cover(traits):
    battle = Skirmish(fighter("Ash", gun(*traits))).act("Ash", "shoot", {"cover": "Partial"}, hit=6)
    assert battle.needs("hit") == ["5+"]


def test_the_round_cannot_be_corrected_into_or_out_of_deployment():
    battle = Skirmish(fighter("Ash"), fighter("Bo"))
    with pytest.raises(Refused, match="from 1"):
        battle.do("correct_battle", facts={"round": 0})
    battle.set("", round=0).do("correct_battle", facts={"round": 3})
    assert battle.battle.round == 0
