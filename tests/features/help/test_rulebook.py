"""The rule book can be read through by its buttons, and its diagrams show what it says."""

import re
import subprocess
import sys

import pytest

from bot.core.discord.custom_ids import decode, encode
from bot.core.screen import Tone
from bot.features.boards.views.game_spec import GAMES
from bot.features.help.views import rules_screen
from bot.games import Direction, Outcome, new_game
from bot.games.actions import parse_move
from bot.games.sales.shop import MOVES
from renderers import render

PAGES = {f"{game}/{page.slug}": page for game in GAMES for page in GAMES[game].chapter().pages}
ADDRESSES = ["", *PAGES]


def buttons(address):
    return [button for row in rules_screen(address).rows for button in row]


def at(names):
    return tuple(parse_move(name) for name in names.split())


def shown(address, *claims):
    """The page's position, once its words are known to make the claims that the test checks."""
    diagram = PAGES[address].diagram
    for claim in claims:
        assert claim in diagram.shows
    return diagram.view


def test_the_slugs_in_posted_buttons_stay():
    slugs = {game: " ".join(page.slug for page in GAMES[game].chapter().pages) for game in GAMES}
    assert slugs == {
        "blockade": "basics steps bagballs endings wager pitch clock",
        "sales": "basics shop moving endings morra trail extras players clock",
    }


def test_every_page_is_reached_by_buttons_from_the_front():
    seen, waiting = set(), [""]
    while waiting:
        address = waiting.pop()
        if (text := rules_screen(address).text) not in seen:
            seen.add(text)
            waiting += [button.press.argument for button in buttons(address) if button.enabled]
    assert seen == {rules_screen(address).text for address in ADDRESSES}
    assert len(seen) == len(ADDRESSES)


@pytest.mark.parametrize("address", PAGES)
def test_a_page_offers_its_games_pages_and_the_other_game(address):
    game = address.partition("/")[0]
    own = [each for each in PAGES if each.startswith(game)]
    offered = {button.press.argument: button for button in buttons(address)}
    assert list(offered) == [*own, *(set(GAMES) - {game})]
    assert [each for each in offered if not offered[each].enabled] == [address]
    loud = {each: button.tone for each, button in offered.items() if button.tone is not Tone.QUIET}
    assert loud == dict.fromkeys(own[own.index(address) + 1 :][:1], Tone.MAIN)


@pytest.mark.parametrize("address", ADDRESSES)
def test_a_page_fits_a_phone_and_discords_limits(address):
    screen = rules_screen(address)
    assert len(screen.text) <= 850
    assert not re.search(r"[{}]", screen.text), "a template was left unfilled"
    assert len(screen.picture.description) <= 1024
    assert 1 <= len(screen.rows) <= 5
    assert all(1 <= len(row) <= 5 for row in screen.rows)
    ids = [encode(button.press) for button in buttons(address)]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 and decode(each).verb == "rules" for each in ids)
    for button in buttons(address):
        assert len(button.label) <= 12
        assert not re.search("resign|decline|cancel|leave|undo|back", button.label.lower())


def test_every_page_draws_a_picture_of_its_own():
    pictures = {render(rules_screen(address).picture.scene) for address in ADDRESSES}
    assert len(pictures) == len(ADDRESSES)
    assert all(picture.startswith(b"\x89PNG") for picture in pictures)


@pytest.mark.parametrize("address", PAGES)
def test_the_text_and_the_description_both_say_what_the_diagram_shows(address):
    screen, diagram = rules_screen(address), PAGES[address].diagram
    assert diagram.shows in screen.text
    assert screen.picture.description.startswith(diagram.shows)
    assert screen.picture.scene.caption == diagram.caption


def test_nothing_is_replayed_at_import():
    code = "import bot.games; bot.games.replay = None; import bot.app; bot.app.register_features()"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("odd", "nearest"),
    [
        ("blockade", "blockade/basics"),
        ("sales", "sales/basics"),
        ("sales/", "sales/basics"),
        ("sales/wager", "sales/basics"),
        ("blockade/wager/more", "blockade/basics"),
        ("chess", ""),
        ("chess/wager", ""),
        ("/morra", ""),
        ("{game}\n🎲" * 50, ""),
    ],
)
def test_an_odd_address_gives_the_nearest_page(odd, nearest):
    assert rules_screen(odd) == rules_screen(nearest)


@pytest.mark.parametrize("address", ["", *(each for each in PAGES if "blockade" in each)])
def test_blockade_is_credited_once_on_each_of_its_pages(address):
    (line,) = [line for line in rules_screen(address).text.splitlines() if "Salick Kaysen" in line]
    assert line.startswith("-# ") == bool(address)


@pytest.mark.parametrize("address", ADDRESSES)
def test_the_house_mark_is_explained_exactly_where_it_is_used(address):
    body, _, footer = rules_screen(address).text.partition("\n-# ")
    assert ("[house]" in body) == footer.startswith("[house] marks")
    assert ("[house]" in body) == (address not in ("", "blockade/basics", "sales/basics"))
    assert not re.search(r"\] ?\(", body), "Discord could take it for a link"


@pytest.mark.parametrize(
    ("address", "rule", "house"),
    [
        ("blockade/steps", "Jump", False),
        ("blockade/steps", "standing on your flag", True),
        ("blockade/bagballs", "your opponent no route", False),
        ("blockade/bagballs", "you no route to yours", True),
        ("blockade/endings", "No progress", True),
        ("blockade/wager", "**stake × margin**", False),
        ("blockade/wager", "`cap`", True),
        ("sales/moving", "Bounce", False),
        ("sales/moving", "share a square", True),
        ("sales/morra", "quick-morra", True),
    ],
)
def test_house_rules_are_marked_and_original_ones_are_not(address, rule, house):
    (line,) = [line for line in PAGES[address].text.splitlines() if rule in line]
    assert ("[house]" in line) == house


@pytest.mark.parametrize(
    ("game", "also"),
    [("blockade", {"size", "stake", "cap", "clock"}), ("sales", {"stake", "clock"})],
)
def test_every_option_is_named(game, also):
    text = " ".join(page.text for page in GAMES[game].chapter().pages)
    # The command has one `size` for the two sides.
    options = set(new_game(game).position.options) - {"long", "short"}
    assert options | also <= set(re.findall(r"`(\w+)[`:]", text))


def test_every_way_of_moving_but_the_default_is_named():
    assert re.findall(r"`moves: (.+?)`", rules_screen("sales/morra").text) == list(MOVES[1:])


def test_both_games_have_the_same_clock():
    assert PAGES["blockade/clock"].text == PAGES["sales/clock"].text


def test_the_route_goes_round_bagballs():
    view = shown("blockade/basics", "on d4", "flag on h4", "e4 and f4", "6 to go")
    assert (view.tokens[0], view.pitch.goal(1), *sorted(view.bagballs)) == at("d4 h4 e4 f4")
    assert view.route(1) == 6


def test_the_jump():
    view = shown("blockade/steps", "from e4 to g4", "north onto e3")
    assert (*view.tokens, view.steps[Direction.EAST]) == at("e4 f4 g4")
    assert parse_move("e3") in view.bagballs
    assert Direction.NORTH not in view.legal(1)


def test_the_tiles_closed_to_a_first_bagball():
    view = shown("blockade/bagballs", "Player 2's first turn", "c4 and h4")
    assert (view.turns, view.pitch.starts) == (1, at("c4 h4"))
    closed = set(view.pitch.grid.squares()) - set(view.legal(2))
    assert closed == {*at("f4"), *(parse_move(c + r) for c in "bcdghi" for r in "345")}


def test_the_stand_off():
    view = shown("blockade/endings", "3 to go against 7", "= 5")
    assert (view.route(1), view.route(2), view.mover) == (3, 7, 1)
    assert view.begun.count((view.tokens, 1)) == 2
    assert view.outcome == Outcome((1,), "race", 5)


def test_the_losers_route_and_the_sum():
    view = shown("blockade/wager", "7 tiles", "stake of 10", "70 crowns")
    assert view.outcome == Outcome((1,), "goal", 7)
    assert view.winnings(PAGES["blockade/wager"].diagram.wager) == (70, -70)
    scene = rules_screen("blockade/wager").picture.scene
    assert (len(scene.route), scene.caption) == (7, "7 tiles to go × 10 = 70 crowns")


def test_the_way_round_lies_on_the_bandages():
    view = shown("blockade/pitch", "10x7", "From d1")
    assert view.options == {"long": 10, "short": 7, "bandages": True}
    assert view.tokens[:1] == at("d1")
    assert set(at("f2 f3 f4 f5 f6 f7 f8")) <= set(view.bagballs)
    assert parse_move("f1") in view.ways[0]


def test_the_cost_of_running_out_of_time():
    view = shown("blockade/clock", "6 to go", "13 bagballs", "= 32")
    assert (view.route(2), view.balls_left[0]) == (6, 13)
    assert view.outcome == Outcome((1,), "timeout", 32)


def test_the_lay_out():
    view = shown("sales/basics", "exit on h8")
    assert sorted(view.floor.things.values()) == [1] * 4 + [2] * 4
    assert (*view.floor.tokens, view.shop.exit(1)) == at("a1 h8 h8")


def test_the_bounce_that_collects():
    view = shown("sales/moving", "6 north from e3", "own thing on e2", "on e1", "collects on e4")
    (dash,) = view.dashes
    assert dash.path == at("e3 e2 e1 e2 e3 e4 e5")
    assert (dash.bounce, dash.collected) == (parse_move("e1"), ((parse_move("e4"), 2),))
    assert view.floor.things[parse_move("e2")] == 1


def test_leaving_first_does_not_win():
    view = shown("sales/endings", "From f8, a 3", "2 things to 1")
    (dash,) = view.dashes
    assert (dash.seat, dash.steps, dash.path) == (1, 3, at("f8 g8 h8"))
    assert (view.floor.collected, view.outcome) == ((1, 2), Outcome((2,), "exit"))


def test_the_revealed_hands():
    view = shown("sales/morra", "showed 3", "total, 7", "to d1")
    assert [hand.fingers for hand in view.reveal.hands.values()] == [3, 4]
    assert (view.reveal.total, view.reveal.best) == (7, (1,))
    assert [dash.path for dash in view.dashes] == [at("a1 b1 c1 d1")]


def test_the_trail_that_stops_a_token():
    view = shown("sales/trail", "6 west from h6", "stops on e6", "d6 is trail")
    (dash,) = view.dashes
    assert (dash.seat, dash.steps, dash.path) == (2, 6, at("h6 g6 f6 e6"))
    assert parse_move("d6") in view.floor.trail


def test_one_home_exit_open_and_one_shut():
    view = shown("sales/extras", "holds 2 things, so a1 is open", "holds 1, so h8 is shut")
    assert view.floor.collected == (2, 1)
    assert (view.shop.exit(1), view.shop.exit(2)) == at("a1 h8")
    assert [view.floor.exit_open(seat) for seat in view.seats] == [True, False]


def test_four_players_with_shut_exits():
    view = shown("sales/players", "a turn each", "no exit is open")
    assert view.played == 4
    assert [view.floor.exit_open(seat) for seat in view.seats] == [False] * 4


def test_running_out_of_time_loses_with_more_things():
    view = shown("sales/clock", "Player 2 ran out of time", "fewer things")
    assert (view.floor.collected, view.outcome) == ((0, 1), Outcome((1,), "timeout"))


def test_the_clocks_diagram_tells_of_the_time_out():
    scene = rules_screen("sales/clock").picture.scene
    assert scene.note.endswith("ran out of time")
    assert scene.cards[1].status.endswith(" · dropped out")
