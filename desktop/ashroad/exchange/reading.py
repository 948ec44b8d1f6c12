"""Telling a file's format by its content."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes

from ashroad.engine.errors import Refused
from ashroad.exchange import delimited, gang_file, json_text, limits, values, workbook, yaktribe
from ashroad.exchange.gang_file import Parcel
from ashroad.exchange.spreadsheet import Sheet
from ashroad.exchange.stated import StatedGang

READS = "Ashroad reads YakTribe's JSON export, spreadsheets (CSV, TSV, XLSX, ODS) and its own gang files."
PASTED = "Pasted gang"

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_UNICODE = (
    "The file is not in UTF-8, so it was read as Windows-1252 (Western European). "
    "If any names look wrong, save it as UTF-8 and import that instead."
)
# With a comment in front it is still meant as JSON, and gets that format's message.
_JSON = re.compile(r"((//|/\*|#).*\n\s*)?(\{|\[\s*[\[\]{\"\d])")
_SIGNATURES = {
    b"%PDF": "It is a PDF, which is not supported.",
    b"\xd0\xcf\x11\xe0": "It is an old or password-protected Office file, which is not supported.",
    b"SQLite format 3": "It is a campaign or another database, which is not supported here.",
    b"{\\rtf": "It is a word processor's document, which is not supported.",
}


@dataclass(frozen=True)
class Source:
    """What was read. `name` is for a gang that the file does not name."""

    title: str
    name: str
    content: Parcel | StatedGang | list[Sheet]
    remarks: list[str] = field(default_factory=list)


def _unsupported(what: str) -> Refused:
    return Refused(f"It is {what}, which is not supported. {READS}")


def _markup(text: str) -> Refused:
    tag = re.search(r"<(\w+)", text[:10_000])
    known = {
        "roster": "a BattleScribe roster",
        "gang": "YakTribe's XML for the 1995 edition",
        "html": "a web page",
    }
    return _unsupported(known.get(tag[1].casefold() if tag else "", "XML"))


def _json(text: str) -> tuple[Parcel | StatedGang, list[str]]:
    document = json_text.parse(text)
    if gang_file.is_gang_file(document):
        return gang_file.read(document)
    if yaktribe.is_yaktribe(document):
        return yaktribe.read(document)
    keys = document if isinstance(document, dict) else {}
    if "message" in keys:
        raise Refused(f"It holds no gang, only a message from the site: {values.quoted(keys['message'])}.")
    if keys.get("format") == "ashroad-pack":
        raise Refused("It is a pack of house rules. Load it on the Catalogue screen.")
    raise _unsupported("a BattleScribe roster" if "roster" in keys else "JSON of another kind")


def _from_text(text: str) -> tuple[Parcel | StatedGang | list[Sheet], list[str]]:
    start = text.lstrip("\ufeff \t\r\n")
    if not start:
        raise Refused("It is empty.")
    if control := re.search(r"[\x00-\x08]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise _unsupported(f"not text or a spreadsheet (line {line} holds a control character)")
    if start.startswith("```"):  # as copied from a chat
        text = start = start.partition("\n")[2].rstrip().removesuffix("```")
    if _JSON.match(start):
        return _json(start)
    if re.match(r"<[?!]|<\w+[\s>/]", start) and start.rstrip().endswith(">"):
        raise _markup(start)
    return [delimited.read(text.lstrip("\ufeff"))], []


def _from_bytes(raw: bytes) -> tuple[Parcel | StatedGang | list[Sheet], list[str]]:
    limits.at_most(-(-len(raw) // 1_000_000), limits.MEGABYTES, "MB")
    for signature, message in _SIGNATURES.items():
        if raw.startswith(signature):
            raise Refused(f"{message} {READS}")
    if raw.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return workbook.read(raw), []
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False)
    # The library's own favourite is the most like a language, which a list of odd names is not.
    text = min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)
    if text is None:
        raise _unsupported("not a spreadsheet, or text in UTF-8, UTF-16 or Windows-1252")
    content, remarks = _from_text(str(text))
    return content, [_NOT_UNICODE] * (text.encoding == "cp1252") + remarks


def read_bytes(raw: bytes, file_name: str) -> Source:
    title = values.one_line(file_name.encode(errors="replace").decode())
    with values.at(title):
        return Source(title, Path(title).stem[: limits.NAME] or PASTED, *_from_bytes(raw))


def read_file(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(limits.BYTES + 1), path.name)
    except OSError as error:
        raise Refused(f"{path.name or path} cannot be read: {error.strerror}.") from error


def read_pasted(text: str) -> Source:
    with values.at("The clipboard"):
        limits.at_most(len(text), limits.BYTES, "characters")
        return Source("The clipboard", PASTED, *_from_text(text.encode(errors="replace").decode()))
