"""What the operator reads when the bot starts."""

import re

import pytest
import yarl

pytestmark = pytest.mark.slow


async def test_it_names_itself_and_its_servers_and_gives_an_invite_link(remote):
    backend = remote.env.backend
    odd = remote.env.create_guild("two\nlines \x1b[2J")
    for number in range(21):
        remote.env.create_guild(f"server {number}")
    await remote.start_bot()
    said = remote.output.read_text()
    assert f"running as {backend.bot_user.name}" in said
    assert f"  The Yard ({remote.guild.id})\n  two lines  [2J ({odd.id})\n" in said
    assert f"Its database is {remote.path}, which is new." in said
    assert "  and 3 more\n" in said
    link = yarl.URL(re.search(r"https://\S+", said)[0])
    assert str(link.with_query(None)) == "https://discord.com/oauth2/authorize"
    assert dict(link.query) == {
        "client_id": str(backend.application_id),
        "scope": "bot applications.commands",
        "permissions": "309237746688",
    }


async def test_it_logs_where_its_database_is_before_it_connects(remote):
    logged = []
    await remote.start_bot(lambda: logged.append(remote.log.read_text()), CHALKYARD_DB="yard.db")
    assert logged[0].endswith(f" INFO bot.cli.running the database is {remote.path}\n")
