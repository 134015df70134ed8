"""The package as an operator gets it, in clean environments outside the checkout."""

import json
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from PIL import Image

from tests.support.command_line import ROOT, environment, one_sentence
from tests.support.moves import resign, tap_on
from tests.support.playground import open_playground, visiting
from tests.support.remote import open_remote_yard
from tests.support.solo import solo

pytestmark = [pytest.mark.slow, pytest.mark.installs]

PRIVATE = [".env", "bot/.env", "chalkyard.db", "docs/yard.db", "docs/yard.db-wal", "bot/a.sqlite3"]
SECRET = b"private to this " + b"operator"
NO_CHECKOUT = {"PYTHONPATH": ""}


def run(*command, cwd, check=True, **more):
    settings = environment(**NO_CHECKOUT)
    done = subprocess.run(command, cwd=cwd, env=settings, capture_output=True, text=True, **more)
    assert not (check and done.returncode), done.stdout + done.stderr
    return done


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A repository of the working tree, in which a bot has since been run."""
    folder = tmp_path_factory.mktemp("source")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.stdout.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    git = "git", "-c", "user.name=Chalkyard", "-c", "user.email=", "-c", "commit.gpgsign=false"
    for step in (["init"], ["add", "."], ["commit", "-m", "Everything"]):
        run(*git, *step, cwd=folder)
    (folder / ".gitignore").unlink()  # the build must not rest on it
    for name in PRIVATE:
        (folder / name).write_bytes(SECRET)
    return folder


@pytest.fixture(scope="module")
def built(source):
    run(sys.executable, "-m", "build", "--sdist", "--wheel", cwd=source)
    return source / "dist"


def install(requirement, folder):
    """Returns the environment's `bin`."""
    run(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=folder)
    pip = sys.executable, "-m", "pip", "--python", folder / "venv" / "bin" / "python"
    run(*pip, "install", "-c", ROOT / "constraints.txt", requirement, cwd=folder)
    return folder / "venv" / "bin"


@pytest.fixture(scope="module")
def from_wheel(built, tmp_path_factory):
    return install(next(built.glob("*.whl")), tmp_path_factory.mktemp("wheel"))


def test_neither_archive_holds_a_token_or_a_database(built):
    with tarfile.open(next(built.glob("*.tar.gz"))) as tar:
        sdist = {f.name.partition("/")[2]: tar.extractfile(f).read() for f in tar if f.isfile()}
    with zipfile.ZipFile(next(built.glob("*.whl"))) as archive:
        wheel = {name: archive.read(name) for name in archive.namelist()}
    assert [name for name, held in (sdist | wheel).items() if SECRET in held] == []
    assert {"LICENSE", ".env.example", "pyproject.toml"} <= set(sdist)
    packaged = {name for name in wheel if ".dist-info/" not in name}
    assert packaged == {name for name in sdist if name.startswith(("bot/", "renderers/"))}


def test_the_wheel_draws_boards(from_wheel, tmp_path):
    record = json.dumps({"game": "blockade", "actions": ["1 e", "1 h5"]})
    flags = "--frames", "frames", "--gif", "game.gif"
    run(from_wheel / "chalkyard", "replay", "-", *flags, input=record, cwd=tmp_path)
    assert [Image.open(each).width for each in (tmp_path / "frames").iterdir()] == [800] * 3
    assert Image.open(tmp_path / "game.gif").n_frames > 1


def test_the_wheel_has_the_puzzles_and_can_review_one(from_wheel, tmp_path):
    puzzle = run(from_wheel / "chalkyard", "puzzles", "--count=1", cwd=tmp_path).stdout
    flags = "--json", "--review", "--think=1"
    done = run(from_wheel / "chalkyard", "replay", "-", *flags, input=puzzle, cwd=tmp_path)
    assert json.loads(done.stdout)["review"]["chances"]


def test_the_wheel_leaves_out_the_playgrounds_needs_and_says_how_to_get_them(from_wheel, tmp_path):
    done = run(from_wheel / "chalkyard", cwd=tmp_path, check=False)
    assert "[playground]" in one_sentence(done.returncode, done.stderr)
    assert not list(from_wheel.parent.rglob("simcord"))


async def test_the_wheel_hosts_a_game_with_its_workers_and_its_replays(from_wheel, tmp_path):
    async with open_remote_yard(tmp_path / "yard.db") as remote:
        remote.python = from_wheel / "python"
        await remote.start_bot(**NO_CHECKOUT)
        await tap_on(remote, await solo(remote, "blockade", level="easy"), "1 e", "1 a1")
        await remote.until(lambda: "**Computer** stepped" in remote.board().text)
        assert remote.board().image.width == 800
        await resign(remote, remote.ann)
        await remote.slash(remote.ann, "replay")
        await remote.until(lambda: remote.board().file.endswith(".gif"))
        await remote.stop_bot()
        assert "WARNING" not in remote.log.read_text()


async def test_from_a_git_url_with_the_extra_it_opens_the_playground(source, tmp_path):
    requirement = f"chalkyard[playground] @ git+file://localhost{source}"
    program = [install(requirement, tmp_path) / "chalkyard"]
    arguments = "playground", "--no-browser"
    async with (
        open_playground(tmp_path, *arguments, program=program, **NO_CHECKOUT) as running,
        visiting(running.address) as (session, visit),
    ):
        async with session.get("/page/rooms.js") as script:
            assert script.status == 200
        page = await visit("yard")
        await page.click("computer: Blockade")
        await page.look()
        assets = page.seen["assets"].items()
        (board,) = (name for name, asset in assets if asset["filename"] == "board.png")
        async with session.get(f"/api/assets/{board}", headers=page.headers) as picture:
            assert (await picture.read()).startswith(b"\x89PNG")
