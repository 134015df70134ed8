import json

import pytest

from bot.core.calendar import DAY
from bot.core.i18n import in_locale, say
from tests.support.catalogues import TRANSLATED, strangers
from tests.support.moves import LAID, start_morra, tap_on, type_out
from tests.support.sql import query
from tests.support.tournaments import OPENING


def language(text):
    """The only one whose catalogue has its words, by a label or a sentence that it always holds."""
    fits = [each for each in TRANSLATED if not strangers(text, each)]
    script = "ja" if any("ぁ" <= c <= "ヿ" for c in text) else "ru" if "о" in text else None
    (found,) = [script] if script else fits or ["en"]
    return found


def speak(yard, **locales):
    for name, locale in locales.items():
        yard.locales[getattr(yard, name).id] = locale


async def tap(yard, member, seen, label, written_in):
    with in_locale(written_in):
        return await yard.tap(member, seen, say(label))


async def start(yard, game="blockade", **options):
    challenge = await yard.slash(yard.ann, game, opponent=yard.bob, **options)
    return await yard.tap(yard.bob, challenge, challenge.labels[0])


@pytest.mark.parametrize(
    ("client", "chosen", "read"),
    [
        ("pt-BR", None, "pt-BR"),
        ("es-419", None, "es-ES"),
        ("ko", None, "en"),
        ("xx-new", None, "en"),
        ("de", "tr", "tr"),
        ("de", "en-US", "en"),
        ("de", "auto", "de"),
    ],
)
async def test_a_private_answer_follows_the_preference_or_else_the_client(
    yard, client, chosen, read
):
    speak(yard, ann=client, guild="fr")
    await yard.slash(yard.eve, "admin settings", language="ru")
    if chosen:
        await yard.slash(yard.ann, "preferences", language="ja")
        assert (
            language(
                (await yard.slash(yard.ann, "preferences", language=chosen)).text.splitlines()[-1]
            )
            == read
        )
    answers = [await yard.slash(yard.ann, "help"), await yard.in_the_park(yard.ann, "resign")]
    assert [language(each.text) for each in answers] == [read] * 2


@pytest.mark.parametrize(
    ("setting", "anns", "bobs", "servers", "read"),
    [
        ("auto", "de", "de", "fr", "de"),
        ("auto", "es-ES", "es-419", "fr", "es-ES"),
        ("auto", "de", "ja", "fr", "fr"),
        ("auto", "de", "ja", "ko", "en"),
        ("auto", "en-GB", "ko", "fr", "en"),
        ("ru", "de", "de", "fr", "ru"),
    ],
)
async def test_a_shared_message_follows_the_server_or_else_its_players(
    yard, setting, anns, bobs, servers, read
):
    speak(yard, ann=anns, bob=bobs, guild=servers)
    await yard.slash(yard.eve, "admin settings", language=setting)
    board = await start(yard)
    assert {language(each.text) for each in yard.public()} == {read}
    assert language(board.description) == read
    assert language((await yard.slash(yard.ann, "profile", member=yard.bob)).text) == read


async def test_a_challenge_is_in_its_challengers_language_until_another_is_known(yard):
    speak(yard, ann="de", bob="ja", guild="fr")
    lobby = await yard.slash(yard.ann, "sales", players=3)
    assert language(lobby.text) == "de"
    await tap(yard, yard.bob, lobby, "Join", "de")
    assert language(yard.now(lobby).text) == "fr"


async def test_a_game_keeps_its_language_and_a_refusal_is_in_the_tappers(yard):
    speak(yard, ann="de", bob="de", cat="tr")
    board = await start(yard)
    speak(yard, ann="fr", bob="fr")
    await yard.slash(yard.eve, "admin settings", language="ja")
    await yard.restart()
    await type_out(yard, *OPENING)
    refused = await tap(yard, yard.cat, board, "→ East", "de")
    assert (language(yard.now(board).text), language(refused.text)) == ("de", "tr")
    await tap(yard, yard.ann, await yard.slash(yard.ann, "resign"), "Resign", "fr")
    rematch = await tap(yard, yard.ann, board, "Rematch", "de")
    assert (language(yard.now(board).text), language(rematch.text)) == ("de", "ja")


async def test_each_players_dm_is_in_their_own_language(yard):
    speak(yard, ann="ja", bob="de", guild="fr")
    await yard.slash(yard.bob, "preferences", language="ru")
    await start(yard, "sales", moves="morra")
    await type_out(yard, *LAID)
    await yard.restart()
    answers = [await yard.type_dm(each, "?") for each in (yard.ann, yard.bob)]
    await type_out(yard, "1 0/5", "2 1/2")
    for seen in (answers, map(yard.dm, (yard.ann, yard.bob))):
        assert [language(each.text) for each in seen] == ["ja", "ru"]
    assert language(yard.board().text) == "fr"


async def test_a_ping_is_in_its_readers_language_after_a_restart(yard):
    speak(yard, ann="ja", bob="de", guild="fr")
    await start(yard, clock="5 minutes")
    speak(yard, ann="tr")
    await type_out(yard, *OPENING)
    await yard.restart()
    await yard.wait(310)
    assert language(yard.pings(yard.ann)[-1].text) == "tr"
    assert language(yard.pings(yard.bob)[-1].text) == "de"
    await yard.slash(yard.eve, "admin void", game=1)
    both = yard.public()[-1]
    assert sorted(both.pinged) == sorted([yard.ann.id, yard.bob.id])
    told = [(line.split(">")[0][2:], language(line)) for line in both.text.splitlines()]
    assert told == [(str(yard.ann.id), "tr"), (str(yard.bob.id), "de")]


async def test_a_thread_and_a_reminder_by_dm(yard):
    speak(yard, ann="ru", bob="ru")
    await yard.slash(yard.ann, "preferences", notify="dm", language="ja")
    await yard.slash(yard.eve, "admin settings", language="ru")
    await start(yard, clock="1 day")
    await yard.wait(0.8 * DAY)
    (thread,) = yard.channel.threads
    assert (thread.name[0].isascii(), {language(m.text) for m in yard.dms(yard.ann)}) == (
        False,
        {"ja"},
    )


async def test_a_tournament_follows_its_entrants_until_it_starts(yard):
    speak(yard, ann="de", bob="de", cat="ja", guild="fr")
    posted = await yard.slash(yard.ann, "tournament create", game="blockade", format="knockout")
    read = [language(posted.text)]
    for member in (yard.ann, yard.bob, yard.cat):
        await tap(yard, member, posted, "Join", "de")
    read.append(language(yard.now(posted).text))
    await tap(yard, yard.ann, posted, "Start now", "fr")
    await yard.slash(yard.eve, "admin settings", language="ru")
    read.append(language((await yard.slash(yard.cat, "tournament show")).text))
    await yard.slash(yard.eve, "tournament cancel")
    *shared, ping = yard.public()
    assert (read, {language(each.text) for each in shared}) == (["de", "fr", "ja"], {"fr"})
    german, japanese = sorted(ping.text.splitlines(), key=lambda line: str(yard.cat.id) in line)
    assert (german.count("<@"), "abgesagt" in german, language(japanese)) == (2, True, "ja")


async def test_a_dm_follows_a_change_of_language_from_the_first_tap(yard):
    await start_morra(yard)
    speak(yard, ann="ja")
    await yard.tap(yard.ann, yard.dm(yard.ann), "3 fingers")
    assert language(yard.dm(yard.ann).text) == "ja"


async def test_a_name_keeps_its_spaces_beside_japanese_marks(yard):
    yuki = yard.member("yuki", nick="やあ！ ゆき （AFK）")
    board = await tap_on(yard, await yard.start("blockade", yuki), "1 e", "1 a1", players=[yuki])
    assert "やあ！ ゆき （AFK）" in board.description
    assert "やあ！ゆき" not in board.text + board.description


async def test_a_clients_language_is_stored_only_with_a_member_and_goes_with_them(yard):
    speak(yard, ann="de")
    await yard.slash(yard.ann, "help")
    assert query(yard.path, "SELECT * FROM members") == []
    await yard.slash(yard.ann, "crowns daily")
    await yard.slash(yard.ann, "preferences", language="en-GB")
    exported = json.loads((await yard.slash(yard.ann, "privacy export")).png)
    assert (exported["discord_locale"], exported["preferences"]["language"]) == ("de", "en-GB")
    await yard.tap(yard.ann, await yard.slash(yard.ann, "privacy delete"), "Delete my data")
    assert query(yard.path, "SELECT locale FROM members") == [(None,)]
    assert query(yard.path, "SELECT * FROM preferences") == []


async def test_a_right_to_left_name_is_set_apart_from_the_sentence(yard):
    member = yard.member("nur", nick="نور 1")
    await yard.start("blockade", member)
    await type_out(yard, *OPENING[:2], players=[member])
    board = yard.board()
    for text in (board.text, board.description):
        assert text.count("نور") == text.count("\u2068نور 1\u2069") > 0
    assert "\u2068bob" not in board.text
