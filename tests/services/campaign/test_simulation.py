from collections import Counter

import pytest

from ashroad.necromunda.campaign import holdings
from ashroad.necromunda.campaign.model import Style
from ashroad.services.campaign import accounts, chronicle, running, state
from ashroad.services.campaigns import open_read_only
from ashroad.services.checking import check_campaign
from ashroad.services.roster.books import load_gangs
from tests.support.simulation import BUDGET, Simulation


@pytest.mark.parametrize(
    ("style", "gangs", "battles"),
    [(Style.DOMINION, 8, 60), (Style.ASH_WASTES, 3, 7), (Style.FREE_FORM, 2, 7)],
)
def test_the_books_balance_after_a_whole_campaign(store, style, gangs, battles):
    played = Simulation(store, style=style).run(gangs, battles)
    running.end(store)
    ledger = state.open_ledger(store)
    campaign, rows = ledger.campaign, chronicle.standings(store, ledger)
    with open_read_only(store.path) as afresh:
        assert list(ledger.gangs.values()) == load_gangs(afresh)
    assert [report.battle_id for report in chronicle.reports(store)] == played.battles
    assert len(played.battles) == battles

    for row in rows:
        gang, moved = row.gang, Counter()
        for entry in store.entries(gang.id):
            moved[entry.kind] += entry.credits
        assert moved["founding"] == BUDGET
        assert -moved["hire"] - moved["purchase"] == played.spent[gang.id]
        assert moved["downtime"] == 250
        assert -moved["campaign"] == played.lapsed[gang.id]
        assert gang.credits >= 0
        for name in ("won", "drawn", "lost", "out_of_action", "wrecks"):
            assert getattr(row, name) == played.counts[gang.id, name], name
        held = campaign.held_by(gang.id)
        if style == Style.DOMINION and not holdings.is_enforcer(campaign, gang):
            stormed = 5 * sum(f"{gang.name} stormed" in news.text for news in chronicle.news(store))
            assert gang.reputation == 1 + stormed + sum(
                holdings.terms(campaign, t, gang).reputation for t in held
            )
        assert sum(each.home for each in held) == (style == Style.DOMINION)

    dealt = {Style.DOMINION: 4 * gangs, Style.ASH_WASTES: 36, Style.FREE_FORM: 0}[style]
    assert sum(row.territories for row in rows) + len(campaign.held_by("")) == dealt
    assert sum(bool(accounts.account(store, id).log) for id in played.battles) == battles // played.tracked
    assert "is sound" in check_campaign(store.path)
