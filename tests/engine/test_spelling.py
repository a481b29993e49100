import pytest

from rules_engine import JOKER, spelling
from rules_engine.cards import DECK

CARDS = {
    "S7": "s7|7S|♠7|7♠|♤7|♠\ufe0f7|♠\ufe0e7|Ｓ７| S 7\u3000|S-7|\u200bS7|♠⑦|♠7\ufe0f\u20e3|🂧"
    "|スペード7|スペードの７|すぺーど七|ｽﾍﾟｰﾄﾞ7|スペ－ド7|7 of Spades|seven of spades",
    "S10": "ST|ts|10s|♠１０|♠🔟|スペード十",
    "SA": "AS|sa|S1|スペードのエース",
    "HQ": "♡Q|❤\ufe0fq|ハート12|ハートのクイーン|🂽",
    "DK": "◆K|◇13|♢k|ダイヤのキング|KD|🃎",
    "CJ": "♧J|クラブ11|クローバーのジャック|jc|🃛",
    "JK": "jk|Joker|ＪＫ|ジョーカー|じょーかー|🃏",
}
MOVES = {
    "pass": "PASS| Pass |Pass.|ｐａｓｓ|パス|ぱす|ﾊﾟｽ|ハ\u309aス",
    "H8": "♥8|8h",
    "JK:H8": "jk:h8|JK : ♥8|ＪＫ：Ｈ８|JK H8|joker→8H|🃏♥8|ジョーカー：ハート8",
    "JK:S10+SJ": "jk:st+js|JK: ♠10 + ♠J|ＪＫ：Ｓ１０＋ＳＪ",
}


def pairs(table):
    return [(text, meant) for meant, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(("text", "meant"), pairs(CARDS))
def test_spellings_of_a_card(text, meant):
    assert str(spelling.card(text)) == meant


@pytest.mark.parametrize(("text", "meant"), pairs(MOVES))
def test_spellings_of_a_move(text, meant):
    assert str(spelling.move(text)) == meant


def test_every_card_is_read_from_its_notation_and_its_label():
    for card in (*DECK, JOKER):
        assert spelling.card(str(card)) == spelling.card(card.label) == card


@pytest.mark.parametrize("text", ["", "7", "S", "S0", "S14", "SH", "S7H", "S7 S8", "🂬", "pass"])
def test_what_is_not_a_card(text):
    assert spelling.card(text) is None


@pytest.mark.parametrize("text", ["", "JK", "JK:", "JK:JK", "JK:S9+", "JK:S9+JK", "S9+S10", "p"])
def test_what_is_not_a_move(text):
    assert spelling.move(text) is None
