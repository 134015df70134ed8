"""In each language, all that the bot sends on a tour is in that language, and fits a phone.

With `SCREENS=folder` it also writes each message and picture there, for a translator to read.
"""

import os
import re
from pathlib import Path

import pytest

from bot.core.discord.messages import Drawn
from renderers import render
from tests.support.catalogues import TRANSLATED, check_it_fits, strangers, strings
from tests.support.tour import LEGS, Tour

QUICK = ("ru", Tour.sales)


@pytest.fixture
def screens(monkeypatch):
    """A list that fills with every message that is made ready to send."""
    made, make = [], Drawn.__init__
    monkeypatch.setattr(
        Drawn, "__init__", lambda self, s, *a, **k: made.append(s) or make(self, s, *a, **k)
    )
    return made


@pytest.mark.parametrize(
    ("language", "leg"),
    [
        pytest.param(
            *(language, leg),
            id=f"{language}-{leg.__name__}",
            marks=[] if (language, leg) == QUICK else pytest.mark.slow,
        )
        for language in TRANSLATED
        for leg in LEGS
    ],
)
async def test_no_english_is_left(yard, screens, language, leg):
    await leg(Tour(yard, language))
    if folder := os.environ.get("SCREENS"):
        write(screens, Path(folder, f"{language}-{leg.__name__}"))
    threads = [each.name for each in yard.channel.threads]
    texts = {text for screen in screens for text in read(screen)} | {*threads}
    assert {text: found for text in texts if (found := strangers(text, language))} == {}
    assert len(texts) > 100
    for screen in screens:
        check_it_fits(screen)


def read(screen):
    labels = [button.label for row in screen.rows for button in row]
    files = [each.description for each in screen.files]
    return strings([screen.text, screen.picture, labels, files])


def write(screens, folder):
    """Each line only where it first comes."""
    folder.mkdir(parents=True, exist_ok=True)
    told, known = [], set()
    for number, screen in enumerate(screens):
        rows = ["".join(f"[{button.label}]" for button in row) for row in screen.rows]
        described = [f"🖼 {screen.picture.description}"] if screen.picture else []
        lines = [*screen.text.splitlines(), *rows, *described]
        shapes = {frozenset(re.findall(r"[^\W\d]{2,}", line)): line for line in lines}
        if new := [line for shape, line in shapes.items() if shape not in known]:
            known.update(shapes)
            told += [f"--- {number}", *new]
            if screen.picture:
                (folder / f"{number}.png").write_bytes(render(screen.picture.scene))
    (folder / "messages.txt").write_text("\n".join(told), "utf-8")
