"""The answer to `/help`: the ways to start a game, with the other commands a tap away."""

from bot.core.i18n import either, say
from bot.core.screen import Button, Press, Screen, Tone, in_groups
from bot.core.words import lines
from bot.features.boards.model import Verb
from bot.features.boards.views.game_spec import GAMES
from bot.features.challenges.views import HOST, SOLO

MORE_COMMANDS = "commands"


def help_screen() -> Screen:
    games = [(game, spec.presenter) for game, spec in GAMES.items()]
    text = lines(
        *(f"**{say(words.title)}**: {say(words.blurb)}" for _, words in games),
        say("Tap a green button, and anyone here can join you. Or play the computer now."),
        say(
            "To choose your opponent or other options, use {commands}.",
            commands=either(f"`/{game}`" for game in GAMES),
        ),
    )
    play, alone = [], []
    for game, words in games:
        title = say(words.title)
        label = say("Play {title}", title=title)
        play.append(Button(label, Press.anywhere(HOST, game), Tone.GO))
        label = say("Play the computer: {title}", title=title)
        alone.append([Button(label, Press.anywhere(SOLO, game))])
    more = [
        Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES), Tone.QUIET),
        Button(say("More commands"), Press.anywhere(MORE_COMMANDS), Tone.QUIET),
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
