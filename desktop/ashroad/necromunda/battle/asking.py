"""Questions about the table that many rules share. With no player there, nobody is near anybody."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from ashroad.engine.forms import Facts, Flag, Form, Number, Option, Pick, Tick, ask, choose
from ashroad.engine.steps import Asking

from .facts import Cover
from .state import Facing, Model

M = TypeVar("M", bound=Model)
COVERS = [Option(cover, cover.title()) for cover in Cover]
FACINGS = [Option(facing, facing.title()) for facing in Facing]
When = Callable[[Facts], object] | None


def options(models: Iterable[M]) -> list[Option[M]]:
    return [Option(model, model.name, f"{model.player} · {model.status.label}") for model in models]


def optional(models: Iterable[M], nobody: str) -> list[Option[M | None]]:
    listed: list[Option[Any]] = [Option(None, nobody), *options(models)]
    return listed


def tick(
    about: Model,
    title: str,
    label: str,
    models: Callable[[], Sequence[M]],
    text: str = "",
    most: int | None = None,
) -> Asking[tuple[M, ...]]:
    """`models` is called only if somebody is there to answer, so that odds never look at bystanders."""
    if not about.table.attended:
        return ()
    ticked = Tick("models", label, options(models()), most=most)
    return (yield from ask(Form(title, [ticked], text, about.player)))[ticked]


def pick(about: Model, title: str, models: Sequence[M], text: str = "") -> Asking[M]:
    return (yield from choose(title, about.player, options(models), stops=True, text=text))


def pick_or_none(
    about: Model, title: str, models: Callable[[], Sequence[M]], text: str = "", nobody: str = "Nobody"
) -> Asking[M | None]:
    if not about.table.attended:
        return None
    return (yield from choose(title, about.player, optional(models(), nobody), stops=True, text=text))


def whether(
    about: Model, title: str, text: str = "", *, usually: bool = False, stops: bool = True
) -> Asking[bool]:
    if not about.table.attended:
        return usually
    answers = [Option(False, "No"), Option(True, "Yes")]
    return (
        yield from choose(title, about.player, answers[::-1] if usually else answers, stops=stops, text=text)
    )


class Height:
    """The questions that give the height of a fall. Only a full 3" hurts, and tables round up."""

    def __init__(self, label: str = "Inches fallen, rounded up", when: When = None, default: int = 3) -> None:
        self.inches = Number("inches", label, default, 0, 48, when=when)
        self.short = Flag(
            "under", 'Less than a full 3"', when=lambda f: f.applies(self.inches) and f[self.inches] == 3
        )
        self.questions = (self.inches, self.short)

    def of(self, facts: Facts) -> float:
        return 2.5 if facts[self.short] else facts[self.inches]


def height(about: Model, title: str, text: str = "", default: int = 3) -> Asking[float]:
    if not about.table.attended:
        return 0
    asked = Height(default=default)
    return asked.of((yield from ask(Form(title, asked.questions, text, about.player))))


def facing(key: str, label: str, when: When = None) -> Pick[Facing]:
    return Pick(key, label, FACINGS, arcs=True, when=when)
