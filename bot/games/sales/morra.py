"""Morra: which hands may be thrown, and who moves when they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.games.actions import Hand
from bot.games.errors import Illegal
from bot.games.sales.shop import Shop

MOST_FINGERS = 5


@dataclass(frozen=True)
class Reveal:
    round: int
    hands: Mapping[int, Hand]
    total: int
    best: tuple[int, ...]
    """The seats whose guess won, in the order that they move."""


def fingers(shop: Shop) -> range:
    return range(1 if shop.quick else 0, MOST_FINGERS + 1)


def guesses(shop: Shop, players_in: int, own: int) -> range:
    others = players_in - 1
    return range(own + others * fingers(shop)[0], own + others * MOST_FINGERS + 1)


def possible_hands(shop: Shop, players_in: int) -> tuple[Hand, ...]:
    return tuple(Hand(own, g) for own in fingers(shop) for g in guesses(shop, players_in, own))


def check_hand(shop: Shop, players_in: int, hand: Hand) -> None:
    if hand.fingers not in fingers(shop):
        raise Illegal("impossible_fingers", low=fingers(shop)[0], high=MOST_FINGERS)
    possible = guesses(shop, players_in, hand.fingers)
    if hand.guess not in possible:
        raise Illegal("impossible_guess", fingers=hand.fingers, low=possible[0], high=possible[-1])


def reveal(shop: Shop, round: int, hands: Mapping[int, Hand]) -> Reveal:
    total = sum(hand.fingers for hand in hands.values())
    misses = {seat: abs(hand.guess - total) for seat, hand in hands.items()}
    enough = min(misses.values()) if shop.quick else 0
    best = tuple(seat for seat in shop.seats_from(round) if misses.get(seat) == enough)
    return Reveal(round, dict(sorted(hands.items())), total, best)
