from games.models.game import Game, Move, Result
from games.models.match import Match, Progress, Score
from games.models.review import Review
from games.models.table import Seat, Table
from games.models.upload import Upload

__all__ = [
    "Game",
    "Match",
    "Move",
    "Progress",
    "Result",
    "Review",
    "Score",
    "Seat",
    "Table",
    "Upload",
]
