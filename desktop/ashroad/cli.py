"""The `ashroad` command. Each subcommand imports what it needs, so none pays for Qt or SQL unasked."""

import gc
import io
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from ashroad.engine.errors import Refused

REFUSED = 2
# Whoever opens the file says what is wrong with it.
FILE = click.Path(path_type=Path, readable=False)


class _Commands(click.Group):
    """Whatever does not start with a subcommand is for the window."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = next(iter(args), "")
        word = first.isalpha() and not Path(first).exists()  # A mistyped subcommand, which click reports.
        if not (word or first in (*self.commands, "--version", *ctx.help_option_names)):
            args = ["open", *args]
        return super().parse_args(ctx, args)


@click.group(
    cls=_Commands,
    subcommand_metavar="[CAMPAIGN | --demo | COMMAND ...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="ashroad", message="Ashroad %(version)s")
def commands() -> None:
    """An offline campaign manager and battle tracker.

    With no command it opens the window: on the file CAMPAIGN, on a fresh copy of the demo campaign with
    --demo, or else on the campaign used last.
    """


@commands.command("open", hidden=True)
@click.argument("campaign", type=FILE, required=False)
@click.option("--demo", is_flag=True, help="Open a fresh copy of the demo campaign.")
def open_window(campaign: Path | None, demo: bool) -> int:
    """Open the window."""
    if campaign and demo:
        raise click.UsageError("Give a campaign or --demo, not both.")
    from ashroad.ui.app import run

    return run(campaign, demo)


@commands.command()
@click.argument("file", type=FILE)
def resolve(file: Path) -> None:
    """Play a situation file and print its exact odds as JSON."""
    from ashroad.services.situations import resolve_file

    answer, notes = resolve_file(file)
    click.echo(json.dumps(answer, indent=2))
    for note in notes:
        click.echo(f"ashroad: {note}", err=True)


@commands.command("list")
@click.argument("campaign", type=FILE)
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with stats and equipment.")
def list_gangs(campaign: Path, as_json: bool) -> None:
    """Print the gangs or forces and their models."""
    from ashroad.services import campaigns
    from ashroad.services.listings import listing_text

    with campaigns.open_read_only(campaign) as store:
        click.echo(listing_text(store, as_json))


@commands.command("import")
@click.argument("file", type=FILE)
@click.option("--into", "campaign", type=FILE, required=True, help="The campaign, which is made if need be.")
@click.option("--gang", default="", help="The gang's name, for a spreadsheet with no Gang column.")
@click.option("--column", multiple=True, metavar="HEADING=FIELD", help="Read a column as one of ours.")
@click.option("--replace", is_flag=True, help="Import a file that is older or has diverged.")
def import_gang(file: Path, campaign: Path, gang: str, column: tuple[str, ...], replace: bool) -> None:
    """Add or update a gang from YakTribe's JSON, a spreadsheet or a gang file."""
    from ashroad.services.exchange.command_line import import_file

    click.echo(import_file(file, campaign, gang, column, replacing=replace))


@commands.command()
@click.argument("campaign", type=FILE)
@click.option("--gang", help="Its name. A campaign's only gang needs none.")
@click.option("-o", "--output", type=FILE, required=True, help="A .json, .csv, .txt or .pdf file.")
@click.option("--paper", type=click.Choice(["A4", "Letter"], case_sensitive=False), default="A4")
@click.option("--landscape", is_flag=True, help="Turn the pages of a PDF.")
@click.option(
    "--pages",
    type=click.Choice(["cards", "roster", "reference"], case_sensitive=False),
    multiple=True,
    default=["cards"],
    help="What a PDF holds. Repeat it for more than one.",
)
def export(
    campaign: Path, gang: str | None, output: Path, paper: str, landscape: bool, pages: tuple[str, ...]
) -> None:
    """Write a gang file, a CSV, plain text or a PDF of cards, by the output's extension."""
    from ashroad.services import campaigns, saving
    from ashroad.services.exchange import exporting

    kind = output.suffix.lower()
    if kind not in (*exporting.FORMATS, ".pdf"):
        raise Refused(f"{output.name} should end in {', '.join(exporting.FORMATS)} or .pdf.")
    with campaigns.open_read_only(campaign) as store:
        chosen = exporting.gang_named(store, gang)
        if kind == ".pdf":
            from ashroad.ui.printing.headless import pdf_of

            content = pdf_of(chosen, pages, paper, landscape)
        else:
            content = exporting.FORMATS[kind](store, chosen.id)
        saving.save(store, output, content)
    click.echo(f"Wrote {chosen.name} to {output}.")


@commands.command()
@click.argument("campaign", type=FILE)
def check(campaign: Path) -> None:
    """Check a campaign's file and its books."""
    from ashroad.services.checking import check_campaign

    click.echo(check_campaign(campaign))


def tune_python() -> None:
    # By default Python looks for cycles every 700 new objects, which is many times in one click.
    gc.set_threshold(20_000)
    # Pydantic would read every installed package's metadata in search of plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def main(args: Sequence[str] | None = None) -> int:
    tune_python()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may not fit the console's encoding.
    try:
        return commands.main(args, prog_name="ashroad", standalone_mode=False) or 0
    except click.Abort:
        return 130
    except click.ClickException as error:
        message = f"{error.format_message()} See `ashroad --help`."
    except Refused as refusal:
        message = str(refusal)
    click.echo(f"ashroad: {' '.join(message.splitlines())}", err=True)
    return REFUSED
