"""A review's pages: the chart, and then each turn that gave chances away."""

from collections import Counter
from dataclasses import replace

from bot.computer.review import Mark, Turn
from bot.core.i18n import listed, phrase, plural, say
from bot.core.screen import Button, Picture, Press, Rows, Screen, Tone, in_groups
from bot.core.words import MARKS, as_sentence, lines, percent, sentences, small
from bot.features.boards.views.board import description, game_name, presenter
from bot.features.boards.views.marked import marked_scene
from bot.features.boards.views.match_view import MatchView
from bot.features.boards.views.presenter import Presenter
from bot.features.practice.views import TRY_FROM_HERE
from bot.features.reviews.model import Cause, ReviewedGame
from bot.games import Position
from renderers import ChancesScene, ChartMark, named

PAGE = "reviewpage"
"""Its argument is a marked turn's number, or 0 for the chart, a slash, and which button it is."""

_BAR = 8
_SIGNS = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}
_MARKED = {
    Mark.INACCURACY: phrase("Turn {turn}: an inaccuracy by {name}"),
    Mark.MISTAKE: phrase("Turn {turn}: a mistake by {name}"),
    Mark.BLUNDER: phrase("Turn {turn}: a blunder by {name}"),
}
_DECIDED = {
    Cause.MISTAKE: phrase("A mistake by {loser} in turn {turn} decided it."),
    Cause.TURN: phrase("Turn {turn} decided it."),
    Cause.ROLL: phrase("The roll in turn {turn} decided it."),
    Cause.HANDS: phrase("The hands in turn {turn} decided it."),
    Cause.RESIGNING: phrase("{loser} resigned, and that decided it."),
    Cause.TIME: phrase("{loser} ran out of time, and that decided it."),
}

Words = Presenter[Position]


def progress(number: int, share: float) -> str:
    bar = "▰" * round(_BAR * share) + "▱" * (_BAR - round(_BAR * share))
    told = say("Reviewing game {number}: {share}", number=number, share=_percent(share))
    return f"{told} {bar}"


def review_screen(match: MatchView, reviewed: ReviewedGame, user_id: int, number: int) -> Screen:
    """The page of that turn if it is marked or decided the game, and otherwise the chart."""
    own = next((s for s, each in enumerate(match.players, 1) if each.user_id == user_id), None)
    if turn := reviewed.marked.get(number):
        text, picture = _mistake(match, reviewed, number)
    elif number == reviewed.decisive_turn:
        (text, picture), turn = _decisive_turn(match, reviewed, number), _turn_to_try(reviewed, own)
    else:
        text = lines(
            say("**Review: {game}**", game=game_name(match)),
            _summary(presenter(match), reviewed),
            _key(),
        )
        picture, turn, number = _chart(match, reviewed), _turn_to_try(reviewed, own), 0
    return Screen(text, picture, _rows(match, reviewed, number, turn, own))


def _rows(
    match: MatchView, reviewed: ReviewedGame, number: int, tried: Turn, own: int | None
) -> Rows:
    def press(verb: str, argument: str) -> Press:
        return Press(match.number, match.created_at, 0, verb, argument)

    later = {n: turn for n, turn in reviewed.marked.items() if n > number}
    following, own_next = min(later, default=0), [n for n in later if later[n].seat == own]
    earlier = max((n for n in reviewed.marked if n < number), default=0)
    main = [
        Button(say("Next mistake"), press(PAGE, f"{following}/next"), enabled=bool(later)),
        Button(say("Try from here"), press(TRY_FROM_HERE, f"{tried.start}/{tried.seat}"), Tone.GO),
    ]
    decisive = 0 if number else reviewed.decisive_turn
    more = [
        (say("See turn {turn}", turn=decisive), f"{decisive}/decisive", decisive),
        (say("Back"), f"{earlier}/back", number),
        (say("Back to the chart"), "0/chart", earlier),
        (
            say("Skip to mine"),
            f"{min(own_next, default=0)}/own",
            own_next and own_next[0] != following,
        ),
    ]
    quiet = [Button(label, press(PAGE, page), Tone.QUIET) for label, page, wanted in more if wanted]
    return in_groups(quiet, main)


def _turn_to_try(reviewed: ReviewedGame, own: int | None) -> Turn:
    """The asker's last before the game was decided; for an onlooker, the loser's."""
    seat, decisive = own or (2 if reviewed.winner == 1 else 1), reviewed.decisive
    until = decisive.turn if decisive else len(reviewed.turns)
    before, after = reviewed.turns[:until], reviewed.turns[until:]
    return next((each for each in (*reversed(before), *after) if each.seat == seat), before[-1])


def _summary(words: Words, reviewed: ReviewedGame) -> str:
    players = (
        say(
            "{mark} {name}: accuracy {accuracy} · {marks}",
            mark=MARKS[seat],
            name=words.name(seat),
            accuracy=reviewed.review.accuracy(seat),
            marks=_counted(Counter(t.mark for t in reviewed.turns if t.seat == seat)),
        )
        for seat in (1, 2)
    )
    return lines(*players, _decided(words, reviewed), _luck(words, reviewed))


def _key() -> str:
    return small(
        say("A turn marked ?! cost its player a chance of 5% or more, ? cost 10%, and ?? 15%.")
    )


def _counted(marks: Counter[Mark | None]) -> str:
    told = {
        Mark.BLUNDER: plural("{count} blunder", "{count} blunders", marks[Mark.BLUNDER]),
        Mark.MISTAKE: plural("{count} mistake", "{count} mistakes", marks[Mark.MISTAKE]),
        Mark.INACCURACY: plural(
            "{count} inaccuracy", "{count} inaccuracies", marks[Mark.INACCURACY]
        ),
    }
    found = [text for mark, text in told.items() if marks[mark]]
    return listed(found, "unit") if found else say("no mistakes")


def _decided(words: Words, reviewed: ReviewedGame) -> str:
    swing, winner = reviewed.decisive, reviewed.winner
    if not swing or not winner:
        return words.verdict()
    before, after = map(_percent, swing.of(winner))
    return sentences(
        say(_DECIDED[swing.cause], turn=swing.turn, loser=words.name(3 - winner)),
        say(
            "{name}'s chance went from {before} to {after}.",
            name=words.name(winner),
            before=before,
            after=after,
        ),
    )


def _luck(words: Words, reviewed: ReviewedGame) -> str:
    if (luck := reviewed.luck(1)) is None:
        return ""
    return say(
        "🎲 In all, luck added {share} to {name}'s chance. Bad luck is never a mistake.",
        name=words.name(1 if luck > 0 else 2),
        share=_percent(abs(luck)),
    )


def _decisive_turn(match: MatchView, reviewed: ReviewedGame, number: int) -> tuple[str, Picture]:
    """Where it was no mistake: the board just after it."""
    then = MatchView(view=reviewed.games[reviewed.ends[number]].view(), players=match.players)
    words, plain = presenter(then), presenter(then, markdown=False)
    caption = say("After turn {turn}, which decided it", turn=number)
    scene = replace(plain.scene(), caption=caption, arrows=(), choice=None)
    text = lines(f"📍 {_decided(words, reviewed)}", words.story(), small(game_name(match)))
    return text, Picture(scene, description(plain, as_sentence(caption)))


def _chart(match: MatchView, reviewed: ReviewedGame) -> Picture:
    words, decisive = presenter(match, markdown=False), reviewed.decisive_turn
    accuracies = {seat: reviewed.review.accuracy(seat) for seat in (1, 2)}
    marked = reviewed.marked.items()
    scene = ChancesScene(
        cards=tuple(
            words.card(seat, say("accuracy {accuracy}", accuracy=accuracy), active=False)
            for seat, accuracy in accuracies.items()
        ),
        tokens=(),
        caption=say("The chance of winning, turn by turn"),
        note=say("The dashed line is turn {turn}, which decided it", turn=decisive)
        if decisive
        else "",
        chances=tuple(reviewed.chances),
        levels=(_percent(0.5), _percent(1)),
        marks=tuple(
            ChartMark(turn=number, seat=turn.seat, label=_SIGNS[turn.mark])
            for number, turn in sorted(marked, key=lambda each: each[1].lost)
            if turn.mark
        ),
        decisive=decisive,
    )
    gap = -(-len(reviewed.turns) // 12)
    course = say(
        "A chart of {name}'s chance of winning, from the start to the end: {chances}.",
        name=words.name(1),
        chances=listed(map(_percent, [*reviewed.chances[:-1:gap], reviewed.chances[-1]]), "unit"),
    )
    return Picture(scene, sentences(course, _decided(words, reviewed)))


def _mistake(match: MatchView, reviewed: ReviewedGame, number: int) -> tuple[str, Picture]:
    turn = reviewed.marked[number]
    assert turn.mark
    # As its player saw it, with nothing of how the game ended.
    then = MatchView(view=reviewed.games[turn.start].view(turn.seat), players=match.players)
    words, plain = presenter(then), presenter(then, markdown=False)
    turns = {"played": words.turn_in_words(turn.played), "better": words.turn_in_words(turn.best)}
    chances = {"best": _percent(turn.best_chance), "left": _percent(turn.played_chance)}
    place = list(reviewed.marked).index(number) + 1
    # The board counted rounds, where a review counts each hand as a turn.
    where = " · ".join(filter(None, (game_name(match), words.round_in_play())))
    heading = say(_MARKED[turn.mark], turn=number, name=words.name(turn.seat))
    text = lines(
        f"{MARKS[turn.seat]} {heading}",
        say("❌ Played: **{played}** · chance of winning: {left}", **turns, **chances),
        say("✅ Better: **{better}** · chance of winning: {best}", **turns, **chances),
        words.why_better(turn.seat, turn.best, turn.played)
        or say("The difference shows only some turns later."),
        small(
            say(
                "{game} · mistake {place} of {all}",
                game=where,
                place=place,
                all=len(reviewed.marked),
            )
        ),
    )
    note = say("Played: {played} · Better: {better}", **turns)
    scene = replace(
        marked_scene(plain, turn.seat, turn.best, turn.played),
        caption=say(_MARKED[turn.mark], turn=number, name=named(turn.seat)),
        note=note,
    )
    return text, Picture(scene, description(plain, as_sentence(note)))


def _percent(share: float) -> str:
    return percent(round(100 * share))


REFUSALS = {
    "still_running": phrase("Game {number} is still being played. Ask again when it is over."),
    "not_for_two": phrase("I review only games for two. `/replay` shows game {number} again."),
    "too_short_to_review": phrase(
        "Game {number} ended before both had moved, so I can't review it."
    ),
    "review_is_gone": phrase("I no longer have that review. `/review` makes it again."),
    "too_many_reviews": phrase("You can ask for {limit} reviews a minute. Try again <t:{at}:R>."),
    "too_busy_to_review": phrase("I am too busy to make that review now. Try again in a minute."),
}
