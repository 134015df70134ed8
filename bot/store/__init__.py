"""SQLite, offered as whole operations. No SQL leaves this package."""

from pathlib import Path

from bot.store.acts import Acts
from bot.store.challenges import Challenges
from bot.store.clocks import Clocks
from bot.store.crowns import Crowns
from bot.store.database import Database
from bot.store.matches import Matches
from bot.store.members import Members
from bot.store.opening import open_for_writing, open_window
from bot.store.pings import Pings
from bot.store.posts import Posts
from bot.store.privacy import Privacy
from bot.store.ratings import rerate_all
from bot.store.servers import Servers
from bot.store.standings import Standings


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
