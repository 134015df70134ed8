"""Slash commands are sent to Discord only when it has others."""

import pytest

from bot.core.discord.translating import texts_in
from bot.core.i18n import languages
from bot.features.help.cog import HelpCog
from tests.support import schema


def registrations(yard):
    """The path after the application's, and how many commands, of each one sent."""
    sent = [each for each in yard.env.http_requests if each.method == "PUT"]
    return [(each.path.split("/", 3)[3], len(each.json)) for each in sent]


def held(yard, name):
    return yard.env.backend.commands[None][name, 1]


def option(command, name):
    return next(each for each in command["options"] if each["name"] == name)


def as_discord_answers(part):
    """It leaves out defaults, adds fields of its own, and sends permissions as text."""
    for name in [name for name, value in part.items() if value is False or value == []]:
        del part[name]
    part |= {"name_localized": part["name"]}
    if part.get("default_member_permissions"):
        part["default_member_permissions"] = str(part["default_member_permissions"])
    if "channel_types" in part:
        part["channel_types"] = part["channel_types"][::-1]
    for each in part.get("options", ()):
        as_discord_answers(each)


async def test_a_restart_sends_nothing(yard):
    await yard.restart()
    for command in yard.env.backend.commands[None].values():
        as_discord_answers(command)
        command["version"] = "1"
        assert not schema.SPEC.exists() or schema.fits("ApplicationCommandResponse", command)
    await yard.restart()
    assert registrations(yard) == [("commands", len(yard.env.bot.tree.get_commands()))]


@pytest.mark.parametrize(
    "change",
    [
        lambda yard: yard.env.backend.commands[None].pop(("help", 1)),
        lambda yard: option(held(yard, "blockade"), "stake").pop("min_value"),
        lambda yard: option(held(yard, "blockade"), "size")["choices"].reverse(),
        lambda yard: option(held(yard, "move"), "move").update(autocomplete=False),
        lambda yard: held(yard, "admin").update(default_member_permissions=None),
        lambda yard: held(yard, "board").update(contexts=[0, 1]),
        lambda yard: held(yard, "board")["description_localizations"].update(de="Anders."),
        lambda yard: option(held(yard, "sales"), "moves")["choices"][0]["name_localizations"].pop(
            "ja"
        ),
    ],
)
async def test_any_difference_is_mended(yard, change):
    change(yard)
    await yard.restart()
    await yard.restart()
    assert len(registrations(yard)) == 2


async def test_they_have_every_language_and_are_asked_for_with_them(yard):
    locales = set(languages()) - {"en-GB", "en-US"}
    assert locales >= {"de", "es-419", "es-ES", "fr", "ja", "pt-BR", "ru", "tr"}
    for part, field, _ in texts_in(yard.env.backend.commands[None].values()):
        assert set(part[f"{field}_localizations"]) == locales
    (asked,) = [r for r in yard.env.http_requests if r.method == "GET" and "commands" in r.path]
    assert asked.params == {"with_localizations": "true"}


async def test_a_release_with_other_words_sends_them(yard, monkeypatch):
    monkeypatch.setattr(HelpCog.show_help, "description", "Helps.")
    await yard.restart()
    assert held(yard, "help")["description"] == "Helps."


async def test_a_test_server_gets_its_own_until_the_setting_is_taken_away(yard):
    its_own = f"guilds/{yard.guild.id}/commands"
    yard.env.backend.commands[None].clear()
    yard.test_server = yard.guild.id
    await yard.restart()
    await yard.restart()
    assert registrations(yard)[1:] == [(its_own, len(yard.env.bot.tree.get_commands()))]
    assert "Season Sales" in (await yard.slash(yard.ann, "help")).text

    yard.test_server = None
    await yard.restart()
    await yard.restart()
    assert registrations(yard)[2:] == [
        ("commands", len(yard.env.bot.tree.get_commands())),
        (its_own, 0),
    ]


async def test_a_test_server_that_the_bot_is_not_in_gets_them_when_it_joins(yard, caplog):
    yard.test_server = 1 << 40
    yard.env.inject_error("GET", "/applications/*/guilds/*", status=403, code=50001)
    await yard.restart()
    assert f"not in CHALKYARD_TEST_SERVER ({1 << 40})" in caplog.text
    yard.env.create_guild("Late", id=1 << 40)
    yard.dispatch("guild_join", yard.env.bot.get_guild(1 << 40))
    await yard.settle()
    assert registrations(yard)[1:] == [
        (f"guilds/{1 << 40}/commands", len(yard.env.bot.tree.get_commands()))
    ]


@pytest.mark.parametrize(("status", "tries"), [(503, 2), (403, 1)])
async def test_a_failure_stops_no_game_and_only_one_that_may_pass_is_tried_again(
    yard, status, tries
):
    board = await yard.start("blockade", clock="1 hour")
    held(yard, "help")["description"] = "Old."
    yard.env.inject_error("PUT", "/applications/*", status=status)
    await yard.restart()
    assert "stepped east" in (await yard.tap(yard.ann, board, "East")).text
    await yard.wait(900)
    assert len(registrations(yard)) == 1 + tries
