"""Small positions for the guide. The engine decides what is open, stranded or closed in each."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.board.layout import rows_html
from rules_engine import Card, Layout
from rules_engine.rules import Ace, Ends


def _cards(names: str) -> tuple[Card, ...]:
    return tuple(map(Card.parse, names.split()))


@dataclass(frozen=True)
class Diagram:
    down: str
    hand: str = ""
    last: str = ""
    joker_on: str = ""
    dead: str = ""
    held: str = ""
    ends: Ends = "closed"
    ace: Ace = "low"
    six_then_eight: bool = False

    @property
    def layout(self) -> Layout:
        down, dead = frozenset(_cards(self.down)), frozenset(_cards(self.dead))
        return Layout(self.ends, down, dead, self.ace, self.six_then_eight)

    @property
    def cards(self) -> list[tuple[Card, bool]]:
        """The hand, and whether each card is playable."""
        open_spots = self.layout.open
        return [(card, card in open_spots) for card in _cards(self.hand)]

    @property
    def rows(self) -> SafeString:
        layout = self.layout
        return rows_html(
            layout,
            tuple(sorted({card.suit for card in layout.down})),
            playable=tuple(card for card, playable in self.cards if playable),
            for_joker=_cards(self.joker_on),
            mine=frozenset(_cards(self.hand)),
            last=_cards(self.last),
            held=tuple((card, 3) for card in _cards(self.held)),
            picture=True,
        )


DIAGRAMS = {
    "playable": Diagram("S6 S7 S8 H7 D7 D8 D9 C5 C6 C7", hand="S5 SJ H8 HQ D2 C3"),
    "stranded": Diagram("H6 H7 H8 H10 HJ H2"),
    "joined": Diagram("H6 H7 H8 H9 H10 HJ H2", last="H9"),
    "dead": Diagram("C5 C6 C7 C8", dead="C9"),
    "force": Diagram("H6 H7", hand="H9 H10 JK", joker_on="H8"),
    "forced": Diagram("H6 H7 H8", hand="H9 H10", last="H8"),
    "bridge": Diagram("S7 S8 S9", hand="S2 SJ JK", joker_on="S10"),
    "bridged": Diagram("S7 S8 S9 S10 SJ", hand="S2", last="S10 SJ"),
    "tunnel": Diagram("DA D2 D3 D4 D5 D6 D7 D8", last="DA", ends="tunnel"),
    "linked": Diagram("DA D2 D3 D4 D5 D6 D7 D8", last="DA", ends="linked"),
    "held": Diagram("C7 C8 C9 C10", hand="CJ", held="C6 CJ"),
    "western": Diagram("H7 D6 D7 D8 C7", hand="H8 HQ D2 C6"),
    "ace_high": Diagram("S2 S3 S4 S5 S6 S7 S8 S9 S10 SJ SQ SK H6 H7", hand="SA HA", ace="high"),
    "pips": Diagram("H5 H6 H7 H8 H9 H10 HJ C3 C4 C5 C6 C7", hand="HQ C2"),
    "cover": Diagram("S5 S6 S7 S8 H7 H8", hand="S2 SQ H2 H3 H5"),
    "six_then_eight": Diagram("H6 H7 C7", hand="H5 H8 C6 C8", six_then_eight=True),
    "extra_play": Diagram("H7 H8 H9 H10 HJ HQ C6 C7", hand="H3 HK C5"),
    "own_road": Diagram("S7 H7", hand="S8 S10 SK H6"),
    "block": Diagram("D5 D6 D7", hand="D2 D4 D8"),
    "unblock": Diagram("C7 C8 C9 C10", hand="CA C3 C5 JK", held="C6", joker_on="C6"),
}
