"""Random things that a player does, through the services. Each move is at most one commit."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from ashroad.engine.errors import Refused
from ashroad.necromunda.gang.shop import Shop
from ashroad.services import campaigns
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Action, Session
from ashroad.services.catalogue import catalogue
from ashroad.services.demo import fill_demo
from ashroad.services.roster import gangs, items, models
from ashroad.services.roster.books import load_gangs
from ashroad.store.records import OPEN
from ashroad.store.store import Store


@dataclass
class Player:
    store: Store
    random: Random
    session: Session | None = None
    action: Action | None = None

    def pick(self, choices):
        if not choices:
            raise Refused("There is nothing to pick.")
        return self.random.choice(choices)

    def leave_the_table(self):
        self.session = self.action = None


def first_campaign(path):
    with campaigns.new(path) as store:
        fill_demo(store)


def buy(player):
    gang = player.pick(load_gangs(player.store))
    model = player.pick(gang.models)
    place = (model.vehicle or model).id
    offer = player.pick(Shop(catalogue(player.store), gang, place).offers())
    items.buy(player.store, gang.id, place, offer)


def sell(player):
    gang = player.pick(load_gangs(player.store))
    items.sell(player.store, gang.id, player.pick(player.pick(gang.models).items).id, 5)


def hire(player):
    gang = player.pick(load_gangs(player.store))
    models.copy_model(player.store, gang.id, player.pick(gang.models).id)


def earn(player):
    gangs.adjust_credits(player.store, player.pick(player.store.gangs()).id, 200, "A good week")


def undo_or_redo(player):
    player.pick([player.store.undo, player.store.redo])()
    player.leave_the_table()


def fight(player):
    """The next input at the table: a battle, an action or one answer."""
    store, session = player.store, player.session
    if player.action and player.action.request:
        player.action.roll()
    elif session and not session.overview.over:
        view = session.overview
        panels = [session.panel(model.id) for side in view.sides for model in side.models]
        offers = [offer for panel in panels for offer in (*panel.offers, panel.end) if offer]
        player.action = session.begin((view.prompt or player.pick(offers)).command)
    elif unfinished := store.battles(OPEN):
        player.session = Session(store, unfinished[0].id, player.random)
        player.action = player.session.resume()
    else:
        battles.start(store, [Crew(battles.force(store, gang.id)) for gang in store.gangs()])


def take_back(player):
    if player.session:
        player.pick([player.session.undo, player.session.redo])()
        player.action = None


def reopen(player):
    player.store.close()
    player.store = campaigns.open_campaign(player.store.path)
    player.leave_the_table()


# With how often each is picked.
MOVES = {fight: 24, buy: 6, sell: 1, hire: 1, earn: 1, undo_or_redo: 3, take_back: 2, reopen: 1}


def play_on(store, moves, seed=0):
    """Returns the store, which may have been opened anew."""
    player = Player(store, Random(seed))
    for move in player.random.choices(list(MOVES), list(MOVES.values()), k=moves):
        with suppress(Refused):
            move(player)
    return player.store
