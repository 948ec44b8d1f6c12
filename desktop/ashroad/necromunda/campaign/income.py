"""Collecting income: from territories after a battle, and from the roads as a cycle opens."""

from dataclasses import dataclass, replace

from ashroad.engine.dice import D3, AllShown, Row, Sum, numbered
from ashroad.engine.forms import Form, Number, Option, ask, choose
from ashroad.engine.rolls import Throw, at_random, roll
from ashroad.engine.steps import Asking
from ashroad.necromunda import lasting
from ashroad.necromunda.aftermath.harm import inflict, known_to
from ashroad.necromunda.campaign import deck, holdings
from ashroad.necromunda.campaign.ledger import Ledger
from ashroad.necromunda.campaign.model import Campaign, Pay, Style, Territory
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import members
from ashroad.necromunda.gang.fielding import HIRELINGS
from ashroad.necromunda.gang.model import Gang, Harm, Model, State
from ashroad.necromunda.profile import Kind

_SUITS = ("Hearts", "Diamonds", "Clubs", "Spades")  # the red pair, then the black
_FACES = (*map(str, range(2, 11)), "Jack", "Queen", "King", "Ace")
_JOKER = "Joker"
_PACK = (*(f"{face} of {suit}" for suit in _SUITS for face in _FACES), _JOKER, _JOKER)


@dataclass(frozen=True, slots=True)
class Mishap:
    """What working a territory did to a fighter. With no injury, it only misses the next battle."""

    model_id: str
    text: str
    injury: str = ""
    by: str = ""
    xp: int = 0


@dataclass(frozen=True, slots=True)
class Income:
    gang_id: str
    takings: tuple[tuple[str, int], ...] = ()
    mishaps: tuple[Mishap, ...] = ()

    @property
    def credits(self) -> int:
        return sum(amount for _, amount in self.takings)

    @property
    def lines(self) -> tuple[str, ...]:
        return (
            *(f"{name}: {amount} credits" for name, amount in self.takings),
            *(m.text for m in self.mishaps),
        )


def _takings(name: str, who: str, pay: Pay) -> Asking[int]:
    if not pay.dice:
        return pay.times
    pips = yield from roll(f"{name}: {pay} credits", who, Throw("income", Sum(), pay.dice))
    return pay.times * max(0, pips)


def _risky(name: str, who: str, pay: Pay, warning: str) -> Asking[tuple[int, bool]]:
    """The takings, and whether any two dice matched."""
    throw: Throw[tuple[int, ...]] = Throw("income", AllShown(), pay.dice)
    faces = yield from roll(f"{name}: {pay} credits", who, throw, reminders=(warning,))
    return sum(faces) * pay.times, len(set(faces)) < len(faces)


def _worker(gang: Gang) -> Asking[Model | None]:
    able = [m for m in gang.models if m.state == State.FIT and m.kind == Kind.FIGHTER]
    able = [m for m in able if m.category not in (Category.BEAST, *HIRELINGS)]
    return able[(yield from at_random("Who is hurt?", gang.name, [m.name for m in able]))] if able else None


def _collapsed_dome(gang: Gang, name: str) -> Asking[tuple[int, list[Mishap]]]:
    warning = "Any double brings in nothing, and injures a fighter."
    options = [Option(number, f"{number}D6×10") for number in range(2, 7)]
    number = yield from choose(f"{name}: how many dice?", gang.name, options, text=warning)
    credits, double = yield from _risky(name, gang.name, Pay(number, 10), warning)
    if not double:
        return credits, []
    if not (model := (yield from _worker(gang))):
        return 0, []
    # Nobody is there to take a captive.
    suffered = yield from lasting.roll_injury(
        model.name, gang.name, crew=False, has=known_to(model), barred=[lasting.CAPTURED]
    )
    return 0, [Mishap(model.id, f"{model.name} in the {name}: {r}", r.name, name, xp) for r, xp in suffered]


def _refuse_drift(gang: Gang, name: str, pay: Pay) -> Asking[tuple[int, list[Mishap]]]:
    credits, double = yield from _risky(
        name, gang.name, pay, "On a double, a fighter misses the next battle."
    )
    model = (yield from _worker(gang)) if double else None
    return credits, [Mishap(model.id, f"{model.name} fell ill in the {name}: In Recovery")] if model else []


def _corpse_farm(gang: Gang, name: str, pay: Pay, dead: int) -> Asking[int]:
    bodies = Number("dead", "Fighters lost for good, on both sides", dead)
    text = "Those killed in this battle are counted. Add any who died of their injuries after the last."
    facts = yield from ask(Form(f"{name}: how many died?", [bodies], text, gang.name, stops=False))
    credits = 0
    for _ in range(facts[bodies]):
        credits += yield from _takings(name, gang.name, pay)
    return credits


def _gambling_den(gang: Gang, name: str) -> Asking[int | None]:
    """None for a Joker."""
    suit = yield from choose(f"{name}: name a suit", gang.name, [Option(n, s) for n, s in enumerate(_SUITS)])
    throw = Throw("card", Row(tuple(enumerate(_PACK, 1))), 1, numbered(len(_PACK)))
    card = yield from roll(f"{name}: draw a card", gang.name, throw)
    if card == _JOKER:
        return None
    drawn, value = divmod(_PACK.index(card), len(_FACES))
    return (value + 2) * (10 if drawn == suit else 5 if drawn // 2 == suit // 2 else 0)


def _work(
    campaign: Campaign, gang: Gang, held: Territory, dead: int
) -> Asking[tuple[int | None, list[Mishap]]]:
    pay, name = holdings.terms(campaign, held, gang).income, held.name
    match holdings.rule_of(held):
        case deck.OLD_RUINS:
            runners = sum(m.type == "Dome Runner" and m.serving and not m.captor for m in gang.models)
            found = yield from roll(f"{name}: (D3 + {runners})×10 credits", gang.name, Throw("income", D3()))
            return (found + runners) * 10, []
        case deck.COLLAPSED_DOME:
            return (yield from _collapsed_dome(gang, name))
        case deck.REFUSE_DRIFT if not holdings.is_enhanced(held, gang):
            return (yield from _refuse_drift(gang, name, pay))
        case deck.GAMBLING_DEN:
            return (yield from _gambling_den(gang, name)), []
        case deck.CORPSE_FARM:
            return (yield from _corpse_farm(gang, name, pay, dead)), []
        case deck.MINE_WORKINGS:
            pay = replace(pay, dice=pay.dice + held.workers)
    return (yield from _takings(name, gang.name, pay)), []


def collect(ledger: Ledger, gang_id: str, dead: int = 0) -> Asking[list[Income]]:
    """What all of a gang's territories bring in. A Joker sends it to another gang."""
    campaign, gang = ledger.campaign, ledger.gang(gang_id)
    takings: list[tuple[str, int]] = []
    mishaps: list[Mishap] = []
    joker = ""
    for territory in campaign.held_by(gang_id):
        if holdings.income_text(campaign, territory, gang):
            credits, hurt = yield from _work(campaign, gang, territory, dead)
            joker = territory.name if credits is None else joker
            takings.append((territory.name, credits or 0))
            mishaps += hurt
    ours = Income(gang_id, tuple(takings), tuple(mishaps))
    others = [each for each in ledger.players if each.id != gang_id]
    if not (joker and others):
        return [ours] if takings else []
    lucky = others[(yield from at_random("A Joker: who wins it all?", gang.name, [g.name for g in others]))]
    return [
        replace(ours, takings=(*takings, (f"Gambled away to {lucky.name}", -ours.credits))),
        Income(lucky.id, ((f"Won from {gang.name} in the {joker}", ours.credits),)),
    ]


def after_battle(ledger: Ledger, gang_ids: list[str], dead: int) -> Asking[list[Income]]:
    campaign = ledger.campaign
    incomes: list[Income] = []
    if not (campaign.downtime or campaign.ended or campaign.style == Style.ASH_WASTES):
        for gang_id in gang_ids:
            incomes += yield from collect(ledger, gang_id, dead)
    return incomes


def bank(ledger: Ledger, income: Income, battle: str = "", battle_id: str = "") -> None:
    if income.takings:
        parts = ", ".join(f"{name} {amount}" for name, amount in income.takings)
        ledger.pay(income.gang_id, income.credits, f"Income: {parts}")
    for mishap in income.mishaps:
        gang = ledger.gang(income.gang_id)
        if not gang.find_model(mishap.model_id):
            continue  # it has been taken off the roster since the dice were rolled
        if mishap.injury:
            harm = Harm(name=mishap.injury, battle=battle, battle_id=battle_id, by=mishap.by)
            gang = inflict(gang, mishap.model_id, harm)[0]
            model = gang.model(mishap.model_id)
            gang = gang.updated(replace(model, xp=model.xp + mishap.xp))
        else:
            gang = members.worsen(gang, mishap.model_id, State.RECOVERY)
        ledger.change(gang, mishap.text, "injury", mishap.model_id)


def from_the_roads(ledger: Ledger) -> Asking[None]:
    """A cycle's income from Road Sections and trade routes, for every gang."""
    for gang in ledger.players:
        for income in (yield from collect(ledger, gang.id)):
            bank(ledger, income)
        for route, bonus in holdings.routes(ledger.campaign, gang.id):
            text = f"Trade route {route.name}"
            if bonus.income:
                ledger.pay(gang.id, (yield from _takings(route.name, gang.name, bonus.income)), text)
            elif bonus.reputation:
                ledger.repute(gang.id, bonus.reputation, text)
            else:
                ledger.change(ledger.gang(gang.id), f"{text}: {bonus.boon}")
