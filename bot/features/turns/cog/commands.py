"""The slash commands and DMs for a game that is running."""

import discord
from discord.app_commands import Choice

from bot.core.db.errors import Unavailable
from bot.core.discord.cogs import MOST_SUGGESTIONS, Cog, command
from bot.core.discord.messages import draw, tolerating
from bot.core.discord.replies import Reply, explain
from bot.core.events import Dispatcher, Event
from bot.core.i18n import phrase
from bot.core.logs import about
from bot.core.refusals import NotAllowed
from bot.core.screen import Screen
from bot.core.services import needs
from bot.features.boards.cog.showing import Showing
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.views.screens import view_of
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import CHANNEL, MATCH_CHANGED
from bot.features.matches.service import Matches
from bot.features.members.cog import person_of
from bot.features.turns import views
from bot.features.turns.cog.typed import Typing
from bot.features.turns.model import suggestions


class TurnCommands(Cog):
    _matches = needs(Matches)
    _boards = needs(BoardUpdater)

    @command(
        "move",
        phrase("Type a move in your game in this channel."),
        move=phrase("A direction (e), a square (f5), both (e f5), or a hand (3/7)."),
    )
    async def make_move(self, reply: Reply, move: str) -> None:
        match = await self._own_game(reply)
        await reply.promise()
        await Typing(self.core, reply.user_id, reply.note).command(match, move)

    @make_move.autocomplete("move")
    async def _suggest(self, interaction: discord.Interaction, begun: str) -> list[Choice[str]]:
        try:
            match = await self._matches.in_channel(interaction.user.id, interaction.channel_id or 0)
        except (NotAllowed, Unavailable):
            return []
        seat = match.seat_of(interaction.user.id)
        return [
            # The name reads as the same move, since Discord sends the name once it is edited.
            Choice(name=views.typed(moves), value=" ".join(map(str, moves)))
            for moves in suggestions(match.view(seat), seat, begun)[:MOST_SUGGESTIONS]
        ]

    @command("board", phrase("Bring your game's board to the bottom of the channel."))
    async def board(self, reply: Reply) -> None:
        match = await self._own_game(reply)
        await self._boards.show(match.number, CHANNEL, Showing(reply, anew=True))
        self.core.get(Dispatcher).remind(Event(MATCH_CHANGED, match.number))

    @command("resign", phrase("Give up your game. It shows the cost and asks first."))
    async def resign(self, reply: Reply) -> None:
        match = await self._own_game(reply)
        await reply.note(views.confirm_resigning(view_of(match), match.acting_seat(reply.user_id)))

    @Cog.listener()
    async def on_direct_message(self, message: discord.Message) -> None:
        async def answer(screen: Screen | str) -> None:
            with tolerating(f"{about(typing.game)}an answer to a DM"):
                await message.channel.send(**(await draw(screen)).to_send())

        self.core.background.join(asked=True)
        typing = Typing(self.core, message.author.id, answer, in_dm=True)
        try:
            await typing.direct_message(message.content)
        except Exception as error:
            await answer(explain(error, typing.game))

    async def _own_game(self, reply: Reply) -> Match:
        match = await self._matches.in_channel(reply.user_id, reply.interaction.channel_id or 0)
        reply.game = match.number
        await self._matches.note_name(match, person_of(reply))
        return match
