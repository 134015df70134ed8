"""Who may do what with a tournament."""

from dataclasses import dataclass

from bot.features.members.model import Person
from bot.features.tournaments.model.knockout import is_out
from bot.features.tournaments.model.tournament import Format, Player, State, Tournament


@dataclass(frozen=True)
class Asker:
    person: Person
    is_admin: bool
    request_id: int

    def runs(self, tournament: Tournament) -> bool:
        return self.is_admin or tournament.organiser.user_id == self.person.user_id


def may_cancel(tournament: Tournament, asker: Asker) -> bool:
    return asker.is_admin or (asker.runs(tournament) and tournament.state is State.OPEN)


def may_return(tournament: Tournament, player: Player) -> bool:
    """Whether they are withdrawn, and would have games to play if they joined again."""
    if not player.withdrawn or not player.member.user_id or tournament.has_ended:
        return False
    return tournament.plan.format is not Format.KNOCKOUT or not is_out(tournament, player.member.id)
