"""Cycles, phases and seasons."""

from typing import NamedTuple

from ashroad.engine.dice import Row
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda.campaign.model import Campaign, Settings, Style

DOWNTIME = "Downtime"
CHANGING = "Changing"
_PHASES = {
    Style.DOMINION: (("Occupation", "Ash"), ("Takeover", "Flame")),
    Style.ASH_WASTES: (("Season of Flame", "Flame"), ("Season of Ash", "Ash")),
}


class Cycle(NamedTuple):
    phase: str = ""
    season: str = ""
    turning: bool = False  # next to Downtime, when the season changes
    takeover: bool = False


def length(settings: Settings) -> int | None:
    """A free-form campaign runs until it is ended."""
    return None if settings.style == Style.FREE_FORM else 2 * settings.phase_cycles + 1


def cycle_of(settings: Settings, number: int) -> Cycle:
    if settings.style == Style.FREE_FORM:
        return Cycle()
    past = number - settings.phase_cycles - 1
    if not past:
        return Cycle(DOWNTIME)
    phase, season = _PHASES[settings.style][past > 0]
    return Cycle(phase, season, turning=abs(past) == 1, takeover=past > 0)


def current(campaign: Campaign) -> Cycle:
    if campaign.downtime:
        return Cycle(DOWNTIME)
    # A change of settings can put Downtime on a cycle that was opened as an ordinary one.
    now = cycle_of(campaign.settings, campaign.cycle)
    return cycle_of(campaign.settings, campaign.cycle - 1) if now.phase == DOWNTIME else now


def downtime_is_next(campaign: Campaign) -> bool:
    return cycle_of(campaign.settings, campaign.cycle + 1).phase == DOWNTIME


def is_last(campaign: Campaign) -> bool:
    last = length(campaign.settings)
    return last is not None and campaign.cycle >= last


def title(campaign: Campaign) -> str:
    return " · ".join(filter(None, (f"Cycle {campaign.cycle}", current(campaign).phase)))


def season_text(campaign: Campaign) -> str:
    now = current(campaign)
    if not now.turning:
        return now.season
    return CHANGING if campaign.style == Style.DOMINION else f"{now.season} or {CHANGING}"


def season(campaign: Campaign, who: str) -> Asking[str]:
    """The season of one battle in the wastes."""
    now = current(campaign)
    if now.turning and campaign.style == Style.ASH_WASTES:
        return (yield from roll("Season", who, Throw("season", Row(((4, now.season), (6, CHANGING))))))
    return season_text(campaign)
