"""Balances, dailies, gifts and statements."""

from bot.core.i18n import number, phrase, say
from bot.core.paging import Page, paged
from bot.core.screen import Screen
from bot.core.words import bold, crowns, moment, numbered, quoted, sentences, signed, small
from bot.features.crowns.model import Balance, Daily, Entry, Reason
from bot.features.members.model import Member, Person
from bot.features.members.views import Names

GIVEN = phrase("Done.")
HISTORY = "history"
STATEMENT_LENGTH = 10
_LONGEST_REASON = 50
"""So that a page of the longest lines fits a message."""

_ENTRIES = {
    Reason.START: phrase("Starting balance"),
    Reason.DAILY: phrase("Daily crowns"),
    Reason.GIFT: phrase("Gift from {other}"),
    Reason.HOLD: phrase("Staked in {game}"),
    Reason.REFUND: phrase("Stake back from {game}"),
    Reason.WINNINGS: phrase("Won in {game}"),
    Reason.GRANT: phrase("Granted by {other}"),
    Reason.TAKE_BACK: phrase("Taken back by {other}"),
    Reason.UNWON: phrase("Reversal of {game}"),
    Reason.UNLOST: phrase("Reversal of {game}"),
    Reason.ENTRY: phrase("Entry to tournament {tournament}"),
    Reason.ENTRY_BACK: phrase("Entry back from tournament {tournament}"),
    Reason.PRIZE: phrase("Prize in tournament {tournament}"),
    Reason.FAREWELL: phrase("Removed with deleted data"),
    Reason.RESET: phrase("Reset at the end of season {season}"),
}
_PLAYED = (Reason.HOLD, Reason.WINNINGS)


def balance(name: str | None, found: Balance, *, daily_due: bool) -> str:
    """With no name, the asker's own."""
    spendable = crowns(found.spendable)
    if name is None:
        has = say("You have **{crowns}** to spend.", crowns=spendable)
    else:
        has = say("{name} has **{crowns}** to spend.", name=bold(name), crowns=spendable)
    held = (
        say("Held for games and tournaments: {held}.", held=crowns(found.held))
        if found.held
        else ""
    )
    daily = say("Try `/crowns daily` to get more.") if daily_due and not found.total else ""
    return sentences("👑", has, held, daily, _starting_balance(found))


def _starting_balance(found: Balance) -> str:
    if found.too_new_until:
        return say(
            "This Discord account is too new for free crowns here. They start {when}.",
            when=moment(found.too_new_until),
        )
    return say("The starting balance comes with the next game.") if found.start_unpaid else ""


def daily(claimed: Daily) -> str:
    if claimed.paid:
        template = phrase("👑 You got today's **{paid}**, and have {spendable} to spend.")
    else:
        template = phrase("You have had today's crowns, and have {spendable} to spend.")
    return sentences(
        say(template, paid=crowns(claimed.paid), spendable=crowns(claimed.spendable)),
        say("Come back for more {when}.", when=moment(claimed.next_at)),
    )


def gift(by: Person, to: Person, amount: int) -> str:
    names = Names([by, to])
    return say(
        "🎁 {by} gave **{crowns}** to {to}.",
        by=bold(names.of(by)),
        to=bold(names.of(to)),
        crowns=crowns(amount),
    )


def statement(page: Page[Entry], owner: Member | None, user_id: int | None) -> Screen:
    """With no user, the asker's own."""
    whose = f"<@{user_id}>"
    if not page.items:
        theirs = say("No crowns have moved for {whose}.", whose=whose)
        return Screen(theirs if user_id else say("No crowns have moved for you."))
    heading = say("**Statement** of {whose}", whose=whose) if user_id else say("**Your statement**")
    key = small(say("Newest first. The number after → is the new balance."))
    names = Names([owner, *(entry.other for entry in page.items)])
    text = [heading, *(_entry(entry, names) for entry in page.items), key]
    return paged(text, page, HISTORY, user_id)


def _entry(entry: Entry, names: Names) -> str:
    given = entry.reason is Reason.GIFT and entry.crowns < 0
    other = bold(names.of(entry.other)) if entry.other else ""
    what = say(
        phrase("Gift to {other}") if given else _ENTRIES[entry.reason],
        other=other,
        season=entry.season,
        tournament=entry.tournament,
        game=numbered(entry.game, entry.number) if entry.game and entry.number else "",
    )
    return sentences(
        f"- **{signed(entry.crowns)}** → {number(entry.balance)} ·",
        what,
        say("against {other}", other=other) if other and entry.reason in _PLAYED else "",
        say("(lost {lost:,})", lost=entry.lost) if entry.lost else "",
        quoted(entry.why or entry.tournament_name, _LONGEST_REASON),
        f"· {moment(entry.at)}",
    )


REFUSALS = {
    "stake_out_of_range": phrase(
        "A stake in this server is 0 to {high:,} crowns. Make a challenge with "
        "a stake in that range."
    ),
    "wagers_off": phrase(
        "An admin has switched wagers off in this server. Make a challenge with no `stake`."
    ),
    "dailies_off": phrase("An admin has switched daily crowns off in this server."),
    "account_too_new": phrase(
        "Your Discord account is too new for free crowns here. Try again "
        "<t:{at}:R>. Until then you can play with no stake."
    ),
    "gifts_off": phrase("An admin has switched gifts off in this server."),
    "gift_to_self": phrase("You can't give crowns to yourself. Name another member."),
    "gift_out_of_range": phrase("A gift is 1 to {high:,} crowns. Nothing was given."),
    "cannot_give": phrase("You have only {spendable:,} to spend. Nothing was given."),
    "crowns_held": phrase(
        "You have only {spendable:,} to spend: {held:,} more are held for games and "
        "tournaments. Nothing was given."
    ),
    "no_room": phrase(
        "{name} can get at most {room:,} more crowns: the limit is {most:,}. Nothing was given."
    ),
    "statement_is_private": phrase(
        "Only an admin can read another member's statement. Leave `member` out for your own."
    ),
}
