from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

import pytest

from renderers import Card, named
from renderers.canvas import grown
from renderers.fonts import can_draw, font
from renderers.header import card_box, header_height
from renderers.text import Style, line
from tests.renderers.pictures import SEAT_COLOURS, WHITE, YELLOW, blockade, cards, inside, sales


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
        assert inside(active.changed_box(idle), grown(box, 2))


def test_the_winner_wears_a_golden_crown():
    assert with_card(2, winner=True).count(YELLOW, card_box(2, 2)) > 200
    assert with_card(2).count(YELLOW, card_box(2, 2)) == 0


def test_a_player_who_is_out_loses_their_colour():
    assert with_card(3, 3, out=True).seats(card_box(3, 3)) == set()


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (("สมชาย", "somchai"), "somchai"),
        (("สมชาย Lee", "somchai"), "somchai"),
        (("田中 محمد", "tanaka"), "tanaka"),
        (("田\U0002a6d0", "tanaka"), "tanaka"),
        (("🌸ゆき☆🈵", "yuki"), "ゆき"),
        (("山田\u3000太郎", "taro"), "山田 太郎"),
        (("か\u3099く 葛\U000e0100", "gaku"), "がく 葛"),
        (("\u1100\u1175\u11b7", "kim"), "김"),
        (("محمد", "अर्जुन", "Seat 1"), "Seat 1"),
        (("🔥🔥", "\u3164", "\u200b", " ", "", "★!★", "Seat 1"), "Seat 1"),
        (("🔥 Zoë 🔥", "zoe"), "Zoë"),
        (("Zoe\u0308", "zoe"), "Zoë"),
        (("𝓩𝓸𝓮", "zoe"), "Zoe"),
        (("🅱en", "ben"), "Ben"),
        (("🅱\ufe0fen", "ben"), "Ben"),
        (("🅼🅰🆇 7", "max"), "MAX 7"),
        (("🅜🅐🅧 ❼ ⓬ ➆ 7\ufe0f\u20e3 🔟", "max"), "MAX 7 12 7 7 10"),
        (("🄑⒠⒩ ⓑⓔⓝ", "ben"), "Ben ben"),
        (("J🆗ER 🆎by 🆙", "joker"), "JOKER ABby UP"),
        (("🇧en", "ben"), "Ben"),
        (("🇲🇦🇽 7", "max"), "MAX 7"),
        (("🇰🇦🇹🇪 7", "kate"), "KATE 7"),
        (("🇦\u200b🇱 7", "al"), "AL 7"),
        (("🇧🇷 Ben🇺🇸🇪🇺", "ben"), "Ben"),
        (("Ben 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "ben"), "Ben"),
        (("🇧🇷", "ben"), "ben"),
        (("⋆Ben⋆ ⊕ ✪ ❎", "ben"), "Ben"),
        (("∂an", "M∀X", "⍺nn", "฿Ɇ₦", "🆞 TV", "ᗷen", "Seat 1"), "Seat 1"),
        (("Ann\nLee\t\x00\u202e\ud800", "ann"), "Ann Lee"),
        (("X" + "\u0363\u0489\u0316" * 40 + "x", "x"), "Xx"),
    ],
    ids=ascii,
)
def test_the_first_name_that_can_be_drawn_is_used(names, shown):
    assert with_card(1, names=names).png == with_card(1, names=(shown,)).png


@pytest.mark.parametrize("name", ["Zoë", "Παπαδάκη", "Дмитрий", "Nguyễn", "???", "ᴊᴏꜱʜ"])
def test_latin_greek_and_cyrillic_names_need_no_fallback(name):
    picture = with_card(1, names=(name, "Seat 1"))
    assert picture.png not in (with_card(1).png, with_card(1, names=("",)).png)


@pytest.mark.parametrize("a", "ⒶⓐＡ⒜🄐🄰🅐🅰🇦𝐀𝕒")
def test_every_letter_of_a_fancy_alphabet_is_drawn_plain(a):
    plain = ascii_lowercase if a in "ⓐ⒜𝕒" else ascii_uppercase
    fancy = "".join(chr(ord(a) + place) for place in range(26))
    for part in (slice(13), slice(13, 26)):
        assert with_card(1, names=(fancy[part],)).png == with_card(1, names=(plain[part],)).png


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
    assert inside(badge_box, (540, card_box(1, 2)[3], 800, header_height(2)))
    assert inside(caption_box, (0, card_box(1, 2)[3], badge_box[0], header_height(2)))


def test_the_longest_payment_is_shown_to_its_last_letter():
    hand = tuple(Card(names=("W" * 32,), status="") for _ in range(2))
    sentence = f"{named(2)} wins 300 tiles × 1,000,000 = 300,000,000 crown"
    ends = {blockade(cards=hand, caption=sentence + end).png for end in "sz"}
    assert len(ends) == 2


def caption_band(picture):
    return 0, card_box(1, 2)[3] + 3, picture.image.width, header_height(2)


def test_a_caption_names_a_seat_in_its_colour_as_its_card_does():
    def captioned(*names):
        return sales(cards=(cards(1)[0], Card(names=names, status="")), caption=f"{named(2)} wins")

    picture = captioned("สมชาย", "somchai")
    assert picture.seats(caption_band(picture)) == {2}
    assert picture.count(WHITE, caption_band(picture)) > 200
    assert picture.png == captioned("somchai").png


def test_long_names_in_a_caption_give_way_to_its_last_letter():
    hand = tuple(Card(names=("W" * 32,), status="") for _ in range(2))
    sentence = f"{named(1)} and {named(2)} share 2,000 crown"
    ends = [sales(cards=hand, badge=("stake", "1,000"), caption=sentence + end) for end in "sz"]
    assert ends[0].png != ends[1].png
    assert ends[0].seats(caption_band(ends[0])) == {1, 2}


def test_a_name_cannot_stand_for_another_seat():
    hand = (Card(names=(f"x{named(2)}",), status=""), Card(names=("other",), status=""))
    picture = sales(cards=hand, caption=named(1))
    assert picture.seats(caption_band(picture)) == {1}


@pytest.mark.parametrize("badge", [None, ("stake", "1,000")])
def test_a_motto_lies_before_the_badge_and_gives_way_to_a_long_caption(badge):
    plain = sales(badge=badge, caption="Short")
    motto = sales(badge=badge, caption="Short", motto="on one leg").changed_box(plain)
    assert inside(motto, caption_band(plain))
    assert 120 < motto[0] < motto[2] < (sales(badge=badge).changed_box(sales()) or [800])[0]
    long = {"badge": badge, "caption": "long " * 12}
    assert sales(motto="on one leg", **long).png == sales(**long).png


@pytest.mark.parametrize(("plain", "with_tone"), ["ÂẨ", "ÂẤ", "ÊỂ", "ÔỖ", "ĂẲ"])
def test_a_capital_keeps_both_its_accents(plain, with_tone):
    ink = font(30, with_tone).getbbox(with_tone)
    drawn = line(with_tone, Style(30)).mask.getbbox()
    assert drawn[3] - drawn[1] >= ink[3] - ink[1] - 1
    assert with_card(1, names=(plain,)).png != with_card(1, names=(with_tone,)).png


def test_no_letter_of_the_three_scripts_is_drawn_as_a_box_or_as_nothing():
    blocks = [(0x41, 0x24F), (0x370, 0x3E1), (0x400, 0x52F), (0x1E00, 0x1FFF)]
    letters = [chr(c) for low, high in blocks for c in range(low, high + 1) if chr(c).isalpha()]
    assert [each for each in letters if not can_draw(each)] == []
    for letter in letters:
        face = font(30, letter)
        assert bytes(face.getmask(letter)) not in (b"", bytes(face.getmask("\uffff"))), letter
