"""A Necromunda battle played through the game's own commands, with scripted dice and answers.

A model's name is its id. `facts` answer a question by its key, or by a part of its form's title.
"""

from dataclasses import replace

from ashroad.engine.events import Note, State, Tally
from ashroad.engine.forms import Facts, Form, Pick, Tick, Told
from ashroad.engine.game import Command, Member, Side
from ashroad.engine.rolls import Thrown
from ashroad.engine.run import Run
from ashroad.engine.table import Table
from ashroad.necromunda.battle.game import GAME
from ashroad.necromunda.battle.state import Battle
from ashroad.necromunda.profile import STATS, Kind, Profile, Stats, Weapon, WeaponProfile

_MIND = {"bs": 4, "ld": 7, "cl": 7, "wil": 7, "int": 7}
_USUAL = {
    Kind.FIGHTER: Stats(m=5, ws=4, s=3, t=3, w=1, i=4, a=1, **_MIND),
    Kind.VEHICLE: Stats(m=7, front=5, side=4, rear=3, hp=3, hnd=7, sv=5, **_MIND),
}


def _profile(kind, name, weapons, has, more):
    stats = replace(_USUAL[kind], **{key: more.pop(key) for key in (*STATS[kind], "sv") if key in more})
    return Profile(name, kind, stats, weapons=weapons, skills=(has,) if isinstance(has, str) else has, **more)


def fighter(name, *weapons, has=(), **more):
    return _profile(Kind.FIGHTER, name, weapons, has, more)


def vehicle(name, *weapons, has=(), **more):
    return _profile(Kind.VEHICLE, name, weapons, has, more)


def gun(*traits, name="Gun", accessories=(), **line):
    usual = {"short": 8, "long": 24, "strength": 3, "damage": 1}
    return Weapon(name, (WeaponProfile(traits=traits, **usual | line),), accessories)


def blade(*traits, name="Blade", **line):
    return Weapon(
        name, (WeaponProfile(traits=("Melee", *traits), adds_strength=True, **{"damage": 1} | line),)
    )


class Skirmish:
    """Gangs A, B and so on, in that order of Priority. Unless `in_turn`, any Ready model may act."""

    def __init__(self, *gangs, in_turn=False, dice=None, **options):
        self.in_turn, self.tallies = in_turn, []
        sides = [
            Side(name, name, tuple(Member(p.name, p, "reserve" in p.type) for p in _listed(profiles)))
            for name, profiles in zip("ABCD", gangs, strict=False)
        ]
        table, form = Table(), GAME.options(sides)
        GAME.deploy(table, sides, Facts(_told(form, {"campaign": False} | options)), {})
        self.state = State().after(table.events)
        self.do("begin", **dice or {})

    @property
    def battle(self):
        return Battle.on(Table(self.state))

    def __getitem__(self, name):
        return self.battle.model(name)

    def set(self, name, **fields):
        thing = self[name] if name else self.battle
        for field, value in fields.items():
            setattr(thing, field, value)
        self.state = self.state.after(thing.table.events)
        return self

    def _give_turn(self, name):
        if not self.in_turn and name and not self.battle.actor:
            self.set("", turn=self[name].side)

    def panel(self, name):
        self._give_turn(name)
        return GAME.panel(Table(self.state), name)

    def offers(self, name):
        return {offer.label for offer in self.panel(name).offers if not offer.group}

    def act(self, name, action, facts=None, **dice):
        return self.do("act", name, facts, action, **dice)

    def hit(self, name, facts=None, **dice):
        return self.do("hit", name, facts, **dice)

    def end_round(self, facts=None, **dice):
        return self.do("end_phase" if self.battle.phase == "End" else "end_round", "", facts, **dice)

    def do(self, order, name="", facts=None, detail="", **dice):
        """Every die that is given must be rolled, and no other but Priority."""
        self._give_turn(name)
        faces = {kind: list(_listed(given)) for kind, given in dice.items()}
        pool = {"priority": [6, 5, 4, 3]} | faces

        def start():
            table = Table(self.state)
            return table, GAME.start(table, Command(order, name, detail)).step

        run, self.rolls, self.forms = Run(start), [], []
        while request := run.request:
            if isinstance(request, Form):
                self.forms.append(request)
                run.answer(_told(request, facts or {}))
                continue
            self.rolls.append(request)
            short = [t.kind for t in request.throws if len(pool.get(t.kind, ())) < t.number]
            assert not short, f"{request.heading()} needs more {short} dice"
            run.answer(
                Thrown(tuple(tuple(pool[t.kind].pop(0) for _ in range(t.number)) for t in request.throws))
            )
        assert not any(faces.values()), f"Never rolled: {faces}"
        self.state = self.state.after(run.table.events)
        self.log = "\n".join(event.text for event in run.table.events if isinstance(event, Note))
        self.tallies += [event for event in run.table.events if isinstance(event, Tally)]
        return self

    def needs(self, kind):
        """What each roll of this kind needed in the last command."""
        return [roll.need() for roll in self.rolls if roll.throws[0].kind == kind]

    def tallied(self, kind):
        return [(tally.thing, tally.name) for tally in self.tallies if tally.kind == kind]

    def xp(self, name):
        return sum(tally.amount for tally in self.tallies if tally.kind == "xp" and tally.thing == name)


def _listed(given):
    return given if isinstance(given, list) else [given]


def _told(form, facts):
    """A tuple answers the same question each time that it is asked."""
    told = {}
    titled = [key for key in facts if key in form.title and all(key != each.key for each in form.questions)]
    for question in form.questions:
        key = titled[0] if titled and question is form.questions[0] else question.key
        if key not in facts:
            continue
        answer = facts[key]
        if isinstance(answer, tuple):
            answer, facts[key] = answer[0], answer[1:] or answer
        told[question.key] = _raw(question, answer)
    return Told(told)


def _raw(question, answer):
    if not isinstance(question, Pick | Tick):
        return answer
    labels = [option.label for option in question.options]

    def position(start):
        return next(i for i, label in enumerate(labels) if label.startswith(start))

    return position(answer) if isinstance(question, Pick) else tuple(map(position, answer))
