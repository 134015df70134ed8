"""Why something cannot be done, and the way out."""

from bot.core.i18n import phrase

REFUSALS = {
    "long_side_not_longer": phrase(
        "A pitch of {long} by {short} will not do: make long the longer."
    ),
    "off_board": phrase("There is no {square}: the board runs from a1 to {last}."),
    "step_due": phrase(
        "A turn starts with a step: north, south, east or west. The bagball comes after."
    ),
    "bagball_due": phrase("A bagball is due now: name its tile, such as f5."),
    "step_off_pitch": phrase("That step would leave the pitch. Step another way."),
    "step_onto_bagball": phrase("You can't step onto the bagball on {square}. Step another way."),
    "jump_off_pitch": phrase(
        "You can't jump your opponent: the pitch ends behind them. Step another way."
    ),
    "jump_onto_bagball": phrase(
        "You can't jump your opponent: a bagball is behind them, on {square}. Step another way."
    ),
    "bagball_on_token": phrase("A bagball can't go on {square}: a token stands there."),
    "bagball_on_bagball": phrase("There is already a bagball on {square}."),
    "bagball_on_start": phrase("A bagball can't go on {square}: a flag is there."),
    "bagball_near_start": phrase("Your first bagball can't go on {square}: it is next to a flag."),
    "cuts_off_opponent": phrase(
        "A bagball on {square} would leave your opponent no route to their flag."
    ),
    "cuts_off_self": phrase("A bagball on {square} would leave you no route to your flag."),
    "too_soon_to_run": phrase("**Run for it** works only when no bagballs are left."),
    "token_in_the_way": phrase("The other token is in your way, so take this step yourself."),
}
