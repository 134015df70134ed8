"""Balances, dailies, gifts and statements."""

from bot.club.crowns import Balance, Daily, Entry, Reason
from bot.club.members import Person
from bot.club.paging import Page
from bot.present.boards import numbered
from bot.present.paging import paged
from bot.present.screen import Screen, Verb
from bot.present.words import bold, crowns, moment, name_of, quoted, say, sentences, signed, small

GIVEN = say("Done. `/crowns history` has it on record.")
STATEMENT_LENGTH = 10
_LONGEST_REASON = 50
"""So that a page of the longest lines fits a message."""

_ENTRIES = {
    Reason.START: "Starting balance",
    Reason.DAILY: "Daily crowns",
    Reason.GIFT: "Gift from {other}",
    Reason.HOLD: "Staked in {game}",
    Reason.REFUND: "Stake back from {game}",
    Reason.WINNINGS: "Won in {game}",
    Reason.GRANT: "Granted by {other}",
    Reason.TAKE_BACK: "Taken back by {other}",
    Reason.UNWON: "Reversal of {game}",
    Reason.UNLOST: "Reversal of {game}",
    Reason.FAREWELL: "Returned to the mint",
}
_PLAYED = (Reason.HOLD, Reason.WINNINGS)


def balance(name: str | None, found: Balance) -> str:
    """With no name, the asker's own."""
    spendable = crowns(found.spendable)
    if name is None:
        has = say("You have **{crowns}** to spend.", crowns=spendable)
    else:
        has = say("{name} has **{crowns}** to spend.", name=bold(name), crowns=spendable)
    more = say("Held for running games: {held}.", held=crowns(found.held)) if found.held else ""
    broke = name is None and not found.total and not found.too_new_until
    more = say("Try `/crowns daily`, or play with no stake.") if broke else more
    return sentences("👑", has, more, _too_new(found))


def _too_new(found: Balance) -> str:
    if not found.too_new_until:
        return ""
    return say(
        "This server gives no free crowns to so new an account: the starting balance comes {when}.",
        when=moment(found.too_new_until),
    )


def daily(claimed: Daily) -> str:
    if claimed.paid:
        template = "👑 You got today's **{paid}**, and have {spendable} to spend."
    else:
        template = "You have had today's crowns, and have {spendable} to spend."
    return sentences(
        say(template, paid=crowns(claimed.paid), spendable=crowns(claimed.spendable)),
        say("Come back for more {when}, at midnight UTC.", when=moment(claimed.next_at)),
    )


def gift(by: Person, to: Person, amount: int) -> str:
    return say(
        "🎁 {by} gave **{crowns}** to {to}.",
        by=bold(by.name),
        to=bold(to.name),
        crowns=crowns(amount),
    )


def statement(page: Page[Entry], user_id: int | None) -> Screen:
    """With no user, the asker's own."""
    whose = f"<@{user_id}>"
    if not page.items:
        nothing = (
            "No crowns have moved for {whose}." if user_id else "No crowns have moved for you."
        )
        return Screen(say(nothing, whose=whose))
    heading = say("**Statement** of {whose}", whose=whose) if user_id else say("**Your statement**")
    key = small(say("The newest first. The number after → is what there was then to spend."))
    text = [heading, *map(_entry, page.items), key]
    return paged(text, page.index, page.count, Verb.HISTORY, f"/{user_id}" if user_id else "")


def _entry(entry: Entry) -> str:
    given = entry.reason is Reason.GIFT and entry.crowns < 0
    other = bold(name_of(entry.other)) if entry.other else ""
    what = say(
        "Gift to {other}" if given else _ENTRIES[entry.reason],
        other=other,
        game=numbered(entry.game, entry.number) if entry.game and entry.number else "",
    )
    return sentences(
        f"- **{signed(entry.crowns)}** → {entry.balance:,} ·",
        what,
        say("against {other}", other=other) if other and entry.reason in _PLAYED else "",
        say("(lost {lost:,})", lost=entry.lost) if entry.lost else "",
        quoted(entry.why, _LONGEST_REASON),
        f"· {moment(entry.at)}",
    )
