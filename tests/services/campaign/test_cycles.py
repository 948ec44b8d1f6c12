from dataclasses import replace

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign.dealing import card
from ashroad.necromunda.campaign.deck import DECK
from ashroad.necromunda.campaign.model import Settings, Style, Terms, Territory
from ashroad.necromunda.campaign.standings import triumphs
from ashroad.necromunda.gang import fielding, members, workshop
from ashroad.necromunda.gang.model import Alignment, Harm, Price, State
from ashroad.services.aftermath import results
from ashroad.services.campaign import arbitration, running
from ashroad.services.campaign.business import Business
from ashroad.services.roster import gangs
from ashroad.store.store import Store
from tests.support.campaign import League, play
from tests.support.rosters import Roster


@pytest.mark.parametrize("seed", range(4))
def test_dominion_deals_homes_and_three_territories_a_gang_with_one_for_each_house(store, seed):
    league = League(store, "Orlock", "Orlock", "Escher", "Venators").begin(Style.DOMINION, seed)
    pool = league.held()
    assert len(set(pool)) == len(pool) == 12
    assert [DECK[name].house for name in pool[:2]] == ["Orlock", "Escher"]
    assert (league.held(league.d), league.d.gang.reputation) == (["D Settlement"], 2)
    assert sorted(league.campaign.order) == sorted(league.campaign.members)


def test_more_than_eight_gangs_start_on_a_second_deck(store):
    pool = League(store, *["Orlock"] * 10).begin(Style.DOMINION).held()
    assert (len(pool), len(set(pool))) == (30, 26)


def test_ash_wastes_deals_two_sections_each_rolls_again_for_a_taken_one_and_pays(store):
    league = League(store, "Orlock", "Ash Waste Nomads", "Goliath")
    league.c.change(replace, alignment=Alignment.OUTLAW)
    sections = [1, 2, 1, 4, 1, 2, 2, 3, 2, 4, 4, 2, 5, 6]
    play(running.begin(store, Style.ASH_WASTES), {"choice": 0}, section=sections, income=[1, 2, 3, 4, 5, 6])
    assert league.held(league.b) == ["Krok Pass", "Low Road"]
    assert [each.gang.credits for each in (league.a, league.b, league.c)] == [1030, 1070, 1110]
    assert (league.campaign.raiders, len(league.held())) == ((league.b.id, league.c.id), 30)


def test_a_campaign_needs_two_gangs_and_a_skirmish_gang_is_not_one(store):
    League(store, "Orlock")
    gangs.found_gang(store, "One-off", "Goliath", skirmish=True)
    with pytest.raises(Refused, match="two gangs"):
        running.begin(store, Style.DOMINION)


def test_a_latecomer_is_dealt_in_and_challenges_last(store):
    league = League(store).begin(Style.DOMINION)
    late = Roster(store, "Late", "Cawdor")
    play(running.deal_in(store), seed=1)
    assert (league.held(late), len(league.held()), league.campaign.order[-1]) == (
        ["Late Settlement"],
        9,
        late.id,
    )


def test_a_new_campaign_takes_back_the_old_territories_and_counts_battles_afresh(store):
    league = League(store).begin(Style.DOMINION)
    arbitration.add_territory(store, Territory(name="Well", terms=Terms(reputation=2), holder=league.a.id))
    league.fight(league.a, league.b, stake="", income=[1, 1])
    league.begin(Style.FREE_FORM)
    assert (league.held(), league.a.gang.reputation, league.standings["A"].won) == (["Well"], 1, 0)
    play(running.begin(store, Style.FREE_FORM, count_earlier=True))
    assert league.standings["A"].won == 1


def test_after_the_first_cycle_the_lowest_rating_challenges_first_and_ties_roll_off(store):
    league = League(store, "Orlock", "Orlock", "Orlock").begin(Style.DOMINION)
    league.a.hire("Gunner", "Wick")
    play(running.advance(store), random=[2])
    assert league.campaign.order == (league.c.id, league.b.id, league.a.id)


def test_downtime_clears_recovery_and_ransoms_captives_but_repairs_nothing(store):
    league = League(store).begin(Style.DOMINION)
    a, b = league.a, league.b
    ill, held, lost = (a.hire("Gunner", name, price=Price.of(135)) for name in ("Ill", "Held", "Lost"))
    van = a.vehicle("Ridgerunner", "Van")
    a.change(members.set_state, ill, State.RECOVERY)
    a.change(members.set_state, held, State.CAPTIVE, "B", b.id)
    a.change(members.set_state, lost, State.CAPTIVE, "Strangers")
    a.change(workshop.damage, van, Harm(name="Write-off"))
    league.advance(2)
    before, credits = store.dump(), a.gang.credits
    league.advance()
    assert {model.state for model in a.gang.models} == {State.FIT}
    assert fielding.in_repair(a.gang.vehicle(van))
    assert (a.gang.credits - credits, b.gang.credits) == (250, 1000 + 70 + 250)
    store.undo()
    assert store.dump() == before


@pytest.mark.parametrize(("spent", "left"), [(0, 1000), (100, 1000), (250, 1000), (400, 850)])
def test_downtime_credits_are_spent_first_and_the_rest_are_lost(store, spent, left):
    league = League(store)
    play(running.advance(store, downtime=True))
    league.a.hire("Gunner", "Wick", price=Price.of(spent))
    assert running.unspent(store, league.campaign)[league.a.id] == max(0, 250 - spent)
    league.advance()
    assert (league.a.gang.credits, league.campaign.downtime) == (left, False)


def test_the_downtime_credits_are_a_setting_and_a_side_battle_pays_nothing(store):
    league = League(store)
    league.give(league.a, card("Tech Bazaar"))
    arbitration.change_settings(store, Settings(downtime_credits=100))
    play(running.advance(store, downtime=True))
    league.fight(league.a, league.b)
    assert (league.a.gang.credits, league.standings["A"].won) == (1100, 1)


def test_downtime_and_the_end_wait_for_a_battles_results(store):
    league = League(store)
    results.log_battle(store, [league.a.id, league.b.id])
    league.advance()
    for step in (lambda: running.advance(store, downtime=True), lambda: running.end(store)):
        with pytest.raises(Refused, match="Apply or delete A v B"):
            step()


def winners(league):
    found = triumphs(league.campaign, list(league.standings.values()))
    return {each.title: each.winner.name for each in found if each.winner}


def test_the_dominion_triumphs_and_no_award_for_a_tie(store):
    league = League(store, "Orlock", "Goliath", "Escher").begin(Style.DOMINION)
    league.give(league.c, card("Wastes"))
    league.fight(league.a, league.b, stake="", felled=(2, 2), income=[1, 6])
    league.fight(league.c, league.b, stake="", felled=(3, 0), income=[1, 6])
    assert winners(league) == {"Dominator": "C", "Slaughterer": "A", "Creditor": "B", "Warmonger": "B"}
    league.advance(6)
    with pytest.raises(Refused, match="last cycle"):
        running.advance(store)
    arbitration.award(store, "Creditor", league.a.id, "B cooked the books")
    running.end(store)
    names = {league.a.id: "A", league.b.id: "B", league.c.id: "C"}
    awards = [(each.title, names[each.gang_id]) for each in league.campaign.awards]
    assert awards == [("Creditor", "A"), ("Dominator", "C"), ("Slaughterer", "A"), ("Warmonger", "B")]
    with pytest.raises(Refused, match="over"):
        running.challenge(store, league.a.id, league.b.id)


def test_enforcers_cannot_be_dominator_and_are_peacemaker_if_it_is_tied(store):
    league = League(store, "Palanite Enforcers", "Goliath", "Escher").begin(Style.DOMINION)
    league.give(league.a, card("Wastes"), card("Tunnels"))
    assert winners(league) == {"Peacemaker": "A"}
    league.give(league.b, card("Sludge Sea"))
    assert winners(league) == {"Dominator": "B"}


def test_the_ash_wastes_triumphs(store):
    league = League(store)
    play(running.begin(store, Style.ASH_WASTES), section=[1, 1, 1, 2, 2, 1, 3, 6], seed=1)
    league.give(league.b, league.territory("Night Passage"))
    league.fight(league.a, league.b, stake="", felled=(1, 2))
    league.fight(league.b, league.a, stake="", felled=(2, 1))
    arbitration.adjust(store, league.a.id, "reputation", 1, "Famous")
    assert winners(league) == {
        "Road Master": "A",
        "As Far as the Eye Can See": "B",
        "Road of Corpses": "B",
        "Let It Burn": "A",
        "Do You Know Who I Am!": "A",
    }


def test_dice_that_were_cut_short_go_on_after_a_restart_unless_the_campaign_has_changed(store):
    league = League(store)
    dealing = running.begin(store, Style.ASH_WASTES)
    dealing.roll()
    dealing.roll()
    rolled = [done.lines for done in dealing.trail]
    store.close()
    with Store(store.path) as again:
        resumed = Business.resume(again)
        assert [done.lines for done in resumed.trail] == rolled
        resumed.roll_the_rest()
        again.undo()
        assert Business.resume(again) is None
        running.begin(again, Style.DOMINION).roll()
        gangs.adjust_credits(again, league.a.id, 5)
        assert Business.resume(again) is None
