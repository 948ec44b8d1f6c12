"""Situation files beyond the cases: close combat, the ways that people save them, and bad ones."""

import copy
import json
import random
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from ashroad.engine.errors import Refused
from ashroad.services.situations import resolve_file

FIGHTER = {"m": 5, "ws": 4, "bs": 4, "s": 3, "t": 3, "w": 3, "i": 4, "a": 1, "cool": 7, "save": None}
VEHICLE = {"m": 7, "front": 5, "side": 4, "rear": 3, "hp": 3, "handling": 7, "save": 5, "bs": 4, "cool": 7}
LINE = {"short": 8, "long": 24, "acc_short": 0, "acc_long": 0, "strength": 3, "ap": 0, "damage": 1, "ammo": 4}
GUN = LINE | {"name": "gun", "traits": []}
AXE = LINE | {"name": "axe", "short": 0, "long": 0, "ammo": 0, "strength": "S+1", "traits": ["Melee"]}
SHOT = {"weapon": "gun", "target": "foe"}


def situation(*steps, **wick):
    return copy.deepcopy(
        {
            "models": [
                {"id": "wick", "gang": "a", "fighter": FIGHTER, "weapons": [GUN, AXE]} | wick,
                {"id": "foe", "gang": "b", "fighter": FIGHTER},
                {"id": "truck", "gang": "b", "vehicle": VEHICLE},
            ],
            "steps": list(steps),
        }
    )


@pytest.fixture
def resolve(tmp_path):
    def resolve(document, notes=False):
        path = tmp_path / "situation.json"
        path.write_bytes(document if isinstance(document, bytes) else json.dumps(document).encode())
        return resolve_file(path)[notes]

    return resolve


def test_a_charge_brings_its_fight_and_the_reaction(resolve):
    answer = resolve(situation({"model": "wick", "action": "charge", "target": "foe"}))
    # Two dice that each wound 1/2 × 2/3 of the time, and then one that wounds 1/2 × 1/2.
    assert answer["foe"]["wounds"] == {"1": "1/9", "2": "4/9", "3": "4/9"}
    assert answer["wick"]["wounds"] == {"2": "1/4", "3": "3/4"}
    assert answer["foe"]["actions"] == {"fight": "1", "retreat": "1"}


def test_a_fight_uses_the_weapons_named_and_the_skills_of_both(resolve):
    step = {"model": "wick", "action": "fight", "attacks": [{"weapon": "axe", "target": "foe"}]}
    document = situation(step, state={"engaged_with": ["foe"]})
    document["models"][1]["rules"] = ["Parry"]
    assert resolve(document)["foe"]["wounds"] == {"2": "1/6", "3": "5/6"}


def test_a_retreat_is_open_to_a_reaction(resolve):
    answer = resolve(situation({"model": "wick", "action": "retreat"}, state={"engaged_with": ["foe"]}))
    assert answer["wick"]["status"] == {"active": "1/2", "engaged": "1/2"}
    assert answer["wick"]["wounds"] == {"2": "1/8", "3": "7/8"}


def test_a_charge_on_a_vehicle_leaves_the_fighter_active(resolve):
    attacks = [{"weapon": "axe", "target": "truck", "facing": "rear"}]
    dice = {"hit": [3, 2], "wound": [3], "save": [1], "location": ["body", "engine"], "damage": ["glancing"]}
    answer = resolve(situation({"model": "wick", "action": "charge", "attacks": attacks, "dice": dice}))
    assert (answer["wick"]["status"], answer["truck"]["status"]) == ({"active": "1"}, {"stalled": "1"})


def test_a_rider_tests_to_hang_on(resolve):
    answer = resolve(situation({"model": "truck", "action": "move"}, state={"aboard": "truck"}))
    assert answer["wick"]["status"] == {"active": "1/2", "pinned": "1/2"}


def test_limited_ammo_that_has_run_out_cannot_be_reloaded(resolve):
    empty = GUN | {"traits": ["Limited"], "out_of_ammo": True}
    assert "reload" not in resolve(situation(weapons=[empty]))["wick"]["actions"]


def test_a_rule_that_is_left_to_the_players_is_named(resolve):
    (note,) = resolve(situation(weapons=[GUN | {"traits": ["Haywire", "Arc (Front)"]}]), notes=True)
    assert "Haywire" in note


def test_thirty_shooters_at_one_target_stay_within_the_limit(resolve):
    document = situation()
    document["models"] += [
        {"id": str(n), "gang": "a", "fighter": FIGHTER, "weapons": [GUN]} for n in range(30)
    ]
    attacks = [{"weapon": "gun", "target": "foe"}]
    document["steps"] = [{"model": str(n), "action": "shoot", "attacks": attacks} for n in range(30)]
    assert Fraction(resolve(document)["foe"]["status"]["active"]) == Fraction(1, 2**30)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_encoding_letter_case_and_decimal_points_change_nothing(resolve, encoding):
    clean = situation({"model": "wíck", "action": "take_cover"}, id="wíck", state={"status": "active"})
    typed = json.dumps(clean, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    typed = typed.replace("take_cover", "Take Cover").replace('"status": "active"', '"Status": "ACTIVE"')
    typed = typed.replace('"m": 5', '"m": 5.0')
    assert resolve(typed.encode(encoding)) == resolve(clean)


def shot(**attack):
    return situation({"model": "wick", "action": "shoot", "attacks": [SHOT | attack]})


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (b"", "not JSON: line 1"),
        (b'{"models": "\xe9"}', "UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 1_000_001, "limit of 1,000,000 bytes"),
        (b'{"steps": [], "steps": []}', '"steps" is given twice'),
        ([], "one JSON object"),
        ({"models": []}, "models: There must be at least one"),
        (situation() | {"game": "chess"}, "game: This must be one of necromunda, commands"),
        (situation(*[{"end_phase": True}] * 501), "steps: This has 501 entries"),
        (situation(id="foe"), r"models\[1\].id: Two models"),
        (situation(vehicle=VEHICLE), 'either "vehicle" or "fighter"'),
        (situation(fighter=FIGHTER | {"bs": "4+"}), r'models\[0\].fighter.bs: .* it is "4\+"'),
        (situation(fighter=FIGHTER | {"t": True}), "fighter.t: .* it is true"),
        (situation(state={"status": "stalled"}), "state.status: This must be one of active"),
        (situation(state={"wounds": 4}), "state.wounds: .* from 0 to 3"),
        (situation(state={"hp": 1}), 'state: Unknown key "hp"'),
        (situation(weapons=[GUN | {"traits": ["Rapid Fyre"]}]), 'Did you mean "Rapid Fire"'),
        (situation(weapons=[GUN | {"traits": ["Rapid Fire (99)"]}]), "from 1 to 12"),
        (situation({"model": "wik", "action": "move"}), r'steps\[0\].model: .* Did you mean "wick"'),
        (situation({"model": "wick", "action": "ram"}), r"steps\[0\].action: This must be one of"),
        (situation({"model": "wick", "action": "aim", "attacks": [SHOT]}), "Aim has no use for this"),
        (situation({"model": "wick", "action": "reload", "weapon": "gun"}), "no weapon that is Out of Ammo"),
        (
            situation({"model": "truck", "action": "move", "impacts": [{"with": "truck"}]}),
            "cannot hit itself",
        ),
        (situation({"end_phase": True, "dice": {"cool": [7]}}), r"dice.cool\[0\]: .* it is 7"),
        (situation({"end_phase": True, "dice": {"col": [1]}}), 'Did you mean "cool"'),
        (situation({"end_phase": False}), "must be true"),
        (shot(weapon="axe"), "Melee weapon"),
        (shot(target="wick"), "not an enemy"),
        (shot(cover="heavy"), "cover: This must be one of none, partial, full"),
        (situation({"model": "wick", "action": "shoot", "attacks": [SHOT, SHOT]}), "attacks once"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(resolve, document, message):
    with pytest.raises(Refused, match=message):
        resolve(document)


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in ((value, key), *_places(value[key]))]


def test_a_mangled_file_gets_a_refusal_or_odds_that_add_up(resolve):
    chance = random.Random(7)
    cases = [json.loads(path.read_bytes()) for path in sorted((Path(__file__).parent / "cases").iterdir())]
    junk = [None, True, 0, 1, 2, -1, 6, 2.5, 10**30, "", "\ud800", "side", "wrecked", [], [[]], {}]
    answered = 0
    for _ in range(600):
        document = {key: copy.deepcopy(chance.choice(cases)[key]) for key in ("models", "steps")}
        if chance.random() < 0.8:
            document = {
                key: value for key, value in copy.deepcopy(chance.choice(cases)).items() if key in document
            }
        places = _places(document)
        holder, key = chance.choice(places)
        other, other_key = chance.choice(places)
        holder[key] = copy.deepcopy(chance.choice([chance.choice(junk), other[other_key]]))
        try:
            answer = resolve(document)
        except Refused:
            continue
        answered += 1
        assert all(sum(map(Fraction, model["status"].values())) == 1 for model in answer.values())
    assert answered > 20


def test_resolve_loads_neither_qt_nor_sql():
    case = Path(__file__).parent / "cases" / "vehicle-ram-halves-own-hit.json"
    command = [sys.executable, "-X", "importtime", "-m", "ashroad", "resolve", str(case)]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "necromunda.battle" in run.stderr
    assert not [name for name in ("PySide6", "sqlalchemy", "sqlite3") if name in run.stderr]
