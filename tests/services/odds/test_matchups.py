"""The Odds screen's figures, worked by hand and held against the battle's whole state."""

from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.battle.facts import Cover
from ashroad.necromunda.battle.state import Facing
from ashroad.necromunda.catalogue.book import built_in
from ashroad.necromunda.gang import fielding
from ashroad.necromunda.profile import Kind
from ashroad.services.odds import lineup, matchups
from ashroad.services.odds.endings import chance_down
from ashroad.services.odds.matchups import Matchup, Setting, Way, work_out
from ashroad.services.roster.books import load_gangs
from tests.support.questions import LASGUN, fighter, gun, vehicle
from tests.support.rabble import rabble
from tests.support.rosters import Roster


def shot(weapon=LASGUN, target=None, **setting):
    return work_out(Matchup(Way.SHOOTING, fighter(weapon), (0,), target or fighter(), Setting(**setting)))


def labelled(endings):
    return {ending.label: chance for ending, chance in endings.items()}


@pytest.mark.parametrize(
    ("setting", "hits"),
    [
        ({"inches": 12}, 4),
        ({"inches": 13}, 3),
        ({"inches": 24, "aimed": True}, 4),
        ({"cover": Cover.FULL}, 2),
        ({"inches": 13, "pinned": True}, 2),
    ],
)
def test_range_cover_and_stance_set_the_hit_roll(setting, hits):
    result = shot(**setting)
    assert chance_down(result.target) == Fraction(hits, 6) * Fraction(1, 2) * Fraction(4, 6)
    assert result.lost == Fraction(hits, 12)


def test_the_endings_of_a_shot_come_gravest_first():
    assert list(labelled(shot().target).items()) == [
        ("Out of Action", Fraction(1, 18)),
        ("Seriously Injured", Fraction(1, 6)),
        ("Wounded", Fraction(1, 9)),
        ("Pinned", Fraction(1, 3)),
        ("Unharmed", Fraction(1, 3)),
    ]


def test_a_shot_that_cannot_be_made_gives_its_reason():
    with pytest.raises(Refused, match="Out of range"):
        shot(inches=25)
    with pytest.raises(Refused, match="Prone and in cover"):
        shot(pinned=True, cover=Cover.PARTIAL)


def test_facing_picks_the_toughness():
    truck = vehicle(front=6, side=3)
    assert shot(target=truck, facing=Facing.SIDE).lost == 3 * shot(target=truck).lost


def test_a_fight_and_a_ram_can_go_badly_for_the_attacker():
    fight = work_out(Matchup(Way.FIGHTING, fighter(), (), fighter(), Setting(charging=False)))
    # One die at 4+ and 4+, four faces of the Injury die, and a Coup de Grace. Those who stand hit back.
    assert labelled(fight.target)["Out of Action"] == Fraction(1, 6)
    assert chance_down(fight.attacker) == Fraction(5, 6) * Fraction(1, 6)
    ram = work_out(Matchup(Way.RAMMING, vehicle(m=8), (), vehicle(), Setting()))
    assert 0 < chance_down(ram.attacker) < chance_down(ram.target)


def test_rules_that_are_not_counted_are_named():
    odd = gun("Relic", 0, 3, 0, 1, 4, "Whispering", "Knockback", "Rending", "Arc (Front)")
    result = shot(odd, replace(fighter(), gear=("Cameleoline cloak", "Mesh armour")))
    assert [name for name, _ in result.uncounted] == ["Whispering", "Knockback", "Cameleoline cloak"]


def test_every_weapon_of_the_catalogue_can_be_lent():
    book = built_in()
    everyone = lineup.subjects(book, [])
    for way in Way:
        bare = next(s for s in everyone if lineup.can_attack(way, s) and not s.source.equipment)
        for entry in lineup.lendable(book, way):
            lent = [row for row in lineup.entrants(book, way, bare, [entry.name]) if row.added]
            assert lent and min(row.cost for row in lent) == entry.cost, entry.name


def test_a_vehicles_crew_weapons_are_also_compared_as_fire_all(store):
    Roster(store).vehicle("Heavy Vehicle", "Hog", "Heavy stubber", "Boltgun")
    book = built_in()
    rows = lineup.entrants(book, Way.SHOOTING, lineup.subjects(book, load_gangs(store))[0], ["Boltgun"])
    assert [(row.name, row.cost, row.modes) for row in rows] == [
        ("Heavy stubber", 130, (0,)),
        ("Boltgun", 55, (1,)),
        ("Fire All", 185, (0, 1)),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_leaving_out_what_one_action_cannot_feel_changes_no_chance(store, monkeypatch, seed):
    def in_full(table, *rest):
        table.brief = False
        return forecast(table, *rest)

    random, book, forecast, compared = Random(seed), built_in(), matchups.forecast, 0
    monkeypatch.setattr("ashroad.engine.forecast.BUDGET", 500_000)
    monkeypatch.setattr("ashroad.engine.forecast.PLAYS", 1)
    rabble(store, random, "A", 8)
    models = [each for each in lineup.subjects(book, load_gangs(store)) if each.group == "A"]
    for attacker in models:
        way = random.choice([Way.SHOOTING, Way.RAMMING if attacker.kind == Kind.VEHICLE else Way.FIGHTING])
        target = fielding.profile(random.choice(models).model(book))
        for row in lineup.entrants(book, way, attacker, ())[:3]:
            matchup = Matchup(
                way, row.attacker, row.modes, target, Setting(6, facing=random.choice([*Facing]))
            )
            try:
                brief = work_out(matchup)
            except Refused:
                continue
            with monkeypatch.context() as patched:
                patched.setattr(matchups, "forecast", in_full)
                full = work_out(matchup)
            if not full.margin:
                assert full == brief
                compared += 1
    assert compared
