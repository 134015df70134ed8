"""From Discord's people to `play`'s, and from a match to what a viewer is shown of it."""

import discord

from bot.games import Ending
from bot.play import CHANNEL, Match, Member, Person
from bot.present.boards import board
from bot.present.challenges import challenge
from bot.present.screen import Screen
from bot.present.table import Player, Table


def person(interaction: discord.Interaction, user: discord.abc.User | None = None) -> Person:
    """Someone in the interaction's server; by default, whoever sent it."""
    user = user or interaction.user
    server = interaction.guild.name if interaction.guild else ""
    return Person(interaction.guild_id or 0, server, user.id, user.display_name, user.name)


def table(match: Match, seat: int = CHANNEL) -> Table:
    stored, viewer = match.stored, None if seat == CHANNEL else seat
    last = match.game.actions[-1] if match.game.actions else None
    return Table(
        view=match.view(viewer),
        viewer=viewer,
        players=tuple(_player(each.member) for each in stored.seats),
        number=stored.id,
        created_at=stored.created_at,
        prompt=stored.prompt,
        wager=match.wager,
        winnings=tuple(each.crowns or 0 for each in stored.seats) if stored.outcome else (),
        gave_up=last.seat if last and isinstance(last.move, Ending) else None,
        server=stored.guild_name,
        channel_id=stored.channel_id,
    )


def screen(match: Match, seat: int = CHANNEL, pick: str = "") -> Screen:
    return board(table(match, seat), pick) if match.started else challenge_screen(match)


def challenge_screen(match: Match) -> Screen:
    stored = match.stored
    invited = _player(stored.invited) if stored.invited else None
    return challenge(table(match), _player(stored.challenger), invited, stored.status)


def _player(member: Member) -> Player:
    return Player(member.name, member.username, member.user_id)
