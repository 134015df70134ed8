"""The Dockerfile's steps, taken without Docker: in a folder that stands for the image's root."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command_line import ROOT, environment
from tests.support.moves import open_blockade
from tests.support.remote import open_remote_yard

pytestmark = [pytest.mark.slow, pytest.mark.installs]


def steps(root):
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
    text = re.sub(r"(?<=[ =])/(?=opt|data|build)", f"{root}/", text)
    return [line.split(" ", 1) for line in text.splitlines() if line]


def build(root):
    """Returns the last value of each instruction."""
    settings = environment(PYTHONPATH="")
    settings["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{settings['PATH']}"
    let_in, folder = (ROOT / ".dockerignore").read_text().splitlines(), root
    for instruction, rest in steps(root):
        if instruction == "WORKDIR":
            (folder := Path(rest)).mkdir(exist_ok=True)
        elif instruction == "COPY" and not rest.startswith("--from"):
            *names, to = rest.split()
            for name in names:
                assert f"!{name}" in let_in
                copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
                copy(ROOT / name, folder / to)
        elif instruction == "RUN" and not rest.startswith("useradd"):  # which would be for real
            subprocess.run(rest, shell=True, cwd=folder, env=settings, check=True)
    shutil.rmtree(root / "build")  # the second stage has none of it
    return dict(steps(root))


async def test_what_it_installs_hosts_a_game_and_answers_its_health_check(tmp_path):
    image = build(tmp_path)
    given = dict(each.split("=") for each in os.path.expandvars(image["ENV"]).split())
    database = Path(given["CHALKYARD_DB"])
    assert (database.parent, int(image["USER"]) > 0) == (Path(image["VOLUME"]), True)

    def health():
        command = json.loads(image["HEALTHCHECK"].partition("CMD")[2])
        return subprocess.call(command, cwd=image["WORKDIR"], env=given)

    async with open_remote_yard(database) as remote:
        remote.python = tmp_path / "opt/chalkyard/bin/python"
        assert health() == 1
        await remote.start_bot(PYTHONPATH="")
        await open_blockade(remote)
        assert health() == 0
        await remote.stop_bot()
        assert health() == 1
    assert len(list(database.with_name("backups").iterdir())) == 1
