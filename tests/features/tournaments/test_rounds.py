"""From round to round: the message, those who come and go, and what admins undo."""

from tests.support.moves import resign, win
from tests.support.tournaments import begin, crowd, post


def edits(yard, held):
    path = f"/messages/{held.message.id}"
    return sum(r.method == "PATCH" and r.path.endswith(path) for r in yard.env.http_requests)


async def test_one_message_has_the_standings_and_links_and_comes_down_at_each_round(yard):
    held = await begin(yard, 5, pause=30)
    first = held.message
    assert all(f"<#{each['channel']}>" in first.text for each in held.games)
    assert ("Round 1 of 4" in first.text, "**guest5** has a bye" in first.text) == (True, True)
    await held.play_round()
    assert "The next round starts <t:" in held.message.text
    await yard.wait(25)
    assert (held.message.id, held.games) == (first.id, [])
    assert (
        "Places and points: 1. ann 1, 1. bob 1, 1. guest5 1, 4. cat 0" in held.message.description
    )
    await yard.wait(5)
    assert (yard.public()[-1].id, "Round 2 of 4" in held.message.text) == (held.message.id, True)


async def test_a_burst_of_results_is_one_edit(yard):
    held = await begin(yard, 10)
    for pairing in held.games[1:]:
        await resign(yard, held.players(pairing)[0], held.thread(pairing))
    assert (edits(yard, held), held.message.text.count("<#")) == (0, 5)
    await yard.restart()
    await yard.wait(10)
    assert (edits(yard, held), held.message.text.count("<#")) == (1, 1)


async def test_the_end_is_a_podium_and_trophies(yard):
    held = await begin(yard, 6, format="knockout", name="Cup")
    assert "Quarter-finals. ann has a bye. guest5 plays dan." in held.message.description
    await held.play_round()
    await held.play_round()
    assert "(for third place)" in held.message.text
    await held.play_round()
    places = {"ann": 1, "bob": 2, "cat": 3, "dan": 4, "guest5": 5, "guest6": 5}
    assert held.standings("place") == places
    assert held.podium.description == "The podium of Cup: 1. ann. 2. bob. 3. cat."
    assert (held.podium.id, held.message.labels) == (yard.public()[-1].id, [])
    assert "🥉 Tournament 1, Blockade" in (await yard.slash(yard.cat, "profile")).text
    assert "Trophies" not in (await yard.slash(yard.dan, "profile")).text


async def test_a_knockout_is_seeded_by_the_rating_in_its_game(yard):
    await win(yard, yard.dan, yard.ann)
    held = await begin(yard, 4, format="knockout", game="sales")
    assert held.players(held.record) == [yard.dan, yard.bob, yard.cat, yard.ann]
    assert [{*held.players(each)} for each in held.round] == [
        {yard.dan, yard.ann},
        {yard.bob, yard.cat},
    ]


async def test_with_64_long_names_every_message_fits_and_links_to_every_game(yard):
    members = [yard.member(f"user{n}", nick=f"{n:02}{'*_' * 15}") for n in range(64)]
    options = {"name": "*" * 50, "entry": 1000, "prize": 10**6, "weekly": True, "rounds": 9}
    held = await post(yard, members, yard.eve, "sales", clock="15 min + 10 s", **options)
    assert all(f"{n:02}\\*" in held.message.text for n in range(64))
    await yard.tap(yard.eve, held.message, "Start now")
    assert len({each["channel"] for each in held.games}) == 32
    assert all(f"<#{each['channel']}>" in held.message.text for each in held.games)
    assert (held.message.description.count(" 0,"), held.message.image.width) == (63, 800)


async def test_show_is_private_and_marks_the_askers_own_line(yard):
    held = await begin(yard)
    thread = held.thread(held.games[0])
    own, other = [await yard.slash(m, "tournament show", thread) for m in (yard.ann, yard.eve)]
    assert (own.private, own.text, other.png) == (True, held.message.text, held.message.png)
    assert own.png != other.png
    await yard.tap(yard.eve, other, "Join")
    assert "eve" in yard.now(other).description


async def test_a_swiss_takes_late_entries_in_its_first_half(yard):
    held = await begin(yard, 4, entry=10)
    assert "You can still join, for 10 crowns." in held.message.text
    invitation = held.message
    assert "from the next round" in (await held.join(yard.eve)).text
    await held.play_round()
    assert (held.players(held.record)[-1], held.pairing_of(yard.eve)["players"] != []) == (
        yard.eve,
        True,
    )
    assert held.message.labels == ["Leave"]
    (told,) = await yard.together((yard.member("fay"), held.message, invitation.custom_id("Join")))
    assert "takes no more players" in told.text
    await held.play_out()
    assert sum(held.standings("paid").values()) == 50


async def test_a_withdrawal_leaves_the_game_running_and_what_was_played_standing(yard):
    held = await begin(yard, 6, entry=10)
    told = await yard.slash(yard.dan, "tournament leave")
    assert f"<#{held.pairing_of(yard.dan)['channel']}> goes on" in told.text
    await held.lose(yard.ann)
    await held.play_round()
    assert not any(str(yard.dan.id) in each["players"] for each in held.round)
    assert held.standings("points")["dan"] == 1
    assert "You are back in" in (await held.join(yard.dan)).text
    await held.play_round()
    assert (held.pairing_of(yard.dan)["winners"], await yard.crowns(yard.dan)) == (None, [990])


async def test_in_a_round_robin_a_leavers_later_games_are_forfeited_without_a_wait(yard):
    held = await begin(yard, 4, format="round-robin")
    await yard.tap(yard.ann, held.message, "Leave")
    await held.play_out()
    own = [p for each in held.record["rounds"] for p in each if str(yard.ann.id) in p["players"]]
    assert [(p.get("forfeit"), p["game"] is None) for p in own] == [
        (None, False),
        *2 * [(True, True)],
    ]
    assert held.standings("points") == {"bob": 3, "cat": 2, "ann": 1, "dan": 0}


async def test_one_who_is_knocked_out_cannot_come_back(yard):
    held = await begin(yard, 8, format="knockout")
    await yard.tap(yard.dan, held.message, "Leave")
    back = held.message.custom_id("Join")
    await held.lose(yard.dan)
    (told,) = await yard.together((yard.dan, held.message, back))
    assert "out of this knockout" in told.text


async def test_a_swiss_has_fewer_rounds_than_players_and_says_why_it_ends_early(yard):
    held = await begin(yard, 4, rounds=9)
    assert "Round 1 of 3" in held.message.text
    for member in (yard.bob, yard.dan):
        await yard.slash(member, "tournament leave")
    await held.play_round()
    assert (held.state, len(held.record["rounds"])) == ("finished", 1)
    assert "some would have met again" in held.message.text


async def test_a_game_that_an_admin_voids_or_reverses_while_its_round_is_on_is_played_again(yard):
    held = await begin(yard, 4, format="knockout")
    await held.lose(yard.ann)
    for game in (1, 2):
        told = await yard.slash(yard.eve, "admin void", game=game)
        assert "is still on, so it is played again" in told.text
    assert [each["game"] for each in held.games] == [3, 4]
    await held.play_out()
    assert held.standings("place")["ann"] == 1


async def test_after_its_round_the_pairings_and_prizes_stand_and_the_admin_is_told(yard):
    held = await begin(yard, 4, format="knockout", entry=25)
    await held.play_round()
    for game in (1, 3):
        before = held.record
        told = await yard.slash(yard.eve, "admin void", game=game)
        assert ("the pairings and prizes stand" in told.text, held.record) == (True, before)
        await held.play_out()
    assert await yard.crowns(*crowd(yard, 4)) == [1025, 1005, 995, 975]


async def test_an_admin_can_undo_a_no_shows_forfeit_while_its_round_is_on(yard):
    held = await begin(yard, 4, format="knockout")
    await held.open(held.pairing_of(yard.bob))
    await yard.wait(180)
    assert "played again" in (await yard.slash(yard.eve, "admin void", game=1)).text
    assert "already void" in (await yard.slash(yard.eve, "admin void", game=1)).text
    assert (held.pairing_of(yard.ann)["game"], held.pairing_of(yard.ann)["winners"]) == (3, None)


async def test_an_admin_is_not_promised_a_replay_for_a_player_who_has_left(yard):
    held = await begin(yard, 4)
    await yard.slash(yard.ann, "tournament leave")
    assert "so it is forfeited" in (await yard.slash(yard.eve, "admin void", game=1)).text
    assert held.pairing_of(yard.ann)["forfeit"]
