"""Random things that a player does, through the services. Each move is at most one change."""

from contextlib import suppress
from dataclasses import dataclass
from random import Random

from ashroad.engine.errors import Refused
from ashroad.engine.game import Command
from ashroad.exchange.reading import read_bytes
from ashroad.necromunda.campaign.model import Style
from ashroad.necromunda.gang.shop import Shop
from ashroad.services import campaigns
from ashroad.services.aftermath import checklists, errands, results
from ashroad.services.aftermath.errands import Errand
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Action, Session
from ashroad.services.campaign import running
from ashroad.services.catalogue import catalogue
from ashroad.services.demo import fill_demo
from ashroad.services.exchange import exporting, importing
from ashroad.services.roster import gangs, items, models
from ashroad.services.roster.books import load_gangs
from ashroad.store.records import ENDED, OPEN
from ashroad.store.store import Store
from tests.support import auto
from tests.support.campaign import play


@dataclass
class Player:
    store: Store
    random: Random
    session: Session | None = None
    action: Action | None = None
    exported: bytes = b""

    def pick(self, choices):
        if not choices:
            raise Refused("There is nothing to pick.")
        return self.random.choice(choices)

    def leave_the_table(self):
        self.session = self.action = None


def first_campaign(path):
    with campaigns.new(path) as store:
        fill_demo(store)
        play(running.begin(store, Style.DOMINION), seed=1)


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
        battles.start(store, [Crew(battles.force(store, gang.id)) for gang in store.gangs()[:2]])


def end_battle(player):
    if player.session and not player.session.overview.over:
        player.action = player.session.begin(Command("end_battle"))


def log_battle(player):
    if not player.store.battles(ENDED):
        results.log_battle(player.store, [gang.id for gang in player.store.gangs()[:2]])


def mark_casualty(player):
    battle = player.pick(player.store.battles(ENDED))
    side = player.pick(results.load(player.store, battle.id).sides)
    auto.set_casualty(player.store, battle.id, player.pick(side.rows).id)


def aftermath(player):
    """The next input after a battle: one answer, a gang's post-battle action, or the dice of the results."""
    store, random = player.store, player.random
    if errand := Errand.resume(store):
        errand.random = random
        errand.roll()
    elif waiting := list(checklists.unfinished(store)):
        errands.begin(store, player.pick(["trade", "finish"]), player.pick(waiting), random=random)
    else:
        errands.begin(store, "roll", player.pick(store.battles(ENDED)).id, random=random)


def apply_results(player):
    results.apply(player.store, player.pick(player.store.battles(ENDED)).id)
    player.leave_the_table()


def import_sheet(player):
    """Two gangs at once, which are new the first time and updated after that."""
    rows = [
        f"{gang},{name},Gunner,{player.random.randint(0, 9)},{player.pick(['Autogun', 'Lasgun', 'Odd gun'])}"
        for gang in ("Drifters", "Salters")
        for name in player.random.sample(["Ash", "Birch", "Cinder", "Dross"], 3)
    ]
    _import(player, "\n".join(["Gang,Name,Type,XP,Equipment", *rows]).encode(), "club.csv")


def import_gang_file(player):
    """An earlier copy of a gang, which takes back its later history."""
    earlier = player.exported
    player.exported = exporting.as_gang_file(player.store, player.pick(player.store.gangs()).id)
    if earlier:
        _import(player, earlier, "gang.json")


def _import(player, content, name):
    importing.apply(player.store, importing.plan(player.store, read_bytes(content, name)), replacing=True)


def take_back(player):
    if player.session:
        player.pick([player.session.undo, player.session.redo])()
        player.action = None


def reopen(player):
    player.store.close()
    player.store = campaigns.open_campaign(player.store.path)
    player.leave_the_table()


# With how often each is picked.
MOVES = {
    **{fight: 24, take_back: 2, end_battle: 1},
    **{buy: 6, sell: 1, hire: 1, earn: 1},
    **{log_battle: 2, mark_casualty: 1, aftermath: 16, apply_results: 5},
    **{import_sheet: 2, import_gang_file: 2},
    **{undo_or_redo: 3, reopen: 1},
}


def play_on(store, moves, seed=0):
    """Returns the store, which may have been opened anew."""
    player = Player(store, Random(seed))
    for move in player.random.choices(list(MOVES), list(MOVES.values()), k=moves):
        with suppress(Refused):
            move(player)
    return player.store
