import json
import re
from pathlib import Path

import pytest

from ashroad.engine.errors import Refused
from ashroad.services.situations import resolve_file

GUNS = [{"name": "Gun", "dice": 2, "need": 3}, {"name": "Mortar", "need": 5}]
STATS = {"move": 6, "shield": 5, "resolve": 4}
MODELS = [
    {"id": "tank", "gang": "a", "vehicle": STATS, "weapons": GUNS},
    {"id": "truck", "gang": "b", "vehicle": STATS, "weapons": GUNS, "state": {"shield": 2}},
    {"id": "squad", "gang": "b", "unit": STATS, "weapons": GUNS},
]
OVERKILL = {"model": "tank", "action": "overkill", "target": "truck"}
RAM = {"model": "tank", "action": "ramming_speed"}


@pytest.fixture
def resolve(tmp_path):
    def play(*steps, **more):
        path = tmp_path / "situation.json"
        path.write_text(json.dumps({"game": "commands", "models": MODELS, "steps": steps, **more}))
        return resolve_file(path)[0]

    return play


def test_overcharge_cuts_the_odds_of_target_lock_and_the_shield_returns(resolve):
    plain, answered = (resolve(OVERKILL | {"overcharge": each})["truck"] for each in (False, True))
    assert plain["locks"] == {"0": "2/27", "1": "1/3", "2": "4/9", "3": "4/27"}
    assert answered["locks"] == {"0": "1/6", "1": "5/12", "2": "1/3", "3": "1/12"}
    assert (plain["attack_shield"], answered["attack_shield"]) == ({"2": "1"}, {"5": "1"})
    assert answered["shield"] == {"2": "1"}


def test_given_dice_are_used_and_the_rest_left_to_chance(resolve):
    answer = resolve(OVERKILL | {"dice": {"lock": [2, 3]}, "result": {"shield": 0, "damage": "Dent"}})
    assert answer["truck"]["locks"] == {"1": "2/3", "2": "1/3"}
    assert (answer["truck"]["shield"], answer["truck"]["damage"]) == ({"0": "1"}, {"1": "1"})


def test_a_step_that_chance_has_made_illegal_is_skipped(resolve):
    snap = {"model": "squad", "weapons": ["Mortar"], "result": {"removed": True}}
    tank = resolve(RAM | {"snap_fire": [snap]}, {"end_round": True}, OVERKILL)["tank"]
    assert tank["status"] == {"in_play": "2/3", "removed": "1/3"}
    assert (tank["restrictions"], tank["moved"]) == ({"Shoot": "2/3"}, {"12": "1"})


def test_actions_follow_the_restrictions_and_the_settings(resolve):
    other = {"model": "tank", "action": "other", "name": "Dash", "restrictions": ["run"]}
    assert resolve(other)["tank"]["actions"] == {"overkill": "1", "shoot": "1"}
    assert resolve(other, settings={"covering_fire_barred_by": ["Run"]})["tank"]["actions"] == {"shoot": "1"}


def test_the_most_dice_of_the_largest_die_are_worked_out(resolve):
    guns = [{"name": f"Gun {n}", "dice": 30, "need": 51} for n in range(3)]
    answer = resolve(OVERKILL, models=[MODELS[0] | {"weapons": guns}, MODELS[1]], settings={"die": 100})
    assert answer["truck"]["locks"]["90"] == f"1/{2**90}"


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ([RAM, OVERKILL], "steps[1]: tank has the Shoot restriction."),
        ([RAM | {"distance": 13}], "steps[0].distance: This must be a whole number from 0 to 12"),
        ([RAM | {"target": "truck"}], 'steps[0]: Unknown key "target"'),
        ([RAM | {"passes_engaged": True}], "cannot pass"),
        ([RAM | {"action": "overrun"}], "steps[0].action: A vehicle uses Ramming Speed"),
        ([RAM | {"action": "overcharge"}], "answers a shooting attack"),
        ([RAM | {"action": "fire_all"}], "steps[0].action: This must be one of"),
        ([RAM | {"action": "other", "name": "Rally"}], "in place of Rally"),
        ([OVERKILL | {"target": "squad", "overcharge": True}], "steps[0].overcharge: Only a vehicle"),
        ([OVERKILL | {"target": "tank"}], "no enemy"),
        ([OVERKILL | {"line_of_sight": False}], "Line of Sight"),
        ([OVERKILL | {"weapons": ["Gun", "Gun"]}], "steps[0].weapons[1]: Gun is fired twice."),
        ([OVERKILL | {"action": "shoot", "weapons": ["Gun", "Mortar"]}], "Only Overkill fires several"),
        ([OVERKILL | {"action": "shoot", "field_of_fire": False}], "Field of Fire"),
        ([OVERKILL | {"dice": {"lock": [7]}}], "steps[0].dice.lock[0]"),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(resolve, steps, cause):
    with pytest.raises(Refused, match=re.escape(cause)):
        resolve(*steps)


def test_the_manuals_example_gives_the_answer_that_it_shows(resolve):
    page = (Path(__file__).parents[2] / "docs" / "vehicle-commands.md").read_text(encoding="utf-8")
    example, shown = map(json.loads, re.findall(r"```json\n(.*?)```", page, re.DOTALL))
    answer = resolve(*example.pop("steps"), **example)
    assert {id: {key: answer[id][key] for key in fields} for id, fields in shown.items()} == shown
