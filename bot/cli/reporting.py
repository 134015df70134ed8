"""`chalkyard status`. It only reads, and imports little, since a health check runs it often."""

import json
from datetime import UTC, datetime

from bot import __version__
from bot.cli.errors import stopping_on
from bot.core.db.daily_backups import DailyBackups
from bot.core.db.errors import CannotOpen
from bot.core.db.opening import as_stored, is_in_use
from bot.core.status_file import STALE_SECONDS, read_status
from bot.features.matches.store.reading import count_running
from bot.settings import BadSetting, load_settings


def print_status(*, as_json: bool) -> bool:
    """Returns whether a bot is running on the database, and is connected."""
    with stopping_on(BadSetting, CannotOpen):
        settings = load_settings()
        database, folder = settings.database, settings.backups
        running = is_in_use(database)
    told = read_status(database)
    answers = bool(running and told and not told.is_stale)
    connected = bool(answers and told and told.connected)
    version = told.version if running and told else __version__
    failure = told.backup_failure if told else ""
    made_at = DailyBackups(database, folder, 1).last_made_at() if folder else 0
    last_backup = f"{datetime.fromtimestamp(made_at, UTC):%FT%TZ}" if made_at else None
    games, fault = 0, ""
    try:
        with as_stored(database) as (sql, _):
            games = count_running(sql)
    except CannotOpen as error:
        fault = str(error)
    if as_json:
        found = {"running": running, "connected": connected, "version": version, "games": games}
        more = {"last_backup": last_backup, "backup_failure": failure, "database_fault": fault}
        print(json.dumps(found | {key: value or None for key, value in more.items()}))
        return connected
    if not running:
        print(f"Chalkyard {version} is not running on {database}.")
    elif not answers:
        print(f"{database} is in use, but no bot has reported on it for {STALE_SECONDS} s.")
    else:
        state = "is connected" if connected else "is not connected"
        print(f"Chalkyard {version} is running on {database}, and {state} to Discord.")
    print(fault or f"Unfinished games: {games:,}.")
    print(f"Last daily backup: {last_backup or 'none'}." if folder else "Daily backups are off.")
    if failure:
        print(f"The last try at a backup failed. {failure}")
    return connected
