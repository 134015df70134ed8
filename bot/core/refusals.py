"""A sentence for every reason code: the cause, and the way out."""

import json
from collections.abc import Iterable
from typing import cast

from bot.core.i18n import OPTION, either, listed, phrase, say, translated
from bot.core.words import bold, isolated, plain
from bot.games import Refusal

SENTENCES = {
    "not_a_record": phrase(
        'A record must be a JSON object, such as {{"game": "sales", "actions": []}}.'
    ),
    "unknown_game": phrase('"game" must be {known}.'),
    "unknown_rules": phrase(
        'This release plays "rules" {known} only; a later one may know the record\'s.'
    ),
    "rules_not_a_number": phrase('"rules" must be a whole number, or be left out.'),
    "options_not_an_object": phrase('"options" must be an object, or be left out.'),
    "no_actions": phrase('A record needs "actions", a list such as ["1 e", "1 h5"].'),
    "unknown_option": phrase("There is no option {text}: use {known}."),
    "bad_option": phrase('The option "{option}" must be {allowed}.'),
    "unreadable_action": phrase(
        'An action reads like "1 e", "1 f5", "2 3/7", "roll 4" or "1 resign".'
    ),
    "unreadable_move": phrase("I can't read that move."),
    "game_over": phrase("The game is over."),
    "no_such_seat": phrase("This game has no seat {seat}."),
    "dropped_out": phrase("You are out of this game."),
    "not_your_turn": phrase("It is not your turn."),
    "nothing_to_undo": phrase("You can undo a step only before you drop the bagball."),
    "nothing_to_take_back": phrase("You have no turn that can be taken back."),
    "no_such_order": phrase("You have no things left to lay."),
    "already_thrown": phrase("You have already thrown this round, and can't change your hand."),
    "missing_permissions": phrase(
        "I need {permissions} in the game's channel. Ask an admin to allow it."
    ),
    "unanswerable": phrase("I could not reach Discord, so nothing has changed. Please try again."),
    "too_fast": phrase(
        "That is too fast, so nothing has changed. I take {limit} taps and commands from "
        "you in {seconds} seconds. Wait a moment."
    ),
    "unknown_button": phrase("I don't know that button. `/board` shows your game again."),
    "not_an_admin": phrase("That needs the **Manage Server** permission. Ask someone who has it."),
}
"""Those of the rules and of `core`. `bot.app` adds each feature's `REFUSALS`."""


class NotAllowed(Refusal):
    """Refused for who is asking, or for the state of the match or the ledger."""


def refusal(refused: Refusal) -> str:
    data = {key: _shown(key, value) for key, value in refused.data.items()}
    return say(SENTENCES[refused.reason], **data)


def _shown(key: str, value: object) -> object:
    match key:
        case "name":
            return bold(str(value))
        case "names":
            return listed(bold(str(each)) for each in cast(Iterable[object], value))
        case "text":
            return isolated(json.dumps(plain(str(value))[:40], ensure_ascii=False))
        case "known" | "allowed":
            return either(json.dumps(each) for each in cast(Iterable[object], value))
        case "option":
            return translated(str(value), OPTION)
        case "channels":
            return either(f"<#{each}>" for each in cast(Iterable[object], value))
        case "permissions":
            return listed(f"**{say(each)}**" for each in cast(Iterable[str], value))
    return value
