"""What one member is told of a tournament, in private."""

from bot.core.i18n import phrase, say
from bot.core.words import crowns, moment, sentences
from bot.features.tournaments.model.asker import may_return
from bot.features.tournaments.model.tournament import State, Tournament
from bot.features.tournaments.views.terms import heading


def joined(tournament: Tournament, user_id: int) -> str:
    player, name = tournament.player(user_id), heading(tournament)
    if player and player.returned:
        return say(
            "You are back in {tournament}. I will ping you for your next game.", tournament=name
        )
    entry = crowns(tournament.plan.entry)
    if tournament.state is State.OPEN:
        when = say("It starts {when}, and I will ping you then.", when=moment(tournament.starts_at))
        held = say("Your entry of {entry} comes back if you leave before that.", entry=entry)
    else:
        when = say("You play from the next round, and I will ping you then.")
        held = say("You have paid the entry of {entry}.", entry=entry)
    is_in = say("You are in {tournament}.", tournament=name)
    return sentences(is_in, when, held if tournament.plan.entry else "")


def left(tournament: Tournament, user_id: int) -> str:
    has_left = say("You have left {tournament}.", tournament=heading(tournament))
    if not (player := tournament.player(user_id)):
        entry = tournament.plan.entry
        return sentences(
            has_left, say("You have your {entry} back.", entry=crowns(entry)) if entry else ""
        )
    game = next(
        filter(None, (p.running_game for p in tournament.pairings_of[player.member.id])), None
    )
    return sentences(
        has_left,
        say("Your game in <#{id}> goes on: finish it, or `/resign`.", id=game.channel_id)
        if game
        else "",
        say("Your entry stays in the pot.") if player.held else "",
        say("To come back, tap **Join**.") if may_return(tournament, player) else "",
    )


def cancelled(tournament: Tournament) -> str:
    """Of the tournament as it was before."""
    return sentences(
        say("{tournament} is cancelled.", tournament=heading(tournament)),
        say("Its running games are void.") if tournament.undecided else "",
        say("Every entry has gone back.") if tournament.plan.entry and tournament.players else "",
        say("No more weekly ones will follow it.") if tournament.plan.weekly else "",
    )


def after_voiding(tournament: Tournament, number: int) -> str:
    """For the admin who has voided or reversed one of its games."""
    pairing, game = tournament.pairing_with(number)
    if tournament.state is State.CANCELLED:
        return ""
    if game.counts:
        told = phrase("Its round of tournament {number} is over, so the pairings and prizes stand.")
    elif any(tournament.players[each].withdrawn for each in pairing.players):
        told = phrase("A player has withdrawn from tournament {number}, so it is forfeited.")
    else:
        told = phrase("Its round of tournament {number} is still on, so it is played again.")
    return say(told, number=tournament.id)


REFUSALS = {
    "needs_a_text_channel": phrase(
        "A tournament's games are played in threads, so make it in a text channel."
    ),
    "tournament_needs_permissions": phrase(
        "A tournament's games are played in threads, so I need {permissions} in this channel. "
        "Ask an admin to allow it."
    ),
    "option_of_another_game": phrase("{game} has no `{option}`. Leave that option out."),
    "rounds_are_for_swiss": phrase("Only a Swiss takes `rounds`. Leave that option out."),
    "option_for_admins": phrase(
        "`{option}` needs the **Manage Server** permission. Leave that option out."
    ),
    "tournaments_for_admins": phrase("In this server only admins make tournaments. Ask one."),
    "one_open_tournament": phrase(
        "Your tournament {number} is still open. Start it or `/tournament cancel` it first."
    ),
    "too_many_running": phrase("You have {most} tournaments running. Wait for one to end."),
    "admins_start_it": phrase("This one has a prize or is weekly, so only an admin can start it."),
    "too_early_to_start": phrase(
        "Players have paid to play at its time, so you can start it no sooner than <t:{at}:R>. "
        "An admin can start it now."
    ),
    "too_many_tournaments": phrase(
        "You have made {limit} tournaments in a minute. You can make another <t:{at}:R>."
    ),
    "server_has_too_many_tournaments": phrase(
        "This server has {most} unfinished tournaments, which is the limit. Wait for one to end."
    ),
    "entries_off": phrase(
        "An admin has switched wagers off here, so only free tournaments can be played."
    ),
    "entry_too_high": phrase("That entry is too high: this server allows at most {high:,} crowns."),
    "cannot_cover_entry": phrase(
        "The entry is {entry:,} crowns, and you have {spendable:,} to spend. Try `/crowns daily`."
    ),
    "already_entered": phrase("You are already in this tournament."),
    "not_entered": phrase("You are not in this tournament."),
    "knocked_out": phrase("You are out of this knockout, so you can't join it again."),
    "entries_closed": phrase("This tournament has started, and takes no more players."),
    "tournament_full": phrase("This tournament is full: it takes {most} players."),
    "tournament_over": phrase("Tournament {number} is over. `/tournament create` makes a new one."),
    "tournament_has_started": phrase("This tournament has already started."),
    "not_the_organiser": phrase("Only this tournament's organiser or an admin can do that."),
    "too_late_to_cancel": phrase("This tournament has started, so only an admin can cancel it."),
    "too_few_entrants": phrase(
        "This tournament needs {fewest} players to start, and has {joined}. Wait for more."
    ),
    "no_such_tournament": phrase(
        "I know no tournament {number} that you can see here. Pick one from the list."
    ),
    "no_tournaments": phrase("There is no tournament here yet. `/tournament create` makes one."),
    "in_no_tournament": phrase("You are in no tournament here."),
    "nothing_to_cancel": phrase("There is no tournament here that you can cancel."),
    "which_tournament": phrase("That could be tournament {known}. Give `tournament` its number."),
}
