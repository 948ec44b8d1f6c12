"""Events, commands and answers as a campaign file holds them. Every name here is part of that format."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from ashroad.engine.errors import Refused
from ashroad.engine.events import Changed, Event, Note, Tally
from ashroad.engine.forms import Told
from ashroad.engine.game import Command
from ashroad.engine.rolls import Thrown
from ashroad.engine.run import Adjusted, Answer
from ashroad.store.records import Json

VERSION = 1
_ANSWERS: dict[str, Any] = {"thrown": Thrown, "told": Told, "adjusted": Adjusted}
_ANSWER_NAMES = {kind: name for name, kind in _ANSWERS.items()}


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def event_json(event: Event, field_types: Mapping[str, Any]) -> Json:
    match event:
        case Changed(thing, field, value):
            plain = _adapter(field_types[field]).dump_python(value, mode="json")
            return {"event": "changed", "v": VERSION, "thing": thing, "field": field, "value": plain}
        case Note(text, heading, corrected, dice):
            marks = {"heading": heading, "corrected": corrected, "dice": dice}
            return {"event": "note", "v": VERSION, "text": text, **{k: v for k, v in marks.items() if v}}
        case Tally():
            return {"event": "tally", "v": VERSION, **asdict(event)}


def read_event(stored: Json, field_types: Mapping[str, Any]) -> Event:
    try:
        if stored["v"] > VERSION:
            raise Refused("This battle was played in a newer Ashroad. Update to open it.")
        match stored["event"]:
            case "changed":
                field = stored["field"]
                value = _adapter(field_types[field]).validate_python(stored["value"])
                return Changed(stored["thing"], field, value)
            case "note":
                return Note(
                    stored["text"], *(stored.get(mark, False) for mark in ("heading", "corrected", "dice"))
                )
            case "tally":
                return Tally(*(stored[name] for name in ("kind", "thing", "name", "amount", "by")))
        raise KeyError(stored["event"])
    except (KeyError, TypeError, ValueError) as error:
        raise Refused("This battle holds an event that this Ashroad cannot read.") from error


def command_json(command: Command) -> Json:
    return asdict(command)


def read_command(stored: Json) -> Command:
    try:
        command: Command = _adapter(Command).validate_python(stored)
    except ValueError as error:
        raise Refused("The unfinished action cannot be read.") from error
    return command


def answer_json(answer: Answer) -> Json:
    name = _ANSWER_NAMES[type(answer)]
    return {"answer": name, **_adapter(_ANSWERS[name]).dump_python(answer, mode="json")}


def read_answer(stored: Json) -> Answer:
    try:
        answer: Answer = _adapter(_ANSWERS[stored["answer"]]).validate_python(stored)
    except (KeyError, TypeError, ValueError) as error:
        raise Refused("That answer cannot be read.") from error
    return answer
