import json
from dataclasses import replace
from random import Random

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.catalogue.entries import WeaponType
from ashroad.necromunda.gang import workshop
from ashroad.necromunda.gang.model import Harm
from ashroad.services import backups
from ashroad.services.aftermath import checklists, results
from ashroad.services.catalogue import catalogue, save_entries
from ashroad.services.exchange import exporting
from ashroad.services.roster import gangs
from ashroad.services.roster.books import load_gang
from ashroad.services.roster.portraits import portrait, set_portrait
from ashroad.store.store import Store
from tests.support import auto
from tests.support.outside_files import imported, planned
from tests.support.rosters import Roster


@pytest.fixture
def player(tmp_path):
    with Store.create(tmp_path / "player.ashroad", name="Home", game="necromunda") as home:
        roster = Roster(home)
        roster.ash = roster.hire("Gunner", "Ash", "Autogun")
        yield roster


def sent(player):
    return exporting.as_gang_file(player.store, player.id)


def test_it_holds_custom_entries_damage_portraits_and_history(store, player):
    save_entries(player.store, [WeaponType(name="Nail gun", cost=12), WeaponType(name="Unused")])
    player.buy(player.ash, "Nail gun")
    player.change(workshop.damage, player.vehicle("Wolfquad", "Tick"), Harm(name="Unreliable"))
    set_portrait(player.store, player.id, player.ash, b"picture")
    assert imported(store, sent(player)) == player.gang
    assert store.entries(player.id) == player.store.entries(player.id)
    assert portrait(store, player.ash) == b"picture"
    assert (catalogue(store).item("Nail gun").cost, catalogue(store).item("Unused")) == (12, None)
    assert exporting.as_gang_file(store, player.id) == sent(player)
    assert store.problem() is None


def test_a_gang_in_the_middle_of_its_post_battle_checklist_travels_without_its_battle(store, player):
    rival = Roster(player.store, "Cinder Kin")
    rival.hire("Gunner", "Zed")
    battle = results.log_battle(player.store, [player.id, rival.id])
    auto.set_casualty(player.store, battle, player.ash)
    auto.settle(player.store, battle, Random(1))
    assert imported(store, sent(player)) == player.gang
    assert checklists.load(store, player.id).battle_id == battle
    assert (store.battles(), exporting.as_gang_file(store, player.id)) == ([], sent(player))


def test_a_newer_file_updates_the_gang_after_a_backup_in_one_step_of_undo(store, player):
    imported(store, sent(player))
    before = store.dump()
    assert planned(store, sent(player)).standing == "same"
    player.hire("Greenhorn", "Bo")
    assert imported(store, sent(player)) == player.gang
    assert [each.reason for each in backups.backups_of(store.path)] == ["Before an import"]
    assert store.undo() == "Import Rust Saints"
    assert store.dump() == before


@pytest.mark.parametrize("standing", ["older", "diverged"])
def test_an_older_or_diverged_file_replaces_the_gang_only_when_asked(store, player, standing):
    imported(store, sent(player))
    gangs.adjust_credits(store, player.id, 50, "Prize money")
    if standing == "diverged":
        player.hire("Greenhorn", "Bo")
    plan, before = planned(store, sent(player)), store.dump()
    assert (plan.standing, plan.losses) == (standing, ["Prize money"])
    with pytest.raises(Refused, match=f"{standing}.*Prize money"):
        imported(store, sent(player))
    assert store.dump() == before
    assert imported(store, sent(player), replacing=True) == player.gang
    assert store.problem() is None


def test_an_edited_file_has_diverged(store, player):
    imported(store, sent(player))
    assert planned(store, sent(player).replace(b'"name": "Ash"', b'"name": "Oak"')).standing == "diverged"


def test_a_namesake_and_the_campaigns_prices_are_left_alone(store, player):
    other = Roster(store)
    autogun = catalogue(store).item("Autogun")
    save_entries(player.store, [autogun.model_copy(update={"cost": 1})])
    assert imported(store, sent(player)) == replace(player.gang, name="Rust Saints (2)")
    assert (load_gang(store, other.id).name, catalogue(store).item("Autogun")) == ("Rust Saints", autogun)
    assert planned(store, sent(player)).standing == "same"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.update(version=2), "version “2”.*Update Ashroad"),
        (lambda file: file["gang"].update(credits=5000), "gang.credits is 5,000, but"),
        (lambda file: file["gang"]["models"][0].update(xp="many"), "models.0.xp"),
        (lambda file: file["gang"]["models"].append(file["gang"]["models"][0]), "used twice"),
        (lambda file: file["history"][0].update(time="soon"), "history.0.time"),
        (lambda file: file["documents"].append({"id": "a", "kind": "portrait"}), "“portrait” record"),
        (lambda file: file["documents"].append({"id": "a", "kind": "catalogue"}), "“catalogue”"),
    ],
)
def test_a_bad_file_names_its_field(store, player, change, message):
    change(file := json.loads(sent(player)))
    with pytest.raises(Refused, match=message):
        planned(store, json.dumps(file))


def test_it_cannot_take_another_gangs_model(store, player):
    imported(store, sent(player))
    with pytest.raises(Refused, match="“Ash” is in Rust Saints here"):
        planned(store, sent(player).replace(player.id.encode(), b"another"))


def test_numbers_saved_as_text_are_the_same_numbers(store, player):
    roster = Roster(player.store, "Fresh", allowance=400)
    file = json.loads(exporting.as_gang_file(player.store, roster.id), parse_int=str)
    assert imported(store, json.dumps(file)) == roster.gang
    assert store.entries(roster.id) == player.store.entries(roster.id)


def test_unknown_keys_are_reported(store, player):
    file = json.loads(sent(player))
    file["gang"]["models"][0]["mood"] = "grim"
    assert "“mood”" in planned(store, json.dumps(file)).remarks[0]
