"""Positions drawn as text.

A row shows a rank where the card is down, `_` on an open spot, `x` on a dead one and `.`
elsewhere. A row that is not drawn is complete.
"""

from rules_engine import JOKER, Card, Game, Layout, Rules, SeatState
from rules_engine.cards import DECK, RANKS, ROWS, SUITS
from rules_engine.dealing import pack


def cards(text):
    return frozenset(map(Card.parse, text.split()))


def _rows(picture):
    lines = [line.split() for line in picture.strip().splitlines()]
    assert all(len(line) == 14 for line in lines), "a row is a suit and thirteen spots"
    return {SUITS["♠♥♦♣".index(symbol)]: spots for symbol, *spots in lines}


def position(picture, *hands, **options):
    """A game with seat 0 to move. A `*` in a hand stands for every card not otherwise placed."""
    rules = Rules(**options)
    empty = {
        card
        for suit, spots in _rows(picture).items()
        for card, spot in zip(ROWS[suit], spots, strict=True)
        if spot not in RANKS
    }
    layout = Layout(rules.ends, frozenset(DECK) - empty, ace=rules.ace)
    named = [cards(hand.replace("*", "")) for hand in hands]
    rest = empty.difference(*named)
    held = tuple(own | rest if "*" in hand else own for own, hand in zip(named, hands, strict=True))
    assert sorted([*layout.down, *(card for hand in held for card in hand)]) == list(pack(rules))
    game = Game(
        rules=rules,
        dealt=held,
        hands=held,
        layout=layout,
        seats=tuple(SeatState(len(hand), rules.passes) for hand in held),
        turn=0,
        opened=tuple((spot, 0) for spot in sorted(layout.open)),
    )
    assert_shows(game, picture)
    return game


def assert_shows(game, picture):
    def spot(card):
        if card in game.layout.down:
            return card.rank_name
        return "x" if card in game.layout.dead else "_" if card in game.layout.open else "."

    for suit, spots in _rows(picture).items():
        drawn = " ".join(map(spot, ROWS[suit]))
        assert drawn == " ".join(spots), f"the row is {suit.symbol} {drawn}"


def suit_each(**options):
    """A new game of four, where seat 0 has the spades (and any joker), seat 1 the hearts…"""
    rules = Rules(**options)
    spades, *others = ROWS
    return Game.from_hands(rules, [spades if rules.joker == "none" else (*spades, JOKER), *others])


def after(game, moves):
    return game.play_all(moves.split())


def legal(game):
    return {str(move) for move in game.legal_moves()}
