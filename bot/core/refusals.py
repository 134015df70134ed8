"""A sentence for every reason code: the cause, and the way out."""

import json
from collections.abc import Iterable
from typing import cast

from bot.core.i18n import either, listed, phrase, say
from bot.core.words import bold, plain
from bot.games import Refusal

SENTENCES = {
    # Records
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
    "long_side_not_longer": phrase(
        "A pitch of {long} by {short} will not do: make long the longer."
    ),
    "unreadable_action": phrase(
        'An action reads like "1 e", "1 f5", "2 3/7", "roll 4" or "1 resign".'
    ),
    # Both games
    "unreadable_move": phrase("I can't read that move."),
    "game_over": phrase("The game is over."),
    "no_such_seat": phrase("This game has no seat {seat}."),
    "dropped_out": phrase("You are out of this game."),
    "not_your_turn": phrase("It is not your turn."),
    "off_board": phrase("There is no {square}: the board runs from a1 to {last}."),
    "nothing_to_undo": phrase("You can undo a step only before you drop the bagball."),
    "nothing_follows": phrase("No square comes after that direction. Send the direction alone."),
    "no_such_order": phrase("You have no things left to lay."),
    "no_order_to_cancel": phrase("I am not moving for you, so there is nothing to cancel."),
    # Blockade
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
    # Season Sales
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
    "already_thrown": phrase("You have already thrown this round, and can't change your hand."),
    "impossible_fingers": phrase("A hand shows {low} to {high} fingers. Throw again."),
    "impossible_guess": phrase("If you show {fingers}, the total is {low} to {high}. Guess again."),
    "not_boxed_in": phrase("That button is only for a player who cannot move."),
    # Challenges
    "challenged_self": phrase(
        "You can't challenge yourself. Name someone else, or leave `opponent` out."
    ),
    "challenged_bot": phrase(
        "Other bots can't play. Name a member, or name me to play the computer."
    ),
    "computer_has_no_crowns": phrase(
        "A game against the computer has no stake. Leave `stake` out, or challenge a member."
    ),
    "challenged_stranger": phrase(
        "{name} is not in this server. Name a member, or leave `opponent` out."
    ),
    "missing_permissions": phrase(
        "I need {permissions} in the game's channel. Ask an admin to allow it."
    ),
    "not_in_this_thread": phrase(
        "I am not in this private thread, so I can't post here. Send a message "
        "that mentions <@{bot_id}>, then try again."
    ),
    "not_from_a_dm": phrase("I can't start that game from here. Try in <#{channel_id}>."),
    "stake_out_of_range": phrase(
        "A stake in this server is 0 to {high:,} crowns. Make a challenge with "
        "a stake in that range."
    ),
    "wagers_off": phrase(
        "An admin has switched wagers off in this server. Make a challenge with no `stake`."
    ),
    "not_in_this_channel": phrase("In this server games start only in {channels}."),
    "cap_out_of_range": phrase("A cap is 1 to {high} tiles."),
    "unanswerable": phrase("I could not reach Discord, so nothing has changed. Please try again."),
    "round_not_shown": phrase(
        "I made no move, because I have not shown you the new board yet. Wait for "
        "it, then type your move again."
    ),
    "too_fast": phrase(
        "That is too fast, so nothing has changed. I take {limit} taps and commands from "
        "you in {seconds} seconds. Wait a moment."
    ),
    "too_many_challenges": phrase(
        "You can send {limit} challenges a minute. Try again <t:{at}:R>."
    ),
    "you_cannot_cover": phrase(
        "Each player needs {hold:,} crowns for this game, and you have "
        "{spendable:,} to spend. The largest stake that fits is {fits:,}."
    ),
    "other_cannot_cover": phrase(
        "Each player needs {hold:,} crowns for this game, and {name} has "
        "{spendable:,} to spend. The largest stake that fits is {fits:,}."
    ),
    "you_are_busy": phrase(
        "You are already in a game in this channel. Finish it first: `/board` shows it."
    ),
    "other_is_busy": phrase("{name} is already in a game in this channel. Wait for it to end."),
    "own_challenge": phrase("This is your own challenge. Wait for an opponent, or tap **Cancel**."),
    "not_invited": phrase(
        "This challenge is for {names}, not for you. Start your own with `/help`."
    ),
    "already_joined": phrase("You already have a seat. The game starts when all seats are taken."),
    "not_yours_to_start": phrase("Only {name}, who opened this game, can start it early."),
    "not_yours_to_fill": phrase(
        "Only {name}, who opened this game, can add the computer. Start your own with `/help`."
    ),
    "too_few_to_start": phrase("It can't start until someone else has joined."),
    "seat_lost": phrase(
        "{name} can no longer play, so the game has not started. Their seat is free "
        "again. You keep yours."
    ),
    "game_not_over": phrase("This game is not over yet."),
    "not_the_winner": phrase("That button is for the winner. To play them again, tap **Rematch**."),
    "not_your_challenge": phrase("This is {name}'s challenge, and you are not in it."),
    "challenge_taken": phrase("This game has already started. Start another with `/help`."),
    "challenge_withdrawn": phrase("This challenge is closed. Start another with `/help`."),
    # Matches
    "no_such_game": phrase("I don't know that game. Start one with `/help`."),
    "unknown_button": phrase("I don't know that button. `/board` shows your game again."),
    "no_game_here": phrase("You have no running game in this channel. Start one with `/help`."),
    "game_elsewhere": phrase(
        "You have no game in this channel, but you have one in <#{channel_id}>."
    ),
    "no_hand_due": phrase("None of your games is waiting for a hand, so that one was not thrown."),
    "not_a_player": phrase("You are not playing in this game."),
    "old_button": phrase("That button was old, so this tap made no move."),
    "old_board": phrase("That is an old board, so it made no move. `/board` shows the new one."),
    "cost_changed": phrase("The cost has changed since I asked."),
    "computer_plays_on": phrase("The computer is now ahead, so it will not agree to stop."),
    "nobody_is_late": phrase("Nobody is out of time any more, so the game goes on."),
    "you_are_late": phrase(
        "That button is for the others. Your time ran out, but you may still move."
    ),
    "time_was_given": phrase("With three or more players, time can be given only once in a turn."),
    # Hints
    "no_hints": phrase("There are hints only when all your opponents are computers."),
    "too_soon_for_a_hint": phrase("It is not your turn. Ask again when the computer has moved."),
    "hint_overtaken": phrase("The game changed while I was thinking. Tap **Hint** again."),
    "too_many_hints": phrase("You can ask for {limit} hints a minute. Try again <t:{at}:R>."),
    # Replays
    "no_game_yet": phrase(
        "You have played no game in this server yet. Put a game's number in `game`, or "
        "start one with `/help`."
    ),
    "nothing_to_replay": phrase("Game {number} has not started, so there is nothing to replay."),
    "game_out_of_sight": phrase(
        "Game {number} is in a channel that you can't see. Ask one of its players for the replay."
    ),
    "too_many_replays": phrase("You can ask for {limit} replays a minute. Try again <t:{at}:R>."),
    "studio_busy": phrase("I am too busy to make that replay now. Try again in a minute."),
    # Crowns
    "bots_have_no_crowns": phrase("Bots have no crowns and no ratings. Name a member."),
    "not_in_server": phrase("{name} is not in this server. Name a member."),
    "dailies_off": phrase("An admin has switched daily crowns off in this server."),
    "account_too_new": phrase(
        "Your Discord account is too new for free crowns here. Try again "
        "<t:{at}:R>. Until then you can play with no stake."
    ),
    "gifts_off": phrase("An admin has switched gifts off in this server."),
    "gift_to_self": phrase("You can't give crowns to yourself. Name another member."),
    "gift_out_of_range": phrase("A gift is 1 to {high:,} crowns. Nothing was given."),
    "cannot_give": phrase("You have only {spendable:,} to spend. Nothing was given."),
    "crowns_held": phrase(
        "You have only {spendable:,} to spend: {held:,} more are held until your games "
        "end. Nothing was given."
    ),
    "no_room": phrase(
        "{name} can get at most {room:,} more crowns: the limit is {most:,}. Nothing was given."
    ),
    "statement_is_private": phrase(
        "Only an admin can read another member's statement. Leave `member` out for your own."
    ),
    # Admins
    "not_an_admin": phrase("That needs the **Manage Server** permission. Ask someone who has it."),
    "grant_out_of_range": phrase(
        "A grant is 1 to {high:,} crowns, with a minus to take them back. Nothing changed."
    ),
    "cannot_take": phrase(
        "{name} has only {spendable:,} to spend, and crowns held for a game can't be "
        "taken. Nothing changed."
    ),
    "no_such_number": phrase(
        "This server has no game {number}. A game's number is shown above its board."
    ),
    "never_started": phrase(
        "Game {number} has not started, so there is nothing to void. To close an open "
        "challenge, delete its message."
    ),
    "already_void": phrase("Game {number} is already void or reversed."),
    "channel_not_listed": phrase(
        "<#{channel_id}> is not on the list, so nothing changed. To keep games "
        "out of it, list the channels for games with `add_channel`."
    ),
    "too_many_channels": phrase(
        "The list holds {most} channels, so nothing changed. Remove one first."
    ),
    # Privacy
    "nothing_stored": phrase("I store no id, name or rating of yours in this server."),
    "data_changed": phrase(
        "Your data has changed since I asked, so I deleted nothing. Check again."
    ),
    "too_many_exports": phrase(
        "You can export your data {limit} times a minute. Try again <t:{at}:R>."
    ),
    "you_are_leaving": phrase(
        "You have asked me to delete your data, so you can start nothing new. "
        "`/privacy delete` can cancel that."
    ),
    "other_is_leaving": phrase("{name} is taking no new games or gifts. Try someone else."),
    "other_has_left": phrase("A player of that game has left. Start a new game with `/help`."),
}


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
            return json.dumps(plain(str(value))[:40], ensure_ascii=False)
        case "known" | "allowed":
            return either(json.dumps(each) for each in cast(Iterable[object], value))
        case "channels":
            return either(f"<#{each}>" for each in cast(Iterable[object], value))
        case "permissions":
            return listed(f"**{say(each)}**" for each in cast(Iterable[str], value))
    return value
