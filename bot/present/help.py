"""The answer to `/help`."""

from bot.present.boards import PRESENTERS
from bot.present.screen import Button, Press, Screen, Tone, Verb, in_groups
from bot.present.words import lines, say, small


def help_screen() -> Screen:
    games = PRESENTERS.items()
    text = lines(
        say(
            "I host yard games. Tap one, and anyone in this channel can join you. Or play the "
            "computer: that starts at once, at its easy level, with hints."
        ),
        *(f"- **{words.title}** (`/{game}`): {say(words.blurb)}" for game, words in games),
        " ",  # ends the list
        say(
            "The commands also name an opponent, wager crowns, set the clock and the computer's "
            "level, and choose variants. The board says whose turn it is and what to tap."
        ),
        small(
            say(
                "`/games` lists what is running · `/rules` explains · `/board` finds your board · "
                "`/move` types a move · `/resign` gives up · `/replay` shows a game again"
            )
        ),
        say(
            "Win to climb the `/leaderboard` and fill your `/profile`. Crowns are play money: "
            "`/crowns daily` pays some every day."
        ),
        small(
            say(
                "`/crowns balance` · `/crowns give` · `/crowns history` · `/privacy export` and "
                "`/privacy delete` are for your data"
            )
        ),
    )
    play = [
        Button(say("Play {title}", title=words.title), Press.anywhere(Verb.HOST, game), Tone.GO)
        for game, words in games
    ]
    alone = [
        Button(
            say("Play the computer: {title}", title=words.title), Press.anywhere(Verb.SOLO, game)
        )
        for game, words in games
    ]
    rules = Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES), Tone.QUIET)
    return Screen(text, rows=in_groups([*play, rules], alone))
