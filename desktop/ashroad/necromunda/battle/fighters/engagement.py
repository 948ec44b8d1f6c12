"""Who is Engaged with whom."""

from ..state import Fighter, Status


def engage(one: Fighter, other: Fighter) -> None:
    for fighter, opponent in ((one, other), (other, one)):
        fighter.engaged_with |= {opponent.id}
        fighter.status = Status.ENGAGED


def part(one: Fighter, other: Fighter) -> None:
    for fighter, opponent in ((one, other), (other, one)):
        if opponent.id in fighter.engaged_with:
            fighter.engaged_with -= {opponent.id}
            if not fighter.engaged_with and fighter.status == Status.ENGAGED:
                fighter.status = Status.ACTIVE


def leave(fighter: Fighter) -> None:
    for opponent in fighter.opponents:
        part(fighter, opponent)


def can_be_engaged(model: object) -> bool:
    return isinstance(model, Fighter) and model.status in (Status.ACTIVE, Status.ENGAGED, Status.PINNED)
