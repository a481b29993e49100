"""What the core announces, so that it need not know who cares. Each has `table`, a Snapshot."""

from django.dispatch import Signal

# Inside the transaction, with the table as it was before.
game_dealt = Signal()  # with `game`, a row whose results are stored; not for practice
game_ended = Signal()  # with `undecided`: the seats that have no place, if it was abandoned
seat_given_up = Signal()  # with `seat`, whose place was undecided, and whether it was `removed`

# After the commit, with `moved`: whether the change is one more move and the game goes on.
changed = Signal()
# On the event loop, when this process hears of another's change to a table that it shows.
changed_elsewhere = Signal()
