"""Declaring a shot: the weapon, the target, and what only the table knows about them."""

from collections.abc import Sequence
from typing import Any

from ashroad.engine.forms import Facts, Flag, Form, Option, Pick, Question, Tick, ask
from ashroad.engine.rolls import at_random
from ashroad.engine.steps import Asking

from .. import asking, checks, hooks
from ..facts import Attack, Band, Cover, Edge
from ..rules import Moment, ability, trait
from ..state import Facing, Fighter, Model, Vehicle
from ..vehicles import riders
from ..weapons import BLAST, PASSENGER_OPERATED, SIDEARM, TEMPLATE, UNWIELDY, Mode
from . import ammo, areas, shooting

SUSPENSORS = trait("Suspensors", "An Unwieldy weapon fires as a Basic action, and fights one-handed.")
RECKLESS = trait("Reckless", "Its target is picked at random from everyone in reach, friends included.")
ARC = trait("Arc", "Fires only into these arcs of its vehicle.", Moment.SHOOTING)
HARNESS = ability("Suspensors", SUSPENSORS.text)
MARKSMAN = ability(
    "Marksman", "It ignores target priority, and a natural 6 to hit doubles the first hit's Damage."
)
Gun = tuple[Model, Mode]  # who holds it, and the profile
_BANDS = [Option(Band.SHORT, "Short"), Option(Band.LONG, "Long"), Option(Band.BEYOND, "Out of range")]
_EDGES = [Option(Edge.NONE, "No"), Option(Edge.OPEN, "Yes"), Option(Edge.RAILING, "Behind a railing")]


def unwieldy(model: Model, mode: Mode) -> bool:
    eased = mode.fitted or SUSPENSORS in mode.rules or HARNESS in model.rules
    return UNWIELDY in mode.rules and not eased


def guns(fighter: Fighter) -> list[Gun]:
    """Its own ranged weapons, and the free Passenger Operated ones of its ride or its gang's vehicles."""
    own: list[Gun] = [(fighter, mode) for mode in ammo.loaded(fighter) if mode.ranged]
    if fighter.caged:
        return [gun for gun in own if UNWIELDY not in gun[1].rules]
    vehicles = [model for model in fighter.gang.models if isinstance(model, Vehicle)]
    for vehicle in dict.fromkeys([*filter(None, [fighter.vehicle]), *vehicles]):
        if any(PASSENGER_OPERATED in mode.rules for mode in vehicle.modes) and vehicle.in_play:
            free = [mode for mode in ammo.loaded(vehicle) if mode.weapon not in vehicle.this_round]
            own += [(vehicle, mode) for mode in free if PASSENGER_OPERATED in mode.rules]
    return own


def why_no_shot(fighter: Fighter) -> str | None:
    if fighter.caged and (vehicle := fighter.vehicle):
        taken = sum(use.startswith(riders.FIRE_POINT.name) for use in vehicle.this_round)
        if taken >= vehicle.rules.each.count(riders.FIRE_POINT):
            return f"{vehicle.name} has no free Fire Point."
    return None if guns(fighter) else "It has no ranged weapon that can fire."


def why_no_quick_shot(fighter: Fighter) -> str | None:
    return why_no_shot(fighter) or (
        "Its only ranged weapons are Unwieldy." if only_unwieldy(fighter) else None
    )


def only_unwieldy(fighter: Fighter) -> bool:
    return {unwieldy(fighter, mode) for _, mode in guns(fighter)} == {True}


def why_not_target(attack: Attack) -> str | None:
    target = attack.target
    if target is None:
        return None
    if not target.exposed:
        return f"{target.name} is {'in a transport cage' if target.in_play else target.status.label}."
    if attack.melee or TEMPLATE in attack.mode.rules:
        return None
    if isinstance(target, Fighter) and target.prone and attack.cover != Cover.NONE:
        return f"{target.name} is Prone and in cover, and so cannot be a target."
    return next(filter(None, (why(attack) for _, why in hooks.shelter.of(target.rules))), None)


class _Shot:
    """The questions about one shot."""

    def __init__(
        self, by: Model, choices: Sequence[Gun], may_hold: bool, targets: Sequence[Model] | None
    ) -> None:
        self.by = by
        self.targets = targets = by.targets if targets is None else targets
        weapons = [Option[Gun | None](gun, _gun_name(by, gun), _numbers(gun[1])) for gun in choices]
        self.gun = Pick("weapon", "Weapon", weapons + [Option[Gun | None](None, "Hold fire")] * may_hold)
        listed = asking.options(targets)
        aims: list[Option[Any]] = [*listed]
        if not aims or any(BLAST in mode.rules for _, mode in choices):
            aims.append(Option(None, "A point on the table"))
        self.target = Pick("target", "Target", aims, when=self._aimed)
        self.band = Pick("range", "Range", _BANDS, when=self._aimed)
        self.cover = Pick("cover", "Cover", asking.COVERS, when=self._at_model if targets else self._aimed)
        self.facing = asking.facing(
            "facing", "Facing", lambda f: self._at_model(f) and isinstance(f[self.target], Vehicle)
        )
        self.behind = Flag("behind", "From outside its vision arc", when=self._at_fighter, minor=True)
        self.edge = Pick("ledge", 'Within ½" of an edge', _EDGES, when=self._at_fighter, minor=True)
        self.farther = Flag("farther", "Not the nearest target (Cool test)", when=self._must_justify)
        most = max(mode.rules.number(ammo.RAPID_FIRE) for _, mode in choices)
        counts = [Option(0, "All"), *(Option(n, str(n)) for n in range(1, most))]
        self.dice = Pick("dice", "Firepower dice", counts, when=self._several_dice, minor=True)
        bystanders = asking.options(by.others)
        self.strays = Tick(
            "strays", 'Within 1" of the line, nearest first', bystanders, when=self._direct, minor=True
        )
        self.spread = Tick("spread", 'May take extra hits (within 3")', listed, when=self._rapid, minor=True)
        pistols = [
            Option[Mode | None](m, m.name) for holder, m in choices if holder is by and SIDEARM in m.rules
        ]
        twin = isinstance(by, Fighter) and len({mode.weapon for mode, _, _ in pistols if mode}) > 1
        self.twin = Pick(
            "twin", "Second Sidearm", [Option[Mode | None](None, "None"), *pistols * twin], when=self._pistol
        )
        self.twin_target = Pick(
            "twin_target",
            "Its target",
            asking.optional(targets, "The same"),
            when=lambda facts: facts[self.twin] and shooting.GUNFIGHTER in by.rules,
        )
        self.questions: list[Question[Any]] = [
            *(self.gun, self.target, self.band, self.cover, self.facing, self.twin, self.twin_target),
            *(self.farther, self.dice, self.behind, self.edge, self.spread, self.strays),
        ]

    def _has(self, facts: Facts, *rules: object) -> bool:
        gun = facts[self.gun]
        return gun is not None and any(rule in gun[1].rules.details for rule in rules)

    def _aimed(self, facts: Facts) -> bool:
        return facts[self.gun] is not None and not self._has(facts, TEMPLATE, areas.BURROWING)

    def _at_model(self, facts: Facts) -> bool:
        return self._aimed(facts) and facts[self.target] is not None

    def _at_fighter(self, facts: Facts) -> bool:
        return self._at_model(facts) and isinstance(facts[self.target], Fighter)

    def _direct(self, facts: Facts) -> bool:
        return self._aimed(facts) and not self._has(facts, BLAST)

    def _rapid(self, facts: Facts) -> bool:
        return self._direct(facts) and self._has(facts, ammo.RAPID_FIRE) and len(self.targets) > 1

    def _pistol(self, facts: Facts) -> bool:
        return self._has(facts, SIDEARM)

    def _several_dice(self, facts: Facts) -> bool:
        return (gun := facts[self.gun]) is not None and gun[1].rules.number(ammo.RAPID_FIRE) > 1

    def _must_justify(self, facts: Facts) -> bool:
        return self._at_model(facts) and MARKSMAN not in self.by.rules and len(self.targets) > 1

    def attacks(self, facts: Facts) -> tuple[Attack, ...]:
        if (gun := facts[self.gun]) is None:
            return ()
        holder, mode = gun
        first = Attack(
            self.by,
            mode,
            facts[self.target] if self._aimed(facts) else None,
            facts[self.band],
            facts[self.cover],
            Facing.REAR if facts[self.behind] else facts[self.facing],
            min(facts[self.dice], mode.rules.number(ammo.RAPID_FIRE)),
            None if holder is self.by else holder,
            strays=facts[self.strays],
            spread=tuple(model for model in facts[self.spread] if model is not facts[self.target]),
            edge=facts[self.edge],
        )
        if (second := facts[self.twin]) is None:
            return (first,)
        return first, first._replace(mode=second, target=facts[self.twin_target] or first.target, firepower=0)

    def check(self, facts: Facts) -> str | None:
        attacks = self.attacks(facts)
        if len(attacks) == 2 and attacks[0].mode.weapon == attacks[1].mode.weapon:
            return "The second Sidearm must be another weapon."
        if attacks and self._direct(facts) and self.targets and attacks[0].target is None:
            return "Only a Blast weapon is aimed at a point."
        return next(filter(None, map(why_not_target, attacks)), None)


def _numbers(mode: Mode) -> str:
    reach, _, strength, ap, damage, *_ = mode.profile.cells()
    return f"Range {reach} · S {strength} · AP {ap} · D {damage}"


def _gun_name(by: Model, gun: Gun) -> str:
    return gun[1].name if gun[0] is by else f"{gun[1].name} on {gun[0].name}"


def _declare(
    by: Model, choices: Sequence[Gun], *more: Question[bool], text: str = "", may_hold: bool = False
) -> Asking[tuple[tuple[Attack, ...], Facts]]:
    if not choices:
        return (), Facts()
    asked = _Shot(by, choices, may_hold, None)
    reminders = tuple(
        dict.fromkeys(f"{m.weapon}: Arc ({m.rules.details[ARC]})" for _, m in choices if ARC in m.rules)
    )
    if hidden := [model.name for model in asked.targets if by.battle.visibility and not model.revealed]:
        reminders += (f'Hidden, so no target beyond {by.battle.visibility}": {", ".join(hidden)}',)
    if len(choices) == 1:
        text = f"{_numbers(choices[0][1])}. {text}".strip(". ")
    title = (
        f"Fire {choices[0][1].weapon}"
        if len({mode.weapon for _, mode in choices}) == 1
        else "Declare the shot"
    )
    facts = yield from ask(
        Form(title, [*asked.questions, *more], text, by.player, True, reminders, asked.check)
    )
    attacks = asked.attacks(facts)
    if attacks and RECKLESS in attacks[0].mode.rules and attacks[0].target:
        target = yield from at_random_target(by, attacks[0].target)
        return tuple(attack._replace(target=target) for attack in attacks), facts
    if facts[asked.farther] and not (yield from checks.keeps_cool(by, "Target priority")):
        nearer = [model for model in asked.targets if model is not attacks[0].target]
        asked = _Shot(by, [(attacks[0].holder, attacks[0].mode)], False, nearer)
        questions = [question for question in asked.questions if question is not asked.farther]
        again = yield from ask(
            Form("It must fire at the nearest target", questions, who=by.player, check=asked.check)
        )
        (first,) = asked.attacks(again)
        attacks = (first, *(first._replace(mode=second.mode) for second in attacks[1:]))
    return attacks, facts


def at_random_target(by: Model, target: Model) -> Asking[Model]:
    others = yield from asking.tick(
        by, RECKLESS.name, "Others in reach, friends too", lambda: [m for m in by.others if m is not target]
    )
    models = [target, *others]
    return models[(yield from at_random("Reckless: the target", by.player, [model.name for model in models]))]


def shot(vehicle: Vehicle, modes: Sequence[Mode], *, may_hold: bool) -> Asking[tuple[Attack, ...]]:
    return (yield from _declare(vehicle, [(vehicle, mode) for mode in modes], may_hold=may_hold))[0]


def shot_on_the_move(
    vehicle: Vehicle, modes: Sequence[Mode], text: str
) -> Asking[tuple[tuple[Attack, ...], bool]]:
    """The attack, and whether the move and its collisions come first."""
    late = Flag("late", "Move first, and fire after any collision")
    attacks, facts = yield from _declare(vehicle, [(vehicle, mode) for mode in modes], late, text=f"{text}.")
    return attacks, facts[late]


def fighter_shot(fighter: Fighter, *, heavy: bool) -> Asking[tuple[Attack, ...]]:
    """`heavy` allows Unwieldy weapons."""
    choices = [gun for gun in guns(fighter) if heavy or not unwieldy(fighter, gun[1])]
    return (yield from _declare(fighter, choices))[0]
