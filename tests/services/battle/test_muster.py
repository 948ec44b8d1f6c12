from dataclasses import replace
from random import Random

import pytest

from ashroad.necromunda.battle.state import Battle, Status
from ashroad.necromunda.gang import members, workshop
from ashroad.necromunda.gang.model import EquipmentSet, Harm, State
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Session
from tests.support.rosters import Roster


@pytest.fixture
def roster(store):
    return Roster(store, credits=5000)


def crew_of(roster):
    return Crew(battles.force(roster.store, roster.id))


def names(candidates):
    return [candidate.name for candidate in candidates]


def fielded(roster, crew):
    session = Session(roster.store, battles.start(roster.store, [crew]))
    return {model.name: model for model in Battle.on(session.table()).models}


def test_models_that_cannot_fight_are_listed_with_the_reason(roster):
    roster.hire("Gunner", "Wick")
    roster.hire("Gunner", "Pip", state=State.RECOVERY)
    roster.hire("Gunner", "Gone", state=State.DEAD)
    roster.hire("Gunner", "Sore", state=State.CONVALESCENCE)
    roster.change(workshop.damage, roster.vehicle("Ridgerunner", "Heap"), Harm(name="Write-off"))
    spare = roster.vehicle("Ridgerunner", "Spare")
    roster.change(members.park, roster.gang.model(spare).id)
    crew = crew_of(roster)
    assert {c.name: c.unavailable for c in crew.force.candidates if c.unavailable} == {
        "Pip": "Pip is in Recovery.",
        "Heap": "Heap is a Write-off until it is repaired.",
        "Spare's crew": "Spare's crew has no vehicle.",
        "Spare": "Spare has no crew.",
    }
    assert list(fielded(roster, crew)) == ["Wick", "Sore"]


def test_the_crew_rating_counts_the_starting_crew_alone(roster):
    ids = [roster.hire("Gunner", name, "Autogun") for name in ("Wick", "Pip", "Jo")]
    crew = crew_of(roster)
    crew.left_out.add(ids[0])
    crew.reserves.add(ids[1])
    assert (crew.rating * 3, crew.force.rating) == (roster.books[0],) * 2
    assert {name: m.status for name, m in fielded(roster, crew).items()} == {
        "Pip": Status.RESERVE,
        "Jo": Status.ACTIVE,
    }


def test_a_model_takes_one_equipment_set_which_is_drawn_if_the_model_is(roster):
    id = roster.hire("Road Captain", "Marrow", "Boltgun", "Chainsword")
    sets = [
        EquipmentSet(name=name, left_out=(roster.item(id, out).id,))
        for name, out in (("Far", "Chainsword"), ("Near", "Boltgun"))
    ]
    roster.edit(id, sets=tuple(sets))
    crew = crew_of(roster)
    crew.sets[id] = 1
    assert [weapon.name for weapon in fielded(roster, crew)["Marrow"].profile.weapons] == ["Chainsword"]
    drawn = set()
    for seed in range(12):
        crew.draw(1, Random(seed))
        drawn.add(crew.loadout(crew.chosen[0]).name)
    assert drawn == {"Far", "Near"}


def test_a_beast_comes_with_its_owner_and_is_never_drawn(roster):
    owner = roster.hire("Road Captain", "Marrow")
    roster.hire("Cyber-mastiff", "Fang", owner=owner)
    roster.hire("Gunner", "Wick")
    crew, seen = crew_of(roster), set()
    for seed in range(12):
        crew.draw(1, Random(seed))
        seen.add(tuple(names(crew.chosen)))
    assert seen == {("Marrow", "Fang"), ("Wick",)}
    crew.take_all()
    crew.reserves.add(owner)
    assert names(crew.starting) == ["Wick"]
    roster.edit(owner, state=State.RECOVERY)
    assert crew_of(roster).force.candidates[1].unavailable == "Its owner, Marrow, cannot fight."


def test_a_hanger_on_stays_home_unless_it_is_picked(roster):
    roster.hire("Gunner", "Wick")
    crew = crew_of(roster)
    doc = roster.hire("Rogue Doc", "Doc")
    crew.update(battles.force(roster.store, roster.id))
    crew.take_all()
    crew.draw(2, Random(1))
    assert names(crew.chosen) == ["Wick"]
    crew.left_out.remove(doc)
    crew.update(battles.force(roster.store, roster.id))
    assert names(crew.chosen) == ["Wick", "Doc"]


def test_the_next_battle_uses_lasting_damage(roster):
    id = roster.vehicle("Ridgerunner", "Heap")
    sound = fielded(roster, crew_of(roster))["Heap"].stats
    roster.change(workshop.damage, id, Harm(name="Loss of Power"))
    assert fielded(roster, crew_of(roster))["Heap"].stats == replace(sound, m=sound.m - 1)
