"""From the bytes of a saved file to its text."""

from __future__ import annotations

from charset_normalizer import from_bytes

from rules_engine.errors import N_, BadRecord

ENCODINGS = [
    *("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"),
    *("cp932", "cp1252"),  # what Japanese and Western Windows call ANSI
]


def decode(data: bytes) -> str:
    # A record is mostly card names, so guessing its language would only mislead.
    found = from_bytes(data, cp_isolation=ENCODINGS, language_threshold=1).best()
    if found is None:
        raise BadRecord(N_("the record is not readable text: save it as UTF-8"))
    return str(found)
