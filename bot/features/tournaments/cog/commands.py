"""`/tournament`, and the buttons on a tournament's message."""

from collections.abc import Iterator, Sequence
from typing import Any

import discord
from discord.app_commands import Choice

from bot.core.calendar import MINUTE
from bot.core.db.errors import Unavailable
from bot.core.discord.cogs import (
    MOST_SUGGESTIONS,
    Command,
    GroupCog,
    button,
    command,
    command_with,
    is_admin,
)
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase
from bot.core.refusals import NotAllowed
from bot.core.services import needs
from bot.features.matches.cog import may_see
from bot.features.matches.model.stored import Venue
from bot.features.members.cog import person_of
from bot.features.tournaments.cog import creating
from bot.features.tournaments.cog.updater import TournamentUpdater
from bot.features.tournaments.model.asker import Asker, may_cancel
from bot.features.tournaments.model.tournament import Tournament
from bot.features.tournaments.service.organising import Organising
from bot.features.tournaments.service.running import Running
from bot.features.tournaments.store.reading import find_tournament, newest, unfinished
from bot.features.tournaments.views import message, notes
from bot.features.tournaments.views.terms import choice

_WHICH = phrase("The tournament's number.")


class TournamentCommands(GroupCog, name="tournament", description=phrase("Tournaments.")):
    _organising = needs(Organising)
    _running = needs(Running)
    _updater = needs(TournamentUpdater)

    def built_commands(self) -> Iterator[Command]:
        does = phrase("Post a tournament that anyone here can join. It then runs by itself.")
        yield command_with("create", does, self._create, *creating.options())

    async def _create(self, reply: Reply, /, starts_in: int, **given: Any) -> None:
        settings = await creating.checked_channel(self.db, reply)
        plan, channel_id = creating.plan_of(settings, **given), reply.interaction.channel_id or 0
        number = await self._organising.create(_asker(reply), plan, channel_id, starts_in * MINUTE)
        await self._updater.show(number, reply)

    @command("show", phrase("A tournament's standings or bracket."), tournament=_WHICH)
    async def show(self, reply: Reply, tournament: int | None = None) -> None:
        if tournament is None:
            known = await self.db.read(newest, reply.guild_id, "", MOST_SUGGESTIONS)
            if not (seen := [each for each in known if _may_see(reply.interaction, each)]):
                raise NotAllowed("no_tournaments")
            found = max(seen, key=lambda each: _nearness(reply, each))
        else:
            found = await self._numbered(reply, tournament)
        await reply.note(message.message(found, reply.user_id))

    @command("leave", phrase("Withdraw from a tournament."), tournament=_WHICH)
    async def leave(self, reply: Reply, tournament: int | None = None) -> None:
        if tournament is None:
            known = await self.db.read(unfinished, reply.guild_id)
            own = [t for t in known if (p := t.player(reply.user_id)) and not p.withdrawn]
            tournament = _only(own, NotAllowed("in_no_tournament"))
        number = (await self._numbered(reply, tournament)).id
        after = await self._organising.leave(number, reply.user_id)
        await reply.note(notes.left(after, reply.user_id))

    @command(
        "cancel",
        phrase("Call a tournament off, at once and for good. Every entry goes back."),
        tournament=_WHICH,
    )
    async def cancel(self, reply: Reply, tournament: int | None = None) -> None:
        asker = _asker(reply)
        if tournament is None:
            known = await self.db.read(unfinished, reply.guild_id)
            own = [t for t in known if asker.runs(t) and _may_see(reply.interaction, t)]
            tournament = _only(
                [t for t in own if may_cancel(t, asker)] or own, NotAllowed("nothing_to_cancel")
            )
        number = (await self._numbered(reply, tournament, anywhere=asker.is_admin)).id
        await reply.note(notes.cancelled(await self._organising.cancel(number, asker)))

    @show.autocomplete("tournament")
    async def _suggest(self, interaction: discord.Interaction, begun: str) -> list[Choice[int]]:
        return await self._choices(interaction, begun, ended_too=True)

    @leave.autocomplete("tournament")
    @cancel.autocomplete("tournament")
    async def _suggest_unfinished(
        self, interaction: discord.Interaction, begun: str
    ) -> list[Choice[int]]:
        return await self._choices(interaction, begun, ended_too=False)

    async def _choices(
        self, interaction: discord.Interaction, begun: str, *, ended_too: bool
    ) -> list[Choice[int]]:
        try:
            found = await self.db.read(
                newest, interaction.guild_id or 0, str(begun), MOST_SUGGESTIONS
            )
        except Unavailable:
            return []
        return [
            Choice(name=choice(each), value=each.id)
            for each in found
            if _may_see(interaction, each) and (ended_too or not each.has_ended)
        ]

    @button(message.JOIN, message.LEAVE, message.START)
    async def _tap(self, tap: Tap) -> None:
        reply, user_id = tap.reply, tap.reply.user_id
        number, _, created_at = tap.press.argument.partition("/")
        found = await self._numbered(reply, number_in(number))
        if found.created_at != number_in(created_at):  # the database has been replaced
            raise NotAllowed("no_such_tournament", number=found.id)
        if tap.press.verb == message.JOIN:
            note = notes.joined(await self._organising.join(found.id, person_of(reply)), user_id)
        elif tap.press.verb == message.LEAVE:
            note = notes.left(await self._organising.leave(found.id, user_id), user_id)
        else:
            await self._organising.start_now(found.id, _asker(reply))
            await self._running.advance(found.id)
            note = ""
        if tap.is_private:
            await reply.replace(message.message(await self._numbered(reply, found.id), user_id))
        elif note:
            await self._updater.show(found.id, reply)
        if note:
            await reply.note(note)

    async def _numbered(self, reply: Reply, number: int, *, anywhere: bool = False) -> Tournament:
        found = await self.db.read(find_tournament, reply.guild_id, number)
        if not found or not (anywhere or _may_see(reply.interaction, found)):
            raise NotAllowed("no_such_tournament", number=number)
        return found


def _asker(reply: Reply) -> Asker:
    return Asker(person_of(reply), is_admin(reply.interaction), reply.interaction.id)


def _may_see(interaction: discord.Interaction, tournament: Tournament) -> bool:
    venue = Venue(tournament.channel_id, threaded=False)
    return bool(tournament.player(interaction.user.id)) or may_see(interaction, venue)


def _nearness(reply: Reply, tournament: Tournament) -> tuple[bool, ...]:
    """How likely it is the one that the asker means."""
    channel = reply.interaction.channel
    here = (
        channel.parent_id if isinstance(channel, discord.Thread) else reply.interaction.channel_id
    )
    is_theirs = bool(tournament.player(reply.user_id))
    return (
        not tournament.has_ended,
        not tournament.has_ended and is_theirs,
        tournament.channel_id == here,
    )


def _only(candidates: Sequence[Tournament], if_none: NotAllowed) -> int:
    """Leaving and cancelling cannot be undone, so among several none is guessed at."""
    if not candidates:
        raise if_none
    if len(candidates) > 1:
        raise NotAllowed("which_tournament", known=sorted(each.id for each in candidates))
    return candidates[0].id
