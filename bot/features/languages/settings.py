"""A server's language, and the choices that it shares with `/preferences`."""

from bot.core.i18n import in_locale, languages, phrase, say
from bot.features.servers.model import Setting

AUTO = "auto"


def language_name(code: str) -> str:
    """In that language, so that anyone can find their own."""
    if code == AUTO:
        return say("automatic")
    with in_locale(code):
        # Translators: the name of your own language, in it.
        return say("English") + f" ({code})"


LANGUAGE = Setting(
    "language",
    AUTO,
    phrase("Language"),
    phrase("Of shared messages. Automatic: the players' if they have the same, else the server's."),
    choices={each: each for each in (AUTO, *languages())},
    shown=language_name,
)
