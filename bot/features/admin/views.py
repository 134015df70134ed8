"""What an admin is told: the results of their actions, the settings and the log."""

from collections.abc import Collection

from bot.core.i18n import phrase, say
from bot.core.paging import Page, paged
from bot.core.screen import Screen
from bot.core.words import (
    bold,
    clauses,
    crowns,
    labelled,
    lines,
    moment,
    quoted,
    sentences,
    small,
    to_board,
)
from bot.features.admin_log.model import ActionKind, AdminAction
from bot.features.boards.views.board import game_name
from bot.features.boards.views.match_view import MatchView
from bot.features.crowns.model import Balance
from bot.features.members.views import Names
from bot.features.servers.model import SETTINGS, ServerSettings

TURN_PAGE = "log"
LOG_LENGTH = 5
_LONGEST_ACTION = 380

_ACTIONS = {
    ActionKind.GRANT: phrase("{admin} granted {crowns} to {member}."),
    ActionKind.VOID: phrase("{admin} voided game {number} while it ran."),
    ActionKind.REVERSAL: phrase("{admin} reversed game {number}."),
    ActionKind.SETTINGS: phrase("{admin} set {changes}."),
    ActionKind.HIDE: phrase("{admin} hid {member} from the leaderboards."),
    ActionKind.SEASON: phrase("{admin} ended season {season}."),
    ActionKind.PRIZE: phrase("{admin} put up a prize of {crowns} for tournament {tournament}."),
    ActionKind.FORFEIT_UNDONE: phrase("{admin} undid the forfeit in game {number}."),
    ActionKind.CANCELLATION: phrase("{admin} cancelled tournament {tournament}."),
}
_HIDING = {
    (True, True): phrase(
        "{name} is hidden from the leaderboards. They keep their crowns and ratings."
    ),
    (True, False): phrase("{name} is already hidden."),
    (False, True): phrase("{name} is no longer hidden from the leaderboards."),
    (False, False): phrase("{name} is not hidden."),
}


def granted(name: str, amount: int, balance: Balance) -> str:
    has = crowns(balance.spendable)
    data = {"name": bold(name), "crowns": crowns(abs(amount)), "spendable": has}
    if amount > 0:
        return say("You granted {name} **{crowns}**. They have {spendable} to spend.", **data)
    return say("You took **{crowns}** back from {name}. They have {spendable} to spend.", **data)


def hid(name: str, *, hidden: bool, changed: bool) -> str:
    return say(_HIDING[hidden, changed], name=bold(name))


def voided(
    match: MatchView, covered: int | None, link: str, season: int | None, *, was_reset: bool
) -> str:
    """`covered` is what a reversal cost the mint, and `None` for a game that was running.

    `season` is the game's, if that has ended.
    """
    game = game_name(match)
    if covered is None:
        stakes = say("Nobody pays.") if match.wager.stake else ""
        return sentences(say("**{game}** is void.", game=game), stakes, to_board(link))
    paid = [] if was_reset else list(zip(match.players, match.winnings, strict=True))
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
        say("No crowns moved, since they were reset after that game.")
        if was_reset and any(match.winnings)
        else "",
        say("What was lost in it has been paid back.") if any(repaid) else "",
        say("A loser has deleted their data, so gets nothing back.") if not all(repaid) else "",
        "" if winners_remain else say("A winner has deleted their data, so pays nothing back."),
        _covered(covered),
        say("A negative `/admin grant` can take that later.") if to_take else "",
        say("Its record stays as it was played."),
        say("Season {number} keeps its standings and trophies.", number=season) if season else "",
        to_board(link),
    )


def _covered(covered: int) -> str:
    if covered <= 0:
        return ""
    return say("I paid {crowns} that the winner could not pay back.", crowns=crowns(covered))


def settings(now: ServerSettings, changed: Collection[str], *, asked: bool) -> str:
    shown = (
        sentences(
            "- " + labelled(say(setting.label), f"**{setting.shown(now[setting])}**"),
            say("(changed)") if name in changed else "",
        )
        for name, setting in SETTINGS.items()
    )
    if changed:
        hint = say("Games that have started keep their terms.")
    elif asked:
        hint = say("Nothing changed: they were already set like that.")
    else:
        hint = say("Give this command an option to change one.")
    return lines(say("**This server's settings**"), *shown, small(hint))


def log(page: Page[AdminAction]) -> Screen:
    if not page.items:
        return Screen(say("The admin log is empty."))
    names = Names(who for action in page.items for who in (action.admin, action.member))
    text = [
        say("**Admin log**, the newest first"),
        *(_action(action, names) for action in page.items),
    ]
    return paged(text, page, TURN_PAGE)


def _action(action: AdminAction, names: Names) -> str:
    template = _ACTIONS[action.kind]
    if action.kind is ActionKind.GRANT and action.crowns < 0:
        template = phrase("{admin} took {crowns} back from {member}.")
    elif action.kind is ActionKind.HIDE and not action.changes["hidden"]:
        template = phrase("{admin} put {member} back on the leaderboards.")
    elif action.kind is ActionKind.PRIZE and action.changes["weekly"]:
        template = phrase("{admin} put up {crowns} every week, from tournament {tournament} on.")
    changes = clauses(
        labelled(say(setting.label), setting.in_the_log(value))
        for name, value in action.changes.items()
        if (setting := SETTINGS.get(name)) and setting.accepts(value)
    )
    what = say(
        template,
        admin=bold(names.of(action.admin)),
        member=bold(names.of(action.member)) if action.member else "",
        crowns=crowns(abs(action.crowns)),
        number=action.number,
        season=action.changes.get("number"),
        tournament=action.changes.get("tournament"),
        changes=changes or say("something that this version does not have"),
    )
    covered = _covered(action.crowns) if action.kind is ActionKind.REVERSAL else ""
    told = sentences(f"- {moment(action.at)}", what, covered, _reset(action))
    return sentences(
        told, quoted(action.why, _LONGEST_ACTION - len(told)) or say("No reason given.")
    )


def _reset(action: AdminAction) -> str:
    if not isinstance(balance := action.changes.get("reset_to"), int):
        return ""
    return say("Everyone went back to {crowns}.", crowns=crowns(balance))


REFUSALS = {
    "grant_out_of_range": phrase(
        "A grant is 1 to {high:,} crowns, with a minus to take them back. Nothing changed."
    ),
    "cannot_take": phrase(
        "{name} has only {spendable:,} to spend, and crowns held for a game can't be "
        "taken. Nothing changed."
    ),
    "never_started": phrase(
        "Game {number} has not started, so there is nothing to void. To close an open "
        "challenge, delete its message."
    ),
    "already_void": phrase("Game {number} is already void or reversed."),
}
