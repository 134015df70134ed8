"""How one of a match's messages is to be shown this time."""

from dataclasses import dataclass, replace

from bot.core.discord.messages import Drawn, UserIds, draw
from bot.core.discord.replies import Reply
from bot.core.screen import Press, Screen
from bot.core.words import lines
from bot.features.boards.views import screens
from bot.features.matches.model.match import Match


@dataclass(frozen=True, repr=False)
class Showing:
    """By default the message is edited by its id, and only if it would change."""

    reply: Reply | None = None
    """An interaction whose answer can carry the edit, or the new message."""
    pick: Press | None = None
    """A half-made move. It is not in the database: it lives in the buttons that this posts."""
    note: str = ""
    rewrite: bool = False
    """Even if the stored digest says that it would not change."""
    anew: bool = False
    """As a new message at the bottom."""
    first: bool = False
    """The same, unless the match's message has been posted meanwhile."""
    buried: bool = False
    """At the bottom if the bot may post there, and otherwise where it is."""
    ping: UserIds = ()
    prompt: int | None = None
    """Only at this one. A later move has its own event, and its tap can show it at no cost."""

    @property
    def forced(self) -> bool:
        return bool(self.anew or self.rewrite or self.pick or self.note)

    async def drawn(self, match: Match, seat: int, screen: Screen | None) -> Drawn:
        """`screen` is the seat's with no pick, if the caller has made it for its digest."""
        # A move may have come in while the pick waited for its turn to be posted.
        if self.pick and self.pick.prompt == match.stored.prompt:
            screen = screens.screen(match, seat, self.pick.argument)
        screen = screen or screens.screen(match, seat)
        note = f"⚠️ {self.note}" if self.note else ""
        return await draw(replace(screen, text=lines(screen.text, note)))


AS_STORED = Showing()
