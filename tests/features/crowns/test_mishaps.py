"""What goes wrong with other bots' money: one test or more for each kind."""

import pytest

from bot.features.crowns.model import MOST_CROWNS
from tests.support.moves import LAID, resign, type_out, win
from tests.support.sql import query
from tests.support.standings import DAY, entries, ratings_on, standings, statement


async def give(yard, by, to, amount):
    return await yard.slash(by, "crowns give", member=to, amount=amount)


async def grant(yard, to, amount):
    return await yard.slash(yard.eve, "admin grant", member=to, amount=amount)


async def test_held_crowns_cannot_be_given_away_before_losing(yard):
    await yard.start("sales", stake=600)
    await type_out(yard, *LAID)
    assert "600 more are held" in (await give(yard, yard.ann, yard.cat, 401)).text
    await give(yard, yard.ann, yard.cat, 400)
    await resign(yard, yard.ann)
    assert await yard.crowns(yard.ann, yard.bob, yard.cat) == [0, 1600, 1400]


async def test_a_challenger_who_has_spent_the_stake_starts_no_game_and_nothing_is_held(yard):
    challenge = await yard.slash(yard.ann, "sales", opponent=yard.bob, stake=600)
    await give(yard, yard.ann, yard.cat, 401)
    assert "**ann** has 599 to spend" in (await yard.tap(yard.bob, challenge, "Accept")).text
    assert (await yard.records(), await yard.crowns(yard.ann, yard.bob)) == ([], [599, 1000])


async def test_a_last_joiner_who_is_short_is_told_so_though_another_is_shorter(yard):
    lobby = await yard.slash(yard.ann, "sales", players=3, stake=600)
    await yard.tap(yard.bob, lobby, "Join")
    await give(yard, yard.bob, yard.dan, 1000)
    await give(yard, yard.cat, yard.dan, 401)
    assert "you have 599 to spend" in (await yard.tap(yard.cat, lobby, "Join")).text
    assert yard.cat.mention not in yard.now(lobby).text


async def test_gifts_sent_together_cannot_spend_the_same_crowns(yard):
    await yard.at_once(*[(yard.ann, "crowns give", {"member": yard.bob, "amount": 400})] * 5)
    assert await yard.crowns(yard.ann, yard.bob) == [200, 1800]


async def test_a_bad_amount_or_receiver_is_refused_with_the_reason(yard):
    robot = yard.guild.add_member(yard.env.create_user("robot", bot=True))
    stranger, enormous = yard.env.create_user("stranger"), 2**53 - 1
    await yard.slash(yard.ann, "crowns balance")
    for refused, reason in [
        *[(await give(yard, yard.ann, yard.bob, n), "A gift is 1 to") for n in (0, -5, enormous)],
        *[(await grant(yard, yard.bob, n), "A grant is 1 to") for n in (0, enormous, -enormous)],
        (await give(yard, yard.ann, yard.bob, 1001), "You have only 1,000 to spend"),
        (await give(yard, yard.ann, yard.ann, 5), "to yourself"),
        (await give(yard, yard.ann, robot, 5), "Bots have no crowns"),
        (await grant(yard, robot, 5), "Bots have no crowns"),
        (await give(yard, yard.ann, stranger, 5), "not in this server"),
        (await yard.slash(yard.ann, "sales", stake=enormous), "0 to 1,000"),
    ]:
        assert (refused.private, reason in refused.text) == (True, True), refused.text
    assert await yard.balances() == {yard.guild.id: {yard.ann.id: 1000}}


@pytest.mark.parametrize(
    ("fault", "command", "options"),
    [
        ("UPDATE ON accounts WHEN NEW.balance > OLD.balance", "crowns give", {"amount": 5}),
        ("UPDATE ON accounts WHEN NEW.balance > OLD.balance", "crowns daily", {}),
        ("UPDATE ON standings", "admin grant", {"amount": 5}),
        ("INSERT ON transfers WHEN NEW.reason = 'unlost'", "admin void", {"game": 1}),
        ("DELETE ON ratings", "admin void", {"game": 1}),
    ],
)
async def test_when_a_transfer_fails_halfway_nothing_moves(yard, fault, command, options):
    def books():
        tables = ("accounts", "transfers", "entries", "acts", "ratings", "members")
        return [query(yard.path, f"SELECT * FROM {table}") for table in tables]

    await win(yard, yard.eve, yard.bob, stake=10)
    options, before = options | ({"member": yard.bob} if "amount" in options else {}), books()
    query(yard.path, f"CREATE TRIGGER fault AFTER {fault} BEGIN SELECT RAISE(FAIL, 'fault'); END")
    assert "Sorry" in (await yard.slash(yard.eve, command, **options)).text
    assert ("fault" in yard.logged_errors.pop(), books()) == (True, before)
    query(yard.path, "DROP TRIGGER fault")
    await yard.slash(yard.eve, command, **options)
    assert await yard.crowns(yard.eve, yard.bob) != [1010, 990]


async def test_the_limit_is_for_gifts_and_grants_while_winnings_and_refunds_are_paid(yard):
    await grant(yard, yard.ann, MOST_CROWNS - 1003)
    await yard.start("sales", stake=500)
    for refused in (await give(yard, yard.cat, yard.ann, 4), await grant(yard, yard.ann, 4)):
        assert "**ann** can get at most 3 more" in refused.text
    await give(yard, yard.cat, yard.ann, 3)
    await type_out(yard, *LAID)
    await resign(yard, yard.bob)
    assert await yard.crowns(yard.ann) == [MOST_CROWNS + 500]
    assert "at most 0 more" in (await give(yard, yard.cat, yard.ann, 1)).text


async def test_daily_sent_many_times_at_once_pays_once(yard):
    answers = await yard.at_once(*[(yard.ann, "crowns daily", {})] * 12)
    assert sum("You got today's" in answer.text for answer in answers) == 1
    assert await yard.crowns(yard.ann) == [1100]


async def test_a_spare_account_gets_no_free_crowns_until_it_is_old_enough(yard):
    await yard.slash(yard.eve, "admin settings", least_account_age=30)
    await yard.wait(30 * DAY)
    spare = yard.member("spare")
    balance, daily = [await yard.slash(spare, f"crowns {name}") for name in ("balance", "daily")]
    assert ("**0 crowns**" in balance.text, "too new" in daily.text) == (True, True)
    assert balance.deadline == daily.deadline == 60 * DAY
    assert "You have only 0 to spend" in (await give(yard, spare, yard.ann, 1)).text
    await win(yard, yard.ann, spare)
    assert await yard.crowns(yard.ann, spare) == [1000, 0]
    await yard.wait(30 * DAY)
    await yard.slash(spare, "crowns daily")
    assert await yard.crowns(spare) == [1100]


async def test_the_ledger_shows_what_spares_passed_on_and_gifts_can_be_switched_off(yard):
    await give(yard, yard.cat, yard.ann, 1000)
    await yard.slash(yard.eve, "admin settings", gifts=False)
    assert "switched gifts off" in (await give(yard, yard.dan, yard.ann, 1000)).text
    yard.guild.remove_member(yard.cat)
    flow = [
        await yard.slash(yard.eve, "crowns history", member=m) for m in (yard.ann, yard.cat.user)
    ]
    assert [entries(each)[0] for each in flow] == [
        "+1,000 → 2,000 · Gift from cat",
        "−1,000 → 0 · Gift to ann",
    ]


async def test_coming_back_after_a_deletion_earns_no_second_start_and_no_second_daily(yard):
    async def delete_and_claim():
        await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Delete my data")
        await yard.restart()
        await yard.slash(yard.ann, "crowns daily")
        return await yard.crowns(yard.ann)

    await yard.slash(yard.ann, "crowns daily")
    assert [await delete_and_claim(), await delete_and_claim()] == [[0], [0]]
    await yard.wait(DAY)
    assert await delete_and_claim() == [100]
    assert await statement(yard, yard.ann) == ["+100 → 100 · Daily crowns"]


async def test_instant_resignations_are_void_and_count_for_nothing(yard):
    for game in ("blockade", "sales"):
        board = await yard.start(game, stake=5)
        await resign(yard, yard.bob)
        assert "Ratings" not in yard.now(board).text
        assert await standings(yard, yard.ann, game) == []
    assert ratings_on(await win(yard, yard.ann, yard.bob))[0].endswith("(+79)")


async def test_repeated_games_between_one_pair_in_a_day_count_for_less(yard):
    boards = [await win(yard, yard.ann, yard.bob) for _ in range(3)]
    assert [ratings_on(board)[0][-5:] for board in boards] == ["(+79)", "(+30)", "(+18)"]
    assert ["counts 1/" in board.text for board in boards] == [False, True, True]
    assert "played this game 3 times today. So it counts 1/3" in boards[2].text
    assert "counts 1/" not in (await win(yard, yard.ann, yard.cat)).text
    await yard.wait(DAY)
    assert ratings_on(await win(yard, yard.ann, yard.bob))[0].endswith("(+42)")


async def test_deleting_ones_data_between_games_does_not_make_them_count_in_full(yard):
    async def counts():
        text = (await win(yard, yard.ann, yard.bob)).text
        await yard.tap(yard.bob, await yard.slash(yard.bob, "privacy delete"), "Delete my data")
        assert ("deleted their data today" in text) == ("counts 1/" in text)
        return text.partition("counts ")[2][:3]

    assert [await counts() for _ in range(3)] == ["", "1/2", "1/3"]
    await yard.wait(DAY)
    assert [await counts() for _ in range(2)] == ["", "1/2"]


async def test_in_a_dispute_an_admin_reads_both_statements_and_reverses_the_game_once(yard):
    await win(yard, yard.ann, yard.bob, stake=50)
    for member in (yard.ann, yard.bob):
        read = await yard.slash(yard.eve, "crowns history", member=member)
        assert "Season Sales, game 1" in entries(read)[0]
    answers = await yard.at_once(*[(yard.eve, "admin void", {"game": 1})] * 3)
    assert sorted("already void" in answer.text for answer in answers) == [False, True, True]
    assert await yard.crowns(yard.ann, yard.bob) == [1000, 1000]
    assert (await statement(yard, yard.bob))[:2] == [
        "+50 → 1,000 · Reversal of Season Sales, game 1",
        "−50 → 950 · Staked in Season Sales, game 1 against ann (lost 50)",
    ]


async def test_whoever_is_idle_for_90_days_is_hidden_and_keeps_their_crowns(yard):
    async def names(board):
        return [line.partition(":")[0] for line in await standings(yard, yard.bob, board)]

    await win(yard, yard.ann, yard.bob, stake=50)
    await yard.wait(90 * DAY - 1)
    await give(yard, yard.bob, yard.ann, 1)
    await yard.slash(yard.bob, "sales", opponent=yard.ann)
    assert await names("sales") == await names("crowns") == ["1. ann", "2. bob (you)"]
    await yard.wait(1)
    assert await names("sales") == await names("crowns") == ["1. bob (you)"]
    profile = (await yard.slash(yard.bob, "profile", member=yard.ann)).text
    assert ("1,051 crowns" in profile, "#1" in profile) == (True, False)
    await yard.slash(yard.ann, "crowns balance")
    assert await names("sales") == await names("crowns") == ["1. ann", "2. bob (you)"]


async def test_someone_in_a_game_that_has_lasted_90_days_is_not_idle(yard):
    await yard.start("blockade")
    await yard.restart(down_for=90 * DAY)
    assert len(await standings(yard, yard.cat, "crowns")) == 3
