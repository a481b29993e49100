"""The lanes of the games' routes. One that names none is among the pages or, if posted, actions."""

from accounts.lanes import Lane
from games.capacity.background import READERS, WRITERS

# When a whole class loads its pages at once, the last must wait its turn.
PAGES = Lane("pages", READERS, 25)
# A table's page gives up after eight seconds, so it should hear why before that.
ACTIONS = Lane("actions", WRITERS, 7)
MOVES = Lane("moves", WRITERS, 7)
# A page waits five seconds for a poll, and a crowded server has used some of them already.
POLLS = Lane("polls", 2, 2.5)
HINTS = Lane("hints", 1, 25)  # these wait while Hard compiles
LINES = Lane("lines", 1, 25)  # Show me, which searches before it draws
RECORDS = Lane("records", 2, 60)  # whatever takes longer the more games or moves there are
# Drawing a whole game keeps the interpreter busy, so two at once would slow the moves.
REPLAYS = Lane("replays", 1, 60)
