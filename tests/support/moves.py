"""Playing written actions through the bot's buttons."""

from bot.core.words import COMPASS
from bot.games import Direction, Hand, Roll, Square, parse_action

LAID = ["1 c3", "2 d1", "1 f2", "2 a4", "1 b7", "2 e5", "1 g4", "2 c6"]


def taps(move):
    match move:
        case Direction():
            return [COMPASS[move].title()]
        case Square():
            return [str(move)[0], str(move)]
        case Hand(fingers, guess):
            return [f"{fingers} finger", f"{guess} total"]


async def tap_out(yard, actions, message_of, players=None):
    """Seat 1 is ann and seat 2 bob, unless told. `message_of` gives a player's controls."""
    actions = [parse_action(action) for action in actions]
    yard.dice.rolls += [action.move.pips for action in actions if isinstance(action.move, Roll)]
    for action in actions:
        if action.seat:
            player = (players or (yard.ann, yard.bob))[action.seat - 1]
            await yard.tap(player, message_of(player), *taps(action.move))


async def tap_on(yard, board, *actions, players=None):
    await tap_out(yard, actions, lambda _: board, players)
    return yard.now(board)


async def type_out(yard, *actions, channel=None, players=None):
    for action in actions:
        seat, move = action.split()
        player = (players or (yard.ann, yard.bob))[int(seat) - 1]
        await yard.slash(player, "move", channel, move=move)


async def start_morra(yard, channel=None, players=None, **options):
    """A game of morra with the things laid. Returns the board."""
    first, second = players or (yard.ann, yard.bob)
    board = await yard.start("sales", first, second, channel, **{"moves": "morra", **options})
    seats = (await yard.records())[-1]["players"]
    seated = sorted((first, second), key=lambda player: seats.index(str(player.id)))
    await type_out(yard, *LAID, channel=channel, players=seated)
    return yard.now(board)


async def resign(yard, member, channel=None):
    return await yard.tap(member, await yard.slash(member, "resign", channel), "Resign")


async def start_lobby(yard, players, **options):
    """Season Sales for ann, bob, cat and dan, in that order. Returns the board."""
    lobby = await yard.slash(yard.ann, "sales", players=players, **options)
    for member in (yard.bob, yard.cat, yard.dan)[: players - 1]:
        await yard.tap(member, lobby, "Join")
    return yard.board()


async def open_blockade(yard, channel=None, **options):
    """With a turn each played, so that a forfeit counts. It is ann's turn. Returns the board."""
    board = await yard.start("blockade", channel=channel, **options)
    return await tap_on(yard, board, "1 e", "1 a1", "2 w", "2 b1")


async def win(yard, winner, loser, stake=0):
    """The shortest game of Season Sales that counts. Returns its last board."""
    board = await yard.start("sales", winner, loser, stake=stake)
    await yard.tap(winner, board, "Scatter")
    await yard.tap(loser, board, "Scatter")
    await resign(yard, loser)
    return yard.now(board)
