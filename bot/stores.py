"""SQLite, offered as whole operations. No SQL leaves this package."""

from pathlib import Path

from bot.core.db.database import Database
from bot.core.db.opening import open_for_writing, open_window
from bot.features.admin.store import Acts
from bot.features.boards.store import Posts
from bot.features.challenges.store.challenges import Challenges
from bot.features.clocks.store import Clocks
from bot.features.crowns.store.statements import Crowns
from bot.features.matches.store.finding import Matches
from bot.features.members.store import Members
from bot.features.pings.store import Pings
from bot.features.privacy.store.member_data import Privacy
from bot.features.servers.store import Servers
from bot.features.standings.store.leaderboards import Standings
from bot.features.standings.store.ratings import rerate_all


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.members = Members(database)
        self.servers = Servers(database)
        self.crowns = Crowns(database)
        self.acts = Acts(database)
        self.privacy = Privacy(database)
        self.challenges = Challenges(database)
        self.matches = Matches(database)
        self.clocks = Clocks(database)
        self.pings = Pings(database)
        self.posts = Posts(database)
        self.standings = Standings(database)

    @classmethod
    async def open(cls, path: Path) -> "Store":
        """Open the file, making or migrating it as needed. Raises `CannotOpen`."""
        connection = await open_for_writing(path)
        try:
            return cls(Database(connection, open_window(path)))
        except BaseException:
            await connection.close()
            raise

    async def rerate(self) -> None:
        """Rebuild every rating and standing from the stored games."""
        await self._database.run("BEGIN IMMEDIATE", rerate_all)

    async def close(self) -> None:
        await self._database.close()
