"""Necromunda, as the battle screen sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from ashroad.engine.forms import Facts, Form
from ashroad.engine.game import Command, Game, Member, Overview, Panel, Plan, Side
from ashroad.engine.table import Table

from . import commands, deployment, views
from .state import FIELD_TYPES, Battle


class Necromunda:
    field_types = FIELD_TYPES

    def options(self, sides: Sequence[Side]) -> Form:
        return deployment.options(sides)

    def deploy(
        self, table: Table, sides: Sequence[Side], options: Facts, settings: Mapping[str, Any]
    ) -> None:
        deployment.deploy(Battle.on(table), sides, options)

    def join(self, table: Table, side: str, member: Member) -> None:
        battle = Battle.on(table)
        what = "has a new profile" if member.id in battle.gang(side).model_ids else "joins the battle"
        table.announce(f"{member.profile.name} {what}", corrected=True)
        deployment.join(battle, side, member)

    def overview(self, table: Table) -> Overview:
        return views.overview(Battle.on(table))

    def panel(self, table: Table, model: str) -> Panel:
        return views.panel(Battle.on(table).model(model))

    def start(self, table: Table, command: Command) -> Plan:
        return commands.start(Battle.on(table), command)


GAME: Game = Necromunda()
