"""Each of these fails if discord.py or aiohttp drops a private name, or stops using it."""

import ast
import asyncio
import inspect
import logging
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import aiohttp
import discord
import pytest
from discord import app_commands
from discord.gateway import DiscordWebSocket, ReconnectWebSocket
from discord.http import HTTPClient, Route
from discord.shard import Shard

import bot
from bot.core.discord import internals


@pytest.fixture(autouse=True)
def limited(monkeypatch):
    monkeypatch.setattr(discord.http, "Ratelimit", discord.http.Ratelimit)
    monkeypatch.setattr(aiohttp.client, "DEFAULT_TIMEOUT", aiohttp.client.DEFAULT_TIMEOUT)
    internals.limit_waiting()


@pytest.fixture
async def client(monkeypatch):
    """Logged in, as far as its requests know. They reach no network."""
    client = internals.ReconnectingClient(
        "",
        intents=discord.Intents(guilds=True),
        application_id=1,
        shard_count=1,
        max_ratelimit_timeout=internals.LONGEST_WAIT_SECONDS,
    )
    async with client:
        with monkeypatch.context() as patch:
            patch.setattr(HTTPClient, "request", AsyncMock())
            await client.http.static_login("not-a-token")
        yield client


def answer(monkeypatch, *remaining):
    """Discord's next answers, from a bucket that resets in an hour."""
    headers = {"content-type": "application/json", "X-Ratelimit-Reset-After": "3600"}
    responses = [
        SimpleNamespace(
            status=200,
            text=AsyncMock(return_value="[]"),
            headers=aiohttp.client.CIMultiDict({**headers, "X-Ratelimit-Remaining": str(left)}),
        )
        for left in remaining
    ]
    request = Mock(side_effect=[AsyncMock(__aenter__=AsyncMock(return_value=r)) for r in responses])
    monkeypatch.setattr(aiohttp.ClientSession, "request", request)
    return request


async def test_discord_pys_session_gives_up_on_a_silent_connection(client):
    assert client.http._HTTPClient__session.timeout.sock_read == 15


async def test_a_bucket_that_resets_late_refuses_only_when_it_is_empty(client, monkeypatch):
    answer(monkeypatch, 2, 1, 0)
    for _ in range(3):
        await client.http.request(Route("GET", "/gateway"))
    with pytest.raises(discord.RateLimited):
        await client.http.request(Route("GET", "/gateway"))


async def test_a_global_pause_can_be_ended(client, monkeypatch):
    answer(monkeypatch, 1)
    client.http._global_over.clear()
    request = asyncio.ensure_future(client.http.request(Route("GET", "/gateway")))
    await asyncio.sleep(0.01)
    assert not request.done()
    internals.end_global_pause(client)
    assert await asyncio.wait_for(request, 10) == []


async def test_a_shard_that_is_hung_up_on_tries_again(client, monkeypatch):
    connect = AsyncMock(side_effect=[AsyncMock(shard_id=0), ReconnectWebSocket(0)])
    monkeypatch.setattr(DiscordWebSocket, "from_client", connect)
    monkeypatch.setattr(Shard, "launch", Mock())
    monkeypatch.setattr(Shard, "_handle_disconnect", try_again := AsyncMock())
    monkeypatch.setattr(HTTPClient, "get_bot_gateway", AsyncMock())
    client._reconnect = True  # as `connect` leaves it
    await client.launch_shards()
    await client.get_shard(0).reconnect()
    try_again.assert_awaited_once()


async def test_commands_are_read_and_written_in_discords_own_form(client, monkeypatch):
    request, tree = answer(monkeypatch, 9, 9), client.tree

    @tree.command()
    async def ping(interaction: discord.Interaction):
        pass

    assert [each["name"] for each in internals.declared_commands(tree)] == ["ping"]
    assert [await internals.registered_commands(client, each) for each in (None, 2)] == [[], []]
    paths = [call.args[1].removeprefix(Route.BASE) for call in request.call_args_list]
    assert paths == ["/applications/1/commands", "/applications/1/guilds/2/commands"]


async def test_an_edit_is_not_parsed(client):
    assert client._connection.parsers["MESSAGE_UPDATE"] == client._connection.parse_message_update
    internals.ignore_edits(client)
    client._connection.parsers["MESSAGE_UPDATE"]({})


def test_the_warnings_about_voice_are_still_switched_by_these_names():
    source = inspect.getsource(discord.Client.__init__)
    assert "VoiceClient.warn_nacl" in source
    assert "VoiceClient.warn_dave" in source


@pytest.mark.parametrize("module", [discord.shard, app_commands.tree])
def test_an_outage_is_no_error_in_these_logs(module, caplog):
    module._log.error("It failed.", exc_info=ConnectionResetError())
    assert logging.ERROR not in [record.levelno for record in caplog.records]


def test_no_other_file_reaches_into_either():
    inner = {"discord.http", "discord.gateway", "discord.shard", "discord.state", "aiohttp.client"}

    def reaches(node):
        if isinstance(node, ast.ImportFrom):
            return node.module in inner
        if not isinstance(node, ast.Attribute):
            return False
        is_own = isinstance(node.value, ast.Name) and node.value.id in ("self", "cls")
        is_private = node.attr.startswith("_") and not node.attr.endswith("_") and not is_own
        return is_private or node.attr == "http" or ast.unparse(node) in inner

    sources = {path: path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py")}
    assert {
        path.name
        for path, source in sources.items()
        if "import discord" in source or "from discord" in source or "import aiohttp" in source
        if path.parent.name != "playground"  # which leans on simcord's
        if any(map(reaches, ast.walk(ast.parse(source))))
    } == {"internals.py"}
