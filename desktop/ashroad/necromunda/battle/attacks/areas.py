"""Blasts and templates."""

from ashroad.engine.dice import Shown, Sum
from ashroad.engine.forms import Facts, Flag, Form, Pick, Tick, ask
from ashroad.engine.rolls import Roll, Throw, throw_all
from ashroad.engine.steps import Asking, Next, Play, step

from .. import asking, checks, hits
from ..dice import SCATTER
from ..facts import Attack, Cover, Hit
from ..fighters import falls
from ..rules import trait
from ..state import Battle, Facing, Fighter, Model, Vehicle
from ..weapons import TEMPLATE, UNARMED
from . import shooting, striking
from .striking import Struck

SMOKE = trait("Smoke", 'Hurts nobody, and leaves a 5" cloud that blocks sight. No −2 for aiming at a point.')
FLARE = trait("Flare", "Reveals whoever it hits. A Blast's marker stays, and Reveals whatever touches it.")
BURROWING = trait(
    "Burrowing", "Needs no sight or hit roll. Its marker scatters, and hits as the End phase begins."
)


@step
def cover_area(attack: Attack, struck: Struck | None, bullets: int) -> Next:
    """`struck` is None for a Blast that missed."""
    rules = attack.mode.rules
    if BURROWING in rules:
        return [_burrow(attack)]
    if TEMPLATE in rules:
        return [_catch(attack, attack.target, Struck(), bullets - 1, "Place the template.")]
    if struck is None:
        return [_scatter(attack)] * bullets
    extra = 'Place another marker within 3" of the first.'
    return [
        _catch(attack, attack.target, struck, 0, ""),
        *[_catch(attack, attack.target, struck, 0, extra)] * (bullets - 1),
    ]


def _scatter_roll(attack: Attack, dice: int) -> Asking[tuple[str, int]]:
    throws = (Throw("scatter", Shown[str](), 1, SCATTER), Throw("distance", Sum(), dice))
    face, far = yield from throw_all(Roll(f"{attack.mode.name} scatters", attack.by.player, throws))
    return face, far


@step
def _scatter(attack: Attack) -> Play:
    by = attack.by
    face, far = yield from _scatter_roll(attack, 1)
    if face == "hit" and far == 1:
        if (
            yield from checks.d6(
                by, "misfire", "Misfire", 2, ("It goes off where the shooter stands", "A dud")
            )
        ):
            return []
        facing = max(Facing, key=by.toughness) if isinstance(by, Vehicle) else Facing.FRONT
        misfired = attack._replace(cover=Cover.NONE, facing=facing)
        return [_catch(misfired, by, Struck(), 0, f"Centre the marker on {by.name}.")]
    if not by.table.attended:
        return []
    return [_catch(attack, None, Struck(), 0, f'Move the marker {far}" the way that the Scatter die points.')]


@step
def _burrow(attack: Attack) -> Play:
    if attack.by.table.attended:
        face, far = yield from _scatter_roll(attack, 2)
        attack.by.say("The marker stays" if face == "hit" else f'Move the marker {far}" along the arrow')
        attack.by.battle.burrowing += ((attack.holder.id, attack.mode.name),)
    return []


def surface(battle: Battle) -> Next:
    """The Burrowing markers of this round go off."""
    markers, battle.burrowing = battle.burrowing, ()
    return [
        _catch(Attack(battle.model(id), mode, None), None, Struck(), 0, "The Burrowing marker goes off.")
        for id, name in markers
        for mode in battle.model(id).modes
        if mode.name == name
    ]


@step
def _catch(attack: Attack, centre: Model | None, struck: Struck, extra: int, text: str) -> Play:
    """Everyone under a marker takes one hit, and the nearest takes `extra` more."""
    by = attack.by
    if SMOKE in attack.mode.rules:
        by.say(text)
        shooting.place_smoke(by, 1, "where it lands")
        return []
    if FLARE in attack.mode.rules and TEMPLATE not in attack.mode.rules and by.table.attended:
        by.battle.flares += 1
    caught = [attack._replace(target=centre)] if centre else []
    if by.table.attended:
        caught = yield from _who_is_under(attack, centre, text)
    landed: list[Hit] = []
    for each in caught + caught[:1] * extra:
        if each.target and each.target.exposed:
            hit = striking.landed(striking.hit_of(each, each.target), struck)
            landed.append(hit._replace(knocks_back=(yield from _pushes(hit))))
    return striking.resolve(tuple(landed))


def _pushes(hit: Hit) -> Asking[bool]:
    target = hit.target
    if not (falls.KNOCKBACK in hit.rules and isinstance(target, Fighter) and target.table.attended):
        return False
    title = f"Knockback on {target.name}"
    return (
        yield from checks.d6(target, "knockback", title, target.stats.s, ("Stands", "Pushed"), who=hit.roller)
    )


def _who_is_under(attack: Attack, centre: Model | None, text: str) -> Asking[list[Attack]]:
    by = attack.by
    models = by.others + [by] * (by.exposed and TEMPLATE not in attack.mode.rules)
    usual = (models.index(centre),) if centre in models else ()
    under = Tick("under", "Under it, nearest first", asking.options(models), usual)
    details = {model: _details(attack, model, under, model is centre) for model in models}
    questions = [under, *(question for each in details.values() for question in each)]
    facts = yield from ask(Form(f"Who does {attack.mode.name} catch?", questions, text, by.player))
    caught = []
    for model in facts[under]:
        cover, side = details[model]
        facing = facts[side] if isinstance(side, Pick) else Facing.REAR if facts[side] else Facing.FRONT
        caught.append(attack._replace(target=model, cover=facts[cover], facing=facing))
    return caught


def _details(
    attack: Attack, model: Model, under: Tick[Model], aimed_at: bool
) -> tuple[Pick[Cover], Pick[Facing] | Flag]:
    def ticked(facts: Facts) -> bool:
        return model in facts[under]

    level = attack.cover.level if aimed_at else 0
    cover = Pick(f"cover {model.id}", f"Cover of {model.name}", asking.COVERS, level, when=ticked)
    if isinstance(model, Vehicle):
        usual = list(Facing).index(attack.facing) if aimed_at else 0
        return cover, Pick(
            f"facing {model.id}", f"Facing of {model.name}", asking.FACINGS, usual, when=ticked
        )
    return cover, Flag(f"facing {model.id}", f"Behind {model.name}", when=ticked, minor=True)


def facing_of(attack: Attack, model: Model) -> Asking[Attack]:
    """The attack, turned on a model that it was not aimed at."""
    attack = attack._replace(target=model)
    if not (isinstance(model, Vehicle) and model.table.attended):
        return attack
    facing = asking.facing("facing", "Facing")
    return attack._replace(facing=(yield from ask(Form(f"Where is {model.name} hit?", [facing])))[facing])


def burst(source: Model, title: str, label: str, hit: Hit) -> Play:
    """Everyone that the table names takes `hit`, as from an explosion or a scythe."""
    models = yield from asking.tick(source, title, label, lambda: source.others)
    agenda = []
    for model in models:
        facing = (yield from facing_of(Attack(source, UNARMED, model), model)).facing
        agenda.append(hits.automatic(hit._replace(target=model, facing=facing)))
    return agenda
