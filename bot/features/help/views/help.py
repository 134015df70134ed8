"""The answer to `/help`: the ways to start a game, with the other commands a tap away."""

from bot.core.i18n import say
from bot.core.screen import Button, Press, Screen, Tone, Verb, in_groups
from bot.core.words import either, lines
from bot.features.boards.views.board import PRESENTERS


def help_screen() -> Screen:
    games = PRESENTERS.items()
    text = lines(
        *(f"**{words.title}**: {say(words.blurb)}" for _, words in games),
        say("Tap a green button, and anyone here can join you. Or play the computer now."),
        say(
            "To choose your opponent or other options, use {commands}.",
            commands=either(f"`/{game}`" for game in PRESENTERS),
        ),
    )
    play = [
        Button(say("Play {title}", title=words.title), Press.anywhere(Verb.HOST, game), Tone.GO)
        for game, words in games
    ]
    alone = [
        [Button(say("Play the computer: {title}", title=w.title), Press.anywhere(Verb.SOLO, game))]
        for game, w in games
    ]
    more = [
        Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES), Tone.QUIET),
        Button(say("More commands"), Press.anywhere(Verb.COMMANDS), Tone.QUIET),
    ]
    return Screen(text, rows=in_groups(play, *alone, more))


def commands_screen(*, dailies: bool, gifts: bool) -> str:
    return lines(
        say("**Games**"),
        say("- `/games` lists this server's games."),
        say("- `/board` shows your board again."),
        say("- `/move` lets you type a move."),
        say("- `/resign` gives up your game."),
        say("- `/replay` shows a whole game again."),
        say("- `/leaderboard` and `/profile` show ratings."),
        say("**Crowns** are play money."),
        say("- `/crowns balance` and `/crowns history` show yours."),
        say("- `/crowns daily` pays some, once a day.") if dailies else "",
        say("- `/crowns give` gives some to a member.") if gifts else "",
        say("**Your data**"),
        say("- `/privacy export` sends you a copy."),
        say("- `/privacy delete` deletes it."),
    )
