"""`.env` as people save it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot.settings import BadSetting, Settings, _warn_if_unknown, load_settings
from tests.support.command_line import ROOT, environment, one_sentence

PLAIN = "DISCORD_TOKEN=abc.D-_1\nCHALKYARD_DB=my yard.db\nCHALKYARD_RATE_LIMITS=off\n"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", environment())
    _warn_if_unknown.cache_clear()

    def save(text, encoding="utf-8"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        return load_settings(with_token=True)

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
        ("$env:CHALKYARD_DB = 'secret.db'; echo set", "CHALKYARD_DB"),
    ],
)
def test_a_setting_that_cannot_be_read_is_not_passed_over(saved, line, name):
    with pytest.raises(BadSetting, match=f"Line 3 of .env .* as {name}=value") as refused:
        saved(f"# the bot\r\n\r\n{line}\r\n")
    assert "secret" not in str(refused.value)


@pytest.mark.parametrize(
    "lines",
    [
        "DISCORD_TOKEN\nCHALKYARD_RATE_LIMITS",
        "Put your DISCORD_TOKEN below",
        'OLD_DISCORD_TOKEN="abc',
        'DISCORD_TOKEN=""\nCHALKYARD_DB= # the default',
        "CHALKYARD_DB: old.db\nCHALKYARD_DB=chalkyard.db",
    ],
)
def test_lines_that_lose_no_setting_are_passed_over(saved, lines):
    assert saved(lines) == saved("")


def ignored(name):
    return f"{name} is not a setting, so it is ignored: see .env.example."


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("CHALKYARD_DATABASE=secret", "CHALKYARD_DATABASE"),
        ("export chalkyard_db_path = secret", "CHALKYARD_DB_PATH"),
        ("CHALKYARD-DB=secret", "CHALKYARD-DB"),
        ("set CHALKYARD_RATELIMIT=secret", "CHALKYARD_RATELIMIT"),
        ("'CHALKYARD_SERVER'=", "CHALKYARD_SERVER"),
        ("CHALKYARD_TOKEN:secret==", "CHALKYARD_TOKEN"),
    ],
)
def test_an_unknown_name_is_warned_of_without_its_value(saved, caplog, line, name):
    saved(f"{PLAIN}# CHALKYARD_OLD=1\nANOTHER_PROGRAMS=1\n{line}\n")
    assert caplog.messages == [ignored(name)]


@pytest.mark.parametrize("command", ["", "export", "forget 1"])
def test_a_command_warns_once_of_each_unknown_name(process, tmp_path, command):
    (tmp_path / ".env").write_text("CHALKYARD_DATABASE=x\nCHALKYARD_LIMITS=off")
    # A token that is refused unsent, so that nothing connects.
    done = process(*command.split(), CHALKYARD_DATABASE="x", DISCORD_TOKEN="two words")
    first, second, _ = done.stderr.splitlines()
    assert first.endswith(ignored("CHALKYARD_DATABASE"))
    assert second.endswith(ignored("CHALKYARD_LIMITS"))


def test_the_environment_wins_unless_it_is_empty(saved):
    os.environ.update(DISCORD_TOKEN="other", CHALKYARD_DB="")
    assert (saved(PLAIN).token(), saved(PLAIN).database) == ("other", Path("my yard.db"))


@pytest.mark.parametrize(
    "line", ["\ufeffCHALKYARD_DB=live.db", 'CHALKYARD_DB=" live.db "', "CHALKYARD_DB=“live.db”"]
)
def test_a_database_is_found_inside_what_was_copied_with_it(saved, line):
    assert saved(f"# joined\n{line}").database == Path("live.db")


def test_utf_16_that_was_added_to_utf_8_is_refused(saved):
    with pytest.raises(BadSetting, match="save it again as UTF-8"):
        saved("# the bot\n" + "\0".join("CHALKYARD_DB=live.db\r\n"))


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


def test_a_command_that_needs_no_token_does_not_mind_its_line(saved):
    Path(".env").write_text("DISCORD_TOKEN: abc\nCHALKYARD_DB=live.db")
    assert load_settings().database == Path("live.db")


def test_a_database_that_was_made_under_an_odd_name_stays_in_use(saved):
    Path("“live.db”").touch()
    assert saved("CHALKYARD_DB=“live.db”").database == Path("“live.db”")
