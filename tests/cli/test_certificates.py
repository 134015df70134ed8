"""Starting against a TLS server on loopback whose certificate cannot be accepted."""

import asyncio
import ssl
import subprocess
import sys
from datetime import datetime

import pytest
import trustme

from tests.support.command_line import environment

pytestmark = pytest.mark.slow

PROGRAM = """
import discord, sys
from bot.cli import main
discord.http.Route.BASE = f"https://127.0.0.1:{sys.argv.pop()}/api"
main()
"""
EXPIRED = {"not_before": datetime(2001, 1, 1), "not_after": datetime(2002, 1, 1)}


@pytest.mark.parametrize(
    ("has_root", "host", "dates", "advice"),
    [
        (False, "127.0.0.1", {}, "root certificates to check Discord's: on macOS, run \"Install"),
        (True, "127.0.0.1", EXPIRED, "this machine's clock"),
        (True, "sign-in.example", {}, "sign-in page"),
    ],
)
async def test_the_operator_is_told_what_to_mend(tmp_path, has_root, host, dates, advice):
    root, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    root.create_child_ca().issue_cert(host, **dates).configure_cert(tls)
    roots = tmp_path / "roots.pem"
    roots.write_bytes(root.cert_pem.bytes() if has_root else b"")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=tls) as server:
        done = await asyncio.to_thread(
            subprocess.run,
            [sys.executable, "-c", PROGRAM, "run", str(server.sockets[0].getsockname()[1])],
            cwd=tmp_path,
            env=environment(DISCORD_TOKEN="a.secret", SSL_CERT_FILE=roots, SSL_CERT_DIR=tmp_path),
            capture_output=True,
            text=True,
            timeout=60,
        )
    _, sentence = done.stderr.splitlines()
    assert done.returncode == 1
    assert advice in sentence
    assert "secret" not in done.stderr
