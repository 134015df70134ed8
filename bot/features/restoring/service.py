"""Changing a restored backup, so that the next start tells the players and keeps its promises."""

from dataclasses import replace

from bot.core.db.chores import add_chore
from bot.core.db.sql import Sql
from bot.core.scheduler import last_connected
from bot.core.services import Service, needs, transaction
from bot.features.matches.model.match import Match
from bot.features.matches.model.stored import Status, VoidReason
from bot.features.matches.model.timing import fresh_countdown
from bot.features.matches.service import MatchWriter
from bot.features.matches.store.reading import load_match
from bot.features.matches.store.writing import close_challenge, save_progress
from bot.features.members.store import load_member
from bot.features.preferences.store import forget_preferences
from bot.features.privacy import store as privacy
from bot.features.restoring import store
from bot.features.restoring.model import Deletions, Play
from bot.features.tournaments.store import writing as tournaments


class Restoring(Service):
    _writer = needs(MatchWriter)

    @transaction
    def adjust(self, sql: Sql, since: Play, deletions: Deletions) -> None:
        store.note_boards(sql, since)
        for number in store.live_matches(sql):
            if number in since.redrawn or number not in since.unchanged:
                store.forget_what_is_shown(sql, number)
            if number not in since.unchanged:
                match = Match.replayed(load_match(sql, number))
                self._rewind(sql, match, since.prompts.get(number, 0))
        for number, message_id in store.unfinished_tournaments(sql):
            message_id = since.tournament_messages.get(number, message_id)
            tournaments.update(sql, number, message_id=message_id, digest=None)
        for member_id, is_leaving in deletions.leaving.items():
            privacy.set_leaving(sql, member_id, is_leaving)
        for member_id in deletions.members:
            self._delete(sql, member_id)
        for user_id in deletions.preferences:
            forget_preferences(sql, user_id)
            add_chore(sql, "vacuum")
        store.note_deletions(sql, deletions)

    def _rewind(self, sql: Sql, match: Match, last_prompt: int) -> None:
        if not match.started:  # it has been answered, and its players have moved on
            close_challenge(sql, match.stored, Status.EXPIRED, None)
            return
        if thrown := len(match.game.position.sealed):  # they may since have been shown
            without = replace(self._writer.unchanged(match), actions=match.stored.actions[:-thrown])
            match = Match.replayed(save_progress(sql, match.stored, without, self.clock()))
        stored = match.stored
        assert stored.countdown
        # As of the backup, since the next start gives back all the time from then on.
        then = max(last_connected(sql), stored.countdown.since)
        game, progress = self._writer.carry_on(match, match.game, match.orders)
        progress = replace(
            progress,
            prompt=max(stored.prompt, last_prompt) + 1,  # so that no posted button is good
            turn=stored.turn + 1,
            countdown=progress.countdown and fresh_countdown(Match(stored, game), then),
            only_throws=(),
        )
        save_progress(sql, stored, progress, self.clock())
        store.mark_rewound(sql, match.number)

    def _delete(self, sql: Sql, member_id: int) -> None:
        """At once. Waiting for their games, as a deletion does, would show their name again."""
        member = load_member(sql, member_id)
        assert member
        waits_for = privacy.deletion_of(sql, member)
        for number in waits_for.games:
            self._writer.void_now(sql, number, VoidReason.PLAYER_DELETED)
        for number in waits_for.challenges:
            close_challenge(sql, load_match(sql, number), Status.EXPIRED, None)
        privacy.erase_now(sql, member_id, self.clock())
