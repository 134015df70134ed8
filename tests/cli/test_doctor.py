"""`chalkyard --version` and `chalkyard doctor`."""

import shutil
import socket
from types import SimpleNamespace

import pytest

from bot import __version__
from bot.core.db.opening import migrations
from renderers import fonts
from tests.support.sql import old_file

TOKEN = "MTIzNDU2.Gabcde.not-a_real-token"


def failures(done):
    found = [line for line in done.stdout.splitlines() if line.startswith("FAIL")]
    assert (done.returncode, done.stderr) == (int(bool(found)), "")
    return found


def test_the_version_needs_no_settings(chalkyard):
    done = chalkyard("--version", CHALKYARD_RATE_LIMITS="perhaps")
    assert done.stdout == f"Chalkyard {__version__}, stored format {len(migrations())}\n"
    assert done.returncode == 0


def test_it_gives_each_setting_and_its_source_and_changes_nothing(chalkyard, tmp_path):
    (tmp_path / ".env").write_text(
        f"DISCORD_TOKEN={TOKEN}\nCHALKYARD_BACKUPS_KEPT=3\nCHALKYARD_DB=a"
    )
    done = chalkyard("doctor", CHALKYARD_DB="b.db")
    assert failures(done) == []
    for line in (
        "DISCORD_TOKEN: set (from .env)",
        f"CHALKYARD_DB: {tmp_path / 'b.db'} (from the environment)",
        f"CHALKYARD_BACKUPS: {tmp_path / 'backups'} (the default)",
        "CHALKYARD_BACKUPS_KEPT: 3 (from .env)",
    ):
        assert line in done.stdout
    assert not any(part in done.stdout for part in TOKEN.split("."))
    assert [each.name for each in tmp_path.iterdir()] == [".env"]


def test_it_tells_of_a_coming_upgrade_and_finds_damage(chalkyard, tmp_path):
    before = (path := old_file(tmp_path / "chalkyard.db", 3, {})).read_bytes()
    done = chalkyard("doctor", DISCORD_TOKEN=TOKEN)
    assert (failures(done), path.read_bytes()) == ([], before)
    assert "format 3" in done.stdout
    assert f"makes it format {len(migrations())}" in done.stdout
    path.write_bytes(before[:8192] + b"\xff" * 4096 + before[12288:])
    (line,) = failures(chalkyard("doctor", DISCORD_TOKEN=TOKEN))
    assert line.startswith("FAIL  database:")


@pytest.mark.parametrize(
    ("name", "value", "told"),
    [
        ("DISCORD_TOKEN", "", "is not set"),
        ("DISCORD_TOKEN", "1456074443976605696", "the application's id"),
        ("DISCORD_TOKEN", "0f" * 32, "the public key"),
        ("DISCORD_TOKEN", "aB3_" * 8, "the client secret"),
        ("DISCORD_TOKEN", "two.parts", "three parts"),
        ("CHALKYARD_DB", "nowhere/a.db", "is not a folder"),
        ("CHALKYARD_DB", "notes.txt", "cannot be used"),
        ("CHALKYARD_BACKUPS", "notes.txt/backups", "CHALKYARD_BACKUPS"),
        *(("CHALKYARD_BACKUPS_KEPT", each, "_KEPT has a value") for each in ("0", "-1", "all")),
        *(
            ("CHALKYARD_METRICS", each, "CHALKYARD_METRICS has a value")
            for each in ("70000", "on", ":9100", "localhost", "http://localhost:9100", "a:b")
        ),
    ],
)
def test_each_fault_fails_one_check_and_names_its_cause(chalkyard, tmp_path, name, value, told):
    (tmp_path / "notes.txt").write_text("some notes\n" * 99)
    done = chalkyard("doctor", **{"DISCORD_TOKEN": TOKEN, name: value})
    (line,) = failures(done)
    assert (told in line, "ok    fonts" in done.stdout) == (True, True)
    assert name != "DISCORD_TOKEN" or not value or value not in done.stdout


def test_it_finds_what_the_machine_lacks(chalkyard, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000_000))
    monkeypatch.setattr(fonts, "_CJK", str(tmp_path / "gone.otf"))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = chalkyard(
            "doctor",
            DISCORD_TOKEN=TOKEN,
            CHALKYARD_METRICS=taken.getsockname()[1],
            SSL_CERT_FILE=tmp_path / "none.pem",
            SSL_CERT_DIR=tmp_path,
        )
    failed = [line.split()[1] for line in failures(done)]
    assert failed == ["disk:", "metrics:", "fonts:", "certificates:"]
