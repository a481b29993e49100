"""From the bytes of a saved file to its text."""

from __future__ import annotations

import json
import re

from rules_engine.errors import N_, BadRecord

_LATIN_ACCENTS = re.compile(rb"(?<=[A-Za-z])[\xc0-\xff]{1,2}|[\xc0-\xff]{1,2}(?=[A-Za-z])")


def decode(data: bytes) -> str:
    """UTF-8, -16 or -32, or else what Japanese or Western Windows calls ANSI."""
    encodings: list[str] = [json.detect_encoding(data)]
    if encodings == ["utf-8"]:
        # The é and e of Renée also make a rare kanji, so accents in words settle it first.
        western = _LATIN_ACCENTS.sub(b"", data).isascii()
        encodings += ["cp1252"] if western else ["cp932", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise BadRecord(N_("the record is not readable text: save it as UTF-8"))
