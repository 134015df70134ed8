"""A match's messages, and their buttons."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from bot.features.matches.model.stored import CHANNEL


class Verb(StrEnum):
    """The buttons on a match's messages. Later features handle them. The values never change."""

    ACCEPT = "accept"
    DECLINE = "decline"
    CANCEL = "cancel"
    LEAVE = "leave"
    START = "start"
    FILL = "fill"
    """The empty seats, with computers."""
    KEEP_OPEN = "keepopen"
    HERE = "ready"
    JOIN_INSTEAD = "join"
    """On a private list. Its argument is the member's own challenge, which it replaces."""
    COMPUTER_INSTEAD = "instead"
    MOVE = "move"
    PICK = "pick"
    """Half of a move, a column or a number of fingers; with no argument, going back from it."""
    UNDO = "undo"
    TAKE_BACK = "takeback"
    ALLOW = "allow"
    REFUSE = "refuse"
    """These two have the seat that has asked as their argument."""
    ORDER = "order"
    """A standing order; with no argument, cancelling it."""
    HINT = "hint"
    PLAY_HINT = "playhint"
    """Its argument is the turn, with spaces between the moves."""
    THROW_HERE = "here"
    TYPED_HAND = "hand"
    RESIGN = "resign"
    PLAY_ON = "stay"
    ASK_TO_RESIGN = "foot"
    CLAIM = "claim"
    GIVE_TIME = "time"
    CALL_OFF = "off"
    CALL_OFF_NOW = "offnow"
    """Where nobody else need agree, after the question."""
    RETRACT = "retract"
    REMATCH = "rematch"
    """With an argument, against the computer at that level."""
    STAY_ON = "winner"
    REPLAY = "replay"
    REVIEW = "review"
    OPEN_RULES = "learn"


@dataclass(frozen=True)
class Post:
    match_id: int
    seat: int
    channel_id: int | None
    message_id: int | None
    digest: str | None
    """Of what the message shows, so that one which would not change is left alone."""
    turn: int
    """The turn that it shows; 0 for a challenge."""
    behind: bool
    closed: bool
    """A DM that Discord refused, and that is not tried again."""
    prompt: int
    """The one that it shows."""

    def link(self, guild_id: int) -> str:
        if not self.message_id:
            return ""
        server = guild_id if self.seat == CHANNEL else "@me"
        return f"https://discord.com/channels/{server}/{self.channel_id}/{self.message_id}"


class Delivery(Enum):
    """What came of showing a message."""

    SHOWN = auto()
    REFUSED = auto()
    """It is not tried again until the match changes."""
    FAILED = auto()
    """It will be tried again."""
