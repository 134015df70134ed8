"""What has happened since a backup, as the database that it replaces tells it.

The defaults are for one that cannot be read.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Play:
    games: int = 0
    """How many have begun."""
    transfers: int = 0
    rewound_games: int = 0
    unchanged: frozenset[int] = frozenset()
    """The backup's running games and open challenges that have not moved on."""
    redrawn: frozenset[int] = frozenset()
    """Those whose messages have changed, if only for an offer or a lobby's new player."""
    prompts: Mapping[int, int] = field(default_factory=dict)
    """By match, the last that was posted."""
    boards: Sequence[tuple[int, int, int, int]] = ()
    """Where each now is: its channel and message, then its match and seat."""
    tournament_messages: Mapping[int, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Deletions:
    members: Sequence[int] = ()
    """The backup's members who have deleted their data."""
    preferences: Sequence[int] = ()
    """The users who have deleted theirs."""
    leaving: Mapping[int, bool] = field(default_factory=dict)
    """The members who have asked for a deletion, or have cancelled one."""
    notes: Sequence[tuple[bytes, bytes]] = ()
    """Of them all, for a later restore."""
