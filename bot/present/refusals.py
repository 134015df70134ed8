"""A sentence for every reason code: the cause, and the way out."""

import json
from collections.abc import Iterable
from typing import cast

from bot.games import Refusal
from bot.present.words import bold, either, listed, plain

SENTENCES = {
    # Records
    "not_a_record": 'A record must be a JSON object, such as {{"game": "sales", "actions": []}}.',
    "unknown_game": '"game" must be {known}.',
    "unknown_rules": 'This release plays "rules" {known} only; a later one may know the record\'s.',
    "rules_not_a_number": '"rules" must be a whole number, or be left out.',
    "options_not_an_object": '"options" must be an object, or be left out.',
    "no_actions": 'A record needs "actions", a list such as ["1 e", "1 h5"].',
    "unknown_option": "There is no option {text}: use {known}.",
    "bad_option": 'The option "{option}" must be {allowed}.',
    "long_side_not_longer": "A pitch of {long} by {short} will not do: make long the longer.",
    "unreadable_action": 'An action reads like "1 e", "1 f5", "2 3/7", "roll 4" or "1 resign".',
    # Both games
    "unreadable_move": "I can't read that move. Type a direction (`e`), a square (`f5`), "
    "both (`e f5`) or a hand (`3/7`). Undo is a button on the board, and `/resign` gives up.",
    "game_over": "The game is over.",
    "no_such_seat": "This game has no seat {seat}.",
    "dropped_out": "You have dropped out of this game.",
    "not_your_turn": "It is not your turn.",
    "off_board": "There is no {square}: the board runs from a1 to {last}.",
    "nothing_to_undo": "A step can be taken back only while its bagball is still due.",
    "nothing_follows": "No square is due after that direction, so send the direction alone.",
    "no_such_order": "You have nothing left to scatter.",
    "no_order_to_cancel": "I am not moving for you, so there is nothing to cancel.",
    # Blockade
    "step_due": "A turn starts with a step: north, south, east or west. The bagball comes after.",
    "bagball_due": "A bagball is due now: name its tile, such as f5.",
    "step_off_pitch": "That step would leave the pitch. Step another way.",
    "step_onto_bagball": "You can't step onto the bagball on {square}. Step another way.",
    "jump_off_pitch": "You can't jump your opponent: the pitch ends behind them. Step another way.",
    "jump_onto_bagball": "You can't jump your opponent: a bagball lies behind them, on {square}. "
    "Step another way.",
    "bagball_on_token": "A bagball can't go on {square}: a token stands there.",
    "bagball_on_bagball": "There is already a bagball on {square}.",
    "bagball_on_start": "A bagball can't go on {square}: it is a start tile.",
    "bagball_near_start": "Your first bagball can't go on {square}: it is next to a start tile.",
    "cuts_off_opponent": "A bagball on {square} would leave your opponent no route.",
    "cuts_off_self": "A bagball on {square} would leave you no route.",
    "too_soon_to_run": "You can run for it once all the bagballs are down.",
    "token_in_the_way": "The other token is in your way, so take this step yourself. You can run "
    "again afterwards.",
    # Season Sales
    "thing_due": "The things are still being laid out: name a square, such as c3.",
    "hand_due": "A hand is due now: fingers and a guess, such as 3/7.",
    "direction_due": "A direction is due now: north, south, east or west.",
    "roll_due": "The die is due now.",
    "no_such_roll": "The die has no {pips}.",
    "thing_on_thing": "There is already a thing on {square}.",
    "thing_on_corner": "A thing can't go on {square}: someone starts in that corner.",
    "wall_ahead": "With trail you can't head into a wall. Choose another way.",
    "trail_ahead": "You can't enter the trail on {square}. Choose another way.",
    "own_thing_ahead": "With trail, your own thing on {square} blocks you. Choose another way.",
    "already_thrown": "You have already thrown this round, and that hand stands.",
    "impossible_fingers": "A hand shows {low} to {high} fingers. Throw again.",
    "impossible_guess": "If you show {fingers}, the total is {low} to {high}. Guess again.",
    # Challenges
    "challenged_self": "You can't challenge yourself. Name someone else, or leave `opponent` out "
    "so that anyone can join.",
    "challenged_bot": "Other bots can't take a seat. Name a member, name me to play the computer, "
    "or leave `opponent` out so that anyone can join.",
    "computer_has_no_crowns": "A game against the computer has no stake. Leave `stake` out, or "
    "challenge a member.",
    "challenged_stranger": "{name} is not in this server. Name a member, or leave `opponent` out "
    "so that anyone can join.",
    "missing_permissions": "I can't host a game here until an admin allows me {permissions} in "
    "this channel.",
    "stake_out_of_range": "A stake in this server is 0 to {high:,} crowns. Make a challenge within "
    "that.",
    "wagers_off": "An admin has switched wagers off in this server. Make a challenge with no "
    "`stake`.",
    "not_in_this_channel": "In this server games start only in {channels}. An admin can change "
    "that with `/admin settings`.",
    "cap_out_of_range": "A cap is 1 to {high} tiles.",
    "unanswerable": "Discord did not take my answer, so nothing has changed. Please try again.",
    "round_not_shown": "The game has moved on, and I have not been able to show you yet, so I made "
    "no move. Look at the board in a moment, then type it again if you still want it.",
    "too_fast": "That is too fast, so nothing has changed: I take {limit} taps and commands from "
    "you in {seconds} seconds. Wait a moment, then try again.",
    "too_many_challenges": "You can send {limit} challenges a minute. Try again <t:{at}:R>.",
    "cannot_cover": "A stake of {stake:,} is held from each player, and {name} has {spendable:,} "
    "to spend, so that is the largest stake that fits. Nothing was held.",
    "cannot_cover_cap": "A stake of {stake:,} × a cap of {cap} needs {hold:,} crowns from each "
    "player, and {name} has {spendable:,} to spend. At that `cap` the largest stake that fits "
    "is {fits:,}. Nothing was held.",
    "you_are_busy": "You are already in a game in this channel. Finish it (`/board` shows it), "
    "or play in another channel.",
    "other_is_busy": "{name} is already in a game in this channel. Wait for it to end, or play "
    "in another channel.",
    "own_challenge": "This is your own challenge. Wait for an opponent, or tap Cancel.",
    "not_invited": "This challenge is for {names}. Start your own with `/blockade` or `/sales`.",
    "already_joined": "You already have a seat. The game starts when the last one is taken.",
    "not_yours_to_start": "Only {name}, who opened this game, can start it short-handed.",
    "not_yours_to_fill": "Only {name}, who opened this game, can bring in the computer. `/help` "
    "starts one of your own against it.",
    "too_few_to_start": "It can't start until someone else has joined.",
    "seat_lost": "{name} has since joined another game here or can no longer cover the stake, so "
    "their seat is free again and the game has not started. Your seat is kept.",
    "game_not_over": "This game is not over yet.",
    "not_the_winner": "Only the winner can stay on. Rematch asks for another game with them.",
    "not_your_challenge": "This is {name}'s challenge and you are not in it, so you can't end it "
    "or leave it.",
    "challenge_taken": "This game has already started. Start another with `/blockade` or `/sales`.",
    "challenge_withdrawn": "This challenge is closed. Start another with `/blockade` or `/sales`.",
    # Matches
    "no_such_game": "I don't know that game. Start one with `/blockade` or `/sales`.",
    "unknown_button": "I don't know that button. `/board` shows your game with fresh ones.",
    "no_game_here": "You have no running game in this channel. Start one with `/blockade` or "
    "`/sales`; an open challenge is answered or cancelled with its own buttons.",
    "game_elsewhere": "You have no game in this channel, but you have one in <#{channel_id}>.",
    "no_hand_due": "None of your games is waiting for a hand, so that one was not thrown.",
    "not_a_player": "You are not playing in this game.",
    "old_button": "That button was already used or out of date, so this last tap made no move.",
    "old_board": "That is an old board, so it made no move. `/board` brings the new one.",
    "cost_changed": "The game has moved on since I asked, so check again.",
    "computer_plays_on": "The computer is now ahead, so it will not call the game off. `/resign` "
    "gives up.",
    "nobody_is_late": "Nobody is out of time any more, so the game goes on.",
    "you_are_late": "It is you who are out of time, so that button is for the others. You may "
    "still move.",
    # Hints
    "no_hints": "There are hints only when all your opponents are computers.",
    "too_soon_for_a_hint": "It is not your turn. Ask again when the computer has moved.",
    "hint_overtaken": "The game moved on while I was thinking. Tap **Hint** again.",
    "too_many_hints": "You can ask for {limit} hints a minute. Try again <t:{at}:R>.",
    # Replays
    "no_game_yet": "You have played no game in this server yet. Give `game` the number of someone "
    "else's, or start one with `/help`.",
    "nothing_to_replay": "Game {number} has not started, so there is nothing to replay.",
    "game_out_of_sight": "Game {number} is in a channel that you can't see. One of its players can "
    "get its replay.",
    "too_many_replays": "You can ask for {limit} replays a minute. Try again <t:{at}:R>.",
    "studio_busy": "I am too busy to make that replay just now. Try again in a minute.",
    # Crowns
    "bots_have_no_crowns": "Bots have no crowns and no standings. Name a member.",
    "not_in_server": "{name} is not in this server. Name a member.",
    "dailies_off": "An admin has switched daily crowns off in this server.",
    "account_too_new": "This server gives no free crowns to so new a Discord account. Try again "
    "<t:{at}:R>; until then you can play with no stake.",
    "gifts_off": "An admin has switched gifts off in this server.",
    "gift_to_self": "You can't give crowns to yourself. Name another member.",
    "gift_out_of_range": "A gift is 1 to {high:,} crowns. Nothing was given.",
    "cannot_give": "You have {spendable:,} to spend, so that is the most you can give. Nothing was "
    "given.",
    "crowns_held": "You have {spendable:,} to spend, so that is the most you can give: {held:,} "
    "more are held until your games end. Nothing was given.",
    "no_room": "No gift or grant may take a member past {most:,} crowns, so {name} can get at most "
    "{room:,} more. Nothing moved.",
    "statement_is_private": "Only an admin can read another member's statement. Leave `member` out "
    "for your own.",
    # Admins
    "not_an_admin": "That needs the **Manage Server** permission. Ask someone who has it.",
    "grant_out_of_range": "A grant is 1 to {high:,} crowns, with a minus to take them back. "
    "Nothing moved.",
    "cannot_take": "{name} has {spendable:,} to spend, so that is the most you can take back; "
    "crowns held for a game stay there. Nothing moved.",
    "no_such_number": "This server has no game {number}. A game's number heads its board, and is "
    "in its players' `/crowns history`.",
    "never_started": "Game {number} has not started, so there is nothing to void. Deleting an open "
    "challenge's message closes it.",
    "already_void": "Game {number} is already void or reversed, so nothing more changes.",
    "channel_not_listed": "<#{channel_id}> is not on the list, so nothing changed. To keep games "
    "out of it, list the channels for games with `add_channel`.",
    "too_many_channels": "The list holds {most} channels, so nothing changed. Remove one first.",
    # Privacy
    "nothing_stored": "I store no id, name or standing of yours in this server.",
    "too_many_exports": "You can export your data {limit} times a minute. Try again <t:{at}:R>.",
    "you_are_leaving": "You have asked me to delete your data, so you can start nothing new. "
    "`/privacy delete` can cancel that.",
    "other_is_leaving": "{name} is taking no new games or gifts. Try someone else.",
    "other_has_left": "A player of that game has left Chalkyard. Start a new one with `/blockade` "
    "or `/sales`.",
}


def refusal(refused: Refusal) -> str:
    data = {key: _shown(key, value) for key, value in refused.data.items()}
    return SENTENCES[refused.reason].format(**data)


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
            return listed(f"**{each}**" for each in cast(Iterable[object], value))
    return value
