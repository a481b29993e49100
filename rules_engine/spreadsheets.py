"""Names that stay text in a spreadsheet."""

import re
import unicodedata

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
BOM = "\ufeff"  # without it, Excel reads the file in the system's legacy encoding
# What a spreadsheet would run as a formula, or rewrite as a truth value or an error.
_NOT_TEXT = re.compile(r"\s*[=+\-@]|[\t\r]|(true|false|#[A-Z/0_]+[!?]?)\s*$", re.I)
# A name with a digit, and nothing in it but these, would become a number, date or time.
_PARTS_OF_A_FIGURE = re.compile(
    rf"sept(?!e)|{'|'.join(f'{month}|{month[:3]}' for month in _MONTHS)}|(?<=\d)\s?([ap]m?|[etz])"
    r"|^[mtshr](?=\d+[./-])|明治|大正|昭和|平成|令和|午[前後]|[年月日時分秒円]|[\d\s.,:/%$€£¥()+-]",
    re.I,
)
# Where the list separator is a semicolon, Excel starts a new cell after one.
_FORMULA_AFTER_SEPARATOR = re.compile(r"(?<=[;\t\r\n])(?=[\s\"]*[=+\-@])")


def as_text(name: str) -> str:
    name = _FORMULA_AFTER_SEPARATOR.sub("'", name)
    plain = unicodedata.normalize("NFKC", name)
    is_figure = re.search(r"\d", plain) and not _PARTS_OF_A_FIGURE.sub("", plain)
    return f"'{name}" if is_figure or _NOT_TEXT.match(plain) else name
