"""A tournament's message at each stage, and what is announced at its end."""

from collections.abc import Mapping, Sequence
from itertools import starmap

from bot.core.i18n import in_locale, listed, phrase, plural, say
from bot.core.screen import Button, Press, Rows, Screen, Tone, in_rows
from bot.core.words import (
    LONGEST_NAME,
    LONGEST_TEXT,
    as_sentence,
    bold,
    crowns,
    lines,
    moment,
    sentences,
    small,
)
from bot.features.members.views import Names
from bot.features.standings.views.trophies import MEDALS
from bot.features.tournaments.model.asker import may_return
from bot.features.tournaments.model.knockout import is_for_third_place
from bot.features.tournaments.model.rounds import round_count
from bot.features.tournaments.model.standings import contenders, medallists
from bot.features.tournaments.model.tournament import (
    PLAYERS,
    CutShort,
    Format,
    Pairing,
    State,
    Tournament,
)
from bot.features.tournaments.views import pictures, terms
from bot.features.tournaments.views.pictures import Called

JOIN, LEAVE, START = "enter", "withdraw", "startnow"
_SHORTEST_NAME = 6
_MOST_ON_THE_PODIUM = 12
_CUT_SHORT = {
    CutShort.TOO_FEW_JOINED: phrase("It is cancelled: too few players joined."),
    CutShort.START_MISSED: phrase("It is cancelled: I was offline at its start."),
    CutShort.BY_ORGANISER: phrase("Its organiser has cancelled it."),
    CutShort.BY_ADMIN: phrase("An admin has cancelled it."),
    CutShort.NOWHERE_TO_PLAY: phrase("It is cancelled: I can no longer post or make threads here."),
    CutShort.CROWNS_RESET: phrase("It is cancelled: the season ended, and crowns were reset."),
    CutShort.TOO_FEW_LEFT: phrase("It ended early: too few players were left."),
    CutShort.ALL_HAVE_MET: phrase("It ended early: in another round, some would have met again."),
}


def message(tournament: Tournament, user_id: int | None = None) -> Screen:
    """With a user, as they alone see it."""
    if tournament.state is State.OPEN:
        return Screen(_invitation(tournament), rows=_buttons(tournament))
    text = _running(tournament) if tournament.state is State.RUNNING else _ended(tournament)
    viewer = tournament.player(user_id) if user_id else None
    own = viewer.member.id if viewer else None
    picture = pictures.overview(tournament, own) if tournament.round else None
    return Screen(text, picture, _buttons(tournament))


def _buttons(tournament: Tournament) -> Rows:
    def button(label: str, verb: str, tone: Tone) -> Button:
        return Button(label, Press.anywhere(verb, f"{tournament.id}/{tournament.created_at}"), tone)

    may_come = tournament.takes_entries or any(
        may_return(tournament, each) for each in tournament.players.values()
    )
    offered = {
        button(say("Join"), JOIN, Tone.GO): may_come,
        button(say("Leave"), LEAVE, Tone.QUIET): not tournament.has_ended,
        button(say("Start now"), START, Tone.MAIN): tournament.state is State.OPEN,
    }
    return in_rows(each for each, is_offered in offered.items() if is_offered)


def _invitation(tournament: Tournament) -> str:
    plan, at, count = tournament.plan, tournament.starts_at, len(tournament.players)
    (fewest, most), organiser = PLAYERS[plan.format], tournament.organiser
    before = lines(
        f"🏆 {terms.heading(tournament)}",
        sentences(
            say(
                "It starts {date}, {when}, or sooner with **Start now**.",
                date=moment(at, "F"),
                when=moment(at),
            ),
            say("It is held every week.") if plan.weekly else "",
        ),
        terms.terms(tournament),
        small(say(terms.TIE_BREAKS[plan.format])),
        small(
            say(
                "{name} organises it. Everyone who plays taps **Join**.",
                name=bold(Names([organiser]).of(organiser)),
            )
        ),
    )
    if count < fewest:
        needed = say("It needs at least {count} players.", count=fewest)
    else:
        needed = plural(
            "That makes {count} round.", "That makes {count} rounds.", round_count(plan, count)
        )
    joined = say("**Players** ({count} of {most}):", count=count, most=most)
    length = min(LONGEST_NAME, (LONGEST_TEXT + 100 - len(before)) // max(count, 1) - 3)
    called = Called(tournament)
    names = listed((called.in_text(each, length) for each in tournament.players), "unit")
    so_far = sentences(joined, as_sentence(names)) if count else say("Nobody has joined yet.")
    return lines(before, sentences(so_far, needed))


def _running(tournament: Tournament) -> str:
    before = f"🏆 {terms.heading(tournament)} · {pictures.stage(tournament)}"
    is_late = tournament.takes_entries and len(tournament.players) < PLAYERS[Format.SWISS][1]
    entry = crowns(tournament.plan.entry)
    may_join = phrase("You can still join, for {entry}.") if tournament.plan.entry else ""
    after = lines(
        _byes(tournament),
        terms.pot(tournament),
        say(may_join or phrase("You can still join."), entry=entry) if is_late else "",
        small(say(terms.TIE_BREAKS[tournament.plan.format])),
    )
    if tournament.next_round_at is not None:
        now = say("The next round starts {when}.", when=moment(tournament.next_round_at))
    else:
        now = _games(tournament, LONGEST_TEXT - len(before) - len(after))
    return lines(before, now, after)


def _games(tournament: Tournament, room: int) -> str:
    """A link to each, with its players' names where they fit."""
    running = {each: game for each in tournament.undecided if (game := each.running_game)}
    links = {pairing: f"<#{game.channel_id}>" for pairing, game in running.items()}
    to_start = len(tournament.undecided) - len(running)
    more = plural("{count} game is about to start.", "{count} games are about to start.", to_start)
    called, is_knockout = Called(tournament), tournament.plan.format is Format.KNOCKOUT

    def line(pairing: Pairing, length: int) -> str:
        one, other = (called.in_text(each, length) for each in pairing.players)
        is_third = is_for_third_place(tournament, pairing) and is_knockout
        third = say("(for third place)") if is_third else ""
        return sentences(f"- {links[pairing]} {one} – {other}", third)

    for length in range(LONGEST_NAME, _SHORTEST_NAME - 1, -4):
        listing = lines(*(line(each, length) for each in links))
        if len(listing) <= room:
            break
    else:
        listing = say("Games: {links}", links=" ".join(links.values()))
    return lines(listing, more if to_start else "")


def _byes(tournament: Tournament) -> str:
    """A bracket shows its own."""
    byes = (p.players[0] for p in tournament.in_round(tournament.round) if len(p.players) == 1)
    if (
        tournament.plan.format is Format.KNOCKOUT
        or (sitting_out := next(byes, 0)) not in tournament.active
    ):
        return ""
    return say("{name} has a bye this round.", name=bold(Called(tournament).name(sitting_out)))


def _ended(tournament: Tournament) -> str:
    why = say(_CUT_SHORT[tournament.cut_short]) if tournament.cut_short else ""
    has_entries = tournament.plan.entry and tournament.players
    gone_back = say("Every entry has gone back.") if has_entries else ""
    if tournament.state is State.CANCELLED:
        return lines(terms.heading(tournament), sentences(why, gone_back))
    nobody_wins = sentences(say("No game was played, so nobody wins."), gone_back)
    return lines(
        f"🏆 {terms.heading(tournament)} · {pictures.stage(tournament)}",
        why,
        _verdict(tournament) if contenders(tournament) else nobody_wins,
        small(say(terms.TIE_BREAKS[tournament.plan.format])),
    )


def _verdict(tournament: Tournament) -> str:
    placed, called = contenders(tournament), Called(tournament)
    if placed[0].place > 1:
        return say("Nobody took first place.")
    winners = [bold(called.name(each.player)) for each in placed if each.place == placed[0].place]
    if len(winners) > _MOST_ON_THE_PODIUM:
        return say("{count} players share the win!", count=len(winners))
    names = listed(winners)
    return plural("{names} wins!", "{names} share the win!", len(winners), names=names)


def pinged_at_the_end(tournament: Tournament) -> list[int]:
    """The users who are told that it is cancelled."""
    users = (tournament.players[each].member.user_id for each in tournament.active)
    return [] if tournament.state is State.FINISHED else list(filter(None, users))


def announcement(tournament: Tournament, readers: Mapping[str, Sequence[int]]) -> Screen:
    """The message that follows the end. The `readers` are those whom it pings, by language."""

    def cancelled(language: str, users: Sequence[int]) -> str:
        with in_locale(language):
            return sentences(
                " ".join(f"<@{each}>" for each in users),
                say("Tournament {number} is cancelled.", number=tournament.id),
                say("You have your entry back.") if tournament.plan.entry else "",
            )

    if tournament.state is State.FINISHED:
        with in_locale(tournament.language):
            return _podium(tournament)
    return Screen(lines(*starmap(cancelled, (readers or {tournament.language: ()}).items())))


def _podium(tournament: Tournament) -> Screen:
    called, steps = Called(tournament), []
    for each in medallists(tournament)[:_MOST_ON_THE_PODIUM]:
        paid = tournament.players[each.player].paid
        prize = f"· {crowns(paid)}" if paid else ""
        steps.append(sentences(MEDALS[each.place], bold(called.name(each.player)), prize))
    over = say("🏆 {tournament} is over.", tournament=terms.heading(tournament))
    return Screen(lines(over, *steps), pictures.podium(tournament))
