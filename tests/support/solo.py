"""Playing the computer through the bot."""

from random import Random

from benchmarks import blockade_rivals, sales_rivals
from bot.features.computer.service import Computer
from bot.features.matches.service import Matches
from bot.games import Action, replay
from tests.support.moves import tap_out

_SENSIBLE = {"blockade": blockade_rivals.runner, "sales": sales_rivals.greedy}


async def solo(yard, game, member=None, channel=None, /, **options):
    """Returns the board."""
    return await yard.slash(member or yard.ann, game, channel, opponent=yard.computer, **options)


async def take_turns(yard, *members, most=1000, tapping=0, channel=None):
    """In the newest game, make the members' moves: so many by button, the rest typed."""
    dice = Random(1)
    for made in range(most):
        record = (await yard.records())[-1]
        if (position := replay(record).position).outcome:
            break
        # The record leaves out the hands that are in, so the board is asked who is waited for.
        waiting = (await yard.core.get(Matches).get(record["id"])).view().waiting
        seated = {record["players"].index(str(each.id)) + 1: each for each in members}
        assert set(waiting) <= set(seated), "the computer has not moved"
        seat = waiting[0]
        (move,) = _SENSIBLE[record["game"]](position, seat, dice)
        if made < tapping:
            shown = yard.dm if position.has_secrets else lambda _: yard.board(channel)
            await tap_out(yard, [str(Action(seat, move))], shown, [seated[seat]] * 4)
        else:
            await yard.slash(seated[seat], "move", channel, move=str(move))
    return (await yard.records())[-1]


def hold_thoughts(yard):
    """The computer's turns are left undone until the function that is returned is called."""
    computer, move = yard.core.get(Computer), yard.core.get(Computer).move

    async def idle(number):
        return False

    computer.move = idle
    return lambda: setattr(computer, "move", move)


def meanwhile(yard, work):
    """Do something once, after the computer has seen the game and before it has chosen."""
    workers, ask = yard.core.get(Computer).thinking, yard.core.get(Computer).thinking.ask

    async def interrupted(question, game):
        workers.ask = ask
        await work()
        return await ask(question, game)

    workers.ask = interrupted


def questions(yard):
    """A list that fills with all that the workers are asked."""
    asked, ask = [], yard.core.get(Computer).thinking.ask
    yard.core.get(Computer).thinking.ask = lambda question, game: (
        asked.append(question) or ask(question)
    )
    return asked
