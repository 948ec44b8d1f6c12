"""Starting, listing and deleting battles, and bringing a roster's models into one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ashroad.engine.errors import Refused
from ashroad.engine.forms import Form, Option, Pick, Text, Told, ask
from ashroad.engine.game import Member, Side
from ashroad.engine.steps import Asking
from ashroad.engine.table import Table
from ashroad.services.battle import codec
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.muster import Force
from ashroad.services.battle.session import Session
from ashroad.services.games import rules_of
from ashroad.store.records import APPLIED, OPEN, Battle, Gang, Json, new_id
from ashroad.store.store import Store


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    name: str
    started: str
    state: str
    result: str  # empty while it is being played


@dataclass(frozen=True, slots=True)
class Fixture:
    """A battle that has been arranged. `data` goes into its row when it starts."""

    gang_ids: Sequence[str]
    name: str = ""
    data: Json = field(default_factory=dict)


def summaries(store: Store) -> list[Summary]:
    """Newest first."""
    return [
        Summary(battle.id, battle.name, battle.started, battle.state, result(battle))
        for battle in store.battles()
    ]


def in_play(store: Store) -> str | None:
    """The open battle that is in the middle of an action, or else the one that was played last."""

    def lately(battle: Battle) -> tuple[bool, str]:
        last = store.group_to_undo(battle.id)
        return store.pending(battle.id) is not None, last.id if last else ""

    battle = max(store.battles(OPEN), key=lately, default=None)
    return battle.id if battle else None


def result(battle: Battle) -> str:
    if not (ended := battle.data.get("result")):
        return ""
    winners = [side["name"] for side in battle.data["sides"] if side["id"] in ended["winners"]]
    return f"{' and '.join(winners)} won" if winners else "No winner"


def force(store: Store, gang_id: str) -> Force:
    return rules_of(store).muster.force(store, gang_id)


def opponent(store: Store) -> Asking[Force]:
    """Ask for a side that has no roster here, and for its first models."""
    name = Text("name", "Name", "Opponent")
    told = (yield from ask(Form("Who is the opponent?", [name])))[name]
    return (yield from with_stand_ins(store, Force(new_id(), told or name.default, (), on_roster=False)))


def with_stand_ins(store: Store, side: Force) -> Asking[Force]:
    added = yield from rules_of(store).muster.stand_ins(store)
    return replace(side, candidates=(*side.candidates, *added))


def usual_name(crews: Sequence[Crew]) -> str:
    return " v ".join(crew.force.name for crew in crews)


def options_form(store: Store, crews: Sequence[Crew]) -> Form:
    return rules_of(store).game.options([crew.side() for crew in crews])


def obstacle(crews: Sequence[Crew]) -> str:
    """Why these crews cannot start a battle, if they cannot."""
    if not crews:
        return "Pick who fights."
    return next(
        (f"{crew.force.name} needs a model to start with." for crew in crews if not crew.starting), ""
    )


def completed_sides(store: Store, crews: Sequence[Crew]) -> Asking[list[Side]]:
    """The crews as sides, once the players have given whatever their profiles lack."""
    sides = [crew.side() for crew in crews]
    lacking = [member.profile for side in sides for member in side.members]
    profiles = iter((yield from rules_of(store).muster.complete(lacking)))
    return [replace(s, members=tuple(replace(m, profile=next(profiles)) for m in s.members)) for s in sides]


def start(
    store: Store,
    crews: Sequence[Crew],
    options: Told | None = None,
    name: str = "",
    sides: Sequence[Side] | None = None,
    data: Json | None = None,
) -> str:
    """Returns the battle's id. Without `sides` from `completed_sides`, profiles go in as they are."""
    if fault := obstacle(crews):
        raise Refused(fault)
    game, table = rules_of(store).game, Table()
    sides = sides or [crew.side() for crew in crews]
    game.deploy(table, sides, game.options(sides).read(options or Told()), store.campaign().settings)
    name = name.strip() or usual_name(crews)
    field_types = game.field_types
    with store.operation(f"Start {name}") as op:
        battle = op.put(
            Battle(name=name, data={**(data or {}), "sides": [_side_json(crew) for crew in crews]})
        )
        store.append_group(battle.id, "Set-up", [codec.event_json(e, field_types) for e in table.events])
    return battle.id


def _side_json(crew: Crew) -> Json:
    return {
        "id": crew.force.id,
        "name": crew.force.name,
        "on_roster": crew.force.on_roster,
        "gang_rating": crew.force.rating,
        "crew_rating": crew.rating,
        "models": [
            {
                "id": candidate.id,
                "name": candidate.name,
                "set": crew.loadout(candidate).name,
                "rating": crew.loadout(candidate).rating,
                "reserve": crew.comes_later(candidate),
            }
            for candidate in crew.chosen
        ],
    }


def delete(store: Store, battle_id: str) -> None:
    """A roster operation, so it can be undone."""
    battle = store.get(Battle, battle_id)
    if battle.state == APPLIED:
        raise Refused(f"The results of {battle.name} are on the rosters, so it stays in the campaign.")
    with store.operation(f"Delete {battle.name}") as op:
        op.delete(battle)


def add_model(session: Session) -> Asking[list[tuple[str, Member, str]]]:
    """Ask which model was forgotten. Returns what to give `Session.join`."""
    store, sides = session.store, session.overview.sides
    present = {line.id for side in sides for line in side.models}
    options: list[Option[tuple[str, Member | None, str]]] = []
    for side in sides:
        if not store.find(Gang, side.id):
            options.append(Option((side.id, None, ""), f"Another model for {side.name}"))
            continue
        options += (
            Option(
                (side.id, Member(candidate.id, loadout.profile), candidate.name),
                f"{candidate.name} ({loadout.name})" if len(candidate.loadouts) > 1 else candidate.name,
                " · ".join(filter(None, (side.name, candidate.unavailable))),
            )
            for candidate in force(store, side.id).candidates
            if candidate.id not in present
            for loadout in candidate.loadouts
        )
    if not options:
        raise Refused("Every model on these rosters is in the battle already.")
    pick = Pick("model", "", options)
    side_id, member, name = (yield from ask(Form("Who joins the battle?", [pick])))[pick]
    muster = rules_of(store).muster
    if member:
        [profile] = yield from muster.complete([member.profile])
        return [(side_id, replace(member, profile=profile), f"Add {name}")]
    added = yield from muster.stand_ins(store)
    return [(side_id, Member(c.id, c.loadouts[0].profile), f"Add {c.name}") for c in added]


def refresh_model(session: Session, model_id: str) -> Asking[list[tuple[str, Member, str]]]:
    """Read a model's profile from its roster again. Returns what to give `Session.join`."""
    store = session.store
    side = next(side for side in session.overview.sides if any(m.id == model_id for m in side.models))
    candidates = force(store, side.id).candidates if store.find(Gang, side.id) else ()
    candidate = next((c for c in candidates if c.id == model_id and c.loadouts), None)
    if not candidate:
        raise Refused("That model is on no roster to read it from.")
    pick = Pick("set", "", [Option(loadout.profile, loadout.name) for loadout in candidate.loadouts])
    chosen = (yield from ask(Form(f"Which equipment set has {candidate.name}?", [pick])))[pick]
    [profile] = yield from rules_of(store).muster.complete([chosen])
    return [(side.id, Member(model_id, profile), f"Refresh {candidate.name}")]
