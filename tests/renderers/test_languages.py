"""Names in Chinese, Japanese and Korean, and the words of other languages."""

import subprocess
import sys
from dataclasses import replace
from math import ceil
from pathlib import Path

import pytest

from renderers import (
    Card,
    ChancesScene,
    Die,
    LeaderboardScene,
    Rung,
    ShownHand,
    animate,
    named,
    render,
    text,
)
from renderers.fonts import font
from renderers.header import card_box
from renderers.names import drawable
from tests.renderers.pictures import blockade, cards, inside, sales
from tests.renderers.tournaments import bracket, podium, table

NAMES = ["ゆき", "山田太郎", "张伟", "陳大文", "김민준", "ﾔﾏﾀﾞ ﾀﾛｳ", "Taro山田", "𠮷田", "\ufa19田"]
CHART = ChancesScene(cards=cards(2), tokens=(), chances=(0.5, 0.9), levels=("50%", "100%"))
LEADERBOARD = LeaderboardScene(title="Crowns", period="", score_heading="")


def cards_of(*names):
    return Card(names=names, status=""), cards(2)[1]


@pytest.mark.parametrize(
    "words",
    [
        *NAMES,
        "ゆき、「旗」へ・ゴー（あと3マス）！なぜ？：々〜～。",
        "ãõçáéíóúâêôàèùëïÿñ äöü ß ẞ œ Œ æ ı İ ğ Ğ ş Ş ё Ё й ъ",
        "« » ‹ › „ “ ” ‚ ‘ ’ ¿ ¡ № º ª – — ‑ − … %",
    ],
    ids=ascii,
)
def test_every_character_is_drawn_as_itself(words):
    assert drawable(words) == words
    for character in words.replace(" ", ""):
        face = font(30, character)
        assert bytes(face.getmask(character)) not in (b"", bytes(face.getmask("\uffff")))


def test_each_name_has_a_picture_of_its_own_and_stays_on_its_card():
    fallback = sales(cards=cards_of("username"))
    pictures = [sales(cards=cards_of(name, "username")) for name in [*NAMES, "鬱" * 32]]
    assert len({each.png for each in pictures}) == len(pictures)
    assert all(inside(each.changed_box(fallback), card_box(1, 2)) for each in pictures)


@pytest.mark.parametrize(
    "drawn",
    [
        lambda name: blockade(cards=cards_of(name)).png,
        lambda name: animate([(blockade(cards=cards_of(name)).scene, 100)]),
        lambda name: render(replace(CHART, cards=cards_of(name))),
        lambda name: render(replace(LEADERBOARD, rungs=(Rung(place=1, names=(name,), score=""),))),
        lambda name: render(table(2, lambda _: name)),
        lambda name: render(bracket(2, name=lambda _: name)),
        lambda name: render(podium([1], lambda _: name)),
    ],
    ids=["board", "replay", "chart", "leaderboard", "table", "bracket", "podium"],
)
def test_every_kind_of_picture_draws_such_names(drawn):
    # Empty boxes would make the first two alike.
    assert len({drawn(name) for name in ("张伟", "민준", "")}) == 3


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000", "\u2069 "], ids=ascii)
def test_any_space_is_drawn_as_a_space_even_beside_a_name(space):
    def spaced(by):
        return blockade(caption=f"à{by}{named(1)}{by}: 1{by}000", badge=("mise", f"1{by}000")).png

    assert spaced(space) == spaced(" ") != spaced("")


def test_the_large_font_is_opened_only_for_a_character_that_needs_it():
    names = [
        "Zoë",
        "Дмитрий",
        "🔥🈵㊗〰🇯🇵",
        "محمد",
        "अर्जुन",
        "สมชาย",
        "\u3164",
        "Ｂｏｂ",
        "★",
        "ゆき",
    ]
    program = f"""
from pathlib import Path
from unittest.mock import patch
from renderers import Card, fonts
from tests.renderers.pictures import blockade

with patch.object(fonts, "FreeTypeFont", wraps=fonts.FreeTypeFont) as opening:
    for name in {names!a}:
        blockade(cards=(Card(names=(name, "bob"), status="9 to go"),) * 2, caption="Step…")
        print(any("CJK" in Path(call.args[0]).name for call in opening.call_args_list))
"""
    told = subprocess.check_output([sys.executable, "-c", program], cwd=Path(__file__).parents[2])
    assert told.split() == [b"False"] * (len(names) - 1) + [b"True"]


def longer(words):
    return words + words[: ceil(0.4 * len(words))].replace(named(1), "")


def with_longer(scene, **words):
    return replace(scene, **{field: longer(english) for field, english in words.items()})


def boards_with_longer_words():
    """The longest that the bot writes in each place."""
    hand = (
        Card(names=("Sunflower",), status=longer("3 things · 2 more to exit")),
        Card(names=("Компьютер (нормальный)",), status=longer("12 to go · 14 bagballs")),
    )
    won = replace(blockade().scene, cards=(hand[0], replace(hand[1], winner=True)))
    shop = replace(sales().scene, cards=hand, badge=(longer("stake"), "1,000"))
    hands = (ShownHand(seat=1, fingers=2, label=longer("guessed 20")),) * 4
    return [
        with_longer(won, caption="Player 2 rolls 6, but the trail stops them on e6"),
        with_longer(won, note="Not finishing costs 30 tiles, the most in this game"),
        with_longer(shop, caption="Round 12: throw your hands"),
        with_longer(shop, caption="Your turn", motto="on one leg"),
        with_longer(
            replace(shop, hands=hands),
            note=f"Round 12: total 7 · {named(1)} guessed it, with 3 fingers",
        ),
        with_longer(
            replace(shop, die=Die(seat=1, pips=6)),
            note=f"{named(1)} rolled 6 north · bounced · took 2 · left the shop",
        ),
        with_longer(CHART, note="The dashed line is turn 12, which decided it"),
    ]


def other_pictures_with_longer_words():
    title = {"title": "Season Sales · Round robin"}
    rounds = (longer("Round of 64"), "Sechzehntelfinale")
    shared = podium([1, 2, 3, 3], str)
    paid = (
        replace(each, prize=longer(f"{n},000 crowns")) for n, each in enumerate(shared.medallists)
    )
    return [
        with_longer(
            replace(LEADERBOARD, rungs=(Rung(place=1, names=("Bo",), score="1500"),)),
            title="Season Sales",
            period="This week",
            record_heading="won – lost",
            score_heading="crowns",
            note="? under 5 games, so listed last · (+1) a shared win",
        ),
        with_longer(LEADERBOARD, empty="Nobody is here yet. Be the first!"),
        with_longer(
            replace(table(64, str), headings=(longer("Pts"), longer("Bh"), longer("SB"))),
            stage="Round 10 of 12",
            withdrawn_key="withdrawn",
            **title,
        ),
        with_longer(
            replace(bracket(64, name=str), headings=rounds), stage="Quarter-finals", **title
        ),
        with_longer(bracket(5, name=str), third_place_heading="Third place", bye="bye"),
        with_longer(
            replace(shared, medallists=tuple(paid)),
            subtitle="Season Sales · Round robin",
            note="? under 5 games, so listed last",
        ),
    ]


def test_words_that_are_two_fifths_longer_are_not_cut(monkeypatch):
    cut, shortened = [], text.shortened

    def noting_cuts(words, size, room):
        shown = shortened(words, size, room)
        if "…" in shown:
            cut.append(shown)
        return shown

    monkeypatch.setattr(text, "shortened", noting_cuts)
    # There it only measures a title's height, and what it cuts is never shown.
    monkeypatch.setattr("renderers.title.line", lambda _, style, room: text.line("T", style))
    text.line.cache_clear()
    for scene in boards_with_longer_words() + other_pictures_with_longer_words():
        render(scene)
    assert cut == []


def test_words_that_fit_when_narrowed_keep_their_size():
    style = text.Style(25)
    assert text.fitted_style("12 to go · 14 bagballs", style, 229) == style
    assert text.fitted_style("noch 12 Felder · 14 Beutelbälle", style, 229).size < style.size
