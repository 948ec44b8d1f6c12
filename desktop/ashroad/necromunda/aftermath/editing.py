"""The forms on which players correct a report."""

from dataclasses import replace

from ashroad.engine.forms import Flag, Form, Number, Option, Pick, Text, Tick, ask
from ashroad.engine.steps import Asking
from ashroad.necromunda.aftermath.effects import all_items, consumables
from ashroad.necromunda.aftermath.report import Report, Rewards
from ashroad.necromunda.gang.model import Model


def rewards(report: Report, side_id: str) -> Asking[Report]:
    side = report.side(side_id)
    old = side.rewards
    credits = Number("credits", "Credits", old.credits, -99_999, 99_999)
    dice = Number("dice", "D6 for credits", old.dice, 0, 12)
    times = Number("times", "Credits a pip", old.times, 1, 1000, when=lambda facts: facts[dice])
    reputation = Number("reputation", "Reputation", old.reputation, -99, 99)
    xp = Number("xp", "XP for each model", old.xp, 0, 99)
    items = Text("items", "Items", ", ".join(old.items))
    left = Flag("left", "It had no model left on the table at the end", side.left)
    text = "As the scenario gives them. Name any items for the Stash, with commas between."
    facts = yield from ask(
        Form(f"Rewards for {side.name}", [credits, dice, times, reputation, xp, items, left], text)
    )
    new = Rewards(
        credits=facts[credits],
        dice=facts[dice],
        times=facts[times],
        reputation=facts[reputation],
        xp=facts[xp],
        items=tuple(filter(None, map(str.strip, facts[items].split(",")))),
    )
    return report.updated(replace(side, rewards=new, left=facts[left]))


def row(report: Report, row_id: str, model: Model | None) -> Asking[Report]:
    """What the tick boxes leave out: who did it, fleeing, and what was used up."""
    old = report.row(row_id)
    side = next(side for side, each in report.rows() if each is old)
    enemies = [
        Option(r.id, r.name, s.name)
        for s, r in report.rows()
        if s is not side and (r.fought or r.id == old.by)
    ]
    culprits = [Option("", "Nobody"), *enemies]
    blamed = next((n for n, option in enumerate(culprits) if option.value == old.by), 0)
    down = Flag("down", old.fate, old.down)
    fled = Flag("fled", "Abandoned" if old.vehicle else "Fled", old.fled, when=lambda facts: not facts[down])
    webbed = Flag("webbed", "While Webbed", old.webbed, when=lambda facts: facts[down] and not old.vehicle)
    by = Pick("by", "By", culprits, blamed, when=lambda facts: facts[down])
    spendable = consumables(model) if model else []
    items = [item for item in all_items(model) if item in spendable or item.id in old.used] if model else []
    ticked = tuple(n for n, item in enumerate(items) if item.id in old.used)
    used = Tick("used", "Used up", [Option(item.id, item.name) for item in items], ticked)
    text = "Whoever did it earns the XP."
    facts = yield from ask(Form(f"What happened to {old.name}?", [down, fled, webbed, by, used], text))
    new = replace(
        old,
        fought=old.fought or facts[down] or facts[fled] or bool(facts[used]),
        down=facts[down],
        hurt=old.hurt and not facts[down],
        fled=facts[fled] and not facts[down],
        webbed=facts[webbed] and facts[down],
        by=facts[by],
        used=facts[used],
    )
    return report.updated(new)
