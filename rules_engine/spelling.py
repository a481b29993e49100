"""Cards, moves and settings as people type them, on a phone or a Japanese keyboard too."""

import re
import unicodedata
from collections.abc import Iterable

from rules_engine.cards import DECK, JOKER, Card
from rules_engine.moves import PASS, STOP, Move, MoveKind

# An input method offers every dash in place of the long-vowel mark, so none of them counts.
_IGNORED = frozenset("_ー−・")
_IGNORED_CATEGORIES = frozenset({"Cf", "Pd"})
_VARIATION_SELECTORS = re.compile("[\ufe00-\ufe0f\u20e3]")  # and the keycap of 7️⃣
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


def fold(text: str) -> str:
    """`text` without differences of width, case, kana, spacing, dashes or emoji style."""
    text = _VARIATION_SELECTORS.sub("", unicodedata.normalize("NFKC", text))
    return "".join(
        char
        for char in text.casefold().translate(_TO_KATAKANA)
        if not char.isspace()
        and char not in _IGNORED
        and unicodedata.category(char) not in _IGNORED_CATEGORIES
    )


def _fold_word(text: str) -> str:
    return fold(text).rstrip(".。")  # On a phone, two spaces type a full stop.


def _folded(words: str) -> list[str]:
    return [fold(word) for word in words.split()]


_SUITS = (
    "S ♠ ♤ spade spades スペード 黑桃",
    "H ♥ ♡ ❤ heart hearts ハート 红桃 紅桃 红心 紅心",
    "D ♦ ♢ ◆ ◇ diamond diamonds ダイヤ ダイア ダイヤモンド ダイアモンド 方块 方塊 方片",
    "C ♣ ♧ club clubs クラブ クローバー 三つ葉 梅花",
)
_RANKS = (
    "A 1 ace 一 エース",
    "2 two 二",
    "3 three 三",
    "4 four 四",
    "5 five 五",
    "6 six 六",
    "7 seven 七",
    "8 eight 八",
    "9 nine 九",
    "10 T ten 十 🔟",
    "J 11 jack 十一 ジャック",
    "Q 12 queen 十二 クイーン クィーン",
    "K 13 king 十三 キング",
)
_JOKERS = _folded("JK joker ジョーカー ババ 🃏")
_PASSES = _folded("pass パス 过 過")
_STOPS = _folded("stop ストップ やめる 停 停止")
_FACE_DOWN = {
    MoveKind.COVER: "cover covers covered 伏せ 伏せる を伏せる ふせる 盖 蓋 盖牌 蓋牌 扣 扣牌",
    MoveKind.GIVE: "give gives gave 渡す を渡す わたす 给 給 给牌 給牌",
}
_KINDS = {word: kind for kind, words in _FACE_DOWN.items() for word in _folded(words)}
_YES = _folded("true yes on はい あり オン")
_NO = _folded("false no off いいえ なし オフ")
_NOTHING = _folded("none null unlimited no_limit なし 無制限 ∞")


def _spellings(card: Card) -> Iterable[str]:
    # Unicode's playing cards have a knight between the jack and the queen.
    yield chr(0x1F0A0 + 16 * card.suit + card.rank + (card.rank > 11))
    ranks = _folded(_RANKS[card.rank - 1])
    for suit in _folded(_SUITS[card.suit]):
        for rank in ranks:
            yield from (suit + rank, rank + suit, f"{rank}of{suit}", f"{suit}ノ{rank}")


_CARDS = {spelling: card for card in DECK for spelling in _spellings(card)}
_JOKER_MOVE = re.compile(f"(?:{'|'.join(_JOKERS)})[:@→>]?([^+➕&]+)(?:[+➕&](.+))?")
_WHOLE_NUMBER = re.compile(r"[0-9]{1,9}")


def card(text: str) -> Card | None:
    """The card that `text` spells, if any."""
    folded = _fold_word(text)
    return JOKER if folded in _JOKERS else _CARDS.get(folded)


def move(text: str) -> Move | None:
    """The move that `text` spells, if any."""
    folded = _fold_word(text)
    if folded in _PASSES:
        return PASS
    if folded in _STOPS:
        return STOP
    if folded in _CARDS:
        return Move(_CARDS[folded])
    for word, kind in _KINDS.items():
        for rest in (folded.removeprefix(word), folded.removesuffix(word)):
            if rest != folded and (named := _CARDS.get(rest.strip(":→>"))):
                return Move(named, kind=kind)
    if match := _JOKER_MOVE.fullmatch(folded):
        spot, own = match.groups()
        if spot in _CARDS and (own is None or own in _CARDS):
            return Move(_CARDS[own] if own else None, _CARDS[spot])
    return None


def face_down(text: str) -> MoveKind | None:
    """Covering or giving, if `text` says that and names no card."""
    return _KINDS.get(_fold_word(text).rstrip(":"))


def whole_number(given: object) -> int | None:
    """3 from `3`, `3.0`, `"3"` or `"３"`, but nothing from `true`."""
    if isinstance(given, str):
        # Not folded, which would drop a minus sign.
        digits = unicodedata.normalize("NFKC", given).strip()
        return int(digits) if _WHOLE_NUMBER.fullmatch(digits) else None
    if isinstance(given, float):
        return int(given) if given.is_integer() else None
    return given if type(given) is int else None


def means(given: object, value: object) -> bool:
    """Whether `given`, a JSON value, spells the option's `value`."""
    word = _fold_word(given) if isinstance(given, str) else None
    if isinstance(value, bool):
        return given is value or word in (_YES if value else _NO)
    if isinstance(value, int):
        return whole_number(given) == value
    if value is None:
        return given is None or word in _NOTHING
    if value == "none":
        return given is None or word == "none" or means(given, False)
    if isinstance(given, str) and (named := card(given)):
        return str(named) == value
    return word == fold(str(value))
