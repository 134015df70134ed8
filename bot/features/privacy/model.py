"""What is stored about a member, and what deleting it would do."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.features.admin_log.model import AdminAction
from bot.features.crowns.model import Balance, Entry
from bot.features.members.model import Member
from bot.features.puzzles.model import PuzzleDay
from bot.features.standings.model import KeptLine, Leaderboard, PlayerStats, Trophy
from bot.features.tournaments.model.tournament import Tournament


@dataclass(frozen=True)
class Deletion:
    """What a deletion of a member's data would take, and what it would wait for."""

    member_id: int
    wealth: int
    size: tuple[int, int]
    """How many transfers and matches they have."""
    games: tuple[int, ...]
    """Running ones, even if the member has dropped out."""
    challenges: tuple[int, ...]
    leaving: bool

    @property
    def digest(self) -> str:
        """A confirmation carries it, and holds only while it is the same."""
        # Buttons already posted were made from this spelling.
        state = repr(replace(self, leaving=False)).replace("Deletion", "Ties").encode()
        return hashlib.blake2s(state, digest_size=8).hexdigest()


@dataclass(frozen=True)
class MemberData:
    member: Member
    locale: str | None
    seen_at: int
    last_daily: int | None
    leaving: bool
    hidden: bool
    balance: Balance
    statement: tuple[Entry, ...]
    stats: Mapping[Leaderboard, PlayerStats]
    season: int
    """The current one."""
    kept_lines: tuple[KeptLine, ...]
    trophies: tuple[Trophy, ...]
    tournaments: tuple[Tournament, ...]
    puzzles: tuple[PuzzleDay, ...]
    practice: Mapping[str, object] | None
    admin_actions: tuple[AdminAction, ...]
    """By them, or about them or their games."""
    matches: tuple[int, ...]
    dm_channels: tuple[int, ...]
    invitations: tuple[tuple[int, int, int], ...]
    """The pings of recent challenges: by which user, to which, and when."""
