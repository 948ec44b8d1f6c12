"""`ashroad import`: what the preview would show, as lines of text."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ashroad.engine.errors import Refused
from ashroad.exchange.columns import HEADINGS, IGNORED, field_named
from ashroad.exchange.reading import read_file
from ashroad.exchange.values import quoted, some
from ashroad.services import campaigns
from ashroad.services.exchange import importing
from ashroad.services.exchange.plans import Plan
from ashroad.store.errors import plainly
from ashroad.store.store import Store

_MOST_UNMATCHED = 100


def _columns(options: Sequence[str]) -> dict[str, str]:
    chosen = {}
    for option in options:
        heading, _, wanted = option.rpartition("=")
        field = field_named(wanted) if wanted else IGNORED
        if field is None or not heading:
            fields = ", ".join(HEADINGS.values())
            raise Refused(f"--column takes HEADING=FIELD, not {quoted(option)}. The fields are {fields}.")
        chosen[heading] = field
    return chosen


def _report(store: Store, plan: Plan) -> Iterator[str]:
    yield plan.summary
    for each in plan.differences if plan.before else ():
        yield f"  {each.verb} {each.name}: {'; '.join(each.changes)}"
    yield from plan.remarks
    if plan.missing:
        fate = "retired" if plan.retiring else "kept"
        yield f"No longer in the file, and {fate} here: {some(plan.missing)}."
    if plan.unmatched:
        yield "Not in the catalogue, and kept under their own names:"
    for name in plan.unmatched[:_MOST_UNMATCHED]:
        near = importing.near_matches(store, name)[:3]
        yield f"  {name}" + (f" (near: {', '.join(near)})" if near else "")
    if (more := len(plan.unmatched) - _MOST_UNMATCHED) > 0:
        yield f"  and {more:,} more"


def import_file(file: Path, campaign: Path, name: str, columns: Sequence[str], *, replacing: bool) -> str:
    """A campaign is made if need be, and is not left behind by a refusal."""
    source, choices = read_file(file), importing.Choices(name, _columns(columns))
    with plainly(campaign):
        fresh = not campaign.exists()
    store = campaigns.open_or_new(campaign)
    try:
        with store:
            plans = importing.plan(store, source, choices)
            importing.apply(store, plans, replacing=replacing)
            return "\n".join(line for plan in plans for line in _report(store, plan))
    except Refused:
        if fresh:
            store.path.unlink(missing_ok=True)
        raise
