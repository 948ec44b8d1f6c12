"""A small battle of Vehicle Commands, played with no store and no window."""

from ashroad.commands.game import GAME
from ashroad.commands.profile import Profile, Weapon
from ashroad.commands.state import Battle
from ashroad.engine.events import Note, State
from ashroad.engine.forms import Facts, Pick, Tick, Told
from ashroad.engine.game import Command, Member, Side
from ashroad.engine.rolls import Thrown
from ashroad.engine.run import Run
from ashroad.engine.table import Table
from ashroad.services.forces.demo import fill_demo
from ashroad.store.store import Store

GUN, MORTAR = Weapon("Gun", 3, 2), Weapon("Mortar", 1, 5)
SIDES = {
    "Reds": (Profile("Tank", True, 6, 5, 4, (GUN, MORTAR)), Profile("Squad", False, 4, 1, 3, (GUN,))),
    "Blues": (Profile("Truck", True, 7, 3, 4, (GUN,)), Profile("Gang", False, 4, 2, 5, (Weapon("Pistol"),))),
}


def demo_campaign(path):
    store = Store.create(path, name="Demo", game="commands")
    fill_demo(store)
    return store


class Skirmish:
    def __init__(self, sides=SIDES, last_round=0, **settings):
        table = Table()
        fielded = [Side(id, id, tuple(Member(p.name, p) for p in units)) for id, units in sides.items()]
        GAME.deploy(table, fielded, Facts(Told({"last_round": last_round})), settings)
        self.state, self.log, self.run = State().after(table.events), [], None

    @property
    def table(self):
        """Part-way through a command, as that has left it."""
        return self.run.table if self.run else Table(self.state)

    @property
    def battle(self):
        return Battle.on(self.table)

    @property
    def request(self):
        return self.run and self.run.request

    def __getitem__(self, unit):
        return self.battle.unit(unit)

    def offers(self, unit):
        return [offer.label for offer in GAME.panel(self.table, unit).offers]

    def refusal(self, unit, label):
        return next(each for each in GAME.panel(self.table, unit).refusals if each.label == label)

    def give(self, name, unit="", detail=""):
        assert not self.run, f"{self.request.title} is unanswered"

        def start():
            table = Table(self.state)
            return table, GAME.start(table, Command(name, unit, detail)).step

        self.run = Run(start)
        return self._settle()

    def tell(self, **facts):
        """Answer the form in hand, with options given by their labels."""
        for key, given in facts.items():
            [question] = [question for question in self.request.questions if question.key == key]
            if isinstance(question, Pick | Tick):
                place = [option.label for option in question.options].index
                facts[key] = place(given) if isinstance(question, Pick) else tuple(map(place, given))
        return self.answer(Told(facts))

    def throw(self, *faces):
        return self.answer(Thrown((faces,)))

    def answer(self, answer):
        self.run.answer(answer)
        return self._settle()

    def finish(self):
        """Take every default, and roll ones."""
        while request := self.request:
            self.throw(*[1] * request.throws[0].number) if hasattr(request, "throws") else self.tell()
        return self

    def _settle(self):
        if not self.request:
            events, self.run = self.run.table.events, None
            self.state = self.state.after(events)
            self.log += [event for event in events if isinstance(event, Note)]
        return self

    def said(self, text):
        return any(text in note.text for note in self.log)
