from dataclasses import replace

import pytest

from renderers.header import card_box, header_height
from tests.renderers.pictures import SEAT_COLOURS, YELLOW, blockade, cards, inside, sales


def with_card(seat, seats=2, **changes):
    hand = list(cards(seats))
    hand[seat - 1] = replace(hand[seat - 1], **changes)
    return sales(cards=tuple(hand))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_card_has_its_seats_colour_and_is_filled_with_it_when_active(seats):
    idle = sales(cards=cards(seats))
    for seat in range(1, seats + 1):
        box = card_box(seat, seats)
        active = with_card(seat, seats, active=True)
        assert idle.seats(box) == {seat}
        assert active.count(SEAT_COLOURS[seat], box) > 5 * idle.count(SEAT_COLOURS[seat], box)
        assert inside(active.changed_box(idle), box)


def test_the_winner_wears_a_golden_crown():
    assert with_card(2, winner=True).count(YELLOW, card_box(2, 2)) > 200
    assert with_card(2).count(YELLOW, card_box(2, 2)) == 0


def test_a_player_who_is_out_loses_their_colour():
    assert with_card(3, 3, out=True).seats(card_box(3, 3)) == set()


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("田中", "tanaka"), "tanaka"),
        (("田中 Taro", "tanaka"), "tanaka"),
        (("محمد", "अर्जुन", "Seat 1"), "Seat 1"),
        (("🔥🔥", "\u3164", "\u200b", " ", "", "★!★", "Seat 1"), "Seat 1"),
        (("🔥 Zoë 🔥", "zoe"), "Zoë"),
        (("Zoe\u0308", "zoe"), "Zoë"),
        (("𝓩𝓸𝓮", "zoe"), "Zoe"),
        (("Ann\nLee\t\x00\u202e\ud800", "ann"), "Ann Lee"),
        (("X" + "\u0363\u0489\u0316" * 40 + "x", "x"), "Xx"),
    ],
    ids=ascii,
)
def test_the_first_name_that_can_be_drawn_is_used(names, shown):
    assert with_card(1, names=names).png == with_card(1, names=(shown,)).png


@pytest.mark.parametrize("name", ["Zoë", "Παπαδάκη", "Дмитрий", "Nguyễn", "???"])
def test_latin_greek_and_cyrillic_names_need_no_fallback(name):
    picture = with_card(1, names=(name, "Seat 1"))
    assert picture.png not in (with_card(1).png, with_card(1, names=("",)).png)


@pytest.mark.parametrize("changes", [{"names": ("W" * 32,)}, {"status": "many things · " * 9}])
def test_long_words_stay_on_their_card(changes):
    assert inside(with_card(1, **changes).changed_box(with_card(1)), card_box(1, 2))


def test_a_long_name_ends_in_an_ellipsis():
    shortened = {with_card(1, names=("W" * count + "…",)).png for count in range(10, 17)}
    assert with_card(1, names=("W" * 32,)).png in shortened
    assert with_card(1, names=("W" * 32,)).png != with_card(1, names=("W" * 10,)).png


def test_a_long_caption_stops_short_of_the_badge():
    badge = ("stake", "1,000")
    with_badge = blockade(badge=badge)
    badge_box = with_badge.changed_box(blockade())
    caption_box = blockade(badge=badge, caption="Seat 2 wins " * 20).changed_box(with_badge)
    assert inside(badge_box, (600, card_box(1, 2)[3], 840, header_height(2)))
    assert inside(caption_box, (0, card_box(1, 2)[3], badge_box[0], header_height(2)))


def test_the_longest_payment_is_shown_to_its_last_letter():
    sentence = "Seat 2 wins: 300 tiles × 1,000 = 300,000 crown"
    ends = {blockade(badge=("stake", "1,000"), caption=sentence + end).png for end in "sz"}
    assert len(ends) == 2
