"""What a member is told of a challenge, apart from its message."""

from collections.abc import Sequence

from bot.core.i18n import phrase, say
from bot.core.screen import Button, Screen, Tone, in_rows
from bot.core.words import lines, sentences, small
from bot.features.boards.model import Verb
from bot.features.boards.views.board import game_name
from bot.features.boards.views.challenge import Lobby, heading, terms
from bot.features.boards.views.match_view import MatchView

HOST, SOLO = "host", "solo"
"""Buttons that start a game with no options: against anyone, or against the computer."""
MOST_LISTED = 3
"""Of other challenges: as many as a message holds, with the longest terms."""


def posted_at(link: str) -> str:
    return (
        say("Done. [See it in the channel]({link})", link=link)
        if link
        else say("Done. It will show in the channel.")
    )


def already_followed(match: MatchView, link: str) -> str:
    there = say("The next game is already there: **{game}**.", game=game_name(match))
    return sentences(there, say("[Go to it]({link})", link=link) if link else "")


def also_waiting(waiting: Sequence[tuple[MatchView, Lobby]], own: MatchView) -> Screen:
    """With each one's whole terms, since Join agrees to them."""
    parts, buttons = [], []
    for place, (match, lobby) in enumerate(waiting, 1):
        where = say("It is in <#{channel_id}>.", channel_id=match.channel_id)
        where = "" if match.channel_id == own.channel_id else where
        mark = f"{place}." if len(waiting) > 1 else "-"
        parts.append(sentences(mark, heading(match, lobby), where, terms(match)))
        label = say("Join {place}", place=place) if len(waiting) > 1 else say("Join")
        buttons.append(Button(label, match.press(Verb.JOIN_INSTEAD, own.number), Tone.GO))
    text = lines(
        say("Your challenge is posted. Someone else is waiting too:"),
        *parts,
        small(say("If you join, I cancel your own challenge.")),
    )
    return Screen(text, rows=in_rows(buttons))


def joined(lobby: Lobby, link: str, *, was_twin: bool) -> str:
    template = (
        phrase("{name} was waiting with the same challenge, so you have joined it.")
        if was_twin
        else phrase("You have joined {name}'s challenge.")
    )
    if lobby.unready:
        now = say("They may be away, so I have called them. Tap **I'm here** on the challenge.")
    elif lobby.status == "open":
        now = say("It starts when all seats are taken.")
    else:
        now = say("The game has started.")
    go = say("[Go to it]({link})", link=link) if link else ""
    return sentences(say(template, name=lobby.challenger.mention), now, go)


REFUSALS = {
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
    "not_in_this_thread": phrase(
        "I am not in this private thread, so I can't post here. Send a message "
        "that mentions <@{bot_id}>, then try again."
    ),
    "not_from_a_dm": phrase("I can't start that game from here. Try in <#{channel_id}>."),
    "not_in_this_channel": phrase("In this server games start only in {channels}."),
    "cap_out_of_range": phrase("A cap is 1 to {high} tiles."),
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
    "not_yours_to_keep": phrase("Only {name}, who opened this game, can keep it open."),
    "in_ready_check": phrase("The game starts when every player has tapped **I'm here**."),
    "already_here": phrase("I know that you are here. I am waiting for the others."),
    "no_ready_check": phrase("That call has ended. The challenge is waiting for players again."),
    "seats_taken": phrase("This game has its players. Start your own with `/help`."),
    "own_challenge_taken": phrase(
        "Someone has joined your own challenge. `/games` shows that game."
    ),
    "challenge_hidden": phrase("That challenge is in a channel that you can't see."),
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
    "channel_not_listed": phrase(
        "<#{channel_id}> is not on the list, so nothing changed. To keep games "
        "out of it, list the channels for games with `add_channel`."
    ),
    "too_many_channels": phrase(
        "The list holds {most} channels, so nothing changed. Remove one first."
    ),
}
