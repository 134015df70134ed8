"""Positions of Blockade from drawings, and who wins them."""

from dataclasses import replace

from bot.games import Action, Direction, Square, new_game

SMALL = new_game("blockade", {"long": 10, "short": 7}).position


def pitch(drawing, *actions, turns=40, balls=0):
    """Rows 3 to 6 of the smallest pitch, walled in. + is a start tile. Seat 1 is to step."""
    rows = [row.split() for row in drawing.strip().splitlines()]
    marks = {Square(c, r): mark for r, row in enumerate(rows, 2) for c, mark in enumerate(row)}
    tokens = tuple(square for seat in "12" for square, mark in marks.items() if mark == seat)
    position = replace(
        SMALL,
        tokens=tokens,
        bagballs={at: 1 for at in SMALL.pitch.grid.squares() if marks.get(at, "o") == "o"},
        balls_left=(balls, balls),
        turns=turns,
        begun=((tokens, 1),),
    )
    for step in actions:
        position = position.play(Action(position.mover, Direction(step)))
    return position


def can_force_a_win(position, seat):
    """By trying everything with the rules themselves."""
    if position.outcome:
        return position.outcome.winners == (seat,)
    mover = position.mover
    after = (position.play(Action(mover, step)) for step in position.steps)
    best_first = sorted(after, key=lambda each: each.route(mover))
    return (any if mover == seat else all)(can_force_a_win(each, seat) for each in best_first)


def winning_steps(position):
    seat = position.mover
    return {str(s) for s in position.steps if can_force_a_win(position.play(Action(seat, s)), seat)}
