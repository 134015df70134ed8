"""Reading the text files that operators save."""

import codecs


def encoding_of(start: bytes) -> str:
    """Notepad may add a byte-order mark, and Windows PowerShell writes UTF-16."""
    return "utf-16" if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
