"""A stand-in for the search, so that tests of the coach do not depend on its weights."""

from dataclasses import dataclass

from games.coach import reviews
from games.models import Review
from games.replays import finding
from rules_engine import review
from tests.tables import guest, solo, step


@dataclass
class Figures:
    points: dict
    error: float = 0.001

    @property
    def odds(self):
        return {move: (points / 3, 0.1) for move, points in self.points.items()}

    def noise(self, a, b):
        return self.error


def first_is_best(view, *_):
    """The first legal move is worth 1 point, and every other 0.2."""
    return Figures({move: 0.2 if n else 1.0 for n, move in enumerate(view.legal_moves())})


def stand_in(monkeypatch, evaluate=first_is_best):
    monkeypatch.setattr(review, "_evaluate", evaluate)
    monkeypatch.setattr(review, "consequence", lambda *args: None)


def play_badly(table):
    """The person makes their last legal move, which the stand-in thinks is a blunder."""
    while table.is_playing:
        game = table.deal.game
        table = step(table.key, game.legal_moves()[-1 if game.turn == 0 else 0])
    return table


def reviewed_game(client, monkeypatch):
    stand_in(monkeypatch)
    while True:
        table = play_badly(solo(guest(client)))
        if len((findings := review.review(table.deal.game, 0)).errors) > 1:
            reviews.ask_for(finding.find(table.deal.replay_key), 0)
            finish_review(Review.objects.get(game=table.deal.id).pk, table.deal.game)
            return table, findings


def stored_accuracy(game_id, seat):
    return Review.objects.filter(game=game_id, seat=seat).values_list("accuracy", flat=True).first()


def finish_review(review_id, game):
    """Here and now, unless another worker holds it."""
    list(reviews._steps(review_id, game))
