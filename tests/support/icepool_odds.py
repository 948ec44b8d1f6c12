"""The same questions put to icepool, by a separate model of the few rules that they need.

It is written for speed, as icepool's documentation advises. Dice that do not depend on the target's
state are folded into one count of unsaved wounds first. The state holds only what can change the answer,
and each state's transition is cached.
"""

from fractions import Fraction
from functools import cache

from icepool import Die, d6
from icepool import map as map_dice

GLANCING, PENETRATING, CATASTROPHIC = range(3)
WRECK = ("wrecked", 0, 0, False, 0)


def chance(ways, out_of):
    return Die({0: out_of - ways, 1: ways})


def unsaved(strength, ap, toughness, save):
    """1 if a hit wounds and is not saved."""
    if strength >= toughness:
        need = 2 if strength >= 2 * toughness else 3 if strength > toughness else 4
    else:
        need = 6 if 2 * strength <= toughness else 5
    return chance((7 - need) * min(6, max(2, (save or 7) - ap) - 1), 36)


def shot(question, weapon, toughness):
    """The chance to hit, and the number of unsaved wounds if it does."""
    line = weapon.profiles[0]
    hits = 7 - max(2, question.attacker.stats.bs - line.acc_short)
    wounds = unsaved(line.strength, line.ap, toughness, question.target.stats.sv)
    if rapid := next((int(trait[-2]) for trait in line.traits if trait.startswith("Rapid Fire")), 0):
        wounds = (rapid @ Die({1: 3, 2: 2, 3: 1})) @ wounds
    return hits, wounds


def after(start, transition, times):
    """`start` after a die's number of transitions. Each power is worked out once."""
    powers = [start]
    for _ in range(times.max_outcome()):
        powers.append(powers[-1].map(transition, star=False))
    return Die([powers[n] for n in times.outcomes()], times.quantities())


def at_fighter(question):
    stats, (weapon,) = question.target.stats, question.attacker.weapons
    damage = weapon.profiles[0].damage

    @cache
    def injury(state):
        status, wounds, flesh = state
        hurt = ("out_of_action" if flesh + 1 >= stats.t else status, wounds, flesh + 1)
        down = hurt if status == "seriously_injured" else ("seriously_injured", wounds, flesh)
        return Die([hurt, down, ("out_of_action", wounds, flesh)], (2, 3, 1))

    @cache
    def injuries(number):
        # Out of Action, Serious Injury and Flesh Wound are counted in the digits of one number.
        return number @ Die({100: 1, 10: 3, 1: 2})

    @cache
    def wound(state):
        status, wounds, flesh = state
        if status == "out_of_action":
            return state
        number = damage - max(wounds, 1) + 1
        if number < 1:
            return status, wounds - damage, flesh
        if number == 1:
            return injury((status, 0, flesh))

        def suffer(rolled):
            out, serious = rolled // 100, rolled // 10 % 10
            falls = bool(serious) and status != "seriously_injured"
            total = flesh + rolled % 10 + serious - falls
            return (
                "out_of_action" if out or total >= stats.t else "seriously_injured" if falls else status,
                0,
                total,
            )

        return injuries(number).map(suffer, star=False)

    hits, wounds = shot(question, weapon, stats.t)
    hit = after(Die([("pinned", stats.w, 0)]), wound, wounds)
    return Die([("active", stats.w, 0), hit], (6 - hits, hits))


class Hull:
    """A vehicle's state is (status, HP, Handling penalty, concussed, weapons left)."""

    def __init__(self, profile):
        self.start = Die([("mobile", profile.stats.hp, 0, False, len(profile.weapons))])
        self.hnd = profile.stats.hnd
        self.passes = cache((2 @ d6).quantity)
        self.tested = cache(self.tested)

    def tested(self, state, test):
        """The state after a stall test (None), or a Loss of Control test with this modifier."""
        status, hp, penalty, concussed, guns = state
        if hp <= 0:
            return WRECK
        if test is None and status == "stalled":
            return state
        passed = self.passes(">=", self.hnd + penalty + 2 * concussed - (test or 0))
        if test is None:
            return Die([state, ("stalled", hp, penalty, concussed, guns)], (passed, 36 - passed))
        return Die([state, WRECK], (216 - (36 - passed), 36 - passed))

    def transition(self, damage):
        worst = Die({GLANCING: 3, PENETRATING: 2, CATASTROPHIC: 1}).highest(damage)
        glancing, penetrating, catastrophic = worst.quantities()
        # Body is three faces of the Location die, and Crew, Drive and Engine are one each.
        weights = [4 * glancing, 3 * penetrating, 3 * catastrophic, penetrating, catastrophic]
        weights += [glancing, penetrating, catastrophic] * 2

        @cache
        def damaged(state):
            if state == WRECK:
                return state
            status, hp, penalty, concussed, guns = state
            stalled, tested = ("stalled", hp, penalty, concussed, guns), self.tested
            results = [
                tested((status, hp, penalty, True, guns), None),
                tested((status, hp - 1, penalty, concussed, guns), None),
                tested((status, hp - (1 if guns else 2), penalty, concussed, max(0, guns - 1)), 0),
                (status, hp, penalty + 1, concussed, guns),
                Die([stalled, WRECK], (5, 1)),
                tested(state, 0),
                tested((status, hp - 1, penalty + 1, concussed, guns), 0),
                tested((status, hp - 2, penalty + 2, concussed, guns), 0),
                stalled,
                tested((status, hp - 1, penalty, concussed, guns), 0),
                tested((status, hp - 2, penalty, concussed, guns), -1),
            ]
            return Die(results, weights)

        return damaged


def shown(states):
    return states.marginals[:2]


def at_vehicle(question):
    hull = Hull(question.target)
    states, transition = hull.start, cache(hull.transition)
    for weapon in question.attacker.weapons:
        hits, wounds = shot(question, weapon, getattr(question.target.stats, question.facing))
        states = after(states, transition(weapon.profiles[0].damage), Die([0, wounds], (6 - hits, hits)))
    return shown(states)


def ram(question):
    def struck(profile, m, toughness, against):
        strength, ap, damage = (
            (9, -3, 3) if m > 9 else (7, -2, 2) if m > 7 else (5, -1, 1) if m > 5 else (3, 0, 1)
        )
        worse, hull = toughness < against, Hull(profile)
        wounds = unsaved(strength + worse, ap - worse, toughness, profile.stats.sv)
        return shown(after(hull.start, hull.transition(damage + worse), wounds))

    m, mine = question.attacker.stats.m, question.attacker.stats.front
    theirs = getattr(question.target.stats, question.facing)
    both = struck(question.target, m, theirs, mine), struck(question.attacker, -(-m // 2), mine, theirs)
    return map_dice(lambda *pair: pair, *both, star=False)


def answer(question):
    ask = ram if question.rams else at_vehicle if question.target.kind == "vehicle" else at_fighter
    ends = ask(question)
    return {end: Fraction(ways, ends.denominator()) for end, ways in ends.items() if ways}
