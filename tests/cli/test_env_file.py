"""`.env` as people save it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, load_settings
from tests.support.command_line import ROOT, environment, one_sentence
from tests.support.stand_in import TOKEN

PLAIN = "DISCORD_TOKEN=abc.D-_1\nCHALKYARD_DB=my yard.db\nCHALKYARD_RATE_LIMITS=off\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", environment())

    def save(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings()

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \r\n\r\n", " # a note\n"])
def test_marks_and_line_ends_do_not_matter(saved, encoding, line_end):
    settings = saved(PLAIN.replace("\n", line_end), encoding)
    read = settings.token(), settings.database, settings.chalkyard_rate_limits
    assert read == ("abc.D-_1", Path("my yard.db"), False)


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="botany.1"',
        "DISCORD_TOKEN='botany.1'",
        "  DISCORD_TOKEN = botany.1  ",
        'DISCORD_TOKEN=" botany.1 "',
        "DISCORD_TOKEN=Bot botany.1",
        'DISCORD_TOKEN = "Bot  botany.1"',
        'DISCORD_TOKEN=Bot "botany.1"',
        "DISCORD_TOKEN=“botany.1”",
        "DISCORD_TOKEN=<botany.1>\u200b",
        "export discord_token=bot\u00a0botany.1",
        "# DISCORD_TOKEN: the old one\nanother program's line\nDISCORD_TOKEN=botany.1",
    ],
)
def test_a_token_is_found_inside_what_was_copied_with_it(saved, line):
    assert saved(line).token() == "botany.1"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('CHALKYARD_DB="secret.db', "CHALKYARD_DB"),
        ("DISCORD_TOKEN: secret", "DISCORD_TOKEN"),
        ('"DISCORD_TOKEN=secret"', "DISCORD_TOKEN"),
        ("set DISCORD_TOKEN=secret", "DISCORD_TOKEN"),
    ],
)
def test_a_setting_that_cannot_be_read_is_not_passed_over(saved, line, name):
    with pytest.raises(BadSetting, match=f"Line 3 of .env .* as {name}=value") as refused:
        saved(f"# the bot\r\n\r\n{line}\r\n")
    assert "secret" not in str(refused.value)


def test_a_windows_path_is_kept_whole_or_refused(saved):
    assert saved(r"CHALKYARD_DB=C:\bots\new.db").database == Path(r"C:\bots\new.db")
    with pytest.raises(BadSetting, match="single quotes"):
        assert saved(r'CHALKYARD_DB="C:\bots\new.db"').database


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names need no locale")
def test_a_name_that_the_locale_cannot_spell_gets_one_sentence(tmp_path):
    (tmp_path / ".env").write_text("CHALKYARD_DB=Zoë.db", "utf-8")
    ascii_only = environment(LC_ALL="C", PYTHONUTF8=0, PYTHONCOERCECLOCALE=0)
    command = [sys.executable, "-m", "bot", "audit"]
    done = subprocess.run(command, cwd=tmp_path, env=ascii_only, capture_output=True, text=True)
    assert "LC_ALL" in one_sentence(done.returncode, done.stderr)


def test_the_example_lists_every_setting_with_its_default(saved):
    example = (ROOT / ".env.example").read_text()
    lines = [line for line in example.splitlines() if line and line[0] != "#"]
    assert [line.partition("=")[0].lower() for line in lines] == list(Settings.model_fields)
    assert saved(example) == saved("")
    assert not saved(example).has_token


async def test_the_bot_starts_from_a_file_saved_on_windows(remote):
    lines = f'DISCORD_TOKEN = "Bot {TOKEN}"\r\nCHALKYARD_TEST_SERVER={remote.guild.id} \r\n'
    (remote.path.parent / ".env").write_bytes(lines.encode("utf-8-sig"))
    await remote.start_bot(DISCORD_TOKEN="")
    assert list(remote.env.backend.commands) == [remote.guild.id]
    assert "yard games" in (await remote.slash(remote.ann, "help")).text
