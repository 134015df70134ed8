"""Why something cannot be done, and the way out."""

from bot.core.i18n import phrase

REFUSALS = {
    "no_game_yet": phrase(
        "You have played no game in this server yet. Put a game's number in `game`, or "
        "start one with `/help`."
    ),
    "nothing_to_replay": phrase("Game {number} has not started, so there is nothing to replay."),
    "game_out_of_sight": phrase(
        "Game {number} is in a channel that you can't see. Ask one of its players for the replay."
    ),
    "too_many_replays": phrase("You can ask for {limit} replays a minute. Try again <t:{at}:R>."),
    "too_busy_to_replay": phrase("I am too busy to make that replay now. Try again in a minute."),
    "no_such_number": phrase(
        "This server has no game {number}. A game's number is shown above its board."
    ),
}
