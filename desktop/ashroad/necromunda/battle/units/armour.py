"""Armour, fields and protective wargear."""

import re

from ashroad.engine.steps import Next, Play, Step, in_order, step
from ashroad.necromunda import lasting

from .. import asking, checks, fire, hooks, saves
from ..facts import Attack, Hit
from ..fighters import falls, injuries
from ..rules import Moment, Rule, ability
from ..state import Fighter, Model
from . import traits, wound_traits


def _suit(name: str, save: int, *, front: int = 0, area: int = 0, more: str = "", **bonuses: int) -> Rule:
    text = (
        f"Saves on {save}+"
        + f", or {front}+ from the front" * bool(front)
        + f", or {area}+ against Blasts and templates" * bool(area)
    )
    rule = ability(name, f"{text}. {more}".strip(), grants=(), **bonuses)

    @hooks.armour(rule)
    def _(hit: Hit) -> int:
        return min(save, front if front and hit.from_the_front else save, area if area and hit.area else save)

    return rule


_suit("Flak armour", 6, area=5)
_suit("Layered flak armour", 5, area=4)
_suit("Mesh armour", 5)
_suit("Carapace (light)", 4)
_suit("Carapace (heavy)", 4, front=3, more='Charges are 1" shorter.', charge=-1)
_suit("Gutterforged cloak", 6, more="5+ against the environment.")
_suit("Furnace plates", 6, front=5)
_suit("Plate mail", 6, front=5, area=5)
HAZARD_SUIT = _suit("Hazard suit", 6, more="Blaze and Rad-phage do nothing, and a respirator gives 1 more.")
_HARD = "A shot's AP is 1 weaker, down to −1."


@hooks.armour(saves.ARMOURWEAVE)
def _armourweave(hit: Hit) -> int:
    return 5


@hooks.soften(
    _suit("Hardened flak armour", 6, area=5, more=_HARD),
    _suit("Hardened layered flak armour", 5, area=4, more=_HARD),
)
def _hardened(hit: Hit) -> Hit:
    return hit._replace(ap=hit.ap + 1) if hit.ranged and hit.ap < -1 else hit


@hooks.soften(_suit("Reflec shroud", 5, more="Las, plasma and melta weapons have no AP."))
def _reflec_shroud(hit: Hit) -> Hit:
    beam = re.search(r"\blas|plasma|melta", hit.source, re.IGNORECASE)
    return hit._replace(ap=0) if beam else hit


@hooks.end_phase(_suit("Mantle malifica", 5, more="A Willpower test each End phase, or it becomes Insane."))
def _mantle_malifica(model: Model) -> Next:
    return [traits.keep_sane(model, "Mantle malifica")]


@hooks.opening(_suit("Archaeo-carapace", 4, more="As it activates, a D6 below its bionics makes it Insane."))
def _archaeo_carapace(model: Model) -> Next:
    # The suit turns each injury that lowers a characteristic into a bionic.
    injuries_held = filter(None, map(lasting.INJURIES.get, model.profile.lasting))
    bionics = sum(any(by < 0 for _, by in injury.changes) for injury in injuries_held)
    return [_resist_the_suit(model, bionics)] if bionics > 1 and not model.insane else []


@step
def _resist_the_suit(model: Model, bionics: int) -> Play:
    if (yield from checks.d6(model, "insane", "Archaeo-carapace", bionics, ("Insane", "Sane"))):
        return []
    return [traits.gains(model, "insane", "is Insane")]


@hooks.soften(HAZARD_SUIT)
def _hazard_suit(hit: Hit) -> Hit:
    return hit._replace(rules=hit.rules.without(fire.BLAZE, traits.RAD_PHAGE))


BODYGLOVE = ability("Armoured bodyglove", "Its armour save is 1 better, and Rad-phage does nothing.")


@hooks.soften(BODYGLOVE)
def _bodyglove(hit: Hit) -> Hit:
    return hit._replace(rules=hit.rules.without(traits.RAD_PHAGE))


@hooks.armour_bonus(BODYGLOVE, ability("Armoured undersuit", "Its armour save is 1 better."))
def _undersuit(hit: Hit) -> int:
    return 1


OVERLAY = ability(
    "Ablative overlay", "Its first armour save of a battle is 2 better, and its second 1 better."
)
_LAYERS = ("Ablative overlay 1", "Ablative overlay 2")


@hooks.armour_bonus(OVERLAY)
def _overlay(hit: Hit) -> int:
    return sum(layer not in hit.target.spent for layer in _LAYERS)


@hooks.after_armour_save(OVERLAY)
def _wear_overlay(hit: Hit) -> None:
    hit.target.spent |= set(_LAYERS[: 3 - _overlay(hit)])


CERAMITE_SHIELD = ability(
    "Ceramite shield", "From the front its save is 2 better and Melta does nothing. Move is Basic."
)


@hooks.armour_bonus(CERAMITE_SHIELD)
def _ceramite_shield(hit: Hit) -> int:
    return 2 * hit.from_the_front


@hooks.soften(CERAMITE_SHIELD)
def _ceramite_against_melta(hit: Hit) -> Hit:
    return hit._replace(rules=hit.rules.without(injuries.MELTA)) if hit.from_the_front else hit


@hooks.basic_actions(CERAMITE_SHIELD)
def _ceramite_weight(model: Model) -> tuple[str, ...]:
    return ("move",)


@hooks.armour_bonus(ability("Scrap shield", "Its armour save is 1 better against Reaction attacks."))
def _scrap_shield(hit: Hit) -> int:
    return hit.reaction


REFRACTOR = ability("Refractor field", "A 5+ field save. After each success, a 1 burns it out for good.")
CONVERSION = ability("Conversion field", 'A 5+ field save. Each success is a Flash for fighters within 3".')
DISPLACER = ability(
    "Displacer field", "A 4+ field save that flings its wearer away. No use against hits with no Strength."
)


@hooks.field(REFRACTOR, CONVERSION)
def _field(hit: Hit) -> int:
    return 5


@hooks.field(DISPLACER)
def _displacer(hit: Hit) -> int:
    return 4 if hit.strength else 0


@hooks.after_field_save(REFRACTOR)
def _refracted(hit: Hit) -> Next:
    return [_burn_out(hit.target)]


@step
def _burn_out(model: Model) -> Play:
    if not (yield from checks.d6(model, "field", REFRACTOR.name, 2, ("Burns out", "Holds"))):
        model.spent |= {REFRACTOR.name}
        model.table.tally("lost", model.id, REFRACTOR.name)
    return []


@hooks.after_field_save(CONVERSION)
def _converted(hit: Hit) -> Next:
    return [_flare_up(hit.target)]


@step
def _flare_up(model: Model) -> Play:
    near = yield from asking.tick(
        model,
        CONVERSION.name,
        'Fighters within 3"',
        lambda: [m for m in model.others if isinstance(m, Fighter)],
    )
    return [wound_traits.dazzle(fighter) for fighter in near]


@hooks.after_field_save(DISPLACER)
def _displaced(hit: Hit) -> Next:
    target = hit.target
    text = f'{DISPLACER.name}: move {target.name} {hit.strength}" along a Scatter die.'
    target.say(text)
    return [falls.after_forced_move(target, text)] if isinstance(target, Fighter) else []


def _filter(name: str, bonus: int, more: str = "") -> None:
    @hooks.soften(
        ability(name, f"+{bonus} Toughness against Gas. {more}".strip(), *[Moment.ACTIVATION] * bool(more))
    )
    def _(hit: Hit) -> Hit:
        if injuries.GAS not in hit.rules or not isinstance(hit.target, Fighter):
            return hit
        # Filters do not add up, so each counts from the fighter's own Toughness.
        sealed = HAZARD_SUIT in hit.target.rules and bonus > 1
        return hit._replace(toughness=max(hit.toughness, hit.target.toughness + bonus + sealed))


_filter("Filter plugs", 1)
_filter("Respirator", 2)
_filter("Industrial respirator", 3, "Once a battle, it is immune until its next activation.")
ability("Ash cloak", "A respirator. A 5+ ignores a wound from the weather.", grants=("Respirator",))
PHOTO_GOGGLES = ability(
    "Photo-goggles", 'It sees through smoke, and 9" farther in the dark. +1 against Flash.', flash=1
)


@hooks.fewer_injury_dice(
    BIO_BOOSTER := ability("Bio-booster", "Its first Injury roll of a battle is one die milder.")
)
def _bio_booster(fighter: Fighter) -> bool:
    fresh = BIO_BOOSTER.name not in fighter.spent
    fighter.spent |= {BIO_BOOSTER.name}
    return fresh


@hooks.keep_standing(
    ability("Grav-cutter", "Shots do not pin it. It ignores terrain, and cover counts for 1 less.")
)
def _grav_cutter(hit: Hit) -> Step | None:
    return in_order()


@hooks.wield(ability("Pyromantic mantle", "In its own activation, its Melee weapons have Blaze."))
def _pyromantic_mantle(attack: Attack) -> tuple[str, ...]:
    return ("Blaze",) if not attack.mode.ranged and not attack.reaction else ()


for _name in ("Servo harness (partial)", "Servo harness (full)"):
    ability(_name, "It works as suspensors.", grants=("Suspensors",))
