"""The account of a past battle, and that account as a file to read or to send."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.necromunda.campaign.reports import Report, Side
from ashroad.services import saving
from ashroad.services.battle import battles, codec
from ashroad.services.battle.history import LogEntry, entries_of
from ashroad.services.campaign.spoils import REPORT
from ashroad.services.campaign.state import parse
from ashroad.services.dates import day
from ashroad.store.records import Battle, Entry, Json
from ashroad.store.store import Store

_STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;max-width:46em;margin:2em auto;padding:0 1em;color:#211f1b}"
    "h1{margin-bottom:0}h2{border-bottom:2px solid #f0a636;margin-top:1.6em}h3{font-size:1em;margin:1em 0 0}"
    "p{margin:.3em 0;color:#635f57}ul{margin:.2em 0}"
)


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    won: bool
    figures: str
    crew: tuple[str, ...]
    aftermath: tuple[Entry, ...]


@dataclass(frozen=True, slots=True)
class Account:
    battle: Battle
    facts: tuple[str, ...]
    parties: tuple[Party, ...]
    log: Sequence[LogEntry]  # none for a battle played without the tracker


def credits_text(entry: Entry) -> str:
    return f"{entry.credits:+,}".replace("-", "−") if entry.credits else ""


def _figures(row: Json, side: Side | None) -> str:
    parts = [f"Crew rating {row['crew_rating']:,}"] if row.get("crew_rating") else []
    if side:
        parts.append(f"took {side.out_of_action} Out of Action, Wrecked {side.wrecks}")
    if side and side.rating is not None:
        parts.append(f"left with Gang Rating {side.rating:,} and Wealth {side.wealth:,}")
    text = "; ".join(parts)
    return text[:1].upper() + text[1:]


def _log(store: Store, battle_id: str) -> list[LogEntry]:
    """The notes alone, which need no state to be folded."""
    log = []
    for group in store.groups(battle_id):
        notes = [codec.read_event(each, {}) for each in group.events if each["event"] == "note"]
        log += entries_of(group.label, notes)
    return log


def account(store: Store, battle_id: str) -> Account:
    battle = store.get(Battle, battle_id)
    report = next((parse(Report, each.data) for each in store.documents(REPORT, battle_id=battle_id)), None)
    sides = {side.gang_id: side for side in report.sides} if report else {}
    entries, ended = store.entries(battle_id=battle_id)[::-1], battle.data.get("result") or {}
    parties = tuple(
        Party(
            row["name"],
            row["id"] in ended.get("winners", ()),
            _figures(row, sides.get(row["id"])),
            tuple(model["name"] for model in row.get("models", ())),
            tuple(entry for entry in entries if entry.gang_id == row["id"]),
        )
        for row in battle.data["sides"]
    )
    result = report.result if report else battles.result(battle) or "Still being played"
    if rounds := ended.get("rounds"):
        result += f" after {rounds} round{'s' * (rounds != 1)}"
    when = " · ".join(filter(None, (day(battle.started), report.cycle if report else "")))
    facts = tuple(filter(None, (when, result, report.stake if report else "")))
    return Account(battle, facts, parties, _log(store, battle_id))


def _outline(told: Account) -> list[tuple[str, str]]:
    """Each line of the report, with the HTML element that it is."""
    lines = [("h1", told.battle.name), *(("p", fact) for fact in told.facts)]
    for party in told.parties:
        lines += [("h2", party.name + " (winner)" * party.won), ("p", party.figures)]
        lines.append(("p", f"Crew: {', '.join(party.crew)}" * bool(party.crew)))
        lines += (("li", e.text + f" ({credits_text(e)} credits)" * bool(e.credits)) for e in party.aftermath)
    lines.append(("h2", "The battle" * bool(told.log)))
    for entry in told.log:
        lines += [("h3", entry.title + " (corrected)" * entry.corrected), *(("li", s) for s in entry.lines)]
    return [(tag, text) for tag, text in lines if text]


def as_html(told: Account) -> str:
    body, listing = [], False
    for tag, text in _outline(told):
        if listing != (tag == "li"):
            listing = not listing
            body.append("<ul>" if listing else "</ul>")
        body.append(f"<{tag}>{escape(text)}</{tag}>")
    head = f'<meta charset="utf-8"><title>{escape(told.battle.name)}</title><style>{_STYLE}</style>'
    return "\n".join(("<!doctype html>", '<html lang="en">', head, *body, "</ul>" * listing + "</html>\n"))


def as_text(told: Account) -> str:
    shapes = {"h1": "{0}\n{1}", "h2": "\n{0}\n{2}", "li": "  - {0}"}
    lines = (shapes.get(tag, "{0}").format(s, "=" * len(s), "-" * len(s)) for tag, s in _outline(told))
    return "\n".join(lines) + "\n"


def save(store: Store, battle_id: str, path: Path) -> None:
    """A web page or plain text, by the file's ending."""
    render = {".html": as_html, ".htm": as_html, ".txt": as_text}.get(path.suffix.lower())
    if not render:
        raise Refused("A report's name ends in .html or .txt.")
    saving.save(store, path, render(account(store, battle_id)).encode())
