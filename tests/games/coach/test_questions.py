"""What a question shows once it is answered."""

import pytest

from games.words import move_name
from tests.coach import reviewed_game
from tests.tables import HTMX, soup

pytestmark = pytest.mark.django_db


def test_the_odds_tell_the_games_move_from_one_that_was_tried(client, monkeypatch):
    errors = []
    while not errors:
        table, findings = reviewed_game(client, monkeypatch)
        errors = [error for error in findings.errors if len(error.points) > 2]
    error = errors[0]
    tried = next(move for move in error.points if move not in (error.played, *error.right))
    url = f"/replay/{table.deal.replay_key}/find/{error.number}/"
    page = soup(client.post(url, {"move": error.best, "tried": tried}, headers=HTMX))
    rows = [(th.span.text, th.small and th.small.text) for th in page.select("th[scope=row]")]
    assert rows == [
        (move_name(error.played), "played"),
        (move_name(tried), "tried"),
        (f"★ {move_name(error.best)}", None),
    ]
