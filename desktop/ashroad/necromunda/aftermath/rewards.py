"""Step 3, and the income that comes from what a gang wears and not from what it holds."""

from dataclasses import replace

from ashroad.necromunda import lasting
from ashroad.necromunda.aftermath import harm
from ashroad.necromunda.aftermath.ledger import Stage
from ashroad.necromunda.aftermath.reckoning import Reckoning, d3, d6
from ashroad.necromunda.aftermath.report import Award, Outcome, Row, Side
from ashroad.necromunda.catalogue.book import Catalogue
from ashroad.necromunda.catalogue.terms import VENATORS
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.making import make_item
from ashroad.necromunda.gang.model import Item, Model, Price, State


def scenario(r: Reckoning, catalogue: Catalogue) -> None:
    for side in (side for side in r.report.sides if side.id in r.gangs):
        rewards = side.rewards
        if rewards.credits and r.paying:
            r.pay(Stage.REWARDS, side.id, "Scenario reward", rewards.credits)
        if rewards.dice:
            key, throw = f"reward:{side.id}:{rewards.dice}", d6("reward", rewards.dice)
            r.earn(key, Stage.REWARDS, side, "Scenario reward", throw, rewards.times)
        if rewards.reputation and r.paying:
            gang = r.gangs[side.id]
            new = replace(gang, reputation=max(1, gang.reputation + rewards.reputation))
            r.disgrace[side.id] = new.reputation - gang.reputation - rewards.reputation
            r.note(Stage.REWARDS, new, f"Reputation {gang.reputation} to {new.reputation}")
        for name in rewards.items:
            entry, gang = catalogue.item(name), r.gangs[side.id]
            item = make_item(entry, Price.of(entry.cost, 0)) if entry else Item(name=name)
            r.note(Stage.REWARDS, replace(gang, stash=(*gang.stash, item)), f"{item.name} for the Stash")


def _at_large(r: Reckoning) -> list[tuple[Side, Model]]:
    free = (State.FIT, State.CONVALESCENCE)
    sides = (side for side in r.report.sides if side.id in r.gangs)
    return [(side, model) for side in sides for model in r.gangs[side.id].models if model.state in free]


def fixers(r: Reckoning) -> None:
    for side, model in _at_large(r):
        if "Fixer" in fielding.skills(model):
            r.earn(f"fixer:{model.id}", Stage.REWARDS, side, f"{model.name} the Fixer", d3("fixer"))


def raiments(r: Reckoning) -> None:
    for side, model in _at_large(r):
        if harm.carries(model, "Uphive raiments"):
            r.earn(
                f"raiments:{model.id}", Stage.INCOME, side, f"Uphive raiments of {model.name}", d3("raiments")
            )


def killed(r: Reckoning) -> list[tuple[Side, Model]]:
    """Those whom this battle killed, as they were before it."""
    return [
        (side, r.before[side.id].model(row.id)) for side, row, now in r.fighting() if now.state == State.DEAD
    ]


def bounty(model: Model) -> int:
    return costs.up5(costs.cost(replace(model, vehicle=None)), 50)


def venators(r: Reckoning) -> list[str]:
    return [gang.id for gang in r.gangs.values() if gang.type == VENATORS and r.paying]


def bounties(r: Reckoning) -> None:
    for hunters in venators(r):
        for side, model in killed(r):
            if side.id != hunters:
                r.pay(Stage.REWARDS, hunters, f"Bounty on {model.name}", bounty(model))


def awards(r: Reckoning, side: Side, row: Row) -> list[Award]:
    """Everything that a model earned, before the players' own correction."""
    victims = r.victims.get(row.id, ())
    standing = {"", *(victim.id for victim in victims)}
    found = [Award("Took part", side.rewards.xp), *(each for each in row.awards if each.victim in standing)]
    for victim in victims:
        credited = any(each.victim == victim.id for each in row.awards)
        if not credited and victim.vehicle:
            found.append(Award(f"Wrecked {victim.name}", 2))
        elif not credited:
            found.append(
                Award(f"Took {victim.name} Out of Action", 2 + (victim.category in fielding.HIERARCHY))
            )
        if lasting.MEMORABLE_DEATH.name in r.injuries.get(victim.id, Outcome()).results:
            found.append(Award(f"The Memorable Death of {victim.crew or victim.name}", 1))
    found.append(Award(lasting.LESSON_LEARNED.name, r.injuries.get(row.id, Outcome()).amount))
    return [award for award in found if award.xp]


def experience(r: Reckoning) -> None:
    for side, row, model in r.fighting():
        earned = awards(r, side, row) if row.earns_xp else []
        if row.earns_xp and (bonus := max(row.bonus, -sum(award.xp for award in earned))):
            earned.append(Award("Added by hand" if bonus > 0 else "Taken off by hand", bonus))
        r.xp[row.id] = xp = sum(award.xp for award in earned)
        if (kills := len(r.victims.get(row.id, ()))) or xp:
            new = replace(model, xp=model.xp + xp, kills=model.kills + kills)
            causes = ", ".join(f"{award.cause} ({award.xp})" for award in earned)
            text = f"{model.name} earned {xp} XP" + f": {causes}" * bool(causes)
            r.note(Stage.EXPERIENCE, r.gangs[side.id].updated(new), text, model.id)
