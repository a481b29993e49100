"""A game as one flat list of integers. A set of cards is a mask with bit n for `Card(n)`."""

from rules_engine.cards import JOKER as _JOKER_CARD
from rules_engine.rules import MAX_PLAYERS

# The rules.
PLAYERS = 0
HOLD_BACK = 1
LAST_PASS_BY_CHOICE = 2
ROW_LIMIT = 3  # passes in a row that eliminate; 0 for no limit
FACE_DOWN = 4
JOKER_RULE = 5
JOKER_LAST = 6
ENDS = 7
FIRST_OUT = 8

# The table.
DOWN = 9
DEAD = 10
OPEN = 11
MUST_OPEN = 12  # the opening 7 as a mask, until it is played
TURN = 13
PLAYING = 14  # how many seats hold cards
GONE_OUT = 15
PASS_RUN = 16  # passes since anyone played
OVER = 17

# By seat: add the seat's number. Only HAND and GIVEN_UP are secret.
HAND = 18
CARDS = HAND + MAX_PLAYERS
PASSES_LEFT = CARDS + MAX_PLAYERS
PASSES_USED = PASSES_LEFT + MAX_PLAYERS
IN_A_ROW = PASSES_USED + MAX_PLAYERS
PLACE = IN_A_ROW + MAX_PLAYERS  # 0 while the seat holds cards
WAS_OPEN = PLACE + MAX_PLAYERS  # the open spots as the seat's last turn ended
GIVEN_UP = WAS_OPEN + MAX_PLAYERS  # the hand that the seat was eliminated with

ACE_HIGH = GIVEN_UP + MAX_PLAYERS
SCORING = FOR_CHIPS = ACE_HIGH + 1  # a rule that only the payoff reads
SIZE = SCORING + 1

NO_JOKER, FORCE, BRIDGE = range(3)
CLOSED, TUNNEL, LINKED = range(3)
PLACES, CHIPS, PIPS = range(3)
UNLIMITED = 99  # as PASSES_LEFT
JOKER = 1 << _JOKER_CARD

# A move is `card | joker_spot << 6`, with NONE for a missing part.
NONE = 63
PLAIN = NONE << 6
PASS = NONE | PLAIN
