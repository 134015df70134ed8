import pytest

from bot.games import Unreadable, replay
from bot.games.typed import completions, read_moves


def written(moves):
    return " ".join(map(str, moves))


@pytest.mark.parametrize(
    ("meant", "spellings"),
    [
        ("f5", ["F5", " f5 ", "5f", "f 5", "5 F", "f-5", "f5.", "ｆ５", "`f5`"]),
        ("e5", ["e5", "e 5", "5e"]),
        ("n10", ["n10", "10n"]),
        ("n", ["n", "N", "north", "up", "Up.", "↑", "⬆️"]),
        ("w", ["west", "left", "←"]),
        ("e f5", ["E f5", "e, f5", "east F5", "right 5f", "ef5", "e  f 5"]),
        ("e e5", ["e e5", "ee5", "east e5"]),
        ("3/7", ["3 7", "3/7", "3,7", "3, 7", " 3 / 7 ", "3-7", "3️⃣ 7️⃣"]),
        ("5/10", ["5 10", "5️⃣🔟"]),
        (
            "n",
            ["n🙂", "“n”", "n!", "n。", "«n»", "**n**", "n 👍🏽", "\u200en", "n <:ok:123>", "n…"],
        ),
        ("c3", ["с3", "С3", "(c3)", "c٣"]),
        ("e a1", ["е а1", "East, Α1!", "➡️ a1"]),
        ("2/6", ["2 6\U0001fa77", "2 6\U0001fae9", "2ー6", "2−6"]),
        ("i5", ["İ5", "ı5"]),
        ("2/6", ["2 6🙂", "2、6", "2 - 6", "2–6", "٢ ٦", "۲،۶", "२ ६", "||2 6||", "||2|| ||6||"]),
    ],
)
def test_a_move_is_understood_however_it_is_typed(meant, spellings):
    assert [written(read_moves(text)) for text in spellings] == [meant] * len(spellings)


@pytest.mark.parametrize(
    "text",
    [
        *("", "roll", "roll 6", "resign", "timeout", "void", "37", "-3 7", "3 7 9", "n e", "f5 e"),
        *("n or s?", "n?", "f5?", "2 6？", "n ⬇️", "not n", "🙂", "2 + 6", "с", "n/a"),
    ],
)
def test_anything_else_is_not_guessed_at(text):
    with pytest.raises(Unreadable):
        read_moves(text)


@pytest.mark.parametrize(
    ("actions", "begun", "offered"),
    [
        ([], "", ["n", "s", "e", "w"]),
        ([], "ri", ["e"]),
        ([], "e c", ["e c1", "e c2", "e c3", "e c7", "e c8", "e c9"]),
        ([], "east 5f", ["e f5"]),
        ([], "e c5", []),
        ([], "f5", []),
        (["1 e"], "k", ["k1", "k2", "k3", "k7", "k8", "k9"]),
        (["1 e"], "5", ["a5", "e5", "f5", "g5", "h5", "i5", "j5", "n5"]),
        (["1 e", "1 a1"], "", []),
    ],
)
def test_completions_are_the_legal_ways_to_go_on(actions, begun, offered):
    view = replay({"game": "blockade", "actions": actions}).view(1)
    assert [written(moves) for moves in completions(view, 1, begun)] == offered
