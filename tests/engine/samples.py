"""One finished game to write, respell and spoil."""

import json

from rules_engine import Record, record
from tests.engine.positions import after, suit_each

NAMES = ("Mio", "美緒", "CPU1", "CPU2")
MOVES = (
    "D6 C6 S6 H6 D5 C5 S5 H5 D4 C4 S4 H4 D3 C3 S3 H3 D2 C2 S2 H2 DA CA SA HA "
    "pass pass S8 H8 D8 pass S9 H9 D9 C8 S10 H10 D10 C9 SJ HJ DJ C10 pass HQ DQ CJ SQ HK pass CQ "
    "SK DK"
)
SAMPLE = Record(after(suit_each(), MOVES), NAMES)
TEXT = record.write(SAMPLE)


def changed(**fields):
    return json.dumps(record.as_dict(SAMPLE) | fields)
