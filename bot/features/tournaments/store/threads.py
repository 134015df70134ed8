"""A tournament's threads. Discord limits how fast they are made, so each round uses the last's."""

from bot.core.db.sql import Sql
from bot.core.events import emit
from bot.features.matches.model.stored import VoidReason
from bot.features.tournaments.model.tournament import TOURNAMENT_CHANGED, Tournament
from bot.features.tournaments.store.reading import load_tournament

_IN_USE = "SELECT channel_id FROM matches WHERE guild_id = ?2 AND stage IS NOT NULL"


def add_thread(sql: Sql, number: int, thread_id: int) -> None:
    sql.change("INSERT OR IGNORE INTO tournament_threads VALUES (?, ?, 0)", number, thread_id)
    emit(sql, TOURNAMENT_CHANGED, number)


def thread_count(sql: Sql, number: int) -> int:
    """The lost ones too."""
    return int(sql.value("SELECT count(*) FROM tournament_threads WHERE tournament_id = ?", number))


def free_threads(sql: Sql, tournament: Tournament) -> list[int]:
    """Those without a game, be it the tournament's or one that members have started there."""
    query = (
        "SELECT thread_id FROM tournament_threads WHERE tournament_id = ?1 AND NOT lost"
        f" AND thread_id NOT IN ({_IN_USE}) ORDER BY thread_id"
    )
    return list(sql.column(query, tournament.id, tournament.guild_id))


def short_of_threads(sql: Sql, number: int) -> Tournament | None:
    """The tournament, if a game waits for one. A game that has just ended leaves its own free."""
    tournament = load_tournament(sql, number)
    is_waiting = any(each.needs_a_game for each in tournament.undecided)
    return tournament if is_waiting and not free_threads(sql, tournament) else None


def give_up_lost_threads(sql: Sql, tournament: Tournament) -> None:
    """Whoever has deleted or locked one has likely done so to the other idle ones, so all go."""
    games = (game for pairing in tournament.undecided for game in pairing.games)
    gone = {game.channel_id for game in games if game.void_reason is VoidReason.NOWHERE_TO_PLAY}
    if gone and gone.intersection(free := free_threads(sql, tournament)):
        sql.executemany(
            "UPDATE tournament_threads SET lost = 1 WHERE tournament_id = ? AND thread_id = ?",
            [(tournament.id, each) for each in free],
        )
