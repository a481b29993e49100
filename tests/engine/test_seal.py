import hashlib
import json

import pytest

from rules_engine import BadRecord, Record, record
from rules_engine.seal import Seal, new_salt
from tests.engine.test_check import run
from tests.replays import finished

GAME = finished("joker")
SEAL = Seal.of(GAME.dealt, "0123456789abcdef" * 2)
SEALED = record.as_dict(Record(GAME, seal=SEAL))


def test_the_seal_is_the_documented_hash():
    text = "/".join([SEALED["salt"], *map(" ".join, SEALED["hands"])])
    assert SEALED["seal"] == hashlib.sha256(text.encode()).hexdigest()
    assert Seal.of(GAME.dealt, new_salt()).digest != Seal.of(GAME.dealt, new_salt()).digest


def test_a_record_keeps_its_seal_and_needs_none():
    assert SEALED["format"] == 1
    assert record.read(record.write(Record(GAME, seal=SEAL))).seal == SEAL
    assert "seal" not in record.write(Record(GAME))
    assert record.read(record.write(Record(GAME))).seal is None


def test_spelling_and_the_order_within_a_hand_do_not_matter():
    loose = {"seal": f" {SEAL.digest.upper()}", "hands": [hand[::-1] for hand in SEALED["hands"]]}
    assert record.read(json.dumps(SEALED | loose)).seal == SEAL


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hands": SEALED["hands"][::-1], "moves": []}, "does not match"),
        ({"salt": "f" * 32}, "does not match"),
        ({"seal": "f" * 64}, "does not match"),
        ({"salt": None}, '"salt" is missing'),
        ({"seal": None}, '"seal" is missing'),
        ({"salt": 7}, '"salt" should be 32 hexadecimal digits'),
        ({"seal": "g" * 64}, '"seal" should be 64 hexadecimal digits'),
    ],
)
def test_a_broken_seal_is_refused(change, message):
    with pytest.raises(BadRecord, match=message):
        record.read(json.dumps(SEALED | change))


def test_check_verifies_it_and_still_ends_with_the_places(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(SEALED))
    lines = run("check", path).stdout.splitlines()
    assert f"seal: {SEAL.digest} matches the deal" in lines
    assert lines[-1] == "places: " + " ".join(map(str, GAME.places))

    path.write_text(json.dumps(SEALED | {"salt": "f" * 32}))
    done = run("check", path)
    assert (done.returncode, done.stdout) == (1, "")
    assert "does not match" in done.stderr
