"""The Odds screen, by clicks and keys."""

from ashroad.necromunda.catalogue.entries import WeaponType
from ashroad.necromunda.profile import WeaponProfile
from ashroad.services.catalogue import save_entries
from tests.support.odds import bars, details


def choose(ui, key, typed):
    ui.press(key)
    ui.type(typed)
    ui.press("Enter")


def duel(ui):
    ui.go("Odds")
    choose(ui, "A", "wick")
    choose(ui, "T", "dross")


def test_weapons_stand_side_by_side_with_their_cost_and_follow_the_facts(ui):
    duel(ui)
    rows = details(ui, "Comparison")
    # BS 4+ with +1, S3 against T3, and four faces of the Injury die.
    assert rows["Lasgun"].startswith("22% down") and rows["Boltgun"].endswith("55 credits")
    assert ui.sees("<b>Wick</b>") and ui.sees("Every Firepower die is rolled")
    ui.click("Full")
    assert details(ui, "Comparison")["Lasgun"].startswith("11% down")
    ui.fill("Range in inches", 30)
    assert details(ui, "Comparison")["Lasgun"].startswith("Out of range")


def test_a_target_from_the_catalogue_can_be_given_armour(ui):
    duel(ui)
    choose(ui, "T", "gunner orlock fighters")
    assert details(ui, "Comparison")["Lasgun"].startswith("22% down")
    ui.fill("Armour", "Mesh armour")
    assert details(ui, "Comparison")["Lasgun"].startswith("15% down")


def test_an_added_weapon_names_what_is_not_counted_and_outlasts_a_restart(ui):
    line = WeaponProfile("", 12, 24, 0, 0, 6, 0, 1, 4, ("Whispering",))
    save_entries(ui.store, [WeaponType(name="Relic", cost=77, profiles=(line,))])
    duel(ui)
    choose(ui, "W", "relic")
    assert details(ui, "Comparison")["Relic"] == "28% down · 77 credits"
    assert ui.sees("Whispering", "Not counted")
    ui.restart()
    assert "Relic" in details(ui, "Comparison") and ui.sees("Dross")
    ui.click("Relic")
    ui.press("Del")
    assert "Relic" not in details(ui, "Comparison")


def test_a_fight_and_a_ram_show_both_sides(ui):
    duel(ui)
    ui.press("C")
    assert list(bars(ui, "Endings")) == ["Dross", "<b>Wick</b>, attacking"]
    ui.press("R")
    choose(ui, "A", "old faith")
    choose(ui, "T", "scab")
    assert list(bars(ui, "Endings")) == ["Scab", "Old Faithful, attacking"]
    assert list(details(ui, "Comparison")) == ["As it is", "With Ram", "With Explosive ram"]


def test_past_the_budget_a_figure_is_labelled_an_estimate(ui, monkeypatch):
    monkeypatch.setattr("ashroad.engine.forecast.BUDGET", 100)
    monkeypatch.setattr("ashroad.engine.forecast.PLAYS", 20)
    duel(ui)
    assert "Estimate, ±3 points" in bars(ui, "Endings")
    assert details(ui, "Comparison")["Lasgun"].startswith("≈")


def test_a_campaign_with_no_gangs_compares_the_catalogue(drive):
    ui = drive()
    ui.go("Odds")
    for key in "SCR":
        ui.press(key)
        assert any("% down" in detail for detail in details(ui, "Comparison").values())
