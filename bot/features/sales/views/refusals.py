"""Why something cannot be done, and the way out."""

from bot.core.i18n import phrase

REFUSALS = {
    "thing_due": phrase("First lay a thing: name a square, such as c3."),
    "hand_due": phrase("A hand is due now: fingers and a guess, such as 3/7."),
    "direction_due": phrase("A direction is due now: north, south, east or west."),
    "roll_due": phrase("The die is due now."),
    "no_such_roll": phrase("The die has no {pips}."),
    "thing_on_thing": phrase("There is already a thing on {square}."),
    "thing_on_corner": phrase("A thing can't go on {square}: someone starts in that corner."),
    "wall_ahead": phrase("A wall blocks you. Choose another way."),
    "trail_ahead": phrase("You can't enter the trail on {square}. Choose another way."),
    "own_thing_ahead": phrase("Your own thing on {square} blocks you. Choose another way."),
    "impossible_fingers": phrase("A hand shows {low} to {high} fingers. Throw again."),
    "impossible_guess": phrase("If you show {fingers}, the total is {low} to {high}. Guess again."),
    "not_boxed_in": phrase("That button is only for a player who cannot move."),
}
