"""`/crowns`."""

from bot.core.discord.cogs import GroupCog, command, is_admin, pages
from bot.core.discord.custom_ids import number_in
from bot.core.discord.replies import Reply
from bot.core.i18n import phrase, say
from bot.core.refusals import NotAllowed
from bot.core.screen import Screen
from bot.core.services import needs
from bot.features.crowns import views
from bot.features.crowns.service import Crowns
from bot.features.crowns.store import accounts, statements
from bot.features.languages.cog import in_public
from bot.features.members.cog import Someone, member_named, person_of
from bot.features.members.store import find_user


class CrownsCog(GroupCog, name="crowns", description=phrase("Crowns are play money.")):
    _crowns = needs(Crowns)

    @command(
        "balance",
        phrase("Crowns to spend, and crowns held for running games."),
        member=phrase("Whose balance. Default: yours."),
    )
    async def balance(self, reply: Reply, member: Someone | None = None) -> None:
        whose = member_named(reply, member)
        if own := whose.user_id == reply.user_id:
            await self._crowns.note_visit(whose)
        found = await self.db.read(accounts.balance_of, whose, self.clock())
        daily = own and await self.db.read(accounts.daily_is_due, whose, self.clock())
        await reply.note(views.balance(None if own else whose.name, found, daily_due=daily))

    @command("daily", phrase("Collect today's free crowns."))
    async def daily(self, reply: Reply) -> None:
        claimed = await self._crowns.daily(person_of(reply), reply.interaction.id)
        await reply.note(views.daily(claimed))

    @command(
        "give",
        phrase("Give some of your crowns to a member, at once."),
        member=phrase("Who gets them."),
        amount=phrase("How many crowns."),
    )
    async def give(self, reply: Reply, member: Someone, amount: int) -> None:
        by, to = person_of(reply), member_named(reply, member)
        await reply.promise()
        await self._crowns.give(by, to, amount, reply.interaction.id)
        await reply.note(say(views.GIVEN))
        async with in_public(self.db, by, to):
            await reply.note(views.gift(by, to, amount), private=False)

    @command(
        "history",
        phrase("Where your crowns came from, and where they went."),
        member=phrase("For admins: whose statement. Default: yours."),
    )
    async def history(self, reply: Reply, member: Someone | None = None) -> None:
        await reply.note(await self._statement(reply, 0, str(member.id) if member else ""))

    @pages(views.HISTORY)
    async def _statement(self, reply: Reply, index: int, whose: str) -> Screen:
        user_id = number_in(whose) if whose else reply.user_id
        if own := user_id == reply.user_id:
            await self._crowns.note_visit(person_of(reply))
        elif not is_admin(reply.interaction):
            raise NotAllowed("statement_is_private")
        owner = await self.db.read(find_user, reply.guild_id, user_id)
        page = await self.db.read(statements.statement_page, owner, index, views.STATEMENT_LENGTH)
        return views.statement(page, owner, None if own else user_id)
