"""Steps 1, 3 and 4 of the post-battle sequence, in the book's order. Territory is the campaign's."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from ashroad.necromunda.aftermath import casualties, effects, rewards
from ashroad.necromunda.aftermath.reckoning import Reckoning
from ashroad.necromunda.aftermath.report import Report
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.gang.model import Gang, State


def end_convalescence(gang: Gang) -> Gang:
    models = (replace(m, state=State.FIT) if m.state == State.CONVALESCENCE else m for m in gang.models)
    return replace(gang, models=tuple(models))


def reckon(
    report: Report,
    gangs: Sequence[Gang],
    catalogue: Catalogue,
    *,
    paying: bool = True,
    hurt_since: Collection[str] = (),
) -> Reckoning:
    r = Reckoning(report, gangs, paying=paying)
    if not report.lasting:
        return r
    # Convalescence ends with its own sequence, even one that nobody finished.
    r.gangs = {gang.id: end_convalescence(gang) for gang in gangs}
    casualties.succumb(r)
    casualties.injure(r)
    casualties.damage(r)
    casualties.capture(r)
    effects.scrap(r)
    effects.old_wounds(r)
    effects.cargo(r)
    effects.used_up(r)
    effects.cred_sniffers(r)
    casualties.clear_recovery(r, hurt_since)
    rewards.scenario(r, catalogue)
    rewards.fixers(r)
    rewards.bounties(r)
    rewards.experience(r)
    rewards.raiments(r)
    return r
