"""A file's gang as a new roster, or as changes to the roster that is here."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ashroad.exchange import three_way
from ashroad.exchange.describing import describe_model
from ashroad.exchange.matching import Matcher, commonest
from ashroad.exchange.outfitting import listed
from ashroad.exchange.recruiting import Recruiter
from ashroad.exchange.stated import Listed, StatedGang, StatedModel
from ashroad.exchange.values import some
from ashroad.necromunda.catalogue.terms import Category
from ashroad.necromunda.gang import costs, members
from ashroad.necromunda.gang.model import GONE, Gang, Item, Model, Price, State
from ashroad.necromunda.gang.stats import stat_lines
from ashroad.necromunda.profile import stat_head, stat_text

LAST_IMPORT = "last_import"  # the kind of its document


@dataclass(frozen=True)
class LastImport:
    """What the file said last time, so that its changes can be told from those made here."""

    gang: StatedGang
    models: dict[str, StatedModel] = field(default_factory=dict)  # by the id of the model here


class Merged(NamedTuple):
    gang: Gang
    last: LastImport
    remarks: list[str]
    missing: list[str]  # the names of models that were in the file last time
    older: bool


def _gang_type(names: Matcher, stated: StatedGang) -> str:
    """As stated, or else that of most of its fighters."""
    if stated.type:
        return names.gang_type(stated.type)
    entries = (names.fighter(model.crew_type or model.type, "") for model in stated.models)
    return commonest([entry.gang for entry in entries if entry and entry.gang])


def _pairs(gang: Gang, last: LastImport, stated: StatedGang) -> list[Model | None]:
    """The model here for each of the file's: by the file's id, by its name last time, or by its name here."""
    pairs: list[Model | None] = [None] * len(stated.models)
    free = list(gang.models)

    def pair(key_here: Mapping[str, str], by_id: bool) -> None:
        waiting: dict[str, list[Model]] = {}
        for model in free:
            waiting.setdefault(key_here.get(model.id, "").casefold(), []).append(model)
        for n, each in enumerate(stated.models):
            key = (each.outside_id if by_id else each.name).casefold()
            others = (m for m in waiting.get(key, ()) if by_id or not (m.outside_id and each.outside_id))
            if key and not pairs[n] and (found := next(others, None)):
                pairs[n] = found
                waiting[key].remove(found)
        taken = {model.id for model in pairs if model}
        free[:] = (model for model in free if model.id not in taken)

    pair({model.id: model.outside_id for model in free}, True)
    pair({id: model.name for id, model in last.models.items()}, False)
    pair({model.id: model.title for model in free}, False)
    return pairs


def _with_owners(gang: Gang, stated: Mapping[str, StatedModel], new: set[str]) -> Gang:
    """A beast goes to the owner that is named, or else to one who lists its type and has none yet."""
    by_title = {model.title.casefold(): model.id for model in reversed(gang.models)}
    places = [(m.id, item.match) for m in gang.models if m.serving for item in m.items]
    for beast in gang.models:
        if beast.serving and (beast.owner, beast.type) in places:
            places.remove((beast.owner, beast.type))
    for beast in gang.models:
        if beast.id not in new:
            continue
        named = stated[beast.id].owner
        owner = by_title.get(named.casefold(), named)
        place = next((each for each in places if each[1] == beast.type and owner in ("", each[0])), None)
        if place and beast.serving and beast.category == Category.BEAST:
            places.remove(place)
            # With no cost of its own, it is paid for on its owner's list.
            price = Price() if stated[beast.id].cost is None else beast.price
            gang = gang.updated(replace(beast, owner=place[0], price=price))
        elif owner:
            gang = gang.updated(replace(beast, owner=owner))
    return gang


def _applied(model: Model, stated: StatedModel) -> Iterator[str]:
    """Where a value differs from the file's, which holds no injuries or equipment."""
    for stat, line in stat_lines(model).items():
        causes = [step.source for step in line.steps if step.source != "Advancement"]
        if model.serving and causes and stat in stated.stats and line.value != stated.stats[stat]:
            change = f"{stat_text(stat, stated.stats[stat])} to {stat_text(stat, line.value)}"
            yield f"{model.title}: {stat_head(stat)} {change} ({', '.join(causes)})"


def _remarks(gang: Gang, stated: StatedGang, rows: Mapping[str, StatedModel]) -> Iterator[str]:
    theirs = costs.rating(replace(gang, models=tuple(m for m in gang.models if m.id in rows)))
    if all(model.cost is not None for model in stated.models):
        theirs = sum(m.cost or 0 for m in stated.models if m.state not in GONE)
    if stated.rating not in (None, theirs):
        yield f"The file's rating is {stated.rating}, but its models add up to {theirs}. The sum is used."
    imported = [model for model in gang.models if model.id in rows]
    if not stated.final_stats and (changed := [t for m in imported for t in _applied(m, rows[m.id])]):
        yield (
            "The file's characteristics leave out injuries and equipment, so these were applied. "
            "Correct any that you had already changed by hand.\n" + "\n".join(changed)
        )
    if blank := [m.title for m in imported if not any(line.value for line in stat_lines(m).values())]:
        yield f"These models have no characteristics yet: {some(blank)}."


def _is_older(last: LastImport, stated: StatedGang) -> bool:
    before = {model.outside_id: model.changed for model in last.models.values() if model.changed}
    times = [(m.changed, before[m.outside_id]) for m in stated.models if m.changed and m.outside_id in before]
    return any(now < then for now, then in times) and not any(now > then for now, then in times)


def _as_if_listed(model: Model) -> StatedModel:
    """For a model that no file has listed yet. A file need not name what comes with its type."""

    def bought(items: Iterable[Item]) -> tuple[Listed, ...]:
        return listed(item for item in items if not item.included)

    return replace(
        describe_model(model),
        equipment=bought((model.vehicle or model).items),
        crew_equipment=bought(model.items if model.vehicle else ()),
    )


def merge(
    names: Matcher,
    here: Gang | None,
    last: LastImport | None,
    stated: StatedGang,
    chosen: Mapping[str, str],
    *,
    retire: bool,
) -> Merged:
    """With `retire`, models that the file has dropped leave the gang."""
    gang = here or Gang(name=stated.name, outside_id=stated.outside_id)
    last = last or LastImport(StatedGang(name=stated.name))
    old, kind = last.gang, gang.type or _gang_type(names, stated)
    # A name that the player has matched once stays matched.
    settled = {i.name: i.match for i in gang.every_item() if i.match and not names.compound(i.name)}
    settled = {
        name: match for name, match in settled.items() if names.book.item(match) and not names.gear.find(name)
    }
    recruiter = Recruiter(names, kind, settled | dict(chosen), final_stats=stated.final_stats)
    models, rows, new = {model.id: model for model in gang.models}, {}, set()
    for each, model in zip(stated.models, _pairs(gang, last, stated), strict=True):
        if model:
            model = recruiter.revised(model, last.models.get(model.id) or _as_if_listed(model), each)
        else:
            model = recruiter.new(each)
            new.add(model.id)
        models[model.id], rows[model.id] = model, each
    gang = replace(
        gang,
        name=three_way.choice(gang.name, old.name, stated.name),
        type=kind,
        models=tuple(models.values()),
        stash=tuple(recruiter.outfit(gang.stash, old.stash, stated.stash).items),
        credits=recruiter.number(gang.credits, old.credits, stated.credits),
        reputation=max(1, recruiter.number(gang.reputation, old.reputation, stated.reputation)),
        alignment=three_way.choice(gang.alignment, old.alignment, stated.alignment),
        notes=three_way.text(gang.notes, old.notes, stated.notes),
    )
    gang = _with_owners(gang, rows, new)
    missing = [m for m in gang.models if m.id in last.models and m.id not in rows and m.serving]
    kept = {id: model for id, model in last.models.items() if id in models}
    for model in missing if retire else ():
        gang = members.set_state(gang, model.id, State.RETIRED)
        kept[model.id] = replace(kept[model.id], state=State.RETIRED)
    remarks = list(_remarks(gang, stated, rows))
    if strange := [name for name in recruiter.strange_types if name]:
        remarks.append(
            f"These types are not in the catalogue, so check their rank and rules: {some(strange)}."
        )
    now = LastImport(
        replace(stated, models=()), kept | {id: replace(row, where="") for id, row in rows.items()}
    )
    return Merged(gang, now, remarks, [model.title for model in missing], _is_older(last, stated))
