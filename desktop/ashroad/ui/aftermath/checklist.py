"""Steps 5 to 7 on the screen: what one gang still has to do, in the book's order."""

from collections.abc import Iterator, Sequence
from functools import partial

from ashroad.necromunda.aftermath import advancements, bazaar, housekeeping, promotion
from ashroad.necromunda.aftermath.checklist import TRADE, Checklist, hands
from ashroad.necromunda.catalogue.terms import ENFORCERS, Category
from ashroad.necromunda.gang import costs, fielding, limits, succession, workshop
from ashroad.necromunda.gang.access import why_too_rare
from ashroad.necromunda.gang.model import STASH, Gang, Model, State
from ashroad.services.campaign import spoils, state
from ashroad.services.catalogue import catalogue
from ashroad.ui.aftermath.board import Cell, Entry
from ashroad.ui.aftermath.dice import play
from ashroad.ui.gangs.words import OVERVIEW, counted, joined, number
from ashroad.ui.screen import Screen


def _line(text: str, detail: str = "", *cells: Cell) -> Entry:
    return Entry(text, detail, cells, indent=True, rule=False)


class ChecklistView:
    def __init__(
        self, screen: Screen, gang: Gang, checklist: Checklist, held: Sequence[tuple[Gang, Model]]
    ) -> None:
        self._screen, self._gang, self._checklist, self._held = screen, gang, checklist, held

    def _do(self, text: str, name: str, about: str = "", *ids: str, urgent: bool = False) -> Cell:
        action = partial(play, self._screen, name, self._gang.id, *ids)
        return Cell("button", text, action, f"{text.rstrip('…')}: {about}" if about else text, urgent)

    def _open(self, text: str, place: str, about: str = "") -> Cell:
        action = partial(self._screen.context.go, "gangs", (self._gang.id, place))
        return Cell("button", text, action, f"{text}: {about}" if about else text)

    def entries(self) -> list[Entry]:
        free = ", ".join(hand.label for hand in hands(self._gang, self._checklist))
        steps = (
            (
                "Post-battle actions",
                f"Free to act: {free}" if free else "Nobody is free to act",
                self._actions(),
                "wrench",
            ),
            ("Clean house", "", self._house(), "skull"),
            ("Trading Post", "", self._trading_post(), "credits"),
            (
                "Boons",
                "",
                (_line(*boon) for boon in spoils.boons(self._screen.store, self._gang.id)),
                "campaign",
            ),
            ("Advancements", "", self._advancements(), "up"),
        )
        entries, passed = [], []
        for name, detail, step, usual in steps:
            if not (lines := list(step)):
                passed.append(name)
                continue
            urgent = any(cell.on for line in lines for cell in line.cells)
            icon, tone = ("warning", "accent") if urgent else (usual, "muted")
            entries += [Entry(name, detail, (), "strong", icon=icon, icon_tone=tone, rule=False), *lines]
            entries[-1] = entries[-1]._replace(rule=True)
        entries += [Entry("Passed over", ", ".join(passed), tone="muted", icon="minus")] * bool(passed)
        return [*entries, totals(self._gang)]

    def _actions(self) -> Iterator[Entry]:
        gang, checklist = self._gang, self._checklist
        for model in gang.models:
            if model.state == State.CRITICAL:
                doc = self._do("Take to the Doc…", "escort", model.name, model.id, urgent=True)
                yield _line(
                    f"{model.name} has a Critical Injury", "Dies unless treated. The fee is 2D6 × 10.", doc
                )
            elif model.state == State.CAPTIVE:
                home = self._do("Bring home…", "home", model.name, model.id)
                yield _line(f"{model.name} is held by {model.captor or 'an enemy'}", "Rescue or ransom", home)
        for vehicle in (each for each in gang.vehicles() if each.damage):
            least, most = (workshop.repair_price(vehicle, face) for face in (6, 1))
            yield _line(
                f"{vehicle.name}: {', '.join(harm.name for harm in vehicle.damage)}",
                f"Repairs cost {least} to {most}; scrap pays {workshop.scrap_value(vehicle)}",
                self._do("Repair…", "repair", vehicle.name, vehicle.id, urgent=fielding.in_repair(vehicle)),
                self._do("Scrap", "scrap", vehicle.name, vehicle.id),
            )
        for owner, model in self._held:
            decide = self._do("Decide…", "captive", model.name, model.id)
            yield _line(
                f"{model.name} of {owner.name} is a captive here", f"Cost {costs.cost(model)}", decide
            )
        if checklist.did(TRADE):
            yield _line(f"Traded: Availability {gang.availability}")
        elif hands(gang, checklist, TRADE):
            yield _line("Trade", "Opens Rare and Illegal goods for this visit", self._do("Trade…", "trade"))
        held = (
            t.card
            for t in state.load(self._screen.store).territories
            if t.holder == gang.id and not t.policed
        )
        if bazaar.TECH_BAZAAR in held and not checklist.did(bazaar.HAGGLE):
            yield _line("Haggle at the Tech Bazaar", "One item at half price", self._do("Haggle…", "haggle"))

    def _house(self) -> Iterator[Entry]:
        gang, checklist = self._gang, self._checklist
        for model in housekeeping.unburied(gang, checklist):
            kept = housekeeping.keeps_gear(checklist, model)
            gear = (
                "Gear goes to the Stash, armour apart" if kept else "Nobody was left to bring back the gear"
            )
            rookie = "A free Rookie may join" * (gang.type == ENFORCERS)
            text = f"{model.name} {'is dead' if model.state == State.DEAD else 'will die without the Doc'}"
            dead = model.state == State.DEAD
            bury = self._do("Bury" if dead else "Let die", "bury", model.name, model.id, urgent=dead)
            yield _line(text, joined(gear, rookie), bury)
        leaderless = housekeeping.lost_its_leader(gang)
        if leaderless:
            claims = " or ".join(model.name for model in succession.successors(gang))
            yield _line(
                "The gang has no Leader",
                f"{claims} is next in line",
                self._do("New Leader", "leader", urgent=True),
            )
        for model in gang.models:
            if model.serving and model.category == Category.CREW and not model.vehicle:
                yield _line(
                    f"{model.name} has no vehicle",
                    "Find another, or retire",
                    self._open("Card", model.id, model.name),
                )
        for text in limits.gang_problems(gang):
            if not (leaderless and "one Leader" in text):
                yield _line(text, "", self._open("Roster", OVERVIEW, text))

    def _trading_post(self) -> Iterator[Entry]:
        gang = self._gang
        goods = "Common goods, and each model's own list"
        if rare := gang.availability:
            illegal = next((n for n in range(rare, 0, -1) if not why_too_rare(gang, "", f"I{n}")), 0)
            goods = f"Rare up to {rare}" + f", Illegal up to {illegal}" * (illegal > 0)
        cells = self._open("Buy or sell", STASH), self._open("Hire or equip", OVERVIEW)
        yield _line(goods, f"{number(gang.credits)} credits to spend", *cells)
        if self._checklist.discounts:
            yield _line(
                "Savvy Trader",
                "20 credits off one item, once it is bought",
                self._do("Take it off…", "discount"),
            )
        if spare := len(gang.stash) + len(gang.garage):
            names = ", ".join(
                [*(each.name for each in gang.garage), *(each.name for each in gang.stash)][:12]
            )
            yield _line(f"{counted(spare, 'thing')} in the Stash", names, self._open("Hand out", STASH))

    def _advancements(self) -> Iterator[Entry]:
        gang, campaign = self._gang, state.load(self._screen.store)
        book = catalogue(self._screen.store)
        for model in (each for each in gang.models if advancements.can_advance(each, book, gang.type)):
            must = advancements.must_roll(model)
            advance = self._do("Advance…", "advance", model.name, model.id, urgent=must)
            yield _line(f"{model.name} has {model.xp} XP", "Must roll on the Gangers' table" * must, advance)
        for model in promotion.promotable(gang, campaign.settings.promotion_advancements):
            when = "" if campaign.downtime else "By the book, at Downtime"
            yield _line(
                f"{model.name} can be promoted", when, self._do("Promote…", "promote", model.name, model.id)
            )


def totals(gang: Gang) -> Entry:
    figures = (("Rating", costs.rating(gang)), ("Credits", gang.credits), ("Wealth", costs.wealth(gang)))
    detail = joined(*(f"{name} {number(value)}" for name, value in figures), f"Reputation {gang.reputation}")
    return Entry("Report", detail, role="strong", icon="flag", rule=False)
