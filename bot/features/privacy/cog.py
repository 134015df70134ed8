"""`/privacy`."""

import asyncio

from bot.core.discord.cogs import GroupCog, button, command, on_event
from bot.core.discord.replies import Reply, Tap
from bot.core.i18n import phrase, say
from bot.core.limits import limit
from bot.core.refusals import NotAllowed, refusal
from bot.core.scheduler import CONNECTED
from bot.core.screen import Screen
from bot.core.services import needs
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import MATCH_CHANGED
from bot.features.matches.store.reading import load_match
from bot.features.members.cog import person_of
from bot.features.members.model import Person
from bot.features.preferences.store import stored_preferences
from bot.features.privacy import store, views
from bot.features.privacy.service import Privacy
from bot.features.privacy.views import member_json


class PrivacyCog(GroupCog, name="privacy", description=phrase("What I store about you.")):
    _privacy = needs(Privacy)
    _exports = limit("too_many_exports", 2)  # each replays a member's every game

    @command("export", phrase("Get all that I store about you in this server, as a file."))
    async def export(self, reply: Reply) -> None:
        with self._exports.counting(reply.user_id):
            data = await self.db.read(store.load_member_data, person_of(reply))
            chosen = await self.db.read(stored_preferences, reply.user_id)
            if not data and not chosen:
                raise NotAllowed("nothing_stored")
            as_json = views.user_json(reply.guild_id, reply.user_id, chosen)
            if data:
                # Past the cache, which a whole career would empty of running games.
                matches = (Match.replayed(await self.db.read(load_match, n)) for n in data.matches)
                as_json |= await member_json(data, matches)
        await reply.note(await asyncio.to_thread(views.export, as_json))

    @command("delete", phrase("Delete your data in this server. It asks first."))
    async def delete(self, reply: Reply) -> None:
        await reply.note(await self._question(person_of(reply)))

    async def _question(self, person: Person, note: str = "") -> Screen:
        deletion = await self.db.read(store.preview_deletion, person)
        has_preferences = bool(await self.db.read(stored_preferences, person.user_id))
        if not deletion and has_preferences:
            return views.confirm_deleting_preferences()
        if not deletion:
            raise NotAllowed("nothing_stored")
        if deletion.leaving:
            return views.waiting_to_delete(deletion)
        return views.confirm_deleting(deletion, note, has_preferences=has_preferences)

    @button(views.DELETE)
    async def _delete(self, tap: Tap) -> None:
        reply, person = tap.reply, person_of(tap.reply)
        try:
            await self._privacy.leave(person, tap.press.argument)
        except NotAllowed as refused:
            why, changed = refusal(refused), refused.reason == "data_changed"
            await reply.replace(await self._question(person, why) if changed else why)
            return
        await self._privacy.erase_due(person)
        waiting = await self.db.read(store.preview_deletion, person)
        await reply.replace(views.waiting_to_delete(waiting) if waiting else say(views.DELETED))

    @button(views.DELETE_PREFERENCES)
    async def _delete_preferences(self, tap: Tap) -> None:
        if tap.press.argument:
            await self._privacy.erase_preferences(tap.reply.user_id)
        await tap.reply.replace(
            say(views.PREFERENCES_DELETED if tap.press.argument else views.KEPT)
        )

    @button(views.KEEP)
    async def _keep(self, tap: Tap) -> None:
        """Its argument is the id that the member had then. One who comes back gets another."""
        person, asked_of = person_of(tap.reply), tap.press.argument
        deletion = await self.db.read(store.preview_deletion, person)
        same = deletion and (asked_of == str(deletion.member_id) or not asked_of.isdecimal())
        kept = same and await self.db.write(store.stay, person)
        await tap.reply.replace(say(views.KEPT if kept else views.TOO_LATE))

    @on_event(CONNECTED)
    async def _when_connected(self, _: int) -> None:
        await self._privacy.erase_due()

    @on_event(MATCH_CHANGED)
    async def _when_a_match_ends(self, match: Match) -> None:
        if not match.stored.countdown:
            await self._privacy.erase_due()
