"""Win from here: a puzzle that is played to its end, against the best defence."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from games import words
from games.board.layout import layout_html
from games.board.seats import Person
from games.coach import show_me
from games.coach.line_steps import Telling
from games.coach.questions import GIVE_UP, Question, legal
from games.live.replies import Request
from games.words import move_name
from rules_engine import Game, Move, duel
from rules_engine.ai.analysis import Odds
from rules_engine.lines import Branch, Line
from rules_engine.puzzles import Puzzle
from rules_engine.review import Mark, Verdict


def respond(
    request: Request,
    puzzle: Puzzle,
    question: Question,
    context: Callable[[bool | None], dict[str, Any]],
) -> HttpResponse:
    """The page holds the solver's moves so far, and each is checked again."""
    fields, solver = question.try_in(request), puzzle.game.turn
    game, line = _after(puzzle, fields.get("line", ""))
    asked = fields.get("move", "")
    move, view = legal(game.view(solver), asked), game.view(solver)
    if asked == GIVE_UP and not game.is_over and (verdict := _verdict(game)):
        here = replace(question, view=view, verdict=verdict)
        state = here.answered(None, legal(view, fields.get("tried", "")))
        state["compared"]["line"] = " ".join(map(str, line))
        return here.show(request, view, state | context(False) | {"whose_url": ""})

    was_right, status, prompt = None, 200, question.prompt
    if move and move in duel.winning_moves(game):
        game, line = _with_reply(game, move), [*line, move]
        if not game.is_over:
            prompt = _("Right. {reply} Keep winning.").format(reply=_reply(game, question))
    elif move:
        after = _with_reply(game, move)
        text = _("{move} loses against the best defence. Try again.")
        if after.history[-1].seat != solver:
            text = _("{move} loses. {reply} From there you can’t win. Try again.")
        was_right, prompt = False, text.format(move=move_name(move), reply=_reply(after, question))
    elif asked == GIVE_UP:
        prompt = _("You can’t go wrong on this turn. Play on.")
    elif request.method == "POST" and not game.is_over:
        prompt, status = _("That is not a move. Choose a card, or pass."), 400

    view = game.view(solver)
    if game.is_over:
        state = question.answered(line[0], None) | {"has_won": True, "whose_url": ""}
        state["said"] = _("Your first move was the key: {reason}").format(reason=state["said"])
        state["layout"] = layout_html(view, interactive=False)
        return question.show(request, view, state | context(True))
    state = replace(question, view=view, prompt=prompt).asking(None)
    state |= {"line": " ".join(map(str, line)), "is_wrong": was_right is False}
    state["tried"] = move if was_right is False else None
    return question.show(request, view, state | context(was_right), status)


def show_line(
    request: HttpRequest, puzzle: Puzzle, people: Sequence[Person], back: str
) -> HttpResponse:
    """Nothing is hidden in a duel, so its line is exact and not a guess."""
    game, _line = _after(puzzle, request.GET.get("line", ""))
    if game.is_over or (verdict := _verdict(game)) is None:
        raise Http404
    moves = show_me.moves_asked_for(request, game.view(game.turn), verdict)
    line = Line(game, *(_at_best(game, move) for move in moves))
    return show_me.show(request, Telling(line, None, people, is_guess=False), back)


def _at_best(game: Game, move: Move) -> Branch:
    moves = [move]
    while not (game := game.play(moves[-1])).is_over:
        moves.append(duel.best_defence(game))
    return Branch(tuple(moves), len(moves) - 1)


def _after(puzzle: Puzzle, moves: str) -> tuple[Game, list[Move]]:
    """As far as the solver's moves are winning ones."""
    game, line, solver = puzzle.game, list[Move](), puzzle.game.turn
    for text in moves.split():
        if (move := legal(game.view(solver), text)) is None or move not in duel.winning_moves(game):
            break
        game, line = _with_reply(game, move), [*line, move]
    return game, line


def _with_reply(game: Game, move: Move) -> Game:
    game = game.play(move)
    return game if game.is_over else game.play(duel.best_defence(game))


def _reply(game: Game, question: Question) -> str:
    turn = game.history[-1]
    name = words.isolated(question.people[turn.seat].name)
    if turn.move.is_pass:
        return _("{name} passes.").format(name=name)
    return _("{name} plays {card}.").format(name=name, card=move_name(turn.move))


def _verdict(game: Game) -> Verdict | None:
    """None where every move wins."""
    wins = duel.winning_moves(game)
    moves = sorted(game.legal_moves(), key=lambda move: move not in wins)
    if moves[-1] in wins:
        return None
    points = {move: float(game.players - 1 - (move not in wins)) for move in moves}
    odds = {move: Odds(float(move in wins), 0.0) for move in moves}
    return Verdict(len(game.history) + 1, moves[-1], points, 1.0, Mark.BLUNDER, odds, wins)
