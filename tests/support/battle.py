"""A player who does anything that a battle offers, at random."""

from dataclasses import replace
from random import Random

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Flag, Number, Pick, Text, Tick, Told
from ashroad.engine.rolls import Roll, Thrown
from ashroad.engine.run import Adjusted


def lines(session):
    return [line for side in session.overview.sides for line in side.models]


def offered(session, model):
    panel = session.panel(model)
    return [offer.command for offer in (*panel.offers, *panel.extras, panel.end) if offer]


def any_command(session, random):
    """Mostly the next thing to do, and now and then a follow-up, a tool or an overrule."""
    overview, model = session.overview, random.choice(lines(session)).id
    rare = random.choice(
        [
            [offer.command for offer in overview.follow_ups],
            [replace(tool.command, model=tool.command.model or model) for tool in overview.tools],
            [refusal.overrule for refusal in session.panel(model).refusals if refusal.overrule],
        ]
    )
    if rare and random.random() < 0.15:
        return random.choice(rare)
    if overview.prompt:
        return overview.prompt.command
    return random.choice(offered(session, model) or offered(session, overview.focus))


def _any_raw(question, random):
    match question:
        case Pick():
            return random.randrange(len(question.options))
        case Tick():
            most = min(len(question.options), 3 if question.most is None else question.most)
            return tuple(random.sample(range(len(question.options)), random.randint(0, most)))
        case Flag():
            return random.random() < 0.5
        case Number():
            return random.randint(question.lowest, min(question.highest, question.lowest + 12))
        case Text():
            return "<b>A&B</b>"


def any_answer(request, random):
    if not isinstance(request, Roll):
        told = Told({q.key: _any_raw(q, random) for q in request.showing(Told()) if random.random() < 0.5})
        try:
            request.read(told)
        except Refused:
            return any_answer(request, random)
        return told
    if request.adjustable() and random.random() < 0.05:
        return Adjusted("Luck", random.choice([-1, 1]))
    dice = list(request.at_random(random).dice)
    if random.random() < 0.2 and (shortcuts := list(request.shortcuts())):
        dice[0] = random.choice(shortcuts)
    return Thrown(tuple(dice))


class Loaded(Random):
    """Every die that the app rolls shows what this number stands for."""

    def __init__(self, number):
        super().__init__(0)
        self.number = number

    def choices(self, faces, k):
        return [faces[min(self.number, len(faces)) - 1]] * k
