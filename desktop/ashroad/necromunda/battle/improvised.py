"""What a scenario or the players add: other actions, named modifiers, stray hits and bare results."""

from typing import Any

from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick, Text, Tick, ask, choose
from ashroad.engine.rolls import Modifier
from ashroad.engine.steps import Next, Play, step
from ashroad.necromunda.profile import WeaponProfile

from . import actions, activation, asking, checks, corrections, hits
from .actions import Action, Cost
from .attacks import striking
from .dice import Injury, Location, Severity
from .facts import Attack, Hit
from .fighters import engagement, falls, injuries
from .rules import rules_of
from .state import FIGHTER_STATUSES, VEHICLE_STATUSES, Battle, Fighter, Model, Standing, Status, Vehicle
from .vehicles import damage, wrecks
from .weapons import Mode

_ROLLS = ("hit", "wound", "save", "ammo", "handling", "initiative", "nerve", *checks.MENTAL)


@step
def other_action(model: Model) -> Play:
    name = Text("name", "Name", "Other action")
    costs = [
        cost
        for cost in (Cost.SIMPLE, Cost.BASIC, Cost.DOUBLE, Cost.FREE)
        if cost.actions <= actions.actions_left(model)
    ]
    cost = Pick("cost", "Type", [Option(each, each.value) for each in costs])
    own = ["handling"] if isinstance(model, Vehicle) else ["initiative", "strength"]
    test = Pick(
        "test", "Test", [Option(t, t.title() or "None") for t in ("", *own, "toughness", *checks.MENTAL)]
    )
    bonus = Number("modifier", "Modifier", 0, -9, 9, when=lambda facts: facts[test])
    side = asking.facing(
        "facing", "Facing", lambda facts: facts[test] == "toughness" and isinstance(model, Vehicle)
    )

    def key(facts: Facts) -> str:
        return f"other: {facts[name].casefold()}"

    def check(facts: Facts) -> str | None:
        repeated = facts[cost] != Cost.SIMPLE and key(facts) in model.used
        return f"A {facts[cost].value} action is taken once in an activation." if repeated else None

    facts = yield from ask(
        Form("Other action", [name, cost, test, bonus, side], who=model.player, check=check)
    )
    title, extra = facts[name] or name.default, checks.named(("Modifier", facts[bonus]))
    model.table.announce(f"{model.name} · {title}")
    activation.spend(model, key(facts), facts[cost])
    if facts[test] in checks.MENTAL:
        yield from checks.passes(model, checks.mental(model, facts[test], title, extra))
    elif facts[test] == "handling" and isinstance(model, Vehicle):
        yield from checks.passes(model, checks.handling(model, title, extra))
    elif facts[test] == "initiative" and isinstance(model, Fighter):
        yield from checks.passes(model, checks.initiative(model, title, extra))
    elif facts[test]:
        toughness = hits.fixed(Hit(model, 0, 0, 0, "", facing=facts[side])).toughness
        number = model.stats.s if facts[test] == "strength" else toughness
        yield from checks.passes(model, checks.at_most(model, title, number, extra))
    return [activation.conclude(model)]


@step
def name_modifier(model: Model) -> Play:
    battle = model.battle
    name = Text("name", "Name", "Modifier")
    value = Number("value", "Value (0 adds nothing)", -1, -9, 9)
    test = Pick("test", "On these rolls", [Option(each, each.title()) for each in _ROLLS])
    whose = Pick[Any]("whose", "For", [Option(model, model.name), Option(battle, "The whole battle")])
    holders: list[Model | Battle] = [model, battle]
    held = [(holder, each) for holder in holders for each in holder.modifiers]
    drop = Tick("drop", "Remove", [Option(pair, describe(pair[1])) for pair in held])
    facts = yield from ask(Form("A named modifier", [name, value, test, whose, drop]))
    for holder, each in facts[drop]:
        holder.modifiers = tuple(other for other in holder.modifiers if other is not each)
        model.say(f"Removed: {describe(each)}")
    # Somebody who came to remove one has not asked for the default to be added.
    if facts[value] and not (facts[drop] and facts[name] == name.default):
        added = Standing(facts[name] or name.default, facts[value], facts[test])
        facts[whose].modifiers += (added,)
        model.say(f"{describe(added)}, for {whose.options[facts[whose] is battle].label}")
    return []


def describe(modifier: Standing) -> str:
    return f"{Modifier(modifier.name, modifier.value)} on {modifier.test.title()} rolls"


@step
def apply_hit(selected: Model) -> Play:
    models = [model for model in selected.battle.models if model.in_play]
    target = Pick("target", "On", asking.options(models), models.index(selected) if selected in models else 0)
    strength, ap = Number("strength", "Strength", 3, 0, 20), Number("ap", "AP", 0, -10, 3)
    harm, count = Number("damage", "Damage", 1, 0, 10), Number("hits", "Hits", 1, 1, 12, minor=True)
    facing = asking.facing("facing", "Facing", lambda facts: isinstance(facts[target], Vehicle))
    pins = Flag("pins", "It pins, as a shot does", when=lambda facts: isinstance(facts[target], Fighter))
    traits = Text("traits", "Traits (with commas)", minor=True)
    by = Pick("by", "Credit it to", asking.optional(selected.battle.models, "Nobody"), minor=True)
    facts = yield from ask(Form("Apply a hit", [target, strength, ap, harm, facing, pins, count, traits, by]))
    rules = rules_of(tuple(filter(None, map(str.strip, facts[traits].split(",")))), ())
    victim, source = facts[target], facts[by]
    line = WeaponProfile("", 0, 0, 0, 0, facts[strength], facts[ap], facts[harm])
    mode = Mode(source.name if source else "a hazard", "", "", line, rules)
    hit = striking.hit_of(Attack(source or victim, mode, victim, facing=facts[facing]), victim)
    return [hits.land((hit._replace(by=source, ranged=facts[pins]),) * facts[count])]


@step
def stumble(fighter: Fighter) -> Play:
    """A fall or an edge, whatever caused it."""
    ways: list[Option[Next]] = [
        Option([falls.fall_some_way(fighter, None)], "It falls"),
        Option([falls.teeter(fighter, False, None)], "It goes Prone beside an edge"),
        Option([falls.teeter(fighter, True, None)], "It goes Prone beside a railing"),
    ]
    return (yield from choose(f"What happens to {fighter.name}?", fighter.player, ways, stops=True))


@step
def record_result(model: Model, action: Action[Any]) -> Next:
    """Spend the action, and take the players' word for how it ended."""
    cost = actions.cost_of(model, action)
    hostile = action.name in (*actions.SHOTS, *actions.FIGHTS, "ram")
    models = [*model.enemies, model, *model.friends] if hostile else [model, *model.others]
    activation.spend(model, action.name, cost)
    return [_outcome(model, tuple(models), action.name), activation.conclude(model)]


@step
def _outcome(by: Model, models: tuple[Model, ...], action: str) -> Play:
    target = Pick("target", "For", asking.options(models))

    def vehicle(facts: Facts) -> bool:
        return isinstance(facts[target], Vehicle)

    def ends(statuses: tuple[Status, ...]) -> list[Option[Status | None]]:
        return [
            Option(None, "As it was"),
            *(Option[Status | None](status, status.label) for status in statuses),
        ]

    results = [
        Option[tuple[Location, Severity] | None](key, f"{key[0].title()}, {key[1].title()}", row.name)
        for key, row in damage.RESULTS.items()
    ]
    result = Pick(
        "result",
        "Damage result",
        [Option[tuple[Location, Severity] | None](None, "None"), *results],
        when=vehicle,
    )
    drives = Pick("vehicle_status", "It ends", ends(VEHICLE_STATUSES), when=vehicle)
    stands = Pick("fighter_status", "It ends", ends(FIGHTER_STATUSES), when=lambda facts: not vehicle(facts))
    lost = Number("wounds", "Wounds lost", 0, 0, 10, when=stands.when)
    flesh = Number("flesh_wounds", "Flesh Wounds gained", 0, 0, 10, when=stands.when)
    magazines = list(dict.fromkeys(mode.magazine for mode in by.modes if mode.profile.ammo))
    now = tuple(i for i, name in enumerate(magazines) if name in by.out_of_ammo)
    empty = Tick(
        "empty",
        f"Out of Ammo on {by.name}",
        [Option(name, name) for name in magazines],
        now,
        minor=action != "reload",
    )
    more = Flag("more", "Then record another model's result", minor=True)
    facts = yield from ask(
        Form("How did it end?", [target, drives, stands, result, lost, flesh, empty, more], who=by.player)
    )

    by.out_of_ammo = frozenset(facts[empty])
    victim, status = facts[target], facts[drives] or facts[stands]
    agenda = []
    if isinstance(victim, Vehicle) and (cell := facts[result]):
        agenda += [damage.mark(victim, *cell), wrecks.if_hull_is_gone(victim, by, cell[0] == Location.ENGINE)]
    if isinstance(victim, Fighter):
        if facts[lost]:
            victim.wounds = max(0, victim.wounds - facts[lost])
            victim.say(f"{victim.name}: Wounds {victim.wounds}")
        agenda += injuries.suffer(victim, (Injury.FLESH_WOUND,) * facts[flesh], by)
        close = status == Status.ENGAGED or (action == "charge" and status is None)
        if (
            close
            and isinstance(by, Fighter)
            and by.gang is not victim.gang
            and engagement.can_be_engaged(by)
            and engagement.can_be_engaged(victim)
        ):
            engagement.engage(by, victim)
    if status:
        agenda.append(_ends_as(victim, status, by))
    return [*agenda, *[_outcome(by, models, action)] * facts[more]]


@step
def _ends_as(model: Model, status: Status, by: Model) -> Next:
    if not model.in_play:
        return []
    follows = corrections.set_status(model, status, by)
    if not follows:
        model.say(f"{model.name} is {status.label}")
    return follows
