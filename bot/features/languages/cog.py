"""Finding the language of whoever has acted, and keeping their client's up to date."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.core.db.database import Database
from bot.core.db.errors import Unavailable
from bot.core.discord.cogs import Cog
from bot.core.i18n import in_locale, language_for
from bot.features.languages.store import known_of, shared_language
from bot.features.members.model import Person
from bot.features.members.store import note_locale


class LanguagesCog(Cog):
    async def cog_load(self) -> None:
        self.client.admission.language_of = self._language_of

    async def _language_of(self, user_id: int, locale: str | None) -> str:
        try:
            known = await self.db.look_up(known_of, user_id)
        except Unavailable:
            return language_for(locale)
        if locale and known.is_member and locale != known.locale:
            self.core.background.start(self._note, user_id, locale, asked=True)
        return language_for(known.chosen or locale or known.locale)

    async def _note(self, user_id: int, locale: str) -> None:
        with suppress(Unavailable):  # their next tap tries again
            await self.db.write(note_locale, user_id, locale)


@asynccontextmanager
async def in_public(db: Database, asker: Person, *named: Person) -> AsyncIterator[None]:
    """For wording an answer that the whole channel sees."""
    with in_locale(await db.read(shared_language, asker.guild_id, (asker, *named))):
        yield
