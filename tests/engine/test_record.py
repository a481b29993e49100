import json

import pytest

from rules_engine import BadRecord, Record, Rules, record
from rules_engine.rules import OPTIONS
from tests.engine.positions import suit_each
from tests.engine.samples import MOVES, SAMPLE, TEXT, changed

HANDS = record.as_dict(SAMPLE)["hands"]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}


def refusal(data):
    with pytest.raises(BadRecord) as caught:
        record.read(data)
    return str(caught.value)


def without(key):
    return json.dumps({name: value for name, value in json.loads(TEXT).items() if name != key})


def quoted_with(text, opening, closing):
    parts = text.split('"')
    return "".join(opening + part + closing if n % 2 else part for n, part in enumerate(parts))


def test_a_record_holds_every_rule_the_hands_as_dealt_and_the_moves():
    written = json.loads(TEXT)
    assert list(written) == ["format", "rules", "players", "hands", "moves"]
    assert (written["format"], list(written["rules"])) == (1, list(OPTIONS))
    assert " ".join(written["hands"][0]) == "SA S2 S3 S4 S5 S6 S7 S8 S9 S10 SJ SQ SK"
    assert written["moves"] == MOVES.split()


def test_names_are_optional():
    assert "players" not in record.as_dict(Record(SAMPLE.game))
    assert record.read(without("players")) == Record(SAMPLE.game)


@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"],
)
@pytest.mark.parametrize("name", ["美緒", "♪Ken♪", "Inês", "Mio君", "🦉"])
def test_a_name_comes_back_as_it_was_saved(name, encoding):
    saved = TEXT.replace("美緒", name).replace("\n", "\r\n").encode(encoding)
    found = record.read(saved)
    assert (found.players[1], found.game) == (name, SAMPLE.game)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Inês", "cp1252"), ("Léa", "cp1252"), ("Mio君", "cp932"), ("ﾕｳｺ", "cp932")],
)
def test_an_older_encoding_is_refused_rather_than_guessed(name, encoding):
    assert "save it as UTF-8" in refusal(TEXT.replace("美緒", name).encode(encoding))


RESPELLINGS = {
    "pasted BOM": "\ufeff" + TEXT,
    "CR": TEXT.replace("\n", "\r"),
    "no-break spaces": TEXT.replace(" ", "\xa0"),
    "smart quotes": quoted_with(TEXT, "“", "”"),
    "closing quotes only": quoted_with(TEXT, "”", "”"),
    "one smart quote": TEXT.replace('"D6"', '"D6”'),
    "single quotes": quoted_with(TEXT, "‘", "’"),
    "corner brackets": quoted_with(TEXT, "「", "」").replace(",", "、"),
    "trailing commas": TEXT.replace('"]', '",]'),
    "Python": repr(record.as_dict(SAMPLE)),
    "comment": TEXT.replace('"rank_all"', '"rank_all" // as usual\n'),
    "fence": f"```json\n{TEXT}```\n",
    "spaces in keys": TEXT.replace('"moves"', '" Moves "').replace("hold_back", "Hold back"),
    "suit signs": TEXT.replace('"S', '"♠\ufe0f').replace('"pass"', '"パス"'),
    "extra keys": changed(date="today", places=[9], notes={"by": ["me"]}),
    "no rules": without("rules"),
    "no format": without("format"),
    "format as text": changed(format=" 1"),
}


@pytest.mark.parametrize("name", RESPELLINGS)
def test_the_same_record_typed_another_way(name):
    assert record.read(RESPELLINGS[name]) == SAMPLE


@pytest.mark.parametrize("respell", [str.upper, str.lower, lambda t: t.translate(FULL_WIDTH)])
def test_case_and_width_matter_only_in_names(respell):
    found = record.read(respell(TEXT))
    assert found == Record(SAMPLE.game, tuple(map(respell, SAMPLE.players)))


@pytest.mark.parametrize("quotes", ['""', "“”"])
def test_names_are_left_exactly_as_written(quotes):
    names = (" Ｍｉｏ ", "“Ace” O’Neil", "♠\ufe0f7、[パス,]", "a//b: None")
    text = record.write(Record(SAMPLE.game, names))
    assert record.read(quoted_with(text, *quotes)).players == names


def test_quotes_and_backslashes_in_names_survive():
    named = Record(SAMPLE.game, ('a", "b', "back\\", "“x”, y", "😀"))
    assert record.read(record.write(named)) == named


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ({"PASSES": "５"}, {"passes": 5}),
        ({"passes": 2.0}, {"passes": 2}),
        ({"passes": "None"}, {"passes": None}),
        ({"holdBack": "No"}, {"hold_back": False}),
        ({"opener": "7♠"}, {"opener": "S7"}),
        ({"eliminated-cards": "Face Down"}, {"eliminated_cards": "face_down"}),
        ({"joker": None, "ends": " TUNNEL"}, {"ends": "tunnel"}),
    ],
)
def test_rules_are_read_leniently_and_missing_ones_are_standard(given, meant):
    assert record.read(changed(rules=given, moves=[])).game.rules == Rules(**meant)


def test_an_unfinished_record_is_read():
    assert record.read(changed(moves=[])).game == suit_each()


SPOILED = {
    "move 4: ♥9 is not playable": changed(moves=["D6", "C6", "S6", "H9"]),
    'move 2: "X9" is not a move': changed(moves=["D6", "X9"]),
    "move 1: 6 is not a move": changed(moves=[6]),
    "move 1: the joker needs a spot, as in JK:H8": changed(moves=["JK"]),
    "move 53: the game is over": changed(moves=[*MOVES.split(), "CK"]),
    "♠3 is dealt twice": TEXT.replace('"H3"', '"3♠"', 1),
    'hand 2: "H14" is not a card': TEXT.replace('"H3"', '"H14"', 1),
    "hand 4 should be a list of cards, in [ ]": changed(hands=[*HANDS[:3], "C7"]),
    "Sevens is for 2 to 6 players, not 0": changed(hands=[]),
    '"hands" is missing': without("hands"),
    '"moves" is missing': without("moves"),
    '"moves" should be a list, in [ ]': changed(moves="D6"),
    'unknown rule "jokers"': changed(rules={"jokers": 2}),
    '"rules" should be names and values, in { }': changed(rules=[]),
    'the rule "passes" cannot be "-3": choose from 3, 1, 2, 5, null': changed(
        rules={"passes": "-3"}
    ),
    'the rule "passes" cannot be true: choose from 3, 1, 2, 5, null': changed(
        rules={"passes": True}
    ),
    "the record is in a newer format (2); this version reads format 1": changed(
        format=2, rules={"new": 1}
    ),
    "true is not a format number": changed(format=True),
    '"players" should have 4 names, one for each hand, not 1': changed(players=["Mio"]),
    "player 2: 7 is not a name": changed(players=["a", 7, "c", "d"]),
    'player 1: "a\\u0000" is not a name': changed(players=["a\0", "b", "c", "d"]),
    "player 1: the name is longer than 150 characters": changed(players=["a" * 151] * 4),
    '"moves" is given twice': TEXT.replace("{", '{"moves": [],', 1),
    '"passes" is given twice': changed(rules={"passes": 3, "Passes": 5}),
    "line 2, column 13: this is not valid JSON": TEXT.replace("1,", "NaN,", 1),
    "line 4, column 15: this is not valid JSON": TEXT.replace('"Mio",', '"Mio"'),
    "the record stops before its end": TEXT[:-3],
    "the record is empty": b"\xef\xbb\xbf \r\n",
    'this is not a game record: it should hold "hands" and "moves"': "[]",
    "the record is not readable text: save it as UTF-8": TEXT.encode("utf-16")[:-1],
    "the record is nested too deeply": "[" * 100_000,
}


@pytest.mark.parametrize("message", SPOILED)
def test_a_bad_record_is_told_exactly_what_is_wrong(message):
    assert refusal(SPOILED[message]) == message


@pytest.mark.parametrize("number", ["9" * 5000, "1e999"], ids=["long", "exponent"])
def test_a_huge_number_is_refused(number):
    assert "too large" in refusal(TEXT.replace("1,", f"{number},", 1))


@pytest.mark.parametrize("half", ["\ud83d", "\\ud83d"], ids=["raw", "escaped"])
def test_a_lone_surrogate_is_refused(half):
    assert "lone surrogate" in refusal(TEXT.replace("Mio", half))


def test_the_limit_is_256_kb_counted_in_bytes():
    full = TEXT.encode().ljust(256 * 1024)
    assert record.read(full) == SAMPLE
    assert refusal(full + b" ") == "the record is larger than 256 KB"
    assert refusal(full.decode() + " ") == "the record is larger than 256 KB"


def test_a_message_quotes_bad_text_briefly_and_on_one_line():
    message = refusal(changed(moves=["\n\u2028\x9b%s" * 1000]))
    assert message.isprintable()
    assert len(message) < 150


def test_a_message_is_translated_with_its_parts():
    japanese = {
        "move %(number)s: %(reason)s": "%(number)s手目：%(reason)s",
        "%(card)s is not playable": "%(card)sは出せません",
    }
    with pytest.raises(BadRecord) as caught:
        record.read(changed(moves=["D9"]))
    assert caught.value.translated(japanese.__getitem__) == "1手目：♦9は出せません"


def test_damage_anywhere_gives_a_record_or_a_clean_refusal():
    data = changed(moves=["D6", "pass"]).encode()
    outcomes = set()
    for at in range(len(data)):
        damage = (b"", b'"', b"\xff", b"[", b"\\", b"\0", b"0")[at % 7]
        try:
            outcomes.add(type(record.read(data[:at] + damage + data[at + 1 :])))
        except BadRecord:
            outcomes.add(BadRecord)
    assert outcomes == {Record, BadRecord}
