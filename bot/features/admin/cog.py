"""`/admin`."""

import logging
from collections.abc import Iterator

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.core.db.errors import Unavailable
from bot.core.discord.cogs import (
    MOST_SUGGESTIONS,
    Command,
    GroupCog,
    check_admin,
    command,
    command_with,
    is_admin,
    pages,
)
from bot.core.discord.replies import Reply
from bot.core.i18n import phrase
from bot.core.options import Option
from bot.core.screen import Screen
from bot.core.services import needs
from bot.core.words import lines
from bot.features.admin import store, views
from bot.features.admin.service import Admin
from bot.features.admin_log.cog import WHY, Why, admin_request
from bot.features.admin_log.store import log_page
from bot.features.boards.cog.updater import BoardUpdater
from bot.features.boards.views.screens import game_choice, view_of
from bot.features.matches.cog import may_see
from bot.features.matches.service import Matches
from bot.features.members.cog import Someone, member_named, person_of
from bot.features.members.model import Person
from bot.features.members.store import find_user
from bot.features.seasons.cog import SeasonsCog
from bot.features.seasons.store.resets import ended_season_of, was_reset_since
from bot.features.servers.model import SETTINGS
from bot.features.servers.store import settings_of
from bot.features.tournaments.store.reading import load_tournament
from bot.features.tournaments.views.notes import after_voiding

log = logging.getLogger(__name__)


@app_commands.default_permissions(manage_guild=True)
class AdminCog(
    GroupCog, name="admin", description=phrase("For members who can manage the server.")
):
    _admin = needs(Admin)
    _matches = needs(Matches)
    _boards = needs(BoardUpdater)
    _seasons = needs(SeasonsCog)

    def built_commands(self) -> Iterator[Command | app_commands.Group]:
        yield self._seasons.admin_commands()
        yield command_with(
            "settings",
            phrase("See or change how crowns and games work in this server."),
            self._settings,
            *(option for setting in SETTINGS.values() for option in setting.options()),
            Option("reason", Why, phrase("Why. It is logged.")),
        )

    async def _settings(self, reply: Reply, /, reason: str | None, **values: object) -> None:
        unset = {o.name: o.default for setting in SETTINGS.values() for o in setting.options()}
        given = {name: value for name, value in values.items() if value != unset[name]}
        request = admin_request(reply, reason)
        # With no option it is a look-up, which must not need a write.
        if changed := await self._admin.change_settings(request, given) if given else ():
            log.info("server %d: an admin set %s", reply.guild_id, ", ".join(changed))
        now = await self.db.read(settings_of, reply.guild_id)
        await reply.note(views.settings(now, changed, asked=bool(given)))

    @command(
        "grant",
        phrase("Give a member new crowns, or take some back, at once."),
        member=phrase("Whose crowns. To take from someone who has left, paste their id."),
        amount=phrase("How many crowns. A negative amount takes them back."),
        reason=WHY,
    )
    async def grant(
        self, reply: Reply, member: Someone, amount: int, reason: Why | None = None
    ) -> None:
        request = admin_request(reply, reason)
        to = await self._named_or_left(reply, member) if amount < 0 else member_named(reply, member)
        await reply.promise()
        balance = await self._admin.grant(request, to, amount)
        log.info("server %d: an admin granted %d crowns", reply.guild_id, amount)
        await reply.note(views.granted(to.name, amount, balance))

    @command(
        "hide",
        phrase("Take a member off the leaderboards, or put them back."),
        member=phrase("Who. For someone who has left, paste their id."),
        hidden=phrase("False puts them back. Default: True."),
        reason=WHY,
    )
    async def hide(
        self, reply: Reply, member: Someone, hidden: bool = True, reason: Why | None = None
    ) -> None:
        request, whom = admin_request(reply, reason), await self._named_or_left(reply, member)
        if changed := await self._admin.hide(request, whom, hidden=hidden):
            log.info("server %d: an admin %s a member", whom.guild_id, "hid" if hidden else "unhid")
        await reply.note(views.hid(whom.name, hidden=hidden, changed=changed))

    @command(
        "void",
        phrase("Stop a running game, or reverse a finished one. It acts at once, and for good."),
        game=phrase("The game's number, shown above its board."),
        reason=WHY,
    )
    async def void(self, reply: Reply, game: int, reason: Why | None = None) -> None:
        reply.game = game
        match = await self._admin.void(admin_request(reply, reason), game)
        log.info("game %d: voided by an admin", game)
        link = await self._boards.link(match)
        season = await self.db.read(ended_season_of, game)
        was_reset = await self.db.read(was_reset_since, game)
        covered = match.stored.reversal
        told = views.voided(view_of(match), covered, link, season, was_reset=was_reset)
        if played_in := match.stored.tournament:
            tournament = await self.db.read(load_tournament, played_in.number)
            told = lines(told, after_voiding(tournament, game))
        await reply.note(told)

    @void.autocomplete("game")
    async def _suggest(self, interaction: discord.Interaction, begun: str) -> list[Choice[int]]:
        if not is_admin(interaction):
            return []
        try:
            guild_id = interaction.guild_id or 0
            numbers = await self.db.read(store.voidable, guild_id, str(begun), MOST_SUGGESTIONS)
            found = [(await self._matches.get(number)).stored for number in numbers]
        except Unavailable:
            return []
        seen = (each for each in found if may_see(interaction, each.venue))
        return [Choice(name=game_choice(each), value=each.id) for each in seen]

    @command("log", phrase("What admins have done here, and why."))
    async def show_log(self, reply: Reply) -> None:
        await reply.note(await self._log(reply, 0, ""))

    @pages(views.TURN_PAGE)
    async def _log(self, reply: Reply, index: int, _: str) -> Screen:
        check_admin(reply.interaction)
        return views.log(await self.db.read(log_page, reply.guild_id, index, views.LOG_LENGTH))

    async def _named_or_left(self, reply: Reply, user: Someone) -> Person:
        """Also one who has left the server, if they are stored."""
        stored = await self.db.read(find_user, reply.guild_id, user.id)
        return person_of(reply, user) if stored else member_named(reply, user)
