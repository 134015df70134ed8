"""The `chalkyard` command. Each subcommand imports what it needs, so `replay` starts quickly."""

import asyncio
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot import __version__
from bot.cli.errors import Stop, stopping_on
from bot.games.levels import Level

app = typer.Typer(
    help="A Discord bot that hosts Blockade and Season Sales. With no command, it runs if "
    "DISCORD_TOKEN is set, and otherwise opens the playground.",
    add_completion=False,
    # Its tracebacks can show local variables, and the token is one.
    pretty_exceptions_enable=False,
)
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


@app.callback(invoke_without_command=True)
def default(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", help="Print the version, and the format that it stores.")
    ] = False,
) -> None:
    if version:
        from bot.core.db.opening import migrations

        print(f"Chalkyard {__version__}, stored format {len(migrations())}")
        raise typer.Exit
    if context.invoked_subcommand:
        return
    from bot.settings import BadSetting, load_settings

    with stopping_on(BadSetting):
        has_token = load_settings(with_token=True).has_token
    if has_token:
        run()
    else:
        print("No DISCORD_TOKEN is set, in the environment or in .env, so Discord is left alone.")
        playground()


@app.command()
def run() -> None:
    """Connect to Discord and register the slash commands."""
    from bot.cli.running import run_bot

    asyncio.run(run_bot())


@app.command()
def doctor() -> None:
    """Check what a start needs, without connecting. Exits 1 if something is missing."""
    from bot.cli.examining import examine

    raise typer.Exit(0 if examine() else 1)


@app.command()
def status(as_json: AsJson = False) -> None:
    """Say how the bot is. Exits 0 only if it is running on this database, and is connected."""
    from bot.cli.reporting import print_status

    raise typer.Exit(0 if print_status(as_json=as_json) else 1)


@app.command()
def playground(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 is any that is free.")
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Play with the bot in a simulated server, in a local browser. It needs no token."""
    from bot.cli.trying import run_playground

    asyncio.run(run_playground(port, browser=not no_browser))


@app.command()
def replay(
    file: Annotated[str, typer.Argument(help="One record, or one a line; - is standard input.")],
    as_json: AsJson = False,
    frames: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write one record's boards as 0000.png, 0001.png, …"),
    ] = None,
    gif: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one record's animated replay.")
    ] = None,
    suggest: Annotated[
        Level | None,
        typer.Option(
            case_sensitive=False, help="Add the computer's move for the first waiting seat."
        ),
    ] = None,
    review: Annotated[
        bool, typer.Option("--review", help="Add the chances and the mistakes of a game for two.")
    ] = False,
    think: Annotated[
        int | None,
        typer.Option(
            metavar="MS",
            min=0,
            max=600_000,
            help="The most time for a suggestion (default: 1000), or to review a turn (200).",
        ),
    ] = None,
) -> None:
    """Play game records through the rules, and print how each ends."""
    from bot.cli.replaying import Wanted, replay_file

    if think is not None and not (suggest or review):
        raise Stop(
            "--think is the time for a suggestion or a review: add --suggest easy, normal or "
            "hard, or --review."
        )
    wanted = Wanted(as_json, frames, gif, suggest, think, review)
    raise typer.Exit(0 if replay_file(file, wanted) else 1)


@app.command()
def puzzles(
    count: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Only the first N. Default: all.")
    ] = None,
) -> None:
    """Print the daily puzzles that ship, with their solutions, one a line."""
    from bot.features.puzzles.model import shipped

    for line in shipped()[:count]:
        print(line)


@app.command()
def export(
    tournaments: Annotated[
        bool, typer.Option("--tournaments", help="Print every tournament instead.")
    ] = False,
) -> None:
    """Print every started game as a record, one a line."""
    from bot.cli.bookkeeping import export_games, export_tournaments

    raise typer.Exit(0 if (export_tournaments if tournaments else export_games)() else 1)


@app.command()
def audit(as_json: AsJson = False) -> None:
    """Recompute the ledger, the results and the ratings. Exits 1 if anything is off."""
    from bot.cli.bookkeeping import audit_database

    raise typer.Exit(0 if audit_database(as_json=as_json) else 1)


@app.command()
def backup(
    file: Annotated[str, typer.Argument(help="A new file, or an earlier backup to replace.")],
) -> None:
    """Write a consistent copy of the database. The bot may be running."""
    from bot.cli.bookkeeping import write_backup

    if file == "-" or file.endswith(("/", os.sep)):
        raise Stop(f"{file} is not a file's name: give one, such as backup.db.")
    asyncio.run(write_backup(Path(file)))


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="The backup. It is left as it is.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the bot first."""
    from bot.cli.restoring import restore_backup

    asyncio.run(restore_backup(file, ask=not yes))


@app.command()
def rerate() -> None:
    """Rebuild the ratings and standings from the stored games. Stop the bot first."""
    from bot.cli import upkeep

    asyncio.run(upkeep.rerate())


@app.command()
def forget(
    user_id: Annotated[int, typer.Argument(min=1, max=2**63 - 1, help="Their Discord id.")],
) -> None:
    """Delete a user's data in every server, as /privacy delete does. Stop the bot first."""
    from bot.cli import upkeep

    asyncio.run(upkeep.forget(user_id))


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        app(prog_name="chalkyard")
    except Stop as stop:
        sys.exit(str(stop))
    except OSError as error:
        # Python would try the failed write again on its way out, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(f"Reading or writing failed ({error.strerror}): check where the output goes.")
