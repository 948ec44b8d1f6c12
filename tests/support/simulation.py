"""Plays a whole campaign from a seed, through the services that the window uses.

python -m tests.support.simulation FILE [GANGS BATTLES SEED]
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from ashroad.engine.game import Command
from ashroad.necromunda.aftermath.promotion import promotable
from ashroad.necromunda.campaign import calendar, challenges
from ashroad.necromunda.campaign.model import Style
from ashroad.necromunda.catalogue.entries import WeaponType
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs, fielding
from ashroad.necromunda.gang.making import make_model, make_vehicle
from ashroad.necromunda.gang.model import State
from ashroad.necromunda.gang.shop import Shop
from ashroad.services.aftermath import results
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.session import Session
from ashroad.services.campaign import running, state
from ashroad.services.catalogue import catalogue
from ashroad.services.roster import gangs, items, models
from ashroad.services.roster.books import load_gang
from ashroad.store.records import OPEN
from ashroad.store.store import Store
from tests.support import auto
from tests.support.battle import any_command
from tests.support.campaign import play

HOUSES = (
    "Orlock",
    "Goliath",
    "Escher",
    "Van Saar",
    "Cawdor",
    "Delaque",
    "Ash Waste Nomads",
    "Palanite Enforcers",
)
BUDGET = 1400
MOST_MODELS = 20
VETERAN = 6  # Advancements
_FIRST = ["Rust", "Cinder", "Sump", "Ash", "Iron", "Dust", "Slag", "Glass", "Tar", "Spire", "Flint"]
_SECOND = ["Saints", "Kin", "Vipers", "Choir", "Wardens", "Jackals", "Riders", "Ghosts"]
_SOUNDS = ["bra", "dax", "ko", "mir", "ves", "ul", "ren", "tor", "zi", "hal", "gur", "sa"]


class Simulation:
    """One battle in `tracked` is played action by action, and the others are logged.

    It keeps its own count of what it did, for the campaign's books to be checked against.
    """

    def __init__(self, store, seed=1, style=Style.DOMINION, tracked=12):
        self.store, self.random, self.style, self.tracked = store, Random(seed), style, tracked
        self.book = catalogue(store)
        self.ids, self.battles = [], []
        self.spent = Counter()  # by gang, in the shop
        self.lapsed = Counter()  # by gang, of its Downtime credits
        self.counts = Counter()  # by gang and by the name of a column of the standings

    def run(self, gang_count=8, battle_count=60):
        for n in range(gang_count):
            self._found(n)
        self._play(running.begin(self.store, self.style))
        cycles = calendar.length(state.settings(self.store)) or 7
        for cycle in range(1, cycles + 1):
            downtime, spent = state.load(self.store).downtime, self.spent.copy()
            if downtime:
                self._downtime()
            while len(self.battles) < battle_count * cycle // cycles:
                self._challenge()
            if downtime:
                for id in self.ids:
                    self.lapsed[id] = min(max(0, 250 - self.spent[id] + spent[id]), self.store.credits(id))
            if cycle < cycles:
                self._play(running.advance(self.store, downtime=cycle == cycles // 2))
        return self

    def _play(self, dialogue):
        play(dialogue, seed=self.random.random())

    def _name(self):
        return "".join(self.random.sample(_SOUNDS, 2)).capitalize()

    def _found(self, n):
        name = f"{_FIRST[n % len(_FIRST)]} {_SECOND[n % len(_SECOND)]}" + f" {n}" * (
            n >= len(_FIRST) * len(_SECOND)
        )
        id = gangs.found_gang(self.store, name, HOUSES[n % len(HOUSES)], BUDGET, 0).id
        self.ids.append(id)
        ranks = (Category.LEADER, Category.CHAMPION, Category.CREW, Category.CREW, Category.JUVE)
        for rank in (*ranks, *[Category.GANGER] * 4):
            self._hire(id, rank)
        gangs.finish_founding(self.store, id)

    def _hire(self, gang_id, rank):
        gang = load_gang(self.store, gang_id)
        types = [each for each in self.book.hires(gang.type) if each.category == rank]
        chassis = [each for each in self.book.chassis_for(gang.type) if 0 < each.cost <= 130]
        if not types or (rank == Category.CREW and not chassis):
            return
        model = make_model(self.book, self.random.choice(types), self._name(), gang.type)
        if rank == Category.CREW:
            model = replace(model, vehicle=make_vehicle(self.book, self.random.choice(chassis), self._name()))
        if costs.cost(model) <= gang.credits:
            models.hire(self.store, gang_id, model)
            self.spent[gang_id] += costs.cost(model)
            self._buy(gang_id, (model.vehicle or model).id, weapon=True)

    def _buy(self, gang_id, place, weapon=False):
        gang = load_gang(self.store, gang_id)
        offers = Shop(self.book, gang, place).offers()
        offers = [o for o in offers if o.own_list and not o.irregular and 0 < o.cost <= min(gang.credits, 80)]
        if offers := [o for o in offers if not weapon or isinstance(o.goods, WeaponType)]:
            offer = self.random.choice(offers)
            items.buy(self.store, gang_id, place, offer)
            self.spent[gang_id] += offer.cost

    def _shop(self, gang_id):
        wealth = costs.wealth(load_gang(self.store, gang_id))
        self._spend(gang_id)
        assert costs.wealth(load_gang(self.store, gang_id)) == wealth, "Buying at list price changed Wealth"

    def _spend(self, gang_id):
        gang = load_gang(self.store, gang_id)
        serving = [model for model in gang.models if model.serving]
        if len(serving) < MOST_MODELS and (len(serving) < 8 or self.random.random() < 0.4):
            self._hire(gang_id, self.random.choice([Category.GANGER] * 3 + [Category.JUVE, Category.CREW]))
        if light := [m for m in serving if m.state == State.FIT and len(m.items) < 5]:
            self._buy(gang_id, self.random.choice(light).id)

    def _clean_house(self, gang_id):
        """Veterans retire and the Stash is thinned, so that a long campaign still has likely rosters."""
        gang = load_gang(self.store, gang_id)
        for model in gang.models:
            if model.state == State.FIT and len(model.advancements) >= VETERAN:
                models.retire(self.store, gang_id, model.id)
        for item in gang.stash[6:]:
            items.sell(self.store, gang_id, item.id, 5)
        for vehicle in gang.garage[2:]:
            models.remove(self.store, gang_id, vehicle.id, refund=False)

    def _downtime(self):
        for id in self.ids:
            for model in promotable(load_gang(self.store, id)):
                auto.run(self.store, "promote", id, model.id, random=self.random)
            self._shop(id)

    def _challenge(self):
        """Most are fought. A gang that may not challenge again fights for nothing."""
        pair, ledger = self.random.sample(self.ids, 2), state.open_ledger(self.store)
        if not challenges.why_not(ledger.campaign, pair[0]):
            stake = self.random.choice(challenges.stake_options(ledger, *pair)).value
            challenge = running.challenge(self.store, *pair, stake)
            if self.random.random() < 0.1:
                self._play(running.decline(self.store, challenge.id))
                return
            if not challenge.rescue:
                self._play(running.roll_scenario(self.store, challenge.id))
        self._fight(pair)

    def _fight(self, pair):
        crews = [Crew(battles.force(self.store, id)) for id in pair]
        track = self.tracked and len(self.battles) % self.tracked == self.tracked - 1
        id = self._track(crews) if track and not battles.obstacle(crews) else self._log(pair)
        winners = self.random.choice([pair[:1]] * 4 + [pair[1:]] * 4 + [[]])
        results.set_winners(self.store, id, winners)
        auto.settle(self.store, id, self.random)
        self.battles.append(id)
        for gang_id in pair:
            self.counts[gang_id, "won" if gang_id in winners else "lost" if winners else "drawn"] += 1
            self._clean_house(gang_id)
            auto.run_checklist(self.store, id, gang_id, self.random)
            self._shop(gang_id)

    def _log(self, pair):
        id = results.log_battle(self.store, pair)
        rosters = [load_gang(self.store, gang_id) for gang_id in pair]
        crews = [
            [m for m in gang.models if m.serving and not fielding.why_not_fielded(gang, m)]
            for gang in rosters
        ]
        for ours, theirs in ((0, 1), (1, 0)):
            for victim in self.random.sample(
                crews[theirs], min(len(crews[theirs]), self.random.randint(0, 3))
            ):
                by = self.random.choice(crews[ours]).id if crews[ours] else ""
                auto.set_casualty(self.store, id, victim.id, by=by)
                self.counts[pair[ours], "wrecks" if victim.vehicle else "out_of_action"] += 1
        return id

    def _track(self, crews, actions=60):
        session = Session(self.store, battles.start(self.store, crews), self.random)
        for _ in range(actions):
            if session.battle.state == OPEN:
                self._act(session, any_command(session, self.random))
        if session.battle.state == OPEN:
            self._act(session, Command("end_battle"))
        report = results.load(self.store, session.id)
        for side in report.sides:
            self.counts[side.id, "out_of_action"] += report.felled_by(side, vehicles=False)
            self.counts[side.id, "wrecks"] += report.felled_by(side, vehicles=True)
        return session.id

    def _act(self, session, command):
        action = session.begin(command)
        if action.request:
            self._play(action)


def simulate(path, gang_count=8, battle_count=60, seed=1, style=Style.DOMINION):
    with Store.create(path, name="The Long Road", game="necromunda") as store:
        Simulation(store, seed, style).run(gang_count, battle_count)
    return path


if __name__ == "__main__":
    simulate(Path(sys.argv[1]), *map(int, sys.argv[2:]))
