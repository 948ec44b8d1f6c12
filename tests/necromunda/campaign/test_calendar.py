import pytest

from ashroad.necromunda.campaign import calendar
from ashroad.necromunda.campaign.model import Campaign, Settings, Style
from tests.support.campaign import outcome


def at(style, cycle, **settings):
    return Campaign(
        settings=Settings(style=style, **settings), cycle=cycle, downtime=cycle == 4 and not settings
    )


def test_the_dominion_calendar():
    cycles = [at(Style.DOMINION, n) for n in range(1, 8)]
    assert [calendar.current(each).phase for each in cycles] == [
        *["Occupation"] * 3,
        "Downtime",
        *["Takeover"] * 3,
    ]
    assert [calendar.season_text(each) for each in cycles] == [
        "Ash",
        "Ash",
        "Changing",
        "",
        "Changing",
        "Flame",
        "Flame",
    ]
    assert [calendar.is_last(each) for each in cycles] == [False] * 6 + [True]


@pytest.mark.parametrize(
    ("cycle", "die", "season"),
    [
        (1, [], "Flame"),
        (2, [], "Flame"),
        (3, [4], "Flame"),
        (3, [5], "Changing"),
        (5, [4], "Ash"),
        (5, [5], "Changing"),
        (7, [], "Ash"),
    ],
)
def test_the_ash_wastes_season_is_rolled_on_each_side_of_downtime(cycle, die, season):
    assert outcome(lambda: calendar.season(at(Style.ASH_WASTES, cycle), ""), season=die) == season


def test_the_phases_can_be_longer_or_shorter():
    short = Settings(style=Style.DOMINION, phase_cycles=1)
    assert [calendar.cycle_of(short, n).phase for n in (1, 2, 3)] == ["Occupation", "Downtime", "Takeover"]
    assert calendar.length(short) == 3


def test_a_free_form_campaign_has_no_last_cycle():
    assert not calendar.is_last(Campaign(cycle=99))
    assert calendar.title(Campaign(cycle=99)) == "Cycle 99"
