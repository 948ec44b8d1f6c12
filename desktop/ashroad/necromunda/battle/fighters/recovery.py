"""Recovery tests for the Seriously Injured."""

from ashroad.engine.dice import Row
from ashroad.engine.forms import Facts, Form, Pick, ask
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import Asking, Play, step
from ashroad.necromunda import lasting

from .. import asking, casualties, checks
from ..dice import Injury
from ..rules import Moment, ability
from ..state import Battle, Fighter, Model, Status
from . import injuries

MEDICAE_KIT = ability("Medicae kit", "One more die on a Recovery test that it assists.")
MEDI_SKULL = ability("Medi skull", "One more die on its owner's Recovery tests.")
WEB_SOLVENT = ability("Web solvent", "One more die to recover from being Webbed, or two when it assists.")
UNSTOPPABLE = ability(
    "Unstoppable", "Before a Recovery test, a 4+ removes a Flesh Wound, or else adds a die."
)
_IN_THE_WEB = Row(((4, lasting.OUT_COLD), (6, lasting.CAPTURED)))


def ask_helpers(battle: Battle) -> Asking[dict[Fighter, Model | None]]:
    """Who assists each Seriously Injured fighter, asked for all of them at once."""
    fallen = [m for m in battle.models if isinstance(m, Fighter) and m.status == Status.SERIOUSLY_INJURED]
    if not (fallen and battle.table.attended):
        return dict.fromkeys(fallen)
    picks = {f: Pick(f.id, f.name, asking.optional(filter(_can_assist, f.friends), "Nobody")) for f in fallen}

    def check(facts: Facts) -> str | None:
        helpers = [helper for pick in picks.values() if (helper := facts[pick])]
        return next((f"{h.name} can assist only one fighter." for h in helpers if helpers.count(h) > 1), None)

    text = 'One Active friend within 1" adds a die and spares the Flesh Wound.'
    facts = yield from ask(Form("Who assists the Seriously Injured?", [*picks.values()], text, check=check))
    return {fighter: facts[pick] for fighter, pick in picks.items()}


def _can_assist(friend: Model) -> bool:
    return friend.status == Status.ACTIVE and not friend.beast


@step
def recovery_test(fighter: Fighter, helper: Model | None) -> Play:
    if fighter.status != Status.SERIOUSLY_INJURED:
        return []
    helper = helper if helper and _can_assist(helper) else None
    extra = [(MEDI_SKULL.name, MEDI_SKULL in fighter.rules)]
    extra += [(WEB_SOLVENT.name, fighter.webbed and WEB_SOLVENT in fighter.rules)]
    if helper:
        extra += [(helper.name, True), (MEDICAE_KIT.name, MEDICAE_KIT in helper.rules)]
        extra += [(WEB_SOLVENT.name, fighter.webbed and WEB_SOLVENT in helper.rules)] * 2
    if UNSTOPPABLE in fighter.rules and (
        yield from checks.d6(fighter, "unstoppable", UNSTOPPABLE.name, 4, ("No effect", "Takes effect"))
    ):
        extra.append((UNSTOPPABLE.name, not fighter.flesh_wounds))
        fighter.flesh_wounds = max(0, fighter.flesh_wounds - 1)
    reasons = [f"One more die: {name}" for name, applies in extra if applies]
    notes = (*reasons, *fighter.rules.reminders(Moment.RECOVERY))
    title = f"Recovery for {fighter.name}"
    result = yield from injuries.keep_one(fighter, title, fighter.player, 1 + len(reasons), notes)

    if result == Injury.OUT_OF_ACTION:
        if not fighter.webbed:
            return [injuries.go_out(fighter, None, 1)]
        return [injuries.go_out(fighter, None, 0), _left_in_the_web(fighter)]
    if not helper and not (fighter.webbed and result == Injury.SERIOUS_INJURY):
        agenda = injuries.suffer(fighter, (Injury.FLESH_WOUND,), None)
        if agenda:
            return agenda
    if result == Injury.SERIOUS_INJURY:
        return []
    fighter.status, fighter.webbed = Status.PINNED, False
    fighter.say(f"{fighter.name} is Pinned")
    return casualties.reward(helper, 1, f"Helped {fighter.name} recover")


@step
def _left_in_the_web(fighter: Fighter) -> Play:
    if casualties.is_lasting(fighter):
        result = yield from roll(f"{fighter.name} in the web", fighter.opponent, Throw("webbed", _IN_THE_WEB))
        casualties.record(fighter, "injury", result, None)
    return []
