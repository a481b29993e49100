"""A typical line: one guessed deal on which a consequence follows one move and not the other."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_engine.ai import analysis
from rules_engine.consequences import Consequence, Kind
from rules_engine.dealing import Hands, pack
from rules_engine.game import Game
from rules_engine.moves import Move, Turn
from rules_engine.view import View

SHORTLIST = 5  # deals, of which the one that makes its point soonest is shown


class Branch(NamedTuple):
    moves: tuple[Move, ...]  # everyone's, from the move in question to the end of the game
    shows_at: int  # the index of the move that settles the consequence, one way or the other


class Line(NamedTuple):
    start: Game  # the position, with guessed hands. It can be played on, but not taken back.
    better: Branch
    worse: Branch


def typical_line(view: View, better: Move, worse: Move, found: Consequence | None) -> Line | None:
    """With no consequence, a deal on which the better move scores more. None if there is none."""
    good, bad = analysis.futures(view, (better, worse), analysis.rng_for(view, "line")).rehearse()
    pays = good.payoffs > bad.payoffs
    fits = (found.tells(good, bad) if found else pays) & good.are_whole & bad.are_whole
    wishes = [pays]
    if found and found.rival is not None:
        wishes += [good.released(found.rival, card) for card in found.cards]
    for wish in wishes:
        if (fits & wish).any():
            fits &= wish

    def line(deal: int) -> Line:
        start = _guessed(view, good.hands(deal))
        return Line(start, *(_branch(start, each.moves(deal), found) for each in (good, bad)))

    # Neighbours in the list resemble each other.
    deals = fits.nonzero()[0].tolist()
    shortlist = map(line, deals[:: len(deals) // SHORTLIST or 1][:SHORTLIST])
    return min(shortlist, key=lambda each: each.better.shows_at + each.worse.shows_at, default=None)


def _guessed(view: View, hands: Hands) -> Game:
    removed = frozenset(pack(view.rules)).difference(view.layout.down, *hands)
    unseen, given_up = sorted(removed), []
    for turn in view.history:
        if turn.eliminated:
            hidden = view.seats[turn.seat].eliminated_with - len(turn.revealed)
            given_up.append((turn.seat, frozenset((*turn.revealed, *unseen[:hidden]))))
            del unseen[:hidden]
    return Game(
        rules=view.rules,
        dealt=hands,
        hands=hands,
        layout=view.layout,
        seats=view.seats,
        turn=view.turn,
        opened=view.opened,
        history=view.history,
        removed=removed,
        given_up=tuple(given_up),
    )


def _branch(start: Game, moves: Sequence[Move], found: Consequence | None) -> Branch:
    turns = start.play_all(moves).history[len(start.history) :]
    settling = (n for n, turn in enumerate(turns) if _settles(turn, start.turn, found))
    return Branch(tuple(moves), next(settling, len(turns) - 1))


def _settles(turn: Turn, me: int, found: Consequence | None) -> bool:
    leaver = turn.seat if turn.went_out or turn.eliminated else None
    if found is None or found.kind is Kind.ELIMINATED:
        return leaver == me
    if found.kind is Kind.RUNS_OUT:
        return leaver == found.rival
    if found.kind is Kind.RELEASES:
        return leaver == me or found.cards[0] in turn.cards_down
    return leaver in (me, found.rival)
