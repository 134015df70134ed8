"""The buttons of a challenge, and those of a finished game that make the next one."""

from functools import partial

from bot.app import CHANNEL, NotAllowed, Sequel
from bot.core.discord.cogs import Handler, Pressed
from bot.core.refusals import refusal
from bot.core.screen import Verb
from bot.features.boards.cog.showing import Showing
from bot.features.boards.views import screens
from bot.features.challenges.cog import places
from bot.features.challenges.cog.starting import fill, post_challenge, thread_opener
from bot.features.turns import views as notes
from bot.games.levels import Level


async def _join(p: Pressed) -> None:
    place = await places.here(p.play, p.reply.interaction)
    await p.play.lobbies.join(p.number, place.asker, thread_opener(p.play, p.reply))


async def _start(p: Pressed) -> None:
    await places.here(p.play, p.reply.interaction)
    await p.play.lobbies.start_short(p.number, p.user_id, thread_opener(p.play, p.reply))


async def _fill(p: Pressed) -> None:
    await places.here(p.play, p.reply.interaction)
    await fill(p.play, p.reply, p.number)


async def _withdraw(p: Pressed) -> None:
    await p.play.lobbies.withdraw(p.number, p.user_id, leaving=p.press.verb is Verb.LEAVE)


def _on_the_challenge(act: Handler) -> Handler:
    async def handle(p: Pressed) -> None:
        try:
            await act(p)
        except NotAllowed as refused:
            await p.reply.note(refusal(refused))
            if refused.reason in ("challenge_taken", "challenge_withdrawn"):
                await p.poster.clear(p.number, p.reply.pressed_id, was_challenge=True)
            if refused.reason != "seat_lost":
                return
        else:
            await p.poster.show(p.number, CHANNEL, Showing(p.reply))
        await p.poster.refresh(p.number)

    return handle


async def _follow(sequel: Sequel, p: Pressed) -> None:
    interaction, last = p.reply.interaction, await p.match()
    if interaction.guild_id:
        place = await places.here(p.play, interaction)
    else:
        place = await places.of_game(p.play, interaction, last)
    person, venue = place.asker, place.venue(last.stored.terms.clock, last)
    level = next((each for each in Level if each == p.press.argument), None)
    match, is_new = await p.play.challenges.follow(p.number, sequel, person, venue, level)
    if is_new:
        await post_challenge(p.play, p.poster, p.reply, match)
    elif match.awaits(p.user_id) and not match.started:
        # Asking for the rematch that one has been offered is agreeing to it.
        await p.poster.show(match.number, CHANNEL)  # a thread needs the challenge to hang from
        await p.play.lobbies.join(match.number, person, thread_opener(p.play, p.reply))
        await p.poster.refresh(match.number)
        match = await p.play.matches.get(match.number)
        if interaction.guild_id or not match.started:  # in a DM the new board is the answer
            await p.reply.note(notes.posted_at(await p.poster.link(match, CHANNEL)))
    else:
        link = await p.poster.link(match, CHANNEL)
        await p.reply.note(notes.already_followed(screens.view_of(match), link))


HANDLERS: dict[Verb, Handler] = {
    Verb.ACCEPT: _on_the_challenge(_join),
    Verb.START: _on_the_challenge(_start),
    Verb.FILL: _on_the_challenge(_fill),
    Verb.DECLINE: _on_the_challenge(_withdraw),
    Verb.LEAVE: _on_the_challenge(_withdraw),
    Verb.CANCEL: _on_the_challenge(_withdraw),
    Verb.REMATCH: partial(_follow, Sequel.REMATCH),
    Verb.STAY_ON: partial(_follow, Sequel.STAY_ON),
}
