from dataclasses import replace
from random import Random

import pytest

from ashroad.engine.dialogue import Procedure
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Told
from ashroad.engine.game import Command
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Session
from ashroad.services.games import GAMES
from ashroad.store.records import Battle, Model
from tests.support import derby


def names(session):
    return [line.name for side in session.overview.sides for line in side.models]


def join(session, asking, *answers):
    done = lambda joins: [session.join(*one) for one in joins]  # noqa: E731
    Procedure("", "", asking, done, answers).settle()


def test_a_battle_keeps_the_crews_and_their_ratings(garage):
    reds, blues = derby.crews(garage)
    reds.sets["Bo"] = 1
    blues.reserves.add("Ed")
    battle = garage.get(Battle, battles.start(garage, [reds, blues], Told({"need": 2})))
    assert battle.name == "Reds v Blues"
    assert [(side["gang_rating"], side["crew_rating"]) for side in battle.data["sides"]] == [
        (500, 80),
        (500, 30),
    ]
    session = Session(garage, battle.id)
    assert names(session) == ["Ada", "Bo", "Di", "Ed"]
    assert (session.panel("Bo").stats[0].text, session.panel("Bo").weapons[0].cells[1]) == ("5", "2+")


def test_each_side_needs_a_model_to_start_with(garage):
    reds, blues = derby.crews(garage)
    blues.left_out, blues.reserves = {"Di"}, {"Ed"}
    with pytest.raises(Refused, match="Blues needs a model"):
        battles.start(garage, [reds, blues])
    assert garage.battles() == []


def test_a_random_crew_draws_only_fit_models_and_their_sets(garage):
    drawn = set()
    for seed in range(30):
        crew = Crew(battles.force(garage, "Reds"))
        crew.draw(1, Random(seed))
        [member] = crew.side().members
        drawn.add((member.id, member.profile.hull))
    assert drawn == {("Ada", 3), ("Bo", 3), ("Bo", 5)}


def test_a_hybrid_crew_keeps_the_chosen_with_their_sets(garage):
    crew = Crew(battles.force(garage, "Reds"), left_out={"Ada"}, sets={"Bo": 1})
    crew.draw(5, Random(0), keep=True)
    assert [(member.id, member.profile.hull) for member in crew.side().members] == [("Ada", 3), ("Bo", 5)]
    with pytest.raises(Refused, match="Nobody is left"):
        crew.draw(1, Random(0), keep=True)


def test_deleting_a_battle_can_be_undone(garage):
    session = Session(garage, battles.start(garage, derby.crews(garage)))
    session.begin(Command("drive", "Ada"))
    rows = garage.dump()
    battles.delete(garage, session.id)
    assert battles.summaries(garage) == []
    garage.undo()
    assert garage.dump() == rows


def test_a_forgotten_model_can_be_added_and_taken_out_again(garage):
    reds, blues = derby.crews(garage)
    reds.left_out.add("Ada")
    session = Session(garage, battles.start(garage, [reds, blues]))
    join(session, lambda: battles.add_model(session), Told({"model": 0}))
    assert names(session) == ["Bo", "Ada", "Di", "Ed"]
    assert (session.undo(), names(session)) == ("Add Ada", ["Bo", "Di", "Ed"])


def test_a_profile_is_frozen_until_it_is_refreshed(garage):
    session = Session(garage, battles.start(garage, derby.crews(garage)))
    session.begin(Command("crash", "Ada"))
    with garage.operation("Weld") as op:
        op.put(replace(garage.get(Model, "Ada"), data={"name": "Ada", "hulls": [9]}))
    session.reload()
    assert session.panel("Ada").stats[0].text == "2"
    join(session, lambda: battles.refresh_model(session, "Ada"))
    assert session.panel("Ada").stats[0].text == "8"


def test_a_game_that_is_not_known_is_refused_by_name(garage, monkeypatch):
    monkeypatch.delitem(GAMES, "derby")
    with pytest.raises(Refused, match="“derby”"):
        battles.force(garage, "Reds")
