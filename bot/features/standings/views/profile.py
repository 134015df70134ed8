"""The answer to `/profile`."""

from bot.core.i18n import plural, say
from bot.core.words import LEVELS, TITLES, bold, crowns, days, lines, sentences, small
from bot.features.members.model import Person
from bot.features.members.views import Names
from bot.features.standings.model import CROWNS, SETTLED_AFTER, PlayerStats, Profile, PuzzleStreak
from bot.features.standings.views.leaderboard import record
from bot.features.standings.views.trophies import trophy_lines
from bot.games.levels import Level


def profile(found: Profile, person: Person, asker: Person) -> str:
    wealth = say("👑 **{crowns}**", crowns=crowns(found.balance.total))
    held = say("({held:,} held for games)", held=found.balance.held) if found.balance.held else ""
    names = Names([person, asker])
    name, asker_name = bold(names.of(person)), bold(names.of(asker))
    parts = [name, _joined(sentences(wealth, held), _place(found, CROWNS))]
    if found.balance.start_unpaid:
        parts.append(small(say("The starting balance is not paid yet.")))
    for game, game_title in TITLES.items():
        title, levels = f"**{say(game_title)}**", _against_levels(found, game)
        if stats := found.stats.get(game):
            parts += [_joined(title, _rating(stats), _place(found, game)), *_stats(found, game)]
            if person.user_id != asker.user_id:
                parts.append(_against(found.against.get(game), name, asker_name))
        else:
            none = say("no rated game yet") if levels else say("no finished game yet")
            parts.append(_joined(title, none))
        parts += levels
    parts += [_puzzles(found.puzzles), *trophy_lines(found.trophies)]
    if any(stats.provisional for stats in found.stats.values()):
        parts.append(
            small(say("Provisional: fewer than {games} games so far.", games=SETTLED_AFTER))
        )
    if found.assisted_wins:
        parts.append(small(say("Unassisted: with no take-back and no hint in the game.")))
    return lines(*parts)


def _puzzles(streak: PuzzleStreak) -> str:
    told = say(
        "**Daily puzzle** · streak: {now} now, {best} at best · {solved:,} solved",
        now=days(streak.now),
        best=streak.best,
        solved=streak.solved,
    )
    return told if streak.solved else ""


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _place(found: Profile, board: str) -> str:
    return say("#{place:,}", place=found.places[board]) if board in found.places else ""


def _rating(stats: PlayerStats) -> str:
    if stats.provisional:
        return say("rating **{score}** (provisional)", score=stats.score)
    return say("rating **{score}**", score=stats.score)


def _stats(found: Profile, game: str) -> list[str]:
    stats = found.stats[game]
    streak = say(
        "- Winning streak: {now} now, {best} at best", now=stats.streak, best=stats.best_streak
    )
    biggest = say(
        "- Biggest win: {crowns}, in game {number}",
        crowns=crowns(stats.biggest_win),
        number=stats.biggest_win_in,
    )
    return [
        f"- {_record(stats, found.assisted_wins.get((game, None)))}",
        streak if stats.wins else "",
        biggest if stats.biggest_win else "",
    ]


def _record(stats: PlayerStats, assisted: int | None) -> str:
    if not assisted:
        return record(stats)
    alone = plural("{count:,} win unassisted", "{count:,} wins unassisted", stats.wins - assisted)
    return _joined(record(stats), alone)


def _against_levels(found: Profile, game: str) -> list[str]:
    return [
        say(
            "- Against the computer, {level}: {record}",
            level=say(LEVELS[level]),
            record=_record(stats, found.assisted_wins.get((game, level))),
        )
        for level in Level
        if (stats := found.against_levels.get((game, level)))
    ]


def _against(score: PlayerStats | None, name: str, asker: str) -> str:
    names = {"name": name, "asker": asker}
    if not score:
        return say("- No result against {asker} yet", **names)
    return sentences(
        say(
            "- Head to head: {name} {won} – {lost} {asker}",
            won=score.losses,
            lost=score.wins,
            **names,
        ),
        say("({shared} shared)", shared=score.shared) if score.shared else "",
    )
