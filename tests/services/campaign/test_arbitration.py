from contextlib import suppress
from dataclasses import replace

import pytest

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign.dealing import card, road
from ashroad.necromunda.campaign.model import Settings, Style, Terms
from ashroad.necromunda.gang.model import Model
from ashroad.services.campaign import accounts, arbitration, chronicle, running, state
from ashroad.services.checking import check_campaign
from ashroad.services.roster import gangs
from ashroad.services.roster.books import change_gang
from ashroad.store.records import Document
from tests.support.campaign import League


@pytest.mark.parametrize("what", ["credits", "reputation", "won", "wrecks", "water"])
def test_an_adjustment_is_in_both_histories_with_its_reason_and_can_be_undone(store, what):
    league = League(store)
    arbitration.name_resource(store, "Water")
    what = league.campaign.resources[0].id if what == "water" else what

    def figure():
        return arbitration.figure(store, state.open_ledger(store), league.a.id, what)

    before = figure()
    arbitration.adjust(store, league.a.id, what, 3, " A  prize ")
    assert figure() == before + 3
    assert store.entries(league.a.id)[0].text.endswith(f"{before + 3:,}: A prize")
    assert chronicle.news(store)[0].reason == "A prize"
    store.undo()
    assert figure() == before


@pytest.mark.parametrize(
    ("what", "by", "reason", "message"),
    [
        ("credits", 5, "  ", "Give a reason"),
        ("credits", 5, "x" * 501, "at most 500"),
        ("credits", 0, "Why", "Give a change"),
        ("credits", -1001, "Why", "below 0"),
        ("reputation", -1, "Why", "below 1"),
        ("won", -1, "Why", "below 0"),
    ],
)
def test_a_bad_adjustment_changes_nothing(store, what, by, reason, message):
    league = League(store)
    before = store.dump()
    with pytest.raises(Refused, match=message):
        arbitration.adjust(store, league.a.id, what, by, reason)
    assert store.dump() == before


def test_reputation_follows_a_territory_as_it_is_moved_changed_and_removed(store):
    league = League(store, "Orlock", "Delaque")
    arbitration.add_territory(store, replace(card("Drinking Hole"), holder=league.a.id))

    def change(**fields):
        arbitration.change_territory(store, replace(league.territory("Drinking Hole"), **fields), "Deal")
        return league.a.gang.reputation, league.b.gang.reputation

    assert change(holder=league.b.id) == (1, 3)
    assert league.news[0] == "Drinking Hole went from A to B"
    assert change(terms=Terms(reputation=5)) == (1, 6)
    arbitration.adjust(store, league.b.id, "reputation", -3, "Shamed")
    arbitration.remove_territory(store, league.territory("Drinking Hole"), "Burnt down")
    assert league.b.gang.reputation == 1


def test_a_road_is_on_the_map_once_and_a_resource_has_a_name_of_its_own(store):
    League(store).begin(Style.ASH_WASTES)
    with pytest.raises(Refused, match="already on the map"):
        arbitration.add_territory(store, road(11))
    with pytest.raises(Refused, match="already counts"):
        arbitration.name_resource(store, "credits")


def test_setting_the_cycle_pays_nothing_and_reopens_an_ended_campaign(store):
    league = League(store).begin(Style.ASH_WASTES)
    credits = league.a.gang.credits
    running.end(store)
    arbitration.set_cycle(store, 4, "We began on paper")
    campaign = league.campaign
    assert (campaign.cycle, campaign.downtime, campaign.ended, campaign.awards) == (4, True, False, ())
    assert league.a.gang.credits == credits
    with pytest.raises(Refused, match="no cycle 8"):
        arbitration.set_cycle(store, 8, "Extra time")


def test_settings_keep_the_style_and_the_files_other_settings(store):
    league = League(store).begin(Style.DOMINION)
    with store.operation("Other") as op:
        op.put(replace(store.campaign(), settings=store.campaign().settings | {"other": 1}))
    arbitration.change_settings(store, Settings(promotion_advancements=5), "Winter")
    assert state.settings(store) == Settings(style=Style.DOMINION, promotion_advancements=5)
    assert (store.campaign().name, store.campaign().settings["other"]) == ("Winter", 1)
    assert league.news[0] == "Advancements needed for promotion: 3 to 5"
    with pytest.raises(Refused, match="from 1 to 12"):
        arbitration.change_settings(store, Settings(phase_cycles=0))
    assert store.undo() == "Change the campaign's settings"
    assert (store.campaign().name, state.settings(store).promotion_advancements) == ("Test", 3)


def test_the_standings_never_show_what_a_failed_operation_wrote(store):
    league = League(store)
    with pytest.raises(Refused), store.operation("Half"):
        gangs.adjust_credits(store, league.a.id, 500)
        assert league.standings["A"].wealth == 1500
        raise Refused("No")
    assert league.standings["A"].wealth == 1000


def test_the_check_finds_a_campaign_that_cannot_be_read(store):
    with store.operation("Spoil") as op:
        op.put(Document(id=state.STATE, kind=state.STATE, data={"cycle": "soon"}))
    with pytest.raises(Refused, match="territories or standings cannot be read"):
        check_campaign(store.path)


def test_a_saved_report_tells_the_battle_and_keeps_names_as_text(store, tmp_path):
    league = League(store)
    league.a.change(replace, name="<b>Å & B</b>")
    league.give(None, card("Tech Bazaar"))
    id = league.fight(league.a, league.b, stake="Tech Bazaar", felled=(2, 1), income=[4])
    for name in ("r.HTML", "r.txt"):
        accounts.save(store, id, tmp_path / name)
    page, text = ((tmp_path / name).read_text(encoding="utf-8") for name in ("r.HTML", "r.txt"))
    assert "<b>" not in page
    assert "<li>Income: Tech Bazaar 40 (+40 credits)</li>" in page
    assert "&lt;b&gt;Å &amp; B&lt;/b&gt; took Tech Bazaar" in page
    assert "<b>Å & B</b> (winner)" in text
    assert "Took 2 Out of Action, Wrecked 1; left with Gang Rating 0 and Wealth 1,040" in text
    with pytest.raises(Refused, match="ends in"):
        accounts.save(store, id, store.path)
    with pytest.raises(Refused):
        accounts.save(store, id, tmp_path / "missing" / "r.txt")


def test_an_operation_reads_its_own_writes_and_leaves_none_of_them_if_it_fails(store):
    league = League(store)
    arbitration.name_resource(store, "Water")
    wick = Model(name="Wick")
    change_gang(store, league.a.id, "Hire", "Hired", lambda gang: replace(gang, models=(wick,)))

    def seen():
        ledger = state.open_ledger(store)
        return [each.name for each in (*ledger.campaign.resources, *ledger.gang(league.a.id).models)]

    def change(name):
        arbitration.name_resource(store, name)
        models = replace(wick, name=f"Old {name}"), Model(name=f"New {name}")
        change_gang(store, league.a.id, "Change", "Changed", lambda gang: replace(gang, models=models))

    assert seen() == ["Water", "Wick"]
    with suppress(Refused), store.operation("Fail"):
        change("Salt")
        assert seen() == ["Water", "Salt", "Old Salt", "New Salt"]
        raise Refused("No.")
    assert seen() == ["Water", "Wick"]
    change("Oil")
    assert seen() == ["Water", "Oil", "Old Oil", "New Oil"]
    store.undo()
    store.undo()
    assert seen() == ["Water", "Wick"]
