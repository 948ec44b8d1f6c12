"""Everything that a battle remembers. Field names are stored in campaign files."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, cast

from ashroad.engine.table import Field, Table, Thing, field_types
from ashroad.necromunda.profile import Kind, Profile, Stats

from .rules import Rules, rules_of
from .weapons import Mode, modes_of


class Status(StrEnum):
    MOBILE = "mobile"
    STALLED = "stalled"
    WRECKED = "wrecked"
    ACTIVE = "active"
    ENGAGED = "engaged"
    PINNED = "pinned"
    SERIOUSLY_INJURED = "seriously_injured"
    OUT_OF_ACTION = "out_of_action"
    RESERVE = "in_reserve"
    ABSENT = "absent"

    @cached_property
    def label(self) -> str:
        return self.replace("_", " ").title().replace(" Of ", " of ")


VEHICLE_STATUSES = (Status.MOBILE, Status.STALLED, Status.WRECKED)
STANDING = (Status.ACTIVE, Status.ENGAGED)
PRONE = (Status.PINNED, Status.SERIOUSLY_INJURED)
FIGHTER_STATUSES = (*STANDING, *PRONE, Status.OUT_OF_ACTION)
GONE = frozenset({Status.WRECKED, Status.OUT_OF_ACTION, Status.RESERVE, Status.ABSENT})


class Facing(StrEnum):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


class Phase(StrEnum):
    PRIORITY = "Priority"
    ACTION = "Action"
    END = "End"


class Perch(StrEnum):
    HULL = "hull"
    SECURE = "secure"
    CAGE = "cage"


class Standing(NamedTuple):
    """A named modifier that the players have put on a model or the battle."""

    name: str
    value: int
    test: str


class Drive(NamedTuple):
    """A move as a collision sees it. `m` is the Movement that the impact table is read at."""

    model: str
    m: int
    ram: bool = False
    coasting: bool = False  # it stops at whatever it touches
    rolling: bool = False


Names = frozenset[str]


class Battle(Thing):
    gang_ids = Field[tuple[str, ...]](())  # in Priority order
    round = Field[int](0)
    phase = Field[Phase](Phase.PRIORITY)
    turn = Field[str]("")  # nobody's when turn order is not kept
    actor = Field[str]("")
    group = Field[tuple[str, ...]](())
    opened = Field[bool](False)  # somebody has activated this round
    last_move = Field[Drive | None](None)
    alarms = Field[tuple[str, ...]](())  # casualties whose friends have yet to test their Nerve
    smoke = Field[int](0)
    flares = Field[int](0)
    burrowing = Field[tuple[tuple[str, str], ...]](())  # the shooter and weapon of each marker
    modifiers = Field[tuple[Standing, ...]](())
    campaign = Field[bool](False)
    visibility = Field[int](0)
    ash_wastes = Field[bool](False)
    rolling_roads = Field[bool](False)
    notes = Field[tuple[str, ...]](())
    last_round = Field[int](0)
    until_cleared = Field[bool](False)
    over = Field[bool](False)
    winners = Field[tuple[str, ...]](())

    @staticmethod
    def on(table: Table) -> "Battle":
        return table.thing(Battle, "")

    def gang(self, id: str) -> "Gang":
        return self.table.thing(Gang, f"gang:{id}")

    def model(self, id: str) -> "Model":
        profile = cast(Profile, self.table.values.get((id, "profile"), None))
        return self.table.thing(Vehicle if profile.kind == Kind.VEHICLE else Fighter, id)

    @property
    def gangs(self) -> list["Gang"]:
        return [self.gang(id) for id in self.gang_ids]

    @property
    def models(self) -> list["Model"]:
        return [model for gang in self.gangs for model in gang.models]


class Gang(Thing):
    name = Field[str]("")
    seat = Field[int](0)  # its place on the screen, which Priority does not change
    model_ids = Field[tuple[str, ...]](())
    size = Field[int](0)
    points = Field[int](0)
    home_turf = Field[bool](False)
    yielding = Field[bool](False)  # it will fail its next Bottle check on purpose
    bottled = Field[bool](False)
    has_quit = Field[bool](False)
    _listed: tuple[tuple[str, ...], tuple["Model", ...]] = (), ()  # the last `model_ids`, with their handles

    @property
    def side(self) -> str:
        return self.id.removeprefix("gang:")

    @property
    def models(self) -> list["Model"]:
        ids = self.model_ids
        if ids is not self._listed[0]:
            self._listed = ids, tuple(map(Battle.on(self.table).model, ids))
        return list(self._listed[1])


class Model(Thing):
    profile = Field[Profile](Profile("", Kind.FIGHTER, Stats()))
    side = Field[str]("")
    status = Field[Status](Status.ABSENT)
    fled = Field[bool](False)
    ready = Field[bool](False)
    broken = Field[bool](False)
    concussed = Field[bool](False)
    blaze = Field[bool](False)
    blind = Field[bool](False)
    misses_a_round = Field[bool](False)
    insane = Field[bool](False)
    revealed = Field[bool](False)
    speeding = Field[bool](False)  # on Rolling Roads, it went further than its Movement
    left_as = Field[Status | None](None)  # its status when the Rolling Roads left it behind
    modifiers = Field[tuple[Standing, ...]](())

    out_of_ammo = Field[Names](frozenset())  # magazines
    jammed = Field[Names](frozenset())  # weapons
    destroyed = Field[Names](frozenset())  # weapons
    spent = Field[Names](frozenset())  # profiles and rules, for the battle
    this_round = Field[Names](frozenset())  # once-a-round uses and round-long effects

    acting = Field[bool](False)
    ordered = Field[bool](False)  # acting on an Order, which costs no Ready marker
    actions_left = Field[int](0)
    used = Field[tuple[str, ...]](())
    aim = Field[int](0)
    boost = Field[int](0)  # extra Movement for this activation
    possessed = Field[bool](False)  # Insane, and run by the opponent for this activation
    deflected = Field[int](0)  # hits of the attack in hand that its field has stopped

    @cached_property
    def name(self) -> str:
        return self.profile.name

    @cached_property
    def stats(self) -> Stats:
        return self.profile.stats

    @cached_property
    def rules(self) -> Rules:
        p = self.profile
        return rules_of((), tuple(filter(None, (*p.skills, *p.gear, *p.rules, *p.lasting, p.locomotion))))

    @cached_property
    def modes(self) -> tuple[Mode, ...]:
        return modes_of(self.profile)

    @cached_property
    def battle(self) -> Battle:
        return Battle.on(self.table)

    @cached_property
    def gang(self) -> Gang:
        return self.battle.gang(self.side)

    @cached_property
    def player(self) -> str:
        return self.gang.name

    @cached_property
    def opponent(self) -> str:
        others = [gang.name for gang in self.battle.gangs if gang is not self.gang]
        return others[0] if len(others) == 1 else "An opponent"

    @property
    def in_play(self) -> bool:
        return self.status not in GONE

    @property
    def exposed(self) -> bool:
        """On the battlefield, where it can be seen, hit and counted as near."""
        return self.in_play

    @property
    def m(self) -> int:
        return self.stats.m + self.boost

    @property
    def friends(self) -> list["Model"]:
        return [model for model in self.gang.models if model is not self and model.exposed]

    @property
    def enemies(self) -> list["Model"]:
        rivals = (gang for gang in self.battle.gangs if gang is not self.gang)
        return [model for gang in rivals for model in gang.models if model.exposed]

    @property
    def targets(self) -> list["Model"]:
        return self.friends if self.possessed else self.enemies

    @property
    def others(self) -> list["Model"]:
        return self.enemies + self.friends

    @property
    def left_behind(self) -> bool:
        return self.status == Status.RESERVE and self.left_as is not None

    @property
    def beast(self) -> bool:
        return self.profile.category == "Exotic Beast"

    def say(self, text: str) -> None:
        self.table.say(text)

    def lose_ready(self) -> None:
        """It has no Ready marker, and no actions left if it was acting."""
        self.ready = False
        self.actions_left = 0


class Vehicle(Model):
    hp = Field[int](0)
    driver_wounds = Field[int](0)
    blacked_out = Field[bool](False)
    engine_capped = Field[bool](False)
    drive_damage = Field[int](0)
    turned_over = Field[bool](False)
    burn_out = Field[int](0)
    surge = Field[int](0)  # extra Movement for the next Move or Ram

    def toughness(self, facing: Facing) -> int:
        toughness: int = getattr(self.stats, facing)
        return toughness

    @cached_property
    def fighters(self) -> list["Fighter"]:
        return [model for model in self.battle.models if isinstance(model, Fighter)]

    def riders(self, *perches: Perch) -> list["Fighter"]:
        return [f for f in self.fighters if f.aboard == self.id and f.perch in perches and f.in_play]


class Fighter(Model):
    wounds = Field[int](0)
    flesh_wounds = Field[int](0)
    webbed = Field[bool](False)
    gunked = Field[bool](False)
    engaged_with = Field[Names](frozenset())
    aboard = Field[str]("")
    perch = Field[Perch](Perch.HULL)
    fled_hurt = Field[bool](False)
    downed_by = Field[str]("")  # who was paid XP for its Serious Injury in this activation

    @property
    def toughness(self) -> int:
        return self.stats.t - self.flesh_wounds

    @property
    def m(self) -> int:
        return max(1, self.stats.m + self.boost - self.gunked)

    @property
    def prone(self) -> bool:
        return self.status in PRONE

    @property
    def caged(self) -> bool:
        return self.perch == Perch.CAGE

    @property
    def exposed(self) -> bool:
        return self.in_play and not self.caged

    @property
    def opponents(self) -> list["Fighter"]:
        """Those that it is Engaged with."""
        return [self.table.thing(Fighter, id) for id in sorted(self.engaged_with)]

    @property
    def vehicle(self) -> Vehicle | None:
        return self.table.thing(Vehicle, self.aboard) if self.aboard else None

    def get_off(self) -> None:
        self.aboard, self.perch = "", Perch.HULL


FIELD_TYPES = field_types(Battle, Gang, Vehicle, Fighter)
