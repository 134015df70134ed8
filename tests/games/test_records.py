import pytest
from hypothesis import given
from hypothesis import strategies as st

import bot.games
from bot.games import BadRecord, Refusal, RefusedAction, Unreadable, parse_action, replay


def test_the_public_names_stay():
    assert bot.games.__all__ == [
        "Action",
        "BadRecord",
        "Direction",
        "Ending",
        "Game",
        "Hand",
        "Illegal",
        "Outcome",
        "Position",
        "Refusal",
        "RefusedAction",
        "Roll",
        "Square",
        "Unreadable",
        "new_game",
        "parse_action",
        "replay",
    ]


@pytest.mark.parametrize(
    ("text", "written"),
    [
        (" 1   E ", "1 e"),
        ("2\tF10", "2 f10"),
        ("2 3 / 7", "2 3/7"),
        ("ROLL 4", "roll 4"),
        ("Void ", "void"),
        ("1 Resign", "1 resign"),
    ],
)
def test_case_and_spare_spaces_do_not_matter(text, written):
    assert str(parse_action(text)) == written


@pytest.mark.parametrize(
    "text", ["", "e", "1", "1 void", "resign", "1 roll 4", "roll", "1 e f5", "١ e", "1 f-1"]
)
def test_anything_else_is_unreadable(text):
    with pytest.raises(Unreadable):
        parse_action(text)


@pytest.mark.parametrize(
    "fault",
    [
        {"game": "chess"},
        {"game": ["sales"]},
        {"rules": 3},
        {"game": "blockade", "rules": 2},
        {"rules": True},
        {"rules": "1"},
        {"actions": None},
        {"actions": "1 e"},
        {"options": []},
        {"options": {"colour": "red"}},
        {"options": {"side": 17}},
        {"options": {"side": 8.0}},
        {"options": {"side": "8"}},
        {"options": {"players": True}},
        {"options": {"trail": 1}},
        {"options": {"moves": "Dice"}},
        {"game": "blockade", "options": {"long": 11}},
        {"game": "blockade", "options": {"side": 8}},
    ],
    ids=str,
)
def test_a_fault_of_the_record_itself(fault):
    with pytest.raises(BadRecord):
        replay({"game": "sales", "actions": [], **fault})


def test_unknown_top_level_keys_and_return_home_false_with_three_are_ignored():
    options = {"players": 3, "return_home": False}
    game = replay({"game": "sales", "actions": [], "options": options, "id": 4})
    assert game.record()["options"]["return_home"] is True


def test_an_action_that_is_not_text_is_refused_by_its_number():
    with pytest.raises(RefusedAction) as refused:
        replay({"game": "blockade", "actions": ["1 e", 5]})
    assert refused.value.number == 2


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=6),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["side", "long", "x"]), inner)
    ),
    max_leaves=4,
)
ACTION = st.from_regex(r"([0-5] |roll )?([a-z]?[0-9]{0,3}(/[0-9]+)?|resign|void)", fullmatch=True)


@given(
    st.fixed_dictionaries(
        {"game": st.sampled_from(["blockade", "sales"]) | JSON, "actions": st.lists(ACTION) | JSON},
        optional={"options": JSON, "rules": JSON},
    )
)
def test_any_record_is_played_whole_or_refused(record):
    try:
        game = replay(record)
    except Refusal:
        return
    assert len(game.actions) == len(record["actions"])
