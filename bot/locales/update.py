"""Brings the catalogues up to date with the source: `make messages`. `NEW=it` adds one.

A new message is left empty. One whose English has changed keeps its old words, marked as fuzzy.
"""

import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from bot.app import build_client, open_core
from bot.core.discord.internals import declared_commands
from bot.core.discord.translating import Part, texts_in
from bot.core.i18n import ENGLISH, LOCALES, languages

KEYWORDS = {"say": None, "phrase": None, "plural": (1, 2), "agreeing": (1, 1)}
# Babel's own has dates, and blanks for names and addresses.
_HEADER = r"""{0.header_comment}
msgid ""
msgstr ""
"Language: {0.locale}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {0.plural_forms}\n"

"""


async def slash_commands() -> list[Part]:
    with TemporaryDirectory() as folder:
        core = await open_core(Path(folder) / "empty.db", lambda: 0)
        client = build_client(core)
        for cog in client.to_load:
            await client.add_cog(cog)
        await core.aclose()
    return declared_commands(client.tree)


def template(commands: list[Part]) -> Catalog:
    """Every message in English, with the files that have it."""
    found = Catalog()
    for file, _, message, comments, _ in extract_from_dir(
        LOCALES.parent, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    ):
        english = message if isinstance(message, str) else message[:2]
        found.add(english, locations=[(f"bot/{file}", 0)], auto_comments=comments)
    for command in commands:
        for part, field, context in texts_in([command]):
            # A size such as 14x9 and a language's own name are the same for everyone.
            if re.search("[a-z]{2}", part[field], re.I) and part.get("value") not in languages():
                found.add(part[field], locations=[(f"/{command['name']}", 0)], context=context)
    return found


def update(language: str, english: Catalog) -> None:
    path = LOCALES / f"{language}.po"
    catalogue = Catalog(language.replace("-", "_"), header_comment="# See docs/languages.md.")
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file)
    catalogue.update(english, update_creation_date=False)
    with path.open("wb") as file:
        file.write(_HEADER.format(catalogue).encode())
        write_po(
            file, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False
        )


if __name__ == "__main__":
    messages = template(asyncio.run(slash_commands()))
    for each in {*languages().values(), *sys.argv[1:]} - {ENGLISH}:
        update(each, messages)
