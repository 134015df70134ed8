"""Why something cannot be done, and the way out."""

from bot.core.i18n import phrase

REFUSALS = {
    "no_such_game": phrase("I don't know that game. Start one with `/help`."),
    "no_game_here": phrase("You have no running game in this channel. Start one with `/help`."),
    "game_elsewhere": phrase(
        "You have no game in this channel, but you have one in <#{channel_id}>."
    ),
    "not_a_player": phrase("You are not playing in this game."),
    "time_has_run_out": phrase("A player's time has run out, so nothing was played."),
    "old_button": phrase("That button was old, so this tap made no move."),
}
