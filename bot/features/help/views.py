"""`/help`, which starts a game with a tap, and the pages behind `/rules`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from bot.core.i18n import either, say
from bot.core.screen import Button, Picture, Press, Screen, Tone, in_groups, in_rows
from bot.core.words import TITLES, labelled, lines, sentences, small
from bot.features.boards.model import Verb
from bot.features.boards.views.board import description, presenter
from bot.features.boards.views.game_spec import GAMES
from bot.features.boards.views.match_view import MatchView, Player
from bot.features.boards.views.rulebook import HOUSE, Chapter, Diagram, RulesPage
from bot.features.challenges.views import HOST, SOLO
from bot.features.lessons.views import LEARN

MORE_COMMANDS = "commands"
TURN_PAGE = "rules"


def help_screen() -> Screen:
    games = [(game, spec.presenter) for game, spec in GAMES.items()]
    text = lines(
        *(labelled(f"**{say(words.title)}**", say(words.blurb)) for _, words in games),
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
        Button(say("Learn to play"), Press.anywhere(LEARN), Tone.QUIET),
        Button(say("Rules"), Press.anywhere(Verb.OPEN_RULES), Tone.QUIET),
        Button(say("More commands"), Press.anywhere(MORE_COMMANDS), Tone.QUIET),
    ]
    return Screen(text, rows=in_groups(play, *alone, more))


def commands_screen(commands: Mapping[str, str], *, dailies: bool, gifts: bool) -> str:
    """Any of the `commands` that has no line here is listed by its description."""
    text = lines(
        say("**Games**"),
        say("- `/games` lists this server's games."),
        say("- `/board` shows your board again."),
        say("- `/move` lets you type a move."),
        say("- `/resign` gives up your game."),
        say("- `/replay` shows a whole game again."),
        say("- `/leaderboard` and `/profile` show ratings."),
        say("- `/preferences` sets your language, sleep hours and pings."),
        say("**Getting better**"),
        say("- `/learn` teaches a game in two minutes."),
        say("- `/review` shows where a game was lost."),
        say("- `/puzzle` has a new puzzle each day."),
        say("**Tournaments**"),
        say("- `/tournament create` posts one to join."),
        say("- `/tournament show` has its standings."),
        say("- `/tournament leave` withdraws you."),
        say("- `/tournament cancel` calls yours off."),
        say("**Crowns** are play money."),
        say("- `/crowns balance` and `/crowns history` show yours."),
        say("- `/crowns daily` pays some, once a day.") if dailies else "",
        say("- `/crowns give` gives some to a member.") if gifts else "",
        say("**Your data**"),
        say("- `/privacy export` sends you a copy."),
        say("- `/privacy delete` deletes it."),
    )
    told = {*re.findall(r"`/([\w-]+)", text), *GAMES, "help", "rules"}
    others = [f"- `/{name}`: {say(does)}" for name, does in commands.items() if name not in told]
    return lines(text, say("**More**"), *others) if others else text


def rules_screen(address: str) -> Screen:
    """The page at "", "sales" or "sales/morra". An unknown address gives the nearest page."""
    game, _, slug = address.partition("/")
    if game not in GAMES:
        return _front()
    chapter = GAMES[game].chapter()
    page = next((each for each in chapter.pages if each.slug == slug), chapter.pages[0])
    buttons = (*_page_buttons(chapter, page), *_game_buttons(Tone.QUIET, but=game))
    return Screen(_text(chapter, page), diagram_picture(page.diagram), in_rows(buttons, abreast=3))


def _front() -> Screen:
    chapters = [spec.chapter() for spec in GAMES.values()]
    cover = next(diagram_picture(each.cover) for each in chapters if each.cover)
    text = lines(
        say("**The rules**"),
        *(chapter.summary for chapter in chapters),
        say("Tap a game to learn it."),
    )
    return Screen(text, cover, (_game_buttons(Tone.MAIN),))


def _text(chapter: Chapter, page: RulesPage) -> str:
    first = page is chapter.pages[0]
    footer = sentences(
        say("[house] marks a rule that we added to the original game.")
        if say(HOUSE) in page.text
        else "",
        say("That is enough to play. The other pages have the details.") if first else "",
        chapter.credit,
    )
    return lines(
        say("**{game}: {page}**", game=chapter.title, page=page.label),
        page.text,
        f"> {page.diagram.shows}",
        small(footer) if footer else "",
    )


def _page_buttons(chapter: Chapter, shown: RulesPage) -> list[Button]:
    following = chapter.pages.index(shown) + 1
    return [
        Button(
            page.label,
            Press.anywhere(TURN_PAGE, f"{chapter.game}/{page.slug}"),
            Tone.MAIN if index == following else Tone.QUIET,
            enabled=page is not shown,
        )
        for index, page in enumerate(chapter.pages)
    ]


def _game_buttons(tone: Tone, but: str = "") -> tuple[Button, ...]:
    return tuple(
        Button(say(title), Press.anywhere(TURN_PAGE, game), tone)
        for game, title in TITLES.items()
        if game != but
    )


def diagram_picture(diagram: Diagram) -> Picture:
    view = diagram.view
    players = tuple(Player(say("Player {seat}", seat=seat)) for seat in view.seats)
    match = MatchView(
        view=view,
        players=players,
        wager=diagram.wager,
        winnings=view.winnings(diagram.wager),
        drop_outs=diagram.played.drop_outs,
    )
    words = presenter(match, markdown=False)
    return Picture(
        replace(words.scene(), caption=diagram.caption), description(words, diagram.shows)
    )
