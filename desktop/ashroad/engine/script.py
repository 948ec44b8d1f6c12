"""Play a run to its end with no player: scripted dice where they are given, rolled dice elsewhere."""

from collections.abc import Iterable, Mapping
from random import Random

from ashroad.engine.dice import Face
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Told
from ashroad.engine.rolls import Roll, Throw, Thrown
from ashroad.engine.run import Run


def play_out(
    run: Run,
    dice: Mapping[str, Iterable[Face]] | None = None,
    forms: Iterable[Told] = (),
    random: Random | None = None,
) -> None:
    """`dice` holds the faces of each kind in order. Without `random`, running out of them is refused."""
    faces = {kind: list(given) for kind, given in (dice or {}).items()}
    told = iter(forms)

    def face(request: Roll, throw: Throw[object]) -> Face:
        if faces.get(throw.kind):
            return faces[throw.kind].pop(0)
        if random is None:
            raise Refused(f"The script has no {throw.kind} die for {request.title}.")
        return random.choice(throw.die.faces)

    while request := run.request:
        if isinstance(request, Roll):
            run.answer(
                Thrown(tuple(tuple(face(request, t) for _ in range(t.number)) for t in request.throws))
            )
        else:
            run.answer(next(told, Told()))
