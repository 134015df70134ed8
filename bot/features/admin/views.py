"""What an admin is told: the results of their acts, the settings and the log."""

from collections.abc import Mapping
from typing import Any

from bot.core.i18n import listed, phrase, plural, say
from bot.core.paginator import paged
from bot.core.paging import Page
from bot.core.screen import Screen, Verb
from bot.core.words import (
    bold,
    crowns,
    days,
    lines,
    moment,
    period,
    quoted,
    sentences,
    small,
    to_board,
)
from bot.features.admin.model import ActionKind, AdminAction
from bot.features.boards.views.board import game_name, game_suggestion
from bot.features.boards.views.match_view import MatchView
from bot.features.crowns.model import Balance
from bot.features.members.views import Names
from bot.features.servers.model import ServerSettings, Threads, known_settings

LOG_LENGTH = 5
_LONGEST_ACT = 380
_CHANNELS_IN_THE_LOG = 3

THREADS = {
    Threads.NEVER: phrase("never"),
    Threads.SLOW: phrase("slow games"),
    Threads.ALWAYS: phrase("always"),
}
_SETTINGS = {
    "starting_balance": phrase("Starting balance"),
    "daily_amount": phrase("Daily amount"),
    "highest_stake": phrase("Highest stake"),
    "wagers": phrase("Wagers"),
    "gifts": phrase("Gifts"),
    "least_account_age": phrase("Least account age"),
    "default_clock": phrase("Default clock"),
    "threads": phrase("Threads"),
    "channels": phrase("Games start in"),
}
_ACTS = {
    ActionKind.GRANT: phrase("{admin} granted {crowns} to {member}."),
    ActionKind.VOID: phrase("{admin} voided game {number} while it ran."),
    ActionKind.REVERSAL: phrase("{admin} reversed game {number}."),
    ActionKind.SETTINGS: phrase("{admin} set {changes}."),
    ActionKind.HIDE: phrase("{admin} hid {member} from the leaderboards."),
}


def granted(name: str, amount: int, balance: Balance) -> str:
    if amount > 0:
        template = phrase("You granted {name} **{crowns}**. They have {spendable} to spend.")
    else:
        template = phrase("You took **{crowns}** back from {name}. They have {spendable} to spend.")
    return say(
        template, name=bold(name), crowns=crowns(abs(amount)), spendable=crowns(balance.spendable)
    )


def hid(name: str, *, hidden: bool, changed: bool) -> str:
    if not changed:
        template = (
            phrase("{name} is already hidden.") if hidden else phrase("{name} is not hidden.")
        )
    elif hidden:
        template = phrase(
            "{name} is hidden from the leaderboards. They keep their crowns and ratings."
        )
    else:
        template = phrase("{name} is no longer hidden from the leaderboards.")
    return say(template, name=bold(name))


def voided(match: MatchView, covered: int | None, link: str) -> str:
    """`covered` is what a reversal cost the mint, and `None` for a game that was running."""
    game = game_name(match)
    if covered is None:
        stakes = say("Nobody pays.") if match.wager.stake else ""
        return sentences(say("**{game}** is void.", game=game), stakes, to_board(link))
    paid = list(zip(match.players, match.winnings, strict=True))
    repaid = [player.user_id for player, won in paid if won < 0]
    winners_remain = all(player.user_id for player, won in paid if won > 0)
    to_take = covered > 0 and winners_remain
    return sentences(
        say(
            phrase("**{game}** is reversed, and leaves its players' records against the computer.")
            if match.computers
            else phrase("**{game}** is reversed, and the ratings are being rebuilt without it."),
            game=game,
        ),
        say("What was lost in it has been paid back.") if any(repaid) else "",
        say("A loser has deleted their data, so gets nothing back.") if not all(repaid) else "",
        "" if winners_remain else say("A winner has deleted their data, so pays nothing back."),
        _covered(covered),
        say("A negative `/admin grant` can take that later.") if to_take else "",
        say("Its record stays as it was played."),
        to_board(link),
    )


def _covered(covered: int) -> str:
    if covered <= 0:
        return ""
    return say("I paid {crowns} that the winner could not pay back.", crowns=crowns(covered))


def game_choice(match: MatchView) -> str:
    """For the command picker."""
    names = [player.name for player in match.players]
    return game_suggestion(match.view.game, match.number, names, over=bool(match.view.outcome))


def settings(now: ServerSettings, changed: Mapping[str, object], *, asked: bool) -> str:
    shown = (
        sentences(
            f"- {say(_SETTINGS[name])}: **{_value(name, value)}**",
            say("(changed)") if name in changed else "",
        )
        for name, value in vars(now).items()
    )
    if changed:
        hint = say("Games that have started keep their terms.")
    elif asked:
        hint = say("Nothing changed: they were already set like that.")
    else:
        hint = say("Give this command an option to change one.")
    return lines(say("**This server's settings**"), *shown, small(hint))


def _value(name: str, value: Any) -> str:
    match name:
        case "wagers" | "gifts":
            return say("on") if value else say("off")
        case "least_account_age":
            return days(value) if value else say("none")
        case "default_clock":
            return period(value)
        case "threads":
            return say(THREADS[value])
        case "channels":
            return listed(f"<#{each}>" for each in value) if value else say("any channel")
    return crowns(value)


def log(page: Page[AdminAction]) -> Screen:
    if not page.items:
        return Screen(say("The admin log is empty."))
    names = Names(who for act in page.items for who in (act.admin, act.member))
    text = [say("**Admin log**, the newest first"), *(_act(act, names) for act in page.items)]
    return paged(text, page.index, page.count, Verb.ADMIN_LOG)


def _act(act: AdminAction, names: Names) -> str:
    template = _ACTS[act.kind]
    if act.kind is ActionKind.GRANT and act.crowns < 0:
        template = phrase("{admin} took {crowns} back from {member}.")
    elif act.kind is ActionKind.HIDE and not act.changes["hidden"]:
        template = phrase("{admin} put {member} back on the leaderboards.")
    changes = "; ".join(_change(*each) for each in known_settings(act.changes).items())
    what = say(
        template,
        admin=bold(names.of(act.admin)),
        member=bold(names.of(act.member)) if act.member else "",
        crowns=crowns(abs(act.crowns)),
        number=act.number,
        changes=changes or say("something that this version does not have"),
    )
    covered = _covered(act.crowns) if act.kind is ActionKind.REVERSAL else ""
    told = sentences(f"- {moment(act.at)}", what, covered)
    return sentences(told, quoted(act.why, _LONGEST_ACT - len(told)) or say("No reason given."))


def _change(name: str, value: Any) -> str:
    many = name == "channels" and len(value) > _CHANNELS_IN_THE_LOG
    shown = (
        plural("{count} channel", "{count} channels", len(value)) if many else _value(name, value)
    )
    return f"{say(_SETTINGS[name]).lower()}: {shown}"
