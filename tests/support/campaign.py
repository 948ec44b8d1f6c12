"""A campaign run through its services, with scripted dice."""

from random import Random

from ashroad.engine.dialogue import Procedure
from ashroad.engine.forms import Told
from ashroad.engine.rolls import Roll, Thrown
from ashroad.necromunda.campaign.reports import Side
from ashroad.services.campaign import chronicle, running, spoils, state
from ashroad.store.records import APPLIED, Battle
from tests.support.rosters import Roster


def play(dialogue, *forms, seed=None, **dice):
    """To its end. Without a seed, a die that is not in the script fails the test, as does one left over.

    `forms` are the answers to each form in turn, by question. The rest take their defaults.
    """
    left, told, random = {kind: list(faces) for kind, faces in dice.items()}, iter(forms), Random(seed)

    def face(throw):
        assert left.get(throw.kind) or seed is not None, f"No {throw.kind} die for {request.title}"
        return left[throw.kind].pop(0) if left.get(throw.kind) else random.choice(throw.die.faces)

    while request := dialogue.request:
        if isinstance(request, Roll):
            dialogue.run.answer(
                Thrown(tuple(tuple(face(t) for _ in range(t.number)) for t in request.throws))
            )
        else:
            dialogue.run.answer(Told(next(told, {})))
    assert not any(left.values()), f"Dice left over: {left}"
    dialogue.settle()


def outcome(asking, *forms, **dice):
    """What a generator of requests returns. `asking` makes it."""
    results = []
    play(Procedure("", "", asking, results.append), *forms, **dice)
    return results[0]


class League:
    """Gangs of these types, named A, B, C and so on. Each is a `Roster`, as `league.a`."""

    def __init__(self, store, *types):
        self.store = store
        for name, type in zip("ABCDEFGHIJKL", types or ("Orlock", "Goliath"), strict=False):
            setattr(self, name.lower(), Roster(store, name, type))

    @property
    def campaign(self):
        return state.load(self.store)

    @property
    def standings(self):
        return {row.gang.name: row for row in chronicle.standings(self.store, state.open_ledger(self.store))}

    @property
    def news(self):
        return [each.text for each in chronicle.news(self.store)]

    def held(self, roster=None):
        return [each.name for each in self.campaign.held_by(roster.id if roster else "")]

    def territory(self, name):
        return next(each for each in self.campaign.territories if each.name == name)

    def begin(self, style, seed=1):
        play(running.begin(self.store, style), seed=seed)
        return self

    def advance(self, times=1):
        for _ in range(times):
            play(running.advance(self.store), seed=1)

    def give(self, roster, *territories):
        with state.changing(self.store, "Give") as ledger:
            for each in territories:
                if not ledger.campaign.find(each.id):
                    ledger.put(each)
                ledger.hand_over(each.id, roster.id if roster else "")

    def fight(self, winner, loser, *forms, stake=None, drawn=False, dead=0, felled=(0, 0), **dice):
        """The campaign's part of applying a battle. `felled` is the winner's fighters and vehicles."""
        store = self.store
        sides = [Side(winner.id, winner.gang.name, not drawn, *felled), Side(loser.id, loser.gang.name)]

        def asking():
            claim = yield from spoils.claim(store, sides, stake and self.territory(stake).id)
            return claim, (yield from spoils.income(store, sides, claim, dead))

        claim, incomes = outcome(asking, *forms, **dice)
        rows = [{"id": side.gang_id, "name": side.name} for side in sides]
        data = {"logged": True, "sides": rows, "result": {"winners": [] if drawn else [winner.id]}}
        with store.operation("Apply") as op:
            battle = op.put(Battle(name=" v ".join(s.name for s in sides), state=APPLIED, data=data))
            spoils.settle(store, battle.id, sides, claim, incomes)
        return battle.id
