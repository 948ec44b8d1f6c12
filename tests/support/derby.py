"""A tiny game that shares nothing with the real ones: karts that drive and bump until one side is out."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from ashroad.engine.dice import Passes, Sum
from ashroad.engine.errors import Refused
from ashroad.engine.forms import Flag, Form, Number, Option, Text, ask, choose
from ashroad.engine.game import (
    Badge,
    Command,
    Diagram,
    ModelLine,
    Offer,
    Overview,
    Panel,
    Plan,
    Refusal,
    SideLines,
    Stat,
    Tone,
    WeaponRow,
)
from ashroad.engine.rolls import Throw, roll
from ashroad.engine.steps import step
from ashroad.engine.table import Field, Thing, field_types
from ashroad.services.battle import battles
from ashroad.services.battle.crew import Crew
from ashroad.services.battle.muster import Candidate, Force, Loadout
from ashroad.services.games import GAMES, Rules
from ashroad.store.records import Gang, Model, new_id
from ashroad.store.store import Store


class Paint(StrEnum):
    SHINY = "shiny"
    SCUFFED = "scuffed"


@dataclass(frozen=True)
class Build:
    name: str
    hull: int
    paints: tuple[Paint, ...] = (Paint.SHINY,)


class Kart(Thing):
    build = Field[Build | None](None)
    team = Field[str]("")
    dents = Field[int](0)
    done = Field[bool](False)
    paint = Field[frozenset[Paint]](frozenset())

    @property
    def out(self):
        return self.dents >= self.build.hull


class Track(Thing):
    teams = Field[tuple[tuple[str, str], ...]](())
    karts = Field[tuple[str, ...]](())
    lap = Field[int](1)
    need = Field[int](4)
    drove = Field[str]("")


def track(table):
    return table.thing(Track, "track")


def karts(table):
    return [table.thing(Kart, id) for id in track(table).karts]


def rivals(kart):
    return [other for other in karts(kart.table) if other.team != kart.team and not other.out]


@step
def drive(kart, forced=False):
    kart.table.announce(f"{kart.build.name} · Drive", corrected=forced)
    kart.done, track(kart.table).drove = True, kart.id
    return []


@step
def bump(kart, rolled):
    kart.table.announce(f"{kart.build.name} · Bump")
    kart.done, track(kart.table).drove = True, ""
    target = yield from choose("Whom?", "", [Option(k, k.build.name) for k in rivals(kart)], stops=True)
    if not rolled:
        return [dent(target, (yield from choose("Dents", "", [Option(n, str(n)) for n in range(3)])))]
    if (yield from roll("Aim", kart.build.name, Throw("aim", Passes(track(kart.table).need)))):
        return [dent(target, (yield from roll("Dents", kart.build.name, Throw("dents", Sum()))))]
    return []


@step
def dent(kart, dents):
    kart.dents += dents
    kart.paint |= {Paint.SCUFFED}
    kart.table.say(f"{kart.build.name} takes {dents}")
    kart.table.tally("dents", kart.id, "Bump", dents)
    return []


@step
def next_lap(course):
    course.lap += 1
    course.drove = ""
    course.table.announce(f"Lap {course.lap}")
    for kart in karts(course.table):
        kart.done = False
    return []


NEED = Number("need", "Roll needed to bump", 4, 2, 6)


class Derby:
    field_types = field_types(Kart, Track)

    def options(self, sides):
        return Form("Derby", [NEED, Flag("rain", "It rains", minor=True)])

    def deploy(self, table, sides, options, settings):
        table.announce("The flag drops")
        track(table).teams = tuple((side.id, side.name) for side in sides)
        track(table).need = options[NEED]
        for side in sides:
            for member in side.members:
                self.join(table, side.id, member)

    def join(self, table, side, member):
        kart = table.thing(Kart, member.id)
        kart.build, kart.team = member.profile, side
        if member.id not in track(table).karts:
            track(table).karts += (member.id,)
            kart.done = member.reserve

    def overview(self, table):
        course, everyone = track(table), karts(table)
        left = tuple(dict.fromkeys(kart.team for kart in everyone if not kart.out))
        over = len(left) < min(2, len(course.teams))
        waiting = [kart.id for kart in everyone if not kart.done and not kart.out]
        sides = tuple(
            SideLines(id, name, "Racing", tuple(self._line(kart) for kart in everyone if kart.team == id))
            for id, name in course.teams
        )
        return Overview(
            course.lap,
            ("Race", "Pits"),
            "Race" if waiting else "Pits",
            "The race is over" if over else "Anyone may go",
            sides,
            focus=next(iter(waiting), ""),
            prompt=None if waiting or over else Offer(Command("lap"), "Next lap", "N"),
            follow_ups=(Offer(Command("crash", course.drove), "Crash…", "H"),) if course.drove else (),
            tools=(Offer(Command("crash"), "Dent", "Ctrl+H"), Offer(Command("lap"), "End the lap", "Ctrl+E")),
            over=over,
            winners=left if over else (),
        )

    def _line(self, kart):
        badge = Badge("Out", Tone.BAD) if kart.out else Badge("Racing", Tone.GOOD, "Still on the track")
        pips = (max(kart.build.hull - kart.dents, 0), kart.build.hull)
        return ModelLine(kart.id, kart.build.name, "Kart", (badge,), pips, not kart.done, kart.out)

    def panel(self, table, model):
        kart = table.thing(Kart, model)
        idle = "It is out." if kart.out else "It has had its go." if kart.done else ""
        chance = Fraction(7 - track(table).need, 6)
        offers = [
            Offer(Command("drive", model), "Drive", "D", "Go", "Roll on.", diagram=Diagram('6"', pivot=90)),
            Offer(Command("drive", model, "pit"), "Pit stop", "P", group="Detours…"),
            Offer(Command("drive", model, "ramp"), "Ramp", group="Detours…"),
        ]
        if rivals(kart):
            offers.append(Offer(Command("bump", model), "Bump", "B", "Go", "Dent a rival.", chance=chance))
        return Panel(
            kart.build.name,
            "Kart",
            self._line(kart).badges,
            (Stat("Hull", str(kart.build.hull - kart.dents), tip="What is left of it"),),
            ("Part", "Need", "Notes"),
            (WeaponRow(("Bumper", f"{track(table).need}+", "Rubber"), (Badge("Rubber", tip="Bounces"),)),),
            (Badge("Horn", tip="Loud"),),
            () if idle else tuple(offers),
            (Refusal("Drive", idle, Command("force", model)),) if idle else (Refusal("Fly", "No wings."),),
            idle,
            (int(not idle), 1),
            end=None if idle else Offer(Command("drive", model, "end"), "Pass", "E"),
        )

    def start(self, table, command):
        kart = table.thing(Kart, command.model)
        match command.name:
            case "lap":
                return Plan("Next lap", "", next_lap(track(table)))
            case "crash":
                return Plan("Crash", "", dent(kart, 1))
            case "force":
                return Plan("Drive", "", drive(kart, True))
            case "drive" if not kart.done:
                return Plan("Drive", kart.build.name, drive(kart))
            case "bump" if not kart.done:
                quick = None if command.detail else Command("bump", kart.id, "result")
                return Plan("Bump", kart.build.name, bump(kart, not command.detail), quick)
        raise Refused("That is not on offer.")


class Garage:
    def force(self, store, gang_id):
        candidates = tuple(
            Candidate(
                model.id,
                model.data["name"],
                "Kart",
                tuple(
                    Loadout(f"Hull {n}", Build(model.data["name"], n), 10 * n) for n in model.data["hulls"]
                ),
                model.data.get("broken", ""),
            )
            for model in store.models(gang_id)
        )
        return Force(gang_id, store.get(Gang, gang_id).name, candidates, 500)

    def stand_ins(self, store):
        name = Text("name", "Name", "Stranger")
        told = (yield from ask(Form("Who is it?", [name])))[name]
        return [Candidate(new_id(), told, "Kart", (Loadout("", Build(told, 3)),))]

    def complete(self, profiles):
        hull, whole = Number("hull", "Hull", 2, 1), []
        for build in profiles:
            known = build.hull or (yield from ask(Form(f"How strong is {build.name}?", [hull])))[hull]
            whole.append(Build(build.name, known))
        return whole


def campaign(path, monkeypatch):
    """Reds have Ada, Bo (two sets) and the broken Cy. Blues have Di and Ed."""
    monkeypatch.setitem(GAMES, "derby", lambda: Rules(Derby(), Garage()))
    store = Store.create(path, name="Derby", game="derby")
    teams = {
        "Reds": [("Ada", [3], ""), ("Bo", [3, 5], ""), ("Cy", [3], "No wheels")],
        "Blues": [("Di", [3], ""), ("Ed", [4], "")],
    }
    with store.operation("Sign up") as op:
        for position, (team, members) in enumerate(teams.items()):
            gang = op.put(Gang(id=team, name=team, position=position))
            for name, hulls, broken in members:
                op.put(Model(id=name, gang_id=gang.id, data={"name": name, "hulls": hulls, "broken": broken}))
    return store


def crews(store):
    return [Crew(battles.force(store, team)) for team in ("Reds", "Blues")]
