"""The pages behind `/rules`, and the buttons that lead from one to another."""

from bot.core.i18n import say
from bot.core.screen import Button, Press, Screen, Tone, Verb, in_rows
from bot.core.words import lines, sentences, small
from bot.features.blockade.views import rulebook as blockade
from bot.features.boards.views.rulebook import HOUSE, Chapter, Page
from bot.features.sales.views import rulebook as sales

CHAPTERS = {"blockade": blockade.chapter, "sales": sales.chapter}


def rules_screen(address: str) -> Screen:
    """The page at "", "sales" or "sales/morra". An unknown address gives the nearest page."""
    game, _, slug = address.partition("/")
    if game not in CHAPTERS:
        return _front()
    chapter = CHAPTERS[game]()
    page = next((each for each in chapter.pages if each.slug == slug), chapter.pages[0])
    buttons = (*_page_buttons(chapter, page), *_game_buttons(Tone.QUIET, but=game))
    return Screen(_text(chapter, page), page.diagram.picture, in_rows(buttons, abreast=3))


def _front() -> Screen:
    text = lines(
        say("**The rules**"),
        *(chapter().summary for chapter in CHAPTERS.values()),
        say("Tap a game to learn it."),
    )
    return Screen(text, blockade.cover().picture, (_game_buttons(Tone.MAIN),))


def _text(chapter: Chapter, page: Page) -> str:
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


def _page_buttons(chapter: Chapter, shown: Page) -> list[Button]:
    following = chapter.pages.index(shown) + 1
    return [
        Button(
            page.label,
            Press.anywhere(Verb.RULES, f"{chapter.game}/{page.slug}"),
            Tone.MAIN if index == following else Tone.QUIET,
            enabled=page is not shown,
        )
        for index, page in enumerate(chapter.pages)
    ]


def _game_buttons(tone: Tone, but: str = "") -> tuple[Button, ...]:
    return tuple(
        Button(chapter().title, Press.anywhere(Verb.RULES, game), tone)
        for game, chapter in CHAPTERS.items()
        if game != but
    )
