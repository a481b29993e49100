"""The game record: rules, deal and moves as JSON. Written strictly, read leniently."""

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from rules_engine import loose_json, spelling
from rules_engine.cards import JOKER, Card
from rules_engine.errors import N_, BadDeal, BadRecord, IllegalMove, MalformedMove
from rules_engine.game import Game
from rules_engine.loose_json import shown
from rules_engine.moves import Move
from rules_engine.rules import ALL_OPTIONS, Rules, UnmetNeed
from rules_engine.seal import HASH_DIGITS, SALT_DIGITS, Seal

FORMAT = 1
MAX_BYTES = 256 * 1024
MAX_NAME_LENGTH = 150

_KEYS = ("format", "rules", "players", "hands", "first", "moves", "seal", "salt")


@dataclass(frozen=True)
class Record:
    """A game, finished or not, with the names by seat and the seal if they are known."""

    game: Game
    players: tuple[str, ...] | None = None
    seal: Seal | None = None


def as_dict(record: Record) -> dict[str, Any]:
    game = record.game
    return {
        "format": FORMAT,
        "rules": game.rules.as_dict(),
        **({} if record.players is None else {"players": list(record.players)}),
        "hands": game.dealt_as_text,
        **({} if game.rules.opening_card else {"first": game.first}),
        "moves": [str(move) for move in game.moves],
        **({"seal": record.seal.digest, "salt": record.seal.salt} if record.seal else {}),
    }


def write(record: Record) -> str:
    """JSON with one key a line. Save it as UTF-8."""
    lines = (
        f'  "{key}": {json.dumps(value, ensure_ascii=False)}'
        for key, value in as_dict(record).items()
    )
    return "{\n" + ",\n".join(lines) + "\n}\n"


def read(data: bytes | str) -> Record:
    """Read a record and replay its moves, or raise BadRecord."""
    document = loose_json.parse(_text(data))
    if not isinstance(document, dict):
        raise BadRecord(N_('this is not a game record: it should hold "hands" and "moves"'))
    fields, _ignored = _by_name(document, _KEYS)
    # First, because a newer format may mean something else by everything that follows.
    _check_format(fields.get("format", FORMAT))
    game = _deal(read_rules(fields.get("rules")), fields)
    players = None if fields.get("players") is None else _names(_list(fields, "players"), game)
    seal = _seal(fields, game)
    for number, given in enumerate(_list(fields, "moves"), 1):
        try:
            game = game.play(_move(given))
        except IllegalMove as reason:
            raise BadRecord(
                N_("move %(number)s: %(reason)s"), number=number, reason=reason
            ) from None
    return Record(game, players, seal)


def _text(data: bytes | str) -> str:
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    if size > MAX_BYTES:
        raise BadRecord(N_("the record is larger than %(limit)s KB"), limit=MAX_BYTES // 1024)
    try:
        text = data if isinstance(data, str) else data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        raise BadRecord(N_("the record is not readable text: save it as UTF-8")) from None
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise BadRecord(N_("the record is empty"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _by_name(
    given: Mapping[str, object], names: Iterable[str]
) -> tuple[dict[str, object], list[str]]:
    """The values under their proper names, and the keys that spell none of `names`."""
    proper = {spelling.fold(name): name for name in names}
    known: dict[str, object] = {}
    unknown = []
    for key, value in given.items():
        name = proper.get(spelling.fold(key))
        if name is None:
            unknown.append(key)
        elif name in known:
            raise BadRecord(N_("%(key)s is given twice"), key=shown(name))
        else:
            known[name] = value
    return known, unknown


def _list(fields: Mapping[str, object], key: str) -> list[object]:
    if key not in fields:
        raise BadRecord(N_("%(key)s is missing"), key=shown(key))
    value = fields[key]
    if not isinstance(value, list):
        raise BadRecord(N_("%(key)s should be a list, in [ ]"), key=shown(key))
    return value


def _check_format(given: object) -> None:
    number = spelling.whole_number(given)
    if number is None or number < 1:
        raise BadRecord(N_("%(given)s is not a format number"), given=shown(given))
    if number > FORMAT:
        raise BadRecord(
            N_("the record is in a newer format (%(given)s); this version reads format %(known)s"),
            given=number,
            known=FORMAT,
        )


def read_rules(given: object) -> Rules:
    """From names and values in any accepted spelling, or raise BadRecord."""
    if given is None:
        return Rules()
    if not isinstance(given, dict):
        raise BadRecord(N_('"rules" should be names and values, in { }'))
    known, unknown = _by_name(given, ALL_OPTIONS)
    if unknown:
        raise BadRecord(N_("unknown rule %(name)s"), name=shown(unknown[0]))
    chosen = {name: _option(name, value) for name, value in known.items()}
    try:
        return Rules(**chosen)
    except UnmetNeed as error:
        option, needed = (": ".join(map(shown, pair)) for pair in (error.option, error.needed))
        raise BadRecord(N_("%(option)s needs %(needed)s"), option=option, needed=needed) from None


def _option(name: str, given: object) -> Any:
    for value in ALL_OPTIONS[name]:
        if spelling.means(given, value):
            return value
    raise BadRecord(
        N_("the rule %(name)s cannot be %(given)s: choose from %(values)s"),
        name=shown(name),
        given=shown(given),
        values=", ".join(map(shown, ALL_OPTIONS[name])),
    )


def _deal(rules: Rules, fields: Mapping[str, object]) -> Game:
    hands = [_hand(hand, n) for n, hand in enumerate(_list(fields, "hands"), 1)]
    if not rules.opening_card and "first" not in fields:
        raise BadRecord(N_("%(key)s is missing"), key=shown("first"))
    first = spelling.whole_number(fields.get("first"))
    try:
        return Game.from_hands(rules, hands, -1 if first is None else first)
    except BadDeal as error:
        raise BadRecord(error.template, **error.params) from None


def _hand(given: object, number: int) -> list[Card]:
    if not isinstance(given, list):
        raise BadRecord(N_("hand %(number)s should be a list of cards, in [ ]"), number=number)
    cards = []
    for text in given:
        card = spelling.card(text) if isinstance(text, str) else None
        if card is None:
            raise BadRecord(
                N_("hand %(number)s: %(text)s is not a card"), number=number, text=shown(text)
            )
        cards.append(card)
    return cards


def _names(given: list[object], game: Game) -> tuple[str, ...]:
    if len(given) != game.players:
        raise BadRecord(
            N_('"players" should have %(hands)s names, one for each hand, not %(names)s'),
            hands=game.players,
            names=len(given),
        )
    return tuple(_name(name, number) for number, name in enumerate(given, 1))


def _name(given: object, number: int) -> str:
    if not isinstance(given, str) or any(unicodedata.category(char) == "Cc" for char in given):
        raise BadRecord(
            N_("player %(number)s: %(text)s is not a name"), number=number, text=shown(given)
        )
    if len(given) > MAX_NAME_LENGTH:
        raise BadRecord(
            N_("player %(number)s: the name is longer than %(limit)s characters"),
            number=number,
            limit=MAX_NAME_LENGTH,
        )
    return given


def _seal(fields: Mapping[str, object], game: Game) -> Seal | None:
    if fields.get("seal") is None and fields.get("salt") is None:
        return None
    seal = Seal(_hex(fields, "seal", HASH_DIGITS), _hex(fields, "salt", SALT_DIGITS))
    if not seal.fits(game.dealt):
        raise BadRecord(N_("the seal does not match these hands and this salt"))
    return seal


def _hex(fields: Mapping[str, object], key: str, digits: int) -> str:
    given = fields.get(key)
    if given is None:
        raise BadRecord(N_("%(key)s is missing"), key=shown(key))
    text = spelling.fold(given).lower() if isinstance(given, str) else ""
    if len(text) != digits or not re.fullmatch("[0-9a-f]+", text):
        raise BadRecord(
            N_("%(key)s should be %(digits)s hexadecimal digits"), key=shown(key), digits=digits
        )
    return text


def _move(given: object) -> Move:
    if isinstance(given, str):
        if move := spelling.move(given):
            return move
        if spelling.card(given) == JOKER:
            raise MalformedMove(N_("the joker needs a spot, as in JK:H8"))
        if kind := spelling.face_down(given):
            raise MalformedMove(N_("%(kind)s needs a card, as in %(kind)s:S4"), kind=kind)
    raise MalformedMove(N_("%(text)s is not a move"), text=shown(given))
