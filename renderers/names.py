"""Members' names can hold anything. This reduces them to what the font draws on one line."""

import re
import unicodedata
from functools import lru_cache

from renderers.fonts import can_draw

# Two regional indicators show as a flag if they are one of these, and otherwise as letters.
_FLAGS = """
    AC AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ
    BR BS BT BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CP CQ CR CU CV CW CX CY CZ DE DG DJ
    DK DM DO DZ EA EC EE EG EH ER ES ET EU FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP
    GQ GR GS GT GU GW GY HK HM HN HR HT HU IC ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH
    KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO
    MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI NL NO NP NR NU NZ OM PA PE PF PG PH PK PL
    PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG SH SI SJ SK SL SM SN SO SR SS ST SV
    SX SY SZ TA TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG UM UN US UY UZ VA VC VE VG
    VI VN VU WF WS XK YE YT ZA ZM ZW
"""
_INDICATORS = re.compile("[\U0001f1e6-\U0001f1ff]+")
# In Unicode's names, such as NEGATIVE SQUARED LATIN CAPITAL LETTER B and SQUARED OK.
_ENCLOSED = re.compile(
    r"(?:CIRCLED|SQUARED|PARENTHESIZED|INDICATOR) .*LETTER ([A-Z])$"
    r"|SQUARED ([A-Z]{2}|COOL|FREE|NEW|SOS)(?: |$)"
)
# Symbols that stand in for letters, as in "∂an", and squared words that have no plain form.
_LIKE_A_LETTER = re.compile("[฿∀∁∂∃∄∅∆∇∈∉∊∋∍∏∐∑∩∪⊂⊃⊤⊥⋀⋁⋂⋃⍳-⍺🆛-🆬]")
# Emoji such as 🈵, whose plain forms would pass for part of a name.
_JAPANESE_EMOJI = re.compile("[㊗㊙🈀-🉑]")
# NFC would swap these old forms of ideographs, which some family names keep, for the usual ones.
_ALL_BUT_OLD_IDEOGRAPHS = re.compile("[^\uf900-\ufaff]+")


def drawable(text: str) -> str:
    """The text on one line, without whatever cannot be drawn."""
    return " ".join(filter(None, map(_drawable_word, text.split())))


@lru_cache(maxsize=1024)
def _drawable_word(text: str) -> str:
    kept = (c for c in _simplified(text) if c.isspace() or (can_draw(c) and not _is_mark(c)))
    return " ".join("".join(kept).split())


@lru_cache(maxsize=256)
def best_name(names: tuple[str, ...]) -> str:
    """The first name that loses nothing but decoration when it is drawn."""
    for name in names:
        letters = [c for c in _simplified(name) if c.isalnum() or _LIKE_A_LETTER.match(c)]
        shown = drawable(name)
        if shown and (all(map(can_draw, letters)) if letters else shown == name):
            return shown
    return ""


def in_plain_letters(text: str) -> str:
    """With no fancy letter and no flag. It opens no font, so any thread may call it."""
    return "".join(map(_plain, _INDICATORS.sub(_unless_flags, text)))


def _simplified(text: str) -> str:
    """Join accents to their letters, and swap fancy letters that the font lacks for plain ones."""
    text = _INDICATORS.sub(_unless_flags, text)
    text = "".join(c if can_draw(c) else _plain(c) for c in text)
    return _ALL_BUT_OLD_IDEOGRAPHS.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)


def _unless_flags(indicators: re.Match[str]) -> str:
    letters = "".join(map(_plain, indicators[0]))
    pairs = {letters[at : at + 2] for at in range(0, len(letters), 2)}
    return "" if pairs <= set(_FLAGS.split()) else letters


def _plain(character: str) -> str:
    """NFKC alone knows only some of the enclosed letters and numbers."""
    name = unicodedata.name(character, "")
    if found := _ENCLOSED.search(name):
        letters = found[1] or found[2]
        return letters.lower() if "SMALL" in name else letters
    if _JAPANESE_EMOJI.match(character):
        return ""
    if character == "🔟":  # the one keycap that is not a digit with a mark
        return "10"
    if "CIRCLED" in name and unicodedata.category(character) == "No":
        return f"{unicodedata.numeric(character):g}"
    return unicodedata.normalize("NFKC", character)


def _is_mark(character: str) -> bool:
    """Marks that did not join a letter can be stacked to any height."""
    return unicodedata.category(character).startswith("M")
