"""`chalkyard doctor`: what a start needs. It connects to nothing, and changes nothing.

Each check returns what it found, or raises with a sentence that names the way out.
"""

import os
import re
import shutil
import socket
import ssl
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.cli.errors import Stop
from bot.core.db.daily_backups import SPARE_BYTES
from bot.core.db.errors import CannotOpen
from bot.core.db.opening import as_stored, check_place, is_in_use, migrations
from bot.settings import BadSetting, Settings, load_settings
from renderers.fonts import can_draw

_MISTAKEN_FOR_THE_TOKEN = {
    r"\d{17,20}": "the application's id",
    r"[0-9a-f]{64}": "the public key",
    r"[\w-]{32}": "the client secret",
}
_LETTERS = {"Latin": "a", "Greek": "λ", "Japanese": "ゆ"}
"""One from each typeface."""


def examine() -> bool:
    """Returns whether every check passed."""
    try:
        settings = load_settings(with_token=True)  # once, since .env may be a pipe
    except BadSetting as error:
        print(f"FAIL  settings: {error}")
        passed = [False]
    else:
        passed = []
        for check in (_settings, _token, _database, _backups, _disk, _metrics):
            passed.append(_passes(check.__name__.lstrip("_"), partial(check, settings)))
    passed += [_passes("fonts", _fonts), _passes("certificates", _certificates)]
    return all(passed)


def _passes(name: str, check: Callable[[], str]) -> bool:
    try:
        print(f"ok    {name}: {check()}")
    except (Stop, BadSetting, CannotOpen, OSError) as error:
        print(f"FAIL  {name}: {error}")
        return False
    return True


def _settings(settings: Settings) -> str:
    address = settings.chalkyard_metrics
    in_force = {
        "discord_token": "set" if settings.has_token else "not set",
        "chalkyard_db": settings.database.resolve(),
        "chalkyard_rate_limits": "on" if settings.chalkyard_rate_limits else "off",
        "chalkyard_test_server": settings.chalkyard_test_server or "none",
        "chalkyard_backups": settings.backups.resolve() if settings.backups else "off",
        "chalkyard_backups_kept": settings.chalkyard_backups_kept,
        "chalkyard_metrics": f"{address.host}:{address.port}" if address else "off",
    }
    lines = (f"{n.upper()}: {in_force[n]} ({settings.source(n)})" for n in Settings.model_fields)
    return "\n        ".join(["These are in force.", *lines])


def _token(settings: Settings) -> str:
    if re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token := settings.token()):
        return "It has a token's three parts. Only Discord can tell if it is good."
    like = (what for shape, what in _MISTAKEN_FOR_THE_TOKEN.items() if re.fullmatch(shape, token))
    raise Stop(
        f"DISCORD_TOKEN looks like {next(like, 'something else')}, where a token has three parts "
        "with dots between: in the Developer Portal, under Bot, choose Reset Token."
    )


def _database(settings: Settings) -> str:
    check_place(path := settings.database)
    if not path.exists() or not path.stat().st_size:
        return "There is none yet. The first start makes it."
    with as_stored(path) as (sql, version):
        if (verdict := " ".join(sql.value("PRAGMA quick_check(1)").split())) != "ok":
            raise Stop(f"It is damaged ({verdict}): `chalkyard restore` a backup.")
    newest = len(migrations())
    upgrade = f" The next start backs it up, and makes it format {newest}." * (version < newest)
    in_use = " A bot is running on it." * is_in_use(path)
    return f"It is sound: format {version}, {_megabytes(path.stat().st_size)}.{upgrade}{in_use}"


def _backups(settings: Settings) -> str:
    if not settings.backups:
        return "None is made."
    nearest = _nearest_that_exists(settings.backups)
    if not nearest.is_dir() or not os.access(nearest, os.R_OK | os.W_OK | os.X_OK):
        raise Stop(f"{nearest} is not a folder that this user may write to: see CHALKYARD_BACKUPS.")
    return "Their folder can be written to."


def _disk(settings: Settings) -> str:
    """A backup takes the database's size, and so does compacting it."""
    database = settings.database
    needed = SPARE_BYTES + (2 * database.stat().st_size if database.is_file() else 0)
    folders = [_nearest_that_exists(each) for each in (database.parent, settings.backups) if each]
    free, fullest = min((shutil.disk_usage(each).free, each) for each in folders)
    if free < needed:
        raise Stop(f"{fullest} has {_megabytes(free)} free: make that {_megabytes(needed)}.")
    return f"{_megabytes(free)} free, where {_megabytes(needed)} would do."


def _metrics(settings: Settings) -> str:
    if not (address := settings.chalkyard_metrics):
        return "They are off."
    if is_in_use(settings.database):
        return "Their port was not tried, since the bot is running."
    try:
        family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
        socket.create_server(address, family=family).close()
    except OSError as error:
        raise Stop(f"They cannot be served ({error.strerror}): change CHALKYARD_METRICS.") from None
    return "Their port is free."


def _fonts() -> str:
    try:
        missing = [script for script, letter in _LETTERS.items() if not can_draw(letter)]
    except OSError as error:
        raise Stop(f"One cannot be opened ({error}): install Chalkyard again.") from None
    if missing:
        raise Stop(f"{missing[0]} cannot be drawn: install Chalkyard again.")
    return f"They draw {', '.join(_LETTERS)}."


def _certificates() -> str:
    count = ssl.create_default_context().cert_store_stats()["x509_ca"]
    # Those in a folder are not counted, since they are loaded only when needed.
    folder = ssl.get_default_verify_paths().capath
    if not count and not (folder and any(Path(folder).glob("*.0"))):
        raise Stop(
            'Python has no root certificates: on macOS, run "Install Certificates.command"; '
            "elsewhere, install the system's ca-certificates, or set SSL_CERT_FILE."
        )
    return f"Python has {count} root certificates." if count else f"The roots are in {folder}."


def _nearest_that_exists(path: Path) -> Path:
    return next(each for each in (path.resolve(), *path.resolve().parents) if each.exists())


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
