"""Why a move is not legal, in words for whoever tried it."""

from rules_engine.cards import JOKER
from rules_engine.errors import N_, IllegalMove
from rules_engine.moves import Move, MoveKind
from rules_engine.view import View


def objection(view: View, move: Move) -> IllegalMove:
    if view.is_over:
        return IllegalMove(N_("the game is over"))
    if move.kind not in {legal.kind for legal in view.legal_moves()} and (
        reason := _wrong_kind(view, move.kind)
    ):
        return reason
    if move.is_play:
        return _wrong_play(view, move)
    if move.card is None:
        return IllegalMove(N_("%(text)s is not a move"), text=repr(str(move)))
    if move.card in view.hand:
        return IllegalMove(N_("%(card)s is playable, so it may not be given"), card=move.card.label)
    return IllegalMove(N_("%(card)s is not in this player's hand"), card=move.card.label)


def _wrong_kind(view: View, kind: MoveKind) -> IllegalMove | None:
    if view.asker is not None:
        return IllegalMove(N_("this player must give a card"))
    if kind is MoveKind.GIVE:
        return IllegalMove(N_("nobody is waiting for a card"))
    if kind is MoveKind.STOP:
        return IllegalMove(N_("there is no extra play to stop"))
    if kind is MoveKind.COVER and view.rules.stuck != "cover":
        return IllegalMove(N_("no card is covered under these rules"))
    if kind is MoveKind.COVER:
        return IllegalMove(N_("a player who can play may not cover"))
    if kind is MoveKind.PLAY:
        return None
    if view.is_extra_play:
        reason = N_("after an end card, play again or stop")
    elif view.pass_bar:
        reason = view.pass_bar.value
    else:
        reason = N_("a player who is stuck covers a card")
    return IllegalMove(N_("passing is not allowed: %(reason)s"), reason=IllegalMove(reason))


def _wrong_play(view: View, move: Move) -> IllegalMove:
    if move.joker_spot is None and move.card is not None:
        if move.card in view.hand:
            return IllegalMove(N_("%(card)s is not playable"), card=move.card.label)
        return IllegalMove(
            N_("%(card)s is not playable: it is not in this player's hand"), card=move.card.label
        )
    if JOKER not in view.hand or move.joker_spot is None:
        return IllegalMove(N_("the joker is not in this player's hand"))
    spot = move.joker_spot.label
    if move.card is None:
        return IllegalMove(N_("the joker is not playable on %(spot)s"), spot=spot)
    return IllegalMove(
        N_("the joker is not playable on %(spot)s with %(card)s"), spot=spot, card=move.card.label
    )
