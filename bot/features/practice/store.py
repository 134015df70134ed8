"""Each member's newest practice."""

import json

from bot.core.db.sql import Row, Sql
from bot.core.refusals import NotAllowed
from bot.features.members import store as members
from bot.features.members.model import Person
from bot.features.practice.model import Practice
from bot.games import Game, replay
from bot.games.levels import Level


def begin(sql: Sql, person: Person, guild_id: int, seat: int, level: Level, game: Game) -> int:
    """In place of their last. From a DM, `person` has no server, and must be known in that one."""
    known = members.find_user(sql, guild_id, person.user_id)
    if not (member := members.identify(sql, person) if person.guild_id else known):
        raise NotAllowed("practice_needs_a_server")
    sql.change("DELETE FROM practices WHERE member_id = ?", member.id)
    record, inherited = json.dumps(game.record()), len(game.actions)
    return sql.insert_row(
        "practices", member_id=member.id, seat=seat, level=level, record=record, inherited=inherited
    )


def load(sql: Sql, practice_id: int, user_id: int) -> Practice:
    query = "SELECT practices.* FROM practices JOIN members ON members.id = member_id"
    if not (
        row := sql.first(f"{query} WHERE (practices.id, user_id) = (?, ?)", practice_id, user_id)
    ):
        raise NotAllowed("practice_is_gone")
    return practice_from(row)


def practice_from(row: Row) -> Practice:
    game, level = replay(json.loads(row["record"])), Level(row["level"])
    return Practice(row["id"], row["version"], row["seat"], level, game, row["inherited"])


def save(sql: Sql, practice: Practice, game: Game) -> None:
    if not sql.change(
        "UPDATE practices SET record = ?, version = version + 1 WHERE (id, version) = (?, ?)",
        json.dumps(game.record()),
        practice.id,
        practice.version,
    ):
        raise NotAllowed("practice_has_moved_on")


def practice_of(sql: Sql, member_id: int) -> dict[str, object] | None:
    """For `/privacy export`."""
    row = sql.first("SELECT * FROM practices WHERE member_id = ?", member_id)
    if not row:
        return None
    return {**json.loads(row["record"]), "seat": row["seat"], "level": row["level"]}
