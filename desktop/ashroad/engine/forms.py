"""A request for facts from the table, or for a choice. Everything on a form has a default."""

from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from ashroad.engine.errors import Refused

T = TypeVar("T")
Raw = bool | int | float | str | tuple[int, ...]
LONGEST_TEXT = 200


@dataclass(frozen=True, slots=True)
class Told:
    """A player's answer, by each question's key. A question that is left out has its default."""

    facts: Mapping[str, Raw] = field(default_factory=dict)


class Option(NamedTuple, Generic[T]):
    value: T
    label: str
    hint: str = ""


@dataclass(frozen=True, eq=False)
class Question(Generic[T]):
    key: str
    label: str
    _: KW_ONLY
    when: "Callable[[Facts], object] | None" = None  # asked only while this holds
    minor: bool = False  # seldom needed, so a form may fold it away

    def usual(self) -> Raw:
        raise NotImplementedError

    def value(self, raw: Any) -> T:
        raise NotImplementedError

    def describe(self, raw: Any) -> str:
        return f"{self.label}: {raw}" if raw != "" else ""

    def _refuse(self) -> Refused:
        return Refused(f"That is no answer to “{self.label}”.")


@dataclass(frozen=True, eq=False)
class Pick(Question[T]):
    """One of the options, answered by its position. `arcs` asks for them on a drawing of a vehicle."""

    options: Sequence[Option[T]]
    default: int = 0
    arcs: bool = False

    def usual(self) -> int:
        return self.default

    def value(self, raw: Any) -> T:
        if type(raw) is not int or not 0 <= raw < len(self.options):
            raise self._refuse()
        return self.options[raw].value

    def describe(self, raw: Any) -> str:
        return f"{self.label}: {self.options[raw].label}" if self.label else self.options[raw].label


@dataclass(frozen=True, eq=False)
class Tick(Question[tuple[T, ...]]):
    """Any of the options, answered by their positions."""

    options: Sequence[Option[T]]
    default: tuple[int, ...] = ()
    most: int | None = None

    def usual(self) -> tuple[int, ...]:
        return self.default

    def value(self, raw: Any) -> tuple[T, ...]:
        if not isinstance(raw, tuple | list) or not set(raw) <= set(range(len(self.options))):
            raise self._refuse()
        if self.most is not None and len(raw) > self.most:
            raise Refused(f"“{self.label}” takes {self.most} at most.")
        return tuple(self.options[position].value for position in dict.fromkeys(raw))

    def describe(self, raw: Any) -> str:
        return f"{self.label}: {', '.join(self.options[position].label for position in raw)}" if raw else ""


@dataclass(frozen=True, eq=False)
class Flag(Question[bool]):
    default: bool = False

    def usual(self) -> bool:
        return self.default

    def value(self, raw: Any) -> bool:
        if not isinstance(raw, bool):
            raise self._refuse()
        return raw

    def describe(self, raw: Any) -> str:
        return self.label if raw else ""


@dataclass(frozen=True, eq=False)
class Number(Question[int]):
    default: int = 0
    lowest: int = 0
    highest: int = 99

    def usual(self) -> int:
        return self.default

    def value(self, raw: Any) -> int:
        if type(raw) is not int or not self.lowest <= raw <= self.highest:
            raise Refused(f"“{self.label}” is a whole number from {self.lowest} to {self.highest}.")
        return raw


@dataclass(frozen=True, eq=False)
class Text(Question[str]):
    default: str = ""

    def usual(self) -> str:
        return self.default

    def value(self, raw: Any) -> str:
        if not isinstance(raw, str) or len(raw) > LONGEST_TEXT:
            raise Refused(f"“{self.label}” takes {LONGEST_TEXT} characters at most.")
        return raw.strip()


class Facts:
    """The answers to a form: `facts[question]`. A question that did not apply has its default."""

    def __init__(self, told: Told | None = None) -> None:
        self._told = told.facts if told else {}

    def applies(self, question: Question[Any]) -> bool:
        return question.when is None or bool(question.when(self))

    def raw(self, question: Question[Any]) -> Raw:
        given = question.key in self._told and self.applies(question)
        return self._told[question.key] if given else question.usual()

    def __getitem__(self, question: Question[T]) -> T:
        return question.value(self.raw(question))


@dataclass(frozen=True, eq=False)
class Form:
    """Questions that are asked as a whole. With none, it only tells the players what to do.

    `stops` is false for a choice that "Roll the rest" may leave at its default.
    """

    title: str
    questions: Sequence[Question[Any]] = ()
    text: str = ""
    who: str = ""
    stops: bool = True
    reminders: tuple[str, ...] = ()
    check: Callable[[Facts], str | None] | None = None  # why these answers cannot stand together

    def showing(self, told: Told) -> list[Question[Any]]:
        """The questions to show, given the answers so far. One with nothing to choose is left out."""
        facts = Facts(told)
        return [question for question in self.questions if _open(question) and facts.applies(question)]

    def read(self, told: Told) -> Facts:
        facts = Facts(told)
        for question in self.questions:
            facts[question]
        if self.check and (fault := self.check(facts)):
            raise Refused(fault)
        return facts

    def describe(self, told: Told) -> str:
        facts = Facts(told)
        said = (q for q in self.showing(told) if not q.minor or facts.raw(q) != q.usual())
        return "; ".join(filter(None, (question.describe(facts.raw(question)) for question in said)))


def _open(question: Question[Any]) -> bool:
    if isinstance(question, Pick):
        return len(question.options) > 1
    return not isinstance(question, Tick) or bool(question.options)


def ask(form: Form) -> Generator[Form, Any, Facts]:
    """Put a form to the players, unless nothing on it is open."""
    if form.questions and not form.showing(Told()):
        return Facts()
    facts: Facts = yield form
    return facts


def choose(
    title: str, who: str, options: Sequence[Option[T]], *, stops: bool = False, text: str = ""
) -> Generator[Form, Any, T]:
    """One of the options, the first by default."""
    if len(options) == 1:
        return options[0].value
    pick = Pick("choice", "", options)
    return (yield from ask(Form(title, [pick], text, who, stops)))[pick]
