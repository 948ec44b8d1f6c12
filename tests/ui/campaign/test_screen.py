"""The Campaign screen, through real clicks and keys."""

from dataclasses import replace
from itertools import combinations

import pytest

from ashroad.necromunda.campaign import roads
from ashroad.necromunda.campaign.model import Pay, Style, Terms
from ashroad.services.aftermath import results
from ashroad.services.campaign import state
from ashroad.services.roster import gangs
from ashroad.ui.campaign.map_layout import lay_out
from ashroad.ui.widgets.painted import Painted
from tests.support.campaign import League


@pytest.fixture
def league(store):
    return League(store, "Orlock", "Goliath", "Escher")


@pytest.fixture
def show(drive):
    def start(league, *keys):
        ui = drive(league.store)
        for each in (league, league.a, league.b, league.c):
            each.store = ui.store
        ui.go("Campaign")
        ui.press(*keys)
        return ui

    return start


def order(ui):
    return [spot.text for spot in ui.find("Standings", Painted).spots() if spot.detail]


def test_with_no_gangs_it_says_what_to_do(drive):
    ui = drive()
    ui.go("Campaign")
    ui.click("Go to Gangs")
    assert ui.window.screen_name == "gangs"


def test_the_standings_sort_by_any_column_and_lead_to_the_gang(league, show):
    league.fight(league.c, league.a)
    gangs.adjust_credits(league.store, league.a.id, 100)
    ui = show(league)
    assert order(ui) == ["C", "B", "A"]
    ui.click("Wealth", within=ui.find("Standings", Painted))
    assert order(ui)[0] == "A"
    ui.click("B", within=ui.find("Standings", Painted))
    assert ui.screen.gang.id == league.b.id


def test_the_chart_shows_rating_or_wealth_at_each_battle_and_follows_undo(league, show):
    league.a.hire("Gunner", "Wick")
    rating = league.a.books[0]
    league.fight(league.a, league.b)
    league.fight(league.a, league.c)
    ui = show(league)

    def tips():
        return [
            " ".join(spot.tip.split()[:4]) for spot in ui.find("Chart").spots() if spot.tip.startswith("A: ")
        ][1:]

    assert tips() == [f"A: {rating} Battle 1", f"A: {rating} Battle 2", f"A: {rating} Now"]
    ui.press("W", "Ctrl+Z")
    assert tips() == ["A: 1,000 Battle 1", "A: 1,000 Now"]


def test_an_adjustment_needs_a_reason_and_shows_in_the_history(league, show):
    ui = show(league, "A")
    ui.click("Adjust a gang…")
    ui.fill("Gang", "B")
    ui.fill("Change", -50)
    ui.press("Enter")
    assert ui.sees("1,000 → 950") and ui.sees("Give a reason")
    ui.fill("Reason", "<b>Late</b> & loud")
    ui.press("Enter", "H")
    assert ui.sees("B: Credits 1,000 to 950") and ui.sees("Arbitrator: <b>Late</b> & loud")
    ui.press("Ctrl+Z")
    assert league.b.gang.credits == 1000 and not ui.sees("B: Credits")


def test_a_territory_of_our_own_is_added_moved_and_removed(league, show):
    ui = show(league, "T", "N")
    ui.fill("Name", "The Well")
    ui.fill("Held by", "A")
    ui.fill("Income dice", 2)
    ui.fill("Reputation", 1)
    ui.fill("Other boons", "Clean water")
    ui.press("Enter")
    assert league.territory("The Well").terms == Terms(Pay(2, 10), 1, "Clean water")
    assert ui.sees("Income 2D6×10 · Reputation +1", within="A")
    ui.click("The Well")
    ui.fill("Held by", "C")
    ui.fill("Reason", "A ransom")
    ui.press("Enter")
    assert (league.a.gang.reputation, league.c.gang.reputation) == (1, 2)
    ui.click("The Well")
    ui.fill("Reason", "Dried up")
    ui.click("Remove")
    assert ui.sees("No territories yet")


def test_a_card_of_the_deck_is_added_with_the_books_terms(league, show):
    ui = show(league, "T", "N")
    ui.fill("From", "Narco Den")
    ui.fill("Held by", "C")
    assert ui.sees("Income 2D6×5 · Reputation +1 · Enhanced for Escher")
    ui.press("Enter")
    assert (league.territory("Narco Den").terms, league.c.gang.reputation) == (None, 2)


def test_a_resource_is_counted_for_each_gang(league, show):
    ui = show(league, "T", "O")
    ui.type("Water")
    ui.press("Enter")
    ui.click("B", within="Resources")
    ui.click("Adjust…")
    ui.type("7")
    ui.fill("Reason", "Found a still")
    ui.press("Enter")
    ui.restart()
    assert state.load(ui.store).resources[0].amounts == {league.b.id: 7}
    ui.press("T")
    ui.click("Edit…")
    ui.click("Remove")
    assert not state.load(ui.store).resources


def test_the_map_shows_holders_and_a_route_once_it_is_complete(league, show):
    league.begin(Style.ASH_WASTES)
    league.give(None, *league.campaign.territories)
    league.give(league.a, league.territory("Crater's Shadow"), league.territory("Storm Road"))
    ui = show(league, "M")
    assert not ui.sees("Completed routes")
    ui.click("Grave Run", within="Road map")
    ui.fill("Held by", "A")
    ui.fill("Reason", "Bought")
    ui.press("Enter")
    assert ui.tip("Grave Run", within="Road map").startswith("Grave Run: A\nIncome D6×10 · Deep Wastes")
    assert ui.sees("A · 3D6×10", within="Trade routes")
    ui.press("A")
    ui.click("Traders and Raiders…")
    ui.fill("Role", "Raiders")
    ui.fill("Reason", "Outlawed")
    ui.press("Enter")
    assert ui.sees("A · 2D6×10", within="Trade routes")


@pytest.mark.parametrize("size", [(560, 450), (880, 620), (1500, 950)])
def test_no_name_on_the_map_covers_another_or_a_token(qapp, size):
    layout = lay_out(*size, 100)
    assert not any(
        a.intersects(b) for a, b in combinations([*layout.names.values(), *layout.tokens.values()], 2)
    )
    assert size[0] < 1000 or set(roads.SECTIONS) <= set(layout.names)


def test_road_income_is_typed_into_the_dice_dialog_and_outlasts_a_restart(league, show):
    league.begin(Style.ASH_WASTES)
    league.give(None, *league.campaign.territories)
    league.give(league.a, league.territory("Grave Run"), league.territory("Low Road"))
    credits = league.a.gang.credits
    ui = show(league, "Ctrl+N", "4")
    ui.restart()
    assert ui.sees("Low Road: D6×10 credits")
    ui.press("2")
    assert (ui.store.credits(league.a.id), ui.message) == (credits + 60, "Cycle 2 · Season of Flame began")
    ui.press("Ctrl+Z")
    ui.restart()
    assert (ui.store.credits(league.a.id), ui.dialog) == (credits, None)


def test_a_challenge_gets_its_scenario_and_is_declined_or_logged(league, show):
    league.begin(Style.DOMINION)
    first, stake = league.campaign.order[0], league.held()[0]
    ui = show(league, "C", "Enter")
    tile = ui.find("Challenges", Painted).spots()[0].text
    ui.click(tile)
    ui.click("Roll the scenario…")
    ui.press("4", "4")
    ui.click("Cargo Run")
    assert ui.sees("Cargo Run · Ash Wastes · Ash season")
    ui.click(tile)
    ui.click("Decline and forfeit")
    assert league.territory(stake).holder == first
    ui.press("Ctrl+Z")
    ui.click(tile)
    ui.click("Log the result")
    assert ui.window.screen_name == "aftermath" and ui.sees(tile)


def test_a_new_gang_is_offered_a_place(league, show):
    league.begin(Style.DOMINION)
    late = gangs.found_gang(league.store, "Late", "Cawdor")
    ui = show(league)
    assert ui.sees("New to the campaign: Late.")
    ui.press("D", "A")
    assert league.held(late) == ["Late Settlement"] and not ui.sees("New to the campaign")


def test_the_arbitrator_awards_a_triumph_and_sets_the_cycle(league, show):
    ui = show(league, "A")
    ui.click("Award a Triumph…")
    ui.fill("Triumph", "Best painted")
    ui.fill("Gang", "C")
    ui.fill("Reason", "By vote")
    ui.press("Enter", "A")
    ui.click("Set the cycle…")
    ui.fill("Cycle", 9)
    ui.fill("Reason", "We began on paper")
    ui.press("Enter")
    assert ui.sees("Best painted", within="Triumphs") and ui.sees("Cycle 9")


def test_every_battle_is_listed_whether_unfinished_counted_or_a_skirmish(league, show):
    store = league.store
    league.fight(league.a, league.b)
    skirmish = results.log_battle(store, [league.a.id, league.c.id], "Friendly")
    results.save(store, replace(results.load(store, skirmish), lasting=False), "Skirmish")
    ui = show(league, "B")
    cards = ui.find("Battles", Painted)
    assert ui.sees("Unfinished", within=cards) and ui.sees("Cycle 1", within=cards)
    ui.click("Aftermath", within=ui.screen)
    ui.click("Apply the results")
    ui.go("Campaign")
    assert ui.sees("Skirmishes", within=cards) and not ui.sees("Unfinished", within=cards)
    ui.click("A v B", within=cards)
    assert ui.sees("A won") and ui.sees("played without the tracker")
